//! The commands that look at the stopped program.

use anyhow::{Context, Result, bail, ensure};
use ferrule_debugger::{Frame, FrameId, Position, Reason, Stop, Thread, Variable};
use ferrule_metadata::Module;

use super::commands::{count, first_word};
use super::modes::Mode;
use super::{Session, report, say};
use crate::debug::text_of;

/// How much is shown unless more is asked for.
const CONTEXT_LINES: usize = 5;
const FRAMES: usize = 100;
const ITEMS: u32 = 100;

impl Session {
    /// Asks about the selected frame.
    fn ask<R: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Stop, FrameId) -> ferrule_debugger::Result<R> + Send + 'static,
    ) -> Result<R> {
        let (frame, hexadecimal) = (self.selected.map_or(FrameId(0), |it| it.1), self.modes.is_on(Mode::HexDisplay));
        Ok(self.debugger.ask(move |stop| {
            stop.hexadecimal = hexadecimal;
            question(stop, frame)
        })?)
    }

    pub(super) fn selected_frame(&self) -> Result<Frame> {
        self.ask(|stop, frame| stop.frame(frame))
    }

    fn selected_thread(&self) -> Result<Thread> {
        let number = self.selected.map_or(0, |selected| selected.0);
        self.ask(move |stop, _| stop.thread(number).cloned())
    }

    /// Says why and where the program has stopped.
    pub(super) fn announce(&mut self, reason: &Reason) -> Result<()> {
        let (thread, exception) = self.ask(|stop, _| Ok((stop.current_thread()?.clone(), stop.exception())))?;
        let exception = exception.map(|(class, message)| format!("{class}: {message}")).unwrap_or_default();
        match reason {
            Reason::Entry | Reason::Step => {}
            Reason::Breakpoint(ids) => ids.iter().for_each(|id| say!("Stopped at breakpoint #{id}.")),
            Reason::Thrown => say!("First chance exception: {exception}"),
            Reason::Unhandled => say!("Unhandled exception: {exception}"),
            Reason::Break => say!("Stopped at Debugger.Break."),
            Reason::Pause => say!("Paused."),
            Reason::Caught(what) => say!("Stopped, as {what}."),
        }
        if *reason != Reason::Step {
            self.announced = None;
        }
        self.select(&thread, thread.focus)
    }

    /// Shows the frame's line, after its method if that is not the one that was last named.
    fn select(&mut self, thread: &Thread, id: FrameId) -> Result<()> {
        self.selected = Some((thread.number, id));
        let frame = self.selected_frame()?;
        let here = Some((thread.number, thread.frames.end - id.0, name(&frame)));
        if std::mem::replace(&mut self.announced, here.clone()) != here {
            say!("[thread {}] {} {}", thread.number, name(&frame), whereabouts(&frame));
        }
        match &frame.position {
            Some(position) => {
                list(position, 0, "").unwrap_or_else(|error| say!("At {}: {error}.", report::place(position)))
            }
            None => self.list_code(Some(0))?,
        }
        Ok(())
    }

    pub(super) fn stack(&mut self, limit: &str) -> Result<()> {
        let (thread, limit) = (self.selected_thread()?, count(limit)?.unwrap_or(FRAMES));
        let (ids, with_arguments) = (thread.frames.clone().take(limit).map(FrameId), self.modes.is_on(Mode::ShowArgs));
        let frames: Vec<(Frame, Vec<Variable>)> = self.ask(move |stop, _| {
            ids.map(|id| Ok((stop.frame(id)?, if with_arguments { stop.arguments(id)? } else { Vec::new() }))).collect()
        })?;
        say!("Thread {}", title(&thread));
        for (depth, (frame, arguments)) in frames.iter().enumerate() {
            let mark = if self.selected == Some((thread.number, frame.id)) { '*' } else { ' ' };
            let arguments: Vec<_> = arguments.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
            let arguments =
                if with_arguments && frame.is_program { format!("({})", arguments.join(", ")) } else { String::new() };
            say!("{depth}){mark} {}!{}{arguments} {}", frame.assembly, name(frame), whereabouts(frame));
        }
        if thread.frames.len() > limit {
            say!("... and {} more", thread.frames.len() - limit);
        }
        Ok(())
    }

    /// `up` and `down`.
    pub(super) fn climb(&mut self, frames: &str, direction: isize) -> Result<()> {
        let (thread, from) = (self.selected_thread()?, self.selected_frame()?.id.0);
        let distance = count(frames)?.unwrap_or(1).min(thread.frames.len()) as isize;
        let to = from.saturating_add_signed(direction * distance).clamp(thread.frames.start, thread.frames.end - 1);
        ensure!(to != from || distance == 0, "there is no frame further {}", if direction > 0 { "up" } else { "down" });
        self.select(&thread, FrameId(to))
    }

    pub(super) fn threads(&mut self, number: &str) -> Result<()> {
        if let Some(number) = count(number)? {
            let thread = self.ask(move |stop, _| stop.thread(number.try_into().unwrap_or(0)).cloned())?;
            self.announced = None;
            return self.select(&thread, thread.focus);
        }
        let threads: Vec<(Thread, Frame)> =
            self.ask(|stop, _| stop.threads().iter().map(|it| Ok((it.clone(), stop.frame(it.focus)?))).collect())?;
        for (thread, frame) in threads {
            let mark = if self.selected.is_some_and(|selected| selected.0 == thread.number) { '*' } else { ' ' };
            say!("{mark} Thread {} in {} {}", title(&thread), name(&frame), whereabouts(&frame));
        }
        Ok(())
    }

    pub(super) fn show(&mut self, lines: &str) -> Result<()> {
        let lines = count(lines)?.unwrap_or(CONTEXT_LINES);
        match self.selected_frame()?.position {
            Some(position) => list(&position, lines, "*"),
            None => self.list_code(Some(lines)),
        }
    }

    pub(super) fn disassemble(&mut self, instructions: &str) -> Result<()> {
        self.list_code(count(instructions)?)
    }

    /// Lists the selected method's IL with its source lines: all of it, or so many instructions around the frame's.
    fn list_code(&self, reach: Option<usize>) -> Result<()> {
        let (frame, code) = self.ask(|stop, id| Ok((stop.frame(id)?, stop.code(id)?)))?;
        let instructions = ferrule_il::disassemble(&Module::parse(code.module)?)?.instructions(code.method)?;
        let current = instructions.partition_point(|&(offset, _)| offset < frame.offset);
        let mut last_place = None;
        for (index, (offset, text)) in instructions.iter().enumerate() {
            if reach.is_some_and(|reach| index.abs_diff(current) > reach) {
                continue;
            }
            if let Some((_, position)) = code.statements.iter().find(|statement| statement.0 == *offset)
                && last_place.replace(report::place(position)) != last_place
            {
                let source = position.document.source().map(text_of).unwrap_or_default();
                let line = source.lines().nth((position.line as usize).saturating_sub(1)).unwrap_or_default();
                say!("  // {}: {}", report::place(position), printable(line.trim()));
            }
            say!("{} {text}", if index == current { '*' } else { ' ' });
        }
        Ok(())
    }

    pub(super) fn print(&mut self, expression: &str) -> Result<()> {
        let expression = expression.to_owned();
        let (whole, parts) = self.ask(move |stop, frame| {
            let whole = (!expression.is_empty()).then(|| stop.evaluate(frame, &expression)).transpose()?;
            let parts = whole.as_ref().map_or_else(|| Some(stop.locals(frame)), |whole| whole.parts);
            Ok((whole, parts.map(|parts| stop.parts(parts, 0..ITEMS)).transpose()?.unwrap_or_default()))
        })?;
        match &whole {
            Some(whole) => say!("{}={}", whole.name, whole.value),
            None if parts.is_empty() => say!("No variables are in scope."),
            None => {}
        }
        parts.iter().for_each(|part| say!("{}{}={}", if whole.is_some() { "  " } else { "" }, part.name, part.value));
        if let Some(items) = whole.and_then(|whole| whole.items).filter(|&items| items > ITEMS) {
            say!("  ... and {} more", items - ITEMS);
        }
        Ok(())
    }

    pub(super) fn set(&mut self, operands: &str) -> Result<()> {
        let equation = operands.split_once('=').filter(|(target, _)| !first_word(target).1.starts_with(['"', '\'']));
        let (target, value) = equation.unwrap_or_else(|| first_word(operands));
        if value.trim().is_empty() {
            bail!("name a variable and its new value");
        }
        let (target, value) = (target.to_owned(), value.to_owned());
        let variable = self.ask(move |stop, frame| stop.assign(frame, &target, &value))?;
        say!("{}={}", variable.name, variable.value);
        Ok(())
    }

    pub(super) fn modules(&self) -> Result<()> {
        ensure!(self.debugger.is_launched(), "no program has been started");
        self.debugger
            .modules()
            .iter()
            .for_each(|(file, has_pdb)| say!("{file}{}", if *has_pdb { "" } else { " (no PDB)" }));
        Ok(())
    }
}

