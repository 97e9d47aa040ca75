//! Numbers for values, given by any thread.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::atomic::{AtomicU64, Ordering};

use dashmap::{DashMap, Entry};
use rustc_hash::FxBuildHasher;

const RECENT_SLOTS: usize = 4096;

/// Stores each value once. Most searches are for a value that was met a moment ago, and take no lock.
pub(super) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// The id of each value by its hash. A collision moves on to the next hash, so no value is copied as a key.
    ids: DashMap<u32, u32, FxBuildHasher>,
    /// The latest hash that fell into each slot, above its id.
    recent: Box<[AtomicU64; RECENT_SLOTS]>,
}

impl<T> Interner<T> {
    pub fn new() -> Interner<T> {
        let recent = Box::new([const { AtomicU64::new(0) }; RECENT_SLOTS]);
        Interner { values: boxcar::Vec::new(), ids: DashMap::default(), recent }
    }

    /// The id of the value for `key`, which `is_it` recognises. `make` may intern other keys.
    #[inline]
    pub fn intern(&self, key: impl Hash, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> u32 {
        // No hash is that of an empty slot.
        let hash = FxBuildHasher.hash_one(key) as u32 | 1 << 31;
        let slot = &self.recent[hash as usize % RECENT_SLOTS];
        let latest = slot.load(Ordering::Acquire);
        if (latest >> 32) as u32 == hash && is_it(&self[latest as u32]) {
            return latest as u32;
        }
        let id = self.find_or_add(hash, is_it, make);
        slot.store(u64::from(hash) << 32 | u64::from(id), Ordering::Release);
        id
    }

    #[cold]
    fn find_or_add(&self, mut hash: u32, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> u32 {
        while let Some(id) = self.ids.get(&hash).map(|id| *id) {
            if is_it(&self[id]) {
                return id;
            }
            hash = hash.wrapping_add(1);
        }
        let value = make();
        loop {
            match self.ids.entry(hash) {
                Entry::Vacant(place) => return *place.insert(self.values.push(value) as u32),
                Entry::Occupied(place) if is_it(&self[*place.get()]) => return *place.get(),
                Entry::Occupied(_) => hash = hash.wrapping_add(1),
            }
        }
    }
}

impl<T> Index<u32> for Interner<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        &self.values[id as usize]
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn threads_agree_on_values_whose_hashes_collide() {
        let interner = Interner::new();
        let intern = |value: u32| interner.intern(value % 7, |&known| known == value, || value);
        let ids: Vec<_> = (0..2000).into_par_iter().map(|number| intern(number % 100)).collect();
        assert!(ids.iter().zip(0..).all(|(&id, number)| id < 100 && interner[id] == number % 100));
    }
}
