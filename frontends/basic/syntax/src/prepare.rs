//! The pass between lexer and grammar, which lets the grammar decide everything on one token of lookahead.

use crate::ast::{AttributeTarget, Modifier, Span};
use crate::token::{Lexeme, Token};

/// Joins continued lines, fuses two-word tokens and promotes contextual keywords. The result ends in `EndOfFile`.
pub fn prepare(source: &str, mut tokens: Vec<Lexeme>) -> Vec<Lexeme> {
    let end = tokens.last().map_or(0, |last| last.span.end);
    tokens.push(Lexeme { token: Token::EndOfFile, span: Span::new(end, end) });
    let mut pass = Pass { source, previous: Token::Newline, brackets: Vec::new(), in_file_attribute: false };
    let (mut read, mut written) = (0, 0);
    while read < tokens.len() {
        let (token, count) = pass.next(&tokens[read..]);
        if let Some(token) = token {
            tokens[written] = Lexeme { token, span: tokens[read].span.to(tokens[read + count - 1].span) };
            written += 1;
            pass.note(token);
        }
        read += count;
    }
    tokens.truncate(written);
    tokens
}

struct Pass<'a> {
    source: &'a str,
    previous: Token,
    /// For each open bracket, whether it is the brace of `With {`.
    brackets: Vec<bool>,
    /// An attribute of the assembly is a line of its own; any other continues into its declaration.
    in_file_attribute: bool,
}

impl Pass<'_> {
    /// The token to put out, if any, and how many tokens of `rest` it replaces.
    fn next(&self, rest: &[Lexeme]) -> (Option<Token>, usize) {
        let at = |index: usize| rest.get(index).map_or(Token::EndOfFile, |lexeme| lexeme.token);
        let names_target = || {
            at(1) == Token::Colon
                && (self.previous == Token::Less || self.previous == Token::Comma && self.in_file_attribute)
        };
        let token = match at(0) {
            Token::Newline => {
                let count = rest.iter().take_while(|lexeme| lexeme.token == Token::Newline).count();
                return ((!self.continues_to(at(count))).then_some(Token::Newline), count);
            }
            Token::End if at(1).block().is_some() => return (at(1).block().map(Token::EndBlock), 2),
            Token::Open if at(1) == Token::Of => return (Some(Token::OpenOf), 2),
            Token::Open if (at(1), at(2)) == (Token::Newline, Token::Of) => return (Some(Token::OpenOf), 3),
            Token::Module if names_target() => return (Some(Token::Target(AttributeTarget::Module)), 2),
            Token::Identifier if names_target() && self.spells(rest[0], "Assembly") => {
                return (Some(Token::Target(AttributeTarget::Assembly)), 2);
            }
            _ if at(1) == Token::ColonEquals && rest[0].span.text(self.source).starts_with(char::is_alphabetic) => {
                Token::Identifier
            }
            Token::Identifier => self.contextual(rest[0], at(1), at(2)),
            Token::Dot if self.starts_field() && at(2) == Token::Equals => Token::FieldDot,
            Token::Using if at(1) == Token::Identifier && matches!(at(2), Token::As | Token::Equals | Token::Comma) => {
                Token::UsingVariables
            }
            token => token,
        };
        (Some(token), 1)
    }

    fn note(&mut self, token: Token) {
        match token {
            Token::Open | Token::OpenOf => self.brackets.push(false),
            Token::OpenBrace => self.brackets.push(self.previous == Token::With),
            Token::Close | Token::CloseBrace => drop(self.brackets.pop()),
            Token::Target(_) => self.in_file_attribute = true,
            Token::Newline => self.in_file_attribute = false,
            _ => {}
        }
        self.previous = token;
    }

    /// Whether a line break before `next` is an implicit continuation.
    fn continues_to(&self, next: Token) -> bool {
        use Token::*;
        match (self.previous, next) {
            (_, EndBlock(_) | End | EndOfFile) => false,
            (Greater, _) => !self.in_file_attribute,
            (Comma | Open | OpenOf | OpenBrace | Dot | ColonEquals | Equals | Less | Plus | Minus, _) => true,
            (Binary(_) | Comparison(_) | Compound(_) | Is | IsNot | In | From, _) => true,
            (_, Close | CloseBrace | Greater) | (With, OpenBrace) => true,
            _ => false,
        }
    }

    fn starts_field(&self) -> bool {
        matches!(self.previous, Token::OpenBrace | Token::Comma | Token::Key) && self.brackets.last() == Some(&true)
    }

    fn spells(&self, lexeme: Lexeme, word: &str) -> bool {
        lexeme.span.text(self.source).eq_ignore_ascii_case(word)
    }

    fn contextual(&self, word: Lexeme, next: Token, after: Token) -> Token {
        use Token::*;
        let is = |keyword| self.spells(word, keyword);
        match (self.previous, next) {
            (Dot, _) => Identifier,
            (Do | Loop, _) if is("Until") => Until,
            (ReDim, Identifier | Me | MyBase | MyClass | Dot | Global) if is("Preserve") => Preserve,
            (_, Event) if is("Custom") => Modifier(self::Modifier::Custom),
            (_, Function | Sub | Property | Modifier(_)) if is("Iterator") => Modifier(self::Modifier::Iterator),
            (_, Function | Sub | Modifier(_)) if is("Async") => Async,
            (Identifier | Close, _) if (next == OpenBrace || (next, after) == (Newline, OpenBrace)) && is("From") => {
                From
            }
            (OpenBrace | Comma, Dot | Identifier | Me) if self.starts_field() && is("Key") => Key,
            _ => Identifier,
        }
    }
}
