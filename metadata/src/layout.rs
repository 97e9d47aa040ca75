//! The one rule for how wide each column is (II.24.2.6).

use crate::{ColumnKind, Table};

bitflags::bitflags! {
    /// The `HeapSizes` byte of the table stream's header.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct HeapSizes: u8 {
        const WIDE_STRINGS = 0x01;
        const WIDE_GUIDS = 0x02;
        const WIDE_BLOBS = 0x04;
        /// Four more bytes follow the row counts.
        const EXTRA_DATA = 0x40;
    }
}

/// The facts that index widths depend on.
#[derive(Clone, Debug)]
pub struct IndexSizes {
    /// Which heaps need four-byte indices.
    pub heaps: HeapSizes,
    /// The rows of each table. In a PDB this includes the tables of the module that it describes.
    pub rows: [u32; Table::LIMIT],
}

impl IndexSizes {
    /// The width of a column in bytes: 2 or 4.
    pub fn width(&self, column: ColumnKind) -> u8 {
        let exceeds = |table: Table, bits: u32| self.rows[table as usize] >= 1 << bits;
        let wide = match column {
            ColumnKind::U16 => false,
            ColumnKind::U32 => true,
            ColumnKind::String => self.heaps.contains(HeapSizes::WIDE_STRINGS),
            ColumnKind::Guid => self.heaps.contains(HeapSizes::WIDE_GUIDS),
            ColumnKind::Blob => self.heaps.contains(HeapSizes::WIDE_BLOBS),
            ColumnKind::Row(table) => exceeds(table, 16),
            ColumnKind::List(table) => exceeds(table, 16) || table.pointer_table().is_some_and(|t| exceeds(t, 16)),
            ColumnKind::Coded(index) => index.tables().iter().any(|&(_, table)| exceeds(table, 16 - index.tag_bits())),
        };
        if wide { 4 } else { 2 }
    }
}

/// Where one table lies in a file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TableLayout {
    pub start: usize,
    pub rows: u32,
    pub row_size: u8,
    /// The offset of each column within a row, and then the end of the row.
    pub offsets: [u8; Table::MAX_COLUMNS + 1],
}

impl TableLayout {
    pub fn new(table: Table, start: usize, sizes: &IndexSizes) -> Self {
        let mut layout = Self { start, rows: sizes.rows[table as usize], ..Self::default() };
        for (index, &column) in table.columns().iter().enumerate() {
            layout.row_size += sizes.width(column);
            layout.offsets[index + 1] = layout.row_size;
        }
        layout
    }

    pub fn size(&self) -> usize {
        self.rows as usize * usize::from(self.row_size)
    }
}
