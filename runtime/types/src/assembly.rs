//! Assemblies and modules, and the search for a type by name across them.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ferrule_metadata::{self as metadata, AssemblyName, Entity, Implementation, Module, Table, qualified_name};

use crate::dynamic::Additions;
use crate::ids::IdCache;
use crate::{AssemblyId, DomainId, Error, ErrorKind, FieldId, MethodId, ModuleId, Result, Scope, TypeId, TypeSystem};

/// How many assemblies may forward a type before the chain is taken for a cycle.
const MAX_FORWARDS: u32 = 32;

/// Supplies the files that references name. The type system holds no lock while it asks, so an implementation may
/// run managed code. Two threads may ask at once for the same assembly, and must get the same answer.
pub trait Resolver: Send + Sync {
    /// Binds a reference, in the domain of `requester`. It is never asked for the library or its facades.
    fn assembly(&self, types: &TypeSystem, requester: AssemblyId, name: &AssemblyName) -> Result<AssemblyId>;

    /// Opens a module that the manifest of `assembly` lists.
    fn module_file(&self, types: &TypeSystem, assembly: AssemblyId, file_name: &str) -> Result<Arc<Module>>;

    /// Whether a name, such as `netstandard`, stands for the library as a whole. This must load nothing.
    fn is_facade(&self, name: &AssemblyName) -> bool;
}

pub(crate) struct AssemblyData {
    name: AssemblyName,
    domain: DomainId,
    location: Option<PathBuf>,
    manifest: OnceLock<ModuleId>,
    /// By row of the manifest's File table.
    files: IdCache<ModuleId>,
    pub additions: OnceLock<Additions>,
}

/// A module, and what its tokens have resolved to.
pub(crate) struct ModuleData {
    pub metadata: Arc<Module>,
    pub assembly: AssemblyId,
    pub type_defs: IdCache<TypeId>,
    pub type_refs: IdCache<TypeId>,
    pub method_defs: IdCache<MethodId>,
    pub field_defs: IdCache<FieldId>,
    /// These two hold members of generic definitions, so that they serve every instantiation.
    pub method_refs: IdCache<MethodId>,
    pub field_refs: IdCache<FieldId>,
    /// These two hold only what mentions no generic parameter.
    pub type_specs: IdCache<TypeId>,
    pub method_specs: IdCache<MethodId>,
    pub assembly_refs: IdCache<AssemblyId>,
    /// The MemberRefs of stack-walk modifiers.
    pub modifiers: OnceLock<Box<[metadata::Token]>>,
    /// Whether it refers to `Thread.Abort`.
    pub aborts_threads: OnceLock<bool>,
}

thread_local! {
    static MAY_LOAD: Cell<bool> = const { Cell::new(true) };
}

impl TypeSystem {
    /// Loads an assembly into a domain. Each call makes a new one: the host remembers what it has loaded.
    pub fn add_assembly(
        &self,
        domain: DomainId,
        manifest: impl Into<Arc<Module>>,
        location: Option<PathBuf>,
    ) -> Result<AssemblyId> {
        let manifest = manifest.into();
        let identity = || -> Result<_> {
            Ok(manifest.assembly().ok_or_else(|| Error::bad_image("it has no assembly manifest"))?.assembly_name()?)
        };
        let name = identity().map_err(|error| error.in_file(manifest.name().unwrap_or_default()))?;
        let files = IdCache::new(manifest.row_count(Table::File) as usize);
        let id = self.assemblies.push(domain, |_| AssemblyData {
            name,
            domain,
            location,
            manifest: OnceLock::new(),
            files,
            additions: OnceLock::new(),
        });
        self.assemblies[id].manifest.get_or_init(|| self.add_module(id, manifest));
        Ok(id)
    }

