//! What a debugger needs of the machine: events, switches for the JIT's probes, held threads, and their values.
//!
//! The program's own methods are *debugged*: compiled with probes, never inlined, and never taken from an image. The
//! library runs as it always does. With no debugger attached, each hook here is one test of an empty cell.

mod calls;
mod inspector;
mod switches;
mod threads;
mod values;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ferrule_gc::Object;
use ferrule_jit::Probes;
use ferrule_metadata::{MethodDefId, Module};
use ferrule_types::{AssemblyId, DomainId, MethodId, ModuleId, TypeId, TypeSystem};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use crate::exception::Result;
use crate::machine::Machine;
use crate::thread::Thread;
use crate::{Error, Runtime};

pub use crate::platform::process::{CapturedOutput, change_variable, replace_input};
pub use calls::Fault;
pub use inspector::{Inspector, StackFrame, ThreadStack};
pub use switches::{Switches, Watch};
pub use values::{Instance, Place, Value};

/// A method as its module defines it, which stands for all of its instantiations.
pub type Definition = (ModuleId, MethodDefId);

/// The debugger, as the machine calls it. Any thread may do so at any time.
pub trait Observer: Send + Sync {
    /// Something has happened at a place where the thread cannot stop.
    fn notice(&self, types: &TypeSystem, notice: Notice);
    /// The calling thread is at a place where it can stop. It goes on when this returns.
    fn halt<'a>(&self, inspector: &'a Inspector<'a>, halt: Halt<'a>);
}

/// An event that a debugger is only told of.
pub enum Notice {
    DomainCreated(DomainId),
    /// The domain's modules and types are not used again.
    DomainUnloaded(DomainId),
    AssemblyLoaded(AssemblyId),
    /// Comes before any code of the module is compiled.
    ModuleLoaded(LoadedModule),
    /// One of the program's classes has its first instance or call coming.
    ClassLoaded(TypeId),
    /// The entry point is about to be called.
    Starting(MethodId),
    ThreadStarted(u32),
    ThreadEnded(u32),
    /// `Debugger.Log`.
    Log(String),
    /// The program has ended with this status, and none of its own code runs any more.
    Ended(i32),
}

/// A module of the program.
pub struct LoadedModule {
    pub id: ModuleId,
    pub domain: DomainId,
    /// Its file, unless it was loaded from bytes.
    pub path: Option<PathBuf>,
    pub pdb: Option<Arc<Module>>,
}

