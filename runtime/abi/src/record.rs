//! Type records: what an object's header points at.

use std::sync::atomic::AtomicU64;

/// How many levels of a class hierarchy can be tested without a lookup.
pub const ANCESTORS: usize = 8;

/// The run-time shape of a closed type. Its virtual table follows it, as eight-byte code addresses by slot number.
/// A value type's record describes its boxed form, and its virtual table expects a boxed `this`.
#[repr(C)]
#[derive(Debug, Default)]
pub struct TypeRecord {
    /// An instance's size with its header; for arrays and strings, the size with no elements.
    pub base_size: u32,
    /// The size of one element, or zero if instances have no length.
    pub element_size: u32,
    /// The current [`dispatch`] table: its address in the low half, and its byte mask in the high half.
    pub dispatch: AtomicU64,
    /// The type's id in the type system.
    pub id: u32,
    /// Any of [`record_flags`].
    pub flags: u32,
    /// For an array, the address of its element type's record.
    pub element: u32,
    /// For an array, its rank.
    pub rank: u32,
    /// The records of the base classes from `System.Object` down to this type, then zeros. An object is an instance
    /// of a class at depth `d` exactly when its `ancestors[d]` is that class's record. This does not hold for
    /// interfaces, arrays and variant delegates, which go through [`dispatch`] as deeper classes do.
    pub ancestors: [u32; ANCESTORS],
    /// Bit `n` is set if word `n` of an instance (for arrays, of an element) is a reference.
    pub reference_mask: u64,
    /// The byte offsets of the references that lie past the mask's 64 words, ascending.
    pub far_references: Box<[u32]>,
}

impl TypeRecord {
    /// Where the virtual table starts.
    pub const VTABLE: u32 = size_of::<Self>() as u32;

    /// The bytes that an instance with `length` elements takes on the heap.
    pub fn instance_size(&self, length: u32) -> usize {
        (self.base_size as usize + self.element_size as usize * length as usize).next_multiple_of(8)
    }

    /// Records where the references are, given their byte offsets in an instance or element.
    pub fn set_references(&mut self, offsets: impl IntoIterator<Item = u32>) {
        let (near, mut far): (Vec<u32>, Vec<u32>) = offsets.into_iter().partition(|offset| offset / 8 < 64);
        far.sort_unstable();
        far.dedup();
        if !near.is_empty() || !far.is_empty() {
            self.flags |= record_flags::HAS_REFERENCES;
        }
        self.reference_mask = near.iter().fold(0, |mask, offset| mask | 1 << (offset / 8));
        self.far_references = far.into();
    }
}

/// The bits of [`TypeRecord::flags`].
pub mod record_flags {
    /// Instances hold references.
    pub const HAS_REFERENCES: u32 = 1;
    /// Instances must come from [`Helper::Allocate`](crate::Helper::Allocate), which registers them.
    pub const HAS_FINALIZER: u32 = 2;
    /// The type is a value type.
    pub const VALUE_TYPE: u32 = 4;
    /// The type is a vector.
    pub const VECTOR: u32 = 8;
    /// The type is a general array.
    pub const GENERAL_ARRAY: u32 = 16;
}

/// One cache per type answers interface calls, generic virtual calls, and the casts that `ancestors` cannot.
///
/// Each such method or target type has a *selector*: a non-zero multiple of eight. A table is an array of eight-byte
/// entries with the selector in the low half and the answer (a code address, or 0 or 1) in the high half:
///
/// ```text
/// table = load.i64 record.dispatch
/// entry = load.i64 (table as u32) + (selector & (table >> 32))
/// answer = if entry as u32 == selector { entry >> 32 } else { ResolveMethod or ResolveCast }
/// ```
/// A table grows until nothing in it collides, so each pair of type and selector misses once.
pub mod dispatch {
    /// The size of an entry, and so the distance between selectors.
    pub const ENTRY_SIZE: u32 = 8;
}