fn name(frame: &Frame) -> String {
    format!("{}::{}", frame.class, frame.method)
}

fn whereabouts(frame: &Frame) -> String {
    frame
        .position
        .as_ref()
        .map_or_else(|| format!("at IL_{:04x}", frame.offset), |it| format!("at {}", report::place(it)))
}

fn title(thread: &Thread) -> String {
    thread.name.as_ref().map_or_else(|| thread.number.to_string(), |name| format!("{} {name:?}", thread.number))
}

/// Shows a line, with a mark, and so many on each side.
fn list(position: &Position, reach: usize, mark: &str) -> Result<()> {
    let document = &position.document;
    let missing = || format!("the source file '{}' was not found; `path` says where to look", document.path.display());
    let source = document.source().with_context(missing)?;
    if source.has_changed {
        say!("Warning: {} has changed since it was compiled.", document.name());
    }
    let text = text_of(source);
    for (number, line) in (1usize..).zip(text.lines()).filter(|(at, _)| at.abs_diff(position.line as usize) <= reach) {
        let mark = if number == position.line as usize { mark } else { "" };
        say!("{}", format!("{number:03}:{mark:1}{}", printable(line)).trim_end());
    }
    Ok(())
}

fn printable(line: &str) -> String {
    line.replace(|c: char| c.is_control() && c != '\t', " ")
}
