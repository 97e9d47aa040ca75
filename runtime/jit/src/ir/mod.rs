//! The SSA form between IL and CLIF.
//!
//! An instruction and its result are one [`Value`]. Blocks take parameters in place of phis. Checks are explicit
//! instructions, and whatever is safe only after a type or bounds test takes that test's result as an operand, so it
//! cannot be moved above it. Constants and other [floating](Op::is_floating) values belong to no block.
//!
//! A protected region is entered through an [`ExitKind::Try`], whose second edge leads to the landing pad. That edge
//! stands for every throw in the region: the pad sees only values made before the region, and unknown memory.

mod cfg;
mod display;
mod fold;
mod loops;
mod objects;
mod op;

pub use cfg::Cfg;
pub use fold::fold;
pub use loops::{Loop, find_loops};
pub use objects::fold_typed;
pub use op::{Access, Atomic, Binary, Callee, Class, Cond, Mem, Op, Results, Type, Unary, Vector};

use crate::{Position, Symbol};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use ferrule_types::TypeId;
use ferrule_verifier::reader::Body;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// An instruction, and the value that it makes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "v");

/// A basic block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "b");

/// A piece of the stack frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot(u32);
entity_impl!(Slot, "s");

/// The code that one handler protects.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region(u32);
entity_impl!(Region, "r");

/// A short list of operands.
pub type Values = SmallVec<[Value; 4]>;

/// A side table with so many default entries. Growing one entry by entry costs more than a short pass does.
pub fn filled<K: EntityRef, V: Clone + Default>(length: usize) -> SecondaryMap<K, V> {
    let mut table = SecondaryMap::new();
    table.resize(length);
    table
}

/// The first block. Its parameters are the function's, and nothing jumps to it.
pub const ENTRY: Block = Block(0);

/// A method with all that was inlined into it, or a filter.
pub struct Function {
    pub insts: PrimaryMap<Value, Inst>,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub slots: PrimaryMap<Slot, SlotData>,
    pub regions: PrimaryMap<Region, RegionData>,
    pub positions: Vec<Position>,
    pub results: Results,
    floating: FxHashMap<(Op, Type), Value>,
}

#[derive(Clone)]
pub struct Inst {
    pub op: Op,
    pub ty: Type,
    pub args: Values,
    pub block: Block,
    /// An index into [`Function::positions`].
    pub position: u32,
    pub known: Known,
}

/// What holds for a reference or address wherever it is used.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Known {
    /// The object, if there is one, is an instance of this type.
    pub ty: Option<TypeId>,
    /// It is of no derived type.
    pub exact: bool,
    pub non_null: bool,
    /// The length of an array or string.
    pub length: Option<u32>,
}

impl Known {
    pub const NON_NULL: Known = Known { ty: None, exact: false, non_null: true, length: None };

    /// An object of just this type.
    pub fn exactly(ty: TypeId) -> Known {
        Known { ty: Some(ty), exact: true, ..Known::NON_NULL }
    }

    /// The object's type, if only one is possible.
    pub fn exact_type(self) -> Option<TypeId> {
        self.ty.filter(|_| self.exact)
    }
}

#[derive(Clone, Default)]
pub struct BlockData {
    pub params: Values,
    pub insts: Vec<Value>,
    pub exit: Exit,
    /// The innermost region around the block.
    pub region: Option<Region>,
    pub cold: bool,
    /// For a block of a loop, where it starts: an index into [`Function::positions`]. The polls that lead to it take it.
    pub position: u32,
}

