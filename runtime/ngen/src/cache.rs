//! The folder of images: `images/NAME/FINGERPRINT.image` in the home folder, with `NAME` in lower case.
//!
//! A file starts with its fingerprint and a counted description, which only `ngen` reads. The image follows.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ferrule_binder::Home;
use ferrule_image::Image;
use ferrule_metadata::AssemblyName;

use crate::survey::Fingerprint;

const EXTENSION: &str = "image";
/// Between the fields of a description, none of which can hold it.
const SEPARATOR: &str = "\0";

/// What is known of an installed image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The assembly's name.
    pub name: AssemblyName,
    /// Where the assembly was.
    pub source: PathBuf,
    /// It was installed by name, and not only as a dependency.
    pub is_root: bool,
    pub(crate) fingerprint: Fingerprint,
    /// The images that a root was installed with.
    pub(crate) dependencies: Vec<Fingerprint>,
}

/// The images of a home folder.
pub struct Cache(PathBuf);

impl Cache {
    /// The folder need not exist.
    pub fn new(home: &Home) -> Cache {
        Cache(home.path().join("images"))
    }

    /// Whether anything was ever installed.
    pub fn exists(&self) -> bool {
        self.0.is_dir()
    }

    /// The folder for the images of all assemblies with this simple name; `None` if it is not fit for a folder.
    pub(crate) fn folder(&self, name: &AssemblyName) -> Option<PathBuf> {
        ferrule_files::is_plain_name(&name.name).then(|| self.0.join(name.name.to_lowercase()))
    }

    fn path(&self, name: &AssemblyName, fingerprint: &Fingerprint) -> Option<PathBuf> {
        Some(self.folder(name)?.join(hex::encode(fingerprint)).with_extension(EXTENSION))
    }

    pub(crate) fn open(&self, name: &AssemblyName, fingerprint: &Fingerprint) -> Option<Image> {
        let (file, found, length) = open_file(&self.path(name, fingerprint)?)?;
        (found == *fingerprint).then(|| Image::in_file(file, (size_of::<Fingerprint>() + 4) as u64 + length))?
    }

    /// Every image whose description can be read, by name.
    pub fn list(&self) -> Vec<Entry> {
        let mut entries: Vec<_> = self.files().filter_map(|path| self.read_entry(&path)).collect();
        entries.sort_by_cached_key(|entry| (entry.name.to_string().to_lowercase(), entry.source.clone()));
        entries
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let paths = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths(&self.0)
            .flat_map(move |folder| paths(&folder))
            .filter(|path| path.extension() == Some(EXTENSION.as_ref()))
    }

    fn read_entry(&self, path: &Path) -> Option<Entry> {
        let (file, fingerprint, length) = open_file(path)?;
        let description = io::read_to_string(file.take(length)).ok()?;
        let [name, source, role, dependencies @ ..] = &description.split(SEPARATOR).collect::<Vec<_>>()[..] else {
            return None;
        };
        let entry = Entry {
            name: name.parse().ok()?,
            source: source.into(),
            is_root: *role == "root",
            fingerprint,
            dependencies: dependencies.iter().map(|text| hex::FromHex::from_hex(text).ok()).collect::<Option<_>>()?,
        };
        (self.path(&entry.name, &fingerprint)? == path).then_some(entry)
    }

    /// Keeps other writers out until the result is dropped. Readers need no lock, as files appear by renaming.
    pub(crate) fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let file = File::create(self.0.join(".lock"))?;
        file.lock().map(|()| file)
    }

    pub(crate) fn store(&self, entry: &Entry, image: &[u8]) -> io::Result<()> {
        let unfit =
            || io::Error::other(format!("the assembly name {:?} is not allowed: it is a path", entry.name.name));
        let path = self.path(&entry.name, &entry.fingerprint).ok_or_else(unfit)?;
        let role = if entry.is_root { "root" } else { "dependency" };
        let mut fields = vec![entry.name.to_string(), entry.source.display().to_string(), role.to_owned()];
        fields.extend(entry.dependencies.iter().map(hex::encode));
        let description = fields.join(SEPARATOR);
        let length = (description.len() as u32).to_le_bytes();
        fs::create_dir_all(ferrule_files::folder_of(&path))?;
        ferrule_files::replace(&path, &[&entry.fingerprint[..], &length, description.as_bytes(), image].concat())
    }

    /// Removes the images that match, and the dependencies that no root needs any more. Gives what it removed.
    pub fn uninstall(&self, matches: impl Fn(&Entry) -> bool) -> io::Result<Vec<Entry>> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        let _lock = self.lock()?;
        self.remove(matches)
    }

    /// As [`Self::uninstall`], under the lock. Files that cannot be read go too.
    pub(crate) fn remove(&self, matches: impl Fn(&Entry) -> bool) -> io::Result<Vec<Entry>> {
        let entries = self.list();
        let roots: Vec<_> = entries.iter().filter(|entry| entry.is_root && !matches(entry)).collect();
        let is_needed =
            |entry: &Entry| entry.is_root || roots.iter().any(|it| it.dependencies.contains(&entry.fingerprint));
        let (kept, removed): (Vec<_>, Vec<_>) = entries.iter().cloned().partition(|it| !matches(it) && is_needed(it));
        let kept: Vec<_> = kept.iter().filter_map(|entry| self.path(&entry.name, &entry.fingerprint)).collect();
        for path in self.files().filter(|path| !kept.contains(path)) {
            fs::remove_file(&path)?;
            // This fails, as it should, unless the folder is now empty.
            let _ = fs::remove_dir(ferrule_files::folder_of(&path));
        }
        Ok(removed)
    }
}

/// Reads a file up to its description, and gives its fingerprint and the length of that description.
fn open_file(path: &Path) -> Option<(File, Fingerprint, u64)> {
    let (mut file, mut fingerprint, mut length) = (File::open(path).ok()?, Fingerprint::default(), [0; 4]);
    file.read_exact(&mut fingerprint).and_then(|()| file.read_exact(&mut length)).ok()?;
    Some((file, fingerprint, u32::from_le_bytes(length).into()))
}
