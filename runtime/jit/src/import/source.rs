//! A method's IL, with the facts that the importer needs before it starts.

use super::Probes;
use super::spans::Span;
use crate::Symbol;
use crate::context::Context;
use ferrule_metadata::OpCode;
use ferrule_types::{Convention, Error, ErrorKind, MethodId, Result, TypeId, TypeSystem};
use ferrule_verifier::reader::{Body, ClauseKind, Operand, Part};
use rustc_hash::FxHashMap;

pub struct Source {
    pub body: Body,
    /// The arguments, then the locals.
    pub variables: Vec<Usage>,
    /// For each block, whether a backward branch spans it.
    pub in_loop: Vec<bool>,
    /// The bytes of IL, without those of the blocks that throw.
    pub working_size: u32,
    pub uses_localloc: bool,
    /// Some path ends other than by throwing.
    pub returns: bool,
    /// Nothing in it needs a frame of its own.
    pub inlinable: bool,
    pub fully_resolved: bool,
    /// It has `tail.`, `jmp` or `arglist`, which only the method's own frame can serve.
    pub jumps: bool,
    pub probes: Option<Probes>,
    /// Where its code is to count the runs of each block.
    pub counts: Option<Symbol>,
    /// The loops that may run as functions of their own.
    pub spans: Vec<Span>,
}

/// How an argument or local is used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub used: bool,
    /// It is stored to, or its address is taken.
    pub mutable: bool,
    pub addressed: bool,
    /// It lies in the shared slot, where filters, loops or a debugger find it.
    pub shared: bool,
}

impl Source {
    pub fn read(types: &TypeSystem, method: MethodId) -> Result<Source> {
        let mut body = Body::read(types, method).map_err(|failure| match failure.error.kind() {
            ErrorKind::InvalidProgram => invalid_at(types, method, failure.offset, &failure.error),
            _ => failure.error,
        })?;
        super::proxies::guard(types, &mut body);
        let mut source = Source {
            variables: vec![Usage::default(); body.arguments.len() + body.locals.len()],
            in_loop: loop_spans(&body),
            working_size: working_size(&body),
            uses_localloc: false,
            returns: false,
            inlinable: body.clauses.iter().all(|clause| matches!(clause.kind, ClauseKind::Finally | ClauseKind::Fault)),
            fully_resolved: true,
            jumps: false,
            probes: None,
            counts: None,
            spans: Vec::new(),
            body,
        };
        for block in 0..source.body.blocks.len() {
            source.scan(block);
        }
        Ok(source)
    }

    pub fn has_loops(&self) -> bool {
        self.in_loop.contains(&true)
    }

    /// The clauses that have filters which can be reached.
    pub fn filters(&self) -> impl Iterator<Item = usize> {
        let is_live =
            |kind: &ClauseKind| matches!(*kind, ClauseKind::Filter(at) if self.body.blocks[at].stack.is_some());
        self.body.clauses.iter().enumerate().filter(move |(_, clause)| is_live(&clause.kind)).map(|(index, _)| index)
    }

    pub fn filter_start(&self, clause: usize) -> usize {
        let clause = &self.body.clauses[clause];
        if let ClauseKind::Filter(start) = clause.kind { start } else { clause.handler.start }
    }

    /// The place in [`Self::variables`] of an instruction's operand.
    pub fn variable(&self, opcode: OpCode, index: usize) -> usize {
        if matches!(opcode, OpCode::Ldarg | OpCode::Ldarga | OpCode::Starg) {
            index
        } else {
            self.body.arguments.len() + index
        }
    }

    pub fn variable_type(&self, index: usize) -> TypeId {
        let body = &self.body;
        body.arguments.get(index).copied().unwrap_or_else(|| body.locals[index - body.arguments.len()].ty)
    }

    pub fn is_pinned(&self, index: usize) -> bool {
        index.checked_sub(self.body.arguments.len()).is_some_and(|local| self.body.locals[local].pinned)
    }

    /// The size of the variables in the shared slot, and the offset of each in it.
    pub fn shared_layout(&self, cx: &Context) -> Result<(u32, FxHashMap<usize, u32>)> {
        let (mut size, mut offsets) = (0, FxHashMap::default());
        for (index, _) in self.variables.iter().enumerate().filter(|(_, usage)| usage.shared) {
            offsets.insert(index, size);
            size += cx.shape(self.variable_type(index))?.size.next_multiple_of(8);
        }
        Ok((size, offsets))
    }

    fn scan(&mut self, block: usize) {
        if self.body.blocks[block].stack.is_none() {
            return;
        }
        let in_filter = self.body.handler_around(block).is_some_and(|scope| scope.part == Part::Filter);
        for instruction in self.body.instructions_of(block) {
            let opcode = instruction.opcode;
            match &instruction.operand {
                &Operand::Variable(index) => {
                    let variable = self.variable(opcode, index);
                    let usage = &mut self.variables[variable];
                    usage.used = true;
                    usage.mutable |= !matches!(opcode, OpCode::Ldarg | OpCode::Ldloc);
                    usage.addressed |= matches!(opcode, OpCode::Ldarga | OpCode::Ldloca);
                    usage.shared |= in_filter;
                }
                Operand::Signature(signature) => self.inlinable &= signature.convention == Convention::Managed,
                Operand::Unresolved(_) => {
                    self.fully_resolved = false;
                    return;
                }
                _ => {}
            }
            self.uses_localloc |= opcode == OpCode::Localloc;
            self.returns |= matches!(opcode, OpCode::Ret | OpCode::Jmp);
            self.jumps |= matches!(opcode, OpCode::Jmp | OpCode::Arglist) || instruction.prefixes.tail;
            self.inlinable &= !self.jumps && !self.uses_localloc;
        }
    }
}

/// Says where malformed IL is.
pub fn invalid_at(types: &TypeSystem, method: MethodId, offset: u32, error: &Error) -> Error {
    let method = types.method_display(method);
    Error::new(ErrorKind::InvalidProgram, format!("Invalid IL in {method} at IL_{offset:04x}: {}.", error.message()))
}

/// Whether a block ends with `throw`.
pub fn throws(body: &Body, block: usize) -> bool {
    body.instructions_of(block).last().is_some_and(|last| last.opcode == OpCode::Throw)
}

fn working_size(body: &Body) -> u32 {
    let start = |block: usize| body.instructions_of(block)[0].offset;
    let size =
        |block: usize| if block + 1 < body.blocks.len() { start(block + 1) } else { body.code_size } - start(block);
    body.code_size - (0..body.blocks.len()).filter(|&block| throws(body, block)).map(size).sum::<u32>()
}

fn loop_spans(body: &Body) -> Vec<bool> {
    let mut lowest_target = usize::MAX;
    let mut spans = vec![false; body.blocks.len()];
    for block in (0..body.blocks.len()).rev() {
        lowest_target = body.successors(block).fold(lowest_target, usize::min);
        spans[block] = lowest_target <= block;
    }
    spans
}
