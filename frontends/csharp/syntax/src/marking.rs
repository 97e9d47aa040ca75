//! The pass that makes C# LALR(1). It looks ahead as far as the standard's disambiguation rules need, and renames
//! tokens: generic `<` `>`, the `(` of casts and lambdas, `?` and `*` in types, rank `[`, `>>` and contextual keywords.
//!
//! Types are marked only where an expression could stand instead; elsewhere the grammar takes unmarked ones too.

use std::cell::Cell;

use crate::ast::{BinaryOp, Span};
use crate::token::{Kind, Kind::*, Token};
use crate::{NOT_SUPPORTED, Problem};

const MAX_BRACKET_DEPTH: usize = 2000;
const MAX_TYPE_DEPTH: u32 = 200;

pub fn mark(source: &str, tokens: Vec<Token>) -> Result<Vec<Token>, Problem> {
    let partners = match_brackets(&tokens)?;
    let mut marker = Marker { source, tokens, partners, ..Marker::default() };
    for index in 0..marker.tokens.len() {
        marker.visit(index)?;
        if marker.saw_deep_type.get() {
            let message = format!("A type is nested more than {MAX_TYPE_DEPTH} deep");
            return Err(Problem::error(8078, marker.tokens[index].span, message));
        }
    }
    Ok(marker.finish())
}

/// For each bracket, the index of its partner, or one past the end.
fn match_brackets(tokens: &[Token]) -> Result<Vec<u32>, Problem> {
    let mut partners = vec![tokens.len() as u32; tokens.len()];
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.kind.opens() {
            open.push(index);
            if open.len() > MAX_BRACKET_DEPTH {
                return Err(Problem::error(
                    8078,
                    token.span,
                    format!("Brackets are nested more than {MAX_BRACKET_DEPTH} deep"),
                ));
            }
        } else if token.kind.closes()
            && let Some(opener) = open.pop()
        {
            (partners[opener], partners[index]) = (index as u32, opener as u32);
        }
    }
    Ok(partners)
}

/// A query expression that has not ended yet.
struct Query {
    depth: usize,
    is_in_last_clause: bool,
    open_conditionals: u32,
}

#[derive(Default)]
struct Marker<'a> {
    source: &'a str,
    tokens: Vec<Token>,
    partners: Vec<u32>,
    /// Open brackets and type argument lists.
    depth: usize,
    /// The token after the colon of the latest label.
    after_label: usize,
    is_in_case: bool,
    queries: Vec<Query>,
    /// The tokens before which a query ends.
    query_ends: Vec<usize>,
    has_fused: bool,
    saw_deep_type: Cell<bool>,
}

