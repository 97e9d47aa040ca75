//! Small numbers for keys, which stay small as keys come and go.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use slab::Slab;

pub struct Numbering<K> {
    numbers: FxHashMap<K, u32>,
    keys: Slab<K>,
}

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Numbering { numbers: FxHashMap::default(), keys: Slab::new() }
    }
}

impl<K: Copy + Eq + Hash> Numbering<K> {
    pub fn get(&self, key: K) -> Option<u32> {
        self.numbers.get(&key).copied()
    }

    /// The key's number, which is a new one if it has none.
    pub fn add(&mut self, key: K) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| self.keys.insert(key) as u32)
    }

    pub fn key(&self, number: u32) -> K {
        self.keys[number as usize]
    }

    /// Removes the chosen keys, and gives the numbers that they had.
    pub fn remove(&mut self, chosen: impl Fn(K) -> bool) -> std::vec::IntoIter<u32> {
        let freed: Vec<u32> = self.numbers.extract_if(|&key, _| chosen(key)).map(|(_, number)| number).collect();
        freed.iter().for_each(|&number| _ = self.keys.remove(number as usize));
        freed.into_iter()
    }
}
