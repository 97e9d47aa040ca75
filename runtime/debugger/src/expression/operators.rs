//! Operators and conversions, by the rules of C# without overflow checks.

use std::cmp::Ordering;

use ferrule_types::{MethodId, TypeId};
use ferrule_vm::debug::Value;

use super::Evaluator;
use super::syntax::Operator::{self, *};
use crate::display::Style;
use crate::{Fault, Result, members, names};

pub fn boolean<'a>(truth: bool) -> Value<'a> {
    Value::Integer(truth.into(), TypeId::BOOLEAN)
}

pub fn truth(value: Value) -> Result<bool> {
    match value {
        Value::Integer(number, TypeId::BOOLEAN) => Ok(number != 0),
        _ => Err(Fault::new("the value is neither true nor false")),
    }
}

/// What a variable of an integer type would hold after an unchecked assignment.
fn wrap(number: i128, ty: TypeId) -> Option<i128> {
    Some(match ty {
        TypeId::SBYTE => (number as i8).into(),
        TypeId::BYTE => (number as u8).into(),
        TypeId::INT16 => (number as i16).into(),
        TypeId::UINT16 | TypeId::CHAR => (number as u16).into(),
        TypeId::INT32 => (number as i32).into(),
        TypeId::UINT32 => (number as u32).into(),
        TypeId::INT64 | TypeId::INTPTR => (number as i64).into(),
        TypeId::UINT64 | TypeId::UINTPTR => (number as u64).into(),
        _ => return None,
    })
}

fn float<'a>(number: f64, ty: TypeId) -> Value<'a> {
    Value::Float(if ty == TypeId::SINGLE { (number as f32).into() } else { number }, ty)
}

fn as_float(value: Value) -> Option<f64> {
    match value {
        Value::Integer(number, ty) if ty != TypeId::BOOLEAN => Some(number as f64),
        Value::Float(number, _) => Some(number),
        _ => None,
    }
}

/// The outcome of a comparison; `None` for another operator. Unordered numbers are only unequal.
fn compare<'a>(operator: Operator, order: Option<Ordering>) -> Option<Value<'a>> {
    let test = match operator {
        Equal => Ordering::is_eq,
        NotEqual => return Some(boolean(order != Some(Ordering::Equal))),
        Less => Ordering::is_lt,
        LessOrEqual => Ordering::is_le,
        Greater => Ordering::is_gt,
        GreaterOrEqual => Ordering::is_ge,
        _ => return None,
    };
    Some(boolean(order.is_some_and(test)))
}

fn method_name(operator: Operator) -> &'static str {
    match operator {
        OrElse | Or => "op_BitwiseOr",
        AndAlso | And => "op_BitwiseAnd",
        Xor => "op_ExclusiveOr",
        Equal => "op_Equality",
        NotEqual => "op_Inequality",
        Less => "op_LessThan",
        LessOrEqual => "op_LessThanOrEqual",
        Greater => "op_GreaterThan",
        GreaterOrEqual => "op_GreaterThanOrEqual",
        Add => "op_Addition",
        Subtract => "op_Subtraction",
        Multiply => "op_Multiply",
        Divide => "op_Division",
        Remainder => "op_Modulus",
    }
}

