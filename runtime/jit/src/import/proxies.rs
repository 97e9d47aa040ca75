//! Allows for proxies where no virtual table does: in field accesses and non-virtual calls on a `MarshalByRefObject`.

use ferrule_metadata::OpCode;
use ferrule_types::{DomainId, MethodId, Operation, TypeSystem};
use ferrule_verifier::reader::{Body, Instruction, Operand, Prefixes};

/// Sends such instructions to the type system's guards, unless their object is `this`, which is never a proxy.
/// The library's own code is left alone: it reaches the objects of programs only through virtual methods.
pub fn guard(types: &TypeSystem, body: &mut Body) {
    if !needs_guards(types, body.method) {
        return;
    }
    let has_own_this = !types.is_static(body.method) && !types.is_stub(body.method);
    for block in &body.blocks {
        let Some(entry) = &block.stack else { continue };
        let mut is_this = vec![false; entry.len()];
        for instruction in &mut body.instructions[block.instructions.clone()] {
            if matches!(instruction.operand, Operand::Unresolved(_)) {
                break;
            }
            let first = is_this.len() - instruction.pops;
            if is_this.get(first) != Some(&true) {
                redirect(types, instruction);
            }
            let pushes_this = match (instruction.opcode, &instruction.operand) {
                (OpCode::Ldarg, Operand::Variable(0)) => has_own_this,
                (opcode, _) => opcode == OpCode::Dup && is_this.last() == Some(&true),
            };
            is_this.truncate(first);
            is_this.extend(instruction.pushes.map(|_| pushes_this));
        }
    }
}

fn needs_guards(types: &TypeSystem, method: MethodId) -> bool {
    match types.is_stub(method) {
        true => types.proxied_operation(method).is_none(),
        false => types.type_domain(types.definition(types.method_owner(method))) != DomainId::SHARED,
    }
}

fn redirect(types: &TypeSystem, instruction: &mut Instruction) {
    let (owner, operation) = match (instruction.opcode, &instruction.operand) {
        (opcode @ (OpCode::Ldfld | OpCode::Ldflda | OpCode::Stfld), &Operand::Field(field))
            if !types.is_static_field(field) =>
        {
            (types.field_owner(field), Operation::Field(opcode, field, instruction.prefixes.volatile))
        }
        (OpCode::Call | OpCode::Callvirt | OpCode::Ldftn, &Operand::Method(method))
            if !types.is_static(method) && !types.is_virtual(method) =>
        {
            (types.method_owner(method), Operation::Call(method))
        }
        _ => return,
    };
    if !types.may_be_proxy(owner) || matches!(operation, Operation::Call(method) if types.is_constructor(method)) {
        return;
    }
    instruction.operand = types.guard(operation).map_or_else(Operand::Unresolved, Operand::Method);
    if matches!(operation, Operation::Field(..)) {
        (instruction.opcode, instruction.prefixes) = (OpCode::Call, Prefixes::default());
    }
}
