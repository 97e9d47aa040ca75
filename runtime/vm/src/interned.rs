//! Interned strings. They are pinned, as code embeds their addresses, for as long as any domain that asked for one.

use ferrule_gc::{Handle, HandleKind, Heap, Object};
use ferrule_types::{DomainId, Unloaded};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::exception::Result;
use crate::thread::Thread;

#[derive(Default)]
pub struct Interned(Mutex<FxHashMap<Box<[u16]>, Entry>>);

struct Entry {
    handle: Handle,
    /// `None` once a domain that is never unloaded has asked.
    users: Option<Vec<DomainId>>,
}

impl Entry {
    fn used_by(&mut self, user: DomainId) -> Option<Object> {
        match &mut self.users {
            Some(_) if !user.is_unloadable() => self.users = None,
            Some(users) if !users.contains(&user) => users.push(user),
            _ => {}
        }
        self.handle.get()
    }
}

impl Interned {
    pub fn forget(&self, unloaded: Unloaded, heap: &Heap) {
        let is_unused = |users: &mut Vec<DomainId>| {
            users.retain(|&user| !unloaded.has_domain(user));
            users.is_empty()
        };
        let mut table = self.0.lock();
        let unused = table.extract_if(|_, entry| entry.users.as_mut().is_some_and(is_unused));
        unused.for_each(|(_, entry)| heap.free_handle(entry.handle));
    }
}

impl Thread {
    /// The one string with this text. If there is none yet, `make` may supply it.
    pub fn intern(
        &self,
        user: DomainId,
        units: &[u16],
        make: impl FnOnce() -> Result<Option<Object>>,
    ) -> Result<Option<Object>> {
        let table = &self.machine().interned.0;
        if let Some(entry) = table.lock().get_mut(units) {
            return Ok(entry.used_by(user));
        }
        let Some(string) = make()? else { return Ok(None) };
        let pin =
            || Entry { handle: self.heap().new_handle(HandleKind::Pinned, Some(string)), users: Some(Vec::new()) };
        Ok(table.lock().entry(units.into()).or_insert_with(pin).used_by(user))
    }
}
