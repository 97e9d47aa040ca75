//! Constant folding and the algebraic rules that need no context.

use super::{Access, Binary, Class, Cond, Function, Inst, Mem, Op, Type, Unary, Value};

/// Gives the value that an instruction equals, or else leaves it in its simplest form. An instruction without a
/// result that does nothing equals any value.
pub fn fold(f: &mut Function, inst: &mut Inst) -> Option<Value> {
    match inst.op {
        Op::Unary(op) => unary(f, inst, op),
        Op::Binary(op) if inst.ty.is_float() => float_binary(f, inst, op),
        Op::Binary(op) => binary(f, inst, op),
        Op::Compare(cond) => compare(f, inst, cond),
        Op::Overflows { op, signed } => overflows(f, inst, op, signed),
        Op::Select => select(f, inst),
        Op::Offset { offset, class } => {
            let (offset, class) = absorb_offset(f, inst, offset, class);
            inst.op = Op::Offset { offset, class };
            inst.known.non_null |= class != Class::UNKNOWN || f[inst.args[0]].known.non_null;
            (offset == 0 && class == class_of(f, inst.args[0])).then_some(inst.args[0])
        }
        Op::Index { stride, class } => index(f, inst, stride, class),
        Op::Load(access) => load(f, inst, access),
        Op::Store(access) => {
            let (offset, class) = absorb_offset(f, inst, access.offset, access.class);
            inst.op = Op::Store(Access { offset, class, ..access });
            if let Op::Unary(Unary::Narrow(mem)) = f[inst.args[1]].op
                && mem.size() >= access.mem.size()
            {
                inst.args[1] = f[inst.args[1]].args[0];
            }
            None
        }
        Op::Copy { ref mut class, .. } | Op::Zero { ref mut class, .. } => {
            *class = class_of(f, inst.args[0]);
            None
        }
        Op::Check(_) => (f.as_constant(inst.args[0]) == Some(0)).then_some(inst.args[0]),
        Op::Sample(..) => f[inst.args[0]].op.is_floating().then_some(inst.args[0]),
        Op::NullCheck => f[inst.args[0]].known.non_null.then_some(inst.args[0]),
        _ => None,
    }
}

/// The class of the memory at an address.
fn class_of(f: &Function, address: Value) -> Class {
    match f[address].op {
        Op::SlotAddress(_) => Class::STACK,
        Op::Offset { class, .. } | Op::Index { class, .. } => class,
        _ => Class::UNKNOWN,
    }
}

/// Moves the constant part of an instruction's address into its own offset.
fn absorb_offset(f: &Function, inst: &mut Inst, offset: i32, class: Class) -> (i32, Class) {
    let inherited = class_of(f, inst.args[0]);
    let class = if class == Class::UNKNOWN || inherited == Class::STACK { inherited } else { class };
    if let Op::Offset { offset: inner, .. } = f[inst.args[0]].op
        && let Some(sum) = offset.checked_add(inner)
    {
        inst.args[0] = f[inst.args[0]].args[0];
        return (sum, class);
    }
    (offset, class)
}

fn index(f: &mut Function, inst: &mut Inst, stride: u32, class: Class) -> Option<Value> {
    // Stepping from a field may reach its neighbours; stepping from an element reaches only elements.
    let inherited = class_of(f, inst.args[0]);
    let class = if class == Class::UNKNOWN && inherited.is_element() { inherited } else { class };
    inst.op = Op::Index { stride, class };
    inst.known.non_null = class != Class::UNKNOWN || f[inst.args[0]].known.non_null;
    None
}

fn load(f: &mut Function, inst: &mut Inst, access: Access) -> Option<Value> {
    let (offset, class) = absorb_offset(f, inst, access.offset, access.class);
    inst.op = Op::Load(Access { offset, class, ..access });
    if inst.op != Op::Load(Access::LENGTH) {
        return None;
    }
    let array = &f[f.origin(inst.args[0])];
    match (array.op, array.known.length) {
        (Op::NewArray(_), _) => Some(f.resolve(array.args[0])),
        (_, Some(length)) => Some(f.constant(Type::I32, length.into())),
        _ => None,
    }
}

fn as_float(f: &Function, value: Value) -> Option<f64> {
    let bits = f.as_constant(value)?;
    Some(if f[value].ty == Type::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) })
}

