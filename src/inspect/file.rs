//! The file's headers, streams, manifest and signatures.

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use ferrule_binder::AssemblyFile;
use ferrule_metadata::pe::{self, Headers};
use ferrule_metadata::{
    AssemblyRefId, ExportedTypeId, FileAttributes, FileId, Implementation, ManifestResourceAttributes,
    ManifestResourceId, Module, Primitive, Table, qualified_name,
};
use ferrule_signing::authenticode::{self, Status};
use ferrule_signing::{PublicKey, Verdict};
use serde_json::{Map, Value, json};

pub fn describe(path: &Path, module: &Module) -> Result<Value> {
    let assembly = module.assembly().map(|_| AssemblyFile::open(path)).transpose()?;
    let references = module.rows::<AssemblyRefId>().map(|reference| Ok(reference.assembly_name()?.to_string()));
    Ok(json!({
        "name": path.file_name().unwrap_or_default().to_string_lossy(),
        "size": module.bytes().len(),
        "identity": assembly.as_ref().map(identity).transpose()?,
        "signatures": { "strong_name": assembly.as_ref().map(strong_name), "authenticode": publisher(module.bytes()) },
        "pe_header": pe_header(module.headers()),
        "cli_header": cli_header(module)?,
        "streams": module.streams().iter().map(|(name, range)| (name.to_string(), range.len().into())).collect::<Map<_, _>>(),
        "tables": tables(module),
        "references": references.collect::<Result<Vec<_>>>()?,
        "files": assembly.as_ref().map(files).transpose()?,
        "resources": resources(module)?,
        "exported_types": exported_types(module)?,
    }))
}

fn identity(assembly: &AssemblyFile) -> Result<Value> {
    let (name, key) = (&assembly.name, PublicKey::parse(&assembly.name.public_key).ok());
    let mut attributes = Vec::new();
    for attribute in assembly.module.assembly().into_iter().flat_map(|it| assembly.module.attributes(it.id())) {
        let (namespace, class) = attribute.type_name()?;
        let takes_text = attribute.constructor_sig()?.params == [Primitive::String.into()];
        let argument = attribute.first_string().ok().flatten().filter(|_| takes_text).map(|text| format!("({text:?})"));
        attributes.push(qualified_name(namespace, class) + &argument.unwrap_or_default());
    }
    Ok(json!({
        "name": name.to_string(),
        "version": name.version.unwrap_or_default().to_string(),
        "culture": Some(name.culture_name()).filter(|culture| !culture.is_empty()),
        "token": name.token.bytes().map(hex::encode),
        "key": key.map(|key| format!("{}, {}", key.description(), key.hash_algorithm().name())),
        "attributes": attributes,
    }))
}

fn strong_name(assembly: &AssemblyFile) -> String {
    match assembly.verdict() {
        Ok(Verdict::Valid) => "valid".into(),
        Ok(Verdict::NotStrongNamed) => "none".into(),
        Ok(Verdict::DelaySigned) => "delay-signed".into(),
        Ok(Verdict::Altered | Verdict::WrongRoom) => "invalid".into(),
        Ok(Verdict::PlatformKey) => "platform key".into(),
        Err(error) => error.reason,
    }
}

/// Whether to trust the publisher is for `chktrust` to say.
fn publisher(image: &[u8]) -> String {
    match authenticode::verify(image, &[], SystemTime::now()) {
        Ok(None) => "none".into(),
        Ok(Some(report)) if matches!(report.status, Status::Altered | Status::Forged) => "invalid".into(),
        Ok(Some(report)) => format!("signed by {} (chktrust checks the chain)", report.publisher),
        Err(error) => error.to_string(),
    }
}

fn pe_header(headers: &Headers) -> Value {
    let machine = match headers.machine {
        pe::MACHINE_I386 => "x86 or any".into(),
        pe::MACHINE_AMD64 => "x64".into(),
        pe::MACHINE_ARM => "arm".into(),
        pe::MACHINE_ARM64 => "arm64".into(),
        other => format!("{other:#x}"),
    };
    let sections = headers.sections.iter().map(|section| {
        let name = String::from_utf8_lossy(&section.name);
        json!({ "name": name.trim_end_matches('\0'), "address": format!("{:#x}", section.rva), "size": section.file_size })
    });
    json!({
        "format": if headers.is_pe32_plus { "PE32+" } else { "PE32" },
        "machine": machine,
        "kind": match (headers.is_dll(), headers.subsystem) {
            (true, _) => "library",
            (_, pe::SUBSYSTEM_GUI) => "windowed program",
            _ => "console program",
        },
        "image_base": format!("{:#x}", headers.image_base),
        "time_stamp": format!("{:#010x}", headers.timestamp),
        "sections": sections.collect::<Vec<_>>(),
    })
}

fn cli_header(module: &Module) -> Result<Value> {
    let header = module.cli_header();
    Ok(json!({
        "runtime": module.runtime_version(),
        "flags": header.flags.iter_names().map(|(name, _)| name).collect::<Vec<_>>().join(", "),
        "entry_point": module.entry_point().map(|token| token.to_string()),
        "module": module.name()?,
        "metadata_size": header.metadata.size,
        "resources_size": header.resources.size,
        "signature_size": header.strong_name_signature.size,
    }))
}

fn tables(module: &Module) -> Map<String, Value> {
    let used = Table::ALL.iter().filter(|&&table| module.row_count(table) > 0);
    used.map(|&table| (format!("{table:?}"), module.row_count(table).into())).collect()
}

fn files(assembly: &AssemblyFile) -> Result<Vec<Value>> {
    let mut files = Vec::new();
    for file in assembly.module.rows::<FileId>() {
        files.push(json!({
            "name": file.name()?,
            "kind": if file.flags().contains(FileAttributes::CONTAINS_NO_METADATA) { "data" } else { "module" },
            "hash": hex::encode(file.hash_value()?),
            "state": assembly.read_file(file.name()?).map_or_else(|error| error.reason, |_| "present".into()),
        }));
    }
    Ok(files)
}

fn resources(module: &Module) -> Result<Vec<Value>> {
    let mut resources = Vec::new();
    for resource in module.rows::<ManifestResourceId>() {
        resources.push(json!({
            "name": resource.name()?,
            "public": resource.flags().contains(ManifestResourceAttributes::PUBLIC),
            "size": resource.data()?.map(<[u8]>::len),
            "in": resource.implementation()?.map(|place| place_name(module, place)).transpose()?,
        }));
    }
    Ok(resources)
}

fn exported_types(module: &Module) -> Result<Vec<Value>> {
    let mut types = Vec::new();
    for ty in module.rows::<ExportedTypeId>() {
        types.push(
            json!({ "name": qualified_name(ty.namespace()?, ty.name()?), "in": place_name(module, ty.implementation()?)? }),
        );
    }
    Ok(types)
}

fn place_name(module: &Module, place: Implementation) -> Result<&str> {
    Ok(match place {
        Implementation::File(id) => module.row(id)?.name()?,
        Implementation::AssemblyRef(id) => module.row(id)?.name()?,
        Implementation::ExportedType(id) => module.row(id)?.name()?,
    })
}
