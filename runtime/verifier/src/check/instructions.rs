//! What each instruction demands of its operands. Fields and calls have files of their own.

use ferrule_metadata::OpCode;
use ferrule_types::{Repr, TypeId, TypeKind};

use super::values::{Value, are_like_numbers, is_index};
use super::{Checker, Constructed, State};
use crate::definition::is_stack_only;
use crate::reader::{Instruction, Operand, StackType};
use crate::rule::{Rule, Verdict};

impl Checker<'_> {
    pub(super) fn check_instruction(&self, block: usize, index: usize, state: &State) -> Verdict {
        use OpCode::*;
        let instruction = &self.body.instructions[index];
        let (opcode, operands) = (instruction.opcode, &state.stack[state.stack.len() - instruction.pops..]);
        let is_unverifiable =
            matches!(opcode, Calli | Jmp | Localloc | Cpblk | Initblk) || instruction.prefixes.unchecked;
        Rule::Instruction.require(!is_unverifiable, || {
            format!("{} is never verifiable", if instruction.prefixes.unchecked { "no." } else { opcode.name() })
        })?;
        self.check_construction(instruction, operands, state.constructed)?;
        match (opcode, &instruction.operand) {
            (Ldtoken, _) => Ok(()),
            (Ret, _) => operands.iter().try_for_each(|&value| self.check_return(value)),
            (_, &Operand::Variable(number)) => self.check_variable(opcode, number, operands),
            (_, &Operand::Field(field)) => self.check_field(opcode, field, operands),
            (_, Operand::Method(_) | Operand::VarArgCall(..)) => self.check_method_use(block, index, state),
            (_, &Operand::Type(ty)) => self.check_type(ty).and_then(|()| self.check_typed(instruction, ty, operands)),
            _ => self.check_untyped(instruction, operands),
        }
    }

    /// Until it is constructed, `this` serves only to reach its own class's fields, and to be constructed.
    fn check_construction(&self, instruction: &Instruction, operands: &[Value], constructed: Constructed) -> Verdict {
        use OpCode::*;
        if constructed == Constructed::Yes {
            return Ok(());
        }
        let allowed = match (instruction.opcode, &instruction.operand) {
            (Ret, _) => {
                return Err(Rule::Uninitialized.broken("the constructor returns without calling another"));
            }
            (Starg | Ldarga, Operand::Variable(0)) => {
                return Err(Rule::Uninitialized.broken("this may be replaced"));
            }
            (Ldfld | Ldflda | Stfld, &Operand::Field(field)) => {
                usize::from(self.types.field_owner(field) == self.owner)
            }
            (Call, &Operand::Method(callee)) => usize::from(self.types.is_constructor(callee)),
            (Pop, _) => 1,
            _ => 0,
        };
        let is_used = operands.iter().skip(allowed).any(|value| value.facts.is_unconstructed);
        Rule::Uninitialized.require(!is_used, || "this is used before it is constructed".into())
    }

    fn check_return(&self, value: Value) -> Verdict {
        self.check_assignment(value, self.body.result)?;
        let escapes = matches!(value.ty, StackType::ByRef(_)) && !value.facts.is_in_heap
            || is_stack_only(self.types, self.body.result);
        Rule::EscapingPointer.require(!escapes, || format!("the {} may point into a frame", self.describe(value.ty)))
    }

    fn check_variable(&self, opcode: OpCode, number: usize, operands: &[Value]) -> Verdict {
        let is_argument = matches!(opcode, OpCode::Ldarg | OpCode::Ldarga | OpCode::Starg);
        let ty = if is_argument { self.body.arguments[number] } else { self.body.locals[number].ty };
        self.check_managed(ty)?;
        if let TypeKind::ByRef(target) = *self.types.kind(ty) {
            Rule::EscapingPointer.require(!is_stack_only(self.types, target), || {
                format!("a {} may lead to an older frame", self.types.type_name(ty))
            })?;
        }
        if matches!(opcode, OpCode::Ldarga | OpCode::Ldloca) {
            let is_pointer = self.types.repr(ty)? == Repr::ByRef || ty == TypeId::TYPED_REFERENCE;
            Rule::Address.require(!is_pointer, || format!("nothing can point at a {}", self.types.type_name(ty)))?;
        }
        operands.iter().try_for_each(|&value| self.check_assignment(value, ty))
    }

    fn check_untyped(&self, instruction: &Instruction, operands: &[Value]) -> Verdict {
        use OpCode::*;
        use StackType::{ByRef, Int32};
        let opcode = instruction.opcode;
        let holds = match (opcode, operands) {
            (Pop | Leave | Endfinally, _) | (_, []) => true,
            (Throw, &[thrown]) => return self.check_reference(thrown),
            (Ldlen, &[array]) => return self.element_of(array).map(drop),
            (Refanytype, [value]) => value.ty == StackType::Value(TypeId::TYPED_REFERENCE),
            (Endfilter, [value]) => value.ty == Int32,
            (Switch, [value]) => is_index(value.ty),
            (Brtrue | Brfalse, [value]) => {
                value.ty.is_integer() || value.ty.is_reference() || matches!(value.ty, ByRef(_))
            }
            (_, [value]) => value.ty.is_integer() || value.ty.is_float(),
            (Shl | Shr | ShrUn, [_, count]) => is_index(count.ty),
            (_, [left, right]) => {
                let compares = matches!(instruction.operand, Operand::Target(_))
                    || matches!(opcode, Ceq | Cgt | CgtUn | Clt | CltUn);
                are_like_numbers(left.ty, right.ty)
                    || compares && matches!((left.ty, right.ty), (ByRef(_), ByRef(_)))
                    || matches!(opcode, Beq | BneUn | Ceq | CgtUn) && left.ty.is_reference() && right.ty.is_reference()
            }
            _ => false,
        };
        Rule::Operands.require(holds, || {
            let found: Vec<_> = operands.iter().map(|value| self.describe(value.ty)).collect();
            format!("{} cannot take {}", opcode.name(), found.join(" and "))
        })
    }

    fn check_reference(&self, value: Value) -> Verdict {
        self.expect(Rule::Reference, value.ty.is_reference(), value, "an object reference")
    }

    fn check_index(&self, value: Value) -> Verdict {
        self.expect(Rule::Operands, is_index(value.ty), value, "int32 or native int")
    }

    fn check_typed(&self, instruction: &Instruction, ty: TypeId, operands: &[Value]) -> Verdict {
        use OpCode::*;
        let opcode = instruction.opcode;
        let suits = match opcode {
            Sizeof | Initobj | Ldobj | Stobj | Cpobj => true,
            _ => !is_stack_only(self.types, ty) && (opcode != Unbox || self.types.is_value_type(ty)?),
        };
        let is_value = !matches!(self.types.repr(ty)?, Repr::Void | Repr::ByRef);
        Rule::TypeOperand
            .require(suits && is_value, || format!("{} cannot take {}", opcode.name(), self.types.type_name(ty)))?;
        if !matches!(opcode, Sizeof | Newarr) {
            self.check_managed(ty)?;
        }
        match (opcode, operands) {
            (Castclass | Isinst | Unbox | UnboxAny, &[value]) => self.check_reference(value),
            (Box, &[value]) => self.check_assignment(value, ty),
            (Newarr, &[length]) => self.check_index(length),
            (Refanyval, &[value]) => self.check_assignment(value, TypeId::TYPED_REFERENCE),
            (Ldelem | LdelemRef | Ldelema | Stelem | StelemRef, _) => self.check_element(opcode, ty, operands),
            (Ldobj | LdindRef, &[source]) => self.check_source(source, ty),
            (Cpobj, &[destination, source]) => {
                self.check_source(source, ty).and_then(|()| self.check_destination(destination, ty))
            }
            (Stobj, &[destination, value]) => {
                self.check_destination(destination, ty).and_then(|()| self.check_assignment(value, ty))
            }
            (StindRef, &[destination, value]) => {
                self.check_source(destination, TypeId::OBJECT)?;
                self.check_writable(destination)?;
                self.check_assignment(value, self.target_of(destination)?)
            }
            (Initobj, &[destination]) => self.check_destination(destination, ty),
            (Mkrefany, &[pointer]) => self.check_source(pointer, ty).and_then(|()| self.check_destination(pointer, ty)),
            _ => Ok(()),
        }
    }

    fn check_source(&self, pointer: Value, ty: TypeId) -> Verdict {
        self.check_address(self.copies_to(self.target_of(pointer)?, ty)?, pointer, ty)
    }

    fn check_destination(&self, pointer: Value, ty: TypeId) -> Verdict {
        self.check_address(self.copies_to(ty, self.target_of(pointer)?)?, pointer, ty)?;
        self.check_writable(pointer)
    }

    fn check_address(&self, holds: bool, pointer: Value, ty: TypeId) -> Verdict {
        Rule::Address
            .require(holds, || format!("found {}, expected {}&", self.describe(pointer.ty), self.types.type_name(ty)))
    }

    /// The element type of a vector; `None` for null, which faults before any element is touched.
    fn element_of(&self, array: Value) -> Verdict<Option<TypeId>> {
        match array.ty {
            StackType::Object(ty) if matches!(self.types.kind(ty), TypeKind::Vector(_)) => {
                Ok(self.types.element_type(ty))
            }
            other => self.expect(Rule::Array, other == StackType::Null, array, "a vector").map(|()| None),
        }
    }

    /// A reference that is stored is checked against the array's real type when the code runs.
    fn check_element(&self, opcode: OpCode, ty: TypeId, operands: &[Value]) -> Verdict {
        let array = operands[0];
        if let Some(element) = self.element_of(array)? {
            let suits = match opcode {
                OpCode::Ldelema => self.same_storage(element, ty)?,
                OpCode::Stelem => self.copies_to(ty, element)? || self.copies_to(element, ty)?,
                _ => self.copies_to(element, ty)?,
            };
            Rule::Array.require(suits, || {
                format!("found {}, expected {}[]", self.describe(array.ty), self.types.type_name(ty))
            })?;
        }
        self.check_index(operands[1])?;
        operands[2..].iter().try_for_each(|&value| self.check_assignment(value, ty))
    }
}
