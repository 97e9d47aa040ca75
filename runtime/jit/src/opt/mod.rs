//! The optimiser. Cranelift's own is switched off: these passes know about checks, objects and memory classes, and
//! they leave instructions in the order that the collector relies on.
//!
//! Passes may leave aliases, dead code and constant branches behind; [`clean`] removes them.

mod clean;
mod dead;
mod devirtualize;
mod duplicate;
mod escape;
mod facts;
mod hoist;
mod induction;
mod instrument;
mod promote;
mod select;
mod simplify;
mod unroll;
mod vectorize;
mod version;

pub use instrument::count_calls;

use crate::Tier;
use crate::context::Context;
use crate::ir::{Cfg, Function, find_loops};
use crate::lower::Effort;
use clean::clean;
use ferrule_types::Result;

/// Each round can uncover another layer of calls to inline or objects to dissolve.
const MAX_ROUNDS: usize = 6;

/// Unrolling an inner loop may leave the one around it to unroll.
const MAX_UNROLLED_DEPTH: usize = 2;

/// Past this many instructions, a function is left as it is and gets the fast register allocator.
const MAX_SIZE: usize = 40_000;

/// Tells how much effort the rest of the compilation deserves.
pub fn optimize(cx: &Context, f: &mut Function, counts_blocks: bool) -> Result<Effort> {
    if cx.tier == Tier::Unoptimized || f.insts.len() > MAX_SIZE {
        instrument::insert_polls(f, &Cfg::new(f), &[]);
        return Ok(Effort::Quick);
    }
    let mut cfg = clean(f);
    let has_cycles = |cfg: &Cfg| cfg.order.iter().any(|&block| cfg.is_cycle_head(block));
    if cx.tier == Tier::First && cx.env.is_some() && (counts_blocks || !has_cycles(&cfg)) {
        // This code will be replaced if it matters, so only its volume counts.
        if !f.slots.is_empty() {
            promote::promote_slots(f, &cfg);
            dead::remove_dead_code(f, &cfg);
        }
        instrument::insert_polls(f, &cfg, &[]);
        return Ok(Effort::Quick);
    }
    if duplicate::thread_jumps(f, &cfg) {
        cfg = clean(f);
    }
    for round in 1..=MAX_ROUNDS {
        let unsettled;
        (cfg, unsettled) = tidy(cx, f, &cfg);
        if round == MAX_ROUNDS {
            break;
        }
        let dissolved = escape::dissolve_objects(cx, f, &cfg)?;
        if devirtualize::bind_calls(cx, f, &cfg)? || duplicate::thread_jumps(f, &cfg) || dissolved {
            cfg = clean(f);
        } else if !unsettled {
            break;
        }
    }
    if select::convert_branches(f, &cfg) {
        cfg = clean(f);
    }
    if has_cycles(&cfg) {
        optimize_loops(cx, f);
    }
    Ok(Effort::Full)
}

/// Promotes and simplifies. Also tells whether doing so again may find more.
fn tidy(cx: &Context, f: &mut Function, cfg: &Cfg) -> (Cfg, bool) {
    let freed_addresses = promote::promote_slots(f, cfg);
    let decided_branches = simplify::simplify(cx, f, cfg);
    (clean(f), freed_addresses || decided_branches)
}

fn optimize_loops(cx: &Context, f: &mut Function) {
    let settle = |f: &mut Function| {
        let cfg = clean(f);
        tidy(cx, f, &cfg);
        find_loops(f)
    };
    let (mut cfg, mut loops) = find_loops(f);
    for _ in 0..MAX_UNROLLED_DEPTH {
        if !unroll::unroll_loops(f, &cfg, &loops) {
            break;
        }
        (cfg, loops) = settle(f);
    }
    hoist::hoist_invariants(cx, f, &cfg, &loops);
    if version::version_loops(cx, f, &cfg, &loops) {
        (cfg, loops) = settle(f);
    }
    for cycle in loops.iter().filter(|cycle| cycle.innermost && !cycle.has_calls(f)).collect::<Vec<_>>() {
        induction::regroup_indices(f, &cfg, cycle);
    }
    instrument::insert_polls(f, &cfg, &loops);
    if duplicate::rotate_loops(f, &cfg, &loops) {
        (cfg, loops) = settle(f);
    }
    vectorize::vectorize_loops(f, &cfg, &loops);
    clean(f);
}
