//! The Visual Basic files of one compilation, and what the core asks of them in each phase.

use std::sync::OnceLock;

use ferrule_basic_syntax::{self as syntax, Definitions, SyntaxError, ast};
use ferrule_core::tree::Body;
use ferrule_core::*;
use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::bind::{Binder, Imports};
use crate::declare::{self, BodyKind, Members, SourceType};
use crate::runtime::{self, Usage};

/// What every file imports, as with the classic compiler's default response file.
const DEFAULT_IMPORTS: [&str; 3] = ["System", "Microsoft.VisualBasic", "System.Linq"];

pub struct Program<'s> {
    pub language: LanguageId,
    /// The user's files, the embedded runtime, and one for each clause of `/imports`.
    pub files: Vec<File<'s>>,
    pub project_imports: OnceLock<Imports>,
    /// The namespace that `/rootnamespace` names.
    pub root: NamespaceId,
    pub types: Vec<SourceType>,
    pub members: Members,
    pub usage: Usage,
    /// Which constructor each one calls with `Me.New`.
    pub constructor_calls: Mutex<FxHashMap<MethodId, MethodId>>,
}

pub struct File<'s> {
    /// That of `Span::NONE`, unless the user wrote the file.
    pub id: FileId,
    pub role: Role,
    pub source: &'s str,
    pub options: FileOptions,
    pub switches: syntax::Switches,
    pub imports: Vec<ast::Import>,
    pub resolved_imports: OnceLock<Imports>,
    pub attributes: Vec<ast::Attribute>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    User,
    Runtime,
    ProjectImport,
}

/// A file's `Option` statements, completed from the command line.
#[derive(Clone, Copy)]
pub struct FileOptions {
    pub strict: bool,
    pub explicit: bool,
    pub infer: bool,
    pub compare_text: bool,
}

/// Where a piece of syntax stands, which decides what its names mean.
#[derive(Clone, Copy)]
pub struct Scope {
    /// An index into [`Program::files`].
    pub file: u32,
    pub namespace: NamespaceId,
    pub def: Option<TypeDefId>,
}

impl<'s> Program<'s> {
    /// Parses the files and declares their namespaces and types.
    pub fn new(c: &mut Compilation<'s>, language: LanguageId, ids: &[FileId]) -> Self {
        let (files, project_imports, types, members, usage, constructor_calls) = Default::default();
        let mut program = Program {
            language,
            files,
            project_imports,
            root: root_namespace(c),
            types,
            members,
            usage,
            constructor_calls,
        };
        let definitions = definitions(c);
        let user = ids.iter().map(|&id| (id, Role::User, c.source(id).text.as_str()));
        let embedded = runtime::SOURCES.iter().map(|&source| (Span::NONE.file, Role::Runtime, source));
        let sources: Vec<_> = user.chain(embedded).collect();
        let parse = |&(_, role, source): &(FileId, Role, &str)| match role {
            Role::User => syntax::parse(source, &definitions),
            _ => syntax::parse_outline(source, &definitions),
        };
        let trees: Vec<_> = sources.par_iter().map(parse).collect();
        let mut declarations = Vec::new();
        for ((id, role, source), tree) in sources.into_iter().zip(trees) {
            let mut tree = tree.unwrap_or_else(|errors| {
                c.report_all(errors.into_iter().map(|error| diagnostic(id, error)));
                ast::File::default()
            });
            for &(position, number, is_off) in &tree.switches.warnings {
                c.switch_warning(id, position, number, is_off);
            }
            if !tree.switches.external_sources.is_empty() {
                c.source(id).renumber(renumberings(&tree));
            }
            declarations.push(std::mem::take(&mut tree.members));
            program.files.push(File::new(c.options, id, role, source, tree));
        }
        program.add_project_imports(c);
        program.types = declare::types(c, &program, declarations);
        program
    }

    fn add_project_imports(&mut self, c: &Compilation<'s>) {
        for clause in DEFAULT_IMPORTS.into_iter().chain(c.options.settings("imports").flat_map(split_imports)) {
            match syntax::parse_import(clause) {
                Ok(import) => {
                    let tree = ast::File { imports: vec![import], ..ast::File::default() };
                    self.files.push(File::new(c.options, Span::NONE.file, Role::ProjectImport, clause, tree));
                }
                Err(error) => c.report(flag_error("imports", clause, error)),
            }
        }
    }
}

/// In a file with `#ExternalSource`, the debugger stops nowhere else.
fn renumberings(tree: &ast::File) -> Vec<Renumbering> {
    let plain = |offset, hides| Renumbering { offset, line: None, path: None, hides };
    let sections = tree.switches.external_sources.iter().flat_map(|(range, file, line)| {
        let start = Renumbering { offset: range.start, line: Some(*line), path: Some(file.clone()), hides: false };
        [start, plain(range.end, false), plain(range.end, true)]
    });
    std::iter::once(plain(0, true)).chain(sections).collect()
}

