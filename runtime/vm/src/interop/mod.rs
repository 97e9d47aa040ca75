//! Calls between managed code and C.
//!
//! Each direction is an IL stub. Values that look the same on both sides are passed, or pinned, by the stub itself.
//! For anything else it defers to the library's `Marshaller`, which also serves `Marshal.StructureToPtr`.

pub mod callbacks;
mod calls;
mod libraries;
mod parameters;

use ferrule_gc::Heap;
use ferrule_types::{DomainId, FieldId, MethodId, Result, TypeId, Unloaded};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::thread::Thread;

#[derive(Default)]
pub struct Interop {
    /// The stub behind the callbacks of each delegate type.
    callback_stubs: Mutex<FxHashMap<TypeId, MethodId>>,
    callbacks: Mutex<FxHashMap<(DomainId, TypeId), callbacks::Pool>>,
}

impl Interop {
    pub fn forget(&self, unloaded: Unloaded, heap: &Heap) {
        self.callback_stubs.lock().retain(|&ty, _| !unloaded.has_type(ty));
        let mut pools = self.callbacks.lock();
        pools.extract_if(|&(domain, _), _| unloaded.has_domain(domain)).for_each(|(_, pool)| pool.release(heap));
    }
}

pub fn declared_layout(thread: &Thread, ty: TypeId) -> Vec<i32> {
    let layout = thread.types().type_row(ty).and_then(|row| row.layout());
    layout.map_or([0, 0], |layout| [layout.packing_size().into(), layout.class_size() as i32]).to_vec()
}

pub fn declared_offset(thread: &Thread, field: FieldId) -> Result<u32> {
    Ok(thread.types().field_def(field)?.offset().unwrap_or(0))
}

pub fn field_descriptor(thread: &Thread, field: FieldId) -> Result<Vec<u8>> {
    let row = thread.types().field_def(field)?;
    Ok(row.module().marshal_descriptor(row.id())?.unwrap_or_default().to_vec())
}

pub fn reallocate(block: *mut libc::c_void, size: isize) -> *mut libc::c_void {
    // SAFETY: `Marshal` passes null or a block from the C allocator, as its own callers must.
    unsafe {
        if size >= 0 {
            return libc::realloc(block, size.max(1) as usize);
        }
        libc::free(block);
    }
    std::ptr::null_mut()
}
