//! Runs every file under `tests/programs` and `tests/scenarios` against the real binary; `docs/testing.md` says how
//! to add one.

mod programs;
mod sandbox;
mod scenarios;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let has_peers = ["run", "coreclr"].into_iter().all(peer_is_installed);
    if !has_peers {
        assert!(std::env::var_os("CI").is_none(), "CI needs Mono and .NET: run tests/peers/install");
        eprintln!("Mono or .NET is missing, so the checks against them are skipped; tests/peers/install adds them.");
    }
    let mut trials: Vec<Trial> = Vec::new();
    trials.extend(
        files("programs", &["cs", "vb", "tack", "il"])
            .flat_map(|(name, path)| programs::trials(&name, &path, has_peers)),
    );
    trials.extend(files("scenarios", &["sh"]).map(|(name, path)| scenarios::trial(name, path, has_peers)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

/// The files in the subfolders of one folder, each with its name as a test.
fn files(folder: &str, extensions: &[&str]) -> impl Iterator<Item = (String, PathBuf)> {
    let walk = walkdir::WalkDir::new(tests_folder().join(folder)).min_depth(2).sort_by_file_name();
    let paths = walk.into_iter().map(|entry| entry.expect("the tests can be listed").into_path());
    paths
        .filter(|path| path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)))
        .map(|path| (path.strip_prefix(tests_folder()).unwrap_or(&path).display().to_string(), path))
}

/// A runtime that is there complains about the missing program; the shell's statuses for no such command are higher.
fn peer_is_installed(runtime: &str) -> bool {
    let output = Command::new(tests_folder().join("peers/peer")).args([runtime, "absent.exe"]).output();
    output.is_ok_and(|output| !matches!(output.status.code(), Some(126 | 127)))
}