impl Marker<'_> {
    fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(End, |token| token.kind)
    }

    fn before(&self, index: usize) -> Kind {
        self.kind(index.wrapping_sub(1))
    }

    fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| token.span.text(self.source))
    }

    fn partner(&self, index: usize) -> usize {
        self.partners[index] as usize
    }

    fn visit(&mut self, index: usize) -> Result<(), Problem> {
        let next = self.kind(index + 1);
        self.tokens[index].kind = match self.kind(index) {
            Identifier => match self.contextual_keyword(index)? {
                Some(keyword) => keyword,
                None => self.visit_type_start(index),
            },
            Predefined(_) => self.visit_type_start(index),
            OpenParen if self.kind(self.partner(index) + 1) == FatArrow => LambdaParen,
            OpenParen if self.is_cast(index) => CastParen,
            OpenBracket if matches!(next, CloseBracket | Comma) => RankBracket,
            Question if matches!(next, Dot | OpenBracket) => AccessMark,
            Greater if self.touches_next(index) && next == Greater => ShiftHead,
            Greater if self.touches_next(index) && next == GreaterEquals => self.fuse_shift_assignment(index),
            Modifier if self.text(index + 1) == "alias" && self.kind(index + 3) == Semicolon => ExternAlias,
            Case => {
                self.is_in_case = self.before(index) != Goto;
                Case
            }
            Colon => {
                let follows_name = index > 0 && self.before(index) == Identifier && self.starts_statement(index - 1);
                if std::mem::take(&mut self.is_in_case) || self.before(index) == Default || follows_name {
                    self.after_label = index + 1;
                }
                Colon
            }
            other => other,
        };
        self.track_queries(index);
        Ok(())
    }

    fn touches_next(&self, index: usize) -> bool {
        self.tokens.get(index + 1).is_some_and(|next| next.span.start == self.tokens[index].span.end)
    }

    /// The second half of `>>=` becomes `End`, which `finish` drops.
    fn fuse_shift_assignment(&mut self, index: usize) -> Kind {
        self.tokens[index].span.end = self.tokens[index + 1].span.end;
        self.tokens[index + 1].kind = End;
        self.has_fused = true;
        CompoundAssign(BinaryOp::ShiftRight)
    }

    fn finish(mut self) -> Vec<Token> {
        if !self.query_ends.is_empty() {
            let mut ends = self.query_ends.iter().peekable();
            let mut tokens = Vec::with_capacity(self.tokens.len() + self.query_ends.len());
            for (index, &token) in self.tokens.iter().enumerate() {
                while ends.next_if_eq(&&index).is_some() {
                    tokens.push(Token { kind: EndQuery, span: Span { end: token.span.start, ..token.span } });
                }
                tokens.push(token);
            }
            self.tokens = tokens;
        }
        if self.has_fused {
            self.tokens.retain(|token| token.kind != End);
        }
        self.tokens
    }

    // ---- Types

    /// The index after the longest type that starts at `index`.
    fn scan_type(&self, mut index: usize, depth: u32) -> Option<usize> {
        if let Predefined(_) = self.kind(index) {
            index += 1;
        } else {
            loop {
                (self.kind(index) == Identifier).then_some(())?;
                index = self.scan_type_arguments(index + 1, depth).unwrap_or(index + 1);
                if !matches!(self.kind(index), Dot | ColonColon) {
                    break;
                }
                index += 1;
            }
        }
        loop {
            index = match self.kind(index) {
                Question | NullableMark | Star | PointerMark if !matches!(self.before(index), Question) => index + 1,
                OpenBracket if matches!(self.kind(index + 1), CloseBracket | Comma) => self.partner(index) + 1,
                _ => return Some(index),
            };
        }
    }

    fn scan_type_arguments(&self, mut index: usize, depth: u32) -> Option<usize> {
        matches!(self.kind(index), Less | GenericOpen).then_some(())?;
        if depth == MAX_TYPE_DEPTH {
            // A list of comparisons, as in `a < b, c < d`, looks as deep as it is long.
            self.saw_deep_type.set(self.before(index - 1) != Comma || self.saw_deep_type.get());
            return None;
        }
        loop {
            index = self.scan_type(index + 1, depth + 1)?;
            match self.kind(index) {
                Comma => {}
                Greater | GenericClose => return Some(index + 1),
                _ => return None,
            }
        }
    }

    fn mark_type(&mut self, start: usize, end: usize) {
        for token in self.tokens.iter_mut().take(end).skip(start) {
            token.kind = match token.kind {
                Less => GenericOpen,
                Greater => GenericClose,
                Question => NullableMark,
                Star => PointerMark,
                other => other,
            };
        }
    }

    /// Marks the type or the type arguments that start with this word, if any do, and returns its unchanged kind.
    fn visit_type_start(&mut self, index: usize) -> Kind {
        if matches!(self.kind(index + 1), Less | Dot | ColonColon | Question | Star | OpenBracket) {
            let end = match self.before(index) {
                Is | As => self.scan_type(index, 0).map(|end| self.without_operator(end)),
                Out => self.scan_type(index, 0).filter(|&end| self.kind(end) == Identifier),
                _ if self.starts_statement(index) => self.scan_type(index, 0).filter(|&end| self.declares(index, end)),
                _ => None,
            };
            if let Some(end) = end.or_else(|| self.generic_name_end(index)) {
                self.mark_type(index, end);
            }
        }
        self.kind(index)
    }

    /// After `is` and `as`, a last `?` or `*` is an operator if an operand follows it.
    fn without_operator(&self, end: usize) -> usize {
        end - usize::from(matches!(self.before(end), Question | Star) && self.kind(end).starts_expression())
    }

    /// The rule of "Grammar ambiguities" in ECMA-334: what follows the `>` decides.
    fn generic_name_end(&self, index: usize) -> Option<usize> {
        (self.kind(index + 1) == Less).then_some(())?;
        self.scan_type_arguments(index + 1, 0).filter(|&end| {
            let next = self.kind(end);
            next.closes()
                || matches!(next, OpenParen | OpenBracket | OpenBrace | Colon | Semicolon | Comma | Dot | Question)
                || matches!(next, EqualsEquals | BangEquals | Bar | Caret | AndAnd | BarBar | Ampersand)
                || matches!(next, QuestionQuestion | Is | As | Format(_))
        })
    }

    fn starts_statement(&self, index: usize) -> bool {
        match self.before(index) {
            OpenBrace | CloseBrace | Semicolon => true,
            OpenParen => matches!(self.before(index - 1), For | Using),
            _ => index == self.after_label,
        }
    }

    /// Whether variables or a local function are declared with the type `start..end`.
    fn declares(&self, start: usize, end: usize) -> bool {
        if self.kind(end) != Identifier {
            return false;
        }
        match self.kind(end + 1) {
            Semicolon => true,
            // `{ a * b, c }` is an initialiser, and `{ a * b, c; }` a block.
            Equals | Comma => self.before(start) != OpenBrace || self.reaches_semicolon(end),
            _ => {
                let open = self.scan_type_arguments(end + 1, 0).unwrap_or(end + 1);
                self.kind(open) == OpenParen && {
                    let after = self.partner(open) + 1;
                    matches!(self.kind(after), OpenBrace | FatArrow) || self.text(after) == "where"
                }
            }
        }
    }

    fn reaches_semicolon(&self, mut index: usize) -> bool {
        loop {
            index = match self.kind(index) {
                Semicolon => return true,
                kind if kind.closes() || kind == End => return false,
                kind if kind.opens() => self.partner(index) + 1,
                _ => index + 1,
            };
        }
    }

    /// The rule of "Cast expressions" in ECMA-334.
    fn is_cast(&self, open: usize) -> bool {
        let belongs_to_previous = match self.before(open) {
            CloseParen => self.kind(self.partner(open - 1)) != CastParen,
            Increment => false,
            If | While | For | Foreach | Switch | Using | Lock | Fixed | Catch | When | Delegate => true,
            Typeof | Sizeof | Default | Checked(_) => true,
            other => other.ends_operand(),
        };
        let close = self.partner(open);
        if belongs_to_previous || self.scan_type(open + 1, 0) != Some(close) {
            return false;
        }
        let is_query_keyword = !self.queries.is_empty() && query_keyword(self.text(close + 1)).is_some();
        self.before(close) != Identifier && self.kind(close + 1).starts_expression()
            || self.kind(close + 1).starts_operand() && !is_query_keyword
    }

    // ---- Contextual keywords

    fn contextual_keyword(&self, index: usize) -> Result<Option<Kind>, Problem> {
        let next = self.kind(index + 1);
        let unsupported =
            |what| Err(Problem::error(NOT_SUPPORTED, self.tokens[index].span, format!("{what} not supported")));
        Ok(match self.text(index) {
            "partial" if matches!(next, Class | Struct | Interface | Enum) || self.text(index + 1) == "void" => {
                Some(Modifier)
            }
            "yield" if matches!(next, Return | Break) => Some(Yield),
            "where" if next == Identifier && self.kind(index + 2) == Colon => Some(Where),
            "when" if self.follows_catch(index) => Some(When),
            "from" if self.starts_from_clause(index) => Some(From),
            "async" if self.is_async_modifier(index) => return unsupported("'async' functions are"),
            "__arglist" | "__makeref" | "__reftype" | "__refvalue" => {
                return unsupported(&format!("'{}' is", self.text(index)));
            }
            word if !self.queries.is_empty() && self.before(index) != Dot => query_keyword(word),
            _ => None,
        })
    }

    fn follows_catch(&self, index: usize) -> bool {
        self.before(index) == Catch || self.before(index) == CloseParen && self.before(self.partner(index - 1)) == Catch
    }

    fn starts_from_clause(&self, index: usize) -> bool {
        let declares_at = |name| self.kind(name) == Identifier && self.kind(name + 1) == In;
        let is_foreach_type = self.before(index) == OpenParen && self.before(index - 1) == Foreach;
        !is_foreach_type && (declares_at(index + 1) || self.scan_type(index + 1, 0).is_some_and(declares_at))
    }

    fn is_async_modifier(&self, index: usize) -> bool {
        match self.kind(index + 1) {
            Modifier | Static | Unsafe | Delegate | Predefined(_) => true,
            Identifier if self.text(index + 1) == "partial" => true,
            OpenParen => self.kind(self.partner(index + 1) + 1) == FatArrow && self.before(index) != Identifier,
            Identifier if self.kind(index + 2) == FatArrow => true,
            _ => self.scan_type(index + 1, 0).is_some_and(|end| self.kind(end) == Identifier),
        }
    }

    /// Finds where queries end, so that the grammar need not choose between nested ones at an `into`.
    fn track_queries(&mut self, index: usize) {
        let kind = self.kind(index);
        let is_clause = kind != From || self.before(index).ends_operand() || self.before(index) == Direction;
        while let Some(query) = self.queries.last_mut().filter(|query| query.depth == self.depth) {
            let ends = match kind {
                Semicolon | Format(_) => true,
                Colon if query.open_conditionals > 0 => {
                    query.open_conditionals -= 1;
                    false
                }
                Question => {
                    query.open_conditionals += 1;
                    false
                }
                Comma | Colon | From | Let | Where | Join | On | JoinEquals | OrderBy | Direction | Select | Group
                | By => query.is_in_last_clause && is_clause,
                _ => kind.closes(),
            };
            if !ends {
                query.is_in_last_clause = matches!(kind, Select | By) || query.is_in_last_clause && kind != Into;
                break;
            }
            self.queries.pop();
            self.query_ends.push(index);
        }
        if kind == From && !(is_clause && self.queries.last().is_some_and(|query| query.depth == self.depth)) {
            self.queries.push(Query { depth: self.depth, is_in_last_clause: false, open_conditionals: 0 });
        } else if kind.opens() || kind == GenericOpen {
            self.depth += 1;
        } else if kind.closes() || kind == GenericClose {
            self.depth = self.depth.saturating_sub(1);
        }
    }
}

fn query_keyword(word: &str) -> Option<Kind> {
    Some(match word {
        "let" => Let,
        "where" => Where,
        "join" => Join,
        "on" => On,
        "equals" => JoinEquals,
        "into" => Into,
        "orderby" => OrderBy,
        "ascending" | "descending" => Direction,
        "select" => Select,
        "group" => Group,
        "by" => By,
        _ => return None,
    })
}
