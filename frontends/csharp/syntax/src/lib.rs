//! C# source text to a syntax tree. This crate knows no symbols.
//!
//! Text becomes tokens (`lexer`, with `preprocessor`), one pass settles what LALR(1) cannot (`marking`), and the
//! grammar builds the tree in an arena. Query expressions leave as the method calls that they stand for.

pub mod ast;
mod build;
mod lexer;
mod literal;
mod marking;
mod newer;
mod preprocessor;
mod query;
mod recovery;
mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, reason = "generated code")]
    grammar
);

use ast::{CompilationUnit, Span};
use bumpalo_herd::Herd;
pub use preprocessor::{Directives, LineDirective, WarningPragma};

/// An error or warning, with the number that Roslyn gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub code: u16,
    pub span: Span,
    pub message: String,
    pub is_warning: bool,
}

impl Problem {
    fn error(code: u16, span: Span, message: impl Into<String>) -> Self {
        Problem { code, span, message: message.into(), is_warning: false }
    }
}

/// The code of errors about valid C# that is outside our subset.
pub const NOT_SUPPORTED: u16 = 8370;

/// All that is learnt from one file.
pub struct Parsed<'a> {
    /// Empty if the file is not grammatical.
    pub unit: CompilationUnit<'a>,
    pub directives: Directives,
    pub problems: Vec<Problem>,
}

/// Parses one file of less than 4 GB, with the conditional symbols `defines` set.
pub fn parse<'a>(text: &'a str, defines: &[String], arena: &'a Herd) -> Parsed<'a> {
    let mut problems = Vec::new();
    let (tokens, directives) = lexer::tokenize(text, defines, &mut problems);
    let mut unit = CompilationUnit::default();
    if problems.iter().all(|problem| problem.is_warning || !lexer::loses_tokens(problem)) {
        match marking::mark(text, tokens) {
            Ok(tokens) => match build::run_grammar(text, &tokens, arena) {
                Ok((tree, found)) => {
                    unit = tree;
                    problems.extend(found);
                }
                Err(stop) => problems.extend(recovery::explain(text, tokens, stop)),
            },
            Err(problem) => problems.push(problem),
        }
    }
    Parsed { unit, directives, problems }
}
