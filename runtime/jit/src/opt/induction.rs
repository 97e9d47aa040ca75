//! Counted loops.

use crate::ir::{Binary, Block, Cfg, Cond, ExitKind, Function, Loop, Op, Type, Value};

/// A loop that goes on only while `counter + lead` stands in some relation to `limit`.
pub struct Counted {
    /// An `I32` parameter of the header.
    pub counter: Value,
    pub start: Value,
    /// What each iteration adds.
    pub step: Value,
    pub lead: i64,
    pub cond: Cond,
    pub limit: Value,
    /// The block that follows the test when it passes.
    pub body: Block,
}

impl Counted {
    /// Finds a test that every iteration makes, given which values are the same in all of them.
    pub fn find(f: &Function, cfg: &Cfg, cycle: &Loop, is_invariant: impl Fn(Value) -> bool) -> Option<Counted> {
        let at = |block: Block| {
            let exit = &f[block].exit;
            let test = &f[*exit.args.first().filter(|_| exit.kind == ExitKind::Branch)?];
            let Op::Compare(cond) = test.op else { return None };
            let (cond, body) = match [0, 1].map(|index| cycle.contains(exit.edges[index].block)) {
                [true, false] => (cond, exit.edges[0].block),
                [false, true] => (cond.negated(Type::I32), exit.edges[1].block),
                _ => return None,
            };
            let (left, right) = (test.args[0], test.args[1]);
            let (cond, tested, limit) =
                if is_invariant(right) { (cond, left, right) } else { (cond.swapped(), right, left) };
            let (counter, lead) = f.as_sum(tested);
            let index = f[cycle.header].params.iter().position(|&param| param == counter)?;
            let [start, next] = [cycle.preheader, cycle.latch].map(|from| f[from].exit.edges[0].args[index]);
            let step = match (f[next].op, &f[next].args[..]) {
                (Op::Binary(Binary::Add), &[base, step]) if base == counter && is_invariant(step) => step,
                _ => return None,
            };
            let is_usable = f[counter].ty == Type::I32
                && is_invariant(limit)
                && cond != Cond::Eq
                && cfg.predecessors(body).len() == 1;
            is_usable.then_some(Counted { counter, start, step, lead, cond, limit, body })
        };
        cycle.blocks.iter().filter(|&&block| cfg.dominates(block, cycle.latch)).find_map(|&block| at(block))
    }
}
