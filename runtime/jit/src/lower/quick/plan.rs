//! The order of a function's instructions, and a home for each of its values.
//!
//! Blocks are put in reverse postorder. A value then lives from its definition to its last use or, if it is defined
//! outside a loop that uses it, to the end of that loop. Values whose lives do not overlap share a home, which keeps
//! frames small enough for deep recursion.

use super::encoder::{R10, R11, R15, Register};
use crate::ir::filled;
use cranelift_codegen::ir::{Block, BlockCall, Function, Inst, InstructionData, Opcode, StackSlot, Value};
use cranelift_codegen::isa::CallConv;
use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;

/// Where a value is found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Home {
    /// Nothing uses it.
    #[default]
    Nowhere,
    Register(Register),
    /// A word at this offset from the frame pointer.
    Frame(i32),
    Constant(i64),
    /// It is the frame pointer plus this.
    Address(i32),
    /// It is a comparison that only the next instruction tests.
    Flags,
}

/// The bytes at the top of the frame in which a function that has handlers keeps its caller's registers.
const SAVED_REGISTERS: i32 = 32;

pub struct Plan {
    /// The instructions that make code, in order.
    pub steps: Vec<Inst>,
    pub homes: SecondaryMap<Value, Home>,
    /// The offsets of the stack slots from the frame pointer.
    pub slots: SecondaryMap<StackSlot, i32>,
    pub has_handlers: bool,
    pub frame_size: i32,
}

/// Steps are counted from 1, so that the function's parameters come before all of them.
#[derive(Clone, Copy, Default)]
struct Life {
    start: u32,
    end: u32,
    uses: u32,
}

impl Plan {
    pub fn new(func: &Function) -> Plan {
        let has_handlers = !func.dfg.exception_tables.is_empty();
        let mut plan = Plan {
            steps: Vec::with_capacity(func.dfg.num_insts()),
            homes: filled(func.dfg.num_values()),
            slots: SecondaryMap::new(),
            has_handlers,
            frame_size: if has_handlers { SAVED_REGISTERS } else { 0 },
        };
        for (slot, data) in func.sized_stack_slots.iter() {
            plan.frame_size = plan.frame_size.saturating_add_unsigned(data.size);
            plan.slots[slot] = -plan.frame_size;
        }
        let mut lives = filled(func.dfg.num_values());
        plan.choose_steps(func, &mut lives);
        let values = plan.measure_lives(func, &mut lives);
        plan.assign_homes(func, &lives, values);
        plan
    }

    /// Going backwards, leaves out what is never used and what can be made where it is used.
    fn choose_steps(&mut self, func: &Function, lives: &mut SecondaryMap<Value, Life>) {
        for block in postorder(func) {
            for inst in func.layout.block_insts(block).rev() {
                let (data, results) = (func.dfg.insts[inst], func.dfg.inst_results(inst));
                if let Some(home) = self.fixed_home(data) {
                    self.homes[results[0]] = home;
                } else if results.iter().any(|&result| lives[result].uses != 0) || has_effect(data.opcode()) {
                    for_operands(func, inst, |operand| lives[operand].uses += 1);
                    self.steps.push(inst);
                }
            }
        }
        self.steps.reverse();
    }

    fn fixed_home(&self, data: InstructionData) -> Option<Home> {
        Some(match (data.opcode(), data) {
            (Opcode::Iconst, InstructionData::UnaryImm { imm, .. }) => Home::Constant(imm.bits()),
            (_, InstructionData::UnaryIeee32 { imm, .. }) => Home::Constant(imm.bits().into()),
            (_, InstructionData::UnaryIeee64 { imm, .. }) => Home::Constant(imm.bits() as i64),
            (Opcode::GetPinnedReg, _) => Home::Register(R15),
            (Opcode::StackAddr, InstructionData::StackAddr { stack_slot, offset, .. }) => {
                Home::Address(self.slots[stack_slot] + i32::from(offset))
            }
            _ => return None,
        })
    }

    /// Gives the values that need homes, in the order in which their lives start.
    fn measure_lives(&self, func: &Function, lives: &mut SecondaryMap<Value, Life>) -> Vec<Value> {
        let (dfg, entry) = (&func.dfg, func.layout.entry_block().expect("a function has blocks"));
        let (mut values, mut loops) = (Vec::with_capacity(self.steps.len()), Vec::new());
        values.extend(dfg.block_params(entry));
        let (mut starts, mut reached) = (filled::<Block, u32>(dfg.num_blocks()), filled(dfg.num_blocks()));
        for (step, &inst) in (1..).zip(&self.steps) {
            let start = &mut starts[block_of(func, inst)];
            *start = if *start == 0 { step } else { *start };
            for_operands(func, inst, |operand| lives[operand].end = step);
            let first = values.len();
            values.extend(dfg.inst_results(inst).iter().filter(|&&result| lives[result].uses != 0));
            for target in successors(func, inst).iter().map(|edge| edge.block(&dfg.value_lists)) {
                if !std::mem::replace(&mut reached[target], true) {
                    values.extend(dfg.block_params(target));
                }
                dfg.block_params(target).iter().for_each(|&param| lives[param].end = step);
                loops.extend((starts[target] != 0).then_some((starts[target], step)));
            }
            values[first..].iter().for_each(|&value| lives[value].start = step);
        }
        loops.sort_unstable();
        for &value in &values {
            let life = &mut lives[value];
            for &(head, latch) in &loops[loops.partition_point(|&(head, _)| head <= life.start)..] {
                if head > life.end {
                    break;
                }
                life.end = life.end.max(latch);
            }
        }
        values
    }

