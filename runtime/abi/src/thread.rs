//! The per-thread block behind the pinned register, and the heap protocols that use it.

use std::cell::Cell;
use std::sync::atomic::AtomicU32;

/// The part of a thread's state that generated code reads and writes. Take offsets with `std::mem::offset_of!`.
#[repr(C)]
#[derive(Debug, Default)]
pub struct ThreadBlock {
    /// The next free byte of zeroed memory; see [`heap`].
    pub cursor: Cell<usize>,
    /// The end of that memory.
    pub limit: Cell<usize>,
    /// Non-zero when the thread should call [`Helper::Poll`](crate::Helper::Poll). Every cycle in a method's flow
    /// graph, and every tail call, tests it, except a counted loop without calls.
    pub poll: AtomicU32,
    /// What this thread writes into a thin lock.
    pub lock_id: u32,
    /// The line table, biased so that `address >> LINE_SHIFT` indexes it. Constant.
    pub lines: usize,
    /// The lowest address of the heap. Constant.
    pub heap_start: usize,
    /// The size of the heap's address range. Constant.
    pub heap_size: usize,
    /// Where a register-preserving helper leaves its answer.
    pub result: Cell<usize>,
    /// The current domain's static bases, by statics index.
    pub statics: Cell<usize>,
    /// This thread's thread-static bases in the current domain, by statics index.
    pub thread_statics: Cell<usize>,
    /// The next free byte of the `localloc` stack, which grows upwards. A method that uses it restores this on
    /// every way out (for exceptions, by an implicit `fault` clause), and keeps it 16-byte aligned.
    pub side_cursor: Cell<usize>,
    /// The end of the `localloc` stack; passing it is [`Failure::StackOverflow`](crate::Failure::StackOverflow).
    pub side_limit: Cell<usize>,
    /// The frame pointer of the managed frame that last called out to the machine or to native code.
    pub exit_frame: Cell<usize>,
    /// The return address into that frame.
    pub exit_address: Cell<usize>,
    /// The exception that the stub around an internal call must throw, or zero.
    pub pending: Cell<usize>,
    /// Where [`Helper::Detour`](crate::Helper::Detour) leaves a floating-point answer.
    pub float_result: Cell<u64>,
    /// What that helper counts its calls in.
    pub detours: Cell<u32>,
}

/// Allocation and the write barrier.
///
/// To allocate `size` bytes (a multiple of eight, below [`LARGE_OBJECT`](heap::LARGE_OBJECT), with no finalizer): if
/// `cursor + size <= limit`, take `cursor` and advance it, then store the record and any length before the next call
/// or poll. Otherwise call [`Helper::Allocate`](crate::Helper::Allocate).
///
/// After storing a reference into the heap at `slot`: if the byte at `lines + (slot >> LINE_SHIFT)` is
/// [`OLD_LINE`](heap::OLD_LINE), call [`Helper::Remember`](crate::Helper::Remember). A slot reached through a managed
/// pointer is first tested with `slot - heap_start < heap_size`. No barrier is needed for a null, nor for an object
/// that this method allocated with no call, poll or other allocation since.
///
/// Stacks and registers are scanned conservatively, so there are no stack maps: a pointer into an object, or just
/// past the end of an array or string, keeps it alive and in place.
pub mod heap {
    /// Lines are 128 bytes.
    pub const LINE_SHIFT: u32 = 7;
    /// The state of a line that holds old objects and has not been written since the last collection.
    pub const OLD_LINE: u8 = 1;
    /// The size from which objects are neither allocated inline nor copied.
    pub const LARGE_OBJECT: usize = 8 * 1024;
}
