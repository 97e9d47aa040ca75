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

/// Sorts numbers, given their `TypeCode`. `Decimal` stands for unsigned 128-bit integers.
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
        12 => sort_as::<u64>(items, count),
        14 => sort_doubles(items.cast().slice_mut(count)),
        _ => items
            .cast::<[u64; 2]>()
            .slice_mut(count)
            .sort_unstable_by_key(|&[low, high]| u128::from(high) << 64 | u128::from(low)),
    }
}

/// Sorts doubles as integers, with every NaN first.
fn sort_doubles(bits: &mut [i64]) {
    // Flipping a negative number's other bits orders it, and is its own inverse.
    let flip = |bits: &mut [i64]| bits.iter_mut().for_each(|item| *item ^= (*item >> 63) & i64::MAX);
    flip(bits);
    bits.sort_unstable();
    let numbers = bits.partition_point(|&item| item <= f64::INFINITY.to_bits() as i64);
    flip(bits);
    bits.rotate_left(numbers);
}
