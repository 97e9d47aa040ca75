//! The syntax of IL assembly (ECMA-335 Partition II and VI.C): text in, a tree out. It knows no tables or tokens.

mod actions;
pub mod ast;
pub mod keywords;
mod lexer;
mod skim;
mod text;

pub use text::{Error, Include, Text};

use ast::{Item, Span, Unparsed};
use lalrpop_util::{ParseError, lalrpop_mod};
use lexer::Lexer;

lalrpop_mod!(
    #[allow(clippy::all, reason = "generated")]
    grammar
);

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

/// Parses a file whose first byte has the position `base`, or gives its first error.
pub fn parse(text: &str, base: u32) -> Result<Vec<Item<'_>>, SyntaxError> {
    items(Lexer::new(text, base), text, base)
}

/// Parses a file but for the bodies of its methods. Its error may be the echo of one in a body, which [`parse`] finds.
pub fn parse_declarations(text: &str, base: u32) -> Result<Vec<Item<'_>>, SyntaxError> {
    items(Lexer::new(text, base).skipping_bodies(), text, base)
}

/// Parses a body that [`parse_declarations`] left.
pub fn parse_body<'s>(body: &Unparsed<'s>) -> Result<Vec<Item<'s>>, SyntaxError> {
    items(Lexer::new(body.text, body.base).inside_body(), body.text, body.base)
}

fn items<'s>(lexer: Lexer<'s>, text: &str, base: u32) -> Result<Vec<Item<'s>>, SyntaxError> {
    let unexpected = |what: &str, start, end, expected: Vec<String>| {
        let mut message = format!("unexpected {what}");
        if (1..=8).contains(&expected.len()) {
            let expected: Vec<_> = expected
                .iter()
                .filter(|token| !token.contains("skipped"))
                .map(|token| describe(token.trim_matches('"')))
                .collect();
            message += &format!("; expected {}", expected.join(" or "));
        }
        SyntaxError { span: Span { start, end }, message }
    };
    let quote = |start: u32, end: u32| {
        format!("'{}'", text[(start - base) as usize..(end - base) as usize].lines().next().unwrap_or_default())
    };
    grammar::FileParser::new().parse(lexer).map_err(|error| match error {
        ParseError::User { error } => error,
        ParseError::UnrecognizedToken { token: (start, _, end), expected } => {
            unexpected(&quote(start, end), start, end, expected)
        }
        ParseError::ExtraToken { token: (start, _, end) } => unexpected(&quote(start, end), start, end, Vec::new()),
        ParseError::UnrecognizedEof { location, expected } => unexpected("end of file", location, location, expected),
        ParseError::InvalidToken { location } => unexpected("text", location, location, Vec::new()),
    })
}

/// The grammar's classes of token start with an article; the rest are spelled as they are written.
fn describe(token: &str) -> String {
    if token.contains(' ') { token.to_owned() } else { format!("'{token}'") }
}

/// Reads a decimal or hexadecimal number whose magnitude fits in 64 bits.
pub fn parse_integer(text: &str) -> Option<i128> {
    let digits = text.trim_start_matches('-');
    let hexadecimal = digits.strip_prefix("0x").or(digits.strip_prefix("0X"));
    let magnitude =
        i128::from(hexadecimal.map_or_else(|| digits.parse(), |digits| u64::from_str_radix(digits, 16)).ok()?);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}
