//! Coded errors and warnings.

use std::fmt;

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// A diagnostic's code, such as `CS0029`, with its default severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code {
    pub prefix: &'static str,
    pub number: u32,
    pub severity: Severity,
}

impl Code {
    pub const fn error(prefix: &'static str, number: u32) -> Code {
        Code { prefix, number, severity: Severity::Error }
    }

    pub const fn warning(prefix: &'static str, number: u32) -> Code {
        Code { prefix, number, severity: Severity::Warning }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:04}", self.prefix, self.number)
    }
}

/// One message to the user. Equal diagnostics are shown once, so binding the same syntax twice is harmless.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// [`Span::NONE`] for what concerns the whole compilation.
    pub span: Span,
    pub code: Code,
    pub message: String,
    /// Other places that explain this one.
    pub labels: Vec<(Span, String)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span, code, message: message.into(), labels: Vec::new(), help: None }
    }

    /// Points at a related place, unless it is [`Span::NONE`].
    pub fn with_label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        if !span.is_none() {
            self.labels.push((span, text.into()));
        }
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }
}

/// The candidate that `written` is most likely a misspelling of, for "did you mean".
pub fn closest_name<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (lower, limit) = (written.to_lowercase(), written.len() / 3);
    let plausible =
        candidates.into_iter().filter(|&name| name != written && name.len().abs_diff(written.len()) <= limit);
    let (distance, name) = plausible.map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name)).min()?;
    (distance <= limit).then_some(name)
}
