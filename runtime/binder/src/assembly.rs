//! An opened assembly, and the checks on its signature and on its other files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ferrule_metadata::{AssemblyName, Bytes, File, FileAttributes, FileId, Module};
use ferrule_signing::{HashAlgorithm, Verdict, strong_name};
use parking_lot::Mutex;

use crate::error::At;
use crate::home::plain;
use crate::{BindError, ErrorKind, Result};

/// Where an assembly was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The program itself, or a file found by probing or a local code base.
    Application,
    Gac,
    /// The download cache, which had it from this address.
    Download(String),
    /// A path that the program named; the assembly's own references are sought beside it too.
    LoadFrom,
    /// An array of bytes.
    Memory,
}

/// The manifest module of an assembly.
#[derive(Debug)]
pub struct AssemblyFile {
    pub name: AssemblyName,
    pub module: Arc<Module>,
    /// Absolute; `None` for an assembly in memory.
    pub path: Option<PathBuf>,
    pub origin: Origin,
    /// Whether the hashes of its other files are compared when those are read.
    pub(crate) checks_hashes: bool,
    /// The modules that the program has given as bytes, by file name.
    pub(crate) supplied: Mutex<Vec<(String, Arc<Module>)>>,
}

impl AssemblyFile {
    /// Opens a file without verifying its signature.
    pub fn open(path: &Path) -> Result<AssemblyFile> {
        let absolute = std::path::absolute(path).at(path)?;
        AssemblyFile::parse(fs::read(path).at(path)?.into(), Some(absolute), Origin::Application)
    }

    /// The manifest of a dynamic assembly, which has no signature to verify.
    pub fn emitted(bytes: Vec<u8>) -> Result<Arc<AssemblyFile>> {
        AssemblyFile::parse(bytes.into(), None, Origin::Memory).map(Arc::new)
    }

    pub(crate) fn parse(bytes: Bytes, path: Option<PathBuf>, origin: Origin) -> Result<AssemblyFile> {
        let bad = |error: &dyn std::fmt::Display| BindError::bad_image(label(path.as_deref(), &origin), error);
        let module = Module::parse(bytes).map_err(|error| bad(&error))?;
        let manifest = module.assembly().ok_or_else(|| bad(&"it is a module, with no assembly manifest"))?;
        let name = manifest.assembly_name().map_err(|error| bad(&error))?;
        Ok(AssemblyFile {
            name,
            module: Arc::new(module),
            path,
            origin,
            checks_hashes: true,
            supplied: Mutex::default(),
        })
    }

    /// The file or address, for messages.
    pub fn label(&self) -> String {
        label(self.path.as_deref(), &self.origin)
    }

    /// The state of the strong-name signature, whatever the skip list says.
    pub fn verdict(&self) -> Result<Verdict> {
        strong_name::verify(self.module.bytes(), &self.name.public_key)
            .map_err(|error| BindError::refused(format!("'{}' cannot be verified: {error}", self.label())))
    }

    pub(crate) fn refusal(&self, verdict: Verdict) -> BindError {
        BindError::refused(format!("'{}' {verdict}", self.label()))
    }

    /// The names of the assembly's other files, each with whether it is a module.
    pub fn files(&self) -> Result<Vec<(&str, bool)>> {
        let is_module = |file: File| !file.flags().contains(FileAttributes::CONTAINS_NO_METADATA);
        let name = |file| File::name(file).map_err(|error| BindError::bad_image(self.label(), error));
        self.module.rows::<FileId>().map(|file| Ok((plain(name(file)?, "file")?, is_module(file)))).collect()
    }

    /// Opens another module of this assembly, after checking its hash. Nothing is cached, a failure included.
    pub fn load_module(&self, name: &str) -> Result<Arc<Module>> {
        if let Some((_, module)) = self.supplied.lock().iter().find(|(given, _)| same_text(given, name)) {
            return Ok(module.clone());
        }
        let (path, bytes) = self.read_file(name)?;
        let module = Module::parse(bytes).map_err(|error| BindError::bad_image(path.display(), error).loading(name))?;
        Ok(Arc::new(module))
    }

    /// `Assembly.LoadModule`: takes `bytes` for the module `name`, if they have its hash, and gives its row.
    pub fn supply_module(&self, name: &str, bytes: Vec<u8>) -> Result<FileId> {
        self.check_hash(name, &bytes).map_err(|error| error.loading(name))?;
        let module = Module::parse(bytes).map_err(|error| BindError::bad_image(name, error).loading(name))?;
        self.supplied.lock().push((name.to_owned(), Arc::new(module)));
        Ok(self.file_row(name)?.id())
    }

    /// Reads a module or linked resource that the manifest lists, and gives its path too.
    pub fn read_file(&self, name: &str) -> Result<(PathBuf, Bytes)> {
        let read = || {
            let row = self.file_row(name)?;
            let path = self.file_path(name)?;
            let bytes = fs::read(&path).at(&path)?;
            // Without a strong name, a linked data file is the user's to edit.
            let is_data = row.flags().contains(FileAttributes::CONTAINS_NO_METADATA);
            if self.checks_hashes && (self.name.is_strong() || !is_data) {
                self.check_hash(name, &bytes)?;
            }
            Ok((path, bytes.into()))
        };
        read().map_err(|error: BindError| error.loading(name))
    }

    /// Where a file of this assembly lies, or should: beside the manifest.
    pub fn file_path(&self, name: &str) -> Result<PathBuf> {
        let Some(folder) = self.path.as_deref().and_then(Path::parent) else {
            return Err(BindError::new(
                ErrorKind::NotFound,
                "an assembly loaded from bytes has no folder for its files",
            ));
        };
        Ok(ferrule_files::find_entry(folder, plain(name, "file")?).unwrap_or_else(|| folder.join(name)))
    }

    /// The algorithm of the hashes in the manifest's list of files.
    pub fn hash_algorithm(&self) -> Result<HashAlgorithm> {
        let id = self.module.assembly().map_or(0, |manifest| manifest.hash_algorithm());
        HashAlgorithm::from_id(id).ok_or_else(|| {
            BindError::refused(format!("'{}' hashes its files with the unsupported algorithm {id:#x}", self.label()))
        })
    }

    /// Checks `bytes` against the manifest's hash for the file `name`.
    pub fn check_hash(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let recorded = self.file_row(name)?.hash_value().map_err(|error| BindError::bad_image(self.label(), error))?;
        if (recorded.is_empty() && !self.name.is_strong()) || recorded == self.hash_algorithm()?.digest(bytes) {
            return Ok(());
        }
        Err(BindError::refused(format!(
            "the hash of '{name}' is not the one that '{}' records, so it was altered or rebuilt; restore it, or link \
             the assembly again",
            self.label()
        )))
    }

    fn file_row(&self, name: &str) -> Result<File<'_>> {
        let mut rows = self.module.rows::<FileId>();
        rows.find(|file| file.name().is_ok_and(|listed| same_text(listed, name))).ok_or_else(|| {
            BindError::new(ErrorKind::NotFound, format!("the manifest of '{}' lists no such file", self.label()))
        })
    }
}

fn label(path: Option<&Path>, origin: &Origin) -> String {
    match (path, origin) {
        (Some(path), _) => path.display().to_string(),
        (None, Origin::Download(address)) => address.clone(),
        (None, _) => "bytes in memory".into(),
    }
}

/// Names and cultures ignore letter case.
pub(crate) fn same_text(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}
