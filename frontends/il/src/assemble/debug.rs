//! The portable PDB of assembled code. Each instruction is a statement of the IL text, unless `.line` says otherwise.

use std::ops::Range;

use ferrule_emitter::{LocalScope, MethodSymbols, Pdb, PdbBuilder};
use ferrule_il_syntax::ast::SourceLine;

use super::*;

/// Where a piece of IL text is, for a PDB.
pub struct Location {
    /// The path of its file.
    pub path: String,
    /// The checksum of that file.
    pub checksum: Option<Checksum>,
    /// Its start and end as line and column, both from 1.
    pub range: Range<(u32, u32)>,
}

/// Gives the location of a range of bytes in a source, which is numbered as in an [`Error`].
pub type Locate<'a> = &'a dyn Fn(usize, Range<u32>) -> Location;

#[derive(Default)]
pub(super) struct Symbols {
    methods: Vec<(MethodDefId, Option<StandAloneSigId>, u32, Notes)>,
    /// The last file that a `.line` has named.
    file: Option<String>,
}

/// What is noted of one body.
#[derive(Default)]
pub(super) struct Notes {
    /// Each has the place of an instruction or of a `.line`, and that directive.
    points: Vec<(u32, Span, Option<SourceLine>)>,
    scopes: Vec<Block>,
}

/// A block's code, and the slots and names that it declares.
type Block = (Range<u32>, Vec<(u16, String)>);

impl Symbols {
    /// Completes a directive with the file that is in force.
    pub fn follow(&mut self, directive: &SourceLine) -> SourceLine {
        self.file = directive.file.clone().or(self.file.take());
        SourceLine { file: self.file.clone(), ..directive.clone() }
    }

    pub fn add_method(&mut self, method: MethodDefId, locals: Option<StandAloneSigId>, code_size: u32, notes: Notes) {
        self.methods.push((method, locals, code_size, notes));
    }

    pub fn finish(mut self, text: &Text, locate: Locate, module: &ModuleBuilder, entry: Option<Token>) -> Result<Pdb> {
        let mut pdb = PdbBuilder::default();
        self.methods.sort_by_key(|method| method.0);
        for (method, locals, code_size, notes) in &self.methods {
            let mut point = |&(offset, span, ref directive): &(u32, Span, Option<SourceLine>)| {
                let (file, bytes) = text.locate(span);
                let Location { path, checksum, range } = locate(file, bytes);
                let named = directive.as_ref().and_then(|directive| directive.file.as_deref());
                let document = pdb.document(named.unwrap_or(&path), checksum.as_ref().filter(|_| named.is_none()));
                SequencePoint { offset, document, range: directive.as_ref().map_or(Some(range), source_range) }
            };
            let points = notes.points.iter().filter(|point| point.0 < *code_size).map(&mut point).collect();
            let scopes = notes.scopes.iter().rev().map(|(range, names)| LocalScope {
                range: range.clone(),
                variables: names.iter().map(|(slot, name)| (*slot, name.as_str())).collect(),
                constants: Vec::new(),
            });
            let (locals, code_size, scopes) = (*locals, *code_size, scopes.collect());
            pdb.add_method(*method, MethodSymbols { locals, code_size, points, scopes, ..MethodSymbols::default() });
        }
        pdb.finish(&module.metadata, entry)
    }
}

/// Line 0xfeefee hides the code, and so does any other that a PDB cannot hold.
fn source_range(directive: &SourceLine) -> Option<Range<(u32, u32)>> {
    let line =
        |number: Option<&i128>| u32::try_from(*number?).ok().filter(|it| (1..=SequencePoint::MAX_LINE).contains(it));
    let column = |number: Option<&i128>| number.map_or(1, |&number| number.clamp(1, u16::MAX.into()) as u32);
    let start = (line(directive.lines.first())?, column(directive.columns.first()));
    Some(start..start.max((line(directive.lines.last())?, column(directive.columns.last()))))
}

impl Notes {
    /// Once a body has had a `.line`, its instructions no longer stand for themselves.
    pub fn instruction(&mut self, offset: u32, span: Span) {
        if self.points.last().is_none_or(|last| last.2.is_none()) {
            self.points.push((offset, span, None));
        }
    }

    pub fn line(&mut self, offset: u32, span: Span, directive: SourceLine) {
        if self.points.first().is_some_and(|first| first.2.is_none()) {
            self.points.clear();
        }
        self.points.pop_if(|last| last.0 == offset);
        self.points.push((offset, span, Some(directive)));
    }

    /// Inner blocks come first. A slot or name that a block declares twice counts the first time.
    pub fn scope<'n>(&mut self, range: Range<u32>, declared: impl Iterator<Item = (u16, &'n str)>) {
        let (mut slots, mut names) = (FxHashSet::default(), FxHashSet::default());
        let distinct = declared.filter(|&(slot, name)| slots.insert(slot) && names.insert(name));
        let variables: Vec<_> = distinct.map(|(slot, name)| (slot, name.to_owned())).collect();
        self.scopes.extend((!variables.is_empty()).then_some((range, variables)));
    }
}
