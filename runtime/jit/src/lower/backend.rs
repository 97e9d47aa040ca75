//! From CLIF to machine code, by Cranelift or by the [quick](super::quick) generator.

use crate::Options;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{self as clif, ExternalName, SourceLoc, StackSlot, TrapCode, UserExternalNameRef};
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{CompiledCode, FinalizedMachExceptionHandler, FinalizedRelocTarget};
use parking_lot::Mutex;
use std::fmt::Write;
use std::sync::OnceLock;

/// How much time code generation may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// The quick generator or, failing that, Cranelift's single-pass register allocator.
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

/// One function's code. Offsets count from its start.
#[derive(Default)]
pub struct Assembled {
    pub code: Vec<u8>,
    pub relocations: Vec<(u32, UserExternalNameRef)>,
    pub calls: Vec<Call>,
    pub traps: Vec<Trap>,
    /// Where the slot that was asked about lies from the frame pointer.
    pub shared_offset: i32,
    pub listing: String,
}

pub struct Call {
    pub return_offset: u32,
    pub place: SourceLoc,
    /// The frame pointer minus the stack pointer, if the call has handlers.
    pub frame_size: u32,
    /// The tag and the offset of each landing pad.
    pub pads: Vec<(u32, u32)>,
}

pub struct Trap {
    pub offset: u32,
    pub code: TrapCode,
    pub place: SourceLoc,
}

/// The code generators for one processor, and their spare scratch memory. Cranelift is set up when first needed.
pub struct Backend {
    processor: Processor,
    verifies: bool,
    lists: bool,
    /// By [`Effort`].
    isas: [OnceLock<OwnedTargetIsa>; 2],
    functions: Mutex<Vec<clif::Function>>,
    contexts: Mutex<Vec<cranelift_codegen::Context>>,
}

impl Backend {
    pub fn new(processor: Processor, options: &Options) -> Backend {
        let (isas, functions, contexts) = Default::default();
        Backend { processor, verifies: options.verify, lists: options.dump_code, isas, functions, contexts }
    }

    pub fn features(&self) -> String {
        self.isa(Effort::Full).isa_flags().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Lends an empty function, whose memory is used again afterwards.
    pub fn with_function<T>(&self, work: impl FnOnce(&mut clif::Function) -> T) -> T {
        let mut func = self.functions.lock().pop().unwrap_or_else(clif::Function::new);
        let result = work(&mut func);
        func.clear();
        // Cranelift's `clear` leaves these.
        func.dfg.exception_tables.clear();
        self.functions.lock().push(func);
        result
    }

    /// An error is the reason, in words.
    pub fn assemble(
        &self,
        func: &mut clif::Function,
        effort: Effort,
        shared: Option<StackSlot>,
    ) -> Result<Assembled, String> {
        let Some(mut quick) = (effort == Effort::Quick).then(|| super::quick::assemble(func, shared)).flatten() else {
            return self.run_cranelift(func, effort, shared);
        };
        if self.verifies {
            cranelift_codegen::verify_function(func, &**self.isa(effort)).map_err(|errors| errors.to_string())?;
        }
        for line in quick.code.chunks(32).filter(|_| self.lists) {
            let _ = writeln!(
                quick.listing,
                "  .byte {}",
                line.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(",")
            );
        }
        Ok(quick)
    }

    fn run_cranelift(
        &self,
        func: &mut clif::Function,
        effort: Effort,
        shared: Option<StackSlot>,
    ) -> Result<Assembled, String> {
        let mut context = self.contexts.lock().pop().unwrap_or_else(cranelift_codegen::Context::new);
        context.set_disasm(self.lists);
        std::mem::swap(func, &mut context.func);
        let compiled = context.compile(&**self.isa(effort), &mut ControlPlane::default());
        let assembled = compiled.map_err(|error| format!("{:?}", error.inner)).and_then(|code| describe(code, shared));
        std::mem::swap(func, &mut context.func);
        context.clear();
        self.contexts.lock().push(context);
        assembled
    }

    fn isa(&self, effort: Effort) -> &OwnedTargetIsa {
        self.isas[effort as usize].get_or_init(|| {
            let builder = match self.processor {
                Processor::Host => cranelift_native::builder().expect("the host is x86-64"),
                Processor::Baseline => {
                    let mut builder = isa::lookup_by_name("x86_64-unknown-linux-gnu").expect("Cranelift has x86-64");
                    builder.enable("sse41").expect("Cranelift has this preset");
                    builder
                }
            };
            builder.finish(self.flags(effort)).expect("the settings agree")
        })
    }

    fn flags(&self, effort: Effort) -> settings::Flags {
        let mut flags = settings::builder();
        for (name, value) in [
            ("opt_level", "none"),
            ("regalloc_algorithm", if effort == Effort::Quick { "single_pass" } else { "backtracking" }),
            ("enable_verifier", if self.verifies { "true" } else { "false" }),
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
}

fn describe(CompiledCode { buffer, vcode, .. }: &CompiledCode, shared: Option<StackSlot>) -> Result<Assembled, String> {
    let locations = buffer.get_srclocs_sorted();
    let place_at = |offset: u32| {
        let location = locations.get(locations.partition_point(|location| location.end <= offset));
        location.filter(|location| location.start <= offset).map(|location| location.loc).unwrap_or_default()
    };
    let relocations = buffer.relocs().iter().map(|relocation| match relocation.target {
        FinalizedRelocTarget::ExternalName(ExternalName::User(name)) => Ok((relocation.offset, name)),
        _ => Err("it needs a processor with SSE4.1"),
    });
    let pad = |handler: &FinalizedMachExceptionHandler| match *handler {
        FinalizedMachExceptionHandler::Tag(tag, offset) => Some((tag.as_u32(), offset)),
        _ => None,
    };
    let calls = buffer.call_sites().map(|call| Call {
        return_offset: call.ret_addr,
        place: place_at(call.ret_addr - 1),
        frame_size: call.frame_offset.unwrap_or(0),
        pads: call.exception_handlers.iter().filter_map(pad).collect(),
    });
    let traps =
        buffer.traps().iter().map(|trap| Trap { offset: trap.offset, code: trap.code, place: place_at(trap.offset) });
    let shared_offset = shared
        .zip(buffer.frame_layout())
        .map_or(0, |(slot, frame)| frame.stackslots[slot].offset as i32 - frame.frame_to_fp_offset as i32);
    Ok(Assembled {
        code: buffer.data().to_vec(),
        relocations: relocations.collect::<Result<_, _>>()?,
        calls: calls.collect(),
        traps: traps.collect(),
        shared_offset,
        listing: vcode.clone().unwrap_or_default(),
    })
}
