//! Tables and heaps under construction, and their serialisation (II.24).

use ferrule_metadata::{
    BlobId, BlobWriter, ColumnKind, Error, GuidId, HeapSizes, IndexSizes, MAX_COMPRESSED, Result, Row, RowId, StringId,
    Table, Token,
};
use rustc_hash::FxHashMap;

use crate::heap::Heap;

/// Collects rows and heap entries.
///
/// Rows of the sorted tables may be added in any order: they are sorted at the end, and references to them follow.
/// Fields, methods, parameters, properties and events must be added in the order of their owners.
pub struct MetadataBuilder {
    /// The cells of each table, row after row.
    cells: [Vec<u32>; Table::LIMIT],
    /// The row of each interned table and cells, padded with zeros.
    interned: FxHashMap<(Table, [u32; Table::MAX_COLUMNS]), u32>,
    strings: Heap,
    blobs: Heap,
    user_strings: Heap,
    guids: Vec<[u8; 16]>,
}

/// What makes metadata a portable PDB.
pub(crate) struct PdbStream<'a> {
    pub entry_point: u32,
    /// The row counts of the module described.
    pub rows: &'a [u32; Table::LIMIT],
}

/// A metadata root, with the offsets of the parts that take a content hash.
pub(crate) struct Serialized {
    pub bytes: Vec<u8>,
    pub first_stream: usize,
    pub guids: usize,
}

impl Default for MetadataBuilder {
    fn default() -> Self {
        Self {
            cells: [const { Vec::new() }; Table::LIMIT],
            interned: FxHashMap::default(),
            strings: Heap::new(),
            blobs: Heap::new(),
            user_strings: Heap::new(),
            guids: Vec::new(),
        }
    }
}

impl MetadataBuilder {
    /// Adds a name to `#Strings`. The heap cannot hold a zero character, so the name ends at the first.
    pub fn string(&mut self, text: &str) -> StringId {
        StringId(self.strings.add(|out| {
            let length = text.bytes().position(|byte| byte == 0).unwrap_or(text.len());
            out.extend_from_slice(&text.as_bytes()[..length]);
            out.push(0);
        }))
    }

    /// Adds bytes to `#Blob`.
    pub fn blob(&mut self, bytes: &[u8]) -> BlobId {
        BlobId(self.blobs.add(|out| out.put_counted(bytes)))
    }

    /// Adds a GUID.
    pub fn guid(&mut self, guid: [u8; 16]) -> GuidId {
        let index = self.guids.iter().position(|&known| known == guid).unwrap_or_else(|| {
            self.guids.push(guid);
            self.guids.len() - 1
        });
        GuidId(index as u32 + 1)
    }

    /// Adds a string to `#US`, and returns the operand for `ldstr`.
    pub fn user_string(&mut self, units: &[u16]) -> Token {
        // II.24.2.4: the last byte says whether any character needs more than 8-bit handling.
        let is_special = |&unit: &u16| matches!(unit, 1..=8 | 0x0E..=0x1F | 0x27 | 0x2D | 0x7F..);
        Token::user_string(self.user_strings.add(|out| {
            out.put_compressed(units.len() as u32 * 2 + 1);
            out.extend(units.iter().flat_map(|unit| unit.to_le_bytes()));
            out.push(u8::from(units.iter().any(is_special)));
        }))
    }

    /// Appends a row.
    pub fn add<R: Row>(&mut self, row: R) -> R::Id {
        let id = self.next_id();
        row.encode(&mut self.cells[R::Id::TABLE as usize]);
        id
    }

    /// Appends a row given as raw cells, one for each column.
    pub fn add_cells(&mut self, table: Table, cells: &[u32]) {
        assert_eq!(cells.len(), table.columns().len());
        self.cells[table as usize].extend_from_slice(cells);
    }

    /// Appends a row unless an equal one was interned before. This suits references, specs and signatures.
    pub fn intern<R: Row>(&mut self, row: R) -> R::Id {
        let (table, next) = (R::Id::TABLE, self.row_count(R::Id::TABLE) + 1);
        let cells = &mut self.cells[table as usize];
        let (start, mut key) = (cells.len(), [0; Table::MAX_COLUMNS]);
        row.encode(cells);
        key[..cells.len() - start].copy_from_slice(&cells[start..]);
        let number = *self.interned.entry((table, key)).or_insert(next);
        if number != next {
            cells.truncate(start);
        }
        id_of(number)
    }

