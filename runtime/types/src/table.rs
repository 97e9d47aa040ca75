//! The tables that ids index.

#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::ops::Index;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::DomainId;
use crate::ids::Id;

/// Entries never move, so any thread can read one, without a lock, while others are added.
pub(crate) struct Table<I, T> {
    entries: boxcar::Vec<Entry<T>>,
    unloadable: Mutex<Unloadable<I>>,
}

struct Entry<T>(UnsafeCell<Option<T>>);

// SAFETY: an entry is written only while no other thread has its id.
unsafe impl<T: Send + Sync> Sync for Entry<T> {}

struct Unloadable<I> {
    owned: FxHashMap<DomainId, Vec<I>>,
    vacant: Vec<I>,
}

impl<I: Id, T> Table<I, T> {
    pub fn new() -> Self {
        let unloadable = Mutex::new(Unloadable { owned: FxHashMap::default(), vacant: Vec::new() });
        Self { entries: boxcar::Vec::new(), unloadable }
    }

    /// Adds an entry that lasts as long as a domain.
    pub fn push(&self, owner: DomainId, make: impl FnOnce(I) -> T) -> I {
        if !owner.is_unloadable() {
            return self.append(make);
        }
        let vacant = self.unloadable.lock().vacant.pop();
        let id = match vacant {
            Some(id) => {
                // SAFETY: nobody has used the id since `free`, and nobody else can take it off the list.
                unsafe { *self.place(id) = Some(make(id)) };
                id
            }
            None => self.append(make),
        };
        self.unloadable.lock().owned.entry(owner).or_default().push(id);
        id
    }

    /// Drops a domain's entries.
    ///
    /// # Safety
    /// No thread may use their ids again, nor hold a reference into them.
    pub unsafe fn free(&self, owner: DomainId) {
        let mut unloadable = self.unloadable.lock();
        for id in unloadable.owned.remove(&owner).unwrap_or_default().into_iter().rev() {
            // SAFETY: the caller's promise.
            unsafe { *self.place(id) = None };
            unloadable.vacant.push(id);
        }
    }

    fn append(&self, make: impl FnOnce(I) -> T) -> I {
        let id = |position: usize| I::new(position as u32 + 1);
        id(self.entries.push_with(|position| Entry(UnsafeCell::new(Some(make(id(position)))))))
    }

    #[inline]
    fn place(&self, id: I) -> *mut Option<T> {
        self.entries[id.get() as usize - 1].0.get()
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        // SAFETY: an entry does not change between the making of its id and `free`.
        unsafe { &*self.place(id) }.as_ref().expect("an id does not outlive its domain")
    }
}
