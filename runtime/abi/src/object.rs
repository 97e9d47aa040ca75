//! The layout of objects. Offsets count from the reference, which points at the header.

/// The eight bytes that every object starts with. Objects are eight-byte aligned.
pub mod header {
    /// `u32`: the address of the [`TypeRecord`](crate::TypeRecord).
    pub const RECORD: u32 = 0;
    /// `u32`: the lock and hash word; see [`sync`](crate::sync).
    pub const SYNC: u32 = 4;
    /// Where the fields, or a boxed value, start.
    pub const SIZE: u32 = 8;
}

/// Vectors and general arrays.
pub mod array {
    /// `i32`: the number of elements, over all dimensions.
    pub const LENGTH: u32 = 8;
    /// Where a vector's elements start.
    pub const DATA: u32 = 16;
    /// The most elements that an array may have.
    pub const MAX_LENGTH: u32 = 0x7FFF_FFC7;

    /// `i32`: the length of one dimension of a general array.
    pub const fn dimension_length(dimension: u32) -> u32 {
        DATA + 8 * dimension
    }

    /// `i32`: the lower bound of one dimension of a general array.
    pub const fn lower_bound(dimension: u32) -> u32 {
        dimension_length(dimension) + 4
    }

    /// Where a general array's elements start.
    pub const fn general_data(rank: u32) -> u32 {
        dimension_length(rank)
    }
}

/// Strings: UTF-16 code units, followed by a NUL.
pub mod string {
    /// `i32`: the number of code units.
    pub const LENGTH: u32 = 8;
    /// Where the code units start.
    pub const DATA: u32 = 12;
    /// The size of an empty string, before alignment.
    pub const BASE_SIZE: u32 = DATA + 2;
}

/// The fields of `System.Delegate`, which has explicit layout.
///
/// For an instance method of a reference type that takes exactly `Invoke`'s parameters, and a target that is not
/// null, constructing a delegate stores the target in `RECEIVER`, and the function pointer in `CODE` and `FUNCTION`.
pub mod delegate {
    /// The object that `CODE` gets as its first argument.
    pub const RECEIVER: u32 = 8;
    /// The address that `Invoke` calls.
    pub const CODE: u32 = 16;
    /// The function pointer that the delegate was made from.
    pub const FUNCTION: u32 = 24;
}

/// The states of the lock and hash word, told apart by its top two bits. `Monitor` in the library knows them too.
pub mod sync {
    /// Selects the state.
    pub const TAG: u32 = 3 << 30;
    /// Unlocked if the whole word is zero; otherwise an owner and a recursion count.
    pub const THIN: u32 = 0;
    /// The other bits are the hash code.
    pub const HASHED: u32 = 1 << 30;
    /// The other bits are the index of a side record.
    pub const INFLATED: u32 = 2 << 30;
    /// A thin lock's owner, as in [`ThreadBlock::lock_id`](crate::ThreadBlock::lock_id).
    pub const OWNER: u32 = RECURSION_UNIT - 1;
    /// What each entry after the first adds to a thin lock.
    pub const RECURSION_UNIT: u32 = 1 << 22;
}
