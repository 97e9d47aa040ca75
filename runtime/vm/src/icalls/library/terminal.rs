//! The terminal, when the console is one.

use std::io::{IsTerminal, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::sync::OnceLock;

use super::address::Address;
use super::console;
use super::files::borrow;

pub fn is_terminal(descriptor: i32) -> bool {
    borrow(descriptor).is_terminal()
}

/// Columns in the high half and rows in the low; 80 by 24 if there is no terminal.
pub fn size() -> u32 {
    let mut size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the call fills in the structure, or fails and leaves it.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    u32::from(size.ws_col) << 16 | u32::from(size.ws_row)
}

/// Reads what one key sends, with line editing and echo turned off meanwhile.
pub fn read_key(mut bytes: Address<u8>, capacity: i32) -> i32 {
    console::flush();
    // SAFETY: zeros are a valid `termios`, which the call fills in.
    let (found, usual) = unsafe {
        let mut settings: libc::termios = mem::zeroed();
        (libc::tcgetattr(libc::STDIN_FILENO, &mut settings) == 0, settings)
    };
    // SAFETY: the call only reads the settings.
    let apply = |settings| found && unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &settings) } == 0;
    apply(libc::termios { c_lflag: usual.c_lflag & !(libc::ICANON | libc::ECHO), ..usual });
    let bytes = bytes.slice_mut(capacity);
    let mut input = borrow(libc::STDIN_FILENO);
    let mut count = input.read(&mut bytes[..1]).unwrap_or(0);
    // The rest of an escape sequence or of a UTF-8 character is already there; nothing else is taken.
    let rest = if bytes[0] == 0x1B { bytes.len() } else { bytes[0].leading_ones() as usize };
    if count == 1 && rest > 1 && has_input() {
        count += input.read(&mut bytes[1..rest]).unwrap_or(0);
    }
    apply(usual);
    count as i32
}

fn has_input() -> bool {
    let mut request = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the call is given one request.
    unsafe { libc::poll(&mut request, 1, 0) > 0 }
}

/// Posted for each interrupt from the keyboard. Process-wide, like the signal.
static INTERRUPTS: OnceLock<(PipeReader, PipeWriter)> = OnceLock::new();

/// Takes over the interrupt signal, if a pipe can be had.
pub fn catch_interrupts() {
    extern "C" fn post(_: i32) {
        if let Some((_, writer)) = INTERRUPTS.get() {
            (&*writer).write_all(&[0]).ok();
        }
    }
    if std::io::pipe().is_ok_and(|pipe| INTERRUPTS.set(pipe).is_ok()) {
        // SAFETY: the handler only writes to a pipe, which is safe in one.
        unsafe { libc::signal(libc::SIGINT, post as *const () as libc::sighandler_t) };
    }
}

/// Waits for the next interrupt. Returns false if none can come.
pub fn await_interrupt() -> bool {
    INTERRUPTS.get().is_some_and(|(reader, _)| (&*reader).read_exact(&mut [0]).is_ok())
}
