//! The debugger's engine. It runs a program on other threads of this process, and knows no terminal or protocol.
//!
//! An interface drives a [`Debugger`] and listens to its [`Event`]s. When a thread stops, all others are held, and that
//! thread answers questions about the program, which are closures over a [`Stop`], until it is told to go on.

mod breakpoints;
mod call_tree;
mod display;
mod engine;
mod events;
mod expression;
mod members;
mod names;
mod sources;
mod stepping;
mod stop;
mod symbols;
mod variables;

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ferrule_vm::{Program, Runtime};

pub use breakpoints::{Breakpoint, Request, Target};
pub use call_tree::Call;
pub use events::{Catching, Event, Load, Reason};
pub use ferrule_vm::debug::Fault;
pub use sources::{Document, Position, Source};
pub use stepping::Motion;
pub use stop::{Code, Frame, FrameId, Stop, Thread, ValueId, Variable};

use engine::{Engine, Job, Observing};

/// The outcome of a request to the debugger.
pub type Result<T> = std::result::Result<T, Fault>;

/// What `Main` gets, as the other threads do.
const MAIN_STACK: usize = 8 * 1024 * 1024;
/// How long a pause waits for one of the program's threads to come to a probe.
const PAUSE_PATIENCE: Duration = Duration::from_millis(50);
/// How often the wait for an answer looks whether the program is still there.
const ANSWER_INTERVAL: Duration = Duration::from_millis(50);

/// One debugging session, of one run of one program.
#[derive(Clone)]
pub struct Debugger(Arc<Engine>);

impl Debugger {
    /// The listener is called on the program's threads, in order with their output. It must not wait for the debugger.
    pub fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Debugger {
        Debugger(Arc::new(Engine::new(Box::new(listener))))
    }

    /// Reads a program and the libraries beside it, so that a breakpoint that is set before they load knows its line.
    pub fn foresee(&self, program: &Program) {
        let expected = symbols::Symbols::of_program(program, &self.0.source_folders);
        self.0.state.lock().breakpoints.expected = expected;
    }

    /// Starts the program in a runtime that has run nothing. With `stop_at_entry`, it stops at its first statement.
    pub fn launch(&self, runtime: Runtime, program: Program, stop_at_entry: bool) -> Result<()> {
        let engine = self.0.clone();
        let runtime = runtime.with_debugger(engine.controls.clone(), Box::new(Observing(engine.clone())));
        engine.runtime.set(runtime).map_err(|_| Fault::new("a program has been started already"))?;
        engine.state.lock().stops_at_entry = stop_at_entry;
        let run = move || {
            let runtime = engine.runtime.wait();
            let status = runtime.run(program).unwrap_or_else(|error| {
                engine.emit(Event::Failed(error.to_string()));
                1
            });
            runtime.end_debugging(status);
        };
        let spawned = std::thread::Builder::new().name("Main".into()).stack_size(MAIN_STACK).spawn(run);
        spawned.map(drop).map_err(|error| Fault::new(format!("the program's thread cannot be started: {error}")))
    }

    /// Whether [`Debugger::launch`] has been called.
    pub fn is_launched(&self) -> bool {
        self.0.runtime.get().is_some()
    }

    /// Sets a breakpoint in every module that is loaded, now or later.
    pub fn add_breakpoint(&self, request: Request) -> Result<Breakpoint> {
        request.condition.as_deref().map(expression::parse).transpose()?;
        Ok(self.0.change_breakpoints(|breakpoints, modules| breakpoints.add(request, modules)))
    }

    /// Removes a breakpoint, and says whether it was there.
    pub fn remove_breakpoint(&self, id: u32) -> bool {
        self.0.change_breakpoints(|breakpoints, _| breakpoints.remove(id))
    }

    /// All breakpoints, by rising id.
    pub fn breakpoints(&self) -> Vec<Breakpoint> {
        self.0.state.lock().breakpoints.all().to_vec()
    }

    /// Reads or changes what the program stops at besides breakpoints.
    pub fn catching<R>(&self, access: impl FnOnce(&mut Catching) -> R) -> R {
        access(&mut self.0.state.lock().catching)
    }

    /// Has the methods that are compiled from now on optimised. They can still be stopped in and looked at.
    pub fn set_optimizing(&self, optimize: bool) {
        self.0.controls.optimize.store(optimize, Relaxed);
    }

    /// Sets the folders in which source files are looked for when they are not where the PDB says.
    pub fn set_source_folders(&self, folders: Vec<PathBuf>) {
        *self.0.source_folders.lock() = folders;
    }

    /// The file of each module of the program that is loaded, and whether it has a PDB.
    pub fn modules(&self) -> Vec<(String, bool)> {
        self.0.state.lock().modules.iter().map(|module| (module.describe(), module.pdb.is_some())).collect()
    }

    /// Stops the running program wherever it is.
    pub fn pause(&self) {
        let engine = self.0.clone();
        if engine.request_pause(Reason::Pause) {
            std::thread::spawn(move || {
                std::thread::sleep(PAUSE_PATIENCE);
                engine.pause_from_outside();
            });
        }
    }

    /// Lets the stopped program go on. A step is taken by the thread of `frame`, relative to that frame.
    pub fn resume(&self, motion: Motion, frame: Option<FrameId>) -> Result<()> {
        let plan = self.ask(move |stop| stop.plan(motion, frame))?;
        let jobs = self.0.state.lock().jobs.take();
        jobs.and_then(|jobs| jobs.send(Job::Resume(plan)).ok()).ok_or_else(|| self.not_stopped())
    }

    /// Asks about the stopped program. The question runs on the thread that stopped.
    pub fn ask<R: Send + 'static>(&self, question: impl FnOnce(&mut Stop) -> Result<R> + Send + 'static) -> Result<R> {
        let (reply, answer) = mpsc::channel();
        let job = Job::Ask(Box::new(move |stop| drop(reply.send(question(stop)))));
        let jobs = self.0.state.lock().jobs.clone();
        jobs.and_then(|jobs| jobs.send(job).ok()).ok_or_else(|| self.not_stopped())?;
        loop {
            match answer.recv_timeout(ANSWER_INTERVAL) {
                Ok(answer) => return answer,
                // A method that the question calls may end the program.
                Err(mpsc::RecvTimeoutError::Timeout) if !self.has_ended() => {}
                Err(_) => return Err(self.not_stopped()),
            }
        }
    }

    /// Whether the program has run to its end.
    pub fn has_ended(&self) -> bool {
        self.0.state.lock().has_ended
    }

    fn not_stopped(&self) -> Fault {
        Fault::new(match (self.is_launched(), self.has_ended()) {
            (false, _) => "no program has been started",
            (true, false) => "the program is running",
            (true, true) => "the program has ended",
        })
    }
}
