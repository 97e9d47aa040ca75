//! Freeing the code, type records, types and files of unloaded domains.
//!
//! An unloaded domain is *retired* until a full collection finds no trace of it: no object with one of its records,
//! and not its *anchor*, an object that the library holds for as long as it works with the domain's ids. Then every
//! table that is keyed by ids drops its entries, and the ids and the memory are used again. Domains are reclaimed in
//! batches, so that the collection costs little beside what it frees.

use std::ops::Range;
use std::time::Duration;

use ferrule_gc::{Handle, HandleKind, Object};
use ferrule_types::{DomainId, Unloaded};
use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use rustc_hash::FxHashSet;

use super::Domain;
use crate::machine::Machine;
use crate::platform::PAGE;
use crate::records::address_of;
use crate::thread::Thread;

/// About what a domain holds beside its files.
const DOMAIN_BYTES: usize = 64 * 1024;
/// A batch is due at this weight, or at a quarter of the heap if that is more.
const BATCH_BYTES: usize = 2 * 1024 * 1024;
/// How long a batch waits for compilations to end, before it is left for the next time.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Retired {
    batch: Mutex<Batch>,
    /// Read while compiling, as profiles may name any domain's types; written while reclaiming.
    gate: RwLock<()>,
}

#[derive(Default)]
struct Batch {
    /// Each domain, with a weak handle to its anchor.
    domains: Vec<(DomainId, Handle)>,
    /// The bytes retired since the last attempt.
    weight: usize,
}

impl Retired {
    /// Keeps anything from being reclaimed while the guard lasts.
    pub fn postpone(&self) -> RwLockReadGuard<'_, ()> {
        self.gate.read()
    }

    pub fn is_empty(&self) -> bool {
        self.batch.lock().domains.is_empty()
    }
}

/// A set of pages of code and data.
#[derive(Default)]
pub struct Pages(FxHashSet<u32>);

impl Pages {
    pub fn contains(&self, address: u32) -> bool {
        self.0.contains(&(address / PAGE))
    }

    fn add(&mut self, run: Range<u32>) {
        self.0.extend(run.start / PAGE..run.end.div_ceil(PAGE));
    }

    fn meets(&self, run: Range<u32>) -> bool {
        run.step_by(PAGE as usize).any(|address| self.contains(address))
    }
}

impl Thread {
    /// Adds a domain that nothing runs in any more to the batch, which is reclaimed if it is due.
    pub(super) fn retire(&self, domain: &Domain, anchor: Object) {
        // A debugger holds on to ids.
        if self.machine().debugging.get().is_some() {
            return;
        }
        let anchor = self.heap().new_handle(HandleKind::WeakTrackResurrection, Some(anchor));
        let weight = {
            let mut batch = self.machine().retired.batch.lock();
            batch.domains.push((domain.id, anchor));
            batch.weight += DOMAIN_BYTES + domain.file_bytes();
            batch.weight
        };
        if weight >= BATCH_BYTES.max(self.heap().statistics().bytes_in_use / 4) {
            self.collect_and_reclaim();
        }
    }

    /// Collects the whole heap, and frees the retired domains of which nothing is left.
    pub fn collect_and_reclaim(&self) {
        let machine = self.machine();
        let candidates = std::mem::take(&mut *machine.retired.batch.lock()).domains;
        let (mut in_use, mut last) = (Pages::default(), 0);
        self.mutator.survey(|object| {
            let record = address_of(object.record());
            if std::mem::replace(&mut last, record) != record {
                in_use.add(record..record + 1);
            }
        });
        let (mut gone, mut kept): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|&(id, anchor)| {
            anchor.get().is_none() && !machine.data.runs(id).into_iter().any(|run| in_use.meets(run))
        });
        let ids: Vec<DomainId> = gone.iter().map(|&(id, _)| id).collect();
        // The thread does not park for this, as a collection would then wait for those who wait for the gate.
        match machine.retired.gate.try_write_for(PATIENCE) {
            Some(_no_compiling) => machine.reclaim(&ids),
            None => kept.append(&mut gone),
        }
        gone.into_iter().for_each(|(_, anchor)| self.heap().free_handle(anchor));
        machine.retired.batch.lock().domains.append(&mut kept);
    }
}

impl Machine {
    fn reclaim(&self, domains: &[DomainId]) {
        let (unloaded, mut freed) = (Unloaded::new(&self.types, domains), Pages::default());
        let runs = domains.iter().flat_map(|&domain| [self.code.runs(domain), self.data.runs(domain)].concat());
        runs.for_each(|run| freed.add(run));

        self.compiler.forget(unloaded);
        self.forget_methods(unloaded, &freed);
        self.proxies.forget(&freed);
        self.forget_records(unloaded, &freed);
        self.statics_layouts.forget(unloaded);
        self.delegate_stubs.forget(unloaded, &freed);
        self.reflection_stubs.forget(unloaded);
        self.interop.forget(unloaded, &self.heap);
        self.symbols.forget(unloaded);
        self.hosting.forget(unloaded);
        self.interned.forget(unloaded, &self.heap);
        self.deferred_errors.lock().retain(|_, (domain, _)| !unloaded.has_domain(*domain));

        // SAFETY: no thread is in the domains, no object or table leads to them, and nothing is being compiled.
        unsafe {
            unloaded.free();
            for &domain in domains {
                self.code.free(domain);
                self.data.free(domain);
            }
        }
    }
}
