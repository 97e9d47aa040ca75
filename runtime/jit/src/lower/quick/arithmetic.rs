//! The instructions that only compute.

use super::encoder::*;
use super::plan::Home;
use super::{Generator, is_wide, zero_extension};
use cranelift_codegen::ir::condcodes::{CondCode, FloatCC, IntCC};
use cranelift_codegen::ir::{Inst, InstructionData, Opcode, Type, Value, types};

const XMM0: Register = Register(0);
const XMM1: Register = Register(1);

impl Generator<'_> {
    pub(super) fn arithmetic(&mut self, inst: Inst) -> Option<()> {
        let dfg = &self.func.dfg;
        let (data, results) = (dfg.insts[inst], dfg.inst_results(inst));
        let (opcode, &result) = (data.opcode(), results.first()?);
        let ty = self.type_of(result);
        match (data, dfg.inst_args(inst)) {
            (InstructionData::IntCompare { cond, .. }, &[left, right]) => {
                return self.compare(cond, left, right, result);
            }
            (InstructionData::FloatCompare { cond, .. }, &[left, right]) => self.compare_floats(cond, left, right)?,
            (_, &[condition, then, otherwise]) if opcode == Opcode::Select => {
                self.test(condition);
                self.fetch(RAX, otherwise);
                let then = self.operand(then, RCX);
                self.x.emit(CMOVNZ, true, RAX, then);
            }
            (_, &[left, right]) if ty.is_float() => self.float_binary(opcode, ty, left, right)?,
            (_, &[left, right]) if results.len() == 2 && ty.bits() >= 32 => {
                let overflow = self.overflowing(opcode, ty, left, right)?;
                self.x.set_if(overflow, RCX);
                self.put(results[1], RCX);
            }
            (_, &[left, right]) if ty.bits() >= 32 => self.binary(opcode, ty, left, right)?,
            (_, &[operand]) => self.unary(opcode, ty, operand)?,
            _ => return None,
        }
        self.put(result, RAX);
        Some(())
    }

    /// Sets the flags from a value, and gives the condition under which it is not zero.
    pub(super) fn test(&mut self, value: Value) -> Condition {
        if self.plan.homes[value] == Home::Flags {
            return self.flags;
        }
        let register = self.in_register(value, RAX);
        self.x.emit(TEST, is_wide(self.type_of(value)), register, register);
        Condition::EQUAL.negated()
    }

    /// One of `ADD` to `CMP`, on `rax`.
    fn combine(&mut self, opcode: Code, left: Value, right: Value) {
        let wide = is_wide(self.type_of(left));
        self.fetch(RAX, left);
        match self.plan.homes[right] {
            Home::Constant(bits) if !wide || i32::try_from(bits).is_ok() => {
                self.x.immediate(opcode, wide, RAX, bits as i32)
            }
            _ => {
                let right = self.operand(right, RCX);
                self.x.emit(opcode, wide, RAX, right);
            }
        }
    }

    fn compare(&mut self, cond: IntCC, left: Value, right: Value, result: Value) -> Option<()> {
        if self.type_of(left).bits() < 32 && cond.unsigned() != cond {
            return None;
        }
        let simple = |cond| match cond {
            IntCC::Equal => Some(Condition::EQUAL),
            IntCC::SignedLessThan => Some(Condition::LESS),
            IntCC::SignedGreaterThan => Some(Condition::GREATER),
            IntCC::UnsignedLessThan => Some(Condition::BELOW),
            IntCC::UnsignedGreaterThan => Some(Condition::ABOVE),
            _ => None,
        };
        self.flags = simple(cond).or_else(|| simple(cond.complement()).map(Condition::negated))?;
        self.combine(CMP, left, right);
        if self.plan.homes[result] != Home::Flags {
            self.x.set_if(self.flags, RAX);
            self.put(result, RAX);
        }
        Some(())
    }

    fn binary(&mut self, opcode: Opcode, ty: Type, left: Value, right: Value) -> Option<()> {
        match opcode {
            Opcode::Iadd => self.combine(ADD, left, right),
            Opcode::Isub => self.combine(SUB, left, right),
            Opcode::Band => self.combine(AND, left, right),
            Opcode::Bor => self.combine(OR, left, right),
            Opcode::Bxor => self.combine(XOR, left, right),
            _ => {
                self.fetch(RAX, left);
                self.fetch(RCX, right);
                return self.binary_in_registers(opcode, is_wide(ty));
            }
        }
        Some(())
    }

    /// From `rax` and `rcx` to `rax`. Division has had its checks.
    fn binary_in_registers(&mut self, opcode: Opcode, wide: bool) -> Option<()> {
        let x = &mut self.x;
        match opcode {
            Opcode::Imul => x.emit(IMUL, wide, RAX, RCX),
            Opcode::Ishl => x.extended(SHL, wide, RAX),
            Opcode::Ushr => x.extended(SHR, wide, RAX),
            Opcode::Sshr => x.extended(SAR, wide, RAX),
            Opcode::Rotl => x.extended(ROL, wide, RAX),
            Opcode::Smulhi => x.extended(IMUL_WIDE, wide, RCX),
            Opcode::Umulhi => x.extended(MUL_WIDE, wide, RCX),
            Opcode::Sdiv => {
                x.sign_to_rdx(wide);
                x.extended(IDIV, wide, RCX);
            }
            Opcode::Udiv | Opcode::Urem => {
                x.emit(XOR, false, RDX, RDX);
                x.extended(DIV, wide, RCX);
            }
            _ => return None,
        }
        if matches!(opcode, Opcode::Smulhi | Opcode::Umulhi | Opcode::Urem) {
            x.emit(LOAD, true, RAX, RDX);
        }
        Some(())
    }

    /// Computes into `rax`, and gives the condition that then means overflow.
    fn overflowing(&mut self, opcode: Opcode, ty: Type, left: Value, right: Value) -> Option<Condition> {
        let (plain, overflow) = match opcode {
            Opcode::SaddOverflow => (Opcode::Iadd, Condition::OVERFLOW),
            Opcode::SsubOverflow => (Opcode::Isub, Condition::OVERFLOW),
            Opcode::SmulOverflow => (Opcode::Imul, Condition::OVERFLOW),
            Opcode::UaddOverflow => (Opcode::Iadd, Condition::BELOW),
            Opcode::UsubOverflow => (Opcode::Isub, Condition::BELOW),
            _ => return None,
        };
        self.binary(plain, ty, left, right).map(|()| overflow)
    }

    fn unary(&mut self, opcode: Opcode, ty: Type, operand: Value) -> Option<()> {
        let (from, wide) = (self.type_of(operand), is_wide(ty));
        self.fetch(RAX, operand);
        let x = &mut self.x;
        match (opcode, from) {
            (Opcode::Bitcast, _) => {}
            (Opcode::Ireduce, _) => x.emit(zero_extension(ty), false, RAX, RAX),
            _ if ty.bits() < 32 => return None,
            (Opcode::Uextend, _) => x.emit(zero_extension(from), false, RAX, RAX),
            (Opcode::Sextend, types::I8) => x.emit(LOAD_I8, wide, RAX, RAX),
            (Opcode::Sextend, types::I16) => x.emit(LOAD_I16, wide, RAX, RAX),
            (Opcode::Sextend, _) => x.emit(LOAD_I32, wide, RAX, RAX),
            (Opcode::Ineg, _) => x.extended(NEG, wide, RAX),
            (Opcode::Bnot, _) => x.extended(NOT, wide, RAX),
            (Opcode::Fneg | Opcode::Fabs, _) => {
                let sign = 1 << (ty.bits() - 1);
                x.constant(RCX, if opcode == Opcode::Fneg { sign } else { !sign });
                x.emit(if opcode == Opcode::Fneg { XOR } else { AND }, true, RAX, RCX);
            }
            (Opcode::FcvtFromSint, types::I32 | types::I64) => {
                x.emit(&scalar(ty, 0x2A), is_wide(from), XMM0, RAX);
                x.emit(FROM_VECTOR, true, XMM0, RAX);
            }
            (Opcode::FcvtToSintSat, _) => self.truncate_float(ty, from),
            _ => return self.float_unary(opcode, from),
        }
        Some(())
    }

    /// The processor gives the least integer for whatever does not fit; the greatest, or zero for NaN, may be due.
    fn truncate_float(&mut self, ty: Type, from: Type) {
        let (x, wide) = (&mut self.x, is_wide(ty));
        x.emit(TO_VECTOR, true, XMM0, RAX);
        x.emit(LOAD, true, RCX, RAX);
        x.emit(&scalar(from, 0x2C), wide, RAX, XMM0);
        x.immediate(CMP, wide, RAX, 1);
        let fits = x.jump_if(Condition::OVERFLOW.negated());
        // The greatest integer, inverted if the number is negative, and cleared if it is not equal to itself.
        x.emit(LOAD, true, RAX, RCX);
        x.sign_to_rdx(is_wide(from));
        x.emit(LOAD_I32, true, RDX, RDX);
        x.constant(RAX, i64::MAX >> (64 - ty.bits()));
        x.emit(XOR, true, RAX, RDX);
        x.emit(&scalar(from, COMPARE), false, XMM0, XMM0);
        x.bytes(&[0]);
        x.emit(FROM_VECTOR, false, XMM0, RCX);
        x.emit(LOAD_I32, true, RCX, RCX);
        x.emit(AND, true, RAX, RCX);
        x.aim(fits, x.offset());
    }

    /// From `rax` to `rax`.
    fn float_unary(&mut self, opcode: Opcode, from: Type) -> Option<()> {
        self.x.emit(TO_VECTOR, true, XMM0, RAX);
        match opcode {
            Opcode::Sqrt => self.x.emit(&scalar(from, 0x51), false, XMM0, XMM0),
            Opcode::Fpromote | Opcode::Fdemote => self.x.emit(&scalar(from, 0x5A), false, XMM0, XMM0),
            _ => {
                let modes = [Opcode::Nearest, Opcode::Floor, Opcode::Ceil, Opcode::Trunc];
                let mode = modes.iter().position(|&other| other == opcode)?;
                self.x.emit(&[0x66, 0x0F, 0x3A, 0x0A | u8::from(is_wide(from))], false, XMM0, XMM0);
                self.x.bytes(&[mode as u8]);
            }
        }
        self.x.emit(FROM_VECTOR, true, XMM0, RAX);
        Some(())
    }

    fn float_binary(&mut self, opcode: Opcode, ty: Type, left: Value, right: Value) -> Option<()> {
        let operation = match opcode {
            Opcode::Fadd => 0x58,
            Opcode::Fmul => 0x59,
            Opcode::Fsub => 0x5C,
            Opcode::Fdiv => 0x5E,
            _ => return None,
        };
        self.on_floats(ty, operation, left, right);
        self.x.emit(FROM_VECTOR, true, XMM0, RAX);
        Some(())
    }

    fn compare_floats(&mut self, cond: FloatCC, left: Value, right: Value) -> Option<()> {
        let predicate = |cond| match cond {
            FloatCC::Equal => Some(0),
            FloatCC::LessThan => Some(1),
            FloatCC::LessThanOrEqual => Some(2),
            FloatCC::NotEqual => Some(4),
            FloatCC::UnorderedOrGreaterThanOrEqual => Some(5),
            FloatCC::UnorderedOrGreaterThan => Some(6),
            _ => None,
        };
        let swapped = || Some((predicate(cond.swap_args())?, right, left));
        let (predicate, left, right) = predicate(cond).map(|predicate| (predicate, left, right)).or_else(swapped)?;
        self.on_floats(self.type_of(left), COMPARE, left, right);
        self.x.bytes(&[predicate]);
        self.x.emit(FROM_VECTOR, false, XMM0, RAX);
        self.x.immediate(AND, false, RAX, 1);
        Some(())
    }

    fn on_floats(&mut self, ty: Type, operation: u8, left: Value, right: Value) {
        self.fetch_float(XMM0, left);
        self.fetch_float(XMM1, right);
        self.x.emit(&scalar(ty, operation), false, XMM0, XMM1);
    }
}

/// `cmpss` or `cmpsd`, which a predicate follows.
const COMPARE: u8 = 0xC2;

/// The scalar SSE instruction for a type.
fn scalar(ty: Type, operation: u8) -> [u8; 3] {
    [if is_wide(ty) { 0xF2 } else { 0xF3 }, 0x0F, operation]
}
