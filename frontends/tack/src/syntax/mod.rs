//! Source text to a syntax tree.

pub mod ast;
mod sugar;
lalrpop_util::lalrpop_mod!(
    #[allow(clippy::large_enum_variant, clippy::type_complexity, reason = "generated code")]
    grammar,
    "/syntax/grammar.rs"
);

use ferrule_core::{Compilation, Constant, Diagnostic, FileId, Span};
use lalrpop_util::ParseError;
use logos::Logos;

use crate::Mistake;

/// Types and patterns nest only through brackets and arrows; the binder limits the depth of expressions.
const MAX_BRACKETS: u32 = 200;

#[derive(Clone, Debug, Logos)]
#[logos(skip r"\s+", skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum Token<'s> {
    #[regex("abstract|as|base|class|do|else|end|for|fun|if|in|let|match|member|module|namespace|new|not", priority = 3)]
    #[regex("open|override|raise|rec|then|this|try|type|when|with|_", priority = 3)]
    #[regex(r"[-+*/%^=<>|.,:;()\[\]]|->|<-|<>|<=|>=|&&|\|\||\|>|\.\[")]
    Fixed(&'s str),
    #[regex(r"[\p{L}_][\p{L}\p{Nd}_]*", priority = 1)]
    Name(&'s str),
    #[regex("'[a-z][a-z0-9]*")]
    Variable(&'s str),
    #[token("null", |_| Constant::Null)]
    #[regex("true|false", |lexer| Constant::Bool(lexer.slice() == "true"))]
    #[regex("[0-9]+", |lexer| lexer.slice().parse().ok().map(Constant::I32))]
    #[regex("[0-9]+L", |lexer| lexer.slice().trim_end_matches('L').parse().ok().map(Constant::I64))]
    #[regex(r"[0-9]+\.[0-9]+(e[-+]?[0-9]+)?", |lexer| lexer.slice().parse().ok().filter(is_finite).map(Constant::F64))]
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#, |lexer| unquote(lexer.slice()).as_deref().map(Constant::string))]
    #[regex(r"'([^'\\\r\n]|\\[^\r\n])'", |lexer| character(lexer.slice()))]
    Literal(Constant),
}

fn is_finite(number: &f64) -> bool {
    number.is_finite()
}

fn unquote(quoted: &str) -> Option<String> {
    let (mut rest, mut text) = (quoted[1..quoted.len() - 1].chars(), String::new());
    while let Some(character) = rest.next() {
        text.push(match (character == '\\').then(|| rest.next()).flatten() {
            None => character,
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(plain @ ('\\' | '"' | '\'')) => plain,
            Some(_) => return None,
        });
    }
    Some(text)
}

fn character(quoted: &str) -> Option<Constant> {
    u16::try_from(unquote(quoted)?.chars().next()?).ok().map(Constant::Char)
}

/// Parses a file, or reports its first syntax error.
pub fn parse(c: &Compilation, file: FileId) -> Option<ast::File> {
    let (text, builder, mut depth) = (&c.source(file).text, sugar::Builder { c, file }, 0_u32);
    let tokens = Token::lexer(text).spanned().map(|(token, range)| {
        let (span, written) = (builder.span(range.start, range.end), &text[range.clone()]);
        depth = depth.saturating_add_signed(
            i32::from(matches!(written, "(" | "[" | ".[")) - i32::from(matches!(written, ")" | "]")),
        );
        match token {
            _ if depth > MAX_BRACKETS => Err(Mistake::TooDeep.at(span, "Brackets are nested too deeply")),
            Ok(token) => Ok((range.start, token, range.end)),
            Err(()) => Err(Mistake::Syntax.at(span, describe_bad_token(written))),
        }
    });
    let parsed = grammar::FileParser::new().parse(&builder, tokens);
    parsed.map_err(|error| c.report(describe(error, &builder, text))).ok()
}

fn describe_bad_token(written: &str) -> &'static str {
    match written.chars().next() {
        Some('0'..='9') if written.contains(['.', 'L']) => "This number is too large",
        Some('0'..='9') => "This number is too large; a 'long' is written with an L, as in 5000000000L",
        Some('"' | '\'') => r#"This literal is not closed, or has an escape other than \n, \r, \t, \\, \" and \'"#,
        _ => "This character has no meaning here",
    }
}

fn describe(error: ParseError<usize, Token, Diagnostic>, builder: &sugar::Builder, text: &str) -> Diagnostic {
    let (span, expected): (Span, _) = match error {
        ParseError::User { error } => return error,
        ParseError::UnrecognizedToken { token: (start, _, end), expected } => (builder.span(start, end), expected),
        ParseError::ExtraToken { token: (start, _, end) } => (builder.span(start, end), Vec::new()),
        ParseError::UnrecognizedEof { location, expected } => (builder.span(location, location), expected),
        ParseError::InvalidToken { location } => (builder.span(location, location), Vec::new()),
    };
    let found = match &text[span.start as usize..span.end as usize] {
        "" => "the end of the file".to_owned(),
        written => format!("'{written}'"),
    };
    // Any operator may follow an expression, so the help names only what could end it.
    let mut expected: Vec<_> = expected.iter().map(|token| token.trim_matches('"')).collect();
    if expected.contains(&"fun") {
        expected = vec!["an expression"];
    } else if expected.contains(&"+") {
        expected.retain(|token| [";", ",", ")", "]", "->", "in", "then", "else", "with", "do", "end"].contains(token));
    }
    let quote = |token: &&str| if token.contains(' ') { token.to_string() } else { format!("'{token}'") };
    let expected: Vec<_> = expected.iter().map(quote).collect();
    Mistake::Syntax.at(span, format!("Did not expect {found}")).with_help(format!("expected {}", expected.join(" or ")))
}
