//! An opened file: its headers, heaps and tables (II.24).

use std::fmt;
use std::ops::Range;

use bytes::Bytes;

use crate::layout::TableLayout;
use crate::lookup::Indices;
use crate::pe::{CliHeader, Directory, Headers};
use crate::{
    BlobId, BlobReader, CliFlags, Error, GuidId, HeapSizes, IndexSizes, Place, Result, RowId, StringId, Table, Token,
};

/// A managed PE file or a portable PDB. Opening reads only headers; all else is decoded when asked for.
pub struct Module {
    bytes: Bytes,
    headers: Headers,
    cli: CliHeader,
    streams: Streams,
    tables: [TableLayout; Table::LIMIT],
    /// The rows that an index may name: this file's, and for a PDB also those of the module it describes.
    referable: [u32; Table::LIMIT],
    sorted: u64,
    pub(crate) indices: Indices,
}

#[derive(Default)]
struct Streams {
    root: Range<usize>,
    version: String,
    tables: Range<usize>,
    strings: Range<usize>,
    user_strings: Range<usize>,
    guids: Range<usize>,
    blobs: Range<usize>,
    pdb: Range<usize>,
}

impl Module {
    /// Opens an `.exe`, `.dll` or `.netmodule`. For a memory map, pass `Bytes::from_owner(map)`.
    pub fn parse(bytes: impl Into<Bytes>) -> Result<Module> {
        let bytes = bytes.into();
        let headers = Headers::parse(&bytes)?;
        let cli = CliHeader::parse(&bytes, &headers)?;
        let root = headers.range_of(cli.metadata)?;
        let module = Self::open(bytes, headers, cli, root)?;
        if module.row_count(Table::Module) == 0 { Err(Error::new("the Module table is empty")) } else { Ok(module) }
    }

    /// Opens metadata that has no PE container around it, such as a portable PDB.
    pub fn parse_metadata(bytes: impl Into<Bytes>) -> Result<Module> {
        let bytes = bytes.into();
        let root = 0..bytes.len();
        Self::open(bytes, Headers::default(), CliHeader::default(), root)
    }

    fn open(bytes: Bytes, headers: Headers, cli: CliHeader, root: Range<usize>) -> Result<Module> {
        let streams = Streams::parse(&bytes, root)?;
        let mut reader = BlobReader::new(&bytes[streams.tables.clone()], "table stream").at(6);
        let heaps = HeapSizes::from_bits_retain(reader.u8()?);
        reader.u8()?;
        let (present, sorted) = (reader.u64()?, reader.u64()?);
        let mut sizes = IndexSizes { heaps, rows: [0; Table::LIMIT] };
        if !streams.pdb.is_empty() {
            let mut pdb = BlobReader::new(&bytes[streams.pdb.clone()], "#Pdb stream").at(24);
            read_row_counts(pdb.u64()?, &mut pdb, &mut sizes)?;
        }
        read_row_counts(present, &mut reader, &mut sizes)?;
        if heaps.contains(HeapSizes::EXTRA_DATA) {
            reader.u32()?;
        }
        let mut tables = [TableLayout::default(); Table::LIMIT];
        for &table in Table::ALL.iter().filter(|&&table| present >> table as u8 & 1 != 0) {
            let layout = TableLayout::new(table, streams.tables.start + reader.position(), &sizes);
            reader.take(layout.size()).map_err(|_| Error::new(format!("the {table:?} table runs past its stream")))?;
            tables[table as usize] = layout;
        }
        Ok(Module { bytes, headers, cli, streams, tables, referable: sizes.rows, sorted, indices: Indices::default() })
    }

    /// Reads every cell of every table, and reports one that points nowhere.
    pub fn validate(&self) -> Result<()> {
        Table::ALL.iter().try_for_each(|&table| table.check(self))
    }

    /// The whole file.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// The PE headers.
    pub fn headers(&self) -> &Headers {
        &self.headers
    }

