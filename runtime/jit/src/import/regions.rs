//! Protected blocks and their handlers.
//!
//! A `finally` handler is ordinary code with a selector that says where to go on. A short one is imported twice, once
//! for `leave` and once for exceptions, so that the normal path knows nothing of the other. Each import is a *version*.

use super::frame::Frame;
use super::values::Place;
use crate::ir::{Block, Edge, Exit, ExitKind, Handler, Mem, Region, Value, Values};
use ferrule_abi::Helper;
use ferrule_types::{Result, TypeId};
use ferrule_verifier::reader::{ClauseKind, Part};
use rustc_hash::FxHashMap;

/// The most instructions, and the deepest nesting, of a handler that is imported twice.
const DUPLICATE_LENGTH: usize = 60;
const DUPLICATE_DEPTH: usize = 2;

/// Which import of a `finally` or `fault` handler a block belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version(Option<usize>);

impl Version {
    /// Outside any such handler.
    pub const MAIN: Version = Version(None);
}

#[derive(Default)]
pub struct Regions {
    /// The region around the whole frame.
    pub outer: Option<Region>,
    /// A filter is a function of its own, so the clauses around it do not count.
    pub in_filter: bool,
    /// For each protected scope, its region, and the block that enters it.
    regions: FxHashMap<(usize, Version), Region>,
    entries: FxHashMap<(usize, Version), Block>,
    /// For each catching clause, the slot that keeps its exception for `rethrow`.
    caught: FxHashMap<usize, Value>,
    finallies: Vec<Finally>,
}

struct Finally {
    clause: usize,
    /// The version that the clause itself lies in.
    parent: Version,
    for_exceptions_only: bool,
    selector: Value,
    /// Where `endfinally` goes.
    end: Block,
    /// Where each value of the selector leads, with the target of the `leave` if there is one.
    continuations: Vec<(Option<usize>, Block)>,
}

impl Regions {
    pub fn new(outer: Option<Region>) -> Regions {
        Regions { outer, ..Regions::default() }
    }

    fn parent_of(&self, version: Version) -> Version {
        version.0.map_or(Version::MAIN, |index| self.finallies[index].parent)
    }
}

impl Frame<'_, '_> {
    /// Where code in a scope goes to reach an IL block, passing through the protected blocks that start there.
    pub fn entry_of(&mut self, from: Option<usize>, target: usize, version: Version) -> Result<Block> {
        if let Some(exit) = self.departure(from, target) {
            return Ok(exit);
        }
        let body = &self.source.body;
        let entered = body.transfer(from, target).entered.into_iter();
        self.enter(entered.take_while(|&scope| body.scopes[scope].blocks.start == target), target, version)
    }

    /// The way to an IL block through all the protected blocks around it, wherever they start.
    pub fn entry_from_outside(&mut self, target: usize) -> Result<Block> {
        let body = &self.source.body;
        self.enter(body.enclosing(body.blocks[target].scope), target, Version::MAIN)
    }

    fn enter(&mut self, scopes: impl Iterator<Item = usize>, target: usize, version: Version) -> Result<Block> {
        // Outermost first, as a region that finds its parent missing recurses, and one block may have many handlers.
        let scopes: Vec<usize> = scopes.collect();
        scopes.iter().rev().try_for_each(|&scope| self.region_for(scope, version).map(drop))?;
        let mut block = self.block_for(target, version)?;
        for scope in scopes {
            if !self.regions.entries.contains_key(&(scope, version)) {
                let region = self.region_for(scope, version)?;
                let entry = self.b.f.new_block(self.b.f.regions[region].parent, self.b.f[block].cold);
                self.b.f[entry].exit = self.b.try_exit(region, block);
                self.regions.entries.insert((scope, version), entry);
            }
            block = self.regions.entries[&(scope, version)];
        }
        Ok(block)
    }

