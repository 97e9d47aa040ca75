//! The list of threads, and holding them while one of them is stopped.
//!
//! A held thread waits at its next probe, or before it unwinds. It is free to run the library until then, and waits as
//! a parked thread, so the stopped one can allocate and call methods. As a debugged frame is left only by those two
//! ways, it stays where it is for as long as the hold lasts.

use std::sync::atomic::{AtomicU32, Ordering::*};

use parking_lot::{Condvar, Mutex};

use super::Notice;
use crate::thread::Thread;

const NOBODY: u32 = 0;
const FOR_GOOD: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Threads {
    list: Mutex<List>,
    /// The id of the thread that holds the others.
    holder: AtomicU32,
    gate: Mutex<()>,
    released: Condvar,
}

#[derive(Default)]
struct List {
    /// Each thread's address, and its number once the debugger has met it. The machine's own threads never get one.
    entries: Vec<(usize, Option<u32>)>,
    numbered: u32,
}

/// Keeps a thread on the list.
pub struct Listed<'a>(&'a Threads, &'a Thread);

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        let entry = self.0.list.lock().entries.extract_if(.., |entry| entry.0 == address(self.1)).next();
        if let Some((_, Some(number))) = entry {
            self.1.machine().notice(Notice::ThreadEnded(number));
        }
    }
}

fn address(thread: &Thread) -> usize {
    std::ptr::from_ref(thread) as usize
}

impl Threads {
    /// Numbers start at 1, and are not used twice.
    pub fn number(&self, thread: &Thread) -> u32 {
        let List { entries, numbered } = &mut *self.list.lock();
        let Some((_, number)) = entries.iter_mut().find(|entry| entry.0 == address(thread)) else { return 0 };
        *number.get_or_insert_with(|| {
            *numbered += 1;
            *numbered
        })
    }

    pub fn has_several(&self) -> bool {
        self.list.lock().entries.len() > 1
    }

    /// Visits every thread, at a moment when none is running.
    pub fn visit_all<R>(&self, current: &Thread, mut visit: impl FnMut(&Thread) -> Option<R>) -> Vec<R> {
        current.mutator.stop_world(|| {
            let entries = self.list.lock().entries.clone();
            // SAFETY: a thread leaves the list while it runs, so each of these is parked and stays so.
            entries.iter().map(|entry| unsafe { &*(entry.0 as *const Thread) }).filter_map(&mut visit).collect()
        })
    }

    /// Fails if another thread was first.
    pub fn hold(&self, holder: &Thread) -> bool {
        self.holder.compare_exchange(NOBODY, holder.id(), SeqCst, SeqCst).is_ok()
    }

    pub fn hold_for_good(&self) {
        self.holder.store(FOR_GOOD, SeqCst);
    }

    /// `before` runs first, unless the program has ended meanwhile.
    pub fn release(&self, holder: &Thread, before: impl FnOnce()) {
        let _gate = self.gate.lock();
        if self.holder.load(SeqCst) == holder.id() {
            before();
            let _ = self.holder.compare_exchange(holder.id(), NOBODY, SeqCst, SeqCst);
        }
        self.released.notify_all();
    }
}

impl Thread {
    /// Lists this thread for the debugger, if there is one, until the result is dropped.
    pub fn list_for_debugger(&self) -> Option<Listed<'_>> {
        let threads = &self.machine().debugging.get()?.threads;
        threads.list.lock().entries.push((address(self), None));
        Some(Listed(threads, self))
    }

    /// Tells the debugger of a thread that the program has started, or that starts the program.
    pub fn notice_start(&self) {
        if let Some(debugging) = self.machine().debugging.get() {
            self.machine().notice(Notice::ThreadStarted(debugging.threads.number(self)));
        }
    }

    /// Waits while another thread is stopped in the debugger.
    pub fn wait_while_held(&self) {
        let Some(debugging) = self.machine().debugging.get() else { return };
        let (Threads { holder, gate, released, .. }, id) = (&debugging.threads, self.id());
        let is_held = || ![NOBODY, id].contains(&holder.load(SeqCst));
        // The last test comes after the thread runs again, as its stack may have been read while it was parked.
        while is_held() {
            self.blocking(|| released.wait_while(&mut gate.lock(), |()| is_held()));
        }
    }
}
