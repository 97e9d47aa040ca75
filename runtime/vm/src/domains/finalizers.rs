//! Which domain a finalizer runs in: the one that made its object.

use ferrule_gc::Object;
use ferrule_types::{DomainId, TypeSystem};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::objects::type_of;
use crate::thread::Thread;

/// The makers that a class does not tell: those of the library's objects in unloadable domains. Objects are known by
/// address, as they do not move while they await their finalizers.
#[derive(Default)]
pub struct FinalizerHomes(Mutex<FxHashMap<usize, DomainId>>);

impl FinalizerHomes {
    /// Notes that the thread has registered the object for finalization.
    pub fn note(&self, thread: &Thread, object: Object) {
        let here = thread.domain().id;
        if here.is_unloadable() && thread.types().type_domain(type_of(object)) == DomainId::SHARED {
            self.0.lock().insert(object.address(), here);
        }
    }

    pub fn get(&self, types: &TypeSystem, object: Object) -> DomainId {
        self.0.lock().get(&object.address()).copied().unwrap_or_else(|| types.type_domain(type_of(object)))
    }

    /// The home of an object that no longer awaits its finalizer.
    pub fn take(&self, types: &TypeSystem, object: Object) -> DomainId {
        self.0.lock().remove(&object.address()).unwrap_or_else(|| types.type_domain(type_of(object)))
    }
}
