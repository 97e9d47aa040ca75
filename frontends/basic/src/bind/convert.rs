//! Builds the conversions that `classify` finds.

use ferrule_basic_syntax::ast::{self, CastKind};
use ferrule_core::tree::{BinaryOp, ConvertKind, Expr, ExprKind, Lifted, WhenNull};
use ferrule_core::*;

use super::classify::{Strength, is_intrinsic};
use super::expressions::or_else;
use super::{Binder, Operand, as_value};
use crate::runtime;

impl Binder<'_> {
    /// Converts implicitly, which may narrow unless `Option Strict` is on.
    pub(super) fn convert<'e>(&mut self, operand: impl Into<Operand<'e>>, to: Type) -> Expr {
        self.convert_operand(operand.into(), to, !self.strict)
    }

    /// Converts a value that is to be stored or passed. A structure in an `Object` is copied, like any other.
    pub(super) fn convert_copy<'e>(&mut self, operand: impl Into<Operand<'e>>, to: Type) -> Expr {
        let value = self.convert(operand, to);
        let is_new = matches!(value.kind, ExprKind::Constant { .. } | ExprKind::Default | ExprKind::New { .. })
            || matches!(&value.kind, ExprKind::Convert { operand, .. } if operand.ty != Type::OBJECT);
        if value.ty != Type::OBJECT || is_new {
            return value;
        }
        let span = value.span;
        let helpers = self.library_type("System.Runtime.CompilerServices", "RuntimeHelpers", span);
        self.library_call(helpers, "GetObjectValue", None, vec![value], span)
    }

    pub(super) fn convert_explicitly<'e>(&mut self, operand: impl Into<Operand<'e>>, to: Type) -> Expr {
        self.convert_operand(operand.into(), to, true)
    }

    pub(super) fn convert_operand(&mut self, operand: Operand, to: Type, may_narrow: bool) -> Expr {
        let value = match operand {
            Operand::Value(value) if value.ty == to => return value,
            _ if to == Type::ERROR || operand.is_error() => return Expr::error(operand.span()),
            Operand::Value(value) if self.is_formattable(&value, to) => return self.formattable(value, to),
            Operand::Value(value) => value,
            Operand::Lambda(lambda, span) => return self.convert_lambda(lambda, to, span),
            Operand::AddressOf(group) => return self.convert_address(*group, to, may_narrow),
            Operand::ArrayLiteral(elements, span) => return self.convert_array_literal(elements, to, may_narrow, span),
        };
        let (from, span, strength) = (value.ty, value.span, self.classify_value(&value, to));
        if strength == Strength::None {
            return self.no_conversion(from, to, span);
        }
        let converted = self.conversion(value, to);
        if strength == Strength::Narrowing && !may_narrow && !converted.is_error() {
            let (from, to) = (self.show(from), self.show(to));
            return self.fail(
                30512,
                span,
                format!("'Option Strict On' does not convert '{from}' to '{to}' implicitly"),
            );
        }
        converted
    }

    pub(super) fn no_conversion(&mut self, from: Type, to: Type, span: Span) -> Expr {
        let number = match (self.c.kind(from), self.c.kind(to)) {
            _ if self.c.contains_error(from) || self.c.contains_error(to) => return Expr::error(span),
            _ if from == Type::CHAR && to.is_integer() => 32006,
            _ if to == Type::CHAR && from.is_integer() => 32007,
            _ if (from, to) == (Type::DATE_TIME, Type::F64) => 30532,
            _ if (from, to) == (Type::F64, Type::DATE_TIME) => 30533,
            (TypeKind::Array(_, m), TypeKind::Array(_, n)) if m != n => 30414,
            (TypeKind::Array(a, _), TypeKind::Array(b, _)) => {
                30332 + u32::from(self.c.is_value_type(a) && b == Type::OBJECT)
            }
            _ => 30311,
        };
        self.fail(number, span, format!("'{}' cannot be converted to '{}'", self.show(from), self.show(to)))
    }

    pub(super) fn cast(&mut self, kind: CastKind, operand: &ast::Expr, ty: &ast::Type, span: Span) -> Expr {
        let (c, operand, to) = (self.c, self.operand(operand), self.resolve_type(ty));
        let result = match (kind, operand) {
            (CastKind::Try, _) if !c.is_reference_type(to) && to != Type::ERROR => {
                let number = if c.is_type_param(to) { 30793 } else { 30792 };
                self.fail(number, span, format!("'TryCast' needs a reference type, which '{}' is not", self.show(to)))
            }
            (CastKind::Direct | CastKind::Try, Operand::Value(value))
                if ![value.ty, to].iter().any(|ty| matches!(*ty, Type::NULL | Type::ERROR)) =>
            {
                match self.reference_conversion(value.ty, to) {
                    Strength::None if c.strip_enum(value.ty) == c.strip_enum(to) => self.conversion(value, to),
                    Strength::None if kind == CastKind::Direct || !c.is_open(value.ty) && !c.is_open(to) => {
                        self.no_conversion(value.ty, to, value.span)
                    }
                    Strength::Narrowing | Strength::None if kind == CastKind::Try => {
                        Expr::new(ExprKind::As(Box::new(value)), to, span)
                    }
                    _ => self.runtime_conversion(value, to),
                }
            }
            (_, operand) => self.convert_explicitly(operand, to),
        };
        as_value(Expr { span, ..result })
    }

    /// Builds a conversion that is known to exist.
    fn conversion(&mut self, value: Expr, to: Type) -> Expr {
        let (c, from, span) = (self.c, value.ty, value.span);
        match (from, to) {
            _ if from == to || from == Type::ERROR => return value,
            (Type::NULL, Type::DATE_TIME) => return Expr::literal(Constant::Date(0), span),
            (Type::NULL, _) => return c.default_of(to, span),
            _ if is_intrinsic(c.strip_enum(from)) && is_intrinsic(c.strip_enum(to)) => {
                return self.intrinsic(value, to);
            }
            (_, Type::STRING) if self.is_char_array(from) => {
                return self.library_call(to, ".ctor", None, vec![value], span);
            }
            (Type::STRING | Type::OBJECT, _) if self.is_char_array(to) => {
                return self.unboxing_helper("ToChars", value);
            }
            _ => {}
        }
        match self.reference_conversion(from, to) {
            Strength::Narrowing if c.is_reference_type(from) && !c.is_type_param(from) => {
                self.narrow_reference(value, to)
            }
            Strength::None if self.predefined_conversion(from, to) != Strength::None => {
                self.nullable_conversion(value, to)
            }
            Strength::None => match self.user_conversion(from, value.as_constant(), to) {
                Some((_, UserConversion::Found { method, from, lifted, .. })) => {
                    let operand = self.conversion(value, from);
                    let result = c.apply_user_conversion(&mut self.variables, operand, method, lifted);
                    self.conversion(result, to)
                }
                _ => self.convert_delegate(value, to),
            },
            _ => self.runtime_conversion(value, to),
        }
    }

    /// A cast, box or unbox.
    fn runtime_conversion(&mut self, value: Expr, to: Type) -> Expr {
        match self.c.classify(value.ty, to) {
            Conversion::None if self.c.is_array(to) => {
                value.convert(ConvertKind::Retype, Type::OBJECT).convert(ConvertKind::Downcast, to)
            }
            Conversion::None => value.convert(ConvertKind::Downcast, to),
            _ => self.c.convert(&mut self.variables, value, to, false),
        }
    }

    /// Narrows a reference. A boxed value converts as the value itself would, and `Nothing` gives the default.
    fn narrow_reference(&mut self, value: Expr, to: Type) -> Expr {
        let (c, from, span) = (self.c, value.ty, value.span);
        // The operators on `Object` box results that are then mostly converted straight back.
        if let ExprKind::Convert { kind: ConvertKind::Box | ConvertKind::Retype, operand } = &value.kind
            && operand.ty == to
            && operand.as_constant().is_none()
        {
            return as_value((**operand).clone());
        }
        let helper = match c.strip_enum(to) {
            _ if value.as_constant() == Some(&Constant::Null) => return c.default_of(to, span),
            Type::BOOL => "ToBoolean",
            Type::CHAR => "ToChar",
            Type::STRING => "ToText",
            Type::DATE_TIME => "ToDate",
            Type::DECIMAL => "ToDecimal",
            Type::F32 | Type::F64 => "ToDouble",
            Type::I32 => "ToInteger",
            Type::I8 | Type::I16 | Type::I64 => "ToLong",
            ty @ (Type::U8 | Type::U16 | Type::U32 | Type::U64) => {
                let all_ones =
                    Expr::literal(Constant::U64(u64::MAX >> (64 - 8 * ty.primitive_size().unwrap_or(8))), span);
                let arguments = vec![value.convert(ConvertKind::Retype, Type::OBJECT), all_ones];
                let result = self.helper("ToUnsigned", arguments, span);
                return self.conversion(result, to);
            }
            _ if c.is_type_param(to) => return self.unbox_generic(value, to),
            _ if c.is_value_type(to) && !c.is_nullable(to) => {
                let unboxed = self.runtime_conversion(Expr::current(from, span), to);
                return or_else(value, unboxed, c.default_of(to, span));
            }
            _ => return self.runtime_conversion(value, to),
        };
        let result = self.unboxing_helper(helper, value);
        self.conversion(result, to)
    }

    fn unboxing_helper(&mut self, name: &str, value: Expr) -> Expr {
        let span = value.span;
        self.helper(name, vec![value.convert(ConvertKind::Retype, Type::OBJECT)], span)
    }

    fn unbox_generic(&mut self, value: Expr, to: Type) -> Expr {
        let (c, span) = (self.c, value.span);
        let helpers = self.library_type(runtime::SERVICES, "Helpers", span);
        let Some(&method) = c.methods_named(helpers, "ToAny").first() else {
            return self.runtime_conversion(value, to);
        };
        self.program.usage.note_method(c, method.def);
        c.call(None, method.with_type_args(c.list(&[to])), vec![value.convert(ConvertKind::Retype, Type::OBJECT)], span)
    }

    fn nullable_conversion(&mut self, value: Expr, to: Type) -> Expr {
        let (c, span) = (self.c, value.span);
        match (c.nullable_underlying(value.ty), c.nullable_underlying(to)) {
            (Some(_), Some(target)) => {
                self.lift([value], WhenNull::Default, span, |binder, [value]| binder.conversion(value, target))
            }
            (Some(source), None) => self.conversion(value.convert(ConvertKind::Unwrap, source), to),
            (None, target) => self.conversion(value, target.unwrap_or(to)).convert(ConvertKind::Wrap, to),
        }
    }

    /// Applies `operation` to the values inside nullable operands, and makes its result nullable.
    pub(super) fn lift<const N: usize>(
        &mut self,
        operands: [Expr; N],
        when_null: WhenNull,
        span: Span,
        operation: impl FnOnce(&mut Self, [Expr; N]) -> Expr,
    ) -> Expr {
        let c = self.c;
        let operands = operands.map(|operand| (self.variables.temporary(c.strip_nullable(operand.ty)), operand));
        let values = operands.each_ref().map(|(temporary, operand)| self.variables.expr(*temporary, operand.span));
        let mut value = operation(self, values);
        if c.is_value_type(value.ty) && !c.is_nullable(value.ty) {
            let nullable = c.nullable(value.ty);
            value = value.convert(ConvertKind::Wrap, nullable);
        }
        match value.ty {
            Type::ERROR => value,
            ty => {
                Expr::new(ExprKind::Lifted(Box::new(Lifted { operands: operands.into(), value, when_null })), ty, span)
            }
        }
    }

    /// Converts among the numbers, enums, `Boolean`, `Char`, `Date` and `String`.
    fn intrinsic(&mut self, value: Expr, to: Type) -> Expr {
        let (c, span) = (self.c, value.span);
        let (source, target) = (c.strip_enum(value.ty), c.strip_enum(to));
        if let Some(result) = value.as_constant().and_then(|constant| self.convert_constant(constant, target)) {
            return match result {
                Ok(constant) => Expr::constant(constant, to, span),
                Err(_) => self.fail(30439, span, format!("this constant does not fit in '{}'", self.show(to))),
            };
        }
        let value = self.numeric(value, source);
        match (source, target) {
            (Type::STRING, _) => self.narrow_reference(value, to),
            (Type::DATE_TIME, _) => self.helper("DateToText", vec![value], span),
            (_, Type::STRING) => self.library_call(source, "ToString", Some(as_value(value)), Vec::new(), span),
            (Type::BOOL, _) => {
                let [yes, no] = [true, false].map(|flag| self.intrinsic(Expr::literal(Constant::Bool(flag), span), to));
                Expr::conditional(value, yes, no)
            }
            (_, Type::BOOL) => Expr::binary(BinaryOp::NotEqual, value, c.default_of(source, span), Type::BOOL, span),
            _ if !source.is_integer() && target.is_integer() => {
                let math = self.library_type("System", "Math", span);
                let value = self.numeric(value, if source == Type::F32 { Type::F64 } else { source });
                let rounded = self.library_call(math, "Round", None, vec![value], span);
                self.numeric(rounded, to)
            }
            _ => self.numeric(value, to),
        }
    }

    fn numeric(&self, value: Expr, to: Type) -> Expr {
        if value.ty == to || value.is_error() {
            value
        } else {
            value.convert(ConvertKind::Numeric { checked: self.checks_overflow() }, to)
        }
    }

    pub(super) fn checks_overflow(&self) -> bool {
        self.c.options.check_overflow.unwrap_or(true)
    }
}
