//! Little-endian and compressed numbers (II.23.2), read with bounds checks and written to a `Vec`.

use std::borrow::Cow;

use crate::{Error, Place, Result};

/// The largest number that has a compressed form.
pub const MAX_COMPRESSED: u32 = 0x1FFF_FFFF;

/// A position in borrowed bytes. Its errors name the structure and the offset.
#[derive(Clone, Copy, Debug)]
pub struct BlobReader<'a> {
    bytes: &'a [u8],
    position: usize,
    what: &'static str,
}

macro_rules! little_endian {
    ($($name:ident)*) => {$(
        #[doc = concat!("Reads a little-endian `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(&mut self) -> Result<$name> {
            self.array().map($name::from_le_bytes)
        }
    )*};
}

impl<'a> BlobReader<'a> {
    /// Starts at the beginning of `bytes`, which errors call `what`.
    #[inline]
    pub fn new(bytes: &'a [u8], what: &'static str) -> Self {
        Self { bytes, position: 0, what }
    }

    /// The same bytes at another position, which may lie past their end.
    #[inline]
    pub fn at(self, position: usize) -> Self {
        Self { position, ..self }
    }

    /// The offset of the next byte.
    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    /// The bytes not yet read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    /// Whether everything has been read.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.position >= self.bytes.len()
    }

    /// The next byte, without consuming it.
    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.bytes.get(self.position).copied()
    }

    /// An error at the current position.
    #[cold]
    pub fn error(&self, message: impl Into<Cow<'static, str>>) -> Error {
        Error::at(Place::Offset(self.what, self.position), message)
    }

    /// Reads `count` bytes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or_else(|| self.error("unexpected end"))?;
        self.position += count;
        Ok(taken)
    }

    /// Reads a fixed number of bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = self.rest().first_chunk().ok_or_else(|| self.error("unexpected end"))?;
        self.position += N;
        Ok(*taken)
    }

    little_endian!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);

    /// Moves on to the next multiple of `alignment`.
    pub fn align(&mut self, alignment: usize) {
        self.position = self.position.next_multiple_of(alignment);
    }

    /// Reads a compressed unsigned number.
    #[inline]
    pub fn compressed(&mut self) -> Result<u32> {
        match self.peek() {
            Some(0x80..0xC0) => Ok(u32::from(u16::from_be_bytes(self.array()?) & 0x3FFF)),
            Some(0xC0..0xE0) => Ok(u32::from_be_bytes(self.array()?) & MAX_COMPRESSED),
            Some(0xE0..) => Err(self.error("malformed compressed integer")),
            _ => self.u8().map(u32::from),
        }
    }

    /// Reads a compressed signed number, whose sign is rotated into the lowest bit.
    pub fn compressed_signed(&mut self) -> Result<i32> {
        let start = self.position;
        let raw = self.compressed()?;
        let bits = match self.position - start {
            1 => 6,
            2 => 13,
            _ => 28,
        };
        Ok((raw >> 1) as i32 - (((raw & 1) as i32) << bits))
    }

    /// Reads a compressed count of items that take at least a byte each, so that it is safe to allocate for.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.compressed()? as usize;
        if count > self.rest().len() { Err(self.error("count exceeds the data")) } else { Ok(count) }
    }

    /// Reads bytes that are preceded by their compressed length.
    #[inline]
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let length = self.compressed()?;
        self.take(length as usize)
    }

    /// Reads a zero-terminated UTF-8 string.
    #[inline]
    pub fn c_string(&mut self) -> Result<&'a str> {
        let length = memchr::memchr(0, self.rest()).ok_or_else(|| self.error("unterminated string"))?;
        let text = str::from_utf8(&self.rest()[..length]).map_err(|_| self.error("invalid UTF-8"))?;
        self.position += text.len() + 1;
        Ok(text)
    }

    /// Reads a `SerString` (II.23.3), which may be null.
    pub fn ser_string(&mut self) -> Result<Option<String>> {
        if self.peek() == Some(0xFF) {
            self.position += 1;
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(self.counted()?).into_owned()))
    }
}

/// Appends the encodings that [`BlobReader`] reads.
pub trait BlobWriter {
    /// Appends a little-endian `u16`.
    fn put_u16(&mut self, value: u16);
    /// Appends a little-endian `u32`.
    fn put_u32(&mut self, value: u32);
    /// Appends a little-endian `u64`.
    fn put_u64(&mut self, value: u64);
    /// Appends a compressed number, which must not exceed [`MAX_COMPRESSED`].
    fn put_compressed(&mut self, value: u32);
    /// Appends a compressed signed number, which must fit in 29 bits.
    fn put_compressed_signed(&mut self, value: i32);
    /// Appends bytes after their compressed length.
    fn put_counted(&mut self, bytes: &[u8]);
    /// Appends a `SerString` (II.23.3).
    fn put_ser_string(&mut self, text: Option<&str>);
    /// Appends zeros up to the next multiple of `alignment`.
    fn pad_to(&mut self, alignment: usize);
}

impl BlobWriter for Vec<u8> {
    #[inline]
    fn put_u16(&mut self, value: u16) {
        self.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    fn put_u32(&mut self, value: u32) {
        self.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    fn put_u64(&mut self, value: u64) {
        self.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    fn put_compressed(&mut self, value: u32) {
        match value {
            0..0x80 => self.push(value as u8),
            0x80..0x4000 => self.extend_from_slice(&(value as u16 | 0x8000).to_be_bytes()),
            _ => self.extend_from_slice(&(value & MAX_COMPRESSED | 0xC000_0000).to_be_bytes()),
        }
    }

    fn put_compressed_signed(&mut self, value: i32) {
        let rotated = (value as u32).rotate_left(1);
        match value {
            -0x40..0x40 => self.push(rotated as u8 & 0x7F),
            -0x2000..0x2000 => self.extend_from_slice(&(rotated as u16 & 0x3FFF | 0x8000).to_be_bytes()),
            _ => self.extend_from_slice(&(rotated & MAX_COMPRESSED | 0xC000_0000).to_be_bytes()),
        }
    }

    fn put_counted(&mut self, bytes: &[u8]) {
        self.put_compressed(bytes.len() as u32);
        self.extend_from_slice(bytes);
    }

    fn put_ser_string(&mut self, text: Option<&str>) {
        match text {
            Some(text) => self.put_counted(text.as_bytes()),
            None => self.push(0xFF),
        }
    }

    fn pad_to(&mut self, alignment: usize) {
        self.resize(self.len().next_multiple_of(alignment), 0);
    }
}
