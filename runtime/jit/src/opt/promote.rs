//! Scalar replacement: the pieces of a slot whose address goes nowhere become SSA values.
//!
//! Values are looked up backwards from each load, after Braun et al. A lookup that arrives at a landing pad cannot
//! know which store came last, so it reads the slot there, and that slot's stores are kept.

use crate::ir::{Access, Block, Cfg, Class, ENTRY, ExitKind, Function, Known, Op, Slot, Unary, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;

/// The search for a slot's value may visit every block, so this bounds the product of their numbers.
const SEARCH_BUDGET: usize = 200_000;

/// Tells whether an address was kept in a promoted slot, so that another slot may be free now.
pub fn promote_slots(f: &mut Function, cfg: &Cfg) -> bool {
    let (mut slots, pieces) = survey(f, cfg);
    limit_searches(&mut slots, (SEARCH_BUDGET / cfg.order.len()).max(16));
    if !slots.values().any(SlotUse::is_promoted) {
        return false;
    }
    let mut promoter = Promoter {
        f,
        cfg,
        slots,
        pieces,
        ends: FxHashMap::default(),
        starts: FxHashMap::default(),
        open: VecDeque::new(),
    };
    let freed_addresses = promoter.rewrite();
    promoter.remove_stores();
    remove_trivial_params(f, cfg);
    freed_addresses
}

#[derive(Clone, Default)]
struct SlotUse {
    used: bool,
    escapes: bool,
    /// A landing pad reads it.
    keeps_stores: bool,
    pieces: SmallVec<[usize; 2]>,
    last_stored_in: Option<Block>,
    /// How many of its loads follow no store in their block.
    searches: u32,
}

impl SlotUse {
    fn is_promoted(&self) -> bool {
        self.used && !self.escapes
    }
}

struct Piece {
    slot: Slot,
    access: Access,
    /// What its loads declare.
    known: Known,
}

/// The slot that an instruction reads or writes directly.
fn accessed_slot(f: &Function, value: Value) -> Option<Slot> {
    match f[value].op {
        Op::Load(_) | Op::Store(_) | Op::Zero { .. } => slot_at(f, f[value].args[0]),
        _ => None,
    }
}

fn slot_at(f: &Function, address: Value) -> Option<Slot> {
    if let Op::SlotAddress(slot) = f[address].op { Some(slot) } else { None }
}

fn survey(f: &Function, cfg: &Cfg) -> (SecondaryMap<Slot, SlotUse>, Vec<Piece>) {
    let (mut slots, mut pieces) = (SecondaryMap::<Slot, SlotUse>::new(), Vec::new());
    if f.slots.is_empty() {
        return (slots, pieces);
    }
    for &block in &cfg.order {
        for &value in &f[block].insts {
            let accessed = accessed_slot(f, value);
            if let Some(slot) = accessed {
                let usage = &mut slots[slot];
                usage.used = true;
                match f[value].op {
                    Op::Load(_) => usage.searches += u32::from(usage.last_stored_in != Some(block)),
                    _ => usage.last_stored_in = Some(block),
                }
                usage.escapes |= f.slots[slot].observed || !add_piece(f, value, slot, usage, &mut pieces);
            }
            for slot in f[value].args[usize::from(accessed.is_some())..].iter().filter_map(|&arg| slot_at(f, arg)) {
                slots[slot].escapes = true;
            }
        }
        for slot in f[block].exit.operands().filter_map(|operand| slot_at(f, operand)) {
            slots[slot].escapes = true;
        }
    }
    (slots, pieces)
}

/// Leaves in memory all but the most read of the slots that are carried between blocks.
fn limit_searches(slots: &mut SecondaryMap<Slot, SlotUse>, most: usize) {
    let mut carried: Vec<&mut SlotUse> =
        slots.values_mut().filter(|usage| usage.is_promoted() && usage.searches > 0).collect();
    if carried.len() > most {
        carried.sort_by_key(|usage| std::cmp::Reverse(usage.searches));
        carried[most..].iter_mut().for_each(|usage| usage.escapes = true);
    }
}

/// False if the access does not line up with the slot's other pieces.
fn add_piece(f: &Function, value: Value, slot: Slot, usage: &mut SlotUse, pieces: &mut Vec<Piece>) -> bool {
    let size = f.slots[slot].size;
    let access = match f[value].op {
        Op::Load(access) | Op::Store(access) => access,
        op => return matches!(op, Op::Zero { size: zeroed, .. } if zeroed == size),
    };
    if usage.escapes || access.volatile || access.offset < 0 || access.span().end > size.into() {
        return false;
    }
    let known = Known { non_null: false, length: None, ..f[value].known };
    let Some(&index) = usage.pieces.iter().find(|&&piece| pieces[piece].access.overlaps(access)) else {
        usage.pieces.push(pieces.len());
        pieces.push(Piece { slot, access, known });
        return usage.pieces.len() <= 32;
    };
    let piece = &mut pieces[index];
    if piece.known.ty.is_none() {
        piece.known = known;
    }
    piece.access.span() == access.span() && piece.access.mem.ty() == access.mem.ty()
}

struct Promoter<'a> {
    f: &'a mut Function,
    cfg: &'a Cfg,
    slots: SecondaryMap<Slot, SlotUse>,
    pieces: Vec<Piece>,
    /// The last value that a block stores in a piece.
    ends: FxHashMap<(Block, usize), Value>,
    /// The value of a piece where a block starts.
    starts: FxHashMap<(Block, usize), Value>,
    /// New parameters whose arguments are still to be found, in the order made.
    open: VecDeque<(Block, usize)>,
}

