//! The operations of the SSA form, and their effects.

use super::Slot;
use crate::Symbol;
use ferrule_abi::{Failure, Helper};
use ferrule_types::{MethodId, TypeId};

/// A machine type. References and addresses are `I64`: the collector scans frames conservatively.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Void,
    I32,
    I64,
    F32,
    F64,
    /// Sixteen bytes of lanes. Its comparisons give masks, which its selections take.
    Vector(Mem),
}

impl Type {
    pub fn bits(self) -> u32 {
        if matches!(self, Type::I32 | Type::F32) { 32 } else { 64 }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64 | Type::Vector(Mem::F32 | Mem::F64))
    }

    /// The least and greatest signed integers of this width.
    pub fn limits(self) -> (i64, i64) {
        if self == Type::I32 { (i32::MIN.into(), i32::MAX.into()) } else { (i64::MIN, i64::MAX) }
    }

    /// The bits of an integer constant, read as unsigned.
    pub fn unsigned(self, bits: i64) -> u64 {
        if self == Type::I32 { u64::from(bits as u32) } else { bits as u64 }
    }
}

/// How a value lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mem {
    I8,
    U8,
    I16,
    U16,
    I32,
    /// An address below 2 GiB, which loads as `I64`.
    Low,
    I64,
    F32,
    F64,
    /// A reference, whose stores need the write barrier.
    Ref,
}

impl Mem {
    pub fn of(ty: Type) -> Mem {
        match ty {
            Type::I32 => Mem::I32,
            Type::F32 => Mem::F32,
            Type::F64 => Mem::F64,
            Type::I64 | Type::Void => Mem::I64,
            Type::Vector(lane) => lane,
        }
    }

    pub fn ty(self) -> Type {
        match self {
            Mem::I8 | Mem::U8 | Mem::I16 | Mem::U16 | Mem::I32 => Type::I32,
            Mem::Low | Mem::I64 | Mem::Ref => Type::I64,
            Mem::F32 => Type::F32,
            Mem::F64 => Type::F64,
        }
    }

    pub fn size(self) -> u32 {
        match self {
            Mem::I8 | Mem::U8 => 1,
            Mem::I16 | Mem::U16 => 2,
            Mem::I32 | Mem::Low | Mem::F32 => 4,
            Mem::I64 | Mem::F64 | Mem::Ref => 8,
        }
    }

    /// The values of an integer narrower than 32 bits.
    pub fn narrow_limits(self) -> Option<(i64, i64)> {
        match self {
            Mem::I8 => Some((i8::MIN.into(), i8::MAX.into())),
            Mem::U8 => Some((0, u8::MAX.into())),
            Mem::I16 => Some((i16::MIN.into(), i16::MAX.into())),
            Mem::U16 => Some((0, u16::MAX.into())),
            _ => None,
        }
    }
}

/// A set of locations. Two classes never overlap, except that [`Class::UNKNOWN`] overlaps all. An address has the
/// class of the outermost field or element that it was taken from, so reinterpreting a struct is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class(u8);

impl Class {
    /// Whatever a pointer of unknown origin reaches.
    pub const UNKNOWN: Class = Class(255);
    /// Written at most once, before the first read.
    pub const IMMUTABLE: Class = Class(254);
    pub const STACK: Class = Class(0);
    /// Counters and the thread block.
    pub const MACHINE: Class = Class(1);
    /// The value in a box.
    pub const BOX: Class = Class(2);
    pub const STRUCT_ELEMENT: Class = Class(3);
    const FIRST_FIELD: u8 = 11;

    pub fn element(mem: Mem) -> Class {
        Class(match mem {
            Mem::I8 | Mem::U8 => 4,
            Mem::I16 | Mem::U16 => 5,
            Mem::I32 | Mem::Low => 6,
            Mem::I64 => 7,
            Mem::F32 => 8,
            Mem::F64 => 9,
            Mem::Ref => 10,
        })
    }

