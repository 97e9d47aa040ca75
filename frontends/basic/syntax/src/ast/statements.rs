//! Statements.

use super::{Argument, BinaryOp, Declarator, Expr, Ident, Modifiers, Span, Type, Variables};

pub type Block = Vec<Stmt>;

#[derive(Debug, Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    /// For a block statement, its first line.
    pub span: Span,
}

impl Stmt {
    /// Visits the blocks directly inside this statement, not counting those of lambdas.
    pub fn for_each_block(&self, mut visit: impl FnMut(&Block)) {
        use StmtKind::*;
        match &self.kind {
            If(branches, otherwise) => branches.iter().map(|branch| &branch.body).chain(otherwise).for_each(visit),
            Select(_, cases) => cases.iter().map(|case| &case.body).for_each(visit),
            Try(body, catches, finally) => {
                [body].into_iter().chain(catches.iter().map(|catch| &catch.body)).chain(finally).for_each(visit);
            }
            While(_, body) | Do(_, body) | For(_, body) | Using(_, body) | SyncLock(_, body) | With(_, body) => {
                visit(body)
            }
            _ => {}
        }
    }
}

#[derive(Debug, Clone)]
pub enum StmtKind {
    Declare(Modifiers, Vec<Variables>),
    /// An assignment, compound if it has an operator.
    Assign(Option<BinaryOp>, Box<Expr>, Expr),
    Call(Expr),
    If(Vec<Branch>, Option<Block>),
    Select(Box<Expr>, Vec<Case>),
    While(Box<Expr>, Block),
    Do(Option<Box<LoopCondition>>, Block),
    For(Box<For>, Block),
    Try(Block, Vec<Catch>, Option<Block>),
    Using(Box<Resources>, Block),
    SyncLock(Box<Expr>, Block),
    With(Box<Expr>, Block),
    Exit(BlockKind),
    Continue(BlockKind),
    GoTo(Span),
    Label(Span),
    Return(Option<Expr>),
    Yield(Expr),
    Throw(Option<Expr>),
    ReDim {
        preserve: bool,
        arrays: Vec<Expr>,
    },
    Erase(Vec<Expr>),
    AddHandler(Box<Expr>, Expr),
    RemoveHandler(Box<Expr>, Expr),
    RaiseEvent(Ident, Box<[Argument]>),
    Stop,
    End,
}

/// Everything that has a first and a last line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Namespace,
    Module,
    Class,
    Structure,
    Interface,
    Enum,
    Sub,
    Function,
    Operator,
    Property,
    Get,
    Set,
    Event,
    AddHandler,
    RemoveHandler,
    RaiseEvent,
    If,
    Select,
    While,
    Do,
    For,
    Try,
    Using,
    SyncLock,
    With,
}

/// `If` or `ElseIf`, with its statements.
#[derive(Debug, Clone)]
pub struct Branch {
    pub condition: Expr,
    pub body: Block,
}

#[derive(Debug, Clone)]
pub struct Case {
    /// Empty for `Case Else`.
    pub clauses: Vec<CaseClause>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum CaseClause {
    Compare(BinaryOp, Expr),
    Range(Box<Expr>, Expr),
}

#[derive(Debug, Clone)]
pub struct LoopCondition {
    pub until: bool,
    /// Whether it follows `Loop` rather than `Do`.
    pub at_end: bool,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct For {
    pub variable: LoopVariable,
    pub values: LoopValues,
    /// The variable as `Next` repeats it.
    pub next: Option<Expr>,
}

#[derive(Debug, Clone)]
pub enum LoopVariable {
    Declared(Declarator, Type),
    /// An existing variable, or a new one whose type is inferred.
    Expression(Expr),
}

#[derive(Debug, Clone)]
pub enum LoopValues {
    Range { from: Expr, to: Expr, step: Option<Expr> },
    Each(Expr),
}

#[derive(Debug, Clone)]
pub struct Catch {
    pub name: Option<Ident>,
    pub ty: Option<Type>,
    pub filter: Option<Expr>,
    pub body: Block,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Resources {
    Value(Expr),
    Variables(Vec<Variables>),
}