    /// The CLI header.
    pub fn cli_header(&self) -> &CliHeader {
        &self.cli
    }

    /// The version string of the metadata root, such as `v4.0.30319`.
    pub fn runtime_version(&self) -> &str {
        &self.streams.version
    }

    /// The name and file range of every stream.
    pub fn streams(&self) -> Vec<(&str, Range<usize>)> {
        let mut streams = Vec::new();
        let root = read_root(&self.bytes, self.streams.root.clone(), |name, range| streams.push((name, range)));
        debug_assert!(root.is_ok(), "opening the module read the same bytes");
        streams
    }

    /// The MethodDef or File token of the entry point.
    pub fn entry_point(&self) -> Option<Token> {
        let managed = !self.cli.flags.contains(CliFlags::NATIVE_ENTRY_POINT);
        Some(Token(self.cli.entry_point)).filter(|token| managed && token.row() != 0)
    }

    /// The file range of the strong-name signature; empty if the image has no room for one.
    pub fn strong_name_range(&self) -> Result<Range<usize>> {
        self.headers.range_of(self.cli.strong_name_signature)
    }

    /// The bytes from `rva` to the end of its section.
    #[inline]
    pub fn data_at(&self, rva: u32) -> Result<&[u8]> {
        Ok(&self.bytes[self.headers.range_from(rva)?])
    }

    /// The bytes of a directory.
    pub fn directory_data(&self, directory: Directory) -> Result<&[u8]> {
        Ok(&self.bytes[self.headers.range_of(directory)?])
    }

    /// The embedded resource at an offset given by a ManifestResource row.
    pub fn resource_at(&self, offset: u32) -> Result<&[u8]> {
        let mut reader = BlobReader::new(self.directory_data(self.cli.resources)?, "resources").at(offset as usize);
        let length = reader.u32()?;
        reader.take(length as usize)
    }

    /// The id that ties a portable PDB to its module; `None` if this is no PDB.
    pub fn pdb_id(&self) -> Option<[u8; 20]> {
        self.bytes[self.streams.pdb.clone()].first_chunk().copied()
    }

    /// The number of rows in a table.
    #[inline]
    pub fn row_count(&self, table: Table) -> u32 {
        self.tables[table as usize].rows
    }

