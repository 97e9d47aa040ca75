//! What all threads of a runtime share.

use std::sync::{Arc, OnceLock};

use ferrule_abi::{Failure, Helper};
use ferrule_binder::Binder;
use ferrule_gc::{Handle, Heap};
use ferrule_jit::{Compiler, Processor};
use ferrule_types::{DomainId, MethodId, TypeId, TypeSystem};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::debug::{Debugging, Notice};
use crate::delegates::DelegateStubs;
use crate::dispatch::Selectors;
use crate::domains::{Domain, DomainResolver, Proxies};
use crate::host::HostFunctions;
use crate::icalls::InternalCall;
use crate::images::Images;
use crate::interop::Interop;
use crate::lifetime::Lifetime;
use crate::locks::Monitors;
use crate::methods::Methods;
use crate::parking::Parkers;
use crate::platform::{CodeMemory, DataMemory, stubs};
use crate::records::Records;
use crate::statics::{Statics, StaticsLayouts};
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
    domains: boxcar::Vec<Domain>,

    pub records: Records,
    pub selectors: Selectors,
    pub methods: Methods,
    pub statics_layouts: StaticsLayouts,
    pub delegate_stubs: DelegateStubs,
    pub proxies: Proxies,
    pub host_functions: HostFunctions,
    pub monitors: Monitors,
    pub parkers: Parkers,
    pub lifetime: Lifetime,
    pub interop: Interop,
    pub symbols: Symbols,
    pub(crate) debugging: OnceLock<Debugging>,

    /// Pinned, as shared code embeds their addresses.
    pub interned: Mutex<FxHashMap<Box<[u16]>, Handle>>,
    /// Errors that the JIT met, for its code to throw if it gets there.
    pub deferred_errors: boxcar::Vec<ferrule_types::Error>,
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
        let (code, data) = (CodeMemory::new()?, DataMemory::new()?);
        let near = |stub: unsafe extern "C" fn()| code.far_jump(stub as usize);
        let stubs = Stubs {
            exit: near(stubs::exit)?,
            first_call: near(stubs::first_call)?,
            first_virtual_call: near(stubs::first_virtual_call)?,
            callback: near(stubs::callback)?,
        };
        let helpers = Helper::ALL.iter().map(|&helper| stubs.reach(&code, helpers::implementation(helper)));
        Ok(Machine {
            helpers: helpers.collect::<Result<_, _>>()?,
            types: TypeSystem::new(library.assemblies, Box::new(DomainResolver))?,
            heap: Arc::new(Heap::new(options.heap)?),
            compiler: Compiler::new(
                Processor::Host,
                ferrule_jit::Options { eager_loops: options.tier.is_some(), ..options.jit.clone() },
            ),
            images: Images::new(library, &options),
            domains: boxcar::vec![Domain::new(DomainId(1), binder, Statics::new()?)],
            records: Records::new(&data)?,
            selectors: Selectors::default(),
            methods: Methods::default(),
            statics_layouts: StaticsLayouts::default(),
            delegate_stubs: DelegateStubs::default(),
            proxies: Proxies::default(),
            host_functions: HostFunctions::default(),
            monitors: Monitors::default(),
            parkers: Parkers::default(),
            lifetime: Lifetime::default(),
            interop: Interop::default(),
            symbols: Symbols::default(),
            debugging: OnceLock::new(),
            interned: Mutex::default(),
            deferred_errors: boxcar::Vec::new(),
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

    /// Any domain but the shared one, in which nothing runs.
    pub fn domain(&self, id: DomainId) -> &Domain {
        &self.domains[id.0 as usize - 1]
    }

    pub fn add_domain(&self, binder: Binder) -> std::io::Result<DomainId> {
        let (statics, id) = (Statics::new()?, |index: usize| DomainId(index as u32 + 1));
        let id = id(self.domains.push_with(|index| Domain::new(id(index), binder, statics)));
        self.notice(Notice::DomainCreated(id));
        Ok(id)
    }

    pub fn default_domain(&self) -> &Domain {
        &self.domains[0]
    }
}

impl Stubs {
    /// Makes the thunk through which generated code calls a Rust function.
    pub fn reach(&self, code: &CodeMemory, call: InternalCall) -> ferrule_types::Result<u32> {
        match call {
            InternalCall::Direct(function) => code.far_jump(function),
            InternalCall::Exit(function) => code.with_word(function, self.exit),
        }
    }
}
