//! What each IL instruction does, in terms of the builder.

use super::calls::Call;
use super::frame::{Frame, Home};
use super::values::{Item, Place};
use crate::context::invalid;
use crate::ir::{Callee, Cond, Exit, ExitKind, Op, Type, Unary, Value, Values};
use ferrule_abi::{Failure, Helper};
use ferrule_metadata::{Flow, OpCode};
use ferrule_types::{Convention, FieldId, Implementation, Member, MethodId, Result, Signature, TypeId};
use ferrule_verifier::reader::{Instruction, Operand, StackType};
use smallvec::smallvec;

impl Frame<'_, '_> {
    /// Gives the parts of what the instruction pushes. `next` is the opcode after it in the block.
    pub fn execute(&mut self, instruction: &Instruction, operands: &[Item], next: Option<OpCode>) -> Result<Values> {
        let opcode = instruction.opcode;
        let values = match &instruction.operand {
            &Operand::Variable(index) => self.variable(opcode, self.source.variable(opcode, index), operands)?,
            &Operand::Field(field) => self.field(instruction, field, operands)?,
            &Operand::Type(ty) => self.typed(instruction, ty, operands)?,
            &Operand::Method(method) => return self.method(instruction, method, operands, next),
            Operand::VarArgCall(method, site) => return self.vararg_call(instruction, *method, site, operands),
            Operand::Signature(signature) => return self.calli(instruction, signature, operands, next),
            &Operand::Target(target) => return self.branch(opcode, target, operands).map(|()| Values::new()),
            Operand::Switch(targets) => return self.switch(targets, &operands[0]).map(|()| Values::new()),
            &Operand::Conversion { target, checked, unsigned } => {
                smallvec![self.b.convert(operands[0].scalar()?, target, checked, unsigned)?]
            }
            &Operand::Integer(number) if opcode == OpCode::LdcI8 => smallvec![self.b.word(number as u64)],
            &Operand::Integer(number) => smallvec![self.b.int(number as u32)],
            Operand::Single(number) => smallvec![self.b.f.constant(Type::F32, number.to_bits().into())],
            Operand::Double(number) => smallvec![self.b.f.constant(Type::F64, number.to_bits() as i64)],
            Operand::String(text) => smallvec![self.b.cx.literal(self.b.f, text)],
            Operand::None | Operand::Unresolved(_) => self.plain(opcode, operands)?,
        };
        // So far a struct in memory is only borrowed from its place, which will do if it is consumed at once.
        use OpCode::*;
        match instruction.pushes {
            Some(StackType::Value(ty))
                if !matches!(next, Some(Stloc | Starg | Stfld | Stobj | Stelem | Ldfld | Ret | Box | Pop)) =>
            {
                self.b.private_copy(ty, values)
            }
            _ => Ok(values),
        }
    }

    /// The instructions without an inline operand.
    fn plain(&mut self, opcode: OpCode, operands: &[Item]) -> Result<Values> {
        use OpCode::*;
        let b = &mut *self.b;
        let value = match (opcode, operands) {
            (Dup, _) => return Ok(self.stack.last().map(|top| top.parts.clone()).unwrap_or_default()),
            (Ldnull, _) => b.word(0),
            (Neg | Not, [operand]) => {
                let value = operand.scalar()?;
                b.unary(if opcode == Neg { Unary::Neg } else { Unary::Not }, b.f[value].ty, value)
            }
            (Ckfinite, [operand]) => {
                b.check_finite(operand.scalar()?);
                operand.scalar()?
            }
            (Ceq | Cgt | CgtUn | Clt | CltUn, _) => b.condition(opcode, operands)?,
            (Ldlen, [array]) => {
                let length = b.length(array.object()?);
                b.zero_extend(length)
            }
            (Localloc, [size]) => b.localloc(size.integer()?, self.source.body.init_locals),
            (Refanytype, [reference]) => {
                let (_, id) = b.open_typed_reference(reference)?;
                return b.pack_words(TypeId::RUNTIME_TYPE_HANDLE, &[id]);
            }
            (Arglist, _) => {
                let list = self.argument_list.ok_or_else(|| invalid("arglist is outside a vararg method"))?;
                return b.pack_words(b.cx.types.library_type("System", "RuntimeArgumentHandle")?, &[list]);
            }
            (_, [left, right]) if opcode.flow() == Flow::Next => b.arithmetic(opcode, left, right)?,
            _ => return self.statement(opcode, operands).map(|()| Values::new()),
        };
        Ok(smallvec![value])
    }

