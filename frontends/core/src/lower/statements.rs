//! The walk that desugars statements, with `using` and `lock`.
//!
//! ```text
//! using (r = e) S    =>    r = e; try { S } finally { if (r != null) r.Dispose(); }
//! lock (e) S         =>    o = e; taken = false;
//!                          try { Monitor.Enter(o, ref taken); S } finally { if (taken) Monitor.Exit(o); }
//! ```

use super::Lowering;
use super::build::*;
use crate::Type;
use crate::tree::*;

impl Lowering<'_> {
    pub(super) fn statement(&mut self, statement: &mut Stmt) {
        match &mut statement.kind {
            StmtKind::Expr(expr) => {
                if matches!(expr.kind, ExprKind::Assign { .. } | ExprKind::Update { .. }) {
                    expr.ty = Type::VOID;
                }
                self.expression(expr);
            }
            StmtKind::LocalFunction(_, function) => self.nested_function(function),
            StmtKind::ForEach(_) => {
                if let StmtKind::ForEach(each) = take_statement(statement).kind {
                    *statement = self.for_each(*each);
                }
            }
            _ => {
                self.children(NodeMut::Stmt(statement));
                self.rewrite_statement(statement);
            }
        }
    }

    /// Rewrites a statement whose parts are lowered.
    fn rewrite_statement(&mut self, statement: &mut Stmt) {
        let span = statement.span;
        match &mut statement.kind {
            StmtKind::Using { resource, value, body } => {
                let start = Stmt::new(StmtKind::Let(*resource, take(value)), span);
                *statement = block(vec![start, self.disposing(self.local(*resource), take_statement(body))]);
            }
            StmtKind::Lock { object, body } => *statement = self.lock(take(object), take_statement(body)),
            StmtKind::Switch(switch) => {
                if let Some(rewritten) = self.switch(switch) {
                    *statement = rewritten;
                }
            }
            StmtKind::Try(attempt) => attempt.catches.iter_mut().for_each(|catch| self.catch(catch)),
            // `localloc` needs an empty stack, which it would not have if the local became a field.
            StmtKind::Let(_, value) if matches!(value.kind, ExprKind::StackAlloc(_)) => {
                let mut first = Vec::new();
                *value = self.keep(take(value), &mut first);
                prepend(first, statement);
            }
            _ => {}
        }
    }

    /// Lets a temporary receive the exception, since the catch variable itself may become a field.
    fn catch(&mut self, catch: &mut Catch) {
        let Some(variable) = catch.variable else { return };
        let caught = self.variables.temporary(catch.ty);
        catch.variable = Some(caught);
        enter_catch(vec![store(self.local(variable), self.local(caught))], catch);
    }

    /// Runs `body`, and then disposes of `resource` if it is or may be disposable.
    pub(super) fn disposing(&mut self, resource: Expr, body: Stmt) -> Stmt {
        let (c, ty) = (self.c, resource.ty);
        let dispose =
            |this: &Self, value| run(this.call_library(Some(value), Type::IDISPOSABLE, "Dispose", Vec::new()));
        let is_disposable = c.find_ancestor(c.strip_nullable(ty), crate::TypeDefId::IDISPOSABLE).is_some();
        let finally = if is_disposable && c.is_value_type(ty) && !c.is_nullable(ty) {
            dispose(self, resource)
        } else if is_disposable {
            when(self.has_value(resource.clone()), dispose(self, self.unwrapped(resource)))
        } else if c.is_sealed(ty) {
            return body;
        } else {
            let mut statements = Vec::new();
            let disposable = self.keep(node(ExprKind::As(resource.into()), Type::IDISPOSABLE), &mut statements);
            statements.push(when(not_null(disposable.clone()), dispose(self, disposable)));
            block(statements)
        };
        try_finally(body, finally)
    }

    fn lock(&mut self, object: Expr, body: Stmt) -> Stmt {
        let (mut statements, monitor) = (Vec::new(), self.library_type("System.Threading", "Monitor"));
        let object = self.keep(self.c.as_object(object), &mut statements);
        let taken = self.keep(boolean(false), &mut statements);
        let enter = self.call_library(None, monitor, "Enter", vec![object.clone(), taken.clone().by_ref()]);
        let exit = self.call_library(None, monitor, "Exit", vec![object]);
        statements.push(try_finally(block(vec![run(enter), body]), when(taken, run(exit))));
        block(statements)
    }
}

/// Makes `first` run before anything else of a catch clause, its filter included.
pub(super) fn enter_catch(first: Vec<Stmt>, catch: &mut Catch) {
    match &mut catch.filter {
        Some(filter) => *filter = after(first, take(filter)),
        None => prepend(first, &mut catch.body),
    }
}
