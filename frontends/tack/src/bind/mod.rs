//! Syntax to the core's typed tree.
//!
//! In Tack everything is an expression, but the tree's `try`, loops and debugger stops are statements. So binding an
//! expression appends whatever statements it needs to the current block, and gives what is left to evaluate.

mod calls;
mod control;
mod expressions;
mod functions;
mod names;
mod patterns;

use ferrule_core::tree::*;
use ferrule_core::*;

use crate::declare::{Class, Program};
use crate::solver::Solver;
use crate::syntax::ast::{self, Ident};
use crate::{DIALECT, Mistake};

/// Each pass over a body can use what the last one learned; more than a few are never needed.
const MAX_PASSES: usize = 8;

pub struct Binder<'a> {
    c: &'a Compilation<'a>,
    program: &'a Program,
    class: &'a Class,
    pub solver: Solver<'a>,
    pub diagnostics: Vec<Diagnostic>,
    /// The items that were used although their signatures are pending.
    pub needs: Vec<usize>,
    /// Whether only types are wanted, and the tree will be thrown away.
    is_trial: bool,
    has_this: bool,
    type_variables: Vec<GenericParamId>,
    /// Whether a type variable that is not in scope is a new one, as in a function's signature.
    declares_variables: bool,
    /// The field being initialised, which like those after it has no value yet.
    initializing: Option<FieldId>,
    variables: Variables,
    /// The locals in scope, innermost last.
    locals: Vec<LocalId>,
    block: Block,
    recursion: Option<functions::Recursion>,
    depth: u32,
}

/// What the context asks of an expression.
#[derive(Clone, Copy, Default)]
struct Goal {
    ty: Option<Type>,
    /// Whether its value is the function's result.
    is_tail: bool,
}

impl From<Type> for Goal {
    fn from(ty: Type) -> Goal {
        Goal { ty: Some(ty), is_tail: false }
    }
}

/// What an expression means, before it must be a value.
#[derive(Clone)]
enum Operand<'a> {
    Value(Expr),
    Lambda(&'a ast::Binding),
    Methods(calls::Group),
    Scope(Container, Type, Span),
}

impl<'a> Binder<'a> {
    pub fn new(c: &'a Compilation<'a>, program: &'a Program, class: usize) -> Binder<'a> {
        let class = &program.classes[class];
        Binder {
            c,
            program,
            class,
            solver: Solver::new(c),
            diagnostics: Vec::new(),
            needs: Vec::new(),
            is_trial: false,
            has_this: class.syntax.role != ast::Role::Module,
            type_variables: c[class.def].generic_params.clone(),
            declares_variables: false,
            initializing: None,
            variables: Variables::default(),
            locals: Vec::new(),
            block: Block::default(),
            recursion: None,
            depth: 0,
        }
    }

    fn error(&mut self, mistake: Mistake, span: Span, message: impl Into<String>) -> Expr {
        self.diagnostics.push(mistake.at(span, message));
        Expr::error(span)
    }

    /// Adds advice to the last error.
    fn help(&mut self, help: Option<String>) {
        self.diagnostics.last_mut().into_iter().zip(help).for_each(|(last, help)| last.help = Some(help));
    }

    fn show(&self, ty: Type) -> String {
        self.c.display(ty, &DIALECT)
    }

    /// Binds for the sake of the types alone.
    fn trial<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let (reported, was_trial) = (self.diagnostics.len(), std::mem::replace(&mut self.is_trial, true));
        let (_, result) = self.scoped(bind);
        self.diagnostics.truncate(reported);
        self.is_trial = was_trial;
        result
    }

    /// Binds in trial until that teaches nothing more about `types`, and gives what they came to.
    pub fn solve(&mut self, types: &[Type], bind: impl Fn(&mut Self)) -> Vec<Type> {
        let mut known = types.to_vec();
        // Within a trial, the repeating is left to the outermost, or nested functions would take exponential time.
        for _ in 0..if self.is_trial { 1 } else { MAX_PASSES } {
            self.trial(&bind);
            if !self.is_trial && known.iter().all(|&ty| self.solver.resolve(ty) == ty) {
                self.solver.default_numbers();
            }
            let before = std::mem::replace(&mut known, types.iter().map(|&ty| self.solver.resolve(ty)).collect());
            if before == known {
                break;
            }
        }
        known
    }

