//! Natural loops.

use super::{Block, Cfg, Edge, Exit, ExitKind, Function, Op, Values};
use cranelift_entity::{EntityRef, EntitySet};

/// A loop with one way in and one way back.
pub struct Loop {
    /// The block outside the loop that does nothing else but jump to the header.
    pub preheader: Block,
    pub header: Block,
    /// The block that jumps back to the header.
    pub latch: Block,
    /// In reverse postorder, so the header is first.
    pub blocks: Vec<Block>,
    pub innermost: bool,
    members: EntitySet<Block>,
}

impl Loop {
    pub fn contains(&self, block: Block) -> bool {
        self.members.contains(block)
    }

    /// The operations in the blocks that are not cold.
    pub fn warm_ops(&self, f: &Function) -> impl Iterator<Item = Op> {
        self.blocks.iter().filter(|&&block| !f[block].cold).flat_map(|&block| &f[block].insts).map(|&value| f[value].op)
    }

    pub fn has_calls(&self, f: &Function) -> bool {
        self.warm_ops(f).any(|op| matches!(op, Op::Call { .. }))
    }
}

/// Gives each loop a preheader and a latch, and lists the loops, inner ones first.
pub fn find_loops(f: &mut Function) -> (Cfg, Vec<Loop>) {
    let cfg = Cfg::new(f);
    let mut shapes = Vec::new();
    for &header in cfg.order.iter().rev() {
        let (back, entering): (Vec<_>, Vec<_>) =
            cfg.predecessors(header).iter().partition(|&&(from, _)| cfg.retreats(from, header));
        if !back.is_empty() && back.iter().all(|&(from, _)| cfg.dominates(header, from)) {
            shapes.push((funnel(f, &entering, header), header, funnel(f, &back, header)));
        }
    }
    let cfg = if shapes.is_empty() { cfg } else { Cfg::new(f) };
    let loops = shapes.into_iter().map(|(preheader, header, latch)| collect(&cfg, preheader, header, latch)).collect();
    (cfg, loops)
}

/// Leads the edges through one block that jumps to the header.
fn funnel(f: &mut Function, edges: &[(Block, u32)], header: Block) -> Block {
    if let [(only, _)] = *edges
        && f[only].exit.kind == ExitKind::Jump
        && f[only].region == f[header].region
    {
        return only;
    }
    let block = f.new_block_like(header);
    let args: Values = if let [(from, index)] = *edges {
        std::mem::take(&mut f[from].exit.edges[index as usize].args)
    } else {
        f[header].params.clone().into_iter().map(|param| f.add_param(block, f[param].ty)).collect()
    };
    f[block].exit = Exit::jump(Edge { block: header, args });
    for &(from, index) in edges {
        f[from].exit.edges[index as usize].block = block;
    }
    block
}

fn collect(cfg: &Cfg, preheader: Block, header: Block, latch: Block) -> Loop {
    let mut members = EntitySet::with_capacity(latch.index() + 1);
    members.insert(header);
    let mut blocks = vec![header];
    let mut pending = vec![latch];
    while let Some(block) = pending.pop() {
        if members.insert(block) {
            blocks.push(block);
            pending.extend(cfg.predecessors(block).iter().map(|&(from, _)| from));
        }
    }
    blocks.sort_unstable_by_key(|&block| cfg.rank(block));
    let innermost = !blocks[1..].iter().any(|&block| cfg.is_cycle_head(block));
    Loop { preheader, header, latch, blocks, innermost, members }
}
