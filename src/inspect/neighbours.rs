//! The assemblies around the inspected one, and the base classes that its types have there.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ferrule_binder::{AssemblyFile, Binder, Bound, Home, Library, Setup};
use ferrule_metadata::{
    AssemblyName, AssemblyRefId, Bytes, FileId, Implementation, Module, ResolutionScope, TypeDefId, TypeDefOrRef,
    TypeSig, qualified_name,
};
use serde_json::{Map, Value, json};

/// How many steps of nesting or forwarding are followed. A damaged file's cycle ends here too.
const STEP_LIMIT: usize = 64;

/// The inspected assembly is the first.
pub struct Neighbours {
    /// `None` if the program's configuration is malformed, which `ferrule bind` explains.
    binder: Option<Binder>,
    assemblies: Vec<Assembly>,
    by_reference: HashMap<AssemblyName, usize>,
}

struct Assembly {
    name: AssemblyName,
    /// Empty if it could not be loaded.
    modules: Vec<Arc<Module>>,
    /// Why not.
    problem: Option<String>,
    is_built_in: bool,
}

/// A type, by its assembly's position.
#[derive(Clone)]
struct Found(usize, Arc<Module>, TypeDefId);

impl Assembly {
    fn of_file(file: &AssemblyFile, manifest: Arc<Module>) -> Assembly {
        let names = file.files().into_iter().flatten().filter(|&(_, is_module)| is_module);
        let modules =
            std::iter::once(manifest).chain(names.filter_map(|(name, _)| file.load_module(name).ok())).collect();
        Assembly { name: file.name.clone(), modules, problem: None, is_built_in: false }
    }

    fn built_in(name: &AssemblyName, library: Library) -> Assembly {
        let parts =
            crate::library::assemblies().iter().filter(|(own, _)| library == Library::Facade || *own == library.name());
        let modules =
            parts.filter_map(|&(_, bytes)| Module::parse(Bytes::from_static(bytes)).ok()).map(Arc::new).collect();
        Assembly { name: name.clone(), modules, problem: None, is_built_in: true }
    }
}

impl Neighbours {
    pub fn new(path: &Path, module: Arc<Module>) -> Result<Neighbours> {
        let own = match module.assembly() {
            Some(_) => Assembly::of_file(&AssemblyFile::open(path)?, module),
            None => Assembly {
                name: AssemblyName::simple(module.name()?),
                modules: vec![module],
                problem: None,
                is_built_in: false,
            },
        };
        let binder = Binder::new(Home::from_env(), Setup::for_program(path)).ok();
        Ok(Neighbours { binder, assemblies: vec![own], by_reference: HashMap::new() })
    }

    pub fn own_modules(&self) -> Vec<Arc<Module>> {
        self.assemblies[0].modules.clone()
    }

    /// Every assembly that references lead to, with its files and the positions of those that it refers to.
    pub fn assemblies(&mut self) -> Result<Vec<Value>> {
        let mut described = Vec::new();
        while let Some(assembly) = self.assemblies.get(described.len()) {
            let modules = if assembly.is_built_in { Vec::new() } else { assembly.modules.clone() };
            let (mut files, mut references) = (Vec::new(), Vec::new());
            for manifest in modules.first().into_iter() {
                files.push(manifest.name()?);
                files.extend(manifest.rows::<FileId>().filter_map(|file| file.name().ok()));
            }
            for reference in modules.iter().flat_map(|module| module.rows::<AssemblyRefId>()) {
                references.push(self.bind(reference.assembly_name()?));
            }
            references.sort_unstable();
            references.dedup();
            let Assembly { name, problem, .. } = &self.assemblies[described.len()];
            let version = name.version.map(|version| version.to_string());
            described.push(json!({ "name": name.name, "version": version, "problem": problem, "files": files, "references": references }));
        }
        Ok(described)
    }