    /// Those that also push nothing.
    fn statement(&mut self, opcode: OpCode, operands: &[Item]) -> Result<()> {
        match (opcode, operands) {
            (OpCode::Ret, []) => self.leave_with(Values::new()),
            (OpCode::Ret, [result]) => {
                let values = self.b.coerce(result, self.source.body.result)?;
                self.return_value(values)?;
            }
            (OpCode::Endfilter, [verdict]) => {
                let verdict = self.b.resize(verdict.integer()?, Type::I32)?;
                self.leave_with(smallvec![verdict]);
            }
            (OpCode::Throw, [exception]) => self.b.raise(Helper::Throw, &[exception.object()?]),
            (OpCode::Rethrow, _) => self.rethrow(),
            (OpCode::Endfinally, _) => self.end_finally(),
            (OpCode::Cpblk | OpCode::Initblk, [destination, source, size]) => {
                self.block_operation(opcode, destination, source, size)?
            }
            _ => {}
        }
        Ok(())
    }

    fn block_operation(&mut self, opcode: OpCode, destination: &Item, source: &Item, size: &Item) -> Result<()> {
        let size = self.b.zero_extend(size.integer()?);
        let has_bytes = self.b.compare_with(Cond::Ne, size, 0);
        let operate = |b: &mut super::Builder| {
            let destination = b.pointer(destination)?;
            let (helper, source) = match opcode {
                OpCode::Cpblk => (Helper::CopyBytes, b.pointer(source)?),
                _ => (Helper::FillBytes, b.resize(source.integer()?, Type::I32)?),
            };
            Ok(b.helper(helper, &[destination, source, size]))
        };
        self.b.choose(has_bytes, operate, |_| Ok(Values::new())).map(drop)
    }

    pub fn return_value(&mut self, mut values: Values) -> Result<()> {
        if let Some(buffer) = self.return_buffer {
            self.b.store_value(self.source.body.result, Place::at(buffer), &std::mem::take(&mut values))?;
        }
        self.leave_with(values);
        Ok(())
    }

    pub fn leave_with(&mut self, values: Values) {
        self.returns.extend(self.b.outcome(values));
        self.b.end(Exit::default());
    }

    fn branch(&mut self, opcode: OpCode, target: usize, operands: &[Item]) -> Result<()> {
        let next = self.current.0 + 1;
        let exit = match opcode {
            OpCode::Leave => return self.leave(target),
            OpCode::Br => Exit::jump(self.edge_to(target)?),
            _ => {
                let condition = self.b.condition(opcode, operands)?;
                match self.b.f.as_constant(condition) {
                    Some(constant) => Exit::jump(self.edge_to(if constant != 0 { target } else { next })?),
                    None => Exit {
                        odds: self.frequencies.as_ref().and_then(|counts| counts.odds(self.current.0, target, next)),
                        ..Exit::branch(condition, self.edge_to(target)?, self.edge_to(next)?)
                    },
                }
            }
        };
        self.b.end(exit);
        Ok(())
    }

    fn switch(&mut self, targets: &[usize], operand: &Item) -> Result<()> {
        let (mut number, next) = (operand.integer()?, self.current.0 + 1);
        if self.b.f[number].ty == Type::I64 {
            let limit = self.b.word(targets.len() as u64);
            let is_inside = self.b.compare(Cond::ULt, number, limit);
            let clamped = self.b.emit(Op::Select, Type::I64, &[is_inside, number, limit]);
            number = self.b.resize(clamped, Type::I32)?;
        }
        let exit = match self.b.f.as_constant(number) {
            Some(constant) => Exit::jump(self.edge_to(targets.get(constant as u32 as usize).copied().unwrap_or(next))?),
            None => {
                let edges = targets.iter().chain([&next]).map(|&target| self.edge_to(target)).collect::<Result<_>>()?;
                Exit { kind: ExitKind::Switch, args: smallvec![number], edges, odds: None }
            }
        };
        self.b.end(exit);
        Ok(())
    }

    fn variable(&mut self, opcode: OpCode, index: usize, operands: &[Item]) -> Result<Values> {
        let ty = self.source.variable_type(index);
        let address = match &self.homes[index] {
            Home::Fixed(values) => return Ok(values.clone()),
            &Home::Memory(address) => address,
        };
        if matches!(opcode, OpCode::Ldarga | OpCode::Ldloca) {
            Ok(smallvec![address])
        } else {
            self.access(ty, Place::at(address), operands.first())
        }
    }

    /// Stores a value if there is one, and otherwise loads.
    fn access(&mut self, ty: TypeId, place: Place, value: Option<&Item>) -> Result<Values> {
        let Some(value) = value else { return self.b.borrow_value(ty, place) };
        let values = self.b.coerce(value, ty)?;
        self.b.store_value(ty, place, &values).map(|()| Values::new())
    }

