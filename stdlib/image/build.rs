//! Precompiles the class library.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    #[cfg(feature = "precompile")]
    let image = ferrule_image::library_image(ferrule_stdlib::ASSEMBLIES)?;
    #[cfg(not(feature = "precompile"))]
    let image = [];

    println!("cargo::rerun-if-changed=build.rs");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("library.image"), image)?)
}
