//! `foreach` over arrays, strings and enumerators.
//!
//! ```text
//! foreach (x in a) S    =>    for (i = 0; i < a.Length; i++) { x = a[i]; S }
//! foreach (x in c) S    =>    e = c.GetEnumerator();
//!                             try { while (e.MoveNext()) { x = e.Current; S } } finally { dispose e }
//! ```

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{Span, Type, TypeKind};

/// One loop around the body: an index runs from `first` while it compares with `limit` by `op`.
struct Counter {
    index: LocalId,
    first: Expr,
    op: BinaryOp,
    limit: Expr,
}

impl Lowering<'_> {
    pub(super) fn for_each(&mut self, each: ForEach) -> Stmt {
        let ForEach { source, locals, mut assign, mut body, break_label, continue_label } = each;
        let mut iteration = |this: &mut Self, element: Expr| {
            this.current.push(element);
            this.statement(&mut assign);
            this.current.pop();
            this.statement(&mut body);
            let statements = vec![take_statement(&mut assign), take_statement(&mut body)];
            block(vec![Stmt::block(locals.clone(), statements, Span::NONE), label(continue_label)])
        };
        let mut statements = Vec::new();
        match source {
            Iteration::Indexed(collection) => {
                let collection = self.lowered(collection);
                let collection = self.keep(collection, &mut statements);
                let (counters, element) = self.counters(collection, &mut statements);
                let body = iteration(self, element);
                statements.push(counters.into_iter().rev().fold(body, |body, counter| self.count(counter, body)));
            }
            Iteration::Enumerator { enumerator, start, move_next, current } => {
                let span = start.span;
                statements.push(Stmt::new(StmtKind::Let(enumerator, self.lowered(start)), span));
                let (move_next, current) = (self.lowered(move_next), self.lowered(*current));
                let body = iteration(self, current);
                let walk = self.repeat(move_next, body, Vec::new());
                statements.push(self.disposing(self.local(enumerator), walk));
            }
        }
        statements.push(label(break_label));
        block(statements)
    }

    /// The loops over a string or each dimension of an array, and the element that they reach.
    fn counters(&mut self, collection: Expr, statements: &mut Vec<Stmt>) -> (Vec<Counter>, Expr) {
        let (element, rank) = match self.c.kind(collection.ty) {
            TypeKind::Array(element, rank) => (Some(element), rank),
            _ => (None, 1),
        };
        let owner = if element.is_some() { Type::ARRAY } else { Type::STRING };
        let ask = |this: &Self, name, arguments| this.call_library(Some(collection.clone()), owner, name, arguments);
        let mut counters = Vec::new();
        for dimension in 0..i32::from(rank) {
            let index = self.variables.temporary(Type::I32);
            counters.push(if rank == 1 {
                Counter { index, first: int(0), op: BinaryOp::Less, limit: ask(self, "get_Length", Vec::new()) }
            } else {
                let limit = self.keep(ask(self, "GetUpperBound", vec![int(dimension)]), statements);
                Counter {
                    index,
                    first: ask(self, "GetLowerBound", vec![int(dimension)]),
                    op: BinaryOp::LessOrEqual,
                    limit,
                }
            });
        }
        let indices = counters.iter().map(|counter| self.local(counter.index)).collect();
        let element = match element {
            Some(ty) => node(ExprKind::Element { array: collection.into(), indices }, ty),
            None => ask(self, "get_Chars", indices),
        };
        (counters, element)
    }

    fn count(&mut self, Counter { index, first, op, limit }: Counter, body: Stmt) -> Stmt {
        let step = define(index, Expr::binary(BinaryOp::Add, self.local(index), int(1), Type::I32, Span::NONE));
        block(vec![define(index, first), self.repeat(test(op, self.local(index), limit), body, vec![step])])
    }

    fn repeat(&mut self, condition: Expr, body: Stmt, step: Vec<Stmt>) -> Stmt {
        let (break_label, continue_label) = (self.variables.label(), self.variables.label());
        Stmt::hidden(StmtKind::Loop(Box::new(Loop {
            condition: Some(condition),
            test_first: true,
            body,
            step,
            break_label,
            continue_label,
        })))
    }
}
