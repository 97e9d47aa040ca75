//! The PE file around a module (II.25).
//!
//! `.text` holds, in order: the import address table, the CLI header, method bodies, field data, resources, the
//! strong-name signature, metadata, the debug directory, and the import of `mscoree.dll` with the stub that jumps to
//! it. Bodies come first, so their addresses are known as soon as they are added.

use ferrule_metadata::pe::{self, Directory, DirectoryKind};
use ferrule_metadata::{BlobWriter, CliFlags, Error, Module, Result, Table, Token};
use sha1::{Digest, Sha1};

use crate::{ModuleBuilder, win32};

const SECTION_ALIGNMENT: u32 = 0x2000;
const FILE_ALIGNMENT: u32 = 0x200;
const TEXT_RVA: u32 = SECTION_ALIGNMENT;
const IMPORT_ADDRESS_SIZE: u32 = 8;
const CLI_HEADER_SIZE: u32 = 72;
pub(crate) const CODE_RVA: u32 = TEXT_RVA + IMPORT_ADDRESS_SIZE + CLI_HEADER_SIZE;
const PE_SIGNATURE_OFFSET: usize = 0x80;
const DATA_ALIGNMENT: usize = 64;

const CODE_SECTION: u32 = 0x6000_0020;
const READ_ONLY_SECTION: u32 = 0x4000_0040;
const WRITABLE_SECTION: u32 = 0xC000_0040;
const DISCARDABLE_SECTION: u32 = 0x4200_0040;

/// What kind of file to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImageKind {
    /// A console program.
    #[default]
    Console,
    /// A windowed program.
    Windowed,
    /// A `.dll` or `.netmodule`.
    Library,
}

/// The portable PDB that describes an image.
#[derive(Clone, Debug)]
pub struct PdbLink {
    /// The PDB's id.
    pub id: [u8; 20],
    /// The PDB's file name.
    pub path: String,
}

/// What the headers say.
#[derive(Clone, Debug)]
pub struct ImageOptions {
    /// Program or library.
    pub kind: ImageKind,
    /// A `pe::MACHINE_*` value. The 64-bit machines get a PE32+ file.
    pub machine: u16,
    /// The flags of the CLI header. Signing sets `STRONG_NAME_SIGNED` later.
    pub flags: CliFlags,
    /// A MethodDef or File token.
    pub entry_point: Option<Token>,
    /// The bytes to keep for a strong-name signature.
    pub strong_name_size: u32,
    /// The version string of the metadata root.
    pub runtime_version: String,
    /// The preferred load address, if not the usual one.
    pub image_base: Option<u64>,
    /// The size of the main thread's stack, if not the usual one.
    pub stack_reserve: Option<u64>,
    /// Whether programs may store to field data, which then gets a section of its own.
    pub writable_data: bool,
    /// The content of `.rsrc`.
    pub win32_resources: Vec<win32::Resource>,
    /// The PDB to name in the debug directory.
    pub pdb: Option<PdbLink>,
}

impl Default for ImageOptions {
    fn default() -> Self {
        Self {
            kind: ImageKind::Console,
            machine: pe::MACHINE_I386,
            flags: CliFlags::IL_ONLY,
            entry_point: None,
            strong_name_size: 0,
            runtime_version: "v4.0.30319".to_owned(),
            image_base: None,
            stack_reserve: None,
            writable_data: false,
            win32_resources: Vec::new(),
            pdb: None,
        }
    }
}

/// The processor that a module was built for, as `/platform` spells it.
pub fn platform_of(module: &Module) -> &'static str {
    platform(module.headers().machine, module.cli_header().flags)
}

fn platform(machine: u16, flags: CliFlags) -> &'static str {
    match machine {
        pe::MACHINE_AMD64 => "x64",
        pe::MACHINE_ARM => "arm",
        pe::MACHINE_ARM64 => "arm64",
        pe::MACHINE_IA64 => "itanium",
        _ if flags.contains(CliFlags::REQUIRES_32_BIT) && !flags.contains(CliFlags::PREFERS_32_BIT) => "x86",
        _ => "anycpu",
    }
}

impl ImageOptions {
    /// The platform that `module` needs, if this image would take its code to another.
    pub fn unmet_platform(&self, module: &Module) -> Option<&'static str> {
        Some(platform_of(module)).filter(|&needed| needed != "anycpu" && needed != platform(self.machine, self.flags))
    }

    fn is_pe32_plus(&self) -> bool {
        matches!(self.machine, pe::MACHINE_AMD64 | pe::MACHINE_ARM64 | pe::MACHINE_IA64)
    }

    fn base(&self) -> u64 {
        self.image_base.unwrap_or(match (self.kind == ImageKind::Library, self.is_pe32_plus()) {
            (false, false) => 0x40_0000,
            (true, false) => 0x1000_0000,
            (false, true) => 0x1_4000_0000,
            (true, true) => 0x1_8000_0000,
        })
    }
}

