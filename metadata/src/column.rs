//! The kinds of column, each with how it is read from a module and how it is written.

use std::marker::PhantomData;

use crate::{CodedIndex, Error, Module, Place, Result, RowId, Table};

/// What decides the width and meaning of a column (II.24.2.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    /// A two-byte number.
    U16,
    /// A four-byte number.
    U32,
    /// An offset in `#Strings`.
    String,
    /// An index in `#GUID`.
    Guid,
    /// An offset in `#Blob`.
    Blob,
    /// A row of one table.
    Row(Table),
    /// The start of a run of rows, which ends where the next row's run starts.
    List(Table),
    /// A row of one of several tables.
    Coded(CodedIndex),
}

/// A type that a column can have.
pub trait Column: Copy {
    /// The width and meaning.
    const KIND: ColumnKind;
    /// What a cursor's accessor returns.
    type Value<'a>;

    /// Interprets a raw cell found at `place`.
    fn read(module: &Module, raw: u32, place: Place) -> Self::Value<'_>;
    /// The raw cell for this value.
    fn encode(self) -> u32;
    /// Reports a cell that cannot be read.
    fn check(_module: &Module, _raw: u32, _place: Place) -> Result<()> {
        Ok(())
    }
}

/// Reports the first cell of a column that cannot be read.
pub(crate) fn check_column<C: Column>(module: &Module, table: Table, column: usize, name: &'static str) -> Result<()> {
    let cells = module.column(table, column);
    (1..module.row_count(table) + 1).try_for_each(|row| C::check(module, cells(row), Place::Cell(table, row, name)))
}

macro_rules! number_column {
    ($($ty:ident $kind:ident)*) => {$(
        impl Column for $ty {
            const KIND: ColumnKind = ColumnKind::$kind;
            type Value<'a> = $ty;

            #[inline]
            fn read(_: &Module, raw: u32, _: Place) -> $ty {
                raw as $ty
            }

            fn encode(self) -> u32 {
                self.into()
            }
        }
    )*};
}
number_column!(u16 U16 u32 U32);

macro_rules! heap_column {
    ($($(#[$doc:meta])* $name:ident, $kind:ident, $read:ident -> $value:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl Column for $name {
            const KIND: ColumnKind = ColumnKind::$kind;
            type Value<'a> = Result<$value>;

            #[inline]
            fn read(module: &Module, raw: u32, place: Place) -> Self::Value<'_> {
                module.$read(Self(raw)).map_err(|error| error.within(place))
            }

            fn encode(self) -> u32 {
                self.0
            }

            fn check(module: &Module, raw: u32, place: Place) -> Result<()> {
                Self::read(module, raw, place).map(drop)
            }
        }
    )*};
}
heap_column! {
    /// An offset in the `#Strings` heap. The default is the empty string.
    StringId, String, string -> &'a str;
    /// An offset in the `#Blob` heap. The default is the empty blob.
    BlobId, Blob, blob -> &'a [u8];
    /// An index in the `#GUID` heap. The default reads as all zeros.
    GuidId, Guid, guid -> [u8; 16];
}

/// The first row of a run that a row owns. It may be one past the end of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListStart<I>(u32, PhantomData<I>);

impl<I: RowId> From<I> for ListStart<I> {
    fn from(id: I) -> Self {
        Self(id.row(), PhantomData)
    }
}

impl<I: RowId> Column for ListStart<I> {
    const KIND: ColumnKind = ColumnKind::List(I::TABLE);
    type Value<'a> = u32;

    #[inline]
    fn read(_: &Module, raw: u32, _: Place) -> u32 {
        raw
    }

    fn encode(self) -> u32 {
        self.0
    }

    fn check(module: &Module, raw: u32, place: Place) -> Result<()> {
        if raw > module.list_length(I::TABLE) + 1 { Err(dangling(raw, place)) } else { Ok(()) }
    }
}

#[cold]
pub(crate) fn dangling(raw: u32, place: Place) -> Error {
    Error::at(place, format!("index {raw:#x} names no row"))
}

/// Makes a row id or coded index, and its `Option`, usable as a column. The type has `from_cell`, `to_cell`, `token`.
macro_rules! reference_column {
    ($name:ident, $kind:expr, $is_nil:expr) => {
        impl $crate::Column for $name {
            const KIND: $crate::ColumnKind = $kind;
            type Value<'a> = $crate::Result<$name>;

            #[inline]
            fn read(module: &$crate::Module, raw: u32, place: $crate::Place) -> Self::Value<'_> {
                Self::from_cell(raw)
                    .filter(|target| module.may_refer_to(target.token()))
                    .ok_or_else(|| $crate::column::dangling(raw, place))
            }

            fn encode(self) -> u32 {
                self.to_cell()
            }

            fn check(module: &$crate::Module, raw: u32, place: $crate::Place) -> $crate::Result<()> {
                Self::read(module, raw, place).map(drop)
            }
        }

        impl $crate::Column for Option<$name> {
            const KIND: $crate::ColumnKind = $kind;
            type Value<'a> = $crate::Result<Option<$name>>;

            #[inline]
            fn read(module: &$crate::Module, raw: u32, place: $crate::Place) -> Self::Value<'_> {
                if $is_nil(raw) { Ok(None) } else { <$name>::read(module, raw, place).map(Some) }
            }

            fn encode(self) -> u32 {
                self.map_or(0, $name::to_cell)
            }

            fn check(module: &$crate::Module, raw: u32, place: $crate::Place) -> $crate::Result<()> {
                Self::read(module, raw, place).map(drop)
            }
        }
    };
}
pub(crate) use reference_column;
