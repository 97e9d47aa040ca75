//! Symbols for what the source declares, and the rules on declarations that are particular to C#.

mod attribute_rules;
mod bases;
mod checks;
mod members;
mod methods;
mod modifiers;
mod operators;
mod properties;
mod signatures;
mod types;

pub use bases::bases;
pub use checks::{check_signatures, link_explicit_implementations};
pub use members::members;
pub use signatures::{generic_params, parameters, returns, set_constraints};
pub use types::types;
