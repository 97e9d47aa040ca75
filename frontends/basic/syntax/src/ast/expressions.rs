//! Expressions.

use super::{Block, Ident, Primitive, Segment, Signature, Span, Type};

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Literal(Literal),
    Interpolated(Vec<Interpolation>),
    Name(Segment),
    /// A type keyword before a dot, as in `Integer.MaxValue`.
    Primitive(Primitive),
    Global,
    Me,
    MyBase,
    MyClass,
    Parenthesized(Box<Expr>),
    /// `a.b`, or `.b` inside `With`.
    Member(Option<Box<Expr>>, Segment),
    /// `a!b`, or `!b` inside `With`.
    Dictionary(Option<Box<Expr>>, Ident),
    /// A call or an index: the syntax is the same.
    Invoke(Box<Expr>, Box<[Argument]>),
    /// `a?.b.c` is the receiver `a`, and `.b.c` applied to a [`ExprKind::ConditionalReceiver`].
    ConditionalAccess(Box<Expr>, Box<Expr>),
    ConditionalReceiver,
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `If(condition, a, b)` or `If(a, b)`.
    If(Vec<Expr>),
    Cast(CastKind, Box<Expr>, Box<Type>),
    TypeOf {
        operand: Box<Expr>,
        ty: Box<Type>,
        negated: bool,
    },
    GetType(Box<Type>),
    NameOf(Box<Expr>),
    AddressOf(Box<Expr>),
    New(Box<New>),
    NewArray(Box<NewArray>),
    NewAnonymous(Vec<FieldInitializer>),
    ArrayLiteral(Vec<Expr>),
    Lambda(Box<Lambda>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Nothing,
    Boolean(bool),
    /// A value that fits the given integral type.
    Integer(i128, Primitive),
    Single(f32),
    Double(f64),
    /// The value is `mantissa / 10^scale`.
    Decimal {
        mantissa: u128,
        scale: u8,
    },
    /// Ticks of 100 ns since the year 1.
    Date(i64),
    Char(u16),
    String(Box<str>),
}

/// A part of `$"..."`.
#[derive(Debug, Clone)]
pub enum Interpolation {
    /// Text with its braces still doubled, as `String.Format` wants it.
    Text(String),
    Hole {
        value: Expr,
        alignment: Option<Box<Expr>>,
        format: Option<Span>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BinaryOp {
    Power,
    Multiply,
    Divide,
    IntegerDivide,
    Mod,
    Add,
    Subtract,
    Concatenate,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Like,
    Is,
    IsNot,
    And,
    AndAlso,
    Or,
    OrElse,
    Xor,
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    /// The operator as it is written.
    pub fn symbol(self) -> &'static str {
        const SYMBOLS: [&str; 24] = [
            "^", "*", "/", "\\", "Mod", "+", "-", "&", "<<", ">>", "=", "<>", "<", "<=", ">", ">=", "Like", "Is",
            "IsNot", "And", "AndAlso", "Or", "OrElse", "Xor",
        ];
        SYMBOLS[self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CastKind {
    /// `CType`, and `CInt` and its like.
    Convert,
    Direct,
    Try,
}

/// An argument, an index or an array bound.
#[derive(Debug, Clone)]
pub struct Argument {
    pub name: Option<Ident>,
    /// The `0` of `0 To 9`.
    pub lower_bound: Option<Box<Expr>>,
    /// Absent where the argument is left out, as in `F(a, , c)`.
    pub value: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct New {
    pub ty: Type,
    pub arguments: Box<[Argument]>,
    pub initializer: Option<Initializer>,
}

#[derive(Debug, Clone)]
pub enum Initializer {
    With(Vec<FieldInitializer>),
    From(Vec<Expr>),
}

/// `.Name = value`. A member of an anonymous type may take its name from its value.
#[derive(Debug, Clone)]
pub struct FieldInitializer {
    pub key: bool,
    pub name: Option<Ident>,
    pub value: Expr,
}

#[derive(Debug, Clone)]
pub struct NewArray {
    pub element: Type,
    /// The ranks from the outermost array inwards.
    pub ranks: Vec<u32>,
    pub bounds: Vec<Argument>,
    pub elements: Vec<Expr>,
}

#[derive(Debug, Clone)]
pub struct Lambda {
    /// Its position in the source text.
    pub start: u32,
    pub is_function: bool,
    pub is_iterator: bool,
    pub signature: Signature,
    pub body: LambdaBody,
}

#[derive(Debug, Clone)]
pub enum LambdaBody {
    Expression(Expr),
    Block(Block),
}
