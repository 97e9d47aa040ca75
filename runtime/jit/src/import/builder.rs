//! Appending instructions and blocks to a function.

use crate::context::Context;
use crate::ir::{
    Access, Binary, Block, Callee, Class, Cond, ENTRY, Edge, Exit, ExitKind, Function, Handler, Inst, Known, Op,
    Region, RegionData, Results, Type, Unary, Value, Values, fold_typed,
};
use crate::{Position, Symbol};
use ferrule_abi::{Failure, Helper, Scalar};
use ferrule_types::{Member, TypeId};
use smallvec::smallvec;

pub struct Builder<'a> {
    pub cx: &'a Context<'a>,
    pub f: &'a mut Function,
    pub block: Block,
    /// Control cannot get here. Whatever is still emitted lands in a block that nothing reaches.
    pub ended: bool,
    /// The IL being imported.
    pub here: Position,
    pub setting: Setting,
}

/// How often some IL runs, given its place in its method and that of each call that it was inlined into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// On the way to a `throw`.
    Throwing,
    Seldom,
    Plain,
    Loop,
    /// A loop that has hardly run, so that the counts of its callees say nothing.
    UntriedLoop,
}

/// An open block, and the values that it has for the place where paths join.
pub type Outcome = (Block, Values);

impl<'a> Builder<'a> {
    pub fn at_entry(cx: &'a Context<'a>, f: &'a mut Function) -> Builder<'a> {
        let here = Position { method: cx.root, il_offset: 0, caller: None };
        f.positions.push(here);
        f.new_block(None, false);
        Builder { cx, f, block: ENTRY, ended: false, here, setting: Setting::Plain }
    }

    /// The index of the current position.
    pub fn position(&mut self) -> u32 {
        if self.f.positions.last() != Some(&self.here) {
            self.f.positions.push(self.here);
        }
        self.f.positions.len() as u32 - 1
    }

    pub fn emit(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        self.emit_known(op, ty, args, Known::default())
    }

    pub fn emit_known(&mut self, op: Op, ty: Type, args: &[Value], known: Known) -> Value {
        let mut inst = Inst { known, ..Inst::new(op, ty, args) };
        if let Some(value) = fold_typed(self.cx, self.f, &mut inst) {
            return value;
        }
        if op.may_throw() {
            inst.position = self.position();
        }
        self.f.append_unfolded(self.block, inst)
    }

    pub fn int(&mut self, value: u32) -> Value {
        self.f.constant(Type::I32, value.into())
    }

    pub fn word(&mut self, value: u64) -> Value {
        self.f.constant(Type::I64, value as i64)
    }

    pub fn symbol(&mut self, symbol: Symbol) -> Value {
        self.cx.symbol(self.f, symbol)
    }

    /// The address of a type's record.
    pub fn record(&mut self, ty: TypeId) -> ferrule_types::Result<Value> {
        Ok(self.symbol(self.cx.record(ty)?))
    }

    /// An id is never made a constant, so that the intrinsics can tell what it stands for.
    pub fn id(&mut self, member: Member, ty: Type) -> Value {
        self.f.floating(Op::Symbol(Symbol::Id(member)), ty)
    }

    pub fn thread(&mut self) -> Value {
        self.f.floating(Op::Thread, Type::I64)
    }

    /// The address of a new slot.
    pub fn temporary(&mut self, size: u32) -> Value {
        let slot = self.f.new_slot(size);
        self.f.slot_address(slot)
    }

    pub fn unary(&mut self, op: Unary, ty: Type, operand: Value) -> Value {
        self.emit(Op::Unary(op), ty, &[operand])
    }

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(op), self.f[left].ty, &[left, right])
    }

    pub fn compare(&mut self, cond: Cond, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(cond), Type::I32, &[left, right])
    }

    pub fn compare_with(&mut self, cond: Cond, left: Value, constant: i64) -> Value {
        let right = self.f.constant(self.f[left].ty, constant);
        self.compare(cond, left, right)
    }

    pub fn load(&mut self, access: Access, address: Value) -> Value {
        self.emit(Op::Load(access), access.mem.ty(), &[address])
    }

    pub fn store(&mut self, access: Access, address: Value, value: Value) {
        self.emit(Op::Store(access), Type::Void, &[address, value]);
    }

    pub fn zero(&mut self, address: Value, size: u32) {
        self.emit(Op::Zero { size, class: Class::UNKNOWN }, Type::Void, &[address]);
    }

    pub fn fail_if(&mut self, condition: Value, failure: Failure) {
        self.emit(Op::Check(failure), Type::Void, &[condition]);
    }

    pub fn null_check(&mut self, address: Value) {
        self.emit(Op::NullCheck, Type::Void, &[address]);
    }

    /// Gives a reference a type that a test has just proved.
    pub fn refine(&mut self, object: Value, known: Known) -> Value {
        self.emit_known(Op::Refine(known.ty.unwrap_or(TypeId::OBJECT)), Type::I64, &[object], known)
    }

    pub fn call(&mut self, callee: Callee, results: Results, args: &[Value]) -> Values {
        let call = self.emit(Op::call(callee, results), results.first(), args);
        let result = |(index, ty)| if index == 0 { call } else { self.emit(Op::Result(index as u8), ty, &[call]) };
        results.iter().enumerate().map(result).collect()
    }

    pub fn helper(&mut self, helper: Helper, args: &[Value]) -> Values {
        self.call(Callee::Helper(helper), Results::new(helper.result().map(Type::from)), args)
    }

    /// Calls a helper that throws.
    pub fn raise(&mut self, helper: Helper, args: &[Value]) {
        self.helper(helper, args);
        self.end(Exit::default());
    }

    pub fn switch_to(&mut self, block: Block) {
        self.block = block;
        self.ended = false;
    }

    pub fn end(&mut self, exit: Exit) {
        self.f[self.block].exit = exit;
        self.block = self.f.new_block_like(self.block);
        self.ended = true;
    }

    pub fn jump_and_enter(&mut self, block: Block) {
        self.f[self.block].exit = Exit::jump(block);
        self.block = block;
    }

    /// Branches, and goes on where the condition holds. Gives the block where it does not.
    pub fn fork(&mut self, condition: Value) -> Block {
        let (then, otherwise) = (self.f.new_block_like(self.block), self.f.new_block_like(self.block));
        self.f[self.block].exit = Exit::branch(condition, then, otherwise);
        self.block = then;
        otherwise
    }

    /// The current block with its values, unless it has ended.
    pub fn outcome(&self, values: Values) -> Option<Outcome> {
        (!self.ended).then_some((self.block, values))
    }

    /// Goes on where the paths meet. With no paths, gives placeholders of the right types.
    pub fn join(&mut self, mut outcomes: Vec<Outcome>, types: impl Iterator<Item = Type>) -> Values {
        if outcomes.len() <= 1 {
            let Some((block, values)) = outcomes.pop() else {
                self.block = self.f.new_block_like(self.block);
                self.ended = true;
                return types.map(|ty| self.f.constant(ty, 0)).collect();
            };
            self.switch_to(block);
            return values;
        }
        let cold = outcomes.iter().all(|&(block, _)| self.f[block].cold);
        let joint = self.f.new_block(self.f[outcomes[0].0].region, cold);
        for (block, args) in outcomes {
            self.f[block].exit = Exit::jump(Edge { block: joint, args });
        }
        self.switch_to(joint);
        types.map(|ty| self.f.add_param(joint, ty)).collect()
    }

    /// Builds `if condition { then } else { otherwise }`, or just the arm that a constant picks.
    pub fn choose<E>(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Result<Values, E>,
        otherwise: impl FnOnce(&mut Self) -> Result<Values, E>,
    ) -> Result<Values, E> {
        if let Some(constant) = self.f.as_constant(condition) {
            return if constant != 0 { then(self) } else { otherwise(self) };
        }
        let other = self.fork(condition);
        let values = then(self)?;
        let types: Vec<Type> = values.iter().map(|&value| self.f[value].ty).collect();
        let mut outcomes: Vec<Outcome> = self.outcome(values).into_iter().collect();
        self.switch_to(other);
        let values = otherwise(self)?;
        outcomes.extend(self.outcome(values));
        Ok(self.join(outcomes, types.into_iter()))
    }

    pub fn mark_cold(&mut self) {
        self.f[self.block].cold = true;
    }

    /// A region whose landing pad lies in its parent.
    pub fn new_region(&mut self, parent: Option<Region>, handler: Handler) -> Region {
        let pad = self.f.new_block(parent, true);
        self.f.regions.push(RegionData { parent, handler, pad, live: true })
    }

    pub fn try_exit(&self, region: Region, inside: Block) -> Exit {
        let edges = smallvec![inside.into(), self.f.regions[region].pad.into()];
        Exit { kind: ExitKind::Try(region), edges, ..Exit::default() }
    }

    /// Starts a landing pad; gives the exception and the token.
    pub fn catch(&mut self, ty: TypeId) -> [Value; 2] {
        let exception = self.emit_known(Op::Catch, Type::I64, &[], Known { non_null: true, ..self.cx.declared(ty) });
        [exception, self.emit(Op::Result(1), Type::I64, &[exception])]
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        match scalar {
            Scalar::I32 => Type::I32,
            Scalar::Word => Type::I64,
            Scalar::F32 => Type::F32,
            Scalar::F64 => Type::F64,
        }
    }
}
