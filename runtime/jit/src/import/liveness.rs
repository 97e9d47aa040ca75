//! Where in a method's IL each variable's value may still be read.

use super::Source;
use super::spans::is_reached;
use ferrule_metadata::OpCode;
use ferrule_verifier::reader::Operand;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Liveness {
    /// For each block, those that branch to it; and, for the start of a handler, those that it protects.
    branching: Vec<Vec<usize>>,
    protected: Vec<Vec<usize>>,
    /// For each variable, the blocks that touch it, and whether they read it before they store to it.
    accesses: Vec<FxHashMap<usize, bool>>,
}

impl Liveness {
    pub fn new(source: &Source) -> Liveness {
        let body = &source.body;
        let (mut branching, mut protected) = (vec![Vec::new(); body.blocks.len()], vec![Vec::new(); body.blocks.len()]);
        let mut accesses = vec![FxHashMap::default(); source.variables.len()];
        for block in (0..body.blocks.len()).filter(|&block| is_reached(body, block)) {
            body.successors(block).filter(|&next| is_reached(body, next)).for_each(|next| branching[next].push(block));
            let instructions = body.instructions_of(block);
            for (index, instruction) in instructions.iter().enumerate() {
                let Operand::Variable(variable) = instruction.operand else { continue };
                let variable = source.variable(instruction.opcode, variable);
                let clears = |next: &ferrule_verifier::reader::Instruction| {
                    next.opcode == OpCode::Initobj
                        && matches!(next.operand, Operand::Type(ty) if ty == source.variable_type(variable))
                };
                let stores = match instruction.opcode {
                    OpCode::Ldloca => instructions.get(index + 1).is_some_and(clears),
                    opcode => matches!(opcode, OpCode::Stloc | OpCode::Starg),
                };
                accesses[variable].entry(block).or_insert(!stores);
            }
        }
        for clause in &body.clauses {
            protected[clause.handler.start].extend(clause.protected.clone());
        }
        Liveness { branching, protected, accesses }
    }

    /// The blocks at whose start a variable is live.
    pub fn blocks_needing(&self, variable: usize) -> FxHashSet<usize> {
        let accesses = &self.accesses[variable];
        let mut pending: Vec<usize> = accesses.iter().filter(|&(_, &reads)| reads).map(|(&block, _)| block).collect();
        let mut live = FxHashSet::default();
        while let Some(block) = pending.pop() {
            if live.insert(block) {
                pending.extend(self.branching[block].iter().filter(|before| !accesses.contains_key(before)));
                // An exception may come before the block's store.
                pending.extend(&self.protected[block]);
            }
        }
        live
    }
}
