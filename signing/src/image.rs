//! Where the parts that signatures cover, or leave out, lie in a PE file.

use std::ops::Range;

use ferrule_metadata::pe::{self, DirectoryKind, Headers, Section};

use crate::{Error, Result};

/// Every range lies inside the file.
pub(crate) struct Layout {
    pub headers: Headers,
    pub checksum: Range<usize>,
    /// The data directory entry of the certificate table.
    pub certificate_entry: Range<usize>,
}

impl Layout {
    pub fn parse(image: &[u8]) -> Result<Layout> {
        let headers = Headers::parse(image)?;
        let entry = headers.directory_offset(DirectoryKind::Certificate);
        if entry + 8 > headers.section_table.start || headers.section_table.end > image.len() {
            return Err(Error::BadImage("its optional header is cut short".into()));
        }
        let checksum = headers.checksum_offset..headers.checksum_offset + 4;
        Ok(Layout { headers, checksum, certificate_entry: entry..entry + 8 })
    }

    /// The file range of each section.
    pub fn sections(&self) -> impl Iterator<Item = Range<usize>> {
        self.headers.sections.iter().map(Section::file_range)
    }

    pub fn update_checksum(&self, image: &mut [u8]) {
        let checksum = pe::checksum(image, self.checksum.start);
        image[self.checksum.clone()].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// The little-endian word at `offset`; zero past the end.
pub(crate) fn word(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word))
}
