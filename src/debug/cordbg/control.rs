//! The commands that run the program, and that say where it stops.

use anyhow::{Context, Result, bail, ensure};
use ferrule_debugger::{Breakpoint, Catching, Event, Motion, Reason, Request, Target};

use super::commands::{count, first_word, is_short_for};
use super::{Session, report, say};
use crate::{debug, files, flags};

type Switch = fn(&mut Catching) -> &mut bool;

const EVENTS: [(&str, Switch); 5] = [
    ("e[xceptions]", |catching| &mut catching.thrown),
    ("u[nhandled]", |catching| &mut catching.unhandled),
    ("c[lass]", |catching| &mut catching.classes),
    ("m[odule]", |catching| &mut catching.modules),
    ("t[hread]", |catching| &mut catching.threads),
];

impl Session {
    pub(super) fn run(&mut self, operands: &str) -> Result<()> {
        if !operands.is_empty() {
            self.carried.program = flags::split_line(operands);
        }
        ensure!(!self.carried.program.is_empty(), "name a program to run");
        if !self.debugger.is_launched() {
            return self.launch();
        }
        self.carried.pending.push_front("run".into());
        self.start_afresh()
    }

    pub(super) fn launch(&mut self) -> Result<()> {
        let (runtime, program) = debug::prepare(&self.carried.program, self.carried.input.as_deref())?;
        debug::warning_about(&program).iter().for_each(|warning| say!("{warning}"));
        self.debugger.launch(runtime, program, true)?;
        self.wait().map(drop)
    }

    pub(super) fn kill(&mut self) -> Result<()> {
        ensure!(self.selected.is_some(), "no program is running");
        say!("Process killed.");
        self.start_afresh()
    }

    /// A repeated step ends early if something else stops the program.
    pub(super) fn proceed(&mut self, motion: Motion, times: &str) -> Result<()> {
        for _ in 0..count(times)?.unwrap_or(1) {
            self.debugger.resume(motion, self.selected.map(|selected| selected.1))?;
            if !self.wait()?.is_some_and(|reason| reason == Reason::Step || motion == Motion::Go) {
                break;
            }
        }
        Ok(())
    }

    /// Waits for the program to stop or end, and says which.
    fn wait(&mut self) -> Result<Option<Reason>> {
        self.selected = None;
        match self.events.recv()? {
            Event::Stopped(reason) => self.announce(&reason).map(|()| Some(reason)),
            Event::Ended(status) => {
                say!("Process exited with status {status}.");
                Ok(None)
            }
            Event::Failed(reason) => self.events.recv().map(|_| bail!(reason))?,
            other => unreachable!("{other:?} is printed where it happens"),
        }
    }

    pub(super) fn set_breakpoint(&mut self, operands: &str) -> Result<()> {
        if operands.is_empty() {
            let all = self.debugger.breakpoints();
            all.iter().for_each(|it| say!("{}, hits: {}", describe(it), it.hits));
            all.is_empty().then(|| say!("There are no breakpoints."));
            return Ok(());
        }
        let (place, condition) =
            operands.split_once(" if ").map_or((operands, None), |it| (it.0, Some(it.1.trim().into())));
        let request = Request { target: self.target(place.trim())?, condition, from_hit: 1, log: None };
        let command = format!("break {}", spell(&request));
        let breakpoint = self.debugger.add_breakpoint(request)?;
        self.settle(command, &format!("Breakpoint {}.", describe(&breakpoint)));
        Ok(())
    }

    fn target(&self, text: &str) -> Result<Target> {
        let (file, line) = text.rsplit_once(':').unwrap_or(("", text));
        let Ok(line) = line.trim().parse() else {
            ensure!(file.is_empty() || file.ends_with(':'), "'{line}' is not a line number");
            return Ok(Target::Method(text.into()));
        };
        ensure!(line > 0, "lines are counted from 1");
        if !file.is_empty() {
            return Ok(Target::Line(files::portable(file.trim_matches('"')), line));
        }
        let position = self.selected_frame()?.position.context("this method has no source, so name the file too")?;
        Ok(Target::Line(position.document.path.clone(), line))
    }

    pub(super) fn delete(&mut self, numbers: &str) -> Result<()> {
        let parse =
            |word: &str| word.trim_start_matches('#').parse().ok().with_context(|| format!("'{word}' is not a number"));
        let mut ids = numbers.split_whitespace().map(parse).collect::<Result<Vec<u32>>>()?;
        if ids.is_empty() {
            ids.extend(self.debugger.breakpoints().iter().map(|breakpoint| breakpoint.id));
        }
        for id in ids {
            ensure!(self.debugger.remove_breakpoint(id), "there is no breakpoint #{id}");
            self.settle(format!("delete {id}"), &format!("Removed breakpoint #{id}."));
        }
        Ok(())
    }

    /// `catch` and `ignore`. A class of exceptions may be named without the word before it.
    pub(super) fn catch(&mut self, operands: &str, stops: bool) -> Result<()> {
        let (word, rest) = first_word(operands);
        let event = EVENTS.iter().find(|(name, _)| is_short_for(word, name));
        let class = if event.is_some() { rest } else { word };
        ensure!(
            event.is_some() || word.is_empty() || word.contains("Exception"),
            "there is no event '{word}'; see `help catch`"
        );
        let state = self.debugger.catching(|catching| {
            match event {
                _ if !class.is_empty() => {
                    catching.exceptions.retain(|(known, _)| known != class);
                    catching.exceptions.push((class.into(), stops));
                }
                Some((_, switch)) => *switch(catching) = stops,
                None => {}
            }
            let general = EVENTS.map(|(name, switch)| (name.replace(['[', ']'], ""), *switch(catching)));
            let all = general.iter().chain(&catching.exceptions);
            all.map(|(name, is_on)| format!("{name} {}", if *is_on { "on" } else { "off" }))
                .collect::<Vec<_>>()
                .join(", ")
        });
        self.settle(
            format!("{} {operands}", if stops { "catch" } else { "ignore" }),
            &format!("Stopping at: {state}."),
        );
        Ok(())
    }

    pub(super) fn path(&mut self, folders: &str) -> Result<()> {
        let paths = folders.split(';').map(str::trim).filter(|folder| !folder.is_empty());
        let absolute = |folder| self.environment.0.join(files::portable(folder));
        self.debugger.set_source_folders(paths.map(absolute).collect());
        self.settle(format!("path {folders}"), &format!("Source path: {folders}"));
        Ok(())
    }
}

fn spell(request: &Request) -> String {
    let condition = request.condition.as_ref().map(|condition| format!(" if {condition}"));
    format!("{}{}", request.target, condition.unwrap_or_default())
}

fn describe(breakpoint: &Breakpoint) -> String {
    let state = match breakpoint.is_bound() {
        true => format!("is bound{}", report::lines(breakpoint)),
        false => "is unbound: no module that is loaded has such code".into(),
    };
    format!("#{} ({}) {state}", breakpoint.id, spell(&breakpoint.request))
}
