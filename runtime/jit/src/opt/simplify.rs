//! One walk down the dominator tree that folds, numbers values, forwards loads and removes checks.

use super::clean::decided_edge;
use super::facts::{self, Facts, Range};
use crate::context::Context;
use crate::ir::{
    Access, Binary, Block, Cfg, Class, Cond, ENTRY, ExitKind, Function, Inst, Known, Op, Type, Unary, Value, Values,
    fold_typed,
};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How many memory contents are remembered, and how many blocks are searched for what may change them.
const MAX_CONTENTS: usize = 24;
const MAX_SEARCH: usize = 100;

/// Tells whether a branch was decided.
pub fn simplify(cx: &Context, f: &mut Function, cfg: &Cfg) -> bool {
    let mut writes = SecondaryMap::with_capacity(f.blocks.len());
    for &block in &cfg.order {
        writes[block] = f[block].insts.iter().fold(0, |mask, &value| mask | f[value].op.writes());
    }
    let numbered = FxHashMap::with_capacity_and_hasher(f.insts.len() / 2, Default::default());
    let mut walk = Walk {
        cx,
        f,
        cfg,
        writes,
        numbered,
        facts: Facts::default(),
        contents: Vec::new(),
        ends: SecondaryMap::new(),
        block: ENTRY,
    };
    cfg.dominator_order().into_iter().fold(false, |decided, block| walk.visit(block) | decided)
}

struct Walk<'a> {
    cx: &'a Context<'a>,
    f: &'a mut Function,
    cfg: &'a Cfg,
    /// The classes that each block may change.
    writes: SecondaryMap<Block, u64>,
    numbered: FxHashMap<(Op, Type, Values), Value>,
    facts: Facts,
    contents: Vec<Content>,
    /// What holds at the end of each block that has proved reachable.
    ends: SecondaryMap<Block, Option<State>>,
    block: Block,
}

/// The latest fact, and the contents of memory.
type State = (Option<usize>, Vec<Content>);

/// What a location is known to hold.
#[derive(Clone, Copy)]
struct Content {
    base: Value,
    access: Access,
    value: Value,
}