/// Whether a value can only be 0 or 1.
fn is_boolean(f: &Function, value: Value) -> bool {
    matches!(f[value].op, Op::Compare(_) | Op::Overflows { .. } | Op::IsInstance(_))
}

fn unary(f: &mut Function, inst: &mut Inst, op: Unary) -> Option<Value> {
    let operand = inst.args[0];
    if let Some(value) = f.as_constant(operand).and_then(|bits| constant_unary(f, op, inst.ty, operand, bits)) {
        return Some(value);
    }
    let inner = f[operand].args.first().copied();
    match (op, f[operand].op) {
        (Unary::Narrow(mem), Op::Load(Access { mem: loaded, .. }) | Op::Unary(Unary::Narrow(loaded))) => {
            (mem == loaded).then_some(operand)
        }
        (Unary::Narrow(_), _) => is_boolean(f, operand).then_some(operand),
        (Unary::Truncate, Op::Unary(Unary::SignExtend | Unary::ZeroExtend)) => inner,
        (Unary::Not, Op::Unary(Unary::Not)) | (Unary::Bitcast, Op::Unary(Unary::Bitcast)) => inner,
        (Unary::ResizeFloat, Op::Unary(Unary::ResizeFloat)) => inner.filter(|_| inst.ty == Type::F32),
        _ => None,
    }
}

fn constant_unary(f: &mut Function, op: Unary, ty: Type, operand: Value, bits: i64) -> Option<Value> {
    let from = f[operand].ty;
    if from.is_float() && op != Unary::Bitcast {
        let number = as_float(f, operand).filter(|number| !number.is_nan())?;
        return match op {
            Unary::Neg => Some(f.float(ty, -number)),
            Unary::ResizeFloat => Some(f.float(ty, number)),
            _ => None,
        };
    }
    let result = match op {
        Unary::Neg => bits.wrapping_neg(),
        Unary::Not => !bits,
        Unary::Narrow(Mem::I8) => (bits as i8).into(),
        Unary::Narrow(Mem::U8) => (bits as u8).into(),
        Unary::Narrow(Mem::I16) => (bits as i16).into(),
        Unary::Narrow(Mem::U16) => (bits as u16).into(),
        Unary::SignExtend | Unary::Truncate | Unary::Bitcast => bits,
        Unary::ZeroExtend => (bits as u32).into(),
        Unary::FromSigned if ty == Type::F64 => (bits as f64).to_bits() as i64,
        Unary::FromSigned => (bits as f32).to_bits().into(),
        _ => return None,
    };
    Some(f.constant(ty, result))
}

fn float_binary(f: &mut Function, inst: &mut Inst, op: Binary) -> Option<Value> {
    // Only a constant on the right can stay in memory.
    if op.is_commutative() && f.as_constant(inst.args[0]).is_some() {
        inst.args.swap(0, 1);
    }
    let right = as_float(f, inst.args[1])?;
    let Some(left) = as_float(f, inst.args[0]) else {
        // The reciprocal of a power of two is exact.
        let is_power_of_two = right.to_bits() << 12 == 0 && (1e-30..1e30).contains(&right.abs());
        if op == Binary::Div && is_power_of_two {
            let reciprocal = f.float(inst.ty, right.recip());
            inst.become_(Op::Binary(Binary::Mul), &[inst.args[0], reciprocal]);
        }
        return None;
    };
    // Rounding twice is harmless for these four, as a double has over twice the digits of a single.
    let result = match op {
        Binary::Add => left + right,
        Binary::Sub => left - right,
        Binary::Mul => left * right,
        Binary::Div => left / right,
        _ => return None,
    };
    (!result.is_nan()).then(|| f.float(inst.ty, result))
}

fn evaluate(op: Binary, ty: Type, left: i64, right: i64) -> Option<i64> {
    let (unsigned_left, unsigned_right) = (ty.unsigned(left), ty.unsigned(right));
    let count = right as u32 % ty.bits();
    Some(match op {
        Binary::Add => left.wrapping_add(right),
        Binary::Sub => left.wrapping_sub(right),
        Binary::Mul => left.wrapping_mul(right),
        Binary::Div => left.checked_div(right)?,
        Binary::Rem => left.checked_rem(right)?,
        Binary::UDiv => unsigned_left.checked_div(unsigned_right)? as i64,
        Binary::URem => unsigned_left.checked_rem(unsigned_right)? as i64,
        Binary::And => left & right,
        Binary::Or => left | right,
        Binary::Xor => left ^ right,
        Binary::Shl => left << count,
        Binary::Shr => left >> count,
        Binary::UShr => (unsigned_left >> count) as i64,
        Binary::RotateLeft if ty == Type::I32 => (left as u32).rotate_left(count).into(),
        Binary::RotateLeft => left.rotate_left(count),
        Binary::MulHigh | Binary::UMulHigh => return None,
    })
}

