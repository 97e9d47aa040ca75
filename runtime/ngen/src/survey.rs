//! Finding and fingerprinting the files that an assembly's code depends on, without loading any of them.

use std::sync::Arc;

use ferrule_binder::{AssemblyFile, Binder, Bound};
use ferrule_jit::Compiler;
use ferrule_metadata::{AssemblyName, AssemblyRefId, FileAttributes, FileId, Module};
use sha2::{Digest, Sha256};

/// A SHA-256 hash.
pub type Fingerprint = [u8; 32];

/// What all images of one runtime depend on.
#[derive(Clone, Copy)]
pub struct Platform<'a> {
    /// The name and the bytes of each assembly of the class library.
    pub library: &'a [(&'static str, &'static [u8])],
    /// The compiler for this machine's processor.
    pub compiler: &'a Compiler,
}

/// An assembly, with its modules read and its references bound.
pub struct Surveyed {
    pub file: Arc<AssemblyFile>,
    /// The manifest first, then each other module that can be read, with its row in the manifest's list of files.
    pub modules: Vec<(Option<FileId>, Arc<Module>)>,
    /// The references that do not mean the library, with what they bind to.
    pub references: Vec<(AssemblyName, Option<Arc<AssemblyFile>>)>,
    digest: Fingerprint,
}

/// All that an image may name or depend on.
pub struct Inputs {
    /// The image's own assembly first. The image numbers their modules in this order.
    pub assemblies: Vec<Arc<Surveyed>>,
    pub fingerprint: Fingerprint,
}

/// Remembers what it has read.
pub struct Survey {
    binder: Binder,
    platform: Sha256,
    known: Vec<Arc<Surveyed>>,
}

impl Survey {
    /// Binds as `binder` would now, and leaves it as it is.
    pub fn new(binder: &Binder, Platform { library, compiler }: Platform) -> Survey {
        let mut platform = Sha256::new().chain_update(env!("FERRULE_GENERATOR")).chain_update(compiler.features());
        // The library's MVIDs are hashes of its content.
        for &(_, bytes) in library {
            platform.update(Module::parse(bytes).and_then(|module| module.definition()?.mvid()).unwrap_or_default());
        }
        Survey { binder: binder.fork(), platform, known: Vec::new() }
    }

    pub fn inputs(&mut self, file: &Arc<AssemblyFile>) -> Inputs {
        let (mut assemblies, mut hasher) = (vec![self.assembly(file)], self.platform.clone());
        let mut done = 0;
        while let Some(assembly) = assemblies.get(done).cloned() {
            hasher.update(assembly.digest);
            for (_, target) in &assembly.references {
                let number = target.as_ref().map_or(usize::MAX, |target| {
                    assemblies.iter().position(|other| is_same(&other.file, target)).unwrap_or_else(|| {
                        assemblies.push(self.assembly(target));
                        assemblies.len() - 1
                    })
                });
                hasher.update(number.to_le_bytes());
            }
            done += 1;
        }
        Inputs { assemblies, fingerprint: hasher.finalize().into() }
    }

    fn assembly(&mut self, file: &Arc<AssemblyFile>) -> Arc<Surveyed> {
        if let Some(known) = self.known.iter().find(|known| is_same(&known.file, file)) {
            return known.clone();
        }
        let rows =
            file.module.rows::<FileId>().filter(|row| !row.flags().contains(FileAttributes::CONTAINS_NO_METADATA));
        let others = rows.filter_map(|row| Some((Some(row.id()), file.load_module(row.name().ok()?).ok()?)));
        let modules: Vec<_> = std::iter::once((None, file.module.clone())).chain(others).collect();
        let mut hasher = Sha256::new();
        for (row, module) in &modules {
            hasher.update([row.map_or(0, FileId::index), module.bytes().len()].map(usize::to_le_bytes).as_flattened());
            hasher.update(module.bytes());
        }
        let rows = modules.iter().flat_map(|(_, module)| module.rows::<AssemblyRefId>());
        let bind = |name| match self.binder.bind(&name, Some(file)) {
            Ok(Bound::Library(_)) => None,
            Ok(Bound::File(target)) => Some((name, Some(target))),
            Err(_) => Some((name, None)),
        };
        let references = rows.filter_map(|row| row.assembly_name().ok()).filter_map(bind).collect();
        let surveyed = Arc::new(Surveyed { file: file.clone(), modules, references, digest: hasher.finalize().into() });
        self.known.push(surveyed.clone());
        surveyed
    }
}

/// Whether two binders have opened one file, and found the same in it.
pub fn is_same(one: &Arc<AssemblyFile>, other: &Arc<AssemblyFile>) -> bool {
    Arc::ptr_eq(one, other)
        || one.path.is_some() && one.path == other.path && one.module.bytes() == other.module.bytes()
}
