//! When to collect, and the steps of a collection.

use std::time::Instant;

use crate::mutator::Stopped;
use crate::space::Space;
use crate::trace::Tracer;
use crate::{Heap, State, roots};

const MIB: usize = 1024 * 1024;
const MIN_NURSERY: usize = 4 * MIB;
/// How far a nursery grows, whatever the heap's size, while much of it survives.
const ROOMY_NURSERY: usize = 12 * MIB;
/// Tracing costs by the object, so survivors are weighed as if all had this size.
const TYPICAL_OBJECT: usize = 32;
const MAX_NURSERY: usize = 32 * MIB;
const MIN_OLD_LIMIT: usize = 4 * MIB;
const STRESS_NURSERY: usize = 4 * 1024;

/// How much of the heap a collection covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    Young,
    All,
}

/// What the last collections suggest for the next.
pub(crate) struct Policy {
    stress: bool,
    /// How much may be allocated between collections.
    nursery: usize,
    /// The least that the heap's size calls for.
    least_nursery: usize,
    /// The size of the old heap at which the next collection is a full one.
    old_limit: usize,
    /// Copying pays only when survivors are few and scattered.
    copying: bool,
}

impl Policy {
    pub fn new(stress: bool) -> Policy {
        let (nursery, old_limit) = if stress { (STRESS_NURSERY, 0) } else { (MIN_NURSERY, MIN_OLD_LIMIT) };
        Policy { stress, nursery, least_nursery: nursery, old_limit, copying: true }
    }

    /// The collection that should come before handing out `size` more bytes, if any.
    pub fn due(&self, space: &Space, size: usize) -> Option<Generation> {
        let generation = if space.old_bytes > self.old_limit { Generation::All } else { Generation::Young };
        (space.young_bytes > 0 && space.young_bytes + size > self.nursery).then_some(generation)
    }

    fn after_minor(&mut self, allocated: usize, survived: usize, survivors: usize) {
        self.copying = self.stress || survived < allocated / 5;
        if survivors * TYPICAL_OBJECT > allocated / 10 && !self.stress {
            self.nursery = (self.nursery + self.nursery / 2).min(ROOMY_NURSERY).max(self.least_nursery);
        } else if survivors * TYPICAL_OBJECT < allocated / 100 {
            self.nursery = (self.nursery - self.nursery / 8).max(self.least_nursery);
        }
    }

    fn after_full(&mut self, live: usize) {
        if self.stress {
            self.old_limit = live + live / 8;
        } else {
            self.old_limit = (2 * live).max(MIN_OLD_LIMIT);
            // A big heap can afford a big nursery, in which more objects have the time to die.
            self.least_nursery = (live / 4).clamp(MIN_NURSERY, MAX_NURSERY);
            self.nursery = self.nursery.min(ROOMY_NURSERY).max(self.least_nursery);
        }
    }
}

impl Heap {
    pub(crate) fn collect_stopped(&self, world: &Stopped<'_>, generation: Generation) {
        let began = Instant::now();
        let State { space, policy, statistics, orphaned_lines } = &mut *self.state.lock();
        let mut handles = self.handles.lock();

        let mut dirty_lines = std::mem::take(orphaned_lines);
        let words = world.retire_and_scan(&mut dirty_lines, |word| self.tables.contains(word));
        let pinned = roots::resolve(words, space, &self.tables);
        if generation == Generation::All {
            self.tables.clear(space.end());
            dirty_lines.clear();
        }

        let allocated = space.young_bytes;
        let mut tracer = Tracer::new(&self.tables, space, generation == Generation::Young && policy.copying);
        pinned.into_iter().chain(handles.pinned()).for_each(|object| tracer.pin(object));
        self.finalization.pin_ready(&mut tracer);
        handles.trace_strong(&mut tracer);
        tracer.scan_dirty_lines(&dirty_lines);
        handles.trace_dependents(&mut tracer);
        handles.update_short_weak(&tracer);
        self.finalization.resurrect_unreachable(&mut tracer, generation);
        handles.trace_dependents(&mut tracer);
        handles.update_long_weak(&tracer);
        let (survived, survivors) = (tracer.marked_bytes, tracer.marked_objects);

        match generation {
            Generation::Young => {
                space.sweep_young(&self.tables, self.stress);
                policy.after_minor(allocated, survived, survivors);
                statistics.minor_collections += 1;
            }
            Generation::All => {
                space.sweep_all(&self.tables, self.stress);
                policy.after_full(space.old_bytes);
                // Keep what the heap will grow into before the next full collection, with slack against churn.
                space.release_free(
                    &self.tables,
                    2 * (policy.old_limit - space.old_bytes) + policy.nursery + MIN_NURSERY,
                );
                statistics.full_collections += 1;
            }
        }
        statistics.paused += began.elapsed();
    }
}
