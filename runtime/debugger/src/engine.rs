//! The debugger as the program's threads meet it: deciding whether to stop, and serving a stop.
//!
//! The state's lock is never held while managed code runs, the heap is used, or the listener is called.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock, mpsc};

use ferrule_types::{AssemblyId, DomainId, MethodId, TypeSystem};
use ferrule_vm::Runtime;
use ferrule_vm::debug::{Controls, Halt, Inspector, LoadedModule, Notice, Observer, StackFrame, Value, Watch};
use parking_lot::Mutex;

use crate::breakpoints::Breakpoints;
use crate::expression::Evaluator;
use crate::stepping::{Plan, Site};
use crate::symbols::{Modules, Symbols};
use crate::{Catching, Event, Load, Reason, Stop, names};

pub struct Engine {
    listener: Box<dyn Fn(Event) + Send + Sync>,
    pub controls: Arc<Controls>,
    pub runtime: OnceLock<Runtime>,
    pub source_folders: Arc<Mutex<Vec<PathBuf>>>,
    pub state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub modules: Modules,
    pub breakpoints: Breakpoints,
    pub catching: Catching,
    pub stops_at_entry: bool,
    pub has_ended: bool,
    /// The way to the thread that is stopped.
    pub jobs: Option<mpsc::Sender<Job>>,
    plan: Option<Plan>,
    /// Why the next thread that can stop is to do so.
    pause: Option<Reason>,
    /// The assemblies of the library that have been reported.
    library: Vec<AssemblyId>,
}

/// Work for the thread that is stopped.
pub enum Job {
    Ask(Box<dyn FnOnce(&mut Stop) + Send>),
    Resume(Option<Plan>),
}

pub struct Observing(pub Arc<Engine>);

impl Observer for Observing {
    fn notice(&self, types: &TypeSystem, notice: Notice) {
        self.0.notice(types, notice);
    }

    fn halt<'a>(&self, inspector: &'a Inspector<'a>, halt: Halt<'a>) {
        let engine = &self.0;
        match halt {
            Halt::Probe(length) => engine.at_probe(inspector, length),
            Halt::Break => engine.stop_if(inspector, halt, |_| Some(Reason::Break)),
            Halt::Thrown(exception) => engine.stop_if(inspector, halt, |state| {
                state.catching.stops_at(inspector.types(), exception.ty()).then_some(Reason::Thrown)
            }),
            Halt::Unhandled(_) => {
                engine.stop_if(inspector, halt, |state| state.catching.unhandled.then_some(Reason::Unhandled));
            }
        }
    }
}

impl Engine {
    pub fn new(listener: Box<dyn Fn(Event) + Send + Sync>) -> Engine {
        let (controls, runtime, source_folders, state) = Default::default();
        Engine { listener, controls, runtime, source_folders, state }
    }

    pub fn emit(&self, event: Event) {
        (self.listener)(event);
    }

    pub fn change_breakpoints<R>(&self, change: impl FnOnce(&mut Breakpoints, &mut Modules) -> R) -> R {
        let State { breakpoints, modules, .. } = &mut *self.state.lock();
        let result = change(breakpoints, modules);
        self.controls.switches.set_breakpoints(breakpoints.places());
        result
    }

    /// Has the next thread that can stop do so. Says whether the program is running.
    pub fn request_pause(&self, reason: Reason) -> bool {
        let mut state = self.state.lock();
        let is_running = self.runtime.get().is_some() && state.jobs.is_none() && !state.has_ended;
        if is_running {
            state.pause.get_or_insert(reason);
            self.watch(&state);
        }
        is_running
    }

    /// Makes the stop that was asked for, if no thread of the program has: all may be waiting in the library.
    pub fn pause_from_outside(&self) {
        let Some(runtime) = self.runtime.get().filter(|_| self.state.lock().pause.is_some()) else { return };
        let outcome = runtime.inspect(|inspector| self.stop_if(inspector, Halt::Break, |state| state.pause.clone()));
        if let Err(error) = outcome {
            self.emit(Event::Log(format!("The program cannot be paused: {error}\n")));
        }
    }

