//! The warnings that need no part in binding, as they are read off the symbols and the finished trees.

mod bodies;
mod declarations;
mod fields;

pub use bodies::check_body;
pub use declarations::check_type;
use ferrule_core::{Code, Compilation, Diagnostic, Span};
pub use fields::FieldUses;

fn warn(c: &Compilation, code: u32, span: Span, message: impl Into<String>) {
    if !span.is_none() {
        c.report(Diagnostic::new(Code::warning("CS", code), span, message));
    }
}
