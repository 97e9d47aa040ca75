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
pub use profile::Hot;
pub use symbol::{Fixup, Notes, Precompiled, Symbol};

use context::{Caches, Context};
use ferrule_metadata::MethodImplAttributes;
use ferrule_types::{MethodId, Result, TypeSystem, Unloaded};
use lower::Backend;
pub use lower::Processor;
use profile::Profiles;
use std::fmt::Write;

/// How much effort a compilation gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// No inlining, with every local in the frame.
    Unoptimized,
    /// The first compilation, which is quick and keeps a profile. Loops that cannot be replaced get the whole optimiser.
    First,
    /// A later compilation, guided by the profile.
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
    /// Ask for each loop to be replaced in its second iteration, and believe the counts however small.
    pub eager_loops: bool,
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
        Compiler { backend, caches: Caches::default(), profiles: Profiles::new(options.eager_loops), options }
    }

    /// Names the features that the code may use.
    pub fn features(&self) -> String {
        self.backend.features()
    }

    /// Whether direct calls to a method are always expanded in place. Its code can then be a stub that calls it.
    pub fn expands(types: &TypeSystem, method: MethodId) -> bool {
        import::is_always_expanded(types, method)
    }

    /// Drops what it knows of unloaded domains. Nothing may be compiled meanwhile.
    pub fn forget(&self, unloaded: Unloaded) {
        self.caches.forget(unloaded);
        self.profiles.forget(unloaded);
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

    /// Answers [`Helper::Recompile`](ferrule_abi::Helper::Recompile): whether the method asks for the first time.
    pub fn hot_method(&self, method: MethodId) -> bool {
        self.profiles.stop_counting(method)
    }

    /// Has later compilations of a method take nothing for cold only because the profile never saw it run.
    pub fn distrust(&self, method: MethodId) {
        self.profiles.distrust(method);
    }

    /// Whether [`Self::distrust`] has not been called for a method.
    pub fn trusts(&self, method: MethodId) -> bool {
        self.profiles.trusts(method)
    }

    /// Answers [`Helper::HotLoop`](ferrule_abi::Helper::HotLoop). The method may have been compiled again already.
    pub fn hot_loop(&self, method: MethodId, entry: u32, is_replaced: bool) -> Option<Hot> {
        self.profiles.hot_loop(method, entry, is_replaced)
    }

    /// Compiles a [hot loop](Hot::Loop) as a function of its own, for [`Self::replace_loop`].
    pub fn compile_loop(
        &self,
        types: &TypeSystem,
        env: &dyn Environment,
        method: MethodId,
        entry: u32,
    ) -> Result<CompiledMethod> {
        let cx = self.context(types, Some(env), method, Tier::Hot);
        let mut source = import::Source::read(types, method)?;
        source.share_with_loops();
        let mut function = import::import_loop(&cx, &source, entry as usize)?;
        let effort = opt::optimize(&cx, &mut function, false)?;
        let output = CompiledMethod { instrumented: true, ..self.blank_output(&cx, format_args!("loop {entry}")) };
        let mut linker = lower::Linker::new(&self.backend, effort, &self.options, output);
        linker.add_method(&cx, &function, None)?;
        Ok(linker.finish())
    }

    /// Has a method's first code call a loop's function, which has been installed at this address.
    pub fn replace_loop(&self, method: MethodId, entry: u32, code: u32) {
        self.profiles.replace_loop(method, entry, code);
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

    fn context<'a>(
        &'a self,
        types: &'a TypeSystem,
        env: Option<&'a dyn Environment>,
        root: MethodId,
        tier: Tier,
    ) -> Context<'a> {
        let is_wary = tier == Tier::Hot && !self.trusts(root);
        Context {
            types,
            env,
            tier,
            root,
            is_wary,
            caches: &self.caches,
            profiles: &self.profiles,
            notes: Default::default(),
        }
    }

    fn blank_output(&self, cx: &Context, kind: std::fmt::Arguments) -> CompiledMethod {
        let mut output = CompiledMethod::default();
        if self.options.dump_ssa || self.options.dump_code {
            let revised = if cx.is_wary { ", revised" } else { "" };
            let _ = writeln!(output.listing, "; {} ({kind}{revised})", cx.types.method_display(cx.root));
        }
        output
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
        let cx = self.context(types, env, method, tier);
        let mut source = import::Source::read(types, method)?;
        probes.into_iter().for_each(|probes| source.add_probes(probes));
        let blocks = source.body.blocks.len();
        let counts_blocks =
            tier == Tier::First && (blocks > 1 && env.is_some() || source.has_loops()) && source.share_with_loops();
        source.counts = counts_blocks.then_some(Symbol::BlockCounts(method, blocks as u32));

        let mut output = self.blank_output(&cx, format_args!("{tier:?}"));
        let (mut function, shared) = import::import_method(&cx, &source)?;
        let effort = opt::optimize(&cx, &mut function, counts_blocks)?;
        output.instrumented = tier == Tier::First && opt::count_calls(&cx, &mut function, counts_blocks);
        if tier == Tier::First && !output.instrumented {
            self.profiles.note_uncounted(method);
        }
        let mut linker = lower::Linker::new(&self.backend, effort, &self.options, output);
        let shared_offset = linker.add_method(&cx, &function, shared)?;
        for clause in source.filters() {
            let mut filter = import::import_filter(&cx, &source, clause, shared_offset)?;
            opt::optimize(&cx, &mut filter, false)?;
            linker.add_filter(&cx, &filter, clause)?;
        }
        let method = CompiledMethod { variables: source.variable_offsets(&cx, shared_offset)?, ..linker.finish() };
        Ok(Precompiled { method, notes: cx.notes.into_inner() })
    }
}
