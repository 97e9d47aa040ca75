//! The syntax tree. Nodes are `Copy` and live in an arena; types are written with the same nodes as expressions.

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub(crate) fn of(range: std::ops::Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

/// An identifier, without its `@` and with escapes decoded.
#[derive(Clone, Copy, Debug)]
pub struct Ident<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// An expression node.
pub type Expr<'a> = &'a Node<'a>;
/// A node in a place where the grammar allows only a type or a namespace.
pub type Type<'a> = &'a Node<'a>;

/// An expression or a type, with its place.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

/// The forms of expressions and types.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Literal(Literal<'a>),
    Interpolated(&'a [Interpolation<'a>]),
    Name(SimpleName<'a>),
    /// `a.b`; also `p->b`, as `(*p).b`.
    Member(Expr<'a>, &'a SimpleName<'a>),
    /// `alias::name`
    Aliased(Ident<'a>, &'a SimpleName<'a>),
    Predefined(Predefined),
    /// The element type and the rank.
    ArrayType(Type<'a>, u32),
    NullableType(Type<'a>),
    PointerType(Type<'a>),
    /// A type argument left out of `typeof(A<,>)`.
    Omitted,
    This,
    Base,
    Parenthesized(Expr<'a>),
    Call(Expr<'a>, &'a [Argument<'a>]),
    Index(Expr<'a>, &'a [Argument<'a>]),
    /// `a?.b`: the receiver, and the accesses applied to [`ExprKind::ConditionalReceiver`].
    ConditionalAccess(Expr<'a>, Expr<'a>),
    ConditionalReceiver,
    Unary(UnaryOp, Expr<'a>),
    Increment {
        operand: Expr<'a>,
        is_decrement: bool,
        is_postfix: bool,
    },
    AddressOf(Expr<'a>),
    Dereference(Expr<'a>),
    Binary(BinaryOp, Expr<'a>, Expr<'a>),
    Coalesce(Expr<'a>, Expr<'a>),
    Assign(Expr<'a>, Expr<'a>),
    CompoundAssign(BinaryOp, Expr<'a>, Expr<'a>),
    Conditional(Expr<'a>, Expr<'a>, Expr<'a>),
    Cast(Type<'a>, Expr<'a>),
    /// The right side is a type, a [`ExprKind::Declaration`] or a literal.
    Is(Expr<'a>, Expr<'a>),
    As(Expr<'a>, Type<'a>),
    /// `T x`, after `out` or `is`.
    Declaration(Type<'a>, Ident<'a>),
    TypeOf(Type<'a>),
    SizeOf(Type<'a>),
    Default(Type<'a>),
    Checked(bool, Expr<'a>),
    New {
        ty: Type<'a>,
        arguments: &'a [Argument<'a>],
        initializer: Option<Expr<'a>>,
    },
    /// `ty` is the type of the whole array.
    NewArray {
        ty: Type<'a>,
        sizes: &'a [Expr<'a>],
        initializer: Option<Expr<'a>>,
    },
    NewImplicitArray {
        rank: u32,
        initializer: Expr<'a>,
    },
    /// Each member is an assignment to a name, or an expression that ends in one.
    NewAnonymous(&'a [Expr<'a>]),
    StackAlloc(Type<'a>, Expr<'a>),
    /// `{ a, b }`: an array, collection or object initialiser.
    Initializer(&'a [Expr<'a>]),
    /// `[i]`, as the target of an assignment in an object initialiser.
    InitializerIndex(&'a [Argument<'a>]),
    Lambda(&'a Lambda<'a>),
    /// An expression of a query, in which each name stands for a path from a lambda's parameter.
    WithRangeVariables(&'a [(Ident<'a>, Expr<'a>)], Expr<'a>),
    Throw(Expr<'a>),
    Ref(Expr<'a>),
}

/// `name` or `name<A, B>`.
#[derive(Clone, Copy, Debug)]
pub struct SimpleName<'a> {
    pub ident: Ident<'a>,
    pub type_arguments: &'a [Type<'a>],
}

/// The value of a literal. Strings are UTF-16, as they may hold lone surrogates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'a> {
    Null,
    Bool(bool),
    Char(u16),
    Integer {
        value: u64,
        is_unsigned: bool,
        is_long: bool,
    },
    Single(f32),
    Double(f64),
    /// As written, without the suffix.
    Decimal(&'a str),
    String(&'a [u16]),
}

/// A piece of an interpolated string.
#[derive(Clone, Copy, Debug)]
pub enum Interpolation<'a> {
    /// Braces are still doubled.
    Text(&'a [u16]),
    Hole {
        value: Expr<'a>,
        alignment: Option<Expr<'a>>,
        format: Option<&'a [u16]>,
    },
}

/// The types that have keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predefined {
    Void,
    Bool,
    Char,
    SByte,
    Byte,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Float,
    Double,
    Decimal,
    String,
    Object,
}

/// Prefix operators that only compute a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

/// Infix operators that can be overloaded, directly or through others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    AndAlso,
    OrElse,
}

/// How an argument or parameter is passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    #[default]
    Value,
    Ref,
    Out,
}

/// An argument of a call, an element access or an attribute.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub name: Option<&'a Ident<'a>>,
    pub passing: Passing,
    pub value: Expr<'a>,
}

/// A lambda or an anonymous method.
#[derive(Clone, Copy, Debug)]
pub struct Lambda<'a> {
    /// `None` for `delegate { }`, which fits any parameters.
    pub parameters: Option<&'a [Parameter<'a>]>,
    pub body: Body<'a>,
    /// Whether it was made from a clause of a query.
    pub is_query: bool,
}

/// The code of a function.
#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    Block(Stmt<'a>),
    Expression(Expr<'a>),
}

/// A formal parameter.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub passing: Passing,
    pub is_params: bool,
    pub is_this: bool,
    /// Only a lambda's parameters can lack one.
    pub ty: Option<Type<'a>>,
    pub name: Ident<'a>,
    pub default: Option<Expr<'a>>,
}

/// A statement node.
pub type Stmt<'a> = &'a Statement<'a>;

/// A statement, with its place.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
}

/// The forms of statements. Labels are statements of their own, and come before what they label.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Empty,
    Block(&'a [Stmt<'a>]),
    Expression(Expr<'a>),
    Variables {
        is_ref: bool,
        ty: Type<'a>,
        declarators: &'a [Declarator<'a>],
    },
    Constants(Type<'a>, &'a [Declarator<'a>]),
    LocalFunction(&'a Member<'a>),
    Label(Ident<'a>),
    /// `case x:`, or `default:`.
    Case(Option<Expr<'a>>),
    If(Expr<'a>, Stmt<'a>, Option<Stmt<'a>>),
    Switch(Expr<'a>, &'a [Stmt<'a>]),
    While(Expr<'a>, Stmt<'a>),
    Do(Stmt<'a>, Expr<'a>),
    For {
        initializers: &'a [Stmt<'a>],
        condition: Option<Expr<'a>>,
        steps: &'a [Stmt<'a>],
        body: Stmt<'a>,
    },
    ForEach {
        ty: Type<'a>,
        name: Ident<'a>,
        collection: Expr<'a>,
        body: Stmt<'a>,
    },
    Break,
    Continue,
    Goto(Ident<'a>),
    /// `goto case x;`, or `goto default;`.
    GotoCase(Option<Expr<'a>>),
    Return(Option<Expr<'a>>),
    Throw(Option<Expr<'a>>),
    YieldReturn(Expr<'a>),
    YieldBreak,
    Try {
        body: Stmt<'a>,
        catches: &'a [Catch<'a>],
        finally: Option<Stmt<'a>>,
    },
    Checked(bool, Stmt<'a>),
    Unsafe(Stmt<'a>),
    Lock(Expr<'a>, Stmt<'a>),
    /// The resource is [`StmtKind::Variables`] or [`StmtKind::Expression`].
    Using {
        resource: Stmt<'a>,
        body: Stmt<'a>,
    },
    Fixed {
        ty: Type<'a>,
        declarators: &'a [Declarator<'a>],
        body: Stmt<'a>,
    },
}

/// `name = value`; for a fixed-size buffer, `name[value]`.
#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    pub name: Ident<'a>,
    pub value: Option<Expr<'a>>,
}

/// A `catch` clause.
#[derive(Clone, Copy, Debug)]
pub struct Catch<'a> {
    pub span: Span,
    pub ty: Option<Type<'a>>,
    pub name: Option<Ident<'a>>,
    pub filter: Option<Expr<'a>>,
    pub body: Stmt<'a>,
}

/// One attribute. Its named properties are arguments whose value is an assignment.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub target: Option<Ident<'a>>,
    pub name: Type<'a>,
    pub arguments: &'a [Argument<'a>],
}

bitflags::bitflags! {
    /// The modifiers of a declaration. `REF` marks a return by reference.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u16 {
        const PUBLIC = 1;
        const PROTECTED = 1 << 1;
        const INTERNAL = 1 << 2;
        const PRIVATE = 1 << 3;
        const NEW = 1 << 4;
        const STATIC = 1 << 5;
        const ABSTRACT = 1 << 6;
        const SEALED = 1 << 7;
        const VIRTUAL = 1 << 8;
        const OVERRIDE = 1 << 9;
        const EXTERN = 1 << 10;
        const READONLY = 1 << 11;
        const VOLATILE = 1 << 12;
        const UNSAFE = 1 << 13;
        const PARTIAL = 1 << 14;
        const REF = 1 << 15;
    }
}

/// A type or a member of one.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub modifiers: Modifiers,
    pub kind: MemberKind<'a>,
}

/// What a [`Member`] declares.
#[derive(Clone, Copy, Debug)]
pub enum MemberKind<'a> {
    Type(&'a TypeDeclaration<'a>),
    Fields(FieldKind, Type<'a>, &'a [Declarator<'a>]),
    EnumMember(Declarator<'a>),
    Method(&'a Method<'a>),
    Property(&'a Property<'a>),
    /// An event with `add` and `remove`.
    Event(&'a Property<'a>),
}

/// The declarations that list several names after one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Variable,
    Constant,
    Event,
    FixedBuffer,
}

/// One part of a class, struct or interface; or an enum or delegate.
#[derive(Clone, Copy, Debug)]
pub struct TypeDeclaration<'a> {
    pub kind: TypeKind<'a>,
    pub name: Ident<'a>,
    pub type_parameters: &'a [TypeParameter<'a>],
    pub bases: &'a [Type<'a>],
    pub constraints: &'a [ConstraintClause<'a>],
    pub members: &'a [&'a Member<'a>],
}

/// The keyword of a type declaration.
#[derive(Clone, Copy, Debug)]
pub enum TypeKind<'a> {
    Class,
    Struct,
    Interface,
    Enum,
    Delegate { returns_ref: bool, returns: Type<'a>, parameters: &'a [Parameter<'a>] },
}

/// The variance written on a type parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variance {
    None,
    In,
    Out,
}

/// A declared type parameter.
#[derive(Clone, Copy, Debug)]
pub struct TypeParameter<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub variance: Variance,
    pub name: Ident<'a>,
}

/// `where T : ...`
#[derive(Clone, Copy, Debug)]
pub struct ConstraintClause<'a> {
    pub name: Ident<'a>,
    pub constraints: &'a [Constraint<'a>],
}

/// One item of a [`ConstraintClause`].
#[derive(Clone, Copy, Debug)]
pub enum Constraint<'a> {
    Class(Span),
    Struct(Span),
    New(Span),
    Type(Type<'a>),
}

/// The name of a method, property or event. An operator's is its symbol or keyword; an indexer's is `this`.
#[derive(Clone, Copy, Debug)]
pub struct MemberName<'a> {
    /// The interface of an explicit implementation.
    pub interface: Option<Type<'a>>,
    pub ident: Ident<'a>,
    pub type_parameters: &'a [TypeParameter<'a>],
}

