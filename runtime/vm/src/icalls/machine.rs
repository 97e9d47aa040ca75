//! `System.Machine`: the heap, threads, locks, stacks and code, as the library reaches them.

use std::time::Duration;

use ferrule_abi::{Failure, record_flags};
use ferrule_gc::{Generation, Handle, HandleKind, Object};
use ferrule_types::{AssemblyId, DomainId, MethodId, TypeId};

use super::internal_calls;
use crate::abort::Cause;
use crate::exception::{Exception, Result};
use crate::objects::units;
use crate::thread::Thread;

internal_calls! {
    "System.Machine" {
        managed "Clone" harmless => Thread::clone_object,
        managed "AssignHashCode" harmless => Thread::hash_code,
        managed "Intern" harmless => intern,
        managed "NewVector" harmless => new_vector,
        managed "NewGeneralArray" harmless => new_general_array,
        managed "CopyReferences" guarded => |thread: &Thread, to, from, size| crate::helpers::copy_references(thread, to, from, size),
        managed "InitializeType" harmless => initialize_type,

        managed "Collect" harmless => collect,
        managed "CollectionCount" harmless => collection_count,
        managed "BytesInUse" harmless => |thread: &Thread| thread.heap().statistics().bytes_in_use,
        managed "IsOld" harmless => |thread: &Thread, object| thread.heap().is_old(object),
        managed "SetFinalizable" harmless => set_finalizable,
        managed "WaitForFinalizers" harmless => wait_for_finalizers,
        managed "NewHandle" guarded => new_handle,
        managed "FreeHandle" guarded => |thread: &Thread, handle: Handle| thread.heap().free_handle(handle),

        managed "StartThread" harmless => Thread::start_thread,
        managed "CountForeground" harmless => |thread: &Thread, change| thread.machine().count_foreground(change),
        managed "ParkingId" harmless => Thread::id,
        managed "NewThreadNumber" harmless => |thread: &Thread| thread.machine().new_thread_number(),
        managed "Park" harmless => |thread: &Thread, timeout| {
            thread.wait_within_deadline(timeout, |timeout| thread.park(timeout))?;
            thread.check_abort()
        },
        managed "Abort" guarded => |thread: &Thread, id| thread.machine_handle().request_abort(id, Cause::Asked),
        managed "ResetAbort" guarded => |thread: &Thread| thread.aborts().withdraw(Cause::Asked) || thread.aborts().are_pending(),
        managed "Unpark" harmless => |thread: &Thread, id| thread.machine().parkers.unpark(id),
        blocking "YieldThread" harmless => std::thread::yield_now,
        blocking "Spin" harmless => |iterations: i32| (0..iterations).for_each(|_| std::hint::spin_loop()),

        managed "EnterLock" harmless => |thread: &Thread, object, timeout, levels| {
            thread.wait_within_deadline(timeout, |timeout| thread.enter_lock(object, timeout, levels))
        },
        managed "ExitLock" harmless => Thread::exit_lock,
        managed "ReleaseLock" harmless => Thread::release_lock,
        managed "OwnsLock" harmless => Thread::owns_lock,
        managed "JoinWaiters" harmless => Thread::join_waiters,
        managed "LeaveWaiters" harmless => Thread::leave_waiters,
        managed "WasPulsed" harmless => Thread::was_pulsed,
        managed "Pulse" harmless => Thread::pulse,

        managed "CaptureTrace" harmless => |thread: &Thread| thread.return_addresses().map(|at| at as i32).collect::<Vec<_>>(),
        managed "ExpandTrace" harmless => expand_trace,
        managed "ThrowingAssembly" harmless => throwing_assembly,
        managed "FormatTrace" harmless => format_trace,
        managed "SourceOf" harmless => source_of,

        managed "FunctionPointer" guarded => function_pointer,
        managed "MethodOfFunction" harmless => |thread: &Thread, at| thread.machine().method_at(at).map(|(_, method)| method),
        managed "BindDelegate" guarded => Thread::bind_delegate,
        managed "BindMulticast" harmless => Thread::bind_multicast,

        managed "NewCallback" => Thread::new_callback,
        managed "BindNative" => Thread::bind_native,
        managed "LastNativeError" harmless => |thread: &Thread| thread.native_error.get(),
        managed "DeclaredLayout" harmless => crate::interop::declared_layout,
        managed "DeclaredOffset" harmless => crate::interop::declared_offset,
        managed "MarshalDescriptor" harmless => crate::interop::field_descriptor,
        leaf "Reallocate" guarded => crate::interop::reallocate,

        managed "CommandLine" harmless => |thread: &Thread| thread.machine().command_line.get().cloned().unwrap_or_default(),
        managed "BaseDirectory" harmless => |thread: &Thread| thread.domain().binder.setup().base.to_string_lossy().into_owned(),
        managed "Exit" guarded => Thread::exit,
    }
    "System.Diagnostics.Debugger" {
        managed "IsLogging" harmless => |thread: &Thread| thread.machine().debugging.get().is_some(),
        managed "Break" harmless => Thread::halt_at_break,
        managed "Write" harmless => |thread: &Thread, text| thread.machine().notice(crate::debug::Notice::Log(text)),
    }
}

/// A program can pass the default value of a handle.
fn of_handle<Id>(id: Option<Id>) -> Result<Id> {
    id.ok_or_else(|| Exception::new("System.ArgumentException", "The handle is invalid."))
}

fn initialize_type(thread: &Thread, ty: Option<TypeId>) -> Result<()> {
    thread.initialize_type(of_handle(ty)?).map(drop)
}

fn function_pointer(thread: &Thread, method: Option<MethodId>) -> Result<usize> {
    Ok(thread.machine().entry(of_handle(method)?)? as usize)
}

fn intern(thread: &Thread, string: Object, add: bool) -> Result<Option<Object>> {
    thread.intern(thread.domain().id, units(&string), || Ok(add.then_some(string)))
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
    match full {
        true if !thread.machine().retired.is_empty() => thread.collect_and_reclaim(),
        true => thread.mutator.collect(Generation::All),
        false => thread.mutator.collect(Generation::Young),
    }
}

fn collection_count(thread: &Thread, full: bool) -> i32 {
    let statistics = thread.heap().statistics();
    (statistics.full_collections + if full { 0 } else { statistics.minor_collections }) as i32
}

fn set_finalizable(thread: &Thread, object: Object, finalizable: bool) {
    let homes = &thread.machine().finalizer_homes;
    match (object.record().flags & record_flags::HAS_FINALIZER != 0, finalizable) {
        (true, true) => {
            thread.mutator.register_finalizer(object);
            homes.note(thread, object);
        }
        (true, false) => {
            thread.mutator.suppress_finalizer(object);
            homes.take(thread.types(), object);
        }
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

/// It leaves out the methods of other unloadable domains, whose ids the caller might keep for too long.
fn expand_trace(thread: &Thread, trace: Vec<i32>) -> Vec<i32> {
    let is_safe = |domain: DomainId| !domain.is_unloadable() || domain == thread.domain().id;
    let places = trace.into_iter().flat_map(|address| thread.machine().places(address as usize));
    places
        .filter(|&(method, _)| is_safe(thread.types().method_domain(method)))
        .flat_map(|(method, offset)| [method.index() as i32, offset as i32])
        .collect()
}

fn throwing_assembly(thread: &Thread, trace: Vec<i32>) -> Option<AssemblyId> {
    let (method, _) = trace.into_iter().flat_map(|address| thread.machine().places(address as usize)).next()?;
    let types = thread.types();
    Some(types.module_assembly(types.type_module(types.method_owner(method))))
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
