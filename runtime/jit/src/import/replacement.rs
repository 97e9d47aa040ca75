//! Counting blocks, and replacing a hot loop while it runs.
//!
//! A first compilation keeps the variables of its loops in its shared slot. Once a loop has run often, it is compiled
//! as a function of its own, which the first code calls with that slot from then on. The function moves the variables
//! into its own frame, runs the loop, moves back those that are still needed, and tells by which exit it left. It has
//! its own copy of every handler around the loop, so the call lies outside them all.

use super::frame::{Frame, Home};
use super::liveness::Liveness;
use super::regions::Version;
use super::spans::{Departure, Span, may_keep_addresses};
use super::values::Place;
use super::{Builder, Source};
use crate::Position;
use crate::context::{Context, invalid};
use crate::ir::{
    Access, Binary, Block, Callee, Class, Cond, ENTRY, Edge, Exit, ExitKind, Function, Mem, Op, Results, Type, Value,
    Values,
};
use crate::profile::BlockCount;
use ferrule_abi::Helper;
use ferrule_metadata::OpCode;
use ferrule_types::{Member, Result, TypeId};
use ferrule_verifier::reader::Operand;
use rustc_hash::FxHashSet;
use std::mem::offset_of;

/// The frame of a loop's function.
pub struct Confinement<'a> {
    span: &'a Span,
    /// The block for each of the span's exits. One more number stands for a return from the method.
    exits: Vec<Block>,
}

impl Source {
    /// Finds the loops, and shares their variables. False if they cannot all be replaced.
    pub fn share_with_loops(&mut self) -> bool {
        let has_own_frame = self.filters().next().is_some() || self.jumps;
        let spans =
            if self.has_loops() { Span::find_all(&self.body).filter(|_| !has_own_frame) } else { Some(Vec::new()) };
        let Some(spans) = spans else { return false };
        for variable in
            spans.iter().flat_map(|span| self.accesses(span)).map(|(variable, _)| variable).collect::<Vec<_>>()
        {
            self.variables[variable].shared = true;
        }
        self.spans = spans;
        true
    }

    /// Each use of a variable in a loop.
    fn accesses(&self, span: &Span) -> impl Iterator<Item = (usize, OpCode)> {
        let instructions = span.members(&self.body).into_iter().flat_map(|block| self.body.instructions_of(block));
        instructions.filter_map(|instruction| match instruction.operand {
            Operand::Variable(index) => Some((self.variable(instruction.opcode, index), instruction.opcode)),
            _ => None,
        })
    }

    fn span_entered_at(&self, block: usize) -> Option<&Span> {
        self.spans.binary_search_by_key(&block, |span| span.entry).ok().map(|index| &self.spans[index])
    }
}

/// Imports the loop that is entered at a block, as a function from the shared slot to the number of an exit.
pub fn import_loop(cx: &Context, source: &Source, entry: usize) -> Result<Function> {
    let span = source.span_entered_at(entry).ok_or_else(|| invalid("there is no such loop"))?;
    let mut f = Function::with_room_for(&source.body);
    let mut b = Builder::at_entry(cx, &mut f);
    b.f.results = Results::new([Type::I32]);
    let slot = Place::within(b.f.add_param(ENTRY, Type::I64), 0, Class::STACK);
    let exits: Vec<Block> = span.exits.iter().map(|_| b.f.new_block(None, false)).collect();

    let mut frame = Frame::empty(&mut b, source);
    let changed = frame.take_variables(span, slot)?;
    frame.return_buffer = Some(frame.b.address(slot.plus(source.shared_layout(cx)?.0)));
    frame.confinement = Some(Confinement { span, exits: exits.clone() });
    let start = frame.entry_from_outside(entry)?;
    let returns = frame.run_from(start, Values::new())?.into_iter().map(|(block, _)| (block, exits.len()));

    let liveness = Liveness::new(source);
    for (variable, own, shared) in changed {
        let (ty, needing) = (source.variable_type(variable), liveness.blocks_needing(variable));
        for (_, &block) in span.exits.iter().zip(&exits).filter(|(exit, _)| needing.contains(&exit.target)) {
            b.switch_to(block);
            b.copy_value(ty, own, shared)?;
        }
    }
    for (block, number) in exits.iter().copied().zip(0..).chain(returns) {
        let args = Values::from_slice(&[b.int(number as u32)]);
        b.f[block].exit = Exit { kind: ExitKind::Return, args, ..Exit::default() };
    }
    Ok(f)
}

impl Builder<'_> {
    fn copy_value(&mut self, ty: TypeId, from: Place, to: Place) -> Result<()> {
        let values = self.borrow_value(ty, from)?;
        self.store_value(ty, to, &values)
    }
}

