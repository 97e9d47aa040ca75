//! Loops over text and numbers, shaped so that the compiler vectorises them.

use super::address::Address;

/// How many elements are tested between two branches.
const BLOCK: usize = 64;

/// Runs the work with 256-bit vectors where the processor has them. Only what is inlined into it gains.
#[inline(always)]
pub fn widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// The number of leading elements that pass the test.
#[inline(always)]
pub fn leading<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> usize {
    let mut start = 0;
    for block in items.as_chunks::<BLOCK>().0 {
        if !block.iter().fold(true, |all, &item| all & test(item)) {
            break;
        }
        start += BLOCK;
    }
    start + items[start..].iter().take_while(|&&item| test(item)).count()
}

/// Binds `$items` to a slice of the unsigned integers of `$size` bytes.
macro_rules! by_size {
    ($size:expr, $items:ident, $count:expr, $work:expr) => {
        by_size!($size, $items, $count, $work, 1 => u8, 2 => u16, 4 => u32, _ => u64)
    };
    ($size:expr, $items:ident, $count:expr, $work:expr, $($bytes:pat => $word:ty),*) => {
        match $size {
            $($bytes => {
                let mut address = $items.cast::<$word>();
                let $items = address.slice_mut($count);
                widest(#[inline(always)] || $work)
            })*
        }
    };
}

/// The index of the first element with the value's bits, or -1.
pub fn find(items: Address<u8>, count: i32, size: i32, value: u64) -> i32 {
    let found = by_size!(size, items, count, leading(items, |item| differs(item, value))) as i32;
    if found < count { found } else { -1 }
}

/// The index of the last element with the value's bits, or -1.
pub fn find_last(items: Address<u8>, count: i32, size: i32, value: u64) -> i32 {
    by_size!(size, items, count, {
        let mut end = items.len();
        for block in items.as_rchunks::<BLOCK>().1.iter().rev() {
            if !block.iter().fold(true, |all, &item| all & differs(item, value)) {
                break;
            }
            end -= BLOCK;
        }
        items[..end].iter().rposition(|&item| !differs(item, value)).map_or(-1, |index| index as i32)
    })
}

/// Compares the low bits that the item has.
#[inline(always)]
fn differs<T: Into<u64>>(item: T, value: u64) -> bool {
    (item.into() ^ value) << (64 - 8 * size_of::<T>()) != 0
}

pub fn reverse(items: Address<u8>, count: i32, size: i32) {
    by_size!(size, items, count, items.reverse());
}

/// The first of so many starts that has `first`, and `last` at the distance after it; or else the number of starts.
/// The bits of `ignored` take no part.
pub fn find_pair(text: Address<u16>, starts: i32, distance: i32, first: u16, last: u16, ignored: u16) -> i32 {
    let text = text.slice(starts + distance);
    let (heads, tails) = (&text[..starts as usize], &text[distance as usize..]);
    let (first, last) = (first | ignored, last | ignored);
    let is_pair = move |(&head, &tail): (&u16, &u16)| (head | ignored == first) & (tail | ignored == last);
    widest(
        #[inline(always)]
        || {
            let mut start = 0;
            for (heads, tails) in heads.as_chunks::<BLOCK>().0.iter().zip(tails.as_chunks::<BLOCK>().0) {
                if heads.iter().zip(tails).fold(false, |any, pair| any | is_pair(pair)) {
                    break;
                }
                start += BLOCK;
            }
            (start + heads[start..].iter().zip(&tails[start..]).take_while(|&pair| !is_pair(pair)).count()) as i32
        },
    )
}

/// The length of the leading blocks that differ only in the case of ASCII letters. The last may overlap the others.
pub fn alike_but_for_case(left: Address<u16>, right: Address<u16>, count: i32) -> i32 {
    const CASE_BLOCK: usize = 16;
    let (left, right) = (left.slice(count), right.slice(count));
    widest(
        #[inline(always)]
        || {
            let is_alike = |left: &[u16; CASE_BLOCK], right: &[u16; CASE_BLOCK]| {
                let case_bit = |unit: u16| if (unit | 0x20).wrapping_sub(b'a'.into()) < 26 { 0x20 } else { 0 };
                left.iter().zip(right).fold(0, |bits, (&left, &right)| bits | (left ^ right) & !case_bit(left)) == 0
            };
            let blocks = left.as_chunks().0.iter().zip(right.as_chunks().0);
            let alike = CASE_BLOCK * blocks.take_while(|(left, right)| is_alike(left, right)).count();
            let ends_alike = left.len() - alike < CASE_BLOCK
                && left.last_chunk().zip(right.last_chunk()).is_some_and(|(left, right)| is_alike(left, right));
            if ends_alike { count } else { alike as i32 }
        },
    )
}

/// Stores the image of each element.
#[inline(always)]
pub fn map<T: Copy, U>(source: &[T], target: &mut [U], image: impl Fn(T) -> U) {
    target.iter_mut().zip(source).for_each(|(slot, &item)| *slot = image(item));
}

/// The bitwise union of the elements.
#[inline(always)]
pub fn union<T: Copy + Default + std::ops::BitOr<Output = T>>(items: &[T]) -> T {
    items.iter().fold(T::default(), |bits, &item| bits | item)
}

pub fn replace(source: Address<u16>, mut target: Address<u16>, count: i32, old: u16, new: u16) {
    widest(
        #[inline(always)]
        || map(source.slice(count), target.slice_mut(count), |unit| if unit == old { new } else { unit }),
    );
}

/// `System.NativeMemory.Summary`.
#[repr(C)]
pub struct Summary {
    sum: i64,
    least: i32,
    greatest: i32,
}

pub fn summarize(items: Address<i32>, count: i32, mut result: Address<Summary>) {
    let empty = Summary { sum: 0, least: i32::MAX, greatest: i32::MIN };
    let add = |Summary { sum, least, greatest }, &item: &i32| Summary {
        sum: sum + i64::from(item),
        least: least.min(item),
        greatest: greatest.max(item),
    };
    result.write(widest(
        #[inline(always)]
        || items.slice(count).iter().fold(empty, add),
    ));
}
