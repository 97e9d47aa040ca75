//! The Visual Basic front end: it declares a program's symbols and binds its bodies into the core's typed tree.
//!
//! `declare` takes the syntax apart into symbols, and leaves in the `Program` what is bound later: bodies,
//! initialisers, constants and attributes. `bind` holds the rules for names, conversions, expressions and statements.
//! `runtime` is the Visual Basic source that stands in for `Microsoft.VisualBasic.dll`.

mod bind;
mod declare;
mod problems;
mod program;
mod runtime;

use ferrule_basic_syntax::ast::Primitive;
use ferrule_core::{Case, Compilation, Dialect, FileId, FrontEnd, Language, LanguageId, Type};

/// Visual Basic, as a language that `ferrule_core::compile` can be given.
pub struct Basic;

impl Language for Basic {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn declare_types<'s>(&self, c: &mut Compilation<'s>, id: LanguageId, files: &[FileId]) -> Box<dyn FrontEnd + 's> {
        Box::new(program::Program::new(c, id, files))
    }
}

const CASE: Case = Case::Insensitive;

static DIALECT: Dialect = Dialect {
    extensions: &["vb"],
    case: CASE,
    keyword: |ty| KEYWORD_TYPES.iter().find(|entry| entry.0 == ty).map(|entry| entry.1),
    type_argument_brackets: ["(Of ", ")"],
    array_brackets: ["(", ")"],
    implicit_implementations: false,
    problem_code: problems::code,
};

/// In the order of [`Primitive`].
const KEYWORD_TYPES: [(Type, &str); 16] = [
    (Type::BOOL, "Boolean"),
    (Type::I8, "SByte"),
    (Type::U8, "Byte"),
    (Type::I16, "Short"),
    (Type::U16, "UShort"),
    (Type::I32, "Integer"),
    (Type::U32, "UInteger"),
    (Type::I64, "Long"),
    (Type::U64, "ULong"),
    (Type::DECIMAL, "Decimal"),
    (Type::F32, "Single"),
    (Type::F64, "Double"),
    (Type::DATE_TIME, "Date"),
    (Type::CHAR, "Char"),
    (Type::STRING, "String"),
    (Type::OBJECT, "Object"),
];

fn primitive_type(primitive: Primitive) -> Type {
    KEYWORD_TYPES[primitive as usize].0
}
