//! Operators and conversions that the library implements: those of `decimal`, strings, delegates and nullables.

use super::Lowering;
use super::build::*;
use crate::tree::*;
use crate::{Constant, Span, Type};

/// The most strings that `String.Concat` takes without an array.
const MAX_CONCAT_ARGUMENTS: usize = 4;

impl Lowering<'_> {
    /// Replaces an operator or conversion, whose operands are lowered, by a call if IL has no instruction for it.
    pub(super) fn call_operator(&mut self, expr: &mut Expr) {
        use BinaryOp::*;
        let ty = expr.ty;
        *expr = match &mut expr.kind {
            ExprKind::Unary { operand, .. } if ty == Type::DECIMAL => {
                self.call_library(None, ty, "op_UnaryNegation", vec![take(operand)])
            }
            ExprKind::Binary { op, left, right, .. } => match (left.ty, *op) {
                (Type::STRING, _) if right.ty != Type::STRING || is_null(left) || is_null(right) => return,
                (owner @ (Type::DECIMAL | Type::DATE_TIME | Type::STRING), op) => {
                    self.call_library(None, owner, op.method_name(), vec![take(left), take(right)])
                }
                (_, Add | Subtract) if !ty.is_numeric() && self.c.is_delegate(ty) => {
                    let operands =
                        [left, right].map(|operand| take(operand).convert(ConvertKind::Retype, Type::DELEGATE));
                    let name = if *op == Add { "Combine" } else { "Remove" };
                    self.call_library(None, Type::DELEGATE, name, operands.into()).convert(ConvertKind::Downcast, ty)
                }
                _ => return,
            },
            ExprKind::Convert { kind, operand } => match (*kind, operand.ty) {
                (ConvertKind::Wrap, _) => self.wrapped(take(operand), ty),
                (ConvertKind::Unwrap, from) => self.call_library(Some(take(operand)), from, "get_Value", Vec::new()),
                (ConvertKind::Numeric { .. }, from) if (from == Type::DECIMAL) != (ty == Type::DECIMAL) => {
                    self.convert_decimal(take(operand), ty)
                }
                _ => return,
            },
            _ => return,
        };
    }

    fn convert_decimal(&self, operand: Expr, to: Type) -> Expr {
        let c = self.c;
        let (source, target) = (c.strip_enum(operand.ty), c.strip_enum(to));
        let name = if target == Type::DECIMAL && !source.is_float() { "op_Implicit" } else { "op_Explicit" };
        let fits = |method: &crate::Method| {
            c[method.def].ret.ty == target && c[method.def].params.iter().map(|param| param.ty).eq([source])
        };
        let method = c.methods_named(Type::DECIMAL, name).into_iter().find(fits);
        let method = method.or_else(|| report_missing(c, Type::DECIMAL, name, self.span()));
        self.call_found(None, method, vec![operand]).convert(ConvertKind::Retype, to)
    }

    /// `a + 1 + o` becomes `String.Concat(a, 1.ToString(), o?.ToString())`.
    pub(super) fn concat(&mut self, operands: Vec<Expr>) -> Expr {
        let mut strings: Vec<Expr> = Vec::new();
        let mut literal: Vec<u16> = Vec::new();
        let string = |units: Vec<u16>| Expr::literal(Constant::String(units.into()), Span::NONE);
        let mut pending = operands;
        pending.reverse();
        while let Some(operand) = pending.pop() {
            match operand.kind {
                ExprKind::Concat(inner) => pending.extend(inner.into_iter().rev()),
                ExprKind::Convert { kind: ConvertKind::Retype, operand } => pending.push(*operand),
                ExprKind::Convert { kind: ConvertKind::Box, operand }
                    if self.c.strip_enum(operand.ty).primitive_size().is_some() =>
                {
                    pending.push(*operand)
                }
                ExprKind::Constant(Constant::Null) => {}
                ExprKind::Constant(Constant::String(units)) => literal.extend_from_slice(&units),
                ExprKind::Constant(Constant::Char(unit)) if operand.ty == Type::CHAR => literal.push(unit),
                _ => {
                    if !literal.is_empty() {
                        strings.push(string(std::mem::take(&mut literal)));
                    }
                    let operand = self.lowered(operand);
                    strings.push(self.text_of(operand));
                }
            }
        }
        if strings.is_empty() {
            return string(literal);
        }
        // A lone operand may be null, and the result never is.
        if !literal.is_empty() || strings.len() == 1 {
            strings.push(string(literal));
        }
        if strings.len() > MAX_CONCAT_ARGUMENTS {
            strings = vec![self.c.new_vector(Type::STRING, strings, Span::NONE)];
        }
        self.call_library(None, Type::STRING, "Concat", strings)
    }

    fn text_of(&mut self, value: Expr) -> Expr {
        let c = self.c;
        if value.ty == Type::STRING {
            return value;
        }
        if c.strip_enum(value.ty).primitive_size().is_some() {
            let own = c.well_known_method(value.ty, "ToString", &[]);
            return self.call_found(
                Some(value),
                own.or_else(|| library_method(c, Type::OBJECT, "ToString", &[], self.span())),
                Vec::new(),
            );
        }
        let (mut effects, object) = (Vec::new(), self.c.as_object(value));
        let object = self.spill(object, &mut effects);
        let text = self.call_library(Some(object.clone()), Type::OBJECT, "ToString", Vec::new());
        after(effects, choose(not_null(object), text, default(Type::STRING), Type::STRING))
    }
}

fn is_null(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(Constant::Null))
}
