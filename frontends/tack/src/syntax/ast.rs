//! The syntax tree. Unions, `|>`, `&&` and the like are not in it: `sugar` spells them with what is.

use ferrule_core::tree::{BinaryOp, UnaryOp};
use ferrule_core::{Constant, Name, Span, Type};

#[derive(Clone, Copy)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

pub struct File {
    pub namespace: Vec<Ident>,
    pub opens: Vec<Vec<Ident>>,
    /// The module, if the file has anything to put in one, comes first.
    pub classes: Vec<Class>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The static class that holds a file's functions and values.
    Module,
    Class,
    Union,
    Case,
}

pub struct Class {
    pub role: Role,
    pub name: Ident,
    pub variables: Vec<Ident>,
    /// Of the constructor; each is a field too.
    pub params: Vec<Param>,
    pub bases: Vec<TypeExpr>,
    pub base_arguments: Vec<Expr>,
    pub members: Vec<(Modifier, Binding)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    Let,
    Member,
    Override,
    Abstract,
}

/// A value, or with `params` a function. A lambda is one without a name.
pub struct Binding {
    pub name: Ident,
    pub params: Option<Vec<Param>>,
    pub result: Option<TypeExpr>,
    pub body: Box<Expr>,
}

#[derive(Clone)]
pub struct Param {
    pub name: Ident,
    pub ty: Option<TypeExpr>,
}

#[derive(Clone)]
pub enum TypeExpr {
    Named(Vec<Ident>, Vec<TypeExpr>),
    Variable(Ident),
    Array(Box<TypeExpr>, Span),
    Tuple(Vec<TypeExpr>, Span),
    Function(Vec<TypeExpr>, Box<TypeExpr>, Span),
    Known(Type),
}

pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

pub enum Kind {
    Literal(Constant),
    /// `()` has no elements.
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Name(Ident, Vec<TypeExpr>),
    This,
    Base,
    Member(Box<Expr>, Ident, Vec<TypeExpr>),
    Index(Box<Expr>, Vec<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    New(TypeExpr, Vec<Expr>),
    Lambda(Binding),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Concat(Vec<Expr>),
    Annotated(Box<Expr>, TypeExpr),
    Cast(Box<Expr>, TypeExpr),
    Assign(Box<Expr>, Box<Expr>),
    Let {
        is_recursive: bool,
        binding: Binding,
        body: Box<Expr>,
    },
    Sequence(Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    For(Ident, Box<Expr>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Try(Box<Expr>, Vec<Arm>),
    Raise(Box<Expr>),
}

pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

pub enum Pattern {
    /// A name or `_`, perhaps with a type to test for.
    Bind(Param),
    Literal(Constant, Span),
    Tuple(Vec<Pattern>, Span),
    /// A class, with a pattern for each parameter of its constructor.
    Case(Ident, Vec<Pattern>),
}
