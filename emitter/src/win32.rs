//! Win32 resources: `.res` and `.ico` files, version information, and the `.rsrc` section.

use std::collections::BTreeMap;

use ferrule_metadata::pe::DirectoryKind;
use ferrule_metadata::{BlobReader, BlobWriter, Module, Result, Version};

const ICON: u16 = 3;
const GROUP_ICON: u16 = 14;
const VERSION: u16 = 16;
const MANIFEST: u16 = 24;
const APPLICATION_ICON: u16 = 32512;
/// In a directory entry, marks a name that is a string or a child that is a directory.
const INDIRECT: u32 = 1 << 31;

/// The type or name of a resource. Strings sort before numbers, as the section needs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// A UTF-16 string.
    Text(Vec<u16>),
    /// A number.
    Number(u16),
}

/// One Win32 resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// The resource type.
    pub kind: Name,
    /// The name within that type.
    pub name: Name,
    /// The language id.
    pub language: u16,
    /// The content.
    pub data: Vec<u8>,
}

impl Resource {
    fn numbered(kind: u16, name: u16, data: Vec<u8>) -> Self {
        Self { kind: Name::Number(kind), name: Name::Number(name), language: 0, data }
    }

    /// Whether it holds a `VS_VERSIONINFO`.
    pub fn is_version_info(&self) -> bool {
        self.kind == Name::Number(VERSION)
    }

    /// An application manifest.
    pub fn manifest(xml: &[u8], is_library: bool) -> Self {
        Self::numbered(MANIFEST, if is_library { 2 } else { 1 }, xml.to_vec())
    }

    /// The `VS_VERSIONINFO` that Windows shows for an assembly. `attribute("Company")` gives the text of its
    /// `AssemblyCompanyAttribute`. The file version defaults to the assembly's, and the product version to the file's.
    pub fn version_info(
        file_name: &str,
        version: Version,
        is_library: bool,
        attribute: impl Fn(&str) -> Option<String>,
    ) -> Self {
        const UNICODE_TRANSLATION: [u8; 4] = [0, 0, 0xB0, 0x04];
        let file_text = attribute("FileVersion").unwrap_or_else(|| version.to_string());
        let product_text = attribute("InformationalVersion").unwrap_or_else(|| file_text.clone());
        let (file, product) = (leading_version(&file_text), leading_version(&product_text));
        let strings = [
            ("Comments", attribute("Description")),
            ("CompanyName", attribute("Company")),
            ("FileDescription", attribute("Title")),
            ("FileVersion", Some(file_text)),
            ("InternalName", Some(file_name.to_owned())),
            ("LegalCopyright", attribute("Copyright")),
            ("LegalTrademarks", attribute("Trademark")),
            ("OriginalFilename", Some(file_name.to_owned())),
            ("ProductName", attribute("Product")),
            ("ProductVersion", Some(product_text)),
            ("Assembly Version", Some(version.to_string())),
        ];
        let halves = |v: Version| {
            [u32::from(v.major) << 16 | u32::from(v.minor), u32::from(v.build) << 16 | u32::from(v.revision)]
        };
        let ([file_high, file_low], [product_high, product_low]) = (halves(file), halves(product));
        let file_type = if is_library { 2 } else { 1 };
        let fixed =
            [0xFEEF_04BD, 0x1_0000, file_high, file_low, product_high, product_low, 0x3F, 0, 4, file_type, 0, 0, 0];
        let fixed: Vec<u8> = fixed.iter().flat_map(|field| field.to_le_bytes()).collect();
        let strings: Vec<_> = strings
            .into_iter()
            .filter_map(|(key, text)| Some(version_node(key, &utf16_z(&text?), true, &[])))
            .collect();
        let children = [
            version_node("VarFileInfo", &[], true, &[version_node("Translation", &UNICODE_TRANSLATION, false, &[])]),
            version_node("StringFileInfo", &[], true, &[version_node("000004b0", &[], true, &strings)]),
        ];
        Self::numbered(VERSION, 1, version_node("VS_VERSION_INFO", &fixed, false, &children))
    }
}

