//! Why something could not be loaded, and which standard exception says so.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

pub type Result<T> = std::result::Result<T, BindError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Nothing was found.
    NotFound,
    /// The file that was found has another identity.
    Mismatch,
    /// A file was found and refused, or a configuration file is malformed.
    Load,
    /// A file is no assembly or module.
    BadImage,
}

impl ErrorKind {
    /// Whether `AssemblyResolve` handlers get a chance. They cannot paper over an altered or damaged file.
    pub fn is_open_to_handlers(self) -> bool {
        matches!(self, ErrorKind::NotFound | ErrorKind::Mismatch)
    }

    /// The namespace and name of the exception to throw.
    pub fn exception(self) -> (&'static str, &'static str) {
        match self {
            ErrorKind::NotFound => ("System.IO", "FileNotFoundException"),
            ErrorKind::Mismatch | ErrorKind::Load => ("System.IO", "FileLoadException"),
            ErrorKind::BadImage => ("System", "BadImageFormatException"),
        }
    }
}

/// Its `Display` form is the exception's message, with the log.
#[derive(Clone, Debug)]
pub struct BindError {
    pub kind: ErrorKind,
    /// The name or path that was asked for: the exception's `FileName`. Empty outside a bind.
    pub file_name: String,
    pub reason: String,
    /// The policy applied and the places tried: the exception's `FusionLog`.
    pub log: Vec<String>,
}

impl BindError {
    pub(crate) fn new(kind: ErrorKind, reason: impl Into<String>) -> BindError {
        BindError { kind, file_name: String::new(), reason: reason.into(), log: Vec::new() }
    }

    pub(crate) fn refused(reason: impl Into<String>) -> BindError {
        BindError::new(ErrorKind::Load, reason)
    }

    pub(crate) fn io(path: &Path, error: io::Error) -> BindError {
        match error.kind() {
            io::ErrorKind::NotFound => {
                BindError::new(ErrorKind::NotFound, format!("'{}' does not exist", path.display()))
            }
            _ => BindError::refused(format!("'{}': {error}", path.display())),
        }
    }

    pub(crate) fn bad_image(file: impl Display, error: impl Display) -> BindError {
        BindError::new(ErrorKind::BadImage, format!("'{file}' is not a valid assembly or module: {error}"))
    }

    /// Says what was being loaded.
    pub(crate) fn loading(self, file_name: impl Display) -> BindError {
        BindError { file_name: file_name.to_string(), ..self }
    }
}

impl Display for BindError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if !self.file_name.is_empty() {
            write!(formatter, "Could not load file or assembly '{}': ", self.file_name)?;
        }
        formatter.write_str(&self.reason)?;
        self.log.iter().try_for_each(|line| write!(formatter, "\n    {line}"))
    }
}

impl std::error::Error for BindError {}

/// Names the file that an operation failed on.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| BindError::io(path, error))
    }
}

/// Turns "not found" into `None`.
pub(crate) fn if_present<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
