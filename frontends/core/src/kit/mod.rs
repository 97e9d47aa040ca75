//! Ready-made parts for a new language. C# and Visual Basic have standards that say otherwise; a language that is
//! free to choose can take these, as Tack does.

mod builder;
mod coverage;
mod members;
mod scopes;
mod signatures;
mod solver;

pub use builder::{Builder, Callee, Outer};
pub use coverage::{Form, Shape};
pub use scopes::Scopes;
pub use solver::Solver;
