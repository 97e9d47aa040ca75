//! The folding rules that need the type system.

use super::{Access, Class, Function, Inst, Known, Op, Value, fold};
use crate::context::Context;
use ferrule_types::TypeId;

/// Like [`fold`], and also decides what the known types of objects decide.
pub fn fold_typed(cx: &Context, f: &mut Function, inst: &mut Inst) -> Option<Value> {
    match inst.op {
        Op::Load(Access::RECORD) => {
            let record = cx.record(f[inst.args[0]].known.exact_type()?).ok()?;
            Some(cx.symbol(f, record))
        }
        Op::IsInstance(ty) => {
            let answer = is_instance(cx, f[inst.args[0]].known, ty);
            inst.args[0] = f.origin(inst.args[0]);
            answer.map(|answer| f.boolean(answer))
        }
        Op::Cast(ty) | Op::Refine(ty) => narrow(cx, f, inst, ty),
        Op::StoreCheck(accepting) => {
            store_is_safe(cx, f, inst.args[0], inst.args[1], accepting).then_some(inst.args[0])
        }
        _ => fold(f, inst),
    }
}

fn is_instance(cx: &Context, known: Known, ty: TypeId) -> Option<bool> {
    let assignable = cx.is_assignable(known.ty.unwrap_or(TypeId::OBJECT), ty)?;
    (assignable || known.exact).then_some(assignable)
}

fn narrow(cx: &Context, f: &Function, inst: &mut Inst, ty: TypeId) -> Option<Value> {
    let operand = inst.args[0];
    if f.as_constant(operand) == Some(0) {
        return Some(operand);
    }
    let known = f[operand].known;
    inst.known.non_null |= known.non_null;
    if is_instance(cx, known, ty) == Some(true) && (known.exact || !inst.known.exact) {
        if known.non_null == inst.known.non_null || matches!(inst.op, Op::Cast(_)) {
            return Some(operand);
        }
        inst.known = Known { non_null: true, ..known };
    }
    None
}

fn store_is_safe(cx: &Context, f: &Function, array: Value, value: Value, accepting: TypeId) -> bool {
    let loaded = &f[f.origin(value)];
    if matches!(loaded.op, Op::Load(access) if access.class == Class::element(super::Mem::Ref)) {
        let address = &f[f.resolve(loaded.args[0])];
        if matches!(address.op, Op::Index { .. }) && f.origin(address.args[0]) == f.origin(array) {
            return true;
        }
    }
    let fits = |array: TypeId| {
        array == accepting
            || cx.types.element_type(array).and_then(|ty| is_instance(cx, f[value].known, ty)) == Some(true)
    };
    loaded.op == Op::Const(0) || f[array].known.exact_type().is_some_and(fits)
}
