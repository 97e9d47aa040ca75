//! Turns what the parser did not expect into Roslyn's error for it.

use super::Parser;
use crate::ast::{BlockKind, Span};
use crate::token::Token;
use crate::{SyntaxError, UNSUPPORTED};
use lalrpop_util::ParseError;

impl Parser<'_> {
    pub(super) fn grammar_error(&mut self, error: ParseError<u32, Token, SyntaxError>) {
        let (found, span, expected) = match error {
            ParseError::User { error } => return self.error(error.code, error.span, error.message),
            ParseError::UnrecognizedToken { token, expected } => (Some(token.1), Span::new(token.0, token.2), expected),
            ParseError::ExtraToken { token } => (Some(token.1), Span::new(token.0, token.2), Vec::new()),
            ParseError::UnrecognizedEof { location, expected } => (None, Span::new(location, location), expected),
            ParseError::InvalidToken { location } => (None, Span::new(location, location), Vec::new()),
        };
        let expects = |terminal: &str| expected.iter().any(|name| name.trim_matches('"') == terminal);
        if let Some(feature) = found.and_then(|token| self.unsupported_feature(token, span, expects("number"))) {
            return self.abandon(UNSUPPORTED, span, format!("{feature} not supported"));
        }
        let text = span.text(self.source);
        let is_keyword = text.starts_with(char::is_alphabetic) && found != Some(Token::Identifier);
        let (code, message) = match found {
            Some(Token::Invalid) if text.starts_with('"') => ("BC30648", "a string must end with a double quote"),
            Some(Token::Invalid) => ("BC30037", "this character is not valid here"),
            _ if expects("Call") => ("BC30035", "statement expected"),
            _ if expects("number") && (!expects(")") || is_keyword) => ("BC30201", "expression expected"),
            _ if expects("primitive") && !expects("number") => ("BC30182", "type expected"),
            _ if expects("identifier") && is_keyword => ("BC30183", "a keyword cannot be used as an identifier"),
            _ if expects("identifier") && !expects(")") => ("BC30203", "identifier expected"),
            Some(_) if expects(")") && expects(",") => ("BC32017", "',' or ')' expected"),
            _ if expects(")") => ("BC30198", "')' expected"),
            _ if expects("}") => ("BC30370", "'}' expected"),
            _ if expected.len() == 1 && expects("(") => ("BC30199", "'(' expected"),
            None if expects(",") => ("BC30196", "',' expected"),
            None if expects("=") && !expects("To") => ("BC30249", "'=' expected"),
            None => ("BC30035", "this statement is not complete"),
            Some(_) if expects("operator=") => ("BC30800", "the arguments of a call need parentheses"),
            Some(_) => ("BC30205", "end of statement expected"),
        };
        self.error(code, span, message);
    }

    /// The feature that an unexpected token begins or continues, if it is one that Ferrule leaves out.
    fn unsupported_feature(&self, token: Token, span: Span, wants_operand: bool) -> Option<&'static str> {
        let index = self.tokens.partition_point(|lexeme| lexeme.span.start < span.start);
        let before = index.checked_sub(1).map(|index| self.tokens[index]);
        let follows =
            |word: &str| before.is_some_and(|before| before.span.text(self.source).eq_ignore_ascii_case(word));
        match token {
            Token::Async => Some("'Async' is"),
            Token::Identifier if follows("Await") => Some("'Await' is"),
            Token::Identifier if follows("From") || follows("Aggregate") => Some("query syntax is"),
            Token::Less if wants_operand || follows(".") => Some("XML literals are"),
            Token::Invalid if follows(".") && span.text(self.source) == "@" => Some("XML literals are"),
            _ => None,
        }
    }

    /// Reports a block whose last line is missing.
    pub(super) fn unclosed(&mut self, kind: BlockKind, opener: Span) {
        let closer = match kind {
            BlockKind::Do => "Loop".to_owned(),
            BlockKind::For => "Next".to_owned(),
            _ => format!("End {kind:?}"),
        };
        self.error(block_codes(kind).0, opener, format!("'{kind:?}' must end with a matching '{closer}'"));
    }

    /// Reports and skips a line that continues or closes a block which is not open.
    pub(super) fn stray(&mut self, kind: BlockKind) {
        let first = self.at(0);
        let code = match first.token {
            Token::Else => "BC30086",
            Token::ElseIf => "BC36005",
            Token::Case => "BC30072",
            Token::Catch => "BC30380",
            Token::Finally => "BC30382",
            _ => block_codes(kind).1,
        };
        self.error(code, first.span, format!("'{}' has no matching '{kind:?}'", first.span.text(self.source)));
        self.skip_statement();
    }
}

/// The codes for a block without its last line, and for a last line without its block.
fn block_codes(kind: BlockKind) -> (&'static str, &'static str) {
    match kind {
        BlockKind::Namespace => ("BC30626", "BC30623"),
        BlockKind::Module => ("BC30625", "BC30622"),
        BlockKind::Class => ("BC30481", "BC30460"),
        BlockKind::Structure => ("BC30624", "BC30621"),
        BlockKind::Interface => ("BC30253", "BC30252"),
        BlockKind::Enum => ("BC30185", "BC30184"),
        BlockKind::Sub => ("BC30026", "BC30429"),
        BlockKind::Function => ("BC30027", "BC30430"),
        BlockKind::Operator => ("BC33005", "BC33007"),
        BlockKind::Property => ("BC30025", "BC30431"),
        BlockKind::Get => ("BC30631", "BC30630"),
        BlockKind::Set => ("BC30633", "BC30632"),
        BlockKind::Event => ("BC31114", "BC31123"),
        BlockKind::AddHandler => ("BC31115", "BC31124"),
        BlockKind::RemoveHandler => ("BC31116", "BC31125"),
        BlockKind::RaiseEvent => ("BC31117", "BC31126"),
        BlockKind::If => ("BC30081", "BC30087"),
        BlockKind::Select => ("BC30095", "BC30088"),
        BlockKind::While => ("BC30082", "BC30090"),
        BlockKind::Do => ("BC30083", "BC30091"),
        BlockKind::For => ("BC30084", "BC30092"),
        BlockKind::Try => ("BC30384", "BC30383"),
        BlockKind::Using => ("BC36008", "BC36007"),
        BlockKind::SyncLock => ("BC30675", "BC30674"),
        BlockKind::With => ("BC30085", "BC30093"),
    }
}