    /// The innermost region around the code of a scope.
    pub fn region_of(&mut self, scope: Option<usize>, mut version: Version) -> Result<Option<Region>> {
        let body = &self.source.body;
        for index in body.enclosing(scope.filter(|_| !self.regions.in_filter)) {
            let scope = &body.scopes[index];
            if scope.part == Part::Protected {
                return self.region_for(index, version).map(Some);
            }
            if !body.is_catch_handler(scope) {
                version = self.regions.parent_of(version);
            }
        }
        Ok(self.regions.outer)
    }

    fn region_for(&mut self, scope: usize, version: Version) -> Result<Region> {
        if let Some(&region) = self.regions.regions.get(&(scope, version)) {
            return Ok(region);
        }
        let body = &self.source.body;
        let clause = body.scopes[scope].clause;
        let handler = match &body.clauses[clause].kind {
            // No object can be of a type that does not load.
            ClauseKind::Catch(ty) => Handler::Catch(*ty.as_ref().unwrap_or(&TypeId::VOID)),
            ClauseKind::Filter(_) => Handler::Filter(clause as u32),
            ClauseKind::Finally | ClauseKind::Fault => Handler::Finally,
        };
        let parent = self.region_of(body.scopes[scope].parent, version)?;
        let region = self.b.new_region(parent, handler);
        self.regions.regions.insert((scope, version), region);

        let (block, ended) = (self.b.block, self.b.ended);
        self.b.switch_to(self.b.f.regions[region].pad);
        self.fill_pad(clause, handler, version)?;
        (self.b.block, self.b.ended) = (block, ended);
        Ok(region)
    }

    fn handler_scope(&self, clause: usize) -> Option<usize> {
        let body = &self.source.body;
        body.enclosing(body.blocks[body.clauses[clause].handler.start].scope).find(|&s| body.scopes[s].clause == clause)
    }

    fn fill_pad(&mut self, clause: usize, handler: Handler, version: Version) -> Result<()> {
        let payload = self.b.catch(if let Handler::Catch(ty) = handler { ty } else { TypeId::OBJECT });
        let saved = payload.map(|value| {
            let slot = self.b.temporary(8);
            self.b.store(Place::at(slot).access(Mem::I64), slot, value);
            slot
        });
        if handler == Handler::Finally {
            self.through_finally(clause, version, None)?;
            let payload = saved.map(|slot| self.b.load(Place::at(slot).access(Mem::I64), slot));
            self.b.raise(Helper::ResumeUnwind, &payload);
            return Ok(());
        }
        let caught = *self.regions.caught.entry(clause).or_insert(saved[0]);
        self.b.store(Place::at(caught).access(Mem::I64), caught, payload[0]);
        let block =
            self.entry_of(self.handler_scope(clause), self.source.body.clauses[clause].handler.start, version)?;
        self.b.end(Exit::jump(Edge { block, args: Values::from_slice(&payload[..1]) }));
        Ok(())
    }

    /// Runs a handler on the way to `target`, or for an exception. Goes on after it, unless an earlier `leave` to the
    /// same place has done so, in which case the answer is false.
    fn through_finally(&mut self, clause: usize, parent: Version, target: Option<usize>) -> Result<bool> {
        let index = self.finally_for(clause, parent, target.is_none() && self.is_duplicated(clause))?;
        let finally = &mut self.regions.finallies[index];
        let existing = finally.continuations.iter().position(|&(known, _)| known == target);
        let number = existing.unwrap_or_else(|| {
            finally.continuations.push((target, self.b.f.new_block_like(finally.end)));
            finally.continuations.len() - 1
        });
        let (selector, continuation, number) =
            (finally.selector, finally.continuations[number].1, self.b.int(number as u32));
        self.b.store(Place::at(selector).access(Mem::I32), selector, number);
        let start = self.source.body.clauses[clause].handler.start;
        let entry = self.entry_of(self.handler_scope(clause), start, Version(Some(index)))?;
        self.b.end(Exit::jump(entry));
        if existing.is_none() {
            self.b.switch_to(continuation);
        }
        Ok(existing.is_none())
    }

