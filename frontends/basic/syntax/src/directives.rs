//! Conditional compilation: `#If`, `#Const`, and the constants that `/define` gives.

use crate::ast::{BinaryOp, Expr, ExprKind, Literal, Primitive, Span, TypeKind, UnaryOp};
use crate::build::{self, Line};
use crate::token::{Lexeme, Token};
use crate::{SyntaxError, lexer, parser};
use std::borrow::Cow;
use std::collections::HashMap;

type Result<T> = std::result::Result<T, SyntaxError>;

/// The constants that `#If` can test.
#[derive(Debug, Clone, Default)]
pub struct Definitions(HashMap<String, Value>);

/// What a file's directives leave in force at each place in it.
#[derive(Debug, Clone, Default)]
pub struct Switches {
    /// Where each constant becomes true or false.
    changes: Vec<(u32, String, bool)>,
    /// Where a warning, or all of them, is disabled (true) or enabled.
    pub warnings: Vec<(u32, Option<u32>, bool)>,
    /// What lies between each `#ExternalSource` and its end, with the file and the first line that it stands for.
    pub external_sources: Vec<(Span, String, u32)>,
}

impl Switches {
    /// Whether a constant is true, which keeps the calls of a `Conditional` method.
    pub fn is_on(&self, name: &str, position: u32) -> bool {
        let name = name.to_lowercase();
        self.changes.iter().rfind(|change| change.0 <= position && change.1 == name).is_some_and(|change| change.2)
    }
}

/// Booleans are the numbers -1 and 0, and `Nothing` is 0 or the empty string.
#[derive(Debug, Clone, PartialEq, PartialOrd)]
enum Value {
    Nothing,
    Number(f64),
    Text(String),
}

impl Definitions {
    /// Adds the constants of a `/define` flag, such as `DEBUG,LEVEL=2`.
    pub fn define(&mut self, list: &str) -> Result<()> {
        let tokens = lexer::lex_fragment(list);
        let definitions = tokens.split(|lexeme| matches!(lexeme.token, Token::Comma | Token::Colon));
        definitions.filter(|tokens| !tokens.is_empty()).try_for_each(|tokens| self.define_one(list, tokens).map(drop))
    }

    /// Takes in `name = value`, and gives the name and whether it is now true.
    fn define_one(&mut self, source: &str, tokens: &[Lexeme]) -> Result<(String, bool)> {
        let (name, value) = match tokens {
            [name] if name.token == Token::Identifier => (name, Value::from(true)),
            [name, equals, value @ ..] if (name.token, equals.token) == (Token::Identifier, Token::Equals) => {
                (name, self.evaluate_tokens(source, value, equals.span)?)
            }
            _ => return Err(SyntaxError::new("BC30203", tokens[0].span, "'name = value' expected")),
        };
        let (name, is_true) = (build::ident(source, name.span).span.text(source).to_lowercase(), value.is_true());
        self.0.insert(name.clone(), value);
        Ok((name, is_true))
    }

    fn evaluate_tokens(&self, source: &str, tokens: &[Lexeme], before: Span) -> Result<Value> {
        match tokens {
            [] => Err(SyntaxError::new("BC30201", before, "expression expected")),
            _ => match parser::fragment(source, Token::StartExpression, tokens.to_vec())? {
                Line::Expression(expression) => self.evaluate(source, &expression),
                _ => unreachable!("the start token selects the kind of line"),
            },
        }
    }

    fn evaluate(&self, source: &str, expression: &Expr) -> Result<Value> {
        let evaluate = |operand| self.evaluate(source, operand);
        let value = match &expression.kind {
            ExprKind::Literal(literal) => Some(Value::from(literal)),
            ExprKind::Name(segment) => {
                Some(self.0.get(&segment.name.span.text(source).to_lowercase()).cloned().unwrap_or(Value::Nothing))
            }
            ExprKind::Parenthesized(inner) => Some(evaluate(inner)?),
            ExprKind::Cast(_, operand, ty) => match (evaluate(operand)?, &ty.kind) {
                (value, TypeKind::Primitive(Primitive::Boolean)) => value.number().map(|n| Value::from(n != 0.0)),
                (Value::Number(number), &TypeKind::Primitive(to)) if to.is_integral() => {
                    Some(Value::Number(number.round_ties_even()))
                }
                (value, _) => Some(value),
            },
            ExprKind::Unary(op, operand) => evaluate(operand)?.number().map(|number| match op {
                UnaryOp::Plus => Value::Number(number),
                UnaryOp::Negate => Value::Number(-number),
                UnaryOp::Not => Value::Number(-1.0 - number.round_ties_even()),
            }),
            ExprKind::Binary(op, left, right) => binary(*op, evaluate(left)?, evaluate(right)?),
            ExprKind::If(operands) => match &operands[..] {
                [test, yes, no] => Some(evaluate(if evaluate(test)?.is_true() { yes } else { no })?),
                _ => None,
            },
            _ => None,
        };
        value.ok_or_else(|| SyntaxError::new("BC31427", expression.span, "a directive cannot compute this expression"))
    }
}

