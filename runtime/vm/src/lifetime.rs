//! How a program starts, starts threads, and ends.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::AcqRel};
use std::sync::{Arc, Once};
use std::time::Duration;

use ferrule_gc::{HandleKind, Object};
use ferrule_types::{DomainId, MethodId, TypeId};
use parking_lot::{Condvar, Mutex};

use crate::abort::Cause;
use crate::exception::{Exception, Result};
use crate::icalls::{finish_output, flush_output};
use crate::machine::Machine;
use crate::objects::type_of;
use crate::thread::Thread;

const DEFAULT_STACK: usize = 8 * 1024 * 1024;
/// Added to the stack that a program asks for, as the JIT runs on it too.
const JIT_HEADROOM: usize = 512 * 1024;
/// How long finalizers may hold up the end of the process, as in the .NET Framework.
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(2);
/// The exit status after an unhandled exception or a fatal error.
const FAILURE: i32 = 1;

pub struct Lifetime {
    foreground_threads: Mutex<i32>,
    foreground_changed: Condvar,
    finalizer: Once,
    ending: AtomicBool,
    threads_made: AtomicI32,
}

impl Default for Lifetime {
    fn default() -> Lifetime {
        let (foreground_threads, foreground_changed, ending, threads_made) = Default::default();
        Lifetime { foreground_threads, foreground_changed, finalizer: Once::new(), ending, threads_made }
    }
}

impl Machine {
    /// Starts a managed thread.
    pub fn spawn(
        self: &Arc<Self>,
        name: &str,
        domain: DomainId,
        stack_size: Option<usize>,
        body: impl FnOnce(&Thread) + Send + 'static,
    ) -> io::Result<()> {
        let machine = self.clone();
        let stack_size = stack_size.map_or(DEFAULT_STACK, |size| size + JIT_HEADROOM);
        let run = move || {
            if let Err(error) = Thread::attach(&machine, domain, body) {
                machine.fail(&format!("A thread could not be started: {error}\n"));
            }
        };
        std::thread::Builder::new().name(name.into()).stack_size(stack_size).spawn(run).map(drop)
    }

    /// Most programs never need the finalizer thread, so it starts with the first finalizable object.
    pub fn start_finalizer(self: &Arc<Self>) {
        self.lifetime.finalizer.call_once(|| {
            if let Err(error) = self.spawn("Finalizer", self.default_domain().id, None, Thread::run_finalizers) {
                self.fail(&format!("The finalizer thread could not be started: {error}\n"));
            }
        });
    }

    /// A `ManagedThreadId`, which is unique across domains.
    pub fn new_thread_number(&self) -> i32 {
        self.lifetime.threads_made.fetch_add(1, AcqRel) + 1
    }

    pub fn count_foreground(&self, change: i32) {
        *self.lifetime.foreground_threads.lock() += change;
        self.lifetime.foreground_changed.notify_all();
    }

    /// Ends the process at once, with a report on standard error.
    pub fn fail(&self, report: &str) -> ! {
        flush_output();
        eprint!("{report}");
        self.end_process(FAILURE)
    }

    fn print_statistics(&self) {
        let ((methods, bytes), compiling) = (self.code_map.totals(), self.methods.compile_time());
        let heap = self.heap.statistics();
        let precompiled = self.images.as_ref().map_or(0, |images| images.used());
        eprintln!("Code: {methods} methods, {bytes} bytes");
        eprintln!("Images: {precompiled} methods");
        eprintln!("JIT: {} methods, {compiling:.1?}", methods - precompiled);
        eprintln!(
            "GC: {} minor and {} full collections, {:.1?} paused, {} KiB in use",
            heap.minor_collections,
            heap.full_collections,
            heap.paused,
            heap.bytes_in_use / 1024
        );
    }
}

impl Thread {
    /// Runs an entry point and the orderly end of its program, and returns the exit status.
    pub fn run_program(&self, entry_point: MethodId, arguments: &[String]) -> i32 {
        let status = self.or_die(|| {
            self.reserve_out_of_memory()?;
            let signature = self.types().signature(entry_point)?;
            let arguments = if signature.parameters.is_empty() { 0 } else { self.new_strings(arguments)?.address() };
            let result = self.unless_aborted(self.call(entry_point, &[arguments]))?;
            Ok(result.filter(|_| signature.result != TypeId::VOID).map(|result| result as i32))
        });
        let Lifetime { foreground_threads, foreground_changed, .. } = &self.machine().lifetime;
        self.blocking(|| foreground_changed.wait_while(&mut foreground_threads.lock(), |count| *count > 0));
        self.shut_down();
        finish_output(status.unwrap_or_else(|| self.or_die(|| self.stored_exit_code())))
    }

