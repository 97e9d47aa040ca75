//! Standard output and error.
//!
//! The first writes go straight out. A program that keeps writing gets a buffer, which a thread empties a moment
//! later, so that nobody waits long for output whatever the program does next. It is also emptied before anything
//! goes to standard error, before standard input is read or native code is called, and when the process ends.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::address::Address;
use super::files::write_all;

const OUTPUT: i32 = 1;
const ERROR: i32 = 2;
const DIRECT_WRITES: u32 = 32;
const BUFFER_SIZE: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(60);
const DELAY: Duration = Duration::from_millis(5);

/// Process-wide, like the descriptor that it stands for.
static CONSOLE: Mutex<Console> =
    Mutex::new(Console { pending: Vec::new(), writes: 0, buffered: false, has_lost: false, carried: [None; 2] });
static FILLED: Condvar = Condvar::new();
/// Whether the buffer holds anything, for those who would rather not take the lock.
static WAITING: AtomicBool = AtomicBool::new(false);

struct Console {
    pending: Vec<u8>,
    writes: u32,
    buffered: bool,
    /// Whether a write to standard output has failed. The program has gone on by then, so nothing can be thrown.
    has_lost: bool,
    /// For each stream, a high surrogate whose partner has yet to be written.
    carried: [Option<u16>; 2],
}

pub fn write_text(stream: i32, text: Address<u16>, length: i32, end_line: bool) {
    write(stream, |console| {
        console.encode(usize::from(stream != OUTPUT), text.slice(length));
        console.pending.extend(end_line.then_some(b'\n'));
    });
}

pub fn write_bytes(stream: i32, bytes: Address<u8>, count: i32) {
    write(stream, |console| console.pending.extend_from_slice(bytes.slice(count)));
}

/// Writes out whatever is buffered. A crash may call this with the lock held, so it does not wait for ever.
pub fn flush() {
    if WAITING.load(Ordering::Relaxed)
        && let Some(mut console) = CONSOLE.try_lock_for(PATIENCE)
    {
        console.drain(OUTPUT);
    }
}

/// Writes out the rest, however slow its reader, and gives the status to end with: a failure if output was lost.
pub fn finish(status: i32) -> i32 {
    let mut console = CONSOLE.lock();
    console.drain(OUTPUT);
    if status == 0 { console.has_lost.into() } else { status }
}

fn write(stream: i32, append: impl FnOnce(&mut Console)) {
    let mut console = CONSOLE.lock();
    if stream != OUTPUT {
        console.drain(OUTPUT);
    }
    let was_empty = console.pending.is_empty();
    append(&mut console);
    if stream != OUTPUT || !console.buffers() || console.pending.len() >= BUFFER_SIZE {
        console.drain(stream);
    } else if was_empty {
        WAITING.store(true, Ordering::Relaxed);
        FILLED.notify_one();
    }
}

fn drain_periodically() {
    let mut console = CONSOLE.lock();
    loop {
        FILLED.wait_while(&mut console, |console| console.pending.is_empty());
        parking_lot::MutexGuard::unlocked(&mut console, || std::thread::sleep(DELAY));
        console.drain(OUTPUT);
    }
}

impl Console {
    /// Counts a write to standard output, and says whether it may stay in the buffer.
    fn buffers(&mut self) -> bool {
        self.writes = self.writes.saturating_add(1);
        if self.writes == DIRECT_WRITES {
            self.buffered = std::thread::Builder::new().name("console".into()).spawn(drain_periodically).is_ok();
        }
        self.buffered
    }

    fn encode(&mut self, stream: usize, mut text: &[u16]) {
        if self.carried[stream].is_none() && text.iter().fold(0, |bits, unit| bits | unit) < 0x80 {
            self.pending.extend(text.iter().map(|&unit| unit as u8));
            return;
        }
        let carried = self.carried[stream].take();
        if let [rest @ .., last @ 0xD800..0xDC00] = text {
            (self.carried[stream], text) = (Some(*last), rest);
        }
        for c in char::decode_utf16(carried.iter().chain(text).copied()) {
            self.pending.extend(c.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    fn drain(&mut self, stream: i32) {
        // As on the Framework, output that nobody reads any more is dropped.
        if let Err(error) = write_all(stream, &self.pending)
            && stream == OUTPUT
            && error.kind() != ErrorKind::BrokenPipe
            && !std::mem::replace(&mut self.has_lost, true)
        {
            write_all(ERROR, format!("Could not write to standard output: {error}\n").as_bytes()).ok();
        }
        self.pending.clear();
        WAITING.store(false, Ordering::Relaxed);
    }
}
