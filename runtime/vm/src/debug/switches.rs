//! The bytes that probes test.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Definition;

/// Which probes are on, besides those of breakpoints.
#[derive(Default)]
pub enum Watch {
    #[default]
    Nothing,
    Methods(FxHashSet<Definition>),
    Everything,
}

/// The switches of all debugged methods. Changing them needs no help from the program's threads.
#[derive(Default)]
pub struct Switches(Mutex<State>);

#[derive(Default)]
struct State {
    /// One switch for each byte of IL. Code embeds their addresses, so a table is never dropped.
    tables: FxHashMap<Definition, Box<[AtomicU8]>>,
    breakpoints: FxHashMap<Definition, Vec<u32>>,
    watch: Watch,
    /// Threads are being held, so all switches are on.
    forced: bool,
}

impl Switches {
    /// Replaces the breakpoints, each of which is a method and an IL offset. The method need not be compiled yet.
    pub fn set_breakpoints(&self, places: impl Iterator<Item = (Definition, u32)>) {
        self.change(|state| {
            state.breakpoints.clear();
            places.for_each(|(method, offset)| state.breakpoints.entry(method).or_default().push(offset));
        });
    }

    /// Replaces what is watched.
    pub fn watch(&self, watch: Watch) {
        self.change(|state| state.watch = watch);
    }

    pub(super) fn force(&self, forced: bool) {
        self.change(|state| state.forced = forced);
    }

    /// The address of a method's switches.
    pub(super) fn table(&self, method: Definition, code_size: usize) -> usize {
        let mut state = self.0.lock();
        state.tables.entry(method).or_insert_with(|| (0..code_size).map(|_| AtomicU8::new(0)).collect());
        state.set(method, &state.tables[&method]);
        state.tables[&method].as_ptr() as usize
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.0.lock();
        change(&mut state);
        state.tables.iter().for_each(|(&method, table)| state.set(method, table));
    }
}

impl State {
    /// Writes each switch once, so that a running thread never finds a breakpoint's switch off.
    fn set(&self, method: Definition, table: &[AtomicU8]) {
        let all = match &self.watch {
            Watch::Nothing => self.forced,
            Watch::Methods(methods) => self.forced || methods.contains(&method),
            Watch::Everything => true,
        };
        let breakpoints = self.breakpoints.get(&method).map_or(&[][..], Vec::as_slice);
        for (offset, switch) in (0..).zip(table) {
            switch.store((all || breakpoints.contains(&offset)).into(), Relaxed);
        }
    }
}
