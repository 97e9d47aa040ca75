//! What a compilation is given, and what it gives back. The core reads and writes no files.

use ferrule_metadata::Bytes;

use crate::{Diagnostic, FileId, Source};

/// Everything that decides the output.
#[derive(Clone, Copy)]
pub struct Input<'s> {
    pub sources: &'s [Source],
    /// Referenced assemblies.
    pub references: &'s [Reference],
    /// Modules that become files of the assembly being built (`/addmodule`).
    pub added_modules: &'s [ModuleFile],
    pub options: &'s Options,
}

/// The bytes of a PE file.
#[derive(Clone)]
pub struct ModuleFile {
    /// The path, for messages. Its last part is the name in a manifest.
    pub path: String,
    pub bytes: Bytes,
}

/// A referenced assembly.
#[derive(Clone)]
pub struct Reference {
    pub manifest: ModuleFile,
    /// The other modules of a multi-file assembly.
    pub modules: Vec<ModuleFile>,
    /// `/r:Alias=file`: its types are then found only under `Compilation::alias_namespace`.
    pub alias: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Exe,
    WinExe,
    Library,
    Module,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    AnyCpu,
    AnyCpu32BitPreferred,
    X86,
    X64,
    Arm64,
}

/// A managed resource.
#[derive(Clone, Debug)]
pub struct Resource {
    pub name: String,
    pub data: Vec<u8>,
    pub is_public: bool,
    /// For `/linkresource`, the file's name: `data` is then hashed instead of embedded.
    pub linked_file: Option<String>,
}

/// The public half of a strong name. The caller signs the image afterwards.
#[derive(Clone, Debug)]
pub struct PublicKey {
    pub blob: Vec<u8>,
    /// The room to leave for the signature.
    pub signature_size: u32,
}

/// Where a strong-name key is kept.
#[derive(Clone, Debug)]
pub enum KeySource {
    File(String),
    Container(String),
}

/// Reads the key that an `AssemblyKeyFile` or `AssemblyKeyName` attribute names.
pub type KeyLoader = Box<dyn Fn(&KeySource) -> Result<PublicKey, String> + Send + Sync>;

#[derive(Default)]
pub struct Options {
    /// The output's file name, such as `app.exe`. Without its extension it names the assembly.
    pub module_name: String,
    pub target: Target,
    pub platform: Platform,
    /// `/main`: the dotted name of the type that holds the entry point.
    pub main_type: Option<String>,
    /// Each `/define` value as written; a language splits it by its own rules.
    pub defines: Vec<String>,
    pub allow_unsafe: bool,
    /// `/checked` and `/removeintchecks`; `None` leaves the language's default.
    pub check_overflow: Option<bool>,
    pub optimize: bool,
    /// Also write a portable PDB.
    pub debug: bool,
    pub resources: Vec<Resource>,
    /// From `/win32res`, `/win32icon` and `/win32manifest`.
    pub win32_resources: Vec<ferrule_emitter::win32::Resource>,
    pub public_key: Option<PublicKey>,
    pub key_loader: Option<KeyLoader>,
    /// Seconds since 1970, for `AssemblyVersion("1.0.*")`.
    pub clock: u64,
    /// Settings that only some languages read, by flag name, in order: `rootnamespace`, `imports`, `optionstrict`,
    /// `optioninfer`, `optionexplicit`, `optioncompare`. A switch has the value `+` or `-`.
    pub language_settings: Vec<(String, String)>,
    pub warnings: WarningPolicy,
    /// The process ends soon afterwards, so taking the symbols and threads apart would be a waste of time.
    pub is_last_job: bool,
}

impl Options {
    /// The module's name without its extension.
    pub fn assembly_name(&self) -> &str {
        self.module_name.rsplit_once('.').map_or(&self.module_name, |(stem, _)| stem)
    }

    /// Every value given for a language setting.
    pub fn settings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.language_settings.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The last value given for a language setting.
    pub fn setting<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.settings(name).last()
    }
}

/// `/nowarn`, `/warn:0` and `/warnaserror`, by number.
#[derive(Clone, Debug, Default)]
pub struct WarningPolicy {
    pub silence_all: bool,
    pub silenced: Vec<u32>,
    pub all_are_errors: bool,
    /// Exceptions to `all_are_errors`; the last entry for a number decides.
    pub is_error: Vec<(u32, bool)>,
}

/// A compiled module, not yet signed.
pub struct Image {
    pub bytes: Vec<u8>,
    pub pdb: Option<Vec<u8>>,
}

pub struct Output {
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` exactly when there is an error.
    pub image: Option<Image>,
    /// The argument of an `AssemblyDelaySign` attribute.
    pub delay_sign: Option<bool>,
    /// The key that an attribute names.
    pub key: Option<KeySource>,
    /// The source file that holds the entry point.
    pub main_file: Option<FileId>,
}
