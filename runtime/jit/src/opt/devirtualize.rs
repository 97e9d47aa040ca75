//! Binding, and perhaps inlining, the calls whose target has become known since they were imported.

use crate::context::Context;
use crate::import::{Builder, Setting};
use crate::ir::{Cfg, Function, Op, Value};
use ferrule_types::Result;

pub fn bind_calls(cx: &Context, f: &mut Function, cfg: &Cfg) -> Result<bool> {
    let is_bindable = |&value: &Value| matches!(f[value].op, Op::Call { callee, tail: false, .. } if cx.exact_target(f, callee, &f[value].args).is_some());
    let calls: Vec<Value> = cfg.order.iter().flat_map(|&block| &f[block].insts).copied().filter(is_bindable).collect();
    if calls.is_empty() {
        return Ok(false);
    }
    let settings = settings(cfg);
    let calls: Vec<_> = calls.into_iter().map(|call| (call, settings[cfg.rank(f[call].block) as usize])).collect();
    for (call, setting) in calls {
        rebuild(cx, f, call, setting)?;
    }
    Ok(true)
}

/// For each rank, whether a retreating edge spans it.
fn settings(cfg: &Cfg) -> Vec<Setting> {
    let mut reach = None;
    let setting = |&block| {
        let closing = cfg.predecessors(block).iter().filter(|&&(from, _)| cfg.retreats(from, block));
        reach = closing.map(|&(from, _)| cfg.rank(from)).max().max(reach);
        if Some(cfg.rank(block)) <= reach { Setting::Loop } else { Setting::Plain }
    };
    cfg.order.iter().map(setting).collect()
}

fn rebuild(cx: &Context, f: &mut Function, call: Value, setting: Setting) -> Result<()> {
    f.resolve_args(call);
    let inst = f[call].clone();
    let (Op::Call { callee, results, .. }, block) = (inst.op, inst.block) else { return Ok(()) };
    let Some(index) = f[block].insts.iter().position(|&value| value == call) else { return Ok(()) };
    let rest = f.split_block(block, index + 1);
    f[block].insts.pop();

    let here = f.positions[inst.position as usize];
    let mut b = Builder { cx, f, block, ended: false, here, setting };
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
