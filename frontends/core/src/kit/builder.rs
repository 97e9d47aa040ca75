//! Building a body for a language in which everything is an expression.
//!
//! The tree's `try`, loops and debugger stops are statements. So a binder appends the statements that an expression
//! needs to the current block, and hands on what is left to evaluate. Locals are taken never to change.

use crate::tree::*;
use crate::{Method, Name, Param, Span, Type};

/// A body under construction.
#[derive(Default)]
pub struct Builder {
    pub variables: Variables,
    block: Block,
    /// The locals in scope, innermost last.
    visible: Vec<LocalId>,
    /// The functions being built, innermost last.
    functions: Vec<OpenFunction>,
}

/// The block that [`Builder::enter`] set aside.
#[must_use]
pub struct Outer(Block, usize);

/// How a function is known inside its own body.
#[derive(Clone, Copy, PartialEq)]
pub enum Callee {
    Method(Method),
    /// A delegate in a local.
    Local(LocalId),
}

struct OpenFunction {
    outer: Outer,
    params: Vec<LocalId>,
    itself: Option<Callee>,
    /// Once it has a tail call: the arguments of the next round, and where that starts.
    repeat: Option<(Vec<LocalId>, LabelId)>,
}

impl Builder {
    /// Starts a block.
    pub fn enter(&mut self) -> Outer {
        self.resume(Block::default())
    }

    /// Goes on with a block that was left.
    pub fn resume(&mut self, block: Block) -> Outer {
        Outer(std::mem::replace(&mut self.block, block), self.visible.len())
    }

    /// Ends a block, and the scope of its names.
    pub fn leave(&mut self, Outer(outer, visible): Outer) -> Block {
        self.visible.truncate(visible);
        std::mem::replace(&mut self.block, outer)
    }

