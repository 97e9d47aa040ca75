//! Names the syntax of later C# versions, so that it is not reported as a slip of the keyboard.

use crate::token::{Kind, Kind::*, Token};

/// The feature that the grammar stopped at, as the subject and verb of "... not supported".
pub fn feature_at(source: &str, tokens: &[Token], index: usize) -> Option<&'static str> {
    let token = |offset: isize| tokens.get(index.checked_add_signed(offset)?);
    let kind = |offset| token(offset).map_or(End, |token| token.kind);
    let text = |offset| token(offset).map_or("", |token| token.span.text(source));
    Some(match (kind(-1), kind(0), kind(1)) {
        (Default, next, _) if next.closes() || matches!(next, Semicolon | Comma | Colon) => "The 'default' literal is",
        (QuestionQuestion, Equals, _) => "The '??=' operator is",
        (previous, Switch, OpenBrace) if previous.ends_operand() => "Switch expressions are",
        (New, OpenParen, _) => "Target-typed 'new' is",
        (Using, Identifier | Predefined(_), _) => "Using declarations are",
        (_, Static, _) if starts_expression_after(kind(-1)) => "Static lambdas are",
        (previous, Bang, next) if previous.ends_operand() && !next.starts_operand() => "The null-forgiving operator is",
        (Dot, Dot, _) | (OpenBracket, Caret | Dot, _) => "Indices and ranges are",
        (Equals | Return, OpenBracket | RankBracket, _) => "Collection expressions are",
        (OpenParen | LambdaParen | Comma, In, _) => "'in' parameters are",
        (Is, OpenBrace | OpenParen | Less | Greater | LessEquals | GreaterEquals, _) => {
            "Patterns other than a type are"
        }
        _ if kind(-2) == Is && text(-1) == "not" || matches!(text(0), "or" | "and" | "when") => {
            "Patterns other than a type are"
        }
        (_, Identifier, Colon) if kind(-(name_length(tokens, index) as isize) - 1) == Case || kind(-2) == Case => {
            "Patterns in 'case' are"
        }
        (Identifier, Semicolon, _) if kind(-(name_length(tokens, index) as isize) - 1) == Namespace => {
            "File-scoped namespaces are"
        }
        _ if text(0) == "record" || text(-2) == "record" => "Records are",
        (Identifier, OpenParen, _) if matches!(kind(-2), Class | Struct) => "Primary constructors are",
        (_, OpenParen | CastParen, _) | (_, Comma, _) | (Identifier | Predefined(_), Identifier, Comma)
            if is_in_tuple(tokens, index) =>
        {
            "Tuples are"
        }
        _ => return None,
    })
}

fn starts_expression_after(previous: Kind) -> bool {
    matches!(previous, Comma | OpenParen | Equals | Return | FatArrow)
}

/// The number of tokens in the dotted name that ends before `index`.
fn name_length(tokens: &[Token], index: usize) -> usize {
    tokens[..index].iter().rev().take_while(|token| matches!(token.kind, Identifier | Dot)).count()
}

/// Whether the token opens, or is directly inside, parentheses that hold a comma and follow no callee or keyword.
fn is_in_tuple(tokens: &[Token], index: usize) -> bool {
    let outermost = |depth: &mut i32, token: &Token| {
        *depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
        Some(*depth)
    };
    let Some(distance) = tokens[..=index].iter().rev().scan(0, outermost).position(|depth| depth > 0) else {
        return false;
    };
    let (before, inside) = tokens.split_at(index - distance);
    let is_free = before.last().is_none_or(|last| {
        !last.kind.ends_operand() && !matches!(last.kind, If | While | For | Switch) || last.kind == CloseBrace
    });
    let mut levels = inside.iter().scan(0, outermost).zip(inside).take_while(|&(depth, _)| depth > 0);
    inside[0].kind == OpenParen && is_free && levels.any(|(depth, token)| depth == 1 && token.kind == Comma)
}
