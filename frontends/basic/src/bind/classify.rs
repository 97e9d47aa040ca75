//! Which conversions exist, and how readily they apply.

use ferrule_core::tree::Expr;
use ferrule_core::*;

use super::{Binder, Operand};

/// From the best conversion to none at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Identity,
    Widening,
    /// A function fits a delegate type by ignoring its arguments or dropping its result.
    Relaxed,
    /// Narrowing of a constant that fits, which `Option Strict` allows.
    Constant,
    Narrowing,
    None,
}

/// The numeric types, each before those that it may widen to.
pub(super) const NUMERIC: [Type; 11] = [
    Type::U8,
    Type::I8,
    Type::I16,
    Type::U16,
    Type::I32,
    Type::U32,
    Type::I64,
    Type::U64,
    Type::DECIMAL,
    Type::F32,
    Type::F64,
];

/// Whether the language itself defines the operators and conversions of a type.
pub(super) fn is_intrinsic(ty: Type) -> bool {
    ty.is_numeric() || matches!(ty, Type::BOOL | Type::CHAR | Type::STRING | Type::DATE_TIME)
}

pub(super) fn numeric_rank(ty: Type) -> Option<usize> {
    NUMERIC.iter().position(|&numeric| numeric == ty)
}

/// Whether every value of one numeric type is within the range of another.
pub(super) fn widens(from: Type, to: Type) -> bool {
    match (from.is_integer(), to.is_integer()) {
        (true, true) => {
            from == to || from.primitive_size() < to.primitive_size() && (from.is_unsigned() || !to.is_unsigned())
        }
        _ => numeric_rank(from) <= numeric_rank(to),
    }
}

fn intrinsic_conversion(from: Type, to: Type) -> Strength {
    match (from, to) {
        _ if from == to => Strength::Widening,
        (Type::CHAR, Type::STRING) => Strength::Widening,
        (Type::STRING, _) | (_, Type::STRING) => Strength::Narrowing,
        (Type::CHAR | Type::DATE_TIME, _) | (_, Type::CHAR | Type::DATE_TIME) => Strength::None,
        (Type::BOOL, _) | (_, Type::BOOL) => Strength::Narrowing,
        _ if widens(from, to) => Strength::Widening,
        _ => Strength::Narrowing,
    }
}