/// How a block ends.
#[derive(Clone, Default)]
pub struct Exit {
    pub kind: ExitKind,
    pub args: Values,
    pub edges: SmallVec<[Edge; 2]>,
    /// The share of its runs in which a branch took its first edge, if that was counted.
    pub odds: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExitKind {
    /// Follows a throw or a tail call.
    #[default]
    Unreachable,
    Jump,
    /// Takes the first edge if the operand is 1, and the second if it is 0.
    Branch,
    /// Takes the edge that the operand numbers, or else the last.
    Switch,
    Return,
    /// Takes the first edge, into the region. The second leads to the landing pad.
    Try(Region),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Edge {
    pub block: Block,
    pub args: Values,
}

impl From<Block> for Edge {
    fn from(block: Block) -> Edge {
        Edge { block, args: Values::new() }
    }
}

impl Exit {
    pub fn jump(edge: impl Into<Edge>) -> Exit {
        Exit { kind: ExitKind::Jump, edges: smallvec![edge.into()], ..Exit::default() }
    }

    pub fn branch(condition: Value, then: impl Into<Edge>, otherwise: impl Into<Edge>) -> Exit {
        let edges = smallvec![then.into(), otherwise.into()];
        Exit { kind: ExitKind::Branch, args: smallvec![condition], edges, odds: None }
    }

    /// Every value that the exit uses, on its edges too.
    pub fn operands(&self) -> impl Iterator<Item = Value> {
        self.args.iter().chain(self.edges.iter().flat_map(|edge| &edge.args)).copied()
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.args.iter_mut().chain(self.edges.iter_mut().flat_map(|edge| &mut edge.args))
    }
}

#[derive(Clone, Copy)]
pub struct SlotData {
    pub size: u32,
    /// A filter or the collector looks at the slot, so it must stay in memory.
    pub observed: bool,
}

#[derive(Clone, Copy)]
pub struct RegionData {
    pub parent: Option<Region>,
    pub handler: Handler,
    pub pad: Block,
    /// Cleared once the handler proves empty or unreachable.
    pub live: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handler {
    Catch(TypeId),
    /// The filter of the clause with this index.
    Filter(u32),
    Finally,
}

impl std::ops::Index<Value> for Function {
    type Output = Inst;

    fn index(&self, value: Value) -> &Inst {
        &self.insts[value]
    }
}

impl std::ops::IndexMut<Value> for Function {
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.insts[value]
    }
}

impl std::ops::Index<Block> for Function {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl std::ops::IndexMut<Block> for Function {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}

impl Inst {
    pub fn new(op: Op, ty: Type, args: &[Value]) -> Inst {
        Inst { op, ty, args: Values::from_slice(args), block: ENTRY, position: 0, known: Known::default() }
    }

    /// Makes this another operation with the same result.
    pub fn become_(&mut self, op: Op, args: &[Value]) {
        self.op = op;
        self.args = Values::from_slice(args);
    }
}

impl Function {
    /// An empty function, with room for what a body of IL usually becomes.
    pub fn with_room_for(body: &Body) -> Function {
        Function {
            insts: PrimaryMap::with_capacity(2 * body.instructions.len() + 16),
            blocks: PrimaryMap::with_capacity(3 * body.blocks.len() + 8),
            slots: PrimaryMap::new(),
            regions: PrimaryMap::new(),
            positions: Vec::with_capacity(body.instructions.len() / 2 + 1),
            results: Results::default(),
            floating: FxHashMap::with_capacity_and_hasher(14, Default::default()),
        }
    }

    pub fn new_block(&mut self, region: Option<Region>, cold: bool) -> Block {
        self.blocks.push(BlockData { region, cold, ..BlockData::default() })
    }

    /// A new block in the same region and position as another, and as cold.
    pub fn new_block_like(&mut self, model: Block) -> Block {
        let BlockData { region, cold, position, .. } = self[model];
        self.blocks.push(BlockData { region, cold, position, ..BlockData::default() })
    }

    /// Adds an instruction without a position or known facts to the end of a block.
    pub fn push(&mut self, block: Block, op: Op, ty: Type, args: &[Value]) -> Value {
        self.append(block, Inst::new(op, ty, args))
    }

    pub fn new_slot(&mut self, size: u32) -> Slot {
        self.slots.push(SlotData { size, observed: false })
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let value = self.create(block, Op::Param, ty, &[]);
        self[block].params.push(value);
        value
    }

    /// Makes an instruction that the caller will put in the block's list.
    pub fn create(&mut self, block: Block, op: Op, ty: Type, args: &[Value]) -> Value {
        self.insts.push(Inst { block, ..Inst::new(op, ty, args) })
    }

    /// Adds an instruction to the end of a block, unless it folds to a value that exists.
    pub fn append(&mut self, block: Block, mut inst: Inst) -> Value {
        if let Some(value) = fold(self, &mut inst) {
            return value;
        }
        self.append_unfolded(block, inst)
    }

    pub fn append_unfolded(&mut self, block: Block, inst: Inst) -> Value {
        let value = self.insts.push(Inst { block, ..inst });
        let insts = &mut self[block].insts;
        if insts.capacity() == 0 {
            insts.reserve(16);
        }
        insts.push(value);
        value
    }

    /// The one value for a [floating](Op::is_floating) operation.
    pub fn floating(&mut self, op: Op, ty: Type) -> Value {
        *self.floating.entry((op, ty)).or_insert_with(|| {
            let known = Known {
                non_null: !matches!(op, Op::Const(0) | Op::Symbol(Symbol::Assignable(..))),
                ..Known::default()
            };
            self.insts.push(Inst { known, ..Inst::new(op, ty, &[]) })
        })
    }

    /// An integer, wrapped to its type, or the bits of a float.
    pub fn constant(&mut self, ty: Type, bits: i64) -> Value {
        self.floating(Op::Const(if ty.bits() == 32 { i64::from(bits as i32) } else { bits }), ty)
    }

    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = if ty == Type::F32 { i64::from((value as f32).to_bits()) } else { value.to_bits() as i64 };
        self.constant(ty, bits)
    }

    pub fn boolean(&mut self, value: bool) -> Value {
        self.constant(Type::I32, value.into())
    }

    pub fn slot_address(&mut self, slot: Slot) -> Value {
        self.floating(Op::SlotAddress(slot), Type::I64)
    }

    /// The bits of a constant.
    pub fn as_constant(&self, value: Value) -> Option<i64> {
        if let Op::Const(bits) = self[value].op { Some(bits) } else { None }
    }

    /// Splits an integer into another value and a constant added to it.
    pub fn as_sum(&self, value: Value) -> (Value, i64) {
        match self[value].op {
            Op::Binary(Binary::Add) => match self.as_constant(self[value].args[1]) {
                Some(addend) => (self[value].args[0], addend),
                None => (value, 0),
            },
            _ => (value, 0),
        }
    }

    /// Makes every use of a value stand for another, once [resolved](Self::resolve).
    pub fn replace(&mut self, old: Value, new: Value) {
        self[old].become_(Op::Alias, &[new]);
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias) {
            value = self[value].args[0];
        }
        value
    }

    /// Looks through the instructions that hand on their operand once it has passed a test.
    pub fn origin(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias | Op::Refine(_) | Op::Cast(_) | Op::BoundsCheck { .. }) {
            value = self[value].args[0];
        }
        value
    }

