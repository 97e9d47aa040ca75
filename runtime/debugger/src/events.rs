//! What the debugger tells its interface, and which events stop the program.

use ferrule_types::{TypeId, TypeSystem};

use crate::{Breakpoint, Call};

/// Something that has happened in the program.
#[derive(Debug)]
pub enum Event {
    /// All threads are held, until [`Debugger::resume`](crate::Debugger::resume).
    Stopped(Reason),
    /// Something was loaded, with its name.
    Loaded(Load, String),
    DomainUnloaded(String),
    ThreadStarted(u32),
    ThreadEnded(u32),
    /// A breakpoint has found code in a module that was just loaded.
    Bound(Breakpoint),
    /// Text from `Debugger.Log` or from a breakpoint that logs.
    Log(String),
    /// The calls that a [`Motion::Trace`](crate::Motion::Trace) saw, callers first. It comes before the stop.
    Traced(Vec<Call>),
    /// The program could not be started. It ends next.
    Failed(String),
    /// The program has ended with this status.
    Ended(i32),
}

/// What can be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    Domain,
    Assembly,
    Module,
    Class,
}

/// Why the program stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Entry,
    Step,
    /// The ids of the breakpoints at this place whose conditions hold.
    Breakpoint(Vec<u32>),
    Thrown,
    Unhandled,
    /// `Debugger.Break`, or IL's `break`.
    Break,
    Pause,
    /// A load or a new thread that is being caught, in words. The stop is at the next statement that any thread reaches.
    Caught(String),
}

/// What stops the program besides breakpoints.
#[derive(Clone, Debug)]
pub struct Catching {
    /// Every exception, when it is thrown.
    pub thrown: bool,
    /// Classes of exceptions, by full or simple name, for which that is otherwise. The most derived one decides.
    pub exceptions: Vec<(String, bool)>,
    pub unhandled: bool,
    pub classes: bool,
    pub modules: bool,
    pub threads: bool,
}

impl Default for Catching {
    fn default() -> Catching {
        Catching {
            thrown: false,
            exceptions: Vec::new(),
            unhandled: true,
            classes: false,
            modules: false,
            threads: false,
        }
    }
}

impl Catching {
    pub(crate) fn stops_at(&self, types: &TypeSystem, exception: TypeId) -> bool {
        let rule = |&class: &TypeId| {
            let names = [types.full_name(class), types.name(class).to_owned()];
            self.exceptions.iter().find(|(name, _)| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
        };
        types.ancestors(exception).unwrap_or_default().iter().rev().find_map(rule).map_or(self.thrown, |rule| rule.1)
    }
}
