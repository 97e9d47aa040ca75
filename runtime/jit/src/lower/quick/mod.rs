//! A one-pass code generator for code that will be replaced if it matters.
//!
//! It takes the same CLIF as Cranelift and keeps to the same conventions, in a small part of the time, and a program
//! that needs nothing more never touches Cranelift's pages. Each instruction fetches its operands into `rax`, `rcx` and
//! `rdx`, and puts its result in its [`Home`]. Floating-point values are kept as their bits, and those of fewer than
//! 32 bits zero-extended; the upper half of a 32-bit value means nothing. A function with an instruction that is not
//! known here is left to Cranelift.

mod arithmetic;
mod control;
mod encoder;
mod plan;

use super::backend::{Assembled, Trap};
use crate::ir::filled;
use cranelift_codegen::ir::{
    AtomicRmwOp, Block, Function, Inst, InstructionData, Opcode, StackSlot, TrapCode, Type, Value, types,
};
use cranelift_entity::SecondaryMap;
use encoder::*;
use plan::{Home, Plan, block_of};

/// A larger frame is left to Cranelift, which probes it in a loop.
const MAX_FRAME: i32 = 64 * 1024;
/// More would take over a page of the stack, and need probing too.
const MAX_ARGUMENTS: usize = 256;

/// The code of a function, and the place of the slot that it shares; `None` if it needs Cranelift.
pub fn assemble(func: &Function, shared: Option<StackSlot>) -> Option<Assembled> {
    let plan = Some(Plan::new(func))
        .filter(|plan| plan.frame_size <= MAX_FRAME && func.signature.params.len() <= MAX_ARGUMENTS)?;
    let mut generator = Generator {
        func,
        plan: &plan,
        x: Encoder { code: Vec::with_capacity(12 * plan.steps.len() + 64) },
        output: Assembled { shared_offset: shared.map_or(0, |slot| plan.slots[slot]), ..Assembled::default() },
        frame_size: (plan.frame_size + 15) & !15,
        starts: filled(func.dfg.num_blocks()),
        jumps: Vec::with_capacity(func.dfg.num_blocks()),
        next_block: None,
        flags: Condition::EQUAL,
    };
    generator.prologue();
    for (index, &inst) in plan.steps.iter().enumerate() {
        let is_last = func.dfg.insts[inst].opcode().is_terminator();
        generator.next_block = plan.steps.get(index + 1).filter(|_| is_last).map(|&next| block_of(func, next));
        generator.instruction(inst)?;
        if let Some(next) = generator.next_block {
            generator.starts[next] = generator.x.offset();
        }
    }
    let Generator { mut x, output, starts, jumps, .. } = generator;
    jumps.into_iter().for_each(|(end, block)| x.aim(end, starts[block]));
    Some(Assembled { code: x.code, ..output })
}

struct Generator<'a> {
    func: &'a Function,
    plan: &'a Plan,
    x: Encoder,
    output: Assembled,
    frame_size: i32,
    starts: SecondaryMap<Block, u32>,
    /// The end of each jump to a block.
    jumps: Vec<(u32, Block)>,
    /// At the end of a block, the one that follows.
    next_block: Option<Block>,
    /// What makes the value in [`Home::Flags`] true.
    flags: Condition,
}

