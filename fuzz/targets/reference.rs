//! Assemblies as the compilers import them: a program that uses all of a library, against changed copies of it.

#![no_main]

use ferrule_core::{Options, Target};
use ferrule_fuzz::tools;

const LIBRARY: &str = include_str!("../../tests/damage/library.cs");
const CLIENT: &str = include_str!("../../tests/damage/client.cs");

ferrule_fuzz::target!(seeds: vec![library()], check: |bytes| _ = tools::compile("cs", CLIENT, &tools::options(), Some(bytes)));

fn library() -> Vec<u8> {
    let options = Options { target: Target::Library, module_name: "library.dll".into(), ..tools::options() };
    tools::compile("cs", LIBRARY, &options, None).image.unwrap().bytes
}
