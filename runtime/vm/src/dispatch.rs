//! The per-type caches behind interface calls, generic virtual calls and casts; see `ferrule_abi::dispatch`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use ferrule_abi::dispatch::ENTRY_SIZE;
use ferrule_abi::{TypeRecord, record_flags};
use ferrule_gc::Object;
use ferrule_types::{MethodId, Result, TypeId, Unloaded};
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashSet;

use crate::machine::Machine;
use crate::numbering::Numbering;
use crate::objects::type_of;
use crate::records::address_of;

/// What a selector asks of a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    /// Which code implements this method?
    Call(MethodId),
    /// Is it assignable to this type?
    Cast(TypeId),
}

impl Question {
    /// Whether it is about something of an unloaded domain.
    pub fn is_of(self, unloaded: Unloaded) -> bool {
        match self {
            Question::Call(method) => unloaded.has_method(method),
            Question::Cast(ty) => unloaded.has_type(ty),
        }
    }
}

#[derive(Default)]
pub struct Selectors {
    questions: RwLock<Numbering<Question>>,
    /// Held while any table changes.
    writing: Mutex<()>,
}

impl Selectors {
    pub fn of(&self, question: Question) -> u32 {
        let known = self.questions.read().get(question);
        selector_of(known.unwrap_or_else(|| self.questions.write().add(question)))
    }

    pub fn question(&self, selector: u32) -> Question {
        self.questions.read().key(selector / ENTRY_SIZE - 1)
    }
}

fn selector_of(number: u32) -> u32 {
    (number + 1) * ENTRY_SIZE
}

impl Machine {
    /// Whether the object may be cast to the type.
    pub fn is_instance(&self, object: Object, ty: TypeId) -> Result<bool> {
        let record = object.record();
        if record.id == ty.index() || ty == TypeId::OBJECT {
            return Ok(true);
        }
        let selector = self.selectors.of(Question::Cast(ty));
        if let Some(answer) = self.cached(record, selector) {
            return Ok(answer != 0);
        }
        let answer = self.types.is_assignable(type_of(object), ty)? || self.proxy_implements(object, ty);
        self.cache(record, selector, answer.into())?;
        Ok(answer)
    }

    /// Whether the object may be stored in the array.
    pub fn fits_array(&self, array: Object, value: Object) -> Result<bool> {
        debug_assert!(array.record().flags & (record_flags::VECTOR | record_flags::GENERAL_ARRAY) != 0);
        let element = self.record_at(array.record().element);
        if value.record().ancestors.contains(&address_of(element)) {
            return Ok(true);
        }
        self.is_instance(value, TypeId::from_index(element.id))
    }

    /// Frees the selectors of unloaded domains for other questions, and takes them out of these records' tables.
    pub fn forget_selectors<'a>(&self, unloaded: Unloaded, records: impl Iterator<Item = &'a TypeRecord>) {
        let (_writing, mut questions) = (self.selectors.writing.lock(), self.selectors.questions.write());
        let freed: FxHashSet<u32> = questions.remove(|question| question.is_of(unloaded)).map(selector_of).collect();
        let stale = records.flat_map(|record| self.entries(record));
        stale.filter(|entry| freed.contains(&split(entry.load(Acquire)).0)).for_each(|entry| entry.store(0, Release));
    }

    fn entries(&self, record: &TypeRecord) -> impl Iterator<Item = &AtomicU64> + use<'_> {
        let (table, mask) = split(record.dispatch.load(Acquire));
        (table..=table + mask).step_by(ENTRY_SIZE as usize).map(|address| self.table_word(address))
    }

    fn cached(&self, record: &TypeRecord, selector: u32) -> Option<u32> {
        let (table, mask) = split(record.dispatch.load(Acquire));
        let (key, answer) = split(self.table_word(table + (selector & mask)).load(Acquire));
        (key == selector).then_some(answer)
    }

    /// Sets a type's answer to a selector. Readers may still be using a table that this replaces, so it is kept.
    pub fn cache(&self, record: &TypeRecord, selector: u32, answer: u32) -> Result<()> {
        let _writing = self.selectors.writing.lock();
        let (table, mut mask) = split(record.dispatch.load(Acquire));
        let place = self.table_word(table + (selector & mask));
        let (occupant, _) = split(place.load(Acquire));
        if table != self.records.empty_table && (occupant == 0 || occupant == selector) {
            place.store(join(selector, answer), Release);
            return Ok(());
        }

        let old = self.entries(record).map(|entry| entry.load(Acquire));
        mask |= 7 * ENTRY_SIZE;
        // Entries that did not collide under the old mask cannot under a wider one.
        while occupant != 0 && occupant & mask == selector & mask {
            mask = mask << 1 | ENTRY_SIZE;
        }
        let owner = self.types.type_domain(TypeId::from_index(record.id));
        let new = self.data.allocate(owner, (mask + ENTRY_SIZE) as usize)?;
        for entry in old.filter(|&entry| entry != 0).chain([join(selector, answer)]) {
            self.table_word(new + (entry as u32 & mask)).store(entry, Release);
        }
        record.dispatch.store(join(new, mask), Release);
        Ok(())
    }
}

fn split(word: u64) -> (u32, u32) {
    (word as u32, (word >> 32) as u32)
}

fn join(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