impl Promoter<'_> {
    fn promoted_slot(&self, value: Value) -> Option<Slot> {
        accessed_slot(self.f, value).filter(|&slot| self.slots[slot].is_promoted())
    }

    fn rewrite(&mut self) -> bool {
        let (mut loads, mut freed_addresses) = (Vec::new(), false);
        for &block in &self.cfg.order {
            for index in 0..self.f[block].insts.len() {
                let value = self.f[block].insts[index];
                let Some(slot) = self.promoted_slot(value) else { continue };
                let op = self.f[value].op;
                for &piece in &self.slots[slot].pieces {
                    let Access { offset, mem, .. } = self.pieces[piece].access;
                    match op {
                        Op::Load(access) if access.offset == offset => {
                            loads.push((value, access, piece, self.ends.get(&(block, piece)).copied()));
                        }
                        Op::Store(access) if access.offset == offset => {
                            let stored = self.f[value].args[1];
                            freed_addresses |= matches!(
                                self.f[stored].op,
                                Op::SlotAddress(_) | Op::Offset { class: Class::STACK, .. }
                            );
                            self.ends.insert((block, piece), stored);
                        }
                        Op::Zero { .. } => drop(self.ends.insert((block, piece), self.f.constant(mem.ty(), 0))),
                        _ => {}
                    }
                }
            }
        }
        for (load, access, piece, stored) in loads {
            let value = stored.unwrap_or_else(|| self.value_at_start(self.f[load].block, piece));
            let op = if access.mem.size() < 4 { Op::Unary(Unary::Narrow(access.mem)) } else { Op::Alias };
            self.f[load].become_(op, &[value]);
        }
        while let Some((block, piece)) = self.open.pop_front() {
            for &(from, edge) in self.cfg.predecessors(block) {
                let value = self.ends.get(&(from, piece)).copied().unwrap_or_else(|| self.value_at_start(from, piece));
                self.f[from].exit.edges[edge as usize].args.push(value);
            }
        }
        freed_addresses
    }

    fn value_at_start(&mut self, mut block: Block, piece: usize) -> Value {
        let Piece { slot, access, known } = self.pieces[piece];
        let mut path = SmallVec::<[Block; 8]>::new();
        let value = loop {
            if let Some(&value) = self.starts.get(&(block, piece)) {
                break value;
            }
            path.push(block);
            match *self.cfg.predecessors(block) {
                [] => break self.f.constant(access.mem.ty(), 0),
                [(from, 1)] if matches!(self.f[from].exit.kind, ExitKind::Try(_)) => {
                    self.slots[slot].keeps_stores = true;
                    let address = self.f.slot_address(slot);
                    let load = self.f.create(
                        block,
                        Op::Load(Access { class: Class::STACK, ..access }),
                        access.mem.ty(),
                        &[address],
                    );
                    self.f[load].known = known;
                    self.f[block].insts.insert(1, load);
                    break load;
                }
                [(from, _)] => match self.ends.get(&(from, piece)) {
                    Some(&value) => break value,
                    None => block = from,
                },
                _ => {
                    let param = self.f.add_param(block, access.mem.ty());
                    self.f[param].known = known;
                    self.open.push_back((block, piece));
                    break param;
                }
            }
        };
        self.starts.extend(path.into_iter().map(|block| ((block, piece), value)));
        value
    }

    fn remove_stores(&mut self) {
        for &block in &self.cfg.order {
            let mut insts = std::mem::take(&mut self.f[block].insts);
            insts.retain(|&value| self.promoted_slot(value).is_none_or(|slot| self.slots[slot].keeps_stores));
            self.f[block].insts = insts;
        }
    }
}

/// A parameter that only ever gets one value, or itself, is that value.
fn remove_trivial_params(f: &mut Function, cfg: &Cfg) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in cfg.order.iter().filter(|&&block| block != ENTRY) {
            for index in 0..f[block].params.len() {
                let param = f[block].params[index];
                if f[param].op != Op::Param {
                    continue;
                }
                let mut inputs = cfg.inputs(f, block, index).filter(|&input| input != param);
                let only = inputs.next().filter(|&first| inputs.all(|input| input == first));
                drop(inputs);
                if let Some(only) = only {
                    f.replace(param, only);
                    changed = true;
                }
            }
        }
    }
}
