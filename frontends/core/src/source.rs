//! Source files, and places in them.

use std::sync::OnceLock;

/// The position of a file in [`Input::sources`](crate::Input::sources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A range of bytes in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The place of what has none: imported symbols, and code that the debugger should not stop in.
    pub const NONE: Span = Span { file: FileId(u32::MAX), start: 0, end: 0 };

    pub fn new(file: FileId, start: u32, end: u32) -> Span {
        Span { file, start, end }
    }

    pub fn is_none(self) -> bool {
        self.file == Span::NONE.file
    }

    /// This span, or `fallback` if it is [`Span::NONE`].
    pub fn or(self, fallback: Span) -> Span {
        if self.is_none() { fallback } else { self }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// A line and a column, both from 1. Columns count UTF-16 units, as editors and PDBs do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A `#line` directive: from the line after `offset`, messages give another place.
#[derive(Clone, Debug)]
pub struct Renumbering {
    pub offset: u32,
    /// The number of that next line; `None` returns to the true place.
    pub line: Option<u32>,
    pub path: Option<String>,
    /// It changes no numbers, and keeps the debugger out until the next directive.
    pub hides: bool,
}

/// A decoded source file.
#[derive(Debug)]
pub struct Source {
    /// As the user wrote it. Its extension chooses the language.
    pub path: String,
    pub text: String,
    /// Of the file as it was saved, for the PDB.
    pub checksum: Option<ferrule_metadata::Checksum>,
    line_starts: OnceLock<Vec<u32>>,
    /// How many UTF-16 units come before each multiple of `STRIDE`. Only long lines need it.
    unit_counts: OnceLock<Vec<u32>>,
    renumberings: OnceLock<Vec<Renumbering>>,
}

const STRIDE: usize = 256;

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Source {
        let (line_starts, unit_counts, renumberings) = Default::default();
        Source { path: path.into(), text: text.into(), checksum: None, line_starts, unit_counts, renumberings }
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start as usize <= offset);
        let start = starts[line - 1] as usize;
        let column = match offset - start {
            ..STRIDE => count_units(&self.text.as_bytes()[start..offset]),
            _ => self.units_before(offset) - self.units_before(start),
        };
        Position { line: line as u32, column: column + 1 }
    }

    fn units_before(&self, offset: usize) -> u32 {
        let bytes = self.text.as_bytes();
        let counts = self.unit_counts.get_or_init(|| {
            let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += count_units(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        counts[offset / STRIDE] + count_units(&bytes[offset - offset % STRIDE..offset])
    }

    /// Records the file's `#line` directives, in order. Only the first call counts.
    pub fn renumber(&self, renumberings: Vec<Renumbering>) {
        self.renumberings.get_or_init(|| renumberings);
    }

    /// The path and position that messages give for a byte offset.
    pub fn reported_place(&self, offset: u32) -> (&str, Position) {
        let position = self.position(offset);
        match self.directives_before(offset).iter().rfind(|directive| !directive.hides) {
            Some(Renumbering { offset, line: Some(first), path, .. }) => {
                let distance = position.line.saturating_sub(self.position(*offset).line + 1);
                (path.as_ref().unwrap_or(&self.path), Position { line: first.saturating_add(distance), ..position })
            }
            _ => (&self.path, position),
        }
    }

    /// Whether a directive keeps the debugger from stopping at a byte offset.
    pub fn is_hidden(&self, offset: u32) -> bool {
        self.directives_before(offset).last().is_some_and(|directive| directive.hides)
    }

    fn directives_before(&self, offset: u32) -> &[Renumbering] {
        let all = self.renumberings.get().map_or(&[][..], Vec::as_slice);
        &all[..all.partition_point(|directive| directive.offset <= offset)]
    }

    /// The text of a line, counted from 1, without its ending.
    pub fn line(&self, line: u32) -> &str {
        let starts = self.line_starts();
        let end = starts.get(line as usize).map_or(self.text.len(), |&end| end as usize);
        self.text[starts[line as usize - 1] as usize..end].trim_end_matches(['\r', '\n'])
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1)).collect()
        })
    }
}

/// The UTF-16 units of the characters that start in a piece of UTF-8.
fn count_units(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_on_lines_of_any_length() {
        let line = "a\u{e9}\u{20ac}\u{1f600}".repeat(128);
        let source = Source::new("", format!("\u{e9}\n{line}"));
        for (at, _) in line.char_indices().chain([(line.len(), '\n')]) {
            let column = line[..at].encode_utf16().count() as u32 + 1;
            assert_eq!(source.position(at as u32 + 3), Position { line: 2, column });
        }
    }
}