impl Frame<'_, '_> {
    /// Gives a loop's variables their homes. Lists those that it may change, with their own and their shared places.
    fn take_variables(&mut self, span: &Span, slot: Place) -> Result<Vec<(usize, Place, Place)>> {
        let (cx, source) = (self.b.cx, self.source);
        let (offsets, keeps_addresses) = (source.shared_layout(cx)?.1, may_keep_addresses(cx.types, &source.body));
        let used: FxHashSet<usize> = source.accesses(span).map(|(variable, _)| variable).collect();
        let changes = source.accesses(span).filter(|(_, opcode)| !matches!(opcode, OpCode::Ldarg | OpCode::Ldloc));
        let changing: FxHashSet<usize> = changes.map(|(variable, _)| variable).collect();
        let mut changed = Vec::new();
        self.homes = vec![Home::Fixed(Values::new()); source.variables.len()];
        for variable in (0..source.variables.len()).filter(|variable| used.contains(variable)) {
            let (ty, shared) = (source.variable_type(variable), slot.plus(offsets[&variable]));
            if keeps_addresses && source.variables[variable].addressed || source.is_pinned(variable) {
                self.homes[variable] = Home::Memory(self.b.address(shared));
                continue;
            }
            let shape = cx.shape(ty)?;
            let own = Place::at(self.b.temporary(shape.size));
            self.b.copy_value(ty, shared, own)?;
            self.homes[variable] = Home::Memory(own.base);
            if changing.contains(&variable) {
                changed.push((variable, own, shared));
                // The old value must not keep garbage alive for as long as the loop runs.
                if shape.references {
                    self.b.zero_value(ty, shared)?;
                }
            }
        }
        Ok(changed)
    }

    /// The block that leaves a loop's function, if a branch leaves its loop.
    pub fn departure(&self, scope: Option<usize>, target: usize) -> Option<Block> {
        let Confinement { span, exits } = self.confinement.as_ref()?;
        span.exits.binary_search(&Departure { scope, target }).ok().map(|index| exits[index])
    }

    /// Counts a run of a block, and hands over to its loop's function if there is one.
    pub fn count_block(&mut self, block: usize) -> Result<()> {
        let source = self.source;
        let Some(counts) = source.counts else { return Ok(()) };
        let b = &mut *self.b;
        let count = b.symbol(counts);
        let field = |mem, offset| Access::new(mem, (block * size_of::<BlockCount>() + offset) as u32, Class::MACHINE);
        let offset = field(Mem::I32, offset_of!(BlockCount, runs)).offset as u32;
        let before = b.emit(Op::Count { offset, step: 1 }, Type::I32, &[count]);
        let Some(span) = source.span_entered_at(block) else { return Ok(()) };

        let one = b.int(1);
        let runs = b.binary(Binary::Add, before, one);
        let due = b.load(field(Mem::I32, offset_of!(BlockCount, due)), count);
        let is_due = b.compare(Cond::UGe, runs, due);
        let rest = b.fork(is_due);
        let code = b.load(field(Mem::Low, offset_of!(BlockCount, code)), count);
        let is_missing = b.compare_with(Cond::Eq, code, 0);
        let ready = b.fork(is_missing);
        b.mark_cold();
        let args = [b.id(Member::Method(source.body.method), Type::I32), b.int(block as u32)];
        b.helper(Helper::HotLoop, &args);
        b.end(Exit::jump(rest));
        b.switch_to(ready);
        self.call_loop(span, code)?;
        self.b.switch_to(rest);
        Ok(())
    }

    fn call_loop(&mut self, span: &Span, code: Value) -> Result<()> {
        let (cx, body) = (self.b.cx, &self.source.body);
        let outside = self.b.f.new_block(self.regions.outer, false);
        self.b.jump_and_enter(outside);
        let slot = self.b.f.slot_address(self.shared.expect("a method with loops shares a slot"));
        self.b.here.il_offset = Position::REPLACED;
        let number = self.b.call(Callee::Indirect, Results::new([Type::I32]), &[code, slot])[0];

        let returned = self.b.f.new_block_like(outside);
        let edge = |exit: &Departure| self.entry_of(exit.scope, exit.target, Version::MAIN).map(Edge::from);
        let edges = span.exits.iter().map(edge).chain([Ok(returned.into())]).collect::<Result<_>>()?;
        self.b.end(Exit { kind: ExitKind::Switch, args: Values::from_slice(&[number]), edges, odds: None });
        self.b.switch_to(returned);
        let result = self.b.borrow_value(body.result, Place::at(slot).plus(self.source.shared_layout(cx)?.0))?;
        self.return_value(result)
    }
}
