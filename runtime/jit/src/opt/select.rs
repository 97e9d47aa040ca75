//! Turning short branches into conditional moves.

use crate::ir::{Block, Cfg, Edge, Exit, ExitKind, Function, Op};

/// The most instructions that an arm may have, and the most values that may differ.
const MAX_ARM: usize = 2;
const MAX_SELECTS: usize = 2;

pub fn convert_branches(f: &mut Function, cfg: &Cfg) -> bool {
    cfg.order.iter().fold(false, |changed, &block| convert(f, cfg, block) | changed)
}

fn convert(f: &mut Function, cfg: &Cfg, block: Block) -> bool {
    let exit = &f[block].exit;
    if exit.kind != ExitKind::Branch || f[block].cold {
        return false;
    }
    let condition = exit.args[0];
    let [(then_arm, mut then), (other_arm, otherwise)] = [0, 1].map(|index| follow(f, cfg, &exit.edges[index]));
    let differing = || then.args.iter().zip(&otherwise.args).filter(|(left, right)| left != right);
    if then.block != otherwise.block
        || differing().count() > MAX_SELECTS
        || differing().any(|(&arg, _)| f[arg].ty.is_float())
    {
        return false;
    }
    for arm in [then_arm, other_arm].into_iter().flatten() {
        let insts = std::mem::take(&mut f[arm].insts);
        f.extend_block(block, insts);
    }
    for (arg, &other) in then.args.iter_mut().zip(&otherwise.args) {
        *arg = f.push(block, Op::Select, f[*arg].ty, &[condition, *arg, other]);
    }
    f[block].exit = Exit::jump(then);
    true
}

/// Looks past a block that is cheap and safe to run whether or not it is chosen.
fn follow(f: &Function, cfg: &Cfg, edge: &Edge) -> (Option<Block>, Edge) {
    let arm = &f[edge.block];
    let is_cheap =
        arm.insts.len() <= MAX_ARM && arm.insts.iter().all(|&value| f[value].op.is_pure() && !f[value].ty.is_float());
    if is_cheap
        && !arm.cold
        && arm.params.is_empty()
        && arm.exit.kind == ExitKind::Jump
        && cfg.predecessors(edge.block).len() == 1
    {
        (Some(edge.block), arm.exit.edges[0].clone())
    } else {
        (None, edge.clone())
    }
}
