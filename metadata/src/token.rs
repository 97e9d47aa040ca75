//! Tokens, and what the ids and rows of all tables have in common.

use std::fmt;

use crate::{Entity, Module, Table};

/// A table number and a row number in 32 bits, as IL operands have them (II.22).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(pub u32);

impl Token {
    /// The largest row number or `#US` offset that a token can hold.
    pub const MAX_ROW: u32 = 0x00FF_FFFF;
    const USER_STRING: u32 = 0x70;

    /// The token of a row.
    #[inline]
    pub const fn new(table: Table, row: u32) -> Self {
        Self((table as u32) << 24 | row)
    }

    /// The operand of an `ldstr` for the string at this offset of the `#US` heap.
    pub const fn user_string(offset: u32) -> Self {
        Self(Self::USER_STRING << 24 | offset)
    }

    /// Whether this is the operand of an `ldstr`.
    pub const fn is_user_string(self) -> bool {
        self.0 >> 24 == Self::USER_STRING
    }

    /// The table, if the top byte names one.
    #[inline]
    pub fn table(self) -> Option<Table> {
        Table::from_number((self.0 >> 24) as u8)
    }

    /// The row number, counted from 1.
    #[inline]
    pub const fn row(self) -> u32 {
        self.0 & Self::MAX_ROW
    }

    /// The typed id, to match on; `None` for a nil token or an unknown table.
    #[inline]
    pub fn entity(self) -> Option<Entity> {
        Entity::new(self.table()?, self.row())
    }

    /// The id, if the token is a row of that table.
    #[inline]
    pub fn id<I: RowId>(self) -> Option<I> {
        if self.0 >> 24 == I::TABLE as u32 { I::from_row(self.row()) } else { None }
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The number of a row in one particular table.
pub trait RowId: Copy + Ord + fmt::Debug + Into<Token> + 'static {
    /// The table.
    const TABLE: Table;
    /// The view of such a row in a module.
    type Cursor<'a>: Copy;

    /// The id of a row counted from 1; `None` for 0.
    fn from_row(row: u32) -> Option<Self>;
    /// The row number, counted from 1.
    fn row(self) -> u32;
    /// A view of the row, or `None` if the module's table is shorter.
    fn cursor(self, module: &Module) -> Option<Self::Cursor<'_>>;
}

/// The values of one row, as a writer supplies them.
pub trait Row: Copy {
    /// The id that the row gets.
    type Id: RowId;

    /// Appends the raw value of each column.
    fn encode(&self, cells: &mut Vec<u32>);
}
