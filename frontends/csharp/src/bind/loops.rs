//! `while`, `do`, `for` and `foreach`.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, StmtKind as Statement};

use super::{Binder, Region};

impl<'a> Binder<'a> {
    pub(super) fn loop_statement(&mut self, syntax: ast::Stmt<'a>) -> Stmt {
        let (initializers, condition, steps, body) = match syntax.kind {
            Statement::For { initializers, condition, steps, body } => (initializers, condition, steps, body),
            Statement::While(condition, body) | Statement::Do(body, condition) => {
                (&[][..], Some(condition), &[][..], body)
            }
            _ => return Stmt::empty(),
        };
        self.predeclare(initializers);
        let mut statements = self.block_items(initializers);
        self.scopes.enter();
        let condition = condition.map(|condition| self.condition(condition));
        let step = self.block_items(steps);
        let (body, break_label, continue_label) = self.loop_body(body);
        let test_first = !matches!(syntax.kind, Statement::Do(..));
        let mut repeated = Loop { condition, test_first, body, step, break_label, continue_label };
        let locals = self.scopes.exit();
        if !locals.is_empty() {
            repeated = with_fresh_locals(repeated, locals, self.variables.label());
        }
        let repeated = Stmt::new(StmtKind::Loop(Box::new(repeated)), self.span(syntax.span));
        if statements.is_empty() {
            return repeated;
        }
        statements.push(repeated);
        Stmt::block(Vec::new(), statements, Span::NONE)
    }

    /// With the labels for `break` and `continue`.
    fn loop_body(&mut self, syntax: ast::Stmt<'a>) -> (Stmt, LabelId, LabelId) {
        let (exit, next) = (self.variables.label(), self.variables.label());
        let region = Region { break_label: Some(exit), continue_label: Some(next), ..self.function.region };
        (self.with_region(region, |binder| binder.embedded(syntax)), exit, next)
    }

    pub(super) fn for_each(
        &mut self,
        ty: ast::Type<'a>,
        name: ast::Ident<'a>,
        collection: ast::Expr<'a>,
        body: ast::Stmt<'a>,
        span: Span,
    ) -> Stmt {
        let collection = self.value(collection);
        let (source, element) = self.iteration(collection);
        let (ty, name_span) = (self.local_type(ty).unwrap_or(element), self.span(name.span));
        self.scopes.enter();
        let local = self.declare_variable(name, ty);
        self.variables[local].read_only = true;
        let current = Expr::current(element, name_span);
        let value = if ty == element { current } else { self.cast(current.into(), ty, name_span) };
        let assign = Stmt::new(StmtKind::Let(local, value), name_span);
        let (body, break_label, continue_label) = self.loop_body(body);
        let each = ForEach { source, locals: self.scopes.exit(), assign, body, break_label, continue_label };
        Stmt::new(StmtKind::ForEach(Box::new(each)), span)
    }

    /// How to go through a collection, and the type of its elements.
    fn iteration(&mut self, collection: Expr) -> (Iteration, Type) {
        let (c, ty, span) = (self.c, collection.ty, collection.span);
        let collection =
            if c.is_nullable(ty) { collection.convert(ConvertKind::Unwrap, c.strip_nullable(ty)) } else { collection };
        let (within, walked) = (self.owner(), collection.ty);
        let found = c.iteration(&mut self.variables, collection, within, Case::Sensitive);
        let is_sequence = |ty: Type| c.def_of(ty) == Some(TypeDefId::IENUMERABLE_T);
        if let Some((Iteration::Enumerator { start: Expr { kind: ExprKind::Call(start), .. }, .. }, _)) = &found
            && is_sequence(start.method.owner)
            && c.all_interfaces(walked).iter().any(|&other| is_sequence(other) && other != start.method.owner)
        {
            error!(
                self,
                1640,
                span,
                "foreach cannot choose among the IEnumerable<T> interfaces of '{}'",
                self.show(ty)
            );
        }
        found.unwrap_or_else(|| {
            let error = match ty {
                Type::NULL => error!(self, 186, span, "Use of null is not valid in this context"),
                _ => error!(
                    self,
                    1579,
                    span,
                    "foreach cannot operate on '{}' because it has no suitable 'GetEnumerator'",
                    self.show(ty)
                ),
            };
            (Iteration::Indexed(error), Type::ERROR)
        })
    }
}

/// Each iteration has its own copy of the variables that the condition declares, so their block is inside the loop.
///
/// ```text
/// for (; F(out var x); step) body    =>    for (;;) { if (!F(out var x)) break; body; continue_label: step; }
/// ```
fn with_fresh_locals(original: Loop, locals: Vec<LocalId>, unused_label: LabelId) -> Loop {
    let Loop { condition, test_first, body, step, break_label, continue_label } = original;
    let mut statements = vec![body, Stmt::hidden(StmtKind::Label(continue_label))];
    statements.extend(step);
    if let Some(condition) = condition {
        let (span, then) = (condition.span, Box::new(Stmt::hidden(StmtKind::Goto(break_label))));
        let test = Stmt::new(StmtKind::If { condition: condition.not(), then, otherwise: None }, span);
        statements.insert(if test_first { 0 } else { statements.len() }, test);
    }
    let body = Stmt::block(locals, statements, Span::NONE);
    Loop { condition: None, test_first, body, step: Vec::new(), break_label, continue_label: unused_label }
}
