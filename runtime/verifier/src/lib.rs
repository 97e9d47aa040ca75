//! The IL reader that the JIT shares, and the verification rules of Partition III on top of it.

mod assembly;
mod check;
mod definition;
pub mod reader;
mod rows;
mod rule;

pub use assembly::{Report, verify_assembly, verify_metadata};
pub use check::verify_method;
pub use definition::verify_type;
pub use rule::{Finding, Rule};
