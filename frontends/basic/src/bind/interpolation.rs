//! `$"..."` is a call of `String.Format`, unless it is converted to a type that keeps the format and the values apart.

use ferrule_basic_syntax::ast;
use ferrule_core::tree::{Expr, ExprKind};
use ferrule_core::*;

use super::Binder;

impl Binder<'_> {
    pub(super) fn interpolation(&mut self, parts: &[ast::Interpolation], span: Span) -> Expr {
        let (mut format, mut values) = (String::new(), Vec::new());
        for part in parts {
            match part {
                ast::Interpolation::Text(text) => format += text,
                ast::Interpolation::Hole { value, alignment, format: specifier } => {
                    let alignment = alignment.as_ref().and_then(|width| self.constant_value(width, Type::I32));
                    let alignment = alignment.map_or(String::new(), |width| format!(",{}", width.0));
                    let specifier = specifier.map_or(String::new(), |text| format!(":{}", text.text(self.file.source)));
                    format += &format!("{{{}{alignment}{specifier}}}", values.len());
                    values.push(self.value_as(value, Type::OBJECT));
                }
            }
        }
        let arguments =
            vec![Expr::literal(Constant::string(&format), span), self.c.new_vector(Type::OBJECT, values, span)];
        self.library_call(Type::STRING, "Format", None, arguments, span)
    }

    /// Whether `value` is an interpolated string, and `to` is one of those types.
    pub(super) fn is_formattable(&self, value: &Expr, to: Type) -> bool {
        let ExprKind::Call(call) = &value.kind else { return false };
        // In a call that is written out, no argument has the place of the whole.
        (call.method.owner, value.ty) == (Type::STRING, Type::STRING)
            && call.arguments.values.first().is_some_and(|it| it.as_constant().is_some() && it.span == value.span)
            && ["FormattableString", "IFormattable"].iter().any(|name| self.c.is_named(to, "System", name))
    }

    /// Converts what [`Self::is_formattable`] accepts.
    pub(super) fn formattable(&mut self, value: Expr, to: Type) -> Expr {
        let ExprKind::Call(call) = value.kind else { unreachable!("an interpolated string is a call") };
        let factory = self.library_type("System.Runtime.CompilerServices", "FormattableStringFactory", value.span);
        let object = self.library_call(factory, "Create", None, call.arguments.values, value.span);
        self.convert(object, to)
    }
}