impl Walk<'_> {
    fn visit(&mut self, block: Block) -> bool {
        self.block = block;
        if block != ENTRY && !self.enter(block) {
            return false;
        }
        let mut insts = std::mem::take(&mut self.f[block].insts);
        insts.retain(|&value| self.instruction(value));
        self.writes[block] = insts.iter().fold(0, |mask, &value| mask | self.f[value].op.writes());
        self.f[block].insts = insts;
        self.exit(block);
        self.ends[block] = Some((self.facts.latest, std::mem::take(&mut self.contents)));
        decided_edge(self.f, &self.f[block].exit).is_some()
    }

    /// Sets up what holds at a block's start. False if nothing reaches it any more.
    fn enter(&mut self, block: Block) -> bool {
        let (f, cfg) = (&*self.f, self.cfg);
        let may_be_taken = |&(from, edge): &(Block, u32)| match self.ends[from] {
            Some(_) => decided_edge(f, &f[from].exit).is_none_or(|taken| taken == edge as usize),
            None => cfg.retreats(from, block) && !cfg.dominates(block, from),
        };
        let edges: SmallVec<[_; 4]> = cfg.predecessors(block).iter().copied().filter(may_be_taken).collect();
        let dominator = cfg.immediate_dominator(block);
        let Some((facts, contents)) = self.ends[dominator].clone().filter(|_| !edges.is_empty()) else { return false };
        (self.facts.latest, self.contents) = (facts, contents);
        if let [(from, edge)] = *cfg.predecessors(block) {
            if f[from].exit.kind == ExitKind::Branch {
                let condition = f[from].exit.args[0];
                self.facts.assume_condition(self.f, condition, edge == 0);
            }
        } else if !self.contents.is_empty() {
            self.forget(self.writes_between(dominator, block));
        }
        for index in 0..self.f[block].params.len() {
            if self.f[self.f[block].params[index]].op != Op::Param {
                continue;
            }
            if cfg.is_cycle_head(block) { self.loop_param(index) } else { self.param(index, &edges) }
        }
        true
    }

    fn writes_between(&self, dominator: Block, block: Block) -> u64 {
        let (mut mask, mut seen, mut pending) = (0, EntitySet::new(), SmallVec::<[Block; 16]>::from_slice(&[block]));
        for _ in 0..MAX_SEARCH {
            let Some(next) = pending.pop().filter(|_| mask != u64::MAX) else { return mask };
            for &(from, _) in self.cfg.predecessors(next) {
                if from != dominator && seen.insert(from) {
                    mask |= self.writes[from];
                    pending.push(from);
                }
            }
        }
        u64::MAX
    }

    fn forget(&mut self, classes: u64) {
        self.contents.retain(|content| content.access.class.mask() & classes == 0);
    }

    fn param(&mut self, index: usize, edges: &[(Block, u32)]) {
        let f = &mut *self.f;
        let param = f[self.block].params[index];
        let inputs: Values =
            edges.iter().map(|&(from, edge)| f.resolve(f[from].exit.edges[edge as usize].args[index])).collect();
        if inputs.iter().all(|&input| input == inputs[0]) {
            return f.replace(param, inputs[0]);
        }
        if let Some(range) = inputs.iter().map(|&input| self.facts.range(f, input)).reduce(facts::union) {
            self.facts.set_range(param, range);
        }
        let objects = || inputs.iter().filter(|&&input| f.as_constant(input) != Some(0)).map(|&input| f[input].known);
        let mut known = Known { non_null: inputs.iter().all(|&input| f[input].known.non_null), ..f[param].known };
        if let Some(ty) =
            objects().next().and_then(|first| first.ty).filter(|&ty| objects().all(|other| other.ty == Some(ty)))
        {
            (known.ty, known.exact) = (Some(ty), objects().all(|object| object.exact));
        }
        f[param].known = known;
    }

    /// A counter that starts somewhere and steps one way without wrapping stays on that side of its start.
    fn loop_param(&mut self, index: usize) {
        let (f, cfg, header) = (&*self.f, self.cfg, self.block);
        let param = f[header].params[index];
        if f[param].ty != Type::I32 {
            return;
        }
        let mut range: Option<Range> = None;
        let (mut rises, mut falls) = (false, false);
        for (&(from, _), input) in cfg.predecessors(header).iter().zip(cfg.inputs(f, header, index)) {
            if !cfg.dominates(header, from) {
                let start = self.facts.range(f, input);
                range = Some(range.map_or(start, |range| facts::union(range, start)));
            } else if input != param {
                let Some(step) = self.guarded_step(param, input) else { return };
                (rises, falls) = (rises || step > 0, falls || step < 0);
            }
        }
        if let Some((least, greatest)) = range {
            let (min, max) = Type::I32.limits();
            self.facts.set_range(param, (if falls { min } else { least }, if rises { max } else { greatest }));
        }
    }

    /// The constant by which `next` exceeds `param`, if a test on the way shows that it cannot wrap.
    fn guarded_step(&self, param: Value, next: Value) -> Option<i64> {
        let f = &*self.f;
        let (Op::Binary(op @ (Binary::Add | Binary::Sub)), &[base, step]) = (f[next].op, &f[next].args[..]) else {
            return None;
        };
        let step = f.as_constant(f.resolve(step)).filter(|_| f.resolve(base) == param)?
            * if op == Binary::Add { 1 } else { -1 };
        let below_header = |&block: &Block| block != self.block && block != ENTRY;
        let chain = std::iter::successors(Some(f[next].block), |&block| Some(self.cfg.immediate_dominator(block)));
        let guards = |block: Block| {
            let [(from, edge)] = *self.cfg.predecessors(block) else { return None };
            let test = &f[f.resolve(*f[from].exit.args.first().filter(|_| f[from].exit.kind == ExitKind::Branch)?)];
            let Op::Compare(cond) = test.op else { return None };
            let cond = if edge == 0 { cond } else { cond.negated(Type::I32) };
            let (cond, bound) = match (f.resolve(test.args[0]), f.resolve(test.args[1])) {
                (left, right) if left == param => (cond, right),
                (left, right) if right == param => (cond.swapped(), left),
                _ => return None,
            };
            let (least, greatest) = if f[bound].op == Op::Load(Access::LENGTH) {
                (0, ferrule_abi::array::MAX_LENGTH.into())
            } else {
                self.facts.range(f, bound)
            };
            let extreme = match cond {
                Cond::Lt if step > 0 => greatest - 1,
                Cond::ULt if step > 0 && least >= 0 => greatest - 1,
                Cond::Le if step > 0 => greatest,
                Cond::Gt if step < 0 => least + 1,
                Cond::Ge if step < 0 => least,
                _ => return None,
            };
            i32::try_from(extreme + step).ok().map(|_| step)
        };
        chain.take_while(below_header).take(MAX_SEARCH).find_map(guards)
    }

    /// False if the instruction is no longer needed.
    fn instruction(&mut self, value: Value) -> bool {
        if matches!(self.f[value].op, Op::Alias) {
            return false;
        }
        self.f.resolve_args(value);
        let mut inst = self.f[value].clone();
        let equal = fold_typed(self.cx, self.f, &mut inst)
            .or_else(|| self.through_memory(value, &mut inst))
            .or_else(|| self.by_facts(&mut inst))
            .or_else(|| self.number(value, &inst));
        if let Some(equal) = equal {
            self.f.replace(value, equal);
            return false;
        }
        match inst.op {
            Op::BoundsCheck { .. } => self.facts.assume(self.f, Cond::ULt, inst.args[0], inst.args[1]),
            Op::Check(_) => self.facts.assume_condition(self.f, inst.args[0], false),
            Op::Store(_) => {}
            op => self.forget(op.writes()),
        }
        self.f[value] = inst;
        self.facts.learn(self.f, value);
        true
    }

    fn through_memory(&mut self, value: Value, inst: &mut Inst) -> Option<Value> {
        let (Op::Load(access) | Op::Store(access)) = inst.op else { return None };
        let base = self.f.origin(inst.args[0]);
        if let Op::Store(_) = inst.op {
            if access.class == Class::IMMUTABLE {
                self.numbered.insert((Op::Load(access), access.mem.ty(), Values::from_slice(&[base])), inst.args[1]);
            }
            let survives = |old: &Content| match old.base == base {
                true => !old.access.overlaps(access),
                false => old.access.class.mask() & access.class.mask() == 0,
            };
            self.contents.retain(survives);
            self.remember(Content { base, access, value: inst.args[1] });
            return None;
        }
        let is_same =
            |old: &&Content| old.base == base && old.access.span() == access.span() && old.access.mem.ty() == inst.ty;
        let Some(content) = self.contents.iter().find(is_same).filter(|_| !access.volatile) else {
            self.remember(Content { base, access, value });
            return None;
        };
        if access.mem.size() >= 4 {
            return Some(content.value);
        }
        inst.become_(Op::Unary(Unary::Narrow(access.mem)), &[content.value]);
        fold_typed(self.cx, self.f, inst)
    }

    fn remember(&mut self, content: Content) {
        if !content.access.volatile && content.access.class != Class::IMMUTABLE {
            if self.contents.len() == MAX_CONTENTS {
                self.contents.remove(0);
            }
            self.contents.push(content);
        }
    }

    fn by_facts(&mut self, inst: &mut Inst) -> Option<Value> {
        let first = *inst.args.first().filter(|&&first| !self.f[first].ty.is_float())?;
        let range = |index: usize| self.facts.range(self.f, inst.args[index]);
        match inst.op {
            Op::Compare(cond) => {
                let is_null_test = matches!(cond, Cond::Eq | Cond::Ne) && self.f.as_constant(inst.args[1]) == Some(0);
                let answer = (is_null_test && self.was_null_checked(first)).then_some(cond == Cond::Ne);
                let answer = answer.or_else(|| self.facts.decide(self.f, cond, first, inst.args[1]))?;
                return Some(self.f.boolean(answer));
            }
            Op::NullCheck => {
                inst.args[0] = self.f.origin(first);
                return (self.was_null_checked(first) || self.truth(first) == Some(true)).then_some(first);
            }
            Op::BoundsCheck { proven: false } if self.find(inst).is_none() => {
                inst.op = Op::BoundsCheck { proven: self.facts.proves_index(self.f, first, inst.args[1]) };
            }
            Op::IsInstance(ty) => return self.instance_test(ty, first).map(|answer| self.f.boolean(answer)),
            Op::Cast(ty) => inst.op = self.instance_test(ty, first)?.then_some(Op::Refine(ty))?,
            Op::Unary(Unary::Narrow(mem)) => return facts::contains(mem.narrow_limits()?, range(0)).then_some(first),
            Op::Overflows { op, signed: true } => {
                facts::binary_range(op, self.f[first].ty, range(0), range(1))?;
                return Some(self.f.boolean(false));
            }
            Op::Binary(op @ (Binary::Div | Binary::Rem)) if range(0).0 >= 0 && range(1).0 >= 0 => {
                inst.op = Op::Binary(if op == Binary::Div { Binary::UDiv } else { Binary::URem });
                return fold_typed(self.cx, self.f, inst);
            }
            _ => {}
        }
        None
    }

    /// Whether a value is other than zero, if the branches taken tell.
    fn truth(&mut self, value: Value) -> Option<bool> {
        let zero = self.f.constant(self.f[value].ty, 0);
        self.facts.decide(self.f, Cond::Ne, value, zero)
    }

    fn was_null_checked(&self, value: Value) -> bool {
        self.find(&Inst::new(Op::NullCheck, Type::Void, &[self.f.origin(value)])).is_some()
    }

    fn instance_test(&mut self, ty: ferrule_types::TypeId, object: Value) -> Option<bool> {
        let test = self.find(&Inst::new(Op::IsInstance(ty), Type::I32, &[self.f.origin(object)]))?;
        self.truth(test)
    }

    fn key(&self, inst: &Inst) -> (Op, Type, Values) {
        match inst.op {
            Op::Load(_) => (inst.op, inst.ty, Values::from_slice(&[self.f.origin(inst.args[0])])),
            Op::BoundsCheck { .. } => (Op::BoundsCheck { proven: false }, inst.ty, inst.args.clone()),
            op => (op, inst.ty, inst.args.clone()),
        }
    }

    /// The same operation, done on every path to here.
    fn find(&self, inst: &Inst) -> Option<Value> {
        self.numbered.get(&self.key(inst)).copied().filter(|&other| self.cfg.dominates(self.f[other].block, self.block))
    }

    fn number(&mut self, value: Value, inst: &Inst) -> Option<Value> {
        if !inst.op.is_repeatable() && inst.op != Op::NullCheck {
            return None;
        }
        let adds_knowledge = |other: Value| matches!(inst.op, Op::Refine(_)) && self.f[other].known != inst.known;
        let found = self.find(inst).filter(|&other| !adds_knowledge(other));
        if found.is_none() {
            self.numbered.insert(self.key(inst), value);
        }
        found
    }

    fn exit(&mut self, block: Block) {
        self.f.resolve_exit(block);
        if self.f[block].exit.kind != ExitKind::Branch {
            return;
        }
        let mut condition = self.f[block].exit.args[0];
        if let Some(answer) = self.truth(condition) {
            condition = self.f.boolean(answer);
        }
        self.f[block].exit.args[0] = condition;
    }
}
