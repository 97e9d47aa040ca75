//! The heap's address range and its two side tables: a state per line, and a mark bit per word.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use ferrule_abi::heap::{LINE_SHIFT, OLD_LINE};

use crate::memory::Mapping;

pub const LINE: usize = 1 << LINE_SHIFT;
pub const BLOCK: usize = 32 * 1024;
pub const LINES_PER_BLOCK: usize = BLOCK / LINE;
const HUGE_PAGE: usize = 2 * 1024 * 1024;
/// The bytes of heap that one word of mark bits covers.
const MARK_SPAN: usize = 64 * 8;

/// A line that is empty or holds only young objects.
pub const FREE_LINE: u8 = 0;
/// An old line that has been written to and logged.
pub const DIRTY_LINE: u8 = 2;

/// All addresses passed to these methods lie in the heap.
pub struct Tables {
    pub memory: Mapping,
    pub start: usize,
    pub size: usize,
    /// Biased, so that `address >> LINE_SHIFT` indexes it.
    pub lines: usize,
    /// Biased, so that `address / MARK_SPAN` indexes it.
    marks: usize,
}

impl Tables {
    pub fn reserve(limit: usize) -> io::Result<Tables> {
        let size = limit.max(2 * HUGE_PAGE).next_multiple_of(HUGE_PAGE);
        let memory = Mapping::new(HUGE_PAGE + size + size / LINE + size / 64)?;
        let start = memory.start().next_multiple_of(HUGE_PAGE);
        // A short program should not pay for clearing a huge page.
        memory.prefer_huge_pages(start + HUGE_PAGE..start + size);
        let lines = (start + size).wrapping_sub(start / LINE);
        let marks = (start + size + size / LINE).wrapping_sub(start / 64);
        Ok(Tables { memory, start, size, lines, marks })
    }

    pub fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    pub fn line(&self, address: usize) -> &AtomicU8 {
        debug_assert!(self.contains(address));
        // SAFETY: the table has a byte for every line of the heap.
        unsafe { AtomicU8::from_ptr(self.lines.wrapping_add(address / LINE) as *mut u8) }
    }

    /// A snapshot of which lines of a block are in use, as a bit each.
    pub fn used_lines(&self, block: usize) -> LineSet {
        let mut set = [0; LINES_PER_BLOCK / 64];
        for (group, address) in (block..block + BLOCK).step_by(8 * LINE).enumerate() {
            // SAFETY: a block's line states are aligned to their number. A barrier may turn an old line dirty
            // meanwhile, and both count as used.
            let states = unsafe { AtomicU64::from_ptr(self.line(address).as_ptr().cast()) }.load(Relaxed);
            let used = (states | states >> 1) & 0x0101_0101_0101_0101;
            // The product gathers the low bit of each byte into the top byte.
            set[group / 8] |= (used.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (group % 8 * 8);
        }
        LineSet(set)
    }

    /// Marks every line that the range touches as old.
    #[inline]
    pub fn set_old(&self, start: usize, size: usize) {
        let last = start + size - 1;
        self.line(start).store(OLD_LINE, Relaxed);
        self.line(last).store(OLD_LINE, Relaxed);
        if size > LINE {
            self.fill_lines(start..last, OLD_LINE);
        }
    }

    fn fill_lines(&self, range: Range<usize>, state: u8) {
        // SAFETY: the range is in the heap, and only the collector, with the world stopped, fills lines.
        unsafe { self.line(range.start).as_ptr().write_bytes(state, range.end / LINE - range.start / LINE) };
    }

    fn mark_word(&self, address: usize) -> &AtomicU64 {
        debug_assert!(self.contains(address));
        // SAFETY: the table has a bit for every word of the heap.
        unsafe { AtomicU64::from_ptr(self.marks.wrapping_add(address / MARK_SPAN * 8) as *mut u64) }
    }

    #[inline]
    pub fn is_marked(&self, address: usize) -> bool {
        self.mark_word(address).load(Relaxed) >> (address / 8 % 64) & 1 != 0
    }

    #[inline]
    pub fn mark(&self, address: usize) {
        let word = self.mark_word(address);
        word.store(word.load(Relaxed) | 1 << (address / 8 % 64), Relaxed);
    }

    /// The last marked address at or before this one, within its block.
    pub fn previous_mark(&self, address: usize) -> Option<usize> {
        let mut span = address & !(MARK_SPAN - 1);
        let mut bits = self.mark_word(address).load(Relaxed) & (u64::MAX >> (63 - address / 8 % 64));
        while bits == 0 {
            if span.is_multiple_of(BLOCK) {
                return None;
            }
            span -= MARK_SPAN;
            bits = self.mark_word(span).load(Relaxed);
        }
        Some(span + bits.ilog2() as usize * 8)
    }

    /// The marked addresses in the line that starts here.
    pub fn marks_in_line(&self, line: usize) -> impl Iterator<Item = usize> + use<> {
        let bits = self.mark_word(line).load(Relaxed) >> (line / 8 % 64) & ((1 << (LINE / 8)) - 1);
        set_bits(bits).map(move |bit| line + bit * 8)
    }

    /// Makes everything below `end` young again.
    pub fn clear(&self, end: usize) {
        self.fill_lines(self.start..end, FREE_LINE);
        // SAFETY: as for `fill_lines`.
        unsafe { self.mark_word(self.start).as_ptr().write_bytes(0, (end - self.start) / MARK_SPAN) };
    }
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let bit = bits.trailing_zeros();
            bits &= bits - 1;
            bit as usize
        })
    })
}

/// A set of the lines of one block.
#[derive(Clone, Copy)]
pub struct LineSet([u64; LINES_PER_BLOCK / 64]);

impl LineSet {
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The stretches of lines outside the set, from this line on.
    pub fn gaps(self, from: usize) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(self.next_gap(from), move |gap| self.next_gap(gap.end))
    }

    fn next_gap(&self, from: usize) -> Option<Range<usize>> {
        let start = self.find(from, u64::MAX)?;
        Some(start..self.find(start, 0).unwrap_or(LINES_PER_BLOCK))
    }

    fn find(&self, from: usize, invert: u64) -> Option<usize> {
        (from / 64..self.0.len()).find_map(|index| {
            let skipped = if index == from / 64 { from % 64 } else { 0 };
            set_bits((self.0[index] ^ invert) >> skipped).next().map(|bit| index * 64 + skipped + bit)
        })
    }
}
