//! Values known at compile time.

mod decimal;
pub mod fold;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use decimal::Decimal;

use crate::Type;

/// A constant. Equality is by type and bits, so `0.0` differs from `-0.0`; `fold::binary` compares values.
#[derive(Clone, Debug)]
pub enum Constant {
    Null,
    Bool(bool),
    Char(u16),
    I8(i8),
    U8(u8),
    I16(i16),
    U16(u16),
    I32(i32),
    U32(u32),
    I64(i64),
    U64(u64),
    F32(f32),
    F64(f64),
    Decimal(Decimal),
    /// The ticks of a `DateTime`.
    Date(i64),
    /// UTF-16 units, which need not be well formed.
    String(Arc<[u16]>),
}

macro_rules! integers {
    ($($variant:ident $ty:ident,)*) => {
        impl Constant {
            /// The value of an integer or a character.
            pub fn as_integer(&self) -> Option<i128> {
                match *self { $(Constant::$variant(value) => Some(value.into()),)* _ => None }
            }

            /// A constant of an integer or character type, with the bits of `value` that fit.
            pub fn wrapping_integer(ty: Type, value: i128) -> Option<Constant> {
                match ty { $(Type::$ty => Some(Constant::$variant(value as _)),)* _ => None }
            }

            pub fn ty(&self) -> Type {
                match self {
                    $(Constant::$variant(_) => Type::$ty,)*
                    Constant::Null => Type::NULL,
                    Constant::Bool(_) => Type::BOOL,
                    Constant::F32(_) => Type::F32,
                    Constant::F64(_) => Type::F64,
                    Constant::Decimal(_) => Type::DECIMAL,
                    Constant::Date(_) => Type::DATE_TIME,
                    Constant::String(_) => Type::STRING,
                }
            }
        }
    };
}

integers! { Char CHAR, I8 I8, U8 U8, I16 I16, U16 U16, I32 I32, U32 U32, I64 I64, U64 U64, }

impl Constant {
    pub fn string(text: &str) -> Constant {
        Constant::String(text.encode_utf16().collect())
    }

    /// A constant of an integer or character type, if `value` is in its range.
    pub fn integer(ty: Type, value: i128) -> Option<Constant> {
        Constant::wrapping_integer(ty, value).filter(|constant| constant.as_integer() == Some(value))
    }

    /// The default value of `bool`, `char` or a numeric type.
    pub fn zero(ty: Type) -> Option<Constant> {
        if ty == Type::BOOL { Some(Constant::Bool(false)) } else { fold::convert(&Constant::I32(0), ty, false).ok() }
    }

    /// The nearest `double` to any number.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Constant::F32(value) => Some(value.into()),
            Constant::F64(value) => Some(value),
            Constant::Decimal(value) => Some(value.to_f64()),
            _ => self.as_integer().map(|value| value as f64),
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Constant::Bool(value) = *self { Some(value) } else { None }
    }

    pub fn as_string(&self) -> Option<String> {
        if let Constant::String(units) = self { Some(String::from_utf16_lossy(units)) } else { None }
    }

    fn identity(&self) -> (Type, i128, &[u16]) {
        let bits = match *self {
            Constant::Bool(value) => value.into(),
            Constant::F32(value) => value.to_bits().into(),
            Constant::F64(value) => value.to_bits().into(),
            Constant::Decimal(value) => {
                (value.mantissa() as i128) << 16 | i128::from(value.scale) << 8 | i128::from(value.negative)
            }
            Constant::Date(ticks) => ticks.into(),
            _ => self.as_integer().unwrap_or(0),
        };
        (self.ty(), bits, if let Constant::String(units) = self { units } else { &[] })
    }
}

impl PartialEq for Constant {
    fn eq(&self, other: &Constant) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Constant {}

impl Hash for Constant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constant::Null => f.write_str("null"),
            Constant::Bool(value) => value.fmt(f),
            Constant::Char(unit) => {
                write!(f, "{:?}", char::from_u32((*unit).into()).unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            Constant::F32(value) => value.fmt(f),
            Constant::F64(value) => value.fmt(f),
            Constant::Decimal(value) => value.fmt(f),
            Constant::Date(ticks) => write!(f, "{ticks} ticks"),
            Constant::String(units) => write!(f, "{:?}", String::from_utf16_lossy(units)),
            _ => self.as_integer().unwrap_or_default().fmt(f),
        }
    }
}
