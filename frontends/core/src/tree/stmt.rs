//! Typed statements. `break`, `continue`, `Exit` and `goto case` are a `Goto` to a label of their statement.

use super::{Expr, Function, LabelId, LocalId};
use crate::{Constant, MethodId, Span, Type};

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// Where the debugger stops, or `Span::NONE`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Block(Block),
    /// Any value is discarded.
    Expr(Expr),
    /// Initialises a local, even a read-only one. A ref local takes a `Ref`, and is bound to that place.
    Let(LocalId, Expr),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    Switch(Box<Switch>),
    Label(LabelId),
    /// May leave `Try` and the like, but not a `finally` or a function; the core checks the former.
    Goto(LabelId),
    /// Not in an iterator.
    Return(Option<Expr>),
    /// `None` throws again what the enclosing catch caught.
    Throw(Option<Expr>),
    Try(Box<Try>),
    /// Stores `value` in `resource`, runs `body`, and then disposes of the resource unless it is null.
    /// The binder lists a named resource in a `Block` around this statement.
    Using {
        resource: LocalId,
        value: Expr,
        body: Box<Stmt>,
    },
    /// `object` has a reference type.
    Lock {
        object: Expr,
        body: Box<Stmt>,
    },
    /// Pins `target` while `body` runs, with `pointer` pointing into it. `target` is an array, a string, or an
    /// `AddressOf`.
    Fixed {
        pointer: LocalId,
        target: Expr,
        body: Box<Stmt>,
    },
    YieldReturn(Expr),
    YieldBreak,
    /// Declares a local function, which may be called anywhere in the enclosing `Block`.
    LocalFunction(MethodId, Box<Function>),
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    /// The locals whose scope this is: each entry to the block gives closures fresh ones.
    pub locals: Vec<LocalId>,
    pub statements: Vec<Stmt>,
}

/// `while`, `do` and `for`. A `for` loop's initialiser goes before it, in a `Block`.
#[derive(Clone, Debug)]
pub struct Loop {
    /// `None` loops for ever.
    pub condition: Option<Expr>,
    /// Whether `condition` is tested before the first iteration too.
    pub test_first: bool,
    pub body: Stmt,
    /// Runs after `continue_label`, before the condition.
    pub step: Vec<Stmt>,
    pub break_label: LabelId,
    pub continue_label: LabelId,
}

#[derive(Clone, Debug)]
pub struct ForEach {
    pub source: Iteration,
    /// Fresh in each iteration.
    pub locals: Vec<LocalId>,
    /// Starts each iteration: a `Let` or an assignment of the loop variable, in which `Current` is the element.
    pub assign: Stmt,
    pub body: Stmt,
    pub break_label: LabelId,
    pub continue_label: LabelId,
}

#[derive(Clone, Debug)]
pub enum Iteration {
    /// An array of any rank, or a string.
    Indexed(Expr),
    /// `start` goes into the temporary `enumerator`, which `move_next` and `current` read. Afterwards it is disposed of
    /// if its type is disposable or, unless that is sealed, if its value is. See `Compilation::iteration`.
    Enumerator { enumerator: LocalId, start: Expr, move_next: Expr, current: Box<Expr> },
}

#[derive(Clone, Debug)]
pub struct Switch {
    /// Of type `bool`, `char`, `string`, an integer or an enum, or a nullable one of these.
    pub value: Expr,
    pub sections: Vec<SwitchSection>,
    pub break_label: LabelId,
}

#[derive(Clone, Debug)]
pub struct SwitchSection {
    /// Distinct over the whole switch. `Constant::Null` matches a null string or nullable.
    pub cases: Vec<Constant>,
    pub is_default: bool,
    /// Where the section starts, for `goto case`.
    pub label: LabelId,
    /// Flow analysis reports `Problem::SwitchFallsThrough` if their end is reachable. Locals, and the labels that all
    /// sections share, belong to a `Block` around the switch.
    pub statements: Vec<Stmt>,
    /// Of its last case label.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Stmt,
    pub catches: Vec<Catch>,
    pub finally: Option<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Catch {
    /// `Type::OBJECT` catches everything.
    pub ty: Type,
    /// In scope in the filter and the body.
    pub locals: Vec<LocalId>,
    /// Receives the exception; it has type `ty`. Usually one of `locals`.
    pub variable: Option<LocalId>,
    pub filter: Option<Expr>,
    pub body: Stmt,
    pub span: Span,
}
