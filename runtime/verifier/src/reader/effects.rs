//! What each instruction takes from the stack and leaves on it.

use super::{Body, Instruction, Operand, StackType, invalid};
use ferrule_metadata::OpCode;
use ferrule_types::{Result, Signature, TypeId, TypeSystem};

/// How many values an instruction pops, and what it pushes.
#[inline]
pub(super) fn effect(
    types: &TypeSystem,
    body: &Body,
    instruction: &Instruction,
    stack: &[StackType],
) -> Result<(usize, Option<StackType>)> {
    let opcode = instruction.opcode;
    let (pops, pushes) = match (opcode, &instruction.operand) {
        (OpCode::Call | OpCode::Callvirt | OpCode::Calli | OpCode::Newobj, _) => call(types, instruction)?,
        (OpCode::Leave | OpCode::Endfinally, _) => (stack.len(), None),
        (OpCode::Dup, _) => (0, Some(*stack.last().ok_or_else(|| invalid("the stack underflows"))?)),
        (OpCode::Ret, _) => (usize::from(body.result != TypeId::VOID), None),
        _ => {
            let pops = usize::from(opcode.pops().unwrap_or(0));
            let first = stack.len().checked_sub(pops).ok_or_else(|| invalid("the stack underflows"))?;
            (pops, result(types, body, instruction, &stack[first..])?)
        }
    };
    if pops > stack.len() {
        return Err(invalid("the stack underflows"));
    }
    Ok((pops, pushes))
}

fn call(types: &TypeSystem, instruction: &Instruction) -> Result<(usize, Option<StackType>)> {
    let (method, signature): (_, &Signature) = match &instruction.operand {
        Operand::Method(method) => (Some(*method), types.signature(*method)?),
        Operand::VarArgCall(method, signature) => (Some(*method), signature),
        Operand::Signature(signature) => (None, signature),
        _ => return Err(invalid("a call names no method")),
    };
    if let (OpCode::Newobj, Some(constructor)) = (instruction.opcode, method) {
        // The .NET Framework runs any instance method here, though only a constructor verifies.
        if !signature.has_this || signature.result != TypeId::VOID {
            return Err(invalid("newobj names no instance constructor"));
        }
        return Ok((signature.parameters.len(), Some(StackType::of(types, types.method_owner(constructor))?)));
    }
    if instruction.opcode == OpCode::Callvirt && !signature.has_this {
        return Err(invalid("callvirt names a static method"));
    }
    let pops = signature.parameters.len() + usize::from(signature.has_this) + usize::from(method.is_none());
    let pushes = (signature.result != TypeId::VOID).then(|| StackType::of(types, signature.result)).transpose()?;
    Ok((pops, pushes))
}

