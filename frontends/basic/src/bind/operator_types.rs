//! The type in which each intrinsic operator works, given the types of its operands.

use ferrule_basic_syntax::ast::{BinaryOp, UnaryOp};
use ferrule_core::Type;

use super::classify::{NUMERIC, widens};

pub(super) fn unary(op: UnaryOp, operand: Type) -> Option<Type> {
    match (op, operand) {
        (UnaryOp::Not, Type::BOOL) => Some(Type::BOOL),
        (UnaryOp::Not, _) => arithmetic(operand, operand).map(integral),
        (UnaryOp::Negate, _) if operand.is_unsigned() => arithmetic(operand, Type::I8),
        _ => arithmetic(operand, operand),
    }
}

/// `String` as the type of `+` means concatenation.
pub(super) fn binary(op: BinaryOp, left: Type, right: Type) -> Option<Type> {
    use BinaryOp::*;
    let is_text = |ty| matches!(ty, Type::STRING | Type::CHAR);
    let either = |ty| left == ty || right == ty;
    let both_among = |ty| [left, right].iter().all(|&operand| operand == ty || operand == Type::STRING);
    match op {
        Concatenate | Like => Some(Type::STRING),
        Add if is_text(left) && is_text(right) || both_among(Type::DATE_TIME) => Some(Type::STRING),
        Add | Subtract | Multiply | Mod => arithmetic(left, right),
        Divide => arithmetic(left, right).map(|ty| if either(ty) && !ty.is_integer() { ty } else { Type::F64 }),
        Power => arithmetic(left, right).map(|_| Type::F64),
        IntegerDivide => arithmetic(left, right).map(integral),
        ShiftLeft | ShiftRight => arithmetic(left, right).and(arithmetic(left, left)).map(integral),
        AndAlso | OrElse => arithmetic(left, right).map(|_| Type::BOOL),
        And | Or | Xor if either(Type::BOOL) && both_among(Type::BOOL) => Some(Type::BOOL),
        And | Or | Xor => arithmetic(left, right).map(integral),
        _ if left == right => Some(left),
        _ if is_text(left) && is_text(right) => Some(Type::STRING),
        _ => [Type::BOOL, Type::DATE_TIME].into_iter().find(|&ty| both_among(ty)).or_else(|| arithmetic(left, right)),
    }
}

/// The first numeric type to which both operands widen. `Boolean` counts as -1 or 0, and a string as a `Double`.
fn arithmetic(left: Type, right: Type) -> Option<Type> {
    let as_number = |ty: Type| match ty {
        Type::BOOL if left == right => Some(Type::I16),
        Type::BOOL => Some(Type::I8),
        Type::STRING => Some(Type::F64),
        _ => ty.is_numeric().then_some(ty),
    };
    match (as_number(left)?, as_number(right)?) {
        (left, right) if left == right => Some(left),
        (left, right) => NUMERIC.into_iter().find(|&ty| widens(left, ty) && widens(right, ty)),
    }
}

fn integral(ty: Type) -> Type {
    if ty.is_integer() { ty } else { Type::I64 }
}