    /// The base of each of our types and of their ancestors. A type is written `ASSEMBLY-POSITION:NAME`.
    pub fn bases(&mut self) -> Result<Map<String, Value>> {
        let key = |Found(assembly, module, id): &Found| {
            anyhow::Ok(format!("{assembly}:{}", module.row(*id)?.full_name("+")?))
        };
        let modules = self.own_modules();
        let own =
            modules.iter().flat_map(|module| module.rows::<TypeDefId>().map(|ty| Found(0, module.clone(), ty.id())));
        let (mut pending, mut seen, mut bases) = (own.collect::<Vec<_>>(), HashSet::new(), Map::new());
        while let Some(found) = pending.pop() {
            let (name, Found(assembly, module, id)) = (key(&found)?, &found);
            let Some(base) = module.row(*id)?.extends()?.filter(|_| seen.insert(name.clone())) else { continue };
            let resolved = self.resolve(*assembly, module, base, 0)?;
            let (namespace, simple) = module.type_name(base)?;
            let base_name =
                resolved.as_ref().map_or_else(|| Ok(format!("?:{}", qualified_name(namespace, simple))), key)?;
            bases.insert(name, base_name.into());
            pending.extend(resolved);
        }
        Ok(bases)
    }

    fn bind(&mut self, reference: AssemblyName) -> usize {
        if let Some(&position) = self.by_reference.get(&reference) {
            return position;
        }
        let missing = |problem| Assembly {
            name: reference.clone(),
            modules: Vec::new(),
            problem: Some(problem),
            is_built_in: false,
        };
        let assembly = match self.binder.as_ref().map(|binder| binder.bind(&reference, None)) {
            Some(Ok(Bound::Library(library))) => Assembly::built_in(&reference, library),
            Some(Ok(Bound::File(file))) => Assembly::of_file(&file, file.module.clone()),
            Some(Err(error)) => missing(error.reason),
            None => missing("the configuration file is malformed".into()),
        };
        let is_same = |other: &Assembly| other.name.to_string() == assembly.name.to_string();
        let position = self.assemblies.iter().position(is_same).unwrap_or(self.assemblies.len());
        if position == self.assemblies.len() {
            self.assemblies.push(assembly);
        }
        self.by_reference.insert(reference, position);
        position
    }

    fn resolve(
        &mut self,
        assembly: usize,
        module: &Arc<Module>,
        ty: TypeDefOrRef,
        steps: usize,
    ) -> Result<Option<Found>> {
        let reference = match ty {
            _ if steps == STEP_LIMIT => return Ok(None),
            TypeDefOrRef::TypeDef(id) => return Ok(Some(Found(assembly, module.clone(), id))),
            TypeDefOrRef::TypeRef(id) => module.row(id)?,
            TypeDefOrRef::TypeSpec(id) => match module.row(id)?.sig()? {
                TypeSig::GenericInst { generic, .. } => return self.resolve(assembly, module, generic, steps + 1),
                _ => return Ok(None),
            },
        };
        let (namespace, name) = (reference.namespace()?, reference.name()?);
        match reference.scope()? {
            Some(ResolutionScope::TypeRef(outer)) => Ok(self
                .resolve(assembly, module, outer.into(), steps + 1)?
                .and_then(|Found(assembly, module, outer)| {
                    Some(Found(assembly, module.clone(), module.row(outer).ok()?.find_nested(name)?.id()))
                })),
            Some(ResolutionScope::AssemblyRef(id)) => {
                let other = self.bind(module.row(id)?.assembly_name()?);
                self.find(other, namespace, name)
            }
            _ => self.find(assembly, namespace, name),
        }
    }

    fn find(&mut self, mut assembly: usize, namespace: &str, name: &str) -> Result<Option<Found>> {
        for _ in 0..STEP_LIMIT {
            let modules = self.assemblies[assembly].modules.clone();
            if let Some(found) =
                modules.iter().find_map(|it| Some(Found(assembly, it.clone(), it.find_type(namespace, name)?.id())))
            {
                return Ok(Some(found));
            }
            let Some(exported) = modules.first().and_then(|it| it.find_exported_type(namespace, name)) else { break };
            let Implementation::AssemblyRef(id) = exported.implementation()? else { break };
            assembly = self.bind(exported.module().row(id)?.assembly_name()?);
        }
        Ok(None)
    }
}
