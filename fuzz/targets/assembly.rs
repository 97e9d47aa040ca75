//! PE files and their metadata, through the disassembler, the linker and the checks of signatures.

#![no_main]

use std::time::SystemTime;

use ferrule_core::Target;
use ferrule_fuzz::{seeds, tools};
use ferrule_metadata::Module;
use ferrule_signing::{authenticode, strong_name};

ferrule_fuzz::target!(seeds: images(), check: check);

fn images() -> Vec<Vec<u8>> {
    let modules = seeds::compiled(Target::Module).map(|(image, _)| image);
    modules.chain(seeds::assemblies()).filter(|image| image.len() <= 8 << 10).collect()
}

fn check(image: &[u8]) {
    _ = authenticode::verify(image, &[], SystemTime::UNIX_EPOCH);
    _ = authenticode::remove(&mut image.to_vec());
    let Ok(module) = Module::parse(image.to_vec()) else { return };
    _ = (module.validate(), module.find_pdb(None), strong_name::differ_only_by_signature(image, image));
    if let Some(Ok(name)) = module.assembly().map(|manifest| manifest.assembly_name()) {
        _ = strong_name::verify(image, &name.public_key);
    }
    tools::disassemble(&module);
    tools::link(image, None);
}
