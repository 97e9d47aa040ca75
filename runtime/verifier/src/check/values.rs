//! Values on the stack, and where each may go (III.1.8.1.2).

use ferrule_types::{Repr, Result, TypeId, TypeKind, TypeSystem};

use super::Checker;
use crate::reader::StackType;
use crate::rule::{Rule, Verdict};

/// What verification knows about a value beyond its type.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Facts {
    pub is_this: bool,
    /// It is, or may be, `this` before a constructor has been called on it.
    pub is_unconstructed: bool,
    /// It is a controlled-mutability pointer.
    pub is_read_only: bool,
    /// It points at something that outlives the frame.
    pub is_in_heap: bool,
}

impl Facts {
    pub fn merge(self, other: Facts) -> Facts {
        Facts {
            is_this: self.is_this && other.is_this,
            is_unconstructed: self.is_unconstructed || other.is_unconstructed,
            is_read_only: self.is_read_only || other.is_read_only,
            is_in_heap: self.is_in_heap && other.is_in_heap,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Value {
    pub ty: StackType,
    pub facts: Facts,
}

/// The closest supertype of two reference types: a class if there is one below `Object`, or else an interface.
pub(super) fn common_supertype(types: &TypeSystem, left: TypeId, right: TypeId) -> Result<TypeId> {
    if types.is_assignable(left, right)? {
        return Ok(right);
    }
    if types.is_assignable(right, left)? {
        return Ok(left);
    }
    if let (&TypeKind::Vector(left), &TypeKind::Vector(right)) = (types.kind(left), types.kind(right))
        && types.is_reference_type(left)?
        && types.is_reference_type(right)?
    {
        return types.vector_of(common_supertype(types, left, right)?);
    }
    let classes = types.ancestors(left)?.iter().skip(1).rev();
    for &candidate in classes.chain(types.interfaces(left)?) {
        if types.is_assignable(right, candidate)? {
            return Ok(candidate);
        }
    }
    Ok(TypeId::OBJECT)
}

/// The reader also joins what is correct but not verifiable, such as a pointer and a number.
pub(super) fn merges_into(incoming: StackType, slot: StackType) -> bool {
    match slot {
        StackType::ByRef(_) => incoming == slot,
        StackType::NativeInt => incoming != StackType::Int64,
        _ => true,
    }
}

/// Whether two numbers may be the operands of one operation (table III.2).
pub(super) fn are_like_numbers(left: StackType, right: StackType) -> bool {
    left.is_float() && right.is_float()
        || is_index(left) && is_index(right)
        || (left, right) == (StackType::Int64, StackType::Int64)
}

/// Whether it is an `int32` or a `native int`, which stand in for each other.
pub(super) fn is_index(ty: StackType) -> bool {
    matches!(ty, StackType::Int32 | StackType::NativeInt)
}

impl Checker<'_> {
    pub(super) fn describe(&self, ty: StackType) -> String {
        match ty {
            StackType::Int32 => "int32".into(),
            StackType::Int64 => "int64".into(),
            StackType::NativeInt => "native int".into(),
            StackType::Float32 | StackType::Float64 => "a float".into(),
            StackType::Null => "null".into(),
            StackType::Object(ty) if self.types.repr(ty) != Ok(Repr::Reference) => {
                format!("boxed {}", self.types.type_name(ty))
            }
            StackType::Object(ty) | StackType::Value(ty) => self.types.type_name(ty),
            StackType::ByRef(ty) => self.types.type_name(ty) + "&",
        }
    }

    /// Breaks `rule` unless the value is of the kind that `wanted` describes.
    pub(super) fn expect(&self, rule: Rule, holds: bool, value: Value, wanted: &str) -> Verdict {
        rule.require(holds, || format!("found {}, expected {wanted}", self.describe(value.ty)))
    }

    #[inline]
    pub(super) fn expect_type(&self, rule: Rule, holds: bool, value: Value, wanted: TypeId) -> Verdict {
        if holds { Ok(()) } else { self.expect(rule, holds, value, &self.types.type_name(wanted)) }
    }

    #[inline(always)]
    pub(super) fn check_managed(&self, ty: TypeId) -> Verdict {
        if ty.is_well_known() {
            return Ok(());
        }
        let kind = self.types.kind(ty);
        let target = if let TypeKind::ByRef(target) = *kind { self.types.kind(target) } else { kind };
        let is_unmanaged = matches!(target, TypeKind::Pointer(_) | TypeKind::FunctionPointer(_));
        Rule::UnmanagedPointer.require(!is_unmanaged, || format!("a value has the type {}", self.types.type_name(ty)))
    }

    /// The value may be stored in, passed as, or returned as a `location`.
    #[inline]
    pub(super) fn check_assignment(&self, value: Value, location: TypeId) -> Verdict {
        match (value.ty, location) {
            (StackType::Int32, TypeId::INT32 | TypeId::BOOLEAN) | (StackType::Int64, TypeId::INT64) => Ok(()),
            _ => self.check_conversion(value, location),
        }
    }

    fn check_conversion(&self, value: Value, location: TypeId) -> Verdict {
        self.check_managed(location)?;
        self.expect_type(Rule::Assignment, self.fits(value.ty, location)?, value, location)?;
        self.check_writable(value)
    }

    pub(super) fn check_writable(&self, pointer: Value) -> Verdict {
        let is_read_only = pointer.facts.is_read_only && matches!(pointer.ty, StackType::ByRef(_));
        Rule::ReadOnly.require(!is_read_only, || format!("{} may only be read", self.describe(pointer.ty)))
    }

    pub(super) fn fits(&self, value: StackType, location: TypeId) -> Result<bool> {
        Ok(match (value, StackType::of(self.types, location)?) {
            (StackType::Null, StackType::Object(_)) => true,
            (StackType::Object(from), StackType::Object(to)) => from == to || self.types.is_assignable(from, to)?,
            (StackType::ByRef(from), StackType::ByRef(to)) => self.same_storage(from, to)?,
            (StackType::Value(from), StackType::Value(to)) => from == to,
            (from, to) => are_like_numbers(from, to),
        })
    }

    /// Whether two types have one verification type (I.8.7), so that pointers to them stand in for each other.
    pub(super) fn same_storage(&self, left: TypeId, right: TypeId) -> Result<bool> {
        let verification_type = |ty| {
            self.types.reduced_type(ty).map(|reduced| match reduced {
                TypeId::BOOLEAN => TypeId::SBYTE,
                TypeId::CHAR => TypeId::INT16,
                other => other,
            })
        };
        Ok(left == right || verification_type(left)? == verification_type(right)?)
    }

    /// Whether what one location holds can be copied, bit for bit, to the other.
    pub(super) fn copies_to(&self, from: TypeId, to: TypeId) -> Result<bool> {
        Ok(self.same_storage(from, to)?
            || self.types.is_reference_type(from)?
                && self.types.is_reference_type(to)?
                && self.types.is_assignable(from, to)?)
    }

    /// What a managed pointer points at.
    pub(super) fn target_of(&self, pointer: Value) -> Verdict<TypeId> {
        match pointer.ty {
            StackType::ByRef(target) => Ok(target),
            other => Err(Rule::Address.broken(format!("found {}, expected a managed pointer", self.describe(other)))),
        }
    }
}
