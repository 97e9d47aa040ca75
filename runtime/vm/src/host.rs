//! Hosting: a program of its own makes domains, loads assemblies, calls their methods, and is called back.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ferrule_abi::{array, header};
use ferrule_gc::Object;
use ferrule_metadata::OpCode;
use ferrule_types::{AssemblyId, DomainId, MethodId, StubBuilder, TypeId, Unloaded};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::exception::{Exception, Result};
use crate::objects::{references, text, type_of};
use crate::thread::Thread;
use crate::{Runtime, Sandbox};

/// An argument or a result. A number is widened where it has to be, and never narrowed.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `null`, or the result of a `void` method.
    Null,
    /// `bool`
    Bool(bool),
    /// `int`
    Int32(i32),
    /// `long`
    Int64(i64),
    /// `double`
    Double(f64),
    /// `string`
    String(String),
}

/// A managed exception that reached the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    /// The full name of its class.
    pub class: String,
    /// Its `Message`.
    pub message: String,
    /// Its `StackTrace`.
    pub trace: String,
}

impl fmt::Display for Thrown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.class, self.message)
    }
}

impl std::error::Error for Thrown {}

/// A domain of the runtime that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct DomainHandle(DomainId);

/// An assembly in a domain of the runtime that loaded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct AssemblyHandle(u32);

/// The error becomes the message of an `InvalidOperationException`.
type HostFunction = dyn Fn(&[Value]) -> std::result::Result<Value, String> + Send + Sync;

/// What a runtime knows of its host.
#[derive(Default)]
pub struct Hosting {
    /// By the full name of the method that stands for each.
    functions: RwLock<FxHashMap<String, Arc<HostFunction>>>,
    /// Unlike ids, handles are never used again, so a stale one gives an error.
    assemblies: RwLock<FxHashMap<AssemblyHandle, (DomainId, AssemblyId)>>,
    handles_made: AtomicU32,
}

impl Hosting {
    fn handle(&self, assembly: (DomainId, AssemblyId)) -> AssemblyHandle {
        let mut assemblies = self.assemblies.write();
        let known = assemblies.iter().find(|&(_, &other)| other == assembly).map(|(&handle, _)| handle);
        let handle = known.unwrap_or_else(|| AssemblyHandle(self.handles_made.fetch_add(1, Relaxed) + 1));
        assemblies.insert(handle, assembly);
        handle
    }

    pub fn forget(&self, unloaded: Unloaded) {
        self.assemblies.write().retain(|_, &mut (domain, _)| !unloaded.has_domain(domain));
    }
}

/// Any thread may call these, also from inside a host function.
impl Runtime {
    /// The domain that the runtime starts with. It is fully trusted, and cannot be unloaded.
    pub fn default_domain(&self) -> DomainHandle {
        DomainHandle(self.0.default_domain().id)
    }

    /// Makes a domain that finds its assemblies in `base`. With a sandbox it is partially trusted.
    pub fn create_domain(
        &self,
        name: &str,
        base: &Path,
        sandbox: Option<&Sandbox>,
    ) -> std::result::Result<DomainHandle, Thrown> {
        self.enter(self.0.default_domain().id, |thread| {
            let grant = sandbox.map(|sandbox| thread.grant_of(sandbox)).transpose()?;
            let [name, base] = [thread.new_string(name)?, thread.new_string(&base.to_string_lossy())?];
            let id = thread.call_hosting("CreateDomain", &[name.address(), base.address(), grant.unwrap_or(0)])?;
            Ok(DomainHandle(DomainId(id as u32)))
        })
    }

    /// `AppDomain.Unload`. The domain's handle, and those of its assemblies, give errors afterwards.
    pub fn unload(&self, domain: DomainHandle) -> std::result::Result<(), Thrown> {
        self.enter(self.0.default_domain().id, |thread| thread.call_hosting("Unload", &[domain.0.0 as usize]).map(drop))
    }

