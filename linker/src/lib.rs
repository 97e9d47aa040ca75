//! Modules and resources into an assembly, and the `.resources` format with its text forms. Nothing here touches a file.

mod attributes;
mod check;
mod entry;
mod import;
mod manifest;
mod merge;
mod program;
pub mod resources;
mod type_names;

pub use attributes::{Description, Settings};
pub use manifest::{Link, Linked, Resource, link};
pub use program::Input;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The inputs do not make an assembly. There is a line for each reason.
    #[error("{}", .0.join("\n  "))]
    Link(Vec<String>),
    #[error(transparent)]
    Metadata(#[from] ferrule_metadata::Error),
    #[error(transparent)]
    Signing(#[from] ferrule_signing::Error),
}

impl Error {
    fn link(reason: impl Into<String>) -> Error {
        Error::Link(vec![reason.into()])
    }
}
