//! The Rust types that internal calls take and return, and what they are in registers.

use ferrule_gc::{Handle, Object};
use ferrule_types::{AssemblyId, FieldId, MethodId, ModuleId, TypeId};

use crate::exception::{Exception, Result};
use crate::objects::{self, Element};
use crate::thread::Thread;

/// A value that needs no heap.
pub trait Scalar {
    type Raw: Copy + Default;
    fn decode(raw: Self::Raw) -> Self;
    fn encode(self) -> Self::Raw;
}

/// A parameter of a managed call.
pub trait Argument: Sized {
    type Raw: Copy;

    /// `None` is a null where there must be an object, and throws.
    ///
    /// # Safety
    /// The value must be of the managed type that this type stands for.
    unsafe fn from_raw(raw: Self::Raw) -> Option<Self>;
}

/// The result of a managed call.
pub trait Outcome {
    type Raw: Default;
    fn into_raw(self, thread: &Thread) -> Result<Self::Raw>;
}

macro_rules! scalars {
    ($($type:ty $([$generic:ident])?: $raw:ty, $decode:expr, $encode:expr;)*) => {$(
        impl$(<$generic>)? Scalar for $type {
            type Raw = $raw;
            fn decode(raw: $raw) -> Self {
                let decode: fn($raw) -> Self = $decode;
                decode(raw)
            }
            fn encode(self) -> $raw {
                let encode: fn(Self) -> $raw = $encode;
                encode(self)
            }
        }

        impl$(<$generic>)? Argument for $type {
            type Raw = $raw;
            unsafe fn from_raw(raw: $raw) -> Option<Self> {
                Some(Self::decode(raw))
            }
        }

        impl$(<$generic>)? Outcome for $type {
            type Raw = $raw;
            fn into_raw(self, _: &Thread) -> Result<$raw> {
                Ok(self.encode())
            }
        }
    )*};
}

use std::convert::identity;
scalars! {
    (): (), identity, identity;
    bool: u32, |raw| raw as u8 != 0, u32::from;
    u8: u32, |raw| raw as u8, u32::from;
    u16: u32, |raw| raw as u16, u32::from;
    i32: i32, identity, identity;
    u32: u32, identity, identity;
    i64: i64, identity, identity;
    u64: u64, identity, identity;
    isize: isize, identity, identity;
    usize: usize, identity, identity;
    f32: f32, identity, identity;
    f64: f64, identity, identity;
    *const T [T]: usize, |raw| raw as *const T, |pointer| pointer as usize;
    *mut T [T]: usize, |raw| raw as *mut T, |pointer| pointer as usize;
}

/// Ids are `int` in the library, with 0 for none.
macro_rules! ids {
    ($($id:ident),*) => {$(
        scalars! {
            $id: u32, $id::from_index, $id::index;
            Option<$id>: u32, |raw| (raw != 0).then(|| $id::from_index(raw)), |id| id.map_or(0, $id::index);
        }

        impl Argument for Vec<$id> {
            type Raw = usize;
            unsafe fn from_raw(raw: usize) -> Option<Self> {
                // SAFETY: the caller vouches that this is an `int[]`.
                let numbers = unsafe { Vec::<i32>::from_raw(raw) }?;
                Some(numbers.into_iter().map(|number| $id::from_index(number as u32)).collect())
            }
        }

        impl Outcome for Vec<$id> {
            type Raw = usize;
            fn into_raw(self, thread: &Thread) -> Result<usize> {
                self.iter().map(|id| id.index() as i32).collect::<Vec<_>>().into_raw(thread)
            }
        }
    )*};
}

ids!(AssemblyId, ModuleId, TypeId, MethodId, FieldId);

/// For each type that stands for a reference: how to read it from an object, and how to make the object.
macro_rules! references {
    ($($type:ty: $read:expr, $make:expr;)*) => {$(
        impl Argument for $type {
            type Raw = usize;
            unsafe fn from_raw(raw: usize) -> Option<Self> {
                let read: unsafe fn(Object) -> Self = $read;
                // SAFETY: the caller vouches for the reference and its type.
                unsafe { Some(read(Object::from_address(raw)?)) }
            }
        }

        impl Argument for Option<$type> {
            type Raw = usize;
            unsafe fn from_raw(raw: usize) -> Option<Self> {
                // SAFETY: as above.
                Some(unsafe { <$type>::from_raw(raw) })
            }
        }

        impl Outcome for $type {
            type Raw = usize;
            fn into_raw(self, thread: &Thread) -> Result<usize> {
                let make: fn(&Thread, Self) -> Result<Object> = $make;
                make(thread, self).map(Object::address)
            }
        }

        impl Outcome for Option<$type> {
            type Raw = usize;
            fn into_raw(self, thread: &Thread) -> Result<usize> {
                self.map_or(Ok(0), |value| value.into_raw(thread))
            }
        }
    )*};
}

references! {
    Object: identity, |_, object| Ok(object);
    String: objects::text, |thread, text| thread.new_string(&text);
    Vec<u8>: copy_elements, |thread, items| thread.new_vector_of(&items);
    Vec<i32>: copy_elements, |thread, items| thread.new_vector_of(&items);
    Vec<String>: |array| objects::references(array).flatten().map(objects::text).collect(),
        |thread, texts| thread.new_strings(&texts);
}

fn copy_elements<T: Element>(array: Object) -> Vec<T> {
    objects::elements(&array).to_vec()
}

impl Argument for Handle {
    type Raw = usize;
    unsafe fn from_raw(raw: usize) -> Option<Self> {
        // SAFETY: the caller vouches that the number came from a handle.
        (raw != 0).then(|| unsafe { Handle::from_bits(raw) })
    }
}

impl<T: Outcome, E: Into<Exception>> Outcome for std::result::Result<T, E> {
    type Raw = T::Raw;
    fn into_raw(self, thread: &Thread) -> Result<T::Raw> {
        self.map_err(Into::into)?.into_raw(thread)
    }
}