    /// Replaces a row that was added before.
    pub fn set<R: Row>(&mut self, id: R::Id, row: R) {
        let mut cells = Vec::new();
        row.encode(&mut cells);
        let start = (id.row() as usize - 1) * cells.len();
        self.cells[R::Id::TABLE as usize][start..start + cells.len()].copy_from_slice(&cells);
    }

    /// The id that the next row of a table will get. With `.into()` it is also the start of a list.
    pub fn next_id<I: RowId>(&self) -> I {
        id_of(self.row_count(I::TABLE) + 1)
    }

    /// The number of rows in a table so far.
    pub fn row_count(&self, table: Table) -> u32 {
        (self.cells[table as usize].len() / table.columns().len()) as u32
    }

    pub(crate) fn row_counts(&self) -> [u32; Table::LIMIT] {
        std::array::from_fn(|number| Table::from_number(number as u8).map_or(0, |table| self.row_count(table)))
    }

    /// The size of the tables and heaps, but for a few hundred bytes of headers.
    pub(crate) fn payload_size(&self) -> usize {
        let heaps = [&self.strings, &self.blobs, &self.user_strings].map(|heap| heap.bytes().len());
        self.table_stream(None).len() + heaps.iter().sum::<usize>() + self.guids.as_flattened().len()
    }

    /// The cells of one column.
    pub(crate) fn column_mut(&mut self, table: Table, column: usize) -> impl Iterator<Item = &mut u32> {
        self.cells[table as usize].iter_mut().skip(column).step_by(table.columns().len())
    }

    /// Writes the metadata root.
    pub(crate) fn serialize(mut self, version: &str, pdb: Option<PdbStream>) -> Result<Serialized> {
        self.pad_locals();
        self.check_limits()?;
        self.sort_tables();
        let tables = self.table_stream(pdb.as_ref());
        let pdb_stream = pdb.map(|pdb| {
            let mut stream = vec![0; 20];
            stream.put_u32(pdb.entry_point);
            stream.put_u64(present_mask(pdb.rows));
            pdb.rows.iter().filter(|&&rows| rows > 0).for_each(|&rows| stream.put_u32(rows));
            stream
        });
        let mut streams: Vec<(&str, &[u8])> = pdb_stream.iter().map(|stream| ("#Pdb", stream.as_slice())).collect();
        streams.extend([
            ("#~", tables.as_slice()),
            ("#Strings", self.strings.bytes()),
            ("#US", self.user_strings.bytes()),
            ("#GUID", self.guids.as_flattened()),
            ("#Blob", self.blobs.bytes()),
        ]);
        Ok(write_root(version, &streams))
    }

    fn check_limits(&self) -> Result<()> {
        if self.user_strings.bytes().len() > Token::MAX_ROW as usize {
            return Err(Error::new("the string literals exceed the 16 MB that one module can hold"));
        }
        if self.strings.bytes().len().max(self.blobs.bytes().len()) > MAX_COMPRESSED as usize {
            return Err(Error::new("the names or signatures exceed the 512 MB that one module can hold"));
        }
        match Table::ALL.iter().find(|&&table| self.row_count(table) >= Token::MAX_ROW) {
            Some(table) => {
                Err(Error::new(format!("the {table:?} table exceeds the 16 million rows that one module can hold")))
            }
            None => Ok(()),
        }
    }

    fn sort_tables(&mut self) {
        // A table is sorted only after those that its key can point to.
        let rank = |table: &Table| match table {
            Table::GenericParam => 0,
            Table::CustomAttribute | Table::CustomDebugInformation => 2,
            _ => 1,
        };
        let mut tables = Table::ALL.to_vec();
        tables.sort_by_key(rank);
        for table in tables {
            if let Some(column) = table.sort_column() {
                self.sort_table(table, column);
            }
        }
    }

    fn sort_table(&mut self, table: Table, column: usize) {
        let width = table.columns().len();
        let cells = &self.cells[table as usize];
        let key = |row: &[u32]| (row[column], if table == Table::GenericParam { row[0] } else { 0 });
        if cells.chunks(width).is_sorted_by_key(key) {
            return;
        }
        let mut rows: Vec<(&[u32], usize)> = cells.chunks(width).zip(1..).collect();
        rows.sort_by_key(|(row, _)| key(row));
        let mut moved_to = vec![0; rows.len() + 1];
        rows.iter().zip(1..).for_each(|(&(_, old), new)| moved_to[old] = new);
        self.cells[table as usize] = rows.iter().flat_map(|(row, _)| row.iter().copied()).collect();
        self.renumber(table, &moved_to);
    }

