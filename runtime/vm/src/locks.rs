//! The lock and the hash code of an object, beyond the fast paths in the library.
//!
//! The header's word holds a thin lock or a hash code. When it has to hold both, or a thread has to wait, it is
//! *inflated*: it then names a [`Monitor`], for the rest of the object's life. Any thread may inflate a word, so even
//! the owner of a thin lock changes it only by compare-and-swap.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::*};
use std::time::Duration;

use ferrule_abi::sync::{HASHED, INFLATED, OWNER, RECURSION_UNIT, TAG, THIN};
use ferrule_gc::{Handle, HandleKind, Object};
use parking_lot::{Condvar, Mutex};

use crate::exception::Result;
use crate::parking::timeout;
use crate::thread::Thread;

/// How long to wait for a lock before sleeping; most are held for less time than a sleep takes.
const SPINS: u32 = 200;
/// How long a thread that sleeps on a lock may take to notice that it is being aborted.
const ABORT_DELAY: Duration = Duration::from_millis(100);
const MIN_SWEEP: usize = 256;

struct Monitor {
    object: Handle,
    hash: AtomicU32,
    owner: AtomicU32,
    /// Changed only by the owner.
    levels: AtomicU32,
    sleepers: AtomicU32,
    sleeping: Mutex<()>,
    released: Condvar,
    /// The threads in `Monitor.Wait`.
    waiters: Mutex<VecDeque<u32>>,
}

#[derive(Default)]
pub struct Monitors {
    all: boxcar::Vec<Monitor>,
    spare: Mutex<Spare>,
    hashes: AtomicU32,
}

#[derive(Default)]
struct Spare {
    indices: Vec<u32>,
    /// The number of monitors at which to look for those whose objects have died.
    sweep_at: usize,
}

fn thin_levels(word: u32) -> u32 {
    word / RECURSION_UNIT + 1
}

impl Monitor {
    fn try_acquire(&self, thread: u32) -> bool {
        self.owner.load(SeqCst) == 0 && self.owner.compare_exchange(0, thread, SeqCst, SeqCst).is_ok()
    }

    fn release(&self) {
        self.owner.store(0, SeqCst);
        if self.sleepers.load(SeqCst) != 0 {
            let _sleeping = self.sleeping.lock();
            self.released.notify_one();
        }
    }
}

impl Thread {
    pub fn hash_code(&self, object: Object) -> u32 {
        let word = object.sync_word().load(Acquire);
        if word & TAG == HASHED {
            return word & !TAG;
        }
        // Multiples of the golden ratio spread consecutive objects evenly over any table.
        let fresh = (self.machine().monitors.hashes.fetch_add(1, Relaxed).wrapping_mul(0x9E37_79B9) >> 2).max(1);
        if object.sync_word().compare_exchange(0, HASHED | fresh, AcqRel, Acquire).is_ok() {
            return fresh;
        }
        self.inflate(object).hash.compare_exchange(0, fresh, AcqRel, Acquire).map_or_else(|known| known, |_| fresh)
    }

    /// Enters a lock `levels` times, or returns false if the time runs out first.
    pub fn enter_lock(&self, object: Object, milliseconds: i32, levels: u32) -> Result<bool> {
        let spins = if milliseconds == 0 { 1 } else { SPINS };
        for _ in 0..spins {
            let word = object.sync_word().load(Acquire);
            if word & TAG != THIN || levels != 1 {
                break;
            }
            let wanted = if word == 0 { self.id() } else { word + RECURSION_UNIT };
            if word != 0 && word & OWNER != self.id() {
                std::hint::spin_loop();
            } else if wanted & TAG != THIN {
                break;
            } else if object.sync_word().compare_exchange(word, wanted, AcqRel, Relaxed).is_ok() {
                return Ok(true);
            }
        }

        let monitor = self.inflate(object);
        if monitor.owner.load(Relaxed) == self.id() {
            monitor.levels.fetch_add(levels, Relaxed);
            return Ok(true);
        }
        let id = self.id();
        let spin = || {
            (0..spins).any(|_| {
                monitor.try_acquire(id) || {
                    std::hint::spin_loop();
                    false
                }
            })
        };
        let sleep = |limit: Duration| {
            let mut acquired = false;
            let mut sleeping = monitor.sleeping.lock();
            monitor.sleepers.fetch_add(1, SeqCst);
            let busy = |_: &mut ()| {
                acquired = monitor.try_acquire(id);
                !acquired
            };
            monitor.released.wait_while_for(&mut sleeping, busy, limit);
            monitor.sleepers.fetch_sub(1, SeqCst);
            acquired || monitor.try_acquire(id)
        };
        let (mut acquired, mut remaining) = (spin(), timeout(milliseconds));
        while !acquired && !remaining.is_zero() {
            self.check_abort()?;
            acquired = self.blocking(|| sleep(remaining.min(ABORT_DELAY)));
            remaining = remaining.saturating_sub(ABORT_DELAY);
        }
        if acquired {
            monitor.levels.store(levels, Relaxed);
        }
        std::hint::black_box(object);
        Ok(acquired)
    }

