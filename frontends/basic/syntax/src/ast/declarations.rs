//! Files, types and members.

use super::{
    Argument, BinaryOp, Block, BlockKind, Declarator, Expr, Ident, Modifiers, Path, Span, Type, Typing, Variables,
};

#[derive(Debug, Clone, Default)]
pub struct File {
    pub options: Options,
    pub switches: crate::Switches,
    pub imports: Vec<Import>,
    /// The attributes of the assembly and the module.
    pub attributes: Vec<Attribute>,
    pub members: Vec<Declaration>,
}

/// The `Option` statements of a file. What is absent comes from the command line.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub strict: Option<bool>,
    pub explicit: Option<bool>,
    pub infer: Option<bool>,
    pub compare_text: Option<bool>,
}

#[derive(Debug, Clone)]
pub struct Import {
    pub alias: Option<Ident>,
    pub target: Path,
}

#[derive(Debug, Clone)]
pub struct Attribute {
    pub target: Option<AttributeTarget>,
    pub name: Path,
    pub arguments: Box<[Argument]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttributeTarget {
    Assembly,
    Module,
}

#[derive(Debug, Clone)]
pub struct Declaration {
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub kind: DeclarationKind,
    /// Its first line.
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum DeclarationKind {
    Namespace(Path, Vec<Declaration>),
    Type(Box<TypeDeclaration>),
    Delegate(Box<Method>),
    Fields(Vec<Variables>),
    EnumMember(Ident, Option<Expr>),
    Method(Box<Method>),
    Property(Box<Property>),
    Event(Box<Event>),
    /// `Get`, `Set`, `AddHandler`, `RemoveHandler` or `RaiseEvent`.
    Accessor(Box<Accessor>),
}

#[derive(Debug, Clone)]
pub struct TypeDeclaration {
    /// `Module`, `Class`, `Structure`, `Interface` or `Enum`.
    pub kind: BlockKind,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    /// What follows `Inherits`, or the underlying type of an enum.
    pub inherits: Vec<Type>,
    pub implements: Vec<Type>,
    pub members: Vec<Declaration>,
}

#[derive(Debug, Clone)]
pub struct TypeParameter {
    pub name: Ident,
    pub variance: Option<Variance>,
    pub constraints: Vec<Constraint>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variance {
    In,
    Out,
}

#[derive(Debug, Clone)]
pub enum Constraint {
    Class,
    Structure,
    New,
    Type(Type),
}

#[derive(Debug, Clone, Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub return_attributes: Vec<Attribute>,
    pub return_type: Option<Type>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub declarator: Declarator,
    pub ty: Option<Type>,
    pub default: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct Method {
    pub kind: MethodKind,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub signature: Signature,
    pub implements: Vec<Path>,
    pub handles: Vec<Handles>,
    pub external: Option<External>,
    pub body: Option<Body>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MethodKind {
    Sub,
    Function,
    Constructor,
    Operator(Operator),
}

/// What follows the keyword `Operator`. `+` and `-` count as binary here, whatever their parameters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Binary(BinaryOp),
    Not,
    IsTrue,
    IsFalse,
    Conversion,
}

#[derive(Debug, Clone, Default)]
pub struct Body {
    pub statements: Block,
    /// Where the first line ends.
    pub start: u32,
    /// The `End` statement.
    pub end: Span,
}

/// The native function behind a `Declare` statement.
#[derive(Debug, Clone)]
pub struct External {
    /// `Ansi`, `Unicode` or `Auto`.
    pub character_set: Option<Ident>,
    pub library: String,
    pub alias: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Handles {
    pub source: EventSource,
    pub event: Ident,
}

#[derive(Debug, Clone, Copy)]
pub enum EventSource {
    /// `Me` or `MyClass`.
    Me,
    MyBase,
    Variable(Ident),
}

#[derive(Debug, Clone)]
pub struct Property {
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub return_attributes: Vec<Attribute>,
    pub typing: Typing,
    pub implements: Vec<Path>,
    /// Absent for a property that is abstract or implemented automatically.
    pub accessors: Option<Vec<Declaration>>,
}

#[derive(Debug, Clone)]
pub struct Event {
    pub name: Ident,
    /// The delegate type stands in place of the return type.
    pub signature: Signature,
    pub implements: Vec<Path>,
    pub accessors: Vec<Declaration>,
}

#[derive(Debug, Clone)]
pub struct Accessor {
    pub kind: BlockKind,
    pub parameters: Vec<Parameter>,
    pub body: Body,
}
