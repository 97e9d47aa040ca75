//! Feeds one line to the grammar. The statements of a lambda are parsed on the way, and fed as a single token.

use super::{Context, NESTING_COST, Parser};
use crate::ast::{Block, BlockKind, Modifier, Stmt, StmtKind};
use crate::build::Line;
use crate::grammar::LineParser;
use crate::token::Token;
use std::cell::RefCell;

impl Parser<'_> {
    /// Parses from here to the end of the statement, as if `prefix` came first. A bad line is reported and skipped.
    pub(super) fn line(&mut self, prefix: &[Token]) -> Option<Line> {
        let (source, depth, start) = (self.source, self.depth, self.at(0).span.start);
        let bodies = RefCell::new(Vec::new());
        let commas = match self.peek() {
            Token::AddHandler | Token::RemoveHandler => 1,
            Token::ReDim | Token::Erase => u32::MAX,
            _ => 0,
        };
        let mut feed =
            Feed { parser: self, bodies: &bodies, brackets: Vec::new(), lambdas: Vec::new(), commas, last: None };
        let tokens = prefix.iter().map(|&token| (start, token, start)).chain(&mut feed);
        let result = LineParser::new().parse(source, &bodies, tokens.map(Ok));
        let line = match result {
            Ok(line) => Some(line),
            Err(error) => {
                feed.parser.grammar_error(error);
                feed.for_each(drop);
                None
            }
        };
        self.depth = depth;
        line
    }
}

struct Feed<'p, 'a> {
    parser: &'p mut Parser<'a>,
    bodies: &'p RefCell<Vec<Block>>,
    /// The depth of the tree at each open bracket.
    brackets: Vec<u32>,
    /// The lambdas whose headers are being read.
    lambdas: Vec<Header>,
    /// How many more commas belong to the statement itself.
    commas: u32,
    last: Option<Token>,
}

struct Header {
    kind: BlockKind,
    iterator: bool,
    brackets: usize,
    has_return_type: bool,
}

impl Iterator for Feed<'_, '_> {
    type Item = (u32, Token, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let lexeme = self.parser.at(0);
        if let Some(body) = self.lambda_body() {
            self.bodies.borrow_mut().push(body);
            self.last = Some(Token::LambdaBody);
            let end = self.parser.tokens[self.parser.position - 1].span.end;
            return Some((lexeme.span.start, Token::LambdaBody, end.max(lexeme.span.start)));
        }
        if self.ends_at(lexeme.token) {
            return None;
        }
        self.parser.position += 1;
        self.track(lexeme.token);
        self.last = Some(lexeme.token);
        Some((lexeme.span.start, lexeme.token, lexeme.span.end))
    }
}

impl Feed<'_, '_> {
    fn ends_at(&self, token: Token) -> bool {
        let in_lambda = self.parser.context.inline_lambda && self.brackets.is_empty();
        match token {
            _ if token.ends_statement() || self.last == Some(Token::Then) => true,
            Token::Else => !matches!(self.last, None | Some(Token::Case)),
            Token::Close | Token::CloseBrace => in_lambda,
            Token::Comma => in_lambda && self.commas == 0,
            _ => false,
        }
    }

    fn track(&mut self, token: Token) {
        let parser = &mut *self.parser;
        match token {
            Token::Open | Token::OpenOf | Token::OpenBrace => {
                parser.descend(NESTING_COST);
                self.brackets.push(parser.depth);
            }
            Token::Close | Token::CloseBrace => {
                parser.depth = self.brackets.pop().map_or(parser.depth, |inside| inside - NESTING_COST + 1);
            }
            Token::Comma => match self.brackets.last() {
                Some(&inside) => parser.depth = inside,
                None => self.commas = self.commas.saturating_sub(1),
            },
            Token::Sub | Token::Function if parser.peek() == Token::Open => {
                let kind = if token == Token::Sub { BlockKind::Sub } else { BlockKind::Function };
                let iterator = self.last == Some(Token::Modifier(Modifier::Iterator));
                self.lambdas.push(Header { kind, iterator, brackets: self.brackets.len(), has_return_type: false });
                parser.descend(NESTING_COST);
            }
            // What follows `?.` nests inside it.
            Token::Question => parser.descend(NESTING_COST),
            Token::Identifier | Token::Number | Token::String => {}
            _ => parser.descend(1),
        }
    }

    /// Parses the statements of a lambda, if its header has just ended.
    fn lambda_body(&mut self) -> Option<Block> {
        let header = self.lambdas.last_mut().filter(|header| header.brackets == self.brackets.len())?;
        let parser = &mut *self.parser;
        header.has_return_type |= parser.peek() == Token::As;
        let multi_line = parser.peek() == Token::Newline;
        if !multi_line && (header.has_return_type || self.last != Some(Token::Close)) {
            return None;
        }
        let Header { kind, iterator, .. } = self.lambdas.pop()?;
        if !multi_line && kind == BlockKind::Function {
            return None;
        }
        let opener = parser.tokens[parser.position - 1].span;
        let outer = std::mem::replace(&mut parser.context, Context { inline_lambda: !multi_line, iterator });
        let body = parser.inside(kind, |parser| match multi_line {
            true => parser.statements(),
            false => Vec::from_iter(parser.statement()),
        });
        parser.context = outer;
        if let (false, [Stmt { kind: StmtKind::Declare(..), span }]) = (multi_line, &body[..]) {
            parser.error("BC36919", *span, "a lambda on one line cannot declare variables");
        }
        if multi_line && !parser.eat(Token::EndBlock(kind)) {
            let code = if kind == BlockKind::Sub { "BC36673" } else { "BC36674" };
            parser.error(code, opener, format!("this lambda must end with 'End {kind:?}'"));
        }
        Some(body)
    }
}
