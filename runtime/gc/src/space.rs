//! Blocks: handing them out, and sorting them again after a collection.

use std::ops::Range;

use crate::object::Object;
use crate::tables::{BLOCK, LINE, LINES_PER_BLOCK, LineSet, Tables};

/// A block with fewer free lines than this is not worth allocating into.
const RECYCLABLE_LINES: usize = LINES_PER_BLOCK / 8;
/// An object above this size could skip too many holes, so it soon settles for an empty block.
const HOLE_OBJECT: usize = 2 * LINE;
/// What the stress mode writes over freed memory: as a header it is neither a record nor a forwarding address.
const POISON: u8 = 0xDA;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Free,
    /// Holds objects that each fit a block, with this many old lines at the last sweep.
    Small {
        old_lines: u16,
    },
    /// The first block of an object that spans several.
    Large {
        blocks: u32,
        old: bool,
    },
    /// A later block of such an object.
    Continued {
        first: u32,
    },
}

#[derive(Clone, Copy)]
struct Block {
    usage: Use,
    /// Written to since the system last zeroed it.
    touched: bool,
}

/// Memory to allocate into.
pub struct Run {
    pub range: Range<usize>,
    /// Whether it still has to be cleared.
    pub touched: bool,
}

/// Whether to use up partly filled blocks before empty ones. Either way, both come before the heap grows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Holes,
    EmptyBlocks,
}

/// The state of every block up to the highest one used.
pub struct Space {
    start: usize,
    capacity: usize,
    blocks: Vec<Block>,
    /// No block below this one is free.
    first_free: usize,
    recyclable: Vec<usize>,
    /// The recyclable block being handed out: its address, its used lines, and the next line to look at.
    holes: Option<(usize, LineSet, usize)>,
    /// The blocks handed out since the last collection.
    young_blocks: Vec<usize>,
    /// The runs that hold young objects, each filled from its start.
    pub young_runs: Vec<Range<usize>>,
    pub young_bytes: usize,
    pub old_bytes: usize,
}

impl Space {
    pub fn new(tables: &Tables) -> Space {
        Space {
            start: tables.start,
            capacity: tables.size / BLOCK,
            blocks: Vec::new(),
            first_free: 0,
            recyclable: Vec::new(),
            holes: None,
            young_blocks: Vec::new(),
            young_runs: Vec::new(),
            young_bytes: 0,
            old_bytes: 0,
        }
    }

    /// The address past the highest block ever used.
    pub fn end(&self) -> usize {
        self.address(self.blocks.len())
    }

    fn address(&self, index: usize) -> usize {
        self.start + index * BLOCK
    }

    /// The object that covers this address, if it spans several blocks.
    pub fn large_object(&self, address: usize) -> Option<Object> {
        let index = (address - self.start) / BLOCK;
        match self.blocks.get(index)?.usage {
            Use::Large { .. } => Some(Object::at(self.address(index))),
            Use::Continued { first } => Some(Object::at(self.address(first as usize))),
            Use::Free | Use::Small { .. } => None,
        }
    }

    /// Finds at least `size` bytes, which must not exceed a block.
    pub fn take_run(&mut self, tables: &Tables, size: usize, prefer: Prefer) -> Option<Run> {
        let lowest_free = self.find_free(1);
        let would_grow = !self.blocks.get(lowest_free).is_some_and(|block| block.touched);
        if (would_grow || prefer == Prefer::Holes)
            && let Some(run) = self.take_hole(tables, size, if size <= HOLE_OBJECT { usize::MAX } else { 1 })
        {
            return Some(run);
        }
        let Some(index) = self.claim(1) else { return self.take_hole(tables, size, usize::MAX) };
        let touched = self.blocks[index].touched;
        self.blocks[index] = Block { usage: Use::Small { old_lines: 0 }, touched: true };
        Some(Run { range: self.address(index)..self.address(index + 1), touched })
    }

    /// Passes over holes that are too small, in the current block and in up to `more_blocks` others. The last block
    /// keeps its holes if none of them fits.
    fn take_hole(&mut self, tables: &Tables, size: usize, mut more_blocks: usize) -> Option<Run> {
        loop {
            if let Some((block, used, next)) = &mut self.holes
                && let Some(gap) = used.gaps(*next).find(|gap| gap.len() * LINE >= size)
            {
                *next = gap.end;
                return Some(Run { range: *block + gap.start * LINE..*block + gap.end * LINE, touched: true });
            }
            more_blocks = more_blocks.checked_sub(1)?;
            let index = self.recyclable.pop()?;
            self.young_blocks.push(index);
            self.holes = Some((self.address(index), tables.used_lines(self.address(index)), 0));
        }
    }

