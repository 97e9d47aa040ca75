//! The state of one compilation. The other modules add its services as methods.

use bumpalo_herd::Herd;

use crate::import::Imports;
use crate::report::Report;
use crate::symbols::Symbols;
use crate::{
    Dialect, FileId, FrontEnd, Input, LanguageId, MethodId, Options, Origin, PublicKey, Source, Span, TypeDefId,
};

/// The symbols of all sources and references, with the services over them.
///
/// It is `Sync`, and covariant in the lifetime of its input, so a binder can hold a `&'a Compilation<'a>`. Services
/// report nothing unless they say so, which lets a binder try a binding and discard it.
pub struct Compilation<'s> {
    pub sources: &'s [Source],
    pub options: &'s Options,
    /// Memory for syntax trees, which lives as long as the sources.
    pub arena: &'s Herd,
    pub(crate) symbols: Symbols,
    pub(crate) imports: Imports,
    pub(crate) dialects: Vec<&'static Dialect>,
    /// `None` for a language without files.
    pub(crate) front_ends: Vec<Option<Box<dyn FrontEnd + 's>>>,
    pub(crate) file_languages: Vec<Option<LanguageId>>,
    pub(crate) entry_point: Option<MethodId>,
    pub(crate) public_key: Option<PublicKey>,
    pub(crate) report: Report,
}

impl<'s> Compilation<'s> {
    pub(crate) fn new(input: Input<'s>, arena: &'s Herd, dialects: Vec<&'static Dialect>) -> Compilation<'s> {
        Compilation {
            sources: input.sources,
            options: input.options,
            arena,
            symbols: Symbols::new(),
            imports: Imports::default(),
            dialects,
            front_ends: Vec::new(),
            file_languages: Vec::new(),
            entry_point: None,
            public_key: input.options.public_key.clone(),
            report: Report::default(),
        }
    }

    pub fn source(&self, file: FileId) -> &'s Source {
        &self.sources[file.0 as usize]
    }

    pub fn entry_point(&self) -> Option<MethodId> {
        self.entry_point
    }

    /// The key given in the options or by an `AssemblyKeyFile` attribute.
    pub fn public_key(&self) -> Option<&PublicKey> {
        self.public_key.as_ref()
    }

    /// The dialect of a place; for no place, that of the first file.
    pub fn dialect_at(&self, span: Span) -> &'static Dialect {
        let language = self.file_languages.get(span.file.0 as usize).or(self.file_languages.first());
        self.dialects[language.copied().flatten().map_or(0, |id| usize::from(id.0))]
    }

    /// The dialect in which a type was written.
    pub fn dialect_of(&self, def: TypeDefId) -> &'static Dialect {
        match self[def].origin {
            Origin::Source { language, .. } => self.dialects[usize::from(language.0)],
            _ => self.dialect_at(Span::NONE),
        }
    }

    pub(crate) fn front_end(&self, language: LanguageId) -> &dyn FrontEnd {
        let front_end = self.front_ends.get(usize::from(language.0)).and_then(Option::as_deref);
        front_end.expect("bases are not asked for in phase 1, nor constants in phases 3 and 4")
    }
}
