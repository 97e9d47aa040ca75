//! IL to the SSA form.
//!
//! A [`Frame`] walks one method's blocks and keeps its evaluation stack. The [`Builder`] knows what each operation
//! means, and starts another frame to inline a call. Every local starts in a slot, which the optimiser later promotes.
//! Branches on constants are folded here, so code that is dead for an instantiation is never looked at.

mod arithmetic;
mod arrays;
mod builder;
mod calls;
mod dispatch;
mod fields;
mod frame;
mod frequency;
mod inline;
mod instructions;
mod intrinsics;
mod liveness;
mod native;
mod objects;
mod probes;
mod proxies;
mod regions;
mod replacement;
mod shortcut;
mod source;
mod spans;
mod values;

pub use builder::{Builder, Setting};
pub use intrinsics::is_always_expanded;
pub use probes::Probes;
pub use replacement::import_loop;
pub use source::Source;

use crate::context::Context;
use crate::ir::{Callee, Class, ENTRY, Exit, ExitKind, Function, Handler, Mem, Op, Results, Slot, Type, Value, Values};
use ferrule_abi::{Helper, ThreadBlock};
use ferrule_metadata::MethodImplAttributes;
use ferrule_types::{Convention, Result, TypeId};
use frame::Frame;
use std::mem::offset_of;

/// Imports a method. Also gives the slot that holds the variables that its filters use.
pub fn import_method(cx: &Context, source: &Source) -> Result<(Function, Option<Slot>)> {
    let body = &source.body;
    let mut f = Function::with_room_for(&source.body);
    let mut b = Builder::at_entry(cx, &mut f);
    let result = cx.shape(body.result)?;
    let is_vararg = cx.types.signature(body.method)?.convention == Convention::VarArg;
    let mut params = Values::new();
    for &ty in &body.arguments {
        b.add_params(ty, &mut params)?;
    }
    for _ in 0..usize::from(is_vararg) + usize::from(result.parts.is_none()) {
        params.push(b.f.add_param(ENTRY, Type::I64));
    }
    b.f.results = result.results();

    let cleanup = Cleanup::begin(&mut b, source, &params)?;
    let mut frame = Frame::new(&mut b, source, &params)?;
    // A demand has to find the frames of partly trusted code.
    frame.may_tail_call = cleanup.is_none() && !cx.types.is_restricted(source.body.method);
    let shared = frame.shared;
    for (block, results) in frame.run(0, Values::new())? {
        b.switch_to(block);
        if let Some(cleanup) = &cleanup {
            let outside = b.f.new_block(None, b.f[block].cold);
            b.jump_and_enter(outside);
            cleanup.run(&mut b)?;
        }
        b.end(Exit { kind: ExitKind::Return, args: results, ..Exit::default() });
    }
    Ok((f, shared))
}

/// Imports a clause's filter, given where its parent's shared slot lies relative to the parent's frame pointer.
pub fn import_filter(cx: &Context, source: &Source, clause: usize, shared_offset: i32) -> Result<Function> {
    let mut f = Function::with_room_for(&source.body);
    let mut b = Builder::at_entry(cx, &mut f);
    b.f.results = Results::new([Type::I32]);
    let exception = b.f.add_param(ENTRY, Type::I64);
    let parent = b.f.add_param(ENTRY, Type::I64);
    let shared = b.emit(Op::Offset { offset: shared_offset, class: Class::STACK }, Type::I64, &[parent]);
    let mut frame = Frame::for_filter(&mut b, source, shared)?;
    for (block, results) in frame.run(source.filter_start(clause), Values::from_slice(&[exception]))? {
        b.f[block].exit = Exit { kind: ExitKind::Return, args: results, ..Exit::default() };
    }
    Ok(f)
}

/// What a method undoes on every way out.
struct Cleanup {
    /// The `localloc` stack's cursor on entry.
    side_cursor: Option<Value>,
    /// The object that a synchronized method locks.
    lock: Option<Value>,
}

const SIDE_CURSOR: crate::ir::Access = crate::ir::Access {
    mem: Mem::I64,
    offset: offset_of!(ThreadBlock, side_cursor) as i32,
    class: Class::MACHINE,
    volatile: false,
};

impl Cleanup {
    /// Opens a region around the whole method, if it needs one.
    fn begin(b: &mut Builder, source: &Source, params: &[Value]) -> Result<Option<Cleanup>> {
        let (types, method) = (b.cx.types, source.body.method);
        let mut cleanup = Cleanup { side_cursor: None, lock: None };
        if source.uses_localloc {
            let thread = b.thread();
            cleanup.side_cursor = Some(b.load(SIDE_CURSOR, thread));
        }
        if types.method_impl_flags(method).contains(MethodImplAttributes::SYNCHRONIZED) {
            let lock = if types.is_static(method) { b.type_object(types.method_owner(method))? } else { params[0] };
            b.call_method(b.cx.library_method("System.Threading", "Monitor", "Enter", 1)?, &[lock])?;
            cleanup.lock = Some(lock);
        }
        if cleanup.side_cursor.is_none() && cleanup.lock.is_none() {
            return Ok(None);
        }
        let region = b.new_region(None, Handler::Finally);
        let inside = b.f.new_block(Some(region), false);
        b.end(b.try_exit(region, inside));
        b.switch_to(b.f.regions[region].pad);
        let payload = b.catch(TypeId::OBJECT);
        cleanup.run(b)?;
        b.raise(Helper::ResumeUnwind, &payload);
        b.switch_to(inside);
        Ok(Some(cleanup))
    }

    fn run(&self, b: &mut Builder) -> Result<()> {
        if let Some(cursor) = self.side_cursor {
            let thread = b.thread();
            b.store(SIDE_CURSOR, thread, cursor);
        }
        if let Some(lock) = self.lock {
            let exit = b.cx.library_method("System.Threading", "Monitor", "Exit", 1)?;
            b.call(Callee::Method(exit), Results::default(), &[lock]);
        }
        Ok(())
    }
}
