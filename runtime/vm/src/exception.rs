//! Exceptions as Rust sees them: errors that become objects only when managed code is to get them.

use std::sync::atomic::Ordering::Relaxed;

use ferrule_abi::Failure;
use ferrule_binder::BindError;
use ferrule_gc::Object;
use ferrule_types::{DomainId, ErrorKind, MethodId, TypeId};

use crate::thread::Thread;

pub type Result<T> = std::result::Result<T, Exception>;

/// Something to throw. It may hold a reference, so it stays on the stack.
#[derive(Debug)]
pub enum Exception {
    /// An object that has been thrown already.
    Thrown(Object),
    Failure(Failure),
    Load(ferrule_types::Error),
    /// An exception of the library, by full name, and its message.
    Named(&'static str, Box<str>),
}

impl Exception {
    pub fn new(class: &'static str, message: impl Into<Box<str>>) -> Exception {
        Exception::Named(class, message.into())
    }
}

impl From<Failure> for Exception {
    fn from(failure: Failure) -> Exception {
        Exception::Failure(failure)
    }
}

impl From<ferrule_types::Error> for Exception {
    fn from(error: ferrule_types::Error) -> Exception {
        Exception::Load(error)
    }
}

impl From<ferrule_metadata::Error> for Exception {
    fn from(error: ferrule_metadata::Error) -> Exception {
        Exception::Load(error.into())
    }
}

impl From<BindError> for Exception {
    fn from(error: BindError) -> Exception {
        Exception::Load(load_error(error))
    }
}

pub fn load_error(error: BindError) -> ferrule_types::Error {
    let kind = match error.kind {
        ferrule_binder::ErrorKind::NotFound => ErrorKind::FileNotFound,
        ferrule_binder::ErrorKind::Mismatch | ferrule_binder::ErrorKind::Load => ErrorKind::FileLoad,
        ferrule_binder::ErrorKind::BadImage => ErrorKind::BadImageFormat,
    };
    ferrule_types::Error::new(kind, error.to_string()).with_subject(error.file_name)
}

/// How deeply making one exception may fail with another before the library counts as broken.
const NESTING_LIMIT: u32 = 8;

impl Thread {
    /// The object to throw. If making it fails, that failure is thrown instead.
    pub fn materialize(&self, exception: Exception) -> Object {
        if let Exception::Thrown(object) = exception {
            return object;
        }
        let depth = self.materializing.replace(self.materializing.get() + 1);
        if depth == NESTING_LIMIT {
            self.abort(&format!("An exception could not be made: {exception:?}"));
        }
        let object = self.make_exception(exception).unwrap_or_else(|next| self.materialize(next));
        self.materializing.set(depth);
        object
    }

    /// Raises `FirstChanceException`, if it has ever had a handler.
    pub fn notice_first_chance(&self, exception: Object) {
        if self.domain().notices_first_chance.load(Relaxed) && !self.noticing.replace(true) {
            // A handler cannot change what is thrown.
            let _ = self.call_app_domain("OnFirstChance", &[exception.address()]);
            self.noticing.set(false);
        }
    }

    /// What a handler in `method` sees of a thrown object. An assembly that asks for it sees only exceptions.
    pub fn as_seen_by(&self, method: MethodId, thrown: Object) -> Object {
        let wrap = || -> Result<Object> {
            let class = self.class("System.Runtime.CompilerServices.RuntimeWrappedException")?;
            let wrapper = self.new_object(class)?;
            self.call(self.constructor(class, &[TypeId::OBJECT])?, &[wrapper.address(), thrown.address()])?;
            Ok(wrapper)
        };
        if self.is_exception(thrown) || !self.wraps_thrown_objects(method) { thrown } else { wrap().unwrap_or(thrown) }
    }

    fn wraps_thrown_objects(&self, method: MethodId) -> bool {
        let types = self.types();
        types.method_row(method).is_some_and(|(module, _)| {
            let assembly = types.module_assembly(module);
            let (manifest, row) =
                (types.metadata(types.manifest_module(assembly)), ferrule_metadata::AssemblyId::from_index(0));
            let attribute =
                manifest.find_attribute(row, "System.Runtime.CompilerServices", "RuntimeCompatibilityAttribute");
            // Its one property, WrapNonExceptionThrows, ends the value.
            let asks = attribute.is_some_and(|attribute| attribute.value().is_ok_and(|value| value.last() == Some(&1)));
            asks || types.assembly_domain(assembly) == DomainId::SHARED
        })
    }

    fn make_exception(&self, exception: Exception) -> Result<Object> {
        match exception {
            Exception::Thrown(object) => Ok(object),
            Exception::Failure(failure) => self.make_failure(failure),
            Exception::Named(class, message) => self.construct_from_texts(self.class(class)?, &[&message]),
            Exception::Load(error) => {
                let (namespace, name) = error.kind().exception();
                let class = self.types().library_type(namespace, name)?;
                let names_file =
                    matches!(error.kind(), ErrorKind::FileNotFound | ErrorKind::FileLoad | ErrorKind::BadImageFormat);
                match error.subject().filter(|_| names_file) {
                    Some(file) => self.construct_from_texts(class, &[error.message(), file]),
                    None => self.construct_from_texts(class, &[error.message()]),
                }
            }
        }
    }

    fn make_failure(&self, failure: Failure) -> Result<Object> {
        let class = match failure {
            Failure::NullReference => "System.NullReferenceException",
            Failure::IndexOutOfRange => "System.IndexOutOfRangeException",
            Failure::Overflow => "System.OverflowException",
            Failure::DivideByZero => "System.DivideByZeroException",
            Failure::NotFinite => "System.OverflowException",
            Failure::InvalidCast => "System.InvalidCastException",
            Failure::ArrayTypeMismatch => "System.ArrayTypeMismatchException",
            Failure::OutOfMemory => "System.OutOfMemoryException",
            Failure::Aborted => "System.Threading.ThreadAbortException",
            Failure::StackOverflow => self.abort(crate::trace::STACK_OVERFLOW),
        };
        let cache = &self.machine().failures[failure as usize];
        let (class, constructor) = match cache.get() {
            Some(&known) => known,
            None => {
                let class = self.class(class)?;
                let found = (class, self.constructor(class, &[])?);
                *cache.get_or_init(|| found)
            }
        };
        let object = self.new_object(class)?;
        self.call(constructor, &[object.address()])?;
        Ok(object)
    }

    fn construct_from_texts(&self, class: TypeId, texts: &[&str]) -> Result<Object> {
        let constructor = self.constructor(class, &[TypeId::STRING; 2][..texts.len()])?;
        let mut objects = [None; 2];
        for (object, text) in objects.iter_mut().zip(texts) {
            *object = Some(self.new_string(text)?);
        }
        let [first, second] = objects.map(|object| object.map_or(0, Object::address));
        let object = self.new_object(class)?;
        self.call(constructor, &[object.address(), first, second])?;
        Ok(object)
    }
}
