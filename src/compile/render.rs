//! Showing diagnostics: drawn by miette on a terminal, and elsewhere in the form that editors and MSBuild parse.

use std::fmt::Write as _;
use std::io::{IsTerminal, Write as _};

use ferrule_core::{Diagnostic, Source, Span};
use miette::{GraphicalReportHandler, LabeledSpan, MietteDiagnostic, NamedSource, Report};

/// The most characters of a source line to show on either side of an error.
const CONTEXT: usize = 120;

/// Writes diagnostics to the standard error stream.
pub fn show(diagnostics: &[Diagnostic], sources: &[Source]) {
    let mut stderr = std::io::stderr().lock();
    let render = if stderr.is_terminal() { drawn } else { plain };
    for diagnostic in diagnostics {
        // Whoever reads the stream may have seen enough, and the exit code still tells.
        if stderr.write_all(render(diagnostic, sources).as_bytes()).is_err() {
            return;
        }
    }
}

fn source_of(span: Span, sources: &[Source]) -> Option<&Source> {
    sources.get(span.file.0 as usize)
}

fn place(span: Span, source: &Source) -> String {
    let (path, position) = source.reported_place(span.start);
    format!("{path}({},{})", position.line, position.column)
}

fn headline(diagnostic: &Diagnostic) -> String {
    let severity = if diagnostic.is_error() { "error" } else { "warning" };
    format!("{severity} {}: {}", diagnostic.code, diagnostic.message)
}

fn plain(diagnostic: &Diagnostic, sources: &[Source]) -> String {
    let Diagnostic { span, labels, help, .. } = diagnostic;
    let headline = headline(diagnostic);
    let mut text = match source_of(*span, sources) {
        Some(source) => format!("{}: {headline}\n{}", place(*span, source), excerpt(*span, source)),
        None => format!("{headline}\n"),
    };
    for (span, label) in labels {
        if let Some(source) = source_of(*span, sources) {
            _ = writeln!(text, "    {label}: {}", place(*span, source));
        }
    }
    if let Some(help) = help {
        _ = writeln!(text, "    help: {help}");
    }
    text
}

/// The line of a span, with marks under it.
fn excerpt(span: Span, source: &Source) -> String {
    let (before, after) = source.text.split_at(source.text.floor_char_boundary(span.start as usize));
    let is_in_line = |&letter: &char| letter != '\n' && letter != '\r';
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let before: Vec<char> = before.chars().rev().take_while(is_in_line).take(CONTEXT).map(visible).collect();
    let before: String = before.into_iter().rev().skip_while(|&letter| letter == ' ').collect();
    let after: String = after.chars().take_while(is_in_line).take(CONTEXT).map(visible).collect();
    let marked = after.char_indices().take_while(|&(at, _)| at < span.end.saturating_sub(span.start) as usize).count();
    format!("    {before}{after}\n    {}{}\n", " ".repeat(before.chars().count()), "^".repeat(marked.max(1)))
}

fn drawn(diagnostic: &Diagnostic, sources: &[Source]) -> String {
    let Diagnostic { span, labels, help, .. } = diagnostic;
    let Some(source) = source_of(*span, sources) else { return plain(diagnostic, sources) };
    let range = |span: &Span| span.start as usize..span.end.max(span.start) as usize;
    let (near, far): (Vec<_>, Vec<_>) = labels.iter().partition(|(other, _)| other.file == span.file);
    let near = near.into_iter().map(|(span, label)| LabeledSpan::at(range(span), label));
    let far = far
        .into_iter()
        .filter_map(|(span, label)| Some(format!("{label}: {}", place(*span, source_of(*span, sources)?))));
    let help: Vec<String> = help.iter().cloned().chain(far).collect();

    let mut details = MietteDiagnostic::new(headline(diagnostic))
        .with_severity(if diagnostic.is_error() { miette::Severity::Error } else { miette::Severity::Warning })
        .with_label(LabeledSpan::new_primary_with_span(None, range(span)))
        .and_labels(near);
    details.help = (!help.is_empty()).then(|| help.join("\n"));
    let report = Report::new(details).with_source_code(NamedSource::new(&source.path, source.text.clone()));
    let mut text = String::new();
    GraphicalReportHandler::new()
        .with_wrap_lines(false)
        .render_report(&mut text, report.as_ref())
        .map_or_else(|_| plain(diagnostic, sources), |()| text + "\n")
}
