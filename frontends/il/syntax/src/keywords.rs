//! The words of IL assembly that name instructions and types, and those that a name must be quoted not to be.

use ferrule_metadata::{OpCode, Primitive};

/// The directives that name accessors, with their MethodSemantics bits.
pub const ACCESSORS: &[(&str, u16)] =
    &[(".get", 2), (".set", 1), (".other", 4), (".addon", 8), (".removeon", 0x10), (".fire", 0x20)];

/// The attributes of a parameter, with their bits.
pub const PARAM_FLAGS: &[(&str, u16)] = &[("[in]", 1), ("[out]", 2), ("[lcid]", 4), ("[retval]", 8), ("[opt]", 0x10)];

pub(crate) fn param_flag(text: &str) -> u16 {
    PARAM_FLAGS.iter().find(|(word, _)| *word == text).map_or(0, |&(_, bits)| bits)
}

/// An instruction by its name or by one of its aliases.
pub fn opcode(word: &str) -> Option<OpCode> {
    OpCode::from_name(match word {
        "brnull" | "brzero" => "brfalse",
        "brnull.s" | "brzero.s" => "brfalse.s",
        "brinst" => "brtrue",
        "brinst.s" => "brtrue.s",
        "endfault" => "endfinally",
        "ldc.i4.M1" => "ldc.i4.m1",
        "ldind.u8" => "ldind.i8",
        "ldelem.u8" => "ldelem.i8",
        "ldelem.any" => "ldelem",
        "stelem.any" => "stelem",
        other => other,
    })
}

/// A built-in type that is one word.
pub(crate) fn primitive(word: &str) -> Option<Primitive> {
    use Primitive::*;
    Some(match word {
        "void" => Void,
        "bool" => Boolean,
        "char" | "wchar" => Char,
        "int8" => I1,
        "int16" => I2,
        "int32" | "int" => I4,
        "int64" => I8,
        "uint8" => U1,
        "uint16" => U2,
        "uint32" | "uint" => U4,
        "uint64" => U8,
        "float32" => R4,
        "float64" => R8,
        "string" => String,
        "object" => Object,
        "typedref" | "refany" => TypedByRef,
        _ => return None,
    })
}

/// The keywords of VI.C.1 and of later assemblers, in order. Ours reserves few of them, but others reserve all.
const RESERVED: &str = "\
    abstract aggressiveinlining aggressiveoptimization algorithm alignment amd64 ansi any arm arm64 array as assembly \
    assert async at auto autochar beforefieldinit bestfit blob blob_object bstr byreflike bytearray byvalstr callconv \
    callmostderived carray catch cdecl cf charmaperror cil class clsid compilercontrolled const constraint currency \
    custom date decimal default demand deny disablejitoptimizer enablejittracking enum error explicit extends extern \
    false famandassem family famorassem fastcall fault field filetime filter final finally fixed flags float forwarder \
    forwardref fromunmanaged fullorigin handler hidebysig hresult ia64 idispatch iidparam il illegal implements \
    implicitcom implicitres import in inf inheritcheck init initonly instance interface internalcall is iunknown \
    lasterr lcid legacy library linkcheck literal lpstr lpstruct lptstr lpvoid lpwstr managed marshal mdtoken method \
    modopt modreq nan native nested newslot noappdomain noinlining nomachine nomangle nometadata noncasdemand \
    noncasinheritance noncaslinkdemand nooptimization noplatform noprocess not_in_gc_heap notremotable notserialized \
    null nullref objectref off ole on opt optil out permitonly pinned pinvokeimpl prejitdeny prejitgrant preservesig \
    private privatescope property protected public readonly record reqmin reqopt reqrefuse reqsecobj request \
    retainappdomain retargetable retval rtspecialname runtime safearray sealed sequential serializable special \
    specialname static stdcall storage stored_object stream streamed_object strict struct synchronized syschar \
    sysstring tbstr thiscall tls to true type unicode unmanaged unmanagedexp unsigned unused userdefined value \
    valuetype vararg variant vbbyrefstr vector virtual winapi windowsruntime with x86";

/// Every word that some assembler would not take for a name.
pub fn reserved_words() -> impl Iterator<Item = &'static str> {
    RESERVED.split(' ')
}

/// Whether a word names an instruction or a built-in type.
pub fn is_instruction_or_type(word: &str) -> bool {
    opcode(word).is_some()
        || primitive(word).is_some()
        || matches!(word, "tail" | "volatile" | "unaligned" | "constrained" | "no" | "ldc" | "conv")
}
