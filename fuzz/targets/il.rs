//! The assembler; and, as text makes odd but well-formed files easily, the tools that read what it wrote.

#![no_main]

use ferrule_fuzz::{runtime, tools};
use ferrule_metadata::Module;

ferrule_fuzz::text_target!(extension: "il", check: check);

fn check(text: &str) {
    let Some(image) = tools::assemble(text) else { return };
    tools::disassemble(&Module::parse(image.clone()).unwrap());
    if let Ok((types, assembly)) = runtime::load(image) {
        _ = ferrule_verifier::verify_assembly(&types, assembly);
    }
}