fn binary(f: &mut Function, inst: &mut Inst, op: Binary) -> Option<Value> {
    if op.is_commutative() && f.as_constant(inst.args[0]).is_some() {
        inst.args.swap(0, 1);
    }
    let (left, right) = (inst.args[0], inst.args[1]);
    match (f.as_constant(left), f.as_constant(right)) {
        (Some(left), Some(right)) => evaluate(op, inst.ty, left, right).map(|bits| f.constant(inst.ty, bits)),
        (None, Some(constant)) => binary_with_constant(f, inst, op, constant),
        _ => match op {
            Binary::Sub | Binary::Xor if left == right => Some(f.constant(inst.ty, 0)),
            Binary::And | Binary::Or if left == right => Some(left),
            Binary::Or => {
                if let Some(operands) = rotation(f, left, right).or_else(|| rotation(f, right, left)) {
                    inst.become_(Op::Binary(Binary::RotateLeft), &operands);
                }
                None
            }
            Binary::Shl | Binary::Shr | Binary::UShr => {
                let mask = i64::from(inst.ty.bits() - 1);
                if f[right].op == Op::Binary(Binary::And) && f.as_constant(f[right].args[1]) == Some(mask) {
                    inst.args[1] = f[right].args[0];
                }
                None
            }
            _ => None,
        },
    }
}

fn binary_with_constant(f: &mut Function, inst: &mut Inst, op: Binary, constant: i64) -> Option<Value> {
    use Binary::*;
    let (left, ty) = (inst.args[0], inst.ty);
    let unsigned = ty.unsigned(constant);
    let (op, left, constant) = match (op, constant) {
        (Add | Sub | Or | Xor | Shl | Shr | UShr | RotateLeft, 0) | (Mul | Div | UDiv, 1) | (And, -1) => {
            return Some(left);
        }
        (Mul | And, 0) | (Rem | URem, 1) => return Some(f.constant(ty, 0)),
        (Sub, _) => (Add, left, constant.wrapping_neg()),
        (Mul, _) if unsigned.is_power_of_two() => (Shl, left, unsigned.trailing_zeros().into()),
        (UDiv, _) if unsigned.is_power_of_two() => (UShr, left, unsigned.trailing_zeros().into()),
        (URem, _) if unsigned.is_power_of_two() => (And, left, constant.wrapping_sub(1)),
        // An `I64` sum may be an address, and regrouping could leave the only root outside its object.
        (Add | And | Or | Xor, _) if f[left].op == Op::Binary(op) && (ty == Type::I32 || op != Add) => {
            (op, f[left].args[0], evaluate(op, ty, f.as_constant(f[left].args[1])?, constant)?)
        }
        _ => return None,
    };
    let right = f.constant(if matches!(op, Shl | UShr) { Type::I32 } else { ty }, constant);
    inst.become_(Op::Binary(op), &[left, right]);
    binary(f, inst, op)
}

/// Recognises `x << n | x >>> (width - n)`.
fn rotation(f: &Function, high: Value, low: Value) -> Option<[Value; 2]> {
    if f[high].op != Op::Binary(Binary::Shl) || f[low].op != Op::Binary(Binary::UShr) {
        return None;
    }
    let (up, down) = (f[high].args[1], f[low].args[1]);
    let width = i64::from(f[high].ty.bits());
    let complements = |count: Value, other: Value| {
        f[other].op == Op::Binary(Binary::Sub)
            && f[other].args[1] == count
            && f.as_constant(f[other].args[0]).is_some_and(|total| total % width == 0)
    };
    let matched = match (f.as_constant(up), f.as_constant(down)) {
        (Some(up), Some(down)) => (up + down) % width == 0,
        _ => complements(up, down) || complements(down, up),
    };
    (matched && f[high].args[0] == f[low].args[0]).then_some([f[high].args[0], up])
}