    /// A view of a row.
    #[inline]
    pub fn row<I: RowId>(&self, id: I) -> Result<I::Cursor<'_>> {
        id.cursor(self).ok_or_else(|| Error::at(Place::Whole, format!("token {} names no row", id.into())))
    }

    /// Whether a token names an existing row.
    #[inline]
    pub fn contains(&self, token: Token) -> bool {
        token.table().is_some_and(|table| (1..=self.row_count(table)).contains(&token.row()))
    }

    /// An entry of `#Strings`.
    #[inline]
    pub fn string(&self, id: StringId) -> Result<&str> {
        if id.0 == 0 { Ok("") } else { self.heap(&self.streams.strings, "#Strings heap", id.0).c_string() }
    }

    /// An entry of `#Blob`.
    #[inline]
    pub fn blob(&self, id: BlobId) -> Result<&[u8]> {
        if id.0 == 0 { Ok(&[]) } else { self.heap(&self.streams.blobs, "#Blob heap", id.0).counted() }
    }

    /// An entry of `#GUID`.
    pub fn guid(&self, id: GuidId) -> Result<[u8; 16]> {
        match id.0.checked_sub(1) {
            Some(index) => self.heap(&self.streams.guids, "#GUID heap", index.saturating_mul(16)).array(),
            None => Ok([0; 16]),
        }
    }

    /// The UTF-16 units of the operand of an `ldstr`.
    pub fn user_string(&self, token: Token) -> Result<Vec<u16>> {
        if !token.is_user_string() {
            return Err(Error::new(format!("token {token} is not a string")));
        }
        Ok(crate::constant::utf16_units(self.heap(&self.streams.user_strings, "#US heap", token.row()).counted()?))
    }

    #[inline]
    fn heap(&self, range: &Range<usize>, name: &'static str, offset: u32) -> BlobReader<'_> {
        BlobReader::new(&self.bytes[range.clone()], name).at(offset as usize)
    }

    /// The raw value of a cell. The row must exist.
    #[inline]
    pub(crate) fn cell(&self, table: Table, row: u32, column: usize) -> u32 {
        self.column(table, column)(row)
    }

    /// The raw values of a column by row, for reading many.
    #[inline]
    pub(crate) fn column(&self, table: Table, column: usize) -> impl Fn(u32) -> u32 + Copy {
        let layout = &self.tables[table as usize];
        let (first, row_size) = (layout.start + usize::from(layout.offsets[column]), usize::from(layout.row_size));
        let (bytes, is_wide) = (&self.bytes[..], layout.offsets[column + 1] - layout.offsets[column] == 4);
        move |row| match bytes.get(first + (row as usize - 1) * row_size..) {
            Some(&[a, b, c, d, ..]) if is_wide => u32::from_le_bytes([a, b, c, d]),
            Some(&[a, b, ..]) => u32::from(u16::from_le_bytes([a, b])),
            _ => 0,
        }
    }

    #[inline]
    pub(crate) fn may_refer_to(&self, token: Token) -> bool {
        self.referable.get((token.0 >> 24) as usize).is_some_and(|&rows| token.row() <= rows)
    }

    pub(crate) fn is_marked_sorted(&self, table: Table) -> bool {
        self.sorted >> table as u8 & 1 != 0
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Module").field(&self.name().unwrap_or_default()).finish()
    }
}

impl Streams {
    fn parse(bytes: &[u8], root: Range<usize>) -> Result<Streams> {
        let mut streams = Streams { root: root.clone(), ..Streams::default() };
        streams.version = read_root(bytes, root, |name, range| match name {
            "#~" | "#-" => streams.tables = range,
            "#Strings" => streams.strings = range,
            "#US" => streams.user_strings = range,
            "#GUID" => streams.guids = range,
            "#Blob" => streams.blobs = range,
            "#Pdb" => streams.pdb = range,
            _ => {}
        })?;
        Ok(streams)
    }
}

/// Passes on the name and file range of each stream, and gives the version string.
fn read_root<'a>(bytes: &'a [u8], root: Range<usize>, mut stream: impl FnMut(&'a str, Range<usize>)) -> Result<String> {
    let mut reader = BlobReader::new(&bytes[root.clone()], "metadata root");
    if reader.array()? != *b"BSJB" {
        return Err(Error::new("the metadata signature is missing"));
    }
    reader.take(8)?;
    let length = reader.u32()?;
    let version = String::from_utf8_lossy(reader.take(length as usize)?).trim_end_matches('\0').to_owned();
    reader.align(4);
    reader.u16()?;
    for _ in 0..reader.u16()? {
        let (offset, size, name) = (reader.u32()? as usize, reader.u32()? as usize, reader.c_string()?);
        reader.align(4);
        if offset + size > root.len() {
            return Err(Error::new(format!("the stream {name:?} runs past the metadata")));
        }
        stream(name, root.start + offset..root.start + offset + size);
    }
    Ok(version)
}

fn read_row_counts(present: u64, reader: &mut BlobReader, sizes: &mut IndexSizes) -> Result<()> {
    for number in (0..64).filter(|number| present >> number & 1 != 0) {
        let table = Table::from_number(number).ok_or_else(|| reader.error(format!("unknown table {number:#x}")))?;
        let rows = reader.u32()?;
        if rows > Token::MAX_ROW {
            return Err(reader.error(format!("too many rows in the {table:?} table")));
        }
        sizes.rows[table as usize] = rows;
    }
    Ok(())
}