    /// A static field, or a field of a class. Fields share the classes that are left, so that a set fits a word.
    pub fn field(number: u32) -> Class {
        Class(Self::FIRST_FIELD + (number % u32::from(64 - Self::FIRST_FIELD)) as u8)
    }

    pub fn is_element(self) -> bool {
        (Self::STRUCT_ELEMENT.0..Self::FIRST_FIELD).contains(&self.0)
    }

    /// A field, which can be read from any object of its class.
    pub fn is_field(self) -> bool {
        (Self::FIRST_FIELD..64).contains(&self.0)
    }

    pub fn mask(self) -> u64 {
        match self {
            Class::UNKNOWN => u64::MAX,
            Class::IMMUTABLE => 0,
            Class(bit) => 1 << bit,
        }
    }
}

/// The place that a load or store touches, relative to its first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub mem: Mem,
    pub offset: i32,
    pub class: Class,
    pub volatile: bool,
}

impl Access {
    pub fn new(mem: Mem, offset: u32, class: Class) -> Access {
        Access { mem, offset: offset as i32, class, volatile: false }
    }

    /// The type record of an object.
    pub const RECORD: Access = Access::fixed(Mem::Low, ferrule_abi::header::RECORD);
    /// The length of an array or string.
    pub const LENGTH: Access = Access::fixed(Mem::I32, ferrule_abi::array::LENGTH);

    pub const fn fixed(mem: Mem, offset: u32) -> Access {
        Access { mem, offset: offset as i32, class: Class::IMMUTABLE, volatile: false }
    }

    /// The bytes touched.
    pub fn span(self) -> std::ops::Range<i64> {
        i64::from(self.offset)..i64::from(self.offset) + i64::from(self.mem.size())
    }

    pub fn overlaps(self, other: Access) -> bool {
        self.span().start < other.span().end && other.span().start < self.span().end
    }
}

/// Shift counts are `I32`, taken modulo the width. Integer division follows its own checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    UDiv,
    Rem,
    URem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    UShr,
    RotateLeft,
    MulHigh,
    UMulHigh,
}

impl Binary {
    pub fn is_commutative(self) -> bool {
        matches!(self, Binary::Add | Binary::Mul | Binary::And | Binary::Or | Binary::Xor)
    }

    pub fn is_division(self) -> bool {
        matches!(self, Binary::Div | Binary::UDiv | Binary::Rem | Binary::URem)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Not,
    Abs,
    Sqrt,
    Floor,
    Ceiling,
    RoundToZero,
    RoundToEven,
    LeadingZeros,
    TrailingZeros,
    PopCount,
    ByteSwap,
    /// What storing an `I32` so and loading it again would give.
    Narrow(Mem),
    SignExtend,
    ZeroExtend,
    Truncate,
    ResizeFloat,
    FromSigned,
    FromUnsigned,
    /// Saturates.
    ToSigned,
    /// Saturates.
    ToUnsigned,
    Bitcast,
    /// A vector with the operand in every lane.
    Splat,
    Lane(u8),
}

/// As in IL, the `U` forms are unsigned for integers, and true for unordered floats. So is `Ne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    ULt,
    ULe,
    UGt,
    UGe,
}

impl Cond {
    /// The condition that gives the same answer with the operands exchanged.
    pub fn swapped(self) -> Cond {
        use Cond::*;
        match self {
            Eq | Ne => self,
            Lt => Gt,
            Le => Ge,
            Gt => Lt,
            Ge => Le,
            ULt => UGt,
            ULe => UGe,
            UGt => ULt,
            UGe => ULe,
        }
    }

