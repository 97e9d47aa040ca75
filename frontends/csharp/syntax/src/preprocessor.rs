//! `#` directives: conditional compilation, regions, diagnostics and pragmas.

use crate::Problem;
use crate::ast::Span;
use crate::lexer::{is_blank, is_newline, line_end};

/// What a file's directives mean for later phases.
#[derive(Clone, Debug, Default)]
pub struct Directives {
    /// The conditional symbols in force after the file's own `#define` and `#undef`.
    pub defines: Vec<String>,
    pub warning_pragmas: Vec<WarningPragma>,
    pub lines: Vec<LineDirective>,
}

/// `#pragma warning disable` or `restore`.
#[derive(Clone, Debug)]
pub struct WarningPragma {
    pub offset: u32,
    pub disables: bool,
    /// Empty for all warnings.
    pub codes: Vec<u16>,
}

/// `#line`, which ends at `offset`.
#[derive(Clone, Debug)]
pub struct LineDirective {
    pub offset: u32,
    /// `None` for `#line default`.
    pub line: Option<u32>,
    /// The file that this or an earlier directive names.
    pub path: Option<String>,
    /// `#line hidden`, which has no line either.
    pub hides: bool,
}

enum Section {
    Region,
    Conditional { was_taken: bool, saw_else: bool },
}

pub struct Preprocessor<'a> {
    source: &'a str,
    directives: Directives,
    open: Vec<Section>,
}

type Fault = (u16, String);

fn fault<T>(code: u16, message: &str) -> Result<T, Fault> {
    Err((code, message.to_owned()))
}

impl<'a> Preprocessor<'a> {
    pub fn new(source: &'a str, defines: &[String]) -> Self {
        Preprocessor {
            source,
            directives: Directives { defines: defines.to_vec(), ..Directives::default() },
            open: Vec::new(),
        }
    }

    /// Obeys the directive whose `#` is at `start`, and returns where lexing goes on.
    pub fn run(&mut self, mut start: usize, saw_token: bool, problems: &mut Vec<Problem>) -> usize {
        loop {
            let end = line_end(self.source, start);
            let span = Span::of(start..end);
            let (name, rest) = split_word(&self.source[start + 1..end]);
            if name == "warning" {
                problems.push(Problem {
                    is_warning: true,
                    ..Problem::error(1030, span, format!("#warning: '{}'", rest.trim()))
                });
                return end;
            }
            match self.obey(name, rest, span, saw_token) {
                Ok(true) => return end,
                Ok(false) => match self.next_branch(end) {
                    Some(next) => start = next,
                    None => return self.source.len(),
                },
                Err((code, message)) => {
                    problems.push(Problem::error(code, span, message));
                    return end;
                }
            }
        }
    }

    pub fn finish(self, problems: &mut Vec<Problem>) -> Directives {
        let end = Span::of(self.source.len()..self.source.len());
        match self.open.last() {
            Some(Section::Region) => problems.push(Problem::error(1038, end, "#endregion directive expected")),
            Some(Section::Conditional { .. }) => problems.push(Problem::error(1027, end, "#endif directive expected")),
            None => {}
        }
        self.directives
    }

    /// Returns whether the text that follows is compiled.
    fn obey(&mut self, name: &str, rest: &str, span: Span, saw_token: bool) -> Result<bool, Fault> {
        let operand = rest.split("//").next().unwrap_or(rest).trim();
        match name {
            "if" => {
                self.open.push(Section::Conditional { was_taken: false, saw_else: false });
                return self.branch(Some(operand));
            }
            "elif" => return self.branch(Some(operand)),
            "else" | "endif" if !operand.is_empty() => {
                return fault(1025, "Single-line comment or end-of-line expected");
            }
            "else" => return self.branch(None),
            "endif" | "endregion" => match (self.open.pop(), name) {
                (Some(Section::Conditional { .. }), "endif") | (Some(Section::Region), "endregion") => {}
                _ => return fault(1028, "Unexpected preprocessor directive"),
            },
            "region" => self.open.push(Section::Region),
            "define" | "undef" => self.define(operand, name == "define", saw_token)?,
            "error" => return Err((1029, format!("#error: '{}'", rest.trim()))),
            "pragma" => self.pragma(operand, span),
            "line" => self.line(rest, span)?,
            _ => return fault(1024, "Preprocessor directive expected"),
        }
        Ok(true)
    }

    fn branch(&mut self, condition: Option<&str>) -> Result<bool, Fault> {
        let Some(Section::Conditional { was_taken, saw_else: saw_else @ false }) = self.open.last_mut() else {
            return fault(1028, "Unexpected preprocessor directive");
        };
        *saw_else = condition.is_none();
        let holds = match condition {
            Some(text) => Condition { text, defines: &self.directives.defines, depth: 0 }.evaluate()?,
            None => true,
        };
        let is_taken = holds && !*was_taken;
        *was_taken |= holds;
        Ok(is_taken)
    }

