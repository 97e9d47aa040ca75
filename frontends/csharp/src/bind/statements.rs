//! The dispatch over statements, with blocks, `if` and jumps.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, ExprKind as Syntax, StmtKind as Statement};

use super::Binder;

impl<'a> Binder<'a> {
    /// Binds a statement that declares nothing in the current scope but `out` and pattern variables.
    pub(super) fn statement(&mut self, syntax: ast::Stmt<'a>) -> Stmt {
        let span = self.span(syntax.span);
        let levels = if let Statement::If(..) = syntax.kind { 1 } else { super::HEAVY_LEVELS };
        self.nested(levels, span, |binder| binder.statement_of_any_form(syntax, span)).unwrap_or_else(Expr::into_stmt)
    }

    fn statement_of_any_form(&mut self, syntax: ast::Stmt<'a>, span: Span) -> Stmt {
        let kind = match syntax.kind {
            Statement::Empty => return Stmt::empty(),
            Statement::Block(statements) => return self.block(statements, span),
            Statement::Checked(checked, block) => {
                return self.with_checking(Some(checked), |binder| binder.statement(block));
            }
            Statement::Unsafe(block) => return self.unsafe_block(block, span),
            Statement::While(..) | Statement::Do(..) | Statement::For { .. } => {
                return self.in_scope(|binder| binder.loop_statement(syntax));
            }
            Statement::ForEach { ty, name, collection, body } => {
                return self.in_scope(|binder| binder.for_each(ty, name, collection, body, span));
            }
            Statement::Switch(value, items) => return self.switch(value, items, span),
            Statement::Using { resource, body } => return self.in_scope(|binder| binder.using(resource, body, span)),
            Statement::Fixed { ty, declarators, body } => {
                return self.in_scope(|binder| binder.fixed(ty, declarators, body, span));
            }
            Statement::Expression(value) => self.expression_statement(value),
            Statement::If(condition, then, otherwise) => {
                for empty in std::iter::once(then).chain(otherwise).filter(|it| matches!(it.kind, Statement::Empty)) {
                    self.names.warn(642, empty.span, "This empty statement is probably a mistake".into());
                }
                let (condition, then) = (self.condition(condition), Box::new(self.embedded(then)));
                StmtKind::If {
                    condition,
                    then,
                    otherwise: otherwise.map(|otherwise| Box::new(self.embedded(otherwise))),
                }
            }
            Statement::Break => self.jump(self.function.region.break_label, span),
            Statement::Continue => self.jump(self.function.region.continue_label, span),
            Statement::Goto(name) => match self.scopes.label(name.text) {
                Some(label) => StmtKind::Goto(label),
                None if self.scopes.has_label(name.text) => self.report_leaving_function(span),
                None => StmtKind::Expr(error!(
                    self,
                    159, name.span, "No such label '{}' within the scope of the goto statement", name.text
                )),
            },
            Statement::GotoCase(value) => self.goto_case(value, span),
            Statement::Return(value) => self.return_statement(value, syntax.span),
            Statement::Throw(Some(exception)) => StmtKind::Throw(Some(self.exception(exception))),
            Statement::Throw(None) => self.rethrow(span),
            Statement::YieldReturn(value) => self.yield_statement(Some(value), syntax.span),
            Statement::YieldBreak => self.yield_statement(None, syntax.span),
            Statement::Try { body, catches, finally } => self.try_statement(body, catches, finally),
            Statement::Lock(object, body) => self.lock(object, body),
            Statement::Variables { .. }
            | Statement::Constants(..)
            | Statement::LocalFunction(_)
            | Statement::Label(_)
            | Statement::Case(_) => StmtKind::Expr(error!(
                self,
                1023, span, "Embedded statement cannot be a declaration or labeled statement"
            )),
        };
        Stmt::new(kind, span)
    }

    /// The body of an `if` or a loop, which is a scope even without braces.
    pub(super) fn embedded(&mut self, syntax: ast::Stmt<'a>) -> Stmt {
        match syntax.kind {
            Statement::Block(_) => self.statement(syntax),
            _ => self.in_scope(|binder| binder.statement(syntax)),
        }
    }

    fn in_scope(&mut self, bind: impl FnOnce(&mut Self) -> Stmt) -> Stmt {
        self.scopes.enter();
        let statement = bind(self);
        self.close_scope(statement)
    }

