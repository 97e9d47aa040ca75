//! Assemblies and modules: loading them, their names and files, and their resources.

use std::path::{Path, PathBuf};

use ferrule_binder::{Bound, Library, Origin};
use ferrule_emitter::win32;
use ferrule_metadata::{self as metadata, AssemblyName, Implementation, Module};
use ferrule_types::{AssemblyId, DomainId, Error, ModuleId, TypeId, TypeSystem};

use crate::exception::{Exception, Result};
use crate::thread::Thread;

pub fn load(thread: &Thread, display_name: String, requester: AssemblyId) -> Result<AssemblyId> {
    let invalid =
        |_| Exception::new("System.IO.FileLoadException", format!("The assembly name '{display_name}' is not valid."));
    thread.load_assembly(&display_name.parse::<AssemblyName>().map_err(invalid)?, Some(requester))
}

pub fn load_from(thread: &Thread, address: String) -> Result<AssemblyId> {
    let binder = &thread.domain().binder;
    add(thread, thread.blocking(|| binder.load_from(&address))?)
}

pub fn load_file(thread: &Thread, path: String) -> Result<AssemblyId> {
    let binder = &thread.domain().binder;
    add(thread, thread.blocking(|| binder.load_file(Path::new(&path)))?)
}

pub fn load_image(thread: &Thread, image: Vec<u8>) -> Result<AssemblyId> {
    add(thread, Bound::File(thread.domain().binder.load_bytes(image)?))
}

fn add(thread: &Thread, bound: Bound) -> Result<AssemblyId> {
    Ok(thread.domain().add_bound(thread.types(), bound)?)
}

pub fn loaded(thread: &Thread) -> Vec<AssemblyId> {
    let mut all: Vec<_> = thread.types().opened_library().chain(thread.domain().assemblies()).collect();
    all.sort_unstable();
    all
}

pub fn is_in_global_cache(thread: &Thread, assembly: AssemblyId) -> bool {
    thread.domain().file(assembly).is_none_or(|file| file.origin == Origin::Gac)
}

pub fn location(thread: &Thread, assembly: AssemblyId) -> Result<Option<String>> {
    let types = thread.types();
    let path = match types.assembly_domain(assembly) {
        DomainId::SHARED => Some(copy_library(thread)?.join(file_name(types, assembly))),
        _ => types.assembly_location(assembly).map(Path::to_owned),
    };
    Ok(path.map(|path| path.to_string_lossy().into_owned()))
}

fn file_name(types: &TypeSystem, library: AssemblyId) -> String {
    format!("{}.dll", types.assembly_name(library).name)
}

/// The library is embedded, so it gets files only when a program asks where they are. It gets all of them, since a
/// compiler that finds `mscorlib.dll` looks for the others beside it. The folder is named after their contents.
fn copy_library(thread: &Thread) -> Result<PathBuf> {
    let types = thread.types();
    let assemblies =
        Library::ASSEMBLIES.iter().filter_map(|library| types.library_assembly(&AssemblyName::simple(library.name())));
    let modules = assemblies.map(|assembly| (assembly, types.metadata(types.manifest_module(assembly))));
    let identity =
        modules.clone().try_fold(0, |sum, (_, module)| version_id(module).map(|id| sum ^ u128::from_le_bytes(id)))?;
    let folder = thread.domain().binder.home().path().join("library").join(format!("{identity:032x}"));
    for (assembly, module) in modules {
        let path = folder.join(file_name(types, assembly));
        if !path.exists() {
            std::fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, error))?;
            write_file(&path, module.bytes())?;
        }
    }
    Ok(folder)
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    ferrule_files::replace(path, bytes).map_err(|error| cannot_write(path, error))
}

fn cannot_write(path: &Path, error: std::io::Error) -> Exception {
    Exception::new("System.IO.IOException", format!("Could not write '{}': {error}.", path.display()))
}

pub fn version_id(module: &Module) -> metadata::Result<[u8; 16]> {
    module.definition()?.mvid()
}

pub fn references(types: &TypeSystem, assembly: AssemblyId) -> metadata::Result<Vec<String>> {
    let rows = types.metadata(types.manifest_module(assembly)).rows::<metadata::AssemblyRefId>();
    rows.map(|row| Ok(row.assembly_name()?.to_string())).collect()
}

