//! Attached threads: allocation, the write barrier, and stopping the world.
//!
//! A thread is *running* or *parked*. It parks by saving its registers and stack pointer, after which it must not
//! touch the heap; that is its state while it blocks or runs native code. The thread that wants a collection raises
//! `stopping` and every poll flag, then waits until all others are parked. A thread leaves the parked state by saying
//! that it runs and then looking at `stopping`, both sequentially consistent, so one side always sees the other.

use std::arch::asm;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};
use std::time::{Duration, Instant};

use ferrule_abi::heap::OLD_LINE;
use ferrule_abi::{ThreadBlock, TypeRecord, array, header, record_flags};
use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::Heap;
use crate::collect::Generation;
use crate::object::Object;
use crate::space::{Prefer, Space};
use crate::tables::{BLOCK, DIRTY_LINE, LINE};

/// A minor collection is often over in less time than it takes to sleep and be woken.
const SPINS: u32 = 2000;
/// How long a thread may take to reach a poll by itself.
const PATIENCE: Duration = Duration::from_millis(1);
/// The signal that is sent, again and again, to a thread that takes longer. Its default is to be ignored.
pub const REMINDER: i32 = libc::SIGURG;
const STRESS_RUN: usize = 1024;

/// What a parked thread may be holding references in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parked {
    /// The callee-saved registers.
    pub registers: [usize; 6],
    /// The lowest address of the stack that is in use.
    pub stack_pointer: usize,
}

/// One thread's access to a heap.
#[repr(C)]
pub struct Mutator {
    /// First, so that the pinned register also points at the mutator.
    pub block: ThreadBlock,
    heap: Arc<Heap>,
    running: AtomicBool,
    parked: Cell<Parked>,
    stack_base: Cell<usize>,
    thread: Cell<libc::pthread_t>,
    dirty_lines: RefCell<Vec<usize>>,
}

#[derive(Default)]
pub(crate) struct World {
    /// The addresses of the attached mutators.
    mutators: Mutex<Vec<usize>>,
    stopping: AtomicBool,
    gate: Mutex<()>,
    resumed: Condvar,
}

/// Proof that every thread is parked.
pub(crate) struct Stopped<'a>(MutexGuard<'a, Vec<usize>>);

impl Stopped<'_> {
    fn mutators(&self) -> impl Iterator<Item = &Mutator> {
        // SAFETY: a mutator stays where it is until it has taken itself off the list, which we hold.
        self.0.iter().map(|&address| unsafe { &*(address as *const Mutator) })
    }

    /// Takes every thread's run and dirty lines away, and returns the words of interest in its stack and registers.
    pub fn retire_and_scan(&self, dirty_lines: &mut Vec<usize>, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut words = Vec::new();
        for mutator in self.mutators() {
            mutator.block.cursor.set(0);
            mutator.block.limit.set(0);
            dirty_lines.append(&mut mutator.dirty_lines.borrow_mut());
            let Parked { registers, stack_pointer } = mutator.parked.get();
            // SAFETY: the range is the live part of a thread's stack. The reads are volatile, as the thread may be
            // in native code that changes its own locals.
            let read = |address| unsafe { (address as *const usize).read_volatile() };
            let stack = (stack_pointer..mutator.stack_base.get()).step_by(8).map(read);
            let held = [mutator.block.result.get(), mutator.block.pending.get()];
            words.extend(stack.chain(registers).chain(held).filter(|&word| wanted(word)));
        }
        words
    }
}

impl Mutator {
    /// A mutator that is not attached yet.
    pub fn new(heap: Arc<Heap>, lock_id: u32) -> Mutator {
        let tables = &heap.tables;
        let (lines, heap_start, heap_size) = (tables.lines, tables.start, tables.size);
        Mutator {
            block: ThreadBlock { lock_id, lines, heap_start, heap_size, ..ThreadBlock::default() },
            heap,
            running: AtomicBool::new(false),
            parked: Cell::default(),
            stack_base: Cell::new(0),
            thread: Cell::new(0),
            dirty_lines: RefCell::default(),
        }
    }

    /// The heap.
    pub fn heap(&self) -> &Heap {
        &self.heap
    }

