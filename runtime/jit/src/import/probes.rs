//! Code for a debugger: every variable at a known place in the frame, and *probes* at which a thread can stop.
//!
//! A probe tests a byte, its *switch*, and calls [`Helper::Probe`] unless that is zero. Probes stand where the debugger
//! asks for them, at the start of each block, after each call and before each way out. So the instructions between two
//! probes run as one, which lets a debugger count them, and no frame is left without passing a probe or throwing.

use super::frame::Frame;
use super::source::{Source, Usage};
use crate::Tier;
use crate::context::Context;
use crate::ir::{Access, Class, Cond, Mem};
use ferrule_abi::Helper;
use ferrule_metadata::OpCode;
use ferrule_types::Result;
use ferrule_verifier::reader::Instruction;

/// How a debugger wants a method compiled.
#[derive(Clone, Debug)]
pub struct Probes {
    /// The address of the switches: one byte for each byte of IL.
    pub switches: u64,
    /// The ascending IL offsets at which statements start. Without them, every instruction gets a probe.
    pub statements: Option<Box<[u32]>>,
    /// Whether to optimise between the probes, and inline the methods that have none.
    pub optimize: bool,
}

impl Probes {
    /// A method with probes is compiled once, as a debugger cannot tell when its frames would be replaced.
    pub(crate) fn tier(&self) -> Tier {
        if self.optimize { Tier::Hot } else { Tier::Unoptimized }
    }

    fn stands_before(&self, block: &[Instruction], index: usize) -> bool {
        use OpCode::*;
        let instruction = &block[index];
        index == 0
            || matches!(block[index - 1].opcode, Call | Callvirt | Calli | Newobj | Break)
            || matches!(instruction.opcode, Ret | Jmp | Endfilter)
            || instruction.prefixes.tail
            || self.statements.as_ref().is_none_or(|offsets| offsets.binary_search(&instruction.offset).is_ok())
    }
}

impl Source {
    /// Prepares for probes. A debugger finds the variables as a filter does, in the slot that they share.
    pub fn add_probes(&mut self, probes: Probes) {
        self.variables.fill(Usage { used: true, mutable: true, addressed: true, shared: true });
        self.probes = Some(probes);
    }

    /// For a method with probes, the offset of each variable from the frame pointer, given that of their slot.
    pub fn variable_offsets(&self, cx: &Context, slot: i32) -> Result<Vec<i32>> {
        if self.probes.is_none() {
            return Ok(Vec::new());
        }
        let (_, offsets) = self.shared_layout(cx)?;
        Ok((0..self.variables.len()).map(|index| slot + offsets[&index] as i32).collect())
    }
}

impl Frame<'_, '_> {
    /// Emits the probe before an instruction of a block, if one stands there.
    pub fn probe(&mut self, block: &[Instruction], index: usize) -> Result<()> {
        let Some(probes) = &self.source.probes else { return Ok(()) };
        let b = &mut *self.b;
        if probes.stands_before(block, index) {
            let next = (index + 1..block.len()).find(|&next| probes.stands_before(block, next)).unwrap_or(block.len());
            let switch = b.word(probes.switches + u64::from(block[index].offset));
            let state = b.load(Access { volatile: true, ..Access::new(Mem::U8, 0, Class::MACHINE) }, switch);
            let is_on = b.compare_with(Cond::Ne, state, 0);
            let rest = b.fork(is_on);
            b.mark_cold();
            let length = b.int((next - index) as u32);
            b.helper(Helper::Probe, &[length]);
            b.jump_and_enter(rest);
        }
        if block[index].opcode == OpCode::Break {
            b.call_method(b.cx.library_method("System.Diagnostics", "Debugger", "Break", 0)?, &[])?;
        }
        Ok(())
    }
}
