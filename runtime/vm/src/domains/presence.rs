//! Threads entering and leaving domains, and the unloading of a domain once they are all out.

use std::collections::hash_map::Entry;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use ferrule_abi::Failure;
use ferrule_gc::{Handle, Heap, Mapping, Object};
use ferrule_types::DomainId;
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use super::Domain;
use crate::abort::Cause;
use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::statics;
use crate::thread::Thread;

/// How long an unload waits for threads to leave, and then for finalizers.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Open,
    /// No call may enter, and the threads inside are aborted.
    Emptying,
    /// Only finalizers run.
    Finalizing,
    Unloaded,
}

impl Stage {
    pub fn is_open(self) -> bool {
        self == Stage::Open
    }
}

#[derive(Default)]
struct Occupants {
    stage: Stage,
    /// A thread is listed once for each time that it has entered and not left.
    threads: Vec<u32>,
    /// Of each living thread that has ever entered.
    statics: FxHashMap<u32, ThreadStatics>,
}

/// One thread's thread statics in one domain.
struct ThreadStatics {
    table: Mapping,
    handles: Vec<Handle>,
}

/// Who is in a domain.
#[derive(Default)]
pub struct Presence {
    occupants: Mutex<Occupants>,
    left: Condvar,
}

/// A thread's stay in a domain. Afterwards it is back where it was.
pub struct Stay<'a> {
    thread: &'a Thread,
    presence: &'a Presence,
    outer: (*const Domain, usize, usize),
}

impl Presence {
    /// Keeps an object that holds some of a thread's statics.
    pub fn keep(&self, thread: u32, handle: Handle) {
        self.occupants.lock().statics.entry(thread).and_modify(|statics| statics.handles.push(handle));
    }

    /// Frees the thread statics of the chosen threads.
    pub(super) fn release(&self, heap: &Heap, chosen: impl Fn(u32) -> bool) {
        let mut occupants = self.occupants.lock();
        let statics = occupants.statics.extract_if(|&thread, _| chosen(thread));
        statics.flat_map(|(_, statics)| statics.handles).for_each(|handle| heap.free_handle(handle));
    }

    pub fn contains(&self, thread: u32) -> bool {
        self.occupants.lock().threads.contains(&thread)
    }

    /// Aborts those who are inside, and moves on to `next` once they have left. Gives up after a while.
    fn empty(&self, machine: &Arc<Machine>, next: Stage) -> bool {
        let mut occupants = self.occupants.lock();
        occupants.threads.iter().for_each(|&thread| machine.request_abort(thread, Cause::Unloading));
        self.left.wait_while_for(&mut occupants, |occupants| !occupants.threads.is_empty(), PATIENCE);
        occupants.threads.iter().for_each(|&thread| _ = machine.parkers.get(thread).aborts.withdraw(Cause::Unloading));
        let is_empty = occupants.threads.is_empty();
        occupants.stage = if is_empty { next } else { Stage::Open };
        is_empty
    }
}

impl Drop for Stay<'_> {
    fn drop(&mut self) {
        let (thread, (domain, statics, thread_statics)) = (self.thread, self.outer);
        thread.domain.set(domain);
        thread.mutator.block.statics.set(statics);
        thread.mutator.block.thread_statics.set(thread_statics);
        let Occupants { stage, threads, .. } = &mut *self.presence.occupants.lock();
        threads.iter().rposition(|&other| other == thread.id()).map(|index| threads.swap_remove(index));
        if !stage.is_open() && !threads.contains(&thread.id()) {
            thread.aborts().withdraw(Cause::Unloading);
            self.presence.left.notify_all();
        }
    }
}

pub fn unloaded() -> Exception {
    Exception::new("System.AppDomainUnloadedException", "The target application domain has been unloaded.")
}

fn cannot_unload(reason: &str) -> Exception {
    Exception::new("System.CannotUnloadAppDomainException", format!("The domain cannot be unloaded: {reason}."))
}

impl Thread {
    /// Runs `work` in a domain. For the shared one, the thread stays where it is.
    pub fn in_domain<R>(&self, id: DomainId, work: impl FnOnce() -> Result<R>) -> Result<R> {
        self.visit(id, Stage::is_open, work).unwrap_or_else(|| Err(unloaded()))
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
        let domain = self.machine().domains.get(id)?;
        let stay = self.enter(&domain, allows)?;
        Some(stay.map_err(|_| Failure::OutOfMemory.into()).and_then(|_stay| work()))
    }

    /// Makes a domain the current one, if its stage allows.
    pub fn enter<'a>(&'a self, domain: &'a Domain, allows: fn(Stage) -> bool) -> Option<io::Result<Stay<'a>>> {
        let mut occupants = domain.presence.occupants.lock();
        allows(occupants.stage).then(|| {
            let table = match occupants.statics.entry(self.id()) {
                Entry::Occupied(known) => known.get().table.start(),
                Entry::Vacant(place) => {
                    let mut visited = self.visited.borrow_mut();
                    visited.retain(|&other| self.machine().domains.get(other).is_some());
                    visited.push(domain.id);
                    let table = Mapping::new(statics::TABLE_SIZE)?;
                    place.insert(ThreadStatics { table, handles: Vec::new() }).table.start()
                }
            };
            occupants.threads.push(self.id());
            let block = &self.mutator.block;
            let statics = block.statics.replace(domain.statics.table());
            let outer = (self.domain.replace(domain), statics, block.thread_statics.replace(table));
            Ok(Stay { thread: self, presence: &domain.presence, outer })
        })
    }

    /// Frees the thread's statics in every domain, as it ends.
    pub fn drop_thread_statics(&self) {
        for domain in self.visited.take().into_iter().filter_map(|id| self.machine().domains.get(id)) {
            domain.presence.release(self.heap(), |thread| thread == self.id());
        }
    }

    /// Drives the threads out of a domain, runs the finalizers of its objects, lets go of its statics, and retires it.
    pub fn unload(&self, id: DomainId, anchor: Object) -> Result<()> {
        let machine = self.machine_handle();
        let domain = machine.domains.get(id).ok_or_else(unloaded)?;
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
        if !self.blocking(|| domain.presence.empty(machine, Stage::Finalizing)) {
            return Err(cannot_unload("one of its threads cannot be aborted"));
        }
        self.mutator.finalize_all(|object| machine.finalizer_homes.get(&machine.types, object) == id);
        self.mutator.wait_for_finalizers(PATIENCE);
        if !self.blocking(|| domain.presence.empty(machine, Stage::Unloaded)) {
            return Err(cannot_unload("one of its finalizers does not end"));
        }
        machine.notice(crate::debug::Notice::DomainUnloaded(id));
        machine.domains.others.write().remove(&id);
        domain.release(self.heap());
        self.retire(&domain, anchor);
        Ok(())
    }
}