    /// Attaches the calling thread while `body` runs. The frames that `body` makes are scanned for references.
    #[inline(never)]
    pub fn attached<R>(&self, body: &mut dyn FnMut() -> R) -> R {
        struct Detach<'a>(&'a Mutator);
        impl Drop for Detach<'_> {
            fn drop(&mut self) {
                self.0.detach();
            }
        }

        let here = current_registers();
        self.stack_base.set(here.stack_pointer);
        self.parked.set(here);
        // SAFETY: this only names the calling thread.
        self.thread.set(unsafe { libc::pthread_self() });
        self.heap.world.mutators.lock().push(std::ptr::from_ref(self) as usize);
        let _detach = Detach(self);
        self.unpark();
        // Were the body inlined, its locals would lie above the base.
        std::hint::black_box(body)()
    }

    fn detach(&self) {
        self.heap.state.lock().orphaned_lines.append(&mut self.dirty_lines.borrow_mut());
        self.block.cursor.set(0);
        self.block.limit.set(0);
        self.park(Parked { registers: [0; 6], stack_pointer: self.stack_base.get() });
        self.heap.world.mutators.lock().retain(|&address| address != std::ptr::from_ref(self) as usize);
    }

    /// Lets collections go ahead without this thread until [`unpark`](Self::unpark).
    pub fn park(&self, state: Parked) {
        self.parked.set(state);
        self.running.store(false, Release);
    }

    /// Waits for any collection to end, and returns the state with which the thread parked.
    pub fn unpark(&self) -> Parked {
        let world = &self.heap.world;
        loop {
            self.running.store(true, SeqCst);
            if !world.stopping.load(SeqCst) {
                return self.parked.get();
            }
            self.running.store(false, Release);
            if !spin_until(|| !world.stopping.load(Relaxed)) {
                world.resumed.wait_while(&mut world.gate.lock(), |()| world.stopping.load(SeqCst));
            }
        }
    }

    /// Runs something that may block. It may use the contents of objects that the caller refers to, which stay where
    /// they are, but no reference in them. It must release every lock that it takes.
    #[inline(never)]
    pub fn blocking<R>(&self, action: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn below<R>(action: &mut Option<impl FnOnce() -> R>) -> Option<R> {
            action.take().map(|action| action())
        }
        // What the action captured stays in this frame, which is scanned, whatever the action does with its copy.
        let mut action = Some(action);
        self.park(current_registers());
        let result = below(std::hint::black_box(&mut action));
        self.unpark();
        result.expect("the action was there")
    }

    /// Lets a waiting collection run.
    pub fn poll(&self) {
        if self.heap.world.stopping.load(Relaxed) {
            self.blocking(|| ());
        }
    }

    /// Collects now.
    pub fn collect(&self, generation: Generation) {
        while !self.try_collect(generation) {}
    }

    /// Collects the whole heap, and shows `visit` each survivor before any thread goes on.
    pub fn survey(&self, mut visit: impl FnMut(Object)) {
        let tables = &self.heap.tables;
        let mut survey = |stopped: &Stopped| {
            self.heap.collect_stopped(stopped, Generation::All);
            let lines = (tables.start..self.heap.state.lock().space.end()).step_by(LINE);
            lines.flat_map(|line| tables.marks_in_line(line)).for_each(|address| visit(Object::at(address)));
        };
        while self.try_stop(&mut survey).is_none() {}
    }

    /// Runs something while every thread is parked, this one included. It may read the heap, but not allocate.
    pub fn stop_world<R>(&self, mut action: impl FnMut() -> R) -> R {
        std::iter::repeat_with(|| self.try_stop(|_| action())).flatten().next().expect("the attempts never end")
    }

    /// Collects, unless another thread was first; then it waits for that collection and returns false.
    fn try_collect(&self, generation: Generation) -> bool {
        self.try_stop(|stopped| self.heap.collect_stopped(stopped, generation)).is_some()
    }

    fn try_stop<R>(&self, action: impl FnOnce(&Stopped) -> R) -> Option<R> {
        let world = &self.heap.world;
        let first = !world.stopping.swap(true, SeqCst);
        self.blocking(|| {
            if !first {
                return None;
            }
            let stopped = Stopped(world.mutators.lock());
            stopped.mutators().for_each(|mutator| mutator.block.poll.store(1, Relaxed));
            stopped.mutators().for_each(Mutator::wait_until_parked);
            let result = action(&stopped);
            stopped.mutators().for_each(|mutator| mutator.block.poll.store(0, Relaxed));
            let _gate = world.gate.lock();
            world.stopping.store(false, SeqCst);
            world.resumed.notify_all();
            Some(result)
        })
    }

    fn wait_until_parked(&self) {
        let mut since = None;
        while !spin_until(|| !self.running.load(SeqCst)) {
            if since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                self.remind();
                // It sees only one reminder each time that it gets a processor.
                std::thread::sleep(PATIENCE / 50);
            } else {
                std::thread::yield_now();
            }
        }
    }

    /// Sends the [`REMINDER`] to the thread, unless it is parked. Any thread may call this.
    pub fn remind(&self) {
        if self.running.load(SeqCst) {
            // SAFETY: a running mutator is attached, and its thread outlives the reference that the caller holds.
            unsafe { libc::pthread_kill(self.thread.get(), REMINDER) };
        }
    }

    /// Whether the thread runs while it is asked to poll.
    pub fn is_awaited(&self) -> bool {
        self.running.load(Relaxed) && self.block.poll.load(Relaxed) != 0
    }

    /// Makes a zeroed object, or nothing if the heap is full. The record must lie below 4 GiB and outlive the object.
    pub fn allocate(&self, record: &TypeRecord, length: usize) -> Option<Object> {
        let length = if record.element_size == 0 { 0 } else { length };
        let length = u32::try_from(length).ok().filter(|&length| length <= array::MAX_LENGTH)?;
        let record_address = u32::try_from(std::ptr::from_ref(record) as usize).expect("records lie in low memory");
        let object = Object::at(self.allocate_bytes(record.instance_size(length))?);
        // SAFETY: the memory is new, and has the size that the record asks for.
        unsafe {
            *object.field(header::RECORD) = record_address;
            if record.element_size != 0 {
                *object.field(array::LENGTH) = length;
            }
        }
        if record.flags & record_flags::HAS_FINALIZER != 0 {
            self.register_finalizer(object);
        }
        Some(object)
    }

    fn allocate_bytes(&self, size: usize) -> Option<usize> {
        if size > BLOCK {
            let (address, unclean) = self.take(size, |space| Some((space.take_large(size)?, size)))?;
            unclean.into_iter().for_each(clear);
            return Some(address);
        }
        if self.block.cursor.get() + size > self.block.limit.get() {
            self.refill(size)?;
        }
        Some(self.block.cursor.replace(self.block.cursor.get() + size))
    }

    fn refill(&self, size: usize) -> Option<()> {
        let most = if self.heap.stress { size.max(STRESS_RUN) } else { BLOCK };
        let run = self.take(size, |space| {
            let mut run = space.take_run(&self.heap.tables, size, Prefer::EmptyBlocks)?;
            run.range.end = run.range.end.min(run.range.start + most);
            space.young_runs.push(run.range.clone());
            let length = run.range.len();
            Some((run, length))
        })?;
        self.block.cursor.set(run.range.start);
        self.block.limit.set(run.range.end);
        if run.touched {
            clear(run.range);
        }
        Some(())
    }

    /// Takes memory from the space, collecting first if that is due, and in full before giving up.
    fn take<T>(&self, size: usize, take: impl Fn(&mut Space) -> Option<(T, usize)>) -> Option<T> {
        self.poll();
        let mut collected = None;
        loop {
            let mut state = self.heap.state.lock();
            let mut due = state.policy.due(&state.space, size).filter(|_| collected.is_none());
            if due.is_none() {
                if let Some((taken, bytes)) = take(&mut state.space) {
                    state.space.young_bytes += bytes;
                    return Some(taken);
                }
                if collected == Some(Generation::All) {
                    return None;
                }
                due = Some(Generation::All);
            }
            drop(state);
            collected = due.filter(|&generation| self.try_collect(generation));
        }
    }

    /// The write barrier, for a reference just stored at this address, which may lie outside the heap.
    pub fn record_write(&self, slot: usize) {
        let tables = &self.heap.tables;
        if tables.contains(slot) && tables.line(slot).load(Relaxed) == OLD_LINE {
            tables.line(slot).store(DIRTY_LINE, Relaxed);
            self.dirty_lines.borrow_mut().push(slot & !(LINE - 1));
        }
    }

    /// Stores a reference.
    ///
    /// # Safety
    /// The slot must be a reference in a live object, or on this thread's stack.
    pub unsafe fn store(&self, slot: *mut Option<Object>, value: Option<Object>) {
        // SAFETY: the caller vouches for the slot.
        unsafe { AtomicUsize::from_ptr(slot.cast()) }.store(value.map_or(0, Object::address), Release);
        self.record_write(slot as usize);
    }

    /// Moves words that may be references. Other threads see each word whole, and the ranges may overlap.
    ///
    /// # Safety
    /// Both ranges must be valid and aligned, and must hold references at the same offsets.
    pub unsafe fn copy_references(&self, destination: *mut usize, source: *const usize, size: usize) {
        // SAFETY: the caller vouches for the ranges. Being volatile, the moves are not split or turned into `memmove`.
        let copy = |index| unsafe { destination.add(index).write_volatile(source.add(index).read_volatile()) };
        if (destination as usize).wrapping_sub(source as usize) >= size {
            (0..size / 8).for_each(copy);
        } else {
            (0..size / 8).rev().for_each(copy);
        }
        let start = destination as usize;
        // An object is young or old as a whole, so a free first line settles it.
        let tables = &self.heap.tables;
        if size > 0 && tables.contains(start) && tables.line(start).load(Relaxed) != crate::tables::FREE_LINE {
            (start & !(LINE - 1)..start + size).step_by(LINE).for_each(|line| self.record_write(line));
        }
    }
}

fn clear(range: Range<usize>) {
    // SAFETY: the space has just handed this range to the calling thread.
    unsafe { (range.start as *mut u8).write_bytes(0, range.len()) };
}

fn spin_until(condition: impl Fn() -> bool) -> bool {
    (0..SPINS).any(|_| {
        condition() || {
            std::hint::spin_loop();
            false
        }
    })
}

/// Must be inlined: a callee-saved value is then either still in its register, or in the caller's frame.
#[inline(always)]
fn current_registers() -> Parked {
    let mut registers = [0; 6];
    let stack_pointer;
    // SAFETY: this writes six words into a local array of six.
    unsafe {
        asm!(
            "mov [rdi], rbx", "mov [rdi + 8], rbp", "mov [rdi + 16], r12",
            "mov [rdi + 24], r13", "mov [rdi + 32], r14", "mov [rdi + 40], r15",
            "mov rax, rsp",
            in("rdi") registers.as_mut_ptr(), out("rax") stack_pointer, options(nostack, preserves_flags),
        );
    }
    Parked { registers, stack_pointer }
}
