//! Assemblies with a few bytes changed at random. `DAMAGED_FILES` sets how many, and `DAMAGE_SEED` the first one's number.

use std::{env, fs};

use ferrule_metadata::Module;

use crate::tools::Bench;

/// Each assembly is also tried as a module, with the same damage as far as that goes.
const SAMPLES: [(&str, &str); 2] = [("library.exe", "library.netmodule"), ("everything.dll", "everything.netmodule")];

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn build_samples(bench: &mut Bench) {
    for path in ["tests/damage/library.cs", "tests/damage/client.cs", "frontends/il/tests/everything.il"] {
        bench.copy_in(path);
    }
    bench.must("sn -k 1024 key.snk");
    bench.must("csc /debug /keyfile:key.snk /resource:client.cs library.cs");
    bench.must("csc /t:module library.cs");
    bench.must("ilasm /dll /key:key.snk everything.il");
    bench.copy_in("tests/programs/il/overrides-and-signatures.il");
    let text = fs::read_to_string(bench.path("overrides-and-signatures.il")).unwrap();
    let is_manifest = |line: &&str| line.starts_with(".assembly") && !line.contains("extern");
    bench.write("module.il", text.lines().filter(|line| !is_manifest(line)).collect::<Vec<_>>().join("\n"));
    bench.must("ilasm /dll /out:everything.netmodule module.il");
}

/// Most changes go to the tables, the blobs and the code, where a byte means the most.
fn damaged(original: &[u8], seed: u64) -> Vec<u8> {
    let module = Module::parse(original.to_vec()).unwrap();
    let streams = module.streams();
    let stream = |wanted| streams.iter().find(|(name, _)| *name == wanted).unwrap().1.clone();
    let code = module.headers().sections[0].file_range().start..stream("#~").start;
    let areas =
        [0..0x200, 0..original.len(), code.clone(), code, stream("#Blob"), stream("#Blob"), stream("#~"), stream("#~")];
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), original.to_vec());
    for _ in 0..1 << random.u8(..4) {
        let area = areas[random.usize(..areas.len())].clone();
        let (at, old) = random.choice(area.map(|at| (at, bytes[at]))).unwrap();
        let values = [
            0,
            0xFF,
            old.wrapping_add(1),
            old.wrapping_sub(1),
            old ^ 1 << random.u8(..8),
            random.u8(..32),
            random.u8(..),
        ];
        bytes[at] = random.choice(values).unwrap();
    }
    if random.u8(..50) == 0 {
        bytes.truncate(random.usize(..bytes.len()));
    }
    bytes
}

#[test]
fn randomly_damaged_assemblies_crash_no_tool() {
    let mut bench = Bench::new();
    build_samples(&mut bench);
    let originals = SAMPLES.map(|names| [names.0, names.1].map(|name| fs::read(bench.path(name)).unwrap()));
    let (first, count) = (setting("DAMAGE_SEED", 0), setting("DAMAGED_FILES", 40));
    let (mut verified, mut faults) = (0, 0);
    for seed in first..first + count {
        let sample = usize::from(seed % 3 == 2);
        let ((assembly, module), [whole, part]) = (SAMPLES[sample], &originals[sample]);
        bench.write(assembly, damaged(whole, seed));
        bench.write(module, damaged(part, seed));
        let is_verified = bench.read_assembly(assembly);
        verified += u64::from(is_verified);
        bench.link_module(module);
        if seed % 6 == 0 {
            // A signature that no longer matches would end the run before it began.
            bench.tool(&format!("sn -R {assembly} key.snk"));
            bench.program(assembly, is_verified, 2);
            bench.tool(&format!("csc /r:{assembly} client.cs"));
            bench.tool(&format!("inspect --html {assembly}"));
        }
        faults += bench.faults.drain(..).inspect(|fault| eprintln!("DAMAGE_SEED={seed}: {fault}")).count();
    }
    eprintln!("{count} damaged assemblies, of which {verified} still verify");
    assert_eq!(faults, 0);
    assert!(count < 20 || (1..count).contains(&verified), "the damage is too slight or too heavy to tell anything");
}
