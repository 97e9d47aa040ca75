//! What a language gives to the core: its syntax and its binding rules.
//!
//! [`compile`](crate::compile) takes every language through each phase before any starts the next, which is why the
//! files of one assembly may refer to each other across languages.
//!
//! | Phase | Call | May rely on |
//! |---|---|---|
//! | 1 | [`Language::declare_types`] | nothing |
//! | 2 | [`FrontEnd::bases`], on demand | namespaces, types, other types' bases |
//! | 3 | [`FrontEnd::declare_members`] | all bases |
//! | 4 | [`FrontEnd::link_members`] | all members and constraints |
//! | 5 | [`FrontEnd::evaluate`], on demand; [`FrontEnd::attributes`] | other constants |
//! | 6 | [`FrontEnd::infer_signatures`] | all constants and attributes |
//! | 7 | [`FrontEnd::bind`], in parallel | everything |

use crate::tree::Body;
use crate::{
    Attribute, AttributeOwner, Bases, Case, Code, Compilation, Constant, FileId, MethodId, Problem, Type, TypeDefId,
};

/// A language's position among those of a compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LanguageId(pub(crate) u8);

/// How the shared services speak a language. Keep one in a `static`.
pub struct Dialect {
    /// Source file extensions, without the dot.
    pub extensions: &'static [&'static str],
    pub case: Case,
    /// The keyword for a type, such as `int`.
    pub keyword: fn(Type) -> Option<&'static str>,
    /// What stands around type arguments: `["<", ">"]` or `["(Of ", ")"]`.
    pub type_argument_brackets: [&'static str; 2],
    pub array_brackets: [&'static str; 2],
    /// Whether a public method implements the interface methods that it matches, without saying so.
    pub implicit_implementations: bool,
    /// The code under which a shared check reports, or `None` if the language allows what it found.
    pub problem_code: fn(Problem) -> Option<Code>,
}

pub trait Language: Sync {
    fn dialect(&self) -> &'static Dialect;

    /// Parses `files` and declares their namespaces and types. The result may borrow the sources' text.
    /// If any language reports an error here, such as a syntax error, the compilation stops after this phase.
    fn declare_types<'s>(&self, c: &mut Compilation<'s>, id: LanguageId, files: &[FileId]) -> Box<dyn FrontEnd + 's>;
}

/// A language's files during one compilation. A `key` is a number of the language's own choosing, usually an index
/// into its table of syntax, that it put into a symbol when declaring it.
pub trait FrontEnd: Send + Sync {
    /// Binds a type's base class, interfaces and underlying type. Called once per type, on one thread, and possibly
    /// from inside another call of it; `Compilation::bases` of a type still in progress gives no bases.
    fn bases(&self, c: &Compilation, def: TypeDefId, key: u32) -> Bases;

    /// Gives each generic parameter its constraints and each type its members. Constants cannot be evaluated yet.
    fn declare_members(&mut self, c: &Compilation);

    /// Binds what names other members, such as explicit interface implementations. Constants cannot be evaluated yet.
    fn link_members(&mut self, _c: &Compilation) {}

    /// Evaluates a constant made by `Compilation::defer_constant`, or reports why not. Called once, on one thread.
    fn evaluate(&self, _c: &Compilation, _key: u32) -> Option<Constant> {
        None
    }

    /// Binds every attribute, in source order. The core checks their usage, and the code generator turns
    /// pseudo-attributes into flags and tables.
    fn attributes(&self, _c: &Compilation) -> Vec<(AttributeOwner, Attribute)> {
        Vec::new()
    }

    /// Completes the members whose types follow from their bodies. They were declared with `Type::ERROR` in those
    /// places, and this is the one phase that may change a definition: `c[method].ret.ty = inferred`.
    fn infer_signatures(&mut self, _c: &mut Compilation) {}

    /// Makes the language's own checks of declarations, once attributes are known.
    fn check_declarations(&self, _c: &Compilation) {}

    /// Binds the body of a method declared with `Implementation::Source(key)`. A constructor's body includes the field
    /// initialisers (also those of decimal and date constants) and the call of the base constructor.
    /// The core runs flow analysis on the result.
    fn bind(&self, c: &Compilation, method: MethodId, key: u32) -> Body;

    /// Makes the checks that need to have seen every body. It is not called after an error.
    fn check_program(&self, _c: &Compilation) {}

    /// Whether to emit a type, asked after all other bodies are bound. Only types flagged `TypeFlags::ON_DEMAND` are
    /// asked about: helpers that a language embeds in the programs that use them.
    fn is_needed(&self, _c: &Compilation, _def: TypeDefId) -> bool {
        true
    }

    /// Whether to emit a method of an on-demand type that is needed.
    fn is_method_needed(&self, _c: &Compilation, _method: MethodId) -> bool {
        true
    }
}
