//! The collector: generational Immix with sticky mark bits.
//!
//! The heap is one address range of 32 KB blocks of 128-byte lines. Threads bump-allocate into *runs* of free lines.
//! An object is old once its mark bit is set, and bits are cleared only by a full collection. A minor collection
//! therefore traces from the roots and from the old lines that the write barrier logged, and stops at anything marked.
//!
//! Stacks and registers are scanned conservatively and pin what they point into; everything else is precise. When
//! few young objects survive, the unpinned ones are copied, so that their blocks come free. Old objects never move.
//!
//! Rust code may keep an [`Object`] in its locals while its thread is attached. Anywhere else, such as in a `Vec`,
//! it needs a [`Handle`].

#![allow(unsafe_code)]

mod collect;
mod finalization;
mod handles;
mod memory;
mod mutator;
mod object;
mod roots;
mod space;
mod tables;
mod trace;

use std::io;
use std::time::Duration;

use parking_lot::Mutex;

pub use collect::Generation;
pub use handles::{Handle, HandleKind};
pub use memory::Mapping;
pub use mutator::{Mutator, Parked, REMINDER};
pub use object::Object;

use collect::Policy;
use finalization::Finalization;
use handles::Handles;
use mutator::World;
use space::Space;
use tables::Tables;

/// How a heap behaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The most bytes that the heap may take; by default, three quarters of physical memory.
    pub limit: Option<usize>,
    /// Collects every few kilobytes, moves all that may move, and overwrites what it frees.
    pub stress: bool,
}

/// What a heap has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub minor_collections: u64,
    pub full_collections: u64,
    /// The time for which the world was stopped.
    pub paused: Duration,
    /// The bytes in old lines, and those handed out since the last collection.
    pub bytes_in_use: usize,
}

/// A garbage-collected heap, shared by the threads attached to it.
pub struct Heap {
    tables: Tables,
    world: World,
    state: Mutex<State>,
    handles: Mutex<Handles>,
    finalization: Finalization,
    stress: bool,
}

/// What allocation and collection change. Nobody waits for a collection while holding it.
struct State {
    space: Space,
    policy: Policy,
    statistics: Statistics,
    /// Lines logged by threads that have since detached.
    orphaned_lines: Vec<usize>,
}

impl Heap {
    /// Reserves the address range; memory is committed only as it is used.
    pub fn new(options: Options) -> io::Result<Heap> {
        let tables = Tables::reserve(options.limit.unwrap_or_else(memory::default_heap_limit))?;
        let state = State {
            space: Space::new(&tables),
            policy: Policy::new(options.stress),
            statistics: Statistics::default(),
            orphaned_lines: Vec::new(),
        };
        Ok(Heap {
            tables,
            world: World::default(),
            state: Mutex::new(state),
            handles: Mutex::default(),
            finalization: Finalization::default(),
            stress: options.stress,
        })
    }

    /// The figures so far.
    pub fn statistics(&self) -> Statistics {
        let state = self.state.lock();
        Statistics { bytes_in_use: state.space.old_bytes + state.space.young_bytes, ..state.statistics }
    }

    /// Whether the object has survived a collection.
    pub fn is_old(&self, object: Object) -> bool {
        self.tables.is_marked(object.address())
    }
}
