//! A portable PDB under construction.

use std::cmp::Reverse;
use std::ops::Range;

use ferrule_metadata::{
    BlobId, BlobWriter, Checksum, CustomDebugInformationRow, DocumentId, DocumentRow, GuidId, HOISTED_LOCAL_SCOPES,
    Import, ImportScopeId, ImportScopeRow, LocalConstantId, LocalConstantRow, LocalScopeRow, LocalValue,
    LocalVariableId, LocalVariableRow, MethodDebugInformationRow, MethodDefId, Result, SequencePoint, StandAloneSigId,
    Table, Token, guid,
};
use rustc_hash::FxHashMap;

use crate::MetadataBuilder;
use crate::image::content_id;
use crate::metadata::PdbStream;

/// The GUIDs by which debuggers choose how to evaluate expressions, by file extension.
const LANGUAGES: [(&str, [u8; 16]); 2] =
    [(".cs", guid(0x3f5162f8_07c6_11d3_9053_00c04fa302a1)), (".vb", guid(0x3a12d0b8_c26c_11d0_b442_00a0244a1dd2))];

/// What a PDB says of one method.
#[derive(Default)]
pub struct MethodSymbols<'a> {
    /// The signature of its locals.
    pub locals: Option<StandAloneSigId>,
    /// The size of its IL.
    pub code_size: u32,
    /// By rising offset.
    pub points: Vec<SequencePoint>,
    /// They must nest.
    pub scopes: Vec<LocalScope<'a>>,
    /// The directives that apply to it, innermost first.
    pub imports: Vec<Import>,
    /// For the `MoveNext` of a state machine, where each variable that became a field is in scope.
    pub hoisted: Vec<Range<u32>>,
}

/// A range of IL with the names that are visible in it.
#[derive(Default)]
pub struct LocalScope<'a> {
    /// The IL offsets.
    pub range: Range<u32>,
    /// The slot and name of each local.
    pub variables: Vec<(u16, &'a str)>,
    /// The name and value of each constant.
    pub constants: Vec<(&'a str, LocalValue)>,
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
    documents: FxHashMap<String, DocumentId>,
    import_scopes: FxHashMap<Vec<Import>, ImportScopeId>,
}

impl PdbBuilder {
    /// The source file with this path, which is added if it is new.
    pub fn document(&mut self, path: &str, checksum: Option<&Checksum>) -> DocumentId {
        if let Some(&known) = self.documents.get(path) {
            return known;
        }
        let (metadata, mut name) = (&mut self.metadata, vec![b'/']);
        path.split('/').for_each(|part| name.put_compressed(metadata.blob(part.as_bytes()).0));
        let language = LANGUAGES.iter().find(|(extension, _)| path.to_ascii_lowercase().ends_with(extension));
        let language = language.map_or(GuidId(0), |&(_, guid)| metadata.guid(guid));
        let (hash_algorithm, hash) =
            checksum.map_or((GuidId(0), BlobId(0)), |it| (metadata.guid(it.algorithm), metadata.blob(&it.hash)));
        let name = metadata.blob(&name);
        let id = metadata.add(DocumentRow { name, hash_algorithm, hash, language });
        *self.documents.entry(path.into()).or_insert(id)
    }

    /// Describes a method.
    pub fn add_method(&mut self, method: MethodDefId, symbols: MethodSymbols) {
        let MethodSymbols { locals, code_size, points, mut scopes, imports, hoisted } = symbols;
        self.skip_methods_up_to(method.row() - 1);
        let first = points.first().map(|first| first.document);
        let document = first.filter(|&first| points.iter().all(|point| point.document == first));
        let sequence_points = self.metadata.blob(&SequencePoint::encode(&points, locals, document.is_none()));
        self.metadata.add(MethodDebugInformationRow { document, sequence_points });

        scopes.sort_by_key(|scope| (scope.range.start, Reverse(scope.range.end)));
        // The first scope must be the whole method.
        if scopes.first().is_none_or(|first| first.range != (0..code_size)) {
            scopes.insert(0, LocalScope { range: 0..code_size, ..LocalScope::default() });
        }
        let import_scope = (!imports.is_empty()).then(|| self.import_scope(imports));
        for scope in scopes.into_iter().filter(|scope| !scope.range.is_empty()) {
            self.add_scope(method, import_scope, scope);
        }
        if !hoisted.is_empty() {
            let words = hoisted.iter().flat_map(|range| [range.start, range.end.saturating_sub(range.start)]);
            let value = self.metadata.blob(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
            let kind = self.metadata.guid(HOISTED_LOCAL_SCOPES);
            self.metadata.add(CustomDebugInformationRow { parent: method.into(), kind, value });
        }
    }

    fn add_scope(&mut self, method: MethodDefId, import_scope: Option<ImportScopeId>, scope: LocalScope) {
        let (metadata, LocalScope { range, variables, constants }) = (&mut self.metadata, scope);
        let (variable_list, constant_list) =
            (metadata.next_id::<LocalVariableId>().into(), metadata.next_id::<LocalConstantId>().into());
        let (start_offset, length) = (range.start, range.end - range.start);
        metadata.add(LocalScopeRow { method, import_scope, variable_list, constant_list, start_offset, length });
        for (index, name) in variables {
            let name = metadata.string(name);
            metadata.add(LocalVariableRow { attributes: 0, index, name });
        }
        for (name, value) in constants {
            let (name, signature) = (metadata.string(name), metadata.blob(&value.encode()));
            metadata.add(LocalConstantRow { name, signature });
        }
    }

    /// Debuggers take a scope without a parent for the project's, so each has an empty one above it.
    fn import_scope(&mut self, imports: Vec<Import>) -> ImportScopeId {
        if let Some(&known) = self.import_scopes.get(&imports) {
            return known;
        }
        let parent = (!imports.is_empty()).then(|| self.import_scope(Vec::new()));
        let mut blob = Vec::new();
        imports.iter().for_each(|import| import.write(&mut blob, |text| self.metadata.blob(text.as_bytes())));
        let row = ImportScopeRow { parent, imports: self.metadata.blob(&blob) };
        *self.import_scopes.entry(imports).or_insert(self.metadata.add(row))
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
