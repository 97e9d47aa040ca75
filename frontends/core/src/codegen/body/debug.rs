//! What is noted for a PDB while a function's IL is written.

use std::ops::Range;

use ferrule_emitter::{Offsets, Position};
use ferrule_metadata::OpCode;
use rustc_hash::FxHashMap;

use super::{Generator, Storage};
use crate::lower::Lowered;
use crate::tree::{Function, Import, LocalId, StandIn, Stmt, StmtKind};
use crate::{Constant, MethodId, Name, Span, Type};

/// What a PDB needs to know of a method.
pub(in crate::codegen) struct DebugInfo {
    pub offsets: Offsets,
    /// Where each statement starts.
    pub points: Vec<(Position, Span)>,
    /// Outer blocks come first.
    pub scopes: Vec<DebugScope>,
    pub imports: Vec<Import>,
    /// In an iterator, the block of each local that became a field. A parameter has none.
    pub hoisted: Vec<Option<Range<Position>>>,
}

/// A block, with the slots of its named locals and the values of its constants.
pub(in crate::codegen) struct DebugScope {
    pub range: Range<Position>,
    pub locals: Vec<(u16, Name)>,
    pub constants: Vec<(Name, Constant, Type)>,
}

#[derive(Default)]
pub(super) struct Recorder {
    points: Vec<(Position, Span)>,
    scopes: Vec<DebugScope>,
    /// The innermost block that lists each local, or a stand-in for it.
    blocks: FxHashMap<LocalId, usize>,
    /// Only ever compared.
    last_block: Option<*const Stmt>,
}

impl Recorder {
    pub fn finish(self, offsets: Offsets, lowered: &Lowered, method: MethodId) -> DebugInfo {
        let Recorder { points, scopes, blocks, .. } = self;
        let hoisted = lowered.hoisted.iter().filter(|hoisted| hoisted.0 == method).flat_map(|hoisted| &hoisted.1);
        let hoisted = hoisted.map(|local| blocks.get(local).map(|&block| scopes[block].range.clone())).collect();
        let imports = if points.is_empty() { Vec::new() } else { lowered.variables.imports.clone() };
        DebugInfo { offsets, points, scopes, imports, hoisted }
    }
}

/// The written block that a function's body is, or ends with.
fn last_block(body: &Stmt) -> Option<*const Stmt> {
    let StmtKind::Block(block) = &body.kind else { return None };
    if body.span.is_none() { last_block(block.statements.last()?) } else { Some(body) }
}

impl Generator<'_> {
    pub(super) fn begin_function(&mut self, function: &Function) {
        if self.c.options.debug && function.return_type == Type::VOID {
            self.debug.last_block = last_block(&function.body);
        }
    }

    /// Control that runs off the function returns from inside its last block, so that the debugger can stop at what
    /// closes the block with its locals in scope.
    pub(super) fn end_block(&mut self, block: &Stmt) {
        if self.debug.last_block == Some(block) {
            self.sequence_point(Span { start: block.span.end.saturating_sub(1), ..block.span });
            self.il.op(OpCode::Ret);
        }
    }

    /// Lets the debugger stop before the code that follows, or without a span, step over it.
    pub(super) fn sequence_point(&mut self, span: Span) {
        if self.c.options.debug && self.sequence_depth == 0 {
            self.debug.points.push((self.il.position(), span));
        }
    }

    /// Emits code in which some locals are visible to the debugger.
    pub(super) fn scope(&mut self, locals: &[LocalId], emit: impl FnOnce(&mut Self)) {
        if !self.c.options.debug || locals.is_empty() {
            return emit(self);
        }
        let (index, start, variables) = (self.debug.scopes.len(), self.il.position(), &self.lowered.variables);
        self.debug.scopes.push(DebugScope { range: start..start, locals: Vec::new(), constants: Vec::new() });
        emit(self);
        let scope = &mut self.debug.scopes[index];
        scope.range.end = self.il.position();
        for &listed in locals.iter().filter(|&&local| variables[local].name != Name::EMPTY) {
            let (name, local) = match variables.stand_ins.get(&listed) {
                Some(StandIn::Constant(value)) => {
                    scope.constants.push((variables[listed].name, value.clone(), variables[listed].ty));
                    continue;
                }
                Some(&StandIn::Local(local)) => (variables[listed].name, local),
                None => (variables[listed].name, listed),
            };
            if *self.debug.blocks.entry(local).or_insert(index) == index
                && let Some(&Storage::Local(slot)) = self.storage.get(&local)
            {
                scope.locals.push((slot, name));
            }
        }
    }
}
