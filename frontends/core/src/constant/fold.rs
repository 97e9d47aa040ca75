//! Operators and conversions on constants, with the results that the generated code would give.

use std::cmp::Ordering;

use super::{Constant, Decimal};
use crate::tree::{BinaryOp, ConvertKind, Expr, ExprKind, UnaryOp};
use crate::{Compilation, Span, Type};

/// The UTF-16 units that fill the heap of string literals.
const MAX_STRING_LENGTH: usize = 1 << 23;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldError {
    Overflow,
    DivideByZero,
    /// A string that no module could hold.
    TooLong,
    /// The operation has no constant result for these operands.
    NotConstant,
}

type Folded = Result<Constant, FoldError>;

fn integer(ty: Type, value: i128, checked: bool) -> Folded {
    let constant = Constant::wrapping_integer(ty, value).ok_or(FoldError::NotConstant)?;
    if checked && constant.as_integer() != Some(value) { Err(FoldError::Overflow) } else { Ok(constant) }
}

fn decimal(value: Option<Decimal>) -> Folded {
    value.map(Constant::Decimal).ok_or(FoldError::Overflow)
}

pub fn unary(op: UnaryOp, operand: &Constant, checked: bool) -> Folded {
    match (op, operand, operand.as_integer()) {
        (UnaryOp::Not, Constant::Bool(value), _) => Ok(Constant::Bool(!value)),
        (UnaryOp::Not, _, Some(value)) => integer(operand.ty(), !value, false),
        (UnaryOp::Negate, _, Some(value)) => integer(operand.ty(), -value, checked),
        (UnaryOp::Negate, Constant::F32(value), _) => Ok(Constant::F32(-value)),
        (UnaryOp::Negate, Constant::F64(value), _) => Ok(Constant::F64(-value)),
        (UnaryOp::Negate, Constant::Decimal(value), _) => Ok(Constant::Decimal(value.negated())),
        _ => Err(FoldError::NotConstant),
    }
}

/// The operands have one type, which the result has too, but for comparisons and the count of a shift.
pub fn binary(op: BinaryOp, left: &Constant, right: &Constant, checked: bool) -> Folded {
    if op.is_comparison() {
        return comparison(op, left, right);
    }
    match (left, right) {
        (&Constant::Bool(a), &Constant::Bool(b)) => match op {
            BinaryOp::And | BinaryOp::AndAlso => Ok(Constant::Bool(a && b)),
            BinaryOp::Or | BinaryOp::OrElse => Ok(Constant::Bool(a || b)),
            BinaryOp::Xor => Ok(Constant::Bool(a != b)),
            _ => Err(FoldError::NotConstant),
        },
        // A double has more than twice a float's digits, so rounding twice gives the float operation's result.
        (&Constant::F32(a), &Constant::F32(b)) => Ok(Constant::F32(floating(op, a.into(), b.into())? as f32)),
        (&Constant::F64(a), &Constant::F64(b)) => Ok(Constant::F64(floating(op, a, b)?)),
        (&Constant::Decimal(a), &Constant::Decimal(b)) => match op {
            BinaryOp::Divide | BinaryOp::Remainder if b.is_zero() => Err(FoldError::DivideByZero),
            BinaryOp::Add => decimal(a.checked_add(b)),
            BinaryOp::Subtract => decimal(a.checked_add(b.negated())),
            BinaryOp::Multiply => decimal(a.checked_mul(b)),
            BinaryOp::Divide => decimal(a.checked_div(b)),
            BinaryOp::Remainder => decimal(a.checked_rem(b)),
            _ => Err(FoldError::NotConstant),
        },
        _ => {
            let (a, b) = left.as_integer().zip(right.as_integer()).ok_or(FoldError::NotConstant)?;
            integral(op, left.ty(), a, b, checked)
        }
    }
}

