//! Type records: a type's layout and virtual table, in the form that generated code and the collector read.

use std::sync::atomic::{AtomicU64, Ordering::Release};

use ferrule_abi::{ANCESTORS, TypeRecord, array, dispatch, header, record_flags, string};
use ferrule_types::{DomainId, Error, ErrorKind, Layout, Result, TypeId, TypeKind, Unloaded};
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use crate::domains::Pages;
use crate::machine::Machine;
use crate::platform::DataMemory;

pub struct Records {
    by_type: RwLock<FxHashMap<TypeId, u32>>,
    /// Every record, also those of proxies and of statics.
    all: Mutex<Vec<u32>>,
    /// For each slot number, the thunk that resolves it on its first call.
    slot_thunks: Mutex<Vec<u32>>,
    /// The dispatch table that every type starts with. It has one entry, which is never filled.
    pub empty_table: u32,
}

impl Records {
    pub fn new(data: &DataMemory) -> Result<Records> {
        let empty_table = data.allocate(DomainId::SHARED, dispatch::ENTRY_SIZE as usize)?;
        Ok(Records { by_type: RwLock::default(), all: Mutex::default(), slot_thunks: Mutex::default(), empty_table })
    }
}

pub fn address_of(record: &TypeRecord) -> u32 {
    std::ptr::from_ref(record) as usize as u32
}

/// One entry of a record's virtual table.
pub fn vtable_slot(record: u32, slot: u32) -> u32 {
    record + TypeRecord::VTABLE + 8 * slot
}

impl Machine {
    /// The record at an address that this machine gave out.
    pub fn record_at(&self, address: u32) -> &TypeRecord {
        // SAFETY: records are written once, before their address is known, and outlast all that refers to them.
        unsafe { &*(address as usize as *const TypeRecord) }
    }

    /// An eight-byte word of a virtual table or dispatch table.
    pub fn table_word(&self, address: u32) -> &AtomicU64 {
        // SAFETY: such words are aligned, only accessed atomically, and last as long as their record.
        unsafe { AtomicU64::from_ptr(address as usize as *mut u64) }
    }

    /// The record of a closed type, which is loaded in full.
    pub fn record(&self, ty: TypeId) -> Result<&TypeRecord> {
        if let Some(&address) = self.records.by_type.read().get(&ty) {
            return Ok(self.record_at(address));
        }
        if self.types.is_open(ty) {
            let message = format!("The open generic type '{}' has no instances.", self.types.type_name(ty));
            return Err(Error::new(ErrorKind::TypeLoad, message));
        }
        let address = self.make_record(ty, self.describe(ty)?)?;
        self.notice_class(ty);
        Ok(self.record_at(*self.records.by_type.write().entry(ty).or_insert(address)))
    }

    /// The type whose own record this is now. The address may be a proxy's record, or a stale sample.
    pub fn type_of_record(&self, address: u32) -> Option<TypeId> {
        let ty = TypeId::from_index((address != 0).then(|| self.record_at(address).id)?);
        (self.records.by_type.read().get(&ty) == Some(&address)).then_some(ty)
    }

    /// Drops the records in `freed`, and what the others have cached about unloaded domains.
    pub fn forget_records(&self, unloaded: Unloaded, freed: &Pages) {
        self.records.by_type.write().retain(|&ty, _| !unloaded.has_type(ty));
        let remaining = {
            let mut all = self.records.all.lock();
            for address in all.extract_if(.., |&mut address| freed.contains(address)) {
                // SAFETY: no object has the record any more, and it has just left the list.
                unsafe { (address as usize as *mut TypeRecord).drop_in_place() };
            }
            all.clone()
        };
        self.forget_selectors(unloaded, remaining.into_iter().map(|address| self.record_at(address)));
    }

    /// A second record for a class, with tables of its own and no finalizer.
    pub fn copy_record(&self, ty: TypeId) -> Result<u32> {
        let (ancestors, described) = (self.record(ty)?.ancestors, self.describe(ty)?);
        self.make_record(
            ty,
            TypeRecord { ancestors, flags: described.flags & !record_flags::HAS_FINALIZER, ..described },
        )
    }

