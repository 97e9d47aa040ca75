//! The methods that reflection calls and reaches fields through, and that compare and hash value types.
//! The library has already checked each argument's type, and wraps what the callee throws.

use ferrule_metadata::OpCode;
use ferrule_types::{
    Error, ErrorKind, FieldId, MethodId, Repr, Result, Signature, StubBuilder, TypeId, TypeKind, TypeSystem, Unloaded,
};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::thread::Thread;

/// An odd multiplier with well-mixed bits, for folding the hash codes of fields.
const HASH_FACTOR: i32 = -1_521_134_295;

/// What a stub does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    Invoke { method: MethodId, constructs: bool },
    Get(FieldId),
    Set(FieldId),
    Compare(TypeId),
    Hash(TypeId),
}

/// The stubs made so far. Those for the library's members serve every domain.
#[derive(Default)]
pub struct ReflectionStubs(RwLock<FxHashMap<Job, MethodId>>);

impl ReflectionStubs {
    pub fn forget(&self, unloaded: Unloaded) {
        self.0.write().retain(|job, _| match *job {
            Job::Invoke { method, .. } => !unloaded.has_method(method),
            Job::Get(field) | Job::Set(field) => !unloaded.has_field(field),
            Job::Compare(ty) | Job::Hash(ty) => !unloaded.has_type(ty),
        });
    }
}

/// The stub for a job, which is made if it is new.
pub fn get(thread: &Thread, job: Job) -> Result<MethodId> {
    let (types, known) = (thread.types(), &thread.machine().reflection_stubs.0);
    if let Some(&stub) = known.read().get(&job) {
        return Ok(stub);
    }
    let stub = match job {
        Job::Invoke { method, constructs } => invoker(types, method, constructs),
        Job::Get(field) => getter(types, field),
        Job::Set(field) => setter(types, field),
        Job::Compare(ty) => equality(types, ty),
        Job::Hash(ty) => hasher(types, ty),
    }?;
    Ok(*known.write().entry(job).or_insert(stub))
}

/// Stubs belong to `Object`, so that calling one initialises no type of the program.
fn stub(name: &str, result: TypeId, parameters: &[TypeId]) -> StubBuilder {
    StubBuilder::new(name, TypeId::OBJECT, Signature::of_static(result, parameters))
}

/// Pushes an argument as the `this` of a member of `owner`.
fn load_instance(types: &TypeSystem, code: &mut StubBuilder, argument: u16, owner: TypeId) -> Result<()> {
    code.ldarg(argument);
    if types.is_value_type(owner)? {
        code.type_op(OpCode::Unbox, owner);
    }
    Ok(())
}

/// `object (object target, object[] arguments)`. Arguments that are passed by reference are written back.
fn invoker(types: &TypeSystem, method: MethodId, constructs: bool) -> Result<MethodId> {
    let (signature, owner) = (types.signature(method)?, types.method_owner(method));
    let mut code = stub("Invoke", TypeId::OBJECT, &[TypeId::OBJECT, types.vector_of(TypeId::OBJECT)?]);
    if signature.has_this && !constructs {
        load_instance(types, &mut code, 0, owner)?;
    }
    let mut by_reference = Vec::new();
    for (position, &parameter) in (0..).zip(&signature.parameters) {
        let referent = if let TypeKind::ByRef(referent) = *types.kind(parameter) { Some(referent) } else { None };
        let ty = types.boxed_type(referent.unwrap_or(parameter));
        code.ldarg(1);
        code.ldc_i4(position);
        code.op(OpCode::LdelemRef);
        code.type_op(OpCode::UnboxAny, ty);
        if referent.is_some() {
            let local = code.local(ty);
            code.stloc(local);
            code.ldloca(local);
            by_reference.push((position, local, ty));
        }
    }
    let dispatches = types.is_virtual(method) && !types.is_value_type(owner)?;
    code.method_op(
        if constructs {
            OpCode::Newobj
        } else if dispatches {
            OpCode::Callvirt
        } else {
            OpCode::Call
        },
        method,
    );
    match if constructs { owner } else { signature.result } {
        TypeId::VOID => code.op(OpCode::Ldnull),
        result => code.type_op(OpCode::Box, types.boxed_type(result)),
    }
    for (position, local, ty) in by_reference {
        code.ldarg(1);
        code.ldc_i4(position);
        code.ldloc(local);
        code.type_op(OpCode::Box, ty);
        code.op(OpCode::StelemRef);
    }
    code.op(OpCode::Ret);
    Ok(code.finish(types))
}

