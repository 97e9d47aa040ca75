//! Text to tokens. `logos` finds where each starts; quoted text, comments and directives are finished by hand.

use crate::ast::Span;
use crate::preprocessor::{Directives, Preprocessor};
use crate::token::{Kind, Token};
use crate::{Problem, literal};
use logos::Logos;

const UNCLOSED_COMMENT: u16 = 1035;
const NEWLINE_IN_CONSTANT: u16 = 1010;
const UNCLOSED_STRING: u16 = 1039;
const UNCLOSED_HOLE: u16 = 8076;
const TOO_DEEP: u16 = 8078;
const MAX_NESTED_STRINGS: usize = 200;

/// Whether the tokens are too damaged by this fault for the grammar to say anything new.
pub fn loses_tokens(problem: &Problem) -> bool {
    matches!(
        problem.code,
        UNCLOSED_COMMENT | NEWLINE_IN_CONSTANT | UNCLOSED_STRING | UNCLOSED_HOLE | TOO_DEEP | 1027 | 1056
    )
}

pub fn tokenize(source: &str, defines: &[String], problems: &mut Vec<Problem>) -> (Vec<Token>, Directives) {
    let tokens = Vec::with_capacity(source.len() / 5);
    let mut lexer = Lexer { source, position: 0, tokens, problems, nested_strings: 0 };
    let mut preprocessor = Preprocessor::new(source, defines);
    while let Some(token) = lexer.next() {
        if token.kind != Kind::Directive {
            lexer.push(token);
            continue;
        }
        let before = source[..token.span.start as usize].trim_end_matches(is_blank);
        if !before.is_empty() && !before.ends_with(is_newline) {
            let message = "Preprocessor directives must appear as the first non-whitespace character on a line";
            lexer.problems.push(Problem::error(1040, token.span, message));
        }
        lexer.position = preprocessor.run(token.span.start as usize, !lexer.tokens.is_empty(), lexer.problems);
    }
    (lexer.tokens, preprocessor.finish(lexer.problems))
}

pub fn is_newline(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn is_blank(character: char) -> bool {
    (character.is_whitespace() || character == '\u{FEFF}') && !is_newline(character)
}

/// Where the line that holds `position` ends.
pub fn line_end(source: &str, position: usize) -> usize {
    source[position..].find(is_newline).map_or(source.len(), |length| position + length)
}

struct Lexer<'a> {
    source: &'a str,
    position: usize,
    tokens: Vec<Token>,
    problems: &'a mut Vec<Problem>,
    nested_strings: usize,
}

