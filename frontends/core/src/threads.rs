//! The threads of a compilation. Binders and lowering recurse as deep as the source nests, so their stacks are large.

use std::cell::Cell;
use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Compilation, Problem, Source, Span};

/// How deep a language may let a tree grow. Every pass over it has the stack for that.
pub const MAX_TREE_DEPTH: u32 = 50_000;

/// Untouched stack costs nothing. Unoptimised code has larger frames.
const STACK_SIZE: usize = if cfg!(debug_assertions) { 1024 << 20 } else { 512 << 20 };

/// Starting a second thread costs more than it saves on fewer bytes of source.
const PARALLEL_SIZE: usize = 16 << 10;

thread_local! {
    /// Where the stack of one of our threads starts.
    static STACK_START: Cell<Option<usize>> = const { Cell::new(None) };
}

/// A pool that has given its stacks back once it is dropped.
pub(crate) struct Threads {
    pub pool: ThreadPool,
    _workers: Workers,
}

struct Workers(Vec<JoinHandle<()>>);

impl Drop for Workers {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|worker| _ = worker.join());
    }
}

impl Threads {
    /// A thread for each core. With limited address space there is only one, or none.
    pub fn for_sources(sources: &[Source]) -> Option<Threads> {
        let is_large = sources.iter().map(|source| source.text.len()).sum::<usize>() >= PARALLEL_SIZE;
        is_large
            .then(|| Threads::start(ThreadPoolBuilder::new()))
            .flatten()
            .or_else(|| Threads::start(ThreadPoolBuilder::new().num_threads(1)))
    }

    fn start(builder: ThreadPoolBuilder) -> Option<Threads> {
        let mut workers = Workers(Vec::new());
        let builder = builder.spawn_handler(|thread| {
            let work = || {
                STACK_START.set(Some(stack_position()));
                thread.run();
            };
            workers.0.push(std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work)?);
            Ok(())
        });
        Some(Threads { pool: builder.build().ok()?, _workers: workers })
    }
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

impl Compilation<'_> {
    /// Whether the declaration at `span` may be bound from inside the binding of those that need it. Reports if not.
    pub(crate) fn may_recurse(&self, span: Span) -> bool {
        let has_room = STACK_START.get().is_none_or(|start| start.abs_diff(stack_position()) < STACK_SIZE / 3);
        if !has_room {
            self.report_problem(Problem::DependenciesTooDeep, span, &[]);
        }
        has_room
    }
}
