//! Finding and reading the sources, references and modules that the arguments name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ferrule_core::{Input, KeySource, ModuleFile, Reference, Source};
use ferrule_metadata::{Bytes, FileAttributes, FileId, Module};
use walkdir::WalkDir;
use wildmatch::WildMatch;

use crate::files;
use crate::flags::Arguments;

/// Positions in a source are 32-bit offsets, and trees take a multiple of the text's size.
const MAX_SOURCE_SIZE: usize = 1 << 30;

/// Stands for the folder of the built-in library in messages.
const BUILT_IN: &str = "<built in>/";

/// The sources, at least one, each once however often it is named.
pub fn sources(arguments: &Arguments) -> Result<Vec<Source>> {
    let code_page = arguments.code_page()?;
    let mut paths = Vec::new();
    for operand in &arguments.operands {
        let is_pattern = operand.contains(['*', '?']) && !Path::new(operand).exists();
        paths.extend(if is_pattern { matching_files(operand, 1)? } else { vec![files::locate(Path::new(operand))] });
    }
    for pattern in arguments.values("recurse") {
        paths.extend(matching_files(pattern, usize::MAX)?);
    }
    if paths.is_empty() {
        bail!("no source files were named");
    }
    let (folder, mut seen) = (std::env::current_dir().unwrap_or_default(), HashSet::new());
    paths.retain(|path| seen.insert(folder.join(path)));
    let read = |path: &PathBuf| match files::read_source(path, code_page, arguments.wants_pdb())? {
        source if source.text.len() > MAX_SOURCE_SIZE => bail!("'{}' is larger than the limit of 1 GB", path.display()),
        source => Ok(source),
    };
    paths.iter().map(read).collect()
}

/// The files that match the last part of `pattern`, down to `depth` folders deep, in the order of their names.
fn matching_files(pattern: &str, depth: usize) -> Result<Vec<PathBuf>> {
    let (folder, wildcard) = pattern.rfind(['/', '\\']).map_or((".", pattern), |at| pattern.split_at(at + 1));
    let wildcard = WildMatch::new_case_insensitive(wildcard);
    let mut paths = Vec::new();
    for entry in WalkDir::new(files::locate(Path::new(folder))).max_depth(depth).follow_links(true).sort_by_file_name()
    {
        let entry = entry.with_context(|| format!("cannot search for '{pattern}'"))?;
        if entry.file_type().is_file() && wildcard.matches(&entry.file_name().to_string_lossy()) {
            paths.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
        }
    }
    if paths.is_empty() { bail!("no file matches '{pattern}'") } else { Ok(paths) }
}

/// The named references, then the default ones, which a named one of the same name replaces.
pub fn references(arguments: &Arguments) -> Result<Vec<Reference>> {
    let mut references = Vec::new();
    for item in arguments.list("reference") {
        let (alias, name) = match item.split_once('=') {
            Some((alias, name)) if alias.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => {
                (Some(alias), name)
            }
            _ => (None, item),
        };
        // Visual Basic's helpers are compiled into the programs that use them.
        if !name.eq_ignore_ascii_case("Microsoft.VisualBasic.dll") {
            references.push(Reference {
                alias: alias.filter(|&alias| alias != "global").map(str::to_owned),
                ..reference(arguments, name)?
            });
        }
    }
    let is_default = |name: &str| !arguments.is_on("nostdlib") && (name == "mscorlib" || !arguments.is_on("noconfig"));
    for &(name, bytes) in crate::library::assemblies().iter().filter(|(name, _)| is_default(name)) {
        match arguments.value("sdkpath") {
            Some(folder) => references.extend(
                files::find(&Path::new(folder).join(format!("{name}.dll")))
                    .map(|path| open_assembly(&path))
                    .transpose()?,
            ),
            None => references.push(built_in(name, bytes)),
        }
    }
    Ok(references)
}

pub fn added_modules(arguments: &Arguments) -> Result<Vec<ModuleFile>> {
    arguments
        .list("addmodule")
        .map(|name| read_module(&search(arguments, name).unwrap_or_else(|| name.into())))
        .collect()
}

/// Every file that a compilation has read.
pub fn files_read(arguments: &Arguments, input: Input, key: Option<&KeySource>) -> Vec<PathBuf> {
    let referenced =
        input.references.iter().flat_map(|reference| reference.modules.iter().chain([&reference.manifest]));
    let modules =
        referenced.chain(input.added_modules).map(|file| file.path.as_str()).filter(|path| !path.starts_with(BUILT_IN));
    let flags = ["resource", "linkresource", "win32res", "win32icon", "win32manifest"];
    let resources =
        flags.into_iter().flat_map(|flag| arguments.values(flag)).filter_map(|value| value.split(',').next());
    let key = key.and_then(|key| if let KeySource::File(path) = key { Some(path.as_str()) } else { None });
    let sources = input.sources.iter().map(|source| PathBuf::from(&source.path));
    let others = modules.chain(resources).chain(key).map(|path| files::locate(Path::new(path)));
    sources.chain(others).chain(arguments.response_files.clone()).collect()
}

/// An assembly in the current folder, in a `/lib` folder, or in the built-in library.
fn reference(arguments: &Arguments, name: &str) -> Result<Reference> {
    let with_extension = format!("{name}.dll");
    if let Some(path) = search(arguments, name).or_else(|| search(arguments, &with_extension)) {
        return open_assembly(&path);
    }
    let is_it = |own: &str| own.eq_ignore_ascii_case(name) || format!("{own}.dll").eq_ignore_ascii_case(name);
    let found = crate::library::assemblies().iter().find(|(own, _)| is_it(own));
    found
        .map(|&(name, bytes)| built_in(name, bytes))
        .with_context(|| format!("the referenced file '{name}' could not be found"))
}

fn search(arguments: &Arguments, name: &str) -> Option<PathBuf> {
    let mut folders = std::iter::once("").chain(arguments.list("lib")).chain(arguments.value("sdkpath"));
    folders.find_map(|folder| files::find(&Path::new(folder).join(name)).filter(|path| path.is_file()))
}

fn built_in(name: &str, bytes: &'static [u8]) -> Reference {
    Reference {
        manifest: ModuleFile { path: format!("{BUILT_IN}{name}.dll"), bytes: Bytes::from_static(bytes) },
        modules: Vec::new(),
        alias: None,
    }
}

fn read_module(path: &Path) -> Result<ModuleFile> {
    Ok(ModuleFile { path: path.to_string_lossy().into_owned(), bytes: files::read(path)?.into() })
}

/// Reads an assembly with the modules that its manifest lists. The compiler reports a damaged manifest itself.
fn open_assembly(path: &Path) -> Result<Reference> {
    let manifest = read_module(path)?;
    let reader = Module::parse(manifest.bytes.clone()).ok();
    let rows = reader
        .iter()
        .flat_map(|reader| reader.rows::<FileId>())
        .filter(|row| !row.flags().contains(FileAttributes::CONTAINS_NO_METADATA));
    let names = rows.filter_map(|row| row.name().ok()).filter(|name| ferrule_files::is_plain_name(name));
    let modules = names.map(|name| read_module(&path.with_file_name(name))).collect::<Result<_>>();
    Ok(Reference {
        modules: modules.with_context(|| format!("a module of '{}' is missing", path.display()))?,
        manifest,
        alias: None,
    })
}
