//! The syntax tree. Names are ranges of the source text, so a tree is read together with its source.

mod declarations;
mod expressions;
mod statements;

pub use declarations::*;
pub use expressions::*;
pub use statements::*;

/// A range of bytes in the source text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    /// The range from the start of this one to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    pub fn text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

/// An identifier. Its span leaves out brackets and the type character.
#[derive(Debug, Clone, Copy)]
pub struct Ident {
    pub span: Span,
    /// The type that a trailing `%`, `&`, `@`, `!`, `#` or `$` stands for.
    pub type_character: Option<Primitive>,
    /// Whether it is written in brackets, which tells `x.[New]` from a constructor call.
    pub escaped: bool,
}

/// A type that has a keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    Boolean,
    SByte,
    Byte,
    Short,
    UShort,
    Integer,
    UInteger,
    Long,
    ULong,
    Decimal,
    Single,
    Double,
    Date,
    Char,
    String,
    Object,
}

impl Primitive {
    pub fn is_integral(self) -> bool {
        use Primitive::*;
        matches!(self, SByte | Byte | Short | UShort | Integer | UInteger | Long | ULong)
    }
}

#[derive(Debug, Clone)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum TypeKind {
    Primitive(Primitive),
    Named(Path),
    /// The element type, and the ranks from the outermost array inwards.
    Array(Box<Type>, Vec<u32>),
    Nullable(Box<Type>),
    /// A missing type argument, as in `GetType(List(Of ))`.
    Omitted,
}

/// A dotted name. Only `Global` alone has no segments.
#[derive(Debug, Clone)]
pub struct Path {
    pub global: bool,
    pub segments: Vec<Segment>,
    pub span: Span,
}

/// A name with its type arguments.
#[derive(Debug, Clone)]
pub struct Segment {
    pub name: Ident,
    pub type_arguments: Box<[Type]>,
}

/// A keyword that can precede a declaration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    Public,
    Private,
    Protected,
    Friend,
    Shared,
    Shadows,
    Overloads,
    Overrides,
    Overridable,
    NotOverridable,
    MustOverride,
    MustInherit,
    NotInheritable,
    Partial,
    Default,
    ReadOnly,
    WriteOnly,
    WithEvents,
    Widening,
    Narrowing,
    Dim,
    Const,
    Static,
    ByVal,
    ByRef,
    Optional,
    ParamArray,
    Custom,
    Iterator,
}

/// The modifiers of one declaration, in source order.
#[derive(Debug, Clone, Default)]
pub struct Modifiers(pub Vec<(Modifier, Span)>);

impl Modifiers {
    pub fn has(&self, modifier: Modifier) -> bool {
        self.span_of(modifier).is_some()
    }

    pub fn span_of(&self, modifier: Modifier) -> Option<Span> {
        self.0.iter().find(|written| written.0 == modifier).map(|written| written.1)
    }
}

/// A declared name with what may follow it: `a?`, `a()` or `a(10)(,)`.
#[derive(Debug, Clone)]
pub struct Declarator {
    pub name: Ident,
    pub nullable: bool,
    /// The ranks from the outermost array inwards.
    pub ranks: Vec<u32>,
    /// The upper bounds of the outermost array, if they are given.
    pub bounds: Vec<Argument>,
}

/// Names that share an `As` clause, such as `a, b As Integer`.
#[derive(Debug, Clone)]
pub struct Variables {
    pub names: Vec<Declarator>,
    pub typing: Typing,
}

/// The `As` clause and initial value of a variable or property.
#[derive(Debug, Clone, Default)]
pub struct Typing {
    pub ty: Option<Type>,
    pub value: Option<Expr>,
    /// Whether the value comes from `As New`.
    pub as_new: bool,
}
