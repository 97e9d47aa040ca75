//! An empty folder, with an empty `FERRULE_HOME`, in which a test runs its commands.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use libtest_mimic::Failed;
use tempfile::TempDir;

pub const FERRULE: &str = env!("CARGO_BIN_EXE_ferrule");
const TIME_LIMIT: &str = "180";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Result<Sandbox, Failed> {
        let root = TempDir::new()?;
        ["work", "home", "tmp"].iter().try_for_each(|name| fs::create_dir(root.path().join(name)))?;
        Ok(Sandbox(root))
    }

    /// The working directory of the commands.
    pub fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let root = self.0.path();
        let mut command = Command::new("timeout");
        command.args(["-k", "5", TIME_LIMIT]).arg(program).current_dir(self.work()).stdin(Stdio::null());
        command.env("FERRULE", FERRULE).env("FERRULE_HOME", root.join("home")).env("LC_ALL", "C.UTF-8");
        command.env("TMPDIR", root.join("tmp")).env("XDG_CONFIG_HOME", root.join("tmp"));
        command
    }

    pub fn ferrule(&self) -> Command {
        self.command(FERRULE)
    }

    pub fn peer(&self) -> Command {
        self.command(crate::tests_folder().join("peers/peer"))
    }
}

/// Both streams of a finished command.
pub fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Runs a command that must succeed, and returns its standard output.
pub fn succeed(command: &mut Command) -> Result<String, Failed> {
    let output = command.output()?;
    if !output.status.success() {
        let words: Vec<_> = command.get_args().skip(3).collect();
        return Err(format!("{words:?} ended with {}:\n{}", output.status, text(&output)).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
