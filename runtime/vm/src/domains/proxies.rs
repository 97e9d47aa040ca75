//! The type records of proxies. One has the id and the ancestors of a class that this domain knows, so that casts
//! work unchanged, but tables of its own that lead to forwarders. It implements whatever the real object does.

use ferrule_abi::TypeRecord;
use ferrule_gc::Object;
use ferrule_types::{MethodId, Operation, Result, TypeId, TypeSystem};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::objects::type_of;
use crate::records::address_of;

#[derive(Default)]
pub struct Proxies {
    /// By the class that the proxy has, and the class of the real object.
    records: RwLock<FxHashMap<(TypeId, TypeId), u32>>,
    real_types: RwLock<FxHashMap<u32, TypeId>>,
}

impl Machine {
    pub fn proxy_record(&self, local: TypeId, real: TypeId) -> Result<&TypeRecord> {
        if let Some(&address) = self.proxies.records.read().get(&(local, real)) {
            return Ok(self.record_at(address));
        }
        let address = self.copy_record(local)?;
        self.proxies.real_types.write().insert(address, real);
        Ok(self.record_at(*self.proxies.records.write().entry((local, real)).or_insert(address)))
    }

    /// The class of the object that a proxy with this record stands for; `None` if the record is no proxy's.
    pub fn real_type(&self, record: u32) -> Option<TypeId> {
        self.proxies.real_types.read().get(&record).copied()
    }

    fn real_type_of(&self, object: Object) -> Option<TypeId> {
        self.real_type(address_of(object.record()))
    }

    /// The method that a slot of the object's virtual table leads to.
    pub fn slot_target(&self, object: Object, slot: u32) -> Result<MethodId> {
        let types = &self.types;
        let method = types.vtable_method(type_of(object), slot)?;
        let Some(real) = self.real_type_of(object) else { return Ok(method) };
        // A domain has one proxy for an object, so equality by identity needs no journey.
        let is_identity = matches!(types.method_name(method), "Equals" | "GetHashCode")
            && types.method_owner(method) == TypeId::OBJECT
            && types.vtable_method(real, slot)? == method;
        if is_identity { Ok(method) } else { types.forwarder(Operation::Call(method)) }
    }

    /// The method that an interface or generic virtual call runs on the object.
    pub fn dispatch_target(&self, object: Object, method: MethodId) -> Result<MethodId> {
        match self.real_type_of(object) {
            Some(_) => self.types.forwarder(Operation::Call(method)),
            None => self.types.resolve_virtual(type_of(object), method),
        }
    }

    /// Whether the object is a proxy for one that implements its own domain's copy of an interface.
    pub fn proxy_implements(&self, object: Object, interface: TypeId) -> Result<bool> {
        let types = &self.types;
        let Some(real) = self.real_type_of(object).filter(|_| types.is_interface(interface)) else { return Ok(false) };
        Ok(types.is_assignable(real, interface)?
            || types.interfaces(real)?.iter().any(|&other| are_twins(types, other, interface)))
    }
}

fn are_twins(types: &TypeSystem, left: TypeId, right: TypeId) -> bool {
    let assembly = |ty| types.assembly_name(types.module_assembly(types.type_module(ty)));
    types.type_name(left) == types.type_name(right) && assembly(left) == assembly(right)
}
