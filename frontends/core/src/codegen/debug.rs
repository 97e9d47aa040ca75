//! Sequence points and the names of locals, for a portable PDB.

use ferrule_emitter::{LocalScope, PdbBuilder};
use ferrule_metadata::{self as md, SequencePoint};
use rustc_hash::FxHashMap;

use super::body::DebugInfo;
use crate::{Compilation, FileId, Span};

#[derive(Default)]
pub(super) struct DebugWriter {
    pub builder: PdbBuilder,
    documents: FxHashMap<FileId, md::DocumentId>,
}

impl DebugWriter {
    pub fn add_method(
        &mut self,
        c: &Compilation,
        method: md::MethodDefId,
        locals: Option<md::StandAloneSigId>,
        body: &DebugInfo,
    ) {
        let offsets = &body.offsets;
        let mut points: Vec<SequencePoint> = Vec::new();
        for &(position, span) in body.points.iter().filter(|(position, _)| offsets.is_reachable(*position)) {
            let offset = offsets.of(position);
            // Of statements that start at one offset, only the last has code.
            points.pop_if(|last| last.offset == offset);
            let point = match points.last() {
                _ if (span.file.0 as usize) < c.sources.len() => Some(self.point(c, offset, span)),
                Some(last) if last.range.is_some() => {
                    Some(SequencePoint { offset, document: last.document, range: None })
                }
                _ => None,
            };
            points.extend(point.filter(|_| offset < offsets.end()));
        }
        let mut scopes = vec![LocalScope { range: 0..offsets.end(), variables: Vec::new() }];
        for scope in body.scopes.iter().filter(|scope| !scope.locals.is_empty()) {
            let variables = scope.locals.iter().map(|&(slot, name)| (slot, c.text(name))).collect();
            scopes.push(LocalScope { range: offsets.of(scope.range.start)..offsets.of(scope.range.end), variables });
        }
        self.builder.add_method(method, locals, &points, scopes);
    }

    fn point(&mut self, c: &Compilation, offset: u32, span: Span) -> SequencePoint {
        let source = c.source(span.file);
        let document = *self.documents.entry(span.file).or_insert_with(|| self.builder.add_document(&source.path));
        let [start, end] = [span.start, span.end]
            .map(|offset| source.position(offset))
            .map(|position| (position.line, position.column));
        SequencePoint { offset, document, range: Some(start..end) }
    }
}