    pub(crate) fn add_module(&self, assembly: AssemblyId, metadata: Arc<Module>) -> ModuleId {
        let rows = |table| metadata.row_count(table) as usize;
        let data = ModuleData {
            assembly,
            type_defs: IdCache::new(rows(Table::TypeDef)),
            type_refs: IdCache::new(rows(Table::TypeRef)),
            method_defs: IdCache::new(rows(Table::MethodDef)),
            field_defs: IdCache::new(rows(Table::Field)),
            method_refs: IdCache::new(rows(Table::MemberRef)),
            field_refs: IdCache::new(rows(Table::MemberRef)),
            type_specs: IdCache::new(rows(Table::TypeSpec)),
            method_specs: IdCache::new(rows(Table::MethodSpec)),
            assembly_refs: IdCache::new(rows(Table::AssemblyRef)),
            modifiers: OnceLock::new(),
            aborts_threads: OnceLock::new(),
            metadata,
        };
        self.modules.push(self.assembly_domain(assembly), |_| data)
    }

    /// Runs `query` so that, on this thread, whatever would ask the resolver fails with [`ErrorKind::NotLoaded`].
    pub fn without_loading<T>(&self, query: impl FnOnce() -> T) -> T {
        let before = MAY_LOAD.replace(false);
        let answer = query();
        MAY_LOAD.set(before);
        answer
    }

    fn resolver(&self) -> Result<&dyn Resolver> {
        if MAY_LOAD.get() {
            Ok(&*self.resolver)
        } else {
            Err(Error::new(ErrorKind::NotLoaded, "A file is not loaded yet."))
        }
    }

    /// The identity in the manifest.
    pub fn assembly_name(&self, assembly: AssemblyId) -> &AssemblyName {
        &self.assemblies[assembly].name
    }

    /// The file of the manifest, if it came from one.
    pub fn assembly_location(&self, assembly: AssemblyId) -> Option<&Path> {
        self.assemblies[assembly].location.as_deref()
    }

    /// The domain that the assembly was loaded into.
    pub fn assembly_domain(&self, assembly: AssemblyId) -> DomainId {
        self.assemblies[assembly].domain
    }

    /// The module that holds the manifest.
    pub fn manifest_module(&self, assembly: AssemblyId) -> ModuleId {
        *self.assemblies[assembly].manifest.wait()
    }

    /// Every module of an assembly, the manifest's first. This opens those that are not open yet.
    pub fn assembly_modules(&self, assembly: AssemblyId) -> Result<Vec<ModuleId>> {
        let manifest = self.manifest_module(assembly);
        let files = self.metadata(manifest).rows::<metadata::FileId>();
        let others = files.filter(|file| !file.flags().contains(metadata::FileAttributes::CONTAINS_NO_METADATA));
        std::iter::once(Ok(manifest)).chain(others.map(|file| self.file_module(assembly, file.id()))).collect()
    }

    /// The modules of an assembly that are open already, the manifest's first.
    pub fn opened_modules(&self, assembly: AssemblyId) -> Vec<ModuleId> {
        let manifest = self.manifest_module(assembly);
        let files = self.metadata(manifest).rows::<metadata::FileId>();
        let others = files.filter_map(|file| self.assemblies[assembly].files.get(file.id().index()));
        std::iter::once(manifest).chain(others).collect()
    }

    /// The method that a program starts at, in whichever module it lies.
    pub fn entry_point(&self, assembly: AssemblyId) -> Result<Option<MethodId>> {
        let mut module = self.manifest_module(assembly);
        if let Some(Entity::File(file)) = self.metadata(module).entry_point().and_then(metadata::Token::entity) {
            module = self.file_module(assembly, file)?;
        }
        let token = self.metadata(module).entry_point();
        token.map(|token| self.resolve_method(Scope::of_module(module), token.0)).transpose()
    }

    /// The assembly that a module is part of.
    pub fn module_assembly(&self, module: ModuleId) -> AssemblyId {
        self.modules[module].assembly
    }

    /// The module's tables and heaps.
    pub fn metadata(&self, module: ModuleId) -> &Module {
        &self.modules[module].metadata
    }

