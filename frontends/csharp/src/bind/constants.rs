//! The places that need a constant: `const`, enum members, default arguments and buffer lengths.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Ident};

use super::Binder;
use crate::program::{ConstantValue, Program, SourceConstant, Tables};

pub fn constant(c: &Compilation, program: &Program, tables: &Tables, source: &SourceConstant) -> Option<Constant> {
    let &SourceConstant { site, ty, name, ref value } = source;
    let mut binder = Binder::new(c, program, tables, site);
    let constant = match *value {
        ConstantValue::Field(value) => binder.named_constant(name, value, ty),
        ConstantValue::EnumMember(value) => {
            binder.is_in_enum_member = true;
            binder.named_constant(name, value, c.strip_enum(ty))
        }
        ConstantValue::EnumSuccessor(start, distance) => {
            let start = start.map_or(Some(0), |start| c.constant(start)?.as_integer())?;
            let at = |distance: u32| Constant::integer(c.strip_enum(ty), start + i128::from(distance));
            if at(distance).is_none() && at(distance - 1).is_some() {
                error!(binder, 543, name.span, "'{}': the enumerator value is too large to fit in its type", name.text);
            }
            at(distance)
        }
        ConstantValue::DefaultArgument(value, ref type_params) => {
            binder.names.method_type_params.clone_from(type_params);
            binder.default_value(name, value, ty)
        }
        ConstantValue::BufferLength(value) => binder.constant_of(value, ty).inspect(|length| {
            if length.as_integer().is_some_and(|length| length <= 0) {
                error!(binder, 1665, value.span, "Fixed size buffers must have a length greater than zero");
            }
        }),
    };
    binder.names.finish();
    constant
}

impl<'a> Binder<'a> {
    pub(super) fn constant_of(&mut self, syntax: ast::Expr<'a>, ty: Type) -> Option<Constant> {
        let value = self.converted(syntax, ty);
        self.require_constant(value)
    }

    pub(super) fn require_constant(&mut self, value: Expr) -> Option<Constant> {
        if value.as_constant().is_none() && !value.is_error() {
            error!(self, 150, value.span, "A constant value is expected");
        }
        value.as_constant().cloned()
    }

    pub(super) fn named_constant(&mut self, name: Ident, syntax: ast::Expr<'a>, ty: Type) -> Option<Constant> {
        let c = self.c;
        let is_reference = c.is_reference_type(ty) && !c.is_type_param(ty);
        if ty != Type::ERROR && !is_reference && c.strip_enum(ty).primitive_size().is_none() {
            error!(self, 283, name.span, "The type '{}' cannot be declared const", self.show(ty));
            return None;
        }
        let value = self.converted(syntax, ty);
        match &value.kind {
            ExprKind::Constant(constant) => return Some(constant.clone()),
            _ if value.is_error() => value,
            ExprKind::Convert { operand, .. } if is_reference && operand.as_constant().is_some() => {
                error!(
                    self,
                    134,
                    syntax.span,
                    "A constant of a reference type other than string can only be initialized with null"
                )
            }
            _ => error!(self, 133, syntax.span, "The expression being assigned to '{}' must be constant", name.text),
        };
        None
    }

    /// The default of a parameter. `Constant::Null` stands for the zero value of any type.
    pub(super) fn default_value(&mut self, name: Ident, syntax: ast::Expr<'a>, ty: Type) -> Option<Constant> {
        let operand = self.operand(syntax);
        let described = self.describe(&operand);
        if !self.converts(&operand, ty) {
            error!(
                self,
                1750,
                name.span,
                "A value of type '{described}' cannot be the default of a parameter of type '{}'",
                self.show(ty)
            );
            return None;
        }
        let value = self.convert(operand, ty);
        match &value.kind {
            ExprKind::Constant(constant) => return Some(constant.clone()),
            ExprKind::Default => return Some(Constant::Null),
            ExprKind::Convert { kind: ConvertKind::Wrap, operand } if operand.as_constant().is_some() => {
                return operand.as_constant().cloned();
            }
            _ if value.is_error() => value,
            ExprKind::Convert { operand, .. } if operand.as_constant().is_some() => {
                error!(
                    self,
                    1763,
                    name.span,
                    "The default of a parameter of a reference type other than string can only be null"
                )
            }
            _ => error!(
                self,
                1736, syntax.span, "Default parameter value for '{}' must be a compile-time constant", name.text
            ),
        };
        None
    }
}
