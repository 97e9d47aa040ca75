//! How protected blocks, filters and handlers nest, and how control may move between them (I.12.4.2).

use super::{Body, ClauseKind, ReadError, invalid_at};
use std::cmp::Reverse;
use std::ops::Range;

/// How deeply protected blocks and handlers may nest.
const MAX_NESTING: usize = 1024;
/// How many clauses may lie around one instruction. Each call in a protected block lists them all.
const MAX_CLAUSES: usize = 4096;

/// One part of a clause.
#[derive(Clone, Debug)]
pub struct Scope {
    pub clause: usize,
    pub part: Part,
    pub blocks: Range<usize>,
    pub parent: Option<usize>,
}

impl Scope {
    fn protects(&self, blocks: &Range<usize>) -> bool {
        self.part == Part::Protected && self.blocks == *blocks
    }
}

/// The parts of a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Protected,
    Filter,
    Handler,
}

/// The scopes that a move between two blocks crosses, each list innermost first.
#[derive(Debug, Default)]
pub struct Transfer {
    pub exited: Vec<usize>,
    pub entered: Vec<usize>,
}

impl Body {
    /// The scopes from this one outwards.
    pub fn enclosing(&self, scope: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(scope, |&scope| self.scopes[scope].parent)
    }

    /// What is crossed on the way from code in one scope to a block.
    pub fn transfer(&self, from: Option<usize>, to: usize) -> Transfer {
        let is_outside = |scope: &usize| !self.scopes[*scope].blocks.contains(&to);
        let common = self.enclosing(from).find(|scope| !is_outside(scope));
        Transfer {
            exited: self.enclosing(from).take_while(is_outside).collect(),
            entered: self.enclosing(self.blocks[to].scope).take_while(|&scope| Some(scope) != common).collect(),
        }
    }

    /// The innermost filter or handler around a block.
    pub fn handler_around(&self, block: usize) -> Option<&Scope> {
        let mut scopes = self.enclosing(self.blocks[block].scope).map(|scope| &self.scopes[scope]);
        scopes.find(|scope| scope.part != Part::Protected)
    }

    /// Whether a scope is the handler of a `catch` or a filter.
    pub fn is_catch_handler(&self, scope: &Scope) -> bool {
        let catches = matches!(self.clauses[scope.clause].kind, ClauseKind::Catch(_) | ClauseKind::Filter(_));
        catches && scope.part == Part::Handler
    }

    pub(super) fn check_transfer(&self, transfer: &Transfer, to: usize, is_leave: bool) -> Result<(), &'static str> {
        let exited = || transfer.exited.iter().map(|&scope| &self.scopes[scope]);
        if !is_leave && !transfer.exited.is_empty() {
            return Err("only leave may exit a protected block or handler");
        }
        if exited().any(|scope| scope.part != Part::Protected && !self.is_catch_handler(scope)) {
            return Err("leave cannot exit a filter, finally or fault handler");
        }
        let may_enter = |scope: &Scope| {
            let resumes =
                |left: &Scope| left.part == Part::Handler && self.clauses[left.clause].protected == scope.blocks;
            scope.part == Part::Protected && (scope.blocks.start == to || exited().any(resumes))
        };
        if transfer.entered.iter().all(|&scope| may_enter(&self.scopes[scope])) {
            Ok(())
        } else {
            Err("control enters a handler, or the middle of a protected block")
        }
    }
}

/// Builds the tree of scopes, and puts each block in its innermost one.
pub(super) fn nest(body: &mut Body) -> Result<(), ReadError> {
    let mut scopes = Vec::new();
    for (clause, data) in body.clauses.iter().enumerate() {
        let mut add = |part, blocks| scopes.push(Scope { clause, part, blocks, parent: None });
        add(Part::Protected, data.protected.clone());
        add(Part::Handler, data.handler.clone());
        if let ClauseKind::Filter(start) = data.kind {
            add(Part::Filter, start..data.handler.start);
        }
    }
    // Of equal ranges a handler is outermost, and then the later clause.
    scopes.sort_by_key(|s| (s.blocks.start, Reverse(s.blocks.end), s.part == Part::Protected, Reverse(s.clause)));
    let (mut open, mut depths) = (Vec::<usize>::new(), Vec::<usize>::with_capacity(scopes.len()));
    for index in 0..scopes.len() {
        let blocks = scopes[index].blocks.clone();
        while open.pop_if(|&mut outer| scopes[outer].blocks.end <= blocks.start).is_some() {}
        let is_level = |outer: usize| !scopes[outer].protects(&blocks) || scopes[index].part != Part::Protected;
        depths.push(open.last().map_or(1, |&outer| depths[outer] + usize::from(is_level(outer))));
        if depths[index] > MAX_NESTING {
            return Err(invalid_at(0, format!("the exception clauses nest more than {MAX_NESTING} deep")));
        }
        if open.len() == MAX_CLAUSES {
            return Err(invalid_at(0, format!("more than {MAX_CLAUSES} exception clauses protect one instruction")));
        }
        let overhangs = open.last().is_some_and(|&outer| scopes[outer].blocks.end < blocks.end);
        if blocks.is_empty() || overhangs || open.iter().any(|&outer| scopes[outer].clause == scopes[index].clause) {
            return Err(invalid_at(0, "the exception clauses are empty or do not nest"));
        }
        if open.iter().any(|&outer| scopes[outer].part == Part::Filter) {
            return Err(invalid_at(0, "a filter contains an exception clause"));
        }
        scopes[index].parent = open.last().copied();
        open.push(index);
        body.blocks[blocks].iter_mut().for_each(|block| block.scope = Some(index));
    }
    body.scopes = scopes;
    check_siblings(body)
}

/// A handler lies beside its protected block, which may be shared with other clauses.
fn check_siblings(body: &Body) -> Result<(), ReadError> {
    let mut surroundings = vec![None; body.clauses.len()];
    for scope in &body.scopes {
        let protected = &body.clauses[scope.clause].protected;
        let outer = body.enclosing(scope.parent).find(|&outer| !body.scopes[outer].protects(protected));
        if *surroundings[scope.clause].get_or_insert(outer) != outer {
            return Err(invalid_at(0, "a handler and its protected block lie in different regions"));
        }
    }
    Ok(())
}