    /// The type `<Module>`, which holds global members. Its initialiser is the module's.
    pub fn module_type(&self, module: ModuleId) -> TypeId {
        // A module without even that type has no global members and no initialiser, and neither has `Void`.
        self.type_def(module, metadata::TypeDefId::from_index(0)).unwrap_or(TypeId::VOID)
    }

    /// The module in a row of the manifest's File table.
    pub fn file_module(&self, assembly: AssemblyId, file: metadata::FileId) -> Result<ModuleId> {
        let files = &self.assemblies[assembly].files;
        if let Some(module) = files.get(file.index()) {
            return Ok(module);
        }
        let name = self.metadata(self.manifest_module(assembly)).row(file)?.name()?;
        let module = self.resolver()?.module_file(self, assembly, name)?;
        Ok(files.settle(file.index(), self.add_module(assembly, module)))
    }

    /// The module of the same assembly that a ModuleRef names.
    pub(crate) fn referenced_module(&self, from: ModuleId, reference: metadata::ModuleRefId) -> Result<ModuleId> {
        let name = self.metadata(from).row(reference)?.name()?;
        let is_named = |other: metadata::Result<&str>| other.is_ok_and(|other| other.eq_ignore_ascii_case(name));
        let assembly = self.module_assembly(from);
        let manifest = self.manifest_module(assembly);
        match self.metadata(manifest).rows::<metadata::FileId>().find(|file| is_named(file.name())) {
            Some(file) => self.file_module(assembly, file.id()),
            None if is_named(self.metadata(manifest).name()) => Ok(manifest),
            None => {
                let message = format!("The module '{name}' is not part of '{}'.", self.assembly_name(assembly));
                Err(Error::new(ErrorKind::FileNotFound, message).with_subject(name))
            }
        }
    }

    /// The assembly that an AssemblyRef binds to.
    pub fn referenced_assembly(&self, from: ModuleId, reference: metadata::AssemblyRefId) -> Result<AssemblyId> {
        let module = &self.modules[from];
        if let Some(assembly) = module.assembly_refs.get(reference.index()) {
            return Ok(assembly);
        }
        let name = module.metadata.row(reference)?.assembly_name()?;
        let assembly = match self.library_assembly(&name) {
            Some(assembly) => assembly,
            None => self.resolver()?.assembly(self, module.assembly, &name)?,
        };
        Ok(module.assembly_refs.settle(reference.index(), assembly))
    }

    /// A top-level type that an assembly defines, in any of its modules, or forwards.
    pub fn find_type(&self, mut assembly: AssemblyId, namespace: &str, name: &str) -> Result<Option<TypeId>> {
        for _ in 0..MAX_FORWARDS {
            if self.is_dynamic(assembly) {
                return Ok(self.find_dynamic(assembly, &qualified_name(namespace, name)));
            }
            let manifest = self.manifest_module(assembly);
            if let Some(ty) = self.type_in_module(manifest, namespace, name)? {
                return Ok(Some(ty));
            }
            if self.assembly_domain(assembly) == DomainId::SHARED {
                return self.find_in_library(namespace, name);
            }
            let Some(export) = self.metadata(manifest).find_exported_type(namespace, name) else { break };
            match export.implementation()? {
                Implementation::File(file) => {
                    return self.type_in_module(self.file_module(assembly, file)?, namespace, name);
                }
                Implementation::AssemblyRef(reference) => assembly = self.referenced_assembly(manifest, reference)?,
                Implementation::ExportedType(_) => break,
            }
        }
        Ok(None)
    }

    /// A top-level type that one module defines.
    pub fn type_in_module(&self, module: ModuleId, namespace: &str, name: &str) -> Result<Option<TypeId>> {
        self.metadata(module).find_type(namespace, name).map(|row| self.type_def(module, row.id())).transpose()
    }

    pub(crate) fn missing_type(&self, assembly: AssemblyId, namespace: &str, name: &str) -> Error {
        let name = qualified_name(namespace, name);
        let message = format!("Could not load type '{name}' from assembly '{}'.", self.assembly_name(assembly));
        Error::new(ErrorKind::TypeLoad, message).with_subject(name)
    }
}
