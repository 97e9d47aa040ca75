//! The class library: its assemblies, and the types that the runtime knows by name.

use std::sync::OnceLock;

use ferrule_metadata::{AssemblyName, Module, Primitive};

use crate::ids::cached;
use crate::{AssemblyId, DomainId, Error, ErrorKind, ModuleId, Result, TypeId, TypeSystem};

const CORE_LIBRARY: &str = "mscorlib";

macro_rules! well_known {
    ($($index:literal $constant:ident $name:literal,)*) => {
        impl TypeId {$(
            #[doc = concat!("The type ``System.", $name, "``.")]
            pub const $constant: TypeId = TypeId::from_index($index);
        )*}

        const WELL_KNOWN: &[(TypeId, &str)] = &[$((TypeId::$constant, $name)),*];
    };
}

well_known! {
    1 VOID "Void",
    2 BOOLEAN "Boolean",
    3 CHAR "Char",
    4 SBYTE "SByte",
    5 BYTE "Byte",
    6 INT16 "Int16",
    7 UINT16 "UInt16",
    8 INT32 "Int32",
    9 UINT32 "UInt32",
    10 INT64 "Int64",
    11 UINT64 "UInt64",
    12 SINGLE "Single",
    13 DOUBLE "Double",
    14 INTPTR "IntPtr",
    15 UINTPTR "UIntPtr",
    16 TYPED_REFERENCE "TypedReference",
    17 OBJECT "Object",
    18 STRING "String",
    19 VALUE_TYPE "ValueType",
    20 ENUM "Enum",
    21 ARRAY "Array",
    22 DELEGATE "Delegate",
    23 MULTICAST_DELEGATE "MulticastDelegate",
    24 EXCEPTION "Exception",
    25 NULLABLE "Nullable`1",
    26 TYPE "Type",
    27 RUNTIME_TYPE "RuntimeType",
    28 RUNTIME_TYPE_HANDLE "RuntimeTypeHandle",
    29 RUNTIME_METHOD_HANDLE "RuntimeMethodHandle",
    30 RUNTIME_FIELD_HANDLE "RuntimeFieldHandle",
    31 MARSHAL_BY_REF_OBJECT "MarshalByRefObject",
    32 ARRAY_INTERFACES "ArrayInterfaces`1",
    33 PLACEHOLDER "Placeholder`1",
}

impl TypeId {
    /// Whether it is one of the constants above, which are all definitions.
    #[inline]
    pub fn is_well_known(self) -> bool {
        self.index() <= WELL_KNOWN.len() as u32
    }
}

impl From<Primitive> for TypeId {
    fn from(primitive: Primitive) -> Self {
        match primitive {
            Primitive::Void => Self::VOID,
            Primitive::Boolean => Self::BOOLEAN,
            Primitive::Char => Self::CHAR,
            Primitive::I1 => Self::SBYTE,
            Primitive::U1 => Self::BYTE,
            Primitive::I2 => Self::INT16,
            Primitive::U2 => Self::UINT16,
            Primitive::I4 => Self::INT32,
            Primitive::U4 => Self::UINT32,
            Primitive::I8 => Self::INT64,
            Primitive::U8 => Self::UINT64,
            Primitive::R4 => Self::SINGLE,
            Primitive::R8 => Self::DOUBLE,
            Primitive::String => Self::STRING,
            Primitive::TypedByRef => Self::TYPED_REFERENCE,
            Primitive::I => Self::INTPTR,
            Primitive::U => Self::UINTPTR,
            Primitive::Object => Self::OBJECT,
        }
    }
}

/// An assembly of the library, opened when something is first looked for in it.
pub(crate) struct LibraryAssembly {
    name: &'static str,
    bytes: &'static [u8],
    id: OnceLock<AssemblyId>,
}

impl LibraryAssembly {
    /// The entries for a library, the core assembly first.
    pub fn list(library: &[(&'static str, &'static [u8])]) -> Result<Box<[Self]>> {
        let mut list: Box<[Self]> =
            library.iter().map(|&(name, bytes)| Self { name, bytes, id: OnceLock::new() }).collect();
        list.sort_by_key(|entry| entry.name != CORE_LIBRARY);
        match list.first() {
            Some(first) if first.name == CORE_LIBRARY => Ok(list),
            _ => Err(Error::new(ErrorKind::FileNotFound, "The class library has no mscorlib.")),
        }
    }
}

impl TypeSystem {
    /// Gives the well-known types their ids, which they get by being the first.
    pub(crate) fn load_well_known(&self) -> Result<()> {
        let module = self.manifest_module(self.open_library(&self.library[0])?);
        for &(expected, name) in WELL_KNOWN {
            let ty = self.type_in_module(module, "System", name)?;
            let ty = ty.ok_or_else(|| self.missing_type(self.core_library(), "System", name))?;
            debug_assert_eq!(ty, expected);
        }
        Ok(())
    }

    /// `mscorlib`.
    pub fn core_library(&self) -> AssemblyId {
        AssemblyId::from_index(1)
    }

    /// The library assembly that a reference means, whatever version it asks for. Every facade means `mscorlib`.
    pub fn library_assembly(&self, name: &AssemblyName) -> Option<AssemblyId> {
        match self.library.iter().find(|entry| entry.name.eq_ignore_ascii_case(&name.name)) {
            Some(entry) => self.open_library(entry).ok(),
            None => self.resolver.is_facade(name).then(|| self.core_library()),
        }
    }

    /// The library assemblies that have been opened so far.
    pub fn opened_library(&self) -> impl Iterator<Item = AssemblyId> {
        self.library.iter().filter_map(|entry| entry.id.get().copied())
    }

    /// The module of the library's assembly with this number, counted from `mscorlib`.
    pub fn library_module(&self, number: usize) -> Option<ModuleId> {
        Some(self.manifest_module(self.open_library(self.library.get(number)?).ok()?))
    }

    /// The inverse of [`Self::library_module`].
    pub(crate) fn library_number(&self, module: ModuleId) -> Option<usize> {
        self.library.iter().position(|entry| entry.id.get() == Some(&self.module_assembly(module)))
    }

    /// A top-level type of the library.
    pub fn library_type(&self, namespace: &str, name: &str) -> Result<TypeId> {
        self.find_in_library(namespace, name)?.ok_or_else(|| self.missing_type(self.core_library(), namespace, name))
    }

    /// Types have moved between assemblies from one framework to the next, so the library is searched as a whole.
    pub(crate) fn find_in_library(&self, namespace: &str, name: &str) -> Result<Option<TypeId>> {
        for entry in &self.library {
            if let Some(ty) = self.type_in_module(self.manifest_module(self.open_library(entry)?), namespace, name)? {
                return Ok(Some(ty));
            }
        }
        Ok(None)
    }

    fn open_library(&self, entry: &LibraryAssembly) -> Result<AssemblyId> {
        let open = || {
            let manifest = Module::parse(entry.bytes).map_err(|error| Error::from(error).in_file(entry.name))?;
            self.add_assembly(DomainId::SHARED, manifest, None)
        };
        cached(&entry.id, open).copied()
    }
}