    fn watch(&self, state: &State) {
        self.controls.switches.watch(match (&state.pause, &state.plan) {
            (Some(_), _) => Watch::Everything,
            (None, Some(plan)) => plan.watch(),
            (None, None) => Watch::Nothing,
        });
    }

    fn notice(&self, types: &TypeSystem, notice: Notice) {
        let domain_name = |domain: DomainId| format!("#{}", domain.0);
        if !matches!(notice, Notice::DomainCreated(_)) {
            self.report_library(types);
        }
        match notice {
            Notice::DomainCreated(domain) => self.emit(Event::Loaded(Load::Domain, domain_name(domain))),
            Notice::DomainUnloaded(domain) => {
                self.change_breakpoints(|breakpoints, modules| {
                    modules.unload(domain);
                    breakpoints.keep_in(modules);
                });
                self.emit(Event::DomainUnloaded(domain_name(domain)));
            }
            Notice::AssemblyLoaded(assembly) => self.report_assembly(types, assembly),
            Notice::ModuleLoaded(module) => self.load_module(types, module),
            Notice::ClassLoaded(class) => {
                let name = names::class(types, class);
                self.catch(|catching| catching.classes, format!("the class {name} was loaded"));
                self.emit(Event::Loaded(Load::Class, name));
            }
            Notice::Starting(entry_point) => self.start(types, entry_point),
            Notice::ThreadStarted(number) => {
                self.catch(|catching| catching.threads && number > 1, format!("thread {number} was started"));
                self.emit(Event::ThreadStarted(number));
            }
            Notice::ThreadEnded(number) => self.emit(Event::ThreadEnded(number)),
            Notice::Log(text) => self.emit(Event::Log(text)),
            Notice::Ended(status) => self.end(types, status),
        }
    }

    fn catch(&self, is_caught: impl FnOnce(&Catching) -> bool, what: String) {
        if is_caught(&self.state.lock().catching) {
            self.request_pause(Reason::Caught(what));
        }
    }

    /// The library opens its assemblies without telling anyone, so they are reported with the next event.
    fn report_library(&self, types: &TypeSystem) {
        let opened: Vec<_> = types.opened_library().collect();
        let known = std::mem::replace(&mut self.state.lock().library, opened.clone());
        opened.into_iter().filter(|it| !known.contains(it)).for_each(|it| self.report_assembly(types, it));
    }

    fn report_assembly(&self, types: &TypeSystem, assembly: AssemblyId) {
        self.emit(Event::Loaded(Load::Assembly, types.assembly_name(assembly).to_string()));
    }

    fn load_module(&self, types: &TypeSystem, module: LoadedModule) {
        let Some(symbols) = Symbols::of_loaded(types, module, &self.source_folders).map(Arc::new) else { return };
        let bound = self.change_breakpoints(|breakpoints, modules| {
            modules.add(symbols.clone());
            breakpoints.bind_in(&symbols)
        });
        self.catch(|catching| catching.modules, format!("the module {} was loaded", symbols.describe()));
        self.emit(Event::Loaded(Load::Module, symbols.describe()));
        bound.into_iter().for_each(|breakpoint| self.emit(Event::Bound(breakpoint)));
    }

    fn start(&self, types: &TypeSystem, entry_point: MethodId) {
        let mut state = self.state.lock();
        if state.stops_at_entry {
            state.plan = types.method_row(entry_point).map(Plan::Entry);
            self.watch(&state);
        }
    }

    fn end(&self, types: &TypeSystem, status: i32) {
        let plan = {
            let mut state = self.state.lock();
            if std::mem::replace(&mut state.has_ended, true) {
                return;
            }
            state.jobs = None;
            state.plan.take()
        };
        self.finish_plan(types, plan);
        self.emit(Event::Ended(status));
    }

    fn finish_plan(&self, types: &TypeSystem, plan: Option<Plan>) {
        if let Some(Plan::Trace(tree)) = plan {
            self.emit(Event::Traced(tree.calls(types)));
        }
    }

