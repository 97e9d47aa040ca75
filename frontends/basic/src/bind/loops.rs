//! `While`, `Do`, `For` and `For Each`.

use ferrule_basic_syntax::ast::{self, BinaryOp, BlockKind, LoopValues, LoopVariable};
use ferrule_core::tree::{Expr, ExprKind, ForEach, Iteration, LabelId, Loop, Stmt, StmtKind};
use ferrule_core::*;

use super::branches::Region;
use super::namespaces::Found;
use super::operators::integer;
use super::{Binder, Operand};
use crate::{CASE, runtime};

impl Binder<'_> {
    pub(super) fn while_loop(&mut self, condition: &ast::Expr, body: &[ast::Stmt], span: Span) -> Stmt {
        let condition = self.condition(condition);
        self.repeat(BlockKind::While, Some(condition), true, body, Vec::new(), span)
    }

    pub(super) fn do_loop(&mut self, syntax: Option<&ast::LoopCondition>, body: &[ast::Stmt], span: Span) -> Stmt {
        let condition = syntax.map(|syntax| match self.condition(&syntax.value) {
            condition if syntax.until && !condition.is_error() => condition.not(),
            condition => condition,
        });
        self.repeat(BlockKind::Do, condition, syntax.is_none_or(|syntax| !syntax.at_end), body, Vec::new(), span)
    }

    fn repeat(
        &mut self,
        kind: BlockKind,
        condition: Option<Expr>,
        test_first: bool,
        body: &[ast::Stmt],
        step: Vec<Stmt>,
        span: Span,
    ) -> Stmt {
        let (body, break_label, continue_label) = self.loop_body(kind, body);
        Stmt::new(
            StmtKind::Loop(Box::new(Loop { condition, test_first, body, step, break_label, continue_label })),
            span,
        )
    }

    /// The body, with the labels of `Exit` and `Continue`.
    fn loop_body(&mut self, kind: BlockKind, body: &[ast::Stmt]) -> (Stmt, LabelId, LabelId) {
        let (exit, next) = (self.variables.label(), self.variables.label());
        (self.exitable(kind, exit, Some(next), |binder| binder.block(body)), exit, next)
    }

    pub(super) fn for_loop(&mut self, header: &ast::For, body: &[ast::Stmt], span: Span) -> Stmt {
        self.in_region(Region::For, |binder| match &header.values {
            LoopValues::Each(values) => binder.for_each(header, values, body, span),
            LoopValues::Range { from, to, step } => binder.scoped(|binder, out| {
                let values: Vec<_> = [from, to].into_iter().chain(step).map(|value| binder.operand(value)).collect();
                let variable = binder.loop_variable(header, |binder| binder.counter_type(&values, span));
                let (condition, step) = binder.count(&variable, values, span, out);
                out.push(binder.controlled_by(header, variable, |binder| {
                    binder.repeat(BlockKind::For, Some(condition), true, body, vec![step], span)
                }));
            }),
        })
    }

    /// The control variable. A name that means nothing yet declares one, of the type that `infer` gives.
    fn loop_variable(&mut self, header: &ast::For, infer: impl FnOnce(&mut Self) -> Type) -> Expr {
        let (name, ty) = match &header.variable {
            LoopVariable::Declared(declarator, ty) => {
                (declarator.name, self.declared_type(declarator, Some(ty), 30209))
            }
            LoopVariable::Expression(ast::Expr { kind: ast::ExprKind::Name(segment), .. })
                if self.file.options.infer && self.is_unused(segment) =>
            {
                (segment.name, segment.name.type_character.map_or_else(|| infer(self), crate::primitive_type))
            }
            LoopVariable::Expression(syntax) => {
                let variable = match self.place(syntax) {
                    Expr { kind: ExprKind::Property(_), span, .. } => {
                        self.fail(30039, span, "a property cannot control a loop")
                    }
                    variable => self.writable(variable),
                };
                if self.frame.counters.iter().any(|outer| is_same_variable(outer, &variable)) {
                    self.error(30069, variable.span, "an enclosing loop already counts with this variable");
                }
                return variable;
            }
        };
        let local = self.declare_variable(name, ty);
        self.variables.expr(local, self.at(name.span))
    }

    fn counter_type(&mut self, values: &[Operand], span: Span) -> Type {
        self.dominant_type(values)
            .unwrap_or_else(|_| self.fail(30983, span, "the bounds and the step have no common type").ty)
    }

    fn is_unused(&mut self, segment: &ast::Segment) -> bool {
        let (c, mut search) = (self.c, self.search(segment, true));
        // The embedded runtime's functions, such as `Day`, do not keep a loop from declaring their names.
        let is_declared = |member: &Member| !runtime::is_embedded(c, c.header(member.id()).owner);
        self.attempt(|binder| {
            binder.local(search.name, false, search.span).is_none()
                && match binder.find_type(None, &mut search) {
                    Some(Found::Members(members)) => !members.iter().any(is_declared),
                    _ => true,
                }
        })
        .0
    }

    /// Binds the inside of a `For` loop, and checks its `Next`.
    fn controlled_by<T>(&mut self, header: &ast::For, variable: Expr, bind: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(next) = header.next.as_ref().map(|next| self.place(next))
            && matches!(variable.kind, ExprKind::Local(_) | ExprKind::Field { .. })
            && !next.is_error()
            && !is_same_variable(&next, &variable)
        {
            self.error(30070, next.span, "'Next' names another variable than its 'For'");
        }
        self.frame.counters.push(variable);
        let result = bind(self);
        self.frame.counters.pop();
        result
    }

    /// Starts a counting loop, and gives its condition and its step. `values` are the start, the limit and the step.
    fn count(&mut self, variable: &Expr, values: Vec<Operand>, span: Span, out: &mut Vec<Stmt>) -> (Expr, Stmt) {
        let (c, ty) = (self.c, variable.ty);
        let is_numeric = c.strip_enum(c.strip_nullable(ty)).is_numeric();
        let ty = match ty {
            Type::OBJECT if self.strict => self.late_binding(30038, variable.span).ty,
            Type::OBJECT => ty,
            _ if is_numeric
                || ty == Type::ERROR
                || !c.operators(c.strip_nullable(ty), "op_LessThanOrEqual").is_empty() && ty != Type::DATE_TIME =>
            {
                ty
            }
            _ => self.fail(30337, variable.span, format!("a loop cannot count with '{}'", self.show(ty))).ty,
        };
        let mut values: Vec<_> = values.into_iter().map(|value| self.convert(value, ty)).collect();
        if values.len() == 2 {
            values.push(self.convert_explicitly(integer(1, span), ty));
        }
        if values.iter().any(Expr::is_error) {
            return (Expr::error(span), Stmt::empty());
        }
        // All three are evaluated before the variable is first assigned.
        let values: Vec<_> = values
            .into_iter()
            .map(|value| if value.as_constant().is_some() { value } else { self.keep(value, out) })
            .collect();
        let [mut start, limit, step] = [0, 1, 2].map(|index| values[index].clone());
        if ty == Type::OBJECT {
            start = self.object_helper("FirstCount", values, span);
        }
        out.push(Stmt::new(StmtKind::Expr(Expr::assign(variable.clone(), start, span)), span));
        let zero = if is_numeric {
            self.convert_explicitly(integer(0, span), ty)
        } else {
            self.binary(BinaryOp::Subtract, step.clone(), step.clone(), span)
        };
        let mut test = |op, left: &Expr, right: &Expr| {
            let test = self.binary(op, left.clone(), right.clone(), span);
            self.truth(test)
        };
        let ascends = test(BinaryOp::GreaterOrEqual, &step, &zero);
        let (up, down) =
            (test(BinaryOp::LessOrEqual, variable, &limit), test(BinaryOp::GreaterOrEqual, variable, &limit));
        let condition = match ascends.as_constant().and_then(Constant::as_bool) {
            Some(true) => up,
            Some(false) => down,
            None => Expr::conditional(self.keep(ascends, out), up, down),
        };
        let sum = match ty {
            Type::OBJECT => self.object_helper("NextCount", vec![variable.clone(), step], span),
            _ => self.binary(BinaryOp::Add, variable.clone(), step, span),
        };
        let sum = self.convert_explicitly(sum, ty);
        (condition, Expr::assign(variable.clone(), sum, span).into_stmt())
    }

    fn for_each(&mut self, header: &ast::For, values: &ast::Expr, body: &[ast::Stmt], span: Span) -> Stmt {
        let collection = match (self.operand(values), &header.variable) {
            // A literal takes its element type from the variable.
            (literal @ Operand::ArrayLiteral(..), LoopVariable::Declared(declarator, ty)) => {
                let element = self.declared_type(declarator, Some(ty), 30209);
                let array = self.array_type(element, &[1], span);
                if self.classify(&literal, array) <= super::classify::Strength::Constant {
                    self.convert(literal, array)
                } else {
                    self.natural(literal)
                }
            }
            (operand, _) => self.natural(operand),
        };
        let (source, element) = self.iteration(collection);
        let ((assign, (body, break_label, continue_label)), locals, _) = self.in_scope(|binder| {
            let variable = binder.loop_variable(header, |_| element);
            let value = binder.convert_explicitly(Expr::current(element, variable.span), variable.ty);
            let assign = match variable.kind {
                ExprKind::Local(local) => StmtKind::Let(local, value),
                _ => StmtKind::Expr(Expr::assign(variable.clone(), value, span)),
            };
            (
                Stmt::hidden(assign),
                binder.controlled_by(header, variable, |binder| binder.loop_body(BlockKind::For, body)),
            )
        });
        Stmt::new(
            StmtKind::ForEach(Box::new(ForEach { source, locals, assign, body, break_label, continue_label })),
            span,
        )
    }

    /// How to go through a collection, and the type of its elements.
    fn iteration(&mut self, mut collection: Expr) -> (Iteration, Type) {
        let (c, span) = (self.c, collection.span);
        if matches!(collection.ty, Type::OBJECT | Type::NULL) && !self.strict {
            collection = self.convert(collection, Type::IENUMERABLE);
        }
        let ty = collection.ty;
        c.iteration(&mut self.variables, collection, self.scope.def, CASE).unwrap_or_else(|| {
            (
                Iteration::Indexed(self.fail(32023, span, format!("'{}' is not a collection", self.show(ty)))),
                Type::ERROR,
            )
        })
    }
}

fn is_same_variable(a: &Expr, b: &Expr) -> bool {
    match (&a.kind, &b.kind) {
        (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
        (ExprKind::Field { field: a, .. }, ExprKind::Field { field: b, .. }) => a == b,
        _ => false,
    }
}
