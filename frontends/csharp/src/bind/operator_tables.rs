//! The signatures among which an operator is resolved: user-defined, predefined, and the lifted forms of both.

use ferrule_core::tree::BinaryOp;
use ferrule_core::*;
use ferrule_csharp_syntax::ast;
use smallvec::{SmallVec, smallvec};

/// Each operator's syntax, its meaning and its symbol.
const BINARY: [(ast::BinaryOp, BinaryOp, &str); 18] = [
    (ast::BinaryOp::Add, BinaryOp::Add, "+"),
    (ast::BinaryOp::Subtract, BinaryOp::Subtract, "-"),
    (ast::BinaryOp::Multiply, BinaryOp::Multiply, "*"),
    (ast::BinaryOp::Divide, BinaryOp::Divide, "/"),
    (ast::BinaryOp::Remainder, BinaryOp::Remainder, "%"),
    (ast::BinaryOp::ShiftLeft, BinaryOp::ShiftLeft, "<<"),
    (ast::BinaryOp::ShiftRight, BinaryOp::ShiftRight, ">>"),
    (ast::BinaryOp::And, BinaryOp::And, "&"),
    (ast::BinaryOp::Or, BinaryOp::Or, "|"),
    (ast::BinaryOp::Xor, BinaryOp::Xor, "^"),
    (ast::BinaryOp::Equal, BinaryOp::Equal, "=="),
    (ast::BinaryOp::NotEqual, BinaryOp::NotEqual, "!="),
    (ast::BinaryOp::Less, BinaryOp::Less, "<"),
    (ast::BinaryOp::LessOrEqual, BinaryOp::LessOrEqual, "<="),
    (ast::BinaryOp::Greater, BinaryOp::Greater, ">"),
    (ast::BinaryOp::GreaterOrEqual, BinaryOp::GreaterOrEqual, ">="),
    (ast::BinaryOp::AndAlso, BinaryOp::AndAlso, "&&"),
    (ast::BinaryOp::OrElse, BinaryOp::OrElse, "||"),
];

/// A binary operator.
#[derive(Clone, Copy)]
pub struct Operator {
    pub op: BinaryOp,
    pub symbol: &'static str,
    pub method: &'static str,
}

impl Operator {
    pub fn of(syntax: ast::BinaryOp) -> Operator {
        let &(_, op, symbol) = BINARY.iter().find(|entry| entry.0 == syntax).unwrap_or(&BINARY[0]);
        Operator { op, symbol, method: op.method_name() }
    }

    pub fn is_equality(self) -> bool {
        matches!(self.op, BinaryOp::Equal | BinaryOp::NotEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self.op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self.op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
    }

    pub fn is_conditional(self) -> bool {
        matches!(self.op, BinaryOp::AndAlso | BinaryOp::OrElse)
    }

    /// The type in which a predefined operator works, if it has that type at all.
    pub fn on(self, ty: Type) -> Option<Signature> {
        let exists = match ty {
            Type::BOOL => self.is_bitwise() || self.is_equality() || self.is_conditional(),
            _ => !self.is_conditional() && (ty.is_integer() || !self.is_bitwise() && !self.is_shift()),
        };
        let right = if self.is_shift() { Type::I32 } else { ty };
        exists.then(|| Signature::new(&[ty, right], if self.op.is_comparison() { Type::BOOL } else { ty }))
    }
}

/// The metadata name of the binary operator with that symbol.
pub fn binary_operator_name(symbol: &str) -> &'static str {
    BINARY.iter().find(|entry| entry.2 == symbol).map_or("", |entry| entry.1.method_name())
}

pub const PROMOTED: [Type; 7] = [Type::I32, Type::U32, Type::I64, Type::U64, Type::F32, Type::F64, Type::DECIMAL];

#[derive(Clone, PartialEq)]
pub struct Signature {
    pub operands: SmallVec<[Type; 2]>,
    pub result: Type,
    pub method: Option<Method>,
    pub is_lifted: bool,
}

impl Signature {
    pub fn new(operands: &[Type], result: Type) -> Signature {
        Signature { operands: SmallVec::from_slice(operands), result, method: None, is_lifted: false }
    }

