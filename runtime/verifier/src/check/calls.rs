//! Calls, the making of objects and delegates, and pointers to methods.

use ferrule_metadata::OpCode;
use ferrule_types::{Member, MethodId, Repr, Result, TypeId};

use super::values::{Facts, Value};
use super::{Checker, Constructed, State};
use crate::definition::is_stack_only;
use crate::reader::{Instruction, Operand, StackType};
use crate::rule::{Rule, Verdict};

impl Checker<'_> {
    pub(super) fn check_method_use(&self, block: usize, index: usize, state: &State) -> Verdict {
        let (types, instruction) = (self.types, &self.body.instructions[index]);
        let operands = &state.stack[state.stack.len() - instruction.pops..];
        let (method, signature) = match &instruction.operand {
            Operand::Method(method) => (*method, types.signature(*method)?),
            Operand::VarArgCall(method, signature) => (*method, &**signature),
            _ => return Ok(()),
        };
        let owner = types.method_owner(method);
        self.check_instantiation(method)?;
        let initializes = !signature.has_this && types.type_initializer(owner) == Some(method);
        Rule::Constructor.require(!initializes, || "only the runtime calls a type initializer".into())?;
        let is_direct = matches!(instruction.opcode, OpCode::Call | OpCode::Ldftn);
        Rule::Abstract.require(!is_direct || !types.is_abstract_method(method), || {
            format!("{} is abstract", types.method_display(method))
        })?;

        match instruction.opcode {
            OpCode::Ldftn | OpCode::Ldvirtftn => return self.check_method_pointer(method, operands.first().copied()),
            OpCode::Newobj => {
                Rule::Constructor.require(types.is_constructor(method), || "newobj names no constructor".into())?;
                Rule::Abstract
                    .require(!types.is_abstract(owner), || format!("{} is abstract", types.type_name(owner)))?;
                self.check_access(Member::Method(method), Some(StackType::Object(owner)))?;
                if types.is_delegate(owner)? {
                    self.check_delegate(
                        owner,
                        &self.body.instructions[self.body.blocks[block].instructions.start..index],
                        operands,
                    )?;
                }
            }
            _ if signature.has_this => self.check_receiver(instruction, method, operands[0], state.constructed)?,
            _ => self.check_access(Member::Method(method), None)?,
        }
        let arguments = &operands[operands.len() - signature.parameters.len()..];
        arguments
            .iter()
            .zip(&signature.parameters)
            .try_for_each(|(&value, &parameter)| self.check_assignment(value, parameter))?;
        self.check_managed(signature.result)?;
        if instruction.prefixes.readonly {
            Rule::ReadOnly
                .require(types.is_array(owner), || "readonly. is only for the address of an element".into())?;
        }
        if instruction.prefixes.tail { self.check_tail_call(index, operands, state) } else { Ok(()) }
    }

    fn check_instantiation(&self, method: MethodId) -> Verdict {
        if self.types.method_definition(method) == method {
            // Only a method that calls itself can give it its own parameters as arguments.
            let is_bound =
                !self.types.is_generic_method(method) || self.types.typical_method(method) == self.body.method;
            return Rule::Constraint
                .require(is_bound, || format!("{} has no type arguments", self.types.method_display(method)));
        }
        let arguments = self.types.method_arguments(method);
        arguments.iter().try_for_each(|&argument| self.check_type(argument))?;
        let may_be_kept = !arguments.iter().any(|&argument| is_stack_only(self.types, argument));
        Rule::Constraint.require(may_be_kept && self.types.satisfies_constraints(Member::Method(method))?, || {
            format!("the type arguments of {} break a constraint", self.types.method_display(method))
        })
    }

    fn check_receiver(
        &self,
        call: &Instruction,
        method: MethodId,
        mut receiver: Value,
        constructed: Constructed,
    ) -> Verdict {
        let (types, owner) = (self.types, self.types.method_owner(method));
        let mut is_value_call = false;
        if let Some(constraint) = call.prefixes.constrained {
            self.check_type(constraint)?;
            let target = self.target_of(receiver)?;
            self.expect(
                Rule::Receiver,
                self.same_storage(target, constraint)?,
                receiver,
                "the address of the constrained type",
            )?;
            is_value_call = owner == constraint && types.is_value_type(owner)?;
            if !is_value_call {
                receiver = Value { ty: StackType::Object(constraint), facts: Facts::default() };
            }
        }
        let takes_pointer = call.opcode == OpCode::Call || is_value_call;
        let suits = self.is_instance_of(receiver, owner)? && (takes_pointer || receiver.ty.is_reference());
        self.expect_type(Rule::Receiver, suits, receiver, owner)?;
        self.check_access(Member::Method(method), Some(receiver.ty))?;

        if types.is_constructor(method) && !types.is_value_type(owner)? {
            let is_near = owner == self.owner || Some(owner) == types.base_type(self.owner)?;
            let is_first = constructed == Constructed::No && receiver.facts.is_unconstructed && receiver.facts.is_this;
            let holds = call.opcode == OpCode::Call && is_near && is_first;
            Rule::Constructor.require(holds, || format!("{} cannot be called here", types.method_display(method)))?;
        }
        if call.opcode == OpCode::Call { self.check_direct(method, receiver) } else { Ok(()) }
    }

    /// Going around an override is for the object's own class to do.
    fn check_direct(&self, method: MethodId, receiver: Value) -> Verdict {
        let types = self.types;
        let can_be_overridden =
            types.is_virtual(method) && !types.is_final(method) && !types.is_sealed(types.method_owner(method));
        let is_boxed = matches!(receiver.ty, StackType::Object(ty) if types.is_value_type(ty)?);
        Rule::NonVirtualCall.require(!can_be_overridden || receiver.facts.is_this || is_boxed, || {
            format!("{} is virtual, and the object is not this", types.method_display(method))
        })
    }

    fn check_method_pointer(&self, method: MethodId, receiver: Option<Value>) -> Verdict {
        let (types, owner) = (self.types, self.types.method_owner(method));
        Rule::Constructor.require(!types.is_constructor(method), || "nothing can point at a constructor".into())?;
        if let Some(receiver) = receiver {
            let suits = !types.is_static(method) && self.is_reference_to(receiver, owner)?;
            self.expect_type(Rule::Receiver, suits, receiver, owner)?;
        }
        self.check_access(Member::Method(method), receiver.map(|receiver| receiver.ty))
    }

    /// Whether a value is null or an object, perhaps a box, of this type.
    fn is_reference_to(&self, value: Value, ty: TypeId) -> Result<bool> {
        match value.ty {
            // A box can be cast to a nullable, but does not hold one.
            StackType::Object(own) => Ok(self.types.nullable_value(ty).is_none() && self.types.is_assignable(own, ty)?),
            other => Ok(other == StackType::Null),
        }
    }

    fn check_delegate(&self, delegate: TypeId, before: &[Instruction], operands: &[Value]) -> Verdict {
        let types = self.types;
        let broken = |detail: &str| Rule::Delegate.broken(detail);
        let (is_direct, method) = match before {
            [.., Instruction { opcode: OpCode::Ldftn, operand: Operand::Method(method), .. }] => (true, *method),
            [
                ..,
                Instruction { opcode: OpCode::Dup, .. },
                Instruction { opcode: OpCode::Ldvirtftn, operand: Operand::Method(method), .. },
            ] => (false, *method),
            _ => return Err(broken("newobj does not follow ldftn, or dup and ldvirtftn")),
        };
        let (&[target, _], Some(invoke)) = (operands, types.methods_named(delegate, "Invoke").next()) else {
            return Err(broken("the delegate type is malformed"));
        };
        let (given, wanted) = (types.signature(invoke)?, types.signature(method)?);
        let this = wanted.has_this.then(|| types.method_owner(method));
        let mut parameters: Vec<_> = this.into_iter().chain(wanted.parameters.iter().copied()).collect();

        let mut matches = if parameters.len() == given.parameters.len() + 1 {
            let bound = parameters.remove(0);
            self.is_reference_to(target, bound)? && (wanted.has_this || types.is_reference_type(bound)?)
        } else {
            target.ty == StackType::Null && !wanted.has_this && parameters.len() == given.parameters.len()
        };
        matches &= wanted.convention == given.convention;
        for (&from, &to) in given.parameters.iter().zip(&parameters).chain([(&wanted.result, &given.result)]) {
            matches &= self.copies_to(from, to)?;
        }
        Rule::Delegate.require(matches, || {
            format!("{} does not match {}", types.method_display(method), types.type_name(delegate))
        })?;
        if is_direct && wanted.has_this {
            self.check_access(Member::Method(method), Some(target.ty))?;
            self.check_direct(method, target)?;
        }
        Ok(())
    }

    fn check_tail_call(&self, index: usize, operands: &[Value], state: &State) -> Verdict {
        let returns = self.body.instructions.get(index + 1).is_some_and(|next| next.opcode == OpCode::Ret);
        Rule::TailCall
            .require(returns && operands.len() == state.stack.len(), || "more than ret is left to do".into())?;
        let is_pointer =
            |value: &Value| matches!(value.ty, StackType::ByRef(_) | StackType::Value(TypeId::TYPED_REFERENCE));
        let has_pointers = operands.iter().any(is_pointer) || self.types.repr(self.body.result)? == Repr::ByRef;
        Rule::TailCall.require(!has_pointers, || "a managed pointer would outlive its frame".into())
    }
}
