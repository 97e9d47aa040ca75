//! Interned types: equal types have equal ids, and the built-in ones are constants that `match` can use.

use std::sync::OnceLock;

use super::interner::Interner;
use super::{GenericParamId, TypeDefId};

/// A type. `Compilation::kind` takes it apart. Being passed by reference belongs to parameters and locals, not types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

/// An interned list of types: see `Compilation::list` and `Compilation::types`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeList(u32);

impl TypeList {
    pub const EMPTY: TypeList = TypeList(0);

    pub fn is_empty(self) -> bool {
        self == TypeList::EMPTY
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// A class, struct, interface, enum or delegate. The arguments of enclosing types come first, as in metadata.
    /// A generic definition with no arguments at all is the unbound type of `typeof(List<>)`.
    Named(TypeDefId, TypeList),
    /// The element type and the rank. Rank 1 is a vector.
    Array(Type, u8),
    Pointer(Type),
    Param(GenericParamId),
    /// The type of the null literal, before it is converted.
    Null,
    /// Stands for a mistake already reported. It converts to and from everything.
    Error,
}

macro_rules! special_types {
    ($($id:ident $namespace:literal $name:literal $arity:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "the variants only number the constants")]
        enum Special { $($id),* }

        /// The namespace, name and arity of the types whose ids are fixed, whichever assembly or source defines them.
        pub(crate) const SPECIAL_TYPES: &[(&str, &str, u16)] = &[$(($namespace, $name, $arity)),*];

        impl TypeDefId {
            $(#[doc = concat!("`", $namespace, ".", $name, "`")]
            pub const $id: TypeDefId = TypeDefId(Special::$id as u32);)*
        }

        impl Type {
            $(#[doc = concat!("`", $namespace, ".", $name, "`, unbound if it is generic")]
            pub const $id: Type = Type(Special::$id as u32);)*
        }
    };
}

special_types! {
    OBJECT "System" "Object" 0,
    VOID "System" "Void" 0,
    BOOL "System" "Boolean" 0,
    CHAR "System" "Char" 0,
    I8 "System" "SByte" 0,
    U8 "System" "Byte" 0,
    I16 "System" "Int16" 0,
    U16 "System" "UInt16" 0,
    I32 "System" "Int32" 0,
    U32 "System" "UInt32" 0,
    I64 "System" "Int64" 0,
    U64 "System" "UInt64" 0,
    F32 "System" "Single" 0,
    F64 "System" "Double" 0,
    DECIMAL "System" "Decimal" 0,
    INTPTR "System" "IntPtr" 0,
    UINTPTR "System" "UIntPtr" 0,
    STRING "System" "String" 0,
    DATE_TIME "System" "DateTime" 0,
    TYPED_REFERENCE "System" "TypedReference" 0,
    VALUE_TYPE "System" "ValueType" 0,
    ENUM "System" "Enum" 0,
    ARRAY "System" "Array" 0,
    DELEGATE "System" "Delegate" 0,
    MULTICAST_DELEGATE "System" "MulticastDelegate" 0,
    EXCEPTION "System" "Exception" 0,
    ATTRIBUTE "System" "Attribute" 0,
    TYPE "System" "Type" 0,
    IDISPOSABLE "System" "IDisposable" 0,
    IASYNC_RESULT "System" "IAsyncResult" 0,
    ASYNC_CALLBACK "System" "AsyncCallback" 0,
    IENUMERABLE "System.Collections" "IEnumerable" 0,
    IENUMERATOR "System.Collections" "IEnumerator" 0,
    NULLABLE "System" "Nullable" 1,
    IENUMERABLE_T "System.Collections.Generic" "IEnumerable" 1,
    IENUMERATOR_T "System.Collections.Generic" "IEnumerator" 1,
    ICOLLECTION_T "System.Collections.Generic" "ICollection" 1,
    ILIST_T "System.Collections.Generic" "IList" 1,
    IREADONLY_COLLECTION_T "System.Collections.Generic" "IReadOnlyCollection" 1,
    IREADONLY_LIST_T "System.Collections.Generic" "IReadOnlyList" 1,
}

