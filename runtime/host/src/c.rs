//! The functions of `include/ferrule.h`, which states what each pointer must be.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::ptr;

use crate::{AssemblyHandle, DomainHandle, Options, Runtime, Sandbox, Value};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static LAST_RESULT: RefCell<CString> = RefCell::default();
}

/// `ferrule_kind`
mod kind {
    pub const NULL: i32 = 0;
    pub const BOOL: i32 = 1;
    pub const INT32: i32 = 2;
    pub const INT64: i32 = 3;
    pub const DOUBLE: i32 = 4;
    pub const STRING: i32 = 5;
}

/// `ferrule_value`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawValue {
    kind: i32,
    integer: i64,
    real: f64,
    string: *const c_char,
}

type Function = unsafe extern "C" fn(*mut c_void, *const RawValue, usize, *mut RawValue) -> *const c_char;

impl RawValue {
    const NULL: RawValue = RawValue { kind: kind::NULL, integer: 0, real: 0.0, string: ptr::null() };

    /// A string is kept in `storage`, and ends at its first zero character.
    fn new(value: &Value, storage: &mut CString) -> RawValue {
        match *value {
            Value::Null => Self::NULL,
            Value::Bool(value) => RawValue { kind: kind::BOOL, integer: value.into(), ..Self::NULL },
            Value::Int32(value) => RawValue { kind: kind::INT32, integer: value.into(), ..Self::NULL },
            Value::Int64(integer) => RawValue { kind: kind::INT64, integer, ..Self::NULL },
            Value::Double(real) => RawValue { kind: kind::DOUBLE, real, ..Self::NULL },
            Value::String(ref text) => {
                *storage = c_string(text);
                RawValue { kind: kind::STRING, string: storage.as_ptr(), ..Self::NULL }
            }
        }
    }

    /// # Safety
    /// A string value must point at a C string.
    unsafe fn read(self) -> Result<Value, String> {
        Ok(match self.kind {
            kind::NULL => Value::Null,
            kind::BOOL => Value::Bool(self.integer != 0),
            kind::INT32 => Value::Int32(self.integer.try_into().map_err(|_| "An int32 value is out of range.")?),
            kind::INT64 => Value::Int64(self.integer),
            kind::DOUBLE => Value::Double(self.real),
            kind::STRING if self.string.is_null() => Value::Null,
            // SAFETY: the caller vouches for it.
            kind::STRING => Value::String(unsafe { text(self.string) }),
            other => return Err(format!("{other} is not a kind of value.")),
        })
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// # Safety
/// The pointer must be to a C string.
unsafe fn text(string: *const c_char) -> String {
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned()
}

/// Keeps a failure for `ferrule_error`.
fn checked<T>(outcome: Result<T, impl ToString>) -> Option<T> {
    outcome.map_err(|error| LAST_ERROR.set(c_string(&error.to_string()))).ok()
}

#[unsafe(no_mangle)]
extern "C" fn ferrule_error() -> *const c_char {
    LAST_ERROR.with_borrow(|error| error.as_ptr())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferrule_start(program: *const c_char) -> Option<Box<Runtime>> {
    // SAFETY: the header asks for a C string.
    let program = unsafe { text(program) };
    checked(Options::from_env().and_then(|options| crate::start(Path::new(&program), options))).map(Box::new)
}

#[unsafe(no_mangle)]
extern "C" fn ferrule_stop(runtime: Box<Runtime>) -> bool {
    checked(runtime.stop()).is_some()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferrule_create_domain(
    runtime: &Runtime,
    name: *const c_char,
    base: *const c_char,
    sandboxed: bool,
    domain: &mut DomainHandle,
) -> bool {
    // SAFETY: the header asks for C strings.
    let (name, base) = unsafe { (text(name), text(base)) };
    let sandbox = sandboxed.then(Sandbox::default);
    checked(runtime.create_domain(&name, Path::new(&base), sandbox.as_ref())).map(|made| *domain = made).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn ferrule_default_domain(runtime: &Runtime) -> DomainHandle {
    runtime.default_domain()
}

#[unsafe(no_mangle)]
extern "C" fn ferrule_unload(runtime: &Runtime, domain: DomainHandle) -> bool {
    checked(runtime.unload(domain)).is_some()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferrule_load(
    runtime: &Runtime,
    domain: DomainHandle,
    path: *const c_char,
    assembly: &mut AssemblyHandle,
) -> bool {
    // SAFETY: the header asks for a C string.
    let path = unsafe { text(path) };
    checked(runtime.load(domain, Path::new(&path))).map(|loaded| *assembly = loaded).is_some()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferrule_call(
    runtime: &Runtime,
    assembly: AssemblyHandle,
    method: *const c_char,
    arguments: *const RawValue,
    count: usize,
    result: *mut RawValue,
) -> bool {
    // SAFETY: the header asks for a C string, and for this many values.
    let (method, arguments): (_, Result<Vec<_>, _>) =
        unsafe { (text(method), (0..count).map(|at| (*arguments.add(at)).read()).collect()) };
    let Some(value) = checked(arguments).and_then(|arguments| checked(runtime.call(assembly, &method, &arguments)))
    else {
        return false;
    };
    if !result.is_null() {
        // SAFETY: the header asks for room for a value.
        unsafe { result.write(LAST_RESULT.with_borrow_mut(|storage| RawValue::new(&value, storage))) };
    }
    true
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferrule_register(
    runtime: &Runtime,
    method: *const c_char,
    function: Function,
    context: *mut c_void,
) {
    let context = context.expose_provenance();
    let call = move |arguments: &[Value]| {
        let mut strings = vec![CString::default(); arguments.len()];
        let raw: Vec<_> =
            arguments.iter().zip(&mut strings).map(|(value, storage)| RawValue::new(value, storage)).collect();
        let mut result = RawValue::NULL;
        // SAFETY: the header lets any thread call the function, and asks that its strings outlive the call.
        unsafe {
            let error = function(ptr::with_exposed_provenance_mut(context), raw.as_ptr(), raw.len(), &mut result);
            if error.is_null() { result.read() } else { Err(text(error)) }
        }
    };
    // SAFETY: the header asks for a C string.
    runtime.register(&unsafe { text(method) }, call);
}
