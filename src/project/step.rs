//! One step of a build.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fmt, fs};

use anyhow::{Context, Result};

use crate::tools::resgen;
use crate::{compile, files, il};

pub struct Step {
    pub action: Action,
    pub inputs: Vec<PathBuf>,
    /// The first names the step.
    pub outputs: Vec<PathBuf>,
}

pub enum Action {
    /// One of our tools, with its arguments.
    Tool(&'static str, Vec<String>),
    /// `resgen` on the first input.
    Convert,
    /// A copy of the first input.
    Copy,
    Write(String),
}

impl Step {
    pub fn output(&self) -> &Path {
        &self.outputs[0]
    }

    /// Gives files that it read, among them those that only running it could reveal.
    pub fn run(&self) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(ferrule_files::folder_of(self.output()))?;
        match &self.action {
            Action::Tool(name, arguments) => return run_tool(name, arguments),
            Action::Convert => return resgen::convert(&self.inputs[0], self.output(), resgen::Reading::default()),
            Action::Copy => files::write(self.output(), &files::read(&self.inputs[0])?)?,
            Action::Write(text) => files::write(self.output(), text.as_bytes())?,
        }
        Ok(Vec::new())
    }
}

/// Gives the files that a compiler read, which flags and `#include` may add to those that the project names.
pub fn run_tool(name: &str, arguments: &[String]) -> Result<Vec<PathBuf>> {
    let tool =
        crate::all_tools().find(|tool| tool.name == name).with_context(|| format!("there is no tool '{name}'"))?;
    let arguments = &tool.parse(arguments)?;
    let read = match name {
        "compile" => compile::to_files(arguments, None)?,
        "ilasm" => il::assemble(arguments)?,
        _ => ((tool.run)(arguments)? == ExitCode::SUCCESS).then(Vec::new),
    };
    read.context("see the errors above")
}

/// The command line that does the same. It also tells whether the step has changed.
impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let output = self.output().display();
        match &self.action {
            Action::Tool(name, arguments) => write!(formatter, "{name} {}", arguments.join(" ")),
            Action::Convert => write!(formatter, "resgen {} {output}", self.inputs[0].display()),
            Action::Copy => write!(formatter, "cp {} {output}", self.inputs[0].display()),
            Action::Write(text) => write!(formatter, "echo {text:?} >{output}"),
        }
    }
}

/// Groups steps that can run at once. Each must come after those that make its inputs.
pub fn waves(steps: &[Step]) -> Vec<Vec<&Step>> {
    let mut ready_in = HashMap::new();
    let mut waves: Vec<Vec<&Step>> = Vec::new();
    for step in steps {
        let wave = step.inputs.iter().filter_map(|input| ready_in.get(input.as_os_str())).copied().max().unwrap_or(0);
        ready_in.extend(step.outputs.iter().map(|output| (output.as_os_str(), wave + 1)));
        waves.resize_with(waves.len().max(wave + 1), Vec::new);
        waves[wave].push(step);
    }
    waves
}
