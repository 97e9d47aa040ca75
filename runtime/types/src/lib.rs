//! The runtime's type system: assemblies, types, methods and fields as ids, and everything that follows from their
//! metadata. It runs no code and opens no file; a [`Resolver`] supplies the files.
//!
//! All work is done on demand and remembered. Making a type loads only its name; its base, interfaces, layout and
//! virtual table each wait until they are asked for. Any thread may ask anything. Two threads may work out the same
//! fact at once, and the first to finish decides, so no lock is ever held across the resolver.

mod access;
mod assembly;
mod assign;
mod compare;
mod dynamic;
mod error;
mod hierarchy;
mod ids;
mod layout;
mod library;
mod members;
mod names;
mod remoting;
mod resolve;
mod security;
mod stub;
mod symbolic;
mod table;
mod template;
mod types;
mod unload;
mod vtable;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

pub use assembly::Resolver;
pub use error::{Error, ErrorKind, Result};
pub use hierarchy::Repr;
pub use ids::{AssemblyId, DomainId, FieldId, Member, MethodId, ModuleId, TypeId};
pub use layout::{FieldLocation, Layout};
pub use members::{ArrayMethod, Body, Convention, Implementation, Local, Signature};
pub use remoting::Operation;
pub use resolve::Scope;
pub use stub::{Item, Label, StubBuilder};
pub use symbolic::{NameReader, NameWriter};
pub use types::TypeKind;
pub use unload::Unloaded;

use table::Table;

/// A generic method and its arguments.
type Instantiation = (MethodId, Box<[TypeId]>);

/// Everything that one runtime has loaded, in all of its domains.
pub struct TypeSystem {
    assemblies: Table<AssemblyId, assembly::AssemblyData>,
    modules: Table<ModuleId, assembly::ModuleData>,
    types: Table<TypeId, types::TypeData>,
    methods: Table<MethodId, members::MethodData>,
    fields: Table<FieldId, members::FieldData>,
    constructed: RwLock<FxHashMap<TypeKind, TypeId>>,
    instantiated: RwLock<FxHashMap<Instantiation, MethodId>>,
    proxy_stubs: remoting::ProxyStubs,
    security: security::Security,
    library: Box<[library::LibraryAssembly]>,
    resolver: Box<dyn Resolver>,
}

impl TypeSystem {
    /// Opens the core library. `library` holds the name and the bytes of each assembly that all domains share.
    pub fn new(library: &[(&'static str, &'static [u8])], resolver: Box<dyn Resolver>) -> Result<Self> {
        let types = Self {
            assemblies: Table::new(),
            modules: Table::new(),
            types: Table::new(),
            methods: Table::new(),
            fields: Table::new(),
            constructed: RwLock::default(),
            instantiated: RwLock::default(),
            proxy_stubs: remoting::ProxyStubs::default(),
            security: security::Security::default(),
            library: library::LibraryAssembly::list(library)?,
            resolver,
        };
        types.load_well_known()?;
        Ok(types)
    }
}