    /// Leaves a lock once; false if this thread does not own it.
    pub fn exit_lock(&self, object: Object) -> bool {
        let leave =
            |word: u32| (word & TAG == THIN && word & OWNER == self.id()).then(|| word.saturating_sub(RECURSION_UNIT));
        if object.sync_word().fetch_update(AcqRel, Acquire, leave).is_ok() {
            return true;
        }
        let Some(monitor) = self.monitor(object).filter(|monitor| monitor.owner.load(Relaxed) == self.id()) else {
            return false;
        };
        let levels = monitor.levels.load(Relaxed);
        monitor.levels.store(levels - 1, Relaxed);
        if levels == 1 {
            monitor.release();
        }
        true
    }

    /// Leaves a lock altogether, and returns how many times it had been entered.
    pub fn release_lock(&self, object: Object) -> u32 {
        if !self.owns_lock(object) {
            return 0;
        }
        let monitor = self.inflate(object);
        let levels = monitor.levels.swap(0, Relaxed);
        monitor.release();
        levels
    }

    pub fn owns_lock(&self, object: Object) -> bool {
        match object.sync_word().load(Acquire) {
            word if word & TAG == THIN => word & OWNER == self.id(),
            _ => self.monitor(object).is_some_and(|monitor| monitor.owner.load(Relaxed) == self.id()),
        }
    }

    pub fn join_waiters(&self, object: Object) {
        self.machine().parkers.get(self.id()).pulsed.store(false, Relaxed);
        self.inflate(object).waiters.lock().push_back(self.id());
    }

    /// Returns whether the thread was still waiting to be pulsed.
    pub fn leave_waiters(&self, object: Object) -> bool {
        let mut waiters = self.inflate(object).waiters.lock();
        let place = waiters.iter().position(|&waiter| waiter == self.id());
        place.and_then(|place| waiters.remove(place)).is_some()
    }

    pub fn was_pulsed(&self) -> bool {
        self.machine().parkers.get(self.id()).pulsed.load(Acquire)
    }

    pub fn pulse(&self, object: Object, all: bool) {
        let Some(monitor) = self.monitor(object) else { return };
        let parkers = &self.machine().parkers;
        let mut waiters = monitor.waiters.lock();
        let count = if all { waiters.len() } else { waiters.len().min(1) };
        for waiter in waiters.drain(..count) {
            parkers.get(waiter).pulsed.store(true, Release);
            parkers.unpark(waiter);
        }
    }

    fn monitor(&self, object: Object) -> Option<&Monitor> {
        let word = object.sync_word().load(Acquire);
        (word & TAG == INFLATED).then(|| &self.machine().monitors.all[(word & !TAG) as usize])
    }

    fn inflate(&self, object: Object) -> &Monitor {
        if let Some(monitor) = self.monitor(object) {
            return monitor;
        }
        let index = self.claim_monitor(object);
        let monitor = &self.machine().monitors.all[index as usize];
        let adopt = |word: u32| {
            let thin = word & TAG == THIN && word != 0;
            monitor.owner.store(if thin { word & OWNER } else { 0 }, Relaxed);
            monitor.levels.store(if thin { thin_levels(word) } else { 0 }, Relaxed);
            monitor.hash.store(if word & TAG == HASHED { word & !TAG } else { 0 }, Relaxed);
            (word & TAG != INFLATED).then_some(INFLATED | index)
        };
        if object.sync_word().fetch_update(AcqRel, Acquire, adopt).is_err() {
            monitor.object.set(None);
        }
        self.monitor(object).expect("an inflated word stays so")
    }

    fn claim_monitor(&self, object: Object) -> u32 {
        let Monitors { all, spare, .. } = &self.machine().monitors;
        let mut spare = spare.lock();
        if spare.indices.is_empty() && all.count() >= spare.sweep_at.max(MIN_SWEEP) {
            let dead = all.iter().filter(|(_, monitor)| monitor.object.get().is_none());
            spare.indices = dead.map(|(index, _)| index as u32).collect();
            spare.sweep_at = 2 * (all.count() - spare.indices.len());
        }
        let index = spare.indices.pop().unwrap_or_else(|| {
            let (hash, owner, levels, sleepers, sleeping, released, waiters) = Default::default();
            let object = self.heap().new_handle(HandleKind::WeakTrackResurrection, None);
            all.push(Monitor { object, hash, owner, levels, sleepers, sleeping, released, waiters }) as u32
        });
        all[index as usize].object.set(Some(object));
        index
    }
}
