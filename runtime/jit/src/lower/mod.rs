//! The SSA form to CLIF. Checks, allocation, barriers, casts and dispatch get their control flow here.

mod arithmetic;
mod backend;
mod calls;
mod link;
mod memory;
mod objects;
mod quick;
mod symbols;

pub use backend::{Backend, Effort, Processor};
pub use link::Linker;

use crate::Symbol;
use crate::context::Context;
use crate::ir::{
    Access, Binary, Block, Cfg, Cond, ENTRY, Edge, Exit, ExitKind, Function, Mem, Op, Region, Slot, Type, Unary, Value,
    filled,
};
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, MemFlagsData, TrapCode, types};
use cranelift_codegen::isa::CallConv;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};
use ferrule_abi::{Failure, Helper};
use ferrule_types::Result;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

type ClifValues = SmallVec<[clif::Value; 8]>;

/// Marks the ends of blocks that control cannot pass.
const UNREACHABLE: TrapCode = TrapCode::unwrap_user(100);

/// For an access that cannot fault.
const SAFE: MemFlagsData = MemFlagsData::new().with_notrap();

/// Marks an atomic addition that may lose an update, which the quick generator then makes without a lock.
const UNLOCKED: MemFlagsData = SAFE.with_aligned();

fn trap_code(failure: Failure) -> TrapCode {
    TrapCode::unwrap_user(failure as u8 + 1)
}

/// What a CLIF source location stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    position: u32,
    region: Option<Region>,
}

/// What the linker needs besides the CLIF.
struct Lowered {
    symbols: Vec<Symbol>,
    places: Vec<Place>,
    slots: SecondaryMap<Slot, PackedOption<clif::StackSlot>>,
}

struct Lowerer<'a> {
    cx: &'a Context<'a>,
    f: &'a Function,
    effort: Effort,
    c: FuncCursor<'a>,
    values: SecondaryMap<Value, PackedOption<clif::Value>>,
    blocks: SecondaryMap<Block, PackedOption<clif::Block>>,
    slots: SecondaryMap<Slot, PackedOption<clif::StackSlot>>,
    functions: FxHashMap<(crate::Target, clif::SigRef), clif::FuncRef>,
    signatures: FxHashMap<calls::SignatureKey, clif::SigRef>,
    /// The results of the calls and landing pads that have several.
    results: FxHashMap<Value, ClifValues>,
    places: Vec<Place>,
    /// What the names in the namespace of symbols stand for.
    symbols: Vec<Symbol>,
    /// The innermost live region around the current block.
    region: Option<Region>,
    /// The current code leads only to a throw.
    throwing: bool,
    /// A null check that the next access may make by faulting.
    unchecked: Option<Value>,
    /// An object so new that stores to it need no barrier.
    fresh: Option<Value>,
    /// The `I32` values that are kept zero-extended, and the `I64` of those that have been made.
    widened: EntitySet<Value>,
    wide: SecondaryMap<Value, PackedOption<clif::Value>>,
}

fn lower(cx: &Context, f: &Function, effort: Effort, func: &mut clif::Function) -> Result<Lowered> {
    func.signature = calls::signature(CallConv::Tail, f[ENTRY].params.iter().map(|&param| f[param].ty), f.results);
    let cfg = Cfg::new(f);
    let mut lowerer = Lowerer {
        cx,
        f,
        effort,
        c: FuncCursor::new(func),
        values: filled(f.insts.len()),
        blocks: filled(f.blocks.len()),
        slots: SecondaryMap::new(),
        functions: FxHashMap::default(),
        signatures: FxHashMap::default(),
        results: FxHashMap::default(),
        places: Vec::new(),
        symbols: Vec::new(),
        region: None,
        throwing: false,
        unchecked: None,
        fresh: None,
        widened: find_widened(f, &cfg),
        wide: SecondaryMap::new(),
    };
    cfg.order.iter().for_each(|&block| lowerer.declare(block));
    cfg.order.iter().try_for_each(|&block| lowerer.block(block))?;
    Ok(Lowered { symbols: lowerer.symbols, places: lowerer.places, slots: lowerer.slots })
}

