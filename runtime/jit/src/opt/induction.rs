//! Counted loops, and the indices that follow their counters.

use crate::ir::{Binary, Block, Cfg, Cond, ExitKind, Function, Loop, Op, Type, Unary, Value};
use smallvec::SmallVec;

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

/// Values to add, or to subtract if flagged.
pub type Terms = SmallVec<[(Value, bool); 2]>;

/// What an index adds to the counter, if that is invariant.
pub fn offset_terms(
    f: &Function,
    index: Value,
    counter: Value,
    is_invariant: &impl Fn(Value) -> bool,
) -> Option<Terms> {
    let (mut terms, mut index) = (Terms::new(), f.origin(index));
    while index != counter {
        let (Op::Binary(op @ (Binary::Add | Binary::Sub)), &[left, right]) = (f[index].op, &f[index].args[..]) else {
            return None;
        };
        let (rest, term) = if op == Binary::Add && is_invariant(left) { (right, left) } else { (left, right) };
        terms.push((Some(term).filter(|&term| is_invariant(term))?, op == Binary::Sub));
        index = f.origin(rest);
    }
    Some(terms)
}

/// Adds terms to an `I32` at the end of a block.
pub fn add_terms(f: &mut Function, block: Block, value: Value, terms: &Terms) -> Value {
    terms.iter().fold(value, |sum, &(term, subtract)| {
        f.push(block, Op::Binary(if subtract { Binary::Sub } else { Binary::Add }), Type::I32, &[sum, term])
    })
}

/// Adds up the invariant parts of each long index, such as a rectangular array's, before the loop.
pub fn regroup_indices(f: &mut Function, cfg: &Cfg, cycle: &Loop) {
    let Some(counted) = Counted::find(f, cfg, cycle, |value| !cycle.contains(f[value].block)) else { return };
    for &block in &cycle.blocks {
        for value in std::mem::take(&mut f[block].insts) {
            if f[value].op == Op::Unary(Unary::ZeroExtend)
                && f[f[value].args[0]].op != (Op::BoundsCheck { proven: false })
                && let Some(terms) =
                    offset_terms(f, f[value].args[0], counted.counter, &|term| !cycle.contains(f[term].block))
                && terms.len() > 1
            {
                let zero = f.constant(Type::I32, 0);
                let offset = add_terms(f, cycle.preheader, zero, &terms);
                f[value].args[0] = f.push(block, Op::Binary(Binary::Add), Type::I32, &[counted.counter, offset]);
            }
            f[block].insts.push(value);
        }
    }
}
