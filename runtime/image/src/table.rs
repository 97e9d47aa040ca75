//! The hash table that holds the records.
//!
//! ```text
//! image = count of slots, slots, records       all numbers are little-endian u32
//! slot  = hash of the key, offset, length, checksum of the record        a length of 0 means empty
//! ```
//! Collisions go to the next slot. A record starts with its key, and no key starts with another. However a file is
//! damaged, a search gives the record that was written or nothing.

use std::borrow::Cow;
use std::fs::File;
use std::hash::BuildHasher;
use std::os::unix::fs::FileExt;

use rustc_hash::FxBuildHasher;

const WORD: usize = 4;
const SLOT: usize = 4 * WORD;
/// Only a damaged table has a run of full slots this long.
const MAX_PROBES: usize = 256;

/// An image that has been opened.
pub struct Image {
    storage: Storage,
    slots: u32,
}

enum Storage {
    Embedded(&'static [u8]),
    /// It is read and not mapped, so that it costs no memory, and cutting it short cannot fault.
    File {
        file: File,
        start: u64,
        size: u64,
    },
}

impl Storage {
    fn read(&self, offset: usize, length: usize) -> Option<Cow<'static, [u8]>> {
        match self {
            Storage::Embedded(bytes) => bytes.get(offset..offset + length).map(Cow::Borrowed),
            &Storage::File { start, size, .. } if start + (offset + length) as u64 > size => None,
            Storage::File { file, start, .. } => {
                let mut bytes = vec![0; length];
                file.read_exact_at(&mut bytes, start + offset as u64).ok().map(|()| bytes.into())
            }
        }
    }

    fn words<const N: usize>(&self, offset: usize) -> Option<[u32; N]> {
        let bytes = self.read(offset, N * WORD)?;
        Some(std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index])))
    }
}

impl Image {
    /// An image that is part of the program. Empty bytes give `None`.
    pub fn embedded(bytes: &'static [u8]) -> Option<Image> {
        Image::open(Storage::Embedded(bytes))
    }

    /// The image at an offset of a file.
    pub fn in_file(file: File, start: u64) -> Option<Image> {
        Image::open(Storage::File { size: file.metadata().ok()?.len(), file, start })
    }

    fn open(storage: Storage) -> Option<Image> {
        let [slots] = storage.words(0)?;
        (slots != 0).then_some(Image { storage, slots })
    }

    /// The record that starts with this key.
    pub(crate) fn get(&self, key: &[u8]) -> Option<Cow<'static, [u8]>> {
        let wanted = hash_of(key);
        let slots = probes(wanted, self.slots).map_while(|slot| self.storage.words(WORD + slot * SLOT));
        let full = slots.take(MAX_PROBES).take_while(|&[_, _, length, _]| length != 0);
        full.filter(|&[hash, ..]| hash == wanted).find_map(|[_, offset, length, checksum]| {
            let record = self.storage.read(offset as usize, length as usize)?;
            // What is embedded can be damaged no more than the rest of the program.
            let is_whole = || matches!(self.storage, Storage::Embedded(_)) || crc32fast::hash(&record) == checksum;
            (record.starts_with(key) && is_whole()).then_some(record)
        })
    }
}

fn hash_of(key: &[u8]) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

fn probes(hash: u32, slots: u32) -> impl Iterator<Item = usize> {
    (0..slots as usize).cycle().skip((hash % slots) as usize)
}

/// A record, and how much of it is its key.
pub struct Entry {
    pub record: Vec<u8>,
    pub key_length: usize,
}

/// The bytes of an image. Records keep their order.
pub fn write(entries: &[Entry]) -> Vec<u8> {
    let mut slots = vec![[0; 4]; entries.len() * 3 / 2 + 1];
    let (count, mut offset) = (slots.len() as u32, WORD + slots.len() * SLOT);
    for Entry { record, key_length } in entries {
        let hash = hash_of(&record[..*key_length]);
        let free = probes(hash, count).find(|&slot| slots[slot] == [0; 4]).expect("a third of the slots are spare");
        slots[free] = [hash, offset as u32, record.len() as u32, crc32fast::hash(record)];
        offset += record.len();
    }
    let mut bytes = Vec::with_capacity(offset);
    bytes.extend(std::iter::once(&count).chain(slots.as_flattened()).flat_map(|word| word.to_le_bytes()));
    entries.iter().for_each(|entry| bytes.extend(&entry.record));
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_loses_records_but_never_changes_one() {
        let record = |number: u8| vec![number, 0xFF, number, number / 2, 7];
        let entries: Vec<_> = (0..20).map(|number| Entry { record: record(number), key_length: 2 }).collect();
        let bytes = write(&entries);
        let found = |bytes: Vec<u8>| {
            let file = tempfile::tempfile().unwrap();
            file.write_all_at(&bytes, 0).unwrap();
            let Some(image) = Image::in_file(file, 0) else { return 0 };
            let is_found =
                |&number: &u8| image.get(&[number, 0xFF]).inspect(|it| assert_eq!(**it, record(number))).is_some();
            (0..40).filter(is_found).count()
        };
        assert_eq!(found(bytes.clone()), entries.len());
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1 << (at % 8);
            assert!(found(flipped) <= entries.len());
            assert!(found(bytes[..at].to_vec()) < entries.len());
        }
    }
}
