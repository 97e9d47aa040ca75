//! From an assembly's name to a checked, opened file: version policy, the GAC, code bases and probing.
//!
//! A [`Binder`] serves one application domain. [`Home`] is the folder that stands for the machine.

mod assembly;
mod binder;
mod config;
mod download;
mod error;
mod home;
mod library;
mod locate;
mod policy;
mod runtimes;
mod security_policy;
mod skip_list;
mod store;

pub use assembly::{AssemblyFile, Origin};
pub use binder::{Binder, Bound, Disallowed, Setup};
pub use config::check_config;
pub use error::{BindError, ErrorKind, Result};
pub use home::Home;
pub use library::Library;
pub use locate::path_in_url;
pub use runtimes::choose_runtime;
pub use security_policy::Sandbox;
pub use skip_list::{SkipEntry, SkipList};
pub use store::{Entry, Installed, Removed, Store, matches_pattern};
