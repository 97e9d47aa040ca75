//! A heap that stores equal entries once.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) struct Heap {
    bytes: Vec<u8>,
    /// The offset of each entry by its hash. A collision moves on to the next hash, so no entry is copied as a key.
    offsets: FxHashMap<u64, u32>,
}

impl Heap {
    /// A heap that holds the empty entry, which is one zero byte at offset 0 in every heap.
    pub fn new() -> Self {
        let mut heap = Self { bytes: Vec::new(), offsets: FxHashMap::default() };
        heap.add(|out| out.push(0));
        heap
    }

    /// Adds the self-delimiting entry that `write` appends, and returns its offset.
    pub fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> u32 {
        let start = self.bytes.len();
        write(&mut self.bytes);
        let (old, entry) = self.bytes.split_at(start);
        let mut hash = FxBuildHasher.hash_one(entry);
        loop {
            match self.offsets.entry(hash) {
                Entry::Vacant(slot) => return *slot.insert(start as u32),
                Entry::Occupied(slot) if old[*slot.get() as usize..].starts_with(entry) => {
                    self.bytes.truncate(start);
                    return *slot.get();
                }
                Entry::Occupied(_) => hash = hash.wrapping_add(1),
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
