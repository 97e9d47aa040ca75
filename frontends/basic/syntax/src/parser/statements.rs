//! The blocks inside a method.

use super::Parser;
use crate::UNSUPPORTED;
use crate::ast::*;
use crate::build::{self, Line};
use crate::token::Token;

impl Parser<'_> {
    /// Parses statements up to a line that continues or closes an open block.
    pub fn statements(&mut self) -> Block {
        let mut block = Block::new();
        while self.pending_next.is_empty() {
            self.skip_separators();
            match closed_block(self.peek()) {
                Some(kind) if self.open.contains(&kind) => break,
                Some(kind) => self.stray(kind),
                None if self.peek() == Token::EndOfFile || self.starts_member() => break,
                None => {
                    block.extend(self.label().or_else(|| self.statement()));
                    self.expect_separator();
                }
            }
        }
        block.shrink_to_fit();
        block
    }

    /// Whether the line declares a member, which shows that the method before it was not closed.
    fn starts_member(&self) -> bool {
        let is_for_members = |modifier| !matches!(modifier, Modifier::Dim | Modifier::Const | Modifier::Static);
        let mut tokens =
            self.rest_of_statement().skip_while(|&token| matches!(token, Token::Modifier(m) if is_for_members(m)));
        match tokens.next() {
            Some(Token::Sub | Token::Function) => tokens.next() != Some(Token::Open),
            Some(Token::Class | Token::Module | Token::Structure | Token::Interface | Token::Enum) => true,
            first => matches!(first, Some(Token::Property | Token::Operator | Token::Get | Token::Set)),
        }
    }

    fn label(&mut self) -> Option<Stmt> {
        let name = self.at(0);
        let is_label = matches!(name.token, Token::Identifier | Token::Number)
            && self.at(1).token == Token::Colon
            && self.tokens[self.position - 1].token == Token::Newline;
        is_label.then(|| {
            self.position += 1;
            Stmt { kind: StmtKind::Label(build::ident(self.source, name.span).span), span: name.span }
        })
    }

    /// Parses a statement with all of its blocks.
    pub(super) fn statement(&mut self) -> Option<Stmt> {
        let first = self.at(0);
        let mut prefix: &[Token] = &[Token::StartStatement];
        match first.token {
            Token::If => return self.if_statement(),
            Token::New | Token::Open | Token::Number | Token::OpenBrace => {
                let code = if first.token == Token::Number { "BC30801" } else { "BC30035" };
                self.error(code, first.span, "a statement cannot start with this; a call that does needs 'Call'");
                self.skip_statement();
                return None;
            }
            Token::On | Token::Resume | Token::Error => {
                self.error(UNSUPPORTED, first.span, "'On Error', 'Resume' and 'Error' are not supported; use 'Try'");
                self.skip_statement();
                return None;
            }
            Token::Identifier
                if self.context.iterator && first.span.text(self.source).eq_ignore_ascii_case("Yield") =>
            {
                self.position += 1;
                prefix = &[Token::StartStatement, Token::Yield];
            }
            _ => {}
        }
        let header = match self.line(prefix) {
            Some(Line::Statement(statement)) => Some(statement),
            Some(_) => {
                self.error("BC30035", first.span, "statement expected");
                None
            }
            None => None,
        };
        let kind = match first.token {
            Token::Do => BlockKind::Do,
            Token::For => BlockKind::For,
            Token::Select | Token::While | Token::Try | Token::SyncLock | Token::With => first.token.block()?,
            Token::Using | Token::UsingVariables => BlockKind::Using,
            _ => return header,
        };
        // A block whose first line is bad is still read to its end, into a stand-in.
        let mut statement = header.unwrap_or(Stmt { kind: StmtKind::Stop, span: first.span });
        self.inside(kind, |parser| parser.fill_block(kind, &mut statement));
        Some(statement)
    }

    fn fill_block(&mut self, kind: BlockKind, statement: &mut Stmt) {
        let statements = self.statements();
        match kind {
            BlockKind::Select => self.cases(statement, &statements),
            BlockKind::Try => self.handlers(statement),
            BlockKind::Do => self.loop_line(statement),
            BlockKind::For => self.next_line(statement),
            _ => drop(self.end(kind, statement.span)),
        }
        use StmtKind::*;
        if let While(_, body)
        | Do(_, body)
        | For(_, body)
        | Try(body, ..)
        | Using(_, body)
        | SyncLock(_, body)
        | With(_, body) = &mut statement.kind
        {
            *body = statements;
        }
    }

    fn cases(&mut self, select: &mut Stmt, before_first: &[Stmt]) {
        if let Some(misplaced) = before_first.first() {
            self.error("BC30058", misplaced.span, "no statement can stand between 'Select Case' and the first 'Case'");
        }
        while self.peek() == Token::Case {
            let span = self.at(0).span;
            let (line, body) = (self.line(&[Token::StartStatement]), self.statements());
            if let (Some(Line::Case(clauses)), StmtKind::Select(_, cases)) = (line, &mut select.kind) {
                if cases.last().is_some_and(|last| last.clauses.is_empty()) {
                    self.error("BC30321", span, "'Case' cannot follow 'Case Else'");
                }
                cases.push(Case { clauses, body, span });
            }
        }
        self.end(BlockKind::Select, select.span);
    }

    fn handlers(&mut self, statement: &mut Stmt) {
        if self.peek() == Token::EndBlock(BlockKind::Try) {
            self.error("BC30030", statement.span, "'Try' needs a 'Catch' or a 'Finally'");
        }
        while matches!(self.peek(), Token::Catch | Token::Finally) {
            let span = self.at(0).span;
            let (line, body) = (self.line(&[Token::StartStatement]), self.statements());
            let StmtKind::Try(_, catches, finally) = &mut statement.kind else { continue };
            match (line, &finally) {
                (Some(Line::Catch(catch)), None) => catches.push(Catch { body, ..*catch }),
                (Some(Line::Catch(_)), Some(_)) => self.error("BC30379", span, "'Catch' cannot follow 'Finally'"),
                (Some(_), None) => *finally = Some(body),
                (Some(_), Some(_)) => self.error("BC30381", span, "'Try' can have only one 'Finally'"),
                (None, _) => {}
            }
        }
        self.end(BlockKind::Try, statement.span);
    }

    fn loop_line(&mut self, statement: &mut Stmt) {
        if self.peek() != Token::Loop {
            return self.unclosed(BlockKind::Do, statement.span);
        }
        match (self.line(&[Token::StartStatement]), &mut statement.kind) {
            (Some(Line::Loop(Some(last))), StmtKind::Do(Some(_), _)) => {
                self.error("BC30238", last.value.span, "'Do' and 'Loop' cannot both have a condition");
            }
            (Some(Line::Loop(Some(last))), StmtKind::Do(condition, _)) => {
                *condition = Some(Box::new(LoopCondition { at_end: true, ..*last }));
            }
            _ => {}
        }
    }

    fn next_line(&mut self, statement: &mut Stmt) {
        if self.pending_next.is_empty() {
            if self.peek() != Token::Next {
                return self.unclosed(BlockKind::For, statement.span);
            }
            if let Some(Line::Next(mut variables)) = self.line(&[Token::StartStatement]) {
                let loops = self.open.iter().rev().take_while(|&&kind| kind == BlockKind::For).count();
                if let Some(extra) = variables.get(loops) {
                    self.error("BC32037", extra.span, "'Next' names more variables than there are loops");
                }
                variables.truncate(loops);
                self.pending_next.extend(variables.into_iter().rev());
            }
        }
        if let (variable, StmtKind::For(header, _)) = (self.pending_next.pop(), &mut statement.kind) {
            header.next = variable;
        }
    }

    fn if_statement(&mut self) -> Option<Stmt> {
        let start = self.at(0).span;
        let condition = self.condition();
        let span = start.to(self.tokens[self.position - 1].span);
        let is_block = self.peek().ends_statement();
        let mut branches = Vec::with_capacity(1);
        let otherwise = self.inside(BlockKind::If, |parser| {
            let body = if is_block { parser.statements() } else { parser.statements_on_line() };
            branches.extend(condition.map(|condition| Branch { condition, body }));
            if !is_block {
                return parser.eat(Token::Else).then(|| parser.statements_on_line());
            }
            let otherwise = parser.else_branches(&mut branches);
            parser.end(BlockKind::If, span);
            otherwise
        });
        Some(Stmt { kind: StmtKind::If(branches, otherwise), span })
    }

    /// Parses `If`, `ElseIf` or `Else If`, up to and including `Then`.
    fn condition(&mut self) -> Option<Expr> {
        self.eat(Token::Else);
        self.position += 1;
        match self.line(&[Token::StartStatement, Token::ElseIf])? {
            Line::Expression(condition) => Some(condition),
            _ => None,
        }
    }

    fn else_branches(&mut self, branches: &mut Vec<Branch>) -> Option<Block> {
        let mut otherwise = None;
        while matches!(self.peek(), Token::Else | Token::ElseIf) {
            if otherwise.is_some() {
                self.stray(BlockKind::If);
                self.statements();
            } else if self.peek() == Token::ElseIf || self.at(1).token == Token::If {
                let (condition, body) = (self.condition(), self.statements());
                branches.extend(condition.map(|condition| Branch { condition, body }));
            } else {
                self.position += 1;
                otherwise = Some(self.statements());
            }
        }
        otherwise
    }

    /// The statements of one branch of a one-line `If`.
    fn statements_on_line(&mut self) -> Block {
        let mut block = Block::new();
        loop {
            while self.eat(Token::Colon) {}
            if matches!(self.peek(), Token::Newline | Token::EndOfFile | Token::Else) {
                return block;
            }
            block.extend(self.statement());
            if self.peek() != Token::Colon {
                return block;
            }
        }
    }
}

/// The block that a line starting with `token` continues or closes.
fn closed_block(token: Token) -> Option<BlockKind> {
    match token {
        Token::EndBlock(kind) => Some(kind),
        Token::Else | Token::ElseIf => Some(BlockKind::If),
        Token::Case => Some(BlockKind::Select),
        Token::Catch | Token::Finally => Some(BlockKind::Try),
        Token::Loop => Some(BlockKind::Do),
        Token::Next => Some(BlockKind::For),
        _ => None,
    }
}
