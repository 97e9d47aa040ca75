//! A debugger's view of the program from one halted thread: stacks, and the places of variables.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use ferrule_gc::{Handle, HandleKind, Object};
use ferrule_metadata::MethodImplAttributes;
use ferrule_types::{DomainId, FieldId, FieldLocation, MethodId, TypeId, TypeSystem};

use super::{Debugging, Fault, Place};
use crate::code_map::Code;
use crate::exception::Result;
use crate::frames::Frame;
use crate::objects;
use crate::thread::Thread;

/// How long threads that are running get to reach a probe, so that their stacks show where they will wait.
const SETTLING: Duration = Duration::from_millis(2);

/// Whatever this gives out stays valid, and in place, until it is dropped.
pub struct Inspector<'a> {
    pub(super) thread: &'a Thread,
    debugging: &'a Debugging,
    holds: Cell<bool>,
    pins: RefCell<Vec<Handle>>,
}

/// A thread and its frames, innermost first.
pub struct ThreadStack<'a> {
    pub number: u32,
    pub name: Option<String>,
    pub frames: Vec<StackFrame<'a>>,
}

/// One call that has not returned. The runtime's stubs have none.
#[derive(Clone, Copy)]
pub struct StackFrame<'a> {
    pub method: MethodId,
    /// The IL instruction that it is at.
    pub offset: u32,
    /// Of two frames of a thread, the caller has the greater height.
    pub height: usize,
    /// Whether it is the program's own code, with probes.
    pub is_debugged: bool,
    /// The address that its variables count from, and their offsets.
    variables: Option<(usize, &'a [i32])>,
    domain: DomainId,
    /// Its thread's table of thread statics, if that is the domain's and is sure to last.
    thread_statics: Option<usize>,
}

impl Drop for Inspector<'_> {
    fn drop(&mut self) {
        self.pins.take().into_iter().for_each(|pin| self.thread.heap().free_handle(pin));
        if self.holds.get() {
            self.debugging.threads.release(self.thread, || self.debugging.controls.switches.force(false));
        }
    }
}

