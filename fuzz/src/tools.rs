//! The tools, from bytes to bytes.

use std::sync::LazyLock;

use ferrule_core::{Input, Language, ModuleFile, Options, Output, Reference, Source};
use ferrule_emitter::{ImageKind, ImageOptions};
use ferrule_linker::Link;
use ferrule_metadata::{AssemblyName, Bytes, Module, pe};
use ferrule_signing::HashAlgorithm;
use ferrule_stdlib::ASSEMBLIES;

const LANGUAGES: &[&dyn Language] = &[&ferrule_csharp::CSharp, &ferrule_basic::Basic, &ferrule_tack::Tack];

/// The options of a program that may do anything.
pub fn options() -> Options {
    Options { module_name: "a.exe".into(), allow_unsafe: true, ..Options::default() }
}

/// Compiles one file against the library, and perhaps one more assembly.
pub fn compile(extension: &str, text: &str, options: &Options, extra: Option<&[u8]>) -> Output {
    let library = ASSEMBLIES.iter().map(|&(name, bytes)| (name, Bytes::from_static(bytes)));
    let files = library.chain(extra.map(|bytes| ("extra", Bytes::copy_from_slice(bytes))));
    let references: Vec<_> = files.map(|(name, bytes)| reference(name, bytes)).collect();
    let sources = [Source::new(format!("a.{extension}"), text)];
    ferrule_core::compile(LANGUAGES, Input { sources: &sources, references: &references, added_modules: &[], options })
}

fn reference(name: &str, bytes: Bytes) -> Reference {
    Reference { manifest: ModuleFile { path: format!("{name}.dll"), bytes }, modules: Vec::new(), alias: None }
}

/// Compiles any text. It must give errors that have a place, or else a module whose every cell is sound.
pub fn check_compiler(extension: &str, text: &str) {
    let output = compile(extension, text, &Options { debug: true, ..options() }, None);
    for span in output.diagnostics.iter().map(|diagnostic| diagnostic.span).filter(|span| !span.is_none()) {
        assert!(span.start as usize <= text.len(), "{span:?}");
    }
    match output.image {
        Some(image) => Module::parse(image.bytes).unwrap().validate().unwrap(),
        None => assert!(output.diagnostics.iter().any(|diagnostic| diagnostic.is_error())),
    }
}

/// `ilasm`.
pub fn assemble(text: &str) -> Option<Vec<u8>> {
    static LIBRARY: LazyLock<Vec<Module>> =
        LazyLock::new(|| ASSEMBLIES.iter().map(|&(_, bytes)| Module::parse(bytes).unwrap()).collect());
    let options = ferrule_il::Options {
        file_name: "a.dll",
        is_library: true,
        machine: pe::MACHINE_I386,
        library: &LIBRARY,
        read_file: &|name| Ok(name.into()),
        include: &|_, name| Err(name.into()),
        public_key: None,
        win32_resources: Vec::new(),
    };
    ferrule_il::assemble(&[text], &options).ok()
}

/// `ildasm`, with the resources that it would write.
pub fn disassemble(module: &Module) {
    if let Ok(listing) = ferrule_il::disassemble(module) {
        _ = (listing.write(&mut |_| true), listing.resource_files(), listing.win32_resource_file());
    }
}

/// `al`, both listing the module and merging it.
pub fn link(image: &[u8], pdb: Option<&[u8]>) {
    for (merge, kind) in [(false, ImageKind::Library), (true, ImageOptions::default().kind)] {
        let Ok(module) = Module::parse(image.to_vec()) else { return };
        _ = ferrule_linker::Settings::of_template(&module);
        let pdb = pdb.and_then(|pdb| Module::parse_metadata(pdb.to_vec()).ok());
        let modules = vec![ferrule_linker::Input { file_name: "a.exe".into(), module, pdb }];
        _ = ferrule_linker::Settings::of_modules(&modules);
        _ = ferrule_linker::link(&Link {
            file_name: "linked.exe".into(),
            name: AssemblyName::simple("linked"),
            modules,
            resources: Vec::new(),
            descriptions: Default::default(),
            main: None,
            merge,
            hash: HashAlgorithm::Sha1,
            signer: None,
            image: ImageOptions { kind, ..ImageOptions::default() },
        });
    }
}
