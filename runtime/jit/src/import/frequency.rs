//! What the counts of a first compilation say about each block of a method.

use super::spans::{is_reached, span_ends};
use crate::profile::Profiles;
use ferrule_verifier::reader::Body;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frequency {
    /// Not worth optimising.
    Cold,
    /// Not worth inlining into.
    Seldom,
    Usual,
    /// In a loop that has hardly run, but may yet.
    Untried,
}

pub struct Frequencies {
    runs: Vec<u64>,
    sample: u64,
    predecessors: Vec<Vec<usize>>,
    pub blocks: Vec<Frequency>,
}

impl Frequencies {
    /// `None` for a method whose blocks have not been counted.
    pub fn of(body: &Body, profiles: &Profiles) -> Option<Frequencies> {
        let (counts, sample) = (profiles.counted_blocks(body.method)?, profiles.least_sample());
        let runs: Vec<u64> = counts.iter().map(|count| count.runs.load(Relaxed).into()).collect();
        let mut predecessors = vec![Vec::new(); runs.len()];
        for block in (0..runs.len()).filter(|&block| is_reached(body, block)) {
            body.successors(block)
                .filter(|&next| is_reached(body, next))
                .for_each(|next| predecessors[next].push(block));
        }
        let mut frequencies = Frequencies { blocks: classify(body, &runs, sample), runs, sample, predecessors };
        frequencies.warm_approaches(body);
        Some(frequencies)
    }

    /// The share of a block's runs that branch to `target` and not to `next`.
    pub fn odds(&self, block: usize, target: usize, next: usize) -> Option<f32> {
        let share = |successor: usize| {
            let is_telling = self.runs[block] >= self.sample && self.predecessors[successor].len() == 1;
            is_telling.then(|| (self.runs[successor] as f32 / self.runs[block] as f32).min(1.0))
        };
        share(target).or_else(|| share(next).map(|share| 1.0 - share))
    }

    /// What is reached only through cold blocks is cold too, so the way to a warm block must not be.
    fn warm_approaches(&mut self, body: &Body) {
        let mut settled = vec![false; self.runs.len()];
        let mut pending = vec![0];
        while let Some(block) = pending.pop() {
            if is_reached(body, block)
                && self.blocks[block] != Frequency::Cold
                && !std::mem::replace(&mut settled[block], true)
            {
                pending.extend(body.successors(block));
            }
        }
        pending.extend((0..settled.len()).filter(|&block| self.blocks[block] != Frequency::Cold));
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut settled[block], true) {
                if self.blocks[block] == Frequency::Cold {
                    self.blocks[block] = Frequency::Seldom;
                }
                pending.extend(&self.predecessors[block]);
            }
        }
    }
}

/// Measures each block against the header of its innermost loop, or else against the method's entry.
fn classify(body: &Body, runs: &[u64], sample: u64) -> Vec<Frequency> {
    let (ends, mut headers) = (span_ends(body), Vec::new());
    let classify = |block: usize| {
        while headers.pop_if(|&mut header: &mut usize| ends[header] <= block).is_some() {}
        headers.extend((ends[block] > 0).then_some(block));
        let usual = runs[headers.last().copied().unwrap_or(0)];
        match runs[block] {
            _ if usual < sample && headers.is_empty() => Frequency::Usual,
            _ if usual < sample => Frequency::Untried,
            runs if runs * 1000 < usual => Frequency::Cold,
            runs if runs * 100 < usual => Frequency::Seldom,
            _ => Frequency::Usual,
        }
    };
    (0..runs.len()).map(classify).collect()
}
