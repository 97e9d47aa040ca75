//! The link itself: a manifest (II.6) that lists the modules and resources, or takes them in.

use std::collections::BTreeMap;

use ferrule_emitter::{ImageKind, ImageOptions, MetadataBuilder, ModuleBuilder, win32};
use ferrule_metadata::{
    AssemblyName, AssemblyRefId, ECMA_PUBLIC_KEY, ExportedType, ExportedTypeId, ExportedTypeRow, FieldId,
    FileAttributes, FileId, FileRow, Implementation, ManifestResourceAttributes, ManifestResourceId,
    ManifestResourceRow, MethodDefId, Table, Token, TypeAttributes, TypeDef, TypeDefId, TypeDefRow, Version,
};
use ferrule_signing::{HashAlgorithm, Signer};
use rustc_hash::FxHashSet;

use crate::import::{Importer, Source};
use crate::program::{Program, is_global};
use crate::{Description, Error, Input, Result, attributes, check, entry, merge};

/// What to make.
pub struct Link {
    /// The output's name, such as `a.dll`.
    pub file_name: String,
    /// The signer supplies the public key.
    pub name: AssemblyName,
    pub modules: Vec<Input>,
    pub resources: Vec<Resource>,
    pub descriptions: BTreeMap<Description, String>,
    /// `Type.Method`. A program without one starts at its only `Main`.
    pub main: Option<String>,
    /// Whether the modules' code goes into the output, which then needs none of them.
    pub merge: bool,
    /// For the hashes of the other files.
    pub hash: HashAlgorithm,
    pub signer: Option<Signer>,
    /// The kind, platform and Win32 resources. A version resource is added if those have none.
    pub image: ImageOptions,
}

pub struct Resource {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_public: bool,
    /// The file beside the assembly that it stays in; `None` embeds it.
    pub linked_as: Option<String>,
}

pub struct Linked {
    pub image: Vec<u8>,
    /// The portable PDB of merged modules, if any of them had one.
    pub pdb: Option<Vec<u8>>,
}

pub fn link(link: &Link) -> Result<Linked> {
    let program = Program(&link.modules);
    check_request(link)?;
    check::check(link)?;
    let is_library = link.image.kind == ImageKind::Library;
    let entry = (!is_library).then(|| entry::find(program, link.main.as_deref())).transpose()?;

    let mut out = ModuleBuilder::new(&link.file_name);
    let mut importer = Importer::new(program);
    let mut name = link.name.clone();
    name.set_public_key(link.signer.as_ref().map_or(&[], Signer::public_key));
    let assembly = out.metadata.add_assembly_hashing(&name, link.hash as u32);
    let mscorlib = out.metadata.assembly_ref(&core_library(program));
    add_global_type(&mut out.metadata);
    if link.merge {
        merge::merge(&mut importer, &mut out)?;
    }
    let mut names = FxHashSet::default();
    for (index, input) in link.modules.iter().enumerate() {
        add_module(link, index, &mut importer, &mut out, &mut names).map_err(|error| input.blame(error))?;
    }
    for resource in &link.resources {
        add_resource(link, resource, &mut out, &mut names)?;
    }
    attributes::copy_from_modules(&mut importer, &mut out.metadata, assembly)?;
    attributes::write_descriptions(&link.descriptions, &mut out.metadata, assembly, mscorlib);

    let mut options = link.image.clone();
    options.entry_point = match entry {
        Some(entry) if link.merge => importer.placed(entry.input, entry.method.id()),
        Some(entry) => Some(entry::add_stub(entry, &mut importer, &mut out, mscorlib)?.into()),
        None => None,
    };
    options.strong_name_size = link.signer.as_ref().map_or(0, Signer::signature_size) as u32;
    let described = |wanted: &str| {
        link.descriptions.iter().find(|(kind, _)| format!("{kind:?}") == wanted).map(|(_, text)| text.clone())
    };
    let version =
        win32::Resource::version_info(&link.file_name, name.version.unwrap_or_default(), is_library, described);
    if !options.win32_resources.iter().any(|given: &win32::Resource| given.kind == version.kind) {
        options.win32_resources.push(version);
    }
    let pdb = if link.merge { merge::finish(&mut importer, &mut out, &link.file_name, &mut options)? } else { None };

    let mut image = out.finish(&options)?;
    link.signer.as_ref().map_or(Ok(()), |signer| signer.finish(&mut image))?;
    Ok(Linked { image, pdb })
}

