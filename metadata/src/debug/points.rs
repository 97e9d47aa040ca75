//! Sequence points: which IL came from which source.

use std::ops::Range;

use crate::schema::*;
use crate::{BlobReader, BlobWriter, Module, Result, RowId};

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
    /// The next line is the one by which readers know a hidden point.
    pub const MAX_LINE: u32 = 0xFE_EFED;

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
}
