//! Nests the lines that the grammar reads into blocks.

mod declarations;
mod errors;
mod line;
mod statements;

use crate::ast::{BlockKind, Span};
use crate::build::Line;
use crate::token::{Lexeme, Token};
use crate::{SyntaxError, prepare};

/// How deep a tree may grow, in operators of one unbroken expression. Later passes recurse over it.
const DEPTH_LIMIT: u32 = 50_000;
/// What a block or bracket counts towards [`DEPTH_LIMIT`].
const NESTING_COST: u32 = 25;

/// Parses tokens that stand outside any file's lines: a directive's condition, or a flag's value.
pub fn fragment(source: &str, start: Token, tokens: Vec<Lexeme>) -> Result<Line, SyntaxError> {
    let mut errors = Vec::new();
    let line = Parser::new(source, &prepare::prepare(source, tokens), &mut errors).line(&[start]);
    line.ok_or_else(|| errors.swap_remove(0))
}

/// What becomes of the statements of methods.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Bodies {
    #[default]
    Parsed,
    Skipped,
}

pub struct Parser<'a> {
    source: &'a str,
    tokens: &'a [Lexeme],
    position: usize,
    errors: &'a mut Vec<SyntaxError>,
    /// The blocks that are open, outermost first.
    open: Vec<BlockKind>,
    /// The variables of a `Next a, b` that are still to close outer loops, innermost last.
    pending_next: Vec<crate::ast::Expr>,
    context: Context,
    bodies: Bodies,
    depth: u32,
    /// Set when the rest of the file cannot be read, so that it gives no further errors.
    abandoned: bool,
}

/// What decides where a statement ends and which words are keywords.
#[derive(Clone, Copy, Default)]
struct Context {
    /// Inside a one-line `Sub` lambda, a comma or closing bracket ends the statement.
    inline_lambda: bool,
    iterator: bool,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, tokens: &'a [Lexeme], errors: &'a mut Vec<SyntaxError>) -> Self {
        let (open, pending_next, context, bodies) = Default::default();
        Parser { source, tokens, position: 0, errors, open, pending_next, context, bodies, depth: 0, abandoned: false }
    }

    fn at(&self, offset: usize) -> Lexeme {
        self.tokens[(self.position + offset).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token {
        self.at(0).token
    }

    fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.position += usize::from(found);
        found
    }

    /// The tokens from here to the end of the statement.
    fn rest_of_statement(&self) -> impl Iterator<Item = Token> + use<'a> {
        self.tokens[self.position..].iter().map(|lexeme| lexeme.token).take_while(|token| !token.ends_statement())
    }

    fn skip_statement(&mut self) {
        self.position += self.rest_of_statement().count();
    }

    fn skip_separators(&mut self) {
        while self.eat(Token::Newline) || self.eat(Token::Colon) {}
    }

    fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        if !self.abandoned {
            self.errors.push(SyntaxError::new(code, span, message));
        }
    }

    /// Reports an error after which the rest of the file is not read.
    fn abandon(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.error(code, span, message);
        self.abandoned = true;
        self.position = self.tokens.len() - 1;
    }

    fn descend(&mut self, cost: u32) {
        self.depth += cost;
        if self.depth > DEPTH_LIMIT {
            self.abandon("BC37249", self.at(0).span, "this is too long or too deeply nested to compile");
        }
    }

    /// Runs `parse` inside a block of the given kind.
    fn inside<T>(&mut self, kind: BlockKind, parse: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.depth;
        self.open.push(kind);
        self.descend(NESTING_COST);
        let result = parse(self);
        self.open.pop();
        self.depth = depth;
        result
    }

    /// Consumes the `End` statement of a block that opened at `opener`, and gives its place.
    fn end(&mut self, kind: BlockKind, opener: Span) -> Span {
        let span = self.at(0).span;
        if !self.eat(Token::EndBlock(kind)) {
            self.unclosed(kind, opener);
        }
        span
    }

    /// Checks that nothing follows a complete statement.
    fn expect_separator(&mut self) {
        // An unclosed block stops at the start of a line.
        let at_start = self.tokens[self.position.saturating_sub(1)].token.ends_statement();
        if !at_start && !self.peek().ends_statement() {
            self.error("BC30205", self.at(0).span, "end of statement expected");
            self.skip_statement();
        }
    }
}
