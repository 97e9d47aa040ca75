//! Entering and leaving a function, branches, traps and calls.

use super::encoder::*;
use super::plan::Home;
use super::{Generator, MAX_ARGUMENTS};
use crate::lower::backend::Call;
use cranelift_codegen::ir::{
    AbiParam, BlockArg, BlockCall, ExceptionTable, ExceptionTableItem, ExternalName, Inst, InstructionData, JumpTable,
    Opcode, Signature, TrapCode, Value, ValueDef,
};
use cranelift_codegen::isa::CallConv;
use smallvec::SmallVec;

const ARGUMENTS: &[Register] = &[RDI, RSI, RDX, RCX, R8, R9];
const RESULTS: &[Register] = &[RAX, RCX, RDX, RSI, RDI, R8, R9, R10];
/// Where C functions put their results, and the unwinder its payload.
const NATIVE_RESULTS: &[Register] = &[RAX, RDX];
const FLOAT_REGISTERS: u8 = 8;
/// No code here changes these, but the frames that an exception abandons may have.
const CALLEE_SAVED: [Register; 4] = [RBX, R12, R13, R14];
const PAGE: i32 = 4096;
const UD2: [u8; 2] = [0x0F, 0x0B];
/// The size of [`Encoder::jump`].
const JUMP_SIZE: i32 = 5;

/// How an argument or a result travels.
#[derive(Clone, Copy)]
enum Passing {
    Integer(Register),
    Float(Register),
    /// At this offset among the stack arguments.
    Stack(i32),
}

type Passings = SmallVec<[Passing; 8]>;

/// Also gives the size of the stack arguments.
fn assign(values: &[AbiParam], registers: &[Register]) -> (Passings, i32) {
    let (mut integers, mut floats, mut stack) = (registers.iter().copied(), (0..FLOAT_REGISTERS).map(Register), 0);
    let mut next = |value: &AbiParam| {
        let is_float = value.value_type.is_float();
        let register = if is_float { floats.next().map(Passing::Float) } else { integers.next().map(Passing::Integer) };
        register.unwrap_or_else(|| {
            stack += 8;
            Passing::Stack(stack - 8)
        })
    };
    (values.iter().map(&mut next).collect(), (stack + 15) & !15)
}

fn results_of(signature: &Signature) -> Passings {
    assign(&signature.returns, if signature.call_conv == CallConv::Tail { RESULTS } else { NATIVE_RESULTS }).0
}

fn saved_registers() -> impl Iterator<Item = (Register, Operand)> {
    (1..).zip(CALLEE_SAVED).map(|(word, register)| (register, Operand::Memory(RBP, -8 * word)))
}