impl Lexer<'_> {
    /// The next token that is not a comment. Of an interpolated string, only the opening quote.
    fn next(&mut self) -> Option<Token> {
        loop {
            let mut scanner = Kind::lexer(&self.source[self.position..]);
            let scanned = scanner.next()?;
            let start = self.position + scanner.span().start;
            self.position += scanner.span().end;
            let kind = match scanned {
                Ok(Kind::LineComment) => {
                    self.position = line_end(self.source, self.position);
                    None
                }
                Ok(Kind::BlockComment) => {
                    self.skip_comment(start);
                    None
                }
                Ok(kind @ (Kind::String | Kind::Character)) => self.finish_quoted(start).then_some(kind),
                Ok(kind) => Some(if self.extend_word(start) { Kind::Identifier } else { kind }),
                Err(()) => self.unusual_start(start),
            };
            if let Some(kind) = kind {
                return Some(Token { kind, span: Span::of(start..self.position) });
            }
        }
    }

    fn push(&mut self, token: Token) {
        self.tokens.push(token);
        if token.kind == Kind::InterpolationStart {
            self.nested_strings += 1;
            if self.nested_strings > MAX_NESTED_STRINGS {
                self.give_up(TOO_DEEP, token.span, "Interpolated strings are nested too deeply");
            }
            self.interpolated_string(token);
            self.nested_strings -= 1;
        }
    }

    fn push_from(&mut self, start: usize, kind: Kind) {
        self.tokens.push(Token { kind, span: Span::of(start..self.position) });
    }

    /// Reports a fault after which the rest of the file cannot be told apart.
    fn give_up(&mut self, code: u16, span: Span, message: &str) {
        if self.problems.last().is_none_or(|last| !matches!(last.code, TOO_DEEP | UNCLOSED_HOLE | UNCLOSED_STRING)) {
            self.problems.push(Problem::error(code, span, message));
        }
        self.position = self.source.len();
    }

    fn rest(&self) -> &[u8] {
        &self.source.as_bytes()[self.position..]
    }

    fn skip_comment(&mut self, start: usize) {
        match self.source[self.position..].find("*/") {
            Some(length) => self.position += length + 2,
            None => self.give_up(UNCLOSED_COMMENT, Span::of(start..start + 2), "End-of-file found, '*/' expected"),
        }
    }

    /// The character here, which may be written as an escape, and its length.
    fn word_character(&self) -> Option<(char, usize)> {
        let text = &self.source[self.position..];
        if text.starts_with("\\u") || text.starts_with("\\U") {
            let (value, length) = literal::escape(&text[1..])?;
            return Some((char::from_u32(value)?, length + 1));
        }
        text.chars().next().map(|character| (character, character.len_utf8()))
    }

    /// Takes in escapes and letters outside ASCII after a word, and says whether there were any.
    fn extend_word(&mut self, start: usize) -> bool {
        let may_continue = self.rest().first().is_some_and(|&byte| byte == b'\\' || !byte.is_ascii());
        let first = self.source.as_bytes()[start];
        may_continue && (first.is_ascii_alphabetic() || matches!(first, b'_' | b'@')) && self.take_word()
    }

    fn take_word(&mut self) -> bool {
        let start = self.position;
        while let Some((character, length)) = self.word_character()
            && (unicode_ident::is_xid_continue(character) || literal::is_formatting(character))
        {
            self.position += length;
        }
        self.position > start
    }

    /// Handles what `logos` does not know: white space and identifiers that start outside ASCII.
    fn unusual_start(&mut self, start: usize) -> Option<Kind> {
        self.position = start + usize::from(self.source[start..].starts_with('@'));
        if self.word_character().is_some_and(|(first, _)| first == '_' || unicode_ident::is_xid_start(first)) {
            self.take_word();
            return Some(Kind::Identifier);
        }
        let character = self.source[start..].chars().next()?;
        self.position = start + character.len_utf8();
        if !is_blank(character) && !is_newline(character) {
            let (span, message) =
                (Span::of(start..self.position), format!("Unexpected character '{}'", character.escape_debug()));
            // One such report is enough for a file that is not text.
            self.give_up(1056, span, &message);
        }
        None
    }

    /// Moves to the closing quote, or the first of `also`; returns it, or nothing at the end of the line or file.
    fn scan_quoted(&mut self, quote: u8, is_verbatim: bool, also: &[u8]) -> Option<u8> {
        loop {
            self.position += match *self.rest() {
                [] => return None,
                [b'\n' | b'\r', ..] if !is_verbatim => return None,
                [b'\\', b'\\' | b'"' | b'\'', ..] if !is_verbatim => 2,
                [b'"', b'"', ..] if is_verbatim => 2,
                [byte, ..] if byte == quote || also.contains(&byte) => return Some(byte),
                _ => 1,
            };
        }
    }

    fn finish_quoted(&mut self, start: usize) -> bool {
        let is_verbatim = self.source.as_bytes()[start] == b'@';
        let is_closed = self.scan_quoted(self.source.as_bytes()[self.position - 1], is_verbatim, &[]).is_some();
        if is_closed {
            self.position += 1;
        } else {
            self.report_unclosed(Span::of(start..start + 1), is_verbatim);
        }
        is_closed
    }

    fn report_unclosed(&mut self, span: Span, is_verbatim: bool) {
        if is_verbatim || self.rest().is_empty() {
            self.give_up(UNCLOSED_STRING, span, "Unterminated string literal");
        } else {
            self.problems.push(Problem::error(NEWLINE_IN_CONSTANT, span, "Newline in constant"));
        }
    }

    fn interpolated_string(&mut self, opening: Token) {
        let is_verbatim = opening.span.text(self.source).contains('@');
        let mut start = self.position;
        while let Some(found) = self.scan_quoted(b'"', is_verbatim, b"{}") {
            if found != b'"' && self.rest().get(1) == Some(&found) {
                self.position += 2;
                continue;
            }
            if self.position > start {
                self.push_from(start, Kind::Text(is_verbatim));
            }
            self.position += 1;
            match found {
                b'"' => return self.push_from(self.position - 1, Kind::InterpolationEnd),
                b'{' => self.hole(is_verbatim),
                _ => {
                    let message = "A '}' character must be escaped (by doubling) in an interpolated string";
                    self.problems.push(Problem::error(8086, Span::of(self.position - 1..self.position), message));
                }
            }
            start = self.position;
        }
        self.report_unclosed(opening.span, is_verbatim);
    }

    fn hole(&mut self, is_verbatim: bool) {
        let opening = Span::of(self.position - 1..self.position);
        self.tokens.push(Token { kind: Kind::OpenHole, span: opening });
        let mut depth = 0usize;
        while let Some(token) = self.next() {
            match token.kind {
                Kind::CloseBrace if depth == 0 => return self.tokens.push(Token { kind: Kind::CloseHole, ..token }),
                Kind::Colon if depth == 0 => {
                    let start = self.position;
                    if self.scan_quoted(b'"', is_verbatim, b"}") != Some(b'}') {
                        break;
                    }
                    self.push_from(start, Kind::Format(is_verbatim));
                    continue;
                }
                kind if kind.opens() => depth += 1,
                kind if kind.closes() => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.push(token);
        }
        self.give_up(
            UNCLOSED_HOLE,
            opening,
            "Missing close delimiter '}' for interpolated expression started with '{'",
        );
    }
}
