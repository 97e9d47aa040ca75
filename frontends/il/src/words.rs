//! The keywords for attribute bits (II.23.1), in the order in which they are written.

use ferrule_il_syntax::parse_integer;

/// Each keyword with its bits, and the mask of the field that they lie in, or 0 if they stand alone. A keyword whose
/// bits an earlier one has is a synonym, and is only read.
pub struct Words(&'static [(&'static str, u32, u32)]);

impl Words {
    /// `flags` with one more keyword, or `None` if it is not one of these.
    pub fn apply(&self, flags: u32, word: &str) -> Option<u32> {
        if let Some(number) = word.strip_prefix("flags") {
            return Some(flags | parse_integer(number.trim_matches(['(', ')', ' ']))? as u32);
        }
        let &(_, bits, mask) =
            self.0.iter().find(|(own, ..)| own.bytes().eq(word.bytes().filter(|&byte| byte != b' ')))?;
        Some(flags & !mask | bits)
    }

    /// Appends the keywords of `flags`, each followed by a space. Bits without one come first, as `flags(...)`.
    pub fn write(&self, flags: u32, out: &mut String) {
        let (start, mut seen) = (out.len(), 0);
        for &(word, bits, mask) in self.0 {
            let mask = mask | bits;
            if flags & mask == bits && mask & !seen != 0 {
                seen |= mask;
                out.extend([
                    word.strip_prefix("nested").map_or("", |_| "nested "),
                    word.trim_start_matches("nested"),
                    " ",
                ]);
            }
        }
        if flags & !seen != 0 {
            out.insert_str(start, &format!("flags({:#x}) ", flags & !seen));
        }
    }
}

/// `nested public` is looked up as `nestedpublic`.
#[rustfmt::skip]
pub const TYPE: Words = Words(&[
    ("interface", 0x20, 0), ("private", 0, 7), ("public", 1, 7), ("nestedpublic", 2, 7), ("nestedprivate", 3, 7),
    ("nestedfamily", 4, 7), ("nestedassembly", 5, 7), ("nestedfamandassem", 6, 7), ("nestedfamorassem", 7, 7),
    ("abstract", 0x80, 0), ("auto", 0, 0x18), ("sequential", 8, 0x18), ("explicit", 0x10, 0x18), ("ansi", 0, 0x3_0000),
    ("unicode", 0x1_0000, 0x3_0000), ("autochar", 0x2_0000, 0x3_0000), ("import", 0x1000, 0),
    ("serializable", 0x2000, 0), ("windowsruntime", 0x4000, 0), ("sealed", 0x100, 0), ("beforefieldinit", 0x10_0000, 0),
    ("specialname", 0x400, 0), ("rtspecialname", 0x800, 0),
]);

#[rustfmt::skip]
pub const EXPORTED_TYPE: Words = Words(&[
    ("public", 1, 7), ("nestedpublic", 2, 7), ("nestedprivate", 3, 7), ("nestedfamily", 4, 7), ("nestedassembly", 5, 7),
    ("nestedfamandassem", 6, 7), ("nestedfamorassem", 7, 7), ("forwarder", 0x20_0000, 0), ("private", 0, 0),
]);

#[rustfmt::skip]
pub const FIELD: Words = Words(&[
    ("privatescope", 0, 7), ("private", 1, 7), ("famandassem", 2, 7), ("assembly", 3, 7), ("family", 4, 7),
    ("famorassem", 5, 7), ("public", 6, 7), ("compilercontrolled", 0, 7), ("static", 0x10, 0), ("initonly", 0x20, 0),
    ("literal", 0x40, 0), ("notserialized", 0x80, 0), ("specialname", 0x200, 0), ("rtspecialname", 0x400, 0),
]);

#[rustfmt::skip]
pub const METHOD: Words = Words(&[
    ("privatescope", 0, 7), ("private", 1, 7), ("famandassem", 2, 7), ("assembly", 3, 7), ("family", 4, 7),
    ("famorassem", 5, 7), ("public", 6, 7), ("compilercontrolled", 0, 7), ("hidebysig", 0x80, 0), ("newslot", 0x100, 0),
    ("specialname", 0x800, 0), ("rtspecialname", 0x1000, 0), ("static", 0x10, 0), ("abstract", 0x400, 0),
    ("strict", 0x200, 0), ("virtual", 0x40, 0), ("final", 0x20, 0), ("unmanagedexp", 8, 0), ("reqsecobj", 0x8000, 0),
]);

#[rustfmt::skip]
pub const IMPLEMENTATION: Words = Words(&[
    ("cil", 0, 3), ("native", 1, 3), ("optil", 2, 3), ("runtime", 3, 3), ("il", 0, 3), ("managed", 0, 4),
    ("unmanaged", 4, 4), ("forwardref", 0x10, 0), ("preservesig", 0x80, 0), ("internalcall", 0x1000, 0),
    ("synchronized", 0x20, 0), ("noinlining", 8, 0), ("aggressiveinlining", 0x100, 0), ("nooptimization", 0x40, 0),
    ("aggressiveoptimization", 0x200, 0), ("async", 0x2000, 0), ("ole", 0x80, 0), ("aggressive-inlining", 0x100, 0),
    ("agressive-inlining", 0x100, 0),
]);

#[rustfmt::skip]
pub const PINVOKE: Words = Words(&[
    ("nomangle", 1, 0), ("ansi", 2, 6), ("unicode", 4, 6), ("autochar", 6, 6), ("lasterr", 0x40, 0),
    ("winapi", 0x100, 0x700), ("cdecl", 0x200, 0x700), ("stdcall", 0x300, 0x700), ("thiscall", 0x400, 0x700),
    ("fastcall", 0x500, 0x700), ("bestfit:on", 0x10, 0x30), ("bestfit:off", 0x20, 0x30),
    ("charmaperror:on", 0x1000, 0x3000), ("charmaperror:off", 0x2000, 0x3000),
]);

/// Of properties and events.
pub const ASSOCIATION: Words = Words(&[("specialname", 0x200, 0), ("rtspecialname", 0x400, 0)]);

#[rustfmt::skip]
pub const GENERIC_PARAM: Words = Words(&[
    ("+", 1, 0), ("-", 2, 0), ("class", 4, 0), ("valuetype", 8, 0), (".ctor", 0x10, 0), ("byreflike", 0x20, 0),
]);

#[rustfmt::skip]
pub const ASSEMBLY: Words = Words(&[
    ("retargetable", 0x100, 0), ("windowsruntime", 0x200, 0), ("cil", 0x10, 0x70), ("x86", 0x20, 0x70),
    ("ia64", 0x30, 0x70), ("amd64", 0x40, 0x70), ("arm", 0x50, 0x70), ("arm64", 0x60, 0x70), ("noplatform", 0x70, 0x70),
    ("legacy", 0, 0), ("library", 0, 0), ("noappdomain", 0, 0), ("noprocess", 0, 0), ("nomachine", 0, 0),
]);

pub const FILE: Words = Words(&[("nometadata", 1, 0)]);

pub const RESOURCE: Words = Words(&[("public", 1, 7), ("private", 2, 7)]);

/// The security actions, from 1.
#[rustfmt::skip]
pub const SECURITY_ACTIONS: [&str; 15] = [
    "request", "demand", "assert", "deny", "permitonly", "linkcheck", "inheritcheck", "reqmin", "reqopt", "reqrefuse",
    "prejitgrant", "prejitdeny", "noncasdemand", "noncaslinkdemand", "noncasinheritance",
];

/// What tells apart the members of one name and signature that are `privatescope`; a token follows it.
pub const PRIVATE_SCOPE: &str = "$PST";
