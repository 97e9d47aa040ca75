//! Which calls to inline, and inlining them.

use super::frame::Frame;
use super::frequency::Frequencies;
use super::shortcut::Remainder;
use super::{Builder, Setting, Source};
use crate::ir::{Callee, Exit, Op, Results, Value, Values};
use crate::profile::Heat;
use crate::{Position, Tier};
use ferrule_metadata::{MethodAttributes, MethodImplAttributes};
use ferrule_types::{Error, ErrorKind, Implementation, MethodId, Result};
use std::sync::Arc;

/// Up to this many bytes of IL, a body is smaller than a call to it.
const ACCESSOR: u32 = 8;
/// The limit outside the loops of a first compilation, and how deep it applies.
const QUICK: u32 = 16;
const QUICK_DEPTH: usize = 2;
/// Up to this size, a body is about as cheap as a call.
const TINY: u32 = 24;
/// The limit for a call in a loop of a first compilation.
const IN_LOOP: u32 = 110;
/// The limit for a call in a hot method, and for one in its loops.
const HOT: u32 = 150;
const HOT_IN_LOOP: u32 = 260;
/// The limit for `AggressiveInlining`.
const AGGRESSIVE: u32 = 600;
/// The largest method that is searched for a shortcut.
const WITH_SHORTCUT: u32 = 2000;

/// Past this many instructions in the function, only tiny methods are inlined; past four times as many, none.
const BUDGET: usize = 1600;
/// A method is inlined into itself only while the function is this small.
const RECURSION_BUDGET: usize = 260;
const MAX_RECURSION: usize = 2;
const MAX_DEPTH: usize = 12;

