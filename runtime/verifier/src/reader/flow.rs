//! The walk that finds the stack at the start of each reachable block (III.1.7.5, III.1.8.1.3).

use super::{Body, ClauseKind, Operand, Part, ReadError, StackType, effects, invalid_at};
use ferrule_metadata::OpCode;
use ferrule_types::{ErrorKind, TypeId, TypeSystem};
use std::collections::BTreeSet;

pub(super) fn find_stacks(
    types: &TypeSystem,
    body: &mut Body,
    merge: &dyn Fn(TypeId, TypeId) -> TypeId,
) -> Result<(), ReadError> {
    let mut walk = Walk { types, body, merge, pending: BTreeSet::new() };
    walk.transfer(None, 0, &[], false).map_err(|message| invalid_at(0, message))?;
    while let Some(block) = walk.pending.pop_first() {
        walk.block(block)?;
    }
    Ok(())
}

struct Walk<'a> {
    types: &'a TypeSystem,
    body: &'a mut Body,
    merge: &'a dyn Fn(TypeId, TypeId) -> TypeId,
    pending: BTreeSet<usize>,
}

impl Walk<'_> {
    fn block(&mut self, block: usize) -> Result<(), ReadError> {
        let mut stack = self.body.blocks[block].stack.clone().unwrap_or_default();
        let range = self.body.blocks[block].instructions.clone();
        for index in range.clone() {
            let instruction = &self.body.instructions[index];
            if matches!(instruction.operand, Operand::Unresolved(_)) {
                return Ok(());
            }
            let offset = instruction.offset;
            self.check_placement(block, index, &stack).map_err(|message| invalid_at(offset, message))?;
            let effect = effects::effect(self.types, self.body, instruction, &stack);
            let instruction = &mut self.body.instructions[index];
            match effect {
                Ok(effect) => (instruction.pops, instruction.pushes) = effect,
                Err(error) if error.kind() == ErrorKind::InvalidProgram => return Err(ReadError { offset, error }),
                Err(error) => {
                    instruction.operand = Operand::Unresolved(error);
                    return Ok(());
                }
            }
            instruction.apply(&mut stack);
        }
        let last = &self.body.instructions[range.end - 1];
        let (offset, is_leave, scope) = (last.offset, last.opcode == OpCode::Leave, self.body.blocks[block].scope);
        for next in self.body.successors(block).collect::<Vec<_>>() {
            self.transfer(scope, next, &stack, is_leave).map_err(|message| invalid_at(offset, message))?;
        }
        Ok(())
    }

    /// The instructions that are allowed only in some regions, or with some stacks.
    fn check_placement(&self, block: usize, index: usize, stack: &[StackType]) -> Result<(), &'static str> {
        let body = &*self.body;
        let handler = || body.handler_around(block);
        let in_scope = body.blocks[block].scope.is_some();
        let in_catch = || body.enclosing(body.blocks[block].scope).any(|s| body.is_catch_handler(&body.scopes[s]));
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
            return Ok(());
        };
        if known.len() != stack.len() {
            return Err("paths meet with stacks of different depths");
        }
        for (slot, &incoming) in known.iter_mut().zip(stack) {
            let merged = slot.merge(incoming, self.merge).ok_or("paths meet with stacks of different types")?;
            if std::mem::replace(slot, merged) != merged {
                self.pending.insert(block);
            }
        }
        Ok(())
    }
}