    pub fn resolve_args(&mut self, value: Value) {
        for index in 0..self[value].args.len() {
            self[value].args[index] = self.resolve(self[value].args[index]);
        }
    }

    pub fn resolve_exit(&mut self, block: Block) {
        let insts = &self.insts;
        for operand in self.blocks[block].exit.operands_mut() {
            while matches!(insts[*operand].op, Op::Alias) {
                *operand = insts[*operand].args[0];
            }
        }
    }

    /// The live regions from this one outwards.
    pub fn live_regions(&self, innermost: Option<Region>) -> impl Iterator<Item = Region> {
        std::iter::successors(innermost, |&region| self.regions[region].parent).filter(|&r| self.regions[r].live)
    }

    /// Moves the instructions from an index on, and the exit, to a new block. The old block is left open.
    pub fn split_block(&mut self, block: Block, index: usize) -> Block {
        let rest = self.new_block_like(block);
        let insts = self[block].insts.split_off(index);
        self.extend_block(rest, insts);
        self[rest].exit = std::mem::take(&mut self[block].exit);
        rest
    }

    /// Moves instructions, which no block lists any more, to the end of a block.
    pub fn extend_block(&mut self, block: Block, insts: Vec<Value>) {
        for &value in &insts {
            self[value].block = block;
        }
        self[block].insts.extend(insts);
    }
}