impl Generator<'_> {
    pub(super) fn prologue(&mut self) {
        self.x.extended(PUSH, false, RBP);
        self.x.emit(LOAD, true, RBP, RSP);
        for _ in 0..self.frame_size / PAGE {
            self.x.immediate(SUB, true, RSP, PAGE);
            self.x.emit(STORE, false, RAX, Operand::Memory(RSP, 0));
        }
        self.x.immediate(SUB, true, RSP, self.frame_size % PAGE);
        if self.plan.has_handlers {
            saved_registers().for_each(|(register, place)| self.x.emit(STORE, true, register, place));
        }
        let func = self.func;
        let params = func.layout.entry_block().map_or(&[][..], |entry| func.dfg.block_params(entry));
        for (&param, passing) in params.iter().zip(assign(&func.signature.params, ARGUMENTS).0) {
            self.receive(param, passing);
        }
    }

    fn epilogue(&mut self, results: &[Value]) {
        self.send(results, &results_of(&self.func.signature));
        if self.plan.has_handlers {
            saved_registers().for_each(|(register, place)| self.x.emit(LOAD, true, register, place));
        }
        // `leave; ret`, which pops the stack arguments.
        match assign(&self.func.signature.params, ARGUMENTS).1 {
            0 => self.x.bytes(&[0xC9, 0xC3]),
            size => self.x.bytes(&[0xC9, 0xC2, size as u8, (size >> 8) as u8]),
        }
    }

    fn receive(&mut self, value: Value, passing: Passing) {
        match passing {
            Passing::Integer(register) => self.put(value, register),
            Passing::Float(register) => self.put_float(value, register),
            Passing::Stack(offset) => {
                self.x.emit(LOAD, true, RAX, Operand::Memory(RBP, 16 + offset));
                self.put(value, RAX);
            }
        }
    }

    /// The integers go last, as the rest may pass through `rax`.
    fn send(&mut self, values: &[Value], passings: &[Passing]) {
        for (&value, &passing) in values.iter().zip(passings) {
            match passing {
                Passing::Integer(_) => {}
                Passing::Float(register) => self.fetch_float(register, value),
                Passing::Stack(offset) => {
                    let register = self.in_register(value, RAX);
                    self.x.emit(STORE, true, register, Operand::Memory(RSP, offset));
                }
            }
        }
        for (&value, &passing) in values.iter().zip(passings) {
            if let Passing::Integer(register) = passing {
                self.fetch(register, value);
            }
        }
    }

    pub(super) fn control(&mut self, inst: Inst) -> Option<()> {
        let dfg = &self.func.dfg;
        let data = dfg.insts[inst];
        match data {
            InstructionData::Jump { destination, .. } => self.last_edge(destination, &[]),
            InstructionData::Brif { arg, blocks, .. } => self.branch(arg, blocks),
            InstructionData::BranchTable { arg, table, .. } => self.switch(arg, table),
            InstructionData::Trap { code, .. } => self.trap(inst, code),
            InstructionData::CondTrap { opcode: Opcode::Trapnz, arg, code } => {
                let holds = self.test(arg);
                self.x.skip_if(holds.negated(), UD2.len() as u8);
                self.trap(inst, code);
            }
            _ if data.opcode() == Opcode::Return => self.epilogue(dfg.inst_args(inst)),
            _ if data.opcode().is_call() && !data.opcode().is_return() => self.call(inst)?,
            _ => return None,
        }
        Some(())
    }

    fn trap(&mut self, inst: Inst, code: TrapCode) {
        self.note_trap(inst, code);
        self.x.bytes(&UD2);
    }

    fn branch(&mut self, condition: Value, [mut far, mut near]: [BlockCall; 2]) {
        let lists = &self.func.dfg.value_lists;
        let mut holds = self.test(condition);
        if Some(far.block(lists)) == self.next_block {
            (far, near, holds) = (near, far, holds.negated());
        }
        if far.len(lists) == 0 {
            self.jumps.push((self.x.jump_if(holds), far.block(lists)));
        } else {
            let over = self.x.jump_if(holds.negated());
            self.edge(far, &[]);
            self.x.aim(over, self.x.offset());
        }
        self.last_edge(near, &[]);
    }

    /// Jumps into a row of jumps, one for each case.
    fn switch(&mut self, number: Value, table: JumpTable) {
        let table = &self.func.dfg.jump_tables[table];
        let number = self.operand(number, RAX);
        self.x.emit(LOAD, false, RAX, number);
        self.x.immediate(CMP, false, RAX, table.as_slice().len() as i32);
        let default = self.x.jump_if(Condition::BELOW.negated());
        self.x.constant(RCX, JUMP_SIZE.into());
        self.x.emit(IMUL, true, RAX, RCX);
        // `lea rcx, [rip + row]`
        let row = self.x.relative(&[0x48, 0x8D, 0x0D]);
        self.x.emit(ADD, true, RAX, RCX);
        self.x.extended(JMP, false, RAX);
        self.x.aim(row, self.x.offset());
        let mut cases: Vec<_> = table.as_slice().iter().map(|&case| (self.x.jump(), case)).collect();
        cases.push((default, table.default_block()));
        for (jump, case) in cases {
            self.x.aim(jump, self.x.offset());
            self.edge(case, &[]);
        }
    }

    fn edge(&mut self, edge: BlockCall, results: &[Passing]) {
        self.pass_arguments(edge, results);
        self.jumps.push((self.x.jump(), edge.block(&self.func.dfg.value_lists)));
    }

    /// An edge after which the block has no more code.
    fn last_edge(&mut self, edge: BlockCall, results: &[Passing]) {
        if Some(edge.block(&self.func.dfg.value_lists)) == self.next_block {
            self.pass_arguments(edge, results);
        } else {
            self.edge(edge, results);
        }
    }

    /// `results` are those of the call that the edge leaves.
    fn pass_arguments(&mut self, edge: BlockCall, results: &[Passing]) {
        let (dfg, homes) = (&self.func.dfg, &self.plan.homes);
        let params = dfg.block_params(edge.block(&dfg.value_lists));
        if params.is_empty() {
            return;
        }
        let mut moves = SmallVec::<[(Value, Value); 8]>::new();
        for (&param, argument) in params.iter().zip(edge.args(&dfg.value_lists)) {
            match argument {
                _ if homes[param] == Home::Nowhere => {}
                BlockArg::Value(value) => moves.extend((value != param).then_some((param, value))),
                BlockArg::TryCallRet(index) => self.receive(param, results[index as usize]),
                BlockArg::TryCallExn(index) => self.put(param, NATIVE_RESULTS[index as usize]),
            }
        }
        // Round a loop, one parameter may take another's old value. Such values wait on the stack.
        let block = edge.block(&dfg.value_lists);
        let is_param = |value| matches!(dfg.value_def(value), ValueDef::Param(of, _) if of == block);
        let (waiting, direct): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) = moves.into_iter().partition(|it| is_param(it.1));
        for &(_, value) in &waiting {
            let source = self.operand(value, RAX);
            self.x.extended(PUSH, false, source);
        }
        for (param, value) in direct {
            let register = self.in_register(value, RAX);
            self.put(param, register);
        }
        for &(param, _) in waiting.iter().rev() {
            self.x.extended(POP, false, RAX);
            self.put(param, RAX);
        }
    }

    fn call(&mut self, inst: Inst) -> Option<()> {
        let dfg = &self.func.dfg;
        let (data, signature) = (dfg.insts[inst], &dfg.signatures[dfg.call_signature(inst)?]);
        let (passings, stack) = assign(&signature.params, ARGUMENTS);
        let (code, arguments) = dfg.inst_args(inst).split_at(dfg.inst_args(inst).len() - passings.len());
        if arguments.len() > MAX_ARGUMENTS {
            return None;
        } else if stack != 0 {
            self.x.immediate(SUB, true, RSP, stack);
        }
        self.send(arguments, &passings);
        if let InstructionData::Call { func_ref, .. } | InstructionData::TryCall { func_ref, .. } = data {
            let ExternalName::User(name) = dfg.ext_funcs[func_ref].name else { return None };
            self.output.relocations.push((self.x.relative(&[0xE8]) - 4, name));
        } else {
            let code = self.operand(code[0], RAX);
            self.x.extended(CALL, false, code);
        }
        let (return_offset, place) = (self.x.offset(), self.func.srcloc(inst));
        if stack != 0 && signature.call_conv != CallConv::Tail {
            self.x.immediate(ADD, true, RSP, stack);
        }
        let results = results_of(signature);
        dfg.inst_results(inst).iter().zip(&results).for_each(|(&result, &passing)| self.receive(result, passing));
        let pads = data.exception_table().map_or_else(Vec::new, |table| self.leave_call(table, &results));
        self.output.calls.push(Call { return_offset, place, frame_size: self.frame_size as u32, pads });
        Some(())
    }

    /// Writes the edges of a call that has handlers, and gives the tag and the offset of each handler's.
    fn leave_call(&mut self, table: ExceptionTable, results: &[Passing]) -> Vec<(u32, u32)> {
        let table = &self.func.dfg.exception_tables[table];
        self.edge(*table.normal_return(), results);
        let pad = |item| {
            let ExceptionTableItem::Tag(tag, edge) = item else { return None };
            let offset = self.x.offset();
            self.edge(edge, &[]);
            Some((tag.as_u32(), offset))
        };
        table.items().filter_map(pad).collect()
    }
}
