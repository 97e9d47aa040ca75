//! Single source files: each prints the `.out` file beside it or, under `invalid`, is rejected as its comments say.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::sandbox::{Sandbox, succeed, text};

/// The runtime must give the same output under each of these.
const SETTINGS: [(&str, &str); 4] =
    [("FERRULE_JIT_VERIFY", "1"), ("FERRULE_GC_STRESS", "1"), ("FERRULE_TIER", "first"), ("FERRULE_TIER", "hot")];

/// A comment by which a program says that Mono cannot judge it, and why.
const NOT_ON_MONO: &str = "not on Mono:";

/// What stands before the code that a line of an invalid program must get.
const MARKS: [&str; 4] = ["// error ", "' error ", "// warning ", "' warning "];

pub fn trials(name: &str, path: &Path, has_peers: bool) -> Vec<Trial> {
    let trial = |name: String, check: fn(&Program) -> Result<(), Failed>| {
        let path = path.to_owned();
        Trial::test(name, move || check(&Program::copy(path)?))
    };
    if path.parent().is_some_and(|folder| folder.ends_with("invalid")) {
        return vec![trial(name.into(), Program::is_rejected)];
    }
    let mut trials = vec![trial(name.into(), Program::runs)];
    if !fs::read_to_string(path).is_ok_and(|source| source.contains(NOT_ON_MONO)) {
        trials.push(trial(format!("{name} on Mono"), Program::runs_on_mono).with_ignored_flag(!has_peers));
    }
    trials
}

struct Program {
    sandbox: Sandbox,
    path: PathBuf,
    file_name: String,
    source: String,
}

impl Program {
    fn copy(path: PathBuf) -> Result<Program, Failed> {
        let (sandbox, file_name) =
            (Sandbox::new()?, path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        fs::copy(&path, sandbox.work().join(&file_name))?;
        let source = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        Ok(Program { sandbox, path, file_name, source })
    }

    fn compiler(&self) -> &'static str {
        match self.path.extension().and_then(|extension| extension.to_str()) {
            Some("cs") => "csc",
            Some("vb") => "vbc",
            Some("tack") => "compile",
            _ => "ilasm",
        }
    }

    fn is_unsafe(&self) -> bool {
        self.compiler() == "csc" && self.source.split(|c: char| !c.is_alphanumeric()).any(|word| word == "unsafe")
    }

    fn compile(&self) -> Command {
        let mut command = self.sandbox.ferrule();
        command.arg(self.compiler()).args(self.is_unsafe().then_some("-unsafe")).args(["-out:a.exe", &self.file_name]);
        command
    }

    fn prints_expected(&self, command: &mut Command, how: &str) -> Result<(), Failed> {
        let expected = String::from_utf8_lossy(&fs::read(self.path.with_extension("out"))?).into_owned();
        let actual = succeed(command.args(["run", "a.exe"]))?;
        if actual == expected {
            return Ok(());
        }
        let line = expected.lines().zip(actual.lines()).take_while(|(expected, actual)| expected == actual).count();
        let [expected, actual] = [&expected, &actual].map(|text| text.lines().nth(line));
        Err(format!("{how}, line {} is {actual:?}, not {expected:?}", line + 1).into())
    }

    /// Our verifier is asked for too, unless the program has no claim to be verifiable.
    fn runs(&self) -> Result<(), Failed> {
        succeed(&mut self.compile())?;
        for (variable, value) in SETTINGS {
            self.prints_expected(self.sandbox.ferrule().env(variable, value), &format!("with {variable}={value}"))?;
        }
        // Without the library's image, every run has been one without images.
        if cfg!(feature = "library-image") {
            self.prints_expected(self.sandbox.ferrule().env("FERRULE_NO_IMAGES", "1"), "without images")?;
            succeed(self.sandbox.ferrule().args(["ngen", "install", "a.exe"]))?;
            self.prints_expected(&mut self.sandbox.ferrule(), "after ngen")?;
        }
        self.verifies(self.sandbox.ferrule())
    }

    fn runs_on_mono(&self) -> Result<(), Failed> {
        succeed(&mut self.compile())?;
        self.prints_expected(&mut self.sandbox.peer(), "on Mono")?;
        self.verifies(self.sandbox.peer())
    }

    fn verifies(&self, mut tools: Command) -> Result<(), Failed> {
        if self.compiler() != "ilasm" && !self.is_unsafe() {
            succeed(tools.args(["peverify", "a.exe"]))?;
        }
        Ok(())
    }

    /// Every `// error CS0029` must be reported on its line, and nothing on an unmarked line. A program that marks a
    /// warning is compiled with warnings as errors.
    fn is_rejected(&self) -> Result<(), Failed> {
        let marks_warnings = MARKS[2..].iter().any(|mark| self.source.contains(mark));
        let output = self.compile().args(marks_warnings.then_some("-warnaserror")).output()?;
        let log = text(&output);
        if output.status.code() != Some(1) || self.sandbox.work().join("a.exe").exists() {
            return Err(format!("not rejected cleanly ({}):\n{log}", output.status).into());
        }
        let marked: BTreeSet<_> =
            (1..).zip(self.source.lines()).filter_map(|(line, text)| Some((line, mark(text)?))).collect();
        let reported: BTreeSet<_> =
            log.lines().filter_map(|line| diagnostic(line.strip_prefix(&self.file_name)?)).collect();
        let missing: Vec<_> = marked.difference(&reported).collect();
        let unexpected: Vec<_> =
            reported.iter().filter(|(line, _)| marked.iter().all(|(marked, _)| marked != line)).collect();
        if marked.is_empty() || !missing.is_empty() || !unexpected.is_empty() {
            return Err(format!("missing {missing:?}, unexpected {unexpected:?}:\n{log}").into());
        }
        Ok(())
    }
}

fn mark(line: &str) -> Option<&str> {
    let (_, code) = MARKS.iter().find_map(|mark| line.rsplit_once(mark))?;
    Some(code.trim())
}

/// The line and code in `(12,5): error CS0029: ...`.
fn diagnostic(text: &str) -> Option<(u32, &str)> {
    let (line, rest) = text.strip_prefix('(')?.split_once(',')?;
    Some((line.parse().ok()?, rest.split_once("): error ")?.1.split_once(':')?.0))
}