    fn field(&mut self, instruction: &Instruction, field: FieldId, operands: &[Item]) -> Result<Values> {
        let (holder, value) = match instruction.opcode {
            OpCode::Ldtoken => return self.b.handle(Member::Field(field)),
            OpCode::Stsfld => (None, operands.first()),
            _ => (operands.first(), operands.get(1)),
        };
        if value.is_some() && self.b.cx.types.is_static_field(field) {
            self.b.allow_static_store(field)?;
        }
        let known = match (instruction.opcode, holder) {
            (OpCode::Ldsfld, _) => self.b.constant_static(field)?,
            (OpCode::Ldfld, Some(holder)) => self.b.extract_field(field, holder)?,
            _ => None,
        };
        if let Some(values) = known {
            return Ok(values);
        }
        let place = Place { volatile: instruction.prefixes.volatile, ..self.b.field_place(field, holder)? };
        if matches!(instruction.opcode, OpCode::Ldflda | OpCode::Ldsflda) {
            return Ok(smallvec![self.b.address(place)]);
        }
        self.access(self.b.cx.types.field_type(field)?, place, value)
    }

    /// The instructions whose operand is a type.
    fn typed(&mut self, instruction: &Instruction, ty: TypeId, operands: &[Item]) -> Result<Values> {
        use OpCode::*;
        let b = &mut *self.b;
        let ty = match (instruction.opcode, instruction.pushes) {
            (LdindRef | LdelemRef, Some(StackType::Object(precise))) => precise,
            _ => ty,
        };
        let value = match (instruction.opcode, operands) {
            (Ldobj | LdindRef | Stobj | StindRef, [address, value @ ..]) => {
                let place = Place { volatile: instruction.prefixes.volatile, ..Place::at(b.pointer(address)?) };
                return self.access(ty, place, value.first());
            }
            (Initobj, [address]) => {
                let address = b.pointer(address)?;
                return b.zero_value(ty, Place::at(address)).map(|()| Values::new());
            }
            (Cpobj, [destination, source]) => {
                let (source, destination) = (b.pointer(source)?, b.pointer(destination)?);
                let values = b.borrow_value(ty, Place::at(source))?;
                return b.store_value(ty, Place::at(destination), &values).map(|()| Values::new());
            }
            (Ldelem | LdelemRef | Stelem | StelemRef, [array, index, value @ ..]) => {
                let place = b.vector_element(ty, array.object()?, index.integer()?)?;
                if let Some(value) = value.first().filter(|value| value.ty.is_reference()) {
                    b.check_store(array, value)?;
                }
                return self.access(ty, place, value.first());
            }
            (Ldelema, [array, index]) => {
                let place = b.vector_element(ty, array.object()?, index.integer()?)?;
                if !instruction.prefixes.readonly && b.cx.is_reference(ty)? {
                    b.check_element_type(array.object()?, b.cx.types.vector_of(ty)?)?;
                }
                b.address(place)
            }
            (Newarr, [length]) => b.new_vector(b.cx.types.vector_of(ty)?, length.integer()?)?,
            (Box, [value]) => {
                let values = b.coerce(value, ty)?;
                b.box_value(ty, &values)?
            }
            (Isinst, [object]) => b.try_cast(ty, object.object()?)?,
            (Castclass, [object]) => b.cast(ty, object.object()?)?,
            (UnboxAny, [object]) if b.cx.is_reference(ty)? => b.cast(ty, object.object()?)?,
            (Unbox | UnboxAny, [object]) if !b.cx.is_reference(ty)? => {
                let place = b.unbox(ty, object.object()?)?;
                return if instruction.opcode == Unbox {
                    Ok(smallvec![b.address(place)])
                } else {
                    b.borrow_value(ty, place)
                };
            }
            (Sizeof, _) => b.int(b.cx.shape(ty)?.size),
            (Ldtoken, _) => return b.handle(Member::Type(ty)),
            (Mkrefany, [address]) => {
                let words = [b.resize(address.scalar()?, Type::I64)?, b.id(Member::Type(ty), Type::I64)];
                return b.pack_words(TypeId::TYPED_REFERENCE, &words);
            }
            (Refanyval, [reference]) => {
                let (address, id) = b.open_typed_reference(reference)?;
                let wanted = b.id(Member::Type(ty), b.f[id].ty);
                let differs = b.compare(Cond::Ne, id, wanted);
                b.fail_if(differs, Failure::InvalidCast);
                address
            }
            (opcode, _) => return Err(invalid(format!("{} cannot take this type", opcode.name()))),
        };
        Ok(smallvec![value])
    }

