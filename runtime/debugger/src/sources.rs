//! Source files: where the one that a PDB names is now, and whether it is the one that a user means.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ferrule_metadata::Checksum;
use parking_lot::Mutex;

/// A range of a source file. Lines and columns count from 1.
#[derive(Clone, Debug)]
pub struct Position {
    pub document: Arc<Document>,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

/// A source file as a PDB names it.
#[derive(Debug)]
pub struct Document {
    /// The path that the compiler was given.
    pub path: PathBuf,
    checksum: Option<Checksum>,
    embedded: Option<Vec<u8>>,
    /// Where a relative path may start: the folder that the program was started in, then the module's and those above.
    roots: Vec<PathBuf>,
    /// The folders that the user has named.
    folders: Arc<Mutex<Vec<PathBuf>>>,
    source: OnceLock<Source>,
}

/// The content of a source file.
#[derive(Debug)]
pub struct Source {
    /// The absolute path, unless the text comes from the PDB.
    pub file: Option<PathBuf>,
    pub bytes: Vec<u8>,
    /// The file is not the one that was compiled.
    pub has_changed: bool,
}

impl Document {
    pub(crate) fn new(
        row: ferrule_metadata::Document,
        roots: Vec<PathBuf>,
        folders: Arc<Mutex<Vec<PathBuf>>>,
    ) -> Document {
        let path = row.path().unwrap_or_default().replace('\\', "/").into();
        Document {
            path,
            checksum: row.checksum(),
            embedded: row.embedded_text(),
            roots,
            folders,
            source: OnceLock::new(),
        }
    }

    /// The last part of the path.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file that was compiled, or else the likeliest one of its name. It is read once.
    pub fn source(&self) -> Option<&Source> {
        if self.source.get().is_none() {
            let mut found: Vec<Source> = Vec::new();
            for source in self.candidates().iter().filter_map(|path| self.read(path)) {
                if !source.has_changed {
                    return Some(self.source.get_or_init(|| source));
                }
                found.push(source);
            }
            let embedded = self.embedded.clone().map(|bytes| Source { file: None, bytes, has_changed: false });
            let _ = self.source.set(embedded.or(found.into_iter().next())?);
        }
        self.source.get()
    }

    /// The path from each root; then each of its tails in the user's folders and the roots, for a tree that has moved.
    fn candidates(&self) -> Vec<PathBuf> {
        let folders = [&self.folders.lock()[..], &self.roots].concat();
        let parts = names(&self.path);
        let tails = (0..parts.len()).map(|skipped| parts[skipped..].iter().collect::<PathBuf>());
        let moved = tails.flat_map(|tail| folders.iter().map(move |folder| folder.join(&tail)));
        self.roots.iter().map(|root| root.join(&self.path)).chain(moved).collect()
    }

    fn read(&self, path: &Path) -> Option<Source> {
        let bytes = path.is_file().then(|| std::fs::read(path).ok())??;
        let has_changed = self.checksum.as_ref().is_some_and(|checksum| !checksum.matches(&bytes));
        Some(Source { file: Some(tidy(&std::path::absolute(path).ok()?)), bytes, has_changed })
    }

    /// Whether a user means this file by a path: the end of its own, or another way to the same file or content.
    pub(crate) fn is_named(&self, path: &Path) -> bool {
        if !path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(self.name())) {
            return false;
        }
        if path.is_relative() && ends_with(&self.path, path) {
            return true;
        }
        // An editor knows best where the file is.
        match self.read(path) {
            Some(given) if self.checksum.is_some() && !given.has_changed => {
                self.source.get_or_init(|| given);
                true
            }
            given => match self.source().and_then(|source| source.file.as_deref()) {
                Some(file) => file.canonicalize().ok() == path.canonicalize().ok() || ends_with(file, path),
                None => ends_with(path, &self.path) && given.is_none_or(|given| self.source.set(given).is_ok()),
            },
        }
    }
}

fn names(path: &Path) -> Vec<&std::ffi::OsStr> {
    path.components().filter_map(|part| if let Component::Normal(name) = part { Some(name) } else { None }).collect()
}

fn ends_with(path: &Path, tail: &Path) -> bool {
    let (path, tail) = (names(path), names(tail));
    tail.len() <= path.len()
        && path.iter().rev().zip(tail.iter().rev()).all(|(one, other)| one.eq_ignore_ascii_case(other))
}

/// Links are kept where that is safe, as an editor knows the file by the path that it opened.
fn tidy(path: &Path) -> PathBuf {
    let climbs = path.components().any(|part| part == Component::ParentDir);
    climbs.then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
}
