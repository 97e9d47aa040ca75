//! Everything that compilers for different languages can share.
//!
//! A language brings its syntax and its binding rules, as a [`Language`]. It declares into one [`Compilation`], asks
//! that about lookup, conversions and [`overload`]s, and turns each method into a typed [`tree`]. The core imports
//! references, checks declarations and flow, lowers the trees and emits the module. [`compile`] runs it all, from
//! text to bytes, and touches no file.

mod checks;
mod codegen;
mod compilation;
mod compile;
mod constant;
mod diagnostic;
pub mod flow;
mod import;
pub mod kit;
mod language;
mod lower;
mod options;
pub mod overload;
mod problem;
mod report;
mod semantics;
mod source;
mod symbols;
mod synthesize;
mod threads;
pub mod tree;

pub use checks::Slots;
pub use compilation::Compilation;
pub use compile::compile;
pub use constant::{Constant, Decimal, fold};
pub use diagnostic::{Code, Diagnostic, Severity, closest_name};
pub use import::ImportedModule;
pub use language::{Dialect, FrontEnd, Language, LanguageId};
pub use options::*;
pub use problem::Problem;
pub use semantics::{ConstraintFailure, Conversion, Enumeration, Lookup, LookupOptions, UserConversion};
pub use source::{FileId, Position, Renumbering, Source, Span};
pub use symbols::*;
pub use synthesize::AnonymousMember;
pub use threads::MAX_TREE_DEPTH;
