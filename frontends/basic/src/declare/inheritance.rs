//! `Inherits`, `Implements` and the constraints of type parameters.

use ferrule_basic_syntax::ast::{self, BlockKind};
use ferrule_core::*;

use super::{Declarer, SourceType};
use crate::CASE;
use crate::bind::Binder;
use crate::program::Program;

/// Binds the `Inherits` and `Implements` statements of all parts of a type.
pub fn bases(c: &Compilation, program: &Program, ty: &SourceType) -> Bases {
    let mut bases = Bases::default();
    for part in &ty.parts {
        let mut binder = Binder::new(c, program, part.scope);
        let earlier = bases.interfaces.len();
        let inherited = part.syntax.inherits.iter().enumerate().map(|(index, syntax)| (Some(index), syntax));
        for (position, syntax) in inherited.chain(part.syntax.implements.iter().map(|syntax| (None, syntax))) {
            let base = binder.resolve_type(syntax);
            bases.spans.push((base, binder.at(syntax.span)));
            let mistake = match position {
                _ if c.contains_error(base) => None,
                _ if bases.interfaces[earlier..].contains(&base) => {
                    Some((if position.is_some() { 30584 } else { 31033 }, "is listed twice"))
                }
                Some(index) => inherit(c, ty.block, base, index, &mut bases).err(),
                None => implement(c, ty.block, base, &mut bases).err(),
            };
            if let Some((number, text)) = mistake {
                binder.error(number, binder.at(syntax.span), format!("'{}' {text}", binder.show(base)));
            }
        }
    }
    bases
}