fn load_field(types: &TypeSystem, code: &mut StubBuilder, argument: u16, field: FieldId) -> Result<()> {
    load_instance(types, code, argument, types.field_owner(field))?;
    code.field_op(OpCode::Ldfld, field);
    Ok(())
}

/// `object (object target)`
fn getter(types: &TypeSystem, field: FieldId) -> Result<MethodId> {
    let mut code = stub("GetValue", TypeId::OBJECT, &[TypeId::OBJECT]);
    if types.is_static_field(field) {
        code.field_op(OpCode::Ldsfld, field);
    } else {
        load_field(types, &mut code, 0, field)?;
    }
    code.type_op(OpCode::Box, types.boxed_type(types.field_type(field)?));
    code.op(OpCode::Ret);
    Ok(code.finish(types))
}

/// `void (object target, object value)`
fn setter(types: &TypeSystem, field: FieldId) -> Result<MethodId> {
    let mut code = stub("SetValue", TypeId::VOID, &[TypeId::OBJECT; 2]);
    let is_static = types.is_static_field(field);
    if !is_static {
        load_instance(types, &mut code, 0, types.field_owner(field))?;
    }
    code.ldarg(1);
    code.type_op(OpCode::UnboxAny, types.boxed_type(types.field_type(field)?));
    code.field_op(if is_static { OpCode::Stsfld } else { OpCode::Stfld }, field);
    code.op(OpCode::Ret);
    Ok(code.finish(types))
}

fn object_method(types: &TypeSystem, name: &str, parameter_count: usize) -> Result<MethodId> {
    let missing = || Error::new(ErrorKind::MissingMethod, format!("Method not found: 'System.Object.{name}'."));
    types.find_method(TypeId::OBJECT, name, parameter_count).ok_or_else(missing)
}

/// Whether equal values of the type are those with equal bits.
fn is_integer(types: &TypeSystem, ty: TypeId) -> Result<bool> {
    Ok(!matches!(types.repr(ty)?, Repr::F32 | Repr::F64 | Repr::Struct | Repr::Reference))
}

/// `bool (object left, object right)`, for two boxes of `ty`: whether each field equals its counterpart.
fn equality(types: &TypeSystem, ty: TypeId) -> Result<MethodId> {
    let mut code = stub("Equals", TypeId::BOOLEAN, &[TypeId::OBJECT; 2]);
    code.belong_to(types.type_domain(ty));
    let (differ, equals) = (code.label(), object_method(types, "Equals", 2)?);
    for field in types.instance_fields(ty)? {
        let field_type = types.field_type(field)?;
        let by_bits = is_integer(types, field_type)?;
        for argument in 0..2 {
            load_field(types, &mut code, argument, field)?;
            if !by_bits {
                code.type_op(OpCode::Box, field_type);
            }
        }
        if by_bits {
            code.op(OpCode::Ceq)
        } else {
            code.method_op(OpCode::Call, equals)
        }
        code.branch(OpCode::Brfalse, differ);
    }
    code.ldc_i4(1);
    code.op(OpCode::Ret);
    code.mark(differ);
    code.ldc_i4(0);
    code.op(OpCode::Ret);
    Ok(code.finish(types))
}

/// `int (object value)`, for a box of `ty`. Every field counts.
fn hasher(types: &TypeSystem, ty: TypeId) -> Result<MethodId> {
    let mut code = stub("GetHashCode", TypeId::INT32, &[TypeId::OBJECT]);
    code.belong_to(types.type_domain(ty));
    let (hash, hash_code) = (code.local(TypeId::INT32), object_method(types, "GetHashCode", 0)?);
    for field in types.instance_fields(ty)? {
        let (field_type, next) = (types.boxed_type(types.field_type(field)?), code.label());
        let value = code.local(field_type);
        load_field(types, &mut code, 0, field)?;
        code.stloc(value);
        if types.repr(field_type)? == Repr::Reference {
            code.ldloc(value);
            code.branch(OpCode::Brfalse, next);
        }
        code.ldloca(value);
        code.type_op(OpCode::Constrained, field_type);
        code.method_op(OpCode::Callvirt, hash_code);
        code.ldloc(hash);
        code.ldc_i4(HASH_FACTOR);
        code.op(OpCode::Mul);
        code.op(OpCode::Add);
        code.stloc(hash);
        code.mark(next);
    }
    code.ldloc(hash);
    code.op(OpCode::Ret);
    Ok(code.finish(types))
}
