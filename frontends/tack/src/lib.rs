//! Tack: a small language in the ML manner, built on the public API of `ferrule_core` alone.
//!
//! `syntax` parses, `declare` makes the symbols, `infer` completes their signatures from their bodies, and `bind`
//! turns those into the core's typed tree. `docs/new-language.md` walks through it.

mod bind;
mod declare;
mod infer;
mod syntax;

use ferrule_core::{
    Case, Code, Compilation, Diagnostic, Dialect, FileId, FrontEnd, Language, LanguageId, Problem, Span, Type,
};

/// The Tack language, for `ferrule_core::compile`.
pub struct Tack;

impl Language for Tack {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn declare_types<'s>(&self, c: &mut Compilation<'s>, id: LanguageId, files: &[FileId]) -> Box<dyn FrontEnd + 's> {
        Box::new(declare::Program::new(c, id, files))
    }
}

static DIALECT: Dialect = Dialect {
    extensions: &["tack"],
    case: Case::Sensitive,
    keyword: |ty| KEYWORD_TYPES.iter().find(|entry| entry.1 == ty).map(|entry| entry.0),
    type_argument_brackets: ["[", "]"],
    array_brackets: ["[", "]"],
    implicit_implementations: true,
    problem_code,
};

const KEYWORD_TYPES: [(&str, Type); 9] = [
    ("unit", Type::VOID),
    ("bool", Type::BOOL),
    ("char", Type::CHAR),
    ("byte", Type::U8),
    ("int", Type::I32),
    ("long", Type::I64),
    ("float", Type::F64),
    ("string", Type::STRING),
    ("obj", Type::OBJECT),
];

/// The number is that of the code, as in `TK0003`; `docs/tack.md` lists them.
#[derive(Clone, Copy)]
enum Mistake {
    Syntax = 1,
    UnknownName = 2,
    Mismatch = 3,
    CannotInfer = 4,
    NoOverload = 5,
    Misuse = 6,
    Immutable = 7,
    IncompleteMatch = 8,
    TooDeep = 9,
    Duplicate = 10,
    Inheritance = 11,
    Declaration = 12,
    Assembly = 13,
}

impl Mistake {
    fn code(self) -> Code {
        let make = if matches!(self, Mistake::IncompleteMatch) { Code::warning } else { Code::error };
        make("TK", self as u32)
    }

    fn at(self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.code(), span, message)
    }
}

fn problem_code(problem: Problem) -> Option<Code> {
    use Problem::*;
    let mistake = match problem {
        // Every binding has a value and every expression gives one, so flow analysis has nothing to add.
        UnassignedLocal | UnassignedValueLocal | UnreachableCode | UnusedLocal | UnusedCatchVariable | UnreadLocal
        | HidesMember => return None,
        // Tack has no warnings.
        WeakReference => return None,
        DuplicateType | DuplicateTypeParam | DuplicateMember | DuplicateSignature | DuplicateParam => {
            Mistake::Duplicate
        }
        CircularBase
        | SealedBase
        | StaticBase
        | SpecialBase
        | NothingToOverride
        | OverrideOfNonVirtual
        | OverrideOfSealed
        | OverrideChangesReturn
        | OverrideChangesType
        | HidesVirtual
        | HidesAbstract
        | AbstractUnimplemented
        | InterfaceUnimplemented
        | ImplementationReturnDiffers => Mistake::Inheritance,
        DamagedReference | NotAnAssembly | NotAModule | UnreferencedAssembly | MissingType | MissingMember | Emit
        | KeyFile | ModulePlatform | UnknownLanguage | NoEntryPoint | SeveralEntryPoints | MainTypeNotFound
        | MainTypeWithoutMain => Mistake::Assembly,
        _ => Mistake::Declaration,
    };
    Some(mistake.code())
}
