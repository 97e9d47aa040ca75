//! A thread that may run managed code.

use std::cell::{Cell, RefCell};
use std::io;
use std::sync::Arc;
use std::time::Instant;

use ferrule_gc::{Heap, Mapping, Mutator, Object};
use ferrule_types::{DomainId, MethodId, TypeSystem};

use crate::domains::{Domain, Stage};
use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::platform::signals::FaultStack;
use crate::platform::stubs;
use crate::unwind::Unwinding;

const SIDE_STACK: usize = 8 * 1024 * 1024;
/// Enough to print a trace on.
const FAULT_STACK: usize = 256 * 1024;

thread_local! {
    static CURRENT: Cell<*const Thread> = const { Cell::new(std::ptr::null()) };
}

#[repr(C)]
pub struct Thread {
    /// First, so that the pinned register points at the thread.
    pub mutator: Mutator,
    machine: Arc<Machine>,
    /// Whoever sets it keeps the domain alive until it is set back.
    pub domain: Cell<*const Domain>,
    /// How the pending exception is to be thrown.
    pub unwinding: Cell<Unwinding>,
    /// Whether an exception that reaches the thread's first entry ends the process.
    pub unhandled_is_fatal: Cell<bool>,
    /// How many exception objects are being made, one inside another.
    pub materializing: Cell<u32>,
    /// The domains in which the thread has thread statics.
    pub visited: RefCell<Vec<DomainId>>,
    /// Whether a handler of `FirstChanceException` is running, whose own exceptions are not reported.
    pub noticing: Cell<bool>,
    /// `errno` after the last native call.
    pub native_error: Cell<i32>,
    /// When one of its cold calls was last sampled.
    pub last_sample: Cell<Option<Instant>>,
}

impl Thread {
    /// Makes the calling thread a managed one while `body` runs.
    pub fn attach<R>(machine: &Arc<Machine>, domain: DomainId, body: impl FnOnce(&Thread) -> R) -> io::Result<R> {
        let memory = Mapping::new(SIDE_STACK + FAULT_STACK)?;
        let (side_stack, fault_stack) = (memory.start(), memory.end() - FAULT_STACK);
        // SAFETY: the range is this thread's own, and is unmapped only after the guard is dropped.
        let _faults = unsafe { FaultStack::install(fault_stack..memory.end()) };
        let unloading = || io::Error::new(io::ErrorKind::NotConnected, "its domain is unloading");
        let domain = machine.domains.get(domain).ok_or_else(unloading)?;
        let thread = Thread {
            mutator: Mutator::new(machine.heap.clone(), machine.parkers.claim()),
            machine: machine.clone(),
            domain: Cell::new(Arc::as_ptr(&domain)),
            unwinding: Cell::default(),
            unhandled_is_fatal: Cell::new(false),
            materializing: Cell::new(0),
            visited: RefCell::default(),
            noticing: Cell::new(false),
            native_error: Cell::new(0),
            last_sample: Cell::new(None),
        };
        let block = &thread.mutator.block;
        thread.aborts().open(&thread.mutator);
        let stay = thread.enter(&domain, Stage::is_open).ok_or_else(unloading).flatten();
        let stay = stay.inspect_err(|_| machine.parkers.release(block.lock_id))?;
        block.side_cursor.set(side_stack);
        block.side_limit.set(fault_stack);

        let outer = CURRENT.replace(&thread);
        let mut body = Some(body);
        let result = thread.mutator.attached(&mut || {
            let _listed = thread.list_for_debugger();
            let result = body.take().map(|body| body(&thread));
            thread.drop_thread_statics();
            result
        });
        CURRENT.set(outer);
        drop(stay);
        machine.parkers.release(block.lock_id);
        Ok(result.expect("the body runs once"))
    }

    /// Runs something with the calling thread, if it is a managed one.
    pub fn with_current<R>(action: impl FnOnce(&Thread) -> R) -> Option<R> {
        // SAFETY: the pointer is set only while `attach`, further up this stack, keeps the thread alive.
        unsafe { CURRENT.get().as_ref() }.map(action)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine, for handing to another thread.
    pub fn machine_handle(&self) -> &Arc<Machine> {
        &self.machine
    }

    pub fn types(&self) -> &TypeSystem {
        &self.machine.types
    }

    pub fn heap(&self) -> &Heap {
        self.mutator.heap()
    }

    pub fn domain(&self) -> &Domain {
        // SAFETY: see the field.
        unsafe { &*self.domain.get() }
    }

    /// Identifies the thread, among those alive, in locks and to `unpark`.
    pub fn id(&self) -> u32 {
        self.mutator.block.lock_id
    }

    /// Runs something that may block, letting collections go ahead; see [`Mutator::blocking`].
    pub fn blocking<R>(&self, action: impl FnOnce() -> R) -> R {
        self.mutator.blocking(action)
    }

    /// Lets a thread that is parked, as in native code or a host function, use the heap for a while.
    pub fn resumed<R>(&self, work: impl FnOnce() -> R) -> R {
        let parked = self.mutator.unpark();
        let result = work();
        self.mutator.park(parked);
        result
    }

    /// Calls a method that takes and returns at most integers and references. Surplus arguments are ignored.
    pub fn call(&self, method: MethodId, arguments: &[usize]) -> Result<usize> {
        self.call_code(self.machine.entry(method)? as usize, arguments)
    }

    pub fn call_code(&self, code: usize, arguments: &[usize]) -> Result<usize> {
        let mut registers = [0; 6];
        registers[..arguments.len()].copy_from_slice(arguments);
        // SAFETY: this thread is running, and the machine calls only code whose signature it has looked up or made.
        let result = unsafe { stubs::enter(self, code, &registers) };
        self.take_pending().map_or(Ok(result), |object| Err(Exception::Thrown(object)))
    }

    /// Has the stub that called into Rust throw this when Rust returns.
    pub fn set_pending(&self, exception: Exception) {
        let unwinding = if matches!(exception, Exception::Thrown(_)) { Unwinding::Again } else { Unwinding::Fresh };
        self.throw(self.materialize(exception), unwinding);
    }

    pub fn throw(&self, exception: Object, unwinding: Unwinding) {
        self.mutator.block.pending.set(exception.address());
        self.unwinding.set(unwinding);
    }

    pub fn take_pending(&self) -> Option<Object> {
        // SAFETY: the field is zero or a reference, and is a root.
        unsafe { Object::from_address(self.mutator.block.pending.take()) }
    }
}
