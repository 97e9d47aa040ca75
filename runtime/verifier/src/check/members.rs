//! Access to types and members, and the instructions that use fields.

use std::ops::Range;

use ferrule_metadata::{FieldAttributes, MethodAttributes, OpCode, TypeAttributes};
use ferrule_types::{FieldId, FieldLocation, Member, Result, TypeId, TypeKind};

use super::Checker;
use super::values::Value;
use crate::definition::{is_stack_only, meets_constraints};
use crate::reader::StackType;
use crate::rule::{Rule, Verdict};

impl Checker<'_> {
    /// A type that the method names is accessible, and meets its constraints.
    pub(super) fn check_type(&self, ty: TypeId) -> Verdict {
        let is_plain = self.types.type_flags(ty).visibility() == TypeAttributes::PUBLIC
            && matches!(self.types.kind(ty), TypeKind::Definition { .. });
        if is_plain { Ok(()) } else { self.once(Member::Type(ty), || self.check_new_type(ty)) }
    }

    /// Checks something that holds alike for every method of the owner, unless it has passed before.
    fn once(&self, member: Member, check: impl FnOnce() -> Verdict) -> Verdict {
        if !self.allowed.borrow().contains(&member) {
            check()?;
            self.allowed.borrow_mut().insert(member);
        }
        Ok(())
    }

    fn check_new_type(&self, ty: TypeId) -> Verdict {
        let name = || self.types.type_name(ty);
        Rule::Access.require(self.types.can_access(self.owner, Member::Type(ty))?, || {
            format!("{} is not accessible", name())
        })?;
        Rule::Constraint.require(meets_constraints(self.types, ty)?, || format!("{} breaks a constraint", name()))
    }

    /// A field or method is accessible, through an instance of the type `instance` if there is one.
    pub(super) fn check_access(&self, member: Member, instance: Option<StackType>) -> Verdict {
        let types = self.types;
        let (owner, access) = match member {
            Member::Method(method) => (types.method_owner(method), types.method_flags(method).access()),
            Member::Field(field) => {
                (types.field_owner(field), MethodAttributes::from_bits_retain(types.field_flags(field).access().bits()))
            }
            Member::Type(ty) => return self.check_type(ty),
        };
        let name = || match member {
            Member::Field(field) => format!("{}.{}", types.full_name(owner), types.field_name(field)),
            Member::Method(method) => types.method_display(method),
            Member::Type(ty) => types.type_name(ty),
        };
        if owner != self.owner {
            self.check_type(owner)?;
        }
        if owner != self.owner && access != MethodAttributes::PUBLIC {
            self.once(member, || {
                Rule::Access.require(types.can_access(self.owner, member)?, || format!("{} is not accessible", name()))
            })?;
        }

        let is_for_family = matches!(access, MethodAttributes::FAMILY | MethodAttributes::FAM_AND_ASSEM)
            || access == MethodAttributes::FAM_OR_ASSEM && !types.sees_internals(self.owner, owner);
        match instance {
            Some(instance @ StackType::Object(ty)) if is_for_family => Rule::Family
                .require(types.can_access_through(self.owner, owner, ty)?, || {
                    format!("{} is used on {}", name(), self.describe(instance))
                }),
            _ => Ok(()),
        }
    }

    pub(super) fn check_field(&self, opcode: OpCode, field: FieldId, operands: &[Value]) -> Verdict {
        let (types, name) = (self.types, || self.types.field_name(field));
        let (owner, ty, is_static) = (types.field_owner(field), types.field_type(field)?, types.is_static_field(field));
        let has_instance = matches!(opcode, OpCode::Ldfld | OpCode::Ldflda | OpCode::Stfld);
        Rule::FieldKind.require(is_static || has_instance, || format!("{} is not static", name()))?;
        Rule::FieldKind.require(!types.field_flags(field).contains(FieldAttributes::LITERAL), || {
            format!("{} is a literal", name())
        })?;
        self.check_managed(ty)?;
        Rule::EscapingPointer.require(!is_stack_only(types, ty), || format!("{} may outlive a frame", name()))?;

        let instance = operands.first().filter(|_| !is_static);
        if let Some(&instance) = instance {
            // A number is taken for an address, even if it is an enum that has this field.
            let is_copy = opcode == OpCode::Ldfld && instance.ty == StackType::Value(owner);
            self.expect_type(Rule::Receiver, is_copy || self.is_instance_of(instance, owner)?, instance, owner)?;
            if types.type_flags(owner).layout() == TypeAttributes::EXPLICIT_LAYOUT {
                self.check_overlap(field)?;
            }
        }
        self.check_access(Member::Field(field), instance.map(|instance| instance.ty))?;

        if types.is_init_only(field) && !matches!(opcode, OpCode::Ldfld | OpCode::Ldsfld) {
            let (constructor, made) = if is_static { (".cctor", owner) } else { (".ctor", types.definition(owner)) };
            let initializes = made == self.owner && types.method_name(self.body.method) == constructor;
            Rule::InitOnly.require(initializes, || format!("{} is initonly", name()))?;
        }
        match (opcode, operands) {
            (OpCode::Stfld | OpCode::Stsfld, &[.., value]) => self.check_assignment(value, ty),
            _ => Ok(()),
        }
    }

    /// Whether a value can be the `this` of a member of `owner`: a reference or, for a value type, a pointer.
    pub(super) fn is_instance_of(&self, value: Value, owner: TypeId) -> Result<bool> {
        match value.ty {
            StackType::ByRef(target) => Ok(self.types.is_value_type(owner)? && self.same_storage(target, owner)?),
            ty => Ok(!self.types.is_value_type(owner)? && self.fits(ty, owner)?),
        }
    }

    /// Overlapping references load, but would let one be read as a class that it is not. And through a field, code
    /// reaches all that overlap it (III.4.10).
    fn check_overlap(&self, field: FieldId) -> Verdict {
        let (types, owner) = (self.types, self.types.field_owner(field));
        let has_references = !types.value_layout(types.field_type(field)?)?.references.is_empty();
        let extent = |field| -> Result<Range<u32>> {
            let FieldLocation::Instance(start) = types.field_location(field)? else { return Ok(0..0) };
            Ok(start..start + types.value_layout(types.field_type(field)?)?.size)
        };
        let own = extent(field)?;
        for other in types.instance_fields(owner)? {
            let bytes = extent(other)?;
            if other != field && bytes.start < own.end && own.start < bytes.end {
                let names = || format!("{} overlaps {}", types.field_name(field), types.field_name(other));
                Rule::Overlap.require(!has_references, names)?;
                let is_accessible = types.can_access(self.owner, Member::Field(other))?;
                Rule::Overlap.require(is_accessible, || names() + ", which is not accessible")?;
            }
        }
        Ok(())
    }
}
