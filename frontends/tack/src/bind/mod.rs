//! Syntax to the core's typed tree.
//!
//! Binding an expression appends whatever statements it needs to the [`Builder`], and gives what is left to evaluate.

mod calls;
mod control;
mod expressions;
mod functions;
mod names;
mod patterns;

use ferrule_core::kit::{Builder, Callee, Form, Scopes, Shape, Solver};
use ferrule_core::tree::*;
use ferrule_core::*;

use crate::declare::{Class, Program};
use crate::syntax::ast::{self, Ident};
use crate::{DIALECT, Mistake};

/// Each pass over a body can use what the last one learned; more than a few are never needed.
const MAX_PASSES: usize = 8;
/// Each `let` and `;` of a sequence counts, as does each arrow of a type.
const MAX_DEPTH: u32 = 5_000;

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
    scopes: Scopes<'a>,
    code: Builder,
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

impl Operand<'_> {
    fn ty(&self) -> Option<Type> {
        if let Operand::Value(value) = self { Some(value.ty) } else { None }
    }
}

impl<'a> Binder<'a> {
    pub fn new(c: &'a Compilation<'a>, program: &'a Program, class: usize) -> Binder<'a> {
        let class = &program.classes[class];
        let file = &program.files[class.file];
        let mut scopes = Scopes::new(c, class.def, file.module);
        for path in file.opens.iter().filter(|path| !scopes.open(path.iter().map(|part| part.name))) {
            c.report(
                Mistake::UnknownName
                    .at(path[0].span.to(path[path.len() - 1].span), "There is no such namespace or type"),
            );
        }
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
            scopes,
            code: Builder::default(),
            depth: 0,
        }
    }

    fn error(&mut self, mistake: Mistake, span: Span, message: impl Into<String>) -> Expr {
        self.advised_error(mistake, span, message.into(), None)
    }

    fn advised_error(&mut self, mistake: Mistake, span: Span, message: String, help: Option<String>) -> Expr {
        self.diagnostics.push(Diagnostic { help, ..mistake.at(span, message) });
        Expr::error(span)
    }

    /// Reports a cast or a pattern that cannot succeed.
    fn never_is(&mut self, own: Type, wanted: Type, span: Span) -> Expr {
        let message = format!("A value of type '{}' is never of type '{}'", self.show(own), self.show(wanted));
        self.error(Mistake::Mismatch, span, message)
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
        let outer = self.code.enter();
        let result = bind(self);
        (self.code.leave(outer), result)
    }

    fn declare(&mut self, name: Ident, ty: Type) -> LocalId {
        self.code.declare(name.name, ty, name.span)
    }

    /// Binds an operand. If that takes statements, the operands before it are evaluated ahead of them.
    fn after<'e, T>(
        &mut self,
        earlier: impl IntoIterator<Item = &'e mut Expr>,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (block, result) = self.scoped(bind);
        self.code.splice(block, earlier);
        result
    }

    fn check(&mut self, expr: &'a ast::Expr, ty: Type) -> Expr {
        let value = self.expr(expr, ty.into());
        self.coerce(value, ty)
    }

    /// Converts implicitly. Any value may be thrown away as a `unit`.
    fn coerce(&mut self, value: Expr, ty: Type) -> Expr {
        if self.solver.resolve(ty) == Type::VOID {
            return self.code.discard(value);
        }
        self.solver.unify(value.ty, ty);
        let (c, span, from, to) = (self.c, value.span, self.solver.resolve(value.ty), self.solver.resolve(ty));
        c.widen(&mut self.code.variables, Expr { ty: from, ..value }, to).unwrap_or_else(|| {
            let (wanted, found) = (self.show(to), self.show(from));
            let help = c.classify(from, to).exists().then(|| format!("convert it with 'as {wanted}'"));
            self.advised_error(Mistake::Mismatch, span, format!("Expected '{wanted}', but this is '{found}'"), help)
        })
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
