//! mimalloc for small blocks, and the C allocator for large ones.

use std::alloc::{GlobalAlloc, Layout, System};

use libmimalloc_sys as mi;

/// The alignment of every block.
const WORD: usize = size_of::<usize>();

/// From this size on the C allocator maps pages, which start as zeros and grow without being copied.
const LARGE: usize = 256 * 1024;

pub(crate) struct Fast;

// SAFETY: each call goes to a function that has the same contract, and a block's size tells whose it is.
unsafe impl GlobalAlloc for Fast {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe {
            match (layout.size(), layout.align()) {
                (LARGE.., _) => System.alloc(layout),
                (size, ..=WORD) => mi::mi_malloc(size).cast(),
                (size, align) => mi::mi_malloc_aligned(size, align).cast(),
            }
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let (size, align) = (layout.size(), layout.align());
        // SAFETY: as above.
        unsafe { if size < LARGE { mi::mi_zalloc_aligned(size, align).cast() } else { System.alloc_zeroed(layout) } }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { if layout.size() < LARGE { mi::mi_free(block.cast()) } else { System.dealloc(block, layout) } }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        unsafe {
            match (layout.size() < LARGE, size < LARGE) {
                (true, true) => mi::mi_realloc_aligned(block.cast(), size, layout.align()).cast(),
                (false, false) => System.realloc(block, layout, size),
                _ => crate::relocate(self, block, layout, size),
            }
        }
    }
}
