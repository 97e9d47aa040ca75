//! Who may use a type or member (ECMA-335 I.8.5.3).

use crate::{Access, Compilation, MemberId, Type, TypeDefId};

impl Compilation<'_> {
    /// Whether code in `within` may name a type. `None` is code outside any type.
    pub fn is_type_accessible(&self, def: TypeDefId, within: Option<TypeDefId>) -> bool {
        self.enclosing_chain(def).all(|def| self.is_type_visible(def, within))
    }

    /// As `is_type_accessible`, taking the enclosing types for granted.
    pub(crate) fn is_type_visible(&self, def: TypeDefId, within: Option<TypeDefId>) -> bool {
        match self[def].enclosing() {
            Some(outer) => self.allows(outer, self[def].access, within, None),
            None => self[def].access == Access::Public || self.sees_internals_of(def),
        }
    }

    /// Whether code in `within` may use a member. `through` is the receiver's type, which a protected instance member
    /// requires to be the using class or derived from it; pass `None` for `base`.
    pub fn is_accessible(&self, member: MemberId, within: Option<TypeDefId>, through: Option<Type>) -> bool {
        let header = self.header(member);
        header.access == Access::Public
            || self.allows(header.owner, header.access, within, through.filter(|_| !header.flags.is_static()))
    }

    fn allows(&self, owner: TypeDefId, access: Access, within: Option<TypeDefId>, through: Option<Type>) -> bool {
        let users = || within.into_iter().flat_map(|def| self.enclosing_chain(def));
        let is_inside = || users().any(|user| user == owner);
        let receives = |user| through.is_none_or(|ty| self.base_chain(ty).any(|base| self.def_of(base) == Some(user)));
        let is_family = || is_inside() || users().any(|user| self.derives_from(user, owner) && receives(user));
        match access {
            Access::Public => true,
            Access::Private => is_inside(),
            Access::Internal => self.sees_internals_of(owner),
            Access::Protected => is_family(),
            Access::ProtectedOrInternal => self.sees_internals_of(owner) || is_family(),
            Access::ProtectedAndInternal => self.sees_internals_of(owner) && is_family(),
        }
    }
}
