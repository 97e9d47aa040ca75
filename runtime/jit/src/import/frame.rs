//! One method's variables, stack and blocks while it is imported.

use super::builder::{Outcome, Setting};
use super::frequency::{Frequencies, Frequency};
use super::regions::{Regions, Version};
use super::replacement::Confinement;
use super::shortcut::Remainder;
use super::source::{invalid_at, throws};
use super::values::{Item, Place};
use super::{Builder, Source};
use crate::Tier;
use crate::ir::{Block, Edge, Exit, Op, Slot, Value, Values};
use ferrule_abi::Helper;
use ferrule_types::{Convention, Error, ErrorKind, Result};
use ferrule_verifier::reader::{Instruction, Operand};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::BTreeSet;

pub struct Frame<'a, 'b> {
    pub b: &'b mut Builder<'a>,
    pub source: &'b Source,
    pub stack: Vec<Item>,
    pub homes: Vec<Home>,
    /// Where a struct that stays in memory is returned.
    pub return_buffer: Option<Value>,
    /// The hidden argument of a `vararg` method.
    pub argument_list: Option<Value>,
    pub may_tail_call: bool,
    /// The slot that holds the variables that filters and loops use, and then the result of a loop that returns.
    pub shared: Option<Slot>,
    pub regions: Regions,
    /// The IL block being imported.
    pub current: (usize, Version),
    pub returns: Vec<Outcome>,
    /// Present if only one of the method's loops is imported.
    pub confinement: Option<Confinement<'b>>,
    /// Present if only the method's shortcut is imported, until the call for the rest has been made.
    pub remainder: Option<Remainder>,
    pub frequencies: Option<Frequencies>,
    blocks: FxHashMap<(usize, Version), Block>,
    pending: BTreeSet<(usize, Version)>,
    /// Whether the call that this frame stands for is cold, and its setting.
    caller: (bool, Setting),
}

/// Where an argument or local lives.
#[derive(Clone)]
pub enum Home {
    /// It never changes.
    Fixed(Values),
    Memory(Value),
}

impl<'a, 'b> Frame<'a, 'b> {
    /// Sets up a method's variables from its arguments in their machine form.
    pub fn new(b: &'b mut Builder<'a>, source: &'b Source, mut args: &[Value]) -> Result<Self> {
        let mut frame = Frame::empty(b, source);
        let (cx, body) = (frame.b.cx, &source.body);
        let (shared_size, shared_offsets) = source.shared_layout(cx)?;
        if !shared_offsets.is_empty() || !source.spans.is_empty() {
            let size = shared_size + if source.spans.is_empty() { 0 } else { cx.shape(body.result)?.size };
            frame.shared = Some(frame.b.f.slots.push(crate::ir::SlotData { size, observed: true }));
        }
        for index in 0..source.variables.len() {
            let ty = source.variable_type(index);
            let count = if index < body.arguments.len() { cx.shape(ty)?.types().len() } else { 0 };
            let values = args.split_off(..count).ok_or_else(|| crate::context::invalid("an argument is missing"))?;
            let home = frame.make_home(index, values, shared_offsets.get(&index).copied())?;
            frame.homes.push(home);
        }
        if cx.types.signature(body.method)?.convention == Convention::VarArg {
            frame.argument_list = args.split_off_first().copied();
        }
        frame.return_buffer = args.first().copied();
        frame.b.initialize_owner(body.method)?;
        Ok(frame)
    }

    /// A filter reaches its variables in its parent's shared slot, whose address is given.
    pub fn for_filter(b: &'b mut Builder<'a>, source: &'b Source, shared: Value) -> Result<Self> {
        let mut frame = Frame::empty(b, source);
        let (_, offsets) = source.shared_layout(frame.b.cx)?;
        for index in 0..source.variables.len() {
            let address = offsets.get(&index).map(|&offset| frame.b.address(Place::at(shared).plus(offset)));
            frame.homes.push(address.map_or(Home::Fixed(Values::new()), Home::Memory));
        }
        frame.regions.in_filter = true;
        Ok(frame)
    }

