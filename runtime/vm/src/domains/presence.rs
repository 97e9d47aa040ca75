//! Threads entering and leaving domains, and the unloading of a domain once they are all out.

use std::time::{Duration, Instant};

use ferrule_gc::{Handle, Mapping};
use ferrule_types::DomainId;
use parking_lot::{Condvar, Mutex};

use crate::exception::{Exception, Result};
use crate::objects::type_of;
use crate::statics;
use crate::thread::Thread;

/// How long an unload waits for threads to leave, and then for finalizers.
const PATIENCE: Duration = Duration::from_secs(5);
/// How often it wakes the threads that are still there, as one may catch its abort and wait again.
const WAKE_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Open,
    /// No call may enter, and every wait in the domain aborts its thread.
    Emptying,
    /// Only finalizers run.
    Finalizing,
    Unloaded,
}

#[derive(Default)]
struct Occupants {
    stage: Stage,
    /// A thread is listed once for each time that it has entered and not left.
    threads: Vec<u32>,
}

/// Who is in a domain.
#[derive(Default)]
pub struct Presence {
    occupants: Mutex<Occupants>,
    left: Condvar,
}

/// A thread's stay in a domain.
pub struct Stay<'a>(&'a Presence, u32);

impl Presence {
    /// Fails once the domain has begun to unload.
    pub fn admit(&self, thread: u32) -> Option<Stay<'_>> {
        self.admit_if(thread, |stage| stage == Stage::Open)
    }

    fn admit_if(&self, thread: u32, allows: impl FnOnce(Stage) -> bool) -> Option<Stay<'_>> {
        let mut occupants = self.occupants.lock();
        allows(occupants.stage).then(|| {
            occupants.threads.push(thread);
            Stay(self, thread)
        })
    }

    fn stage(&self) -> Stage {
        self.occupants.lock().stage
    }

    /// Whether the domain's threads are being driven out.
    pub fn is_emptying(&self) -> bool {
        self.stage() == Stage::Emptying
    }

    /// Moves on to `next` once nobody is inside, calling `wake` on those who are. Gives up after a while.
    fn empty(&self, next: Stage, wake: impl Fn(u32)) -> bool {
        let (mut occupants, deadline) = (self.occupants.lock(), Instant::now() + PATIENCE);
        while !occupants.threads.is_empty() && Instant::now() < deadline {
            occupants.threads.iter().copied().for_each(&wake);
            self.left.wait_for(&mut occupants, WAKE_INTERVAL);
        }
        let is_empty = occupants.threads.is_empty();
        occupants.stage = if is_empty { next } else { Stage::Open };
        is_empty
    }
}

impl Drop for Stay<'_> {
    fn drop(&mut self) {
        let threads = &mut self.0.occupants.lock().threads;
        threads.iter().rposition(|&thread| thread == self.1).map(|index| threads.swap_remove(index));
        self.0.left.notify_all();
    }
}

/// One thread's thread statics in one domain.
pub struct ThreadStatics {
    pub domain: DomainId,
    pub table: Mapping,
    pub handles: Vec<Handle>,
}

fn unloaded() -> Exception {
    Exception::new("System.AppDomainUnloadedException", "The target application domain has been unloaded.")
}

fn cannot_unload(reason: &str) -> Exception {
    Exception::new("System.CannotUnloadAppDomainException", format!("The domain cannot be unloaded: {reason}."))
}

impl Thread {
    /// Runs `work` in a domain. For the shared one, the thread stays where it is.
    pub fn in_domain<R>(&self, id: DomainId, work: impl FnOnce() -> Result<R>) -> Result<R> {
        self.visit(id, |stage| stage == Stage::Open, work).unwrap_or_else(|| Err(unloaded()))
    }

    /// Like [`Self::in_domain`], but also while the domain unloads; afterwards it does nothing.
    pub fn finalize_in(&self, id: DomainId, work: impl FnOnce() -> Result<()>) -> Result<()> {
        self.visit(id, |stage| stage != Stage::Unloaded, work).unwrap_or(Ok(()))
    }

    fn visit<R>(&self, id: DomainId, allows: fn(Stage) -> bool, work: impl FnOnce() -> Result<R>) -> Option<Result<R>> {
        let outer = self.domain().id;
        if id == DomainId::SHARED || id == outer {
            return Some(work());
        }
        let _stay = self.machine().domain(id).presence.admit_if(self.id(), allows)?;
        let outcome = self.switch_to(id).map_err(|_| ferrule_abi::Failure::OutOfMemory.into()).and_then(|()| work());
        self.switch_to(outer).expect("the thread has its statics where it has been");
        Some(outcome)
    }

    /// Makes a domain the current one. The caller has been admitted to it.
    pub fn switch_to(&self, id: DomainId) -> std::io::Result<()> {
        let known = self
            .thread_statics
            .borrow()
            .iter()
            .find(|statics| statics.domain == id)
            .map(|statics| statics.table.start());
        let table = match known {
            Some(table) => table,
            None => {
                self.drop_thread_statics(|domain| self.machine().domain(domain).presence.stage() == Stage::Unloaded);
                let table = Mapping::new(statics::TABLE_SIZE)?;
                let start = table.start();
                self.thread_statics.borrow_mut().push(ThreadStatics { domain: id, table, handles: Vec::new() });
                start
            }
        };
        self.domain.set(id);
        self.mutator.block.statics.set(self.domain().statics.table());
        self.mutator.block.thread_statics.set(table);
        Ok(())
    }

    pub fn drop_thread_statics(&self, is_done_with: impl Fn(DomainId) -> bool) {
        let mut all = self.thread_statics.borrow_mut();
        let handles = all.extract_if(.., |statics| is_done_with(statics.domain)).flat_map(|statics| statics.handles);
        handles.for_each(|handle| self.heap().free_handle(handle));
    }

    /// What a thread that waits in an unloading domain gets.
    pub fn check_abort(&self) -> Result<()> {
        if self.domain().id == self.machine().default_domain().id || !self.domain().presence.is_emptying() {
            return Ok(());
        }
        let class = self.class("System.Threading.ThreadAbortException")?;
        let abort = self.new_object(class)?;
        self.call(self.constructor(class, &[])?, &[abort.address()])?;
        Err(Exception::Thrown(abort))
    }

    /// Drives the threads out of a domain, runs the finalizers of its objects, and lets go of its statics.
    pub fn unload(&self, id: DomainId) -> Result<()> {
        let (machine, domain) = (self.machine(), self.machine().domain(id));
        {
            let mut occupants = domain.presence.occupants.lock();
            if occupants.stage != Stage::Open {
                return Err(unloaded());
            }
            if occupants.threads.contains(&self.id()) {
                return Err(cannot_unload("the thread that asks is running in it"));
            }
            occupants.stage = Stage::Emptying;
        }
        if !self.blocking(|| domain.presence.empty(Stage::Finalizing, |thread| machine.parkers.unpark(thread))) {
            return Err(cannot_unload("one of its threads neither ends nor waits"));
        }
        self.mutator.finalize_all(|object| machine.types.type_domain(type_of(object)) == id);
        self.mutator.wait_for_finalizers(PATIENCE);
        if !self.blocking(|| domain.presence.empty(Stage::Unloaded, drop)) {
            return Err(cannot_unload("one of its finalizers does not end"));
        }
        self.drop_thread_statics(|domain| domain == id);
        machine.notice(crate::debug::Notice::DomainUnloaded(id));
        domain.release(self.heap());
        Ok(())
    }
}
