//! The standard conversions between types, and the nodes that carry them out.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::hierarchy::VECTOR_INTERFACES;
use crate::tree::{ConvertKind, Expr, Variables, WhenNull};
use crate::{Compilation, Type, TypeKind, Variance};

/// Variance can make subtyping undecidable; past this depth the answer is no.
const MAX_VARIANCE_DEPTH: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    None,
    Identity,
    ImplicitNumeric,
    ExplicitNumeric,
    /// To or from an enum; always explicit.
    Enum,
    ImplicitNullable,
    ExplicitNullable,
    NullLiteral,
    ImplicitReference,
    ExplicitReference,
    Box,
    Unbox,
    ImplicitPointer,
    ExplicitPointer,
}

impl Conversion {
    pub fn exists(self) -> bool {
        self != Conversion::None
    }
}

impl Compilation<'_> {
    /// The standard conversion from one type to another, implicit if there is one.
    pub fn classify(&self, from: Type, to: Type) -> Conversion {
        match self.implicit_conversion(from, to) {
            Conversion::None => self.explicit_conversion(from, to),
            implicit => implicit,
        }
    }

    pub fn converts_implicitly(&self, from: Type, to: Type) -> bool {
        self.implicit_conversion(from, to).exists()
    }

    /// Whether there is an identity, implicit reference or boxing conversion.
    pub fn is_subtype(&self, from: Type, to: Type) -> bool {
        matches!(
            self.implicit_conversion(from, to),
            Conversion::Identity | Conversion::ImplicitReference | Conversion::Box
        )
    }

    /// The implicit standard conversion, or `Conversion::None`. Cheaper than `classify`.
    pub fn implicit_conversion(&self, from: Type, to: Type) -> Conversion {
        let when = |holds, conversion| if holds { conversion } else { Conversion::None };
        if from == to || from == Type::ERROR || to == Type::ERROR {
            return Conversion::Identity;
        }
        if from.primitive_size().is_some() && to.primitive_size().is_some() {
            return when(widens(from, to), Conversion::ImplicitNumeric);
        }
        if from == Type::NULL {
            return when(
                self.is_reference_type(to) || self.is_nullable(to) || self.is_pointer(to),
                Conversion::NullLiteral,
            );
        }
        if self.is_pointer(from) || from == Type::VOID || to == Type::NULL {
            return when(from != Type::VOID && self.pointee(to) == Some(Type::VOID), Conversion::ImplicitPointer);
        }
        let source = self.strip_nullable(from);
        if let Some(target) = self.nullable_underlying(to) {
            return when(source == target || widens(source, target), Conversion::ImplicitNullable);
        }
        if source == to || !self.inherits(source, to, MAX_VARIANCE_DEPTH) {
            // A mistake inside a type, as in `List<Missing>`, has been reported already.
            return when(
                self.has_errors() && (self.contains_error(from) || self.contains_error(to)),
                Conversion::Identity,
            );
        }
        if self.is_reference_type(from) {
            Conversion::ImplicitReference
        } else {
            when(!self.is_restricted(from), Conversion::Box)
        }
    }

    /// Whether a value of type `from`, boxed if need be, is always a `to`.
    pub(super) fn inherits(&self, from: Type, to: Type, depth: u32) -> bool {
        if from == to || to == Type::OBJECT {
            return true;
        }
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Array(source, rank), TypeKind::Array(target, to_rank)) => {
                rank == to_rank && self.is_reference_subtype(source, target, depth)
            }
            (TypeKind::Array(source, 1), TypeKind::Named(def, arguments)) if VECTOR_INTERFACES.contains(&def) => {
                self.types(arguments).first().is_some_and(|&target| self.is_reference_subtype(source, target, depth))
            }
            (TypeKind::Param(param), _) => {
                let is_boxed_value = |param| to == Type::VALUE_TYPE && self.constraints(param).value_type;
                let leads_there = |&bound: &Type| match self.kind(bound) {
                    TypeKind::Param(other) => bound == to || is_boxed_value(other),
                    _ => self.inherits(bound, to, depth),
                };
                is_boxed_value(param) || self.all_bounds(param).iter().any(leads_there)
            }
            _ if self.is_interface(to) => {
                self.is_variant_of(from, to, depth)
                    || self.all_interfaces(from).iter().any(|&interface| self.is_variant_of(interface, to, depth))
            }
            _ if self.is_delegate(to) => self.is_variant_of(from, to, depth),
            _ => !self.is_sealed(to) && self.base_chain(from).any(|base| base == to || base == Type::ERROR),
        }
    }

    fn is_reference_subtype(&self, from: Type, to: Type, depth: u32) -> bool {
        from == to || (depth > 0 && self.is_reference_type(from) && self.inherits(from, to, depth - 1))
    }

    fn is_variant_of(&self, from: Type, to: Type, depth: u32) -> bool {
        from == to
            || self.arguments_agree(from, to, |variance, source, target| match variance {
                Variance::Invariant => false,
                Variance::Covariant => self.is_reference_subtype(source, target, depth),
                Variance::Contravariant => self.is_reference_subtype(target, source, depth),
            })
    }

    /// Whether two types have one definition, and each pair of differing arguments passes `test`.
    fn arguments_agree(&self, a: Type, b: Type, test: impl Fn(Variance, Type, Type) -> bool) -> bool {
        let Some(def) = self.def_of(a).filter(|&def| self.def_of(b) == Some(def)) else { return false };
        let pairs = self.type_args(a).iter().zip(self.type_args(b));
        self[def].generic_params.iter().zip(pairs).all(|(&param, (&a, &b))| a == b || test(self[param].variance, a, b))
    }

    fn explicit_conversion(&self, from: Type, to: Type) -> Conversion {
        let is_number = |ty: Type| ty.is_numeric() || ty == Type::CHAR;
        let is_scalar = |ty: Type| is_number(ty) || self.is_enum(ty);
        let is_address = |ty: Type| ty.is_integer() || self.is_pointer(ty);
        let (source, target) = (self.strip_nullable(from), self.strip_nullable(to));
        if from == Type::NULL || from == Type::VOID || to == Type::VOID {
            Conversion::None
        } else if is_number(from) && is_number(to) {
            Conversion::ExplicitNumeric
        } else if is_scalar(from) && is_scalar(to) {
            Conversion::Enum
        } else if source == target || (is_scalar(source) && is_scalar(target)) {
            Conversion::ExplicitNullable
        } else if self.is_pointer(from) || self.is_pointer(to) {
            if is_address(from) && is_address(to) { Conversion::ExplicitPointer } else { Conversion::None }
        } else if self.is_explicit_reference(from, to) {
            Conversion::ExplicitReference
        } else if self.unboxes(from, to) {
            Conversion::Unbox
        } else {
            Conversion::None
        }
    }

    fn unboxes(&self, from: Type, to: Type) -> bool {
        let target = self.strip_nullable(to);
        match self.kind(target) {
            TypeKind::Param(_) => self.is_interface(from) || self.inherits(target, from, MAX_VARIANCE_DEPTH),
            _ if self.is_type_param(from) && self.is_interface(to) => true,
            _ => {
                let is_variant = || {
                    self.all_interfaces(target)
                        .iter()
                        .any(|&interface| self.is_variant_of(from, interface, MAX_VARIANCE_DEPTH))
                };
                self.is_value_type(to)
                    && !self.is_restricted(to)
                    && (self.inherits(target, from, MAX_VARIANCE_DEPTH) || is_variant())
            }
        }
    }

    /// Whether a `from` could turn out to be a `to`, both being reference types.
    fn is_explicit_reference(&self, from: Type, to: Type) -> bool {
        if !self.is_reference_type(from) || !self.is_reference_type(to) {
            return false;
        }
        let related =
            |a, b| a == b || self.is_reference_subtype(a, b, MAX_VARIANCE_DEPTH) || self.is_explicit_reference(a, b);
        match (self.kind(from), self.kind(to)) {
            _ if self.inherits(to, from, MAX_VARIANCE_DEPTH) => true,
            (TypeKind::Array(source, rank), TypeKind::Array(target, to_rank)) => {
                rank == to_rank && related(source, target)
            }
            (TypeKind::Array(element, 1), TypeKind::Named(def, arguments))
            | (TypeKind::Named(def, arguments), TypeKind::Array(element, 1)) => {
                VECTOR_INTERFACES.contains(&def)
                    && self.types(arguments).first().is_some_and(|&argument| related(element, argument))
            }
            _ if self.is_delegate(from) => self.arguments_agree(from, to, |variance, source, target| match variance {
                Variance::Invariant => false,
                Variance::Covariant => related(source, target),
                Variance::Contravariant => self.is_reference_type(source) && self.is_reference_type(target),
            }),
            _ => (self.is_interface(from) && !self.is_sealed(to)) || (self.is_interface(to) && !self.is_sealed(from)),
        }
    }

    /// Applies the standard conversion that `classify` finds. Only the null literal is folded.
    pub fn convert(&self, variables: &mut Variables, expr: Expr, to: Type, checked: bool) -> Expr {
        let (from, span) = (expr.ty, expr.span);
        match self.classify(from, to) {
            Conversion::Identity if from == to => expr,
            Conversion::None | Conversion::Identity => Expr::error(span),
            Conversion::NullLiteral => self.default_of(to, span),
            Conversion::ImplicitNumeric => expr.convert(ConvertKind::Numeric { checked: false }, to),
            Conversion::ImplicitPointer | Conversion::ExplicitPointer
                if self.is_pointer(from) && self.is_pointer(to) =>
            {
                expr.convert(ConvertKind::Retype, to)
            }
            Conversion::ExplicitNumeric
            | Conversion::Enum
            | Conversion::ImplicitPointer
            | Conversion::ExplicitPointer => expr.convert(ConvertKind::Numeric { checked }, to),
            Conversion::ImplicitNullable | Conversion::ExplicitNullable => {
                self.convert_nullable(variables, expr, to, checked)
            }
            Conversion::ImplicitReference | Conversion::Box if self.is_type_param(to) => {
                expr.convert(ConvertKind::Unbox, to)
            }
            Conversion::ImplicitReference if !self.is_type_param(from) => expr.convert(ConvertKind::Retype, to),
            Conversion::ImplicitReference | Conversion::Box => expr.convert(ConvertKind::Box, to),
            Conversion::ExplicitReference | Conversion::Unbox if self.is_type_param(to) || self.is_value_type(to) => {
                expr.convert(ConvertKind::Unbox, to)
            }
            Conversion::ExplicitReference | Conversion::Unbox => expr.convert(ConvertKind::Downcast, to),
        }
    }

    fn convert_nullable(&self, variables: &mut Variables, expr: Expr, to: Type, checked: bool) -> Expr {
        let (source, target, span) = (self.strip_nullable(expr.ty), self.strip_nullable(to), expr.span);
        let numeric = |value: Expr| {
            if source == target { value } else { value.convert(ConvertKind::Numeric { checked }, target) }
        };
        match (source != expr.ty, target != to) {
            (true, true) => {
                self.lift(variables, vec![expr], to, WhenNull::Default, span, |mut values| numeric(values.remove(0)))
            }
            (true, false) => numeric(expr.convert(ConvertKind::Unwrap, source)),
            (false, _) => numeric(expr).convert(ConvertKind::Wrap, to),
        }
    }

    /// The one of `types` to which all the others convert implicitly.
    pub fn best_common_type(&self, types: impl Iterator<Item = Type>) -> Option<Type> {
        let distinct: FxHashSet<Type> = types.collect();
        if distinct.contains(&Type::ERROR) {
            return Some(Type::ERROR);
        }
        let takes_all = |&to: &Type| distinct.iter().all(|&from| self.converts_by_any_means(from, to));
        let mut winners = distinct.iter().copied().filter(takes_all);
        winners.next().filter(|_| winners.next().is_none())
    }

    /// Which of two parameter types is the better target for an argument that converts to both; `Less` is `a`.
    pub fn better_target(&self, a: Type, b: Type) -> Ordering {
        let prefers_signed = |signed: Type, unsigned: Type| {
            let (signed, unsigned) = (self.strip_nullable(signed), self.strip_nullable(unsigned));
            signed.is_signed_integer() && unsigned.is_integer() && unsigned.is_unsigned()
        };
        let by_conversion = self.converts_by_any_means(b, a).cmp(&self.converts_by_any_means(a, b));
        by_conversion.then_with(|| prefers_signed(b, a).cmp(&prefers_signed(a, b)))
    }
}

/// Whether there is an implicit numeric conversion.
fn widens(from: Type, to: Type) -> bool {
    let is_integral = from.is_integer() || from == Type::CHAR;
    match to {
        Type::F32 | Type::DECIMAL => is_integral,
        Type::F64 => is_integral || from == Type::F32,
        Type::U16 if from == Type::CHAR => true,
        _ => {
            is_integral
                && to.is_integer()
                && from.primitive_size() < to.primitive_size()
                && (from.is_unsigned() || to.is_signed_integer())
        }
    }
}