    pub fn empty(b: &'b mut Builder<'a>, source: &'b Source) -> Self {
        let is_guided = b.cx.tier == Tier::Hot && source.body.blocks.len() > 1;
        Frame {
            confinement: None,
            remainder: None,
            frequencies: is_guided.then(|| Frequencies::of(&source.body, b.cx.profiles)).flatten(),
            regions: Regions::new(b.f[b.block].region),
            caller: (b.f[b.block].cold, b.setting),
            b,
            source,
            stack: Vec::new(),
            homes: Vec::with_capacity(source.variables.len()),
            return_buffer: None,
            argument_list: None,
            may_tail_call: false,
            shared: None,
            current: (0, Version::MAIN),
            returns: Vec::new(),
            blocks: FxHashMap::default(),
            pending: BTreeSet::new(),
        }
    }

    fn make_home(&mut self, index: usize, values: &[Value], shared_offset: Option<u32>) -> Result<Home> {
        let (ty, usage) = (self.source.variable_type(index), self.source.variables[index]);
        let local = index.checked_sub(self.source.body.arguments.len()).map(|local| &self.source.body.locals[local]);
        if local.is_some() && !usage.used {
            return Ok(Home::Fixed(Values::new()));
        }
        let shape = self.b.cx.shape(ty)?;
        let address = match self.shared.zip(shared_offset) {
            Some((slot, offset)) => {
                let base = self.b.f.slot_address(slot);
                self.b.address(Place::at(base).plus(offset))
            }
            None if local.is_none() && shape.parts.is_none() => return Ok(Home::Memory(values[0])),
            None if local.is_none() && !usage.mutable => return Ok(Home::Fixed(Values::from_slice(values))),
            None => self.b.temporary(shape.size),
        };
        match local {
            Some(local) => {
                if let (true, Op::SlotAddress(slot)) = (local.pinned, self.b.f[address].op) {
                    self.b.f.slots[slot].observed = true;
                }
                self.b.zero(address, shape.size);
            }
            None => self.b.store_value(ty, Place::at(address), values)?,
        }
        Ok(Home::Memory(address))
    }

    /// Imports all that can be reached from a block, and gives the paths that return.
    pub fn run(&mut self, start: usize, stack: Values) -> Result<Vec<Outcome>> {
        self.current = (start, Version::MAIN);
        if self.source.body.blocks.len() == 1 && !self.source.in_loop[0] {
            self.import_block(start)?;
            return Ok(std::mem::take(&mut self.returns));
        }
        let from = if self.regions.in_filter { self.source.body.blocks[start].scope } else { None };
        let entry = self.entry_of(from, start, Version::MAIN)?;
        self.run_from(entry, stack)
    }

    /// The same, given the way in.
    pub fn run_from(&mut self, entry: Block, stack: Values) -> Result<Vec<Outcome>> {
        self.b.end(Exit::jump(Edge { block: entry, args: stack }));
        while let Some(next) = self.pending.pop_first() {
            self.current = next;
            self.b.switch_to(self.blocks[&next]);
            self.b.setting = self.setting_of(next.0);
            self.stack_from_params(next.0)?;
            self.count_block(next.0)?;
            if !self.call_remainder(next.0) {
                self.import_block(next.0)?;
            }
        }
        self.finish_finally_handlers();
        Ok(std::mem::take(&mut self.returns))
    }

    fn frequency(&self, block: usize) -> Frequency {
        match self.frequencies.as_ref().map_or(Frequency::Usual, |frequencies| frequencies.blocks[block]) {
            Frequency::Cold if self.b.cx.is_wary => Frequency::Usual,
            frequency => frequency,
        }
    }

    /// Code that counts its blocks makes nothing of its loops, as they are replaced if they matter.
    fn setting_of(&self, block: usize) -> Setting {
        match (self.frequency(block), self.caller.1) {
            (_, caller) if caller == Setting::Throwing || throws(&self.source.body, block) => Setting::Throwing,
            (Frequency::Cold | Frequency::Seldom, _) | (_, Setting::Seldom) => Setting::Seldom,
            (Frequency::Untried, _) => Setting::UntriedLoop,
            (_, Setting::Plain) if self.source.in_loop[block] && self.source.counts.is_none() => Setting::Loop,
            (_, inherited) => inherited,
        }
    }

