//! Removing unused instructions and parameters, and resolving aliases.

use crate::ir::{Cfg, ENTRY, Function, Op, Value};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

/// A parameter is searched for among this many of its block's; the rest are looked up.
const FEW_PARAMS: usize = 16;

pub fn remove_dead_code(f: &mut Function, cfg: &Cfg) {
    let live = find_live(f, cfg);
    for &block in &cfg.order {
        f[block].insts.retain(|&value| live.contains(value));
        if block == ENTRY || f[block].params.iter().all(|&param| live.contains(param)) {
            continue;
        }
        let params = std::mem::take(&mut f[block].params);
        for &(from, edge) in cfg.predecessors(block) {
            let mut params = params.iter();
            f[from].exit.edges[edge as usize].args.retain(|_| params.next().is_some_and(|&param| live.contains(param)));
        }
        f[block].params = params.into_iter().filter(|&param| live.contains(param)).collect();
    }
}

fn find_live(f: &mut Function, cfg: &Cfg) -> EntitySet<Value> {
    let mut pending = Vec::with_capacity(f.insts.len());
    let mut indices = FxHashMap::default();
    for &block in &cfg.order {
        indices.extend(f[block].params.iter().copied().zip(0..).skip(FEW_PARAMS));
        f.resolve_exit(block);
        pending.extend(&f[block].exit.args);
        pending.extend(f[block].insts.iter().filter(|&&value| !f[value].op.is_removable()));
    }
    let mut live = EntitySet::with_capacity(f.insts.len());
    while let Some(value) = pending.pop() {
        if !live.insert(value) {
            continue;
        }
        f.resolve_args(value);
        let inst = &f[value];
        pending.extend(&inst.args);
        if matches!(inst.op, Op::Param)
            && let Some(index) = f[inst.block]
                .params
                .iter()
                .take(FEW_PARAMS)
                .position(|&param| param == value)
                .or_else(|| indices.get(&value).copied())
        {
            pending.extend(cfg.inputs(f, inst.block, index));
        }
    }
    live
}
