//! Literals and interpolated strings.

use ferrule_core::tree::*;
use ferrule_core::*;
use ferrule_csharp_syntax::ast::{self, Interpolation, Literal};

use super::Binder;
use super::operand::Operand;

/// The least `int` and `long` are written as the negation of a literal that is one too large for the type.
pub fn least_integer(negated: ast::Expr) -> Option<Constant> {
    match negated.kind {
        ast::ExprKind::Literal(Literal::Integer { value: 0x8000_0000, is_unsigned: false, is_long: false, .. }) => {
            Some(Constant::I32(i32::MIN))
        }
        ast::ExprKind::Literal(Literal::Integer { value: 0x8000_0000_0000_0000, is_unsigned: false, .. }) => {
            Some(Constant::I64(i64::MIN))
        }
        _ => None,
    }
}

/// An interpolated string, which becomes a `string` or a `FormattableString`.
#[derive(Clone)]
pub struct Interpolated {
    /// A composite format string.
    format: Vec<u16>,
    arguments: Vec<Expr>,
    pub span: Span,
}

impl<'a> Binder<'a> {
    pub(super) fn literal(&mut self, literal: Literal, span: Span) -> Expr {
        let constant = match literal {
            Literal::Null => return Expr::constant(Constant::Null, Type::NULL, span),
            Literal::Bool(value) => Constant::Bool(value),
            Literal::Char(value) => Constant::Char(value),
            Literal::Integer { value, is_unsigned, is_long, .. } => {
                let types = [(Type::I32, !is_unsigned && !is_long), (Type::U32, !is_long), (Type::I64, !is_unsigned)];
                let mut allowed = types.into_iter().filter(|entry| entry.1);
                allowed.find_map(|(ty, _)| Constant::integer(ty, value.into())).unwrap_or(Constant::U64(value))
            }
            Literal::Single(value) => Constant::F32(value),
            Literal::Double(value) => Constant::F64(value),
            Literal::Decimal(digits) => match Decimal::parse(&digits.replace('_', "")) {
                Some(value) => Constant::Decimal(value),
                None => {
                    return error!(self, 594, span, "Floating-point constant is outside the range of type 'decimal'");
                }
            },
            Literal::String(text) => Constant::String(text.into()),
        };
        Expr::literal(constant, span)
    }

    pub(super) fn interpolated(&mut self, parts: &[Interpolation<'a>], span: Span) -> Operand<'a> {
        let (mut format, mut arguments) = (Vec::new(), Vec::new());
        for part in parts {
            match *part {
                Interpolation::Text(text) => format.extend_from_slice(text),
                Interpolation::Hole { value, alignment, format: specifier } => {
                    format.extend(format!("{{{}", arguments.len()).encode_utf16());
                    arguments.push(self.converted(value, Type::OBJECT));
                    if let Some(width) = alignment.and_then(|width| self.constant_of(width, Type::I32)) {
                        format.extend(format!(",{width}").encode_utf16());
                    }
                    format.extend(
                        specifier
                            .into_iter()
                            .flat_map(|text| [u16::from(b':')].into_iter().chain(text.iter().copied())),
                    );
                    format.push(b'}'.into());
                }
            }
        }
        Operand::Interpolated(Box::new(Interpolated { format, arguments, span }))
    }

    pub(super) fn format_string(&mut self, text: Interpolated) -> Expr {
        let is_brace = |unit: u16| unit == b'{'.into() || unit == b'}'.into();
        if text.arguments.is_empty() && !text.format.iter().copied().any(is_brace) {
            return Expr::literal(Constant::String(text.format.into()), text.span);
        }
        let params: Vec<_> = std::iter::once(Type::STRING).chain(text.arguments.iter().map(|_| Type::OBJECT)).collect();
        match self.c.well_known_method(Type::STRING, "Format", &params).filter(|_| params.len() > 1) {
            Some(method) => {
                let format = Expr::literal(Constant::String(text.format.into()), text.span);
                self.c.call(None, method, std::iter::once(format).chain(text.arguments).collect(), text.span)
            }
            None => self.call_with_array(Type::STRING, "Format", text),
        }
    }

    pub(super) fn is_formattable(&self, ty: Type) -> bool {
        self.c.is_named(ty, "System", "IFormattable") || self.c.is_named(ty, "System", "FormattableString")
    }

    pub(super) fn formattable_string(&mut self, text: Interpolated) -> Expr {
        match self.c.well_known_type("System.Runtime.CompilerServices", "FormattableStringFactory", 0) {
            Some(factory) => self.call_with_array(self.c.self_type(factory), "Create", text),
            None => {
                error!(self, 518, text.span, "Predefined type 'FormattableStringFactory' is not defined or imported")
            }
        }
    }

    fn call_with_array(
        &mut self,
        owner: Type,
        name: &str,
        Interpolated { format, arguments, span }: Interpolated,
    ) -> Expr {
        let Some(method) = self.required_method(owner, name, &[Type::STRING, self.c.array(Type::OBJECT, 1)], span)
        else {
            return Expr::error(span);
        };
        let format = Expr::literal(Constant::String(format.into()), span);
        self.c.call(None, method, vec![format, self.c.new_vector(Type::OBJECT, arguments, span)], span)
    }
}
