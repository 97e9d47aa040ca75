//! Syntax errors. Each is named after the one-token repair that lets the grammar get furthest, and the search goes on
//! from the repaired tokens, so a run reports independent errors and not their echoes.

use crate::ast::Span;
use crate::build::{Stop, run_grammar};
use crate::token::{Kind, Token};
use crate::{NOT_SUPPORTED, Problem, newer};
use bumpalo_herd::Herd;

const MAX_ERRORS: usize = 50;
/// Every trial parses the file again; this bounds the tokens read in all.
const TOKEN_BUDGET: usize = 20_000_000;
/// A repair counts only if the grammar then takes this many more tokens.
const MIN_PROGRESS: usize = 3;

/// Tokens worth inserting, best first: the terminal's name, the token, and the error that says it is missing.
const INSERTIONS: [(&str, Kind, u16, &str); 8] = [
    (";", Kind::Semicolon, 1002, "; expected"),
    (")", Kind::CloseParen, 1026, ") expected"),
    ("}", Kind::CloseBrace, 1513, "} expected"),
    ("]", Kind::CloseBracket, 1003, "Syntax error, ']' expected"),
    ("identifier", Kind::Identifier, 1001, "Identifier expected"),
    (",", Kind::Comma, 1003, "Syntax error, ',' expected"),
    ("{", Kind::OpenBrace, 1514, "{ expected"),
    (":", Kind::Colon, 1003, "Syntax error, ':' expected"),
];

pub fn explain(source: &str, mut tokens: Vec<Token>, mut stop: Stop) -> Vec<Problem> {
    let mut problems = Vec::new();
    for _ in 0..(TOKEN_BUDGET / 4 / (tokens.len() + 1)).clamp(1, MAX_ERRORS) {
        if let Some(feature) = newer::feature_at(source, &tokens, stop.index)
            && let Some(token) = tokens.get(stop.index)
        {
            problems.push(Problem::error(NOT_SUPPORTED, token.span, format!("{feature} not supported")));
            break;
        }
        let (problem, repair) = best_repair(source, &tokens, &stop);
        if problems.last() != Some(&problem) {
            problems.push(problem);
        }
        match repair {
            Some(Repair { tokens: repaired, next: Some(next), progress }) if progress >= MIN_PROGRESS => {
                (tokens, stop) = (repaired, next);
            }
            _ => break,
        }
    }
    problems
}

struct Repair {
    tokens: Vec<Token>,
    /// The next error, if there is one.
    next: Option<Stop>,
    /// How many of the original tokens the grammar now takes that it did not before.
    progress: usize,
}

fn best_repair(source: &str, tokens: &[Token], stop: &Stop) -> (Problem, Option<Repair>) {
    let gap = tokens[..stop.index].last().map_or(0, |previous| previous.span.end);
    let gap = Span { start: gap, end: gap };
    let mut candidates = Vec::new();
    for (_, kind, code, message) in INSERTIONS.into_iter().filter(|insertion| stop.expects(insertion.0)) {
        let is_operand = kind == Kind::Identifier && stop.expects("integer");
        let problem = if is_operand { unexpected(source, tokens, stop) } else { Problem::error(code, gap, message) };
        candidates.push((problem, Some(Token { kind, span: gap })));
    }
    if stop.index < tokens.len() {
        candidates.push((unexpected(source, tokens, stop), None));
    }
    let mut best = (unexpected(source, tokens, stop), None::<Repair>);
    for (problem, inserted) in candidates {
        let repair = try_repair(source, tokens, stop.index, inserted);
        if best.1.as_ref().is_none_or(|best| repair.progress > best.progress) {
            let is_complete = repair.next.is_none();
            best = (problem, Some(repair));
            if is_complete {
                break;
            }
        }
    }
    best
}

/// Inserts a token at `index`, or else deletes the one there.
fn try_repair(source: &str, tokens: &[Token], index: usize, inserted: Option<Token>) -> Repair {
    let rest = &tokens[index + usize::from(inserted.is_none())..];
    let tokens = [&tokens[..index], inserted.as_slice(), rest].concat();
    let next = run_grammar(source, &tokens, &Herd::new()).err();
    let progress =
        next.as_ref().map_or(usize::MAX, |next| next.index.saturating_sub(index + inserted.as_slice().len()));
    Repair { tokens, next, progress }
}

fn unexpected(source: &str, tokens: &[Token], stop: &Stop) -> Problem {
    let Some(token) = tokens.get(stop.index) else {
        return Problem::error(1733, Span::of(source.len()..source.len()), "Unexpected end of file");
    };
    let text = token.span.text(source);
    let (code, message) = if token.kind == Kind::EndQuery {
        (742, "A query body must end with a select clause or a group clause".to_owned())
    } else if stop.expects("integer") {
        (1525, format!("Invalid expression term '{text}'"))
    } else if stop.expects("namespace") && (token.kind == Kind::Identifier || matches!(token.kind, Kind::Predefined(_)))
    {
        (116, "A namespace cannot directly contain members such as fields, methods or statements".to_owned())
    } else if stop.expects("namespace") {
        (1022, "Type or namespace definition, or end-of-file expected".to_owned())
    } else if stop.expects("event") && stop.expects("const") {
        (1519, format!("Invalid token '{text}' in a member declaration"))
    } else if stop.expects("predefined") {
        (1031, "Type expected".to_owned())
    } else if stop.expects("identifier") && text.starts_with(|first: char| first.is_ascii_lowercase()) {
        (1041, format!("Identifier expected; '{text}' is a keyword"))
    } else if let [only] = &stop.expected[..] {
        (1003, format!("Syntax error, '{}' expected", only.trim_matches('"')))
    } else {
        (1073, format!("Unexpected token '{text}'"))
    };
    Problem::error(code, token.span, message)
}

impl Stop {
    fn expects(&self, terminal: &str) -> bool {
        self.expected.iter().any(|name| name.trim_matches('"') == terminal)
    }
}
