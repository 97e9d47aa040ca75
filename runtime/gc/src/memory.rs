//! Virtual memory from the operating system.

use std::ops::Range;
use std::{io, ptr};

/// A private range of zeroed memory that is committed page by page as it is touched.
#[derive(Debug)]
pub struct Mapping {
    start: usize,
    size: usize,
}

impl Mapping {
    /// Reserves `size` readable and writable bytes.
    pub fn new(size: usize) -> io::Result<Mapping> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping, placed by the kernel, overlaps nothing.
        let start = unsafe { libc::mmap(ptr::null_mut(), size, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Mapping { start: start as usize, size })
    }

    /// The first address.
    pub fn start(&self) -> usize {
        self.start
    }

    /// The address just past the last.
    pub fn end(&self) -> usize {
        self.start + self.size
    }

    /// Gives whole pages back to the system. They read as zero afterwards.
    pub(crate) fn release(&self, range: Range<usize>) {
        self.advise(range, libc::MADV_DONTNEED);
    }

    pub(crate) fn prefer_huge_pages(&self, range: Range<usize>) {
        self.advise(range, libc::MADV_HUGEPAGE);
    }

    fn advise(&self, range: Range<usize>, advice: i32) {
        assert!(self.start <= range.start && range.end <= self.end());
        // SAFETY: the range lies in this mapping, to which no Rust reference points.
        unsafe { libc::madvise(range.start as *mut _, range.len(), advice) };
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the range that `new` mapped, and its owner is going away.
        unsafe { libc::munmap(self.start as *mut _, self.size) };
    }
}

/// Three quarters of physical memory, or half of the address space that `ulimit -v` allows.
pub(crate) fn default_heap_limit() -> usize {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: these calls only read system settings, into a local.
    let physical = unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &mut limit);
        libc::sysconf(libc::_SC_PHYS_PAGES) as usize * libc::sysconf(libc::_SC_PAGESIZE) as usize
    };
    (physical / 4 * 3).min(limit.rlim_cur as usize / 2)
}
