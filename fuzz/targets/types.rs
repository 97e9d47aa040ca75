//! Whole assemblies through the type loader and the verifier, and one of their methods through the JIT.

#![no_main]

use ferrule_fuzz::{runtime, seeds};
use ferrule_jit::Tier;
use ferrule_metadata::MethodDefId;

ferrule_fuzz::target!(seeds: seeds::assemblies().into_iter().filter(|image| image.len() <= 8 << 10).collect(), check: check);

fn check(image: &[u8]) {
    let Ok((types, assembly)) = runtime::load(image.to_vec()) else { return };
    _ = (types.entry_point(assembly), ferrule_verifier::verify_assembly(&types, assembly));
    let methods: Vec<_> = types.metadata(types.manifest_module(assembly)).rows::<MethodDefId>().collect();
    let hash: usize = image.iter().map(|&byte| usize::from(byte)).sum();
    if let Some(method) = hash.checked_rem(methods.len()).map(|index| methods[index]) {
        _ = runtime::compile(&types, assembly, method.id(), Tier::Unoptimized);
    }
}
