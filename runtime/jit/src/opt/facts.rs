//! What is known about integers at a point: each value's range, and the comparisons on the way there.

use crate::ir::{Access, Binary, Cond, Function, Op, Type, Unary, Value};
use cranelift_entity::SecondaryMap;
use ferrule_abi::array::MAX_LENGTH;

/// The least and greatest values, as signed numbers.
pub type Range = (i64, i64);

/// How many of the latest facts a question looks at.
const HORIZON: usize = 32;

#[derive(Default)]
pub struct Facts {
    /// The latest fact that holds here. Each links to the one before, so a block can start from its dominator's.
    pub latest: Option<usize>,
    facts: Vec<Fact>,
    ranges: SecondaryMap<Value, Option<Range>>,
}

struct Fact {
    cond: Cond,
    left: Value,
    right: Value,
    previous: Option<usize>,
}

// Two integers stand in one of five ways: equal, or less or greater when signed and, apart from that, when unsigned.
const EQUAL: u8 = 1;
const LESS_BELOW: u8 = 2;
const LESS_ABOVE: u8 = 4;
const GREATER_BELOW: u8 = 8;
const GREATER_ABOVE: u8 = 16;
const LESS: u8 = LESS_BELOW | LESS_ABOVE;
const GREATER: u8 = GREATER_BELOW | GREATER_ABOVE;

fn orderings(cond: Cond) -> u8 {
    match cond {
        Cond::Eq => EQUAL,
        Cond::Ne => LESS | GREATER,
        Cond::Lt => LESS,
        Cond::Le => LESS | EQUAL,
        Cond::Gt => GREATER,
        Cond::Ge => GREATER | EQUAL,
        Cond::ULt => LESS_BELOW | GREATER_BELOW,
        Cond::ULe => LESS_BELOW | GREATER_BELOW | EQUAL,
        Cond::UGt => LESS_ABOVE | GREATER_ABOVE,
        Cond::UGe => LESS_ABOVE | GREATER_ABOVE | EQUAL,
    }
}

impl Facts {
    pub fn assume(&mut self, f: &Function, cond: Cond, left: Value, right: Value) {
        self.facts.push(Fact { cond, left: f.origin(left), right: f.origin(right), previous: self.latest });
        self.latest = Some(self.facts.len() - 1);
    }

    /// Takes a condition to be 1 or 0 from here on.
    pub fn assume_condition(&mut self, f: &mut Function, condition: Value, holds: bool) {
        match (f[condition].op, &f[condition].args[..]) {
            (Op::Compare(cond), &[left, right]) if !f[left].ty.is_float() => {
                self.assume(f, if holds { cond } else { cond.negated(Type::I32) }, left, right);
            }
            _ => {
                let zero = f.boolean(false);
                self.assume(f, if holds { Cond::Ne } else { Cond::Eq }, condition, zero);
            }
        }
    }

    /// The facts, each both ways round.
    fn relations(&self) -> impl Iterator<Item = (Cond, Value, Value)> {
        let chain = std::iter::successors(self.latest, |&index| self.facts[index].previous).take(HORIZON);
        chain
            .map(|index| &self.facts[index])
            .flat_map(|x| [(x.cond, x.left, x.right), (x.cond.swapped(), x.right, x.left)])
    }

    pub fn decide(&self, f: &Function, cond: Cond, left: Value, right: Value) -> Option<bool> {
        let (a, b) = (self.range(f, left), self.range(f, right));
        let (left, right) = (f.origin(left), f.origin(right));
        let when = |possible: bool, orderings: u8| if possible { orderings } else { 0 };
        let mut possible = when(a.0 <= b.1 && b.0 <= a.1, EQUAL)
            | when(a.0 < b.1, LESS_BELOW | when(a.0 < 0 && b.1 >= 0, LESS_ABOVE))
            | when(a.1 > b.0, GREATER_ABOVE | when(a.1 >= 0 && b.0 < 0, GREATER_BELOW));
        for (known, _, _) in self.relations().filter(|&(_, x, y)| (x, y) == (left, right)) {
            possible &= orderings(known);
        }
        if possible & orderings(cond) == 0 { Some(false) } else { (possible & !orderings(cond) == 0).then_some(true) }
    }

    /// Also sees through constant offsets, as in `i + 1 < length` from `i < length - 1`.
    pub fn proves_index(&self, f: &Function, index: Value, length: Value) -> bool {
        if self.decide(f, Cond::ULt, index, length) == Some(true) {
            return true;
        }
        let ((base, offset), length) = (self.exact_sum(f, index), f.origin(length));
        let bounds_base = |(cond, left, right)| {
            let ((left, added), (right, spare)) = (self.exact_sum(f, left), self.exact_sum(f, right));
            let strict = cond == Cond::Lt || cond == Cond::ULt && right == length && spare == 0;
            (strict || cond == Cond::Le)
                && (left, right) == (base, length)
                && offset + spare - added < i64::from(strict)
        };
        self.range(f, index).0 >= 0 && (base == length && offset < 0 || self.relations().any(bounds_base))
    }