impl<'a> Inspector<'a> {
    pub(super) fn new(thread: &'a Thread, debugging: &'a Debugging) -> Inspector<'a> {
        Inspector { thread, debugging, holds: Cell::new(false), pins: RefCell::default() }
    }

    /// All that the program has loaded.
    pub fn types(&self) -> &'a TypeSystem {
        self.thread.types()
    }

    /// The number of the halted thread. The main thread's is 1.
    pub fn thread_number(&self) -> u32 {
        self.debugging.threads.number(self.thread)
    }

    /// Waits for something without holding up the collector.
    pub fn wait<R>(&self, wait: impl FnOnce() -> R) -> R {
        self.thread.blocking(wait)
    }

    /// Holds all other threads until this is dropped, and gives the stacks of all that are in managed code. If another
    /// thread is stopped already, this waits for that stop to end, and gives nothing.
    pub fn hold(&'a self) -> Option<Vec<ThreadStack<'a>>> {
        let threads = &self.debugging.threads;
        if !threads.hold(self.thread) {
            self.thread.wait_while_held();
            return None;
        }
        self.holds.set(true);
        self.debugging.controls.switches.force(true);
        if threads.has_several() {
            self.wait(|| std::thread::sleep(SETTLING));
        }
        crate::icalls::flush_output();
        let names = self.thread_name_place().ok();
        Some(threads.visit_all(self.thread, |thread| {
            let frames: Vec<_> = self.frames_of(thread).collect();
            let name = names.and_then(|place| place.read(thread));
            (!frames.is_empty()).then(|| ThreadStack { number: threads.number(thread), name, frames })
        }))
    }

    /// The frames of the halted thread, innermost first.
    pub fn frames(&'a self) -> impl Iterator<Item = StackFrame<'a>> {
        self.frames_of(self.thread)
    }

    fn frames_of<'t>(&'a self, thread: &'t Thread) -> impl Iterator<Item = StackFrame<'a>> + use<'a, 't> {
        let machine = self.thread.machine();
        let (domain, table) = (thread.domain().id, thread.mutator.block.thread_statics.get());
        thread.frames().enumerate().flat_map(move |(depth, frame)| {
            let code = machine.code_at(frame.address);
            machine.places(frame.address).into_iter().enumerate().map(move |(inlined, (method, offset))| {
                let is_debugged = machine.is_debugged(method);
                // A synchronized method takes its lock before its variables have their first values.
                let is_locking = offset == 0
                    && depth + inlined > 0
                    && machine.types.method_impl_flags(method).contains(MethodImplAttributes::SYNCHRONIZED);
                let own = Some(machine.types.method_domain(method)).filter(|&own| own != DomainId::SHARED);
                StackFrame {
                    method,
                    offset,
                    height: frame.pointer,
                    is_debugged,
                    variables: code.filter(|_| is_debugged && !is_locking).map(|code| variables(code, &frame)),
                    domain: own.unwrap_or(domain),
                    thread_statics: (is_debugged && own == Some(domain)).then_some(table),
                }
            })
        })
    }

    /// The arguments, `this` first, and then the locals. A frame of the library has none.
    pub fn variables(&'a self, frame: &StackFrame<'a>) -> std::result::Result<Vec<Place<'a>>, Fault> {
        let (types, Some((base, offsets))) = (self.types(), frame.variables) else { return Ok(Vec::new()) };
        let (signature, body) = (types.signature(frame.method)?, types.body(frame.method)?);
        let this = signature.has_this.then(|| types.this_type(frame.method)).transpose()?;
        let locals = body.locals.iter().map(|local| local.ty);
        let all = this.into_iter().chain(signature.parameters.iter().copied()).chain(locals);
        Ok(all.zip(offsets).map(|(ty, &offset)| Place::new(base.wrapping_add_signed(offset as isize), ty)).collect())
    }

    /// A static field as the code of a frame sees it. A type initialiser runs only if it may do so at any time.
    pub fn static_field(&'a self, frame: &StackFrame<'a>, field: FieldId) -> std::result::Result<Place<'a>, Fault> {
        let (types, owner) = (self.types(), self.types().field_owner(field));
        let ty = types.field_type(field)?;
        let address = match types.field_location(field)? {
            _ if types.is_open(owner) => return Err(Fault::new("its class needs type arguments")),
            FieldLocation::Static(offset) => self.statics(frame.domain, owner)? + offset as usize,
            FieldLocation::ThreadStatic(offset) => {
                let (table, index) = (frame.thread_statics, self.thread.machine().statics_layouts.index(owner)?);
                let base = table.and_then(|table| thread_statics(table, index));
                base.ok_or_else(|| Fault::new("this thread has not used it yet"))? + offset as usize
            }
            FieldLocation::Data(_) => self.thread.machine().field_data(field)?,
            FieldLocation::Instance(_) | FieldLocation::Literal => return Err(Fault::new("it has no static storage")),
        };
        Ok(Place::new(address, ty))
    }

    fn statics(&self, domain: DomainId, ty: TypeId) -> std::result::Result<usize, Fault> {
        if let Some(base) = self.thread.machine().domains.get(domain).and_then(|domain| domain.statics.base_so_far(ty))
        {
            return Ok(base);
        }
        if self.types().type_initializer(ty).is_some() && !self.types().is_before_field_init(ty) {
            return Err(Fault::new("its class is not initialized yet"));
        }
        self.evaluate(domain, || self.thread.initialize_type(ty))
    }

    pub(super) fn pin(&self, object: Object) {
        self.pins.borrow_mut().push(self.thread.heap().new_handle(HandleKind::Pinned, Some(object)));
    }

    fn thread_name_place(&self) -> Result<ThreadNamePlace> {
        let (types, class) = (self.types(), self.thread.class("System.Threading.Thread")?);
        let current = types.find_field(class, "current").map(|field| types.field_location(field)).transpose()?;
        let Some(FieldLocation::ThreadStatic(current)) = current else {
            return Err(self.thread.missing(class, "current"));
        };
        let index = self.thread.machine().statics_layouts.index(class)?;
        Ok(ThreadNamePlace { index, current, name: self.thread.field_offset(class, "name")? })
    }
}

/// A filter uses the variables of the frame that it belongs to.
fn variables<'a>(code: &'a Code, frame: &Frame) -> (usize, &'a [i32]) {
    let is_filter = frame.address as u32 - code.start > code.tables.filters_start;
    (if is_filter { frame.filtered_frame() } else { frame.pointer }, &code.tables.variables)
}

/// The base of a type's thread statics, if the thread has them.
fn thread_statics(table: usize, index: u32) -> Option<usize> {
    // SAFETY: the table is that of a thread which is parked or held, and has room for every index.
    Some(unsafe { *(table as *const usize).add(index as usize) }).filter(|&base| base != 0)
}

/// The way from a thread to `Thread.CurrentThread.Name`.
#[derive(Clone, Copy)]
struct ThreadNamePlace {
    index: u32,
    current: u32,
    name: u32,
}

impl ThreadNamePlace {
    fn read(self, thread: &Thread) -> Option<String> {
        let base = thread_statics(thread.mutator.block.thread_statics.get(), self.index)?;
        // SAFETY: the world is stopped, and both fields are references.
        unsafe {
            let current = (*((base + self.current as usize) as *const Option<Object>))?;
            (*current.field::<Option<Object>>(self.name)).map(objects::text)
        }
    }
}