    /// The condition that gives the other answer for operands of a type.
    pub fn negated(self, ty: Type) -> Cond {
        use Cond::*;
        let (for_integers, for_floats) = match self {
            Eq => (Ne, Ne),
            Ne => (Eq, Eq),
            Lt => (Ge, UGe),
            Le => (Gt, UGt),
            Gt => (Le, ULe),
            Ge => (Lt, ULt),
            ULt => (UGe, Ge),
            ULe => (UGt, Gt),
            UGt => (ULe, Le),
            UGe => (ULt, Lt),
        };
        if ty.is_float() { for_floats } else { for_integers }
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Cond::ULt | Cond::ULe | Cond::UGt | Cond::UGe)
    }

    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Cond::Eq => order.is_eq(),
            Cond::Ne => order.is_ne(),
            Cond::Lt | Cond::ULt => order.is_lt(),
            Cond::Le | Cond::ULe => order.is_le(),
            Cond::Gt | Cond::UGt => order.is_gt(),
            Cond::Ge | Cond::UGe => order.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atomic {
    /// `(address, value, comparand)`.
    CompareExchange,
    Exchange,
    Add,
}

/// Compares sixteen bytes at an address, giving a bit for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vector {
    MatchBytes,
    MatchChars,
    EqualBytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Method(MethodId),
    /// A method whose answer depends only on its arguments, and that changes nothing.
    Query(MethodId),
    /// Dispatches on the first operand, which is not null.
    Virtual(MethodId),
    /// The operands are a delegate's code, its receiver, and the arguments of this `Invoke`.
    Delegate(MethodId),
    /// The first operand is the code.
    Indirect,
    /// The first operand is a C function.
    Native,
    Helper(Helper),
}

/// The types that a call returns in registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Results([Type; Results::MAX]);

impl Results {
    /// How many registers of each kind the `tail` convention returns in.
    pub const MAX: usize = 8;

    pub fn new(types: impl IntoIterator<Item = Type>) -> Results {
        let mut results = Results::default();
        results.0.iter_mut().zip(types).for_each(|(place, ty)| *place = ty);
        results
    }

    pub fn iter(self) -> impl Iterator<Item = Type> {
        self.0.into_iter().take_while(|&ty| ty != Type::Void)
    }

    pub fn first(self) -> Type {
        self.0[0]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Const(i64),
    SlotAddress(Slot),
    /// A method's stable entry.
    Entry(MethodId),
    /// An id, or any symbol of precompiled code; see [`Context::symbol`](crate::context::Context::symbol).
    Symbol(Symbol),
    /// The thread block.
    Thread,
    Param,
    /// Stands for its operand until the pass that made it ends.
    Alias,

    Unary(Unary),
    Binary(Binary),
    Compare(Cond),
    /// Whether the `Add`, `Sub` or `Mul` would overflow.
    Overflows {
        op: Binary,
        signed: bool,
    },
    /// `(condition, then, otherwise)`.
    Select,
    /// An address plus a constant.
    Offset {
        offset: i32,
        class: Class,
    },
    /// An address plus an `I64` times a constant.
    Index {
        stride: u32,
        class: Class,
    },

    Load(Access),
    /// `(address, value)`.
    Store(Access),
    /// `(destination, source)`: two structs, which are the same or apart.
    Copy {
        size: u32,
        references: bool,
        class: Class,
    },
    Zero {
        size: u32,
        class: Class,
    },
    Atomic(Atomic, Mem),
    Vector(Vector),
    Fence,
    KeepAlive,
    Poll,
    /// Adds a record or code address to the [`Samples`](crate::profile::Samples) of an IL offset in a method.
    Sample(MethodId, u32),
    /// Adds to a counter at an offset from the operand, without synchronisation, and gives its old value.
    Count {
        offset: u32,
        step: i8,
    },

    /// Throws if the operand is 1.
    Check(Failure),
    NullCheck,
    /// `(index, length)`; gives the index. A proven check makes no code, but keeps its uses below the proof.
    BoundsCheck {
        proven: bool,
    },
    /// `(array, value)`: the covariance check. An array of just this type is known to accept the value.
    StoreCheck(TypeId),
    /// Gives its operand, which here is known to be null or of this type.
    Refine(TypeId),
    /// `castclass`.
    Cast(TypeId),
    /// Tests an object that is not null.
    IsInstance(TypeId),
    New(TypeId),
    /// A vector or string, given a length that is not negative.
    NewArray(TypeId),
    /// Runs a type's initialiser if it is due, and gives the base of its statics.
    Statics {
        ty: TypeId,
        has_initializer: bool,
    },
    ThreadStatics(TypeId),

    /// Gives the first result.
    Call {
        callee: Callee,
        results: Results,
        tail: bool,
    },
    /// A further result of the call or [`Op::Catch`] before it in the block.
    Result(u8),
    /// Starts a landing pad. Gives the exception, and the unwinder's token as a further result.
    Catch,
}

impl Op {
    pub fn call(callee: Callee, results: Results) -> Op {
        Op::Call { callee, results, tail: false }
    }

