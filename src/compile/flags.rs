//! The flags of the compilers.

use crate::flags::Flag;

pub const COMMON: &[Flag] = &[
    Flag::value(&["out"], "FILE", "The file to write"),
    Flag::value(&["target", "t"], "exe|winexe|library|module", "The kind of output (default: exe)"),
    Flag::value(&["reference", "r"], "[ALIAS=]FILES", "Assemblies to reference"),
    Flag::value(&["lib", "libpath"], "FOLDERS", "More folders to look for references and modules in"),
    Flag::value(&["addmodule"], "FILES", "Modules that become files of this assembly"),
    Flag::value(&["recurse"], "PATTERN", "Compile the matching files in a folder and all folders below it"),
    Flag::value(&["resource", "res"], "FILE[,NAME[,public|private]]", "Embed a resource"),
    Flag::value(&["linkresource", "linkres"], "FILE[,NAME[,public|private]]", "Name a resource that stays a file"),
    Flag::value(&["win32res", "win32resource"], "FILE", "Embed a compiled Win32 resource file"),
    Flag::value(&["win32icon"], "FILE", "Embed an icon"),
    Flag::value(&["win32manifest"], "FILE", "Embed an application manifest"),
    Flag::value(&["main", "m"], "TYPE", "The type that holds the entry point"),
    Flag::value(&["define", "d"], "SYMBOLS", "Symbols for conditional compilation"),
    Flag::switch(&["optimize", "o"], "Leave out what only a debugger needs"),
    Flag::optional(&["debug"], "KIND", "Write a portable PDB, whatever the kind"),
    Flag::value(&["platform"], "CPU", "anycpu (the default), anycpu32bitpreferred, x86, x64 or arm64"),
    Flag::value(&["keyfile"], "FILE", "Give the assembly a strong name"),
    Flag::value(&["keycontainer"], "NAME", "The same, with a key installed by sn -i"),
    Flag::switch(&["delaysign"], "Use only the public key, and leave room for the signature"),
    Flag::switch(&["nostdlib"], "Reference none of the built-in class library"),
    Flag::switch(&["noconfig"], "Of the built-in class library, reference only mscorlib"),
    Flag::CODE_PAGE,
    Flag::optional(&["nowarn"], "CODES", "Hide these warnings, or all"),
    Flag::value(&["warn", "w"], "LEVEL", "0 hides all warnings"),
    Flag::optional(&["warnaserror"], "CODES", "Treat these warnings, or all, as errors"),
    Flag::value(&["depfile"], "FILE", "Write the inputs as a rule for Make or Ninja"),
    Flag::value(&["doc"], "FILE", ""),
    Flag::switch(&["publicsign"], ""),
];

pub const CSHARP: &[Flag] = &[
    Flag::switch(&["unsafe"], "C#: allow pointers"),
    Flag::switch(&["checked"], "C#: check integer arithmetic for overflow"),
];

pub const BASIC: &[Flag] = &[
    Flag::value(&["rootnamespace"], "NAME", "Visual Basic: the namespace around all declarations"),
    Flag::value(&["imports"], "NAMESPACES", "Visual Basic: imports for every file"),
    Flag::optional(&["optionstrict"], "custom", "Visual Basic: the default of Option Strict"),
    Flag::switch(&["optionexplicit"], "Visual Basic: the default of Option Explicit"),
    Flag::switch(&["optioninfer"], "Visual Basic: the default of Option Infer"),
    Flag::value(&["optioncompare"], "binary|text", "Visual Basic: the default of Option Compare"),
    Flag::switch(&["removeintchecks"], "Visual Basic: do not check integer arithmetic for overflow"),
    Flag::value(&["sdkpath"], "FOLDER", "Visual Basic: take mscorlib and System from this folder"),
    Flag::optional(&["vbruntime"], "FILE", ""),
    Flag::switch(&["vbruntime*"], ""),
    Flag::switch(&["quiet"], ""),
    Flag::switch(&["verbose"], ""),
];

/// Flags that build scripts pass and that change nothing here.
pub const IGNORED: &[Flag] = &[
    Flag::switch(&["nologo"], ""),
    Flag::switch(&["deterministic"], ""),
    Flag::switch(&["errorendlocation"], ""),
    Flag::switch(&["fullpaths"], ""),
    Flag::switch(&["highentropyva"], ""),
    Flag::switch(&["nowin32manifest"], ""),
    Flag::switch(&["parallel"], ""),
    Flag::switch(&["utf8output"], ""),
    Flag::optional(&["shared"], "PIPE", ""),
    Flag::value(&["baseaddress"], "ADDRESS", ""),
    Flag::value(&["checksumalgorithm"], "NAME", ""),
    Flag::value(&["errorreport"], "MODE", ""),
    Flag::value(&["filealign"], "SIZE", ""),
    Flag::value(&["langversion"], "VERSION", ""),
    Flag::value(&["preferreduilang"], "CULTURE", ""),
    Flag::value(&["runtimemetadataversion"], "VERSION", ""),
    Flag::value(&["subsystemversion"], "VERSION", ""),
];
