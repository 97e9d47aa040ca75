//! Virtual slots (II.10.3) and interface dispatch (II.12.2).
//!
//! Overriding is settled once for each definition, in terms of its own generic parameters, so methods that an
//! instantiation happens to give equal signatures stay apart. Interfaces have no tables: each question is answered
//! from the rows, and the runtime remembers the answer.

use std::hash::BuildHasher;

use ferrule_metadata::{self as metadata, MethodAttributes, MethodDefOrRef};
use rustc_hash::FxBuildHasher;

use crate::assign::Questions;
use crate::ids::cached;
use crate::{DomainId, Error, ErrorKind, MethodId, Result, TypeId, TypeKind, TypeSystem};

/// A method as every derived class and instantiation can name it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    /// The index of its owner among the ancestors.
    depth: u32,
    /// Its position in that owner.
    position: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    name_hash: u32,
    /// The last method to take the slot by name.
    declared: Place,
    /// The method that a call runs.
    target: Place,
    /// The slot that `target` took by name. It is another one after an explicit override.
    home: u32,
}

#[derive(Default)]
pub(crate) struct VTable {
    slots: Vec<Slot>,
    /// The slot of each of the type's own methods, by position.
    own: Vec<Option<u32>>,
    /// The type's MethodImpl rows that are for an interface, each with that interface.
    explicit: Vec<(TypeId, metadata::MethodImplId)>,
}

