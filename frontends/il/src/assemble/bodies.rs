//! Parsing of method bodies a little ahead of their use, on other threads. A listing's bodies would take ten times
//! its size in memory if all were parsed at once.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use ferrule_il_syntax::ast::{Item, Unparsed};

use super::Outcome;

/// The bytes of text that one task parses.
const BATCH: usize = 32 << 10;
/// How many batches are parsed ahead, for each thread.
const AHEAD: usize = 4;

type Parsed<'s> = Outcome<Vec<Item<'s>>>;

/// Gives each of some bodies, parsed, in order.
pub(super) struct Bodies<'p, 's> {
    pool: Option<&'p rayon::Scope<'s>>,
    waiting: &'s [Unparsed<'s>],
    started: VecDeque<Receiver<Vec<Parsed<'s>>>>,
    current: Vec<Parsed<'s>>,
    used: usize,
}

/// Calls `consume` with the bodies. Threads take longer to start than a small text takes to parse.
pub(super) fn with_parsed<'s>(waiting: &'s [Unparsed<'s>], consume: impl FnOnce(&mut Bodies<'_, 's>)) {
    let start = |pool: Option<&rayon::Scope<'s>>| {
        consume(&mut Bodies { pool, waiting, started: VecDeque::new(), current: Vec::new(), used: 0 })
    };
    if batch_length(waiting) == waiting.len() { start(None) } else { rayon::in_place_scope(|pool| start(Some(pool))) }
}

fn batch_length(bodies: &[Unparsed]) -> usize {
    let sizes = bodies.iter().scan(0, |size, body| Some(std::mem::replace(size, *size + body.text.len())));
    sizes.take_while(|&size| size < BATCH).count()
}

fn parse_all<'s>(batch: &[Unparsed<'s>]) -> Vec<Parsed<'s>> {
    batch.iter().map(ferrule_il_syntax::parse_body).collect()
}

impl<'s> Bodies<'_, 's> {
    /// The next body, of which there must be one.
    pub fn next(&mut self) -> &Parsed<'s> {
        if self.used == self.current.len() {
            (self.current, self.used) = (self.next_batch(), 0);
        }
        self.used += 1;
        &self.current[self.used - 1]
    }

    fn next_batch(&mut self) -> Vec<Parsed<'s>> {
        let Some(pool) = self.pool else { return parse_all(self.waiting) };
        while self.started.len() < AHEAD * rayon::current_num_threads() {
            let batch;
            (batch, self.waiting) = self.waiting.split_at(batch_length(self.waiting));
            // Freeing the last batch is work too, and this thread has the most to do.
            let (finished, (sender, receiver)) = (std::mem::take(&mut self.current), mpsc::sync_channel(1));
            self.started.push_back(receiver);
            pool.spawn(move |_| {
                drop(finished);
                _ = sender.send(parse_all(batch));
            });
        }
        self.started.pop_front().and_then(|batch| batch.recv().ok()).expect("each task sends its batch")
    }
}