    fn block(&mut self, syntax: &[ast::Stmt<'a>], span: Span) -> Stmt {
        self.scopes.enter();
        self.predeclare(syntax);
        let statements = self.block_items(syntax);
        Stmt::block(self.scopes.exit(), statements, span)
    }

    /// Binds statements that `predeclare` has seen.
    pub(super) fn block_items(&mut self, syntax: &[ast::Stmt<'a>]) -> Vec<Stmt> {
        let mut statements = Vec::with_capacity(syntax.len());
        for &item in syntax {
            let span = self.span(item.span);
            let at_item = |kind| Stmt::new(kind, span);
            match item.kind {
                Statement::Variables { is_ref, ty, declarators } => {
                    let variables = self.variables(is_ref, ty, declarators).into_iter();
                    statements
                        .extend(variables.filter_map(|(local, value)| Some(at_item(StmtKind::Let(local, value?)))));
                }
                Statement::Constants(ty, declarators) => self.local_constants(ty, declarators),
                Statement::LocalFunction(member) => statements.extend(self.local_function(member).map(at_item)),
                Statement::Label(name) => {
                    statements.extend(self.scopes.label(name.text).map(StmtKind::Label).map(at_item))
                }
                _ => statements.push(self.statement(item)),
            }
        }
        statements
    }

    fn unsafe_block(&mut self, block: ast::Stmt<'a>, span: Span) -> Stmt {
        let outer = self.names.site;
        self.names.enter_unsafe(span);
        if self.function.yields.is_some() {
            error!(self, 1629, span, "Unsafe code may not appear in iterators");
        }
        let statement = self.statement(block);
        self.names.site = outer;
        statement
    }

    pub(super) fn expression_statement(&mut self, syntax: ast::Expr<'a>) -> StmtKind {
        let value = match syntax.kind {
            Syntax::ConditionalAccess(receiver, access) => {
                self.conditional_access(receiver, access, self.span(syntax.span), true)
            }
            _ => match self.operand(syntax) {
                super::operand::Operand::Value(value) => value,
                other => Expr::default_value(Type::VOID, other.span()),
            },
        };
        let is_idle = matches!(value.kind, ExprKind::Lambda(_) | ExprKind::NewDelegate { .. })
            || matches!(syntax.kind, Syntax::Call(..)) && value.as_constant().is_some();
        if !value.is_error() && (is_idle || !has_effect(syntax)) {
            return StmtKind::Expr(error!(
                self,
                201,
                syntax.span,
                "Only assignment, call, increment, decrement and new object expressions can be used as a statement"
            ));
        }
        if self.is_omitted_call(&value) {
            self.leave_out(&value);
            return Stmt::empty().kind;
        }
        StmtKind::Expr(value)
    }

    /// Part of a call that leaves no code still counts as a use of its variables.
    pub(super) fn leave_out(&mut self, value: &Expr) {
        self.tables.field_uses.note(self.c, Node::Expr(value));
        Node::Expr(value).for_each(&mut |node| {
            if let Node::Expr(&Expr { kind: ExprKind::Local(local), .. }) = node {
                self.variables.mentioned.push(local);
            }
        });
    }

    fn jump(&mut self, label: Option<LabelId>, span: Span) -> StmtKind {
        match label {
            Some(label) => StmtKind::Goto(label),
            None if self.function.is_inside_loop => self.report_leaving_function(span),
            None => StmtKind::Expr(error!(self, 139, span, "No enclosing loop out of which to break or continue")),
        }
    }

    fn report_leaving_function(&mut self, span: Span) -> StmtKind {
        StmtKind::Expr(error!(
            self,
            1632, span, "Control cannot leave the body of an anonymous method or lambda expression"
        ))
    }
}

/// Whether the form may stand as a statement.
fn has_effect(syntax: ast::Expr) -> bool {
    match syntax.kind {
        Syntax::Call(..) | Syntax::Assign(..) | Syntax::CompoundAssign(..) | Syntax::Increment { .. } => true,
        Syntax::New { .. } | Syntax::NewAnonymous(_) => true,
        Syntax::ConditionalAccess(_, inner) | Syntax::WithRangeVariables(_, inner) => has_effect(inner),
        _ => false,
    }
}
