//! A portable PDB under construction.

use std::cmp::Reverse;
use std::ops::Range;

use ferrule_metadata::{
    BlobId, BlobWriter, DocumentId, DocumentRow, GuidId, LocalConstantId, LocalScopeRow, LocalVariableId,
    LocalVariableRow, MethodDebugInformationRow, MethodDefId, Result, SequencePoint, StandAloneSigId, Table, Token,
};

use crate::MetadataBuilder;
use crate::image::content_id;
use crate::metadata::PdbStream;

/// The GUIDs by which debuggers choose how to evaluate expressions, by file extension.
const LANGUAGES: [(&str, [u8; 16]); 2] = [
    (".cs", [0xF8, 0x62, 0x51, 0x3F, 0xC6, 0x07, 0xD3, 0x11, 0x90, 0x53, 0x00, 0xC0, 0x4F, 0xA3, 0x02, 0xA1]),
    (".vb", [0xB8, 0xD0, 0x12, 0x3A, 0x6C, 0xC2, 0xD0, 0x11, 0xB4, 0x42, 0x00, 0xA0, 0x24, 0x4A, 0x1D, 0xD2]),
];

/// A range of IL with the locals that are visible in it.
pub struct LocalScope<'a> {
    /// The IL offsets.
    pub range: Range<u32>,
    /// The slot and name of each local.
    pub variables: Vec<(u16, &'a str)>,
}

/// A finished PDB.
pub struct Pdb {
    /// The file.
    pub bytes: Vec<u8>,
    /// The id for the image's [`PdbLink`](crate::PdbLink).
    pub id: [u8; 20],
}

/// Collects debug information, method by method in the order of their rows.
#[derive(Default)]
pub struct PdbBuilder {
    metadata: MetadataBuilder,
}

impl PdbBuilder {
    /// Adds a source file.
    pub fn add_document(&mut self, path: &str) -> DocumentId {
        let mut name = vec![b'/'];
        path.split('/').for_each(|part| name.put_compressed(self.metadata.blob(part.as_bytes()).0));
        let language = LANGUAGES.iter().find(|(extension, _)| path.to_ascii_lowercase().ends_with(extension));
        let language = language.map_or(GuidId(0), |&(_, guid)| self.metadata.guid(guid));
        let name = self.metadata.blob(&name);
        self.metadata.add(DocumentRow { name, hash_algorithm: GuidId(0), hash: BlobId(0), language })
    }

    /// Describes a method. The offsets of `points` must rise, and scopes must nest.
    pub fn add_method(
        &mut self,
        method: MethodDefId,
        locals: Option<StandAloneSigId>,
        points: &[SequencePoint],
        mut scopes: Vec<LocalScope>,
    ) {
        self.skip_methods_up_to(method.row() - 1);
        let metadata = &mut self.metadata;
        let document = points
            .first()
            .map(|first| first.document)
            .filter(|&first| points.iter().all(|point| point.document == first));
        let sequence_points = metadata.blob(&SequencePoint::encode(points, locals, document.is_none()));
        metadata.add(MethodDebugInformationRow { document, sequence_points });
        scopes.retain(|scope| !scope.range.is_empty());
        scopes.sort_by_key(|scope| (scope.range.start, Reverse(scope.range.end)));
        for LocalScope { range, variables } in scopes {
            let (variable_list, constant_list) =
                (metadata.next_id::<LocalVariableId>().into(), metadata.next_id::<LocalConstantId>().into());
            let (start_offset, length) = (range.start, range.end - range.start);
            metadata.add(LocalScopeRow {
                method,
                import_scope: None,
                variable_list,
                constant_list,
                start_offset,
                length,
            });
            for (index, name) in variables {
                let name = metadata.string(name);
                metadata.add(LocalVariableRow { attributes: 0, index, name });
            }
        }
    }

    /// Writes the PDB for a module whose tables are complete.
    pub fn finish(mut self, module: &MetadataBuilder, entry_point: Option<Token>) -> Result<Pdb> {
        self.skip_methods_up_to(module.row_count(Table::MethodDef));
        let stream = PdbStream { entry_point: entry_point.map_or(0, |token| token.0), rows: &module.row_counts() };
        let mut root = self.metadata.serialize("PDB v1.0", Some(stream))?;
        let id = content_id(&root.bytes);
        root.bytes[root.first_stream..][..id.len()].copy_from_slice(&id);
        Ok(Pdb { bytes: root.bytes, id })
    }

    /// Every method has a row, even one without a body.
    fn skip_methods_up_to(&mut self, rows: u32) {
        for _ in self.metadata.row_count(Table::MethodDebugInformation)..rows {
            self.metadata.add(MethodDebugInformationRow { document: None, sequence_points: BlobId(0) });
        }
    }
}
