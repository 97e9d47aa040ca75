//! The call instructions.

use super::Builder;
use super::values::{Item, Place};
use crate::context::invalid;
use crate::ir::{Callee, Exit, Mem, Op, Results, Type, Value, Values};
use ferrule_metadata::OpCode;
use ferrule_types::{Convention, Implementation, Member, MethodId, Result, Signature, TypeId};
use ferrule_verifier::reader::{Prefixes, StackType};

/// A call with its arguments in their machine form, as [`crate::shape`] describes.
pub struct Call {
    pub callee: Callee,
    pub args: Values,
    pub result: TypeId,
}

impl Builder<'_> {
    pub fn arguments(&mut self, parameters: &[TypeId], operands: &[Item]) -> Result<Values> {
        let mut args = Values::new();
        for (&ty, operand) in parameters.iter().zip(operands) {
            args.extend(self.coerce(operand, ty)?);
        }
        Ok(args)
    }

    fn arguments_with_this(&mut self, signature: &Signature, operands: &[Item]) -> Result<Values> {
        let mut args = self.arguments(&signature.parameters, &operands[usize::from(signature.has_this)..])?;
        if signature.has_this {
            args.insert(0, self.resize(operands[0].scalar()?, Type::I64)?);
        }
        Ok(args)
    }

    /// Gets `call` or `callvirt` as far as the jump. `site` is the signature of a call with a variable argument list.
    pub fn prepare_call(
        &mut self,
        opcode: OpCode,
        method: MethodId,
        prefixes: Prefixes,
        site: Option<&Signature>,
        operands: &[Item],
    ) -> Result<Call> {
        let types = self.cx.types;
        let signature = types.signature(method)?;
        let mut args = self.arguments_with_this(signature, operands)?;
        if let Some(site) = site {
            args.push(self.variable_arguments(signature, site, operands)?);
        }
        let callee = match prefixes.constrained {
            Some(ty) => self.constrain(ty, method, &mut args)?,
            None if opcode == OpCode::Callvirt && !matches!(operands[0].ty, StackType::ByRef(_)) => {
                self.null_check(args[0]);
                Callee::Virtual(method)
            }
            None if types.is_abstract_method(method) => return Err(invalid("call names an abstract method")),
            None => Callee::Method(method),
        };
        Ok(Call { callee, args, result: signature.result })
    }

    /// The `constrained.` prefix (III.2.1).
    pub fn constrain(&mut self, ty: TypeId, method: MethodId, args: &mut Values) -> Result<Callee> {
        let types = self.cx.types;
        if !self.cx.is_reference(ty)? {
            let hashes = types.method_owner(method) == TypeId::OBJECT && types.method_name(method) == "GetHashCode";
            let implementor = if hashes { types.underlying_type(ty)? } else { ty };
            let target = types.resolve_virtual(implementor, method)?;
            if types.method_owner(target) == implementor {
                return Ok(Callee::Method(target));
            }
        }
        self.null_check(args[0]);
        let value = self.borrow_value(ty, Place::at(args[0]))?;
        args[0] = self.box_value(ty, &value)?;
        self.null_check(args[0]);
        Ok(Callee::Virtual(method))
    }

    /// The hidden argument of a `vararg` method: the address of a count, followed by that many typed references.
    pub fn variable_arguments(&mut self, fixed: &Signature, site: &Signature, operands: &[Item]) -> Result<Value> {
        let extra = site.parameters.get(fixed.parameters.len()..).unwrap_or_default();
        let list = Place::at(self.temporary(8 + 16 * extra.len() as u32));
        let count = self.word(extra.len() as u64);
        self.store(list.access(Mem::I64), list.base, count);
        for (index, (&ty, operand)) in (0..).zip(extra.iter().zip(&operands[operands.len() - extra.len()..])) {
            let values = self.coerce(operand, ty)?;
            let (address, id) = (self.spill(ty, &values)?, self.id(Member::Type(ty), Type::I64));
            self.store(list.plus(8 + 16 * index).access(Mem::I64), list.base, address);
            self.store(list.plus(16 + 16 * index).access(Mem::I64), list.base, id);
        }
        Ok(list.base)
    }

    /// Gets a managed `calli` as far as the jump.
    pub fn prepare_indirect_call(&mut self, signature: &Signature, code: Value, operands: &[Item]) -> Result<Call> {
        if signature.convention == Convention::VarArg {
            return Err(invalid("calli with a variable argument list is not supported"));
        }
        let mut args = self.arguments_with_this(signature, operands)?;
        self.null_check(code);
        args.insert(0, code);
        Ok(Call { callee: Callee::Indirect, args, result: signature.result })
    }

    /// Makes a call, and gives its result as a stack entry's parts.
    pub fn perform(&mut self, Call { callee, mut args, result }: Call) -> Result<Values> {
        let shape = self.cx.shape(result)?;
        let Some(parts) = &shape.parts else {
            let buffer = self.temporary(shape.size);
            args.push(buffer);
            self.dispatch(callee, Results::default(), args)?;
            return Ok(Values::from_slice(&[buffer]));
        };
        let first_new = self.f.insts.next_key();
        let values = self.dispatch(callee, shape.results(), args)?;
        for (&part, &value) in parts.iter().zip(&values) {
            let is_made_here =
                value >= first_new && matches!(self.f[value].op, Op::Call { .. } | Op::Result(_) | Op::Param);
            if is_made_here && self.f[value].known.ty.is_none() {
                self.f[value].known = self.known_part(part);
            }
        }
        Ok(values)
    }

    /// Leaves this frame for the callee. The caller has made sure that no argument points into the frame.
    pub fn tail_call(&mut self, Call { callee, mut args, .. }: Call, buffer: Option<Value>) -> Result<()> {
        args.extend(buffer);
        let callee = self.bind(callee, &mut args)?;
        self.emit(Op::Poll, Type::Void, &[]);
        self.emit(Op::Call { callee, results: self.f.results, tail: true }, Type::Void, &args);
        self.end(Exit::default());
        Ok(())
    }

    /// Whether a method has code to jump to, and takes no struct by the address of a copy in this frame.
    pub fn can_tail_call(&self, method: Option<MethodId>, signature: &Signature) -> Result<bool> {
        let is_expanded = |method| {
            matches!(self.cx.types.implementation(method), Implementation::InternalCall | Implementation::Array(_))
        };
        let mut can = signature.convention == Convention::Managed && !method.is_some_and(is_expanded);
        for &ty in &signature.parameters {
            can &= self.cx.shape(ty)?.parts.is_some();
        }
        Ok(can)
    }

    /// Calls a known method with arguments in their machine form.
    pub fn call_method(&mut self, method: MethodId, args: &[Value]) -> Result<Values> {
        let result = self.cx.types.signature(method)?.result;
        self.perform(Call { callee: Callee::Method(method), args: Values::from_slice(args), result })
    }

    /// Calls one of the rare operations that are written in C#. None has a result.
    pub fn call_jit_helper(&mut self, name: &str, parameters: usize, args: &[Value]) -> Result<Values> {
        let method = self.cx.library_method("System.Runtime.CompilerServices", "JitHelpers", name, parameters)?;
        Ok(self.call(Callee::Method(method), Results::default(), args))
    }
}
