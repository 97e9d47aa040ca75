//! The class library, kept beside the corpora. Depending on its crate would build the C# compiler a second time.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use ferrule_core::{Input, ModuleFile, Options, PublicKey, Reference, Source, Target};
use ferrule_metadata::{Bytes, ECMA_PUBLIC_KEY};

use crate::{seeds, tools};

const NAMES: [&str; 4] = ["mscorlib", "System", "System.Core", "System.Xml"];

/// The name and the bytes of each assembly.
pub static ASSEMBLIES: LazyLock<Vec<(&str, &[u8])>> = LazyLock::new(|| {
    let images = seeds::files(&seeds::plant("library", compile)).map(|path| &*fs::read(path).unwrap().leak());
    NAMES.into_iter().zip(images).collect()
});

/// An assembly of one file.
pub fn reference(name: &str, bytes: Bytes) -> Reference {
    Reference { manifest: ModuleFile { path: format!("{name}.dll"), bytes }, modules: Vec::new(), alias: None }
}

fn compile() -> Vec<Vec<u8>> {
    let mut references = Vec::new();
    for name in NAMES {
        let paths = seeds::files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../stdlib").join(name));
        let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "cs"));
        let sources: Vec<_> = paths.map(|path| Source::new("a.cs", fs::read_to_string(path).unwrap())).collect();
        let options = Options {
            module_name: format!("{name}.dll"),
            target: Target::Library,
            public_key: Some(PublicKey { blob: ECMA_PUBLIC_KEY.to_vec(), signature_size: 128 }),
            ..tools::options()
        };
        let input = Input { sources: &sources, references: &references, added_modules: &[], options: &options };
        let image = ferrule_core::compile(&[&ferrule_csharp::CSharp], input).image.unwrap();
        references.push(reference(name, image.bytes.into()));
    }
    references.iter().map(|reference| reference.manifest.bytes.to_vec()).collect()
}
