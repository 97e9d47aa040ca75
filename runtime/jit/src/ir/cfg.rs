//! The flow graph of a function: order, predecessors and dominators.

use super::{Block, ENTRY, Function, Value};
use cranelift_entity::EntityRef;
use smallvec::{SmallVec, smallvec};

/// An edge, as its source block and its index among that block's edges.
pub type Incoming = (Block, u32);

/// A snapshot of the reachable blocks. Blocks made later are unknown to it.
pub struct Cfg {
    /// Reverse postorder.
    pub order: Vec<Block>,
    nodes: Vec<Node>,
}

#[derive(Clone)]
struct Node {
    rank: u32,
    predecessors: SmallVec<[Incoming; 2]>,
    dominator: Block,
    /// The block's place in a preorder walk of the dominator tree, and the size of its subtree.
    preorder: u32,
    descendants: u32,
}

const UNREACHED: u32 = u32::MAX;

impl Cfg {
    pub fn new(f: &Function) -> Cfg {
        let blank =
            Node { rank: UNREACHED, predecessors: SmallVec::new(), dominator: ENTRY, preorder: 0, descendants: 1 };
        let mut cfg = Cfg { order: Vec::with_capacity(f.blocks.len()), nodes: vec![blank; f.blocks.len()] };
        cfg.find_order(f);
        for &block in &cfg.order {
            for (index, edge) in f[block].exit.edges.iter().enumerate() {
                cfg.nodes[edge.block.index()].predecessors.push((block, index as u32));
            }
        }
        cfg.find_dominators();
        cfg.number_tree();
        cfg
    }

    pub fn predecessors(&self, block: Block) -> &[Incoming] {
        &self.nodes[block.index()].predecessors
    }

    /// The values that reach a block's parameter.
    pub fn inputs(&self, f: &Function, block: Block, index: usize) -> impl Iterator<Item = Value> {
        self.predecessors(block)
            .iter()
            .map(move |&(from, edge)| f.resolve(f[from].exit.edges[edge as usize].args[index]))
    }

    pub fn rank(&self, block: Block) -> u32 {
        self.nodes[block.index()].rank
    }

    /// Whether an edge closes a cycle.
    pub fn retreats(&self, from: Block, to: Block) -> bool {
        self.rank(to) <= self.rank(from)
    }

    pub fn is_cycle_head(&self, block: Block) -> bool {
        self.predecessors(block).iter().any(|&(from, _)| self.retreats(from, block))
    }

    pub fn immediate_dominator(&self, block: Block) -> Block {
        self.nodes[block.index()].dominator
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (above, below) = (&self.nodes[above.index()], &self.nodes[below.index()]);
        below.preorder.wrapping_sub(above.preorder) < above.descendants
    }

    /// The blocks in a preorder walk of the dominator tree, siblings in reverse postorder.
    pub fn dominator_order(&self) -> Vec<Block> {
        let mut order = self.order.clone();
        for &block in &self.order {
            order[self.nodes[block.index()].preorder as usize] = block;
        }
        order
    }

    fn find_order(&mut self, f: &Function) {
        let mut stack: SmallVec<[_; 32]> = smallvec![(ENTRY, f[ENTRY].exit.edges.len())];
        self.nodes[ENTRY.index()].rank = 0;
        while let Some((block, remaining)) = stack.last_mut() {
            if *remaining == 0 {
                self.order.push(*block);
                stack.pop();
                continue;
            }
            *remaining -= 1;
            let next = f[*block].exit.edges[*remaining].block;
            if std::mem::replace(&mut self.nodes[next.index()].rank, 0) == UNREACHED {
                stack.push((next, f[next].exit.edges.len()));
            }
        }
        self.order.reverse();
        for (rank, block) in self.order.iter().enumerate() {
            self.nodes[block.index()].rank = rank as u32;
        }
    }

    /// Cooper, Harvey and Kennedy's iteration. The first round leaves out retreating edges, which matter only in
    /// irreducible graphs.
    fn find_dominators(&mut self) {
        let mut first_round = true;
        loop {
            let mut again = false;
            for index in 1..self.order.len() {
                let block = self.order[index];
                let mut dominator = None;
                // Latest first, so that the end of a long chain of tests climbs that chain only once.
                for &(from, _) in self.predecessors(block).iter().rev() {
                    if first_round && self.retreats(from, block) {
                        again = true;
                    } else {
                        dominator = Some(dominator.map_or(from, |other| self.common_dominator(from, other)));
                    }
                }
                let dominator = dominator.unwrap_or(ENTRY);
                again |=
                    std::mem::replace(&mut self.nodes[block.index()].dominator, dominator) != dominator && !first_round;
            }
            if !again {
                return;
            }
            first_round = false;
        }
    }

    fn common_dominator(&self, mut left: Block, mut right: Block) -> Block {
        while left != right {
            if self.rank(left) > self.rank(right) {
                left = self.immediate_dominator(left);
            } else {
                right = self.immediate_dominator(right);
            }
        }
        left
    }

    fn number_tree(&mut self) {
        for block in self.order[1..].iter().rev() {
            let Node { dominator, descendants, .. } = self.nodes[block.index()];
            self.nodes[dominator.index()].descendants += descendants;
        }
        let mut next_child: SmallVec<[u32; 32]> = smallvec![1; self.nodes.len()];
        for block in &self.order[1..] {
            let node = &mut self.nodes[block.index()];
            node.preorder = next_child[node.dominator.index()];
            next_child[node.dominator.index()] += node.descendants;
            next_child[block.index()] = node.preorder + 1;
        }
    }
}
