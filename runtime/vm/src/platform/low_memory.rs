//! Memory below 2 GiB, for code and for the records that object headers point at.

use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::{io, ptr};

use ferrule_types::{DomainId, Result};

use super::area::Area;

const MIB: u32 = 1024 * 1024;
const DATA_SIZE: u32 = 128 * MIB;
const THUNKS_SIZE: u32 = 32 * MIB;
const CODE_SIZE: u32 = 192 * MIB;
const CACHE_LINE: u32 = 64;

struct View {
    start: usize,
    size: u32,
}

impl View {
    fn map(size: u32, protection: i32, flags: i32, file: i32) -> io::Result<View> {
        // SAFETY: a new mapping, placed by the kernel, overlaps nothing.
        match unsafe { libc::mmap(ptr::null_mut(), size as usize, protection, flags | libc::MAP_NORESERVE, file, 0) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(View { start: start as usize, size }),
        }
    }

    /// An executable and a writable view of one new file.
    fn of_code_file() -> io::Result<(View, View)> {
        // SAFETY: the name is a C string, and a descriptor that was just made has no other owner.
        let file = unsafe {
            match libc::memfd_create(c"ferrule-code".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error()),
                descriptor => std::fs::File::from(OwnedFd::from_raw_fd(descriptor)),
            }
        };
        file.set_len(CODE_SIZE.into())?;
        let map = |protection, flags| View::map(CODE_SIZE, protection, libc::MAP_SHARED | flags, file.as_raw_fd());
        Ok((map(libc::PROT_READ | libc::PROT_EXEC, libc::MAP_32BIT)?, map(libc::PROT_READ | libc::PROT_WRITE, 0)?))
    }

    /// The same of anonymous memory.
    fn of_anonymous_code() -> io::Result<(View, View)> {
        let flags = libc::MAP_SHARED | libc::MAP_ANONYMOUS | libc::MAP_32BIT;
        let executable = View::map(CODE_SIZE, libc::PROT_READ | libc::PROT_EXEC, flags, -1)?;
        // SAFETY: with an old size of zero, this maps the shared pages again where the kernel chooses.
        let writable =
            match unsafe { libc::mremap(executable.start as *mut _, 0, CODE_SIZE as usize, libc::MREMAP_MAYMOVE) } {
                libc::MAP_FAILED => return Err(io::Error::last_os_error()),
                start => View { start: start as usize, size: CODE_SIZE },
            };
        // SAFETY: nothing uses the new view yet.
        match unsafe {
            libc::mprotect(writable.start as *mut _, CODE_SIZE as usize, libc::PROT_READ | libc::PROT_WRITE)
        } {
            0 => Ok((executable, writable)),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// The addresses of a view that lies low.
    fn range(&self) -> Range<u32> {
        self.start as u32..self.start as u32 + self.size
    }
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: this is the range that `map` made, and the machine that used it is gone.
        unsafe { libc::munmap(self.start as *mut _, self.size as usize) };
    }
}

/// Zeroed, writable memory that lasts as long as the domain that it was allocated for.
pub struct DataMemory {
    _view: View,
    area: Area,
}

impl DataMemory {
    pub fn new() -> io::Result<DataMemory> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_32BIT;
        let view = View::map(DATA_SIZE, libc::PROT_READ | libc::PROT_WRITE, flags, -1)?;
        Ok(DataMemory { area: Area::new(view.range()), _view: view })
    }

    pub fn allocate(&self, owner: DomainId, size: usize) -> Result<u32> {
        self.area.take(owner, size, 16)
    }

    /// The pages of an unloadable domain.
    pub fn runs(&self, owner: DomainId) -> Vec<Range<u32>> {
        self.area.runs(owner)
    }

    /// # Safety
    /// Nothing may use the domain's memory again.
    pub unsafe fn free(&self, owner: DomainId) {
        // SAFETY: the run is part of the view, and the caller's to wipe.
        self.area.free(owner, |run| unsafe { (run.start as usize as *mut u8).write_bytes(0, run.len()) });
    }
}

