//! The first corpus of each target, made from the files of the tests.

use std::fs;
use std::path::{Path, PathBuf};

use ferrule_core::{Options, Target};
use walkdir::WalkDir;

use crate::tools;

/// Longer inputs cost more time than their coverage is worth.
const LONGEST: usize = 16 << 10;

/// The folder `fuzz/KIND/NAME`, made if need be.
pub fn folder(kind: &str, name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(kind).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Fills the corpus `name` if it is empty.
pub fn plant(name: &str, seeds: impl FnOnce() -> Vec<Vec<u8>>) -> PathBuf {
    let corpus = folder("corpus", name);
    if fs::read_dir(&corpus).unwrap().next().is_none() {
        for (number, seed) in seeds().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number:05}")), seed).unwrap();
        }
    }
    corpus
}

/// The tests' and examples' files with an extension.
pub fn sources(extension: &str) -> Vec<Vec<u8>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let paths = ["tests", "examples", "frontends/il/tests"].into_iter().flat_map(|name| files(&root.join(name)));
    let texts = paths.filter(|path| path.extension().is_some_and(|own| own == extension)).flat_map(fs::read);
    texts.filter(|text| text.len() <= LONGEST).collect()
}

/// What the tests' programs compile to. They are kept, as compiling them with coverage takes a while.
pub fn assemblies() -> Vec<Vec<u8>> {
    let corpus = plant("programs", || {
        let listings = sources("il").into_iter().filter_map(|text| tools::assemble(&String::from_utf8_lossy(&text)));
        compiled(Target::Exe).map(|(image, _)| image).chain(listings).filter(|image| image.len() <= LONGEST).collect()
    });
    files(&corpus).flat_map(fs::read).collect()
}

/// The image and the PDB of each C# and Visual Basic program.
pub fn compiled(target: Target) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    let sources = ["cs", "vb"].into_iter().flat_map(|kind| sources(kind).into_iter().map(move |text| (kind, text)));
    sources.filter_map(move |(kind, text)| {
        let options = Options { target, debug: true, ..tools::options() };
        let image = tools::compile(kind, &String::from_utf8_lossy(&text), &options, None).image?;
        Some((image.bytes, image.pdb?))
    })
}

/// The files under a folder, in order of name.
pub fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}
