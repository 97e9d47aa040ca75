//! Clocks, randomness, and facts about the process and its machine.

use std::cell::RefCell;
use std::io;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use super::address::Address;
use super::{console, files};

const TICKS_PER_SECOND: u64 = 10_000_000;
const NANOSECONDS_PER_TICK: u64 = 100;

/// Ticks since 1970.
pub fn to_ticks(time: SystemTime) -> i64 {
    let ticks = |span: Duration| (span.as_nanos() / u128::from(NANOSECONDS_PER_TICK)) as i64;
    time.duration_since(SystemTime::UNIX_EPOCH).map_or_else(|before| -ticks(before.duration()), ticks)
}

pub fn from_ticks(ticks: i64) -> SystemTime {
    let (seconds, rest) = (ticks.unsigned_abs() / TICKS_PER_SECOND, ticks.unsigned_abs() % TICKS_PER_SECOND);
    let span = Duration::new(seconds, (rest * NANOSECONDS_PER_TICK) as u32);
    if ticks < 0 { SystemTime::UNIX_EPOCH - span } else { SystemTime::UNIX_EPOCH + span }
}

pub fn wall_clock() -> i64 {
    to_ticks(SystemTime::now())
}

pub fn monotonic_clock() -> u64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only fills in the structure.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut now) };
    now.tv_sec as u64 * TICKS_PER_SECOND + now.tv_nsec as u64 / NANOSECONDS_PER_TICK
}

pub fn random_bytes(mut destination: Address<u8>, count: i32) {
    fill_randomly(destination.slice_mut(count));
}

/// Sixteen random bytes, from a supply that saves most of the system calls. Keys do not come from it.
pub fn random_block(mut destination: Address<[u8; 16]>) {
    thread_local!(static SUPPLY: RefCell<Vec<[u8; 16]>> = const { RefCell::new(Vec::new()) });
    SUPPLY.with_borrow_mut(|supply| {
        if supply.is_empty() {
            supply.resize(32, [0; 16]);
            fill_randomly(supply.as_flattened_mut());
        }
        destination.write(supply.pop().unwrap_or_default());
    });
}

fn fill_randomly(bytes: &mut [u8]) {
    // Predictable bytes would be worse than stopping.
    getrandom::fill(bytes).expect("the system gives no random bytes");
}

pub fn processor_count() -> i32 {
    std::thread::available_parallelism().map_or(1, |count| count.get() as i32)
}

pub fn terminate(thread: &crate::thread::Thread, status: i32) {
    console::flush();
    thread.machine().end_process(status);
}

/// Answers a `System.SystemText`.
pub fn query(what: i32, argument: Address<u16>, mut result: Address<u16>, capacity: i32) -> i32 {
    let kernel = |name| fs::read_to_string(format!("/proc/sys/kernel/{name}")).map(|text| text.trim_end().to_owned());
    let answer = match what {
        0 => Ok(environment()),
        1 => env::current_dir().map(|path| path.to_string_lossy().into_owned()),
        2 => kernel("hostname"),
        3 => kernel("osrelease"),
        4 => Ok(io::Error::from_raw_os_error(argument.text().parse().unwrap_or(libc::EIO)).to_string()),
        _ => files::list(&argument.path()),
    };
    match answer {
        Ok(text) => result.offer(capacity, &text.encode_utf16().collect::<Vec<_>>()),
        Err(error) => files::error_code(&error),
    }
}

fn environment() -> String {
    env::vars_os()
        .map(|(name, value)| [&*name.to_string_lossy(), "=", &*value.to_string_lossy(), "\0"].concat())
        .collect()
}