    fn is_duplicated(&self, clause: usize) -> bool {
        let body = &self.source.body;
        let blocks = &body.blocks[body.clauses[clause].handler.clone()];
        let depth =
            body.enclosing(self.handler_scope(clause)).filter(|&s| body.scopes[s].part == Part::Handler).count();
        depth <= DUPLICATE_DEPTH
            && blocks.iter().map(|block| block.instructions.len()).sum::<usize>() <= DUPLICATE_LENGTH
    }

    fn finally_for(&mut self, clause: usize, parent: Version, for_exceptions_only: bool) -> Result<usize> {
        let key = (clause, parent, for_exceptions_only);
        if let Some(index) =
            self.regions.finallies.iter().position(|f| (f.clause, f.parent, f.for_exceptions_only) == key)
        {
            return Ok(index);
        }
        let outside = self.handler_scope(clause).and_then(|scope| self.source.body.scopes[scope].parent);
        let region = self.region_of(outside, parent)?;
        let (selector, end) = (self.b.temporary(4), self.b.f.new_block(region, false));
        self.regions.finallies.push(Finally {
            clause,
            parent,
            for_exceptions_only,
            selector,
            end,
            continuations: Vec::new(),
        });
        Ok(self.regions.finallies.len() - 1)
    }

    pub fn leave(&mut self, target: usize) -> Result<()> {
        let body = &self.source.body;
        let (from, version) = (body.blocks[self.current.0].scope, self.current.1);
        let mut left_handler = false;
        for scope in body.transfer(from, target).exited {
            let scope = &body.scopes[scope];
            if body.is_catch_handler(scope) {
                self.check_abort(target);
            }
            let has_finally =
                scope.part == Part::Protected && matches!(body.clauses[scope.clause].kind, ClauseKind::Finally);
            if has_finally && !self.through_finally(scope.clause, version, Some(target))? {
                return Ok(());
            }
            left_handler |= has_finally;
        }
        if left_handler && self.b.cx.types.may_abort_threads(body.method) {
            self.check_abort(target);
        }
        let block = self.entry_of(from, target, version)?;
        self.b.end(Exit::jump(block));
        Ok(())
    }

    /// An abort waits for a handler to end, and is thrown again after one that caught it.
    fn check_abort(&mut self, target: usize) {
        self.at_block(target, |b| _ = b.helper(Helper::CheckAbort, &[]));
    }

    pub fn end_finally(&mut self) {
        let end = self.current.1.0.map(|index| self.regions.finallies[index].end);
        self.b.end(end.map_or(Exit::default(), Exit::jump));
    }

    pub fn rethrow(&mut self) {
        let body = &self.source.body;
        let mut scopes = body.enclosing(body.blocks[self.current.0].scope).map(|scope| &body.scopes[scope]);
        let slot =
            scopes.find(|scope| body.is_catch_handler(scope)).and_then(|scope| self.regions.caught.get(&scope.clause));
        let exception = match slot {
            Some(&slot) => self.b.load(Place::at(slot).access(Mem::I64), slot),
            None => self.b.word(0),
        };
        self.b.raise(Helper::Rethrow, &[exception]);
    }

    /// Sends the end of each handler on to its continuations, now that all are known.
    pub fn finish_finally_handlers(&mut self) {
        for finally in &self.regions.finallies {
            self.b.switch_to(finally.end);
            let edges: smallvec::SmallVec<_> =
                finally.continuations.iter().map(|&(_, block)| Edge::from(block)).collect();
            let exit = if edges.len() == 1 {
                Exit { kind: ExitKind::Jump, edges, ..Exit::default() }
            } else {
                let number = self.b.load(Place::at(finally.selector).access(Mem::I32), finally.selector);
                Exit { kind: ExitKind::Switch, args: Values::from_slice(&[number]), edges, odds: None }
            };
            self.b.end(exit);
        }
    }
}
