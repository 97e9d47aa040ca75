//! The well-formed runs of transcoding, and base 64. The library deals with whatever ends a run.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{GeneralPurposeConfig, Simd};
use encoding_rs::{Encoding, mem};

use super::address::Address;
use super::vectors::{leading, map, union, widest};

/// `System.Text.Run`.
#[repr(C)]
pub struct Run {
    read: i32,
    written: i32,
}

impl Run {
    fn new(read: usize, written: usize) -> Run {
        Run { read: read as i32, written: written as i32 }
    }
}

/// Copies the leading ASCII, or only measures it if the target is null.
#[inline(always)]
fn copy_ascii<T, U>(source: &[T], target: &mut Address<U>, convert: impl Fn(T) -> U) -> usize
where
    T: Copy + Default + Into<u16> + std::ops::BitOr<Output = T>,
{
    const SHORT: usize = 256;
    widest(
        #[inline(always)]
        || {
            let is_plain = source.len() <= SHORT && union(source).into() < 0x80;
            let run = if is_plain { source.len() } else { leading(source, |unit| unit.into() < 0x80) };
            if !target.is_null() {
                map(&source[..run], target.slice_mut(run as i32), convert);
            }
            run
        },
    )
}

pub fn narrow_ascii(source: Address<u16>, mut target: Address<u8>, count: i32) -> i32 {
    copy_ascii(source.slice(count), &mut target, |unit| unit as u8) as i32
}

pub fn widen_ascii(source: Address<u8>, mut target: Address<u16>, count: i32) -> i32 {
    copy_ascii(source.slice(count), &mut target, u16::from) as i32
}

/// How many leading UTF-16 units, which need not be aligned, are not surrogates.
pub fn basic_run(units: Address<[u8; 2]>, count: i32) -> i32 {
    widest(
        #[inline(always)]
        || leading(units.slice(count), |unit| u16::from_le_bytes(unit) & 0xF800 != 0xD800) as i32,
    )
}

/// Converts up to the first lone surrogate. Writes nothing if the target is null or the result would not fit.
pub fn encode_utf8(source: Address<u16>, count: i32, mut target: Address<u8>, room: i32, mut run: Address<Run>) {
    let source = source.slice(count.min(i32::MAX / 3));
    let source = &source[..mem::utf16_valid_up_to(source)];
    let size = |&unit: &u16| 1 + u32::from(unit >= 0x80) + u32::from((unit >= 0x800) & (unit & 0xF800 != 0xD800));
    let length = widest(
        #[inline(always)]
        || source.iter().map(size).sum::<u32>(),
    ) as usize;
    if !target.is_null() && length <= room as usize {
        let (read, written) = mem::convert_utf16_to_utf8_partial(source, target.slice_mut(length as i32));
        return run.write(Run::new(read, written));
    }
    run.write(Run::new(source.len(), length));
}

/// Converts up to the first malformed or unfinished sequence. Writes nothing if the target is null or too small.
pub fn decode_utf8(source: Address<u8>, count: i32, mut target: Address<u16>, room: i32, mut run: Address<Run>) {
    let source = source.slice(count);
    let source = &source[..Encoding::utf8_valid_up_to(source)];
    let units = |&byte: &u8| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0);
    let length = widest(
        #[inline(always)]
        || source.iter().map(units).sum::<u32>(),
    ) as usize;
    if !target.is_null() && length <= room as usize {
        // SAFETY: the bytes were validated above.
        widen(unsafe { str::from_utf8_unchecked(source) }, target.slice_mut(length as i32));
    }
    run.write(Run::new(source.len(), length));
}

/// The converter wants a unit of room for each byte, so pieces are taken as the room allows.
fn widen(mut text: &str, mut target: &mut [u16]) {
    while target.len() >= 16 {
        let (piece, rest) = text.split_at(text.floor_char_boundary(target.len()));
        let written = mem::convert_str_to_utf16(piece, target);
        (text, target) = (rest, &mut target[written..]);
    }
    target.iter_mut().zip(text.encode_utf16()).for_each(|(slot, unit)| *slot = unit);
}

/// The characters of the bytes from 0x80 on, if the label names a single-byte encoding that extends ASCII.
pub fn upper_half(label: Address<u16>, mut result: Address<[u16; 128]>) -> bool {
    let found = Encoding::for_label(label.text().as_bytes()).filter(|encoding| encoding.is_single_byte());
    found.is_some_and(|encoding| {
        let decode = |byte: u8| encoding.decode_without_bom_handling(&[byte]).0.encode_utf16().next();
        result.write(std::array::from_fn(|index| decode(0x80 + index as u8).unwrap_or(0xFFFD)));
        true
    })
}

static BASE64: LazyLock<Simd> =
    LazyLock::new(|| Simd::standard(GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true)));

/// Fills four characters for every three bytes, or part of three.
pub fn to_base64(bytes: Address<u8>, count: i32, mut text: Address<u16>) {
    let encoded = BASE64.encode(bytes.slice(count));
    mem::convert_latin1_to_utf16(encoded.as_bytes(), text.slice_mut(encoded.len() as i32));
}

/// Returns the number of bytes, or -1 if the text is malformed or they do not fit. White space is passed over.
pub fn from_base64(text: Address<u16>, length: i32, mut bytes: Address<u8>, room: i32) -> i32 {
    let mut digits = vec![0; length as usize];
    if mem::copy_basic_latin_to_ascii(text.slice(length), &mut digits) < digits.len() {
        return -1;
    }
    let mut decode = |digits: &[u8]| BASE64.decode_slice(digits, bytes.slice_mut(room));
    let decoded = decode(&digits).or_else(|_| {
        digits.retain(|digit| !b" \t\r\n".contains(digit));
        decode(&digits)
    });
    decoded.map_or(-1, |count| count as i32)
}
