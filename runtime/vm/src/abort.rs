//! Aborting a thread, for `Thread.Abort` or to unload a domain.
//!
//! A request stands until it is withdrawn. The thread itself throws `ThreadAbortException`: at a wait, at a poll, and on
//! leaving a `catch`. It puts that off while it runs a handler, a type initialiser or a finalizer, and a poll also does
//! inside library code that has state to keep whole. Meanwhile a helper thread keeps making it poll and wake.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::Duration;

use ferrule_abi::Failure;
use ferrule_gc::{Mutator, Object};
use ferrule_metadata::{Clause, ClauseKind};
use ferrule_types::{DomainId, MethodId, TypeSystem};
use parking_lot::Mutex;

use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::objects::type_of;
use crate::thread::Thread;

const NUDGE_INTERVAL: Duration = Duration::from_millis(2);

/// The parts of the library whose loops only compute, and may be left at any point.
const COMPUTING_NAMESPACES: [&str; 4] = ["System.Collections", "System.Linq", "System.Numerics", "System.Text"];

/// Why a thread is aborted.
#[derive(Clone, Copy)]
pub enum Cause {
    /// `Thread.Abort`, until `ResetAbort`.
    Asked = 1,
    /// A domain that it is in is unloading, until it has left.
    Unloading = 2,
}

/// The requests to abort one thread.
#[derive(Default)]
pub struct Requests {
    causes: AtomicU8,
    nudging: Mutex<Nudging>,
}

#[derive(Default)]
struct Nudging {
    /// The address of the thread's mutator, or zero once it has ended.
    mutator: usize,
    has_helper: bool,
}

impl Requests {
    /// Starts afresh for a thread. The mutator has to last until [`Self::close`].
    pub fn open(&self, mutator: &Mutator) {
        self.causes.store(0, SeqCst);
        self.nudging.lock().mutator = std::ptr::from_ref(mutator) as usize;
    }

    pub fn close(&self) {
        self.nudging.lock().mutator = 0;
    }

    /// Tells whether there was such a request.
    pub fn withdraw(&self, cause: Cause) -> bool {
        self.causes.fetch_and(!(cause as u8), SeqCst) & cause as u8 != 0
    }

    pub fn are_pending(&self) -> bool {
        self.causes.load(SeqCst) != 0
    }

    /// Makes the thread poll. False if it need not any more, and then the helper has to end.
    fn nudge(&self) -> bool {
        let mut nudging = self.nudging.lock();
        nudging.has_helper = nudging.mutator != 0 && self.are_pending();
        if nudging.has_helper {
            // SAFETY: the mutator lasts until `close`, which waits for this lock.
            let mutator = unsafe { &*(nudging.mutator as *const Mutator) };
            // A thread that has not seen the last request may be in recursion without polls.
            if mutator.block.poll.swap(1, SeqCst) != 0 {
                mutator.remind();
            }
        }
        nudging.has_helper
    }
}

impl Machine {
    /// Asks a thread to abort.
    pub fn request_abort(self: &Arc<Self>, thread: u32, cause: Cause) {
        let requests = &self.parkers.get(thread).aborts;
        requests.causes.fetch_or(cause as u8, SeqCst);
        let machine = self.clone();
        let keep_nudging = move || {
            while machine.parkers.get(thread).aborts.nudge() {
                machine.parkers.unpark(thread);
                std::thread::sleep(NUDGE_INTERVAL);
            }
        };
        let mut nudging = requests.nudging.lock();
        nudging.has_helper = nudging.has_helper || std::thread::Builder::new().spawn(keep_nudging).is_ok();
    }
}

impl Thread {
    pub fn aborts(&self) -> &Requests {
        &self.machine().parkers.get(self.id()).aborts
    }

    /// Throws if the thread is being aborted and need not put that off.
    pub fn check_abort(&self) -> Result<()> {
        if self.aborts().are_pending() && !self.must_finish() { Err(Failure::Aborted.into()) } else { Ok(()) }
    }

    /// Lets a waiting collection run, and tells whether the thread is to abort here.
    pub fn poll(&self) -> bool {
        self.mutator.block.poll.store(0, SeqCst);
        self.mutator.poll();
        self.check_abort().is_err() && !self.is_inside_library()
    }

    pub fn is_abort(&self, thrown: Object) -> bool {
        self.class("System.Threading.ThreadAbortException").is_ok_and(|class| class == type_of(thrown))
    }

    /// An abort ends the outermost work of a thread quietly.
    pub fn unless_aborted<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(Exception::Thrown(thrown)) if self.is_abort(thrown) => {
                self.aborts().withdraw(Cause::Asked);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// The methods and IL offsets since the last entry from Rust, innermost first.
    fn recent_places(&self) -> impl Iterator<Item = (MethodId, u32)> {
        self.frames().take_while(|frame| frame.code.is_some()).flat_map(|frame| frame.all_places())
    }

    fn must_finish(&self) -> bool {
        let types = self.types();
        self.recent_places().any(|(method, offset)| {
            let in_handler = |clause: &Clause| {
                let start = if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler_start };
                (start..clause.handler_end).contains(&offset)
            };
            matches!(types.method_name(method), ".cctor" | "Finalize")
                || types.without_loading(|| types.body(method)).is_ok_and(|body| body.clauses.iter().any(in_handler))
        })
    }

    /// Whether the way back to the program's own code leads through library code that does more than compute.
    fn is_inside_library(&self) -> bool {
        let types = self.types();
        let first = self.recent_places().map(|(method, _)| method).find(|&method| !only_computes(types, method));
        first.is_none_or(|method| types.method_domain(types.typical_method(method)) == DomainId::SHARED)
    }
}

fn only_computes(types: &TypeSystem, method: MethodId) -> bool {
    let namespace = types.namespace(types.outermost_type(types.method_owner(method)));
    types.method_domain(types.typical_method(method)) == DomainId::SHARED
        && (types.is_stub(method) || COMPUTING_NAMESPACES.iter().any(|prefix| namespace.starts_with(prefix)))
}
