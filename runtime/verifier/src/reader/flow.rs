//! The walk that finds the stack at the start of each reachable block (III.1.7.5, III.1.8.1.3).

use super::{Body, ClauseKind, Operand, Part, ReadError, StackType, effects, invalid_at};
use ferrule_metadata::OpCode;
use ferrule_types::{Convention, ErrorKind, TypeId, TypeSystem};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

pub(super) fn find_stacks(
    types: &TypeSystem,
    body: &mut Body,
    merge: &dyn Fn(TypeId, TypeId) -> TypeId,
) -> Result<(), ReadError> {
    let mut walk = Walk { types, body, merge, pending: Pending::default(), stacked: 0 };
    walk.transfer(None, 0, &[], false).map_err(|message| invalid_at(0, message))?;
    let (mut stack, mut successors) = (Vec::with_capacity(16), Vec::new());
    while let Some(block) = walk.pending.pop() {
        stack.clear();
        stack.extend_from_slice(walk.body.blocks[block].stack.as_deref().unwrap_or_default());
        walk.block(block, &mut stack, &mut successors)?;
    }
    Ok(())
}

/// How many values may be on the stack at the starts of a method's blocks, in all. Each block keeps its own copy.
const MAX_STACKED: usize = 1 << 22;

/// The blocks that a walk has yet to visit. Taking the lowest first visits most blocks only once.
#[derive(Default)]
pub(crate) struct Pending(BinaryHeap<Reverse<usize>>);

impl Pending {
    pub fn insert(&mut self, block: usize) {
        self.0.push(Reverse(block));
    }

    pub fn pop(&mut self) -> Option<usize> {
        let lowest = self.0.pop()?;
        while self.0.peek() == Some(&lowest) {
            self.0.pop();
        }
        Some(lowest.0)
    }
}

struct Walk<'a> {
    types: &'a TypeSystem,
    body: &'a mut Body,
    merge: &'a dyn Fn(TypeId, TypeId) -> TypeId,
    pending: Pending,
    stacked: usize,
}