/// An event at which a debugger may stop the program.
#[derive(Clone, Copy)]
pub enum Halt<'a> {
    /// A probe whose switch is on, and the number of instructions before the next.
    Probe(u32),
    /// An object is being thrown; no handler has been looked for yet.
    Thrown(Value<'a>),
    Unhandled(Value<'a>),
    /// `Debugger.Break`.
    Break,
}

/// The part of a debugger's state that the machine reads.
#[derive(Default)]
pub struct Controls {
    pub switches: Switches,
    /// Whether methods that are compiled from now on are optimised between their probes.
    pub optimize: AtomicBool,
}

/// An attached debugger.
pub(crate) struct Debugging {
    observer: Box<dyn Observer>,
    controls: Arc<Controls>,
    threads: threads::Threads,
    modules: Mutex<FxHashSet<ModuleId>>,
    classes: Mutex<FxHashSet<TypeId>>,
}

impl Runtime {
    /// Attaches a debugger to a runtime that has run nothing yet.
    pub fn with_debugger(self, controls: Arc<Controls>, observer: Box<dyn Observer>) -> Runtime {
        let (threads, modules, classes) = Default::default();
        self.0.debugging.get_or_init(|| Debugging { observer, controls, threads, modules, classes });
        self
    }

    /// Lends the calling thread to the debugger, for stopping a program none of whose own threads comes to a probe.
    pub fn inspect(&self, work: impl for<'a> FnOnce(&'a Inspector<'a>)) -> std::result::Result<(), Error> {
        let Some(debugging) = self.0.debugging.get() else { return Ok(()) };
        Ok(Thread::attach(&self.0, self.0.default_domain().id, |thread| work(&Inspector::new(thread, debugging)))?)
    }

    /// Tells the debugger that [`Runtime::run`] has returned, and holds the threads that are left for good.
    pub fn end_debugging(&self, status: i32) {
        self.0.debugging.get().into_iter().for_each(|debugging| debugging.end(&self.0.types, status));
    }
}

impl Debugging {
    fn end(&self, types: &TypeSystem, status: i32) {
        self.threads.hold_for_good();
        self.controls.switches.force(true);
        crate::icalls::flush_output();
        self.observer.notice(types, Notice::Ended(status));
    }
}

impl Machine {
    /// Whether a debugger may stop in a method.
    pub fn is_debugged(&self, method: MethodId) -> bool {
        self.debugging.get().is_some() && self.types.method_row(method).is_some_and(|row| self.is_program(row.0))
    }

    fn is_program(&self, module: ModuleId) -> bool {
        let assembly = self.types.module_assembly(module);
        self.types.assembly_domain(assembly) != DomainId::SHARED && !self.types.is_dynamic(assembly)
    }

    /// How to compile a method, if it is debugged.
    pub fn probes(&self, method: MethodId) -> Option<Probes> {
        let controls = &self.debugging.get().filter(|_| self.is_debugged(method))?.controls;
        let (module, row) = self.types.method_row(method)?;
        self.notice_module(module);
        self.notice_class(self.types.method_owner(method));
        let points = self.pdb(module).map(|pdb| pdb.sequence_points(row).unwrap_or_default());
        Some(Probes {
            switches: controls.switches.table((module, row), self.types.body(method).ok()?.code.len()) as u64,
            statements: points.map(|points| points.iter().map(|point| point.offset).collect()),
            optimize: controls.optimize.load(Relaxed),
        })
    }

    /// Tells the debugger, if there is one.
    pub fn notice(&self, notice: Notice) {
        if let Some(debugging) = self.debugging.get() {
            crate::icalls::flush_output();
            debugging.observer.notice(&self.types, notice);
        }
    }

    pub fn notice_assembly(&self, assembly: AssemblyId) {
        self.notice(Notice::AssemblyLoaded(assembly));
        self.notice_module(self.types.manifest_module(assembly));
    }

    fn notice_module(&self, id: ModuleId) {
        let Some(debugging) = self.debugging.get().filter(|_| self.is_program(id)) else { return };
        // The lock keeps other threads out of the module until its breakpoints are set.
        let mut modules = debugging.modules.lock();
        if modules.insert(id) {
            let domain = self.types.assembly_domain(self.types.module_assembly(id));
            self.notice(Notice::ModuleLoaded(LoadedModule {
                id,
                domain,
                path: self.module_path(id),
                pdb: self.pdb(id),
            }));
        }
    }

    pub fn notice_class(&self, ty: TypeId) {
        let Some(debugging) = self.debugging.get() else { return };
        let (class, module) = (self.types.definition(ty), self.types.type_module(ty));
        if self.types.type_row(class).is_some() && self.is_program(module) && debugging.classes.lock().insert(class) {
            self.notice_module(module);
            self.notice(Notice::ClassLoaded(class));
        }
    }

    /// Ends the process. Under a debugger, which lives in it, this ends only the program.
    pub fn end_process(&self, status: i32) -> ! {
        let Some(debugging) = self.debugging.get() else { std::process::exit(status) };
        debugging.end(&self.types, status);
        loop {
            Thread::with_current(|thread| thread.blocking(std::thread::park)).unwrap_or_else(std::thread::park);
        }
    }
}

impl Thread {
    /// [`Helper::Probe`](ferrule_abi::Helper::Probe).
    pub fn at_probe(&self, length: u32) -> Result<()> {
        // A thread whose probes are all on is seldom anywhere else, so a collection could not catch it.
        self.mutator.poll();
        self.halt(|_| Halt::Probe(length));
        self.check_evaluation()
    }

    pub fn halt_at_throw(&self, exception: Object) {
        self.halt(|inspector| Halt::Thrown(inspector.value_of(Some(exception))));
    }

    pub fn halt_at_unhandled(&self, exception: Object) {
        self.halt(|inspector| Halt::Unhandled(inspector.value_of(Some(exception))));
    }

    pub fn halt_at_break(&self) {
        self.halt(|_| Halt::Break);
    }

    fn halt(&self, event: impl for<'a> FnOnce(&'a Inspector<'a>) -> Halt<'a>) {
        if let Some(debugging) = self.machine().debugging.get().filter(|_| !calls::is_evaluating()) {
            let inspector = Inspector::new(self, debugging);
            debugging.observer.halt(&inspector, event(&inspector));
        }
        self.wait_while_held();
    }
}