impl<'s> File<'s> {
    fn new(options: &Options, id: FileId, role: Role, source: &'s str, tree: ast::File) -> Self {
        let setting = |name| options.setting(name).filter(|_| role == Role::User);
        let switch = |name, default| setting(name).map_or(default, |value| value == "+");
        let written = tree.options;
        let compares_text = setting("optioncompare").is_some_and(|value| value.eq_ignore_ascii_case("text"));
        let options = FileOptions {
            strict: written.strict.unwrap_or(switch("optionstrict", false)),
            explicit: written.explicit.unwrap_or(switch("optionexplicit", true)),
            infer: written.infer.unwrap_or(switch("optioninfer", true)),
            compare_text: written.compare_text.unwrap_or(compares_text),
        };
        let ast::File { imports, attributes, switches, .. } = tree;
        File { id, role, source, options, switches, imports, resolved_imports: OnceLock::new(), attributes }
    }

    pub fn span(&self, span: ast::Span) -> Span {
        if self.role == Role::User { Span::new(self.id, span.start, span.end) } else { Span::NONE }
    }

    pub fn text(&self, name: ast::Ident) -> &'s str {
        name.span.text(self.source)
    }
}

fn root_namespace(c: &mut Compilation) -> NamespaceId {
    let segments = c.options.setting("rootnamespace").into_iter().flat_map(|name| name.split_terminator('.'));
    segments.fold(NamespaceId::GLOBAL, |outer, name| {
        c.declare_namespace(outer, c.name(name.trim_matches(['[', ']'])), crate::CASE)
    })
}

/// The constants that the compiler defines, and those of `/define`.
fn definitions(c: &Compilation) -> Definitions {
    let target = format!("{:?}", c.options.target).to_lowercase();
    let predefined = format!("VBC_VER=14.0,TARGET=\"{target}\"");
    let mut definitions = Definitions::default();
    for list in std::iter::once(&predefined).chain(&c.options.defines) {
        // Build scripts quote the whole list, and escape the quotes of strings inside it.
        let unquoted = list.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(list);
        if let Err(error) = definitions.define(&unquoted.replace("\\\"", "\"")) {
            c.report(flag_error("define", list, error));
        }
    }
    definitions
}

/// Splits at the commas outside type argument lists.
fn split_imports(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    list.split(is_separator).filter(|clause| !clause.trim().is_empty())
}

fn diagnostic(file: FileId, error: SyntaxError) -> Diagnostic {
    let (prefix, digits) = error.code.split_at(2);
    let code = Code::error(prefix, digits.parse().unwrap_or_default());
    Diagnostic::new(code, Span::new(file, error.span.start, error.span.end), error.message)
}

fn flag_error(flag: &str, value: &str, error: SyntaxError) -> Diagnostic {
    let message = format!("in /{flag}:{value}: {}", error.message);
    diagnostic(Span::NONE.file, SyntaxError { message, span: ast::Span::default(), ..error })
}

impl FrontEnd for Program<'_> {
    fn bases(&self, c: &Compilation, _def: TypeDefId, key: u32) -> Bases {
        declare::bases(c, self, &self.types[key as usize])
    }

    fn declare_members(&mut self, c: &Compilation) {
        let syntax = self.types.iter_mut().map(SourceType::take_members).collect();
        self.members = declare::members(c, self, syntax);
    }

    fn link_members(&mut self, c: &Compilation) {
        declare::link_implementations(c, self);
    }

    fn evaluate(&self, c: &Compilation, key: u32) -> Option<Constant> {
        let constant = &self.members.constants[key as usize];
        Binder::new(c, self, constant.scope).evaluate(constant)
    }

    fn attributes(&self, c: &Compilation) -> Vec<(AttributeOwner, Attribute)> {
        crate::bind::attributes(c, self)
    }

    fn check_declarations(&self, c: &Compilation) {
        declare::check(c, self);
    }

    fn bind(&self, c: &Compilation, method: MethodId, key: u32) -> Body {
        let body = &self.members.bodies[key as usize];
        let mut binder = Binder::new(c, self, body.scope);
        match body.kind {
            // The statements of the embedded runtime are parsed only when a program needs them.
            BodyKind::Written { ref body, block, name, is_iterator } if binder.file.role == Role::Runtime => {
                let statements =
                    syntax::parse_body(binder.file.source, body).expect("the embedded runtime is well formed");
                binder.body(
                    method,
                    &BodyKind::Written { body: ast::Body { statements, ..*body }, block, name, is_iterator },
                )
            }
            ref kind => binder.body(method, kind),
        }
    }

    fn is_needed(&self, c: &Compilation, def: TypeDefId) -> bool {
        self.usage.closure(c, self).types.contains(&def)
    }

    fn is_method_needed(&self, c: &Compilation, method: MethodId) -> bool {
        self.usage.closure(c, self).methods.contains(&method)
    }
}
