//! Unrolling in full the inner loops that run a few, fixed times. Their counters become constants.

use super::duplicate::{close_over, copy_blocks, size_of_copy};
use super::induction::Counted;
use crate::ir::{Cfg, Function, Loop};

const MAX_TRIPS: usize = 9;
/// The most instructions that one loop, and all of a function's loops, may grow to.
const MAX_SIZE: usize = 320;
const BUDGET: usize = 1200;

pub fn unroll_loops(f: &mut Function, cfg: &Cfg, loops: &[Loop]) -> bool {
    let mut budget = BUDGET;
    let mut chosen = Vec::new();
    for cycle in loops.iter().filter(|cycle| cycle.innermost && !f[cycle.header].cold && !cycle.has_calls(f)) {
        let Some((trips, size)) = count_trips(f, cfg, cycle).zip(size_of_copy(f, cycle)) else { continue };
        if trips * size <= MAX_SIZE.min(budget) {
            budget -= trips * size;
            chosen.push((cycle, trips));
        }
    }
    if chosen.is_empty() {
        return false;
    }
    close_over(f, chosen.iter().map(|(cycle, _)| &cycle.blocks[..]));
    for (cycle, trips) in chosen {
        // Each copy is one iteration before the loop. The test of the last one fails, which leaves the loop unreached.
        let mut way_in = cycle.preheader;
        let latch = cycle.blocks.iter().position(|&block| block == cycle.latch).expect("a loop has its latch");
        for _ in 0..=trips {
            let copies = copy_blocks(f, &cycle.blocks, false);
            f[way_in].exit.edges[0].block = copies[0];
            way_in = copies[latch];
        }
    }
    true
}

/// How often the loop's test passes, if that is known and seldom.
fn count_trips(f: &Function, cfg: &Cfg, cycle: &Loop) -> Option<usize> {
    let counted = Counted::find(f, cfg, cycle, |value| f.as_constant(value).is_some())?;
    let [start, step, limit] = [counted.start, counted.step, counted.limit].map(|value| f.as_constant(value));
    let (first, step, limit) = (start? + counted.lead, step?, limit? as i32);
    (0..=MAX_TRIPS).find(|&trip| {
        let tested = (first + step * trip as i64) as i32;
        let order = if counted.cond.is_unsigned() { (tested as u32).cmp(&(limit as u32)) } else { tested.cmp(&limit) };
        !counted.cond.accepts(order)
    })
}
