//! Running simple array loops sixteen bytes at a time.
//!
//! A loop qualifies if it is one rotated block without checks, steps through arrays of one element type, and carries
//! nothing but its counter and integer sums. A vector loop is put before it, and leaves it the last few iterations.
//! No pass that folds may run afterwards: the rules know only scalars.

use super::induction::{Counted, Terms, add_terms, offset_terms};
use crate::ir::{Access, Binary, Block, Cfg, Cond, Edge, Exit, Function, Inst, Loop, Mem, Op, Type, Unary, Value};
use rustc_hash::FxHashMap;

const WIDTH: i64 = 16;
/// Each pair of streams may need a test for overlap.
const MAX_STREAMS: usize = 8;

pub fn vectorize_loops(f: &mut Function, cfg: &Cfg, loops: &[Loop]) {
    for cycle in loops {
        vectorize(f, cfg, cycle);
    }
}

/// Builds in blocks that nothing reaches until the end, so that it can give up at any point.
fn vectorize(f: &mut Function, cfg: &Cfg, cycle: &Loop) -> Option<()> {
    let is_simple = |&value: &Value| f[value].op.is_removable() || matches!(f[value].op, Op::Store(_));
    let body = &f[cycle.header];
    if cycle.blocks.len() != 2 || body.cold || !f[cycle.latch].insts.is_empty() || !body.insts.iter().all(is_simple) {
        return None;
    }
    let lane = body.insts.iter().find_map(|&value| match f[value].op {
        Op::Load(access) | Op::Store(access) => Some(access.mem),
        _ => None,
    })?;
    let counted = Counted::find(f, cfg, cycle, |value| !cycle.contains(f[value].block))?;
    let step = match (counted.cond, counted.lead, f.as_constant(counted.step)?) {
        (Cond::Lt | Cond::Le, 1, 1) => 1,
        (Cond::Gt | Cond::Ge, -1, -1) => -1,
        _ => return None,
    };
    let [setup, body] = [(); 2].map(|()| f.new_block_like(cycle.header));
    let done = f.add_param(body, Type::I64);
    let (vectors, streams, sums) = (FxHashMap::default(), Vec::new(), Vec::new());
    let mut builder = Vectorizer { f, cycle, counted, step, lane, setup, body, done, vectors, streams, sums };
    builder.find_sums()?;
    builder.translate()?;
    builder.connect()
}

struct Vectorizer<'a> {
    f: &'a mut Function,
    cycle: &'a Loop,
    counted: Counted,
    /// 1 or -1.
    step: i64,
    lane: Mem,
    /// Runs once before the vector loop, which is `body`.
    setup: Block,
    body: Block,
    /// How far the counter has come from its start, as an `I64`.
    done: Value,
    /// The vector for each scalar that has one.
    vectors: FxHashMap<Value, Value>,
    streams: Vec<Stream>,
    sums: Vec<Sum>,
}

/// The elements that one index expression runs through.
struct Stream {
    key: (Value, i32, Terms),
    /// The address of the first vector, and of the current one.
    first: Value,
    current: Value,
    written: bool,
}

/// A parameter of the loop that only accumulates.
struct Sum {
    index: usize,
    op: Binary,
    next: Value,
}

