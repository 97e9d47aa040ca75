//! What running code has seen: the runs of methods and blocks, and the receivers at each virtual or delegate call.
//!
//! Generated code writes these without synchronisation. A lost update only makes a guess a little worse.

use ferrule_types::{FieldId, MethodId, TypeId, TypeSystem, Unloaded};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering};

/// How many calls and loop iterations make a method hot.
const HOT_COUNT: i32 = 20_000;

/// How many iterations make a loop hot. It is asked for ahead of its callees, which it may well inline.
const HOT_ITERATIONS: u32 = 10_000;

/// A method that has been called this often will soon be called again, so its loops need no replacing.
const MANY_CALLS: i32 = 16;

/// A method that has counted fewer than this when its caller turns hot is not worth inlining.
const RARE_COUNT: i32 = HOT_COUNT / 100;

/// The most receivers that a call tests for before it dispatches.
pub const MAX_GUESSES: usize = 4;

/// The latest type records, or code addresses, at one call.
#[repr(C)]
#[derive(Default)]
pub struct Samples {
    /// How many were ever taken.
    pub count: AtomicU32,
    pub ring: [AtomicU32; Samples::LENGTH],
}

impl Samples {
    pub const LENGTH: usize = 32;
}

/// What a first compilation keeps for a block of IL.
#[repr(C)]
pub struct BlockCount {
    pub runs: AtomicU32,
    /// Where a loop is entered: the runs from which it calls its own function, or asks for one.
    pub due: AtomicU32,
    /// The address of that function, or zero.
    pub code: AtomicU32,
}

/// What to compile next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hot {
    Method,
    /// The loop that is entered at this block.
    Loop(u32),
}

/// The likely receivers of a call, likeliest first.
pub struct Guesses<T> {
    pub receivers: SmallVec<[T; MAX_GUESSES]>,
    /// No other has been seen.
    pub exhaustive: bool,
}

/// How much a method has run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heat {
    Never,
    Rare,
    /// Often, or without being counted.
    Unknown,
}

/// What has happened to a `readonly` static since it was initialised.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReadOnly {
    ReliedOn,
    Replaced,
}

#[derive(Default)]
pub struct Profiles {
    /// Each loop is asked for in its second iteration.
    eager_loops: bool,
    /// The methods that have been compiled or inlined without a counter.
    uncounted: Mutex<FxHashSet<MethodId>>,
    /// The methods whose optimised code has often gone where the counts said that it would not.
    distrusted: Mutex<FxHashSet<MethodId>>,
    statics: Mutex<FxHashMap<FieldId, ReadOnly>>,
    counters: Mutex<FxHashMap<MethodId, Box<AtomicI32>>>,
    blocks: Mutex<FxHashMap<MethodId, Arc<[BlockCount]>>>,
    samples: Mutex<FxHashMap<(MethodId, u32), Box<Samples>>>,
    /// The classes that compiled code allocates and that `allocated` does not show yet.
    newly_allocated: Mutex<Vec<TypeId>>,
    /// For each class or interface, the first few classes below it that compiled code allocates.
    allocated: Mutex<FxHashMap<TypeId, SmallVec<[TypeId; MAX_GUESSES + 1]>>>,
}

impl Profiles {
    /// Fewer runs of a block than this say nothing of the runs to come.
    pub fn least_sample(&self) -> u64 {
        if self.eager_loops { 1 } else { 100 }
    }

    /// Samples may go on naming what is freed; the machine checks them before they become guesses.
    pub fn forget(&self, unloaded: Unloaded) {
        self.uncounted.lock().retain(|&method| !unloaded.has_method(method));
        self.distrusted.lock().retain(|&method| !unloaded.has_method(method));
        self.statics.lock().retain(|&field, _| !unloaded.has_field(field));
        self.counters.lock().retain(|&method, _| !unloaded.has_method(method));
        self.samples.lock().retain(|&(method, _), _| !unloaded.has_method(method));
        self.blocks.lock().retain(|&method, _| !unloaded.has_method(method));
        self.newly_allocated.lock().retain(|&class| !unloaded.has_type(class));
        self.allocated.lock().retain(|&supertype, below| {
            below.retain(|&mut class| !unloaded.has_type(class));
            !unloaded.has_type(supertype)
        });
    }

    pub fn new(eager_loops: bool) -> Profiles {
        Profiles { eager_loops, ..Profiles::default() }
    }

    /// The address of the `i32` that a method counts down.
    pub fn counter(&self, method: MethodId) -> u64 {
        self.counters.lock().entry(method).or_insert_with(|| Box::new(HOT_COUNT.into())).as_ptr() as u64
    }

    /// Keeps a method from asking to be compiled again. False if it has asked already.
    pub fn stop_counting(&self, method: MethodId) -> bool {
        self.counters.lock().get(&method).is_some_and(|left| left.swap(i32::MAX, Ordering::Relaxed) <= HOT_COUNT)
    }

    /// The address of a [`BlockCount`] for each of a method's blocks.
    pub fn block_counts(&self, method: MethodId, blocks: u32) -> u64 {
        let due = if self.eager_loops { 2 } else { HOT_ITERATIONS };
        let count = |_| BlockCount { runs: 0.into(), due: due.into(), code: 0.into() };
        self.blocks.lock().entry(method).or_insert_with(|| (0..blocks).map(count).collect()).as_ptr() as u64
    }

    pub fn counted_blocks(&self, method: MethodId) -> Option<Arc<[BlockCount]>> {
        self.blocks.lock().get(&method).cloned()
    }

