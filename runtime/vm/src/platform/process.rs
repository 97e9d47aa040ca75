//! Giving the program other standard streams and variables than those of the debugger, which shares its process.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, AsRawFd, RawFd};

/// Sets or removes an environment variable, before the program starts.
pub fn change_variable(name: &str, value: Option<&str>) -> io::Result<()> {
    if name.is_empty() || name.contains(['=', '\0']) || value.is_some_and(|value| value.contains('\0')) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, format!("{name:?} cannot be set in an environment")));
    }
    // SAFETY: Rust locks the environment for its own threads, and no native code of the program has run yet.
    unsafe { value.map_or_else(|| std::env::remove_var(name), |value| std::env::set_var(name, value)) };
    Ok(())
}

/// Makes a file the standard input of the process.
pub fn replace_input(file: &File) -> io::Result<()> {
    replace(libc::STDIN_FILENO, file)
}

fn replace(stream: RawFd, file: impl AsFd) -> io::Result<()> {
    // SAFETY: the standard streams belong to no one value, and this one stays open.
    if unsafe { libc::dup2(file.as_fd().as_raw_fd(), stream) } < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// What the process, and any that it starts, writes to one of its standard streams.
pub struct CapturedOutput(PipeReader);

impl CapturedOutput {
    /// Leads standard output or standard error into a pipe, for good.
    pub fn new(stream: impl AsFd) -> io::Result<CapturedOutput> {
        let (reader, writer) = io::pipe()?;
        replace(stream.as_fd().as_raw_fd(), writer).map(|()| CapturedOutput(reader))
    }

    /// Waits until there is something to take. Gives false if there never will be.
    pub fn wait(&self) -> bool {
        self.poll(-1) != libc::POLLHUP
    }

    /// Takes what has been written so far, without waiting. Only one thread may do so at a time.
    pub fn take(&self) -> Vec<u8> {
        // One read of the pipe's capacity empties it.
        let mut bytes = vec![0; if self.poll(0) & libc::POLLIN == 0 { 0 } else { 1 << 16 }];
        let length = if bytes.is_empty() { 0 } else { (&self.0).read(&mut bytes).unwrap_or(0) };
        bytes.truncate(length);
        bytes
    }

    fn poll(&self, milliseconds: i32) -> i16 {
        let mut entry = libc::pollfd { fd: self.0.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: this passes one entry, and says so.
        unsafe { libc::poll(&mut entry, 1, milliseconds) };
        entry.revents
    }
}