    /// Appends an operand's block to the current one. The `earlier` operands are evaluated ahead of its statements.
    pub fn splice<'e>(&mut self, block: Block, earlier: impl IntoIterator<Item = &'e mut Expr>) {
        if !block.statements.is_empty() {
            earlier.into_iter().for_each(|value| self.keep(value));
        }
        self.block.locals.extend(block.locals);
        self.block.statements.extend(block.statements);
    }

    /// Appends a statement, at which the debugger stops unless `span` is `Span::NONE`.
    pub fn emit(&mut self, kind: StmtKind, span: Span) {
        self.block.statements.push(Stmt::new(kind, span));
    }

    /// A local of the current block, in scope from here on unless it has no name.
    pub fn declare(&mut self, name: Name, ty: Type, span: Span) -> LocalId {
        let local = self.variables.add(Local::new(name, ty, span));
        self.block.locals.push(local);
        self.visible.extend(Some(local).filter(|_| name != Name::EMPTY));
        local
    }

    /// A nameless local of the current block.
    pub fn temporary(&mut self, ty: Type) -> LocalId {
        self.declare(Name::EMPTY, ty, Span::NONE)
    }

    /// The innermost local of that name.
    pub fn local(&self, name: Name, span: Span) -> Option<Expr> {
        let local = self.visible.iter().rfind(|&&local| self.variables[local].name == name)?;
        Some(self.variables.expr(*local, span))
    }

    /// The names of the locals in scope.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.visible.iter().map(|&local| self.variables[local].name)
    }

    /// Evaluates a value now, so that it can be used later or twice.
    pub fn keep(&mut self, value: &mut Expr) {
        if !is_settled(value) {
            let (local, span) = (self.temporary(value.ty), value.span);
            let value = std::mem::replace(value, self.variables.expr(local, span));
            self.emit(StmtKind::Let(local, value), span);
        }
    }

    /// Evaluates a value for its effects, and gives [`Expr::unit`].
    pub fn discard(&mut self, value: Expr) -> Expr {
        let span = value.span;
        if !is_settled(&value) {
            self.emit(StmtKind::Expr(value), span);
        }
        Expr::unit(span)
    }

    /// Stores the value of a branch.
    pub fn store(&mut self, result: LocalId, value: Expr) {
        let stop = self.stop_at(&value);
        self.emit(StmtKind::Let(result, value), stop);
    }

    /// Where the debugger stops to evaluate a value: nowhere, if its statements have done all the work.
    fn stop_at(&self, value: &Expr) -> Span {
        match value.kind {
            ExprKind::Local(local) if self.variables[local].name == Name::EMPTY => Span::NONE,
            ExprKind::Default => Span::NONE,
            _ => value.span,
        }
    }

    /// Goes to `otherwise` unless the condition holds.
    pub fn require(&mut self, condition: Expr, otherwise: LabelId) {
        let then = Box::new(Stmt::hidden(StmtKind::Goto(otherwise)));
        self.emit(StmtKind::If { condition: condition.not(), then, otherwise: None }, Span::NONE);
    }

    /// Runs the first of the arms that does not go to its label, or else `failure`.
    pub fn first_match(&mut self, arms: impl IntoIterator<Item = (Stmt, LabelId)>, failure: Stmt) {
        let end = self.variables.label();
        let arm = |(arm, next)| [arm, Stmt::hidden(StmtKind::Goto(end)), Stmt::hidden(StmtKind::Label(next))];
        let last = [failure, Stmt::hidden(StmtKind::Label(end))];
        self.block.statements.extend(arms.into_iter().flat_map(arm).chain(last));
    }

    /// Runs `body`. An exception goes into `caught` for the arms, and is thrown again if none of them matches.
    pub fn attempt(&mut self, body: Stmt, caught: LocalId, arms: impl IntoIterator<Item = (Stmt, LabelId)>) {
        let outer = self.enter();
        self.first_match(arms, Stmt::hidden(StmtKind::Throw(None)));
        let (ty, handler) = (self.variables[caught].ty, Stmt::hidden(StmtKind::Block(self.leave(outer))));
        let catch =
            Catch { ty, locals: Vec::new(), variable: Some(caught), filter: None, body: handler, span: Span::NONE };
        self.emit(StmtKind::Try(Box::new(Try { body, catches: vec![catch], finally: None })), Span::NONE);
    }

    /// Runs `body` for each element, which it finds in `element`, one of its own locals.
    pub fn for_each(&mut self, source: Iteration, element: LocalId, body: Block, span: Span) {
        let Local { ty, span: at, .. } = self.variables[element];
        let each = ForEach {
            source,
            locals: body.locals,
            assign: Stmt::new(StmtKind::Let(element, Expr::current(ty, at)), at),
            body: Stmt::block(Vec::new(), body.statements, Span::NONE),
            break_label: self.variables.label(),
            continue_label: self.variables.label(),
        };
        self.emit(StmtKind::ForEach(Box::new(each)), span);
    }

    /// Starts a method or a lambda, and gives its parameters. Only one that knows `itself` can have tail calls.
    pub fn enter_function(&mut self, params: &[Param], itself: Option<Callee>) -> Vec<Expr> {
        let outer = self.enter();
        let params: Vec<_> = params.iter().map(|param| self.variables.parameter(param)).collect();
        let values = params.iter().map(|&param| self.variables.expr(param, Span::NONE)).collect();
        self.visible.extend(&params);
        self.functions.push(OpenFunction { outer, params, itself, repeat: None });
        values
    }

    /// Whether the function being built is the one that is called.
    pub fn is_within(&self, callee: Callee) -> bool {
        self.functions.last().is_some_and(|function| function.itself == Some(callee))
    }

    /// A call of the current function to itself, whose result is its own. Each round has parameters of its own, as a
    /// closure may have captured them.
    ///
    /// ```text
    /// f(x) = ... f(e)    =>    f(next) { start: { x = next; ... next = e; goto start } }
    /// ```
    pub fn tail_call(&mut self, arguments: Vec<Expr>, span: Span) -> Expr {
        let Builder { variables, functions, block, .. } = self;
        let OpenFunction { params, repeat, .. } = functions.last_mut().expect("a call is inside a function");
        let (next, start) = repeat.get_or_insert_with(|| {
            (params.iter().map(|&param| variables.add(variables[param].clone())).collect(), variables.label())
        });
        let stores = next.iter().zip(arguments).map(|(&next, value)| StmtKind::Let(next, value));
        let spans = std::iter::once(span).chain(std::iter::repeat(Span::NONE));
        block
            .statements
            .extend(stores.chain([StmtKind::Goto(*start)]).zip(spans).map(|(kind, at)| Stmt::new(kind, at)));
        Expr::never(span)
    }

    /// Ends a function by returning `result`, which has its return type.
    pub fn leave_function(&mut self, result: Expr, return_type: Type) -> Function {
        let stop = self.stop_at(&result);
        self.emit(StmtKind::Return(Some(result).filter(|_| return_type != Type::VOID)), stop);
        let OpenFunction { outer, mut params, repeat, .. } = self.functions.pop().expect("a function was entered");
        let (mut block, mut statements) = (self.leave(outer), Vec::new());
        if let Some((next, start)) = repeat {
            let copy = |(&param, &next)| Stmt::hidden(StmtKind::Let(param, self.variables.expr(next, Span::NONE)));
            block.statements.splice(0..0, params.iter().zip(&next).map(copy));
            block.locals.extend(std::mem::replace(&mut params, next));
            statements.push(Stmt::hidden(StmtKind::Label(start)));
        }
        statements.push(Stmt::hidden(StmtKind::Block(block)));
        let body = Stmt::block(Vec::new(), statements, Span::NONE);
        Function { params, return_type, body, yields: None, span: Span::NONE }
    }

    /// The finished method.
    pub fn body(&mut self, function: Function) -> Body {
        Body { variables: std::mem::take(&mut self.variables), function }
    }
}

/// Whether evaluating it does nothing, and always gives the same.
fn is_settled(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Local(_) | ExprKind::Constant(_) | ExprKind::This | ExprKind::Default)
}

impl Expr {
    /// What is left of an expression that has no value.
    pub fn unit(span: Span) -> Expr {
        Expr::default_value(Type::VOID, span)
    }

    /// What is left of a throw or a jump. Control never gets to it, so it may stand for the default of any type.
    pub fn never(span: Span) -> Expr {
        Expr::default_value(Type::NULL, span)
    }

    /// Whether it is [`Expr::never`].
    pub fn is_never(&self) -> bool {
        self.ty == Type::NULL && matches!(self.kind, ExprKind::Default)
    }
}