/// The numbers that start a text such as `1.2.3-beta`.
fn leading_version(text: &str) -> Version {
    let end = text.find(|character: char| !character.is_ascii_digit() && character != '.').unwrap_or(text.len());
    let mut numbers = text[..end].split('.').map_while(|number| number.parse().ok()).fuse();
    let [major, minor, build, revision] = std::array::from_fn(|_| numbers.next().unwrap_or(0));
    Version::new(major, minor, build, revision)
}

/// Zero-terminated UTF-16, cut so that a dozen strings fit the 16-bit lengths of version information.
fn utf16_z(text: &str) -> Vec<u8> {
    text.encode_utf16().take(2000).chain([0]).flat_map(u16::to_le_bytes).collect()
}

fn version_node(key: &str, value: &[u8], is_text: bool, children: &[Vec<u8>]) -> Vec<u8> {
    let mut node = vec![0, 0];
    node.put_u16((if is_text { value.len() / 2 } else { value.len() }) as u16);
    node.put_u16(is_text.into());
    node.extend(utf16_z(key));
    for part in std::iter::once(value).chain(children.iter().map(Vec::as_slice)) {
        node.pad_to(4);
        node.extend_from_slice(part);
    }
    let length = (node.len() as u16).to_le_bytes();
    node[..2].copy_from_slice(&length);
    node
}

/// Reads a compiled resource (`.res`) file.
pub fn parse_res(bytes: &[u8]) -> Result<Vec<Resource>> {
    let mut reader = BlobReader::new(bytes, "resource file");
    if !bytes.starts_with(b"\0\0\0\0\x20\0\0\0") {
        return Err(reader.error("not a Win32 resource file"));
    }
    let mut resources = Vec::new();
    while !reader.is_empty() {
        let start = reader.position();
        let (data_size, header_size) = (reader.u32()? as usize, reader.u32()? as usize);
        let (kind, name) = (read_res_name(&mut reader)?, read_res_name(&mut reader)?);
        reader.align(4);
        let language = reader.take(6).and_then(|_| reader.u16())?;
        reader = reader.at(reader.position().max(start + header_size));
        let data = reader.take(data_size)?.to_vec();
        reader.align(4);
        if kind != Name::Number(0) {
            resources.push(Resource { kind, name, language, data });
        }
    }
    Ok(resources)
}

fn read_res_name(reader: &mut BlobReader) -> Result<Name> {
    let mut units = Vec::new();
    loop {
        match reader.u16()? {
            0xFFFF if units.is_empty() => return reader.u16().map(Name::Number),
            0 => return Ok(Name::Text(units)),
            unit => units.push(unit),
        }
    }
}

/// Turns an `.ico` file into the resources of an application's icon.
pub fn parse_icon(bytes: &[u8]) -> Result<Vec<Resource>> {
    let mut reader = BlobReader::new(bytes, "icon file");
    let mut group = reader.take(4)?.to_vec();
    let count = reader.u16()?;
    if group != [0, 0, 1, 0] || count > 256 {
        return Err(reader.at(0).error("not an icon"));
    }
    group.put_u16(count);
    let mut resources = Vec::new();
    for number in 1..=count {
        group.extend_from_slice(reader.take(8)?);
        let (size, offset) = (reader.u32()?, reader.u32()?);
        group.put_u32(size);
        group.put_u16(number);
        resources.push(Resource::numbered(ICON, number, reader.at(offset as usize).take(size as usize)?.to_vec()));
    }
    resources.push(Resource::numbered(GROUP_ICON, APPLICATION_ICON, group));
    Ok(resources)
}