impl Walk<'_> {
    /// `successors` is only room to work in.
    fn block(
        &mut self,
        block: usize,
        stack: &mut Vec<StackType>,
        successors: &mut Vec<usize>,
    ) -> Result<(), ReadError> {
        let range = self.body.blocks[block].instructions.clone();
        for index in range.clone() {
            let instruction = &self.body.instructions[index];
            if matches!(instruction.operand, Operand::Unresolved(_)) {
                self.drop_variables(index + 1..range.end);
                return Ok(());
            }
            let offset = instruction.offset;
            self.check_placement(block, index, stack).map_err(|message| invalid_at(offset, message))?;
            let effect = effects::effect(self.types, self.body, instruction, stack);
            let instruction = &mut self.body.instructions[index];
            match effect {
                Ok(effect) => (instruction.pops, instruction.pushes) = effect,
                Err(error) if error.kind() == ErrorKind::InvalidProgram => return Err(ReadError { offset, error }),
                Err(error) => {
                    instruction.operand = Operand::Unresolved(error);
                    self.drop_variables(index + 1..range.end);
                    return Ok(());
                }
            }
            instruction.apply(stack);
        }
        let last = &self.body.instructions[range.end - 1];
        let (offset, is_leave, scope) = (last.offset, last.opcode == OpCode::Leave, self.body.blocks[block].scope);
        successors.clear();
        self.body.successors(block).for_each(|next| successors.push(next));
        for &next in &*successors {
            self.transfer(scope, next, stack, is_leave).map_err(|message| invalid_at(offset, message))?;
        }
        Ok(())
    }

    /// What follows a throw in its block is never checked, so it could name variables that do not exist.
    fn drop_variables(&mut self, unreached: Range<usize>) {
        for instruction in &mut self.body.instructions[unreached] {
            if matches!(instruction.operand, Operand::Variable(_)) {
                (instruction.opcode, instruction.operand) = (OpCode::Nop, Operand::None);
            }
        }
    }

    /// The instructions that are allowed only in some regions, or with some stacks.
    fn check_placement(&self, block: usize, index: usize, stack: &[StackType]) -> Result<(), &'static str> {
        let body = &*self.body;
        let handler = || body.handler_around(block);
        let in_scope = body.blocks[block].scope.is_some();
        let in_catch = || body.enclosing(body.blocks[block].scope).any(|s| body.is_catch_handler(&body.scopes[s]));
        let takes_more = || self.types.signature(body.method).is_ok_and(|own| own.convention == Convention::VarArg);
        match body.instructions[index].opcode {
            OpCode::Ret | OpCode::Jmp if in_scope => Err("only leave may exit a protected block or handler"),
            OpCode::Ret if stack.len() > usize::from(body.result != TypeId::VOID) => {
                Err("ret leaves values on the stack")
            }
            OpCode::Jmp if !stack.is_empty() => Err("jmp leaves values on the stack"),
            OpCode::Endfinally if !handler().is_some_and(|s| s.part == Part::Handler && !body.is_catch_handler(s)) => {
                Err("endfinally is outside a finally or fault handler")
            }
            OpCode::Endfilter if !handler().is_some_and(|scope| scope.part == Part::Filter) => {
                Err("endfilter is outside a filter")
            }
            OpCode::Endfilter if stack.len() > 1 => Err("endfilter leaves values on the stack"),
            OpCode::Arglist if !takes_more() => Err("arglist is in a method without variable arguments"),
            OpCode::Rethrow if !in_catch() => Err("rethrow is outside a catch handler"),
            OpCode::Localloc if stack.len() > 1 => Err("localloc has more than its size on the stack"),
            OpCode::Localloc if handler().is_some() => Err("localloc is inside a handler"),
            _ => Ok(()),
        }
    }

    fn transfer(
        &mut self,
        from: Option<usize>,
        to: usize,
        stack: &[StackType],
        is_leave: bool,
    ) -> Result<(), &'static str> {
        if to >= self.body.blocks.len() {
            return Err("control runs past the end of the body");
        }
        if from == self.body.blocks[to].scope {
            return self.reach(to, stack);
        }
        let transfer = self.body.transfer(from, to);
        self.body.check_transfer(&transfer, to, is_leave)?;
        for scope in transfer.entered {
            if !stack.is_empty() {
                return Err("the stack is not empty on entering a protected block");
            }
            self.reach_handler(self.body.scopes[scope].clause)?;
        }
        self.reach(to, stack)
    }

    fn reach_handler(&mut self, clause: usize) -> Result<(), &'static str> {
        let mut stack = Vec::new();
        match self.body.clauses[clause].kind {
            ClauseKind::Catch(ref ty) => stack.push(StackType::Object(*ty.as_ref().unwrap_or(&TypeId::OBJECT))),
            ClauseKind::Filter(start) => {
                stack.push(StackType::Object(TypeId::OBJECT));
                self.reach(start, &stack)?;
            }
            ClauseKind::Finally | ClauseKind::Fault => {}
        }
        let start = self.body.clauses[clause].handler.start;
        if self.body.blocks[start].stack.is_some() {
            return Ok(());
        }
        let is_own = |&scope: &usize| self.body.scopes[scope].clause == clause;
        let handler = self.body.enclosing(self.body.blocks[start].scope).find(is_own);
        self.transfer(handler, start, &stack, false)
    }

    fn reach(&mut self, block: usize, stack: &[StackType]) -> Result<(), &'static str> {
        let Some(known) = &mut self.body.blocks[block].stack else {
            self.body.blocks[block].stack = Some(stack.to_vec());
            self.pending.insert(block);
            self.stacked += stack.len();
            return if self.stacked > MAX_STACKED {
                Err("too many values stay on the stack across branches")
            } else {
                Ok(())
            };
        };
        if known.len() != stack.len() {
            return Err("paths meet with stacks of different depths");
        }
        let mut has_changed = false;
        for (slot, &incoming) in known.iter_mut().zip(stack) {
            let merged = slot.merge(incoming, self.merge).ok_or("paths meet with stacks of different types")?;
            has_changed |= std::mem::replace(slot, merged) != merged;
        }
        if has_changed {
            self.pending.insert(block);
        }
        Ok(())
    }
}