fn check_request(link: &Link) -> Result<()> {
    let is_library = link.image.kind == ImageKind::Library;
    if is_library && link.main.is_some() {
        return Err(Error::link("a library has no entry point; add /target:exe, or drop /main"));
    }
    let culture = link.name.culture_name();
    if !culture.is_empty() {
        let has_code =
            |input: &&Input| input.module.row_count(Table::TypeDef) > 1 || input.module.row_count(Table::MethodDef) > 0;
        if let Some(input) = link.modules.iter().find(has_code) {
            let module = &input.file_name;
            return Err(Error::link(format!(
                "a satellite (culture '{culture}') holds only resources, but '{module}' has code"
            )));
        }
        if !culture.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character)) {
            return Err(Error::link(format!("'{culture}' is not a culture name, such as de or de-CH")));
        }
    }
    let linked: FxHashSet<_> = link.resources.iter().filter_map(|resource| resource.linked_as.as_ref()).collect();
    let mut seen = FxHashSet::default();
    for name in link.modules.iter().map(|input| &input.file_name).chain(linked).chain([&link.file_name]) {
        if !ferrule_files::is_plain_name(name) {
            return Err(Error::link(format!("'{name}' cannot name a file of an assembly")));
        }
        if !seen.insert(name.to_lowercase()) {
            return Err(Error::link(format!("two files of the assembly would be called '{name}'")));
        }
    }
    Ok(())
}

/// The `mscorlib` that the modules use, or else that of version 4.
fn core_library(program: Program) -> AssemblyName {
    let references = program.0.iter().flat_map(|input| input.module.rows::<AssemblyRefId>());
    let used = references.filter(|it| it.name() == Ok("mscorlib")).find_map(|it| it.assembly_name().ok());
    used.unwrap_or_else(|| {
        let mut name = AssemblyName { version: Some(Version::new(4, 0, 0, 0)), ..AssemblyName::simple("mscorlib") };
        name.set_public_key(&ECMA_PUBLIC_KEY);
        name
    })
}

fn add_global_type(out: &mut MetadataBuilder) {
    let row = TypeDefRow {
        flags: TypeAttributes::NOT_PUBLIC,
        name: out.string("<Module>"),
        namespace: out.string(""),
        extends: None,
        field_list: out.next_id::<FieldId>().into(),
        method_list: out.next_id::<MethodDefId>().into(),
    };
    out.add(row);
}

fn add_file(link: &Link, name: &str, bytes: &[u8], flags: FileAttributes, out: &mut MetadataBuilder) -> FileId {
    let row = FileRow { flags, name: out.string(name), hash_value: out.blob(&link.hash.digest(bytes)) };
    out.intern(row)
}

