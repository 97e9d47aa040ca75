//! Arithmetic, comparisons and conversions.

use super::Builder;
use super::values::Item;
use crate::context::invalid;
use crate::ir::{Binary, Cond, Op, Type, Unary, Value};
use ferrule_abi::{Failure, Helper};
use ferrule_metadata::OpCode;
use ferrule_types::{Result, TypeId};

impl Builder<'_> {
    pub fn arithmetic(&mut self, opcode: OpCode, left: &Item, right: &Item) -> Result<Value> {
        use OpCode::*;
        let (op, checked_signed) = match opcode {
            Add => (Binary::Add, None),
            Sub => (Binary::Sub, None),
            Mul => (Binary::Mul, None),
            Div => (Binary::Div, None),
            DivUn => (Binary::UDiv, None),
            Rem => (Binary::Rem, None),
            RemUn => (Binary::URem, None),
            And => (Binary::And, None),
            Or => (Binary::Or, None),
            Xor => (Binary::Xor, None),
            AddOvf | AddOvfUn => (Binary::Add, Some(opcode == AddOvf)),
            SubOvf | SubOvfUn => (Binary::Sub, Some(opcode == SubOvf)),
            MulOvf | MulOvfUn => (Binary::Mul, Some(opcode == MulOvf)),
            Shl => return self.shift(Binary::Shl, left, right),
            Shr => return self.shift(Binary::Shr, left, right),
            ShrUn => return self.shift(Binary::UShr, left, right),
            _ => return Err(invalid(format!("{} is not allowed here", opcode.name()))),
        };
        let (left, right) = self.unify(left.scalar()?, right.scalar()?, checked_signed == Some(false))?;
        let ty = self.f[left].ty;
        if let Some(signed) = checked_signed {
            let overflows = self.emit(Op::Overflows { op, signed }, Type::I32, &[left, right]);
            self.fail_if(overflows, Failure::Overflow);
        } else if ty.is_float() && op == Binary::Rem {
            let helper = if ty == Type::F32 { Helper::Remainder32 } else { Helper::Remainder64 };
            return Ok(self.helper(helper, &[left, right])[0]);
        } else if !ty.is_float() && op.is_division() {
            self.check_division(op, left, right);
        }
        Ok(self.binary(op, left, right))
    }

    fn shift(&mut self, op: Binary, value: &Item, count: &Item) -> Result<Value> {
        let count = self.resize(count.scalar()?, Type::I32)?;
        Ok(self.binary(op, value.scalar()?, count))
    }

    /// Brings two operands to the wider of their types.
    fn unify(&mut self, left: Value, right: Value, unsigned: bool) -> Result<(Value, Value)> {
        let (left_type, right_type) = (self.f[left].ty, self.f[right].ty);
        if unsigned && left_type != right_type {
            return Ok((self.zero_extend(left), self.zero_extend(right)));
        }
        let ty = if left_type.bits() >= right_type.bits() { left_type } else { right_type };
        Ok((self.resize(left, ty)?, self.resize(right, ty)?))
    }

    fn check_division(&mut self, op: Binary, dividend: Value, divisor: Value) {
        let is_zero = self.compare_with(Cond::Eq, divisor, 0);
        self.fail_if(is_zero, Failure::DivideByZero);
        if matches!(op, Binary::Div | Binary::Rem) && self.f.as_constant(divisor).is_none_or(|divisor| divisor == -1) {
            let is_minus_one = self.compare_with(Cond::Eq, divisor, -1);
            let is_least = self.compare_with(Cond::Eq, dividend, self.f[dividend].ty.limits().0);
            let overflows = self.binary(Binary::And, is_minus_one, is_least);
            self.fail_if(overflows, Failure::Overflow);
        }
    }

    /// The condition of a comparison or conditional branch.
    pub fn condition(&mut self, opcode: OpCode, operands: &[Item]) -> Result<Value> {
        use OpCode::*;
        let cond = match opcode {
            Brfalse | Beq | Ceq => Cond::Eq,
            Blt | Clt => Cond::Lt,
            Ble => Cond::Le,
            Bgt | Cgt => Cond::Gt,
            Bge => Cond::Ge,
            BltUn | CltUn => Cond::ULt,
            BleUn => Cond::ULe,
            BgtUn | CgtUn => Cond::UGt,
            BgeUn => Cond::UGe,
            _ => Cond::Ne,
        };
        let left = operands[0].scalar()?;
        let Some(right) = operands.get(1) else { return Ok(self.compare_with(cond, left, 0)) };
        let (left, right) = self.unify(left, right.scalar()?, false)?;
        Ok(self.compare_types(cond, left, right)?.unwrap_or_else(|| self.compare(cond, left, right)))
    }

    pub fn check_finite(&mut self, value: Value) {
        let ty = self.f[value].ty;
        let (magnitude, infinity) = (self.unary(Unary::Abs, ty, value), self.f.float(ty, f64::INFINITY));
        let is_not_finite = self.compare(Cond::UGe, magnitude, infinity);
        self.fail_if(is_not_finite, Failure::NotFinite);
    }

    /// Any `conv` instruction.
    pub fn convert(&mut self, value: Value, target: TypeId, checked: bool, unsigned: bool) -> Result<Value> {
        let mem = self.cx.mem(target)?.ok_or_else(|| invalid("a conversion names a struct"))?;
        let (from, to) = (self.f[value].ty, mem.ty());
        if to.is_float() {
            let op = if unsigned { Unary::FromUnsigned } else { Unary::FromSigned };
            return if from.is_float() { self.resize(value, to) } else { Ok(self.unary(op, to, value)) };
        }
        let to_unsigned =
            matches!(target, TypeId::BYTE | TypeId::UINT16 | TypeId::UINT32 | TypeId::UINT64 | TypeId::UINTPTR);
        let bits = 8 * mem.size();
        let limits = if to_unsigned { (0, (1i128 << bits) - 1) } else { (-1i128 << (bits - 1), (1 << (bits - 1)) - 1) };
        let integer = if from.is_float() {
            if checked {
                self.check_float_range(value, limits)?;
            }
            self.truncate_float(value, bits, to_unsigned)
        } else {
            if checked {
                self.check_integer_range(value, unsigned, limits);
            }
            if to == Type::I64 && (to_unsigned || unsigned) { self.zero_extend(value) } else { value }
        };
        self.fit(integer, mem)
    }

    /// Negative numbers wrap in an unsigned result, as they do on the .NET Framework.
    fn truncate_float(&mut self, value: Value, bits: u32, unsigned: bool) -> Value {
        let wide = bits == 64 || bits == 32 && unsigned;
        let signed = self.unary(Unary::ToSigned, if wide { Type::I64 } else { Type::I32 }, value);
        if bits < 64 || !unsigned {
            return signed;
        }
        let (is_negative, positive) =
            (self.compare_with(Cond::Lt, signed, 0), self.unary(Unary::ToUnsigned, Type::I64, value));
        self.emit(Op::Select, Type::I64, &[is_negative, signed, positive])
    }

    fn check_float_range(&mut self, value: Value, (least, greatest): (i128, i128)) -> Result<()> {
        let value = self.resize(value, Type::F64)?;
        // One below the least `int64` rounds to that least value, which is in range.
        let below = if least == i64::MIN.into() { (least as f64).next_down() } else { (least - 1) as f64 };
        for (cond, bound) in [(Cond::ULe, below), (Cond::UGe, (greatest + 1) as f64)] {
            let bound = self.f.float(Type::F64, bound);
            let is_outside = self.compare(cond, value, bound);
            self.fail_if(is_outside, Failure::Overflow);
        }
        Ok(())
    }

    fn check_integer_range(&mut self, value: Value, unsigned: bool, (least, greatest): (i128, i128)) {
        let ty = self.f[value].ty;
        let (lowest, highest) =
            if unsigned { (0, ty.unsigned(-1).into()) } else { (ty.limits().0.into(), ty.limits().1.into()) };
        if least > lowest {
            let is_below = self.compare_with(Cond::Lt, value, least as i64);
            self.fail_if(is_below, Failure::Overflow);
        }
        if greatest < highest {
            let is_above = self.compare_with(if unsigned { Cond::UGt } else { Cond::Gt }, value, greatest as i64);
            self.fail_if(is_above, Failure::Overflow);
        }
    }
}
