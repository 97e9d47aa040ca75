//! The stubs through which C calls delegates. One takes the delegate and the address of the C call's arguments.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use ferrule_gc::{Handle, Heap};
use ferrule_metadata::OpCode;
use ferrule_types::{DomainId, MethodId, Repr, Signature, StubBuilder, TypeId};

use super::parameters::{DIRECTIVE, Parameter, Passing, normalize_boolean};
use crate::exception::{Exception, Result};
use crate::machine::Machine;
use crate::platform::stubs::arguments::{FLOAT_SIZE, FLOATS, INTEGERS, STACK};
use crate::thread::Thread;

/// Below this many callbacks of a type, none is used again, so a call to a dead one is still reported.
const MIN_SWEEP: usize = 1024;

pub struct Callback {
    machine: Weak<Machine>,
    domain: DomainId,
    stub: MethodId,
    /// A weak handle: as in the .NET Framework, the program must keep the delegate alive.
    delegate: AtomicUsize,
}

impl Callback {
    fn delegate(&self) -> Handle {
        // SAFETY: only handles are stored there.
        unsafe { Handle::from_bits(self.delegate.load(SeqCst)) }
    }
}

/// The callbacks of one delegate type in one domain.
#[derive(Default)]
pub struct Pool {
    /// Each with the address of its C function.
    all: Vec<(u32, Arc<Callback>)>,
    /// Those whose delegates have died.
    spare: Vec<usize>,
    /// The number of callbacks at which to look for such.
    sweep_at: usize,
}

impl Pool {
    /// Leads a spare C function to another delegate, and gives its address.
    fn reuse(&mut self, heap: &Heap, delegate: Handle) -> Option<u32> {
        if self.spare.is_empty() && self.all.len() >= self.sweep_at.max(MIN_SWEEP) {
            self.spare = (0..self.all.len()).filter(|&index| self.all[index].1.delegate().get().is_none()).collect();
            self.sweep_at = 2 * (self.all.len() - self.spare.len());
        }
        let (function, callback) = &self.all[self.spare.pop()?];
        heap.free_handle(callback.delegate());
        callback.delegate.store(delegate.to_bits(), SeqCst);
        Some(*function)
    }

    pub(super) fn release(self, heap: &Heap) {
        self.all.iter().for_each(|(_, callback)| heap.free_handle(callback.delegate()));
    }
}

/// Serves a call from C, on whichever thread makes it. An exception cannot pass through C, so it is unhandled.
pub extern "C" fn run(callback: &Callback, arguments: usize) {
    let invoke = |thread: &Thread| {
        let Some(delegate) = callback.delegate().get() else {
            thread.abort("A callback was made on a delegate that has been garbage collected.")
        };
        if let Err(exception) = thread.call(callback.stub, &[delegate.address(), arguments]) {
            thread.die_of(thread.materialize(exception));
        }
        crate::icalls::flush_output();
    };
    let resume = |thread: &Thread| {
        let entered = thread.resumed(|| {
            thread.in_domain(callback.domain, || {
                invoke(thread);
                Ok(())
            })
        });
        entered.unwrap_or_else(|_| thread.machine().fail("A callback was made into a domain that is unloading.\n"));
    };
    let is_ours = |thread: &Thread| std::ptr::eq(thread.machine(), callback.machine.as_ptr());
    if Thread::with_current(|thread| is_ours(thread).then(|| resume(thread))).flatten().is_none()
        && let Some(machine) = callback.machine.upgrade()
        && let Err(error) = Thread::attach(&machine, callback.domain, invoke)
    {
        machine.fail(&format!("A native thread could not enter managed code: {error}\n"));
    }
}

