//! Application domains, and the loading of assemblies into them.

mod finalizers;
mod presence;
mod proxies;
mod reclaim;
pub mod sandbox;
pub mod trust;

use std::fmt::Display;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use ferrule_binder::{AssemblyFile, BindError, Binder, Bound};
use ferrule_gc::Heap;
use ferrule_metadata::{AssemblyName, Module};
use ferrule_types::{AssemblyId, DomainId, Error, ErrorKind, Resolver, TypeSystem};
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use crate::exception::{Exception, Result, load_error};
use crate::machine::Machine;
use crate::statics::Statics;
use crate::thread::Thread;
use trust::{Standing, Trust};

pub use finalizers::FinalizerHomes;
pub use presence::{Stage, unloaded};
pub use proxies::Proxies;
pub use reclaim::{Pages, Retired};

/// The domains that have not been unloaded. The shared one, in which nothing runs, is not among them.
pub struct Domains {
    default: Arc<Domain>,
    others: RwLock<FxHashMap<DomainId, Arc<Domain>>>,
    next_id: AtomicU32,
}

impl Domains {
    pub fn new(binder: Binder) -> io::Result<Domains> {
        let default = Domain::new(DomainId::DEFAULT, binder)?;
        Ok(Domains { default, others: RwLock::default(), next_id: AtomicU32::new(DomainId::DEFAULT.0 + 1) })
    }

    pub fn get(&self, id: DomainId) -> Option<Arc<Domain>> {
        if id == DomainId::DEFAULT { Some(self.default.clone()) } else { self.others.read().get(&id).cloned() }
    }

    pub fn newest_first(&self) -> Vec<DomainId> {
        let mut ids: Vec<_> = self.others.read().keys().copied().chain([DomainId::DEFAULT]).collect();
        ids.sort_unstable_by(|one, other| other.cmp(one));
        ids
    }

    pub fn add(&self, binder: Binder) -> io::Result<DomainId> {
        let id = DomainId(self.next_id.fetch_add(1, Relaxed));
        self.others.write().insert(id, Domain::new(id, binder)?);
        Ok(id)
    }
}

impl Machine {
    pub fn default_domain(&self) -> &Domain {
        &self.domains.default
    }
}

/// A set of loaded assemblies, with statics of its own.
pub struct Domain {
    pub id: DomainId,
    pub binder: Binder,
    pub images: ferrule_ngen::DomainImages,
    pub statics: Statics,
    pub entry_assembly: OnceLock<AssemblyId>,
    pub presence: presence::Presence,
    /// Whether `FirstChanceException` has ever had a handler.
    pub notices_first_chance: AtomicBool,
    pub trust: Trust,
    /// In the order of loading.
    assemblies: Mutex<Vec<(AssemblyId, Arc<AssemblyFile>)>>,
    /// What `AssemblyResolve` handlers gave, by the name that was asked for.
    resolved: Mutex<FxHashMap<String, AssemblyId>>,
}

impl Domain {
    fn new(id: DomainId, binder: Binder) -> io::Result<Arc<Domain>> {
        let (entry_assembly, presence, notices_first_chance, trust, assemblies) = Default::default();
        let statics = Statics::new()?;
        Ok(Arc::new(Domain {
            id,
            binder,
            images: Default::default(),
            statics,
            entry_assembly,
            presence,
            notices_first_chance,
            trust,
            assemblies,
            resolved: Mutex::default(),
        }))
    }

    /// Lets go of all that the domain kept alive on the heap. Nothing may run in it afterwards.
    fn release(&self, heap: &Heap) {
        self.statics.release(heap);
        self.presence.release(heap, |_| true);
    }

    /// The size of the files that it has loaded.
    fn file_bytes(&self) -> usize {
        self.assemblies.lock().iter().map(|(_, file)| file.module.bytes().len()).sum()
    }

    /// The assembly for a file of this domain's binder, which is loaded if it is new.
    pub fn add(&self, types: &TypeSystem, file: Arc<AssemblyFile>) -> ferrule_types::Result<AssemblyId> {
        let find = |all: &[(AssemblyId, Arc<AssemblyFile>)]| {
            all.iter().find(|(_, loaded)| Arc::ptr_eq(loaded, &file)).map(|&(id, _)| id)
        };
        if let Some(id) = find(&self.assemblies.lock()) {
            return Ok(id);
        }
        let standing = self.standing_of(types, &file)?;
        let mut assemblies = self.assemblies.lock();
        if let Some(id) = find(&assemblies) {
            return Ok(id);
        }
        let id = types.add_assembly(self.id, file.module.clone(), file.path.clone())?;
        standing.into_iter().for_each(|standing| self.trust.set_standing(id, standing));
        assemblies.push((id, file));
        drop(assemblies);
        if let Some(Err(refusal)) = Thread::with_current(|thread| thread.announce(id)) {
            self.assemblies.lock().retain(|&(other, _)| other != id);
            return Err(refusal);
        }
        Ok(id)
    }

    /// How a file is to be trusted, if not like the rest. The domain is ready for that before any thread can see it.
    fn standing_of(&self, types: &TypeSystem, file: &AssemblyFile) -> ferrule_types::Result<Option<Standing>> {
        let Some(rights) = self.binder.rights(file).map_err(load_error)? else {
            return Ok(self.trust.is_listed(file).then_some(Standing::Trusted));
        };
        types.restrict(self.id);
        let prepare =
            |thread: &Thread| thread.call_grants("Limit", &[]).map_err(|error| thread.load_failure(&file.name, error));
        Thread::with_current(prepare).transpose()?;
        Ok(Some(Standing::Limited(rights)))
    }

