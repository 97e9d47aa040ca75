//! Running Cranelift, and gathering a method and its filters into one piece of code with its side tables.

use super::calls::{SYMBOL, target_of};
use super::symbols::fixup;
use super::{Lowered, Place, UNREACHABLE, lower, trap_code};
use crate::context::{Context, invalid};
use crate::ir::{Function, Handler, Slot};
use crate::{Clause, ClauseKind, CompiledMethod, Options, Position, Relocation, Site, Target};
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, TrapCode};
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{Final, FinalizedMachExceptionHandler, FinalizedRelocTarget, MachBufferFinalized};
use ferrule_abi::Failure;
use ferrule_types::Result;
use parking_lot::Mutex;
use std::fmt::Write;

/// Which register allocator to use.
#[derive(Clone, Copy)]
pub enum Effort {
    Quick,
    Full,
}

/// What code may ask of the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Processor {
    /// All that this one has.
    Host,
    /// Only what the runtime needs anyway: x86-64 with SSE4.1.
    Baseline,
}

impl Processor {
    fn builder(self) -> isa::Builder {
        match self {
            Processor::Host => cranelift_native::builder().expect("the host is x86-64"),
            Processor::Baseline => {
                let mut builder = isa::lookup_by_name("x86_64-unknown-linux-gnu").expect("Cranelift has x86-64");
                builder.enable("sse41").expect("Cranelift has this preset");
                builder
            }
        }
    }
}

/// The code generators for one processor, and their spare scratch memory.
pub struct Backend {
    quick: OwnedTargetIsa,
    full: OwnedTargetIsa,
    spare: Mutex<Vec<cranelift_codegen::Context>>,
}

impl Backend {
    pub fn new(processor: Processor, options: &Options) -> Backend {
        let builder = processor.builder();
        let [quick, full] = ["single_pass", "backtracking"]
            .map(|allocator| builder.finish(flags(options, allocator)).expect("the settings agree"));
        Backend { quick, full, spare: Mutex::default() }
    }

    pub fn features(&self) -> String {
        self.full.isa_flags().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }
}

fn flags(options: &Options, allocator: &str) -> settings::Flags {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "none"),
        ("regalloc_algorithm", allocator),
        ("enable_verifier", if options.verify { "true" } else { "false" }),
        ("enable_pinned_reg", "true"),
        ("preserve_frame_pointers", "true"),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    settings::Flags::new(flags)
}

pub struct Linker<'a> {
    backend: &'a Backend,
    isa: &'a OwnedTargetIsa,
    options: &'a Options,
    output: CompiledMethod,
    /// The entries of the clause table that wait for a filter's offset, with the index of that filter's IL clause.
    waiting: Vec<(usize, u32)>,
}

impl<'a> Linker<'a> {
    pub fn new(backend: &'a Backend, effort: Effort, options: &'a Options, output: CompiledMethod) -> Linker<'a> {
        let isa = match effort {
            Effort::Quick => &backend.quick,
            Effort::Full => &backend.full,
        };
        Linker { backend, isa, options, output, waiting: Vec::new() }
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
        let mut context = self.backend.spare.lock().pop().unwrap_or_else(cranelift_codegen::Context::new);
        context.set_disasm(self.options.dump_code);
        let lowered = lower(cx, f, &mut context.func)?;
        let failure =
            |reason: String| invalid(format!("{} cannot be compiled: {reason}", cx.types.method_display(cx.root)));
        context
            .compile(&**self.isa, &mut ControlPlane::default())
            .map_err(|error| failure(format!("{:?}", error.inner)))?;
        let compiled = context.take_compiled_code().ok_or_else(|| failure("no code was made".into()))?;
        self.output.listing.extend(compiled.vcode.as_deref());

        let (buffer, start) = (&compiled.buffer, self.output.code.len() as u32);
        self.output.code.extend(buffer.data());
        for relocation in buffer.relocs() {
            let FinalizedRelocTarget::ExternalName(ExternalName::User(name)) = relocation.target else {
                return Err(failure("it needs a processor with SSE4.1".into()));
            };
            let (name, offset) = (&context.func.params.user_named_funcs()[name], start + relocation.offset);
            if name.namespace == SYMBOL {
                let symbol = lowered.symbols[name.index as usize];
                cx.notes.borrow_mut().fixups.push(fixup(&mut self.output.code, offset, symbol));
            } else {
                self.relocate(cx, offset, target_of(name));
            }
        }
        self.add_sites(f, &lowered, buffer, start);
        // Cranelift aligns constants within each function.
        self.output.code.resize(self.output.code.len().next_multiple_of(16), 0xCC);
        context.clear();
        self.backend.spare.lock().push(context);

        let slot = shared.and_then(|slot| lowered.slots[slot].expand()).zip(buffer.frame_layout());
        Ok(slot.map_or(0, |(slot, frame)| frame.stackslots[slot].offset as i32 - frame.frame_to_fp_offset as i32))
    }

    fn relocate(&mut self, cx: &Context, offset: u32, target: Target) {
        if target == Target::Method(cx.root) && !self.output.instrumented {
            self.output.code[offset as usize..][..4].copy_from_slice(&(-(offset as i32 + 4)).to_le_bytes());
        } else {
            self.output.relocations.push(Relocation { offset, target });
        }
    }

    fn add_sites(&mut self, f: &Function, lowered: &Lowered, buffer: &MachBufferFinalized<Final>, start: u32) {
        let locations = buffer.get_srclocs_sorted();
        let place_at = |offset: u32| {
            let location = locations.get(locations.partition_point(|location| location.end <= offset));
            let place = location
                .filter(|location| location.start <= offset)
                .and_then(|l| lowered.places.get(l.loc.bits() as usize));
            place.copied().unwrap_or(Place { position: 0, region: None })
        };
        let mut kept = vec![None; f.positions.len()];
        for call in buffer.call_sites() {
            let (place, first) = (place_at(call.ret_addr - 1), self.output.clauses.len() as u32);
            if !call.exception_handlers.is_empty() {
                self.add_clauses(f, place, call.exception_handlers, start);
            }
            let (position, clauses) =
                (self.keep_position(f, place.position, &mut kept), first..self.output.clauses.len() as u32);
            let frame_size = call.frame_offset.unwrap_or(0);
            self.output.sites.push(Site { offset: start + call.ret_addr, trap: None, position, clauses, frame_size });
        }
        for trap in buffer.traps().iter().filter(|trap| trap.code != UNREACHABLE) {
            let position = self.keep_position(f, place_at(trap.offset).position, &mut kept);
            self.output.sites.push(Site {
                offset: start + trap.offset,
                trap: Some(failure_of(trap.code)),
                position,
                clauses: 0..0,
                frame_size: 0,
            });
        }
    }

    fn add_clauses(&mut self, f: &Function, place: Place, pads: &[FinalizedMachExceptionHandler], start: u32) {
        for region in f.live_regions(place.region) {
            let pad = pads.iter().find_map(|pad| match *pad {
                FinalizedMachExceptionHandler::Tag(tag, offset) if tag.as_u32() == region.as_u32() => {
                    Some(start + offset)
                }
                _ => None,
            });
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
