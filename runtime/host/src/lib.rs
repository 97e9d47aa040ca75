//! Ferrule's runtime with its class library, for other programs to embed: as this Rust crate, or as a C library
//! with `include/ferrule.h`. `examples/` has one host in each language.

mod c;

use std::path::Path;

pub use ferrule_vm::{AssemblyHandle, DomainHandle, Error, Options, Runtime, Sandbox, Thrown, Value};

/// Starts a runtime. Its default domain finds assemblies beside `program`, and reads that path's `.config` file;
/// the path itself need not exist.
pub fn start(program: &Path, options: Options) -> Result<Runtime, Error> {
    let library = ferrule_vm::Library { assemblies: ferrule_stdlib::ASSEMBLIES, image: ferrule_stdlib_image::IMAGE };
    Runtime::new(library, program, options)
}
