//! A method's loops as they lie in its IL, and what it takes to run one as a function of its own.

use ferrule_metadata::OpCode;
use ferrule_types::{TypeKind, TypeSystem};
use ferrule_verifier::reader::{Body, Instruction, Operand, Part, StackType};
use std::ops::Range;

/// Beyond this average depth of nesting, listing every loop's exits would cost too much.
const MAX_DEPTH: usize = 16;

/// The blocks from the target of a backward branch, its *header*, to the last such branch. It also has the rest of
/// any loop or protected block that starts there, and every handler that protects any of it.
pub struct Span {
    blocks: Range<usize>,
    /// A block that every iteration runs: the one that the code before the loop goes to, if that will do.
    pub entry: usize,
    /// Where control may leave it, other than by returning or throwing.
    pub exits: Vec<Departure>,
}

/// A branch to a block outside a span, from code in a scope.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Departure {
    pub scope: Option<usize>,
    pub target: usize,
}

impl Span {
    /// Lists a method's loops by entry; `None` unless every one starts and ends with an empty stack, outside handlers.
    pub fn find_all(body: &Body) -> Option<Vec<Span>> {
        let ends = span_ends(body);
        let mut reach = ends.clone();
        for clause in &body.clauses {
            reach[clause.protected.start] = reach[clause.protected.start].max(clause.protected.end);
        }
        let (mut spans, mut budget) = (Vec::new(), MAX_DEPTH * body.blocks.len());
        for (header, mut end) in ends.iter().copied().enumerate().filter(|&(_, end)| end > 0) {
            let mut block = header + 1;
            while block < end {
                (end, block) = (end.max(reach[block]), block + 1);
            }
            let entry = test_at_bottom(body, header..end).filter(|&test| ends[test] == 0).unwrap_or(header);
            let mut span = Span { blocks: header..end, entry, exits: Vec::new() };
            let members = span.members(body);
            budget = budget.checked_sub(members.len())?;
            span.exits = span.departures(body, &members);
            let has_empty_stack = |block: usize| body.blocks[block].stack.as_ref().is_some_and(Vec::is_empty);
            let can_replace = body.handler_around(header).is_none()
                && has_empty_stack(entry)
                && span.exits.iter().all(|exit| has_empty_stack(exit.target));
            spans.push(can_replace.then_some(span)?);
        }
        spans.sort_by_key(|span| span.entry);
        Some(spans)
    }

    fn contains(&self, body: &Body, block: usize) -> bool {
        let scopes = body.enclosing(body.blocks[block].scope).map(|scope| &body.scopes[scope]);
        match scopes.filter(|scope| scope.part != Part::Protected).last() {
            Some(handler) => self.overlaps(&body.clauses[handler.clause].protected),
            None => self.blocks.contains(&block),
        }
    }

    /// The blocks that it contains and that can be reached.
    pub fn members(&self, body: &Body) -> Vec<usize> {
        let clauses = body.clauses.iter().filter(|clause| self.overlaps(&clause.protected));
        let outside = clauses.flat_map(|clause| clause.handler.clone()).filter(|block| !self.blocks.contains(block));
        let is_member = |&block: &usize| body.blocks[block].stack.is_some() && self.contains(body, block);
        self.blocks.clone().chain(outside).filter(is_member).collect()
    }

    fn overlaps(&self, blocks: &Range<usize>) -> bool {
        blocks.start < self.blocks.end && self.blocks.start < blocks.end
    }

    fn departures(&self, body: &Body, members: &[usize]) -> Vec<Departure> {
        let from = |&block: &usize| {
            body.successors(block).map(move |target| Departure { scope: body.blocks[block].scope, target })
        };
        let leaves = |exit: &Departure| is_reached(body, exit.target) && !self.contains(body, exit.target);
        let mut exits: Vec<_> = members.iter().flat_map(from).filter(leaves).collect();
        exits.sort_unstable();
        exits.dedup();
        exits
    }
}

/// The test of a loop that is entered by a jump over its body, unless some way back to the header avoids it.
fn test_at_bottom(body: &Body, blocks: Range<usize>) -> Option<usize> {
    let before = body.instructions_of(blocks.start.checked_sub(1)?).last()?;
    let (OpCode::Br, &Operand::Target(test)) = (before.opcode, &before.operand) else { return None };
    let avoids_test = |target: usize| target == blocks.start || (test + 1..blocks.end).contains(&target);
    let is_plain = blocks.contains(&test)
        && body.blocks[test].scope == body.blocks[blocks.start].scope
        && !(blocks.start..test).any(|block| body.successors(block).any(avoids_test));
    is_plain.then_some(test)
}

pub fn is_reached(body: &Body, block: usize) -> bool {
    body.blocks.get(block).is_some_and(|block| block.stack.is_some())
}

/// For each header, one past the last block that branches back to it; zero for other blocks.
pub fn span_ends(body: &Body) -> Vec<usize> {
    let mut ends = vec![0; body.blocks.len()];
    for block in (0..body.blocks.len()).filter(|&block| is_reached(body, block)) {
        for target in body.successors(block).filter(|&target| target <= block && is_reached(body, target)) {
            ends[target] = block + 1;
        }
    }
    ends
}

/// Whether a variable's address may outlive the statement that took it. If none does, variables can be moved
/// wherever the stack is empty.
pub fn may_keep_addresses(types: &TypeSystem, body: &Body) -> bool {
    body.blocks.iter().enumerate().any(|(block, data)| {
        let Some(mut stack) = data.stack.clone() else { return false };
        let mut resolved =
            body.instructions_of(block).iter().take_while(|it| !matches!(it.operand, Operand::Unresolved(_)));
        resolved.any(|instruction| {
            let operands = stack[stack.len() - instruction.pops..].iter().enumerate();
            let mut addresses = operands.filter(|(_, ty)| matches!(ty, StackType::ByRef(_)));
            let keeps = addresses.any(|(index, _)| !only_uses(types, instruction, index));
            instruction.apply(&mut stack);
            keeps
        })
    })
}

/// Whether an instruction only reads or writes through the operand with this index, or gives another address.
fn only_uses(types: &TypeSystem, instruction: &Instruction, index: usize) -> bool {
    use OpCode::*;
    match (instruction.opcode, &instruction.operand) {
        (Ldfld | Ldflda | Stfld | Ldobj | Stobj | LdindRef | StindRef | Initobj | Pop | Ret, _) => index == 0,
        (Call | Callvirt | Newobj, &Operand::Method(method)) => types.signature(method).is_ok_and(|signature| {
            let parameter = (index + signature.parameters.len()).checked_sub(instruction.pops);
            instruction.pushes != Some(StackType::NativeInt)
                && parameter.is_none_or(|at| matches!(types.kind(signature.parameters[at]), TypeKind::ByRef(_)))
        }),
        _ => false,
    }
}
