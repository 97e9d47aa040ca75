//! Turning short branches into conditional moves.

use super::hoist::is_speculable;
use crate::ir::{Block, Cfg, Edge, Exit, ExitKind, Function, Op};

/// The most instructions that an arm may have, and the most values that may differ.
const LIMIT: usize = 2;
/// The same for a branch that goes both ways often, and so may be hard to predict.
const LIMIT_IF_EVEN: usize = 4;

pub fn convert_branches(f: &mut Function, cfg: &Cfg) -> bool {
    cfg.order.iter().fold(false, |changed, &block| convert(f, cfg, block) | changed)
}

fn convert(f: &mut Function, cfg: &Cfg, block: Block) -> bool {
    let exit = &f[block].exit;
    if exit.kind != ExitKind::Branch || f[block].cold {
        return false;
    }
    let limit = match exit.odds.map(|odds| odds.min(1.0 - odds)) {
        // A branch that is predicted costs less than waiting for its condition.
        Some(..0.02) => return false,
        Some(0.2..) => LIMIT_IF_EVEN,
        _ => LIMIT,
    };
    let condition = exit.args[0];
    let [(then_arm, mut then), (other_arm, otherwise)] = [0, 1].map(|index| follow(f, cfg, &exit.edges[index], limit));
    let differing = || then.args.iter().zip(&otherwise.args).filter(|(left, right)| left != right);
    if then.block != otherwise.block || differing().count() > limit || differing().any(|(&arg, _)| f[arg].ty.is_float())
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
fn follow(f: &Function, cfg: &Cfg, edge: &Edge, limit: usize) -> (Option<Block>, Edge) {
    let arm = &f[edge.block];
    let is_cheap =
        arm.insts.len() <= limit && arm.insts.iter().all(|&value| is_speculable(f, value) && !f[value].ty.is_float());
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
