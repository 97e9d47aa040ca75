//! Where the parts that signatures cover, or leave out, lie in a PE file.

use std::ops::Range;

use goblin::pe::header::Header;
use goblin::pe::optional_header::MAGIC_64;
use goblin::pe::section_table::{SIZEOF_SECTION_TABLE, SectionTable};

use crate::{Error, Result};

const CERTIFICATE_DIRECTORY: usize = 4;
const CLI_DIRECTORY: usize = 14;

/// Every range lies inside the file.
pub(crate) struct Layout {
    /// The header's checksum.
    pub checksum: Range<usize>,
    /// The data directory entry of the certificate table.
    pub certificate_entry: Range<usize>,
    /// Where the section table ends.
    pub headers_end: usize,
    directories: usize,
    sections: Vec<SectionTable>,
}

impl Layout {
    pub fn parse(image: &[u8]) -> Result<Layout> {
        let malformed = |error: goblin::error::Error| Error::BadImage(error.to_string());
        let header = Header::parse(image).map_err(malformed)?;
        let optional = header.optional_header.ok_or_else(|| Error::BadImage("it has no optional header".into()))?;
        let optional_start = header.dos_header.pe_pointer as usize + 24;
        let directories = optional_start + if optional.standard_fields.magic == MAGIC_64 { 112 } else { 96 };
        let table = optional_start + usize::from(header.coff_header.size_of_optional_header);
        let sections = header.coff_header.sections(image, &mut table.clone()).map_err(malformed)?;
        let entry = directories + 8 * CERTIFICATE_DIRECTORY;
        let layout = Layout {
            checksum: optional_start + 64..optional_start + 68,
            certificate_entry: entry..entry + 8,
            headers_end: table + sections.len() * SIZEOF_SECTION_TABLE,
            directories,
            sections,
        };
        if entry + 8 > table || layout.headers_end > image.len() || layout.sections().any(|raw| raw.end > image.len()) {
            return Err(Error::BadImage("it is cut short".into()));
        }
        Ok(layout)
    }

    /// The file range of each section.
    pub fn sections(&self) -> impl Iterator<Item = Range<usize>> {
        self.sections.iter().map(|section| {
            let start = section.pointer_to_raw_data as usize;
            start..start + section.size_of_raw_data as usize
        })
    }

    /// The file range of the CLI header (II.25.3.3).
    pub fn cli_header(&self, image: &[u8]) -> Result<Range<usize>> {
        let (address, _) = directory(image, self.directories + 8 * CLI_DIRECTORY);
        self.locate(address, 72).ok_or_else(|| Error::BadImage("it has no CLI header".into()))
    }

    /// The file range of `size` bytes at a relative virtual address.
    pub fn locate(&self, address: usize, size: usize) -> Option<Range<usize>> {
        self.sections.iter().zip(self.sections()).find_map(|(section, raw)| {
            let start = raw.start + address.checked_sub(section.virtual_address as usize)?;
            (start + size <= raw.end).then_some(start..start + size)
        })
    }

    pub fn update_checksum(&self, image: &mut [u8]) {
        image[self.checksum.clone()].fill(0);
        let (words, tail) = image.as_chunks::<2>();
        let mut sum: u64 = words.iter().map(|&word| u64::from(u16::from_le_bytes(word))).sum();
        sum += tail.first().map_or(0, |&byte| u64::from(byte));
        while sum > 0xffff {
            sum = (sum & 0xffff) + (sum >> 16);
        }
        let checksum = (sum as u32).wrapping_add(image.len() as u32);
        image[self.checksum.clone()].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// The address and size at `offset`; zeros past the end of the file.
pub(crate) fn directory(image: &[u8], offset: usize) -> (usize, usize) {
    (word(image, offset) as usize, word(image, offset + 4) as usize)
}

pub(crate) fn word(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word))
}
