//! Objects with finalizers. They never move, so their addresses serve as keys.

use std::collections::VecDeque;

use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashSet;

use crate::collect::Generation;
use crate::mutator::Mutator;
use crate::object::Object;
use crate::trace::Tracer;

#[derive(Default)]
pub(crate) struct Finalization {
    lists: Mutex<Lists>,
    changed: Condvar,
}

#[derive(Default)]
struct Lists {
    /// Registered since the last collection.
    recent: FxHashSet<Object>,
    old: FxHashSet<Object>,
    /// Unreachable, in the order in which they will be finalized.
    queue: VecDeque<Object>,
    /// Those in the queue that have not been suppressed since.
    ready: FxHashSet<Object>,
    /// Whether a finalizer is running.
    busy: bool,
}

impl Finalization {
    pub fn pin_ready(&self, tracer: &mut Tracer<'_>) {
        self.lists.lock().queue.iter().for_each(|&object| tracer.pin(object));
    }

    /// Queues the registered objects that the trace did not reach, and keeps them for their finalizers.
    pub fn resurrect_unreachable(&self, tracer: &mut Tracer<'_>, generation: Generation) {
        let lists = &mut *self.lists.lock();
        let mut unreachable: Vec<Object> = lists.recent.extract_if(|&o| tracer.survivor(o).is_none()).collect();
        if generation == Generation::All {
            unreachable.extend(lists.old.extract_if(|&o| tracer.survivor(o).is_none()));
        }
        lists.old.extend(lists.recent.drain());
        if unreachable.is_empty() {
            return;
        }
        unreachable.sort_unstable_by_key(|object| object.address());
        for object in unreachable {
            tracer.keep(object);
            lists.enqueue(object);
        }
        self.changed.notify_all();
    }
}

impl Lists {
    fn enqueue(&mut self, object: Object) {
        self.queue.push_back(object);
        self.ready.insert(object);
    }
}

impl Mutator {
    /// Has the object's finalizer run once it is unreachable. Its type must have one.
    pub fn register_finalizer(&self, object: Object) {
        let mut lists = self.heap().finalization.lists.lock();
        if !lists.old.contains(&object) {
            lists.recent.insert(object);
        }
    }

    /// Cancels the object's finalizer.
    pub fn suppress_finalizer(&self, object: Object) {
        let mut lists = self.heap().finalization.lists.lock();
        lists.recent.remove(&object);
        lists.old.remove(&object);
        lists.ready.remove(&object);
    }

    /// For the finalizer thread: declares the last finalizer done, and waits for the next object.
    pub fn next_to_finalize(&self) -> Object {
        let Finalization { lists, changed } = &self.heap().finalization;
        loop {
            let mut guard = lists.lock();
            while let Some(object) = guard.queue.pop_front() {
                if guard.ready.remove(&object) {
                    guard.busy = true;
                    return object;
                }
            }
            guard.busy = false;
            drop(guard);
            changed.notify_all();
            self.blocking(|| changed.wait_while(&mut lists.lock(), |lists| lists.queue.is_empty()));
        }
    }

    /// Waits until every queued finalizer has run, or for at most `patience`.
    pub fn wait_for_finalizers(&self, patience: std::time::Duration) {
        let Finalization { lists, changed } = &self.heap().finalization;
        let pending = |lists: &mut Lists| lists.busy || !lists.queue.is_empty();
        self.blocking(|| changed.wait_while_for(&mut lists.lock(), pending, patience));
    }

    /// Queues the chosen registered objects, reachable or not, as happens when a program or a domain ends.
    pub fn finalize_all(&self, chosen: impl Fn(Object) -> bool) {
        let finalization = &self.heap().finalization;
        let lists = &mut *finalization.lists.lock();
        let mut all: Vec<Object> =
            lists.recent.extract_if(|&o| chosen(o)).chain(lists.old.extract_if(|&o| chosen(o))).collect();
        all.sort_unstable_by_key(|object| std::cmp::Reverse(object.address()));
        all.into_iter().for_each(|object| lists.enqueue(object));
        finalization.changed.notify_all();
    }
}
