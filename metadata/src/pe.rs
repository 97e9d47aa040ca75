//! The PE container (II.25): headers, sections, and the places that signing writes to.

use std::ops::Range;

use crate::{BlobReader, CliFlags, Error, Result};

/// The `machine` of x86 and of platform-neutral images.
pub const MACHINE_I386: u16 = 0x014C;
/// The `machine` of x86-64 images.
pub const MACHINE_AMD64: u16 = 0x8664;
/// The `machine` of 32-bit ARM images.
pub const MACHINE_ARM: u16 = 0x01C4;
/// The `machine` of 64-bit ARM images.
pub const MACHINE_ARM64: u16 = 0xAA64;
/// The `machine` of Itanium images.
pub const MACHINE_IA64: u16 = 0x0200;
/// The bit of `characteristics` that marks a library.
pub const CHARACTERISTIC_DLL: u16 = 0x2000;
/// The `subsystem` of a windowed program.
pub const SUBSYSTEM_GUI: u16 = 2;
/// The `subsystem` of a console program.
pub const SUBSYSTEM_CONSOLE: u16 = 3;

/// The data directories that managed images use, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectoryKind {
    /// The import of `mscoree.dll`.
    Import = 1,
    /// Win32 resources.
    Resource = 2,
    /// Authenticode certificates. Its `rva` is a file offset.
    Certificate = 4,
    /// Base relocations.
    Relocation = 5,
    /// The link to a PDB.
    Debug = 6,
    /// The import address table.
    ImportAddress = 12,
    /// The CLI header.
    Cli = 14,
}

/// A range of the loaded image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directory {
    /// The start, relative to the image base.
    pub rva: u32,
    /// The length in bytes; 0 if absent.
    pub size: u32,
}

impl Directory {
    fn read(reader: &mut BlobReader) -> Result<Self> {
        Ok(Self { rva: reader.u32()?, size: reader.u32()? })
    }
}

/// An entry of the section table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    /// The name, padded with zeros.
    pub name: [u8; 8],
    /// The size when loaded.
    pub virtual_size: u32,
    /// The start when loaded.
    pub rva: u32,
    /// The size in the file.
    pub file_size: u32,
    /// The start in the file.
    pub file_offset: u32,
    /// Access rights and kind of content.
    pub characteristics: u32,
}

impl Section {
    /// The section's bytes in the file. Parsing has checked that they exist.
    pub fn file_range(&self) -> Range<usize> {
        self.file_offset as usize..self.file_offset as usize + self.file_size as usize
    }

    fn read(reader: &mut BlobReader) -> Result<Self> {
        Ok(Self {
            name: reader.array()?,
            virtual_size: reader.u32()?,
            rva: reader.u32()?,
            file_size: reader.u32()?,
            file_offset: reader.u32()?,
            characteristics: reader.take(12).and_then(|_| reader.u32())?,
        })
    }
}

/// The headers of any PE file, managed or not.
#[derive(Clone, Debug, Default)]
pub struct Headers {
    /// The target processor.
    pub machine: u16,
    /// The time stamp, or a content hash in deterministic images.
    pub timestamp: u32,
    /// The COFF flags.
    pub characteristics: u16,
    /// Whether the optional header is the 64-bit one.
    pub is_pe32_plus: bool,
    /// The preferred load address.
    pub image_base: u64,
    /// The alignment of sections in the file.
    pub file_alignment: u32,
    /// The size of all headers, padded to `file_alignment`.
    pub size_of_headers: u32,
    /// Console or windowed.
    pub subsystem: u16,
    /// The size of the main thread's stack.
    pub stack_reserve: u64,
    /// The section table.
    pub sections: Vec<Section>,
    /// The file offset of the `PE\0\0` signature.
    pub signature_offset: usize,
    /// The file offset of the four-byte checksum.
    pub checksum_offset: usize,
    /// The file range of the section table, which ends the headers proper.
    pub section_table: Range<usize>,
    directories_offset: usize,
    directories: [Directory; 16],
}