    /// Binds into a block of its own.
    fn scoped<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let (outer, visible) = (std::mem::take(&mut self.block), self.locals.len());
        let result = bind(self);
        self.locals.truncate(visible);
        (std::mem::replace(&mut self.block, outer), result)
    }

    fn emit(&mut self, kind: StmtKind, span: Span) {
        self.block.statements.push(Stmt::new(kind, span));
    }

    /// A local of the current block, in scope from here on unless it has no name.
    fn declare(&mut self, name: Ident, ty: Type) -> LocalId {
        let local = self.variables.add(Local::new(name.name, ty, name.span));
        self.block.locals.push(local);
        self.locals.extend(Some(local).filter(|_| name.name != Name::EMPTY));
        local
    }

    fn temporary(&mut self, ty: Type) -> LocalId {
        self.declare(Ident { name: Name::EMPTY, span: Span::NONE }, ty)
    }

    /// Evaluates a value now, so that it can be used later or twice. Locals never change, so they need no copy.
    fn keep(&mut self, value: &mut Expr) {
        if !matches!(value.kind, ExprKind::Local(_) | ExprKind::Constant(_) | ExprKind::This | ExprKind::Default) {
            let (local, span) = (self.temporary(value.ty), value.span);
            let value = std::mem::replace(value, self.variables.expr(local, span));
            self.emit(StmtKind::Let(local, value), span);
        }
    }

    /// Binds an operand. If that takes statements, the operands before it are evaluated ahead of them.
    fn after<'e, T>(
        &mut self,
        earlier: impl IntoIterator<Item = &'e mut Expr>,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (block, result) = self.scoped(bind);
        if !block.statements.is_empty() {
            earlier.into_iter().for_each(|value| self.keep(value));
        }
        self.block.locals.extend(block.locals);
        self.block.statements.extend(block.statements);
        result
    }

    fn check(&mut self, expr: &'a ast::Expr, ty: Type) -> Expr {
        let value = self.expr(expr, ty.into());
        self.coerce(value, ty)
    }

    /// Converts implicitly. Any value may be thrown away as a `unit`.
    fn coerce(&mut self, mut value: Expr, ty: Type) -> Expr {
        let (c, span) = (self.c, value.span);
        if ty != Type::VOID {
            self.solver.unify(value.ty, ty);
        }
        let ty = self.solver.resolve(ty);
        value.ty = self.solver.resolve(value.ty);
        if ty == Type::VOID {
            if !matches!(value.kind, ExprKind::Default | ExprKind::Constant(_) | ExprKind::Local(_)) {
                self.emit(StmtKind::Expr(value), span);
            }
            unit(span)
        } else if is_never(&value) {
            Expr::default_value(ty, span)
        } else if let Some(narrowed) = narrowed_literal(&value, ty) {
            Expr::literal(narrowed, span)
        } else if c.converts_implicitly(value.ty, ty) {
            c.convert(&mut self.variables, value, ty, false)
        } else {
            let (wanted, found) = (self.show(ty), self.show(value.ty));
            let error = self.error(Mistake::Mismatch, span, format!("Expected '{wanted}', but this is '{found}'"));
            self.help(c.classify(value.ty, ty).exists().then(|| format!("convert it with 'as {wanted}'")));
            error
        }
    }

    /// A value fit to be stored: not `unit`, and not a `null` of no particular type.
    fn storable(&mut self, value: Expr) -> Expr {
        match value.ty {
            Type::VOID => self.error(Mistake::Mismatch, value.span, "Expected a value, but this is 'unit'"),
            Type::NULL => self.coerce(value, Type::OBJECT),
            _ => value,
        }
    }
}

fn unit(span: Span) -> Expr {
    Expr::default_value(Type::VOID, span)
}

/// What `raise` and a tail call give: control never gets to it, so it suits any type.
fn never(span: Span) -> Expr {
    Expr::default_value(Type::NULL, span)
}

fn is_never(value: &Expr) -> bool {
    value.ty == Type::NULL && matches!(value.kind, ExprKind::Default)
}

/// An `int` literal as a constant of another integer type that holds it.
fn narrowed_literal(value: &Expr, ty: Type) -> Option<Constant> {
    Constant::integer(ty, value.as_constant().filter(|_| value.ty == Type::I32 && ty.is_integer())?.as_integer()?)
}

fn statement(block: Block) -> Stmt {
    Stmt::hidden(StmtKind::Block(block))
}
