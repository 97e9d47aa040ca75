//! Running the tools on a file, within limits of time and memory.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// Processor time is limited, as a busy machine stretches any other kind. `timeout` is for a deadlock.
const LIMITS: &str = r#"ulimit -v 4000000; ulimit -S -t "$0"; exec timeout -k 5 600 "$@""#;
/// The processor time of a tool. A debug build needs a few seconds for the largest files here.
const SECONDS: u32 = 15;
/// The status of a process that used up its processor time.
const OUT_OF_TIME: i32 = 128 + 24;

/// A folder to work in, and what has gone wrong there.
pub struct Bench {
    folder: TempDir,
    pub faults: Vec<String>,
}

/// How a command ended.
pub struct Ending {
    pub succeeded: bool,
    pub output: String,
}

impl Bench {
    pub fn new() -> Bench {
        Bench { folder: TempDir::new().unwrap(), faults: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn copy_in(&self, path: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        fs::copy(&path, self.folder.path().join(path.file_name().unwrap())).unwrap();
    }

    /// Runs a command line whose words hold no spaces.
    fn status(&self, line: &str, seconds: u32) -> (i32, String) {
        let ferrule = env::var("FERRULE").unwrap_or(env!("CARGO_BIN_EXE_ferrule").into());
        let mut command = Command::new("sh");
        command.args(["-c", LIMITS, &seconds.to_string(), &ferrule]).args(line.split(' '));
        command.current_dir(self.folder.path()).env("FERRULE_HOME", self.path("home")).env("RUST_BACKTRACE", "0");
        let output = command.stdin(Stdio::null()).output().unwrap();
        let signal = std::os::unix::process::ExitStatusExt::signal(&output.status);
        let tails = [&output.stdout, &output.stderr].map(|stream| &stream[stream.len().saturating_sub(600)..]);
        (
            output.status.code().or(signal.map(|signal| 128 + signal)).unwrap(),
            String::from_utf8_lossy(&tails.concat()).into(),
        )
    }

    /// Runs a tool, which must end in time, with a status of 0, or of 1 and a message.
    pub fn tool(&mut self, line: &str) -> Ending {
        let (status, output) = self.status(line, SECONDS);
        if !(status == 0 || status == 1 && !output.is_empty()) || output.contains("panicked at") {
            self.faults.push(format!("`{line}` ended with {status}: {output}"));
        }
        Ending { succeeded: status == 0, output }
    }

    pub fn must(&mut self, line: &str) {
        let ending = self.tool(line);
        assert!(ending.succeeded, "`{line}` failed: {}", ending.output);
    }

    /// Runs a program. It may loop or overflow its stack; only if it is not verifiable may it also touch bad memory.
    pub fn program(&mut self, name: &str, is_verified: bool, seconds: u32) -> Ending {
        let (status, output) = self.status(&format!("run {name}"), seconds);
        let is_own_doing =
            output.contains("Exception") && !output.contains("memory allocation") || status == OUT_OF_TIME;
        if output.contains("panicked at")
            || output.contains("has overflowed")
            || is_verified && status > 128 && !is_own_doing
        {
            self.faults.push(format!("`run {name}` ended with {status}: {output}"));
        }
        Ending { succeeded: status == 0, output }
    }

    /// Gives an assembly to each tool that reads one, and says whether it verifies. `key.snk` must be there.
    pub fn read_assembly(&mut self, name: &str) -> bool {
        for tool in ["ildasm", "inspect --members", "sn -vf"] {
            self.tool(&format!("{tool} {name}"));
        }
        self.tool(&format!("al /out:satellite.dll /culture:de /template:{name} /embed:key.snk"));
        self.tool(&format!("peverify {name}")).succeeded
    }

    /// Gives a module to the linker, both to list and to merge.
    pub fn link_module(&mut self, name: &str) {
        self.tool(&format!("al /out:listed.dll {name}"));
        self.tool(&format!("al /out:merged.dll /merge {name}"));
    }
}
