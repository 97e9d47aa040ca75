//! A bound on the trial bindings of lambdas.

use rustc_hash::FxHashMap;

use crate::{Compilation, Problem, Span};

/// What the bindings of one lambda may cost in all, in bytes of source: about a tenth of a second.
const MAX_COST: u64 = 1 << 22;
/// What a binding costs however short the lambda is.
const FIXED_COST: u64 = 200;
/// A lambda may be bound this often however long it is.
const FREE_BINDINGS: u64 = 100;

/// Counts how often each lambda of one body is bound. That is once for each signature that an overload proposes, for
/// each binding of the lambda around it, so nesting can make it exponential.
#[derive(Default)]
pub struct LambdaBudget {
    bindings: FxHashMap<Span, u64>,
    is_spent: bool,
}

impl LambdaBudget {
    /// Whether the lambda that fills `span` may be bound once more. The first refusal is reported, and stands for all.
    pub fn allows(&mut self, c: &Compilation, span: Span) -> bool {
        let count = self.bindings.entry(span).or_default();
        *count += 1;
        let cost = *count * (FIXED_COST + u64::from(span.end.saturating_sub(span.start)));
        if !self.is_spent && *count > FREE_BINDINGS && cost > MAX_COST && !span.is_none() {
            self.is_spent = true;
            c.report_problem(Problem::TooManyBindings, span, &[]);
        }
        !self.is_spent
    }

    /// Whether a lambda has been refused, so that the body's other errors may be mere echoes.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }
}
