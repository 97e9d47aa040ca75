//! Moving out of a loop what is the same in every iteration, where that is safe without a test.

use crate::context::Context;
use crate::ir::{Block, Cfg, Class, Function, Loop, Op, Value};

pub fn hoist_invariants(cx: &Context, f: &mut Function, cfg: &Cfg, loops: &[Loop]) {
    for cycle in loops.iter().filter(|cycle| !f[cycle.header].cold).collect::<Vec<_>>() {
        hoist_statics(cx, f, cfg, cycle);
        // Around a call a hoisted value would only be spilled.
        if !cycle.has_calls(f) {
            hoist_values(f, cfg, cycle);
        }
    }
}

/// Moves the chosen instructions of a block to the end of the preheader.
fn hoist(f: &mut Function, cycle: &Loop, block: Block, mut is_chosen: impl FnMut(&Function, Value) -> bool) {
    let mut insts = std::mem::take(&mut f[block].insts);
    insts.retain(|&value| {
        let moves = is_chosen(f, value);
        if moves {
            f.extend_block(cycle.preheader, vec![value]);
        }
        !moves
    });
    f[block].insts = insts;
}

/// A `beforefieldinit` initialiser may run at any time before its first use.
fn hoist_statics(cx: &Context, f: &mut Function, cfg: &Cfg, cycle: &Loop) {
    for &block in &cycle.blocks {
        if f[block].cold || f[block].region != f[cycle.preheader].region {
            continue;
        }
        hoist(f, cycle, block, |f, value| match f[value].op {
            Op::Statics { ty, has_initializer: true } => {
                cx.types.is_before_field_init(ty) && cfg.dominates(block, cycle.latch)
            }
            Op::Statics { .. } | Op::ThreadStatics(_) => true,
            _ => false,
        });
    }
}

fn hoist_values(f: &mut Function, cfg: &Cfg, cycle: &Loop) {
    let writes = writes_of(f, cycle);
    let mut checked = null_checked(f, cfg, cycle.preheader);
    for &block in &cycle.blocks {
        // Until its first effect, the header does just what the end of the preheader could.
        let mut is_first = block == cycle.header && f[block].region == f[cycle.preheader].region;
        if f[block].cold {
            continue;
        }
        hoist(f, cycle, block, |f, value| {
            let op = f[value].op;
            let moves = f[value].args.iter().all(|&arg| !cycle.contains(f[arg].block))
                && match op {
                    Op::Load(access) => {
                        !access.volatile
                            && access.class.mask() & writes == 0
                            && (is_first || is_readable(f, value, &checked))
                    }
                    Op::NullCheck | Op::BoundsCheck { .. } | Op::Cast(_) | Op::Refine(_) | Op::Check(_) => is_first,
                    _ => is_speculable(f, value),
                };
            if moves && op == Op::NullCheck {
                checked.push(f.origin(f[value].args[0]));
            }
            is_first &= moves || op.is_removable();
            moves
        });
    }
}

/// The classes that a loop may change.
pub fn writes_of(f: &Function, cycle: &Loop) -> u64 {
    cycle.blocks.iter().flat_map(|&block| &f[block].insts).fold(0, |mask, &value| mask | f[value].op.writes())
}

/// The values that have passed a null check by the end of a block.
pub fn null_checked(f: &Function, cfg: &Cfg, block: Block) -> Vec<Value> {
    let above = |&block: &Block| Some(cfg.immediate_dominator(block)).filter(|&dominator| dominator != block);
    let insts = std::iter::successors(Some(block), above).take(32).flat_map(|block| &f[block].insts);
    insts.filter(|&&value| f[value].op == Op::NullCheck).map(|&value| f.origin(f[value].args[0])).collect()
}

/// Whether an instruction that reads no memory is harmless anywhere.
pub fn is_speculable(f: &Function, value: Value) -> bool {
    match f[value].op {
        Op::Binary(op) if op.is_division() => {
            f[value].ty.is_float() || f.as_constant(f[value].args[1]).is_some_and(|divisor| divisor > 0)
        }
        op => op.is_pure(),
    }
}

/// Whether a load is sound wherever its address is defined and not null.
pub fn is_typed(f: &Function, load: Value) -> bool {
    let Op::Load(access) = f[load].op else { return false };
    let base = &f[f[load].args[0]];
    // Checked indexing starts from the array itself; unchecked stepping starts from an offset into it.
    let is_checked_element =
        matches!(base.op, Op::Index { .. }) && !matches!(f[base.args[0]].op, Op::Offset { .. } | Op::Index { .. });
    access.class.is_field()
        || access.class == Class::IMMUTABLE
        || matches!(base.op, Op::SlotAddress(_))
        || access.class.is_element() && is_checked_element
}

/// Whether a load is sound wherever its address is defined.
pub fn is_readable(f: &Function, load: Value, checked: &[Value]) -> bool {
    let base = f[load].args[0];
    is_typed(f, load) && (f[base].known.non_null || checked.contains(&f.origin(base)))
}
