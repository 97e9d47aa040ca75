//! The stubs behind proxies for objects in other domains.
//!
//! A proxy is an instance of the class that it stands for, with no constructor run and its `remote` field set. Its
//! virtual table leads to *forwarders*, which box their arguments and hand them to the library. What does not go
//! through a table, the JIT sends to a *guard*, which tests that field first.

use ferrule_metadata::OpCode;
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::{
    DomainId, Error, ErrorKind, FieldId, MethodId, Result, Signature, StubBuilder, TypeId, TypeKind, TypeSystem,
    Unloaded,
};

/// Something that is done to an object, with the object as its first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// A call of an instance method.
    Call(MethodId),
    /// `ldfld`, `stfld` or `ldflda`, and whether it is volatile.
    Field(OpCode, FieldId, bool),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Guard,
    Forwarder,
}

#[derive(Default)]
pub(crate) struct ProxyStubs {
    stubs: RwLock<FxHashMap<(Role, Operation), MethodId>>,
    operations: RwLock<FxHashMap<MethodId, Operation>>,
}

impl ProxyStubs {
    pub fn forget(&self, unloaded: Unloaded) {
        self.stubs.write().retain(|_, &mut stub| !unloaded.has_method(stub));
        self.operations.write().retain(|&stub, _| !unloaded.has_method(stub));
    }
}

impl TypeSystem {
    /// Whether an object of this class may be a proxy.
    pub fn may_be_proxy(&self, ty: TypeId) -> bool {
        self.ancestors(ty).is_ok_and(|ancestors| ancestors.get(1) == Some(&TypeId::MARSHAL_BY_REF_OBJECT))
    }

    /// A method that performs the operation here or, on a proxy, where the real object is.
    pub fn guard(&self, operation: Operation) -> Result<MethodId> {
        self.proxy_stub(Role::Guard, operation, |code, count| {
            let (elsewhere, remote) = (code.label(), self.find_field(TypeId::MARSHAL_BY_REF_OBJECT, "remote"));
            code.ldarg(0);
            code.field_op(OpCode::Ldfld, remote.ok_or_else(|| missing("MarshalByRefObject.remote"))?);
            code.branch(OpCode::Brtrue, elsewhere);
            (0..=count).for_each(|index| code.ldarg(index));
            match operation {
                Operation::Call(method) => code.method_op(OpCode::Call, method),
                Operation::Field(opcode, field, is_volatile) => {
                    if is_volatile {
                        code.op(OpCode::Volatile);
                    }
                    code.field_op(opcode, field);
                }
            }
            code.op(OpCode::Ret);
            code.mark(elsewhere);
            (0..=count).for_each(|index| code.ldarg(index));
            code.method_op(OpCode::Call, self.forwarder(operation)?);
            Ok(())
        })
    }

    /// A method that performs the operation on the object that its `this`, a proxy, stands for.
    pub fn forwarder(&self, operation: Operation) -> Result<MethodId> {
        self.proxy_stub(Role::Forwarder, operation, |code, _| {
            // Plain data of the library's types is the same in both domains, so a pointer to it may cross.
            if let Operation::Field(OpCode::Ldflda, field, _) = operation
                && self.type_domain(self.field_type(field)?) == DomainId::SHARED
                && self.value_layout(self.field_type(field)?)?.references.is_empty()
            {
                code.ldarg(0);
                code.ldc_i4(field.index() as i32);
                code.method_op(OpCode::Call, self.crossing_method("FieldAddress")?);
                return Ok(());
            }
            let (member, name) = match operation {
                Operation::Call(method) => (method.index(), "CallMethod"),
                Operation::Field(_, field, _) => (field.index(), "AccessField"),
            };
            if !self.call_boxed(code, &self.operation_signature(operation)?, self.crossing_method(name)?, member)? {
                code.method_op(OpCode::Call, self.crossing_method("CannotForward")?);
                code.op(OpCode::Throw);
            }
            Ok(())
        })
    }

