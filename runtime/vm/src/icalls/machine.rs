//! `System.Machine`: the heap, threads, locks, stacks and code, as the library reaches them.

use std::time::Duration;

use ferrule_abi::{Failure, record_flags};
use ferrule_gc::{Generation, Handle, HandleKind, Object};
use ferrule_types::{MethodId, TypeId};

use super::internal_calls;
use crate::exception::Result;
use crate::objects::units;
use crate::thread::Thread;

internal_calls! {
    "System.Machine" {
        managed "Clone" => Thread::clone_object,
        managed "AssignHashCode" => Thread::hash_code,
        managed "Intern" => intern,
        managed "NewVector" => new_vector,
        managed "NewGeneralArray" => new_general_array,
        managed "CopyReferences" => |thread: &Thread, to, from, size| crate::helpers::copy_references(thread, to, from, size),
        managed "InitializeType" => |thread: &Thread, ty| thread.initialize_type(ty).map(drop),

        managed "Collect" => collect,
        managed "CollectionCount" => collection_count,
        managed "BytesInUse" => |thread: &Thread| thread.heap().statistics().bytes_in_use,
        managed "IsOld" => |thread: &Thread, object| thread.heap().is_old(object),
        managed "SetFinalizable" => set_finalizable,
        managed "WaitForFinalizers" => wait_for_finalizers,
        managed "NewHandle" => new_handle,
        managed "FreeHandle" => |thread: &Thread, handle: Handle| thread.heap().free_handle(handle),

        managed "StartThread" => Thread::start_thread,
        managed "CountForeground" => |thread: &Thread, change| thread.machine().count_foreground(change),
        managed "ParkingId" => Thread::id,
        managed "NewThreadNumber" => |thread: &Thread| thread.machine().new_thread_number(),
        managed "Park" => |thread: &Thread, timeout| {
            thread.park(timeout);
            thread.check_abort()
        },
        managed "Unpark" => |thread: &Thread, id| thread.machine().parkers.unpark(id),
        blocking "YieldThread" => std::thread::yield_now,
        blocking "Spin" => |iterations: i32| (0..iterations).for_each(|_| std::hint::spin_loop()),

        managed "EnterLock" => Thread::enter_lock,
        managed "ExitLock" => Thread::exit_lock,
        managed "ReleaseLock" => Thread::release_lock,
        managed "OwnsLock" => Thread::owns_lock,
        managed "JoinWaiters" => Thread::join_waiters,
        managed "LeaveWaiters" => Thread::leave_waiters,
        managed "WasPulsed" => Thread::was_pulsed,
        managed "Pulse" => Thread::pulse,

        managed "CaptureTrace" => |thread: &Thread| thread.return_addresses().map(|at| at as i32).collect::<Vec<_>>(),
        managed "ExpandTrace" => expand_trace,
        managed "FormatTrace" => format_trace,
        managed "SourceOf" => source_of,

        managed "FunctionPointer" => |thread: &Thread, method| thread.machine().entry(method).map(|at| at as usize),
        managed "MethodOfFunction" => |thread: &Thread, at| thread.machine().method_at(at).map(|(_, method)| method),
        managed "BindDelegate" => Thread::bind_delegate,
        managed "BindMulticast" => Thread::bind_multicast,

        managed "NewCallback" => Thread::new_callback,
        managed "BindNative" => Thread::bind_native,
        managed "LastNativeError" => |thread: &Thread| thread.native_error.get(),
        managed "DeclaredLayout" => crate::interop::declared_layout,
        managed "DeclaredOffset" => crate::interop::declared_offset,
        managed "MarshalDescriptor" => crate::interop::field_descriptor,
        leaf "Reallocate" => crate::interop::reallocate,

        managed "CommandLine" => |thread: &Thread| thread.machine().command_line.get().cloned().unwrap_or_default(),
        managed "BaseDirectory" => |thread: &Thread| thread.domain().binder.setup().base.to_string_lossy().into_owned(),
        managed "Exit" => Thread::exit,
    }
    "System.Diagnostics.Debugger" {
        managed "IsLogging" => |thread: &Thread| thread.machine().debugging.get().is_some(),
        managed "Break" => Thread::halt_at_break,
        managed "Write" => |thread: &Thread, text| thread.machine().notice(crate::debug::Notice::Log(text)),
    }
}

fn intern(thread: &Thread, string: Object, add: bool) -> Result<Option<Object>> {
    thread.intern(units(&string), || Ok(add.then_some(string)))
}

fn new_vector(thread: &Thread, element: TypeId, length: i32) -> Result<Object> {
    thread.new_vector(element, usize::try_from(length).map_err(|_| Failure::Overflow)?)
}

fn new_general_array(thread: &Thread, element: TypeId, rank: u32, bounds: *const [i32; 2]) -> Result<Object> {
    let record = thread.machine().record(thread.types().array_of(element, rank)?)?;
    // SAFETY: the library passes a pair for each dimension.
    thread.new_general_array(record, unsafe { std::slice::from_raw_parts(bounds, rank as usize) })
}

fn collect(thread: &Thread, full: bool) {
    // The last answer of a helper is a root, and need not be one any more.
    thread.mutator.block.result.set(0);
    thread.mutator.collect(if full { Generation::All } else { Generation::Young });
}

fn collection_count(thread: &Thread, full: bool) -> i32 {
    let statistics = thread.heap().statistics();
    (statistics.full_collections + if full { 0 } else { statistics.minor_collections }) as i32
}

fn set_finalizable(thread: &Thread, object: Object, finalizable: bool) {
    match (object.record().flags & record_flags::HAS_FINALIZER != 0, finalizable) {
        (true, true) => thread.mutator.register_finalizer(object),
        (true, false) => thread.mutator.suppress_finalizer(object),
        (false, _) => {}
    }
}

/// A finalizer that waited for finalizers would wait for itself.
fn wait_for_finalizers(thread: &Thread) {
    if std::thread::current().name() != Some("Finalizer") {
        thread.mutator.wait_for_finalizers(Duration::MAX);
    }
}

fn new_handle(thread: &Thread, kind: u32, target: Option<Object>) -> usize {
    use HandleKind::*;
    thread.heap().new_handle([Weak, WeakTrackResurrection, Strong, Pinned, Dependent][kind as usize], target).to_bits()
}

fn expand_trace(thread: &Thread, trace: Vec<i32>) -> Vec<i32> {
    let places = trace.into_iter().flat_map(|address| thread.machine().places(address as usize));
    places.flat_map(|(method, offset)| [method.index() as i32, offset as i32]).collect()
}

fn format_trace(thread: &Thread, trace: Vec<i32>) -> String {
    thread.machine().format_trace(trace.into_iter().map(|address| address as usize))
}

fn source_of(thread: &Thread, method: MethodId, offset: u32, line: *mut u32, column: *mut u32) -> Option<String> {
    let source = thread.machine().source_of(method, offset);
    // SAFETY: these are the caller's `out int` arguments.
    unsafe { (*line, *column) = source.as_ref().map_or((0, 0), |source| (source.line, source.column)) };
    source.map(|source| source.file)
}
