//! References that are kept outside the heap and the stacks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Heap;
use crate::object::Object;
use crate::trace::Tracer;

const CHUNK: usize = 256;

/// What a handle does for its target. The first four are numbered as `GCHandleType` numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    /// Cleared when the target is unreachable, before its finalizer runs.
    Weak,
    /// Cleared only when the target's memory is reclaimed.
    WeakTrackResurrection,
    Strong,
    /// Strong, and the target stays at its address.
    Pinned,
    /// Keeps a second object alive for as long as the target is.
    Dependent,
}

/// A root with a stable address, which lasts until [`Heap::free_handle`]. Only running, attached threads use one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(usize);

impl Handle {
    /// The handle as a number, which is also the address of the reference to its target.
    pub fn to_bits(self) -> usize {
        self.0
    }

    /// # Safety
    /// The number must come from `to_bits`, on a handle whose heap still exists.
    pub unsafe fn from_bits(bits: usize) -> Handle {
        Handle(bits)
    }

    fn entry<'a>(self) -> &'a Entry {
        // SAFETY: entries stay where they are for as long as their heap exists.
        unsafe { &*(self.0 as *const Entry) }
    }

    /// The target.
    pub fn get(self) -> Option<Object> {
        self.entry().target.get()
    }

    /// Changes the target.
    pub fn set(self, target: Option<Object>) {
        self.entry().target.set(target);
    }

    /// The object that a dependent handle keeps alive.
    pub fn dependent(self) -> Option<Object> {
        self.entry().dependent.get()
    }

    /// Changes the object that a dependent handle keeps alive.
    pub fn set_dependent(self, dependent: Option<Object>) {
        self.entry().dependent.set(dependent);
    }
}

#[repr(transparent)]
#[derive(Default)]
struct Reference(AtomicUsize);

impl Reference {
    fn get(&self) -> Option<Object> {
        // SAFETY: every collection updates or clears the reference.
        unsafe { Object::from_address(self.0.load(Relaxed)) }
    }

    fn set(&self, object: Option<Object>) {
        self.0.store(object.map_or(0, Object::address), Relaxed);
    }
}

#[repr(C)]
#[derive(Default)]
struct Entry {
    target: Reference,
    dependent: Reference,
    pool: usize,
}

/// The handles of one kind. A free one has no target.
#[derive(Default)]
struct Pool {
    chunks: Vec<Box<[Entry]>>,
    free: Vec<Handle>,
}

#[derive(Default)]
pub(crate) struct Handles([Pool; 5]);

impl Heap {
    /// Makes a handle.
    pub fn new_handle(&self, kind: HandleKind, target: Option<Object>) -> Handle {
        let pool = &mut self.handles.lock().0[kind as usize];
        if pool.free.is_empty() {
            let chunk: Box<[Entry]> = (0..CHUNK).map(|_| Entry { pool: kind as usize, ..Entry::default() }).collect();
            pool.free.extend(chunk.iter().rev().map(|entry| Handle(std::ptr::from_ref(entry) as usize)));
            pool.chunks.push(chunk);
        }
        let handle = pool.free.pop().expect("the pool was just filled");
        handle.set(target);
        handle
    }

    /// Gives a handle up.
    pub fn free_handle(&self, handle: Handle) {
        handle.set(None);
        handle.set_dependent(None);
        self.handles.lock().0[handle.entry().pool].free.push(handle);
    }
}

impl Handles {
    fn targets(&self, kind: HandleKind) -> impl Iterator<Item = (&Entry, Object)> {
        self.0[kind as usize].chunks.iter().flatten().filter_map(|entry| Some((entry, entry.target.get()?)))
    }

    pub fn pinned(&self) -> impl Iterator<Item = Object> {
        self.targets(HandleKind::Pinned).map(|(_, target)| target)
    }

    pub fn trace_strong(&mut self, tracer: &mut Tracer<'_>) {
        for (entry, target) in self.targets(HandleKind::Strong) {
            entry.target.set(Some(tracer.keep(target)));
        }
    }

    /// Completes the trace. A dependent may lead to another handle's target, so this repeats until nothing is new.
    pub fn trace_dependents(&mut self, tracer: &mut Tracer<'_>) {
        loop {
            tracer.drain();
            let before = tracer.marked_bytes;
            for (entry, target) in self.targets(HandleKind::Dependent) {
                if tracer.survivor(target).is_some() {
                    entry.dependent.set(entry.dependent.get().map(|dependent| tracer.keep(dependent)));
                }
            }
            if tracer.marked_bytes == before {
                return;
            }
        }
    }

    pub fn update_short_weak(&mut self, tracer: &Tracer<'_>) {
        self.update_weak(HandleKind::Weak, tracer);
    }

    pub fn update_long_weak(&mut self, tracer: &Tracer<'_>) {
        self.update_weak(HandleKind::WeakTrackResurrection, tracer);
        self.update_weak(HandleKind::Dependent, tracer);
    }

    fn update_weak(&self, kind: HandleKind, tracer: &Tracer<'_>) {
        for (entry, target) in self.targets(kind) {
            let survivor = tracer.survivor(target);
            entry.target.set(survivor);
            if survivor.is_none() {
                entry.dependent.set(None);
            }
        }
    }
}