    /// Loads the assembly in a file, as `Assembly.LoadFrom` does.
    pub fn load(&self, domain: DomainHandle, path: &Path) -> std::result::Result<AssemblyHandle, Thrown> {
        self.enter(domain.0, |thread| {
            let path = thread.new_string(&path.to_string_lossy())?;
            let assembly = AssemblyId::from_index(thread.call_hosting("Load", &[path.address()])? as u32);
            Ok(self.0.hosting.handle((domain.0, assembly)))
        })
    }

    /// Calls a public static method, such as `Shop.Cart.Total`. The arguments choose among overloads.
    pub fn call(
        &self,
        assembly: AssemblyHandle,
        method: &str,
        arguments: &[Value],
    ) -> std::result::Result<Value, Thrown> {
        let Some((domain, assembly)) = self.0.hosting.assemblies.read().get(&assembly).copied() else {
            return self.enter(DomainId::DEFAULT, |_| Err(crate::domains::unloaded()));
        };
        self.enter(domain, |thread| {
            let boxes = thread.new_vector(TypeId::OBJECT, arguments.len())?;
            for (index, argument) in arguments.iter().enumerate() {
                let boxed = thread.boxed(argument)?;
                // SAFETY: the index is within a vector of objects.
                unsafe { thread.mutator.store(boxes.field::<Option<Object>>(array::DATA).add(index), boxed) };
            }
            let name = thread.new_string(method)?;
            let result = thread.call_hosting("Call", &[assembly.index() as usize, name.address(), boxes.address()])?;
            // SAFETY: the method returns an object.
            thread.unboxed(unsafe { Object::from_address(result) })
        })
    }

    /// Gives a body to the static `[MethodImpl(MethodImplOptions.InternalCall)] extern` methods with this full name,
    /// in every domain, sandboxes included.
    pub fn register(
        &self,
        method: &str,
        function: impl Fn(&[Value]) -> std::result::Result<Value, String> + Send + Sync + 'static,
    ) {
        self.0.hosting.functions.write().insert(method.to_owned(), Arc::new(function));
    }

    /// Raises `ProcessExit` and runs the remaining finalizers. The runtime's memory is kept, as its threads may go on.
    pub fn stop(self) -> std::result::Result<(), Thrown> {
        self.enter(self.0.default_domain().id, |thread| {
            thread.shut_down();
            Ok(())
        })
    }

    fn enter<T>(&self, domain: DomainId, work: impl Fn(&Thread) -> Result<T>) -> std::result::Result<T, Thrown> {
        let run = |thread: &Thread| {
            let attempt = || thread.reserve_out_of_memory().and_then(|()| work(thread));
            let outcome = thread.in_domain(domain, || Ok(attempt().map_err(|exception| thread.report(exception))));
            crate::icalls::flush_output();
            outcome.unwrap_or_else(|exception| Err(thread.report(exception)))
        };
        let inside = Thread::with_current(|thread| {
            Arc::ptr_eq(thread.machine_handle(), &self.0).then(|| thread.resumed(|| run(thread)))
        });
        inside.flatten().unwrap_or_else(|| {
            Thread::attach(&self.0, self.0.default_domain().id, run).unwrap_or_else(|error| {
                Err(Thrown {
                    class: "System.OutOfMemoryException".into(),
                    message: error.to_string(),
                    trace: String::new(),
                })
            })
        })
    }
}

impl Thread {
    fn call_hosting(&self, name: &str, arguments: &[usize]) -> Result<usize> {
        self.call(self.method(self.class("System.Runtime.Hosting")?, name, arguments.len())?, arguments)
    }

    fn report(&self, exception: Exception) -> Thrown {
        let object = self.materialize(exception);
        let part = |name| {
            let string = self.call_hosting(name, &[object.address()]).ok()?;
            // SAFETY: the method returns a string.
            unsafe { Object::from_address(string) }.map(text)
        };
        let class = self.types().type_name(type_of(object));
        Thrown { class, message: part("MessageOf").unwrap_or_default(), trace: part("TraceOf").unwrap_or_default() }
    }