impl Binder<'_> {
    pub(super) fn classify(&mut self, operand: &Operand, to: Type) -> Strength {
        match operand {
            _ if to == Type::ERROR => Strength::Identity,
            Operand::Value(value) if self.is_formattable(value, to) => Strength::Widening,
            Operand::Value(value) => self.classify_value(value, to),
            Operand::Lambda(lambda, span) => self.classify_lambda(lambda, to, *span),
            Operand::AddressOf(group) => self.classify_address(group, to),
            Operand::ArrayLiteral(elements, span) => self.classify_array_literal(elements, to, *span),
        }
    }

    pub(super) fn classify_value(&mut self, value: &Expr, to: Type) -> Strength {
        let strength = self.classify_types(value.ty, to);
        let Some(constant) = value.as_constant().filter(|_| strength >= Strength::Narrowing) else { return strength };
        if self.constant_fits(constant, value.ty, self.c.strip_nullable(to)) {
            return Strength::Constant;
        }
        match self.user_conversion(value.ty, Some(constant), to) {
            Some((Strength::Widening, _)) if self.predefined_conversion(value.ty, to) == Strength::None => {
                Strength::Constant
            }
            _ => strength,
        }
    }

    fn constant_fits(&self, constant: &Constant, from: Type, to: Type) -> bool {
        match constant.as_integer().filter(|_| from != Type::CHAR) {
            Some(value) if to.is_integer() => Constant::integer(to, value).is_some(),
            Some(value) => value == 0 && from.is_integer() && self.c.is_enum(to),
            None => (from, to) == (Type::F64, Type::F32),
        }
    }

    pub(super) fn classify_types(&mut self, from: Type, to: Type) -> Strength {
        match self.predefined_conversion(from, to) {
            Strength::None if self.is_anonymous_delegate(from) && self.c.is_delegate(to) => {
                self.classify_delegate(from, to)
            }
            Strength::None => self.user_conversion(from, None, to).map_or(Strength::None, |found| found.0),
            strength => strength,
        }
    }

    pub(super) fn is_anonymous_delegate(&self, ty: Type) -> bool {
        self.c.is_delegate(ty) && self.c.def_of(ty).is_some_and(|def| self.c[def].origin == Origin::Synthesized)
    }

    pub(super) fn predefined_conversion(&self, from: Type, to: Type) -> Strength {
        let c = self.c;
        match (from, to) {
            _ if from == to => return Strength::Identity,
            (Type::ERROR, _) | (_, Type::ERROR) => return Strength::Identity,
            (Type::VOID, _) | (_, Type::VOID) => return Strength::None,
            (Type::NULL, _) => return Strength::Widening,
            _ if is_intrinsic(from) && is_intrinsic(to) => return intrinsic_conversion(from, to),
            (Type::STRING, _) if self.is_char_array(to) => return Strength::Narrowing,
            (_, Type::STRING) if self.is_char_array(from) => return Strength::Widening,
            _ => {}
        }
        let (from_value, to_value) = (c.strip_enum(from), c.strip_enum(to));
        if is_intrinsic(from_value) && is_intrinsic(to_value) {
            return intrinsic_conversion(from_value, to_value).max(if to_value == to {
                Strength::Widening
            } else {
                Strength::Narrowing
            });
        }
        match (self.reference_conversion(from, to), c.nullable_underlying(from), c.nullable_underlying(to)) {
            (Strength::None, source, Some(target)) => {
                self.predefined_conversion(source.unwrap_or(from), target).max(Strength::Widening)
            }
            (Strength::None, Some(source), None) => self.predefined_conversion(source, to).max(Strength::Narrowing),
            (strength, ..) => strength,
        }
    }

    pub(super) fn is_char_array(&self, ty: Type) -> bool {
        self.c.kind(ty) == TypeKind::Array(Type::CHAR, 1)
    }

    /// The conversions that the runtime makes by itself, which are those of `DirectCast`.
    pub(super) fn reference_conversion(&self, from: Type, to: Type) -> Strength {
        let c = self.c;
        let may_implement = |ty| c.is_class(ty) && !c.is_array(ty) || c.is_interface(ty) || c.is_delegate(ty);
        match c.classify(from, to) {
            Conversion::Identity => Strength::Identity,
            Conversion::ImplicitReference | Conversion::Box => Strength::Widening,
            Conversion::ExplicitReference | Conversion::Unbox => Strength::Narrowing,
            _ if c.is_interface(from) && may_implement(to) || c.is_interface(to) && may_implement(from) => {
                Strength::Narrowing
            }
            _ => match (c.kind(from), c.kind(to)) {
                (TypeKind::Array(a, m), TypeKind::Array(b, n)) if m == n && c.strip_enum(a) == c.strip_enum(b) => {
                    if c.is_enum(b) { Strength::Narrowing } else { Strength::Widening }
                }
                _ => Strength::None,
            },
        }
    }

    /// The `CType` operator that converts a value, which may be a constant.
    pub(super) fn user_conversion(
        &self,
        from: Type,
        constant: Option<&Constant>,
        to: Type,
    ) -> Option<(Strength, UserConversion)> {
        let c = self.c;
        let has_no_operators = |ty| is_intrinsic(c.strip_enum(c.strip_nullable(ty)));
        if has_no_operators(from) && has_no_operators(to) {
            return None;
        }
        let accepts = |operand| {
            self.predefined_conversion(from, operand) <= Strength::Widening
                || constant.is_some_and(|constant| self.constant_fits(constant, from, operand))
        };
        [(false, Strength::Widening), (true, Strength::Narrowing)].into_iter().find_map(|(explicit, strength)| {
            let conversion = c.user_conversion(from, to, explicit, &accepts);
            matches!(conversion, UserConversion::Found { .. }).then_some((strength, conversion))
        })
    }
}
