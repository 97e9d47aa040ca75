//! Portable PDBs: source files, sequence points and the names of locals. Open one with [`Module::parse_metadata`].

use std::ops::Range;
use std::path::Path;

use crate::pe::{Directory, DirectoryKind};
use crate::schema::*;
use crate::{BlobId, BlobReader, BlobWriter, Module, Result, RowId, Rows};

const DEBUG_ENTRY_SIZE: usize = 28;
const CODE_VIEW: u32 = 2;
const EMBEDDED_PDB: u32 = 17;

/// Where in the source the IL from some offset on came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SequencePoint {
    /// The offset in the method's IL.
    pub offset: u32,
    /// The source file.
    pub document: DocumentId,
    /// The start and end as line and column, both from 1; `None` for code that the debugger should step over.
    pub range: Option<Range<(u32, u32)>>,
}

impl SequencePoint {
    /// Encodes the points of a method, whose offsets must rise. Points in several documents name the first in the blob.
    pub fn encode(points: &[SequencePoint], locals: Option<StandAloneSigId>, names_first_document: bool) -> Vec<u8> {
        let mut out = Vec::new();
        let Some(first) = points.first() else { return out };
        out.put_compressed(locals.map_or(0, |id| id.row()));
        if names_first_document {
            out.put_compressed(first.document.row());
        }
        let (mut document, mut offset, mut previous) = (first.document, 0, None);
        for point in points {
            if point.document != document {
                out.push(0);
                out.put_compressed(point.document.row());
            }
            out.put_compressed(point.offset - offset);
            (document, offset) = (point.document, point.offset);
            let Some(Range { start: (line, column), end: (end_line, end_column) }) = point.range else {
                out.extend([0, 0]);
                continue;
            };
            // Columns have 16 bits, and an empty range would read as a hidden point.
            let (column, end_column) = (column.min(0xFFFD), end_column.min(0xFFFE));
            out.put_compressed(end_line.saturating_sub(line));
            match end_line > line {
                true => out.put_compressed_signed(end_column as i32 - column as i32),
                false => out.put_compressed(end_column.saturating_sub(column).max(1)),
            }
            match previous.replace((line, column)) {
                None => [line, column].into_iter().for_each(|number| out.put_compressed(number)),
                Some((last_line, last_column)) => {
                    out.put_compressed_signed(line.wrapping_sub(last_line) as i32);
                    out.put_compressed_signed(column.wrapping_sub(last_column) as i32);
                }
            }
        }
        out
    }

    fn decode(blob: &[u8], document: Option<DocumentId>) -> Result<Vec<SequencePoint>> {
        let mut reader = BlobReader::new(blob, "sequence points");
        let read_document = |reader: &mut BlobReader| {
            DocumentId::from_row(reader.compressed()?).ok_or_else(|| reader.error("no such document"))
        };
        reader.compressed()?;
        let mut document = document.map_or_else(|| read_document(&mut reader), Ok)?;
        let (mut points, mut offset, mut previous) = (Vec::new(), 0u32, None);
        while !reader.is_empty() {
            let step = reader.compressed()?;
            if step == 0 && !points.is_empty() {
                document = read_document(&mut reader)?;
                continue;
            }
            offset = offset.wrapping_add(step);
            let lines = reader.compressed()?;
            let columns = if lines == 0 { reader.compressed()? as i32 } else { reader.compressed_signed()? };
            let mut range = None;
            if (lines, columns) != (0, 0) {
                let (line, column): (u32, u32) = match previous {
                    None => (reader.compressed()?, reader.compressed()?),
                    Some((line, column)) => (
                        u32::wrapping_add_signed(line, reader.compressed_signed()?),
                        u32::wrapping_add_signed(column, reader.compressed_signed()?),
                    ),
                };
                previous = Some((line, column));
                range = Some((line, column)..(line.wrapping_add(lines), column.wrapping_add_signed(columns)));
            }
            points.push(SequencePoint { offset, document, range });
        }
        Ok(points)
    }
}