    /// Finds whole blocks for one object. Returns its address, and the parts that still have to be cleared.
    pub fn take_large(&mut self, size: usize) -> Option<(usize, Vec<Range<usize>>)> {
        let count = size.div_ceil(BLOCK);
        let first = self.claim(count)?;
        let address = self.address(first);
        let mut unclean: Vec<Range<usize>> = Vec::new();
        for index in first..first + count {
            if self.blocks[index].touched {
                let range = self.address(index)..self.address(index + 1).min(address + size);
                match unclean.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => unclean.push(range),
                }
            }
            self.blocks[index] = Block { usage: Use::Continued { first: first as u32 }, touched: true };
        }
        self.blocks[first].usage = Use::Large { blocks: count as u32, old: false };
        Some((address, unclean))
    }

    /// The lowest `count` free blocks in a row, which may reach past the last block used.
    fn find_free(&mut self, count: usize) -> usize {
        let taken = self.blocks[self.first_free..].iter().take_while(|block| block.usage != Use::Free).count();
        self.first_free += taken;
        let mut start = self.first_free;
        let mut index = start;
        while index < self.blocks.len() && index - start < count {
            match self.blocks[index].usage {
                Use::Free => index += 1,
                usage => {
                    index += if let Use::Large { blocks, .. } = usage { blocks as usize } else { 1 };
                    start = index;
                }
            }
        }
        start
    }

    fn claim(&mut self, count: usize) -> Option<usize> {
        let first = self.find_free(count);
        if count > self.capacity - first {
            return None;
        }
        if first + count > self.blocks.len() {
            self.blocks.resize(first + count, Block { usage: Use::Free, touched: false });
        }
        self.young_blocks.push(first);
        Some(first)
    }

    /// Sorts the blocks that were handed out since the last collection.
    pub fn sweep_young(&mut self, tables: &Tables, poison: bool) {
        let mut young = std::mem::take(&mut self.young_blocks);
        for index in young.drain(..) {
            self.sweep(tables, index, poison);
        }
        self.young_blocks = young;
        self.begin_cycle();
    }

    /// Sorts every block.
    pub fn sweep_all(&mut self, tables: &Tables, poison: bool) {
        self.young_blocks.clear();
        self.recyclable.clear();
        // Backwards, so that the lowest recyclable block is reused first.
        for index in (0..self.blocks.len()).rev() {
            self.sweep(tables, index, poison);
        }
        self.begin_cycle();
    }

    fn begin_cycle(&mut self) {
        self.holes = None;
        self.young_runs.clear();
        self.young_bytes = 0;
    }

    fn sweep(&mut self, tables: &Tables, index: usize, poison: bool) {
        let address = self.address(index);
        match self.blocks[index].usage {
            Use::Free | Use::Continued { .. } => {}
            Use::Small { old_lines } => {
                let used = tables.used_lines(address);
                let count = used.count();
                self.old_bytes = self.old_bytes + count * LINE - usize::from(old_lines) * LINE;
                self.blocks[index].usage = Use::Small { old_lines: count as u16 };
                if count == 0 {
                    self.free(index..index + 1);
                } else if LINES_PER_BLOCK - count >= RECYCLABLE_LINES {
                    self.recyclable.push(index);
                }
                if poison {
                    poison_gaps(address, used);
                }
            }
            Use::Large { blocks, old } => {
                let size = blocks as usize * BLOCK;
                self.old_bytes -= if old { size } else { 0 };
                if tables.is_marked(address) {
                    self.old_bytes += size;
                    self.blocks[index].usage = Use::Large { blocks, old: true };
                } else {
                    self.free(index..index + blocks as usize);
                }
            }
        }
    }

    fn free(&mut self, indices: Range<usize>) {
        self.first_free = self.first_free.min(indices.start);
        self.blocks[indices].iter_mut().for_each(|block| block.usage = Use::Free);
    }

    /// Gives free blocks back to the system, all but the lowest `keep` bytes of them.
    pub fn release_free(&mut self, tables: &Tables, keep: usize) {
        let is_spare = |block: &Block| block.usage == Use::Free && block.touched;
        let mut spare = self.blocks.iter().enumerate().filter(|(_, block)| is_spare(block));
        let Some((from, _)) = spare.nth(keep / BLOCK) else { return };
        let mut address = self.address(from);
        for group in self.blocks[from..].chunk_by_mut(|a, b| is_spare(a) == is_spare(b)) {
            let end = address + group.len() * BLOCK;
            if is_spare(&group[0]) {
                tables.memory.release(address..end);
                group.iter_mut().for_each(|block| block.touched = false);
            }
            address = end;
        }
    }
}

fn poison_gaps(block: usize, used: LineSet) {
    for gap in used.gaps(0) {
        // SAFETY: the trace has just shown that nothing live touches these lines.
        unsafe { ((block + gap.start * LINE) as *mut u8).write_bytes(POISON, gap.len() * LINE) };
    }
}
