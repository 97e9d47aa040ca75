//! Gathering a method and its filters into one piece of code with its side tables.

use super::backend::{Assembled, Backend, Effort};
use super::calls::{SYMBOL, target_of};
use super::symbols::fixup;
use super::{Lowered, Place, UNREACHABLE, lower, trap_code};
use crate::context::{Context, invalid};
use crate::ir::{Function, Handler, Slot};
use crate::{Clause, ClauseKind, CompiledMethod, Options, Position, Relocation, Site, Target};
use cranelift_codegen::ir::{self as clif, SourceLoc, TrapCode};
use ferrule_abi::Failure;
use ferrule_types::Result;
use std::fmt::Write;

pub struct Linker<'a> {
    backend: &'a Backend,
    effort: Effort,
    options: &'a Options,
    output: CompiledMethod,
    /// The entries of the clause table that wait for a filter's offset, with the index of that filter's IL clause.
    waiting: Vec<(usize, u32)>,
}

impl<'a> Linker<'a> {
    pub fn new(backend: &'a Backend, effort: Effort, options: &'a Options, output: CompiledMethod) -> Linker<'a> {
        Linker { backend, effort, options, output, waiting: Vec::new() }
    }

    /// Gives the offset of the slot that filters use from the frame pointer.
    pub fn add_method(&mut self, cx: &Context, f: &Function, shared: Option<Slot>) -> Result<i32> {
        let offset = self.add(cx, f, shared)?;
        self.output.filters_start = self.output.code.len() as u32;
        Ok(offset)
    }

    pub fn add_filter(&mut self, cx: &Context, f: &Function, clause: usize) -> Result<()> {
        for &(entry, _) in self.waiting.iter().filter(|&&(_, wanted)| wanted as usize == clause) {
            self.output.clauses[entry].kind = ClauseKind::Filter(self.output.code.len() as u32);
        }
        self.add(cx, f, None).map(drop)
    }

    pub fn finish(mut self) -> CompiledMethod {
        self.output.sites.sort_by_key(|site| site.offset);
        self.output
    }

    fn add(&mut self, cx: &Context, f: &Function, shared: Option<Slot>) -> Result<i32> {
        if self.options.dump_ssa {
            let _ = write!(self.output.listing, "{f}");
        }
        self.backend.with_function(|func| {
            let lowered = lower(cx, f, self.effort, func)?;
            let shared = shared.and_then(|slot| lowered.slots[slot].expand());
            let assembled = self.backend.assemble(func, self.effort, shared).map_err(|reason| {
                invalid(format!("{} cannot be compiled: {reason}", cx.types.method_display(cx.root)))
            })?;
            let start = self.add_code(cx, func, &lowered, &assembled);
            self.add_sites(f, &lowered, &assembled, start);
            Ok(assembled.shared_offset)
        })
    }

    /// Gives the offset at which the code starts.
    fn add_code(&mut self, cx: &Context, func: &clif::Function, lowered: &Lowered, assembled: &Assembled) -> u32 {
        let start = self.output.code.len() as u32;
        self.output.listing.push_str(&assembled.listing);
        self.output.code.reserve(assembled.code.len().next_multiple_of(16));
        self.output.code.extend(&assembled.code);
        // Cranelift aligns constants within each function.
        self.output.code.resize(self.output.code.len().next_multiple_of(16), 0xCC);
        for &(offset, name) in &assembled.relocations {
            let name = &func.params.user_named_funcs()[name];
            if name.namespace == SYMBOL {
                let symbol = lowered.symbols[name.index as usize];
                cx.notes.borrow_mut().fixups.push(fixup(&mut self.output.code, start + offset, symbol));
            } else {
                self.relocate(cx, start + offset, target_of(name));
            }
        }
        start
    }

    fn relocate(&mut self, cx: &Context, offset: u32, target: Target) {
        if target == Target::Method(cx.root) && !self.output.instrumented {
            self.output.code[offset as usize..][..4].copy_from_slice(&(-(offset as i32 + 4)).to_le_bytes());
        } else {
            self.output.relocations.push(Relocation { offset, target });
        }
    }

    fn add_sites(&mut self, f: &Function, lowered: &Lowered, assembled: &Assembled, start: u32) {
        let place_of = |location: SourceLoc| {
            lowered.places.get(location.bits() as usize).copied().unwrap_or(Place { position: 0, region: None })
        };
        let mut kept = vec![None; f.positions.len()];
        for call in &assembled.calls {
            let (place, first) = (place_of(call.place), self.output.clauses.len() as u32);
            if !call.pads.is_empty() {
                self.add_clauses(f, place, &call.pads, start);
            }
            let (position, clauses) =
                (self.keep_position(f, place.position, &mut kept), first..self.output.clauses.len() as u32);
            let (offset, frame_size) = (start + call.return_offset, call.frame_size);
            self.output.sites.push(Site { offset, trap: None, position, clauses, frame_size });
        }
        for trap in assembled.traps.iter().filter(|trap| trap.code != UNREACHABLE) {
            let position = self.keep_position(f, place_of(trap.place).position, &mut kept);
            self.output.sites.push(Site {
                offset: start + trap.offset,
                trap: Some(failure_of(trap.code)),
                position,
                clauses: 0..0,
                frame_size: 0,
            });
        }
    }

    fn add_clauses(&mut self, f: &Function, place: Place, pads: &[(u32, u32)], start: u32) {
        for region in f.live_regions(place.region) {
            let pad = pads.iter().find(|&&(tag, _)| tag == region.as_u32()).map(|&(_, offset)| start + offset);
            let kind = match f.regions[region].handler {
                Handler::Catch(ty) => ClauseKind::Catch(ty),
                Handler::Finally => ClauseKind::Finally,
                Handler::Filter(clause) => {
                    self.waiting.push((self.output.clauses.len(), clause));
                    ClauseKind::Filter(0)
                }
            };
            self.output.clauses.push(Clause { kind, landing_pad: pad.unwrap_or(0) });
        }
    }

    /// Copies a position and its callers to the output, once each.
    fn keep_position(&mut self, f: &Function, index: u32, kept: &mut [Option<u32>]) -> u32 {
        if let Some(known) = kept[index as usize] {
            return known;
        }
        let position = f.positions[index as usize];
        let caller = position.caller.map(|caller| self.keep_position(f, caller, kept));
        self.output.positions.push(Position { caller, ..position });
        *kept[index as usize].insert(self.output.positions.len() as u32 - 1)
    }
}

fn failure_of(code: TrapCode) -> Failure {
    let own = Failure::ALL.iter().copied().find(|&failure| trap_code(failure) == code);
    own.unwrap_or(match code {
        TrapCode::INTEGER_DIVISION_BY_ZERO => Failure::DivideByZero,
        TrapCode::STACK_OVERFLOW => Failure::StackOverflow,
        _ => Failure::Overflow,
    })
}