impl Thread {
    /// Makes a C function that calls the delegate behind a handle.
    pub fn new_callback(&self, ty: TypeId, delegate: Handle) -> Result<usize> {
        let machine = self.machine();
        let known = machine.interop.callback_stubs.lock().get(&ty).copied();
        let stub = known.map_or_else(|| self.callback_stub(ty), Ok)?;
        machine.interop.callback_stubs.lock().insert(ty, stub);
        let domain = self.domain().id;
        let mut pools = machine.interop.callbacks.lock();
        let pool = pools.entry((domain, ty)).or_default();
        if let Some(function) = pool.reuse(self.heap(), delegate) {
            return Ok(function as usize);
        }
        let delegate = AtomicUsize::new(delegate.to_bits());
        let callback = Arc::new(Callback { machine: Arc::downgrade(self.machine_handle()), domain, stub, delegate });
        let function = machine.code.with_word(domain, Arc::as_ptr(&callback) as usize, machine.stubs.callback)?;
        pool.all.push((function, callback));
        Ok(function as usize)
    }

    fn callback_stub(&self, delegate: TypeId) -> Result<MethodId> {
        let invoke = self.invoke_method(delegate)?;
        let (result, parameters) = self.native_parameters(invoke, self.uses_wide_text(delegate)?)?;
        let signature = Signature::of_static(TypeId::VOID, [delegate, TypeId::INTPTR]);
        let mut stub = StubBuilder::new("Callback", delegate, signature);
        if result.ty != TypeId::VOID {
            load_place(&mut stub, if self.is_float(&result)? { FLOATS.start } else { INTEGERS.start });
        }
        stub.ldarg(0);
        let (mut floats, mut integers) = (FLOATS.step_by(FLOAT_SIZE), INTEGERS.step_by(8));
        let mut stack = (STACK..).step_by(8);
        for parameter in &parameters {
            let register = if self.is_float(parameter)? { floats.next() } else { integers.next() };
            load_place(&mut stub, register.or_else(|| stack.next()).unwrap_or_default());
            self.receive(&mut stub, parameter)?;
        }
        stub.method_op(OpCode::Callvirt, invoke);
        match result.passing {
            _ if result.ty == TypeId::VOID => {}
            Passing::Converted { marshaller, .. } => {
                stub.type_op(OpCode::Box, result.ty);
                stub.ldc_i4(marshaller);
                stub.method_op(OpCode::Call, self.marshaller("GiveResult")?);
            }
            _ => stub.type_op(OpCode::Stobj, result.native()),
        }
        stub.op(OpCode::Ret);
        Ok(stub.finish(self.types()))
    }

    /// Which kind of register holds the value.
    fn is_float(&self, parameter: &Parameter) -> Result<bool> {
        match self.types().repr(parameter.native())? {
            Repr::Struct => Err(unsupported("a structure by value")),
            repr => Ok(matches!(repr, Repr::F32 | Repr::F64)),
        }
    }

    /// Replaces the address of an argument by its managed value.
    fn receive(&self, stub: &mut StubBuilder, parameter: &Parameter) -> Result<()> {
        match (parameter.passing, parameter.referent) {
            (Passing::Same, _) | (Passing::Pinned, Some(_)) => stub.type_op(OpCode::Ldobj, parameter.native()),
            (Passing::Boolean(integer), _) => {
                stub.type_op(OpCode::Ldobj, integer);
                normalize_boolean(stub);
            }
            (Passing::Converted { marshaller, .. }, None) => {
                stub.ldc_i4(marshaller);
                stub.method_op(OpCode::Call, self.marshaller("Receive")?);
                stub.type_op(OpCode::UnboxAny, parameter.ty);
            }
            (Passing::Pinned, None) => return Err(unsupported("an array")),
            (Passing::Converted { .. }, Some(_)) => {
                return Err(unsupported("a reference to a value that needs converting"));
            }
        }
        Ok(())
    }
}

fn load_place(stub: &mut StubBuilder, offset: u32) {
    stub.ldarg(1);
    stub.ldc_i4(offset as i32);
    stub.op(OpCode::Add);
}

fn unsupported(what: &str) -> Exception {
    let message = format!("A callback that takes or returns {what} is not supported; use a pointer.");
    Exception::new(DIRECTIVE, message)
}
