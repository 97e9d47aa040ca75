//! Method bodies, through the verifier and the JIT. An input is a program's number, a method's, a tier, and the
//! bytes to put in place of that method's body, so that its tokens mean something.

#![no_main]

use std::sync::LazyLock;

use ferrule_fuzz::{runtime, seeds};
use ferrule_jit::Tier;
use ferrule_metadata::{MethodDefId, Module};

static PROGRAMS: LazyLock<Vec<Module>> =
    LazyLock::new(|| seeds::assemblies().into_iter().flat_map(Module::parse).take(256).collect());

ferrule_fuzz::target!(seeds: bodies(), check: |input| _ = check(input));

fn bodies() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (program, module) in PROGRAMS.iter().enumerate() {
        for (index, method) in module.rows::<MethodDefId>().take(256).enumerate() {
            let Ok(Some(body)) = method.body() else { continue };
            if (12..300).contains(&body.code.len()) {
                let mut bytes = Vec::new();
                body.write(&mut bytes);
                seeds.push([&[program as u8, index as u8, seeds.len() as u8], &bytes[..]].concat());
            }
        }
    }
    seeds
}

fn check(input: &[u8]) -> Option<()> {
    let (&[program, method, tier], body) = input.split_first_chunk()?;
    let module = PROGRAMS.get(usize::from(program))?;
    let row = MethodDefId::from_index(method.into());
    let start = module.headers().range_from(module.row(row).ok()?.rva()).ok()?.start;
    let mut image = module.bytes().to_vec();
    image.get_mut(start..start + body.len())?.copy_from_slice(body);
    let (types, assembly) = runtime::load(image).ok()?;
    runtime::compile(&types, assembly, row, [Tier::Unoptimized, Tier::First, Tier::Hot][usize::from(tier) % 3]).ok()
}