impl Vectorizer<'_> {
    fn lanes(&self) -> i64 {
        WIDTH / i64::from(self.lane.size())
    }

    fn emit(&mut self, block: Block, op: Op, args: &[Value]) -> Value {
        self.f.append_unfolded(block, Inst::new(op, Type::Vector(self.lane), args))
    }

    fn with_constant(&mut self, block: Block, op: Binary, value: Value, constant: i64) -> Value {
        let ty = self.f[value].ty;
        let constant = self.f.constant(ty, constant);
        self.f.push(block, Op::Binary(op), ty, &[value, constant])
    }

    fn is_invariant(&self, value: Value) -> bool {
        !self.cycle.contains(self.f[value].block)
    }

    fn find_sums(&mut self) -> Option<()> {
        for (index, param) in self.f[self.cycle.header].params.clone().into_iter().enumerate() {
            if param == self.counted.counter {
                continue;
            }
            let f = &*self.f;
            let next = f[self.cycle.latch].exit.edges[0].args[index];
            let Op::Binary(op @ (Binary::Add | Binary::Or | Binary::Xor)) = f[next].op else { return None };
            let operands = f[self.cycle.header].insts.iter().flat_map(|&value| &f[value].args);
            let is_private = operands.filter(|&&operand| operand == param || operand == next).count() == 1
                && self.sums.iter().all(|sum| sum.next != next);
            // A floating-point sum must be added up in order.
            let is_whole = matches!((self.lane, f[param].ty), (Mem::I32, Type::I32) | (Mem::I64, Type::I64));
            if !is_private || !is_whole || !f[next].args.contains(&param) {
                return None;
            }
            let partial = self.f.add_param(self.body, Type::Vector(self.lane));
            self.vectors.insert(param, partial);
            self.sums.push(Sum { index, op, next });
        }
        Some(())
    }

    /// Gives a vector to every instruction that can have one; those that nothing needs are removed later.
    fn translate(&mut self) -> Option<()> {
        for value in self.f[self.cycle.header].insts.clone() {
            let Inst { op, args, .. } = self.f[value].clone();
            if let Op::Store(access) = op {
                let operands = [self.address(args[0], access, true)?, self.vector(args[1])?];
                self.f.append_unfolded(
                    self.body,
                    Inst::new(Op::Store(Access { offset: 0, ..access }), Type::Void, &operands),
                );
            } else if let Some(vector) = self.operation(value, op, &args) {
                self.vectors.insert(value, vector);
            }
        }
        Some(())
    }

    fn operation(&mut self, value: Value, op: Op, args: &[Value]) -> Option<Value> {
        use Binary::*;
        // A narrow lane holds only the low bits of its `I32`, which is enough where no high bit can reach them.
        let is_whole = self.lane.size() >= 4;
        let is_integer = is_whole && !self.lane.ty().is_float();
        if !matches!(op, Op::Compare(_)) && self.f[value].ty != self.lane.ty() {
            return None;
        }
        let operands = match op {
            Op::Load(access) => {
                let address = self.address(args[0], access, false)?;
                return Some(self.emit(self.body, Op::Load(Access { offset: 0, ..access }), &[address]));
            }
            Op::Unary(Unary::Narrow(mem)) if mem.size() >= self.lane.size() => return self.vector(args[0]),
            Op::Binary(Shl | Shr | UShr) if is_whole && self.is_invariant(args[1]) => {
                vec![self.vector(args[0])?, args[1]]
            }
            Op::Select if is_integer && matches!(self.f[args[0]].op, Op::Compare(_)) => {
                vec![
                    *self.vectors.get(&args[0]).filter(|_| !self.is_invariant(args[0]))?,
                    self.vector(args[1])?,
                    self.vector(args[2])?,
                ]
            }
            Op::Unary(Unary::Neg | Unary::Not | Unary::Abs | Unary::Sqrt) | Op::Binary(Add | Sub | And | Or | Xor) => {
                self.all_vectors(args)?
            }
            Op::Binary(Mul) if !matches!(self.lane, Mem::I8 | Mem::U8 | Mem::I64) => self.all_vectors(args)?,
            Op::Binary(Div) if self.lane.ty().is_float() => self.all_vectors(args)?,
            Op::Compare(_) if is_integer => self.all_vectors(args)?,
            _ => return None,
        };
        Some(self.emit(self.body, op, &operands))
    }

    fn all_vectors(&mut self, values: &[Value]) -> Option<Vec<Value>> {
        values.iter().map(|&value| self.vector(value)).collect()
    }

    /// A comparison's vector is a mask, not its number, so only a selection may use it.
    fn vector(&mut self, value: Value) -> Option<Value> {
        if self.f[value].ty != self.lane.ty() {
            return None;
        }
        if self.is_invariant(value) && !self.vectors.contains_key(&value) {
            let splat = self.emit(self.setup, Op::Unary(Unary::Splat), &[value]);
            self.vectors.insert(value, splat);
        }
        let is_mask = !self.is_invariant(value) && matches!(self.f[value].op, Op::Compare(_));
        self.vectors.get(&value).copied().filter(|_| !is_mask)
    }

    /// The address of the vector that stands for an access to an element.
    fn address(&mut self, element: Value, access: Access, written: bool) -> Option<Value> {
        let f = &*self.f;
        let (op @ Op::Index { stride, class }, &[array, index]) = (f[element].op, &f[element].args[..]) else {
            return None;
        };
        let is_lane = access.mem != Mem::Ref && access.mem.size() == self.lane.size() && stride == self.lane.size();
        let is_checked = class.is_element() && f[index].op == Op::Unary(Unary::ZeroExtend);
        if !is_lane || !is_checked || access.volatile || !self.is_invariant(array) {
            return None;
        }
        let terms = offset_terms(f, f[index].args[0], self.counted.counter, &|value| self.is_invariant(value))?;
        let key = (array, access.offset, terms);
        if let Some(stream) = self.streams.iter_mut().find(|stream| stream.key == key) {
            stream.written |= written;
            return Some(stream.current);
        }
        let lowest =
            self.with_constant(self.setup, Binary::Add, self.counted.start, (self.step * (self.lanes() - 1)).min(0));
        let index = add_terms(self.f, self.setup, lowest, &key.2);
        let index = self.f.push(self.setup, Op::Unary(Unary::ZeroExtend), Type::I64, &[index]);
        let base = self.f.push(self.setup, op, Type::I64, &[array, index]);
        let first = self.f.push(self.setup, Op::Offset { offset: access.offset, class }, Type::I64, &[base]);
        let current = self.f.push(self.body, op, Type::I64, &[first, self.done]);
        self.streams.push(Stream { key, first, current, written });
        Some(current).filter(|_| self.streams.len() <= MAX_STREAMS)
    }

    /// Puts the vector loop before the scalar one, behind the tests that it needs.
    fn connect(&mut self) -> Option<()> {
        let partials: Vec<Value> =
            self.sums.iter().map(|sum| self.vectors.get(&sum.next).copied()).collect::<Option<_>>()?;
        let (preheader, zero) = (self.cycle.preheader, self.f.constant(Type::I64, 0));
        let scalar = self.f[preheader].exit.edges[0].clone();
        let (spare, least) = (self.iterations_but_one(), self.f.constant(Type::I64, 2 * self.lanes()));
        let is_long = self.f.push(preheader, Op::Compare(Cond::Ge), Type::I32, &[spare, least]);
        self.f[preheader].exit = Exit::branch(is_long, self.setup, scalar.clone());

        let whole = self.with_constant(self.setup, Binary::And, spare, -self.lanes());
        let end = self.with_constant(self.setup, Binary::Mul, whole, self.step);
        let mut entry = Edge { block: self.body, args: [zero].into_iter().collect() };
        for _ in &partials {
            let nothing = self.f.constant(self.lane.ty(), 0);
            entry.args.push(self.emit(self.setup, Op::Unary(Unary::Splat), &[nothing]));
        }
        let overlap = self.overlap();
        self.f[self.setup].exit = Exit::branch(overlap, scalar.clone(), entry);

        let next = self.with_constant(self.body, Binary::Add, self.done, self.step * self.lanes());
        let goes_on = self.f.push(self.body, Op::Compare(Cond::Ne), Type::I32, &[next, end]);
        let again = Edge { block: self.body, args: [next].into_iter().chain(partials.iter().copied()).collect() };
        let after = self.finish(scalar, end, &partials);
        self.f[self.body].exit = Exit::branch(goes_on, again, after);
        Some(())
    }

    /// The scalar loop tests at its bottom, so it must be left at least one iteration.
    fn iterations_but_one(&mut self) -> Value {
        let (block, Counted { start, limit, cond, .. }) = (self.cycle.preheader, &self.counted);
        let ends = if self.step > 0 { [*limit, *start] } else { [*start, *limit] };
        let is_strict = matches!(cond, Cond::Lt | Cond::Gt);
        let ends = ends.map(|end| self.f.push(block, Op::Unary(Unary::SignExtend), Type::I64, &[end]));
        let distance = self.f.push(block, Op::Binary(Binary::Sub), Type::I64, &ends);
        self.with_constant(block, Binary::Add, distance, -i64::from(is_strict))
    }

    /// Whether a stream that is written lies within a vector of another, without being the same.
    fn overlap(&mut self) -> Value {
        let streams = std::mem::take(&mut self.streams);
        let (block, mut any) = (self.setup, self.f.boolean(false));
        for (index, one) in streams.iter().enumerate() {
            for other in streams[..index].iter().filter(|other| one.written || other.written) {
                let distance = self.f.push(block, Op::Binary(Binary::Sub), Type::I64, &[one.first, other.first]);
                let biased = self.with_constant(block, Binary::Add, distance, WIDTH - 1);
                let span = self.f.constant(Type::I64, 2 * WIDTH - 1);
                let is_near = self.f.push(block, Op::Compare(Cond::ULt), Type::I32, &[biased, span]);
                let differs = self.f.push(block, Op::Compare(Cond::Ne), Type::I32, &[one.first, other.first]);
                let overlaps = self.f.push(block, Op::Binary(Binary::And), Type::I32, &[is_near, differs]);
                any = self.f.push(block, Op::Binary(Binary::Or), Type::I32, &[any, overlaps]);
            }
        }
        any
    }

    /// The block that hands the counter and the sums on to the scalar loop.
    fn finish(&mut self, mut scalar: Edge, end: Value, partials: &[Value]) -> Block {
        let (block, ty) = (self.f.new_block_like(self.body), self.lane.ty());
        let moved = self.f.push(block, Op::Unary(Unary::Truncate), Type::I32, &[end]);
        let counter = self.f.push(block, Op::Binary(Binary::Add), Type::I32, &[self.counted.start, moved]);
        let params = self.f[self.cycle.header].params.iter().zip(&mut scalar.args);
        params.filter(|&(&param, _)| param == self.counted.counter).for_each(|(_, arg)| *arg = counter);
        for (sum, &partial) in self.sums.iter().zip(partials) {
            for lane in 0..self.lanes() as u8 {
                let part = self.f.append_unfolded(block, Inst::new(Op::Unary(Unary::Lane(lane)), ty, &[partial]));
                scalar.args[sum.index] = self.f.push(block, Op::Binary(sum.op), ty, &[scalar.args[sum.index], part]);
            }
        }
        self.f[block].exit = Exit::jump(scalar);
        block
    }
}
