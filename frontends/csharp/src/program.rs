//! The tables that tie symbols back to their syntax. The keys that the core hands back are indices into them.

use ferrule_core::*;
use ferrule_csharp_syntax::{self as syntax, LineDirective, Parsed, ast};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use crate::resolve::{NamespaceOrType, Opened};

/// What is known once types are declared.
pub struct Program<'a> {
    pub language: LanguageId,
    pub files: Vec<File<'a>>,
    pub scopes: Vec<NamespaceScope<'a>>,
    pub types: Vec<SourceType<'a>>,
}

pub struct File<'a> {
    pub id: FileId,
    pub defines: Vec<String>,
    pub attributes: &'a [ast::Attribute<'a>],
    pub scope: usize,
}

/// A file or a namespace declaration. `namespace A.B` makes two.
pub struct NamespaceScope<'a> {
    /// An index into [`Program::files`].
    pub file: usize,
    pub parent: Option<usize>,
    pub namespace: NamespaceId,
    pub imports: Vec<Import<'a>>,
    /// The position in `imports` of the first directive for each alias.
    pub aliases: FxHashMap<&'a str, usize>,
    /// Set once its directives are resolved, which is before members are declared.
    pub opened: OnceLock<Opened>,
}

impl<'a> NamespaceScope<'a> {
    pub fn new(file: usize, parent: Option<usize>, namespace: NamespaceId) -> Self {
        let (imports, aliases, opened) = Default::default();
        NamespaceScope { file, parent, namespace, imports, aliases, opened }
    }

    pub fn add_import(&mut self, syntax: ast::Using<'a>) {
        if let ast::Using::Alias(alias, _) | ast::Using::ExternAlias(alias) = syntax {
            self.aliases.entry(alias.text).or_insert(self.imports.len());
        }
        self.imports.push(Import { syntax, is_started: false.into(), target: OnceLock::new() });
    }
}

/// A `using` directive. It is resolved on demand, as it may depend on base classes that depend on other directives.
pub struct Import<'a> {
    pub syntax: ast::Using<'a>,
    pub is_started: AtomicBool,
    pub target: OnceLock<NamespaceOrType>,
}

/// The surroundings of a piece of syntax.
#[derive(Clone, Copy)]
pub struct Site {
    /// An index into [`Program::scopes`].
    pub scope: usize,
    pub owner: Option<TypeDefId>,
    pub is_unsafe: bool,
}

pub struct SourceType<'a> {
    pub def: TypeDefId,
    pub parts: Vec<TypePart<'a>>,
    /// Those of all its parts.
    pub modifiers: ast::Modifiers,
}

/// One declaration of a type; only a partial type has several.
#[derive(Clone, Copy)]
pub struct TypePart<'a> {
    pub site: Site,
    pub member: &'a ast::Member<'a>,
    pub syntax: &'a ast::TypeDeclaration<'a>,
}

/// What is known once members are declared.
#[derive(Default)]
pub struct Tables<'a> {
    pub functions: Vec<SourceFunction<'a>>,
    pub constants: Vec<SourceConstant<'a>>,
    pub attributes: Vec<AttributeList<'a>>,
    /// Of each type, in source order.
    pub initializers: FxHashMap<TypeDefId, Vec<FieldInitializer<'a>>>,
    pub backing_fields: FxHashMap<PropertyId, FieldId>,
    /// Each with its interface and its name there.
    pub explicit_implementations: Vec<(Site, MemberId, Type, Name)>,
    pub extern_methods: FxHashSet<MethodId>,
    /// The conditional ones that are checked, but not emitted.
    pub inactive_attributes: OnceLock<FxHashMap<AttributeOwner, Vec<Attribute>>>,
    pub field_uses: crate::warnings::FieldUses,
    pub constructor_chains: crate::constructor_chains::ConstructorChains,
}

pub struct SourceFunction<'a> {
    pub site: Site,
    pub kind: ast::MethodKind<'a>,
    /// The property or event, for an accessor.
    pub accessor_of: Option<MemberId>,
    /// `None` for a constructor that the compiler supplies.
    pub body: Option<ast::Body<'a>>,
    /// Of a partial method, whose callers know the parameters by the names in its other half.
    pub own_params: Option<Box<[Param]>>,
}

pub struct SourceConstant<'a> {
    pub site: Site,
    pub ty: Type,
    pub name: ast::Ident<'a>,
    pub value: ConstantValue<'a>,
}

pub enum ConstantValue<'a> {
    Field(ast::Expr<'a>),
    EnumMember(ast::Expr<'a>),
    /// An enum member without a value: so many places after the last one with a value, or after zero.
    EnumSuccessor(Option<ConstantId>, u32),
    /// With the type parameters of its method.
    DefaultArgument(ast::Expr<'a>, Vec<GenericParamId>),
    BufferLength(ast::Expr<'a>),
}

pub struct AttributeList<'a> {
    pub site: Site,
    pub syntax: &'a [ast::Attribute<'a>],
    /// The targets that may be named here; the first is the default.
    pub targets: Vec<(&'static str, AttributeOwner)>,
}

pub struct FieldInitializer<'a> {
    pub site: Site,
    pub field: FieldId,
    pub value: ast::Expr<'a>,
}

impl Program<'_> {
    /// The directives that apply at a site, innermost first, as a PDB lists them.
    pub fn imports_of(&self, c: &Compilation, site: Site) -> Vec<tree::Import> {
        let scopes = std::iter::successors(Some(&self.scopes[site.scope]), |scope| Some(&self.scopes[scope.parent?]));
        let describe = |import: &Import| {
            let alias = match import.syntax {
                ast::Using::Alias(alias, _) => Some(c.name(alias.text)),
                ast::Using::ExternAlias(_) => return None,
                _ => None,
            };
            Some(match *import.target.get()? {
                NamespaceOrType::Namespace(namespace) => tree::Import::Namespace(alias, namespace),
                NamespaceOrType::Type(ty) => tree::Import::Type(alias, ty),
            })
        };
        scopes.flat_map(|scope| &scope.imports).filter_map(describe).collect()
    }
}

/// Parses files in parallel, and reports their syntax errors.
pub fn parse_files<'a>(c: &Compilation<'a>, files: &[FileId]) -> Vec<(FileId, Parsed<'a>)> {
    let symbols = c.options.defines.iter().flat_map(|list| list.split([';', ',']));
    let defines: Vec<String> = symbols.map(|symbol| symbol.trim().to_owned()).collect();
    let parse = |&file: &FileId| {
        let parsed = syntax::parse(&c.source(file).text, &defines, c.arena);
        let lines = parsed.directives.lines.iter().cloned();
        c.source(file).renumber(
            lines
                .map(|LineDirective { offset, line, path, hides }| Renumbering { offset, line, path, hides })
                .collect(),
        );
        report(c, file, &parsed);
        (file, parsed)
    };
    files.par_iter().map(parse).collect()
}

fn report(c: &Compilation, file: FileId, parsed: &Parsed) {
    c.report_all(parsed.problems.iter().map(|problem| {
        let code = if problem.is_warning { Code::warning } else { Code::error }("CS", problem.code.into());
        Diagnostic::new(code, Span::new(file, problem.span.start, problem.span.end), &problem.message)
    }));
    for pragma in &parsed.directives.warning_pragmas {
        let all = pragma.codes.is_empty().then_some(None);
        for number in pragma.codes.iter().map(|&code| Some(code.into())).chain(all) {
            c.switch_warning(file, pragma.offset, number, pragma.disables);
        }
    }
}
