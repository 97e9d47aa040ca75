//! Delegates. `Invoke` always calls `code(receiver, arguments...)`; this module makes that mean the right thing.
//!
//! If the target takes one more argument than `Invoke`, the receiver is that argument and the code is the target.
//! Otherwise the receiver is the delegate itself, and the code is a stub that ignores it or loops over its parts.

use ferrule_abi::delegate;
use ferrule_gc::Object;
use ferrule_metadata::OpCode;
use ferrule_types::{FieldId, MethodId, Signature, StubBuilder, TypeId, Unloaded};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::domains::Pages;
use crate::exception::{Exception, Result};
use crate::icalls::{InternalCall, Managed};
use crate::objects::type_of;
use crate::platform::thunks::Role;
use crate::thread::Thread;

#[derive(Clone, Copy)]
struct Binding {
    code: u32,
    closed: bool,
    needs_target: bool,
}

// These stand in for the function pointer where a binding does not depend on one.
const MULTICAST: usize = usize::MAX;
const NATIVE: usize = usize::MAX - 1;
const INDIRECT: usize = usize::MAX - 2;

/// By delegate type and function pointer.
#[derive(Default)]
pub struct DelegateStubs(RwLock<FxHashMap<(TypeId, usize), Binding>>);

impl DelegateStubs {
    pub fn forget(&self, unloaded: Unloaded, freed: &Pages) {
        let is_freed = |address: usize| u32::try_from(address).is_ok_and(|address| freed.contains(address));
        self.0.write().retain(|&(ty, function), _| !unloaded.has_type(ty) && !is_freed(function));
    }
}

/// The `.ctor` of every delegate type.
pub fn constructor() -> InternalCall {
    Managed::adapt(Thread::bind_delegate)
}

impl Thread {
    pub fn bind_delegate(&self, this: Object, target: Option<Object>, function: usize) -> Result<()> {
        let binding = self.binding(type_of(this), function, || self.bind_method(type_of(this), function))?;
        if binding.needs_target && target.is_none() {
            let message = "Delegate to an instance method cannot have null 'this'.";
            return Err(Exception::new("System.ArgumentException", message));
        }
        self.fill_delegate(this, if binding.closed { target } else { Some(this) }, binding.code);
        // SAFETY: the object is a delegate.
        unsafe { *this.field(delegate::FUNCTION) = function };
        Ok(())
    }

    pub fn bind_multicast(&self, this: Object) -> Result<()> {
        let binding =
            self.binding(type_of(this), MULTICAST, || self.open_binding(self.multicast_stub(type_of(this))?))?;
        self.fill_delegate(this, Some(this), binding.code);
        Ok(())
    }

    /// Makes a delegate call a C function.
    pub fn bind_native(&self, this: Object, function: usize) -> Result<()> {
        let binding =
            self.binding(type_of(this), NATIVE, || self.open_binding(self.native_delegate_stub(type_of(this))?))?;
        self.fill_delegate(this, Some(this), binding.code);
        // SAFETY: the object is a delegate.
        unsafe { *this.field(delegate::FUNCTION) = function };
        Ok(())
    }

    fn fill_delegate(&self, this: Object, receiver: Option<Object>, code: u32) {
        // SAFETY: the object is a delegate.
        unsafe {
            self.mutator.store(this.field(delegate::RECEIVER), receiver);
            *this.field(delegate::CODE) = code as usize;
        }
    }

    fn binding(&self, ty: TypeId, function: usize, make: impl FnOnce() -> Result<Binding>) -> Result<Binding> {
        let known = &self.machine().delegate_stubs.0;
        if let Some(&binding) = known.read().get(&(ty, function)) {
            return Ok(binding);
        }
        let binding = make()?;
        Ok(*known.write().entry((ty, function)).or_insert(binding))
    }

    fn open_binding(&self, stub: MethodId) -> Result<Binding> {
        Ok(Binding { code: self.machine().entry(stub)?, closed: false, needs_target: false })
    }

    pub fn invoke_method(&self, delegate: TypeId) -> Result<MethodId> {
        self.types().methods_named(delegate, "Invoke").next().ok_or_else(|| self.missing(delegate, "Invoke"))
    }

