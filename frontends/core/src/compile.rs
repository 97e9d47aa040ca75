//! Taking the languages through the phases described in [`crate::Language`].

use std::path::Path;

use bumpalo_herd::Herd;

use crate::tree::Body;
use crate::*;

/// Compiles sources in any of the given languages, of which there must be one at least, into one module.
pub fn compile(languages: &[&dyn Language], input: Input) -> Output {
    // All but extremely deep sources compile on ordinary stacks too.
    let Some(threads) = threads::Threads::for_sources(input.sources) else { return compile_on_pool(languages, input) };
    let output = threads.pool.install(|| compile_on_pool(languages, input));
    release(threads, input.options);
    output
}

fn release<T>(value: T, options: &Options) {
    if options.is_last_job {
        std::mem::forget(value);
    }
}

fn compile_on_pool(languages: &[&dyn Language], input: Input) -> Output {
    let arena = Herd::new();
    let mut c = Compilation::new(input, &arena, languages.iter().map(|language| language.dialect()).collect());
    let image = c.declare_types(languages, input).and_then(|()| {
        c.resolve_hierarchy()?;
        c.complete_declarations();
        let image = codegen::emit(&c, &|method| c.checked_body(method))?;
        c.front_ends.iter().flatten().for_each(|front_end| front_end.check_program(&c));
        Some(image)
    });
    let delay_sign =
        c.assembly_attribute("AssemblyDelaySignAttribute").and_then(|attribute| attribute.argument(0)?.as_bool());
    let diagnostics = c.take_diagnostics();
    let image = image.filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
    let (key, main_file) = (c.key_of_attribute().map(|(key, _)| key), c.entry_point.map(|main| c[main].span.file));
    release(c, input.options);
    release(arena, input.options);
    Output { image, diagnostics, delay_sign, key, main_file }
}

impl<'s> Compilation<'s> {
    /// Phase 1. Gives `None` if errors make it pointless to go on.
    fn declare_types(&mut self, languages: &[&dyn Language], input: Input<'s>) -> Option<()> {
        self.file_languages = self.sources.iter().map(|source| self.language_of(source)).collect();
        self.open_references(input);
        let files: Vec<_> = (0..self.sources.len() as u32).map(FileId).collect();
        for &file in files.iter().filter(|file| self.file_languages[file.0 as usize].is_none()) {
            self.report_problem(Problem::UnknownLanguage, Span::NONE, &[&self.source(file).path]);
        }
        for (index, language) in languages.iter().enumerate() {
            let id = LanguageId(index as u8);
            let own: Vec<_> =
                files.iter().copied().filter(|file| self.file_languages[file.0 as usize] == Some(id)).collect();
            let front_end = (!own.is_empty()).then(|| language.declare_types(self, id, &own));
            self.front_ends.push(front_end);
        }
        self.complete_special_types();
        if !self.has_errors() {
            self.report_all(self.report_missing(self.dialect_at(Span::NONE), Type::OBJECT, Span::NONE));
        }
        (!self.has_errors()).then_some(())
    }

    /// With a single language, every file is in it, whatever its name.
    fn language_of(&self, source: &Source) -> Option<LanguageId> {
        let extension = Path::new(&source.path).extension().unwrap_or_default();
        let claims = |dialect: &&Dialect| {
            self.dialects.len() == 1 || dialect.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
        };
        self.dialects.iter().position(claims).map(|index| LanguageId(index as u8))
    }

    /// Phase 2. Gives `None` for a hierarchy so deep that walking it for each type would take too long.
    fn resolve_hierarchy(&self) -> Option<()> {
        for &def in self.source_types() {
            self.bases(def);
        }
        checks::is_hierarchy_within_limit(self).then_some(())
    }

    /// Phases 3 to 6, and the checks of what they declared.
    fn complete_declarations(&mut self) {
        let mut front_ends = std::mem::take(&mut self.front_ends);
        front_ends.iter_mut().flatten().for_each(|front_end| front_end.declare_members(self));
        front_ends.iter_mut().flatten().for_each(|front_end| front_end.link_members(self));
        self.front_ends = front_ends;
        self.inherit_constraints();
        self.symbols.hierarchy_is_complete = true;

        self.evaluate_constants();
        let attributes: Vec<_> =
            self.front_ends.iter().flatten().flat_map(|front_end| front_end.attributes(self)).collect();
        for (owner, attribute) in attributes {
            self.symbols.attributes.entry(owner).or_default().push(attribute);
        }
        self.public_key = self.public_key.take().or_else(|| self.load_key_of_attribute());
        self.require_friend_keys();
        let mut front_ends = std::mem::take(&mut self.front_ends);
        front_ends.iter_mut().flatten().for_each(|front_end| front_end.infer_signatures(self));
        self.front_ends = front_ends;

        checks::check_declarations(self);
        self.front_ends.iter().flatten().for_each(|front_end| front_end.check_declarations(self));
        self.entry_point = checks::find_entry_point(self);
    }

    fn assembly_attribute(&self, name: &str) -> Option<Attribute> {
        self.find_attributes(AttributeOwner::Assembly, "System.Reflection", name).pop()
    }

    /// The key that an attribute names, and where. An empty name means no key.
    fn key_of_attribute(&self) -> Option<(KeySource, Span)> {
        let named = |class, source: fn(String) -> KeySource| {
            let attribute = self.assembly_attribute(class).filter(|_| self.options.target != Target::Module)?;
            Some((source(attribute.argument(0)?.as_string().filter(|name| !name.is_empty())?), attribute.span))
        };
        named("AssemblyKeyFileAttribute", KeySource::File)
            .or_else(|| named("AssemblyKeyNameAttribute", KeySource::Container))
    }

    fn load_key_of_attribute(&self) -> Option<PublicKey> {
        let (source, span) = self.key_of_attribute()?;
        let (KeySource::File(name) | KeySource::Container(name)) = &source;
        let key = self.options.key_loader.as_ref()?(&source);
        key.map_err(|reason| self.report_problem(Problem::KeyFile, span, &[name, &reason])).ok()
    }

    /// Phase 7 for one method. Gives `None` once there are errors, as nothing will be emitted.
    fn checked_body(&self, method: MethodId) -> Option<Body> {
        let body = match self[method].implementation {
            Implementation::Source(key) => {
                let body = self.front_end_of(self[method].owner)?.bind(self, method, key);
                flow::check(self, method, &body);
                body
            }
            Implementation::Synthesized(what) => self.synthesize(method, what)?,
            Implementation::None | Implementation::Runtime => return None,
        };
        (!self.has_errors()).then_some(body)
    }
}