    /// Splits off a constant that was added to an `I32` without wrapping.
    fn exact_sum(&self, f: &Function, value: Value) -> (Value, i64) {
        let value = f.origin(value);
        let (base, addend) = f.as_sum(value);
        if f[value].ty == Type::I32 && self.ranges[value].is_some() { (f.origin(base), addend) } else { (value, 0) }
    }

    fn range_anywhere(&self, f: &Function, value: Value) -> Range {
        f.as_constant(value).map(|bits| (bits, bits)).or(self.ranges[value]).unwrap_or(f[value].ty.limits())
    }

    pub fn range(&self, f: &Function, value: Value) -> Range {
        let (mut least, mut greatest) = self.range_anywhere(f, value);
        if least == greatest {
            return (least, greatest);
        }
        let value = f.origin(value);
        for (cond, _, other) in self.relations().filter(|&(_, left, _)| left == value) {
            let (low, high) = self.range_anywhere(f, other);
            let (low, high) = match cond {
                Cond::Eq => (low, high),
                Cond::Ne if (low, high) == (least, least) => (least.saturating_add(1), greatest),
                Cond::Lt => (least, high.saturating_sub(1)),
                Cond::Le => (least, high),
                Cond::Gt => (low.saturating_add(1), greatest),
                Cond::Ge => (low, greatest),
                Cond::ULt if low >= 0 => (0, high - 1),
                Cond::ULe if low >= 0 => (0, high),
                _ => continue,
            };
            (least, greatest) = (least.max(low), greatest.min(high));
        }
        // An empty range means dead code, where anything goes.
        (least.min(greatest), greatest)
    }

    pub fn set_range(&mut self, value: Value, range: Range) {
        self.ranges[value] = Some(range);
    }

    /// Works out the range of an instruction's result.
    pub fn learn(&mut self, f: &Function, value: Value) {
        if matches!(f[value].ty, Type::I32 | Type::I64)
            && let Some(range) = self.result_range(f, value)
        {
            self.set_range(value, range);
        }
    }

    fn result_range(&self, f: &Function, value: Value) -> Option<Range> {
        let inst = &f[value];
        let operand = |index: usize| self.range(f, inst.args[index]);
        match inst.op {
            Op::Load(Access::LENGTH) => Some((0, MAX_LENGTH.into())),
            Op::Load(Access { mem, .. }) | Op::Unary(Unary::Narrow(mem)) => mem.narrow_limits(),
            Op::Compare(_) | Op::IsInstance(_) | Op::Overflows { .. } => Some((0, 1)),
            Op::Unary(Unary::LeadingZeros | Unary::TrailingZeros | Unary::PopCount) => Some((0, 64)),
            Op::Unary(Unary::SignExtend) => Some(operand(0)),
            Op::Unary(Unary::ZeroExtend) => {
                Some(operand(0)).filter(|range| range.0 >= 0).or(Some((0, u32::MAX.into())))
            }
            Op::Unary(Unary::Truncate) => Some(operand(0)).filter(|&range| contains(Type::I32.limits(), range)),
            Op::BoundsCheck { .. } => Some(operand(0)),
            Op::Select => Some(union(operand(1), operand(2))),
            Op::Binary(op) => binary_range(op, inst.ty, operand(0), operand(1)),
            _ => None,
        }
    }
}

pub fn contains(outer: Range, inner: Range) -> bool {
    outer.0 <= inner.0 && inner.1 <= outer.1
}

pub fn union(left: Range, right: Range) -> Range {
    (left.0.min(right.0), left.1.max(right.1))
}

/// `None` if the result may wrap, or nothing is known.
pub fn binary_range(op: Binary, ty: Type, a: Range, b: Range) -> Option<Range> {
    let count = (b.0 == b.1).then_some(b.0 as u32 % ty.bits());
    let range = match op {
        Binary::Add => (a.0.checked_add(b.0)?, a.1.checked_add(b.1)?),
        Binary::Sub => (a.0.checked_sub(b.1)?, a.1.checked_sub(b.0)?),
        Binary::Mul if a.0 >= 0 && b.0 >= 0 => (a.0.checked_mul(b.0)?, a.1.checked_mul(b.1)?),
        Binary::Shl if a.0 >= 0 => binary_range(Binary::Mul, ty, a, (1 << count?, 1 << count?))?,
        Binary::And => (0, [a, b].into_iter().filter(|range| range.0 >= 0).map(|range| range.1).min()?),
        Binary::Or | Binary::Xor if a.0 >= 0 && b.0 >= 0 => (0, i64::MAX >> ((a.1 | b.1).leading_zeros() - 1)),
        Binary::Shr => (a.0 >> count?, a.1 >> count?),
        Binary::UShr if a.0 >= 0 => (0, a.1 >> count.unwrap_or(0)),
        Binary::UShr => (0, (ty.unsigned(-1) >> count.filter(|&count| count > 0)?) as i64),
        Binary::Div | Binary::UDiv if a.0 >= 0 && b.0 > 0 => (0, a.1 / b.0),
        Binary::URem if b.0 >= 0 => (0, (b.1 - 1).max(0)),
        Binary::Rem if b.0 > 0 => (1 - b.1, b.1 - 1),
        _ => return None,
    };
    contains(ty.limits(), range).then_some(range)
}
