//! Inlining only the first test of a method, where it often returns at once: the base case of a recursion, or the hit
//! of a cache. If the test goes the other way, the method is called, and makes the test again.

use super::Source;
use super::frame::Frame;
use super::frequency::Frequencies;
use crate::Position;
use crate::ir::{Callee, Results, Values};
use ferrule_metadata::OpCode;
use ferrule_verifier::reader::{Body, Instruction, Operand};

/// The most instructions in the test, and in the way from it to the return.
const MAX_LENGTH: usize = 12;
/// How often that way must be taken.
const MIN_ODDS: f32 = 0.25;

/// The call that stands in for the rest of a method.
#[derive(Clone)]
pub struct Remainder {
    /// The IL block where the rest starts.
    pub block: usize,
    pub site: Position,
    pub args: Values,
    pub results: Results,
}

impl Source {
    /// If the method has a shortcut that is worth inlining, the block that does not lie on it.
    pub fn block_after_shortcut(&self, frequencies: &Frequencies) -> Option<usize> {
        let body = &self.body;
        let (branch, test) = body.instructions_of(0).split_last()?;
        let Operand::Target(target) = branch.operand else { return None };
        let is_plain = branch.opcode.falls_through() && test.len() <= MAX_LENGTH && test.iter().all(has_no_effect);
        if !is_plain || self.jumps || self.uses_localloc || self.in_loop[0] {
            return None;
        }
        let odds = frequencies.odds(0, target, 1)?;
        let is_shortcut = |&(short, long, odds): &(usize, usize, f32)| {
            odds >= MIN_ODDS && returns_soon(body, short, long) && body.blocks[long].scope.is_none()
        };
        let ways = [(target, 1, odds), (1, target, 1.0 - odds)];
        ways.into_iter().filter(|_| body.blocks[0].scope.is_none()).find(is_shortcut).map(|(_, long, _)| long)
    }
}

fn has_no_effect(instruction: &Instruction) -> bool {
    use OpCode::*;
    let reads =
        matches!(instruction.opcode, Ldarg | Ldfld | Ldlen | Ldelem | LdelemRef | Ldloc | Stloc | Ldnull | Dup | Nop);
    let computes = matches!(instruction.opcode, Add | Sub | And | Ceq | Clt | Cgt | CgtUn)
        || matches!(instruction.operand, Operand::Integer(_) | Operand::Conversion { .. });
    reads && !instruction.prefixes.volatile || computes
}

/// Whether a block leads straight to a return, without a call and without passing `avoided`.
fn returns_soon(body: &Body, mut block: usize, avoided: usize) -> bool {
    let mut length = 0;
    loop {
        length += body.instructions_of(block).len();
        let calls = body
            .instructions_of(block)
            .iter()
            .any(|it| matches!(it.opcode, OpCode::Call | OpCode::Callvirt | OpCode::Calli));
        if calls || length > MAX_LENGTH || block == avoided || body.blocks[block].scope.is_some() {
            return false;
        }
        let mut successors = body.successors(block);
        match (successors.next(), successors.next()) {
            (None, _) => return body.instructions_of(block).last().is_some_and(|last| last.opcode == OpCode::Ret),
            (Some(next), None) => block = next,
            _ => return false,
        }
    }
}

impl Frame<'_, '_> {
    /// Calls the method in place of importing a block, if the rest of the method starts there.
    pub fn call_remainder(&mut self, block: usize) -> bool {
        let Some(Remainder { site, args, results, .. }) = self.remainder.take_if(|rest| rest.block == block) else {
            return false;
        };
        let inside = std::mem::replace(&mut self.b.here, site);
        let values = self.b.call(Callee::Method(inside.method), results, &args);
        self.b.here = inside;
        self.leave_with(values);
        true
    }
}
