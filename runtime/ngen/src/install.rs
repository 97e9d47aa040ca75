//! Compiling an assembly and its dependencies into the cache.

use std::io;
use std::sync::{Arc, OnceLock};

use ferrule_binder::{AssemblyFile, Binder, Library};
use ferrule_image::{Image, Job, own_methods};
use ferrule_jit::{Compiler, Options, Processor};
use ferrule_metadata::{AssemblyName, AssemblyRefId, Module};
use ferrule_types::{AssemblyId, DomainId, Error, ErrorKind, Resolver, TypeSystem};

use crate::survey::{Inputs, Survey, Surveyed, is_same};
use crate::{Cache, Entry, Platform};

/// One image that [`install`] has made.
pub struct Installed {
    /// What the cache knows of it.
    pub entry: Entry,
    /// How many methods it holds.
    pub methods: usize,
    /// The references that did not bind. The methods that need them are left for the JIT.
    pub missing: Vec<AssemblyName>,
}

/// Installs an image for a file of this binder, and one for each assembly that it depends on. They take the place of
/// those that were installed for the same path before.
pub fn install(
    binder: &Binder,
    root: &Arc<AssemblyFile>,
    library: &[(&'static str, &'static [u8])],
    library_image: Option<&Image>,
) -> io::Result<Vec<Installed>> {
    let new_compiler = || Compiler::new(Processor::Host, Options::default());
    let mut survey = Survey::new(binder, Platform { library, compiler: &new_compiler() });
    let all: Vec<Inputs> = survey.inputs(root).assemblies.iter().map(|it| survey.inputs(&it.file)).collect();
    let cache = Cache::new(binder.home());
    let _lock = cache.lock()?;
    let earlier = cache.list();
    let mut installed = Vec::new();
    for (index, inputs) in all.iter().enumerate() {
        let (Surveyed { file, references, .. }, fingerprint) = (&*inputs.assemblies[0], inputs.fingerprint);
        let (image, methods) = compile(inputs, library, library_image, &new_compiler()).map_err(io::Error::other)?;
        let mut entry = Entry {
            name: file.name.clone(),
            source: file.path.clone().unwrap_or_default(),
            is_root: index == 0,
            fingerprint,
            dependencies: if index == 0 {
                all[1..].iter().map(|inputs| inputs.fingerprint).collect()
            } else {
                Vec::new()
            },
        };
        if let Some(root) = earlier.iter().find(|it| index != 0 && it.is_root && it.fingerprint == fingerprint) {
            entry = root.clone();
        }
        cache.store(&entry, &image)?;
        let missing = references.iter().filter(|(_, target)| target.is_none()).map(|(name, _)| name.clone()).collect();
        installed.push(Installed { entry, methods, missing });
    }
    let new = &installed[0].entry;
    cache.remove(|old| old.is_root && old.source == new.source && old.fingerprint != new.fingerprint)?;
    Ok(installed)
}

fn compile(
    inputs: &Inputs,
    library: &[(&'static str, &'static [u8])],
    library_image: Option<&Image>,
    compiler: &Compiler,
) -> Result<(Vec<u8>, usize), Error> {
    let loaded = Arc::new(OnceLock::new());
    let types = &TypeSystem::new(library, Box::new(SurveyResolver(loaded.clone())))?;
    let add = |it: &Arc<Surveyed>| Ok((types.add_assembly(DomainId(1), it.file.module.clone(), None)?, it.clone()));
    let assemblies = inputs.assemblies.iter().map(add).collect::<Result<_, Error>>()?;
    let mut modules = Vec::new();
    for (assembly, surveyed) in loaded.get_or_init(|| assemblies) {
        for (row, metadata) in &surveyed.modules {
            let module = row.map_or(Ok(types.manifest_module(*assembly)), |row| types.file_module(*assembly, row))?;
            // Inlining loads nothing, so what it does must not depend on which references have been followed so far.
            metadata.rows::<AssemblyRefId>().for_each(|row| _ = types.referenced_assembly(module, row.id()));
            modules.push(Some(module));
        }
    }
    let own = modules[..inputs.assemblies[0].modules.len()].iter().flatten();
    let seeds = own.flat_map(|&module| own_methods(types, module)).collect();
    Ok(Job { types, compiler, modules: &modules, library: library_image }.run(seeds))
}

/// Binds references just as the survey did, to the very bytes that it hashed.
struct SurveyResolver(Arc<OnceLock<Vec<Loaded>>>);

type Loaded = (AssemblyId, Arc<Surveyed>);

impl SurveyResolver {
    fn find(&self, is_wanted: impl Fn(AssemblyId, &Surveyed) -> bool) -> Option<&Loaded> {
        self.0.get()?.iter().find(|(id, surveyed)| is_wanted(*id, surveyed))
    }
}

impl Resolver for SurveyResolver {
    fn assembly(&self, _: &TypeSystem, requester: AssemblyId, name: &AssemblyName) -> Result<AssemblyId, Error> {
        let bind = || {
            let (_, requester) = self.find(|id, _| id == requester)?;
            let target = requester.references.iter().find(|(other, _)| other == name)?.1.as_ref()?;
            Some(self.find(|_, surveyed| is_same(&surveyed.file, target))?.0)
        };
        bind().ok_or_else(|| Error::new(ErrorKind::FileNotFound, name.to_string()))
    }

    fn module_file(&self, _: &TypeSystem, assembly: AssemblyId, file_name: &str) -> Result<Arc<Module>, Error> {
        let open = || {
            let (_, surveyed) = self.find(|id, _| id == assembly)?;
            let is_named = |row| surveyed.file.module.row(row).and_then(ferrule_metadata::File::name) == Ok(file_name);
            Some(surveyed.modules.iter().find(|(row, _)| row.is_some_and(is_named))?.1.clone())
        };
        open().ok_or_else(|| Error::new(ErrorKind::FileNotFound, file_name))
    }

    fn is_facade(&self, name: &AssemblyName) -> bool {
        Library::of(name).is_some()
    }
}
