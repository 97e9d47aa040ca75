//! The cache of native images that `ngen` fills and the runtime looks in.
//!
//! An image is filed under a fingerprint of all that its code depends on: the bytes of its assembly and of everything
//! that this refers to, how each reference binds, the library, the code generator and the processor. The runtime works
//! out the same fingerprint from the files that it finds, so a stale image is simply never found.

mod cache;
mod domain;
mod install;
mod survey;

pub use cache::{Cache, Entry};
pub use domain::DomainImages;
pub use install::{Installed, install};
pub use survey::Platform;
