//! A folder of strong-named assemblies: the GAC, or the download cache.
//!
//! ```text
//! .format                                  the version of this layout
//! clock/1.0.0.0_neutral_TOKEN.entry        a few `key=value` lines that name the manifest
//! clock/CONTENT-HASH/Clock.dll             the assembly's files, never changed once an entry names them
//! ```
//!
//! An assembly is installed, replaced or removed by one rename or deletion of its entry, so a reader sees it whole or
//! not at all, and finds it without listing anything. Writers take a lock, and sweep up after any that were killed.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use ferrule_files::Access;
use ferrule_metadata::{AssemblyName, Bytes, PublicKeyToken};
use ferrule_signing::{HashAlgorithm, Verdict};

use crate::assembly::same_text;
use crate::error::{At, if_present};
use crate::home::{self, children, plain};
use crate::{AssemblyFile, BindError, Library, Origin, Result, SkipList};

const FORMAT: &str = "1";
const FORMAT_FILE: &str = ".format";
const ENTRY_EXTENSION: &str = "entry";

pub struct Store {
    root: PathBuf,
}

/// One installed assembly.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub name: AssemblyName,
    /// What installers recorded to keep it from being removed.
    pub references: Vec<String>,
    /// The address that it was downloaded from.
    pub source: Option<String>,
    /// It got in through the skip list, so it is checked again at each load.
    pub unverified: bool,
    /// The folder of its files, and the manifest's name there.
    content: String,
    manifest: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Installed {
    Added,
    Replaced,
    /// The same files were there already.
    Unchanged,
    /// Other files have this name, and were left in place.
    Kept,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Removed {
    Gone,
    /// These references still hold it.
    Held(Vec<String>),
}

impl Store {
    pub(crate) fn new(root: PathBuf) -> Store {
        Store { root }
    }

    /// Whether anything was ever stored. A layout from a later release is an error.
    pub(crate) fn exists(&self) -> Result<bool> {
        let path = self.root.join(FORMAT_FILE);
        match if_present(fs::read_to_string(&path).at(&path))? {
            Some(format) if format.trim() != FORMAT => Err(BindError::refused(format!(
                "'{}' has format {}, and this Ferrule knows only format {FORMAT}; use a later release",
                self.root.display(),
                format.trim()
            ))),
            format => Ok(format.is_some()),
        }
    }

    /// Opens the assembly with exactly this full name.
    pub(crate) fn open(&self, name: &AssemblyName) -> Result<Option<(Entry, AssemblyFile)>> {
        let attempt = || {
            let Some(entry) = if_present(Entry::read(&self.entry_path(name)?))? else { return Ok(None) };
            let mut file = AssemblyFile::open(&self.manifest_path(&entry)?)?;
            file.origin = entry.source.clone().map_or(Origin::Gac, Origin::Download);
            Ok(Some((entry, file)))
        };
        // A writer may replace the assembly between our two reads; it has finished once we have its lock.
        attempt().or_else(|error: BindError| home::lock(&self.root).map_or(Err(error), |_lock| attempt()))
    }

    /// The assemblies that match each part that `pattern` gives, or all of them; in order of name and version.
    pub fn list(&self, pattern: Option<&AssemblyName>) -> Result<Vec<Entry>> {
        if !self.exists()? {
            return Ok(Vec::new());
        }
        let folders = pattern.map_or_else(|| children(&self.root), |pattern| Ok(vec![self.folder(pattern)?]))?;
        let mut entries = Vec::new();
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            for path in children(folder)?.iter().filter(|path| is_entry(path)) {
                entries.extend(if_present(Entry::read(path))?);
            }
        }
        entries.retain(|entry| pattern.is_none_or(|pattern| matches_pattern(&entry.name, pattern)));
        entries.sort_by_cached_key(|Entry { name, .. }| (name.name.to_lowercase(), name.version, name.to_string()));
        Ok(entries)
    }

    pub fn manifest_path(&self, entry: &Entry) -> Result<PathBuf> {
        Ok(self.folder(&entry.name)?.join(plain(&entry.content, "folder")?).join(plain(&entry.manifest, "file")?))
    }

    /// Verifies the assembly at `path`, with all its files, and copies it in.
    pub fn install(&self, path: &Path, skip: &SkipList, replace: bool, reference: Option<&str>) -> Result<Installed> {
        let mut assembly = AssemblyFile::open(path)?;
        let unverified = match assembly.verdict()? {
            Verdict::Valid => false,
            Verdict::DelaySigned | Verdict::Altered | Verdict::WrongRoom if skip.covers(&assembly.name) => true,
            verdict => return Err(assembly.refusal(verdict)),
        };
        assembly.checks_hashes = !unverified;
        let references = reference.into_iter().map(str::to_owned).collect();
        let manifest = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let entry = Entry { references, unverified, manifest, ..Entry::default() };
        self.add(&assembly, entry, replace, |name| Ok(assembly.read_file(name)?.1))
    }

    /// Adds a verified download. `fetch` gives the checked contents of each other file.
    pub(crate) fn add_download(&self, assembly: &AssemblyFile, fetch: impl Fn(&str) -> Result<Bytes>) -> Result<()> {
        let manifest = format!("{}.dll", assembly.name.name);
        let entry = Entry { source: Some(assembly.label()), manifest, ..Entry::default() };
        self.add(assembly, entry, true, fetch).map(drop)
    }

    fn add(
        &self,
        assembly: &AssemblyFile,
        mut entry: Entry,
        replace: bool,
        read: impl Fn(&str) -> Result<Bytes>,
    ) -> Result<Installed> {
        if Library::of(&assembly.name).is_some() {
            return Err(BindError::refused(format!("'{}' is part of the built-in class library", assembly.name.name)));
        }
        let mut files = vec![(plain(&entry.manifest, "file")?.to_owned(), assembly.module.bytes().clone())];
        for (name, _) in assembly.files()? {
            // It would take the place of a file that has been verified.
            if files.iter().any(|(earlier, _)| same_text(earlier, name)) {
                return Err(BindError::refused(format!(
                    "two files of '{}' would be called '{name}'",
                    assembly.label()
                )));
            }
            files.push((name.to_owned(), read(name)?));
        }
        let digest =
            HashAlgorithm::Sha256.digest_parts(files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        (entry.name, entry.content) = (assembly.name.clone(), hex::encode(&digest[..10]));

        let (folder, entry_path) = (self.folder(&entry.name)?, self.entry_path(&entry.name)?);
        self.change(&folder, || {
            let existing = if_present(Entry::read(&entry_path))?;
            let outcome = match &existing {
                None => Installed::Added,
                Some(existing) if existing.content == entry.content && !replace => Installed::Unchanged,
                Some(_) if replace => Installed::Replaced,
                Some(_) => return Ok(Installed::Kept),
            };
            if outcome != Installed::Unchanged {
                write_content(&folder.join(&entry.content), &files)?;
            }
            entry.references.extend(existing.into_iter().flat_map(|existing| existing.references));
            entry.references.sort();
            entry.references.dedup();
            entry.write(&entry_path).map(|()| outcome)
        })
    }

    /// Drops the references that `drops` picks, and then the assembly if none is left.
    pub fn remove(&self, name: &AssemblyName, drops: impl Fn(&str) -> bool) -> Result<Removed> {
        let path = self.entry_path(name)?;
        self.change(&self.folder(name)?, || {
            let Some(mut entry) = if_present(Entry::read(&path))? else { return Ok(Removed::Gone) };
            entry.references.retain(|reference| !drops(reference));
            if entry.references.is_empty() {
                return fs::remove_file(&path).at(&path).map(|()| Removed::Gone);
            }
            entry.write(&path).map(|()| Removed::Held(entry.references))
        })
    }

    /// Runs `change` under the lock, then deletes whatever no entry in `folder` names.
    fn change<T>(&self, folder: &Path, change: impl FnOnce() -> Result<T>) -> Result<T> {
        let _lock = home::lock(&self.root)?;
        if !self.exists()? {
            let path = self.root.join(FORMAT_FILE);
            ferrule_files::create(&path, format!("{FORMAT}\n").as_bytes(), Access::Shared).at(&path)?;
        }
        let outcome = change();
        // What cannot be swept now does no harm, and the next writer tries again.
        _ = sweep(folder);
        outcome
    }

    fn folder(&self, name: &AssemblyName) -> Result<PathBuf> {
        Ok(self.root.join(plain(&name.name, "assembly")?.to_lowercase()))
    }

    fn entry_path(&self, name: &AssemblyName) -> Result<PathBuf> {
        let culture = match name.culture_name() {
            "" => "neutral".to_owned(),
            culture => plain(culture, "culture")?.to_lowercase(),
        };
        let version = name.version.unwrap_or_default();
        Ok(self.folder(name)?.join(format!("{version}_{culture}_{}.{ENTRY_EXTENSION}", name.token)))
    }
}

impl Entry {
    fn read(path: &Path) -> Result<Entry> {
        let damaged = || BindError::refused(format!("'{}' is damaged; delete it and install again", path.display()));
        let mut entry = Entry::default();
        for line in fs::read_to_string(path).at(path)?.lines() {
            match line.split_once('=').ok_or_else(damaged)? {
                ("name", name) => entry.name = name.parse().map_err(|_| damaged())?,
                ("content", content) => entry.content = content.to_owned(),
                ("manifest", manifest) => entry.manifest = manifest.to_owned(),
                ("source", source) => entry.source = Some(source.to_owned()),
                ("reference", reference) => entry.references.push(reference.to_owned()),
                ("verified", _) => entry.unverified = true,
                _ => return Err(damaged()),
            }
        }
        if entry.manifest.is_empty() { Err(damaged()) } else { Ok(entry) }
    }

    fn write(&self, path: &Path) -> Result<()> {
        let name = self.name.to_string();
        let mut lines = vec![("name", &*name), ("content", &self.content), ("manifest", &self.manifest)];
        lines.extend(self.source.as_deref().map(|source| ("source", source)));
        lines.extend(self.unverified.then_some(("verified", "no")));
        lines.extend(self.references.iter().map(|reference| ("reference", reference.as_str())));
        let mut text = String::new();
        for (key, value) in lines {
            if value.contains(char::is_control) {
                return Err(BindError::refused(format!("the {key} {value:?} holds a control character")));
            }
            _ = writeln!(text, "{key}={value}");
        }
        ferrule_files::replace(path, text.as_bytes()).at(path)
    }
}

/// Whether a name has every part that a partial one gives.
pub fn matches_pattern(name: &AssemblyName, pattern: &AssemblyName) -> bool {
    same_text(&name.name, &pattern.name)
        && pattern.version.is_none_or(|version| name.version == Some(version))
        && pattern.culture.as_deref().is_none_or(|culture| same_text(culture, name.culture_name()))
        && (pattern.token == PublicKeyToken::Unspecified || pattern.token == name.token)
}

fn write_content(folder: &Path, files: &[(String, Bytes)]) -> Result<()> {
    fs::create_dir_all(folder).at(folder)?;
    for (name, bytes) in files {
        let path = folder.join(name);
        ferrule_files::replace(&path, bytes).and_then(|()| fs::File::open(&path)?.sync_all()).at(&path)?;
    }
    Ok(())
}

fn sweep(folder: &Path) -> Result<()> {
    let (entries, others): (Vec<_>, Vec<_>) = children(folder)?.into_iter().partition(|path| is_entry(path));
    let live = entries.iter().map(|path| Ok(folder.join(Entry::read(path)?.content))).collect::<Result<Vec<_>>>()?;
    for path in others.iter().filter(|path| !live.contains(path)) {
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.at(path)?;
    }
    if entries.is_empty() { fs::remove_dir(folder).at(folder) } else { Ok(()) }
}

fn is_entry(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == ENTRY_EXTENSION)
}