impl Generator<'_> {
    fn instruction(&mut self, inst: Inst) -> Option<()> {
        let dfg = &self.func.dfg;
        if dfg.inst_results(inst).iter().any(|&result| self.type_of(result).bits() > 64) {
            return None;
        }
        match dfg.insts[inst] {
            InstructionData::Load { opcode, arg, offset, .. } => self.load(inst, opcode, arg, offset.into()),
            InstructionData::Store { opcode, args: [value, address], offset, .. } => {
                self.store(inst, opcode, value, address, offset.into())
            }
            InstructionData::AtomicRmw { op: AtomicRmwOp::Xchg, args, .. } => self.atomic(inst, EXCHANGE, args, None),
            InstructionData::AtomicRmw { op: AtomicRmwOp::Add, args, .. } => {
                self.atomic(inst, EXCHANGE_ADD, args, None)
            }
            InstructionData::AtomicCas { args: [address, expected, value], .. } => {
                self.atomic(inst, COMPARE_EXCHANGE, [address, value], Some(expected))
            }
            data if data.opcode().is_terminator() || data.opcode().is_call() || data.opcode() == Opcode::Trapnz => {
                self.control(inst)
            }
            _ => self.arithmetic(inst),
        }
    }

    fn load(&mut self, inst: Inst, opcode: Opcode, address: Value, offset: i32) -> Option<()> {
        let result = self.func.dfg.first_result(inst);
        let ty = self.type_of(result);
        let (opcode, wide) = match (opcode, ty) {
            (Opcode::Load, _) => (zero_extension(ty), is_wide(ty)),
            (Opcode::Uload8, _) => (LOAD_U8, false),
            (Opcode::Uload16, _) => (LOAD_U16, false),
            (Opcode::Uload32, _) => (LOAD, false),
            (Opcode::Sload8, types::I32 | types::I64) => (LOAD_I8, is_wide(ty)),
            (Opcode::Sload16, types::I32 | types::I64) => (LOAD_I16, is_wide(ty)),
            _ => return None,
        };
        let place = self.access(inst, address, offset);
        self.x.emit(opcode, wide, RAX, place);
        self.put(result, RAX);
        Some(())
    }

    fn store(&mut self, inst: Inst, opcode: Opcode, value: Value, address: Value, offset: i32) -> Option<()> {
        let (opcode, wide) = match (opcode, self.type_of(value).bits()) {
            (Opcode::Istore8, _) | (Opcode::Store, 8) => (STORE_8, false),
            (Opcode::Istore16, _) | (Opcode::Store, 16) => (STORE_16, false),
            (Opcode::Istore32, _) | (Opcode::Store, 32) => (STORE, false),
            (Opcode::Store, 64) => (STORE, true),
            _ => return None,
        };
        self.fetch(RAX, value);
        let place = self.access(inst, address, offset);
        self.x.emit(opcode, wide, RAX, place);
        Some(())
    }

    fn atomic(
        &mut self,
        inst: Inst,
        opcode: Code,
        [address, value]: [Value; 2],
        expected: Option<Value>,
    ) -> Option<()> {
        let ty = Some(self.type_of(value)).filter(|ty| ty.bits() >= 32)?;
        expected.into_iter().for_each(|expected| self.fetch(RAX, expected));
        self.fetch(RDX, value);
        let place = self.access(inst, address, 0);
        let dfg = &self.func.dfg;
        if dfg.insts[inst].memflags().is_none_or(|flags| dfg.mem_flags[flags] != super::UNLOCKED) {
            self.x.bytes(&[LOCK]);
        }
        self.x.emit(opcode, is_wide(ty), RDX, place);
        self.put(self.func.dfg.first_result(inst), if expected.is_some() { RAX } else { RDX });
        Some(())
    }

    /// The operand for a load or store, which must be the next instruction. It may use `rcx`.
    fn access(&mut self, inst: Inst, address: Value, offset: i32) -> Operand {
        let place = match self.plan.homes[address] {
            Home::Address(slot) if slot.checked_add(offset).is_some() => Operand::Memory(RBP, slot + offset),
            _ => Operand::Memory(self.in_register(address, RCX), offset),
        };
        if let Some(code) = self.func.dfg.insts[inst].memflags_trap_code(&self.func.dfg) {
            self.note_trap(inst, code);
        }
        place
    }

    fn note_trap(&mut self, inst: Inst, code: TrapCode) {
        self.output.traps.push(Trap { offset: self.x.offset(), code, place: self.func.srcloc(inst) });
    }

    fn type_of(&self, value: Value) -> Type {
        self.func.dfg.value_type(value)
    }

    /// Copies a value to a general register. This leaves the flags alone.
    fn fetch(&mut self, register: Register, value: Value) {
        match self.plan.homes[value] {
            Home::Register(home) => self.x.emit(LOAD, true, register, home),
            Home::Frame(offset) => self.x.emit(LOAD, true, register, Operand::Memory(RBP, offset)),
            Home::Constant(bits) => self.x.constant(register, bits),
            Home::Address(offset) => self.x.emit(LEA, true, register, Operand::Memory(RBP, offset)),
            Home::Nowhere | Home::Flags => unreachable!("the plan counted this use"),
        }
    }

    /// The value's own register, or else `spare`, to which it is copied.
    fn in_register(&mut self, value: Value, spare: Register) -> Register {
        if let Home::Register(home) = self.plan.homes[value] {
            return home;
        }
        self.fetch(spare, value);
        spare
    }

    /// As [`Self::in_register`], but a value in the frame stays there.
    fn operand(&mut self, value: Value, spare: Register) -> Operand {
        match self.plan.homes[value] {
            Home::Frame(offset) => Operand::Memory(RBP, offset),
            _ => self.in_register(value, spare).into(),
        }
    }

    /// Copies a general register to a value's home. This leaves the flags alone.
    fn put(&mut self, value: Value, register: Register) {
        if let Some(home) = self.destination(value) {
            self.x.emit(STORE, true, register, home);
        }
    }

    fn destination(&self, value: Value) -> Option<Operand> {
        match self.plan.homes[value] {
            Home::Register(home) => Some(home.into()),
            Home::Frame(offset) => Some(Operand::Memory(RBP, offset)),
            _ => None,
        }
    }

    /// Copies a value to a vector register, perhaps through `rax`.
    fn fetch_float(&mut self, register: Register, value: Value) {
        let source = self.operand(value, RAX);
        self.x.emit(TO_VECTOR, true, register, source);
    }

    fn put_float(&mut self, value: Value, register: Register) {
        if let Some(home) = self.destination(value) {
            self.x.emit(FROM_VECTOR, true, register, home);
        }
    }
}

fn is_wide(ty: Type) -> bool {
    ty.bits() == 64
}

/// The move that clears all but the bits of this type, given that only a 64-bit type makes it wide.
fn zero_extension(ty: Type) -> Code {
    match ty.bits() {
        8 => LOAD_U8,
        16 => LOAD_U16,
        _ => LOAD,
    }
}