impl Builder<'_> {
    pub fn call_or_inline(&mut self, method: MethodId, results: Results, args: &[Value]) -> Result<Values> {
        if let Some(values) = self.intrinsic(method, args)? {
            return Ok(values);
        }
        if self.cx.types.implementation(method) == Implementation::Il && self.heat(method) == Heat::Never {
            self.mark_cold();
        }
        let takes_local = args.iter().any(|&arg| matches!(self.f[arg].op, Op::SlotAddress(_)));
        let source = self.candidate(method, takes_local);
        if let Some(source) = source.as_deref().filter(|source| source.returns && source.inlinable)
            && let Some(values) = self.inline(source, results, args, None)
        {
            if self.cx.tier == Tier::First {
                self.cx.note_inlined(method);
            }
            return Ok(values);
        }
        if let Some((source, block)) = self.shortcut(method)
            && let remainder = (Remainder { block, site: self.here, args: Values::from_slice(args), results })
            && let Some(values) = self.inline(&source, results, args, Some(remainder))
        {
            return Ok(values);
        }
        let values = self.call(Callee::Method(method), results, args);
        if source.is_some_and(|source| !source.returns) {
            self.end(Exit::default());
        }
        Ok(values)
    }

    /// Whether this code has run, and its callees have been counted.
    fn is_proven(&self) -> bool {
        self.cx.tier == Tier::Hot && self.setting != Setting::UntriedLoop
    }

    fn heat(&self, method: MethodId) -> Heat {
        if self.is_proven() && !self.cx.is_wary { self.cx.profiles.heat(self.cx.root, method) } else { Heat::Unknown }
    }

    pub fn would_inline(&self, method: MethodId) -> bool {
        self.candidate(method, false).is_some_and(|source| source.inlinable)
    }

    pub fn has_room(&self) -> bool {
        self.f.insts.len() < if self.is_proven() { BUDGET } else { BUDGET / 2 }
    }

    /// The body of a method that is small enough for this call.
    fn candidate(&self, method: MethodId, takes_local: bool) -> Option<Arc<Source>> {
        let limit = self.size_limit(method, takes_local)?;
        let is_hot = self.cx.tier == Tier::Hot;
        // Code that throws is compiled too, but it is in nobody's way.
        let source = self.source_within(method, if is_hot && limit > TINY { 2 * limit } else { limit })?;
        let fits = if is_hot {
            // A loop gains little from its caller, and on its own it keeps its registers.
            source.working_size <= if source.has_loops() { limit / 2 } else { limit }
        } else {
            !source.has_loops() && source.body.clauses.is_empty()
        };
        fits.then_some(source)
    }

    /// The body of a method whose shortcut is worth inlining here, and the block where the rest starts.
    fn shortcut(&self, method: MethodId) -> Option<(Arc<Source>, usize)> {
        let is_worthwhile = self.cx.tier == Tier::Hot && !self.f[self.block].cold && self.setting != Setting::Seldom;
        let is_counted = is_worthwhile && self.has_room() && self.cx.profiles.counted_blocks(method).is_some();
        let source = (is_counted && self.may_inline(method)).then(|| self.source_within(method, WITH_SHORTCUT))??;
        let block = source.block_after_shortcut(&Frequencies::of(&source.body, self.cx.profiles)?)?;
        Some((source, block))
    }

    fn source_within(&self, method: MethodId, limit: u32) -> Option<Arc<Source>> {
        let (types, caches) = (self.cx.types, self.cx.caches);
        types.without_loading(|| {
            let size = caches.code_sizes.get(method, || Ok(types.body(method)?.code.len() as u32)).ok()?;
            let read = || match Source::read(types, method)? {
                source if source.fully_resolved => Ok(Arc::new(source)),
                _ => Err(Error::new(ErrorKind::NotLoaded, String::new())),
            };
            (size <= limit).then(|| caches.inlinees.get(method, read).ok())?
        })
    }

    /// This position, and those of the calls that it was inlined into.
    fn chain(&self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self.here), |at| at.caller.map(|at| self.f.positions[at as usize]))
    }

    fn may_inline(&self, method: MethodId) -> bool {
        let types = self.cx.types;
        let forbidding = MethodImplAttributes::NO_INLINING
            | MethodImplAttributes::NO_OPTIMIZATION
            | MethodImplAttributes::SYNCHRONIZED;
        self.cx.tier != Tier::Unoptimized
            && types.implementation(method) == Implementation::Il
            && !types.method_impl_flags(method).intersects(forbidding)
            && !types.method_flags(method).contains(MethodAttributes::REQUIRE_SEC_OBJECT)
            && self.chain().count() <= MAX_DEPTH
            && self.f.insts.len() <= 4 * BUDGET
            && !self.cx.env.is_some_and(|env| env.is_debugged(method))
    }

    fn size_limit(&self, method: MethodId, takes_local: bool) -> Option<u32> {
        let is_hot = self.cx.tier == Tier::Hot;
        let recursion = self.chain().filter(|position| position.method == method).count();
        let may_recurse = is_hot && recursion <= MAX_RECURSION && self.f.insts.len() <= RECURSION_BUDGET;
        let only_throws = self.setting == Setting::Throwing && !takes_local;
        if only_throws || !self.may_inline(method) || recursion > 0 && !may_recurse {
            return None;
        }
        let flags = self.cx.types.method_impl_flags(method);
        Some(match (is_hot, self.setting == Setting::Loop) {
            (false, false) if self.chain().count() > QUICK_DEPTH => ACCESSOR,
            // However rare the call, it would keep the local in memory everywhere.
            (true, _)
                if takes_local && self.has_room() && (self.f[self.block].cold || self.setting == Setting::Seldom) =>
            {
                IN_LOOP
            }
            // What was cold in the counts may be hot in the program's next phase.
            (true, _) if self.setting == Setting::Seldom => TINY,
            _ if self.f[self.block].cold => ACCESSOR,
            (false, false) => QUICK,
            _ if self.heat(method) != Heat::Unknown => TINY,
            _ if flags.contains(MethodImplAttributes::AGGRESSIVE_INLINING) => AGGRESSIVE,
            _ if !self.has_room() => TINY,
            (false, true) => IN_LOOP,
            (true, false) if self.setting == Setting::UntriedLoop => IN_LOOP,
            (true, false) => HOT,
            (true, true) => HOT_IN_LOOP,
        })
    }

    /// Gives `None`, leaving no trace, if the body is malformed or would load an assembly.
    fn inline(
        &mut self,
        source: &Source,
        results: Results,
        args: &[Value],
        remainder: Option<Remainder>,
    ) -> Option<Values> {
        let types = self.cx.types;
        let (block, length, here, setting) = (self.block, self.f[self.block].insts.len(), self.here, self.setting);
        self.here = Position { method: source.body.method, il_offset: 0, caller: Some(self.position()) };
        let outcomes = types.without_loading(|| {
            let mut frame = Frame::new(self, source, args)?;
            frame.remainder = remainder;
            frame.run(0, Values::new())
        });
        (self.here, self.setting) = (here, setting);
        let fits = |values: &Values| values.iter().map(|&value| self.f[value].ty).eq(results.iter());
        match outcomes {
            Ok(outcomes) if outcomes.iter().all(|(_, values)| fits(values)) => {
                Some(self.join(outcomes, results.iter()))
            }
            _ => {
                self.f[block].insts.truncate(length);
                self.f[block].exit = Exit::default();
                self.switch_to(block);
                None
            }
        }
    }
}
