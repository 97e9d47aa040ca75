//! Projects: `ferrule.toml`, `ferrule build` and `ferrule new`.
//!
//! A project file becomes a list of steps, most of them a command line for one of our own tools. A step runs again
//! when that line, or the content of an input or an output, is not what it was when the step last ran.

mod file;
mod glob;
mod new;
mod plan;
mod state;
mod step;

use std::io::IsTerminal;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use self::file::Project;
use self::state::State;
use self::step::Step;
use crate::files;
use crate::flags::{Arguments, Flag, Syntax, Tool};

pub const TOOLS: &[Tool] = &[BUILD, new::TOOL];

const BUILD: Tool = Tool {
    name: "build",
    summary: "Build the assemblies that a ferrule.toml describes",
    usage: "[flags] [FOLDER]",
    examples: &["build", "build --verbose examples/cross-language"],
    syntax: Syntax::Long,
    flags: &[&[
        Flag::switch(&["verbose", "v"], "Show each tool's command line"),
        Flag::switch(&["quiet", "q"], "Show only warnings and errors"),
    ]],
    run,
};

const FILE_NAME: &str = "ferrule.toml";

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Silent,
    Outputs,
    Commands,
}

/// Builds the project in `folder`, and gives the absolute path of its program.
pub fn program(folder: &Path) -> Result<PathBuf> {
    let progress = if std::io::stderr().is_terminal() { Progress::Outputs } else { Progress::Silent };
    within(folder, |project| {
        let program = plan::program(project)?;
        build(project, progress)?;
        Ok(path::absolute(program)?)
    })
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let folder = match &arguments.operands[..] {
        [] => Path::new("."),
        [folder] => Path::new(folder),
        _ => bail!("name at most one project"),
    };
    let progress = match (arguments.is_on("quiet"), arguments.is_on("verbose")) {
        (true, _) => Progress::Silent,
        (_, true) => Progress::Commands,
        _ => Progress::Outputs,
    };
    if within(folder, |project| build(project, progress))? == 0 && progress != Progress::Silent {
        eprintln!("Everything is up to date.");
    }
    Ok(ExitCode::SUCCESS)
}

/// Works from the project's folder, so that no output depends on where that is or where the user stands.
fn within<T>(folder: &Path, work: impl FnOnce(&Project) -> Result<T>) -> Result<T> {
    let Some(path) = (if folder.is_file() { Some(folder.to_owned()) } else { files::find(&folder.join(FILE_NAME)) })
    else {
        bail!("there is no {FILE_NAME} in '{}'; `ferrule new` starts a project", folder.display());
    };
    let project = Project::read(&path)?;
    let origin = env::current_dir().context("cannot tell the current folder")?;
    env::set_current_dir(ferrule_files::folder_of(&path)).context("cannot enter the project's folder")?;
    let outcome = work(&project);
    env::set_current_dir(origin).context("cannot leave the project's folder")?;
    outcome
}

/// Gives the number of steps that ran.
fn build(project: &Project, progress: Progress) -> Result<usize> {
    let steps = plan::steps(project)?;
    let scratch = project.scratch();
    fs::create_dir_all(&scratch).with_context(|| format!("cannot make '{}'", scratch.display()))?;
    let lock = fs::File::create(scratch.join("lock")).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.with_context(|| format!("cannot lock '{}'", scratch.display()))?;

    let mut state = State::load(scratch.join("state.json"));
    state.remove_leftovers(&steps, project.output());
    let outcome = run_steps(&steps, &mut state, progress);
    state.save().and(outcome)
}

/// Runs the steps in waves, each of which needs only what earlier ones made.
fn run_steps(steps: &[Step], state: &mut State, progress: Progress) -> Result<usize> {
    let (position, mut ran) = (AtomicUsize::new(0), 0);
    for wave in step::waves(steps) {
        let stale: Vec<_> = wave.iter().filter_map(|&step| Some((step, state.pending(step)?))).collect();
        position.fetch_add(wave.len() - stale.len(), Ordering::Relaxed);
        let run = |step: &Step| {
            let number = position.fetch_add(1, Ordering::Relaxed) + 1;
            match progress {
                Progress::Silent => {}
                Progress::Outputs => eprintln!("[{number}/{}] {}", steps.len(), step.output().display()),
                Progress::Commands => eprintln!("[{number}/{}] {step}", steps.len()),
            }
            step.run().with_context(|| format!("cannot build '{}'", step.output().display()))
        };
        if stale.is_empty() {
            continue;
        }
        ran += stale.len();
        let outcomes: Vec<_> = stale.into_par_iter().map(|(step, inputs)| (step, inputs, run(step))).collect();
        let mut failures = Vec::new();
        for (step, inputs, outcome) in outcomes {
            match outcome {
                Ok(discovered) => state.record(step, inputs, discovered),
                Err(error) => failures.push(format!("{error:#}")),
            }
        }
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
    }
    Ok(ran)
}
