//! The implementations of `ferrule_abi::Helper`.

use ferrule_abi::{Failure, Helper, TypeRecord};
use ferrule_gc::{Object, Parked};
use ferrule_types::{MethodId, TypeId};

use crate::dispatch::Question;
use crate::exception::{Exception, Result};
use crate::icalls::{InternalCall, Leaf, Managed};
use crate::objects::type_of;
use crate::platform::stubs::{self, CalleeSaved, Preserving};
use crate::thread::Thread;
use crate::unwind::Unwinding;

macro_rules! preserving {
    ($function:expr) => {{
        struct Run;
        impl Preserving for Run {
            extern "C" fn run(thread: &Thread, first: usize, second: usize, saved: &CalleeSaved) {
                let function: fn(&Thread, usize, usize, &CalleeSaved) = $function;
                function(thread, first, second, saved);
            }
        }
        InternalCall::Direct(stubs::preserving::<Run>())
    }};
}

pub fn implementation(helper: Helper) -> InternalCall {
    match helper {
        Helper::Allocate => preserving!(|thread, record, length, _| allocate(thread, record, length)),
        Helper::Remember => preserving!(|thread, slot, _, _| thread.mutator.record_write(slot)),
        Helper::Poll => preserving!(|thread, _, _, _| thread.mutator.block.result.set(thread.poll().into())),
        Helper::ResolveCast => preserving!(|thread, object, selector, _| resolve_cast(thread, object, selector as u32)),
        Helper::EnterNative => preserving!(|thread, _, _, saved| enter_native(thread, saved)),
        Helper::LeaveNative => preserving!(|thread, _, _, _| leave_native(thread)),
        Helper::Detour => InternalCall::Direct(stubs::detour as *const () as usize),

        Helper::ResolveMethod => Managed::adapt(resolve_method),
        Helper::VirtualFunction => Managed::adapt(virtual_function),
        Helper::InitializeType => Managed::adapt(Thread::initialize_type),
        Helper::ThreadStatics => Managed::adapt(Thread::thread_statics),
        Helper::NewGeneralArray => Managed::adapt(new_general_array),
        Helper::CheckArrayStore => Managed::adapt(check_array_store),
        Helper::Throw => Managed::adapt(|thread: &Thread, object| thread.throw(object, Unwinding::Fresh)),
        Helper::Rethrow => Managed::adapt(|thread: &Thread, object| thread.throw(object, Unwinding::Again)),
        Helper::ResumeUnwind => {
            Managed::adapt(|thread: &Thread, object, token| thread.throw(object, Unwinding::Resume(token)))
        }
        Helper::Raise => Managed::adapt(|_: &Thread, failure: u32| Err::<(), _>(Failure::ALL[failure as usize])),
        Helper::CheckAbort => Managed::adapt(Thread::check_abort),
        Helper::ForcedPoll => {
            Managed::adapt(|thread: &Thread| if thread.poll() { Err(Failure::Aborted) } else { Ok(()) })
        }
        Helper::RaiseInvalidCast => Managed::adapt(raise_invalid_cast),
        Helper::RaiseDeferred => Managed::adapt(|thread: &Thread, error: u32| {
            Err::<(), _>(thread.machine().deferred_errors.lock()[error as usize].1.clone())
        }),
        Helper::Probe => Managed::adapt(Thread::at_probe),
        Helper::Recompile => Managed::adapt(Thread::recompile_later),
        Helper::HotLoop => Managed::adapt(Thread::on_hot_loop),

        Helper::CopyBytes => InternalCall::Direct(libc::memmove as *const () as usize),
        Helper::FillBytes => InternalCall::Direct(libc::memset as *const () as usize),
        Helper::CopyReferences => Leaf::adapt(copy_references),
        Helper::Remainder64 => Leaf::adapt(|dividend: f64, divisor: f64| dividend % divisor),
        Helper::Remainder32 => Leaf::adapt(|dividend: f32, divisor: f32| dividend % divisor),
    }
}

fn allocate(thread: &Thread, record: usize, length: usize) {
    let object = thread.allocate(thread.machine().record_at(record as u32), length);
    thread.mutator.block.result.set(object.map_or(0, Object::address));
}

/// A type that fails to load has no instances.
fn resolve_cast(thread: &Thread, object: usize, selector: u32) {
    let machine = thread.machine();
    // SAFETY: generated code passes a reference.
    let answer = match (unsafe { Object::from_address(object) }, machine.selectors.question(selector)) {
        (Some(object), Question::Cast(ty)) => {
            let answer = machine.is_instance(object, ty).unwrap_or(false);
            let _ = machine.cache(object.record(), selector, answer.into());
            answer
        }
        _ => false,
    };
    thread.mutator.block.result.set(answer.into());
}

fn enter_native(thread: &Thread, saved: &CalleeSaved) {
    crate::icalls::flush_output();
    let [a, b, c, d] = *saved;
    // SAFETY: `errno` is this thread's own.
    unsafe { *libc::__errno_location() = 0 };
    thread.mutator.park(Parked { registers: [a, b, c, d, 0, 0], stack_pointer: saved.as_ptr() as usize });
}

fn leave_native(thread: &Thread) {
    thread.native_error.set(std::io::Error::last_os_error().raw_os_error().unwrap_or(0));
    thread.mutator.unpark();
}

fn resolve_method(thread: &Thread, object: Object, selector: u32) -> Result<usize> {
    Ok(thread.resolve_dispatch(object, selector)? as usize)
}

fn virtual_function(thread: &Thread, object: Object, method: MethodId) -> Result<usize> {
    Ok(thread.machine().boxed_entry(thread.machine().dispatch_target(object, method)?)? as usize)
}

fn new_general_array(thread: &Thread, record: *const TypeRecord, bounds: *const [i32; 2]) -> Result<Object> {
    // SAFETY: generated code passes an array's record, and a pair for each of its dimensions.
    let (record, bounds) = unsafe { (&*record, std::slice::from_raw_parts(bounds, (*record).rank as usize)) };
    thread.new_general_array(record, bounds)
}

fn check_array_store(thread: &Thread, array: Object, value: Object) -> Result<()> {
    if thread.machine().fits_array(array, value)? { Ok(()) } else { Err(Failure::ArrayTypeMismatch.into()) }
}

fn raise_invalid_cast(thread: &Thread, object: Object, target: TypeId) -> Result<()> {
    let [from, to] = [type_of(object), target].map(|ty| thread.types().type_name(ty));
    Err(Exception::new(
        "System.InvalidCastException",
        format!("Unable to cast object of type '{from}' to type '{to}'."),
    ))
}

pub fn copy_references(thread: *const Thread, destination: *mut usize, source: *const usize, size: usize) {
    // SAFETY: the caller passes its own thread, and two ranges of one type.
    unsafe { (*thread).mutator.copy_references(destination, source, size) }
}