fn floating(op: BinaryOp, a: f64, b: f64) -> Result<f64, FoldError> {
    match op {
        BinaryOp::Add => Ok(a + b),
        BinaryOp::Subtract => Ok(a - b),
        BinaryOp::Multiply => Ok(a * b),
        BinaryOp::Divide => Ok(a / b),
        BinaryOp::Remainder => Ok(a % b),
        _ => Err(FoldError::NotConstant),
    }
}

fn integral(op: BinaryOp, ty: Type, a: i128, b: i128, checked: bool) -> Folded {
    let count = b as u32 & (ty.primitive_size().unwrap_or(4) * 8 - 1);
    match op {
        BinaryOp::Divide | BinaryOp::Remainder if b == 0 => Err(FoldError::DivideByZero),
        BinaryOp::Add => integer(ty, a + b, checked),
        BinaryOp::Subtract => integer(ty, a - b, checked),
        // A product of two 64-bit numbers that wraps is negative, and so still out of the range of `ulong`.
        BinaryOp::Multiply => integer(ty, a.wrapping_mul(b), checked),
        BinaryOp::Divide => integer(ty, a / b, checked),
        BinaryOp::Remainder => integer(ty, a % b, checked),
        BinaryOp::And => integer(ty, a & b, false),
        BinaryOp::Or => integer(ty, a | b, false),
        BinaryOp::Xor => integer(ty, a ^ b, false),
        BinaryOp::ShiftLeft => integer(ty, a << count, false),
        BinaryOp::ShiftRight => integer(ty, a >> count, false),
        _ => Err(FoldError::NotConstant),
    }
}

fn comparison(op: BinaryOp, left: &Constant, right: &Constant) -> Folded {
    let order = match (left, right) {
        (Constant::Bool(a), Constant::Bool(b)) => Some(a.cmp(b)),
        (Constant::Date(a), Constant::Date(b)) => Some(a.cmp(b)),
        (Constant::Decimal(a), Constant::Decimal(b)) => Some(a.compare(*b)),
        (Constant::F32(a), Constant::F32(b)) => a.partial_cmp(b),
        (Constant::F64(a), Constant::F64(b)) => a.partial_cmp(b),
        (Constant::Null | Constant::String(_), Constant::Null | Constant::String(_)) => {
            (left == right).then_some(Ordering::Equal)
        }
        _ => Some(left.as_integer().zip(right.as_integer()).map(|(a, b)| a.cmp(&b)).ok_or(FoldError::NotConstant)?),
    };
    Ok(Constant::Bool(match op {
        BinaryOp::Less => order.is_some_and(Ordering::is_lt),
        BinaryOp::LessOrEqual => order.is_some_and(Ordering::is_le),
        BinaryOp::Greater => order.is_some_and(Ordering::is_gt),
        BinaryOp::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        BinaryOp::NotEqual => order != Some(Ordering::Equal),
        _ => order == Some(Ordering::Equal),
    }))
}

/// Converts a number or character to another such type. Fractions truncate; a decimal is always checked.
pub fn convert(value: &Constant, to: Type, checked: bool) -> Folded {
    let float = || value.as_f64().ok_or(FoldError::NotConstant);
    match (value, to, value.as_integer()) {
        _ if value.ty() == to => Ok(value.clone()),
        (_, Type::F32, Some(whole)) => Ok(Constant::F32(whole as f32)),
        (_, Type::F32, None) => Ok(Constant::F32(float()? as f32)),
        (_, Type::F64, _) => Ok(Constant::F64(float()?)),
        (_, Type::DECIMAL, Some(whole)) => decimal(Decimal::from_integer(whole)),
        (_, Type::DECIMAL, None) => {
            decimal(Decimal::from_float(float()?, if value.ty() == Type::F32 { 7 } else { 15 }))
        }
        (_, _, Some(whole)) => integer(to, whole, checked),
        (Constant::Decimal(value), ..) => integer(to, value.truncate(), true),
        _ => match integer(to, if float()?.is_nan() { i128::MAX } else { float()? as i128 }, true) {
            // The standard leaves the result open; zero is the same on every machine.
            Err(FoldError::Overflow) if !checked => integer(to, 0, false),
            result => result,
        },
    }
}

