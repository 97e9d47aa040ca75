//! The compiler from IL to x86-64. It runs nothing: its output is bytes, relocations and side tables.
//!
//! A method goes from the shared IL reader through `import` (which also inlines) into the SSA form of `ir`, through
//! the passes of `opt`, and through `lower` into Cranelift, which selects instructions and allocates registers.

mod context;
mod environment;
mod import;
mod ir;
mod lower;
mod opt;
mod output;
mod profile;
mod shape;
mod symbol;

pub use environment::{Environment, StaticValue};
pub use import::Probes;
pub use output::{Clause, ClauseKind, CompiledMethod, Position, Relocation, Site, Target};
pub use symbol::{Fixup, Notes, Precompiled, Symbol};

use context::{Caches, Context};
use ferrule_metadata::MethodImplAttributes;
use ferrule_types::{MethodId, Result, TypeSystem};
pub use lower::Processor;
use lower::{Backend, Effort};
use profile::Profiles;
use std::fmt::Write;

/// How much effort a compilation gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// No inlining, with every local in the frame.
    Unoptimized,
    /// The first compilation. Loops get the whole optimiser; the rest is compiled quickly, and keeps a profile.
    First,
    /// The last compilation, guided by the profile.
    Hot,
}

/// What to put in [`CompiledMethod::listing`].
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The optimised SSA form.
    pub dump_ssa: bool,
    /// The machine code.
    pub dump_code: bool,
    /// Check each function with Cranelift's verifier.
    pub verify: bool,
}

/// The compiler of one machine. It owns the profiles that its code writes to, so it must outlive that code.
pub struct Compiler {
    options: Options,
    backend: Backend,
    caches: Caches,
    profiles: Profiles,
}

impl Compiler {
    /// A compiler for a kind of processor.
    pub fn new(processor: Processor, options: Options) -> Compiler {
        let backend = Backend::new(processor, &options);
        Compiler { backend, options, caches: Caches::default(), profiles: Profiles::default() }
    }

    /// Names the features that the code may use.
    pub fn features(&self) -> String {
        self.backend.features()
    }

    /// Whether direct calls to a method are always expanded in place. Its code can then be a stub that calls it.
    pub fn expands(types: &TypeSystem, method: MethodId) -> bool {
        import::is_always_expanded(types, method)
    }

    /// Compiles a method that has IL. An error is for the machine to throw at the call.
    pub fn compile(
        &self,
        types: &TypeSystem,
        env: &dyn Environment,
        method: MethodId,
        tier: Tier,
    ) -> Result<CompiledMethod> {
        Ok(self.translate(types, Some(env), method, tier)?.method)
    }

    /// Makes a method's first compilation without a machine. Whatever would throw an error at its site fails here.
    pub fn precompile(&self, types: &TypeSystem, method: MethodId) -> Result<Precompiled> {
        self.translate(types, None, method, Tier::First)
    }

    /// Gives precompiled code what [`Self::compile`] would have embedded.
    pub fn bind(
        &self,
        types: &TypeSystem,
        env: &dyn Environment,
        method: MethodId,
        Precompiled { method: mut output, notes }: Precompiled,
    ) -> Result<CompiledMethod> {
        let resolver = symbol::Resolver { types, env, profiles: &self.profiles, literals: &notes.literals };
        for Fixup { offset, symbol } in notes.fixups {
            let bytes = &resolver.value(symbol)?.to_le_bytes()[..symbol.size()];
            output.code[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        let uncounted = notes.inlined.into_iter().chain((!output.instrumented).then_some(method));
        uncounted.for_each(|method| self.profiles.note_uncounted(method));
        notes.allocated.into_iter().for_each(|class| self.profiles.note_allocation(class));
        Ok(output)
    }

    fn translate(
        &self,
        types: &TypeSystem,
        env: Option<&dyn Environment>,
        method: MethodId,
        tier: Tier,
    ) -> Result<Precompiled> {
        let forbidden = types.method_impl_flags(method).contains(MethodImplAttributes::NO_OPTIMIZATION);
        let probes = env.and_then(|env| env.probes(method));
        let tier = if forbidden { Tier::Unoptimized } else { probes.as_ref().map_or(tier, Probes::tier) };
        let (caches, profiles) = (&self.caches, &self.profiles);
        let cx = Context { types, env, tier, root: method, caches, profiles, notes: Default::default() };
        let mut source = import::Source::read(types, method)?;
        probes.into_iter().for_each(|probes| source.add_probes(probes));
        let mut output = CompiledMethod::default();
        if self.options.dump_ssa || self.options.dump_code {
            let _ = writeln!(output.listing, "; {} ({tier:?})", types.method_display(method));
        }

        let (mut function, shared) = import::import_method(&cx, &source)?;
        opt::optimize(&cx, &mut function)?;
        output.instrumented = tier == Tier::First && opt::count_calls(&cx, &mut function);
        if tier == Tier::First && !output.instrumented {
            self.profiles.note_uncounted(method);
        }
        // Without loops, code that will be replaced once hot, or that runs only once, is never worth much effort.
        let is_passing = output.instrumented || types.type_initializer(types.method_owner(method)) == Some(method);
        let effort = if is_passing && env.is_some() && !source.has_loops() { Effort::Quick } else { Effort::Full };
        let mut linker = lower::Linker::new(&self.backend, effort, &self.options, output);
        let shared_offset = linker.add_method(&cx, &function, shared)?;
        for clause in source.filters() {
            let mut filter = import::import_filter(&cx, &source, clause, shared_offset)?;
            opt::optimize(&cx, &mut filter)?;
            linker.add_filter(&cx, &filter, clause)?;
        }
        let method = CompiledMethod { variables: source.variable_offsets(&cx, shared_offset)?, ..linker.finish() };
        Ok(Precompiled { method, notes: cx.notes.into_inner() })
    }
}