impl Module {
    /// In a PE file, the id and path of the portable PDB that describes it. The id must equal [`Module::pdb_id`].
    pub fn pdb_link(&self) -> Result<Option<([u8; 20], &str)>> {
        let Some((stamp, record)) = self.debug_entry(CODE_VIEW)? else { return Ok(None) };
        let mut id = [0; 20];
        id[..16].copy_from_slice(record.at(4).take(16)?);
        id[16..].copy_from_slice(&stamp);
        Ok(Some((id, record.at(24).c_string()?)))
    }

    /// The PDB of a PE file: the one embedded in it, or else one beside `path` that was made for this build. That has
    /// the file's own name, or the name in [`Module::pdb_link`]. A damaged PDB counts as none.
    pub fn find_pdb(&self, path: Option<&Path>) -> Option<Module> {
        let (id, linked) = self.pdb_link().ok()??;
        let names = path.into_iter().flat_map(|path| {
            [path.with_extension("pdb"), path.with_file_name(linked.rsplit(['/', '\\']).next().unwrap_or_default())]
        });
        let files = names.filter(|name| name.is_file()).filter_map(|name| std::fs::read(name).ok());
        let all = self.embedded_pdb().into_iter().chain(files);
        all.filter_map(|bytes| Module::parse_metadata(bytes).ok()).find(|pdb| pdb.pdb_id() == Some(id))
    }

    fn embedded_pdb(&self) -> Option<Vec<u8>> {
        let (_, mut record) = self.debug_entry(EMBEDDED_PDB).ok()??;
        let (signature, size) = (record.take(4).ok()?, record.u32().ok()?);
        (signature == b"MPDB").then(|| inflate(record.rest(), size))?
    }

    /// The time stamp and the data of the debug directory's first entry of a type.
    fn debug_entry(&self, kind: u32) -> Result<Option<([u8; 4], BlobReader<'_>)>> {
        for entry in self.directory_data(self.headers().directory(DirectoryKind::Debug))?.chunks_exact(DEBUG_ENTRY_SIZE)
        {
            let entry = BlobReader::new(entry, "debug directory");
            if entry.at(12).u32()? == kind {
                let data = self.directory_data(Directory { size: entry.at(16).u32()?, rva: entry.at(20).u32()? })?;
                return Ok(Some((entry.at(4).array()?, BlobReader::new(data, "debug directory entry"))));
            }
        }
        Ok(None)
    }

    /// In a PDB, the sequence points of a method by rising offset.
    pub fn sequence_points(&self, method: MethodDefId) -> Result<Vec<SequencePoint>> {
        let Some(row) = MethodDebugInformationId::from_index(method.index()).cursor(self) else {
            return Ok(Vec::new());
        };
        match row.sequence_points()? {
            [] => Ok(Vec::new()),
            blob => SequencePoint::decode(blob, row.document()?),
        }
    }

    /// In a PDB, the path, line and column of the statement that holds an IL offset.
    pub fn source_place(&self, method: MethodDefId, offset: u32) -> Result<Option<(String, u32, u32)>> {
        let points = self.sequence_points(method)?;
        let found = points
            .iter()
            .rev()
            .filter(|point| point.offset <= offset)
            .find_map(|point| Some((point.document, point.range.clone()?)));
        found.map(|(document, range)| Ok((self.row(document)?.path()?, range.start.0, range.start.1))).transpose()
    }

    /// In a PDB, the scopes of a method, outer ones first.
    pub fn local_scopes(&self, method: MethodDefId) -> Rows<'_, LocalScopeId> {
        self.owned_by(method.row())
    }
}

fn inflate(deflated: &[u8], size: u32) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(deflated, size as usize).ok()
}

impl Document<'_> {
    /// The path of the source file.
    pub fn path(self) -> Result<String> {
        let mut reader = BlobReader::new(self.name()?, "document name");
        let separator = [reader.u8()?];
        let mut parts = Vec::new();
        while !reader.is_empty() {
            parts.push(self.module().blob(BlobId(reader.compressed()?))?);
        }
        Ok(String::from_utf8_lossy(&parts.join(if separator == [0] { &[][..] } else { &separator })).into_owned())
    }
}

impl<'a> LocalScope<'a> {
    /// The named locals of the scope.
    pub fn variables(self) -> Rows<'a, LocalVariableId> {
        self.module().list(self.id())
    }
}
