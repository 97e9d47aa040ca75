//! The checks of declarations that are Visual Basic's own and need all symbols.

use std::mem::discriminant;

use ferrule_basic_syntax::ast::BlockKind;
use ferrule_core::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::SourceType;
use super::modifiers::written_access;
use crate::CASE;
use crate::bind::Binder;
use crate::program::{Program, Role, Scope};

pub fn check(c: &Compilation, program: &Program) {
    for (index, _) in program.files.iter().enumerate().filter(|(_, file)| file.role == Role::User) {
        // Resolving the imports reports their mistakes, even if no name needed them.
        Binder::new(c, program, Scope { file: index as u32, namespace: NamespaceId::GLOBAL, def: None }).imports();
    }
    program.types.par_iter().filter(|ty| !crate::runtime::is_embedded(c, ty.def)).for_each(|ty| {
        let mut binder = Binder::new(c, program, ty.parts[0].scope);
        binder.check_parts(ty);
        binder.check_members(ty);
    });
}

impl Binder<'_> {
    fn check_parts(&mut self, ty: &SourceType) {
        let (c, def) = (self.c, &self.c[ty.def]);
        if ty.block == BlockKind::Enum && c.members(ty.def).is_empty() {
            self.error(30280, def.span, "an enum needs at least one member");
        } else if ty.block == BlockKind::Module && def.arity > 0 {
            self.error(32073, def.span, "a module cannot have type parameters");
        }
        for part in &ty.parts {
            self.enter(part.scope);
            self.check_type_modifiers(ty, &part.modifiers);
            if ty.signature.is_none() {
                self.check_no_type_character(part.syntax.name);
            }
            if written_access(&part.modifiers).is_some_and(|access| access != def.access) {
                self.error(30925, self.at(part.syntax.name.span), "another part of this type has another access");
            }
            for (parameter, &param) in part.syntax.type_parameters.iter().zip(def.own_generic_params()) {
                if !self.name(parameter.name).matches(c[param].name, CASE) {
                    self.error(
                        30931,
                        self.at(parameter.name.span),
                        "another part names this type parameter differently",
                    );
                }
            }
        }
    }

    fn check_members(&mut self, ty: &SourceType) {
        let c = self.c;
        let (mut first_named, mut first_with_types) = (FxHashMap::default(), FxHashMap::default());
        let mut default_name = None;
        for &member in c.members(ty.def) {
            let header = c.header(member);
            if header.flags.contains(MemberFlags::DEFAULT)
                && !default_name.get_or_insert(header.name).matches(header.name, CASE)
            {
                self.error(30359, header.span, "a type can have only one name for its default properties");
            }
            if matches!(member, MemberId::Method(method) if c[method].kind == MethodKind::Accessor) {
                continue;
            }
            let first = *first_named.entry(header.name.folded()).or_insert(member);
            let types: Vec<_> = c.params_of(c.self_member(member)).iter().map(|param| param.ty).collect();
            let alike = *first_with_types.entry((first, types)).or_insert(member);
            if first != member && discriminant(&first) == discriminant(&member) {
                self.check_overload(member, first, alike);
            }
            self.check_member(ty, c.self_member(member));
        }
    }

    fn check_member(&mut self, ty: &SourceType, member: Member) {
        let (c, header, own_type) = (self.c, self.c.header(member.id()), self.c.member_type(member));
        if c[ty.def].own_generic_params().iter().any(|&param| c[param].name.matches(header.name, CASE)) {
            self.error(32054, header.span, "a type parameter has this name");
        } else if ty.block == BlockKind::Enum && c.text(header.name).eq_ignore_ascii_case("value__") {
            self.error(31420, header.span, "every enum reserves this name");
        }
        let by_reference = c.params_of(member).iter().filter(|param| param.ref_kind.is_ref()).map(|param| param.ty);
        if let Some(restricted) =
            by_reference.chain(member.as_field().map(|_| own_type)).find(|&ty| c.is_restricted(ty))
        {
            self.error(
                31396,
                header.span,
                format!("'{}' cannot be stored in a field or passed 'ByRef'", self.show(restricted)),
            );
        }
        for def in c.params_of(member).iter().map(|param| param.ty).chain([own_type]).filter_map(|ty| c.def_of(ty)) {
            self.check_obsolete(AttributeOwner::Type(def), member.id(), header.span);
        }
        if header.flags.contains(MemberFlags::OVERRIDE)
            && let Some(overridden) = c.overridden(member)
        {
            self.check_override(member, overridden);
        }
        match member {
            Member::Method(method) if c.is_extension(method.def) => self.check_extension(ty, &c[method.def]),
            Member::Method(method) => self.check_external(method.def),
            Member::Event(_)
                if c.delegate_invoke(own_type).is_some_and(|invoke| c.return_type(invoke) != Type::VOID) =>
            {
                self.error(31084, header.span, "the delegate type of an event cannot return a value");
            }
            _ => {}
        }
    }

    /// Compares a member with the first of its name, and the first that also has its parameter types. The core finds
    /// those whose signatures are equal.
    fn check_overload(&mut self, member: MemberId, first: MemberId, alike: MemberId) {
        let (c, header) = (self.c, self.c.header(member));
        let passing = |member| c.params_of(c.self_member(member)).iter().map(|param| param.ref_kind);
        let [own, other] = [header.flags, c.header(first).flags].map(|flags| {
            (flags.contains(MemberFlags::NEW | MemberFlags::HIDE_BY_NAME), flags.contains(MemberFlags::HIDE_BY_NAME))
        });
        let (number, message) = match () {
            _ if passing(member).ne(passing(alike)) => (30345, "overloads cannot differ only by 'ByRef'"),
            _ if own.0 != other.0 => (30695, "if one overload is 'Shadows', all must be"),
            _ if own.1 != other.1 => (31409, "if one overload is 'Overloads' or 'Overrides', all must be"),
            _ => return,
        };
        self.error(number, header.span, message);
    }

    fn check_override(&mut self, member: Member, overridden: Member) {
        let c = self.c;
        let mut pairs = c.params_of(member).iter().zip(c.params_of(overridden));
        let value_of = |param: &Param| {
            param.default.and_then(|constant| c.constant(constant)).filter(|&value| {
                *value != Constant::Null && Some(value) != Constant::zero(c.strip_enum(param.ty)).as_ref()
            })
        };
        let (number, difference) = match (member, overridden) {
            _ if pairs.clone().any(|(a, b)| a.default.is_some() != b.default.is_some()) => {
                (30308, "which parameters are optional")
            }
            _ if pairs.clone().any(|(a, b)| value_of(a) != value_of(b)) => {
                (30307, "the default values of their parameters")
            }
            _ if pairs.any(|(a, b)| a.is_params != b.is_params) => (30906, "'ParamArray'"),
            (Member::Method(own), Member::Method(other)) if !has_same_constraints(c, own, other) => {
                (32077, "their constraints")
            }
            (Member::Property(own), Member::Property(other)) if self.lacks_accessor(&c[own.def], other) => {
                (30362, "'ReadOnly' or 'WriteOnly'")
            }
            _ => return,
        };
        let message =
            format!("this cannot override '{}', as they differ in {difference}", self.show_member(overridden));
        self.error(number, c.header(member.id()).span, message);
    }

    fn lacks_accessor(&self, own: &PropertyDef, overridden: Property) -> bool {
        let (getter, setter) = self.c.accessors(overridden);
        let is_visible = |accessor: Option<Method>| {
            accessor.is_some_and(|method| self.c.is_accessible(MemberId::Method(method.def), self.scope.def, None))
        };
        own.getter.is_none() && is_visible(getter) || own.setter.is_none() && is_visible(setter)
    }

    /// Checks a method that is declared with `Declare` or `DllImport`.
    fn check_external(&mut self, id: MethodId) {
        let (c, method) = (self.c, &self.c[id]);
        let (number, message) = match method.implementation {
            _ if !c.has_attribute(
                AttributeOwner::Method(id),
                "System.Runtime.InteropServices",
                "DllImportAttribute",
            ) =>
            {
                return;
            }
            Implementation::Source(_) => (31522, "an imported method must have an empty body"),
            _ if !method.flags.is_static() => (31529, "an imported method must be 'Shared'"),
            _ if !method.generic_params.is_empty() || !c[method.owner].generic_params.is_empty() => {
                (32075, "an imported method cannot be generic, or be in a generic type")
            }
            _ => return,
        };
        self.error(number, method.span, message);
    }

    fn check_extension(&mut self, ty: &SourceType, method: &MethodDef) {
        let (number, message) = match method.params.first() {
            _ if ty.block != BlockKind::Module => (36551, "an extension method must be in a module"),
            None => (36552, "an extension method needs a parameter"),
            Some(first) if first.default.is_some() => {
                (36553, "the first parameter of an extension method cannot be optional")
            }
            Some(first) if first.is_params => {
                (36554, "the first parameter of an extension method cannot be a 'ParamArray'")
            }
            Some(_) => return,
        };
        self.error(number, method.span, message);
    }
}

fn has_same_constraints(c: &Compilation, own: Method, overridden: Method) -> bool {
    let params = &c[own.def].generic_params;
    let seen = overridden.with_type_args(c.list(&params.iter().map(|&param| c.param_type(param)).collect::<Vec<_>>()));
    params.iter().zip(&c[overridden.def].generic_params).all(|(&own, &other)| {
        let (own, other) = (c.constraints(own), c.constraints(other));
        let required = other
            .types
            .iter()
            .map(|&ty| c.substitute_for(ty, seen))
            .filter(|&ty| ty != Type::OBJECT && ty != Type::VALUE_TYPE);
        (own.reference_type, own.value_type) == (other.reference_type, other.value_type)
            && (own.constructor == other.constructor || own.value_type)
            && required.clone().count() == own.types.len()
            && required.clone().all(|ty| own.types.contains(&ty))
    })
}
