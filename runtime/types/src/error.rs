//! Failures to load, each named after the exception that reports it.

use std::fmt;

/// The result of anything that may have to load.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Which exception stands for a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A type is missing or malformed.
    TypeLoad,
    /// No method matches a reference.
    MissingMethod,
    /// No field matches a reference.
    MissingField,
    /// A field may not be written.
    FieldAccess,
    /// An assembly or module was not found.
    FileNotFound,
    /// An assembly or module was found and refused.
    FileLoad,
    /// Metadata is damaged.
    BadImageFormat,
    /// IL is malformed.
    InvalidProgram,
    /// The answer needs a file that [`TypeSystem::without_loading`](crate::TypeSystem::without_loading) forbade.
    NotLoaded,
}

impl ErrorKind {
    /// The namespace and name of the exception.
    pub fn exception(self) -> (&'static str, &'static str) {
        match self {
            Self::TypeLoad => ("System", "TypeLoadException"),
            Self::MissingMethod => ("System", "MissingMethodException"),
            Self::MissingField => ("System", "MissingFieldException"),
            Self::FieldAccess => ("System", "FieldAccessException"),
            Self::FileNotFound => ("System.IO", "FileNotFoundException"),
            Self::FileLoad | Self::NotLoaded => ("System.IO", "FileLoadException"),
            Self::BadImageFormat => ("System", "BadImageFormatException"),
            Self::InvalidProgram => ("System", "InvalidProgramException"),
        }
    }
}

/// A failure to load. It is one pointer wide, so that results stay cheap on the good path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    subject: Option<String>,
}

impl Error {
    /// An error with the message that its exception will have.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), subject: None }))
    }

    /// Records the file or type that the error is about.
    pub fn with_subject(mut self, subject: impl Into<String>) -> Self {
        self.0.subject = Some(subject.into());
        self
    }

    /// Which exception reports it.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The exception's message.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file or type that the error is about.
    pub fn subject(&self) -> Option<&str> {
        self.0.subject.as_deref()
    }

    pub(crate) fn bad_image(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadImageFormat, message)
    }

    /// Names the file in an error about damaged metadata that does not name one yet.
    pub fn in_file(self, file: &str) -> Self {
        if self.kind() != ErrorKind::BadImageFormat || self.subject().is_some() {
            return self;
        }
        Self::bad_image(format!("'{file}' is damaged or is not a managed file: {self}.")).with_subject(file)
    }
}

impl From<ferrule_metadata::Error> for Error {
    fn from(error: ferrule_metadata::Error) -> Self {
        Self::bad_image(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