/// The loop counters and loads that serve as indices. Extending them where they are made costs nothing.
fn find_widened(f: &Function, cfg: &Cfg) -> EntitySet<Value> {
    let insts = cfg.order.iter().flat_map(|&block| &f[block].insts).map(|&value| &f[value]);
    let extended = insts.filter(|inst| inst.op == Op::Unary(Unary::ZeroExtend)).map(|inst| f.origin(inst.args[0]));
    let is_free = |&value: &Value| match f[value].op {
        Op::Param => cfg.is_cycle_head(f[value].block),
        Op::Load(access) => access.mem == Mem::I32,
        _ => false,
    };
    let mut widened = EntitySet::new();
    widened.extend(extended.filter(is_free));
    widened
}

fn clif_type(ty: Type) -> clif::Type {
    match ty {
        Type::I32 => types::I32,
        Type::I64 | Type::Void => types::I64,
        Type::F32 => types::F32,
        Type::F64 => types::F64,
        Type::Vector(Mem::I8 | Mem::U8) => types::I8X16,
        Type::Vector(Mem::I16 | Mem::U16) => types::I16X8,
        Type::Vector(Mem::I32 | Mem::Low) => types::I32X4,
        Type::Vector(Mem::I64 | Mem::Ref) => types::I64X2,
        Type::Vector(Mem::F32) => types::F32X4,
        Type::Vector(Mem::F64) => types::F64X2,
    }
}