    /// The `#` of the next `#elif`, `#else` or `#endif` at this level.
    fn next_branch(&self, mut position: usize) -> Option<usize> {
        let mut depth = 0;
        loop {
            position += self.source[position..].find(|character| !is_blank(character) && !is_newline(character))?;
            let end = line_end(self.source, position);
            match self.source[position..end].strip_prefix('#').map(|line| split_word(line).0) {
                Some("elif" | "else" | "endif") if depth == 0 => return Some(position),
                Some("if") => depth += 1,
                Some("endif") => depth -= 1,
                _ => {}
            }
            position = end;
        }
    }

    fn define(&mut self, operand: &str, is_set: bool, saw_token: bool) -> Result<(), Fault> {
        match split_word(operand) {
            _ if saw_token => fault(1032, "Cannot define/undefine preprocessor symbols after first token in file"),
            ("" | "true" | "false", _) => fault(1001, "Identifier expected"),
            (symbol, "") => {
                self.directives.defines.retain(|defined| defined != symbol);
                self.directives.defines.extend(is_set.then(|| symbol.to_owned()));
                Ok(())
            }
            _ => fault(1025, "Single-line comment or end-of-line expected"),
        }
    }

    fn line(&mut self, operand: &str, span: Span) -> Result<(), Fault> {
        let (line, path) = match split_word(operand) {
            ("hidden", _) => (None, self.directives.lines.last().and_then(|last| last.path.clone())),
            ("default", _) => (None, None),
            (number, rest) => {
                let Ok(line @ 1..) = number.parse() else {
                    return fault(1576, "The line number of a #line directive is missing or invalid");
                };
                let named = rest.trim_start().strip_prefix('"').and_then(|quoted| quoted.split_once('"'));
                (
                    Some(line),
                    named.map(|(path, _)| path.to_owned()).or_else(|| self.directives.lines.last()?.path.clone()),
                )
            }
        };
        self.directives.lines.push(LineDirective {
            offset: span.end,
            line,
            path,
            hides: split_word(operand).0 == "hidden",
        });
        Ok(())
    }

    fn pragma(&mut self, operand: &str, span: Span) {
        let ("warning", rest) = split_word(operand) else { return };
        let (action @ ("disable" | "restore"), list) = split_word(rest) else { return };
        let codes: Vec<u16> =
            list.split(',').filter_map(|code| code.trim().trim_start_matches("CS").parse().ok()).collect();
        if list.is_empty() || !codes.is_empty() {
            self.directives.warning_pragmas.push(WarningPragma {
                offset: span.end,
                disables: action == "disable",
                codes,
            });
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|character| !unicode_ident::is_xid_continue(character)).unwrap_or(text.len()))
}

/// The expression of an `#if` or `#elif`.
struct Condition<'a> {
    text: &'a str,
    defines: &'a [String],
    depth: u32,
}

impl Condition<'_> {
    const MAX_DEPTH: u32 = 200;

    fn evaluate(mut self) -> Result<bool, Fault> {
        match self.disjunction() {
            Some(value) if self.text.trim().is_empty() => Ok(value),
            Some(_) => fault(1025, "Single-line comment or end-of-line expected"),
            None => fault(1517, "Invalid preprocessor expression"),
        }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.text.trim_start().strip_prefix(symbol).map(|rest| self.text = rest).is_some()
    }

    fn disjunction(&mut self) -> Option<bool> {
        let mut value = self.conjunction()?;
        while self.eat("||") {
            value |= self.conjunction()?;
        }
        Some(value)
    }

    fn conjunction(&mut self) -> Option<bool> {
        let mut value = self.equality()?;
        while self.eat("&&") {
            value &= self.equality()?;
        }
        Some(value)
    }

    fn equality(&mut self) -> Option<bool> {
        let mut value = self.operand()?;
        loop {
            if self.eat("==") {
                value = value == self.operand()?;
            } else if self.eat("!=") {
                value = value != self.operand()?;
            } else {
                return Some(value);
            }
        }
    }

    fn operand(&mut self) -> Option<bool> {
        let mut is_negated = false;
        while self.eat("!") {
            is_negated = !is_negated;
        }
        if self.depth < Self::MAX_DEPTH && self.eat("(") {
            self.depth += 1;
            let value = self.disjunction()?;
            self.depth -= 1;
            return self.eat(")").then_some(value != is_negated);
        }
        let (word, rest) = split_word(self.text);
        self.text = rest;
        let value = word == "true" || self.defines.iter().any(|defined| defined == word);
        (!word.is_empty()).then_some(value != is_negated)
    }
}
