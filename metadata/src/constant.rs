//! The values of the Constant table (II.22.9).

use crate::{BlobReader, Primitive, Result};

const CLASS: u8 = 0x12;

/// Reads little-endian UTF-16, ignoring an odd last byte such as the flag of a `#US` entry.
pub(crate) fn utf16_units(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect()
}

macro_rules! constants {
    ($($variant:ident($ty:ident))*) => {
        /// A value that metadata can hold.
        #[derive(Clone, Debug, PartialEq)]
        pub enum ConstantValue {
            /// A null reference.
            Null,
            /// A `bool`.
            Boolean(bool),
            /// A string of UTF-16 units, which need not be well formed.
            String(Vec<u16>),
            $(#[doc = concat!("A `Primitive::", stringify!($variant), "`.")] $variant($ty)),*
        }

        impl ConstantValue {
            /// Reads a `bool`, character or number.
            pub fn read(ty: Primitive, reader: &mut BlobReader) -> Result<Self> {
                match ty {
                    Primitive::Boolean => reader.u8().map(|byte| Self::Boolean(byte != 0)),
                    $(Primitive::$variant => reader.$ty().map(Self::$variant),)*
                    _ => Err(reader.error(format!("a constant cannot have the type {}", ty.name()))),
                }
            }

            /// The type of the value; `None` for null.
            pub fn primitive(&self) -> Option<Primitive> {
                match self {
                    Self::Null => None,
                    Self::Boolean(_) => Some(Primitive::Boolean),
                    Self::String(_) => Some(Primitive::String),
                    $(Self::$variant(_) => Some(Primitive::$variant)),*
                }
            }

            /// Appends the value's blob.
            pub fn write(&self, out: &mut Vec<u8>) {
                match self {
                    Self::Null => out.extend([0; 4]),
                    Self::Boolean(value) => out.push(u8::from(*value)),
                    Self::String(units) => out.extend(units.iter().flat_map(|unit| unit.to_le_bytes())),
                    $(Self::$variant(value) => out.extend(value.to_le_bytes())),*
                }
            }
        }
    };
}
constants!(Char(u16) I1(i8) U1(u8) I2(i16) U2(u16) I4(i32) U4(u32) I8(i64) U8(u64) R4(f32) R8(f64));

impl ConstantValue {
    /// Decodes the two columns of a Constant row.
    pub fn decode(element_type: u8, blob: &[u8]) -> Result<Self> {
        let mut reader = BlobReader::new(blob, "constant");
        match Primitive::from_code(element_type) {
            Some(Primitive::String) => Ok(Self::String(utf16_units(blob))),
            Some(primitive) => Self::read(primitive, &mut reader),
            None if element_type == CLASS => Ok(Self::Null),
            None => Err(reader.error(format!("a constant cannot have the element type {element_type:#04x}"))),
        }
    }

    /// The `element_type` column for this value.
    pub fn element_type(&self) -> u8 {
        self.primitive().map_or(CLASS, |primitive| primitive as u8)
    }

    /// The value of a `bool`, character or integer.
    pub fn to_integer(&self) -> Option<i128> {
        Some(match *self {
            Self::Boolean(value) => value.into(),
            Self::Char(value) | Self::U2(value) => value.into(),
            Self::I1(value) => value.into(),
            Self::U1(value) => value.into(),
            Self::I2(value) => value.into(),
            Self::I4(value) => value.into(),
            Self::U4(value) => value.into(),
            Self::I8(value) => value.into(),
            Self::U8(value) => value.into(),
            Self::Null | Self::String(_) | Self::R4(_) | Self::R8(_) => return None,
        })
    }
}
