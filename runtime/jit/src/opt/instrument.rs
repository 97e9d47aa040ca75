//! Polls for the collector, and counting towards recompilation.

use super::induction::Counted;
use crate::Symbol;
use crate::context::Context;
use crate::ir::{Access, Callee, Cfg, Cond, ENTRY, Exit, Function, Loop, Op, Results, Type};
use cranelift_entity::EntitySet;
use ferrule_abi::Helper;
use ferrule_types::Member;

/// Puts a poll on every cycle, except counted inner loops that neither call nor wait, and so end by themselves.
pub fn insert_polls(f: &mut Function, cfg: &Cfg, loops: &[Loop]) {
    let is_brief = |cycle: &&Loop| {
        // A counter that steps by one towards a strict limit cannot wrap, even if that limit moves.
        let steps_by_one = |counted: Counted| {
            matches!((counted.cond, f.as_constant(counted.step)), (Cond::Lt, Some(1)) | (Cond::Gt, Some(-1)))
        };
        // Only an odd step is sure to meet a limit exactly.
        let meets_limit = |counted: Counted| {
            counted.cond != Cond::Ne || f.as_constant(counted.step).is_some_and(|step| step % 2 != 0)
        };
        let ends = Counted::find(f, cfg, cycle, |value| !cycle.contains(f[value].block)).is_some_and(meets_limit)
            || Counted::find(f, cfg, cycle, |_| true).is_some_and(steps_by_one);
        // The thread that it waits for may be waiting for the collector.
        let waits = |op| matches!(op, Op::Load(Access { volatile: true, .. }) | Op::Atomic(..) | Op::Fence);
        cycle.innermost && ends && !cycle.has_calls(f) && !cycle.warm_ops(f).any(waits)
    };
    let mut exempt = EntitySet::new();
    exempt.extend(loops.iter().filter(is_brief).map(|cycle| cycle.latch));
    for &block in cfg.order.iter().filter(|&&block| !exempt.contains(block)) {
        if let Some(head) = f[block].exit.edges.iter().map(|edge| edge.block).find(|&to| cfg.retreats(block, to)) {
            let poll = f.push(block, Op::Poll, Type::Void, &[]);
            f[poll].position = f[head].position;
        }
    }
}

/// Makes a method count its calls and polls, and ask to be compiled again on the first call after enough of them.
/// One that counts its blocks needs no count of polls.
/// Tells whether it did; precompiled code with nothing more to gain is left alone.
pub fn count_calls(cx: &Context, f: &mut Function, counts_blocks: bool) -> bool {
    // A huge method would not be optimised, so it is better off with its loops replaced.
    if f.insts.len() > super::MAX_SIZE * 3 / 4 {
        return false;
    }
    let is_final = cx.env.is_none() && !counts_blocks && !may_improve(f);
    if is_final || cx.types.method_name(cx.root) == ".cctor" {
        return false;
    }
    let counter = cx.symbol(f, Symbol::Counter(cx.root));
    let count_down = |f: &mut Function, block| f.push(block, Op::Count { offset: 0, step: -1 }, Type::I32, &[counter]);
    for block in f.blocks.keys().filter(|_| !counts_blocks) {
        for value in std::mem::take(&mut f[block].insts) {
            if f[value].op == Op::Poll {
                count_down(f, block);
            }
            f[block].insts.push(value);
        }
    }
    let (rest, ask) = (f.split_block(ENTRY, 0), f.new_block(None, true));
    let (left, one) = (count_down(f, ENTRY), f.constant(Type::I32, 1));
    let is_due = f.push(ENTRY, Op::Compare(Cond::Le), Type::I32, &[left, one]);
    f[ENTRY].exit = Exit::branch(is_due, ask, rest);
    let method = f.floating(Op::Symbol(Symbol::Id(Member::Method(cx.root))), Type::I32);
    f.push(ask, Op::call(Callee::Helper(Helper::Recompile), Results::default()), Type::Void, &[method]);
    f[ask].exit = Exit::jump(rest);
    true
}

/// Whether a profile, or initialised types, could make better code.
fn may_improve(f: &Function) -> bool {
    let cfg = Cfg::new(f);
    let mut warm = cfg.order.iter().filter(|&&block| !f[block].cold).flat_map(|&block| &f[block].insts);
    let has_guesses = warm.any(|&value| match f[value].op {
        Op::Call { callee, .. } => matches!(callee, Callee::Method(_) | Callee::Virtual(_) | Callee::Delegate(_)),
        Op::Statics { has_initializer, .. } => has_initializer,
        _ => false,
    });
    has_guesses || cfg.order.iter().any(|&block| cfg.is_cycle_head(block))
}
