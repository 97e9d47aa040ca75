//! Loading, storing, and taking the address of variables.

use ferrule_metadata::OpCode::{self, *};

use super::Generator;
use crate::codegen::references::{ArrayMethod, Reference};
use crate::lower::is_place;
use crate::tree::*;
use crate::{Field, MemberFlags, MethodKind, Type};

/// The instructions for a type that has its own: `ldind`, `stind`, `ldelem` and `stelem`.
struct Accessors {
    load: OpCode,
    store: OpCode,
    load_element: OpCode,
    store_element: OpCode,
}

impl Generator<'_> {
    fn accessors(&self, ty: Type) -> Option<Accessors> {
        let (load, store, load_element, store_element) = match self.c.strip_enum(ty) {
            Type::I8 => (LdindI1, StindI1, LdelemI1, StelemI1),
            Type::BOOL | Type::U8 => (LdindU1, StindI1, LdelemU1, StelemI1),
            Type::I16 => (LdindI2, StindI2, LdelemI2, StelemI2),
            Type::CHAR | Type::U16 => (LdindU2, StindI2, LdelemU2, StelemI2),
            Type::I32 => (LdindI4, StindI4, LdelemI4, StelemI4),
            Type::U32 => (LdindU4, StindI4, LdelemU4, StelemI4),
            Type::I64 | Type::U64 => (LdindI8, StindI8, LdelemI8, StelemI8),
            Type::F32 => (LdindR4, StindR4, LdelemR4, StelemR4),
            Type::F64 => (LdindR8, StindR8, LdelemR8, StelemR8),
            ty if matches!(ty, Type::INTPTR | Type::UINTPTR) || self.c.is_pointer(ty) => {
                (LdindI, StindI, LdelemI, StelemI)
            }
            ty if self.needs_box(ty) => return None,
            _ => (LdindRef, StindRef, LdelemRef, StelemRef),
        };
        Some(Accessors { load, store, load_element, store_element })
    }

    /// Emits the type's own instruction, or else the general one with the type's token.
    fn access(&mut self, ty: Type, own: fn(Accessors) -> OpCode, general: OpCode) {
        match self.accessors(ty) {
            Some(accessors) => self.il.op(own(accessors)),
            None => self.typed(general, ty),
        }
    }

    pub(super) fn load(&mut self, place: &Expr) {
        match &place.kind {
            ExprKind::Local(local) if !self.is_ref(*local) => self.variable(Ldloc, *local),
            ExprKind::This if !self.c.is_value_type(place.ty) => self.il.op(Ldarg0),
            ExprKind::Field { receiver, field } => {
                match receiver.as_deref() {
                    // `ldfld` also takes a struct by value, unless it is of a primitive type.
                    Some(value)
                        if self.c.is_struct(value.ty)
                            && value.ty.primitive().is_none()
                            && (!self.is_writable(value) || self.may_be_remote(value)) =>
                    {
                        self.value(value)
                    }
                    receiver => self.field_receiver(receiver, *field),
                }
                self.field_access(*field, Ldfld, Ldsfld);
            }
            ExprKind::Element { array, indices } => {
                self.element(array, indices);
                match indices.len() {
                    1 => self.access(place.ty, |own| own.load_element, Ldelem),
                    rank => self.array_method(array.ty, ArrayMethod::Get, rank),
                }
            }
            _ => {
                self.address(place);
                self.access(place.ty, |own| own.load, Ldobj);
            }
        }
    }

    /// Stores a value, and leaves it on the stack too if it `is_used`.
    pub(super) fn assign(&mut self, target: &Expr, value: &Expr, is_used: bool) {
        let ty = target.ty;
        if !is_used && matches!(value.kind, ExprKind::Default) && self.c.is_struct(ty) && self.accessors(ty).is_none() {
            self.address(target);
            return self.typed(Initobj, ty);
        }
        let is_plain_local = matches!(target.kind, ExprKind::Local(local) if !self.is_ref(local));
        match &target.kind {
            _ if is_plain_local => {}
            ExprKind::Field { receiver, field } => self.field_receiver(receiver.as_deref(), *field),
            ExprKind::Element { array, indices } => self.element(array, indices),
            _ => self.address(target),
        }
        self.value(value);
        let mut copy = None;
        if is_used {
            self.il.op(Dup);
            if !is_plain_local {
                copy = Some(self.stash(ty));
            }
        }
        match &target.kind {
            ExprKind::Local(local) if is_plain_local => self.variable(Stloc, *local),
            ExprKind::Field { field, .. } => self.field_access(*field, Stfld, Stsfld),
            ExprKind::Element { array, indices } => self.store_element(array.ty, indices.len()),
            _ => self.access(ty, |own| own.store, Stobj),
        }
        if let Some(slot) = copy {
            self.il.variable(Ldloc, slot);
            self.release_scratch();
        }
    }

    pub(super) fn store_element(&mut self, array: Type, rank: usize) {
        match self.c.element_type(array) {
            Some(element) if rank == 1 => self.access(element, |own| own.store_element, Stelem),
            _ => self.array_method(array, ArrayMethod::Set, rank),
        }
    }

    /// Pushes the address of a place, or of a copy of anything else.
    pub(super) fn address(&mut self, place: &Expr) {
        match &place.kind {
            ExprKind::Local(local) => self.variable(if self.is_ref(*local) { Ldloc } else { Ldloca }, *local),
            ExprKind::This if self.c.is_value_type(place.ty) => self.il.op(Ldarg0),
            ExprKind::Field { receiver, field } => {
                self.field_receiver(receiver.as_deref(), *field);
                self.il.token(
                    if self.c[field.def].flags.is_static() { Ldsflda } else { Ldflda },
                    Reference::Field(*field),
                );
                if self.c[field.def].fixed_length.is_some() {
                    self.il.token(Ldflda, Reference::FirstElement(*field));
                }
            }
            ExprKind::Element { array, indices } => self.element_address(array, indices, place.ty, false),
            ExprKind::Deref(pointer) => self.value(pointer),
            ExprKind::Call(call) if is_place(self.c, place) => self.call(call),
            _ => self.address_of_copy(place),
        }
    }

    /// As [`Self::address`], but a place that may not be written is copied too.
    pub(super) fn address_or_copy(&mut self, expr: &Expr) {
        if self.is_writable(expr) { self.address(expr) } else { self.address_of_copy(expr) }
    }

    /// Pushes the address of the struct that a method is called on.
    pub(super) fn receiver_address(&mut self, receiver: &Expr) {
        let c = self.c;
        if let ExprKind::Sequence { effects, value } = &receiver.kind
            && matches!(value.kind, ExprKind::Local(local) if self.is_ref(local))
        {
            return self.sequence(effects, |this| this.address(value));
        }
        let is_immutable = receiver.ty == Type::DATE_TIME
            || c.is_nullable(receiver.ty)
            || c.strip_enum(receiver.ty).primitive_size().is_some();
        if is_immutable && self.may_be_remote(receiver) {
            self.address_of_copy(receiver)
        } else {
            self.address_or_copy(receiver)
        }
    }

    /// Whether it is a field of what may be a proxy for an object in another domain, which has no address here.
    fn may_be_remote(&self, expr: &Expr) -> bool {
        let c = self.c;
        match &expr.kind {
            ExprKind::Field { receiver: Some(outer), .. } if c.is_value_type(outer.ty) => self.may_be_remote(outer),
            ExprKind::Field { receiver: Some(object), field } if !matches!(object.kind, ExprKind::This) => {
                c.base_chain(field.owner).any(|base| c.is_named(base, "System", "MarshalByRefObject"))
            }
            _ => false,
        }
    }

    fn address_of_copy(&mut self, expr: &Expr) {
        self.value(expr);
        let slot = self.stash(expr.ty);
        self.il.variable(Ldloca, slot);
    }

    fn is_writable(&self, expr: &Expr) -> bool {
        let c = self.c;
        let ExprKind::Field { receiver, field } = &expr.kind else { return is_place(c, expr) };
        let (def, method) = (&c[field.def], &c[self.method]);
        let is_initializing = method.kind == MethodKind::Constructor
            && field.owner == c.self_type(method.owner)
            && method.flags.is_static() == def.flags.is_static()
            && receiver
                .as_deref()
                .is_none_or(|receiver| def.flags.is_static() || matches!(receiver.kind, ExprKind::This));
        (is_initializing || !def.flags.contains(MemberFlags::READ_ONLY))
            && receiver.as_deref().is_none_or(|receiver| !c.is_value_type(receiver.ty) || self.is_writable(receiver))
    }

    fn field_receiver(&mut self, receiver: Option<&Expr>, field: Field) {
        match receiver {
            None => {}
            Some(receiver) if self.c[field.def].flags.is_static() => self.effect(receiver),
            Some(receiver) if self.c.is_value_type(field.owner) => self.address_or_copy(receiver),
            Some(receiver) => self.object(receiver),
        }
    }

    fn field_access(&mut self, field: Field, of_instance: OpCode, of_type: OpCode) {
        let flags = self.c[field.def].flags;
        if flags.contains(MemberFlags::VOLATILE) {
            self.il.op(Volatile);
        }
        self.il.token(if flags.is_static() { of_type } else { of_instance }, Reference::Field(field));
    }
}