    fn boxed(&self, value: &Value) -> Result<Option<Object>> {
        let (ty, bits) = match *value {
            Value::Null => return Ok(None),
            Value::String(ref text) => return self.new_string(text).map(Some),
            Value::Bool(value) => (TypeId::BOOLEAN, value.into()),
            Value::Int32(value) => (TypeId::INT32, u64::from(value as u32)),
            Value::Int64(value) => (TypeId::INT64, value as u64),
            Value::Double(value) => (TypeId::DOUBLE, value.to_bits()),
        };
        let object = self.new_object(ty)?;
        // SAFETY: a box has at least one whole word after its header.
        unsafe { *object.field(header::SIZE) = bits };
        Ok(Some(object))
    }

    fn unboxed(&self, object: Option<Object>) -> Result<Value> {
        let Some(object) = object else { return Ok(Value::Null) };
        // SAFETY: this is called only for a box, which has at least one whole word after its header.
        let bits = || unsafe { *object.field::<u64>(header::SIZE) };
        Ok(match self.types().underlying_type(type_of(object))? {
            TypeId::STRING => Value::String(text(object)),
            TypeId::BOOLEAN => Value::Bool(bits() as u8 != 0),
            TypeId::SBYTE => Value::Int32((bits() as i8).into()),
            TypeId::BYTE => Value::Int32((bits() as u8).into()),
            TypeId::INT16 => Value::Int32((bits() as i16).into()),
            TypeId::UINT16 | TypeId::CHAR => Value::Int32((bits() as u16).into()),
            TypeId::INT32 => Value::Int32(bits() as i32),
            TypeId::UINT32 => Value::Int64((bits() as u32).into()),
            TypeId::INT64 => Value::Int64(bits() as i64),
            TypeId::SINGLE => Value::Double(f32::from_bits(bits() as u32).into()),
            TypeId::DOUBLE => Value::Double(f64::from_bits(bits())),
            other => {
                let message = format!("A {} cannot be passed to the host.", self.types().type_name(other));
                return Err(Exception::new("System.NotSupportedException", message));
            }
        })
    }

    fn host_function(&self, method: MethodId) -> Option<Arc<HostFunction>> {
        let name = format!(
            "{}.{}",
            self.types().full_name(self.types().method_owner(method)),
            self.types().method_name(method)
        );
        self.machine().hosting.functions.read().get(&name).cloned()
    }

    /// The body of an internal call that the host has registered.
    pub fn host_stub(&self, method: MethodId) -> Result<Option<MethodId>> {
        let (types, signature) = (self.types(), self.types().signature(method)?);
        if signature.has_this || self.host_function(method).is_none() {
            return Ok(None);
        }
        let helper = self.method(self.class("System.Runtime.Hosting")?, "CallHost", 3)?;
        let mut stub = StubBuilder::new(types.method_name(method), types.method_owner(method), signature.clone());
        let is_callable = types.call_boxed(&mut stub, signature, helper, method.index())?;
        stub.op(OpCode::Ret);
        Ok(is_callable.then(|| stub.finish(types)))
    }

    /// Runs the host's function for a method. Collections go ahead meanwhile.
    pub fn run_host_function(&self, method: MethodId, arguments: Object) -> Result<Option<Object>> {
        let arguments = references(arguments).map(|argument| self.unboxed(argument)).collect::<Result<Vec<_>>>()?;
        let function = self
            .host_function(method)
            .ok_or_else(|| self.missing(self.types().method_owner(method), "a host function"))?;
        let result = self.blocking(|| function(&arguments));
        self.boxed(&result.map_err(|message| Exception::new("System.InvalidOperationException", message))?)
    }
}