type Mistake = (u32, &'static str);

fn inherit(c: &Compilation, block: BlockKind, base: Type, position: usize, bases: &mut Bases) -> Result<(), Mistake> {
    match block {
        BlockKind::Enum if base.is_integer() => bases.underlying = Some(base),
        BlockKind::Enum => return Err((30650, "cannot underlie an enum, as it is not an integral type")),
        BlockKind::Module => return Err((30230, "cannot be inherited by a module")),
        BlockKind::Structure => return Err((30628, "cannot be inherited by a structure")),
        _ if c.is_type_param(base) => return Err((32055, "cannot be inherited, as it is a type parameter")),
        BlockKind::Interface if c.is_interface(base) => add_interface(base, bases),
        BlockKind::Interface => return Err((30354, "is not an interface, so an interface cannot inherit it")),
        _ if position > 0 => return Err((30121, "cannot be a second base class")),
        _ if !c.is_class(base) || c.is_array(base) => {
            return Err((30258, "is not a class, so a class cannot inherit it"));
        }
        _ if bases.class.is_some_and(|other| other != base) => {
            return Err((30928, "is not the base class of the other parts"));
        }
        _ => bases.class = Some(base),
    }
    Ok(())
}

fn implement(c: &Compilation, block: BlockKind, base: Type, bases: &mut Bases) -> Result<(), Mistake> {
    match block {
        BlockKind::Module => return Err((30231, "cannot be implemented by a module")),
        BlockKind::Interface | BlockKind::Enum => {
            return Err((30603, "can be implemented only by a class or structure"));
        }
        _ if c.is_type_param(base) => return Err((32056, "cannot be implemented, as it is a type parameter")),
        _ if !c.is_interface(base) => return Err((30232, "cannot be implemented, as it is not an interface")),
        _ => add_interface(base, bases),
    }
    Ok(())
}

fn add_interface(interface: Type, bases: &mut Bases) {
    if !bases.interfaces.contains(&interface) {
        bases.interfaces.push(interface);
    }
}

/// The indices of the program's types, each after its bases: `Handles` and events take their types from those.
pub fn bases_first(c: &Compilation, program: &Program) -> Vec<usize> {
    let index_of = |ty: Type| match c[c.def_of(ty)?].origin {
        Origin::Source { language, key } if language == program.language => Some(key as usize),
        _ => None,
    };
    let mut seen = vec![false; program.types.len()];
    let mut order = Vec::with_capacity(seen.len());
    let mut work: Vec<_> = (0..seen.len()).rev().map(|index| (index, false)).collect();
    while let Some((index, is_ready)) = work.pop() {
        if is_ready {
            order.push(index);
        } else if !std::mem::replace(&mut seen[index], true) {
            let bases = c.bases(program.types[index].def);
            work.push((index, true));
            work.extend(bases.class.iter().chain(&bases.interfaces).filter_map(|&base| Some((index_of(base)?, false))));
        }
    }
    order
}

/// Binds the `Implements` clauses of members.
pub fn link_implementations(c: &Compilation, program: &Program) {
    for (delegate, params, scope, span) in &program.members.event_signatures {
        let differs = |invoke| !c.param_types(invoke).into_iter().eq(params.iter().map(|param| param.ty));
        if c.delegate_invoke(*delegate).is_some_and(differs) {
            Binder::new(c, program, *scope).error(30401, *span, "the event of the interface has other parameters");
        }
    }
    let mut implemented = rustc_hash::FxHashSet::default();
    for (member, scope, paths) in &program.members.implementations {
        let mut binder = Binder::new(c, program, *scope);
        for path in paths {
            let Some(declaration) = implemented_member(&mut binder, *member, path) else { continue };
            if !implemented.insert((scope.def, declaration)) {
                let message = format!("'{}' is implemented more than once", binder.show_member(declaration));
                binder.error(30583, binder.at(path.span), message);
                continue;
            }
            for (body, slot) in c.methods_of(c.self_member(*member)).into_iter().zip(c.methods_of(declaration)) {
                match (body, slot) {
                    (Some(body), Some(slot)) => c.add_explicit_implementation(body.def, slot),
                    (None, Some(_)) => {
                        let message = format!("'{}' has an accessor that this lacks", binder.show_member(declaration));
                        binder.error(31444, binder.at(path.span), message);
                    }
                    _ => {}
                }
            }
        }
    }
}

fn implemented_member(binder: &mut Binder, member: MemberId, path: &ast::Path) -> Option<Member> {
    let (c, span) = (binder.c, binder.at(path.span));
    let (interface, name) = interface_and_name(binder, path)?;
    if c.header(member).flags.is_static() {
        binder.error(30505, span, "a shared member cannot implement a member of an interface");
        return None;
    }
    let mut interfaces = std::iter::once(&interface).chain(c.all_interfaces(interface));
    let is_alike = |found: &Member| {
        let mut pairs = c.params_of(*found).iter().zip(c.params_of(c.self_member(member)));
        pairs.all(|(a, b)| a.default.is_some() == b.default.is_some() && a.is_params == b.is_params)
    };
    let found =
        interfaces.find_map(|&interface| c.find_interface_member(interface, name, member, CASE)).filter(is_alike);
    if found.is_none() {
        let message = format!("'{}' has no member '{}' with this signature", binder.show(interface), c.text(name));
        binder.error(30401, span, message);
    }
    found
}

/// Splits `Interface.Member`, and checks that the current type lists the interface.
pub fn interface_and_name(binder: &mut Binder, path: &ast::Path) -> Option<(Type, Name)> {
    let (c, span) = (binder.c, binder.at(path.span));
    let Some((last, qualifier @ [_, ..])) = path.segments.split_last() else {
        binder.error(30287, span, "'Interface.Member' expected");
        return None;
    };
    let interface = binder.resolve_type_path(path.global, qualifier, span);
    let listed = &c.bases(binder.scope.def?).interfaces;
    let (number, text) = match interface {
        _ if c.contains_error(interface) => return None,
        _ if !c.is_interface(interface) => (30232, "is not an interface"),
        _ if listed.iter().any(|&own| own == interface || c.all_interfaces(own).contains(&interface)) => {
            return Some((interface, binder.name(last.name)));
        }
        _ => (31035, "is not implemented by this type"),
    };
    binder.error(number, span, format!("'{}' {text}", binder.show(interface)));
    None
}

impl Declarer<'_> {
    pub(super) fn type_constraints(&mut self) {
        let (c, parts) = (self.c, &self.ty.parts);
        for (index, &param) in c[self.def].own_generic_params().iter().enumerate() {
            let constrains = |part: &&super::types::Part| !part.syntax.type_parameters[index].constraints.is_empty();
            let part = parts.iter().find(constrains).unwrap_or(&parts[0]);
            self.binder.enter(part.scope);
            self.constraints(param, &part.syntax.type_parameters[index]);
        }
        self.check_type_parameter_names(c[self.def].own_generic_params());
    }

    pub(super) fn check_type_parameter_names(&mut self, params: &[GenericParamId]) {
        let c = self.c;
        for (index, &param) in params.iter().enumerate() {
            if params[..index].iter().any(|&other| c[other].name.matches(c[param].name, CASE)) {
                self.binder.error(
                    32049,
                    c[param].span,
                    format!("'{}' is already a type parameter", c.text(c[param].name)),
                );
            }
        }
    }

    pub(super) fn constraints(&mut self, param: GenericParamId, syntax: &ast::TypeParameter) {
        let mut constraints = Constraints::default();
        for constraint in &syntax.constraints {
            let (flag, number) = match constraint {
                ast::Constraint::Class => (&mut constraints.reference_type, 32101),
                ast::Constraint::Structure => (&mut constraints.value_type, 32102),
                ast::Constraint::New => (&mut constraints.constructor, 32081),
                ast::Constraint::Type(written) => {
                    self.type_constraint(written, &mut constraints);
                    continue;
                }
            };
            if std::mem::replace(flag, true) {
                self.error(number, syntax.name.span, "a constraint is written twice");
            }
        }
        if constraints.value_type && (constraints.reference_type || constraints.constructor) {
            let number = if constraints.constructor { 32103 } else { 32104 };
            self.error(number, syntax.name.span, "'Structure' cannot be combined with 'Class' or 'New'");
        }
        if syntax.variance.is_some()
            && (self.c[param].of_method || !matches!(self.kind(), TypeDefKind::Interface | TypeDefKind::Delegate))
        {
            self.error(36722, syntax.name.span, "'In' and 'Out' are only for interfaces and delegates");
        }
        self.c.set_constraints(param, constraints);
    }

    fn type_constraint(&mut self, written: &ast::Type, constraints: &mut Constraints) {
        let (c, ty) = (self.c, self.binder.resolve_type(written));
        let is_special =
            [Type::OBJECT, Type::VALUE_TYPE, Type::ENUM, Type::ARRAY, Type::DELEGATE, Type::MULTICAST_DELEGATE];
        let (number, text) = match ty {
            _ if c.contains_error(ty) => return,
            _ if constraints.types.contains(&ty) => (32071, "is listed twice"),
            _ if c.is_interface(ty) || c.is_type_param(ty) => return constraints.types.push(ty),
            _ if is_special.contains(&ty) => (32061, "cannot be a constraint"),
            _ if !c.is_class(ty) || c.is_array(ty) => (32048, "is not a class, an interface or a type parameter"),
            _ if c.is_sealed(ty) => (32060, "cannot be a constraint, as it is 'NotInheritable'"),
            _ if constraints.types.iter().any(|&other| c.is_class(other)) => {
                (32047, "cannot be a second class constraint")
            }
            _ => return constraints.types.push(ty),
        };
        self.error(number, written.span, format!("'{}' {text}", self.binder.show(ty)));
    }
}