impl Headers {
    /// Reads the headers and checks that every section lies within `bytes`.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if !bytes.starts_with(b"MZ") {
            return Err(Error::new("not a PE file: the `MZ` signature is missing"));
        }
        let file = BlobReader::new(bytes, "file");
        let signature_offset = file.at(0x3C).u32()? as usize;
        if file.at(signature_offset).array()? != *b"PE\0\0" {
            return Err(Error::new("not a PE file: the `PE` signature is missing"));
        }
        let coff = |offset| file.at(signature_offset + 4 + offset);
        let optional_offset = signature_offset + 24;
        let optional = |offset| file.at(optional_offset + offset);
        let is_pe32_plus = match optional(0).u16()? {
            0x10B => false,
            0x20B => true,
            _ => return Err(optional(0).error("unknown kind of optional header")),
        };
        let mut reader = optional(if is_pe32_plus { 108 } else { 92 });
        let count = reader.u32()? as usize;
        let directories_offset = reader.position();
        let mut directories = [Directory::default(); 16];
        for directory in directories.iter_mut().take(count) {
            *directory = Directory::read(&mut reader)?;
        }
        let table_start = optional_offset + usize::from(coff(16).u16()?);
        let mut reader = file.at(table_start);
        let sections = (0..coff(2).u16()?).map(|_| Section::read(&mut reader)).collect::<Result<Vec<_>>>()?;
        if let Some(section) = sections.iter().find(|section| section.file_range().end > bytes.len()) {
            return Err(file.at(section.file_offset as usize).error("the file is truncated: a section is cut short"));
        }
        Ok(Self {
            machine: coff(0).u16()?,
            timestamp: coff(4).u32()?,
            characteristics: coff(18).u16()?,
            is_pe32_plus,
            image_base: if is_pe32_plus { optional(24).u64()? } else { optional(28).u32()?.into() },
            file_alignment: optional(36).u32()?,
            size_of_headers: optional(60).u32()?,
            subsystem: optional(68).u16()?,
            stack_reserve: if is_pe32_plus { optional(72).u64()? } else { optional(72).u32()?.into() },
            sections,
            signature_offset,
            checksum_offset: optional_offset + 64,
            section_table: table_start..reader.position(),
            directories_offset,
            directories,
        })
    }

    /// A data directory, which is empty if the image has none of that kind.
    pub fn directory(&self, kind: DirectoryKind) -> Directory {
        self.directories[kind as usize]
    }

    /// The file offset of the eight-byte entry of a data directory.
    pub fn directory_offset(&self, kind: DirectoryKind) -> usize {
        self.directories_offset + 8 * kind as usize
    }

    /// Whether the image is a library or module, not a program.
    pub fn is_dll(&self) -> bool {
        self.characteristics & CHARACTERISTIC_DLL != 0
    }

    /// The file range from `rva` to the end of its section.
    #[inline]
    pub fn range_from(&self, rva: u32) -> Result<Range<usize>> {
        let within = |section: &Section| {
            let offset = rva.checked_sub(section.rva).filter(|&offset| offset < section.file_size)?;
            Some(section.file_range().start + offset as usize..section.file_range().end)
        };
        self.sections.iter().find_map(within).ok_or_else(|| Error::new(format!("RVA {rva:#x} lies in no section")))
    }

    /// The file range of a directory.
    pub fn range_of(&self, directory: Directory) -> Result<Range<usize>> {
        if directory.size == 0 {
            return Ok(0..0);
        }
        let range = self.range_from(directory.rva)?;
        if directory.size as usize > range.len() {
            return Err(Error::new(format!("the data at RVA {:#x} runs past its section", directory.rva)));
        }
        Ok(range.start..range.start + directory.size as usize)
    }
}

/// The CLI header (II.25.3.3).
#[derive(Clone, Debug, Default)]
pub struct CliHeader {
    /// The major and minor version of the header.
    pub runtime_version: (u16, u16),
    /// The metadata root.
    pub metadata: Directory,
    /// The runtime flags.
    pub flags: CliFlags,
    /// The file offset of `flags`, where signing sets `STRONG_NAME_SIGNED`.
    pub flags_offset: usize,
    /// A MethodDef or File token, or 0.
    pub entry_point: u32,
    /// Embedded managed resources.
    pub resources: Directory,
    /// The room for a strong-name signature.
    pub strong_name_signature: Directory,
    /// The table of v-table fixups.
    pub vtable_fixups: Directory,
}

impl CliHeader {
    /// Reads the CLI header of the file that `headers` came from.
    pub fn parse(bytes: &[u8], headers: &Headers) -> Result<Self> {
        let directory = headers.directory(DirectoryKind::Cli);
        if directory.rva == 0 {
            return Err(Error::new("not a managed file: it has no CLI header"));
        }
        let mut reader = BlobReader::new(bytes, "file").at(headers.range_from(directory.rva)?.start + 4);
        Ok(Self {
            runtime_version: (reader.u16()?, reader.u16()?),
            metadata: Directory::read(&mut reader)?,
            flags_offset: reader.position(),
            flags: CliFlags::from_bits_retain(reader.u32()?),
            entry_point: reader.u32()?,
            resources: Directory::read(&mut reader)?,
            strong_name_signature: Directory::read(&mut reader)?,
            vtable_fixups: reader.take(8).and_then(|_| Directory::read(&mut reader))?,
        })
    }
}

/// The PE checksum of a file, whatever its checksum field at `checksum_offset` holds now.
pub fn checksum(bytes: &[u8], checksum_offset: usize) -> u32 {
    let (words, last) = bytes.as_chunks();
    let words = words.iter().map(|&word| u16::from_le_bytes(word)).chain(last.iter().map(|&byte| byte.into()));
    let field = bytes.iter().enumerate().skip(checksum_offset).take(4);
    let field: u64 = field.map(|(offset, &byte)| u64::from(byte) << (offset % 2 * 8)).sum();
    let mut sum = words.map(u64::from).sum::<u64>() - field;
    while sum > 0xFFFF {
        sum = (sum & 0xFFFF) + (sum >> 16);
    }
    (sum as u32).wrapping_add(bytes.len() as u32)
}