fn compare(f: &mut Function, inst: &mut Inst, cond: Cond) -> Option<Value> {
    let (left, right) = (inst.args[0], inst.args[1]);
    let ty = f[left].ty;
    if ty.is_float() {
        let order = as_float(f, left)?.partial_cmp(&as_float(f, right)?);
        return Some(f.boolean(order.map_or(cond.is_unsigned() || cond == Cond::Ne, |order| cond.accepts(order))));
    }
    match (f.as_constant(left), f.as_constant(right)) {
        (Some(left), Some(right)) => {
            let order = if cond.is_unsigned() { ty.unsigned(left).cmp(&ty.unsigned(right)) } else { left.cmp(&right) };
            Some(f.boolean(cond.accepts(order)))
        }
        (Some(_), None) => recompare(f, inst, cond.swapped(), right, left),
        (None, Some(0)) => compare_with_zero(f, inst, cond),
        _ if f.origin(left) == f.origin(right) => Some(f.boolean(cond.accepts(std::cmp::Ordering::Equal))),
        _ => {
            let (left, right) = (unextended(f, left, cond)?, unextended(f, right, cond)?);
            recompare(f, inst, cond, left, right)
        }
    }
}

/// The `I32` that orders just as an `I64` does.
fn unextended(f: &mut Function, value: Value, cond: Cond) -> Option<Value> {
    let inner = f[value].args.first().copied();
    match f[value].op {
        Op::Unary(Unary::SignExtend) => inner,
        Op::Unary(Unary::ZeroExtend) => inner.filter(|&inner| f[inner].op == Op::Load(Access::LENGTH)),
        Op::Const(bits) if f[value].ty == Type::I64 && !cond.is_unsigned() => {
            i32::try_from(bits).ok().map(|_| f.constant(Type::I32, bits))
        }
        _ => None,
    }
}

fn recompare(f: &mut Function, inst: &mut Inst, cond: Cond, left: Value, right: Value) -> Option<Value> {
    inst.become_(Op::Compare(cond), &[left, right]);
    compare(f, inst, cond)
}

fn compare_with_zero(f: &mut Function, inst: &mut Inst, cond: Cond) -> Option<Value> {
    let (value, zero) = (inst.args[0], inst.args[1]);
    match (cond, f[value].op) {
        (Cond::UGt, _) => recompare(f, inst, Cond::Ne, value, zero),
        (Cond::ULe, _) => recompare(f, inst, Cond::Eq, value, zero),
        (Cond::ULt | Cond::UGe, _) => Some(f.boolean(cond == Cond::UGe)),
        (Cond::Eq | Cond::Ne, _) if f[value].known.non_null => Some(f.boolean(cond == Cond::Ne)),
        (Cond::Ne, _) if is_boolean(f, value) => Some(value),
        (Cond::Eq, Op::Compare(inner)) => {
            let (left, right) = (f[value].args[0], f[value].args[1]);
            recompare(f, inst, inner.negated(f[left].ty), left, right)
        }
        (Cond::Eq | Cond::Ne, Op::Unary(Unary::SignExtend | Unary::ZeroExtend)) => {
            let zero = f.constant(Type::I32, 0);
            recompare(f, inst, cond, f[value].args[0], zero)
        }
        _ => None,
    }
}

fn overflows(f: &mut Function, inst: &Inst, op: Binary, signed: bool) -> Option<Value> {
    let ty = f[inst.args[0]].ty;
    let widen = |bits: i64| if signed { i128::from(bits) } else { i128::from(ty.unsigned(bits)) };
    let (left, right) = (widen(f.as_constant(inst.args[0])?), widen(f.as_constant(inst.args[1])?));
    let exact = match op {
        Binary::Add => Some(left + right),
        Binary::Sub => Some(left - right),
        _ => left.checked_mul(right),
    };
    let (least, greatest) = if signed { ty.limits() } else { (0, -1) };
    Some(f.boolean(!exact.is_some_and(|exact| (widen(least)..=widen(greatest)).contains(&exact))))
}

fn select(f: &mut Function, inst: &mut Inst) -> Option<Value> {
    let [condition, then, otherwise] = inst.args[..] else { return None };
    if let Some(bits) = f.as_constant(condition) {
        return Some(if bits != 0 { then } else { otherwise });
    }
    match (inst.ty, f.as_constant(then), f.as_constant(otherwise)) {
        (Type::I32, Some(1), Some(0)) => Some(condition),
        (Type::I32, Some(0), Some(1)) => recompare(f, inst, Cond::Eq, condition, then),
        _ => (then == otherwise).then_some(then),
    }
}