    fn method(
        &mut self,
        instruction: &Instruction,
        method: MethodId,
        operands: &[Item],
        next: Option<OpCode>,
    ) -> Result<Values> {
        let types = self.b.cx.types;
        let prefixes = instruction.prefixes;
        match (instruction.opcode, types.implementation(method)) {
            (OpCode::Ldtoken, _) => self.b.handle(Member::Method(method)),
            (OpCode::Ldftn, _) => Ok(smallvec![self.b.f.floating(Op::Entry(method), Type::I64)]),
            (OpCode::Ldvirtftn, _) => Ok(smallvec![self.virtual_function(method, operands[0].object()?)]),
            (OpCode::Newobj, _) => self.b.construct(method, operands),
            (OpCode::Jmp, _) => self.jump(method).map(|()| Values::new()),
            (_, Implementation::Array(kind)) => {
                self.b.array_method(types.method_owner(method), kind, operands, prefixes.readonly)
            }
            (opcode, _) => {
                let call = self.b.prepare_call(opcode, method, prefixes, None, operands)?;
                let is_tail = prefixes.tail && prefixes.constrained.is_none() && next == Some(OpCode::Ret);
                let is_tail = is_tail && self.b.can_tail_call(Some(method), types.signature(method)?)?;
                self.finish_call(call, is_tail)
            }
        }
    }

    fn virtual_function(&mut self, method: MethodId, object: Value) -> Value {
        self.b.null_check(object);
        match self.b.cx.exact_target(self.b.f, Callee::Virtual(method), &[object]) {
            Some(target) => self.b.f.floating(Op::Entry(target), Type::I64),
            None => {
                let id = self.b.id(Member::Method(method), Type::I32);
                self.b.helper(Helper::VirtualFunction, &[object, id])[0]
            }
        }
    }

    fn finish_call(&mut self, call: Call, is_tail: bool) -> Result<Values> {
        if is_tail && self.may_tail_call && self.passes_through(call.result)? {
            return self.b.tail_call(call, self.return_buffer).map(|()| Values::new());
        }
        self.b.perform(call)
    }

    /// Whether a callee's result needs no conversion to be this method's.
    fn passes_through(&self, result: TypeId) -> Result<bool> {
        let own = self.source.body.result;
        if own == result || own == TypeId::VOID || result == TypeId::VOID {
            return Ok(own == result);
        }
        let mem = self.b.cx.mem(own)?;
        Ok(mem.is_some() && mem == self.b.cx.mem(result)?)
    }

    fn vararg_call(
        &mut self,
        instruction: &Instruction,
        method: MethodId,
        site: &Signature,
        operands: &[Item],
    ) -> Result<Values> {
        if instruction.opcode != OpCode::Newobj {
            let call = self.b.prepare_call(instruction.opcode, method, instruction.prefixes, Some(site), operands)?;
            return self.b.perform(call);
        }
        let signature = self.b.cx.types.signature(method)?;
        let mut args = self.b.arguments(&signature.parameters, operands)?;
        args.push(self.b.variable_arguments(signature, site, operands)?);
        self.b.construct_with(method, args)
    }

    fn calli(
        &mut self,
        instruction: &Instruction,
        signature: &Signature,
        operands: &[Item],
        next: Option<OpCode>,
    ) -> Result<Values> {
        let (code, operands) = operands.split_last().ok_or_else(|| invalid("calli has no target"))?;
        let code = self.b.resize(code.scalar()?, Type::I64)?;
        if signature.convention == Convention::Unmanaged {
            return self.b.call_native(signature, code, operands);
        }
        let call = self.b.prepare_indirect_call(signature, code, operands)?;
        let is_tail =
            instruction.prefixes.tail && next == Some(OpCode::Ret) && self.b.can_tail_call(None, signature)?;
        self.finish_call(call, is_tail)
    }

    /// `jmp`: a tail call with this method's own arguments.
    fn jump(&mut self, method: MethodId) -> Result<()> {
        let (types, body) = (self.b.cx.types, &self.source.body);
        let (own, signature) = (types.signature(body.method)?, types.signature(method)?);
        if (own.has_this, &own.parameters, own.result) != (signature.has_this, &signature.parameters, signature.result)
        {
            return Err(invalid("jmp names a method with another signature"));
        }
        let mut args = Values::new();
        for index in 0..body.arguments.len() {
            args.extend(self.variable(OpCode::Ldarg, index, &[])?);
        }
        args.extend(self.argument_list);
        let is_tail = self.b.can_tail_call(Some(method), signature)?;
        let values = self.finish_call(Call { callee: Callee::Method(method), args, result: body.result }, is_tail)?;
        if self.b.ended { Ok(()) } else { self.return_value(values) }
    }
}
