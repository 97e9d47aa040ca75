//! Loop versioning. Tests before an inner loop stand in for the checks of all its iterations, which frees its
//! invariant loads to move out too. If one fails, an untouched cold copy of the loop runs instead.

use super::duplicate::{close_over, copy_blocks, size_of_copy};
use super::hoist::{is_readable, is_speculable, is_typed, null_checked, writes_of};
use super::induction::{Counted, Terms, offset_terms};
use crate::context::Context;
use crate::ir::{Access, Binary, Block, Cfg, Cond, Edge, Exit, Function, Loop, Op, Type, Unary, Value};
use cranelift_entity::EntitySet;

/// The largest loop that is copied, and how many in one function.
const MAX_SIZE: usize = 200;
const MAX_LOOPS: usize = 16;

/// Later loops come first in `loops`, so copying one never disturbs the values of those still to be planned.
pub fn version_loops(cx: &Context, f: &mut Function, cfg: &Cfg, loops: &[Loop]) -> bool {
    let mut versioned = 0;
    for cycle in loops.iter().filter(|cycle| cycle.innermost) {
        let is_small = size_of_copy(f, cycle).is_some_and(|size| size <= MAX_SIZE);
        if versioned == MAX_LOOPS || !is_small || f[cycle.header].cold || cycle.has_calls(f) {
            continue;
        }
        let plan = Plan::new(f, cfg, cycle);
        if plan.is_worthwhile(f) {
            plan.apply(cx, f, cycle);
            versioned += 1;
        }
    }
    versioned > 0
}

#[derive(Default)]
struct Plan {
    /// The instructions that leave the loop, in order. Checks among them become tests.
    moved: Vec<Value>,
    /// The covariance checks of arrays that do not change.
    store_checks: Vec<Value>,
    counted: Option<Counted>,
    /// The bounds checks of the counter plus something invariant.
    ranges: Vec<(Value, Terms)>,
}

impl Plan {
    fn new(f: &Function, cfg: &Cfg, cycle: &Loop) -> Plan {
        let (mut plan, mut moved) = (Plan::default(), EntitySet::new());
        let (writes, checked) = (writes_of(f, cycle), null_checked(f, cfg, cycle.preheader));
        let warm = || cycle.blocks.iter().filter(|&&block| !f[block].cold).flat_map(|&block| &f[block].insts).copied();
        // A check that some iterations skip may be one that would fail, and then every entry would take the slow loop.
        let always = |value: Value| cfg.dominates(f[value].block, cycle.latch);
        for value in warm() {
            let inst = &f[value];
            let moves = inst.args.iter().all(|&arg| moved.contains(arg) || !cycle.contains(f[arg].block))
                && match inst.op {
                    Op::NullCheck | Op::BoundsCheck { .. } | Op::Check(_) => always(value),
                    Op::Load(access) if !access.volatile && access.class.mask() & writes == 0 => {
                        is_readable(f, value, &checked) || always(value) && is_typed(f, value)
                    }
                    _ => is_speculable(f, value),
                };
            if moves {
                moved.insert(value);
                plan.moved.push(value);
            }
        }
        let is_invariant = |value: Value| moved.contains(value) || !cycle.contains(f[value].block);
        plan.counted = Counted::find(f, cfg, cycle, is_invariant).filter(|counted| is_bounded(f, counted));
        for value in warm().filter(|&value| always(value) && !moved.contains(value)) {
            match (f[value].op, &f[value].args[..], &plan.counted) {
                (Op::StoreCheck(_), &[array, _], _) if is_invariant(array) => plan.store_checks.push(value),
                (Op::BoundsCheck { proven: false }, &[index, length], Some(counted))
                    if is_invariant(length) && cfg.dominates(counted.body, f[value].block) =>
                {
                    plan.ranges
                        .extend(offset_terms(f, index, counted.counter, &is_invariant).map(|terms| (value, terms)));
                }
                _ => {}
            }
        }
        plan
    }

    fn is_worthwhile(&self, f: &Function) -> bool {
        !self.ranges.is_empty() || self.moved.iter().any(|&value| matches!(f[value].op, Op::Load(_)))
    }

    fn apply(self, cx: &Context, f: &mut Function, cycle: &Loop) {
        close_over(f, [&cycle.blocks[..]]);
        let copies = copy_blocks(f, &cycle.blocks, true);
        copies.iter().for_each(|&copy| f[copy].cold = true);
        let entry = std::mem::take(&mut f[cycle.preheader].exit);
        let slow = f.new_block_like(copies[0]);
        f[slow].exit = Exit::jump(Edge { block: copies[0], args: entry.edges[0].args.clone() });

        let mut guards = Guards { f, block: cycle.preheader, slow };
        for &value in &self.moved {
            guards.take(value);
        }
        for &check in &self.store_checks {
            guards.take_store_check(cx, check);
        }
        if let Some(counted) = self.counted.filter(|_| !self.ranges.is_empty()) {
            let span = guards.counter_span(&counted);
            self.ranges.iter().for_each(|(check, terms)| guards.cover(*check, terms, span));
        }
        let block = guards.block;
        f[block].exit = entry;
    }
}

