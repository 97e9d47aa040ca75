//! What all threads of a runtime share.

use std::sync::{Arc, OnceLock};

use ferrule_abi::{Failure, Helper};
use ferrule_binder::Binder;
use ferrule_gc::{Handle, Heap};
use ferrule_jit::{Compiler, Processor};
use ferrule_types::{DomainId, MethodId, TypeId, TypeSystem};
use parking_lot::Mutex;
use slab::Slab;

use crate::code_map::CodeMap;
use crate::debug::Debugging;
use crate::delegates::DelegateStubs;
use crate::dispatch::Selectors;
use crate::domains::{DomainResolver, Domains, FinalizerHomes, Proxies, Retired};
use crate::host::Hosting;
use crate::icalls::{InternalCall, ReflectionStubs};
use crate::images::Images;
use crate::interned::Interned;
use crate::interop::Interop;
use crate::lifetime::Lifetime;
use crate::locks::Monitors;
use crate::methods::Methods;
use crate::parking::Parkers;
use crate::platform::{CodeMemory, DataMemory, stubs};
use crate::records::Records;
use crate::statics::StaticsLayouts;
use crate::trace::Symbols;
use crate::{Error, Library, Options, helpers};

pub struct Machine {
    pub options: Options,
    pub types: TypeSystem,
    pub heap: Arc<Heap>,
    pub compiler: Compiler,
    pub images: Option<Images>,
    pub code: CodeMemory,
    pub data: DataMemory,
    pub stubs: Stubs,
    helpers: Box<[u32]>,
    pub code_map: CodeMap,
    pub domains: Domains,
    pub retired: Retired,
    pub finalizer_homes: FinalizerHomes,

    pub records: Records,
    pub selectors: Selectors,
    pub methods: Methods,
    pub statics_layouts: StaticsLayouts,
    pub delegate_stubs: DelegateStubs,
    pub reflection_stubs: ReflectionStubs,
    pub proxies: Proxies,
    pub hosting: Hosting,
    pub monitors: Monitors,
    pub parkers: Parkers,
    pub lifetime: Lifetime,
    pub interop: Interop,
    pub symbols: Symbols,
    pub(crate) debugging: OnceLock<Debugging>,

    pub interned: Interned,
    /// Errors that the JIT met, for its code to throw if it gets there.
    pub deferred_errors: Mutex<Slab<(DomainId, ferrule_types::Error)>>,
    /// The class and the constructor of each failure's exception.
    pub failures: [OnceLock<(TypeId, MethodId)>; Failure::ALL.len()],
    pub spare_out_of_memory: OnceLock<Handle>,
    /// The program, then its arguments.
    pub command_line: OnceLock<Vec<String>>,
}

/// The hand-written stubs, as generated code can reach them.
pub struct Stubs {
    pub exit: u32,
    pub first_call: u32,
    pub first_virtual_call: u32,
    pub callback: u32,
}

impl Machine {
    pub fn new(library: Library, binder: Binder, options: Options) -> Result<Machine, Error> {
        let (code, data) = (CodeMemory::new(options.perf_map)?, DataMemory::new()?);
        let near = |stub: unsafe extern "C" fn()| code.far_jump(stub as usize);
        let stubs = Stubs {
            exit: near(stubs::exit)?,
            first_call: near(stubs::first_call)?,
            first_virtual_call: near(stubs::first_virtual_call)?,
            callback: near(stubs::callback)?,
        };
        let helpers =
            Helper::ALL.iter().map(|&helper| stubs.reach(&code, DomainId::SHARED, helpers::implementation(helper)));
        Ok(Machine {
            helpers: helpers.collect::<Result<_, _>>()?,
            types: TypeSystem::new(library.assemblies, Box::new(DomainResolver))?,
            heap: Arc::new(Heap::new(options.heap)?),
            compiler: Compiler::new(
                Processor::Host,
                ferrule_jit::Options { eager_loops: options.tier.is_some(), ..options.jit.clone() },
            ),
            images: Images::new(library, &options),
            code_map: CodeMap::new(code.range())?,
            domains: Domains::new(binder)?,
            retired: Retired::default(),
            finalizer_homes: FinalizerHomes::default(),
            reflection_stubs: ReflectionStubs::default(),
            records: Records::new(&data)?,
            selectors: Selectors::default(),
            methods: Methods::default(),
            statics_layouts: StaticsLayouts::default(),
            delegate_stubs: DelegateStubs::default(),
            proxies: Proxies::default(),
            hosting: Hosting::default(),
            monitors: Monitors::default(),
            parkers: Parkers::default(),
            lifetime: Lifetime::default(),
            interop: Interop::default(),
            symbols: Symbols::default(),
            debugging: OnceLock::new(),
            interned: Interned::default(),
            deferred_errors: Mutex::default(),
            failures: Default::default(),
            spare_out_of_memory: OnceLock::new(),
            command_line: OnceLock::new(),
            options,
            code,
            data,
            stubs,
        })
    }

    /// The address at which generated code calls a helper.
    pub fn helper(&self, helper: Helper) -> u32 {
        self.helpers[helper as usize]
    }
}

impl Stubs {
    /// Makes the thunk through which generated code calls a Rust function.
    pub fn reach(&self, code: &CodeMemory, owner: DomainId, call: InternalCall) -> ferrule_types::Result<u32> {
        match call {
            InternalCall::Direct(function) => code.far_jump(function),
            InternalCall::Exit(function) => code.with_word(owner, function, self.exit),
        }
    }
}