fn name_hash(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

impl TypeSystem {
    /// The number of slots in a class's virtual table, or of virtual methods in an interface.
    pub fn vtable_len(&self, ty: TypeId) -> Result<u32> {
        Ok(self.vtable(ty)?.slots.len() as u32)
    }

    /// The method in a slot. A generic one is not instantiated.
    pub fn vtable_method(&self, ty: TypeId, slot: u32) -> Result<MethodId> {
        let slot = self
            .vtable(ty)?
            .slots
            .get(slot as usize)
            .ok_or_else(|| self.type_load(ty, format!("it has no slot {slot}")))?;
        self.method_in(ty, slot.target)
    }

    /// The slot of a class's virtual method, or the index of an interface's.
    pub fn virtual_slot(&self, method: MethodId) -> Result<u32> {
        let data = &self.methods[method];
        let slot = self.vtable(data.owner)?.own.get(data.position as usize).copied().flatten();
        slot.filter(|_| self.is_virtual(method)).ok_or_else(|| {
            Error::new(ErrorKind::InvalidProgram, format!("{} is not virtual.", self.method_display(method)))
        })
    }

    /// The method of a base class whose slot this one takes by name.
    pub fn overridden(&self, method: MethodId) -> Result<Option<MethodId>> {
        let Some(base) = self.base_type(self.method_owner(method))?.filter(|_| self.is_virtual(method)) else {
            return Ok(None);
        };
        let inherited = self.vtable(base)?.slots.get(self.virtual_slot(method)? as usize);
        inherited.map(|slot| self.method_in(base, slot.declared)).transpose()
    }

    /// The method that finalises instances, unless it is the empty one of `Object`.
    pub fn finalizer(&self, ty: TypeId) -> Result<Option<MethodId>> {
        if self.is_interface(ty) {
            return Ok(None);
        }
        let wanted = name_hash("Finalize");
        let inherited = self.vtable(ty)?.slots.iter().take(self.vtable_len(TypeId::OBJECT)? as usize);
        let mut overridden = inherited.filter(|slot| slot.name_hash == wanted && slot.target.depth != 0);
        overridden.next().map(|slot| self.method_in(ty, slot.target)).transpose()
    }

    /// The method that `callvirt` runs on an object of exactly the type `receiver`. If a value type declares it, it
    /// wants `this` unboxed. For a generic interface of a vector it is a method of `System.ArrayInterfaces<T>`,
    /// whose `this` is the array.
    pub fn resolve_virtual(&self, receiver: TypeId, method: MethodId) -> Result<MethodId> {
        if !self.is_virtual(method) {
            return Ok(method);
        }
        let owner = self.method_owner(method);
        let target = if !self.is_interface(owner) {
            self.vtable_method(receiver, self.virtual_slot(method)?)?
        } else if matches!(self.kind(receiver), TypeKind::Vector(_)) && self.is_vector_interface(receiver, owner)? {
            let helpers = self.instantiate(TypeId::ARRAY_INTERFACES, self.type_arguments(owner))?;
            self.methods_named(helpers, self.method_name(method))
                .next()
                .ok_or_else(|| self.unimplemented(receiver, method))?
        } else {
            let slot = self.interface_slot(receiver, method)?.ok_or_else(|| self.unimplemented(receiver, method))?;
            self.vtable_method(receiver, slot)?
        };
        self.instantiate_method(target, self.method_arguments(method))
    }

    /// Refuses a class that can be instantiated and leaves a method without code.
    pub(crate) fn check_implemented(&self, ty: TypeId) -> Result<()> {
        let interfaces = self.interfaces(ty)?;
        if self.is_abstract(ty) {
            return Ok(());
        }
        // The rows tell, without an id being made for every method.
        let ancestors = self.ancestors(ty)?;
        let is_abstract = |slot: &&Slot| {
            let owner = ancestors[slot.target.depth as usize];
            let row = self.declarations(owner).methods[slot.target.position as usize];
            self.metadata(self.type_module(owner))
                .row(row)
                .is_ok_and(|row| row.flags().contains(MethodAttributes::ABSTRACT))
        };
        for slot in self.vtable(ty)?.slots.iter().filter(is_abstract) {
            let method = self.method_in(ty, slot.target)?;
            if self.is_abstract_method(method) {
                return Err(self.unimplemented(ty, method));
            }
        }
        for method in interfaces.iter().flat_map(|&interface| self.methods(interface)) {
            if self.is_virtual(method) && self.interface_slot(ty, method)?.is_none() {
                return Err(self.unimplemented(ty, method));
            }
        }
        Ok(())
    }

    #[cold]
    fn unimplemented(&self, ty: TypeId, method: MethodId) -> Error {
        self.type_load(ty, format!("it does not implement {}", self.method_display(method)))
    }

    fn method_in(&self, ty: TypeId, place: Place) -> Result<MethodId> {
        Ok(self.method_at(self.ancestors(ty)?[place.depth as usize], place.position as usize))
    }

    fn vtable(&self, ty: TypeId) -> Result<&VTable> {
        let ty = self.definition(ty);
        Ok(cached(&self.types[ty].facts.vtable, || self.build_vtable(ty).map(Box::new))?)
    }

    fn build_vtable(&self, ty: TypeId) -> Result<VTable> {
        let ancestors = self.ancestors(ty)?;
        let inherited: &[Slot] = self.inherited(ty, |base| self.vtable(base))?.map_or(&[], |table| &table.slots);
        let depth = ancestors.len() as u32 - 1;
        let mut table = VTable { slots: inherited.to_vec(), ..VTable::default() };
        let Some(row) = self.type_row(ty) else { return Ok(table) };

        for (position, method) in row.methods().enumerate() {
            if !method.flags().contains(MethodAttributes::VIRTUAL) || method.flags().contains(MethodAttributes::STATIC)
            {
                table.own.push(None);
                continue;
            }
            let reused = match method.flags().contains(MethodAttributes::NEW_SLOT) {
                true => None,
                false => self
                    .slot_by_name(ty, inherited, self.method_at(ty, position), |other| self.can_override(ty, other))?,
            };
            let (place, home) =
                (Place { depth, position: position as u32 }, reused.unwrap_or(table.slots.len() as u32));
            let slot = Slot { name_hash: name_hash(method.name()?), declared: place, target: place, home };
            match reused {
                Some(index) => *self.overridable(ty, &mut table, index)? = slot,
                None => table.slots.push(slot),
            }
            table.own.push(Some(home));
        }
        self.override_explicitly(ty, row, &mut table)?;

        // A slot that was overridden explicitly follows whatever now overrides the method that did it.
        for (index, old) in inherited.iter().enumerate() {
            let home = table.slots[old.home as usize];
            if table.slots[index].target == old.target && home.target != inherited[old.home as usize].target {
                table.slots[index] = Slot { target: home.target, home: home.home, ..table.slots[index] };
            }
        }
        Ok(table)
    }

    fn overridable<'t>(&self, ty: TypeId, table: &'t mut VTable, index: u32) -> Result<&'t mut Slot> {
        let slot = &mut table.slots[index as usize];
        let current = self.method_in(ty, slot.declared)?;
        if self.is_final(current) && self.method_owner(current) != ty {
            return Err(self.type_load(ty, format!("it overrides the final method {}", self.method_display(current))));
        }
        Ok(slot)
    }

    /// A `strict` method is overridden by name only where it can be seen (II.10.3.3).
    fn can_override(&self, ty: TypeId, method: MethodId) -> bool {
        !self.method_flags(method).contains(MethodAttributes::STRICT)
            || self.can_access(ty, crate::Member::Method(method)) != Ok(false)
    }

    /// The last of `slots` whose method, as `ty` sees it, is acceptable and has the name and signature of `method`.
    fn slot_by_name(
        &self,
        ty: TypeId,
        slots: &[Slot],
        method: MethodId,
        accept: impl Fn(MethodId) -> bool,
    ) -> Result<Option<u32>> {
        let name = self.method_name(method);
        let hash = name_hash(name);
        for (index, slot) in slots.iter().enumerate().rev().filter(|(_, slot)| slot.name_hash == hash) {
            let candidate = self.method_in(ty, slot.declared)?;
            if self.method_name(candidate) == name && self.same_signature(candidate, method)? && accept(candidate) {
                return Ok(Some(index as u32));
            }
        }
        Ok(None)
    }

    fn override_explicitly(&self, ty: TypeId, row: metadata::TypeDef, table: &mut VTable) -> Result<()> {
        for explicit in row.method_impls() {
            let owner = self.declaring_type(ty, explicit)?;
            if self.is_interface(owner) {
                table.explicit.push((owner, explicit.id()));
                continue;
            }
            let Some((declaration, body)) = self.explicit_override(ty, explicit)? else { continue };
            let slot_of = |method: MethodId| {
                let slot = match self.method_owner(method) {
                    owner if owner == ty => table.own[self.methods[method].position as usize],
                    owner if self.ancestors(ty)?.contains(&owner) => self.virtual_slot(method).ok(),
                    _ => None,
                };
                slot.ok_or_else(|| {
                    self.type_load(ty, format!("{} is not one of its virtual methods", self.method_display(method)))
                })
            };
            let (index, home) = (slot_of(declaration)?, slot_of(body)?);
            let target = table.slots[home as usize].declared;
            let slot = self.overridable(ty, table, index)?;
            *slot = Slot { target, home, ..*slot };
        }
        Ok(())
    }

    /// The type whose method a MethodImpl row of `ty` overrides.
    fn declaring_type(&self, ty: TypeId, explicit: metadata::MethodImpl) -> Result<TypeId> {
        let scope = self.type_scope(ty);
        match explicit.declaration()? {
            MethodDefOrRef::MethodDef(row) => {
                self.type_def(scope.module, explicit.module().row(row)?.declaring_type()?.id())
            }
            MethodDefOrRef::MemberRef(row) => self.member_parent(scope, explicit.module().row(row)?),
        }
    }

    /// The declaration and the body of a MethodImpl row. One for a method that the library lacks is passed over,
    /// since nothing can call that.
    fn explicit_override(&self, ty: TypeId, explicit: metadata::MethodImpl) -> Result<Option<(MethodId, MethodId)>> {
        let scope = self.type_scope(ty);
        let declaration = match self.resolve_method(scope, explicit.declaration()?.token().0) {
            Err(error) if error.kind() == ErrorKind::MissingMethod => {
                let in_library =
                    self.type_domain(self.definition(self.declaring_type(ty, explicit)?)) == DomainId::SHARED;
                return if in_library {
                    Ok(None)
                } else {
                    Err(self.type_load(ty, error.message().trim_end_matches('.')))
                };
            }
            resolved => resolved?,
        };
        let body = self.resolve_method(scope, explicit.body()?.token().0)?;
        if !self.ancestors(ty)?.contains(&self.method_owner(body)) || !self.same_signature(declaration, body)? {
            let (declaration, body) = (self.method_display(declaration), self.method_display(body));
            return Err(self.type_load(ty, format!("{body} cannot override {declaration}")));
        }
        Ok(Some((declaration, body)))
    }

    /// Each class in turn, from the most derived, is asked for the exact interface and then for a variant of it.
    fn interface_slot(&self, receiver: TypeId, method: MethodId) -> Result<Option<u32>> {
        let wanted = self.method_owner(method);
        for &level in self.ancestors(receiver)?.iter().rev() {
            let definition = self.definition(level);
            let listed = self
                .own_interfaces(definition)?
                .iter()
                .filter(|&&open| self.definition(open) == self.definition(wanted));
            for exactly in [true, false] {
                for &open in listed.clone() {
                    let closed = self.seen_from(level, open)?;
                    let fits = if exactly {
                        closed == wanted
                    } else {
                        closed != wanted && self.varies_to(closed, wanted, &Questions::new())?
                    };
                    if fits && let Some(slot) = self.implementing_slot(definition, self.method_on(open, method))? {
                        return Ok(Some(slot));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The slot that one definition chooses for a method of an interface that it lists, if it makes a choice.
    fn implementing_slot(&self, ty: TypeId, method: MethodId) -> Result<Option<u32>> {
        let (interface, name) = (self.method_owner(method), self.method_name(method));
        let VTable { slots, explicit, .. } = self.vtable(ty)?;
        for &(_, row) in explicit.iter().filter(|&&(owner, _)| owner == interface) {
            let explicit = self.metadata(self.type_module(ty)).row(row)?;
            let declared_name = match explicit.declaration()? {
                MethodDefOrRef::MethodDef(row) => explicit.module().row(row)?.name()?,
                MethodDefOrRef::MemberRef(row) => explicit.module().row(row)?.name()?,
            };
            if declared_name == name
                && let Some((declaration, body)) = self.explicit_override(ty, explicit)?
                && declaration == method
            {
                return self.virtual_slot(body).map(Some);
            }
        }
        let is_public = |candidate| self.method_flags(candidate).access() == MethodAttributes::PUBLIC;
        let own = self
            .slot_by_name(ty, slots, method, |candidate| is_public(candidate) && self.method_owner(candidate) == ty)?;
        match self.base_type(ty)? {
            Some(base) if own.is_none() && !self.interfaces(base)?.contains(&interface) => {
                self.slot_by_name(ty, slots, method, is_public)
            }
            _ => Ok(own),
        }
    }
}