struct Section {
    name: &'static [u8; 8],
    characteristics: u32,
    rva: u32,
    bytes: Vec<u8>,
}

impl Section {
    fn next_rva(&self) -> u32 {
        self.rva + self.bytes.len() as u32
    }

    fn file_size(&self) -> u32 {
        (self.bytes.len() as u32).next_multiple_of(FILE_ALIGNMENT)
    }

    fn append(&mut self, bytes: &[u8], alignment: usize) -> Directory {
        if bytes.is_empty() {
            return Directory::default();
        }
        self.bytes.pad_to(alignment);
        let rva = self.next_rva();
        self.bytes.extend_from_slice(bytes);
        Directory { rva, size: bytes.len() as u32 }
    }

    fn patch(&mut self, rva: u32, bytes: &[u8]) {
        self.bytes[(rva - self.rva) as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// The sections and directories of an image, before they get their headers.
#[derive(Default)]
struct Layout {
    sections: Vec<Section>,
    directories: [Directory; 16],
    native_entry_point: u32,
}

impl Layout {
    fn end_rva(&self) -> u32 {
        self.sections.last().map_or(TEXT_RVA, Section::next_rva).next_multiple_of(SECTION_ALIGNMENT)
    }

    fn add_section(&mut self, name: &'static [u8; 8], characteristics: u32, bytes: Vec<u8>) -> Directory {
        let directory = Directory { rva: self.end_rva(), size: bytes.len() as u32 };
        self.sections.push(Section { name, characteristics, rva: directory.rva, bytes });
        directory
    }
}

pub(crate) fn write(module: ModuleBuilder, options: &ImageOptions) -> Result<Vec<u8>> {
    let ModuleBuilder { mut metadata, code, data, resources } = module;
    if code.len() + data.len() + resources.len() + options.strong_name_size as usize > 1 << 30 {
        return Err(Error::new("code, data and resources exceed the 1 GB that one module can hold"));
    }
    let headers_size = headers_size(options);
    let mut layout = Layout::default();
    let mut text = Section { name: b".text\0\0\0", characteristics: CODE_SECTION, rva: TEXT_RVA, bytes: Vec::new() };
    text.bytes.resize((CODE_RVA - TEXT_RVA) as usize, 0);
    text.append(&code, 4);
    let separate_data = options.writable_data && !data.is_empty();
    let data_rva = if separate_data {
        // The metadata holds these addresses, so their section is placed past any size that `.text` can reach.
        let text_limit = text.next_rva() as usize + resources.len() + metadata.payload_size() + text_slack(options);
        (text_limit as u32).next_multiple_of(SECTION_ALIGNMENT)
    } else {
        text.append(&data, DATA_ALIGNMENT).rva.max(TEXT_RVA)
    };
    metadata.column_mut(Table::FieldRva, 0).for_each(|offset| *offset += data_rva);
    let resources = text.append(&resources, 8);
    let strong_name = text.append(&vec![0; options.strong_name_size as usize], 4);
    let root = metadata.serialize(&options.runtime_version, None)?;
    let root_directory = text.append(&root.bytes, 4);
    let cli_header = Directory { rva: TEXT_RVA + IMPORT_ADDRESS_SIZE, size: CLI_HEADER_SIZE };
    text.patch(cli_header.rva, &cli_header_bytes(options, root_directory, resources, strong_name));
    layout.directories[DirectoryKind::Cli as usize] = cli_header;
    layout.directories[DirectoryKind::Debug as usize] =
        add_debug_directory(&mut text, options.pdb.as_ref(), headers_size);
    let fixup = (options.machine == pe::MACHINE_I386).then(|| add_startup_stub(&mut text, &mut layout, options));
    if separate_data {
        // Sections must be adjacent.
        text.bytes.resize(text.bytes.len().max((data_rva - TEXT_RVA - SECTION_ALIGNMENT + 1) as usize), 0);
    }
    layout.sections.push(text);
    if separate_data {
        layout.add_section(b".sdata\0\0", WRITABLE_SECTION, data);
    }
    if !options.win32_resources.is_empty() {
        let bytes = win32::section(&options.win32_resources, layout.end_rva());
        layout.directories[DirectoryKind::Resource as usize] =
            layout.add_section(b".rsrc\0\0\0", READ_ONLY_SECTION, bytes);
    }
    if let Some(rva) = fixup {
        let block = relocation_block(rva);
        layout.directories[DirectoryKind::Relocation as usize] =
            layout.add_section(b".reloc\0\0", DISCARDABLE_SECTION, block);
    }
    let mut file = write_file(&layout, options, headers_size);
    let id = content_id(&file);
    file[(headers_size + root_directory.rva - TEXT_RVA) as usize + root.guids..][..16].copy_from_slice(&id[..16]);
    file[PE_SIGNATURE_OFFSET + 8..][..4].copy_from_slice(&id[16..]);
    Ok(file)
}

/// A GUID and a time stamp made from a hash of `content`.
pub(crate) fn content_id(content: &[u8]) -> [u8; 20] {
    let mut id: [u8; 20] = Sha1::digest(content).into();
    id[7] = id[7] & 0x0F | 0x40;
    id[8] = id[8] & 0x3F | 0x80;
    // The top bit keeps the stamp from being taken for a real date.
    id[19] |= 0x80;
    id
}

/// Room for everything in `.text` whose size does not depend on the module.
fn text_slack(options: &ImageOptions) -> usize {
    let pdb_path = options.pdb.as_ref().map_or(0, |pdb| pdb.path.len());
    1024 + options.strong_name_size as usize + options.runtime_version.len() + pdb_path
}

fn headers_size(options: &ImageOptions) -> u32 {
    // Three section headers fit in the first 512 bytes.
    if options.writable_data && !options.win32_resources.is_empty() { 2 * FILE_ALIGNMENT } else { FILE_ALIGNMENT }
}

fn put_directory(out: &mut Vec<u8>, directory: Directory) {
    out.put_u32(directory.rva);
    out.put_u32(directory.size);
}

fn cli_header_bytes(
    options: &ImageOptions,
    metadata: Directory,
    resources: Directory,
    strong_name: Directory,
) -> Vec<u8> {
    let mut out = Vec::new();
    out.put_u32(CLI_HEADER_SIZE);
    out.put_u16(2);
    out.put_u16(5);
    put_directory(&mut out, metadata);
    out.put_u32(options.flags.bits());
    out.put_u32(options.entry_point.map_or(0, |token| token.0));
    put_directory(&mut out, resources);
    put_directory(&mut out, strong_name);
    out
}

/// Adds the link to the PDB, if any, and the entry that marks the image as reproducible.
fn add_debug_directory(text: &mut Section, pdb: Option<&PdbLink>, text_offset: u32) -> Directory {
    const CODE_VIEW: u32 = 2;
    const REPRODUCIBLE: u32 = 16;
    const PORTABLE_PDB_VERSION: u32 = 0x504D_0100;
    let mut fields = Vec::new();
    if let Some(pdb) = pdb {
        let record = [b"RSDS", &pdb.id[..16], &1u32.to_le_bytes(), pdb.path.as_bytes(), &[0]].concat();
        let record = text.append(&record, 4);
        let stamp = u32::from_le_bytes([pdb.id[16], pdb.id[17], pdb.id[18], pdb.id[19]]);
        fields.extend([
            0,
            stamp,
            PORTABLE_PDB_VERSION,
            CODE_VIEW,
            record.size,
            record.rva,
            record.rva - text.rva + text_offset,
        ]);
    }
    fields.extend([0, 0, 0, REPRODUCIBLE, 0, 0, 0]);
    text.append(&fields.iter().flat_map(|field| field.to_le_bytes()).collect::<Vec<_>>(), 4)
}

/// Adds the import of `mscoree.dll` and the `jmp` to it (II.25.3.1), and returns the RVA of the jump's operand.
fn add_startup_stub(text: &mut Section, layout: &mut Layout, options: &ImageOptions) -> u32 {
    const DESCRIPTORS_SIZE: u32 = 40;
    let function: &[u8] = if options.kind == ImageKind::Library { b"\0\0_CorDllMain\0" } else { b"\0\0_CorExeMain\0" };
    text.bytes.pad_to(4);
    let lookup_rva = text.next_rva() + DESCRIPTORS_SIZE;
    let function_rva = lookup_rva + IMPORT_ADDRESS_SIZE;
    let mut import = Vec::new();
    for field in [lookup_rva, 0, 0, function_rva + function.len() as u32, TEXT_RVA, 0, 0, 0, 0, 0, function_rva, 0] {
        import.put_u32(field);
    }
    import.extend_from_slice(function);
    import.extend_from_slice(b"mscoree.dll\0\0");
    layout.directories[DirectoryKind::Import as usize] = text.append(&import, 4);
    layout.directories[DirectoryKind::ImportAddress as usize] = Directory { rva: TEXT_RVA, size: IMPORT_ADDRESS_SIZE };
    text.patch(TEXT_RVA, &function_rva.to_le_bytes());
    let mut stub = vec![0, 0, 0xFF, 0x25];
    stub.put_u32((options.base() as u32).wrapping_add(TEXT_RVA));
    let stub = text.append(&stub, 4);
    layout.native_entry_point = stub.rva + 2;
    stub.rva + 4
}

fn relocation_block(rva: u32) -> Vec<u8> {
    const HIGH_LOW: u32 = 3 << 12;
    [rva & !0xFFF, 12, HIGH_LOW | rva & 0xFFF].iter().flat_map(|field| field.to_le_bytes()).collect()
}

fn write_file(layout: &Layout, options: &ImageOptions, headers_size: u32) -> Vec<u8> {
    let mut out =
        Vec::with_capacity((headers_size + layout.sections.iter().map(Section::file_size).sum::<u32>()) as usize);
    write_dos_header(&mut out);
    write_coff_header(&mut out, layout, options);
    write_optional_header(&mut out, layout, options, headers_size);
    let mut file_offset = headers_size;
    for section in &layout.sections {
        out.extend_from_slice(section.name);
        for field in [
            section.bytes.len() as u32,
            section.rva,
            section.file_size(),
            file_offset,
            0,
            0,
            0,
            section.characteristics,
        ] {
            out.put_u32(field);
        }
        file_offset += section.file_size();
    }
    out.resize(headers_size as usize, 0);
    for section in &layout.sections {
        out.extend_from_slice(&section.bytes);
        out.pad_to(FILE_ALIGNMENT as usize);
    }
    out
}

/// The fixed MS-DOS program of II.25.2.1.
fn write_dos_header(out: &mut Vec<u8>) {
    out.extend_from_slice(b"MZ\x90\0\x03\0\0\0\x04\0\0\0\xFF\xFF\0\0\xB8\0\0\0\0\0\0\0\x40");
    out.resize(0x3C, 0);
    out.put_u32(PE_SIGNATURE_OFFSET as u32);
    out.extend_from_slice(
        b"\x0E\x1F\xBA\x0E\0\xB4\x09\xCD\x21\xB8\x01\x4C\xCD\x21This program cannot be run in DOS mode.\r\r\n$",
    );
    out.resize(PE_SIGNATURE_OFFSET, 0);
}

fn write_coff_header(out: &mut Vec<u8>, layout: &Layout, options: &ImageOptions) {
    const EXECUTABLE: u16 = 0x0002;
    const LARGE_ADDRESS_AWARE: u16 = 0x0020;
    const MACHINE_32_BIT: u16 = 0x0100;
    let only_32_bit =
        options.flags & (CliFlags::REQUIRES_32_BIT | CliFlags::PREFERS_32_BIT) == CliFlags::REQUIRES_32_BIT;
    let addressing = if only_32_bit { MACHINE_32_BIT } else { LARGE_ADDRESS_AWARE };
    out.extend_from_slice(b"PE\0\0");
    out.put_u16(options.machine);
    out.put_u16(layout.sections.len() as u16);
    out.extend_from_slice(&[0; 12]);
    out.put_u16(if options.is_pe32_plus() { 240 } else { 224 });
    out.put_u16(EXECUTABLE | addressing | if options.kind == ImageKind::Library { pe::CHARACTERISTIC_DLL } else { 0 });
}

fn write_optional_header(out: &mut Vec<u8>, layout: &Layout, options: &ImageOptions, headers_size: u32) {
    /// Relocatable, no-execute data, no structured exception handlers, aware of terminal servers.
    const DLL_CHARACTERISTICS: u16 = 0x8540;
    let wide = options.is_pe32_plus();
    let put_address = |out: &mut Vec<u8>, value: u64| if wide { out.put_u64(value) } else { out.put_u32(value as u32) };
    let data_size = layout.sections[1..].iter().map(Section::file_size).sum();
    out.put_u16(if wide { 0x20B } else { 0x10B });
    out.extend_from_slice(&[8, 0]);
    for field in [layout.sections[0].file_size(), data_size, 0, layout.native_entry_point, TEXT_RVA] {
        out.put_u32(field);
    }
    if !wide {
        out.put_u32(layout.sections.get(1).map_or(0, |section| section.rva));
    }
    put_address(out, options.base());
    let (os_version, image_version, subsystem_version) = (4, 0, 4);
    for field in [
        SECTION_ALIGNMENT,
        FILE_ALIGNMENT,
        os_version,
        image_version,
        subsystem_version,
        0,
        layout.end_rva(),
        headers_size,
        0,
    ] {
        out.put_u32(field);
    }
    out.put_u16(if options.kind == ImageKind::Windowed { pe::SUBSYSTEM_GUI } else { pe::SUBSYSTEM_CONSOLE });
    out.put_u16(DLL_CHARACTERISTICS);
    let stack_reserve = options.stack_reserve.unwrap_or(if wide { 0x40_0000 } else { 0x10_0000 });
    for size in [stack_reserve, 0x1000, 0x10_0000, 0x1000] {
        put_address(out, size);
    }
    out.put_u32(0);
    out.put_u32(layout.directories.len() as u32);
    layout.directories.iter().for_each(|&directory| put_directory(out, directory));
}