/// Reads the Win32 resources of a module.
pub fn read(module: &Module) -> Result<Vec<Resource>> {
    let directory = module.headers().directory(DirectoryKind::Resource);
    if directory.size == 0 {
        return Ok(Vec::new());
    }
    let section = BlobReader::new(module.data_at(directory.rva)?, "Win32 resources");
    // Directories can share children, so the work is bounded by the file's size.
    let mut budget = 4 * module.bytes().len();
    let mut spend = |amount: usize| {
        budget = budget.checked_sub(amount + 8).ok_or_else(|| section.error("the entries overlap"))?;
        Result::Ok(())
    };
    let mut resources = Vec::new();
    for (kind, names) in read_directory(section, 0, &mut spend)? {
        for (name, languages) in read_directory(section, names, &mut spend)? {
            for (language, leaf) in read_directory(section, languages, &mut spend)? {
                let mut leaf = section.at(leaf);
                let data =
                    module.directory_data(ferrule_metadata::pe::Directory { rva: leaf.u32()?, size: leaf.u32()? })?;
                spend(data.len())?;
                let language = if let Name::Number(id) = language { id } else { 0 };
                resources.push(Resource { kind: kind.clone(), name: name.clone(), language, data: data.to_vec() });
            }
        }
    }
    Ok(resources)
}

fn read_directory(
    section: BlobReader,
    offset: usize,
    spend: &mut dyn FnMut(usize) -> Result<()>,
) -> Result<Vec<(Name, usize)>> {
    let mut reader = section.at(offset + 12);
    let count = u32::from(reader.u16()?) + u32::from(reader.u16()?);
    let mut entries = Vec::new();
    for _ in 0..count {
        let (name, child) = (reader.u32()?, reader.u32()?);
        let mut text = section.at((name & !INDIRECT) as usize);
        let length = if name & INDIRECT == 0 { 0 } else { text.u16()? };
        spend(length.into())?;
        let units = (0..length).map(|_| text.u16()).collect::<Result<_>>()?;
        entries.push((
            if name & INDIRECT == 0 { Name::Number(name as u16) } else { Name::Text(units) },
            (child & !INDIRECT) as usize,
        ));
    }
    Ok(entries)
}

/// A node of the three-level tree of types, names and languages.
#[derive(Default)]
struct Node<'a> {
    children: BTreeMap<Name, Node<'a>>,
    data: &'a [u8],
}

/// Builds the `.rsrc` section for an address. Of resources with the same identity, the last is kept.
pub(crate) fn section(resources: &[Resource], rva: u32) -> Vec<u8> {
    let mut root = Node::default();
    for resource in resources {
        let path = [resource.kind.clone(), resource.name.clone(), Name::Number(resource.language)];
        path.into_iter().fold(&mut root, |node, name| node.children.entry(name).or_default()).data = &resource.data;
    }
    let mut out = Vec::new();
    write_node(&root, rva, &mut out);
    out
}

/// Appends a node and what is below it, and returns the reference that its parent holds.
fn write_node(node: &Node, rva: u32, out: &mut Vec<u8>) -> u32 {
    out.pad_to(8);
    let start = out.len();
    if node.children.is_empty() {
        [rva + start as u32 + 16, node.data.len() as u32, 0, 0].into_iter().for_each(|field| out.put_u32(field));
        out.extend_from_slice(node.data);
        return start as u32;
    }
    let named = node.children.keys().filter(|name| matches!(name, Name::Text(_))).count();
    out.resize(start + 12, 0);
    out.put_u16(named as u16);
    out.put_u16((node.children.len() - named) as u16);
    out.resize(out.len() + 8 * node.children.len(), 0);
    for (index, (name, child)) in node.children.iter().enumerate() {
        let name = match name {
            Name::Number(number) => u32::from(*number),
            Name::Text(units) => {
                out.pad_to(2);
                let offset = out.len() as u32;
                std::iter::once(units.len() as u16).chain(units.iter().copied()).for_each(|unit| out.put_u16(unit));
                offset | INDIRECT
            }
        };
        let entry = u64::from(write_node(child, rva, out)) << 32 | u64::from(name);
        out[start + 16 + 8 * index..][..8].copy_from_slice(&entry.to_le_bytes());
    }
    start as u32 | INDIRECT
}
