//! The bit masks of II.23.1. Constants that are values of a multi-bit field are compared through that field's
//! accessor, as in `flags.access() == MethodAttributes::PUBLIC`, never with `contains`.

use crate::{Column, ColumnKind, Module, Place};

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident : $ty:ident { $($flag:ident = $value:expr),* }
        $($field:ident = $mask:ident),*;)*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name: $ty {
                $(const $flag = $value;)*
                const _ = !0;
            }
        }

        impl $name {$(
            #[doc = concat!("The bits under `", stringify!($mask), "`.")]
            #[inline]
            pub const fn $field(self) -> Self {
                self.intersection(Self::$mask)
            }
        )*}

        impl Column for $name {
            const KIND: ColumnKind = $ty::KIND;
            type Value<'a> = Self;

            #[inline]
            fn read(_: &Module, raw: u32, _: Place) -> Self {
                Self::from_bits_retain(raw as $ty)
            }

            fn encode(self) -> u32 {
                self.bits().into()
            }
        }
    )*};
}

flags! {
    /// Flags of a type definition or exported type.
    TypeAttributes: u32 {
        VISIBILITY_MASK = 7, NOT_PUBLIC = 0, PUBLIC = 1, NESTED_PUBLIC = 2, NESTED_PRIVATE = 3, NESTED_FAMILY = 4,
        NESTED_ASSEMBLY = 5, NESTED_FAM_AND_ASSEM = 6, NESTED_FAM_OR_ASSEM = 7,
        LAYOUT_MASK = 0x18, AUTO_LAYOUT = 0, SEQUENTIAL_LAYOUT = 0x08, EXPLICIT_LAYOUT = 0x10,
        INTERFACE = 0x20, ABSTRACT = 0x80, SEALED = 0x100, SPECIAL_NAME = 0x400, RT_SPECIAL_NAME = 0x800,
        IMPORT = 0x1000, SERIALIZABLE = 0x2000, WINDOWS_RUNTIME = 0x4000,
        STRING_FORMAT_MASK = 0x3_0000, ANSI_CLASS = 0, UNICODE_CLASS = 0x1_0000, AUTO_CLASS = 0x2_0000,
        HAS_SECURITY = 0x4_0000, BEFORE_FIELD_INIT = 0x10_0000, FORWARDER = 0x20_0000
    } visibility = VISIBILITY_MASK, layout = LAYOUT_MASK, string_format = STRING_FORMAT_MASK;

    /// Flags of a field.
    FieldAttributes: u16 {
        ACCESS_MASK = 7, COMPILER_CONTROLLED = 0, PRIVATE = 1, FAM_AND_ASSEM = 2, ASSEMBLY = 3, FAMILY = 4,
        FAM_OR_ASSEM = 5, PUBLIC = 6,
        STATIC = 0x10, INIT_ONLY = 0x20, LITERAL = 0x40, NOT_SERIALIZED = 0x80, HAS_FIELD_RVA = 0x100,
        SPECIAL_NAME = 0x200, RT_SPECIAL_NAME = 0x400, HAS_FIELD_MARSHAL = 0x1000, PINVOKE_IMPL = 0x2000,
        HAS_DEFAULT = 0x8000
    } access = ACCESS_MASK;

    /// Flags of a method.
    MethodAttributes: u16 {
        ACCESS_MASK = 7, COMPILER_CONTROLLED = 0, PRIVATE = 1, FAM_AND_ASSEM = 2, ASSEMBLY = 3, FAMILY = 4,
        FAM_OR_ASSEM = 5, PUBLIC = 6,
        UNMANAGED_EXPORT = 0x08, STATIC = 0x10, FINAL = 0x20, VIRTUAL = 0x40, HIDE_BY_SIG = 0x80, NEW_SLOT = 0x100,
        STRICT = 0x200, ABSTRACT = 0x400, SPECIAL_NAME = 0x800, RT_SPECIAL_NAME = 0x1000, PINVOKE_IMPL = 0x2000,
        HAS_SECURITY = 0x4000, REQUIRE_SEC_OBJECT = 0x8000
    } access = ACCESS_MASK;

    /// How a method is implemented.
    MethodImplAttributes: u16 {
        CODE_TYPE_MASK = 3, IL = 0, NATIVE = 1, OPTIL = 2, RUNTIME = 3,
        UNMANAGED = 0x04, NO_INLINING = 0x08, FORWARD_REF = 0x10, SYNCHRONIZED = 0x20, NO_OPTIMIZATION = 0x40,
        PRESERVE_SIG = 0x80, AGGRESSIVE_INLINING = 0x100, AGGRESSIVE_OPTIMIZATION = 0x200, INTERNAL_CALL = 0x1000
    } code_type = CODE_TYPE_MASK;

    /// Flags of a parameter.
    ParamAttributes: u16 {
        IN = 1, OUT = 2, LCID = 4, RETVAL = 8, OPTIONAL = 0x10, HAS_DEFAULT = 0x1000, HAS_FIELD_MARSHAL = 0x2000
    };

    /// Flags of a property.
    PropertyAttributes: u16 { SPECIAL_NAME = 0x200, RT_SPECIAL_NAME = 0x400, HAS_DEFAULT = 0x1000 };

    /// Flags of an event.
    EventAttributes: u16 { SPECIAL_NAME = 0x200, RT_SPECIAL_NAME = 0x400 };

    /// The role of an accessor.
    MethodSemanticsAttributes: u16 { SETTER = 1, GETTER = 2, OTHER = 4, ADD_ON = 8, REMOVE_ON = 0x10, FIRE = 0x20 };

    /// Variance and special constraints of a generic parameter.
    GenericParamAttributes: u16 {
        COVARIANT = 1, CONTRAVARIANT = 2, REFERENCE_TYPE = 4, VALUE_TYPE = 8, DEFAULT_CONSTRUCTOR = 0x10,
        ALLOW_BY_REF_LIKE = 0x20
    };

    /// How a P/Invoke method is bound and called.
    PInvokeAttributes: u16 {
        NO_MANGLE = 1, CHAR_SET_MASK = 6, CHAR_SET_ANSI = 2, CHAR_SET_UNICODE = 4, CHAR_SET_AUTO = 6,
        BEST_FIT_ON = 0x10, BEST_FIT_OFF = 0x20, SUPPORTS_LAST_ERROR = 0x40,
        CALL_CONV_MASK = 0x700, WINAPI = 0x100, CDECL = 0x200, STDCALL = 0x300, THISCALL = 0x400, FASTCALL = 0x500,
        THROW_ON_UNMAPPABLE_ON = 0x1000, THROW_ON_UNMAPPABLE_OFF = 0x2000
    } char_set = CHAR_SET_MASK, call_conv = CALL_CONV_MASK;

    /// Flags of an assembly or a reference to one.
    AssemblyFlags: u32 {
        PUBLIC_KEY = 1, PROCESSOR_MASK = 0x70, RETARGETABLE = 0x100, WINDOWS_RUNTIME = 0x200,
        DISABLE_JIT_OPTIMIZER = 0x4000, ENABLE_JIT_TRACKING = 0x8000
    } processor = PROCESSOR_MASK;

    /// Flags of a file of an assembly.
    FileAttributes: u32 { CONTAINS_NO_METADATA = 1 };

    /// The visibility of a resource.
    ManifestResourceAttributes: u32 { PUBLIC = 1, PRIVATE = 2 };

    /// Flags of the CLI header (II.25.3.3.1).
    CliFlags: u32 {
        IL_ONLY = 1, REQUIRES_32_BIT = 2, IL_LIBRARY = 4, STRONG_NAME_SIGNED = 8, NATIVE_ENTRY_POINT = 0x10,
        TRACK_DEBUG_DATA = 0x1_0000, PREFERS_32_BIT = 0x2_0000
    };
}

impl TypeAttributes {
    /// Whether the visibility is that of a nested type.
    #[inline]
    pub const fn is_nested(self) -> bool {
        self.visibility().bits() > Self::PUBLIC.bits()
    }
}

/// The `hash_algorithm` of an assembly that hashes its files with SHA-1 (II.23.1.1).
pub const HASH_ALGORITHM_SHA1: u32 = 0x8004;