    pub fn add_bound(&self, types: &TypeSystem, bound: Bound) -> ferrule_types::Result<AssemblyId> {
        match bound {
            Bound::File(file) => self.add(types, file),
            Bound::Library(library) => {
                Ok(types.library_assembly(&AssemblyName::simple(library.name())).unwrap_or(types.core_library()))
            }
        }
    }

    /// The file of an assembly; none for the library.
    pub fn file(&self, assembly: AssemblyId) -> Option<Arc<AssemblyFile>> {
        self.assemblies.lock().iter().find(|(id, _)| *id == assembly).map(|(_, file)| file.clone())
    }

    /// Whether an assembly shares what handlers resolve. One loaded by path or from bytes may get copies of its own.
    fn is_in_load_context(&self, assembly: AssemblyId) -> bool {
        self.file(assembly).is_none_or(|file| self.binder.is_bound_by_name(&file))
            || self.entry_assembly.get() == Some(&assembly)
            || self.resolved.lock().values().any(|&resolved| resolved == assembly)
    }

    /// Each assembly that has been loaded, with its file.
    pub fn files(&self) -> Vec<(AssemblyId, Arc<AssemblyFile>)> {
        self.assemblies.lock().clone()
    }

    /// What has been loaded, the library aside.
    pub fn assemblies(&self) -> Vec<AssemblyId> {
        self.assemblies.lock().iter().map(|&(id, _)| id).collect()
    }
}

impl Thread {
    /// Loads the outcome of a bind into the current domain. What is missing or does not match is offered to `AssemblyResolve`.
    pub fn finish_bind(
        &self,
        outcome: std::result::Result<Bound, BindError>,
        name: &AssemblyName,
        requester: Option<AssemblyId>,
    ) -> Result<AssemblyId> {
        let error = match outcome {
            Ok(bound) => return Ok(self.domain().add_bound(self.types(), bound)?),
            Err(error) if error.kind.is_open_to_handlers() => error,
            Err(error) => return Err(error.into()),
        };
        let (domain, name) = (self.domain(), name.to_string());
        let is_shared = requester.is_none_or(|requester| domain.is_in_load_context(requester));
        if let Some(&earlier) = domain.resolved.lock().get(&name).filter(|_| is_shared) {
            return Ok(earlier);
        }
        let arguments = [self.new_string(&name)?.address(), requester.map_or(0, AssemblyId::index) as usize];
        match self.call_app_domain("ResolveAssembly", &arguments)? as u32 {
            0 => Err(error.into()),
            id if is_shared => Ok(*domain.resolved.lock().entry(name).or_insert(AssemblyId::from_index(id))),
            id => Ok(AssemblyId::from_index(id)),
        }
    }

    /// Opens another module of an assembly. A missing one is offered to `ModuleResolve`.
    fn load_module(&self, assembly: AssemblyId, name: &str) -> Result<Arc<Module>> {
        let not_found = || Error::new(ErrorKind::FileNotFound, format!("Could not find '{name}'."));
        let file = self.domain().file(assembly).ok_or_else(not_found)?;
        match file.load_module(name) {
            Err(error) if error.kind == ferrule_binder::ErrorKind::NotFound => {
                self.call_app_domain("ResolveModule", &[self.new_string(name)?.address(), assembly.index() as usize])?;
                Ok(file.load_module(name)?)
            }
            outcome => Ok(outcome?),
        }
    }

    /// Checks a new assembly's minimum request, and raises `AssemblyLoad`, whose handlers cannot fail the load.
    fn announce(&self, assembly: AssemblyId) -> ferrule_types::Result<()> {
        self.check_requests(assembly)
            .map_err(|refusal| self.load_failure(self.types().assembly_name(assembly), refusal))?;
        self.machine().notice_assembly(assembly);
        let _ = self.call_app_domain("OnAssemblyLoad", &[assembly.index() as usize]);
        Ok(())
    }

    fn load_failure(&self, name: impl Display, exception: Exception) -> Error {
        match exception {
            Exception::Load(error) => error,
            other => Error::new(ErrorKind::FileLoad, format!("Could not load '{name}': {}", self.describe(other)))
                .with_subject(name.to_string()),
        }
    }

    /// Binds a reference in the current domain.
    pub fn load_assembly(&self, name: &AssemblyName, requester: Option<AssemblyId>) -> Result<AssemblyId> {
        let domain = self.domain();
        let file = requester.and_then(|requester| domain.file(requester));
        self.finish_bind(self.blocking(|| domain.binder.bind(name, file.as_deref())), name, requester)
    }
}

/// Serves the type system from the domain of whichever thread asks.
pub struct DomainResolver;

impl Resolver for DomainResolver {
    fn assembly(
        &self,
        _: &TypeSystem,
        requester: AssemblyId,
        name: &AssemblyName,
    ) -> ferrule_types::Result<AssemblyId> {
        with_thread(|thread| {
            thread.load_assembly(name, Some(requester)).map_err(|error| thread.load_failure(name, error))
        })
    }

    fn module_file(&self, _: &TypeSystem, assembly: AssemblyId, name: &str) -> ferrule_types::Result<Arc<Module>> {
        with_thread(|thread| thread.load_module(assembly, name).map_err(|error| thread.load_failure(name, error)))
    }

    fn is_facade(&self, name: &AssemblyName) -> bool {
        ferrule_binder::Library::of(name).is_some()
    }
}

fn with_thread<T>(load: impl FnOnce(&Thread) -> ferrule_types::Result<T>) -> ferrule_types::Result<T> {
    Thread::with_current(load).unwrap_or_else(|| Err(Error::new(ErrorKind::NotLoaded, "No domain is running.")))
}
