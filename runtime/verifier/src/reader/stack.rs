//! The types of values on the evaluation stack (III.1.8.1.2).

use super::invalid;
use ferrule_types::{Repr, Result, TypeId, TypeSystem};

/// What a stack slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackType {
    Int32,
    Int64,
    /// Also unmanaged and method pointers.
    NativeInt,
    Float32,
    Float64,
    Null,
    /// A reference. With a value type or generic parameter, its boxed form.
    Object(TypeId),
    /// A managed pointer; to `void` where pointers to different types have met.
    ByRef(TypeId),
    /// A struct, or a value of a generic parameter's type.
    Value(TypeId),
}

impl StackType {
    /// What loading a location of this type pushes.
    #[inline(always)]
    pub fn of(types: &TypeSystem, ty: TypeId) -> Result<StackType> {
        Ok(match types.repr(ty)? {
            Repr::Void => return Err(invalid("a value has type void")),
            Repr::I8 | Repr::U8 | Repr::I16 | Repr::U16 | Repr::I32 | Repr::U32 => StackType::Int32,
            Repr::I64 | Repr::U64 => StackType::Int64,
            Repr::NativeInt | Repr::NativeUInt => StackType::NativeInt,
            Repr::F32 => StackType::Float32,
            Repr::F64 => StackType::Float64,
            Repr::Reference => StackType::Object(ty),
            Repr::ByRef => StackType::ByRef(types.element_type(ty).unwrap_or(TypeId::VOID)),
            Repr::Struct | Repr::Parameter => StackType::Value(ty),
        })
    }

    pub fn is_integer(self) -> bool {
        matches!(self, StackType::Int32 | StackType::Int64 | StackType::NativeInt)
    }

    pub fn is_float(self) -> bool {
        matches!(self, StackType::Float32 | StackType::Float64)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, StackType::Null | StackType::Object(_))
    }

    /// The type that two numbers are brought to, in arithmetic or where paths meet.
    pub(super) fn common_number(self, other: StackType) -> Option<StackType> {
        if self.is_float() && other.is_float() {
            Some(if self == other { self } else { StackType::Float64 })
        } else if self.is_integer() && other.is_integer() {
            Some(if self == other { self } else { StackType::NativeInt })
        } else {
            None
        }
    }

    /// The type of a slot where two paths meet.
    pub(super) fn merge(self, other: StackType, objects: &dyn Fn(TypeId, TypeId) -> TypeId) -> Option<StackType> {
        use StackType::*;
        match (self, other) {
            _ if self == other => Some(self),
            (Null, object @ Object(_)) | (object @ Object(_), Null) => Some(object),
            (Object(left), Object(right)) => Some(Object(objects(left, right))),
            (ByRef(_), ByRef(_) | NativeInt | Int32) | (NativeInt | Int32, ByRef(_)) => Some(ByRef(TypeId::VOID)),
            _ => self.common_number(other),
        }
    }
}
