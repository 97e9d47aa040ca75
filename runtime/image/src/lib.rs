//! Native images: precompiled methods that any runtime with the same files can use in place of a first compilation.
//!
//! An image is a hash table of records, one for each method, and each complete in itself. Nothing is read but the
//! records of the methods that are called. The runtime copies the code into its own memory and fills in its symbols,
//! so the code then lives, is patched, counts its calls and is unloaded just as the JIT's does.

mod closure;
mod library;
mod record;
mod table;

pub use closure::{Job, own_methods};
pub use library::library_image;
pub use table::Image;

use ferrule_jit::Precompiled;
use ferrule_types::{MethodId, ModuleId, NameReader, NameWriter, TypeId, TypeSystem};

/// A method as images know it.
pub struct Request {
    template: MethodId,
    bindings: Vec<TypeId>,
}

impl Request {
    /// `None` for a method that no image can hold.
    pub fn new(types: &TypeSystem, method: MethodId) -> Option<Request> {
        let (template, bindings) = types.template(method).ok()?;
        closure::is_precompilable(types, method).then_some(Request { template, bindings })
    }
}

impl Image {
    /// A method's code, if the image has it and all that it names is at hand. `modules` are the image's, by number.
    pub fn find(&self, types: &TypeSystem, modules: &[Option<ModuleId>], request: &Request) -> Option<Precompiled> {
        let bytes = self.get(&name_of(types, modules, request.template)?)?;
        record::read(&mut NameReader::new(types, modules, &request.bindings, &bytes))
    }
}

/// The key of a method's record, with which that record starts.
fn name_of(types: &TypeSystem, modules: &[Option<ModuleId>], method: MethodId) -> Option<Vec<u8>> {
    let mut writer = NameWriter::new(types, modules);
    writer.method(method).map(|()| writer.bytes)
}