    /// Writes code that hands a stub's arguments to `object helper(this, int member, object[] arguments)`,
    /// copies back those passed by reference, and leaves the result unboxed. It writes nothing, and answers no, if the
    /// signature holds something that cannot be boxed.
    pub fn call_boxed(
        &self,
        code: &mut StubBuilder,
        signature: &Signature,
        helper: MethodId,
        member: u32,
    ) -> Result<bool> {
        let referent = |ty| if let TypeKind::ByRef(target) = *self.kind(ty) { Some(target) } else { None };
        let boxed = |&ty: &TypeId| (referent(ty).is_some(), self.boxed_type(referent(ty).unwrap_or(ty)));
        let parameters = || (0..).zip(signature.parameters.iter().map(boxed));
        let has_result = signature.result != TypeId::VOID;
        if has_result && !self.is_storable(signature.result) || parameters().any(|(_, (_, ty))| !self.is_storable(ty)) {
            return Ok(false);
        }
        let first = u16::from(signature.has_this);
        let arguments = code.local(self.vector_of(TypeId::OBJECT)?);
        code.ldc_i4(signature.parameters.len() as i32);
        code.type_op(OpCode::Newarr, TypeId::OBJECT);
        code.stloc(arguments);
        for (index, (by_reference, ty)) in parameters() {
            code.ldloc(arguments);
            code.ldc_i4(index.into());
            code.ldarg(index + first);
            if by_reference {
                code.type_op(OpCode::Ldobj, ty);
            }
            code.type_op(OpCode::Box, ty);
            code.op(OpCode::StelemRef);
        }
        if signature.has_this {
            code.ldarg(0)
        } else {
            code.op(OpCode::Ldnull)
        }
        code.ldc_i4(member as i32);
        code.ldloc(arguments);
        code.method_op(OpCode::Call, helper);
        if has_result {
            code.type_op(OpCode::UnboxAny, self.boxed_type(signature.result))
        } else {
            code.op(OpCode::Pop)
        }
        for (index, (_, ty)) in parameters().filter(|(_, (by_reference, _))| *by_reference) {
            code.ldarg(index + first);
            code.ldloc(arguments);
            code.ldc_i4(index.into());
            code.op(OpCode::LdelemRef);
            code.type_op(OpCode::UnboxAny, ty);
            code.type_op(OpCode::Stobj, ty);
        }
        Ok(true)
    }

    /// What a guard or a forwarder performs; `None` for any other method.
    pub fn proxied_operation(&self, stub: MethodId) -> Option<Operation> {
        self.is_stub(stub).then(|| self.proxy_stubs.operations.read().get(&stub).copied())?
    }

    /// The type that a value has in a box: pointers travel as `IntPtr`.
    pub fn boxed_type(&self, ty: TypeId) -> TypeId {
        if matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::FunctionPointer(_)) { TypeId::INTPTR } else { ty }
    }

    /// `write` gets the number of parameters, and leaves the result on the stack.
    fn proxy_stub(
        &self,
        role: Role,
        operation: Operation,
        write: impl FnOnce(&mut StubBuilder, u16) -> Result<()>,
    ) -> Result<MethodId> {
        if let Some(&stub) = self.proxy_stubs.stubs.read().get(&(role, operation)) {
            return Ok(stub);
        }
        let name = match operation {
            Operation::Call(method) => self.method_name(method),
            Operation::Field(_, field, _) => self.field_name(field),
        };
        let signature = self.operation_signature(operation)?;
        let count = signature.parameters.len() as u16;
        let mut code = StubBuilder::new(name, TypeId::MARSHAL_BY_REF_OBJECT, signature);
        code.belong_to(match operation {
            Operation::Call(method) => self.method_domain(method),
            Operation::Field(_, field, _) => self.type_domain(self.field_owner(field)),
        });
        write(&mut code, count)?;
        code.op(OpCode::Ret);
        let stub = code.finish(self);
        self.proxy_stubs.operations.write().insert(stub, operation);
        Ok(*self.proxy_stubs.stubs.write().entry((role, operation)).or_insert(stub))
    }

    fn operation_signature(&self, operation: Operation) -> Result<Signature> {
        let signature = match operation {
            Operation::Call(method) => self.signature(method)?.clone(),
            Operation::Field(OpCode::Ldfld, field, _) => Signature::of_static(self.field_type(field)?, []),
            Operation::Field(OpCode::Ldflda, field, _) => {
                Signature::of_static(self.byref_to(self.field_type(field)?)?, [])
            }
            Operation::Field(_, field, _) => Signature::of_static(TypeId::VOID, [self.field_type(field)?]),
        };
        Ok(Signature { has_this: true, ..signature })
    }

    fn crossing_method(&self, name: &str) -> Result<MethodId> {
        self.methods_named(self.library_type("System.Runtime.Remoting", "Crossing")?, name)
            .next()
            .ok_or_else(|| missing(name))
    }
}

fn missing(member: &str) -> Error {
    Error::new(ErrorKind::MissingMethod, format!("The class library lacks {member}."))
}
