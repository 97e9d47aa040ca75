//! Simplifying the flow graph.

use super::dead::remove_dead_code;
use crate::ir::{Block, Callee, Cfg, ENTRY, Exit, ExitKind, Function, Op, Region, filled};
use cranelift_entity::{EntitySet, SecondaryMap};
use ferrule_abi::Helper;

/// Leaves no aliases, dead code, constant branches, needless blocks or needless regions.
pub fn clean(f: &mut Function) -> Cfg {
    loop {
        let (blocks, _) = fold_branches(f);
        bypass_empty_blocks(f, &blocks);
        merge_blocks(f);
        let cfg = Cfg::new(f);
        remove_dead_code(f, &cfg);
        if !remove_regions(f, &cfg) {
            spread_cold(f, &cfg);
            return cfg;
        }
    }
}

/// The edge that an exit with a constant operand takes.
pub fn decided_edge(f: &Function, exit: &Exit) -> Option<usize> {
    let operand = || f.as_constant(f.resolve(exit.args[0]));
    match exit.kind {
        ExitKind::Branch => operand().map(|condition| usize::from(condition == 0)),
        ExitKind::Switch => operand().map(|number| (number as u32 as usize).min(exit.edges.len() - 1)),
        _ => None,
    }
}

/// Folds the branches that go only one way. Gives the reachable blocks, and how many edges lead to each.
fn fold_branches(f: &mut Function) -> (Vec<Block>, SecondaryMap<Block, u32>) {
    let (mut blocks, mut incoming) = (Vec::with_capacity(f.blocks.len()), filled(f.blocks.len()));
    blocks.push(ENTRY);
    let mut next = 0;
    while let Some(&block) = blocks.get(next) {
        next += 1;
        let exit = &f[block].exit;
        let same_both_ways = exit.kind == ExitKind::Branch && exit.edges[0] == exit.edges[1];
        if let Some(index) = decided_edge(f, exit).or(same_both_ways.then_some(0)) {
            f[block].exit = Exit::jump(f[block].exit.edges.swap_remove(index));
        }
        for edge in &f[block].exit.edges {
            incoming[edge.block] += 1;
            if incoming[edge.block] == 1 {
                blocks.push(edge.block);
            }
        }
    }
    (blocks, incoming)
}

fn bypass_empty_blocks(f: &mut Function, blocks: &[Block]) {
    let is_empty = |f: &Function, block: Block| f[block].insts.is_empty() && f[block].exit.kind == ExitKind::Jump;
    let mut needed = EntitySet::new();
    if blocks[1..].iter().any(|&block| is_empty(f, block) && !f[block].params.is_empty()) {
        for &block in blocks {
            let operands = f[block].insts.iter().flat_map(|&value| f[value].args.iter().copied());
            for value in operands.chain(f[block].exit.operands()).map(|value| f.resolve(value)) {
                if matches!(f[value].op, Op::Param) && f[value].block != block {
                    needed.insert(f[value].block);
                }
            }
        }
    }
    for &block in blocks {
        for index in 0..f[block].exit.edges.len() {
            // The bound is for cycles of empty blocks.
            for _ in 0..8 {
                let edge = &f[block].exit.edges[index];
                if !is_empty(f, edge.block) || needed.contains(edge.block) {
                    break;
                }
                let (params, mut onward) = (&f[edge.block].params, f[edge.block].exit.edges[0].clone());
                for arg in &mut onward.args {
                    *arg = params.iter().position(|&param| param == f.resolve(*arg)).map_or(*arg, |at| edge.args[at]);
                }
                f[block].exit.edges[index] = onward;
            }
        }
    }
}

fn merge_blocks(f: &mut Function) {
    let (blocks, incoming) = fold_branches(f);
    for block in blocks {
        while f[block].exit.kind == ExitKind::Jump {
            let next = f[block].exit.edges[0].block;
            let same_region = f.live_regions(f[block].region).next() == f.live_regions(f[next].region).next();
            if incoming[next] != 1 || next == block || !same_region && may_throw(f, next) {
                break;
            }
            let data = std::mem::take(&mut f[next]);
            let old = std::mem::replace(&mut f[block].exit, data.exit);
            for (&param, &arg) in data.params.iter().zip(&old.edges[0].args) {
                if matches!(f[param].op, Op::Param) {
                    f.replace(param, arg);
                }
            }
            f.extend_block(block, data.insts);
            f[block].cold |= data.cold && block != ENTRY;
        }
    }
}

fn may_throw(f: &Function, block: Block) -> bool {
    f[block].insts.iter().any(|&value| f[value].op.may_throw())
}

/// Drops the regions in which nothing throws, and those whose `finally` handler does nothing. A cycle may get a poll,
/// which throws.
fn remove_regions(f: &mut Function, cfg: &Cfg) -> bool {
    if f.regions.is_empty() {
        return false;
    }
    let mut throwing = EntitySet::<Region>::new();
    for &block in cfg.order.iter().filter(|&&block| may_throw(f, block) || cfg.is_cycle_head(block)) {
        throwing.extend(f.live_regions(f[block].region));
    }
    let mut changed = false;
    for &block in &cfg.order {
        if let ExitKind::Try(region) = f[block].exit.kind
            && (!throwing.contains(region) || only_resumes(f, f.regions[region].pad))
        {
            f.regions[region].live = false;
            f[block].exit = Exit::jump(f[block].exit.edges.swap_remove(0));
            changed = true;
        }
    }
    changed
}

fn only_resumes(f: &Function, pad: Block) -> bool {
    let resumes = |op| matches!(op, Op::Call { callee: Callee::Helper(Helper::ResumeUnwind), .. });
    matches!(f[pad].insts[..], [_, token, call] if f[token].op == Op::Result(1) && resumes(f[call].op))
}

/// A block is cold if it leads only to a throw, or is reached only from cold blocks.
fn spread_cold(f: &mut Function, cfg: &Cfg) {
    for &block in cfg.order[1..].iter().rev() {
        let exit = &f[block].exit;
        f[block].cold |= match exit.kind {
            ExitKind::Unreachable => {
                !f[block].insts.last().is_some_and(|&last| matches!(f[last].op, Op::Call { tail: true, .. }))
            }
            ExitKind::Return | ExitKind::Try(_) => false,
            _ => exit.edges.iter().all(|edge| f[edge.block].cold && !cfg.is_cycle_head(edge.block)),
        };
    }
    for &block in &cfg.order[1..] {
        f[block].cold |= cfg.predecessors(block).iter().all(|&(from, _)| f[from].cold || cfg.retreats(from, block));
    }
}
