//! The type records of proxies. One has the id and the ancestors of a class that this domain knows, so that casts
//! work unchanged, but tables of its own that lead to forwarders. It implements whatever the real object does.

use std::sync::Arc;

use ferrule_abi::TypeRecord;
use ferrule_gc::Object;
use ferrule_types::{DomainId, MethodId, Operation, Result, TypeId, TypeSystem};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::Pages;
use crate::machine::Machine;
use crate::objects::type_of;
use crate::records::address_of;

#[derive(Default)]
pub struct Proxies {
    /// By the class that the proxy has, and the outline of the real object's.
    records: RwLock<FxHashMap<(TypeId, Arc<Outline>), u32>>,
    outlines: RwLock<FxHashMap<u32, Arc<Outline>>>,
}

/// What a proxy knows of the real object's class. It holds no id of that domain, and so may outlive it.
#[derive(PartialEq, Eq, Hash)]
struct Outline {
    library_interfaces: Vec<TypeId>,
    other_interfaces: Vec<String>,
    /// The slots of `Equals` and `GetHashCode`, unless the class overrides them.
    identity_slots: Vec<u32>,
}

impl Outline {
    fn of(types: &TypeSystem, real: TypeId) -> Result<Outline> {
        let (library_interfaces, others): (Vec<_>, Vec<_>) =
            types.interfaces(real)?.iter().partition(|&&ty| types.type_domain(ty) == DomainId::SHARED);
        let mut identity_slots = Vec::new();
        for slot in 0..types.vtable_len(TypeId::OBJECT)? {
            let method = types.vtable_method(real, slot)?;
            if types.method_owner(method) == TypeId::OBJECT
                && matches!(types.method_name(method), "Equals" | "GetHashCode")
            {
                identity_slots.push(slot);
            }
        }
        let other_interfaces = others.into_iter().map(|ty| qualified_name(types, ty)).collect();
        Ok(Outline { library_interfaces, other_interfaces, identity_slots })
    }
}

/// The same for each domain's copy of a type.
fn qualified_name(types: &TypeSystem, ty: TypeId) -> String {
    format!("{}, {}", types.type_name(ty), types.assembly_name(types.module_assembly(types.type_module(ty))))
}

impl Proxies {
    pub fn forget(&self, freed: &Pages) {
        self.records.write().retain(|_, &mut record| !freed.contains(record));
        self.outlines.write().retain(|&record, _| !freed.contains(record));
    }
}

impl Machine {
    pub fn proxy_record(&self, local: TypeId, real: TypeId) -> Result<&TypeRecord> {
        let key = (local, Arc::new(Outline::of(&self.types, real)?));
        if let Some(&address) = self.proxies.records.read().get(&key) {
            return Ok(self.record_at(address));
        }
        let address = self.copy_record(local)?;
        self.proxies.outlines.write().insert(address, key.1.clone());
        Ok(self.record_at(*self.proxies.records.write().entry(key).or_insert(address)))
    }

    pub fn is_proxy(&self, object: Object) -> bool {
        self.outline(object).is_some()
    }

    /// `None` if the object is no proxy.
    fn outline(&self, object: Object) -> Option<Arc<Outline>> {
        self.proxies.outlines.read().get(&address_of(object.record())).cloned()
    }

    /// The method that a slot of the object's virtual table leads to.
    pub fn slot_target(&self, object: Object, slot: u32) -> Result<MethodId> {
        let types = &self.types;
        let method = types.vtable_method(type_of(object), slot)?;
        // A domain has one proxy for an object, so equality by identity needs no journey.
        match self.outline(object) {
            Some(real) if !real.identity_slots.contains(&slot) => types.forwarder(Operation::Call(method)),
            _ => Ok(method),
        }
    }

    /// The method that an interface or generic virtual call runs on the object.
    pub fn dispatch_target(&self, object: Object, method: MethodId) -> Result<MethodId> {
        match self.outline(object) {
            Some(_) => self.types.forwarder(Operation::Call(method)),
            None => self.types.resolve_virtual(type_of(object), method),
        }
    }

    /// Whether the object is a proxy for one that implements its own domain's copy of an interface.
    pub fn proxy_implements(&self, object: Object, interface: TypeId) -> bool {
        let types = &self.types;
        self.outline(object).filter(|_| types.is_interface(interface)).is_some_and(|real| {
            real.library_interfaces.iter().any(|&other| types.is_assignable(other, interface) == Ok(true))
                || real.other_interfaces.contains(&qualified_name(types, interface))
        })
    }
}
