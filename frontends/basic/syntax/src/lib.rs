//! Visual Basic source text to syntax trees. This crate knows no symbols.
//!
//! The language is made of lines, and so is the parser:
//!
//! 1. `lexer` makes tokens, and drops the lines that `directives` switch off.
//! 2. `prepare` joins continued lines and settles what each contextual keyword is.
//! 3. The LALR(1) grammar reads one statement or declaration header at a time.
//! 4. `parser` nests those lines into blocks. A bad line therefore costs one error, and an unclosed block is reported
//!    where it opens.

pub mod ast;
mod build;
mod directives;
mod lexer;
mod literal;
mod parser;
mod prepare;
#[cfg(test)]
mod tests;
mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar
);

pub use directives::{Definitions, Switches};

use ast::{Block, Body, File, Import, Span};
use parser::{Bodies, Parser};

/// The code of errors that name a part of Visual Basic which Ferrule leaves out.
pub const UNSUPPORTED: &str = "FR0001";

/// A mistake in the source text.
#[derive(Debug, Clone, PartialEq)]
pub struct SyntaxError {
    /// Roslyn's code for the same mistake, such as `BC30081`.
    pub code: &'static str,
    pub message: String,
    pub span: Span,
}

impl SyntaxError {
    fn new(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        SyntaxError { code, message: message.into(), span }
    }
}

/// Parses a source file, or gives all of its independent syntax errors.
pub fn parse(source: &str, definitions: &Definitions) -> Result<File, Vec<SyntaxError>> {
    parse_file(source, definitions, Bodies::Parsed)
}

/// As [`parse`], but leaves the statements of each method to [`parse_body`]. They must have no multi-line lambdas.
pub fn parse_outline(source: &str, definitions: &Definitions) -> Result<File, Vec<SyntaxError>> {
    parse_file(source, definitions, Bodies::Skipped)
}

/// Parses the statements that [`parse_outline`] skipped.
pub fn parse_body(source: &str, body: &Body) -> Result<Block, Vec<SyntaxError>> {
    let tokens = lexer::lex_range(source, Span::new(body.start, body.end.start));
    let mut errors = Vec::new();
    let block = Parser::new(source, &prepare::prepare(source, tokens), &mut errors).statements();
    if errors.is_empty() { Ok(block) } else { Err(errors) }
}

fn parse_file(source: &str, definitions: &Definitions, bodies: Bodies) -> Result<File, Vec<SyntaxError>> {
    let (tokens, switches, mut errors) = lexer::lex(source, definitions);
    let file = Parser::new(source, &prepare::prepare(source, tokens), &mut errors).file(bodies);
    errors.sort_by_key(|error| error.span.start);
    if errors.is_empty() { Ok(File { switches, ..file }) } else { Err(errors) }
}

/// Parses one clause of the `/imports` flag, such as `System.Text` or `Names = System.Collections.ArrayList`.
pub fn parse_import(source: &str) -> Result<Import, SyntaxError> {
    match parser::fragment(source, token::Token::StartImport, lexer::lex_fragment(source))? {
        build::Line::Import(import) => Ok(import),
        _ => unreachable!("the start token selects the kind of line"),
    }
}
