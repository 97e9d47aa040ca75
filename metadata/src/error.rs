//! What is wrong with a file, and where.

use std::borrow::Cow;
use std::fmt;

use crate::Table;

/// The result of reading something that the file may have got wrong.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in the input. It is one pointer wide, so that results stay cheap on the good path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(Cow<'static, str>, Place)>);

/// Where a fault lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The input as a whole.
    Whole,
    /// A byte offset in the named structure.
    Offset(&'static str, usize),
    /// A row of a table.
    Row(Table, u32),
    /// A named column of a row.
    Cell(Table, u32, &'static str),
}

impl Error {
    /// A fault of the input as a whole.
    #[cold]
    pub fn new(message: impl Into<Cow<'static, str>>) -> Self {
        Self::at(Place::Whole, message)
    }

    /// A fault at a known place.
    #[cold]
    pub fn at(place: Place, message: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new((message.into(), place)))
    }

    /// Moves the error to an enclosing place, keeping the inner one in the message.
    #[cold]
    pub fn within(self, place: Place) -> Self {
        Self::at(place, self.to_string())
    }

    /// The message without its place.
    pub fn message(&self) -> &str {
        &self.0.0
    }

    /// Where the fault lies.
    pub fn place(&self) -> Place {
        self.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self.place() {
            Place::Whole => Ok(()),
            Place::Offset(what, offset) => write!(f, " at offset {offset:#x} of the {what}"),
            Place::Row(table, row) => write!(f, " in row {row} of the {table:?} table"),
            Place::Cell(table, row, column) => write!(f, " in column `{column}`, row {row} of the {table:?} table"),
        }
    }
}

impl std::error::Error for Error {}
