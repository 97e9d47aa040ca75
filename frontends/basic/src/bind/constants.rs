//! Constant expressions.

use ferrule_basic_syntax::ast;
use ferrule_core::fold::{self, FoldError};
use ferrule_core::tree::{ConvertKind, Expr, ExprKind};
use ferrule_core::*;

use super::classify::is_intrinsic;
use super::{Binder, Operand};
use crate::declare::{ConstantValue, PendingConstant};

impl Binder<'_> {
    pub fn evaluate(&mut self, pending: &PendingConstant) -> Option<Constant> {
        match &pending.value {
            ConstantValue::Written(syntax, ty) => Some(self.constant_value(syntax, *ty)?.0),
            &ConstantValue::Successor(previous, ty, span) => {
                let next = Constant::integer(ty, self.c.constant(previous)?.as_integer()? + 1);
                next.or_else(|| {
                    self.error(30439, span, format!("the next value does not fit in '{}'", self.show(ty)));
                    None
                })
            }
        }
    }

    /// Evaluates a constant of type `ty`, and gives the type that it had before being boxed or made nullable.
    pub(super) fn constant_value(&mut self, syntax: &ast::Expr, ty: Type) -> Option<(Constant, Type)> {
        let operand = self.operand(syntax);
        let is_constant = matches!(&operand, Operand::Value(value) if value.as_constant().is_some());
        let mut value = self.convert(operand, ty);
        while let ExprKind::Convert { kind: ConvertKind::Box | ConvertKind::Wrap | ConvertKind::Retype, operand } =
            value.kind
        {
            value = *operand;
        }
        match value.kind {
            ExprKind::Constant(constant) => return Some((constant, value.ty)),
            ExprKind::Default => return Some((Constant::Null, value.ty)),
            _ if value.ty == Type::ERROR => {}
            _ if is_constant => {
                self.error(30060, value.span, "this conversion cannot be made in a constant expression")
            }
            _ => self.error(30059, self.at(syntax.span), "a constant expression is required"),
        }
        None
    }

    /// The declared type of a `Const`. `Object` leaves the type to its value.
    pub fn constant_type(&mut self, declarator: &ast::Declarator, typing: &ast::Typing) -> Type {
        let span = self.at(declarator.name.span);
        let is_inferred = typing.ty.is_none() && declarator.name.type_character.is_none() && self.file.options.infer;
        let ty = if is_inferred { Type::OBJECT } else { self.declared_type(declarator, typing.ty.as_ref(), 30209) };
        match ty {
            _ if typing.as_new => self.fail(30246, span, "a constant cannot be declared with 'New'").ty,
            _ if typing.value.is_none() => self.fail(30438, span, "a constant needs a value").ty,
            Type::OBJECT | Type::ERROR => ty,
            _ if is_intrinsic(self.c.strip_enum(ty)) => ty,
            _ => self.fail(30424, span, "a constant must have an intrinsic type or an enum type").ty,
        }
    }

    /// The type of an expression, whose mistakes are left for when it is evaluated.
    pub fn natural_type_of(&mut self, syntax: &ast::Expr) -> Type {
        let ty = self.attempt(|binder| binder.value(syntax).ty).0;
        if is_intrinsic(ty) { ty } else { Type::OBJECT }
    }

    /// Folds one operation whose operands are constants.
    pub(super) fn fold(&mut self, expression: Expr) -> Expr {
        let ty = expression.ty;
        self.c.fold(expression).unwrap_or_else(|(error, span)| match error {
            FoldError::DivideByZero => self.fail(30542, span, "division by zero"),
            FoldError::TooLong => self.fail(37255, span, "this string constant is too long for a module to hold"),
            _ => self.fail(30439, span, format!("this constant does not fit in '{}'", self.show(ty))),
        })
    }

    /// Converts between intrinsic types, unless the result depends on the culture at run time.
    pub(super) fn convert_constant(&self, constant: &Constant, to: Type) -> Option<Result<Constant, FoldError>> {
        let is_checked = self.checks_overflow();
        Some(match (constant, to) {
            (Constant::Null, _) => Ok(Constant::zero(to)?),
            (&Constant::Char(unit), Type::STRING) => Ok(Constant::String([unit].into())),
            (Constant::String(text), Type::CHAR) => Ok(Constant::Char(text.first().copied().unwrap_or(0))),
            (Constant::String(_), _) | (_, Type::STRING) => return None,
            (&Constant::Bool(flag), _) => fold::convert(&Constant::I32(-i32::from(flag)), to, false),
            (Constant::Decimal(value), Type::BOOL) => Ok(Constant::Bool(value.mantissa() != 0)),
            (_, Type::BOOL) => {
                Ok(Constant::Bool(constant.as_integer().map(|n| n as f64).or(constant.as_f64())? != 0.0))
            }
            (Constant::Decimal(value), _) if to.is_integer() => {
                Constant::integer(to, value.round_to_even()).ok_or(FoldError::Overflow)
            }
            (Constant::F32(_) | Constant::F64(_), _) if to.is_integer() => {
                fold::convert(&Constant::F64(constant.as_f64()?.round_ties_even()), to, is_checked)
            }
            _ => fold::convert(constant, to, is_checked),
        })
    }

    /// `AscW` and `ChrW` are conversions, and constants if their operands are. So are `Asc` and `Chr` within ASCII.
    pub(super) fn character_function(&mut self, method: Method, argument: &Expr) -> Option<Expr> {
        let (c, span) = (self.c, argument.span);
        let name = c.text(c[method.def].name);
        if !matches!(name, "Asc" | "AscW" | "Chr" | "ChrW")
            || !c.is_named(method.owner, "Microsoft.VisualBasic", "Strings")
        {
            return None;
        }
        let code = match argument.as_constant() {
            Some(Constant::String(text)) => i128::from(*text.first()?),
            Some(constant) => constant.as_integer()?,
            None if name == "AscW" && argument.ty == Type::CHAR => {
                return Some(argument.clone().convert(ConvertKind::Numeric { checked: false }, Type::I32));
            }
            None => return None,
        };
        let range = if name.ends_with('W') { -32768..65536 } else { 0..128 };
        let constant = if name.starts_with("Asc") { Constant::I32(code as i32) } else { Constant::Char(code as u16) };
        range.contains(&code).then(|| Expr::literal(constant, span))
    }
}
