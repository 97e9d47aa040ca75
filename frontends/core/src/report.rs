//! What a compilation has to tell the user, gathered from all threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use crate::{Compilation, Diagnostic, Dialect, FileId, Problem, Severity, Span};

/// Finding advice means a search of many names, so only the first errors get any.
const MAX_ADVISED: usize = 100;

#[derive(Default)]
pub(crate) struct Report {
    findings: Mutex<Findings>,
    failed: AtomicBool,
}

#[derive(Default)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
    /// Where each warning is turned off or on again; under `None`, where all are.
    switches: BTreeMap<(FileId, Option<u32>, u32), bool>,
    /// The first places, in source order, for which advice was wanted.
    advised: BTreeSet<Span>,
}

impl Findings {
    fn is_past_advice(&self, span: Span) -> bool {
        self.advised.len() == MAX_ADVISED && self.advised.last().is_some_and(|&last| last < span)
    }

    /// The last switch before a place decides, whether it is for one warning or for all.
    fn is_switched_off(&self, number: u32, Span { file, start, .. }: Span) -> bool {
        let last = |key| self.switches.range((file, key, 0)..=(file, key, start)).next_back();
        let switches = [None, Some(number)].into_iter().filter_map(last);
        switches.max_by_key(|((.., offset), _)| offset).is_some_and(|(_, &is_off)| is_off)
    }
}

impl Compilation<'_> {
    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.report.findings.lock().expect("no thread panics while reporting")
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.report.failed.store(true, Ordering::Relaxed);
        }
        self.findings().diagnostics.push(diagnostic);
    }

    pub fn report_all(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    pub fn has_errors(&self) -> bool {
        self.report.failed.load(Ordering::Relaxed)
    }

    /// Turns one warning, or all of them, off or on again from an offset in a file.
    pub fn switch_warning(&self, file: FileId, offset: u32, number: Option<u32>, is_off: bool) {
        self.findings().switches.insert((file, number, offset), is_off);
    }

    /// Whether advice for the diagnostic at `span` may be shown, and so is worth finding.
    pub fn wants_advice(&self, span: Span) -> bool {
        let mut findings = self.findings();
        findings.advised.insert(span);
        if findings.advised.len() > MAX_ADVISED {
            findings.advised.pop_last();
        }
        !findings.is_past_advice(span)
    }

    /// A shared problem in a language's terms, or `None` if that language allows it.
    pub fn problem(&self, dialect: &Dialect, problem: Problem, span: Span, arguments: &[&str]) -> Option<Diagnostic> {
        Some(Diagnostic::new((dialect.problem_code)(problem)?, span, problem.message(arguments)))
    }

    /// Reports a shared problem in the language of the file that `span` lies in.
    pub fn report_problem(&self, problem: Problem, span: Span, arguments: &[&str]) {
        self.report_all(self.problem(self.dialect_at(span), problem, span, arguments));
    }

    /// What was reported, in source order, without repeats, after the warning options and pragmas.
    pub(crate) fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let (mut findings, policy) = (std::mem::take(&mut *self.findings()), &self.options.warnings);
        let mut diagnostics = std::mem::take(&mut findings.diagnostics);
        let is_silenced = |Diagnostic { span, code, .. }: &Diagnostic| {
            policy.silence_all || policy.silenced.contains(&code.number) || findings.is_switched_off(code.number, *span)
        };
        diagnostics.retain(|diagnostic| diagnostic.is_error() || !is_silenced(diagnostic));
        for Diagnostic { span, code, help, .. } in &mut diagnostics {
            let choice = policy.is_error.iter().rev().find(|(number, _)| *number == code.number);
            if choice.map_or(policy.all_are_errors, |&(_, is_error)| is_error) {
                code.severity = Severity::Error;
            }
            // Whether a later one got advice depends on the order in which threads came.
            help.take_if(|_| findings.is_past_advice(*span));
        }
        diagnostics.sort();
        diagnostics.dedup();
        diagnostics
    }
}
