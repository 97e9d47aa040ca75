//! The expressions that a debugger's user types. One grammar takes the forms of both C# and Visual Basic.

use ferrule_types::TypeId;

use crate::{Fault, Result};

/// The most tokens in an expression, which also bounds how deeply it nests.
const MAX_TOKENS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Null,
    Integer(i128, TypeId),
    Float(f64, TypeId),
    /// The words from low to high, and the scale.
    Decimal([u32; 3], u8),
    Text(String),
    Name(String),
    Member(Box<Expression>, String),
    /// `target[arguments]` or `target(arguments)`: an element, or a call.
    Apply(Box<Expression>, Vec<Expression>),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    OrElse,
    AndAlso,
    Or,
    Xor,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Each operator's spellings, and how tightly it binds.
const OPERATORS: [(&[&str], Operator, u8); 16] = [
    (&["||", "OrElse"], Operator::OrElse, 1),
    (&["&&", "AndAlso"], Operator::AndAlso, 2),
    (&["|", "Or"], Operator::Or, 3),
    (&["^", "Xor"], Operator::Xor, 4),
    (&["&", "And"], Operator::And, 5),
    (&["==", "=", "Is"], Operator::Equal, COMPARISON),
    (&["!=", "<>", "IsNot"], Operator::NotEqual, COMPARISON),
    (&["<"], Operator::Less, 7),
    (&["<="], Operator::LessOrEqual, 7),
    (&[">"], Operator::Greater, 7),
    (&[">="], Operator::GreaterOrEqual, 7),
    (&["+"], Operator::Add, 8),
    (&["-"], Operator::Subtract, 8),
    (&["*"], Operator::Multiply, 9),
    (&["/", "\\"], Operator::Divide, 9),
    (&["%", "Mod"], Operator::Remainder, 9),
];
const COMPARISON: u8 = 6;
const UNARY: u8 = 10;

#[derive(Clone, Debug, PartialEq)]
enum Token<'t> {
    Literal(Expression),
    /// A name, a keyword or punctuation.
    Word(&'t str),
}

pub fn parse(text: &str) -> Result<Expression> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        if tokens.len() == MAX_TOKENS {
            return Err(Fault::new(format!("the expression has more than {MAX_TOKENS} parts")));
        }
        tokens.push(token(&mut rest)?);
        rest = rest.trim_start();
    }
    let mut parser = Parser(&tokens);
    let expression = parser.binary(0)?;
    if parser.0.is_empty() { Ok(expression) } else { Err(parser.unexpected()) }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '@')
}

/// Takes the longest start of the text whose characters all pass a test.
fn take<'t>(text: &mut &'t str, mut passes: impl FnMut(&str, char) -> bool) -> &'t str {
    let end = text.char_indices().find(|&(at, c)| !passes(&text[..at], c)).map_or(text.len(), |(at, _)| at);
    let (taken, rest) = text.split_at(end);
    *text = rest;
    taken
}

fn token<'t>(text: &mut &'t str) -> Result<Token<'t>> {
    const PAIRS: [&str; 8] = ["||", "&&", "==", "!=", "<>", "<=", ">=", "::"];
    Ok(match text.chars().next().unwrap_or_default() {
        mark @ ('"' | '\'') => Token::Literal(quoted(text, mark)?),
        '0'..='9' => Token::Literal(number(text)?),
        first if is_name_part(first) => Token::Word(take(text, |_, c| is_name_part(c))),
        _ => Token::Word(take(text, |before, c| before.is_empty() || PAIRS.contains(&format!("{before}{c}").as_str()))),
    })
}

fn number(text: &mut &str) -> Result<Expression> {
    let (whole, is_hexadecimal) = (*text, text.starts_with("0x") || text.starts_with("0X"));
    let word = take(text, |before, c| match c {
        '.' => whole[before.len() + 1..].starts_with(|next: char| next.is_ascii_digit()),
        '+' | '-' => !is_hexadecimal && before.ends_with(['e', 'E']),
        _ => is_name_part(c),
    });
    let (invalid, word) = (|| Fault::new(format!("'{word}' is not a number")), word.replace('_', "").to_lowercase());
    let digits = word.trim_end_matches(['u', 'l']);
    let integer = if is_hexadecimal { u64::from_str_radix(&digits[2..], 16) } else { digits.parse() };
    if let Ok(number) = integer {
        let (is_long, is_unsigned) = (word.contains('l'), word.contains('u'));
        let ty = match number {
            ..=0x7FFF_FFFF if !is_long && !is_unsigned => TypeId::INT32,
            ..=0xFFFF_FFFF if !is_long && is_unsigned => TypeId::UINT32,
            ..=0x7FFF_FFFF_FFFF_FFFF if !is_unsigned => TypeId::INT64,
            _ => TypeId::UINT64,
        };
        return Ok(Expression::Integer(number.into(), ty));
    }
    if let Some(digits) = word.strip_suffix('m') {
        return decimal(digits).ok_or_else(invalid);
    }
    Ok(match word.strip_suffix('f') {
        Some(digits) => Expression::Float(digits.parse::<f32>().map_err(|_| invalid())?.into(), TypeId::SINGLE),
        None => Expression::Float(word.trim_end_matches('d').parse().map_err(|_| invalid())?, TypeId::DOUBLE),
    })
}