    fn stack_from_params(&mut self, block: usize) -> Result<()> {
        self.stack.clear();
        let mut params = self.b.f[self.b.block].params.clone().into_iter();
        for &ty in self.source.body.blocks[block].stack.iter().flatten() {
            self.stack.push(Item { ty, parts: params.by_ref().take(self.b.part_types(ty)?.len()).collect() });
        }
        Ok(())
    }

    fn import_block(&mut self, block: usize) -> Result<()> {
        let instructions = self.source.body.instructions_of(block);
        for (index, instruction) in instructions.iter().enumerate() {
            self.b.here.il_offset = instruction.offset;
            self.probe(instructions, index)?;
            if let Err(error) = self.step(instruction, instructions.get(index + 1)) {
                return self.defer(error);
            }
            if self.b.ended {
                return Ok(());
            }
        }
        let edge = self.edge_to(block + 1)?;
        self.b.end(Exit::jump(edge));
        Ok(())
    }

    fn step(&mut self, instruction: &Instruction, next: Option<&Instruction>) -> Result<()> {
        if let Operand::Unresolved(error) = &instruction.operand {
            return Err(error.clone());
        }
        let operands: SmallVec<[Item; 3]> = self.stack.drain(self.stack.len() - instruction.pops..).collect();
        let parts = self.execute(instruction, &operands, next.map(|next| next.opcode))?;
        self.stack.extend(instruction.pushes.map(|ty| Item { ty, parts }));
        Ok(())
    }

    /// Turns a failure to load into a throw at its site. Malformed IL spoils the whole method.
    fn defer(&mut self, error: Error) -> Result<()> {
        match error.kind() {
            ErrorKind::InvalidProgram => {
                Err(invalid_at(self.b.cx.types, self.b.here.method, self.b.here.il_offset, &error))
            }
            ErrorKind::NotLoaded => Err(error),
            _ => {
                let Some(env) = self.b.cx.env else { return Err(error) };
                let number = self.b.int(env.defer(error));
                self.b.raise(Helper::RaiseDeferred, &[number]);
                Ok(())
            }
        }
    }

    /// The edge that carries the stack to a block.
    pub fn edge_to(&mut self, target: usize) -> Result<Edge> {
        let (current, version) = self.current;
        let block = self.entry_of(self.source.body.blocks[current].scope, target, version)?;
        let values = self.stack.iter().flat_map(|item| item.parts.iter().copied());
        let params = self.b.f[block].params.clone();
        let args = values.zip(params).map(|(value, param)| self.b.resize(value, self.b.f[param].ty));
        Ok(Edge { block, args: args.collect::<Result<_>>()? })
    }

    /// The block for an IL block, which is queued for import when first asked for.
    pub fn block_for(&mut self, target: usize, version: Version) -> Result<Block> {
        if let Some(&block) = self.blocks.get(&(target, version)) {
            return Ok(block);
        }
        let body = &self.source.body;
        let in_catch = body.handler_around(target).is_some_and(|scope| body.is_catch_handler(scope));
        let region = self.region_of(body.blocks[target].scope, version)?;
        let block = self.b.f.new_block(
            region,
            self.caller.0 || throws(body, target) || in_catch || self.frequency(target) == Frequency::Cold,
        );
        if self.source.has_loops() {
            self.b.f[block].position = self.at_block(target, Builder::position);
        }
        for &ty in body.blocks[target].stack.iter().flatten() {
            for part in self.b.part_types(ty)? {
                self.b.f.add_param(block, part);
            }
        }
        self.blocks.insert((target, version), block);
        self.pending.insert((target, version));
        Ok(block)
    }

    /// Does something as if at the start of an IL block.
    pub fn at_block<T>(&mut self, block: usize, action: impl FnOnce(&mut Builder<'a>) -> T) -> T {
        let start = self.source.body.instructions_of(block).first().map_or(0, |first| first.offset);
        let outer = std::mem::replace(&mut self.b.here.il_offset, start);
        let result = action(self.b);
        self.b.here.il_offset = outer;
        result
    }
}
