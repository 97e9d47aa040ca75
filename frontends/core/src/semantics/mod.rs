//! The rules of the common type system, as questions that a binder asks.

mod access;
mod attributes;
mod constraints;
mod conversions;
mod hierarchy;
mod iteration;
mod lookup;
mod overrides;
mod signatures;
mod type_facts;
mod user_conversions;

pub use constraints::ConstraintFailure;
pub use conversions::Conversion;
pub(crate) use hierarchy::VECTOR_INTERFACES;
pub use iteration::Enumeration;
pub use lookup::{Lookup, LookupOptions};
pub use user_conversions::UserConversion;