fn decimal(digits: &str) -> Option<Expression> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let number: u128 = [whole, fraction].concat().parse().ok()?;
    let words = [0, 32, 64].map(|shift| (number >> shift) as u32);
    (number >> 96 == 0 && fraction.len() <= 28).then_some(Expression::Decimal(words, fraction.len() as u8))
}

/// `"text"`, `'c'` or `"c"c`.
fn quoted(text: &mut &str, mark: char) -> Result<Expression> {
    let (mut chars, mut content) = (text[1..].chars(), String::new());
    loop {
        content.push(match chars.next().ok_or_else(|| Fault::new(format!("a closing {mark} is missing")))? {
            '\\' => match chars.next() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some('0') => '\0',
                Some(c @ ('\\' | '"' | '\'')) => c,
                _ => return Err(Fault::new("a backslash must be followed by one of n, r, t, 0, \\, \" and '")),
            },
            c if c == mark => break,
            c => c,
        });
    }
    let suffixed = chars.as_str().strip_prefix('c');
    *text = suffixed.unwrap_or(chars.as_str());
    match content.encode_utf16().collect::<Vec<_>>()[..] {
        _ if mark == '"' && suffixed.is_none() => Ok(Expression::Text(content)),
        [unit] => Ok(Expression::Integer(unit.into(), TypeId::CHAR)),
        _ => Err(Fault::new("a character literal must hold one character")),
    }
}

struct Parser<'p, 't>(&'p [Token<'t>]);

impl Parser<'_, '_> {
    fn accept(&mut self, spellings: &[&str]) -> bool {
        let is_next =
            matches!(self.0, [Token::Word(word), ..] if spellings.iter().any(|it| it.eq_ignore_ascii_case(word)));
        self.0 = &self.0[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.accept(&[word]) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Fault {
        Fault::new(match self.0.first() {
            Some(Token::Word(word)) => format!("'{word}' is not expected here"),
            Some(Token::Literal(_)) => "an operator is missing before a literal".into(),
            None => "the expression is not complete".into(),
        })
    }

    /// Takes the operators that bind at least this tightly.
    fn binary(&mut self, least: u8) -> Result<Expression> {
        let mut left = self.unary()?;
        while let Some(&(_, operator, level)) = OPERATORS.iter().find(|it| it.2 >= least && self.accept(it.0)) {
            left = Expression::Binary(operator, left.into(), self.binary(level + 1)?.into());
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expression> {
        if self.accept(&["-"]) {
            return Ok(Expression::Negate(self.binary(UNARY)?.into()));
        }
        for (word, level) in [("!", UNARY), ("~", UNARY), ("Not", COMPARISON)] {
            if self.accept(&[word]) {
                return Ok(Expression::Not(self.binary(level)?.into()));
            }
        }
        let mut expression = self.primary()?;
        loop {
            expression = if self.accept(&[".", "::"]) {
                Expression::Member(expression.into(), self.name()?)
            } else if self.accept(&["["]) {
                Expression::Apply(expression.into(), self.arguments("]")?)
            } else if self.accept(&["("]) {
                Expression::Apply(expression.into(), self.arguments(")")?)
            } else {
                return Ok(expression);
            };
        }
    }

    fn primary(&mut self) -> Result<Expression> {
        if let [Token::Literal(literal), rest @ ..] = self.0 {
            self.0 = rest;
            Ok(literal.clone())
        } else if self.accept(&["("]) {
            let inner = self.binary(0)?;
            self.expect(")").map(|()| inner)
        } else if self.accept(&["null", "Nothing"]) {
            Ok(Expression::Null)
        } else if let Some(truth) = ["false", "true"].iter().position(|word| self.accept(&[word])) {
            Ok(Expression::Integer(truth as i128, TypeId::BOOLEAN))
        } else {
            self.name().map(Expression::Name)
        }
    }

    fn name(&mut self) -> Result<String> {
        match self.0 {
            [Token::Word(word), rest @ ..] if word.starts_with(is_name_part) => {
                self.0 = rest;
                Ok(word.trim_start_matches('@').into())
            }
            _ => Err(self.unexpected()),
        }
    }

    fn arguments(&mut self, close: &str) -> Result<Vec<Expression>> {
        let mut arguments = Vec::new();
        while !self.accept(&[close]) {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(self.binary(0)?);
        }
        Ok(arguments)
    }
}
