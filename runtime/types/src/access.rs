//! Visibility of types and accessibility of members (I.8.5.3).

use ferrule_metadata::{self as metadata, MethodAttributes, TypeAttributes};

use crate::assign::any;
use crate::{DomainId, Member, Result, TypeId, TypeKind, TypeSystem};

/// How deeply types may nest. Links that form a cycle reach it.
const MAX_ENCLOSING: usize = 256;

impl TypeSystem {
    /// The definition of a type, then those that enclose it.
    pub(crate) fn with_enclosing(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(self.definition(ty)), |&ty| self.enclosing_type(ty).ok().flatten())
            .take(MAX_ENCLOSING)
    }

    /// The top-level definition that a type is, or is nested in.
    pub fn outermost_type(&self, ty: TypeId) -> TypeId {
        self.with_enclosing(ty).last().unwrap_or(ty)
    }

    /// Whether code in the type `from` may name a type, or use a member of a type that it may name.
    pub fn can_access(&self, from: TypeId, member: Member) -> Result<bool> {
        match member {
            Member::Type(ty) => self.can_see(from, ty),
            Member::Method(method) => self.allows(from, self.method_owner(method), self.method_flags(method).access()),
            Member::Field(field) => {
                // Fields and methods number their kinds of access alike.
                let access = MethodAttributes::from_bits_retain(self.field_flags(field).access().bits());
                self.allows(from, self.field_owner(field), access)
            }
        }
    }

    fn can_see(&self, from: TypeId, ty: TypeId) -> Result<bool> {
        let is_plain = matches!(self.kind(ty), TypeKind::Definition { .. });
        if is_plain && (ty == from || self.type_flags(ty).visibility() == TypeAttributes::PUBLIC) {
            return Ok(true);
        }
        if let Some(element) = self.element_type(ty) {
            return self.can_see(from, element);
        }
        if let TypeKind::Instance { arguments, .. } = self.kind(ty) {
            for &argument in arguments {
                if !self.can_see(from, argument)? {
                    return Ok(false);
                }
            }
        }
        for level in self.with_enclosing(ty).filter(|&level| self.type_row(level).is_some()) {
            let access = match self.type_flags(level).visibility() {
                TypeAttributes::PUBLIC | TypeAttributes::NESTED_PUBLIC => continue,
                TypeAttributes::NESTED_PRIVATE => MethodAttributes::PRIVATE,
                TypeAttributes::NESTED_FAMILY => MethodAttributes::FAMILY,
                TypeAttributes::NESTED_FAM_AND_ASSEM => MethodAttributes::FAM_AND_ASSEM,
                TypeAttributes::NESTED_FAM_OR_ASSEM => MethodAttributes::FAM_OR_ASSEM,
                _ => MethodAttributes::ASSEMBLY,
            };
            if !self.allows(from, self.enclosing_type(level)?.unwrap_or(level), access)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn allows(&self, from: TypeId, owner: TypeId, access: MethodAttributes) -> Result<bool> {
        let in_family = || any(self.with_enclosing(from), |ty| self.derives_from(ty, owner));
        let is_global = || owner == self.module_type(self.type_module(owner));
        match access {
            MethodAttributes::PUBLIC => Ok(true),
            MethodAttributes::ASSEMBLY => Ok(self.sees_internals(from, owner)),
            MethodAttributes::FAMILY => in_family(),
            MethodAttributes::FAM_OR_ASSEM => Ok(self.sees_internals(from, owner) || in_family()?),
            MethodAttributes::FAM_AND_ASSEM => Ok(self.sees_internals(from, owner) && in_family()?),
            MethodAttributes::PRIVATE if !is_global() => {
                Ok(self.with_enclosing(from).any(|ty| ty == self.definition(owner)))
            }
            _ => Ok(self.type_module(from) == self.type_module(owner)),
        }
    }

    /// Whether code in `from` may use a family member of `owner` on an object of the type `instance` (I.8.5.3.2).
    pub fn can_access_through(&self, from: TypeId, owner: TypeId, instance: TypeId) -> Result<bool> {
        any(self.with_enclosing(from), |ty| Ok(self.derives_from(ty, owner)? && self.derives_from(instance, ty)?))
    }

    /// Whether a type is, or derives from, any instantiation of the definition of `base`.
    fn derives_from(&self, ty: TypeId, base: TypeId) -> Result<bool> {
        Ok(self.ancestors(ty)?.iter().any(|&ancestor| self.definition(ancestor) == self.definition(base)))
    }

    /// Whether two types are of one assembly, or that of `owner` names that of `from` as a friend.
    pub fn sees_internals(&self, from: TypeId, owner: TypeId) -> bool {
        let [from, owner] = [from, owner].map(|ty| self.module_assembly(self.type_module(ty)));
        let names_friend = |attribute: metadata::CustomAttribute| {
            let friend = || attribute.first_string().ok()??.parse::<metadata::AssemblyName>().ok();
            let own = self.assembly_name(from);
            attribute.type_name() == Ok(("System.Runtime.CompilerServices", "InternalsVisibleToAttribute"))
                && friend().is_some_and(|friend| {
                    friend.name.eq_ignore_ascii_case(&own.name) && (!friend.is_strong() || friend.token == own.token)
                })
        };
        // Nothing on disk can pass as a part of the library.
        let is_impostor =
            self.assembly_domain(owner) == DomainId::SHARED && self.assembly_domain(from) != DomainId::SHARED;
        from == owner
            || !is_impostor
                && self
                    .metadata(self.manifest_module(owner))
                    .attributes(metadata::AssemblyId::from_index(0))
                    .any(names_friend)
    }
}
