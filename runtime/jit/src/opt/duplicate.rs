//! Copying blocks, and two uses of it: jump threading and loop rotation.
//!
//! A value that is defined in a copied block and used elsewhere has two definitions afterwards. It is first put in a
//! slot, and promotion then rebuilds the SSA form.

use crate::ir::{Access, Block, Cfg, Class, Cond, Exit, ExitKind, Function, Loop, Mem, Op, Type, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// The most instructions in a block that is copied to thread a jump, or to rotate a loop.
const THREAD_LIMIT: usize = 4;
const ROTATE_LIMIT: usize = 12;

/// Makes each set of blocks keep its values to itself.
pub fn close_over<'a>(f: &mut Function, sets: impl IntoIterator<Item = &'a [Block]>) {
    let mut owners = SecondaryMap::<Block, usize>::new();
    for (number, set) in sets.into_iter().enumerate() {
        set.iter().for_each(|&block| owners[block] = number + 1);
    }
    let mut homes: Vec<(Value, Value)> = Vec::new();
    let mut home_of = FxHashMap::default();
    for block in Cfg::new(f).order {
        let is_foreign = |f: &Function, value: Value| ![0, owners[block]].contains(&owners[f[value].block]);
        let mut reload = |f: &mut Function, value: Value| {
            let ty = f[value].ty;
            let home = *home_of.entry(value).or_insert_with(|| {
                let slot = f.new_slot(ty.bits() / 8);
                homes.push((value, f.slot_address(slot)));
                f.slot_address(slot)
            });
            let load = f.push(block, Op::Load(Access::new(Mem::of(ty), 0, Class::STACK)), ty, &[home]);
            f[load].known = f[value].known;
            load
        };
        for value in std::mem::take(&mut f[block].insts) {
            for index in 0..f[value].args.len() {
                let arg = f.resolve(f[value].args[index]);
                f[value].args[index] = if is_foreign(f, arg) { reload(f, arg) } else { arg };
            }
            f[block].insts.push(value);
        }
        let mut exit = std::mem::take(&mut f[block].exit);
        for operand in exit.operands_mut() {
            let value = f.resolve(*operand);
            *operand = if is_foreign(f, value) { reload(f, value) } else { value };
        }
        f[block].exit = exit;
    }
    for (value, home) in homes {
        f.push(
            f[value].block,
            Op::Store(Access::new(Mem::of(f[value].ty), 0, Class::STACK)),
            Type::Void,
            &[home, value],
        );
    }
}

/// How many instructions a copy of a loop would have; `None` if it has a protected block, which has only one way in.
pub fn size_of_copy(f: &Function, cycle: &Loop) -> Option<usize> {
    let size = |&block: &Block| (!matches!(f[block].exit.kind, ExitKind::Try(_))).then(|| f[block].insts.len());
    cycle.blocks.iter().map(size).sum()
}

/// Copies blocks, given in an order where definitions come before uses. Edges between them lead to the copies, and
/// `keep_back_edges` false sends those to the first block to the original instead.
pub fn copy_blocks(f: &mut Function, blocks: &[Block], keep_back_edges: bool) -> Vec<Block> {
    let copies: Vec<Block> = blocks.iter().map(|&block| f.new_block_like(block)).collect();
    let mut values = FxHashMap::default();
    for (&block, &copy) in blocks.iter().zip(&copies) {
        for param in f[block].params.clone() {
            let new = f.add_param(copy, f[param].ty);
            f[new].known = f[param].known;
            values.insert(param, new);
        }
        for value in f[block].insts.clone() {
            let mut inst = f[value].clone();
            inst.args.iter_mut().for_each(|arg| *arg = values.get(arg).copied().unwrap_or(*arg));
            values.insert(value, f.append_unfolded(copy, inst));
        }
        let mut exit = f[block].exit.clone();
        exit.operands_mut().for_each(|operand| *operand = values.get(operand).copied().unwrap_or(*operand));
        for edge in &mut exit.edges {
            let inner = blocks.iter().position(|&block| block == edge.block).filter(|&at| at > 0 || keep_back_edges);
            edge.block = inner.map_or(edge.block, |at| copies[at]);
        }
        f[copy].exit = exit;
    }
    copies
}

