//! Which member overrides which.

use crate::{Case, Compilation, Member, MemberFlags, MemberId, Method, Name, Property, Type};

impl Compilation<'_> {
    /// The member that an override overrides.
    pub fn overridden(&self, member: Member) -> Option<Member> {
        let header = self.header(member.id());
        if header.flags.contains(MemberFlags::OVERRIDE) { self.inherited_like(member) } else { None }
    }

    /// The nearest accessible member of a base class with the same name, kind and signature.
    pub(crate) fn inherited_like(&self, member: Member) -> Option<Member> {
        let header = self.header(member.id());
        let case = if self.is_source(header.owner) { self.dialect_of(header.owner).case } else { Case::Sensitive };
        let is_visible = |base: &Member| match self.is_source(header.owner) {
            true => self.is_accessible(base.id(), Some(header.owner), None),
            false => self.header(base.id()).flags.is_virtual(),
        };
        let mut bases = self.base_chain(member.owner()).skip(1);
        let found = bases.find_map(|base| self.declared_like(base, header.name, member, case).find(is_visible))?;
        Some(match (found, member) {
            (Member::Method(base), Member::Method(method)) => Member::Method(base.with_type_args(method.type_args)),
            _ => found,
        })
    }

    /// The members named `name` that `owner` declares with the kind and signature of `like`.
    pub(crate) fn declared_like(
        &self,
        owner: Type,
        name: Name,
        like: Member,
        case: Case,
    ) -> impl Iterator<Item = Member> {
        let named = self.def_of(owner).into_iter().flat_map(move |def| self.members_named(def, name, case));
        named.map(move |id| Member::new(id, owner)).filter(move |&member| self.same_signature(like, member))
    }

    /// The member that introduced a virtual slot; any other member is its own.
    pub fn original_definition(&self, member: Member) -> Member {
        std::iter::successors(Some(member), |&member| self.overridden(member)).last().unwrap_or(member)
    }

    /// A property's getter and setter. An override inherits the one that it leaves out.
    pub fn accessors(&self, property: Property) -> (Option<Method>, Option<Method>) {
        let def = &self[property.def];
        let [getter, setter] = [def.getter, def.setter].map(|accessor| Some(Method::new(accessor?, property.owner)));
        let is_partial = getter.is_none() || setter.is_none();
        match is_partial.then(|| self.overridden(Member::Property(property))).flatten() {
            Some(Member::Property(base)) => {
                let inherited = self.accessors(base);
                (getter.or(inherited.0), setter.or(inherited.1))
            }
            _ => (getter, setter),
        }
    }

    /// The member `name`, declared by `interface` itself, that `like` could implement.
    pub fn find_interface_member(&self, interface: Type, name: Name, like: MemberId, case: Case) -> Option<Member> {
        let like = self.self_member(like);
        self.declared_like(interface, name, like, case).find(|&member| self.same_result(like, member))
    }
}