    fn assign_homes(&mut self, func: &Function, lives: &SecondaryMap<Value, Life>, values: Vec<Value>) {
        let calls: Vec<u32> = (1..).zip(&self.steps).filter(|&(_, &it)| clobbers(func, it)).map(|(at, _)| at).collect();
        let mut ending: Vec<_> = values.iter().map(|&value| (lives[value].end, value)).collect();
        ending.sort_unstable();
        let (mut ending, mut registers, mut words) = (ending.into_iter().peekable(), vec![R10, R11], Vec::new());
        for value in values {
            let Life { start, end, uses } = lives[value];
            // An instruction reads its operands before it writes its results, but an edge's moves may interleave.
            let source = func.dfg.value_def(value).inst();
            let is_over = |&(end, _): &(u32, Value)| end + u32::from(source.is_none()) <= start;
            while let Some((_, other)) = ending.next_if(is_over) {
                match self.homes[other] {
                    Home::Register(register) => registers.push(register),
                    Home::Frame(offset) => words.push(offset),
                    _ => {}
                }
            }
            let next_call = calls.get(calls.partition_point(|&call| call <= start));
            let is_brief =
                source.is_some_and(|it| func.dfg.inst_results(it).len() == 1) && next_call.is_none_or(|&at| at >= end);
            self.homes[value] = if uses == 0 {
                Home::Nowhere
            } else if uses == 1 && end == start + 1 && source.is_some_and(|it| self.is_fused(func, it, value, end)) {
                Home::Flags
            } else if let Some(register) = registers.pop_if(|_| is_brief) {
                Home::Register(register)
            } else {
                Home::Frame(words.pop().unwrap_or_else(|| {
                    self.frame_size = self.frame_size.saturating_add(8);
                    -self.frame_size
                }))
            };
        }
    }

    fn is_fused(&self, func: &Function, source: Inst, value: Value, step: u32) -> bool {
        let user = self.steps[step as usize - 1];
        func.dfg.insts[source].opcode() == Opcode::Icmp
            && matches!(func.dfg.insts[user].opcode(), Opcode::Brif | Opcode::Trapnz)
            && func.dfg.inst_args(user) == [value]
    }
}

pub fn block_of(func: &Function, inst: Inst) -> Block {
    func.layout.inst_block(inst).expect("the instruction is in the layout")
}

fn successors(func: &Function, inst: Inst) -> &[BlockCall] {
    let data = &func.dfg.insts[inst];
    if data.opcode().is_terminator() {
        data.branch_destination(&func.dfg.jump_tables, &func.dfg.exception_tables)
    } else {
        &[]
    }
}

/// Those on edges too. Few instructions have any, and looking for them is slow.
fn for_operands(func: &Function, inst: Inst, visit: impl FnMut(Value)) {
    if func.dfg.insts[inst].opcode().is_terminator() {
        func.dfg.inst_values(inst).for_each(visit);
    } else {
        func.dfg.inst_args(inst).iter().copied().for_each(visit);
    }
}

fn has_effect(opcode: Opcode) -> bool {
    opcode.is_terminator()
        || opcode.is_call()
        || opcode.can_load()
        || opcode.can_store()
        || opcode.can_trap()
        || opcode.other_side_effects()
}

fn clobbers(func: &Function, inst: Inst) -> bool {
    func.dfg.insts[inst].opcode().is_call()
        && func.dfg.call_signature(inst).is_some_and(|it| func.dfg.signatures[it].call_conv != CallConv::PreserveAll)
}

fn postorder(func: &Function) -> Vec<Block> {
    let edges = |block| func.layout.last_inst(block).map_or(&[][..], |exit| successors(func, exit)).iter().rev();
    let (mut order, mut seen) =
        (Vec::with_capacity(func.dfg.num_blocks()), EntitySet::with_capacity(func.dfg.num_blocks()));
    let mut path: SmallVec<[_; 16]> =
        func.layout.entry_block().map(|entry| (entry, edges(entry))).into_iter().collect();
    while let Some((block, rest)) = path.last_mut() {
        match rest.map(|edge| edge.block(&func.dfg.value_lists)).find(|&next| seen.insert(next)) {
            Some(next) => path.push((next, edges(next))),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order
}
