//! The installed images of a running domain, and which of the modules that they name it has loaded.

use std::sync::{Arc, OnceLock};

use ferrule_binder::{AssemblyFile, Binder};
use ferrule_image::{Image, Request};
use ferrule_jit::Precompiled;
use ferrule_types::{AssemblyId, MethodId, ModuleId, TypeSystem};
use parking_lot::Mutex;

use crate::survey::{Inputs, Survey, is_same};
use crate::{Cache, Platform};

/// An assembly that the domain has loaded.
type Loaded = (AssemblyId, Arc<AssemblyFile>);

/// The images for the assemblies of one domain.
#[derive(Default)]
pub struct DomainImages(Mutex<State>);

#[derive(Default)]
struct State {
    survey: Option<Survey>,
    /// The assemblies that have been looked for in the cache.
    seen: Vec<AssemblyId>,
    attached: Vec<Arc<Attached>>,
}

/// An image whose inputs were all found unchanged.
struct Attached {
    assembly: AssemblyId,
    image: Image,
    inputs: Inputs,
    progress: Mutex<Progress>,
    /// The modules by number, once all are loaded.
    complete: OnceLock<Vec<Option<ModuleId>>>,
}

/// How far the domain has got in loading an image's inputs.
struct Progress {
    assemblies: Vec<Option<AssemblyId>>,
    modules: Vec<Option<ModuleId>>,
    /// It has loaded something else in the place of one.
    is_stale: bool,
}

impl DomainImages {
    /// Looks in the cache for the assemblies that have been loaded since the last call. This may read many files.
    pub fn attach(&self, binder: &Binder, platform: Platform, loaded: &[Loaded]) {
        let State { survey, seen, attached } = &mut *self.0.lock();
        for (assembly, file) in loaded {
            if seen.contains(assembly) {
                continue;
            }
            seen.push(*assembly);
            let cache = Cache::new(binder.home());
            if cache.folder(&file.name).is_some_and(|folder| folder.is_dir()) {
                let inputs = survey.get_or_insert_with(|| Survey::new(binder, platform)).inputs(file);
                let image = cache.open(&file.name, &inputs.fingerprint);
                attached.extend(image.map(|image| Arc::new(Attached::new(*assembly, image, inputs))));
            }
        }
    }

    /// A method's code from any of the images.
    ///
    /// An image never stands in for an assembly, nor changes when one is loaded. While some of its inputs are not, the
    /// method's references are first followed as the JIT would follow them, by `resolve`, which gives what is then loaded.
    pub fn find(
        &self,
        types: &TypeSystem,
        method: MethodId,
        request: &Request,
        resolve: impl Fn() -> Option<Vec<Loaded>>,
    ) -> Option<Precompiled> {
        let home = types.module_assembly(types.type_module(types.method_owner(method)));
        let is_generic = types.typical_method(method) != method;
        let images: Vec<_> =
            self.0.lock().attached.iter().filter(|it| is_generic || it.assembly == home).cloned().collect();
        let loaded = std::cell::LazyCell::new(resolve);
        images.iter().find_map(|attached| match attached.complete.get() {
            Some(modules) => attached.image.find(types, modules, request),
            None => attached.image.find(types, &attached.modules(types, loaded.as_ref()?)?, request),
        })
    }
}

impl Attached {
    fn new(assembly: AssemblyId, image: Image, inputs: Inputs) -> Attached {
        let mut assemblies = vec![None; inputs.assemblies.len()];
        assemblies[0] = Some(assembly);
        let modules = inputs.assemblies.iter().flat_map(|input| &input.modules).map(|_| None).collect();
        let progress = Mutex::new(Progress { assemblies, modules, is_stale: false });
        Attached { assembly, image, inputs, progress, complete: OnceLock::new() }
    }

    /// The modules that are loaded, by number; `None` if the image has gone stale.
    fn modules(&self, types: &TypeSystem, loaded: &[Loaded]) -> Option<Vec<Option<ModuleId>>> {
        let mut progress = self.progress.lock();
        progress.is_stale = progress.is_stale
            || !self.match_assemblies(&mut progress, loaded)
            || !self.match_modules(&mut progress, types);
        if progress.is_stale {
            return None;
        }
        if progress.modules.iter().all(Option::is_some) {
            self.complete.get_or_init(|| progress.modules.clone());
        }
        Some(progress.modules.clone())
    }

    /// Fails if an assembly has the name of an input that is not loaded, and is none of the inputs.
    fn match_assemblies(&self, progress: &mut Progress, loaded: &[Loaded]) -> bool {
        loaded.iter().all(|(assembly, file)| {
            if progress.assemblies.contains(&Some(*assembly)) {
                return true;
            }
            let inputs = self.inputs.assemblies.iter().zip(&mut progress.assemblies);
            let mut namesakes = inputs
                .filter(|(input, id)| id.is_none() && input.file.name.name.eq_ignore_ascii_case(&file.name.name))
                .peekable();
            namesakes.peek().is_none()
                || namesakes.find(|(input, _)| is_same(&input.file, file)).map(|(_, id)| id.insert(*assembly)).is_some()
        })
    }

    /// Fails if a module was rewritten after it was surveyed.
    fn match_modules(&self, progress: &mut Progress, types: &TypeSystem) -> bool {
        let assemblies = self.inputs.assemblies.iter().zip(&progress.assemblies);
        let inputs =
            assemblies.flat_map(|(input, &assembly)| input.modules.iter().map(move |module| (assembly, module)));
        inputs.zip(&mut progress.modules).all(|((assembly, (row, surveyed)), module)| {
            let Some(assembly) = assembly.filter(|_| module.is_none()) else { return true };
            let Some(row) = *row else { return module.replace(types.manifest_module(assembly)).is_none() };
            *module = types.without_loading(|| types.file_module(assembly, row)).ok();
            module.is_none_or(|module| types.metadata(module).bytes() == surveyed.bytes())
        })
    }
}