impl Type {
    pub const NULL: Type = Type(SPECIAL_TYPES.len() as u32);
    pub const ERROR: Type = Type(SPECIAL_TYPES.len() as u32 + 1);

    /// One of the eight integer types; not `char`.
    pub fn is_integer(self) -> bool {
        (Type::I8.0..=Type::U64.0).contains(&self.0)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self, Type::I8 | Type::I16 | Type::I32 | Type::I64)
    }

    /// An unsigned integer type, or `char`.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Type::CHAR | Type::U8 | Type::U16 | Type::U32 | Type::U64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    /// An integer, floating-point or decimal type; not `char`.
    pub fn is_numeric(self) -> bool {
        (Type::I8.0..=Type::DECIMAL.0).contains(&self.0)
    }

    /// The size in bytes of `bool`, `char` and the numeric types.
    pub fn primitive_size(self) -> Option<u32> {
        Some(match self {
            Type::BOOL | Type::I8 | Type::U8 => 1,
            Type::CHAR | Type::I16 | Type::U16 => 2,
            Type::I32 | Type::U32 | Type::F32 => 4,
            Type::I64 | Type::U64 | Type::F64 => 8,
            Type::DECIMAL => 16,
            _ => return None,
        })
    }
}

pub(crate) struct Types {
    facts: Interner<Facts>,
    lists: Interner<Box<[Type]>>,
}

/// What is kept for each type, so that nothing need walk it twice.
pub(crate) struct Facts {
    pub kind: TypeKind,
    /// How many names it takes to write it out, at most `u16::MAX`.
    pub size: u16,
    pub is_open: bool,
    pub has_error: bool,
    pub base: OnceLock<Option<Type>>,
    pub interfaces: OnceLock<TypeList>,
}

impl Types {
    pub fn new() -> Types {
        let types = Types { facts: Interner::new(), lists: Interner::new() };
        types.intern_list(&[]);
        let special = (0..SPECIAL_TYPES.len() as u32).map(|id| TypeKind::Named(TypeDefId(id), TypeList::EMPTY));
        for kind in special.chain([TypeKind::Null, TypeKind::Error]) {
            types.intern(kind);
        }
        types
    }

    pub fn intern(&self, kind: TypeKind) -> Type {
        Type(self.facts.intern(kind, |known| known.kind == kind, || self.derive_facts(kind)))
    }

    fn derive_facts(&self, kind: TypeKind) -> Facts {
        let parts = match &kind {
            TypeKind::Named(_, arguments) => self.list(*arguments),
            TypeKind::Array(inner, _) | TypeKind::Pointer(inner) => std::slice::from_ref(inner),
            TypeKind::Param(_) | TypeKind::Null | TypeKind::Error => &[],
        };
        let parts = || parts.iter().map(|&part| self.facts(part));
        Facts {
            kind,
            size: parts().fold(1, |size, part| size.saturating_add(part.size)),
            is_open: matches!(kind, TypeKind::Param(_)) || parts().any(|part| part.is_open),
            has_error: kind == TypeKind::Error || parts().any(|part| part.has_error),
            base: OnceLock::new(),
            interfaces: OnceLock::new(),
        }
    }

    #[inline]
    pub fn facts(&self, ty: Type) -> &Facts {
        &self.facts[ty.0]
    }

    pub fn intern_list(&self, types: &[Type]) -> TypeList {
        TypeList(self.lists.intern(types, |known| **known == *types, || types.into()))
    }

    #[inline]
    pub fn list(&self, list: TypeList) -> &[Type] {
        &self.lists[list.0]
    }
}

impl TypeDefId {
    /// Whether it is one of the types with a fixed id.
    pub(crate) fn is_special(self) -> bool {
        (self.0 as usize) < SPECIAL_TYPES.len()
    }
}
