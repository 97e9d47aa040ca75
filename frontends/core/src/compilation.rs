//! The state of one compilation. The other modules add its services as methods.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use bumpalo_herd::Herd;

use crate::import::Imports;
use crate::symbols::Symbols;
use crate::{
    Diagnostic, Dialect, FileId, FrontEnd, Input, LanguageId, MethodId, Options, Origin, Problem, PublicKey, Severity,
    Source, Span, TypeDefId,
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
    diagnostics: Mutex<Vec<Diagnostic>>,
    silenced: boxcar::Vec<(Span, Option<u32>)>,
    failed: AtomicBool,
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
            diagnostics: Mutex::default(),
            silenced: boxcar::Vec::new(),
            failed: AtomicBool::new(false),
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

    pub fn report(&self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.failed.store(true, Ordering::Relaxed);
        }
        self.diagnostics.lock().expect("no thread panics while reporting").push(diagnostic);
    }

    pub fn report_all(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    pub fn has_errors(&self) -> bool {
        self.failed.load(Ordering::Relaxed)
    }

    /// Hides one warning, or all of them, within a range of a file.
    pub fn silence_warning(&self, range: Span, number: Option<u32>) {
        self.silenced.push((range, number));
    }

    /// A shared problem in a language's terms, or `None` if that language allows it.
    pub fn problem(&self, dialect: &Dialect, problem: Problem, span: Span, arguments: &[&str]) -> Option<Diagnostic> {
        Some(Diagnostic::new((dialect.problem_code)(problem)?, span, problem.message(arguments)))
    }

    /// Reports a shared problem in the language of the file that `span` lies in.
    pub fn report_problem(&self, problem: Problem, span: Span, arguments: &[&str]) {
        self.report_all(self.problem(self.dialect_at(span), problem, span, arguments));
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

    /// What was reported, in source order, without repeats, after the warning options and pragmas.
    pub(crate) fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = std::mem::take(&mut *self.diagnostics.lock().expect("no thread panics while reporting"));
        diagnostics.retain(|diagnostic| diagnostic.is_error() || !self.is_silenced(diagnostic));
        let policy = &self.options.warnings;
        for Diagnostic { code, .. } in &mut diagnostics {
            let choice = policy.is_error.iter().rev().find(|(number, _)| *number == code.number);
            if choice.map_or(policy.all_are_errors, |&(_, is_error)| is_error) {
                code.severity = Severity::Error;
            }
        }
        diagnostics.sort();
        diagnostics.dedup();
        diagnostics
    }

    fn is_silenced(&self, Diagnostic { span, code, .. }: &Diagnostic) -> bool {
        let policy = &self.options.warnings;
        let covers = |(range, number): &(Span, Option<u32>)| {
            range.file == span.file
                && (range.start..range.end).contains(&span.start)
                && number.is_none_or(|n| n == code.number)
        };
        policy.silence_all
            || policy.silenced.contains(&code.number)
            || self.silenced.iter().any(|(_, entry)| covers(entry))
    }
}
