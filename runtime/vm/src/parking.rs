//! Putting a thread to sleep and waking it. The library builds every kind of wait on these two.

use std::sync::atomic::{AtomicBool, Ordering::*};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::abort::Requests;
use crate::thread::Thread;

/// A wake-up often follows within microseconds, far sooner than the system would deliver it.
const SPINS: u32 = 300;

#[derive(Default)]
pub struct Parker {
    permit: AtomicBool,
    sleeping: Mutex<()>,
    woken: Condvar,
    /// Set when `Monitor.Pulse` takes the thread off a queue of waiters.
    pub pulsed: AtomicBool,
    pub aborts: Requests,
}

/// One parker for each thread id. An id is used again once its thread has ended.
#[derive(Default)]
pub struct Parkers {
    all: boxcar::Vec<Parker>,
    free: Mutex<Vec<u32>>,
}

impl Parkers {
    pub fn claim(&self) -> u32 {
        self.free.lock().pop().unwrap_or_else(|| self.all.push(Parker::default()) as u32 + 1)
    }

    pub fn release(&self, id: u32) {
        self.get(id).aborts.close();
        self.free.lock().push(id);
    }

    pub fn get(&self, id: u32) -> &Parker {
        &self.all[id as usize - 1]
    }

    pub fn unpark(&self, id: u32) {
        let Some(parker) = self.all.get((id as usize).wrapping_sub(1)) else { return };
        parker.permit.store(true, Release);
        let _sleeping = parker.sleeping.lock();
        parker.woken.notify_one();
    }
}

/// The library's timeouts are in milliseconds, and negative for none.
pub fn timeout(milliseconds: i32) -> Duration {
    u64::try_from(milliseconds).map_or(Duration::MAX, Duration::from_millis)
}

impl Thread {
    pub fn park(&self, milliseconds: i32) {
        let parker = self.machine().parkers.get(self.id());
        self.blocking(|| {
            let waiting = |_: &mut ()| !parker.permit.load(Acquire);
            (0..SPINS).take_while(|_| waiting(&mut ())).for_each(|_| std::hint::spin_loop());
            parker.woken.wait_while_for(&mut parker.sleeping.lock(), waiting, timeout(milliseconds));
        });
        parker.permit.swap(false, AcqRel);
    }
}