impl<'a> Evaluator<'a, '_> {
    pub(super) fn negate(&self, value: Value<'a>) -> Result<Value<'a>> {
        match value {
            Value::Float(number, ty) => Ok(Value::Float(-number, ty)),
            Value::Integer(..) => self.binary(Subtract, Value::Integer(0, TypeId::INT32), value),
            _ => self.user_operator("op_UnaryNegation", &[value]),
        }
    }

    pub(super) fn complement(&self, value: Value<'a>) -> Result<Value<'a>> {
        match value {
            Value::Integer(number, TypeId::BOOLEAN) => Ok(boolean(number == 0)),
            Value::Integer(number, ty) => self.integer(!number, self.promote(ty, ty)),
            _ => self.user_operator("op_LogicalNot", &[value]),
        }
    }

    pub(super) fn binary(&self, operator: Operator, left: Value<'a>, right: Value<'a>) -> Result<Value<'a>> {
        let has = |ty| left.ty() == ty || right.ty() == ty;
        let identity = |is_same: bool| compare(operator, is_same.then_some(Ordering::Equal));
        let builtin = match (left, right) {
            _ if has(TypeId::STRING) && matches!(operator, Add | And) => {
                let text = |value| if let Value::Null = value { String::new() } else { self.plain_text(value) };
                return self.new_string(&(text(left) + &text(right)));
            }
            (Value::Integer(one, _), Value::Integer(other, _)) => {
                return self.integers(operator, one, other, self.promote(left.ty(), right.ty()));
            }
            (Value::Null, other) | (other, Value::Null) => identity(matches!(other, Value::Null)),
            (Value::Object(one), Value::Object(other)) if self.operators(method_name(operator), &[left]).is_empty() => {
                identity(one == other).filter(|_| matches!(operator, Equal | NotEqual))
            }
            _ => as_float(left).zip(as_float(right)).and_then(|(one, other)| {
                floats(operator, one, other, if has(TypeId::DOUBLE) { TypeId::DOUBLE } else { TypeId::SINGLE })
            }),
        };
        builtin.map_or_else(|| self.user_operator(method_name(operator), &[left, right]), Ok)
    }

    /// The type in which an operator works on two integers.
    fn promote(&self, left: TypeId, right: TypeId) -> TypeId {
        let has = |ty| left == ty || right == ty;
        let kept = [left, right].into_iter().find(|&ty| wrap(0, ty).is_none());
        kept.unwrap_or(match () {
            () if has(TypeId::UINT64) || has(TypeId::UINTPTR) => TypeId::UINT64,
            () if left == TypeId::UINT32 && right == TypeId::UINT32 => TypeId::UINT32,
            () if has(TypeId::INT64) || has(TypeId::INTPTR) || has(TypeId::UINT32) => TypeId::INT64,
            () => TypeId::INT32,
        })
    }

    fn integers(&self, operator: Operator, left: i128, right: i128, ty: TypeId) -> Result<Value<'a>> {
        if let Some(outcome) = compare(operator, Some(left.cmp(&right))) {
            return Ok(outcome);
        }
        let number = match operator {
            Or => left | right,
            Xor => left ^ right,
            And => left & right,
            _ if wrap(0, self.inspector.types().underlying_type(ty)?).is_none() => {
                return Err(Fault::new(format!(
                    "there is no arithmetic on a {}",
                    names::of_type(self.inspector.types(), ty)
                )));
            }
            Divide | Remainder if right == 0 => return Err(Fault::new("the divisor is zero")),
            Divide => left / right,
            Remainder => left % right,
            Multiply => left.wrapping_mul(right),
            Subtract => left - right,
            _ => left + right,
        };
        self.integer(number, ty)
    }

    fn integer(&self, number: i128, ty: TypeId) -> Result<Value<'a>> {
        Ok(Value::Integer(wrap(number, self.inspector.types().underlying_type(ty)?).unwrap_or(number), ty))
    }

    fn operators(&self, name: &str, operands: &[Value<'a>]) -> Vec<MethodId> {
        let types = self.inspector.types();
        let classes = operands.iter().flat_map(|operand| members::lineage(types, operand.ty()));
        classes.flat_map(|class| types.methods_named(class, name)).collect()
    }

    fn user_operator(&self, name: &str, operands: &[Value<'a>]) -> Result<Value<'a>> {
        let overloads = self.operators(name, operands);
        if overloads.is_empty() {
            let given: Vec<_> = operands.iter().map(|it| names::of_type(self.inspector.types(), it.ty())).collect();
            return Err(Fault::new(format!("the operator does not apply to {}", given.join(" and "))));
        }
        self.invoke(&overloads, None, operands)
    }

    /// Converts a value where none of it is lost but a float's precision. A number may become a `decimal`.
    pub(super) fn convert(&self, value: Value<'a>, ty: TypeId) -> Result<Value<'a>> {
        let types = self.inspector.types();
        if self.inspector.fits(value, ty)? {
            return Ok(value);
        }
        let ty = types.nullable_value(ty).unwrap_or(ty);
        let refused = || {
            let shown = self.show(value, Style::NESTED);
            Fault::new(format!("{shown} is not a {}", names::of_type(types, ty)))
        };
        let number = as_float(value).ok_or_else(refused)?;
        match (value, ty) {
            (_, TypeId::SINGLE | TypeId::DOUBLE) => Ok(float(number, ty)),
            (Value::Integer(whole, _), _) if wrap(whole, types.underlying_type(ty)?) == Some(whole) => {
                Ok(Value::Integer(whole, ty))
            }
            _ if ty == types.library_type("System", "Decimal")? => {
                let converts = |&method: &MethodId| {
                    types.signature(method).is_ok_and(|it| it.result == ty && *it.parameters == [value.ty()])
                };
                let mut operators =
                    types.methods_named(ty, "op_Implicit").chain(types.methods_named(ty, "op_Explicit"));
                self.inspector.call(operators.find(converts).ok_or_else(refused)?, None, &[value])
            }
            _ => Err(refused()),
        }
    }
}

fn floats<'a>(operator: Operator, left: f64, right: f64, ty: TypeId) -> Option<Value<'a>> {
    let number = match operator {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        Divide => left / right,
        Remainder => left % right,
        _ => return compare(operator, left.partial_cmp(&right)),
    };
    Some(float(number, ty))
}
