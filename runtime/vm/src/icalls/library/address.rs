//! Memory that the class library lends to an internal call.

use std::ffi::OsString;
use std::path::PathBuf;
use std::slice;

use crate::icalls::values::Scalar;

/// A pointer or `ref` argument. Only the call's adapter can make one. The library has checked that as many elements
/// as it names in the same call lie there, and the caller's frame pins them until the call returns.
pub struct Address<T>(*mut T);

impl<T> Scalar for Address<T> {
    type Raw = usize;

    fn decode(raw: usize) -> Self {
        Address(raw as *mut T)
    }

    fn encode(self) -> usize {
        self.0 as usize
    }
}

impl<T> Address<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn slice(&self, count: i32) -> &[T] {
        // SAFETY: see the type. An empty range may be null.
        if count <= 0 { &[] } else { unsafe { slice::from_raw_parts(self.0, count as usize) } }
    }

    pub fn slice_mut(&mut self, count: i32) -> &mut [T] {
        // SAFETY: as above; no call is given overlapping input and output.
        if count <= 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(self.0, count as usize) } }
    }

    pub fn read(&self) -> T {
        // SAFETY: see the type. What is read this way is plain data.
        unsafe { self.0.read_unaligned() }
    }

    pub fn write(&mut self, value: T) {
        // SAFETY: as above.
        unsafe { self.0.write_unaligned(value) }
    }

    pub fn cast<U>(self) -> Address<U> {
        Address(self.0.cast())
    }

    /// Stores the items if they fit, and returns their number either way.
    pub fn offer(&mut self, capacity: i32, items: &[T]) -> i32
    where
        T: Copy,
    {
        if let Some(room) = self.slice_mut(capacity).get_mut(..items.len()) {
            room.copy_from_slice(items);
        }
        items.len() as i32
    }
}

impl Address<u16> {
    /// The text up to the NUL that ends every string.
    pub fn text(&self) -> String {
        // SAFETY: the library passes the first character of a string.
        let length = (0..).take_while(|&index| unsafe { *self.0.add(index) } != 0).count();
        String::from_utf16_lossy(self.slice(length as i32))
    }

    pub fn path(&self) -> PathBuf {
        OsString::from(self.text()).into()
    }
}
