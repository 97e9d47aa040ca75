//! Arithmetic, with division by constants done by multiplying (Granlund and Montgomery, 1994).

use super::{Lowerer, clif_type};
use crate::ir::{Binary, Cond, Mem, Op, Type, Unary, Value};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, op: Unary, ty: Type, operand: Value) -> clif::Value {
        let (x, to) = (self.value(operand), clif_type(ty));
        let ins = self.c.ins();
        match op {
            Unary::Neg if ty.is_float() => ins.fneg(x),
            Unary::Neg => ins.ineg(x),
            Unary::Not => ins.bnot(x),
            Unary::Abs => ins.fabs(x),
            Unary::Sqrt => ins.sqrt(x),
            Unary::Floor => ins.floor(x),
            Unary::Ceiling => ins.ceil(x),
            Unary::RoundToZero => ins.trunc(x),
            Unary::RoundToEven => ins.nearest(x),
            Unary::LeadingZeros => ins.clz(x),
            Unary::TrailingZeros => ins.ctz(x),
            Unary::PopCount => ins.popcnt(x),
            Unary::ByteSwap => ins.bswap(x),
            Unary::Narrow(mem) => {
                let low = ins.ireduce(if mem.size() == 1 { types::I8 } else { types::I16 }, x);
                if matches!(mem, Mem::I8 | Mem::I16) {
                    self.c.ins().sextend(to, low)
                } else {
                    self.c.ins().uextend(to, low)
                }
            }
            Unary::SignExtend => ins.sextend(to, x),
            Unary::ZeroExtend => self.zero_extended(operand),
            Unary::Truncate => ins.ireduce(to, x),
            Unary::ResizeFloat if ty == Type::F64 => ins.fpromote(to, x),
            Unary::ResizeFloat => ins.fdemote(to, x),
            Unary::FromSigned => ins.fcvt_from_sint(to, x),
            Unary::FromUnsigned => ins.fcvt_from_uint(to, x),
            Unary::ToSigned => ins.fcvt_to_sint_sat(to, x),
            Unary::ToUnsigned => ins.fcvt_to_uint_sat(to, x),
            Unary::Bitcast => ins.bitcast(to, MemFlagsData::new(), x),
            Unary::Splat if to.lane_bits() < 32 => {
                let low = ins.ireduce(to.lane_type(), x);
                self.c.ins().splat(to, low)
            }
            Unary::Splat => ins.splat(to, x),
            Unary::Lane(lane) => ins.extractlane(x, lane),
        }
    }

    pub(super) fn binary(&mut self, op: Binary, ty: Type, left: Value, right: Value) -> clif::Value {
        let x = self.value(left);
        if op.is_division()
            && !ty.is_float()
            && let Some(divisor) = self.f.as_constant(right)
            && let Some(result) = self.divide_by_constant(op, ty, x, divisor)
        {
            return result;
        }
        if let (Binary::Mul, false, Some(factor)) = (op, ty.is_float(), self.f.as_constant(right)) {
            return self.times(x, factor);
        }
        let y = self.value(right);
        let ins = self.c.ins();
        match op {
            Binary::Add if ty.is_float() => ins.fadd(x, y),
            Binary::Sub if ty.is_float() => ins.fsub(x, y),
            Binary::Mul if ty.is_float() => ins.fmul(x, y),
            Binary::Div if ty.is_float() => ins.fdiv(x, y),
            Binary::Add => ins.iadd(x, y),
            Binary::Sub => ins.isub(x, y),
            Binary::Mul => ins.imul(x, y),
            Binary::Div => ins.sdiv(x, y),
            Binary::UDiv => ins.udiv(x, y),
            Binary::Rem => {
                // Cranelift's own remainder tests for -1 again.
                let quotient = ins.sdiv(x, y);
                let product = self.c.ins().imul(quotient, y);
                self.c.ins().isub(x, product)
            }
            Binary::URem => ins.urem(x, y),
            Binary::And => ins.band(x, y),
            Binary::Or => ins.bor(x, y),
            Binary::Xor => ins.bxor(x, y),
            Binary::Shl => ins.ishl(x, y),
            Binary::Shr => ins.sshr(x, y),
            Binary::UShr => ins.ushr(x, y),
            Binary::RotateLeft => ins.rotl(x, y),
            Binary::MulHigh => ins.smulhi(x, y),
            Binary::UMulHigh => ins.umulhi(x, y),
        }
    }

    /// Multiplies by shifting and adding where that takes fewer cycles.
    pub(super) fn times(&mut self, x: clif::Value, factor: i64) -> clif::Value {
        let shift = factor.trailing_zeros() % 64;
        let odd = match factor >> shift {
            1 => x,
            odd @ (3 | 5 | 9) => {
                let scaled = self.c.ins().ishl_imm_u(x, i64::from(odd.ilog2()));
                self.c.ins().iadd(x, scaled)
            }
            _ => {
                let factor = self.constant(self.c.func.dfg.value_type(x), factor);
                return self.c.ins().imul(x, factor);
            }
        };
        if shift == 0 { odd } else { self.c.ins().ishl_imm_u(odd, i64::from(shift)) }
    }

    fn divide_by_constant(&mut self, op: Binary, ty: Type, x: clif::Value, divisor: i64) -> Option<clif::Value> {
        let quotient = match op {
            Binary::Div | Binary::Rem if divisor.unsigned_abs() > 1 => {
                let quotient = self.signed_quotient(ty, x, divisor.unsigned_abs());
                if divisor < 0 { self.c.ins().ineg(quotient) } else { quotient }
            }
            Binary::UDiv | Binary::URem if divisor != 0 && !ty.unsigned(divisor).is_power_of_two() => {
                self.unsigned_quotient(ty, x, ty.unsigned(divisor))
            }
            _ => return None,
        };
        if matches!(op, Binary::Div | Binary::UDiv) {
            return Some(quotient);
        }
        let product = self.times(quotient, divisor);
        Some(self.c.ins().isub(x, product))
    }

    fn signed_quotient(&mut self, ty: Type, x: clif::Value, divisor: u64) -> clif::Value {
        let (bits, log) = (i64::from(ty.bits()), i64::from((divisor - 1).ilog2() + 1));
        if divisor.is_power_of_two() {
            let sign = if log == 1 { x } else { self.c.ins().sshr_imm_u(x, bits - 1) };
            let bias = self.c.ins().ushr_imm_u(sign, bits - log);
            let biased = self.c.ins().iadd(x, bias);
            return self.c.ins().sshr_imm_u(biased, log);
        }
        let multiplier = self.constant(types::I64, ((1u128 << (bits - 1 + log)) / u128::from(divisor) + 1) as i64);
        let floor = if ty == Type::I32 {
            let wide = self.c.ins().sextend(types::I64, x);
            let product = self.c.ins().imul(wide, multiplier);
            let shifted = self.c.ins().sshr_imm_u(product, 31 + log);
            self.c.ins().ireduce(types::I32, shifted)
        } else {
            let high = self.c.ins().smulhi(x, multiplier);
            let corrected = self.c.ins().iadd(high, x);
            self.c.ins().sshr_imm_u(corrected, log - 1)
        };
        let is_negative = self.c.ins().ushr_imm_u(x, bits - 1);
        self.c.ins().iadd(floor, is_negative)
    }

    fn unsigned_quotient(&mut self, ty: Type, x: clif::Value, divisor: u64) -> clif::Value {
        let high_product = |this: &mut Self, x, multiplier: u128| {
            let multiplier = this.constant(types::I64, multiplier as i64);
            this.c.ins().umulhi(x, multiplier)
        };
        let (divisor, shift) = (u128::from(divisor), divisor.ilog2());
        if ty == Type::I32 {
            let wide = self.c.ins().uextend(types::I64, x);
            let quotient = high_product(self, wide, (1 << 64) / divisor + 1);
            return self.c.ins().ireduce(types::I32, quotient);
        }
        let scale = 1u128 << (64 + shift);
        let high = if divisor - scale % divisor <= 1 << shift {
            high_product(self, x, scale / divisor + 1)
        } else {
            // The multiplier needs 65 bits, so its top bit is applied by adding.
            let low = high_product(self, x, (((2 << shift) - divisor) << 64) / divisor + 1);
            let rest = self.c.ins().isub(x, low);
            let half = self.c.ins().ushr_imm_u(rest, 1);
            self.c.ins().iadd(half, low)
        };
        self.c.ins().ushr_imm_u(high, i64::from(shift))
    }

    pub(super) fn compare(&mut self, cond: Cond, left: Value, right: Value) -> clif::Value {
        let flag = self.flag(cond, left, right);
        if matches!(self.f[left].ty, Type::Vector(_)) { flag } else { self.c.ins().uextend(types::I32, flag) }
    }

    pub(super) fn flag(&mut self, cond: Cond, left: Value, right: Value) -> clif::Value {
        let (for_integers, for_floats) = match cond {
            Cond::Eq => (IntCC::Equal, FloatCC::Equal),
            Cond::Ne => (IntCC::NotEqual, FloatCC::NotEqual),
            Cond::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            Cond::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Cond::Gt => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Cond::Ge => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            Cond::ULt => (IntCC::UnsignedLessThan, FloatCC::UnorderedOrLessThan),
            Cond::ULe => (IntCC::UnsignedLessThanOrEqual, FloatCC::UnorderedOrLessThanOrEqual),
            Cond::UGt => (IntCC::UnsignedGreaterThan, FloatCC::UnorderedOrGreaterThan),
            Cond::UGe => (IntCC::UnsignedGreaterThanOrEqual, FloatCC::UnorderedOrGreaterThanOrEqual),
        };
        let (x, y) = (self.low_bits(cond, left, right).unwrap_or_else(|| self.value(left)), self.value(right));
        if self.f[left].ty.is_float() {
            self.c.ins().fcmp(for_floats, x, y)
        } else {
            self.c.ins().icmp(for_integers, x, y)
        }
    }

    /// Whether a remainder by a power of two is zero does not depend on its sign.
    fn low_bits(&mut self, cond: Cond, left: Value, right: Value) -> Option<clif::Value> {
        let f = self.f;
        let (Cond::Eq | Cond::Ne, Op::Binary(Binary::Rem), Some(0)) = (cond, f[left].op, f.as_constant(right)) else {
            return None;
        };
        let divisor = f.as_constant(f[left].args[1]).filter(|&divisor| divisor > 0 && divisor.count_ones() == 1)?;
        let dividend = self.value(f[left].args[0]);
        Some(self.c.ins().band_imm_u(dividend, divisor - 1))
    }

    pub(super) fn overflows(&mut self, op: Binary, signed: bool, left: Value, right: Value) -> clif::Value {
        let (x, y) = (self.value(left), self.value(right));
        let ins = self.c.ins();
        let (_, flag) = match (op, signed) {
            (Binary::Add, true) => ins.sadd_overflow(x, y),
            (Binary::Add, false) => ins.uadd_overflow(x, y),
            (Binary::Sub, true) => ins.ssub_overflow(x, y),
            (Binary::Sub, false) => ins.usub_overflow(x, y),
            (_, true) => ins.smul_overflow(x, y),
            (_, false) => ins.umul_overflow(x, y),
        };
        self.c.ins().uextend(types::I32, flag)
    }
}
