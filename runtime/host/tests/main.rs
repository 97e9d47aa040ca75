//! Builds and runs both example hosts.

use std::path::{Path, PathBuf};
use std::process::Command;

use ferrule_core::{Input, ModuleFile, Options, Reference, Source, Target};
use tempfile::TempDir;

const EXPECTED: &str = "3 of tea: 7.5
System.InvalidOperationException
System.Security.SecurityException
System.AppDomainUnloadedException
";

/// A new folder that holds `Pricing.dll`.
fn folder_with_plugin() -> TempDir {
    let (name, bytes) = ferrule_stdlib::ASSEMBLIES[0];
    let manifest = ModuleFile { path: format!("{name}.dll"), bytes: bytes.into() };
    let input = Input {
        sources: &[Source::new("Pricing.cs", include_str!("../examples/Pricing.cs"))],
        references: &[Reference { manifest, modules: Vec::new(), alias: None }],
        added_modules: &[],
        options: &Options { module_name: "Pricing.dll".into(), target: Target::Library, ..Options::default() },
    };
    let image = ferrule_core::compile(&[&ferrule_csharp::CSharp], input).image.expect("the plug-in compiles");
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("Pricing.dll"), image.bytes).unwrap();
    folder
}

/// Where Cargo puts this test, and the library that it was built with.
fn dependencies() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

fn output_of(command: &mut Command, folder: &Path) -> String {
    let output = command.current_dir(folder).env("FERRULE_HOME", folder).output().expect("the program starts");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn rust_host() {
    let host = dependencies().with_file_name("examples").join("host");
    assert_eq!(output_of(&mut Command::new(host), folder_with_plugin().path()), EXPECTED);
}

#[test]
fn c_host() {
    let (folder, sources) = (folder_with_plugin(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let mut compiler = Command::new("cc");
    compiler
        .args(["-Wall", "-Werror", "-o", "host", "-I"])
        .args([sources.join("include"), sources.join("examples/host.c")]);
    output_of(compiler.arg("-L").arg(dependencies()).arg("-lferrule_host"), folder.path());
    let mut host = Command::new(folder.path().join("host"));
    assert_eq!(output_of(host.env("LD_LIBRARY_PATH", dependencies()), folder.path()), EXPECTED);
}