    /// Belongs to no block, and is made afresh at each use.
    pub fn is_floating(self) -> bool {
        matches!(self, Op::Const(_) | Op::SlotAddress(_) | Op::Entry(_) | Op::Symbol(_) | Op::Thread)
    }

    /// Depends only on its operands, and is safe to compute anywhere.
    pub fn is_pure(self) -> bool {
        match self {
            Op::Binary(op) => !op.is_division(),
            Op::Unary(_)
            | Op::Compare(_)
            | Op::Overflows { .. }
            | Op::Select
            | Op::Offset { .. }
            | Op::Index { .. } => true,
            _ => false,
        }
    }

    /// Need not be done again where the same operation on the same operands has been done.
    pub fn is_repeatable(self) -> bool {
        match self {
            Op::Load(access) => access.class == Class::IMMUTABLE,
            Op::Binary(_) | Op::Check(_) | Op::BoundsCheck { .. } | Op::StoreCheck(_) | Op::Refine(_) | Op::Cast(_) => {
                true
            }
            Op::IsInstance(_) | Op::Statics { .. } | Op::ThreadStatics(_) => true,
            Op::Call { callee: Callee::Query(_), .. } => true,
            _ => self.is_pure(),
        }
    }

    /// Can go if nothing uses its value.
    pub fn is_removable(self) -> bool {
        match self {
            Op::Load(access) => !access.volatile,
            Op::BoundsCheck { proven } => proven,
            Op::Statics { has_initializer, .. } => !has_initializer,
            Op::Alias | Op::Binary(_) | Op::Refine(_) | Op::IsInstance(_) | Op::Vector(_) | Op::Result(_) => true,
            Op::ThreadStatics(_) | Op::Call { callee: Callee::Query(_), .. } => true,
            _ => self.is_pure(),
        }
    }

    pub fn may_throw(self) -> bool {
        match self {
            Op::BoundsCheck { proven } => !proven,
            Op::Call { callee: Callee::Helper(helper), .. } => helper.convention() == ferrule_abi::Convention::Managed,
            Op::Check(_) | Op::NullCheck | Op::StoreCheck(_) | Op::Cast(_) | Op::New(_) | Op::NewArray(_) => true,
            Op::Statics { .. } | Op::ThreadStatics(_) | Op::Call { .. } | Op::Poll => true,
            _ => false,
        }
    }

    /// The [classes](Class::mask) whose earlier loads are stale afterwards.
    pub fn writes(self) -> u64 {
        match self {
            Op::Load(Access { volatile: true, .. }) | Op::Statics { has_initializer: true, .. } => u64::MAX,
            Op::Store(Access { class, .. }) | Op::Copy { class, .. } | Op::Zero { class, .. } => class.mask(),
            Op::Call {
                callee: Callee::Helper(Helper::Remainder32 | Helper::Remainder64) | Callee::Query(_), ..
            } => 0,
            Op::Count { .. } => Class::MACHINE.mask(),
            Op::Atomic(..) | Op::Fence | Op::Call { .. } | Op::Catch => u64::MAX,
            _ => 0,
        }
    }
}