#[inline]
fn result(
    types: &TypeSystem,
    body: &Body,
    instruction: &Instruction,
    operands: &[StackType],
) -> Result<Option<StackType>> {
    use OpCode::*;
    use StackType::{ByRef, Int32, NativeInt, Object};
    let of = |ty| StackType::of(types, ty);
    let opcode = instruction.opcode;
    Ok(Some(match (opcode, &instruction.operand) {
        (_, &Operand::Variable(index)) => {
            let ty = match opcode {
                Ldarg | Ldarga | Starg => body.arguments.get(index).copied(),
                _ => body.locals.get(index).map(|local| local.ty),
            };
            let ty = ty.ok_or_else(|| invalid(format!("there is no argument or local {index}")))?;
            match opcode {
                Ldarg | Ldloc => StackType::of(types, ty)?,
                Ldarga | Ldloca => ByRef(ty),
                _ => return Ok(None),
            }
        }
        (_, &Operand::Conversion { target, .. }) => of(target)?,
        (Ldnull, _) => StackType::Null,
        (LdcI8, _) => StackType::Int64,
        (LdcR4, _) => StackType::Float32,
        (LdcR8, _) => StackType::Float64,
        (Ldstr, _) => Object(TypeId::STRING),
        (LdcI4 | Sizeof | Ceq | Cgt | CgtUn | Clt | CltUn, _) => Int32,
        (Ldlen | Localloc | Ldftn | Ldvirtftn, _) => NativeInt,
        (Ldtoken, Operand::Method(_)) => of(TypeId::RUNTIME_METHOD_HANDLE)?,
        (Ldtoken, Operand::Field(_)) => of(TypeId::RUNTIME_FIELD_HANDLE)?,
        (Ldtoken | Refanytype, _) => of(TypeId::RUNTIME_TYPE_HANDLE)?,
        (Arglist, _) => of(types.library_type("System", "RuntimeArgumentHandle")?)?,
        (Mkrefany, _) => of(TypeId::TYPED_REFERENCE)?,
        (Ldfld | Ldsfld, &Operand::Field(field)) => of(types.field_type(field)?)?,
        (Ldflda, Operand::Field(_)) if operands[0].is_integer() => NativeInt,
        (Ldflda | Ldsflda, &Operand::Field(field)) => ByRef(types.field_type(field)?),
        (Ldobj | Ldelem | UnboxAny, &Operand::Type(ty)) => of(ty)?,
        (Ldelema | Unbox | Refanyval, &Operand::Type(ty)) => ByRef(ty),
        (Box | Castclass | Isinst, &Operand::Type(ty)) => Object(types.nullable_value(ty).unwrap_or(ty)),
        (Newarr, &Operand::Type(ty)) => Object(types.vector_of(ty)?),
        (LdindRef | LdelemRef, _) => referent(types, operands[0])?,
        _ if opcode.pushes() == Some(1) => arithmetic(opcode, operands)
            .ok_or_else(|| invalid(format!("{} cannot take operands of these types", opcode.name())))?,
        _ => return Ok(None),
    }))
}

/// The reference that a pointer or an array holds.
fn referent(types: &TypeSystem, container: StackType) -> Result<StackType> {
    let ty = match container {
        StackType::Null => return Ok(StackType::Null),
        StackType::ByRef(ty) if ty != TypeId::VOID => Some(ty),
        StackType::Object(array) => types.element_type(array),
        _ => None,
    };
    let loaded = ty.map(|ty| StackType::of(types, ty)).transpose()?;
    Ok(loaded.filter(|loaded| loaded.is_reference()).unwrap_or(StackType::Object(TypeId::OBJECT)))
}

/// Tables III.2 to III.7. Like the 64-bit .NET Framework, they treat `int64` and `native int` alike.
fn arithmetic(opcode: OpCode, operands: &[StackType]) -> Option<StackType> {
    use OpCode::*;
    use StackType::{ByRef, NativeInt};
    match (opcode, operands) {
        (Neg, &[value]) => value.common_number(value),
        (Not, &[value]) => value.is_integer().then_some(value),
        (Ckfinite, &[value]) => value.is_float().then_some(value),
        (Shl | Shr | ShrUn, &[value, count]) => (value.is_integer() && count.is_integer()).then_some(value),
        (Sub | SubOvf | SubOvfUn, &[ByRef(_), ByRef(_)]) => Some(NativeInt),
        (Add | AddOvf | AddOvfUn | Sub | SubOvf | SubOvfUn, &[pointer @ ByRef(_), offset])
        | (Add | AddOvf | AddOvfUn, &[offset, pointer @ ByRef(_)]) => offset.is_integer().then_some(pointer),
        (_, &[ByRef(_), other] | &[other, ByRef(_)]) => {
            (other.is_integer() || matches!(other, ByRef(_))).then_some(NativeInt)
        }
        (Add | Sub | Mul | Div | Rem, &[left, right]) => left.common_number(right),
        (_, &[left, right]) => left.common_number(right).filter(|common| common.is_integer()),
        _ => None,
    }
}
