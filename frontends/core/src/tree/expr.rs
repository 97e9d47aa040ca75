//! Typed expressions. Every conversion is explicit: an operand already has the type that its use needs.

use super::{Function, LocalId, Stmt};
use crate::{Constant, Field, Method, Span, Type};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// `Type::VOID` for no value. A reference to a variable has the variable's type.
    pub ty: Type,
    pub span: Span,
}

/// A *place* is a `Local`, `This` in a struct, `Field`, `Element`, `Deref`, or a `Call` or `Property` that
/// returns by reference. A `Property` with a setter can also be assigned to.
///
/// A struct receiver is given as it is, never boxed or by address: code generation uses the place itself when it is
/// one and may be written (not a read-only field outside its constructor, nor a read-only local), else a copy, and
/// adds `constrained.` or `box` for inherited methods and type parameters.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A mistake already reported.
    Error,
    /// Of an enum type, the underlying value. `Constant::Null` is only for reference and pointer types.
    Constant(Constant),
    /// The zero value of any type, an empty `Nullable` included.
    Default,
    /// A local or a parameter. One that holds a reference stands for what it refers to.
    Local(LocalId),
    /// Also `base` and `MyClass`, as the receiver of a call that is not virtual. Its `ty` is the current type.
    This,
    Field {
        receiver: Option<Box<Expr>>,
        field: Field,
    },
    /// Indices are `int`, `uint`, `long` or `ulong`.
    Element {
        array: Box<Expr>,
        indices: Vec<Expr>,
    },
    /// `*pointer`
    Deref(Box<Expr>),
    /// Read through its getter, or assigned through its setter.
    Property(Box<PropertyAccess>),
    /// Also an operator method, an event accessor, a delegate's `Invoke`, a local function (without receiver), and
    /// `base(...)` or `this(...)` (a constructor with `This` as receiver).
    Call(Box<Call>),
    /// For a struct without arguments, use `Default`.
    New {
        constructor: Method,
        arguments: Arguments,
    },
    /// `new T()` for a type parameter.
    NewGeneric,
    /// One size for each dimension. `elements` is empty, or has all of them in row-major order.
    NewArray {
        sizes: Vec<Expr>,
        elements: Vec<Expr>,
    },
    /// A delegate of this node's type to a method or local function. A value-type receiver comes boxed; an extension
    /// method has its first argument as receiver.
    NewDelegate {
        receiver: Option<Box<Expr>>,
        method: Method,
        is_virtual: bool,
    },
    /// A delegate of this node's type, with whose `Invoke` the function's signature agrees.
    Lambda(Box<Function>),

    /// The operand has the node's type, which is `int` or wider, `decimal`, `bool` or an enum.
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
        checked: bool,
    },
    /// See [`BinaryOp`] for the operand types.
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
        checked: bool,
    },
    /// String concatenation. Operands are `string` or `object`.
    Concat(Vec<Expr>),
    /// To this node's type.
    Convert {
        kind: ConvertKind,
        operand: Box<Expr>,
    },
    /// An operator or conversion applied to nullable operands.
    Lifted(Box<Lifted>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `left ?? right`. `when_present` turns `Current`, the value of `left` (unwrapped if nullable), into this type.
    Coalesce {
        left: Box<Expr>,
        when_present: Box<Expr>,
        right: Box<Expr>,
    },
    /// `receiver?.access`. In `access`, `Receiver` is the value (unwrapped if nullable). `access` has this node's type,
    /// so the binder wraps a value type into a nullable. If the receiver is null the result is the default value.
    ConditionalAccess {
        receiver: Box<Expr>,
        access: Box<Expr>,
    },
    /// The value tested by the nearest `ConditionalAccess` whose `access` holds this node. Used exactly once.
    Receiver,
    /// `operand is tested`, which on success also assigns `local`. The operand has any type; it is boxed as needed.
    Is {
        operand: Box<Expr>,
        tested: Type,
        local: Option<LocalId>,
    },
    /// `operand as T`, where this node's type is a reference or nullable type. The operand is boxed as needed.
    As(Box<Expr>),

    /// Its value is the value assigned. With `Type::VOID` it has none.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `+=`, `++` and the like: evaluates the parts of `target` once, and stores `value`, in which `Current` is the old
    /// value. Gives the old value if `postfix`, else the new.
    Update {
        target: Box<Expr>,
        value: Box<Expr>,
        postfix: bool,
    },
    /// The value supplied by the nearest `Update`, `Coalesce`, `CopyBack` or `ForEach` that says so.
    Current,
    /// A reference to a place: a `ref` argument, the initialiser of a ref local, or the operand of a ref return.
    /// Given anything else (or a place that may not be written), a reference to a temporary copy.
    Ref(Box<Expr>),
    /// As `Ref`, for an `out` argument: the place need not be assigned before, and is afterwards.
    Out(Box<Expr>),
    /// A by-reference argument that goes through a temporary of this node's type.
    CopyBack(Box<CopyBack>),
    /// Runs statements that do not jump out, then gives `value`. For object initialisers and other uses of temporaries.
    Sequence {
        effects: Vec<Stmt>,
        value: Box<Expr>,
    },

    TypeOf(Type),
    SizeOf(Type),
    /// `&place`, as an unmanaged pointer. For a fixed-size buffer field, a pointer to its first element.
    AddressOf(Box<Expr>),
    /// Room for that many (an `int`) elements of this node's pointer type.
    StackAlloc(Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Call {
    /// `None` for static methods, extension methods and local functions.
    pub receiver: Option<Expr>,
    pub method: Method,
    pub arguments: Arguments,
    /// `false` only for `base.M()` and `MyClass.M()`. Code generation decides between `call` and `callvirt`.
    pub is_virtual: bool,
}

/// Make it with `Compilation::accessors`, which finds inherited accessors too.
#[derive(Clone, Debug)]
pub struct PropertyAccess {
    pub receiver: Option<Expr>,
    pub property: crate::Property,
    pub getter: Option<Method>,
    pub setter: Option<Method>,
    pub arguments: Arguments,
    pub is_virtual: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// One for each parameter, in their order, with defaults and the `params` array filled in.
    pub values: Vec<Expr>,
    /// Empty, or all indices of `values` in the order of evaluation, when named arguments change it.
    pub order: Vec<u16>,
}

impl From<Vec<Expr>> for Arguments {
    fn from(values: Vec<Expr>) -> Arguments {
        Arguments { values, order: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct CopyBack {
    /// Its parts are evaluated once.
    pub target: Expr,
    /// The temporary's first value; `Current` is the value of `target`.
    pub copy_in: Expr,
    /// What is assigned to `target` after the call; `Current` is the temporary.
    pub copy_out: Expr,
}

#[derive(Clone, Debug)]
pub struct Lifted {
    /// Evaluated in order. Each goes into its temporary, unwrapped if the temporary's type is not the operand's.
    pub operands: Vec<(LocalId, Expr)>,
    /// The result, from the temporaries, when no operand is null. It has the node's type, so it is wrapped if need be.
    pub value: Expr,
    pub when_null: WhenNull,
}

/// The result of a [`Lifted`] operation when an operand is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenNull {
    /// Null, or `false` for a comparison.
    Default,
    /// Whether both are null.
    Equal,
    /// Whether only one is null.
    NotEqual,
    /// Three-valued `bool?`: `false` if the other is `false`, else null.
    And,
    /// Three-valued `bool?`: `true` if the other is `true`, else null.
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    /// Logical on `bool`, bitwise on integers and enums.
    Not,
}

/// Both operands have one type: `bool`, `char`, a numeric type (`decimal` too), an enum, `IntPtr` or a pointer.
/// The result of arithmetic on a type narrower than `int` is narrowed back to the node's type, with a check if
/// `checked`. The exceptions to "one type" are noted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// Also two delegates, and a pointer with an integer on either side, which is scaled by the element size.
    Add,
    /// Also two delegates, a pointer and an integer, and two pointers, which give a `long` count of elements.
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    /// The count is an `int`. Code generation masks it to the width of the left operand.
    ShiftLeft,
    ShiftRight,
    /// Two `string`s compare by content. Other references, of any two types, compare by identity.
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `&&` on `bool`.
    AndAlso,
    /// `||` on `bool`.
    OrElse,
}

impl BinaryOp {
    /// The name of the method that overloads it (I.10.3.2).
    pub fn method_name(self) -> &'static str {
        use BinaryOp::*;
        match self {
            Add => "op_Addition",
            Subtract => "op_Subtraction",
            Multiply => "op_Multiply",
            Divide => "op_Division",
            Remainder => "op_Modulus",
            And | AndAlso => "op_BitwiseAnd",
            Or | OrElse => "op_BitwiseOr",
            Xor => "op_ExclusiveOr",
            ShiftLeft => "op_LeftShift",
            ShiftRight => "op_RightShift",
            Equal => "op_Equality",
            NotEqual => "op_Inequality",
            Less => "op_LessThan",
            LessOrEqual => "op_LessThanOrEqual",
            Greater => "op_GreaterThan",
            GreaterOrEqual => "op_GreaterThanOrEqual",
        }
    }

    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConvertKind {
    /// No code: identity, an implicit reference conversion, or pointer to pointer. The result is not a place.
    Retype,
    /// Among `char`, the numeric types (`decimal` too), enums, `IntPtr`, `UIntPtr` and pointers. Fractions truncate.
    Numeric { checked: bool },
    /// From a value type or a type parameter to a reference type.
    Box,
    /// `unbox.any`: to a value type, nullable type or type parameter. A type-parameter operand is boxed first.
    Unbox,
    /// `castclass`. A type-parameter operand is boxed first.
    Downcast,
    /// `T` to `T?`.
    Wrap,
    /// `T?` to `T`; throws if null.
    Unwrap,
}
