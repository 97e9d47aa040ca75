//! Sequence points, scopes and imports, for a portable PDB.

use std::path::Path;

use ferrule_emitter::{LocalScope, MethodSymbols, PdbBuilder};
use ferrule_metadata::{self as md, ConstantValue, LocalValue, SequencePoint};

use super::Writer;
use super::attribute_values::metadata_constant;
use super::body::DebugInfo;
use super::signatures::Scope;
use crate::tree::Import;
use crate::{Compilation, Constant, Span, Type};

impl Writer<'_> {
    pub(super) fn describe_method(
        &mut self,
        method: md::MethodDefId,
        locals: Option<md::StandAloneSigId>,
        body: &DebugInfo,
        scope: Scope,
    ) {
        let (c, offsets) = (self.c, &body.offsets);
        let offsets_of = |range: &std::ops::Range<_>| offsets.of(range.start)..offsets.of(range.end);
        let mut scopes = Vec::new();
        for block in body.scopes.iter().filter(|block| !block.locals.is_empty() || !block.constants.is_empty()) {
            let variables = block.locals.iter().map(|&(slot, name)| (slot, c.text(name))).collect();
            let constants =
                block.constants.iter().map(|(name, value, ty)| (c.text(*name), self.local_value(value, *ty, scope)));
            scopes.push(LocalScope { range: offsets_of(&block.range), variables, constants: constants.collect() });
        }
        let imports = body.imports.iter().map(|import| self.import(import, scope)).collect();
        let hoisted = body.hoisted.iter().map(|range| range.as_ref().map_or(0..offsets.end(), offsets_of)).collect();
        let Some(pdb) = &mut self.pdb else { return };
        let points = sequence_points(c, pdb, body);
        pdb.add_method(method, MethodSymbols { locals, code_size: offsets.end(), points, scopes, imports, hoisted });
    }

    fn local_value(&mut self, value: &Constant, ty: Type, scope: Scope) -> LocalValue {
        match (value, metadata_constant(value)) {
            (Constant::Decimal(number), _) => {
                let words = [0, 32, 64].map(|shift| (number.mantissa() >> shift) as u32);
                LocalValue::Decimal {
                    ty: self.type_token(Type::DECIMAL, scope),
                    negative: number.negative,
                    scale: number.scale,
                    words,
                }
            }
            (&Constant::Date(ticks), _) => LocalValue::DateTime { ty: self.type_token(Type::DATE_TIME, scope), ticks },
            (_, Some(value)) if self.c.is_enum(ty) => LocalValue::Enum(value, self.type_token(ty, scope)),
            (_, value) => LocalValue::Plain(value.unwrap_or(ConstantValue::Null)),
        }
    }

    fn import(&mut self, import: &Import, scope: Scope) -> md::Import {
        let text = |alias: Option<crate::Name>| alias.map(|alias| self.c.text(alias).to_owned());
        match *import {
            Import::Namespace(alias, namespace) => {
                md::Import::Namespace(text(alias), self.c.namespace_name(namespace).into())
            }
            Import::Type(alias, ty) => md::Import::Type(text(alias), self.type_token(ty, scope)),
        }
    }
}

/// A method has none unless some statement has a place, and no two hidden ones in a row.
fn sequence_points(c: &Compilation, pdb: &mut PdbBuilder, body: &DebugInfo) -> Vec<SequencePoint> {
    let (offsets, mut points) = (&body.offsets, Vec::<SequencePoint>::new());
    for &(position, span) in body.points.iter().filter(|(position, _)| offsets.is_reachable(*position)) {
        let offset = offsets.of(position);
        // Of statements that start at one offset, only the last has code.
        points.pop_if(|last| last.offset == offset);
        let hidden = || {
            let last = points.last().filter(|last| last.range.is_some())?;
            Some(SequencePoint { offset, document: last.document, range: None })
        };
        let point = statement(c, pdb, offset, span).or_else(hidden);
        points.extend(point.filter(|_| offset < offsets.end()));
    }
    points
}

/// A file that a directive names lies relative to the one that holds the directive.
fn statement(c: &Compilation, pdb: &mut PdbBuilder, offset: u32, span: Span) -> Option<SequencePoint> {
    let source = c.sources.get(span.file.0 as usize).filter(|source| !source.is_hidden(span.start))?;
    let (path, start) = source.reported_place(span.start);
    let document = match path == source.path {
        true => pdb.document(path, source.checksum.as_ref()),
        false => pdb.document(&Path::new(&source.path).with_file_name(path).to_string_lossy(), None),
    };
    let (lines, end) = (source.position(span.start).line, source.position(span.end));
    let end = (start.line.saturating_add(end.line - lines), end.column);
    (end.0 <= SequencePoint::MAX_LINE).then_some(SequencePoint {
        offset,
        document,
        range: Some((start.line, start.column)..end),
    })
}
