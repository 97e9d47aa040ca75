//! Child processes. A failure is returned as minus its error number.

use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};

use super::address::Address;
use super::console;
use super::files::error_code;

/// The text is NUL-separated: the folder, so many variables as `name=value`, the program, and its arguments.
/// A non-zero entry of `pipes` asks for that standard stream, and is replaced by its descriptor.
pub fn spawn(text: Address<u16>, length: i32, variables: i32, mut pipes: Address<[i32; 3]>) -> i32 {
    let text = String::from_utf16_lossy(text.slice(length));
    let mut words = text.split('\0');
    let folder = words.next().filter(|folder| !folder.is_empty());
    let variables: Vec<_> = words.by_ref().take(variables as usize).filter_map(|entry| entry.split_once('=')).collect();
    let [input, output, error] = pipes.read().map(|wanted| if wanted != 0 { Stdio::piped() } else { Stdio::inherit() });
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).env_clear().envs(variables).stdin(input).stdout(output).stderr(error);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    console::flush();
    command.spawn().map_or_else(
        |error| error_code(&error),
        |mut child| {
            pipes.write([
                descriptor(child.stdin.take()),
                descriptor(child.stdout.take()),
                descriptor(child.stderr.take()),
            ]);
            child.id() as i32
        },
    )
}

fn descriptor(pipe: Option<impl IntoRawFd>) -> i32 {
    pipe.map_or(-1, IntoRawFd::into_raw_fd)
}

/// Waits for a child, and returns its exit code as a shell would.
pub fn wait(id: i32) -> i32 {
    let mut status = 0;
    // SAFETY: the call only writes the status.
    while unsafe { libc::waitpid(id, &mut status, 0) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return error_code(&error);
        }
    }
    let status = ExitStatus::from_raw(status);
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0))
}

pub fn kill(id: i32) {
    // SAFETY: the call touches no memory.
    unsafe { libc::kill(id, libc::SIGKILL) };
}
