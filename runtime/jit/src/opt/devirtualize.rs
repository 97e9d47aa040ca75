//! Binding, and perhaps inlining, the calls whose target has become known since they were imported.

use crate::context::Context;
use crate::import::Builder;
use crate::ir::{Cfg, Function, Op, Value};
use ferrule_types::Result;

pub fn bind_calls(cx: &Context, f: &mut Function, cfg: &Cfg) -> Result<bool> {
    let is_bindable = |&value: &Value| matches!(f[value].op, Op::Call { callee, tail: false, .. } if cx.exact_target(f, callee, &f[value].args).is_some());
    let calls: Vec<Value> = cfg.order.iter().flat_map(|&block| &f[block].insts).copied().filter(is_bindable).collect();
    if calls.is_empty() {
        return Ok(false);
    }
    let spans: Vec<_> =
        (cfg.order.iter().flat_map(|&to| cfg.predecessors(to).iter().map(move |&(from, _)| (from, to))))
            .map(|(from, to)| cfg.rank(to)..=cfg.rank(from))
            .collect();
    let in_loop: Vec<bool> =
        calls.iter().map(|&call| spans.iter().any(|span| span.contains(&cfg.rank(f[call].block)))).collect();
    for (call, in_loop) in calls.into_iter().zip(in_loop) {
        rebuild(cx, f, call, in_loop)?;
    }
    Ok(true)
}

fn rebuild(cx: &Context, f: &mut Function, call: Value, in_loop: bool) -> Result<()> {
    f.resolve_args(call);
    let inst = f[call].clone();
    let (Op::Call { callee, results, .. }, block) = (inst.op, inst.block) else { return Ok(()) };
    let Some(index) = f[block].insts.iter().position(|&value| value == call) else { return Ok(()) };
    let rest = f.split_block(block, index + 1);
    f[block].insts.pop();

    let here = f.positions[inst.position as usize];
    let mut b = Builder { cx, f, block, ended: false, here, in_loop };
    let bound = b.dispatch_known(callee, results, inst.args)?;
    b.jump_and_enter(rest);
    for value in f[rest].insts.clone().into_iter().chain([call]) {
        let index = match f[value].op {
            Op::Result(index) if f[value].args[0] == call => index.into(),
            _ if value == call => 0,
            _ => continue,
        };
        if let Some(&result) = bound.get(index) {
            if matches!(f[result].op, Op::Call { .. } | Op::Result(_)) && f[result].known.ty.is_none() {
                f[result].known = f[value].known;
            }
            f.replace(value, result);
        }
    }
    Ok(())
}
