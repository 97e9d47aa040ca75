//! Which calls to inline, and inlining them.

use super::frame::Frame;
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
            && let Some(values) = self.inline(source, results, args)
        {
            if self.cx.tier == Tier::First {
                self.cx.note_inlined(method);
            }
            return Ok(values);
        }
        let values = self.call(Callee::Method(method), results, args);
        if source.is_some_and(|source| !source.returns) {
            self.end(Exit::default());
        }
        Ok(values)
    }

    fn heat(&self, method: MethodId) -> Heat {
        if self.cx.tier == Tier::Hot { self.cx.profiles.heat(self.cx.root, method) } else { Heat::Unknown }
    }

    pub fn would_inline(&self, method: MethodId) -> bool {
        self.candidate(method, false).is_some_and(|source| source.inlinable)
    }

    pub fn has_room(&self) -> bool {
        self.f.insts.len() < if self.cx.tier == Tier::Hot { BUDGET } else { BUDGET / 2 }
    }

    /// The body of a method that is small enough for this call.
    fn candidate(&self, method: MethodId, takes_local: bool) -> Option<Arc<Source>> {
        let (types, caches) = (self.cx.types, self.cx.caches);
        if self.cx.tier == Tier::Unoptimized || types.implementation(method) != Implementation::Il {
            return None;
        }
        let limit = self.size_limit(method, takes_local).filter(|_| !self.cx.env.is_some_and(|env| env.is_debugged(method)))?;
        types.without_loading(|| {
            let size = caches.code_sizes.get(method, || Ok(types.body(method)?.code.len() as u32)).ok()?;
            let read = || match Source::read(types, method)? {
                source if source.fully_resolved => Ok(Arc::new(source)),
                _ => Err(Error::new(ErrorKind::NotLoaded, String::new())),
            };
            let source = (size <= limit).then(|| caches.inlinees.get(method, read).ok())??;
            // A loop gains little from its caller, and on its own it keeps its registers and its chance to be recompiled.
            let is_apart = match self.cx.tier {
                Tier::Hot => source.has_loops() && size > limit / 2,
                _ => source.has_loops() || !source.body.clauses.is_empty(),
            };
            (!is_apart).then_some(source)
        })
    }

    fn size_limit(&self, method: MethodId, takes_local: bool) -> Option<u32> {
        let flags = self.cx.types.method_impl_flags(method);
        let forbidding = MethodImplAttributes::NO_INLINING
            | MethodImplAttributes::NO_OPTIMIZATION
            | MethodImplAttributes::SYNCHRONIZED;
        let chain = || std::iter::successors(Some(self.here), |at| at.caller.map(|at| self.f.positions[at as usize]));
        let (size, is_hot) = (self.f.insts.len(), self.cx.tier == Tier::Hot);
        let recursion = chain().filter(|position| position.method == method).count();
        if flags.intersects(forbidding)
            || self.cx.types.method_flags(method).contains(MethodAttributes::REQUIRE_SEC_OBJECT)
            || chain().count() > MAX_DEPTH
            || size > 4 * BUDGET
            || recursion > 0 && (!is_hot || recursion > MAX_RECURSION || size > RECURSION_BUDGET)
        {
            return None;
        }
        Some(match (is_hot, self.setting == Setting::Loop) {
            (false, false) if chain().count() > QUICK_DEPTH => ACCESSOR,
            // However rare the call, it would keep the local in memory everywhere.
            (true, _) if takes_local && self.has_room() && (self.f[self.block].cold || self.setting == Setting::Seldom) => IN_LOOP,
            _ if self.f[self.block].cold => ACCESSOR,
            (false, false) => QUICK,
            _ if self.setting == Setting::Seldom || self.heat(method) != Heat::Unknown => TINY,
            _ if flags.contains(MethodImplAttributes::AGGRESSIVE_INLINING) => AGGRESSIVE,
            _ if !self.has_room() => TINY,
            (false, true) => IN_LOOP,
            (true, false) => HOT,
            (true, true) => HOT_IN_LOOP,
        })
    }

    /// Gives `None`, leaving no trace, if the body is malformed or would load an assembly.
    fn inline(&mut self, source: &Source, results: Results, args: &[Value]) -> Option<Values> {
        let types = self.cx.types;
        let (block, length, here, setting) = (self.block, self.f[self.block].insts.len(), self.here, self.setting);
        self.here = Position { method: source.body.method, il_offset: 0, caller: Some(self.position()) };
        let outcomes = types.without_loading(|| Frame::new(self, source, args)?.run(0, Values::new()));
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