    /// Decides what to compile for a loop that is due, given whether its method has been compiled again already.
    pub fn hot_loop(&self, method: MethodId, entry: u32, is_replaced: bool) -> Option<Hot> {
        let counts = self.counted_blocks(method)?;
        let (count, counters) = (&counts[entry as usize], self.counters.lock());
        let calls_left = counters.get(&method).filter(|_| !is_replaced);
        // The counter is zero if the next call is to ask for the method, and very high once it has been asked for.
        let left = calls_left.map(|left| left.load(Ordering::Relaxed)).filter(|&left| left > 0);
        let calls = left.map_or(0, |left| HOT_COUNT - left);
        if (0..MANY_CALLS).contains(&calls) {
            count.due.store(u32::MAX, Ordering::Relaxed);
            calls_left.inspect(|left| left.store(0, Ordering::Relaxed));
            return Some(Hot::Loop(entry));
        }
        count.due.store(count.runs.load(Ordering::Relaxed).saturating_add(HOT_ITERATIONS), Ordering::Relaxed);
        calls_left.inspect(|left| left.store(i32::MAX, Ordering::Relaxed));
        (calls > 0).then_some(Hot::Method)
    }

    /// Has a loop call its own function from now on.
    pub fn replace_loop(&self, method: MethodId, entry: u32, code: u32) {
        if let Some(counts) = self.counted_blocks(method) {
            counts[entry as usize].code.store(code, Ordering::Release);
            counts[entry as usize].due.store(0, Ordering::Release);
        }
    }

    pub fn distrust(&self, method: MethodId) {
        self.distrusted.lock().insert(method);
    }

    pub fn trusts(&self, method: MethodId) -> bool {
        !self.distrusted.lock().contains(&method)
    }

    /// Whether a `readonly` static may be taken as constant. With `relies`, it can then never be replaced.
    pub fn fold_static(&self, field: FieldId, relies: bool) -> bool {
        let mut statics = self.statics.lock();
        if relies {
            statics.entry(field).or_insert(ReadOnly::ReliedOn);
        }
        statics.get(&field) != Some(&ReadOnly::Replaced)
    }

    /// Has a `readonly` static taken as constant no more. False if code relies on it already.
    pub fn unfold_static(&self, field: FieldId) -> bool {
        *self.statics.lock().entry(field).or_insert(ReadOnly::Replaced) == ReadOnly::Replaced
    }

    pub fn note_uncounted(&self, method: MethodId) {
        self.uncounted.lock().insert(method);
    }

    /// What the counters say of a callee, if its caller has been running with one.
    pub fn heat(&self, caller: MethodId, callee: MethodId) -> Heat {
        let counters = self.counters.lock();
        if !counters.contains_key(&caller) || self.uncounted.lock().contains(&callee) {
            return Heat::Unknown;
        }
        match counters.get(&callee).map(|left| left.load(Ordering::Relaxed)) {
            None => Heat::Never,
            Some(left) if (HOT_COUNT - RARE_COUNT..=HOT_COUNT).contains(&left) => Heat::Rare,
            Some(_) => Heat::Unknown,
        }
    }

    /// The address of the [`Samples`] for a call.
    pub fn samples(&self, method: MethodId, il_offset: u32) -> u64 {
        std::ptr::from_ref::<Samples>(self.samples.lock().entry((method, il_offset)).or_default()) as u64
    }

    /// The samples that are common at a call; `None` if it has not run.
    pub fn common_samples(&self, method: MethodId, il_offset: u32) -> Option<Guesses<u32>> {
        let samples = self.samples.lock();
        let ring = &samples.get(&(method, il_offset))?.ring;
        let mut taken: Vec<u32> =
            ring.iter().map(|sample| sample.load(Ordering::Relaxed)).filter(|&s| s != 0).collect();
        taken.sort_unstable();
        let mut runs: Vec<&[u32]> = taken.chunk_by(u32::eq).collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        let is_common = |run: &&&[u32]| runs.len() <= 2 || run.len() * 7 >= taken.len();
        let receivers: SmallVec<_> = runs.iter().filter(is_common).take(MAX_GUESSES).map(|run| run[0]).collect();
        (!taken.is_empty()).then(|| Guesses { exhaustive: receivers.len() == runs.len(), receivers })
    }

    /// Notes that a class is allocated. Its supertypes are loaded only if a guess is ever wanted.
    pub fn note_allocation(&self, class: TypeId) {
        self.newly_allocated.lock().push(class);
    }

    fn list_under_supertypes(&self, types: &TypeSystem, class: TypeId) {
        if self.allocated.lock().get(&class).is_some_and(|below| below.contains(&class) || below.len() > MAX_GUESSES) {
            return;
        }
        let supertypes = [types.ancestors(class), types.interfaces(class)].into_iter().flatten().flatten();
        let mut allocated = self.allocated.lock();
        for &supertype in supertypes {
            let below = allocated.entry(supertype).or_default();
            if below.len() <= MAX_GUESSES {
                below.push(class);
            }
        }
    }

    /// The classes allocated so far that have this supertype, if they are few.
    pub fn allocated_below(
        &self,
        types: &TypeSystem,
        supertype: TypeId,
    ) -> Option<SmallVec<[TypeId; MAX_GUESSES + 1]>> {
        let classes = std::mem::take(&mut *self.newly_allocated.lock());
        classes.into_iter().for_each(|class| self.list_under_supertypes(types, class));
        self.allocated.lock().get(&supertype).filter(|below| below.len() <= MAX_GUESSES).cloned()
    }
}