impl Compilation<'_> {
    /// Replaces an operator or conversion whose operands are constants by its result. Other nodes are unchanged.
    pub fn fold(&self, expr: Expr) -> Result<Expr, (FoldError, Span)> {
        match self.folded(&expr) {
            Ok(value) => Ok(Expr::constant(value, expr.ty, expr.span)),
            Err(FoldError::NotConstant) => Ok(expr),
            Err(error) => Err((error, expr.span)),
        }
    }

    fn folded(&self, expr: &Expr) -> Folded {
        let value = |operand: &Expr| operand.as_constant().cloned().ok_or(FoldError::NotConstant);
        let narrowed = |result: Constant, checked| convert(&result, self.strip_enum(expr.ty), checked);
        match &expr.kind {
            ExprKind::Unary { op, operand, checked } => narrowed(unary(*op, &value(operand)?, *checked)?, false),
            ExprKind::Binary { op: BinaryOp::Divide | BinaryOp::Remainder, left, right, .. }
                if left.as_constant().is_none() =>
            {
                let is_zero = |divisor: &Constant| !divisor.ty().is_float() && divisor.as_f64() == Some(0.0);
                Err(if right.as_constant().is_some_and(is_zero) {
                    FoldError::DivideByZero
                } else {
                    FoldError::NotConstant
                })
            }
            ExprKind::Binary { op, left, right, checked } => {
                narrowed(binary(*op, &value(left)?, &value(right)?, *checked)?, *checked)
            }
            ExprKind::Convert { kind: ConvertKind::Numeric { checked }, operand } => {
                narrowed(value(operand)?, *checked)
            }
            ExprKind::Convert { kind: ConvertKind::Retype | ConvertKind::Downcast, operand } => value(operand)
                .ok()
                .filter(|value| operand.ty == expr.ty || *value == Constant::Null)
                .ok_or(FoldError::NotConstant),
            ExprKind::Conditional { condition, then, otherwise } => {
                let (then, otherwise) = (value(then)?, value(otherwise)?);
                Ok(if value(condition)? == Constant::Bool(true) { then } else { otherwise })
            }
            ExprKind::Concat(operands) if operands.iter().all(|operand| operand.as_constant().is_some()) => {
                let mut units = Vec::new();
                for operand in operands {
                    match value(operand)? {
                        Constant::String(part) if units.len() + part.len() > MAX_STRING_LENGTH => {
                            return Err(FoldError::TooLong);
                        }
                        Constant::String(part) => units.extend_from_slice(&part),
                        Constant::Null => {}
                        _ => return Err(FoldError::NotConstant),
                    }
                }
                Ok(Constant::String(units.into()))
            }
            _ => Err(FoldError::NotConstant),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_overflow_only_when_checked() {
        let (max, min) = (Constant::U64(u64::MAX), Constant::I32(i32::MIN));
        assert_eq!(binary(BinaryOp::Multiply, &max, &max, true), Err(FoldError::Overflow));
        assert_eq!(binary(BinaryOp::Multiply, &max, &max, false), Ok(Constant::U64(1)));
        assert_eq!(binary(BinaryOp::Divide, &min, &Constant::I32(-1), true), Err(FoldError::Overflow));
        assert_eq!(unary(UnaryOp::Negate, &min, false), Ok(min));
        assert_eq!(binary(BinaryOp::ShiftLeft, &Constant::I32(1), &Constant::I32(33), true), Ok(Constant::I32(2)));
    }

    #[test]
    fn conversions_truncate() {
        assert_eq!(convert(&Constant::F64(-1.9), Type::I8, true), Ok(Constant::I8(-1)));
        assert_eq!(convert(&Constant::F64(f64::NAN), Type::I32, true), Err(FoldError::Overflow));
        assert_eq!(convert(&Constant::I32(-1), Type::CHAR, false), Ok(Constant::Char(0xFFFF)));
        assert_eq!(
            convert(&Constant::F32(0.1), Type::DECIMAL, false).map(|value| value.to_string()),
            Ok("0.1".to_owned())
        );
    }
}
