//! The binary's allocator, which is chosen once the command line has been read.
//!
//! With mimalloc the compilers are about a fifth faster, but a running program would take a few MB more, and its
//! own objects do not come from here at all. Until the choice is made, memory comes from a buffer that is never freed,
//! so every other block belongs to the allocator that was chosen.
//!
//! Huge pages are off: on a virtual machine that has been idle, clearing them costs even a large job more than they save.

#![allow(unsafe_code)]

mod fast;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use fast::Fast;

const EARLY_BYTES: usize = 1024 * 1024;
const UNDECIDED: u8 = 0;

/// What matters most to a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Footprint = 1,
    Speed = 2,
}

/// A global allocator that waits to be told its [`Priority`].
pub struct Allocator {
    priority: AtomicU8,
    early_used: AtomicUsize,
    early: UnsafeCell<[u8; EARLY_BYTES]>,
}

// SAFETY: `early_used` hands each part of the buffer to one owner.
unsafe impl Sync for Allocator {}

/// Calls a method of whichever allocator was chosen.
macro_rules! chosen {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        if $self.priority.load(Relaxed) == Priority::Speed as u8 {
            Fast.$method($($argument),*)
        } else {
            System.$method($($argument),*)
        }
    };
}

impl Allocator {
    /// One that has not been told yet.
    pub const fn undecided() -> Allocator {
        let early = UnsafeCell::new([0; EARLY_BYTES]);
        Allocator { priority: AtomicU8::new(UNDECIDED), early_used: AtomicUsize::new(0), early }
    }

    /// The first choice stands. If the buffer ran out before it, that was `Footprint`.
    pub fn choose(&self, priority: Priority) {
        let _ = self.priority.compare_exchange(UNDECIDED, priority as u8, Relaxed, Relaxed);
    }

    /// Zeroed memory from the buffer; otherwise the choice has been made.
    #[inline]
    fn take_early(&self, layout: Layout) -> Option<*mut u8> {
        if self.priority.load(Relaxed) != UNDECIDED {
            return None;
        }
        let room = layout.size() + layout.align();
        let fits = |used: usize| used.checked_add(room).filter(|&end| end <= EARLY_BYTES);
        let Ok(offset) = self.early_used.fetch_update(Relaxed, Relaxed, fits) else {
            self.choose(Priority::Footprint);
            return None;
        };
        Some(self.early.get().cast::<u8>().map_addr(|start| (start + offset).next_multiple_of(layout.align())))
    }

    #[inline]
    fn is_early(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.early.get().addr()) < EARLY_BYTES
    }
}

// SAFETY: a block is either part of the buffer, or was made by the allocator that is chosen, which never changes.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        self.take_early(layout).unwrap_or_else(|| unsafe { chosen!(self.alloc(layout)) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        self.take_early(layout).unwrap_or_else(|| unsafe { chosen!(self.alloc_zeroed(layout)) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !self.is_early(block) {
            // SAFETY: as above.
            unsafe { chosen!(self.dealloc(block, layout)) }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        unsafe {
            if self.is_early(block) {
                relocate(self, block, layout, size)
            } else {
                chosen!(self.realloc(block, layout, size))
            }
        }
    }
}

/// Resizes a block by moving it.
///
/// # Safety
/// As for [`GlobalAlloc::realloc`].
unsafe fn relocate(allocator: &impl GlobalAlloc, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
    // SAFETY: the caller vouches that the size makes a valid layout, and both blocks hold what is copied.
    unsafe {
        let moved = allocator.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(block, layout.size().min(size));
            allocator.dealloc(block, layout);
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_contents_across_the_choice() {
        static ALLOCATOR: Allocator = Allocator::undecided();
        let (small, large) = (Layout::new::<u128>(), Layout::new::<[u128; 1000]>());
        // SAFETY: each block is used within its layout, and freed with it.
        unsafe {
            let early = ALLOCATOR.alloc(small);
            assert!(ALLOCATOR.is_early(early) && early.cast::<u128>().is_aligned());
            early.cast::<u128>().write(42);
            ALLOCATOR.choose(Priority::Speed);
            let late = ALLOCATOR.realloc(early, small, large.size());
            assert!(!ALLOCATOR.is_early(late));
            assert_eq!(late.cast::<u128>().read(), 42);
            let huge = ALLOCATOR.realloc(late, large, 1 << 20);
            let shrunk =
                ALLOCATOR.realloc(huge, Layout::from_size_align(1 << 20, large.align()).unwrap(), small.size());
            assert_eq!(shrunk.cast::<u128>().read(), 42);
            ALLOCATOR.dealloc(shrunk, small);
        }
    }
}
