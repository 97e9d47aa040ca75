//! `cordbg`: the debugger at a command line, with the classic tool's commands.

mod commands;
mod control;
mod modes;
mod report;
mod views;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use ferrule_debugger::{Debugger, Event, FrameId};
use serde::{Deserialize, Serialize};
use signal_hook::iterator::Signals;

use crate::flags::{Arguments, Flag, Syntax, Tool};
use modes::Modes;

pub const TOOL: Tool = Tool {
    name: "cordbg",
    summary: "Debug a program at a command line; `help` there lists the commands",
    usage: "[flags] [PROGRAM.exe [ARGUMENT...]] [!COMMAND...]\n[flags] FOLDER|SOURCE... [-- ARGUMENT...] [!COMMAND...]",
    examples: &["cordbg app.exe input.txt", "cordbg app.exe '!break Cart::Add' '!go'", "cordbg shapes.cs circle.vb"],
    syntax: Syntax::LongThenProgram,
    flags: &[&[
        Flag::value(&["input"], "FILE", "The program's standard input (default: shared with the commands)"),
        Flag::value(&["carried"], "JSON", ""),
    ]],
    run: cordbg,
};

/// Prints a line. A reader that has gone away is no reason to stop debugging.
macro_rules! say {
    ($($format:tt)*) => {
        drop(crate::files::print(&(format!($($format)*) + "\n")))
    };
}
use say;

/// What outlasts one run of the program. The program shares this process, so each further run gets a new one.
#[derive(Default, Serialize, Deserialize)]
struct Carried {
    /// The program and its arguments.
    program: Vec<String>,
    input: Option<PathBuf>,
    /// The commands that made the present settings and breakpoints, in a form that means the same anywhere.
    settings: Vec<String>,
    /// Commands to run before any more are read.
    pending: VecDeque<String>,
}

struct Session {
    debugger: Debugger,
    /// The events that end a wait for the program. The others are printed as they happen.
    events: mpsc::Receiver<Event>,
    modes: Arc<Modes>,
    commands: File,
    carried: Carried,
    /// What the process began with, which the program may change.
    environment: (PathBuf, Vec<(OsString, OsString)>),
    /// The thread and the frame that commands apply to.
    selected: Option<(u32, FrameId)>,
    /// The thread, depth and method that were last named, so that a step within them need not do so again.
    announced: Option<(u32, usize, String)>,
    /// Earlier settings are being repeated, without a word.
    is_restoring: bool,
}

fn cordbg(arguments: &Arguments) -> Result<ExitCode> {
    let mut session = Session::new()?;
    match arguments.value("carried") {
        Some(carried) => session.restore(serde_json::from_str(carried)?),
        None => {
            let operands = &arguments.operands;
            let (program, commands) =
                operands.split_at(operands.iter().position(|word| word.starts_with('!')).unwrap_or(operands.len()));
            let commands = commands.chunk_by(|_, next| !next.starts_with('!')).map(|words| words.join(" ")[1..].into());
            let input = arguments.value("input").map(PathBuf::from);
            session.carried =
                Carried { program: program.into(), input, settings: Vec::new(), pending: commands.collect() };
            if !program.is_empty() {
                session.launch()?;
            }
        }
    }
    session.converse()?;
    // The program's threads are never joined.
    std::process::exit(0)
}

impl Session {
    fn new() -> Result<Session> {
        let (modes, (sender, events)) = (Arc::new(Modes::default()), mpsc::channel());
        let listener = report::listener(modes.clone(), sender);
        let environment = (std::env::current_dir()?, std::env::vars_os().collect());
        let (debugger, commands) = (Debugger::new(listener), super::own_stream(io::stdin())?);
        if commands.is_terminal() {
            let (debugger, mut interrupts) = (debugger.clone(), Signals::new([signal_hook::consts::SIGINT])?);
            std::thread::spawn(move || interrupts.forever().for_each(|_| debugger.pause()));
        }
        let (carried, selected, announced, is_restoring) = Default::default();
        Ok(Session { debugger, events, modes, commands, carried, environment, selected, announced, is_restoring })
    }

    fn restore(&mut self, mut carried: Carried) {
        let settings = std::mem::take(&mut carried.settings);
        (self.carried, self.is_restoring) = (carried, true);
        settings.iter().for_each(|line| self.obey(line));
        self.is_restoring = false;
    }

    /// Obeys commands until `quit` or the end of the input. At a terminal, an empty line repeats a step.
    fn converse(&mut self) -> Result<()> {
        let mut last = String::new();
        while let Some(line) = self.next_command()? {
            let repeats = line.trim().is_empty() && self.commands.is_terminal() && commands::is_step(&last);
            if !repeats {
                last = line;
            }
            self.obey(&last);
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) {
        if let Err(error) = commands::run(self, line) {
            say!("Error: {}.", format!("{error:#}").trim_end_matches('.'));
        }
    }

    /// Reads no further than the end of the line, as the program may want what follows.
    fn next_command(&mut self) -> Result<Option<String>> {
        if let Some(line) = self.carried.pending.pop_front() {
            return Ok(Some(line));
        }
        if self.commands.is_terminal() {
            eprint!("(cordbg) ");
        }
        let (mut line, mut byte) = (Vec::new(), [0]);
        while byte != *b"\n" && self.commands.read(&mut byte).context("cannot read a command")? == 1 {
            line.extend(byte);
        }
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into()))
    }

    /// Ends the program, by replacing this process with one that has the same settings.
    fn start_afresh(&mut self) -> Result<()> {
        let (folder, variables) = self.environment.clone();
        let mut command = Command::new(std::env::current_exe()?);
        command.arg0("ferrule").args([TOOL.name, "--carried", &serde_json::to_string(&self.carried)?]);
        let error = command.current_dir(folder).env_clear().envs(variables).stdin(self.commands.try_clone()?).exec();
        Err(error).context("cannot start again")
    }

    /// Confirms a setting, and keeps the command for further runs.
    fn settle(&mut self, command: String, confirmation: &str) {
        self.carried.settings.push(command);
        if !self.is_restoring {
            say!("{confirmation}");
        }
    }
}