/// Lists a module with its public types, unless it was merged, and its type forwarders and resources in any case.
fn add_module<'a>(
    link: &'a Link,
    index: usize,
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    names: &mut FxHashSet<&'a str>,
) -> Result<()> {
    let Input { file_name, module, .. } = &link.modules[index];
    let file =
        (!link.merge).then(|| add_file(link, file_name, module.bytes(), FileAttributes::empty(), &mut out.metadata));
    if let Some(file) = file {
        let is_public = |ty: &TypeDef| ty.flags().visibility() == TypeAttributes::PUBLIC && !is_global(*ty);
        module.rows::<TypeDefId>().filter(is_public).try_for_each(|ty| export(ty, file.into(), &mut out.metadata))?;
    }
    let mut source = importer.source(index, &mut out.metadata);
    module.rows::<ExportedTypeId>().try_for_each(|exported| copy_forwarder(exported, &mut source))?;
    let mut unclaimed = module.bytes().len();
    for resource in module.rows::<ManifestResourceId>() {
        let Some(bytes) = resource.data()? else {
            let name = resource.name()?;
            return Err(Error::link(format!(
                "'{file_name}' lists the resource '{name}' but does not hold it; use /link"
            )));
        };
        let overlap = || ferrule_metadata::Error::new("its resources overlap");
        unclaimed = unclaimed.checked_sub(bytes.len()).ok_or_else(overlap)?;
        let offset = if link.merge { out.add_resource(bytes) } else { resource.offset() };
        list_resource(resource.name()?, resource.flags(), offset, file, &mut out.metadata, names)?;
    }
    Ok(())
}

/// Exports a type, and those nested in it that other assemblies can see.
fn export(outermost: TypeDef, file: Implementation, out: &mut MetadataBuilder) -> Result<()> {
    const VISIBLE: [TypeAttributes; 3] =
        [TypeAttributes::NESTED_PUBLIC, TypeAttributes::NESTED_FAMILY, TypeAttributes::NESTED_FAM_OR_ASSEM];
    let (mut pending, mut seen) = (vec![(outermost, file)], FxHashSet::default());
    while let Some((ty, implementation)) = pending.pop() {
        let (name, namespace) = (out.string(ty.name()?), out.string(ty.namespace()?));
        let (flags, type_def_id) = (ty.flags().visibility(), ty.id().token().0);
        let id = out.add(ExportedTypeRow { flags, type_def_id, name, namespace, implementation });
        let nested = ty.nested_types().filter(|it| VISIBLE.contains(&it.flags().visibility()) && seen.insert(it.id()));
        pending.extend(nested.map(|nested| (nested, id.into())));
    }
    Ok(())
}

/// Copies a row that sends a type, or the type around it, to another assembly.
fn copy_forwarder(exported: ExportedType, source: &mut Source) -> Result<()> {
    let implementation = match exported.implementation()? {
        Implementation::AssemblyRef(id) => source.import(id, Implementation::from_token)?,
        Implementation::ExportedType(id) => match source.import(id, Token::id::<ExportedTypeId>) {
            Ok(outer) => outer.into(),
            Err(_) => return Ok(()),
        },
        Implementation::File(_) => return Ok(()),
    };
    let (name, namespace) = (source.out.string(exported.name()?), source.out.string(exported.namespace()?));
    let id =
        source.out.intern(ExportedTypeRow { flags: exported.flags(), type_def_id: 0, name, namespace, implementation });
    source.place(exported.id(), id);
    Ok(())
}

fn add_resource<'a>(
    link: &Link,
    resource: &'a Resource,
    out: &mut ModuleBuilder,
    names: &mut FxHashSet<&'a str>,
) -> Result<()> {
    let flags =
        if resource.is_public { ManifestResourceAttributes::PUBLIC } else { ManifestResourceAttributes::PRIVATE };
    let (offset, file) = match &resource.linked_as {
        Some(name) => {
            (0, Some(add_file(link, name, &resource.bytes, FileAttributes::CONTAINS_NO_METADATA, &mut out.metadata)))
        }
        None => (out.add_resource(&resource.bytes), None),
    };
    list_resource(&resource.name, flags, offset, file, &mut out.metadata, names)
}

fn list_resource<'a>(
    name: &'a str,
    flags: ManifestResourceAttributes,
    offset: u32,
    file: Option<FileId>,
    out: &mut MetadataBuilder,
    names: &mut FxHashSet<&'a str>,
) -> Result<()> {
    if !names.insert(name) {
        return Err(Error::link(format!("two resources are called '{name}'")));
    }
    let name = out.string(name);
    out.add(ManifestResourceRow { offset, flags, name, implementation: file.map(Into::into) });
    Ok(())
}
