//! Memory below 2 GiB, for code and for the records that object headers point at.

use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{io, ptr};

use ferrule_types::{Error, ErrorKind, Result};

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
}

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: this is the range that `map` made, and the machine that used it is gone.
        unsafe { libc::munmap(self.start as *mut _, self.size as usize) };
    }
}

/// A range of addresses that is handed out from the bottom.
struct Area {
    range: Range<u32>,
    next: AtomicU32,
}

impl Area {
    fn new(start: usize, size: u32) -> Area {
        Area { range: start as u32..start as u32 + size, next: AtomicU32::new(start as u32) }
    }

    fn take(&self, size: usize, align: u32) -> Result<u32> {
        let end = |next: u32| {
            next.next_multiple_of(align).checked_add(size.try_into().ok()?).filter(|&end| end <= self.range.end)
        };
        let full = |_| Error::new(ErrorKind::TypeLoad, "The runtime has no room left for code and types.");
        self.next.fetch_update(Relaxed, Relaxed, end).map(|next| next.next_multiple_of(align)).map_err(full)
    }
}

/// Zeroed, writable memory that lasts as long as its machine.
pub struct DataMemory {
    _view: View,
    area: Area,
}

impl DataMemory {
    pub fn new() -> io::Result<DataMemory> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_32BIT;
        let view = View::map(DATA_SIZE, libc::PROT_READ | libc::PROT_WRITE, flags, -1)?;
        Ok(DataMemory { area: Area::new(view.start, DATA_SIZE), _view: view })
    }

    pub fn allocate(&self, size: usize) -> Result<u32> {
        self.area.take(size, 16)
    }
}

/// One file mapped twice, so that no address is both writable and executable.
pub struct CodeMemory {
    executable: View,
    writable: View,
    thunks: Area,
    bodies: Area,
}

impl CodeMemory {
    /// The size and alignment of a thunk.
    pub const THUNK: u32 = 16;

    pub fn new() -> io::Result<CodeMemory> {
        // SAFETY: the name is a C string, and a descriptor that was just made has no other owner.
        let file = unsafe {
            match libc::memfd_create(c"ferrule-code".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error()),
                descriptor => std::fs::File::from(OwnedFd::from_raw_fd(descriptor)),
            }
        };
        file.set_len(CODE_SIZE.into())?;
        let map = |protection, flags| View::map(CODE_SIZE, protection, libc::MAP_SHARED | flags, file.as_raw_fd());
        let executable = map(libc::PROT_READ | libc::PROT_EXEC, libc::MAP_32BIT)?;
        let writable = map(libc::PROT_READ | libc::PROT_WRITE, 0)?;
        let thunks = Area::new(executable.start, THUNKS_SIZE);
        let bodies = Area::new(executable.start + THUNKS_SIZE as usize, CODE_SIZE - THUNKS_SIZE);
        Ok(CodeMemory { executable, writable, thunks, bodies })
    }

    /// Adds a thunk, whose bytes may depend on its address.
    pub fn add_thunk(&self, encode: impl FnOnce(u32) -> [u8; Self::THUNK as usize]) -> Result<u32> {
        let address = self.thunks.take(Self::THUNK as usize, Self::THUNK)?;
        self.write(address, &encode(address));
        Ok(address)
    }

    /// The bytes of the thunk at this address, if it is one's.
    pub fn thunk(&self, address: usize) -> Option<[u8; Self::THUNK as usize]> {
        let used = self.thunks.range.start as usize..self.thunks.next.load(Relaxed) as usize;
        // SAFETY: the address is that of a whole thunk. The read is volatile as its jump may be patched meanwhile.
        (used.contains(&address) && address.is_multiple_of(Self::THUNK as usize))
            .then(|| unsafe { (address as *const [u8; Self::THUNK as usize]).read_volatile() })
    }

    /// Finds room for a method. Addresses ascend from one call to the next.
    pub fn reserve(&self, size: usize) -> Result<u32> {
        self.bodies.take(size, CACHE_LINE)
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
