//! `mode`: the settings that are on or off.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use super::commands::first_word;
use super::{Session, say};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mode {
    AppDomainLoads,
    AssemblyLoads,
    ClassLoads,
    HexDisplay,
    JitOptimizations,
    LoggingMessages,
    ModuleLoads,
    ShowArgs,
    ThreadEvents,
}

/// Each mode, whether it is on at first, and what it then does.
const MODES: [(Mode, bool, &str); 9] = [
    (Mode::AppDomainLoads, false, "Report domains that are created or unloaded, and assemblies that are loaded"),
    (Mode::AssemblyLoads, false, "Report assemblies that are loaded"),
    (Mode::ClassLoads, false, "Report the program's classes when they are loaded"),
    (Mode::HexDisplay, false, "Show integers in base 16"),
    (Mode::JitOptimizations, false, "Optimize the methods that are compiled from now on"),
    (Mode::LoggingMessages, true, "Show what Debugger.Log is given"),
    (Mode::ModuleLoads, false, "Report the program's modules when they are loaded"),
    (Mode::ShowArgs, true, "Show arguments in stacks"),
    (Mode::ThreadEvents, false, "Report threads that start or end"),
];

/// The program's threads read these when they report.
pub struct Modes {
    states: [AtomicBool; MODES.len()],
    /// The loads that no mode has asked for so far, each with the modes that would.
    unreported: Mutex<Vec<(&'static [Mode], String)>>,
}

impl Default for Modes {
    fn default() -> Modes {
        Modes { states: MODES.map(|(_, is_on, _)| is_on.into()), unreported: Mutex::default() }
    }
}

impl Modes {
    pub fn is_on(&self, mode: Mode) -> bool {
        self.states[mode as usize].load(Relaxed)
    }

    /// Prints an event if one of the modes is on, and says whether it did.
    pub fn report(&self, wanted_by: &[Mode], text: &str) -> bool {
        wanted_by.iter().any(|&mode| self.is_on(mode)).then(|| say!("{text}")).is_some()
    }

    /// Prints a load now, or when a mode first asks for it: much is loaded before the first stop.
    pub fn report_load(&self, wanted_by: &'static [Mode], text: String) {
        if !self.report(wanted_by, &text) {
            self.unreported().push((wanted_by, text));
        }
    }

    fn unreported(&self) -> MutexGuard<'_, Vec<(&'static [Mode], String)>> {
        self.unreported.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn describe(&self, mode: Mode) -> String {
        format!("{:<20}{}", format!("{mode:?}={}", u8::from(self.is_on(mode))), MODES[mode as usize].2)
    }
}

/// A mode goes by any start of its name that no other has.
fn find(word: &str) -> Result<Mode> {
    let wanted = word.to_lowercase().replace("optimis", "optimiz");
    let is_named = |mode: &Mode| {
        let name = format!("{mode:?}").to_lowercase();
        name.starts_with(&wanted) || name.trim_start_matches("app").starts_with(&wanted)
    };
    match MODES.iter().map(|entry| entry.0).filter(is_named).collect::<Vec<_>>()[..] {
        [mode] => Ok(mode),
        [] => bail!("there is no mode '{word}'; `mode` lists them"),
        [one, other, ..] => bail!("'{word}' may be {one:?} or {other:?}"),
    }
}

impl Session {
    pub(super) fn mode(&mut self, operands: &str) -> Result<()> {
        let operands = operands.replace('=', " ");
        let (name, value) = first_word(&operands);
        if name.is_empty() {
            MODES.iter().for_each(|entry| say!("{}", self.modes.describe(entry.0)));
            return Ok(());
        }
        let mode = find(name)?;
        let is_on = match value.to_lowercase().as_str() {
            "" => self.modes.is_on(mode),
            "1" | "on" => true,
            "0" | "off" => false,
            _ => bail!("a mode is 0 or 1, not '{value}'"),
        };
        self.modes.states[mode as usize].store(is_on, Relaxed);
        self.debugger.set_optimizing(self.modes.is_on(Mode::JitOptimizations));
        self.settle(format!("mode {mode:?} {}", u8::from(is_on)), &self.modes.describe(mode));
        self.modes.unreported().retain(|(wanted_by, text)| !self.modes.report(wanted_by, text));
        Ok(())
    }
}