/// Gives a predecessor its own copy of a block whose branch that predecessor decides.
pub fn thread_jumps(f: &mut Function, cfg: &Cfg) -> bool {
    let mut plans = Vec::new();
    for &block in &cfg.order {
        let Some((index, is_null_test)) = tested_param(f, block).filter(|_| !cfg.is_cycle_head(block)) else {
            continue;
        };
        let decides = |input: Value| match f[input].op {
            Op::Const(_) => true,
            Op::Compare(_) => is_null_test,
            _ => is_null_test && f[input].known.non_null,
        };
        let edges = cfg.predecessors(block).iter().zip(cfg.inputs(f, block, index));
        let edges: Vec<_> = edges.filter(|&(_, input)| decides(input)).map(|(&edge, _)| edge).collect();
        if !edges.is_empty() && cfg.predecessors(block).len() > 1 {
            plans.push(([block], edges));
        }
    }
    if plans.is_empty() {
        return false;
    }
    close_over(f, plans.iter().map(|(block, _)| &block[..]));
    for (block, edges) in plans {
        for (from, edge) in edges {
            let copy = copy_blocks(f, &block, false)[0];
            f[copy].cold |= f[from].cold;
            f[from].exit.edges[edge as usize].block = copy;
        }
    }
    true
}

/// The parameter that a short block branches on, and whether it is only compared with zero.
fn tested_param(f: &Function, block: Block) -> Option<(usize, bool)> {
    let data = &f[block];
    if !matches!(data.exit.kind, ExitKind::Branch | ExitKind::Switch) || !is_cheap(f, block, THREAD_LIMIT) {
        return None;
    }
    let test = &f[data.exit.args[0]];
    let (tested, is_null_test) = match test.op {
        Op::Compare(cond) => (test.args[0], f.as_constant(test.args[1])? == 0 && matches!(cond, Cond::Eq | Cond::Ne)),
        _ => (data.exit.args[0], data.exit.kind == ExitKind::Branch),
    };
    Some((data.params.iter().position(|&param| param == tested)?, is_null_test))
}

fn is_cheap(f: &Function, block: Block, limit: usize) -> bool {
    let is_small = |op: Op| {
        op.is_pure()
            || matches!(op, Op::Load(_) | Op::Store(_) | Op::NullCheck | Op::BoundsCheck { .. } | Op::Refine(_))
    };
    f[block].insts.len() <= limit && f[block].insts.iter().all(|&value| is_small(f[value].op))
}

/// Moves each loop's test from its top to its bottom, by giving the way in a copy of it.
pub fn rotate_loops(f: &mut Function, cfg: &Cfg, loops: &[Loop]) -> bool {
    let leaves = |cycle: &Loop, exit: &Exit| {
        exit.kind == ExitKind::Branch
            && exit.edges.iter().any(|edge| !cycle.contains(edge.block) && !f[edge.block].cold)
    };
    let is_top_tested = |cycle: &&Loop| {
        let only_jumps = f[cycle.latch].insts.iter().all(|&value| f[value].op == Op::Poll);
        let tests_last =
            only_jumps && matches!(*cfg.predecessors(cycle.latch), [(from, _)] if leaves(cycle, &f[from].exit));
        !f[cycle.header].cold
            && !tests_last
            && leaves(cycle, &f[cycle.header].exit)
            && is_cheap(f, cycle.header, ROTATE_LIMIT)
    };
    let chosen: Vec<&Loop> = loops.iter().filter(is_top_tested).collect();
    if chosen.is_empty() {
        return false;
    }
    close_over(f, chosen.iter().map(|cycle| &cycle.blocks[..1]));
    for cycle in chosen {
        f[cycle.preheader].exit.edges[0].block = copy_blocks(f, &[cycle.header], false)[0];
    }
    true
}