/// A method, operator, constructor or finaliser.
#[derive(Clone, Copy, Debug)]
pub struct Method<'a> {
    pub kind: MethodKind<'a>,
    pub returns: Option<Type<'a>>,
    pub name: MemberName<'a>,
    pub parameters: &'a [Parameter<'a>],
    pub constraints: &'a [ConstraintClause<'a>],
    pub body: Option<Body<'a>>,
}

/// What a [`Method`] is.
#[derive(Clone, Copy, Debug)]
pub enum MethodKind<'a> {
    Ordinary,
    Operator,
    /// With its initialiser, a call of `this` or `base`.
    Constructor(Option<Expr<'a>>),
    Finalizer,
}

/// A property, an indexer or an event. An expression body becomes a `get` accessor.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub ty: Type<'a>,
    pub name: MemberName<'a>,
    /// Present for an indexer.
    pub parameters: Option<&'a [Parameter<'a>]>,
    pub accessors: &'a [Accessor<'a>],
    pub initializer: Option<Expr<'a>>,
}

/// `get`, `set`, `add` or `remove`; the binder checks the name.
#[derive(Clone, Copy, Debug)]
pub struct Accessor<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub modifiers: Modifiers,
    pub name: Ident<'a>,
    pub body: Option<Body<'a>>,
}

/// A directive at the top of a file or namespace.
#[derive(Clone, Copy, Debug)]
pub enum Using<'a> {
    Namespace(Type<'a>),
    Static(Type<'a>),
    Alias(Ident<'a>, Type<'a>),
    ExternAlias(Ident<'a>),
}

/// The inside of a namespace declaration or a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct NamespaceBody<'a> {
    pub usings: &'a [Using<'a>],
    pub members: &'a [NamespaceMember<'a>],
}

/// What a namespace declaration holds.
#[derive(Clone, Copy, Debug)]
pub enum NamespaceMember<'a> {
    Namespace(&'a [Ident<'a>], NamespaceBody<'a>),
    Type(&'a Member<'a>),
}

/// A whole file.
#[derive(Clone, Copy, Debug, Default)]
pub struct CompilationUnit<'a> {
    /// Those with the target `assembly` or `module`.
    pub attributes: &'a [Attribute<'a>],
    pub body: NamespaceBody<'a>,
}
