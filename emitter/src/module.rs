//! A module under construction: its metadata, and the code, data and resources that the metadata points to.

use ferrule_metadata::{
    AssemblyFlags, AssemblyId, AssemblyName, AssemblyRefId, AssemblyRefRow, AssemblyRow, BlobId, BlobWriter,
    ConstantRow, ConstantValue, FieldId, FieldRvaRow, FileAttributes, FileId, FileRow, GuidId, HASH_ALGORITHM_SHA1,
    HasConstant, MethodBody, ModuleRow, ResolutionScope, Result, TypeRefId, TypeRefRow,
};
use sha1::{Digest, Sha1};

use crate::image::{self, CODE_RVA};
use crate::{ImageOptions, MetadataBuilder};

/// Everything that goes into one PE file.
pub struct ModuleBuilder {
    /// The tables and heaps. The Module row is there from the start; `<Module>` is the caller's first TypeDef.
    pub metadata: MetadataBuilder,
    pub(crate) code: Vec<u8>,
    pub(crate) data: Vec<u8>,
    pub(crate) resources: Vec<u8>,
}

impl ModuleBuilder {
    /// Starts a module with a name such as `a.dll`.
    pub fn new(name: &str) -> Self {
        let mut metadata = MetadataBuilder::default();
        let (name, mvid) = (metadata.string(name), metadata.guid([0; 16]));
        metadata.add(ModuleRow { generation: 0, name, mvid, enc_id: GuidId(0), enc_base_id: GuidId(0) });
        Self { metadata, code: Vec::new(), data: Vec::new(), resources: Vec::new() }
    }

    /// Adds a method body, and returns the `rva` for its MethodDef row.
    pub fn add_body(&mut self, body: &MethodBody) -> u32 {
        CODE_RVA + body.write(&mut self.code) as u32
    }

    /// Adds initial data for fields at a multiple of `alignment` (at most 64), and returns its offset.
    pub fn add_data(&mut self, bytes: &[u8], alignment: usize) -> u32 {
        self.data.pad_to(alignment);
        self.data.extend_from_slice(bytes);
        (self.data.len() - bytes.len()) as u32
    }

    /// Maps a field to an offset given by [`add_data`](Self::add_data). The field needs `HAS_FIELD_RVA`.
    pub fn map_field(&mut self, field: FieldId, data_offset: u32) {
        self.metadata.add(FieldRvaRow { rva: data_offset, field });
    }

    /// Embeds a managed resource, and returns the `offset` for its ManifestResource row.
    pub fn add_resource(&mut self, bytes: &[u8]) -> u32 {
        self.resources.pad_to(8);
        let offset = self.resources.len() as u32;
        self.resources.put_u32(bytes.len() as u32);
        self.resources.extend_from_slice(bytes);
        offset
    }

    /// Lays out the PE file. Any room for a strong-name signature is left as zeros.
    pub fn finish(mut self, options: &ImageOptions) -> Result<Vec<u8>> {
        self.metadata.pad_members();
        image::write(self, options)
    }
}

/// Rows that every producer builds the same way.
impl MetadataBuilder {
    /// Adds the Assembly row, with SHA-1 as the algorithm for file hashes.
    pub fn add_assembly(&mut self, name: &AssemblyName) -> AssemblyId {
        self.add_assembly_hashing(name, HASH_ALGORITHM_SHA1)
    }

    /// Adds the Assembly row with the given algorithm for file hashes.
    pub fn add_assembly_hashing(&mut self, name: &AssemblyName, hash_algorithm: u32) -> AssemblyId {
        let version = name.version.unwrap_or_default();
        let mut flags = name.flags;
        flags.set(AssemblyFlags::PUBLIC_KEY, !name.public_key.is_empty());
        let row = AssemblyRow {
            hash_algorithm,
            major: version.major,
            minor: version.minor,
            build: version.build,
            revision: version.revision,
            flags,
            public_key: self.blob(&name.public_key),
            name: self.string(&name.name),
            culture: self.string(name.culture_name()),
        };
        self.add(row)
    }

    /// Refers to an assembly by its token.
    pub fn assembly_ref(&mut self, name: &AssemblyName) -> AssemblyRefId {
        let version = name.version.unwrap_or_default();
        let row = AssemblyRefRow {
            major: version.major,
            minor: version.minor,
            build: version.build,
            revision: version.revision,
            flags: name.flags & (AssemblyFlags::RETARGETABLE | AssemblyFlags::WINDOWS_RUNTIME),
            public_key_or_token: name.token.bytes().map_or(BlobId(0), |token| self.blob(&token)),
            name: self.string(&name.name),
            culture: self.string(name.culture_name()),
            hash_value: BlobId(0),
        };
        self.intern(row)
    }

    /// Refers to a type.
    pub fn type_ref(&mut self, scope: impl Into<ResolutionScope>, namespace: &str, name: &str) -> TypeRefId {
        let row = TypeRefRow { scope: Some(scope.into()), name: self.string(name), namespace: self.string(namespace) };
        self.intern(row)
    }

    /// Lists another file of the assembly, with the SHA-1 hash of its content.
    pub fn file(&mut self, name: &str, content: &[u8], flags: FileAttributes) -> FileId {
        let row = FileRow { flags, name: self.string(name), hash_value: self.blob(&Sha1::digest(content)) };
        self.intern(row)
    }

    /// Gives a field, parameter or property its constant. The owner needs `HAS_DEFAULT`.
    pub fn add_constant(&mut self, parent: impl Into<HasConstant>, value: &ConstantValue) {
        let mut blob = Vec::new();
        value.write(&mut blob);
        let value_id = self.blob(&blob);
        self.add(ConstantRow { element_type: value.element_type().into(), parent: parent.into(), value: value_id });
    }
}