    fn at_probe<'a>(&self, inspector: &'a Inspector<'a>, length: u32) {
        let Some(frame) = inspector.frames().next() else { return };
        let (arrived, candidates) = {
            let State { modules, breakpoints, plan, pause, .. } = &mut *self.state.lock();
            let Some(site) = Site::of(inspector.types(), modules, &frame) else { return };
            let arrived = plan.as_mut().and_then(|plan| plan.advance(inspector, modules, &site, length));
            // A pause is more use at a line than in between, and the next one is never far.
            let paused = pause.clone().filter(|_| site.is_statement() || !site.method.has_source());
            (paused.or(arrived), breakpoints.at(site.definition, frame.offset))
        };
        let hits: Vec<u32> = candidates.into_iter().filter(|&id| self.is_hit(inspector, &frame, id)).collect();
        if hits.is_empty() && arrived.is_none() {
            return;
        }
        // Another thread may stop first, after which a step is over and a breakpoint may be gone.
        let mut arrived = arrived;
        self.stop_if(inspector, Halt::Probe(length), |state| {
            let hits: Vec<u32> = hits.iter().copied().filter(|&id| state.breakpoints.get(id).is_some()).collect();
            let arrived = arrived.take().filter(|_| state.plan.is_some() || state.pause.is_some());
            (!hits.is_empty()).then_some(Reason::Breakpoint(hits)).or(arrived)
        });
    }

    /// Tests a breakpoint's condition, counts the hit, and logs if that is all that the breakpoint does.
    fn is_hit<'a>(&self, inspector: &'a Inspector<'a>, frame: &StackFrame<'a>, id: u32) -> bool {
        let (request, modules) = {
            let state = self.state.lock();
            let Some(breakpoint) = state.breakpoints.get(id) else { return false };
            (breakpoint.request.clone(), state.modules.clone())
        };
        let evaluator = Evaluator::in_frame(inspector, &modules, *frame, None);
        let holds = request.condition.is_none_or(|condition| {
            evaluator.test(&condition).unwrap_or_else(|fault| {
                self.emit(Event::Log(format!("The condition of breakpoint {id} failed: {fault}\n")));
                true
            })
        });
        if !holds || self.state.lock().breakpoints.count_hit(id) < request.from_hit {
            return false;
        }
        request.log.inspect(|message| self.emit(Event::Log(evaluator.interpolate(message, true) + "\n"))).is_none()
    }

    /// `reason` is asked again whenever another thread has stopped first.
    fn stop_if<'a>(
        &self,
        inspector: &'a Inspector<'a>,
        halt: Halt<'a>,
        mut reason: impl FnMut(&State) -> Option<Reason>,
    ) {
        let (reason, threads) = loop {
            let Some(reason) = reason(&self.state.lock()) else { return };
            if let Some(threads) = inspector.hold() {
                break (reason, threads);
            }
        };
        let (sender, jobs) = mpsc::channel();
        let (plan, modules) = {
            let mut state = self.state.lock();
            (state.jobs, state.pause) = (Some(sender), None);
            (state.plan.take(), state.modules.clone())
        };
        let (exception, ahead): (Option<Value>, u32) = match halt {
            Halt::Thrown(exception) | Halt::Unhandled(exception) => (Some(exception), 0),
            Halt::Probe(length) => (None, length),
            Halt::Break => (None, 0),
        };
        let mut stop = Stop::new(inspector, &modules, threads, exception, ahead);
        self.finish_plan(inspector.types(), plan);
        self.emit(Event::Stopped(reason));
        let plan = loop {
            match inspector.wait(|| jobs.recv()) {
                Ok(Job::Ask(question)) => question(&mut stop),
                Ok(Job::Resume(plan)) => break plan,
                Err(mpsc::RecvError) => break None,
            }
        };
        let mut state = self.state.lock();
        state.plan = plan;
        self.watch(&state);
    }
}