    /// Its constructor does not run, which would cost every program a compilation.
    pub fn reserve_out_of_memory(&self) -> Result<()> {
        if self.machine().spare_out_of_memory.get().is_some() {
            return Ok(());
        }
        let spare = self.new_object(self.class("System.OutOfMemoryException")?)?;
        self.machine().spare_out_of_memory.get_or_init(|| self.heap().new_handle(HandleKind::Strong, Some(spare)));
        Ok(())
    }

    fn stored_exit_code(&self) -> Result<i32> {
        Ok(self.call_app_domain("ExitCode", &[])? as i32)
    }

    pub fn call_app_domain(&self, name: &str, arguments: &[usize]) -> Result<usize> {
        self.call(self.method(self.class("System.AppDomain")?, name, arguments.len())?, arguments)
    }

    /// Raises `ProcessExit` in each domain, and finalizes every object that still asks for it.
    pub fn shut_down(&self) {
        let machine = self.machine();
        if machine.lifetime.ending.swap(true, AcqRel) {
            return;
        }
        self.aborts().withdraw(Cause::Asked);
        for domain in machine.domains.newest_first() {
            // One that is unloading has had `DomainUnload` instead.
            let _ = self.in_domain(domain, || Ok(self.or_die(|| self.call_app_domain("OnProcessExit", &[]))));
        }
        if machine.lifetime.finalizer.is_completed() {
            self.mutator.finalize_all(|_| true);
            self.mutator.wait_for_finalizers(SHUTDOWN_PATIENCE);
        }
        if machine.options.statistics {
            flush_output();
            machine.print_statistics();
        }
    }

    /// `Environment.Exit`.
    pub fn exit(&self, status: i32) {
        self.shut_down();
        self.machine().end_process(finish_output(status));
    }

    /// Runs the body of a `System.Threading.Thread` on a new thread.
    pub fn start_thread(&self, managed: Object, stack_size: i32) -> Result<()> {
        let (run, finish) = (self.method(type_of(managed), "Run", 0)?, self.method(type_of(managed), "Finish", 0)?);
        let (handle, domain) = (self.heap().new_handle(HandleKind::Strong, Some(managed)), self.domain().id);
        let body = move |thread: &Thread| {
            let managed = handle.get().map_or(0, Object::address);
            thread.heap().free_handle(handle);
            let live = || {
                thread.notice_start();
                Ok(thread.or_die(|| thread.unless_aborted(thread.call(run, &[managed]))))
            };
            // Its domain may have begun to unload meanwhile.
            if thread.in_domain(domain, live).is_err() {
                thread.or_die(|| thread.call(finish, &[managed]));
            }
        };
        let stack_size = (stack_size > 0).then_some(stack_size as usize);
        self.machine_handle().spawn("Managed", DomainId::DEFAULT, stack_size, body).map_err(|error| {
            self.heap().free_handle(handle);
            Exception::new("System.OutOfMemoryException", format!("The thread could not be started: {error}"))
        })
    }

    fn run_finalizers(&self) {
        loop {
            self.run_next_finalizer();
            scrub_stack();
        }
    }

    #[inline(never)]
    fn run_next_finalizer(&self) {
        let object = self.mutator.next_to_finalize();
        let ty = type_of(object);
        let finalize =
            || self.types().finalizer(ty)?.map_or(Ok(()), |method| self.call(method, &[object.address()]).map(drop));
        self.or_die(|| self.finalize_in(self.machine().finalizer_homes.take(self.types(), object), finalize));
    }

    /// Runs the outermost work of a thread, where an exception is unhandled.
    pub fn or_die<T>(&self, work: impl FnOnce() -> Result<T>) -> T {
        self.unhandled_is_fatal.set(true);
        work().unwrap_or_else(|exception| self.die_of(self.materialize(exception)))
    }

    /// Reports an unhandled exception and ends the process. No `finally` runs.
    pub fn die_of(&self, exception: Object) -> ! {
        self.unhandled_is_fatal.set(false);
        self.halt_at_unhandled(exception);
        let report = match self.call_app_domain("OnUnhandled", &[exception.address()]) {
            Ok(_) => String::new(),
            Err(second) => {
                let trace = self.machine().format_trace(self.trace_of(exception).into_iter().map(|at| at as usize));
                let [first, second] = [Exception::Thrown(exception), second].map(|exception| self.describe(exception));
                format!("\nUnhandled Exception: {first}\n{trace}\nReporting it failed with {second}\n")
            }
        };
        self.machine().fail(&report)
    }
}

/// Overwrites the dead frames of the last finalizer, where a stale word would keep its object alive while we wait.
#[inline(never)]
fn scrub_stack() {
    std::hint::black_box([0usize; 512]);
}
