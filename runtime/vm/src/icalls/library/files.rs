//! Files and directories. A failure is returned as minus its error number.

use std::fs::{self, File, FileTimes, Metadata, OpenOptions};
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd};
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt, PermissionsExt};
use std::path::Path;

use super::address::Address;
use super::system::{from_ticks, to_ticks};

// Bits of `System.IO.FileAttributes`.
const READ_ONLY: u32 = 1;
const DIRECTORY: u32 = 0x10;
const LINK: u32 = 0x400;
const MAKE_EXECUTABLE: u32 = 1 << 31;

/// `System.IO.FileStatus`.
#[repr(C)]
pub struct Status {
    length: u64,
    created: i64,
    written: i64,
    accessed: i64,
    device: u64,
    inode: u64,
    attributes: u32,
    seekable: u32,
}

/// The file behind a descriptor that stays open.
pub fn borrow(descriptor: i32) -> ManuallyDrop<File> {
    // SAFETY: the library passes only standard streams and what it has opened, and this never closes it.
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

pub fn error_code(error: &io::Error) -> i32 {
    -error.raw_os_error().unwrap_or(libc::EIO)
}

fn outcome(result: io::Result<i32>) -> i32 {
    result.unwrap_or_else(|error| error_code(&error))
}

fn done(result: io::Result<()>) -> i32 {
    outcome(result.map(|()| 0))
}

/// The mode that creates a file for its owner alone.
const CREATE_PRIVATE: i32 = 0;
/// The offset that stands for wherever the file ends by then.
const AT_END: i64 = -2;

/// The mode and the access are a `FileMode` and a `FileAccess`; emptying is left to the caller. A regular file is locked:
/// for this stream alone unless it is shared.
pub fn open(path: Address<u16>, mode: i32, access: i32, shared: bool) -> i32 {
    let creation = match mode {
        CREATE_PRIVATE | 1 => libc::O_CREAT | libc::O_EXCL,
        2 | 4 | 6 => libc::O_CREAT,
        _ => 0,
    };
    let mut options = OpenOptions::new();
    std::os::unix::fs::OpenOptionsExt::custom_flags(options.read(access & 1 != 0).write(access & 2 != 0), creation);
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if mode == CREATE_PRIVATE { 0o600 } else { 0o666 });
    outcome(options.open(path.path()).and_then(|file| {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::from_raw_os_error(libc::EISDIR));
        }
        if metadata.is_file() {
            // A file system that has no locks reports another error, and is used without.
            if let Err(fs::TryLockError::WouldBlock) = if shared { file.try_lock_shared() } else { file.try_lock() } {
                return Err(io::Error::from_raw_os_error(libc::EWOULDBLOCK));
            }
        }
        Ok(file.into_raw_fd())
    }))
}

pub fn close(descriptor: i32) {
    drop(ManuallyDrop::into_inner(borrow(descriptor)));
}

pub fn read(descriptor: i32, mut buffer: Address<u8>, count: i32, offset: i64) -> i32 {
    let buffer = buffer.slice_mut(count);
    let attempt = |mut file: &File| if offset < 0 { file.read(buffer) } else { file.read_at(buffer, offset as u64) };
    outcome(when_ready(descriptor, libc::POLLIN, attempt).map(|read| read as i32))
}

/// A standard stream may have been left non-blocking by another process that shares it.
fn when_ready(descriptor: i32, events: i16, mut attempt: impl FnMut(&File) -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match attempt(&borrow(descriptor)) {
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                // SAFETY: the call is given one request.
                unsafe { libc::poll(&mut libc::pollfd { fd: descriptor, events, revents: 0 }, 1, -1) };
            }
            result => return result,
        }
    }
}

pub fn write_all(descriptor: i32, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match when_ready(descriptor, libc::POLLOUT, |mut file| file.write(bytes))? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => bytes = &bytes[written..],
        }
    }
    Ok(())
}

pub fn write(descriptor: i32, buffer: Address<u8>, count: i32, offset: i64) -> i32 {
    let (file, buffer) = (borrow(descriptor), buffer.slice(count));
    let result = match offset {
        AT_END => append(descriptor, buffer),
        ..0 => write_all(descriptor, buffer),
        _ => file.write_all_at(buffer, offset as u64),
    };
    outcome(result.map(|()| count))
}