impl Value {
    fn number(&self) -> Option<f64> {
        match self {
            Value::Nothing => Some(0.0),
            Value::Number(number) => Some(*number),
            Value::Text(_) => None,
        }
    }

    fn text(&self) -> Option<&str> {
        match self {
            Value::Nothing => Some(""),
            Value::Number(_) => None,
            Value::Text(text) => Some(text),
        }
    }

    fn is_true(&self) -> bool {
        self.number() != Some(0.0)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::Number(if value { -1.0 } else { 0.0 })
    }
}

impl From<&Literal> for Value {
    fn from(literal: &Literal) -> Value {
        match *literal {
            Literal::Nothing => Value::Nothing,
            Literal::Boolean(value) => value.into(),
            Literal::Integer(value, _) => Value::Number(value as f64),
            Literal::Single(value) => Value::Number(value.into()),
            Literal::Double(value) => Value::Number(value),
            Literal::Decimal { mantissa, scale } => Value::Number(mantissa as f64 / 10f64.powi(scale.into())),
            Literal::Date(ticks) => Value::Number(ticks as f64),
            Literal::Char(unit) => Value::Text(String::from_utf16_lossy(&[unit])),
            Literal::String(ref text) => Value::Text(text.to_string()),
        }
    }
}

fn binary(op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    use BinaryOp::*;
    let order = || match left.number().zip(right.number()) {
        Some((a, b)) => a.partial_cmp(&b),
        None => Some(left.text()?.cmp(right.text()?)),
    };
    match op {
        Equal => return Some(order()?.is_eq().into()),
        NotEqual => return Some(order()?.is_ne().into()),
        Less => return Some(order()?.is_lt().into()),
        LessOrEqual => return Some(order()?.is_le().into()),
        Greater => return Some(order()?.is_gt().into()),
        GreaterOrEqual => return Some(order()?.is_ge().into()),
        AndAlso => return Some((left.is_true() && right.is_true()).into()),
        OrElse => return Some((left.is_true() || right.is_true()).into()),
        Concatenate | Add if left.number().and(right.number()).is_none() => {
            return Some(Value::Text([left.text()?, right.text()?].concat()));
        }
        _ => {}
    }
    let (a, b) = (left.number()?, right.number()?);
    let (m, n) = (a.round_ties_even() as i64, b.round_ties_even() as i64);
    Some(Value::Number(match op {
        Power => a.powf(b),
        Multiply => a * b,
        Divide => a / b,
        Mod => a % b,
        Add => a + b,
        Subtract => a - b,
        IntegerDivide => m.checked_div(n)? as f64,
        ShiftLeft => m.wrapping_shl(n as u32) as f64,
        ShiftRight => m.wrapping_shr(n as u32) as f64,
        And => (m & n) as f64,
        Or => (m | n) as f64,
        Xor => (m ^ n) as f64,
        _ => return None,
    }))
}

/// The state of the directives while one file is read.
pub struct Directives<'a> {
    source: &'a str,
    definitions: Cow<'a, Definitions>,
    switches: Switches,
    conditions: Vec<Condition>,
    regions: Vec<Span>,
    errors: Vec<SyntaxError>,
}

/// An open `#If`.
struct Condition {
    span: Span,
    active: bool,
    /// Whether no later branch can be chosen.
    settled: bool,
}

impl<'a> Directives<'a> {
    pub fn new(source: &'a str, definitions: &'a Definitions) -> Self {
        let (conditions, regions, errors) = Default::default();
        let changes = definitions.0.iter().map(|(name, value)| (0, name.clone(), value.is_true())).collect();
        let switches = Switches { changes, ..Switches::default() };
        Directives { source, definitions: Cow::Borrowed(definitions), switches, conditions, regions, errors }
    }

