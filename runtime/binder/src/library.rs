//! The names that mean the runtime's own class library, which never comes from disk.

use ferrule_metadata::{AssemblyFlags, AssemblyName, PublicKeyToken};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Library {
    Mscorlib,
    System,
    SystemCore,
    SystemXml,
    /// A contract such as `netstandard` or `System.Runtime`, whose types are to be sought in all of the others.
    Facade,
}

/// The tokens under which the platform's assemblies and contracts are published.
const PLATFORM_TOKENS: [u64; 5] =
    [0xb77a_5c56_1934_e089, 0xb03f_5f7f_11d5_0a3a, 0xcc7b_13ff_cd2d_dd51, 0x7cec_85d7_bea7_798e, 0x31bf_3856_ad36_4e35];

/// The contracts that hold no code on the .NET Framework, less their `System.` prefix. Packages that do hold code,
/// such as `System.Memory` or `System.Collections.Immutable`, bind like any other assembly.
const FACADES: &str = "AppContext Collections Collections.Concurrent Collections.NonGeneric Collections.Specialized \
    ComponentModel ComponentModel.EventBasedAsync ComponentModel.Primitives ComponentModel.TypeConverter Console \
    Diagnostics.Contracts Diagnostics.Debug Diagnostics.FileVersionInfo Diagnostics.Process Diagnostics.StackTrace \
    Diagnostics.TextWriterTraceListener Diagnostics.Tools Diagnostics.TraceSource Diagnostics.Tracing Dynamic.Runtime \
    Globalization Globalization.Calendars Globalization.Extensions IO IO.FileSystem IO.FileSystem.DriveInfo \
    IO.FileSystem.Primitives IO.FileSystem.Watcher IO.MemoryMappedFiles IO.Pipes IO.UnmanagedMemoryStream Linq \
    Linq.Expressions Linq.Parallel Linq.Queryable Net.Primitives Net.Requests Net.Sockets ObjectModel Private.CoreLib \
    Private.Uri Reflection Reflection.Emit Reflection.Emit.ILGeneration Reflection.Emit.Lightweight \
    Reflection.Extensions Reflection.Primitives Resources.Reader Resources.ResourceManager Resources.Writer Runtime \
    Runtime.CompilerServices.VisualC Runtime.Extensions Runtime.Handles Runtime.InteropServices \
    Runtime.InteropServices.RuntimeInformation Runtime.Numerics Runtime.Serialization.Formatters \
    Runtime.Serialization.Primitives Security.Claims Security.Cryptography.Algorithms Security.Cryptography.Csp \
    Security.Cryptography.Encoding Security.Cryptography.Primitives Security.Principal Security.SecureString \
    Text.Encoding Text.Encoding.Extensions Text.RegularExpressions Threading Threading.Overlapped Threading.Tasks \
    Threading.Tasks.Parallel Threading.Thread Threading.ThreadPool Threading.Timer ValueTuple Xml.ReaderWriter \
    Xml.XPath Xml.XmlDocument Xml.XmlSerializer";

impl Library {
    /// The assemblies that really exist.
    pub const ASSEMBLIES: [Library; 4] = [Library::Mscorlib, Library::System, Library::SystemCore, Library::SystemXml];

    /// The part of the library that a name of any version means, if it means one.
    pub fn of(name: &AssemblyName) -> Option<Library> {
        let simple = name.name.as_str();
        let real = Library::ASSEMBLIES.into_iter().find(|library| library.name().eq_ignore_ascii_case(simple));
        real.or_else(|| {
            let may_be_platform = has_platform_token(name)
                || name.token == PublicKeyToken::Unspecified
                || name.flags.contains(AssemblyFlags::RETARGETABLE);
            (may_be_platform && is_facade(simple)).then_some(Library::Facade)
        })
    }

    /// The simple name.
    pub fn name(self) -> &'static str {
        match self {
            Library::Mscorlib => "mscorlib",
            Library::System => "System",
            Library::SystemCore => "System.Core",
            Library::SystemXml => "System.Xml",
            Library::Facade => "netstandard",
        }
    }
}

pub(crate) fn has_platform_token(name: &AssemblyName) -> bool {
    name.token.bytes().is_some_and(|token| PLATFORM_TOKENS.contains(&u64::from_be_bytes(token)))
}

fn is_facade(name: &str) -> bool {
    match name.split_once('.') {
        Some((prefix, rest)) => {
            prefix.eq_ignore_ascii_case("System") && FACADES.split(' ').any(|facade| facade.eq_ignore_ascii_case(rest))
        }
        None => name.eq_ignore_ascii_case(Library::Facade.name()),
    }
}
