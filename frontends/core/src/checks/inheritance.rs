//! Overriding, hiding, and abstract members.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::*;

impl Checker<'_> {
    pub(super) fn check_inheritance(&self) {
        if self.has_damaged_base() {
            return;
        }
        for member in self.written_members().filter(|&member| !self.is_damaged(member)) {
            let header = self.c.header(member.id());
            if header.flags.contains(MemberFlags::ABSTRACT) && !self.c.is_abstract(self.ty) {
                self.report(
                    Problem::AbstractInConcrete,
                    header.span,
                    &[&self.show_member(member), &self.show(self.ty)],
                );
            }
            if header.flags.contains(MemberFlags::OVERRIDE) {
                self.check_override(member);
            } else {
                self.check_hiding(member);
            }
        }
        if !self.c.is_abstract(self.ty) {
            self.check_abstract_members();
        }
    }

    fn check_override(&self, member: Member) {
        let (c, header) = (self.c, self.c.header(member.id()));
        let Some(base) = c.overridden(member).filter(|base| !self.is_accessor(base.id())) else {
            return self.report(Problem::NothingToOverride, header.span, &[&self.show_member(member)]);
        };
        let inherited = c.header(base.id());
        let problem = if c.declared_like(base.owner(), inherited.name, member, Case::Sensitive).count() > 1 {
            Problem::AmbiguousOverride
        } else if inherited.flags.contains(MemberFlags::SEALED) {
            Problem::OverrideOfSealed
        } else if !inherited.flags.is_virtual() {
            Problem::OverrideOfNonVirtual
        } else if header.access != c.inherited_access(inherited.access, inherited.owner) {
            Problem::OverrideChangesAccess
        } else if !c.same_result(member, base) {
            if member.as_method().is_some() { Problem::OverrideChangesReturn } else { Problem::OverrideChangesType }
        } else if let Some(problem) = self.accessor_problem(member, base) {
            problem
        } else if !c.same_ref_kinds(member, base) {
            Problem::OverrideChangesRefKind
        } else {
            return;
        };
        let required = self.show(c.member_type(c.aligned_with(base, member)));
        self.report(problem, header.span, &[&self.show_member(member), &self.show_member(base), &required]);
    }

    fn accessor_problem(&self, member: Member, base: Member) -> Option<Problem> {
        let c = self.c;
        let (own, (getter, setter)) = (&c[member.as_property()?.def], c.accessors(base.as_property()?));
        let check = |own: Option<MethodId>, declared: Option<Method>, missing| {
            let inherited = declared
                .map(|method| c.header(MemberId::Method(method.def)))
                .filter(|header| header.access != Access::Private);
            // Sealing a property seals the accessor that it leaves out too, which must then be within reach.
            let Some(own) = own else {
                let is_sealed = c.header(member.id()).flags.contains(MemberFlags::SEALED);
                return (is_sealed && declared.is_some() && inherited.is_none()).then_some(missing);
            };
            let access = c[own].access;
            inherited.map_or(Some(missing), |header| {
                (access != c.inherited_access(header.access, header.owner)).then_some(Problem::OverrideChangesAccess)
            })
        };
        check(own.getter, getter, Problem::NoGetterToOverride)
            .or_else(|| check(own.setter, setter, Problem::NoSetterToOverride))
    }

    fn check_hiding(&self, member: Member) {
        let (c, header) = (self.c, self.c.header(member.id()));
        let is_special = member.as_method().is_some_and(|method| c[method.def].kind != MethodKind::Ordinary);
        if is_special || !matches!(c[self.def].kind, TypeDefKind::Class | TypeDefKind::Struct) {
            return;
        }

        let options = LookupOptions { indexers: true, ..LookupOptions::new(self.dialect.case, Some(self.def)) };
        let inherited = c.base_type(self.ty).map(|base| c.lookup_members(base, header.name, &options).members);
        let Some(hidden) = inherited.into_iter().flatten().find(|&other| !c.only_overloads(member, other, &options))
        else {
            return;
        };
        let flags = c.header(hidden.id()).flags;
        let problem = match () {
            _ if flags.contains(MemberFlags::ABSTRACT)
                && c.is_abstract(self.ty)
                && header.access != Access::Private =>
            {
                Problem::HidesAbstract
            }
            _ if header.flags.contains(MemberFlags::NEW) => return,
            _ if flags.is_virtual() && c.same_signature(member, hidden) => Problem::HidesVirtual,
            _ => Problem::HidesMember,
        };
        self.report(problem, header.span, &[&self.show_member(member), &self.show_member(hidden)]);
    }

    fn check_abstract_members(&self) {
        let c = self.c;
        let (mut overridden, mut derived) = (FxHashSet::default(), Some(self.def));
        for base in c.base_chain(self.ty).skip(1).take_while(|&base| c.is_abstract(base)) {
            let methods = derived.into_iter().flat_map(|def| c.methods(def));
            overridden.extend(methods.filter_map(|id| Some(c.overridden(c.self_member(MemberId::Method(id)))?.id())));
            derived = c.def_of(base);
            let members =
                c.def_of(base).map_or(&[][..], |def| c.members(def)).iter().filter(|&&id| !self.is_accessor(id));
            for member in members
                .map(|&id| Member::new(id, base))
                .filter(|member| c.header(member.id()).flags.contains(MemberFlags::ABSTRACT))
            {
                for method in c.methods_of(member).into_iter().flatten() {
                    if !overridden.contains(&MemberId::Method(method.def)) && !self.has_damaged_namesake(member) {
                        self.report(
                            Problem::AbstractUnimplemented,
                            Span::NONE,
                            &[&self.show(self.ty), &self.show_member(Member::Method(method))],
                        );
                    }
                }
            }
        }
    }

    /// Whether a member of that name has a mistake of its own, which explains why it overrides nothing.
    fn has_damaged_namesake(&self, member: Member) -> bool {
        let mut namesakes = self.c.members_named(self.def, self.c.header(member.id()).name, self.dialect.case);
        namesakes.any(|id| self.is_damaged(Member::new(id, self.ty)))
    }
}

impl Compilation<'_> {
    /// The access that an override must have. From another assembly, `protected internal` is only `protected`.
    pub(crate) fn inherited_access(&self, access: Access, owner: TypeDefId) -> Access {
        if access == Access::ProtectedOrInternal && !self.sees_internals_of(owner) { Access::Protected } else { access }
    }

    /// Gives the type parameters of overrides and explicit implementations the constraints of what they implement,
    /// unless their language has set some.
    pub(crate) fn inherit_constraints(&self) {
        let methods = self.source_types().iter().flat_map(|&def| self.methods(def));
        for id in methods.filter(|&id| !self[id].generic_params.is_empty()) {
            let method = self.self_method(id);
            let implemented =
                self.symbols.explicit_implementations.get(&id).and_then(|targets| targets.first().copied());
            let original = implemented
                .or(self.original_definition(Member::Method(method)).as_method())
                .filter(|original| original.def != id);
            let Some(original) = original.map(|original| original.with_type_args(method.type_args)) else { continue };
            for (&param, &inherited) in self[id].generic_params.iter().zip(&self[original.def].generic_params) {
                let mut constraints = self.constraints(inherited).clone();
                constraints.types.iter_mut().for_each(|bound| *bound = self.substitute_for(*bound, original));
                self.set_constraints(param, constraints);
            }
        }
    }
}