    /// Whether the lines that follow are compiled.
    pub fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.active)
    }

    /// Takes in one line that starts with `#`.
    pub fn apply(&mut self, line: &[Lexeme]) {
        let ignored = |lexeme: &&Lexeme| matches!(lexeme.token, Token::Newline | Token::Then);
        let line = &line[..line.len() - line.iter().rev().take_while(ignored).count()];
        if let Err(error) = self.directive(line) {
            self.errors.push(error);
        }
    }

    fn directive(&mut self, line: &[Lexeme]) -> Result<()> {
        let span = line[0].span.to(line[line.len() - 1].span);
        let word = |index| line.get(index).map_or(String::new(), |l: &Lexeme| l.span.text(self.source).to_lowercase());
        let unmatched = |code, opener| SyntaxError::new(code, span, format!("this has no matching '{opener}'"));
        match (&*word(1), &*word(2)) {
            ("if", _) => {
                self.conditions.push(Condition { span, active: false, settled: !self.is_active() });
                self.branch(Some(&line[2..]), span)?;
            }
            ("elseif", _) => self.branch(Some(&line[2..]), span)?,
            ("else", "if") => self.branch(Some(&line[3..]), span)?,
            ("else", _) => self.branch(None, span)?,
            ("end", "if") => _ = self.conditions.pop().ok_or_else(|| unmatched("BC30013", "#If"))?,
            _ if !self.is_active() => {}
            ("const", "") => return Err(SyntaxError::new("BC30203", span, "identifier expected")),
            ("const", _) if line.len() == 3 => return Err(SyntaxError::new("BC30249", span, "'=' expected")),
            ("const", _) => {
                let (name, is_true) = self.definitions.to_mut().define_one(self.source, &line[2..])?;
                self.switches.changes.push((span.start, name, is_true));
            }
            ("region", title) => {
                self.regions.push(span);
                if !title.starts_with('"') {
                    return Err(SyntaxError::new("BC30217", span, "a region needs a title in quotes"));
                }
            }
            ("end", "region") => _ = self.regions.pop().ok_or_else(|| unmatched("BC30680", "#Region"))?,
            (verb @ ("disable" | "enable"), "warning") => self.switch_warnings(verb == "disable", &line[3..], span.end),
            ("externalsource", _) => self.external_source(&line[2..], span)?,
            ("end", "externalsource") => {
                let open = self.switches.external_sources.last_mut().filter(|last| last.0.end == u32::MAX);
                open.ok_or_else(|| unmatched("BC30578", "#ExternalSource"))?.0.end = span.start;
            }
            ("externalchecksum", _) => {}
            _ => return Err(SyntaxError::new("BC30248", span, "'#If', '#Else', '#End If' or '#Const' expected")),
        }
        Ok(())
    }

    /// Takes in `("file", line)`.
    fn external_source(&mut self, operands: &[Lexeme], span: Span) -> Result<()> {
        let texts: Vec<&str> = operands.iter().map(|lexeme| lexeme.span.text(self.source)).collect();
        let place = match texts[..] {
            ["(", file, ",", line, ")"] => {
                file.strip_prefix('"').and_then(|it| it.strip_suffix('"')).zip(line.parse().ok())
            }
            _ => None,
        };
        let (file, line) = place.ok_or_else(|| SyntaxError::new("BC30035", span, "'(\"file\", line)' expected"))?;
        if self.switches.external_sources.last().is_some_and(|last| last.0.end == u32::MAX) {
            return Err(SyntaxError::new("BC30580", span, "'#ExternalSource' directives cannot be nested"));
        }
        self.switches.external_sources.push((Span::new(span.end, u32::MAX), file.replace("\"\"", "\""), line));
        Ok(())
    }

    fn switch_warnings(&mut self, disables: bool, list: &[Lexeme], position: u32) {
        let number = |code: &Lexeme| code.span.text(self.source).to_uppercase().strip_prefix("BC")?.parse().ok();
        let codes = list.iter().filter_map(number).map(Some).chain(list.is_empty().then_some(None));
        self.switches.warnings.extend(codes.map(|code| (position, code, disables)));
    }

    fn branch(&mut self, test: Option<&[Lexeme]>, span: Span) -> Result<()> {
        let Some(condition) = self.conditions.last_mut() else {
            let code = if test.is_some() { "BC30014" } else { "BC30028" };
            return Err(SyntaxError::new(code, span, "this has no matching '#If'"));
        };
        condition.active = match test {
            _ if condition.settled => false,
            Some(tokens) => self.definitions.evaluate_tokens(self.source, tokens, span)?.is_true(),
            None => true,
        };
        condition.settled |= condition.active;
        Ok(())
    }

    pub fn finish(mut self) -> (Switches, Vec<SyntaxError>) {
        let conditions = self.conditions.iter().map(|open| ("BC30012", open.span, "'#If' must end with '#End If'"));
        let regions = self.regions.iter().map(|&span| ("BC30681", span, "'#Region' must end with '#End Region'"));
        self.errors.extend(conditions.chain(regions).map(|(code, span, text)| SyntaxError::new(code, span, text)));
        (self.switches, self.errors)
    }
}