    fn bind_method(&self, ty: TypeId, function: usize) -> Result<Binding> {
        let (machine, types) = (self.machine(), self.types());
        let not_a_method =
            || Exception::new("System.ArgumentException", "The function pointer is not that of a method.");
        let (role, method) = machine.method_at(function).ok_or_else(not_a_method)?;
        let (wanted, actual) = (types.signature(self.invoke_method(ty)?)?, types.signature(method)?);
        if actual.parameters.len() + usize::from(actual.has_this) > wanted.parameters.len() {
            let code =
                if actual.has_this && role == Role::Entry { machine.boxed_entry(method)? } else { function as u32 };
            return Ok(Binding { code, closed: true, needs_target: actual.has_this });
        }
        if types.is_stub(method) && !actual.has_this {
            // Emitted methods come in numbers, and a stub for each would double the cost of making them.
            return self.binding(ty, INDIRECT, || self.open_binding(self.indirect_stub(ty)?));
        }
        let mut stub = StubBuilder::new("Invoke", ty, wanted.clone());
        (1..=wanted.parameters.len() as u16).for_each(|index| stub.ldarg(index));
        let dispatches = actual.has_this && !types.is_value_type(types.method_owner(method))?;
        stub.method_op(if dispatches { OpCode::Callvirt } else { OpCode::Call }, method);
        stub.op(OpCode::Ret);
        self.open_binding(stub.finish(types))
    }

    /// Calls whichever static method the delegate's function pointer names.
    fn indirect_stub(&self, ty: TypeId) -> Result<MethodId> {
        let types = self.types();
        let signature = types.signature(self.invoke_method(ty)?)?;
        let mut stub = StubBuilder::new("Invoke", ty, signature.clone());
        (1..=signature.parameters.len() as u16).for_each(|index| stub.ldarg(index));
        stub.ldarg(0);
        stub.field_op(OpCode::Ldfld, self.function_field()?);
        stub.calli(Signature { has_this: false, ..signature.clone() });
        stub.op(OpCode::Ret);
        Ok(stub.finish(types))
    }

    /// The field of a delegate that holds its function pointer.
    pub fn function_field(&self) -> Result<FieldId> {
        self.types().find_field(TypeId::DELEGATE, "function").ok_or_else(|| self.missing(TypeId::DELEGATE, "function"))
    }

    /// The body of `BeginInvoke` or `EndInvoke`, which the library's methods of those names do the work of.
    pub fn asynchronous_stub(&self, method: MethodId) -> Result<MethodId> {
        let (types, name) = (self.types(), self.types().method_name(method));
        let helper = self.method(self.class("System.Runtime.Remoting.Messaging.AsyncResult")?, name, 3)?;
        let (owner, signature) = (types.method_owner(method), types.signature(method)?);
        let mut stub = StubBuilder::new(name, owner, signature.clone());
        if !types.is_delegate(owner)? || !signature.has_this || !types.call_boxed(&mut stub, signature, helper, 0)? {
            return Err(Exception::new(
                "System.NotSupportedException",
                format!("{} cannot be called.", types.method_display(method)),
            ));
        }
        stub.op(OpCode::Ret);
        Ok(stub.finish(types))
    }

    /// Calls each of `invocations`, of which there are at least two, and returns what the last one does.
    fn multicast_stub(&self, ty: TypeId) -> Result<MethodId> {
        let types = self.types();
        let invoke = self.invoke_method(ty)?;
        let signature = types.signature(invoke)?;
        let field = types.find_field(TypeId::MULTICAST_DELEGATE, "invocations");
        let field = field.ok_or_else(|| self.missing(TypeId::MULTICAST_DELEGATE, "invocations"))?;
        let mut stub = StubBuilder::new("Invoke", ty, signature.clone());
        let (parts, index) = (stub.local(types.field_type(field)?), stub.local(TypeId::INT32));
        let result = (signature.result != TypeId::VOID).then(|| stub.local(signature.result));
        let next = stub.label();

        stub.ldarg(0);
        stub.field_op(OpCode::Ldfld, field);
        stub.stloc(parts);
        stub.mark(next);
        stub.ldloc(parts);
        stub.ldloc(index);
        stub.op(OpCode::LdelemRef);
        (1..=signature.parameters.len() as u16).for_each(|argument| stub.ldarg(argument));
        stub.method_op(OpCode::Callvirt, invoke);
        result.into_iter().for_each(|result| stub.stloc(result));
        stub.ldloc(index);
        stub.ldc_i4(1);
        stub.op(OpCode::Add);
        stub.op(OpCode::Dup);
        stub.stloc(index);
        stub.ldloc(parts);
        stub.op(OpCode::Ldlen);
        stub.op(OpCode::ConvI4);
        stub.branch(OpCode::Blt, next);
        result.into_iter().for_each(|result| stub.ldloc(result));
        stub.op(OpCode::Ret);
        Ok(stub.finish(types))
    }
}