    /// Fills in the ancestors, unless they are given.
    fn make_record(&self, ty: TypeId, mut record: TypeRecord) -> Result<u32> {
        let is_pointer =
            matches!(self.types.kind(ty), TypeKind::Pointer(_) | TypeKind::ByRef(_) | TypeKind::FunctionPointer(_));
        let has_vtable = !is_pointer && !self.types.is_interface(ty);
        let slots = if has_vtable { self.types.vtable_len(ty)? } else { 0 };
        let address = self.data.allocate(self.types.type_domain(ty), vtable_slot(0, slots) as usize)?;
        if has_vtable && record.ancestors[0] == 0 {
            if let Some(base) = self.types.base_type(ty)? {
                record.ancestors = self.record(base)?.ancestors;
            }
            if let Some(own) = record.ancestors[..ANCESTORS].iter_mut().find(|ancestor| **ancestor == 0) {
                *own = address;
            }
        }
        self.place_record(address, record);
        self.fill_vtable(address, slots)?;
        Ok(address)
    }

    /// The record of an object that holds a block of statics.
    pub fn statics_record(&self, owner: DomainId, layout: &Layout) -> Result<u32> {
        let mut record = TypeRecord { base_size: header::SIZE + layout.size.max(1), ..TypeRecord::default() };
        record.set_references(layout.references.iter().map(|offset| offset + header::SIZE));
        let address = self.data.allocate(owner, size_of::<TypeRecord>())?;
        self.place_record(address, record);
        Ok(address)
    }

    fn place_record(&self, address: u32, record: TypeRecord) {
        record.dispatch.store(self.records.empty_table.into(), Release);
        // SAFETY: the memory was just allocated for a record.
        unsafe { (address as usize as *mut TypeRecord).write(record) };
        self.records.all.lock().push(address);
    }

    fn fill_vtable(&self, record: u32, slots: u32) -> Result<()> {
        let mut thunks = self.records.slot_thunks.lock();
        for slot in thunks.len()..slots as usize {
            thunks.push(self.code.with_word(DomainId::SHARED, slot, self.stubs.first_virtual_call)?);
        }
        for slot in 0..slots {
            self.table_word(vtable_slot(record, slot)).store(thunks[slot as usize].into(), Release);
        }
        Ok(())
    }

    fn describe(&self, ty: TypeId) -> Result<TypeRecord> {
        let types = &self.types;
        let mut record = TypeRecord { id: ty.index(), base_size: header::SIZE, ..TypeRecord::default() };
        match *types.kind(ty) {
            TypeKind::Vector(element) => {
                (record.flags, record.rank, record.base_size) = (record_flags::VECTOR, 1, array::DATA);
                self.describe_elements(&mut record, element)?;
            }
            TypeKind::Array { element, rank } => {
                (record.flags, record.rank) = (record_flags::GENERAL_ARRAY, rank);
                record.base_size = array::general_data(rank);
                self.describe_elements(&mut record, element)?;
            }
            TypeKind::Pointer(_) | TypeKind::ByRef(_) | TypeKind::FunctionPointer(_) => {}
            _ if ty == TypeId::STRING => (record.base_size, record.element_size) = (string::BASE_SIZE, 2),
            _ if ty == TypeId::VOID || types.is_interface(ty) => {}
            _ => {
                types.load(ty)?;
                self.clear_type(ty)?;
                let layout = types.layout(ty)?;
                let start = if types.is_value_type(ty)? {
                    record.flags = record_flags::VALUE_TYPE;
                    header::SIZE
                } else {
                    record.flags = types.finalizer(ty)?.map_or(0, |_| record_flags::HAS_FINALIZER);
                    0
                };
                record.base_size = start + layout.size;
                record.set_references(layout.references.iter().map(|offset| start + offset));
            }
        }
        Ok(record)
    }

    fn describe_elements(&self, record: &mut TypeRecord, element: TypeId) -> Result<()> {
        let layout = self.types.value_layout(element)?;
        record.element_size = layout.size.max(1);
        record.element = address_of(self.record(element)?);
        record.set_references(layout.references.iter().copied());
        Ok(())
    }
}
