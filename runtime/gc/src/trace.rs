//! Marking, and copying young survivors.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use ferrule_abi::heap::{LARGE_OBJECT, OLD_LINE};
use ferrule_abi::{TypeRecord, record_flags};

use crate::object::Object;
use crate::space::{Prefer, Space};
use crate::tables::{LINE, Tables, set_bits};

/// How many references wait, with their targets being fetched, before they are followed.
const PREFETCH_DEPTH: usize = 16;
/// How many elements of an array are queued at a time, which bounds the work list.
const ARRAY_CHUNK: usize = 512;

/// The address of a reference.
type Slot = *mut usize;

/// One trace of the heap. It exists only while the world is stopped.
pub struct Tracer<'a> {
    tables: &'a Tables,
    space: &'a mut Space,
    copying: bool,
    /// What is left of the run that survivors are copied into.
    destination: Range<usize>,
    slots: Vec<Slot>,
    /// Arrays, with the elements that have yet to be queued.
    arrays: Vec<(Object, Range<usize>)>,
    /// The total size of the objects marked so far.
    pub marked_bytes: usize,
    pub marked_objects: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(tables: &'a Tables, space: &'a mut Space, copying: bool) -> Self {
        let slots = Vec::with_capacity(1024);
        Tracer {
            tables,
            space,
            copying,
            destination: 0..0,
            slots,
            arrays: Vec::new(),
            marked_bytes: 0,
            marked_objects: 0,
        }
    }

    /// Keeps an object where it is. All pinning comes before the first `drain`.
    pub fn pin(&mut self, object: Object) {
        if !self.tables.is_marked(object.address()) {
            self.mark(object, object.size());
        }
    }

    /// Keeps an object alive, and returns where it now is.
    #[inline(always)]
    pub fn keep(&mut self, object: Object) -> Object {
        if let Some(survivor) = self.survivor(object) {
            return survivor;
        }
        let size = object.size();
        // Finalization knows its objects by address.
        let movable = self.copying && size < LARGE_OBJECT && object.record().flags & record_flags::HAS_FINALIZER == 0;
        let object = if movable { self.copy(object, size) } else { object };
        self.mark(object, size);
        object
    }

    /// Where an object now is, if the trace has reached it.
    #[inline(always)]
    pub fn survivor(&self, object: Object) -> Option<Object> {
        if self.tables.is_marked(object.address()) { Some(object) } else { object.forwarded() }
    }

    #[inline(always)]
    fn copy(&mut self, object: Object, size: usize) -> Object {
        if self.destination.len() < size && !self.refill_destination(size) {
            return object;
        }
        let copy = Object::at(self.destination.start);
        self.destination.start += size;
        // SAFETY: the destination is free memory of at least this size.
        unsafe { object.field::<usize>(0).copy_to_nonoverlapping(copy.field(0), size / 8) };
        object.forward_to(copy);
        copy
    }

    #[cold]
    fn refill_destination(&mut self, size: usize) -> bool {
        match self.space.take_run(self.tables, size, Prefer::Holes) {
            Some(run) => self.destination = run.range,
            None => self.copying = false,
        }
        self.copying
    }

    #[inline(always)]
    fn mark(&mut self, object: Object, size: usize) {
        self.tables.mark(object.address());
        self.tables.set_old(object.address(), size);
        self.marked_bytes += size;
        self.marked_objects += 1;
        let record = object.record();
        if record.flags & record_flags::HAS_REFERENCES == 0 {
            return;
        }
        if record.element_size == 0 {
            self.queue_fields(record, object.address());
        } else {
            self.queue_elements(object, 0..object.length() as usize);
        }
    }

    #[inline(always)]
    fn queue(&mut self, address: usize) {
        let slot = address as Slot;
        // SAFETY: the record of a live object says that this is one of its references.
        if unsafe { *slot } != 0 {
            self.slots.push(slot);
        }
    }

    #[inline(always)]
    fn queue_fields(&mut self, record: &TypeRecord, base: usize) {
        for word in set_bits(record.reference_mask) {
            self.queue(base + word * 8);
        }
        for &offset in &record.far_references {
            self.queue(base + offset as usize);
        }
    }

    fn queue_elements(&mut self, array: Object, elements: Range<usize>) {
        let end = elements.end.min(elements.start + ARRAY_CHUNK);
        if end < elements.end {
            self.arrays.push((array, end..elements.end));
        }
        let record = array.record();
        let data = array.address() + record.base_size as usize;
        if record.element_size == 8 {
            (elements.start..end).for_each(|index| self.queue(data + index * 8));
        } else {
            (elements.start..end)
                .for_each(|index| self.queue_fields(record, data + index * record.element_size as usize));
        }
    }

    /// Follows the references in old lines that were written to, and makes them clean again.
    pub fn scan_dirty_lines(&mut self, lines: &[usize]) {
        for (index, &line) in lines.iter().enumerate() {
            if let Some(&ahead) = lines.get(index + 8) {
                prefetch(ahead);
                prefetch(ahead + 64);
            }
            self.scan_line(line);
            if self.slots.len() >= ARRAY_CHUNK {
                self.drain();
            }
        }
    }

    fn scan_line(&mut self, line: usize) {
        self.tables.line(line).store(OLD_LINE, Relaxed);
        if let Some(object) = self.space.large_object(line) {
            return self.queue_within(object, line);
        }
        if let Some(start) = self.tables.previous_mark(line).filter(|&start| start < line) {
            self.queue_within(Object::at(start), line);
        }
        for start in self.tables.marks_in_line(line) {
            self.queue_within(Object::at(start), line);
        }
    }

    /// Queues an object's references, or for an array just those of the elements that touch the line.
    fn queue_within(&mut self, object: Object, line: usize) {
        let record = object.record();
        if record.flags & record_flags::HAS_REFERENCES == 0 {
            return;
        }
        if record.element_size == 0 {
            return self.queue_fields(record, object.address());
        }
        let (data, element) = (object.address() + record.base_size as usize, record.element_size as usize);
        let first = line.saturating_sub(data) / element;
        let end = (line + LINE).saturating_sub(data).div_ceil(element).min(object.length() as usize);
        self.queue_elements(object, first..end);
    }

    /// Follows everything queued, and everything that it leads to.
    pub fn drain(&mut self) {
        loop {
            self.drain_slots();
            let Some((array, elements)) = self.arrays.pop() else { return };
            self.queue_elements(array, elements);
        }
    }

    fn drain_slots(&mut self) {
        let mut waiting = [std::ptr::null_mut(); PREFETCH_DEPTH];
        let (mut head, mut tail) = (0usize, 0usize);
        loop {
            while tail - head < PREFETCH_DEPTH {
                let Some(slot) = self.slots.pop() else { break };
                // SAFETY: `queue` checked the slot.
                prefetch(unsafe { *slot });
                waiting[tail % PREFETCH_DEPTH] = slot;
                tail += 1;
            }
            if head == tail {
                return;
            }
            let slot = waiting[head % PREFETCH_DEPTH];
            head += 1;
            // SAFETY: the slot is in a marked object, which no longer moves, and is not null.
            let target = Object::at(unsafe { *slot });
            let kept = self.keep(target);
            if kept != target {
                // SAFETY: as above.
                unsafe { *slot = kept.address() };
            }
        }
    }
}

#[inline(always)]
fn prefetch(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address as *const i8) };
}