/// The flag is set only meanwhile, as with it Linux ignores the offset of any write.
fn append(descriptor: i32, bytes: &[u8]) -> io::Result<()> {
    // SAFETY: the call takes only numbers.
    let set_flags = |flags: i32| unsafe { libc::fcntl(descriptor, libc::F_SETFL, flags) };
    set_flags(libc::O_APPEND);
    let result = write_all(descriptor, bytes);
    set_flags(0);
    result
}

pub fn set_length(descriptor: i32, length: u64) -> i32 {
    done(borrow(descriptor).set_len(length))
}

pub fn sync(descriptor: i32) -> i32 {
    done(borrow(descriptor).sync_all())
}

pub fn status_of(descriptor: i32, mut status: Address<Status>) -> i32 {
    done(borrow(descriptor).metadata().map(|metadata| status.write(Status::new(&metadata, false))))
}

/// Describes what a link leads to, or the link itself if that is nothing.
pub fn status(path: Address<u16>, mut status: Address<Status>) -> i32 {
    let path = path.path();
    done(fs::symlink_metadata(&path).map(|own| {
        let target = own.is_symlink().then(|| fs::metadata(&path).ok()).flatten();
        status.write(Status::new(target.as_ref().unwrap_or(&own), own.is_symlink()));
    }))
}

/// The operation is a `System.IO.FileOperation`.
pub fn change(operation: i32, path: Address<u16>, other: Address<u16>, number: i64) -> i32 {
    let path = path.path();
    done(match operation {
        0 => fs::remove_file(path),
        1 if number != 0 => fs::remove_dir_all(path),
        1 => fs::remove_dir(path),
        2 => fs::create_dir_all(path),
        3 => fs::rename(path, other.path()),
        4 => fs::copy(path, other.path()).map(drop),
        5 => std::env::set_current_dir(path),
        6 => set_attributes(&path, number as u32),
        7 => File::open(path).and_then(|file| file.set_times(FileTimes::new().set_modified(from_ticks(number)))),
        _ => File::open(path).and_then(|file| file.set_times(FileTimes::new().set_accessed(from_ticks(number)))),
    })
}

fn set_attributes(path: &Path, attributes: u32) -> io::Result<()> {
    let mode = fs::metadata(path)?.mode();
    let mode = if attributes & READ_ONLY != 0 { mode & !0o222 } else { mode | 0o200 };
    let runnable = if attributes & MAKE_EXECUTABLE != 0 { (mode & 0o444) >> 2 } else { 0 };
    fs::set_permissions(path, fs::Permissions::from_mode(mode | runnable))
}

/// A directory's entries in order of name, each marked as `SystemText` describes.
pub fn list(directory: &Path) -> io::Result<String> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        let mark = match (kind.is_symlink(), kind.is_dir()) {
            (true, _) if entry.path().is_dir() => 'D',
            (true, _) => 'F',
            (false, true) => 'd',
            (false, false) => 'f',
        };
        entries.push((entry.file_name(), mark));
    }
    entries.sort_unstable();
    Ok(entries.iter().map(|(name, mark)| [&mark.to_string(), &*name.to_string_lossy(), "\0"].concat()).collect())
}

impl Status {
    fn new(metadata: &Metadata, is_link: bool) -> Status {
        let flag = |set: bool, bit: u32| if set { bit } else { 0 };
        let written = metadata.modified().map_or(0, to_ticks);
        Status {
            length: metadata.len(),
            created: metadata.created().map_or(written, to_ticks),
            written,
            accessed: metadata.accessed().map_or(written, to_ticks),
            device: metadata.dev(),
            inode: metadata.ino(),
            attributes: flag(metadata.permissions().readonly(), READ_ONLY)
                | flag(metadata.is_dir(), DIRECTORY)
                | flag(is_link, LINK),
            seekable: u32::from(metadata.is_file() || metadata.file_type().is_block_device()),
        }
    }
}