impl Lowerer<'_> {
    fn declare(&mut self, block: Block) {
        let f = self.f;
        let new = self.new_block(f[block].cold && block != ENTRY);
        self.blocks[block] = new.into();
        for &param in &f[block].params {
            if self.widened.contains(param) {
                self.wide[param] = self.c.func.dfg.append_block_param(new, types::I64).into();
            } else {
                self.values[param] = self.c.func.dfg.append_block_param(new, clif_type(f[param].ty)).into();
            }
        }
        if let Some(&catch) = f[block].insts.first().filter(|&&first| f[first].op == Op::Catch) {
            let payload = (0..2).map(|_| self.c.func.dfg.append_block_param(new, types::I64)).collect();
            self.results.insert(catch, payload);
        }
    }

    fn block(&mut self, block: Block) -> Result<()> {
        let f = self.f;
        self.go_to(self.blocks[block].unwrap());
        self.region = f.live_regions(f[block].region).next();
        self.fresh = None;
        self.throwing = f[block].exit.kind == ExitKind::Unreachable;
        self.set_place(0);
        for &value in &f[block].insts {
            let op = f[value].op;
            if !op.is_pure() && !self.may_fault_for_null(value) {
                self.flush_null_check();
            }
            if op.may_throw() {
                self.set_place(f[value].position);
            }
            self.values[value] = self.instruction(value)?.into();
            if matches!(op, Op::Call { tail: true, .. }) {
                return Ok(());
            }
        }
        self.flush_null_check();
        self.exit(block);
        Ok(())
    }

    fn set_place(&mut self, position: u32) {
        let place = Place { position, region: self.region };
        if self.places.last() != Some(&place) {
            self.places.push(place);
        }
        self.c.set_srcloc(clif::SourceLoc::new(self.places.len() as u32 - 1));
    }

    fn instruction(&mut self, value: Value) -> Result<Option<clif::Value>> {
        let inst = &self.f[value];
        let args = &inst.args[..];
        Ok(Some(match inst.op {
            Op::Unary(op) => self.unary(op, inst.ty, args[0]),
            Op::Binary(op) => self.binary(op, inst.ty, args[0], args[1]),
            Op::Compare(cond) => self.compare(cond, args[0], args[1]),
            Op::Overflows { op, signed } => self.overflows(op, signed, args[0], args[1]),
            Op::Select if matches!(inst.ty, Type::Vector(_)) => {
                let args = self.values_of(args);
                self.c.ins().bitselect(args[0], args[1], args[2])
            }
            Op::Select => {
                let (condition, then, otherwise) = (self.condition(args[0]), self.value(args[1]), self.value(args[2]));
                self.c.ins().select(condition, then, otherwise)
            }
            Op::Offset { offset, .. } => {
                let base = self.value(args[0]);
                self.plus(base, offset.into())
            }
            Op::Index { stride, .. } => self.index(args[0], args[1], stride),
            Op::Load(access) if self.widened.contains(value) => {
                self.wide[value] = self.load(Access { mem: Mem::Low, ..access }, Type::I64, args[0]).into();
                return Ok(None);
            }
            Op::Load(access) => self.load(access, inst.ty, args[0]),
            Op::Atomic(op, mem) => self.atomic(op, mem, args),
            Op::Vector(op) => self.vector(op, args[0], args[1]),
            Op::Count { offset, step } => self.count(args[0], offset, step),
            Op::BoundsCheck { proven: false } => {
                let (index, length) = (self.value(args[0]), self.value(args[1]));
                let is_outside = self.c.ins().icmp(clif::condcodes::IntCC::UnsignedGreaterThanOrEqual, index, length);
                self.fail_if(is_outside, Failure::IndexOutOfRange);
                return Ok(None);
            }
            Op::Cast(ty) => return self.cast(ty, args[0]).map(|()| None),
            Op::IsInstance(ty) => {
                let object = self.value(args[0]);
                let answer = self.is_instance(ty, object)?;
                self.c.ins().uextend(types::I32, answer)
            }
            Op::New(ty) => self.new_object(ty, value)?,
            Op::NewArray(ty) => self.new_array(ty, args[0], value)?,
            Op::Statics { ty, .. } => self.statics(ty, Helper::InitializeType),
            Op::ThreadStatics(ty) => self.statics(ty, Helper::ThreadStatics),
            Op::Call { callee, results, tail } => return self.call(value, callee, results, tail),
            Op::Catch => self.results[&value][0],
            Op::Result(index) => self.results[&args[0]][usize::from(index)],
            op => return self.statement(op, args).map(|()| None),
        }))
    }

    /// The instructions that make no value of their own.
    fn statement(&mut self, op: Op, args: &[Value]) -> Result<()> {
        match op {
            Op::Store(access) => self.store(access, args[0], args[1]),
            Op::Copy { size, references, class } => {
                self.copy(args[0], args[1], size, references && class != crate::ir::Class::STACK)
            }
            Op::Zero { size, .. } => self.zero(args[0], size),
            Op::Fence => drop(self.c.ins().fence()),
            Op::KeepAlive => self.keep_alive(args[0]),
            Op::Poll => self.poll(),
            Op::Sample(method, il_offset) => self.sample(Symbol::Samples(method, il_offset), args[0]),
            Op::Check(failure) => self.check(args[0], failure),
            Op::NullCheck => {
                self.unchecked = Some(self.f.origin(args[0]));
                if self.region.is_some() {
                    self.flush_null_check();
                }
            }
            Op::StoreCheck(accepting) => self.store_check(accepting, args[0], args[1])?,
            _ => {}
        }
        Ok(())
    }

    fn exit(&mut self, block: Block) {
        let exit = &self.f[block].exit;
        match exit.kind {
            ExitKind::Unreachable => drop(self.c.ins().trap(UNREACHABLE)),
            ExitKind::Jump | ExitKind::Try(_) => {
                let (target, args) = self.edge(&exit.edges[0]);
                self.c.ins().jump(target, &args);
            }
            ExitKind::Branch => self.branch(exit),
            ExitKind::Switch => {
                let mut calls = Vec::with_capacity(exit.edges.len());
                for edge in &exit.edges {
                    let (target, args) = self.edge(edge);
                    calls.push(self.c.func.dfg.block_call(target, &args));
                }
                let (cases, default) = calls.split_at(calls.len() - 1);
                let (number, table) = (
                    self.value(exit.args[0]),
                    self.c.func.create_jump_table(clif::JumpTableData::new(default[0], cases)),
                );
                self.c.ins().br_table(number, table);
            }
            ExitKind::Return => {
                let results = self.values_of(&exit.args);
                self.c.ins().return_(&results);
            }
        }
    }

    /// Cranelift puts the second target next, so that is made the likelier one.
    fn branch(&mut self, exit: &Exit) {
        let [mut far, mut near] = [0, 1].map(|at| self.branch_edge(&exit.edges[at]));
        let test = &self.f[exit.args[0]];
        let condition = match test.op {
            Op::Compare(cond) if exit.odds.is_some_and(|odds| odds > 0.5) => {
                std::mem::swap(&mut far, &mut near);
                self.flag(cond.negated(self.f[test.args[0]].ty), test.args[0], test.args[1])
            }
            _ => self.condition(exit.args[0]),
        };
        self.c.ins().brif(condition, far.0, &far.1, near.0, &near.1);
    }

    /// The second half of a conjunction, such as the test for a quotient's overflow, is seldom needed.
    fn check(&mut self, condition: Value, failure: Failure) {
        let f = self.f;
        let is_test = |&value: &Value| matches!(f[value].op, Op::Compare(Cond::Eq));
        if f[condition].op == Op::Binary(Binary::And) && f[condition].args.iter().all(is_test) {
            let first = self.condition(f[condition].args[0]);
            self.rarely(first, &[], |this| {
                this.check(f[condition].args[1], failure);
                ClifValues::new()
            });
        } else {
            let condition = self.condition(condition);
            self.fail_if(condition, failure);
        }
    }

    /// Constants for one side of a branch are made on that side, in the block that the edge would need anyway.
    fn branch_edge(&mut self, edge: &Edge) -> (clif::Block, SmallVec<[BlockArg; 8]>) {
        if !edge.args.iter().any(|&arg| self.f[arg].op.is_floating()) {
            return self.edge(edge);
        }
        let (here, side) =
            (self.c.position(), if self.f[edge.block].cold { self.new_block(true) } else { self.next_block() });
        self.go_to(side);
        let (target, args) = self.edge(edge);
        self.c.ins().jump(target, &args);
        self.c.set_position(here);
        (side, SmallVec::new())
    }

    fn edge(&mut self, edge: &Edge) -> (clif::Block, SmallVec<[BlockArg; 8]>) {
        let pairs = self.f[edge.block].params.iter().zip(&edge.args);
        let args = pairs
            .map(|(&param, &arg)| if self.widened.contains(param) { self.zero_extended(arg) } else { self.value(arg) });
        let args = args.map(BlockArg::from).collect();
        (self.blocks[edge.block].unwrap(), args)
    }

    fn zero_extended(&mut self, value: Value) -> clif::Value {
        let value = self.f.origin(value);
        match (self.f.as_constant(value), self.wide[value].expand()) {
            (Some(bits), _) => self.constant(types::I64, (bits as u32).into()),
            (_, Some(wide)) => wide,
            _ => {
                let narrow = self.value(value);
                self.c.ins().uextend(types::I64, narrow)
            }
        }
    }

    fn value(&mut self, value: Value) -> clif::Value {
        let value = self.f.origin(value);
        let inst = &self.f[value];
        match (inst.op, inst.ty) {
            (Op::Const(bits), Type::F32) => self.c.ins().f32const(Ieee32::with_bits(bits as u32)),
            (Op::Const(bits), Type::F64) => self.c.ins().f64const(Ieee64::with_bits(bits as u64)),
            (Op::Const(bits), ty) => self.constant(clif_type(ty), bits),
            (Op::Entry(method), _) => self.symbol(types::I64, Symbol::Entry(method)),
            (Op::Symbol(symbol), ty) => self.symbol(clif_type(ty), symbol),
            (Op::Thread, _) => self.thread(),
            (Op::SlotAddress(slot), _) => {
                let slot = self.slots[slot].expand().unwrap_or_else(|| {
                    let new = self.new_slot(self.f.slots[slot].size);
                    self.slots[slot] = new.into();
                    new
                });
                self.c.ins().stack_addr(types::I64, slot, 0)
            }
            _ if self.widened.contains(value) => self.c.ins().ireduce(types::I32, self.wide[value].unwrap()),
            _ => self.values[value].expect("a definition dominates its uses"),
        }
    }

    fn values_of(&mut self, values: &[Value]) -> ClifValues {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// A value to branch on; for a comparison, its own flag.
    fn condition(&mut self, value: Value) -> clif::Value {
        let value = self.value(value);
        let dfg = &self.c.func.dfg;
        match dfg.value_def(value).inst().map(|inst| dfg.insts[inst]) {
            Some(clif::InstructionData::Unary { opcode: clif::Opcode::Uextend, arg }) => arg,
            _ => value,
        }
    }

    fn constant(&mut self, ty: clif::Type, bits: i64) -> clif::Value {
        self.c.ins().iconst(ty, bits & (u64::MAX >> (64 - ty.bits())) as i64)
    }

    fn plus(&mut self, value: clif::Value, addend: i64) -> clif::Value {
        if addend == 0 { value } else { self.c.ins().iadd_imm_s(value, addend) }
    }

    fn thread(&mut self) -> clif::Value {
        self.c.ins().get_pinned_reg(types::I64)
    }

    /// Reads a word of the thread block.
    fn thread_word(&mut self, offset: usize) -> clif::Value {
        let thread = self.thread();
        self.c.ins().load(types::I64, SAFE, thread, offset as i32)
    }

    fn new_slot(&mut self, size: u32) -> clif::StackSlot {
        let data = clif::StackSlotData::new(clif::StackSlotKind::ExplicitSlot, size.max(1).next_multiple_of(8), 3);
        self.c.func.create_sized_stack_slot(data)
    }

    fn new_block(&mut self, cold: bool) -> clif::Block {
        let block = self.c.func.dfg.make_block();
        self.c.func.layout.append_block(block);
        if cold {
            self.c.func.layout.set_cold(block);
        }
        block
    }

    fn go_to(&mut self, block: clif::Block) {
        self.c.goto_bottom(block);
    }

    /// A block as cold as the current one.
    fn next_block(&mut self) -> clif::Block {
        self.new_block(self.is_cold())
    }

    fn is_cold(&self) -> bool {
        self.c.current_block().is_some_and(|block| self.c.func.layout.is_cold(block))
    }

    /// If a condition holds, runs cold code. That may give values in place of `usual`; the chosen ones are returned.
    fn rarely(
        &mut self,
        condition: clif::Value,
        usual: &[clif::Value],
        cold: impl FnOnce(&mut Self) -> ClifValues,
    ) -> ClifValues {
        let (slow, rest) = (self.new_block(true), self.next_block());
        let arguments =
            |values: &[clif::Value]| values.iter().map(|&value| value.into()).collect::<SmallVec<[BlockArg; 1]>>();
        self.c.ins().brif(condition, slow, &[], rest, &arguments(usual));
        self.go_to(slow);
        let values = cold(self);
        self.c.ins().jump(rest, &arguments(&values));
        self.go_to(rest);
        let dfg = &mut self.c.func.dfg;
        usual.iter().map(|&value| dfg.append_block_param(rest, dfg.value_type(value))).collect()
    }

    /// Calls a helper that throws if a condition holds.
    fn raise_if(&mut self, condition: clif::Value, helper: Helper, args: impl FnOnce(&mut Self) -> ClifValues) {
        let (throw, rest) = (self.new_block(true), self.next_block());
        self.c.ins().brif(condition, throw, &[], rest, &[]);
        self.go_to(throw);
        let (args, fresh) = (args(self), self.fresh);
        let throwing = std::mem::replace(&mut self.throwing, true);
        self.helper(helper, &args);
        (self.fresh, self.throwing) = (fresh, throwing);
        self.c.ins().trap(UNREACHABLE);
        self.go_to(rest);
    }

    /// A trap costs no block, but it takes microseconds and cannot reach a handler in its own frame.
    fn fail_if(&mut self, condition: clif::Value, failure: Failure) {
        let may_be_frequent = self.cx.tier == crate::Tier::Hot
            && !matches!(failure, Failure::NullReference | Failure::OutOfMemory | Failure::Aborted);
        if self.region.is_none() && !may_be_frequent {
            self.c.ins().trapnz(condition, trap_code(failure));
        } else {
            self.raise_if(condition, Helper::Raise, |this| {
                ClifValues::from_slice(&[this.constant(types::I32, failure as i64)])
            });
        }
    }

    fn flush_null_check(&mut self) {
        if let Some(address) = self.unchecked.take() {
            let address = self.value(address);
            self.fail_if_null(address, Failure::NullReference);
        }
    }

    fn fail_if_null(&mut self, address: clif::Value, failure: Failure) {
        let is_null = self.c.ins().icmp_imm_s(clif::condcodes::IntCC::Equal, address, 0);
        self.fail_if(is_null, failure);
    }
}
