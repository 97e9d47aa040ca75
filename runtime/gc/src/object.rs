//! References to heap objects.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU32;

use ferrule_abi::{TypeRecord, array, header};

/// A reference to a live object. It keeps the object alive and in place only while it is on the stack, or in the
/// registers, of an attached thread. `Option<Object>` has the representation of a managed reference.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object(NonZeroUsize);

impl Object {
    /// # Safety
    /// The address must be zero, or that of a live object's header.
    pub unsafe fn from_address(address: usize) -> Option<Object> {
        NonZeroUsize::new(address).map(Object)
    }

    /// For the collector, whose own bookkeeping says that an object starts here.
    pub(crate) fn at(address: usize) -> Object {
        debug_assert!(address != 0 && address.is_multiple_of(8));
        // SAFETY: the heap does not start at zero.
        Object(unsafe { NonZeroUsize::new_unchecked(address) })
    }

    /// The address of the header.
    pub fn address(self) -> usize {
        self.0.get()
    }

    /// The address of whatever lies `offset` bytes from the header.
    pub fn field<T>(self, offset: u32) -> *mut T {
        (self.address() + offset as usize) as *mut T
    }

    /// The object's type.
    pub fn record<'a>(self) -> &'a TypeRecord {
        // SAFETY: a live object's header holds the address of a record, which outlives its instances.
        unsafe { &*(*self.field::<u32>(header::RECORD) as usize as *const TypeRecord) }
    }

    /// The lock and hash word.
    pub fn sync_word<'a>(self) -> &'a AtomicU32 {
        // SAFETY: the word is part of every header, and is only ever accessed atomically.
        unsafe { AtomicU32::from_ptr(self.field(header::SYNC)) }
    }

    /// The number of elements of an array or string, or zero for anything else.
    pub fn length(self) -> u32 {
        if self.record().element_size == 0 {
            return 0;
        }
        // SAFETY: arrays and strings both keep their length here.
        unsafe { *self.field(array::LENGTH) }
    }

    /// The bytes that the object takes on the heap.
    pub fn size(self) -> usize {
        self.record().instance_size(self.length())
    }

    /// Where the object was copied to during this collection. A record's address is even, so an odd header is free
    /// to mean that.
    pub(crate) fn forwarded(self) -> Option<Object> {
        // SAFETY: the header is readable, and the world is stopped.
        let header = unsafe { *self.field::<usize>(0) };
        (header & 1 != 0).then(|| Object::at(header - 1))
    }

    pub(crate) fn forward_to(self, copy: Object) {
        // SAFETY: the world is stopped, and the copy now holds the real header.
        unsafe { *self.field(0) = copy.address() + 1 };
    }
}