/// The types of a module, without `<Module>`. Those added to a dynamic assembly count as its manifest module's.
pub fn module_types(types: &TypeSystem, module: ModuleId) -> ferrule_types::Result<Vec<TypeId>> {
    let assembly = types.module_assembly(module);
    if types.is_dynamic(assembly) {
        return Ok(types
            .dynamic_types(assembly)
            .into_iter()
            .filter(|&ty| ty != types.module_type(types.type_module(ty)))
            .collect());
    }
    types.metadata(module).rows::<metadata::TypeDefId>().skip(1).map(|row| types.type_def(module, row.id())).collect()
}

/// The identity in the manifest of a file that is not loaded.
pub fn image_name(image: Vec<u8>, path: &str) -> ferrule_types::Result<AssemblyName> {
    let read = || {
        Module::parse(image)?
            .assembly()
            .ok_or_else(|| metadata::Error::new("it has no assembly manifest"))?
            .assembly_name()
    };
    read().map_err(|error| Error::from(error).in_file(path))
}

/// The `VS_VERSIONINFO` of a managed file; any other file has none.
pub fn version_resource(image: Vec<u8>) -> Option<Vec<u8>> {
    let resources = win32::read(&Module::parse(image).ok()?).ok()?;
    resources.into_iter().find(win32::Resource::is_version_info).map(|resource| resource.data)
}

/// The machine, the CLI header's flags, and whether the file is PE32+.
pub fn image_kind(module: &Module) -> Vec<i32> {
    let headers = module.headers();
    vec![headers.machine.into(), module.cli_header().flags.bits() as i32, headers.is_pe32_plus.into()]
}

/// The assembly's files other than the manifest's.
pub fn file_names(thread: &Thread, assembly: AssemblyId, with_resources: bool) -> Result<Vec<String>> {
    let Some(manifest) = thread.domain().file(assembly) else { return Ok(Vec::new()) };
    let files = manifest.files()?.into_iter().filter(|&(_, is_module)| is_module || with_resources);
    Ok(files.map(|(name, _)| name.to_owned()).collect())
}

pub fn public_key_of_pair(pair: &[u8]) -> Result<Vec<u8>> {
    let invalid =
        |error| Exception::new("System.ArgumentException", format!("Unable to obtain the public key: {error}."));
    Ok(ferrule_signing::KeyPair::parse(pair).map_err(invalid)?.public_key().blob().to_vec())
}

fn resources(types: &TypeSystem, assembly: AssemblyId) -> metadata::Rows<'_, metadata::ManifestResourceId> {
    types.metadata(types.manifest_module(assembly)).rows()
}

pub fn resource_names(types: &TypeSystem, assembly: AssemblyId) -> metadata::Result<Vec<String>> {
    resources(types, assembly).map(|row| row.name().map(str::to_owned)).collect()
}

/// The name of the file that holds a resource, unless that is the manifest's own.
pub fn resource_file(types: &TypeSystem, assembly: AssemblyId, name: &str) -> metadata::Result<Option<String>> {
    let Some(row) = resources(types, assembly).find(|row| row.name() == Ok(name)) else { return Ok(None) };
    let Some(Implementation::File(file)) = row.implementation()? else { return Ok(None) };
    Ok(Some(row.module().row(file)?.name()?.to_owned()))
}

pub fn resource_data(thread: &Thread, assembly: AssemblyId, name: String) -> Result<Option<Vec<u8>>> {
    let types = thread.types();
    let Some(mut row) = resources(types, assembly).find(|row| row.name() == Ok(&name)) else { return Ok(None) };
    let mut holder = assembly;
    if let Some(Implementation::AssemblyRef(reference)) = row.implementation()? {
        holder = types.referenced_assembly(types.manifest_module(assembly), reference)?;
        let Some(forwarded) = resources(types, holder).find(|row| row.name() == Ok(&name)) else { return Ok(None) };
        row = forwarded;
    }
    let Some(Implementation::File(file)) = row.implementation()? else { return Ok(row.data()?.map(<[u8]>::to_vec)) };
    let file = row.module().row(file)?;
    if !file.flags().contains(metadata::FileAttributes::CONTAINS_NO_METADATA) {
        return Ok(Some(types.metadata(types.file_module(holder, file.id())?).resource_at(row.offset())?.to_vec()));
    }
    let Some(manifest) = thread.domain().file(holder) else { return Ok(None) };
    Ok(Some(manifest.read_file(file.name()?)?.1.to_vec()))
}