/// Whether the counter moves towards its limit in a way that [`Guards::counter_span`] can bound.
fn is_bounded(f: &Function, counted: &Counted) -> bool {
    match (counted.cond, f.as_constant(counted.step)) {
        (Cond::Lt | Cond::Le | Cond::ULt, step) => step.is_none_or(|step| step > 0) && counted.lead >= 0,
        (Cond::Ne, Some(1)) | (Cond::Gt | Cond::Ge, Some(..0)) => counted.lead == 0,
        _ => false,
    }
}

/// Builds the chain of tests. Its sums are 64 bits wide, so none can wrap.
struct Guards<'a> {
    f: &'a mut Function,
    block: Block,
    slow: Block,
}

impl Guards<'_> {
    fn require(&mut self, cond: Cond, left: Value, right: Value) {
        let holds = self.f.push(self.block, Op::Compare(cond), Type::I32, &[left, right]);
        if self.f.as_constant(holds) != Some(1) {
            let next = self.f.new_block_like(self.block);
            self.f[self.block].exit = Exit::branch(holds, next, self.slow);
            self.block = next;
        }
    }

    fn require_constant(&mut self, cond: Cond, left: Value, right: i64) {
        let right = self.f.constant(self.f[left].ty, right);
        self.require(cond, left, right);
    }

    fn unlist(&mut self, value: Value) {
        let block = self.f[value].block;
        self.f[block].insts.retain(|&other| other != value);
    }

    /// Moves an instruction out of the fast loop, behind the test that makes it safe.
    fn take(&mut self, value: Value) {
        self.unlist(value);
        let args = self.f[value].args.clone();
        match self.f[value].op {
            Op::NullCheck => return self.require_constant(Cond::Ne, args[0], 0),
            Op::Check(_) => return self.require_constant(Cond::Eq, args[0], 0),
            Op::Load(_) => self.require_constant(Cond::Ne, args[0], 0),
            Op::BoundsCheck { .. } => {
                self.require(Cond::ULt, args[0], args[1]);
                self.f[value].op = Op::BoundsCheck { proven: true };
            }
            _ => {}
        }
        self.f.extend_block(self.block, vec![value]);
    }

    fn take_store_check(&mut self, cx: &Context, check: Value) {
        let (Op::StoreCheck(accepting), array) = (self.f[check].op, self.f[check].args[0]) else { return };
        let Some(expected) = cx.record(accepting).ok().and_then(|record| cx.value_of(record)) else { return };
        self.unlist(check);
        self.require_constant(Cond::Ne, array, 0);
        let record = self.f.push(self.block, Op::Load(Access::RECORD), Type::I64, &[array]);
        self.require_constant(Cond::Eq, record, expected as i64);
    }

    fn widen(&mut self, value: Value) -> Value {
        self.f.push(self.block, Op::Unary(Unary::SignExtend), Type::I64, &[value])
    }

    fn plus(&mut self, value: Value, constant: i64) -> Value {
        let constant = self.f.constant(Type::I64, constant);
        self.f.push(self.block, Op::Binary(Binary::Add), Type::I64, &[value, constant])
    }

    /// The least value that the counter has in the body, and one more than the greatest.
    fn counter_span(&mut self, counted: &Counted) -> [Value; 2] {
        let (start, limit, step) = (self.widen(counted.start), self.widen(counted.limit), self.widen(counted.step));
        let (least, greatest) = Type::I32.limits();
        if matches!(counted.cond, Cond::Gt | Cond::Ge) {
            let lowest = self.plus(limit, i64::from(counted.cond == Cond::Gt));
            let last = self.f.push(self.block, Op::Binary(Binary::Add), Type::I64, &[lowest, step]);
            self.require_constant(Cond::Ge, last, least);
            return [lowest, self.plus(start, 1)];
        }
        let end = self.plus(limit, i64::from(counted.cond == Cond::Le) - counted.lead);
        if counted.lead != 0 || matches!(counted.cond, Cond::Ne | Cond::ULt) {
            self.require(Cond::Le, start, end);
        }
        if counted.cond == Cond::ULt {
            self.require_constant(Cond::Ge, start, 0);
        }
        self.require_constant(Cond::Gt, step, 0);
        let past = self.f.push(self.block, Op::Binary(Binary::Add), Type::I64, &[end, step]);
        self.require_constant(Cond::Le, past, greatest + 1 - counted.lead);
        [start, end]
    }

    fn cover(&mut self, check: Value, terms: &Terms, span: [Value; 2]) {
        let [first, end] = span.map(|bound| {
            terms.iter().fold(bound, |sum, &(term, subtract)| {
                let term = self.widen(term);
                self.f.push(
                    self.block,
                    Op::Binary(if subtract { Binary::Sub } else { Binary::Add }),
                    Type::I64,
                    &[sum, term],
                )
            })
        });
        let length = self.widen(self.f[check].args[1]);
        self.require_constant(Cond::Ge, first, 0);
        self.require(Cond::Le, end, length);
        self.f[check].op = Op::BoundsCheck { proven: true };
    }
}