/// The same memory mapped twice, so that no address is both writable and executable.
pub struct CodeMemory {
    executable: View,
    writable: View,
    thunks: Area,
    bodies: Area,
}

impl CodeMemory {
    /// The size and alignment of a thunk.
    pub const THUNK: u32 = 16;

    /// Linux `perf` reads its map of names only for memory that is anonymous, which not every tool can map twice.
    pub fn new(anonymous: bool) -> io::Result<CodeMemory> {
        let (executable, writable) = if anonymous { View::of_anonymous_code()? } else { View::of_code_file()? };
        let Range { start, end } = executable.range();
        let (thunks, bodies) = (Area::new(start..start + THUNKS_SIZE), Area::new(start + THUNKS_SIZE..end));
        Ok(CodeMemory { executable, writable, thunks, bodies })
    }

    /// Adds a thunk, whose bytes may depend on its address.
    pub fn add_thunk(&self, owner: DomainId, encode: impl FnOnce(u32) -> [u8; Self::THUNK as usize]) -> Result<u32> {
        let address = self.thunks.take(owner, Self::THUNK as usize, Self::THUNK)?;
        self.write(address, &encode(address));
        Ok(address)
    }

    /// The bytes of the thunk at this address, if it is a place for one. Unused places hold zeros.
    pub fn thunk(&self, address: usize) -> Option<[u8; Self::THUNK as usize]> {
        let used = self.executable.start..self.executable.start + THUNKS_SIZE as usize;
        // SAFETY: the address is that of a whole thunk. The read is volatile as its jump may be patched meanwhile.
        (used.contains(&address) && address.is_multiple_of(Self::THUNK as usize))
            .then(|| unsafe { (address as *const [u8; Self::THUNK as usize]).read_volatile() })
    }

    /// Finds room for a method. Within a page, addresses ascend from one call to the next.
    pub fn reserve(&self, owner: DomainId, size: usize) -> Result<u32> {
        self.bodies.take(owner, size, CACHE_LINE)
    }

    /// All the addresses that code can have.
    pub fn range(&self) -> Range<u32> {
        self.executable.range()
    }

    /// The pages of an unloadable domain's thunks and methods.
    pub fn runs(&self, owner: DomainId) -> Vec<Range<u32>> {
        [self.thunks.runs(owner), self.bodies.runs(owner)].concat()
    }

    /// # Safety
    /// Nothing may run or patch the domain's code again.
    pub unsafe fn free(&self, owner: DomainId) {
        // SAFETY: `alias` checks the range, which is the caller's to wipe.
        self.thunks.free(owner, |run| unsafe { self.alias(run.start, run.len()).write_bytes(0, run.len()) });
        self.bodies.free(owner, drop);
    }

    /// Writes code that nothing runs yet.
    pub fn write(&self, address: u32, code: &[u8]) {
        // SAFETY: `alias` checks the range.
        unsafe { self.alias(address, code.len()).copy_from_nonoverlapping(code.as_ptr(), code.len()) };
    }

    /// Changes bytes that other threads may be running, unless they straddle a cache line and so could be seen torn.
    pub fn patch<T: Copy>(&self, address: u32, value: T) {
        const { assert!(matches!(size_of::<T>(), 4 | 8)) };
        if address % CACHE_LINE + size_of::<T>() as u32 <= CACHE_LINE {
            // SAFETY: `alias` checks the range. One store within a cache line is atomic on x86-64.
            unsafe { self.alias(address, size_of::<T>()).cast::<T>().write_unaligned(value) };
        }
    }

    fn alias(&self, address: u32, size: usize) -> *mut u8 {
        let offset = address as usize - self.executable.start;
        assert!(offset + size <= CODE_SIZE as usize);
        (self.writable.start + offset) as *mut u8
    }
}
