//! Bulk work on memory that holds no references.

use super::address::Address;

pub fn copy(destination: *mut u8, source: *const u8, count: usize) {
    // SAFETY: the library has checked both ranges, which may overlap.
    unsafe { std::ptr::copy(source, destination, count) }
}

pub fn fill(destination: *mut u8, value: u8, count: usize) {
    // SAFETY: the library has checked the range.
    unsafe { destination.write_bytes(value, count) }
}

/// Sorts integers, given their `TypeCode`.
pub fn sort(items: Address<u8>, count: i32, type_code: i32) {
    fn sort_as<T: Ord>(items: Address<u8>, count: i32) {
        items.cast::<T>().slice_mut(count).sort_unstable();
    }
    match type_code {
        6 => sort_as::<u8>(items, count),
        7 => sort_as::<i16>(items, count),
        8 => sort_as::<u16>(items, count),
        9 => sort_as::<i32>(items, count),
        10 => sort_as::<u32>(items, count),
        11 => sort_as::<i64>(items, count),
        _ => sort_as::<u64>(items, count),
    }
}
