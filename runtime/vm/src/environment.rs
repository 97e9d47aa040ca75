//! What the JIT may ask of the machine while it compiles one method.

use std::cell::RefCell;

use ferrule_abi::record_flags;
use ferrule_gc::Object;
use ferrule_jit::{Environment, StaticValue};
use ferrule_types::{DomainId, Error, ErrorKind, FieldId, FieldLocation, MethodId, Repr, Result, TypeId};

use crate::dispatch::Question;
use crate::exception::Exception;
use crate::objects::type_of;
use crate::records::address_of;
use crate::thread::Thread;

pub struct CompileEnvironment<'a> {
    thread: &'a Thread,
    /// The domain that the code dies with. Shared code may embed no statics.
    domain: DomainId,
    /// The thread is parked, and has to resume to touch the heap.
    parked: bool,
    /// The machine ran out of something, and gave the JIT a placeholder instead.
    failure: RefCell<Option<Error>>,
}

impl<'a> CompileEnvironment<'a> {
    pub fn new(thread: &'a Thread, method: MethodId) -> Self {
        let domain = thread.types().method_domain(method);
        CompileEnvironment { thread, domain, parked: false, failure: RefCell::default() }
    }

    /// For compiling inside [`Thread::blocking`], so that collections do not wait.
    pub fn parked(thread: &'a Thread, method: MethodId) -> Self {
        CompileEnvironment { parked: true, ..Self::new(thread, method) }
    }

    /// Whether the code that was compiled may be used.
    pub fn check(&self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn or_fail<T: Default>(&self, answer: std::result::Result<T, impl Into<Exception>>) -> T {
        answer.unwrap_or_else(|error| {
            self.failure.replace(Some(match error.into() {
                Exception::Load(error) => error,
                _ => Error::new(ErrorKind::TypeLoad, "There is not enough memory to compile the method."),
            }));
            T::default()
        })
    }

    /// Whether the code may guess at what belongs to a domain: it must not outlive its guess.
    fn may_mention(&self, domain: DomainId) -> bool {
        !domain.is_unloadable() || domain == self.domain
    }

    fn on_heap<T>(&self, action: impl FnOnce() -> T) -> T {
        if self.parked { self.thread.resumed(action) } else { action() }
    }
}

impl Environment for CompileEnvironment<'_> {
    fn record(&self, ty: TypeId) -> Result<u32> {
        self.thread.machine().record(ty).map(address_of)
    }

    fn type_of_record(&self, record: u32) -> Option<TypeId> {
        let ty = self.thread.machine().type_of_record(record)?;
        self.may_mention(self.thread.types().type_domain(ty)).then_some(ty)
    }

    fn entry(&self, method: MethodId) -> u32 {
        self.or_fail(self.thread.machine().entry(method))
    }

    fn method_of_entry(&self, entry: u32) -> Option<MethodId> {
        let method = self.thread.machine().method_of_entry(entry)?;
        self.may_mention(self.thread.types().method_domain(method)).then_some(method)
    }

    fn method_selector(&self, method: MethodId) -> u32 {
        self.thread.machine().selectors.of(Question::Call(method))
    }

    fn cast_selector(&self, ty: TypeId) -> u32 {
        self.thread.machine().selectors.of(Question::Cast(ty))
    }

    fn statics_index(&self, ty: TypeId) -> u32 {
        self.or_fail(self.thread.machine().statics_layouts.index(ty))
    }

    fn initialized_statics(&self, ty: TypeId) -> Option<u64> {
        if self.domain == DomainId::SHARED {
            return None;
        }
        self.on_heap(|| self.thread.statics_if_initialized(ty)).map(|base| base as u64)
    }

    fn static_value(&self, field: FieldId) -> Option<StaticValue> {
        let types = self.thread.types();
        let FieldLocation::Static(offset) = types.field_location(field).ok()? else { return None };
        let address = self.initialized_statics(types.field_owner(field))? as usize + offset as usize;
        let ty = types.field_type(field).ok()?;
        match types.repr(ty).ok()? {
            Repr::Reference => Some(self.on_heap(|| {
                // SAFETY: the field is a reference in a pinned object, and the thread is running.
                unsafe { *(address as *const Option<Object>) }.map_or(StaticValue::Bits(0), |object| {
                    let is_array = object.record().flags & (record_flags::VECTOR | record_flags::GENERAL_ARRAY) != 0;
                    StaticValue::Object { ty: type_of(object), length: is_array.then(|| object.length()) }
                })
            })),
            Repr::Void | Repr::ByRef | Repr::Struct | Repr::Parameter => None,
            _ => {
                let mut bytes = [0u8; 8];
                let size = bytes.len().min(types.value_layout(ty).ok()?.size as usize);
                // SAFETY: the field is a primitive of this size in a pinned object.
                unsafe { bytes.as_mut_ptr().copy_from_nonoverlapping(address as *const u8, size) };
                Some(StaticValue::Bits(u64::from_le_bytes(bytes)))
            }
        }
    }

    fn field_data(&self, field: FieldId) -> u64 {
        self.or_fail(self.thread.machine().field_data(field)) as u64
    }

    fn string_literal(&self, text: &[u16]) -> u64 {
        let string =
            self.on_heap(|| self.thread.intern(self.domain, text, || self.thread.new_string_of(text).map(Some)));
        self.or_fail(string).map_or(0, |string| string.address() as u64)
    }

    fn is_debugged(&self, method: MethodId) -> bool {
        self.thread.machine().is_debugged(method)
    }

    fn probes(&self, method: MethodId) -> Option<ferrule_jit::Probes> {
        self.thread.machine().probes(method)
    }

    fn defer(&self, error: Error) -> u32 {
        self.thread.machine().deferred_errors.lock().insert((self.domain, error)) as u32
    }
}