    fn renumber(&mut self, target: Table, moved_to: &[u32]) {
        for &table in Table::ALL {
            for (column, &kind) in table.columns().iter().enumerate() {
                let (bits, tag) = match kind {
                    ColumnKind::Row(table) if table == target => (0, 0),
                    ColumnKind::Coded(index) => match index.tables().iter().find(|&&(_, table)| table == target) {
                        Some(&(tag, _)) => (index.tag_bits(), tag),
                        None => continue,
                    },
                    _ => continue,
                };
                for cell in self.column_mut(table, column).filter(|cell| **cell & ((1 << bits) - 1) == tag) {
                    *cell = moved_to.get((*cell >> bits) as usize).map_or(*cell, |row| row << bits | tag);
                }
            }
        }
    }

    fn table_stream(&self, pdb: Option<&PdbStream>) -> Vec<u8> {
        let rows = self.row_counts();
        let mut heaps = HeapSizes::empty();
        heaps.set(HeapSizes::WIDE_STRINGS, self.strings.bytes().len() > 0xFFFF);
        heaps.set(HeapSizes::WIDE_GUIDS, self.guids.len() > 0xFFFF);
        heaps.set(HeapSizes::WIDE_BLOBS, self.blobs.bytes().len() > 0xFFFF);
        let sizes = IndexSizes { heaps, rows: std::array::from_fn(|i| rows[i] + pdb.map_or(0, |pdb| pdb.rows[i])) };
        let sorted = Table::ALL
            .iter()
            .filter(|&&table| table.sort_column().is_some() && (table >= Table::Document) == pdb.is_some());
        let mut out = vec![0, 0, 0, 0, 2, 0, heaps.bits(), 1];
        out.put_u64(present_mask(&rows));
        out.put_u64(sorted.map(|&table| 1 << table as u8).sum());
        rows.iter().filter(|&&count| count > 0).for_each(|&count| out.put_u32(count));
        for &table in Table::ALL {
            let widths: Vec<u8> = table.columns().iter().map(|&column| sizes.width(column)).collect();
            for (&cell, &width) in self.cells[table as usize].iter().zip(widths.iter().cycle()) {
                if width == 2 { out.put_u16(cell as u16) } else { out.put_u32(cell) }
            }
        }
        out.push(0);
        out
    }
}

/// An id for a row number. Past the largest one it repeats that, and `check_limits` later refuses the module.
fn id_of<I: RowId>(row: u32) -> I {
    I::from_row(row.clamp(1, Token::MAX_ROW)).expect("the row is in range")
}

fn present_mask(rows: &[u32; Table::LIMIT]) -> u64 {
    (0..Table::LIMIT).filter(|&number| rows[number] > 0).map(|number| 1 << number).sum()
}

fn write_root(version: &str, streams: &[(&str, &[u8])]) -> Serialized {
    let padded = |length: usize| length.next_multiple_of(4);
    let mut bytes = b"BSJB\x01\0\x01\0\0\0\0\0".to_vec();
    let put_name = |out: &mut Vec<u8>, name: &str| {
        out.extend(name.bytes().chain([0]));
        out.pad_to(4);
    };
    bytes.put_u32(padded(version.len() + 1) as u32);
    put_name(&mut bytes, version);
    bytes.put_u16(0);
    bytes.put_u16(streams.len() as u16);
    let first_stream = bytes.len() + streams.iter().map(|(name, _)| 8 + padded(name.len() + 1)).sum::<usize>();
    let (mut offset, mut guids) = (first_stream, 0);
    for &(name, content) in streams {
        bytes.put_u32(offset as u32);
        bytes.put_u32(padded(content.len()) as u32);
        put_name(&mut bytes, name);
        if name == "#GUID" {
            guids = offset;
        }
        offset += padded(content.len());
    }
    bytes.reserve_exact(offset - bytes.len());
    for (_, content) in streams {
        bytes.extend_from_slice(content);
        bytes.pad_to(4);
    }
    Serialized { bytes, first_stream, guids }
}
