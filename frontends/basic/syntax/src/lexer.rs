//! Source text to tokens, without comments and without the lines that directives switch off.

use crate::SyntaxError;
use crate::ast::Span;
use crate::directives::{Definitions, Directives, Switches};
use crate::token::{Lexeme, Token, keyword};
use logos::Logos;

pub fn lex(source: &str, definitions: &Definitions) -> (Vec<Lexeme>, Switches, Vec<SyntaxError>) {
    let mut lexer = Lexer::new(source);
    let mut directives = Directives::new(source, definitions);
    loop {
        let start = lexer.tokens.len();
        let more = lexer.line();
        if lexer.tokens.get(start).is_some_and(|first| first.token == Token::Hash) {
            directives.apply(&lexer.tokens[start..]);
            lexer.tokens.truncate(start);
            if !directives.is_active() {
                lexer.skip_to_directive();
            }
        }
        if !more {
            let (switches, errors) = directives.finish();
            return (lexer.tokens, switches, errors);
        }
    }
}

/// The tokens of a piece of a command line.
pub fn lex_fragment(source: &str) -> Vec<Lexeme> {
    lex_range(source, Span::new(0, source.len() as u32))
}

/// The tokens of a range that has no directives.
pub fn lex_range(source: &str, range: Span) -> Vec<Lexeme> {
    let mut lexer = Lexer { logos: Token::lexer(&source[..range.end as usize]), tokens: Vec::new(), holes: Vec::new() };
    lexer.logos.bump(range.start as usize);
    while lexer.line() {}
    lexer.tokens
}

struct Lexer<'a> {
    logos: logos::Lexer<'a, Token>,
    tokens: Vec<Lexeme>,
    /// For each open hole of an interpolated string, how many brackets are open inside it.
    holes: Vec<u32>,
}

impl<'a> Lexer<'a> {
    fn new(source: &'a str) -> Self {
        Lexer { logos: Token::lexer(source), tokens: Vec::with_capacity(source.len() / 5), holes: Vec::new() }
    }

    /// Reads up to and including a line break, and says whether there was one.
    fn line(&mut self) -> bool {
        while let Some(token) = self.logos.next() {
            match token.unwrap_or(Token::Invalid) {
                Token::Identifier => self.word(),
                Token::Newline => {
                    self.push(Token::Newline);
                    self.holes.clear();
                    return true;
                }
                Token::InterpolationStart => {
                    self.push(Token::InterpolationStart);
                    self.interpolated_text();
                }
                token if !self.holes.is_empty() => self.token_in_hole(token),
                token => self.push(token),
            }
        }
        false
    }

    fn push(&mut self, token: Token) {
        let range = self.logos.span();
        self.tokens.push(Lexeme { token, span: Span::new(range.start as u32, range.end as u32) });
    }

    /// Makes a token of the next `length` bytes.
    fn take(&mut self, token: Token, length: usize) {
        let start = self.logos.span().end as u32;
        self.logos.bump(length);
        self.tokens.push(Lexeme { token, span: Span::new(start, start + length as u32) });
    }

    fn length_before(&self, stops: &[char]) -> usize {
        let rest = self.logos.remainder();
        rest.find(stops).unwrap_or(rest.len())
    }

    fn word(&mut self) {
        let is_member = self.tokens.last().is_some_and(|last| matches!(last.token, Token::Dot | Token::Bang));
        match keyword(self.logos.slice()) {
            Some(Token::Rem) if !is_member => self.logos.bump(self.length_before(&['\r', '\n'])),
            Some(token) if !is_member => self.push(token),
            _ => {
                // `a!` is a Single, but `a!b` is a dictionary access.
                let starts_name = |next: char| next.is_alphabetic() || matches!(next, '_' | '[');
                if self.logos.remainder().strip_prefix('!').is_some_and(|rest| !rest.starts_with(starts_name)) {
                    self.logos.bump(1);
                }
                self.push(Token::Identifier);
            }
        }
    }

    /// Reads up to the next hole or the closing quote.
    fn interpolated_text(&mut self) {
        let rest = self.logos.remainder().as_bytes();
        let mut length = 0;
        let stop = loop {
            match rest[length..] {
                [b'"', b'"', ..] | [b'{', b'{', ..] | [b'}', b'}', ..] => length += 2,
                [b'"', ..] => break Token::InterpolationEnd,
                [b'{', ..] => break Token::OpenBrace,
                [b'}', ..] => break Token::Invalid,
                [] => return self.take(Token::Invalid, length),
                _ => length += 1,
            }
        };
        self.take(Token::InterpolationText, length);
        self.take(stop, 1);
        if stop == Token::OpenBrace {
            self.holes.push(0);
        }
    }

    fn token_in_hole(&mut self, token: Token) {
        let Some(depth) = self.holes.last_mut() else { return };
        match (token, *depth) {
            (Token::Colon, 0) => return self.take(Token::InterpolationFormat, self.length_before(&['}', '"'])),
            (Token::CloseBrace, 0) => {
                self.holes.pop();
                self.push(token);
                return self.interpolated_text();
            }
            (Token::Open | Token::OpenBrace, _) => *depth += 1,
            (Token::Close | Token::CloseBrace, 1..) => *depth -= 1,
            _ => {}
        }
        self.push(token);
    }

    /// Skips whole lines until one starts with `#`. They need not be Visual Basic.
    fn skip_to_directive(&mut self) {
        let lines = self.logos.remainder().split_inclusive(['\r', '\n']);
        self.logos.bump(lines.take_while(|line| !line.trim_start().starts_with('#')).map(str::len).sum());
    }
}
