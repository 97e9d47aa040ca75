//! Running the program's code for the debugger. No breakpoint is hit meanwhile, and the time is limited.

use std::cell::Cell;
use std::fmt;
use std::time::{Duration, Instant};

use ferrule_abi::array;
use ferrule_gc::Object;
use ferrule_types::{DomainId, MethodId, TypeId};

use super::{Inspector, Value};
use crate::exception::{Exception, Result};
use crate::icalls::{Job, reflection_stub};
use crate::thread::Thread;

const PATIENCE: Duration = Duration::from_secs(3);

thread_local! {
    /// Set while this thread runs code for the debugger.
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Why a value could not be had.
#[derive(Debug)]
pub struct Fault(String);

impl Fault {
    /// The reason is a clause without a capital or a full stop.
    pub fn new(reason: impl Into<String>) -> Fault {
        Fault(reason.into())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl From<ferrule_types::Error> for Fault {
    fn from(error: ferrule_types::Error) -> Fault {
        Fault(error.to_string())
    }
}

impl From<ferrule_metadata::Error> for Fault {
    fn from(error: ferrule_metadata::Error) -> Fault {
        Fault(error.to_string())
    }
}

pub(super) fn is_evaluating() -> bool {
    DEADLINE.get().is_some()
}

fn too_long() -> Exception {
    Exception::new("System.TimeoutException", "The debugger's call took too long, or waited for a thread that is held.")
}

impl Thread {
    /// Throws once a call for the debugger has had its time.
    pub fn check_evaluation(&self) -> Result<()> {
        if DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline) { Err(too_long()) } else { Ok(()) }
    }

    /// Throws in a call for the debugger, which must not wait for what only a held thread can finish.
    pub fn check_may_wait(&self) -> Result<()> {
        if is_evaluating() { Err(too_long()) } else { Ok(()) }
    }

    /// Waits with a timeout in milliseconds, negative for none, which a call for the debugger cuts short.
    pub fn wait_within_deadline<R>(&self, milliseconds: i32, wait: impl FnOnce(i32) -> R) -> Result<R> {
        let Some(deadline) = DEADLINE.get() else { return Ok(wait(milliseconds)) };
        let left = deadline.saturating_duration_since(Instant::now()).as_millis() as u32 + 1;
        let outcome = wait(left.min(milliseconds as u32) as i32);
        self.check_evaluation().map(|()| outcome)
    }
}

impl<'a> Inspector<'a> {
    /// Calls a method, virtually if it is virtual. A constructor without a `this` makes an object.
    pub fn call(
        &'a self,
        method: MethodId,
        this: Option<Value<'a>>,
        arguments: &[Value<'a>],
    ) -> std::result::Result<Value<'a>, Fault> {
        let (thread, types) = (self.thread, self.types());
        let (signature, owner) = (types.signature(method)?, types.method_owner(method));
        let constructs = this.is_none() && types.is_constructor(method);
        let suits = this.map_or(Ok(constructs || !signature.has_this), |this| self.fits(this, owner))?;
        let is_open = types.is_open(owner) || types.method_arguments(method).iter().any(|&ty| types.is_open(ty));
        if !suits || is_open || signature.parameters.len() != arguments.len() {
            return Err(Fault::new(format!("{} cannot be called like this", types.method_display(method))));
        }
        let target = this.map(|this| self.boxed(this)).transpose()?.flatten();
        let vector = thread.new_vector(TypeId::OBJECT, arguments.len()).map_err(|error| self.fault(error))?;
        for (index, &argument) in arguments.iter().enumerate() {
            let argument = self.boxed(argument)?;
            // SAFETY: the index is within a vector of objects.
            unsafe { thread.mutator.store(vector.field::<Option<Object>>(array::DATA).add(index), argument) };
        }
        let invoker = reflection_stub(thread, Job::Invoke { method, constructs })?;
        let domain = this.map_or(types.method_domain(method), |this| types.type_domain(this.ty()));
        let result =
            self.evaluate(domain, || thread.call(invoker, &[target.map_or(0, Object::address), vector.address()]))?;
        // SAFETY: an invoker returns a reference.
        let result = self.value_of(unsafe { Object::from_address(result) });
        // A struct's method has worked on a copy.
        if let Some(Value::Struct(place)) = this {
            self.write(place, self.value_of(target))?;
        }
        Ok(result)
    }

    pub(super) fn evaluate<R>(
        &self,
        domain: DomainId,
        work: impl FnOnce() -> Result<R>,
    ) -> std::result::Result<R, Fault> {
        DEADLINE.set(Some(Instant::now() + PATIENCE));
        let result = self.thread.in_domain(domain, work).map_err(|error| self.fault(error));
        DEADLINE.set(None);
        crate::icalls::flush_output();
        result
    }

    pub(super) fn fault(&self, exception: Exception) -> Fault {
        Fault(self.thread.describe(exception))
    }
}