    pub fn of_method(c: &Compilation, method: Method) -> Signature {
        Signature { method: Some(method), ..Signature::new(&c.param_types(method), c.return_type(method)) }
    }

    /// The form over nullable operands, if there is one. A lifted comparison still gives `bool`.
    pub fn lifted(&self, c: &Compilation, is_comparison: bool) -> Option<Signature> {
        let is_plain_value = |&ty: &Type| c.is_value_type(ty) && !c.is_nullable(ty);
        let can_lift = self.operands.iter().all(is_plain_value)
            && if is_comparison { self.result == Type::BOOL } else { is_plain_value(&self.result) };
        can_lift.then(|| Signature {
            operands: self.operands.iter().map(|&ty| c.nullable(ty)).collect(),
            result: if is_comparison { Type::BOOL } else { c.nullable(self.result) },
            method: self.method,
            is_lifted: true,
        })
    }
}

/// The predefined operators that may apply to operands of these types, before lifting. `None` is for no type.
pub fn predefined_binary(c: &Compilation, operator: Operator, types: [Option<Type>; 2]) -> Vec<Signature> {
    let (op, is_equality) = (operator.op, operator.is_equality());
    let mut all: Vec<_> = PROMOTED.into_iter().chain([Type::BOOL]).filter_map(|ty| operator.on(ty)).collect();
    let mut add = |left, right, result| {
        let signature = Signature { operands: smallvec![left, right], result, method: None, is_lifted: false };
        if !all.contains(&signature) {
            all.push(signature);
        }
    };
    if op == BinaryOp::Add {
        add(Type::STRING, Type::STRING, Type::STRING);
        add(Type::STRING, Type::OBJECT, Type::STRING);
        add(Type::OBJECT, Type::STRING, Type::STRING);
    } else if is_equality {
        add(Type::STRING, Type::STRING, Type::BOOL);
        if !types.into_iter().flatten().any(|ty| c.is_delegate(ty)) {
            add(Type::DELEGATE, Type::DELEGATE, Type::BOOL);
        }
    }
    for ty in types.into_iter().flatten().map(|ty| c.strip_nullable(ty)) {
        let offsets: SmallVec<[Type; 4]> = match c.enum_underlying(ty) {
            Some(underlying) => smallvec![underlying],
            None if c.pointee(ty).is_some_and(|pointee| pointee != Type::VOID) => PROMOTED[..4].into(),
            None => smallvec![],
        };
        for &offset in offsets.iter().filter(|_| matches!(op, BinaryOp::Add | BinaryOp::Subtract)) {
            add(ty, offset, ty);
            if op == BinaryOp::Add || c.is_enum(ty) {
                add(offset, ty, ty);
            }
        }
        match op {
            BinaryOp::Add | BinaryOp::Subtract if c.is_delegate(ty) => add(ty, ty, ty),
            BinaryOp::Subtract if !offsets.is_empty() => add(ty, ty, c.enum_underlying(ty).unwrap_or(Type::I64)),
            _ if operator.is_bitwise() && c.is_enum(ty) => add(ty, ty, ty),
            _ if op.is_comparison() && c.is_enum(ty) || is_equality && c.is_delegate(ty) => add(ty, ty, Type::BOOL),
            _ if op.is_comparison() && c.is_pointer(ty) => {
                add(c.pointer(Type::VOID), c.pointer(Type::VOID), Type::BOOL)
            }
            _ => {}
        }
    }
    all
}

/// "Numeric promotions" in ECMA-334, for the common operands that need no search. `None` leaves it to the search.
pub fn promoted(left: Type, right: Type) -> Option<Type> {
    let rank = |ty: Type| match ty {
        Type::CHAR | Type::I8 | Type::U8 | Type::I16 | Type::U16 | Type::I32 => Some(0),
        Type::I64 => Some(1),
        Type::F32 => Some(2),
        Type::F64 => Some(3),
        _ => None,
    };
    match (rank(left), rank(right)) {
        (Some(left), Some(right)) => Some([Type::I32, Type::I64, Type::F32, Type::F64][usize::max(left, right)]),
        _ => (left == right && left.primitive_size().is_some()).then_some(left),
    }
}
