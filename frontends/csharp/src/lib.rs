//! The C# front end: declarations (`declare`), type and namespace names (`resolve`), and bodies (`bind`).
//! All that C# shares with other languages, before and after binding, is in `ferrule_core`.

/// Reports the error `CS<code>` through a resolver or binder, with a formatted message.
macro_rules! error {
    ($reporter:expr, $code:expr, $place:expr, $($message:tt)+) => {{
        let (code, place, message) = ($code, $place, format!($($message)+));
        $reporter.error(code, place, message)
    }};
}

mod bind;
mod constructor_chains;
mod declare;
mod problems;
mod program;
mod resolve;
mod warnings;

use ferrule_core::tree::Body;
use ferrule_core::*;
use program::{Program, Tables};

/// The C# language, for `ferrule_core::compile`.
pub struct CSharp;

static DIALECT: Dialect = Dialect {
    extensions: &["cs"],
    case: Case::Sensitive,
    keyword: resolve::keyword,
    type_argument_brackets: ["<", ">"],
    array_brackets: ["[", "]"],
    implicit_implementations: true,
    problem_code: problems::code,
};

impl Language for CSharp {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn declare_types<'s>(&self, c: &mut Compilation<'s>, id: LanguageId, files: &[FileId]) -> Box<dyn FrontEnd + 's> {
        let parsed = program::parse_files(c, files);
        Box::new(Files { program: declare::types(c, id, parsed), tables: Tables::default() })
    }
}

struct Files<'s> {
    program: Program<'s>,
    tables: Tables<'s>,
}

impl FrontEnd for Files<'_> {
    fn bases(&self, c: &Compilation, _: TypeDefId, key: u32) -> Bases {
        declare::bases(c, &self.program, key)
    }

    fn declare_members(&mut self, c: &Compilation) {
        self.tables = declare::members(c, &self.program);
    }

    fn link_members(&mut self, c: &Compilation) {
        declare::link_explicit_implementations(c, &self.program, &self.tables);
    }

    fn evaluate(&self, c: &Compilation, key: u32) -> Option<Constant> {
        bind::constant(c, &self.program, &self.tables, &self.tables.constants[key as usize])
    }

    fn attributes(&self, c: &Compilation) -> Vec<(AttributeOwner, Attribute)> {
        bind::attributes(c, &self.program, &self.tables)
    }

    fn check_declarations(&self, c: &Compilation) {
        declare::check_signatures(c, &self.program, &self.tables);
    }

    fn bind(&self, c: &Compilation, method: MethodId, key: u32) -> Body {
        bind::body(c, &self.program, &self.tables, method, &self.tables.functions[key as usize])
    }

    fn check_program(&self, c: &Compilation) {
        self.tables.constructor_chains.report_cycles(c);
        self.tables.field_uses.report(c, &self.program);
    }
}
