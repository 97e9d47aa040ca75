//! The types that declarations mention: their constraints, accessibility and variance, and cycles of structs.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::*;

/// Generic structs can hold ever new ones. Such a cycle is reported where it is declared.
const MAX_STRUCTS_INSIDE: usize = 10_000;

impl Checker<'_> {
    pub(super) fn check_bases(&self) {
        let (c, def) = (self.c, &self.c[self.def]);
        let bases = c.bases(self.def);
        if let Some(base) = bases.class {
            self.check_mention(base, def.span);
        }
        // What a referenced base inherits is needed too, to know what this type overrides and implements.
        let listed = bases
            .class
            .iter()
            .chain(&bases.interfaces)
            .filter(|&&base| c.def_of(base).is_some_and(|def| !c.is_source(def)));
        let interfaces = listed
            .clone()
            .filter(|&&base| c.is_interface(base))
            .flat_map(|&base| c.all_interfaces(base).iter().copied());
        let mut inherited = listed.flat_map(|&base| c.base_chain(base).skip(1)).chain(interfaces);
        c.report_all(inherited.find_map(|ancestor| c.report_missing(self.dialect, ancestor, def.span)));
        if let Some(base) = bases.class.filter(|_| def.kind == TypeDefKind::Class) {
            let is_special =
                matches!(base, Type::VALUE_TYPE | Type::ENUM | Type::ARRAY | Type::DELEGATE | Type::MULTICAST_DELEGATE);
            if c.is_static_class(base) {
                self.report_type(Problem::StaticBase, base);
            } else if c.is_sealed(base) {
                self.report_type(Problem::SealedBase, base);
            } else if is_special && !matches!(self.ty, Type::ENUM | Type::MULTICAST_DELEGATE) {
                self.report_type(Problem::SpecialBase, base);
            } else if !def.generic_params.is_empty() && c.derives_from(self.def, TypeDefId::ATTRIBUTE) {
                self.report_type(Problem::GenericAttribute, base);
            } else if !self.covers(base, None) {
                self.report_type(Problem::LessAccessibleBase, base);
            }
        }
        for (index, &interface) in bases.interfaces.iter().enumerate() {
            self.check_mention(interface, def.span);
            if bases.interfaces[..index].contains(&interface) && !c.contains_error(interface) {
                self.report_type(Problem::DuplicateInterface, interface);
            } else if def.kind == TypeDefKind::Interface && !self.covers(interface, None) {
                self.report_type(Problem::LessAccessibleInterface, interface);
            }
            self.check_variance(interface, Variance::Covariant, def.span, &|| self.show(self.ty));
        }
        self.check_constraint_types(def.own_generic_params(), None);
        if !def.generic_params.is_empty() {
            let interfaces = c.emitted_interfaces(self.def);
            for (index, &interface) in interfaces.iter().enumerate() {
                if interfaces[..index].iter().any(|&earlier| self.unify(earlier, interface, &mut Vec::new())) {
                    self.report_type(Problem::InterfacesMayUnify, interface);
                }
            }
        }
    }

    /// Whether some type arguments make two types the same, given those already chosen.
    fn unify(&self, a: Type, b: Type, chosen: &mut Vec<(GenericParamId, Type)>) -> bool {
        let c = self.c;
        let apply = |ty| chosen.iter().fold(ty, |ty, &(param, argument)| c.substitute(ty, &[param], &[argument]));
        let (a, b) = (apply(a), apply(b));
        match (c.kind(a), c.kind(b)) {
            _ if a == b => a != Type::ERROR,
            (TypeKind::Param(param), _) => {
                chosen.push((param, b));
                c.find_part(b, &mut |part| part == a).is_none()
            }
            (_, TypeKind::Param(_)) => self.unify(b, a, chosen),
            (TypeKind::Array(a, rank), TypeKind::Array(b, other_rank)) => {
                rank == other_rank && self.unify(a, b, chosen)
            }
            (TypeKind::Named(def, a), TypeKind::Named(other, b)) => {
                def == other && c.types(a).iter().zip(c.types(b)).all(|(&a, &b)| self.unify(a, b, chosen))
            }
            _ => false,
        }
    }

    pub(super) fn check_signatures(&self) {
        let c = self.c;
        let is_delegate = c[self.def].kind == TypeDefKind::Delegate;
        for member in self.written_members() {
            if !is_delegate || c.text(c.header(member.id()).name) == "Invoke" {
                self.check_signature(member);
            }
        }
        if c[self.def].kind == TypeDefKind::Struct && self.ty.primitive().is_none() {
            // A static field may be of the struct itself, but not of an ever larger instantiation of it.
            let grows = |ty| c.type_args(ty).iter().any(|&it| c.is_open(it) && !c.is_type_param(it));
            for field in c.fields(self.def).filter(|&field| {
                !c[field].flags.is_static() || c.def_of(c[field].ty) == Some(self.def) && grows(c[field].ty)
            }) {
                if self.contains_self(c[field].ty, &mut FxHashSet::default()) {
                    self.report(
                        Problem::CircularStruct,
                        c[field].span,
                        &[c.text(c[field].name), &self.show(c[field].ty)],
                    );
                }
            }
        }
    }

    fn check_signature(&self, member: Member) {
        let (c, header) = (self.c, self.c.header(member.id()));
        let (result_problem, param_problem) = match member {
            _ if c[self.def].kind == TypeDefKind::Delegate => {
                (Problem::LessAccessibleDelegateReturn, Problem::LessAccessibleDelegateParam)
            }
            Member::Method(method) if c[method.def].kind == MethodKind::Operator => {
                (Problem::LessAccessibleOperatorReturn, Problem::LessAccessibleOperatorParam)
            }
            Member::Method(_) => (Problem::LessAccessibleReturn, Problem::LessAccessibleParam),
            Member::Field(_) => (Problem::LessAccessibleField, Problem::LessAccessibleParam),
            Member::Event(_) => (Problem::LessAccessibleEvent, Problem::LessAccessibleParam),
            Member::Property(_) if c.params_of(member).is_empty() => {
                (Problem::LessAccessibleProperty, Problem::LessAccessibleParam)
            }
            Member::Property(_) => (Problem::LessAccessibleIndexer, Problem::LessAccessibleIndexerParam),
        };
        let result_use = match member {
            Member::Event(_) => Variance::Contravariant,
            Member::Property(property) => match (c[property.def].getter, c[property.def].setter) {
                (_, None) => Variance::Covariant,
                (None, _) => Variance::Contravariant,
                _ => Variance::Invariant,
            },
            _ => Variance::Covariant,
        };
        let param_use =
            |param: &Param| if param.ref_kind.is_ref() { Variance::Invariant } else { Variance::Contravariant };
        let params = c.params_of(member).iter().map(|param| (param.ty, param.span, param_problem, param_use(param)));
        for (ty, span, problem, usage) in
            params.chain([(c.member_type(member), header.span, result_problem, result_use)])
        {
            self.check_mention(ty, span.or(header.span));
            self.check_variance(ty, usage, span.or(header.span), &|| self.show_member(member));
            if !self.covers(ty, Some(header.access)) {
                self.report(problem, header.span, &[&self.show_member(member), &self.show(ty)]);
            }
        }
        if !header.flags.intersects(MemberFlags::OVERRIDE | MemberFlags::EXPLICIT_IMPLEMENTATION) {
            self.check_constraint_types(c.generic_params_of(member), Some(header.access));
        }
    }

    fn check_constraint_types(&self, params: &[GenericParamId], member: Option<Access>) {
        for &param in params {
            let GenericParam { name, span, .. } = self.c[param];
            for &bound in &self.c.constraints(param).types {
                self.check_mention(bound, span);
                let (c, base) = (self.c, self.c.effective_base(param));
                let class = if let TypeKind::Param(other) = c.kind(bound) { c.effective_base(other) } else { bound };
                if c.is_class(class) && !c.is_subtype(base, class) {
                    self.report(
                        Problem::ConflictingConstraints,
                        span,
                        &[c.text(name), &self.show(base), &self.show(class)],
                    );
                }
                if member.is_some() {
                    self.check_variance(bound, Variance::Contravariant, span, &|| self.c.text(name).to_owned());
                }
                if !self.covers(bound, member) {
                    self.report(Problem::LessAccessibleConstraint, span, &[self.c.text(name), &self.show(bound)]);
                }
            }
        }
    }

    /// Checks that a type exists and that its arguments meet their constraints.
    fn check_mention(&self, ty: Type, span: Span) {
        let span = span.or(self.c[self.def].span);
        self.c.report_all(self.c.report_missing(self.dialect, ty, span));
        self.c.report_all(self.c.report_constraints(self.dialect, ty, span));
    }

    /// Whether `ty` can be named wherever this type, or its member with access `member`, can be.
    fn covers(&self, ty: Type, member: Option<Access>) -> bool {
        let c = self.c;
        let limits = |def| c.enclosing_chain(def).map(|def| (c[def].access, c[def].enclosing()));
        let own = || member.map(|access| (access, Some(self.def))).into_iter().chain(limits(self.def));
        let is_covered =
            |def| limits(def).all(|limit| limit.0 == Access::Public || own().any(|own| self.is_within(own, limit)));
        c.find_part(ty, &mut |part| c.def_of(part).is_some_and(|def| !is_covered(def))).is_none()
    }

    /// Whether all code allowed by one access, declared in some type, is also allowed by another.
    fn is_within(
        &self,
        (access, owner): (Access, Option<TypeDefId>),
        (limit, limit_owner): (Access, Option<TypeDefId>),
    ) -> bool {
        let c = self.c;
        let is_internal = matches!(access, Access::Private | Access::Internal | Access::ProtectedAndInternal);
        let (Some(owner), Some(limit_owner)) = (owner, limit_owner) else {
            return is_internal && matches!(limit, Access::Internal | Access::ProtectedOrInternal);
        };
        let is_family = match access {
            Access::Private => c.enclosing_chain(owner).any(|outer| c.derives_from(outer, limit_owner)),
            Access::Protected | Access::ProtectedAndInternal => c.derives_from(owner, limit_owner),
            _ => false,
        };
        match limit {
            Access::Public => true,
            Access::Private => access == Access::Private && c.enclosing_chain(owner).any(|outer| outer == limit_owner),
            Access::Internal => is_internal,
            Access::Protected => is_family,
            Access::ProtectedAndInternal => is_internal && is_family,
            Access::ProtectedOrInternal => {
                is_internal || is_family || (access == limit && c.derives_from(owner, limit_owner))
            }
        }
    }

    /// Checks a type that is used as an output (`Covariant`), as an input, or as both (II.9.7).
    fn check_variance(&self, ty: Type, usage: Variance, span: Span, user: &dyn Fn() -> String) {
        let c = self.c;
        if !matches!(c[self.def].kind, TypeDefKind::Interface | TypeDefKind::Delegate) {
            return;
        }
        match c.kind(ty) {
            TypeKind::Param(param) if c[param].variance != Variance::Invariant && c[param].variance != usage => {
                let problem = if c[param].variance == Variance::Covariant {
                    Problem::CovariantAsInput
                } else {
                    Problem::ContravariantAsOutput
                };
                self.report(problem, span, &[&user(), c.text(c[param].name)]);
            }
            TypeKind::Array(element, _) => self.check_variance(element, usage, span, user),
            TypeKind::Named(def, arguments) => {
                for (&param, &argument) in c[def].generic_params.iter().zip(c.types(arguments)) {
                    let usage = match (c[param].variance, usage) {
                        (Variance::Invariant, _) | (_, Variance::Invariant) => Variance::Invariant,
                        (declared, usage) if declared == usage => Variance::Covariant,
                        _ => Variance::Contravariant,
                    };
                    self.check_variance(argument, usage, span, user);
                }
            }
            _ => {}
        }
    }

    /// Whether a value of type `ty` has one of this struct inside it.
    fn contains_self(&self, ty: Type, seen: &mut FxHashSet<Type>) -> bool {
        let c = self.c;
        let Some(def) = c.def_of(ty).filter(|_| c.is_struct(ty) && ty.primitive().is_none() && !seen.contains(&ty))
        else {
            return false;
        };
        if def == self.def || seen.len() > MAX_STRUCTS_INSIDE {
            return def == self.def;
        }
        seen.insert(ty);
        if let Some(underlying) = c.nullable_underlying(ty) {
            return self.contains_self(underlying, seen);
        }
        let mut fields = c.fields(def).filter(|&field| !c[field].flags.is_static());
        (c.is_source(def) || !c.type_args(ty).is_empty())
            && fields.any(|field| self.contains_self(c.substitute_in(c[field].ty, ty), seen))
    }
}

impl Compilation<'_> {
    /// The error for a type that mentions one that no reference defines.
    pub fn report_missing(&self, dialect: &Dialect, ty: Type, span: Span) -> Option<Diagnostic> {
        let def = self.missing_type(ty)?;
        let Origin::Missing { assembly } = self[def].origin else { return None };
        match def.is_special() {
            true => self.problem(dialect, Problem::MissingType, span, &[&self.full_name(def)]),
            false => {
                self.problem(dialect, Problem::UnreferencedAssembly, span, &[&self.full_name(def), self.text(assembly)])
            }
        }
    }
}
