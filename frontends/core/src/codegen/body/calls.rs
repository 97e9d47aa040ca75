//! Calls, their receivers, and delegates.

use ferrule_metadata::OpCode::{
    self, Callvirt, Constrained, ConvI4, ConvI8, Dup, Ldftn, Ldlen, Ldnull, Ldvirtftn, Newobj,
};

use super::Generator;
use crate::codegen::references::Reference;
use crate::lower::{library_method, library_type};
use crate::tree::*;
use crate::{Member, Method, MethodKind, Type, TypeKind};

impl Generator<'_> {
    /// Makes a call. One that returns by reference leaves the address.
    pub(super) fn call(&mut self, call: &Call) {
        let (c, method, arguments) = (self.c, call.method, &call.arguments.values);
        let def = &c[method.def];
        let Some(receiver) = call.receiver.as_ref().filter(|_| !def.flags.is_static()) else {
            call.receiver.iter().for_each(|receiver| self.effect(receiver));
            return self.invoke(OpCode::Call, method, arguments);
        };
        if method.owner == Type::ARRAY && self.vector_length(receiver, c.text(def.name)) {
            return;
        }
        let dispatches = call.is_virtual && def.flags.is_virtual();
        if c.is_value_type(method.owner) {
            self.receiver_address(receiver);
            self.invoke(OpCode::Call, method, arguments);
        } else if dispatches && self.needs_box(receiver.ty) && !c.is_reference_type(receiver.ty) {
            match &receiver.kind {
                ExprKind::Element { array, indices } if c.is_type_param(receiver.ty) => {
                    self.element_address(array, indices, receiver.ty, true)
                }
                _ => self.receiver_address(receiver),
            }
            arguments.iter().for_each(|argument| self.value(argument));
            self.typed(Constrained, receiver.ty);
            self.call_with(Callvirt, self.slot_of(method), arguments);
        } else {
            self.object(receiver);
            // Only `callvirt` checks for null, which some receivers cannot be.
            let is_present = matches!(receiver.kind, ExprKind::This) || c.is_struct(receiver.ty);
            let checks_null = call.is_virtual && !is_present && def.kind != MethodKind::Constructor;
            let opcode = if dispatches || checks_null { Callvirt } else { OpCode::Call };
            self.invoke(opcode, if dispatches { self.slot_of(method) } else { method }, arguments);
        }
    }

    /// The earliest declaration of a virtual method that the caller may name. A call to that stays valid when an
    /// override is removed.
    fn slot_of(&self, method: Method) -> Method {
        let (c, within) = (self.c, Some(self.c[self.method].owner));
        let is_visible = |base: &Member| {
            let mut is_hidden = |part| c.def_of(part).is_some_and(|def| !c.is_type_accessible(def, within));
            c.is_accessible(base.id(), within, None) && c.find_part(base.owner(), &mut is_hidden).is_none()
        };
        let chain =
            std::iter::successors(Some(Member::Method(method)), |&member| c.overridden(member).filter(is_visible));
        chain.last().and_then(Member::as_method).unwrap_or(method)
    }

    /// Uses `ldlen` for the length properties of a vector, and says whether it did.
    fn vector_length(&mut self, receiver: &Expr, accessor: &str) -> bool {
        let array = match &receiver.kind {
            ExprKind::Convert { kind: ConvertKind::Retype, operand } => operand,
            _ => receiver,
        };
        let conversion = match (self.c.kind(array.ty), accessor) {
            (TypeKind::Array(_, 1), "get_Length") => ConvI4,
            (TypeKind::Array(_, 1), "get_LongLength") => ConvI8,
            _ => return false,
        };
        self.value(array);
        self.il.op(Ldlen);
        self.il.op(conversion);
        true
    }

    /// Pushes the arguments and calls. Any receiver is on the stack already.
    pub(super) fn invoke(&mut self, opcode: OpCode, method: Method, arguments: &[Expr]) {
        arguments.iter().for_each(|argument| self.value(argument));
        self.call_with(opcode, method, arguments);
    }

    fn call_with(&mut self, opcode: OpCode, method: Method, arguments: &[Expr]) {
        let def = &self.c[method.def];
        let has_this = opcode != Newobj && !def.flags.is_static();
        self.il.call(
            opcode,
            Reference::Method(method),
            arguments.len() + usize::from(has_this),
            opcode == Newobj || def.ret.ty != Type::VOID,
        );
    }

    pub(super) fn new_delegate(&mut self, ty: Type, receiver: Option<&Expr>, method: Method, is_virtual: bool) {
        match receiver {
            Some(receiver) => self.object(receiver),
            None => self.il.op(Ldnull),
        }
        if is_virtual && receiver.is_some() && self.c[method.def].flags.is_virtual() {
            self.il.op(Dup);
            self.il.token(Ldvirtftn, Reference::Method(self.slot_of(method)));
        } else {
            self.il.token(Ldftn, Reference::Method(method));
        }
        if let Some(constructor) =
            library_method(self.c, ty, ".ctor", &[Type::OBJECT, Type::INTPTR], self.c[self.method].span)
        {
            self.il.call(Newobj, Reference::Method(constructor), 2, true);
        }
    }

    pub(super) fn library_type(&self, namespace: &str, name: &str) -> Type {
        library_type(self.c, namespace, name, self.c[self.method].span)
    }

    /// Calls a static method whose arguments are on the stack.
    pub(super) fn call_library(&mut self, owner: Type, name: &str, params: &[Type]) {
        if let Some(method) = library_method(self.c, owner, name, params, self.c[self.method].span) {
            self.il.call(
                OpCode::Call,
                Reference::Method(method),
                params.len(),
                self.c[method.def].ret.ty != Type::VOID,
            );
        }
    }
}
