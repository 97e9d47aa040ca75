//! Links the binary so that it starts quickly and small.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=startup.ld");
    let variable = |name| env::var(name).unwrap_or_default();
    if variable("TARGET") != "x86_64-unknown-linux-gnu" || variable("PROFILE") != "release" {
        return;
    }
    // Relocating its tables would be a quarter of what hello world costs.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // Not every linker reads such a script.
    if variable("RUSTC_LINKER").is_empty() && !variable("CARGO_ENCODED_RUSTFLAGS").contains("link") {
        println!("cargo::rustc-link-arg-bins=-T{}/startup.ld", variable("CARGO_MANIFEST_DIR"));
    }
}
