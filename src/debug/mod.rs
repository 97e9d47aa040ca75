//! The debugger's two interfaces: `cordbg` for a terminal, and `dap` for editors.

mod cordbg;
mod dap;

use std::fs::File;
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Context, Result};
use ferrule_debugger::Source;
use ferrule_metadata::Module;
use ferrule_vm::{Options, Program, Runtime};

use crate::flags::Tool;
use crate::run;

pub const TOOLS: &[Tool] = &[cordbg::TOOL, dap::TOOL];

/// Finds or builds what `ferrule run` would for these operands. `input` is a file to be its standard input.
fn prepare(operands: &[String], input: Option<&Path>) -> Result<(Runtime, Program)> {
    let program = run::find_program(operands, None)?.context("the program does not compile")?;
    if program.image.is_none() {
        Module::parse(crate::files::read(&program.path)?)
            .with_context(|| format!("'{}' is not a program", program.path.display()))?;
    }
    if let Some(path) = input {
        let file = File::open(path).with_context(|| format!("cannot read '{}'", path.display()))?;
        ferrule_vm::debug::replace_input(&file)?;
    }
    Ok((Runtime::new(crate::library::for_runtime(), &program.path, Options::from_env()?)?, program))
}

/// What a user should know before debugging a program without a PDB.
fn warning_about(program: &Program) -> Option<String> {
    let (path, module) = (&program.path, Module::parse(crate::files::read(&program.path).ok()?).ok()?);
    let advice = "compile with /debug, or put `debug = true` in ferrule.toml";
    (program.pdb.is_none() && module.find_pdb(Some(path)).is_none())
        .then(|| format!("Warning: {} has no PDB, so it is debugged as IL; {advice}.", path.display()))
}

/// A standard stream for the debugger's own use: unbuffered, and untouched by what the program's becomes.
fn own_stream(stream: impl AsFd) -> Result<File> {
    Ok(stream.as_fd().try_clone_to_owned().context("a standard stream is closed")?.into())
}

/// The text of a source file, with every line ending as a line feed.
fn text_of(source: &Source) -> String {
    encoding_rs::UTF_8.decode(&source.bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
