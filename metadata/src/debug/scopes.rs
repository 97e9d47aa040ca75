//! What is in scope in a range of IL: locals, constants and imports.

use std::ops::Range;

use super::guid;
use crate::constant::utf16_units;
use crate::schema::*;
use crate::signature::read_type_token;
use crate::{BlobId, BlobReader, BlobWriter, ConstantValue, Module, Primitive, Result, Rows, TypeDefOrRef, TypeSig};

/// The kind of the record that says where the variables of a state machine are in scope.
pub const HOISTED_LOCAL_SCOPES: [u8; 16] = guid(0x6da9a61e_f8c7_4874_be62_68bc5630df71);
/// Stands for a null string.
const NULL_STRING: [u8; 1] = [0xFF];
const MODIFIERS: [u8; 2] = [0x1F, 0x20];

/// The value of a local constant.
#[derive(Clone, Debug, PartialEq)]
pub enum LocalValue {
    /// A primitive, a string or null.
    Plain(ConstantValue),
    /// A value of an enum.
    Enum(ConstantValue, TypeDefOrRef),
    /// A `decimal`.
    Decimal {
        /// `System.Decimal`.
        ty: TypeDefOrRef,
        /// The sign.
        negative: bool,
        /// The power of ten to divide by.
        scale: u8,
        /// The magnitude, lowest word first.
        words: [u32; 3],
    },
    /// A date of Visual Basic.
    DateTime {
        /// `System.DateTime`.
        ty: TypeDefOrRef,
        /// Its ticks.
        ticks: i64,
    },
}

impl LocalValue {
    /// The blob of a LocalConstant row.
    pub fn encode(&self) -> Vec<u8> {
        match self {
            LocalValue::Plain(ConstantValue::Null) => vec![Primitive::Object as u8],
            LocalValue::Plain(value) | LocalValue::Enum(value, _) => {
                let mut out = vec![value.element_type()];
                value.write(&mut out);
                if let LocalValue::Enum(_, ty) = self {
                    out.put_compressed(ty.to_cell());
                }
                out
            }
            &LocalValue::Decimal { ty, negative, scale, words } => {
                let mut out = TypeSig::ValueType(ty).encode();
                out.push(u8::from(negative) << 7 | scale);
                words.into_iter().for_each(|word| out.put_u32(word));
                out
            }
            &LocalValue::DateTime { ty, ticks } => {
                [TypeSig::ValueType(ty).encode(), ticks.to_le_bytes().into()].concat()
            }
        }
    }

    /// The value of any other type is its default, which is given as null.
    fn decode(blob: &[u8]) -> Result<LocalValue> {
        let mut reader = BlobReader::new(blob, "local constant");
        while reader.peek().is_some_and(|code| MODIFIERS.contains(&code)) {
            reader.u8().and_then(|_| reader.compressed())?;
        }
        Ok(match (TypeSig::read(&mut reader)?, reader.rest()) {
            (TypeSig::Primitive(Primitive::String), text) if text != NULL_STRING => {
                LocalValue::Plain(ConstantValue::String(utf16_units(text)))
            }
            (TypeSig::Primitive(primitive), [_, ..]) if primitive != Primitive::String => {
                let value = ConstantValue::read(primitive, &mut reader)?;
                if reader.is_empty() {
                    LocalValue::Plain(value)
                } else {
                    LocalValue::Enum(value, read_type_token(&mut reader)?)
                }
            }
            (TypeSig::ValueType(ty), value) if value.len() == 13 => {
                let (first, words) = (reader.u8()?, [reader.u32()?, reader.u32()?, reader.u32()?]);
                LocalValue::Decimal { ty, negative: first >> 7 == 1, scale: first & 0x7F, words }
            }
            (TypeSig::ValueType(ty), value) if value.len() == 8 => LocalValue::DateTime { ty, ticks: reader.i64()? },
            _ => LocalValue::Plain(ConstantValue::Null),
        })
    }

    /// The type that the value names, if it names one.
    pub fn type_mut(&mut self) -> Option<&mut TypeDefOrRef> {
        match self {
            LocalValue::Plain(_) => None,
            LocalValue::Enum(_, ty) | LocalValue::Decimal { ty, .. } | LocalValue::DateTime { ty, .. } => Some(ty),
        }
    }
}

/// A `using` or `Imports` directive. Those of XML namespaces and of whole assemblies are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Import {
    /// A namespace, perhaps under an alias.
    Namespace(Option<String>, String),
    /// The members of a type, or an alias for it.
    Type(Option<String>, TypeDefOrRef),
}

impl Import {
    /// Appends the import to the blob of an ImportScope row. `text` puts a name into the blob heap.
    pub fn write(&self, out: &mut Vec<u8>, mut text: impl FnMut(&str) -> BlobId) {
        let (alias, kinds, target) = match self {
            Import::Namespace(alias, namespace) => (alias, [1, 7], text(namespace).0),
            Import::Type(alias, ty) => (alias, [3, 9], ty.to_cell()),
        };
        out.push(kinds[usize::from(alias.is_some())]);
        alias.iter().for_each(|alias| out.put_compressed(text(alias).0));
        out.put_compressed(target);
    }

    fn read(pdb: &Module, reader: &mut BlobReader) -> Result<Option<Import>> {
        let text =
            |reader: &mut BlobReader| Ok(String::from_utf8_lossy(pdb.blob(BlobId(reader.compressed()?))?).into_owned());
        let kind = reader.compressed()?;
        let alias = (kind >= 4).then(|| text(reader)).transpose()?;
        // These name an assembly.
        if matches!(kind, 2 | 6 | 8) {
            reader.compressed()?;
        }
        match kind {
            1 | 2 | 7 | 8 => Ok(Some(Import::Namespace(alias, text(reader)?))),
            3 | 9 => Ok(Some(Import::Type(alias, read_type_token(reader)?))),
            4 => text(reader).map(|_| None),
            5 | 6 => Ok(None),
            _ => Err(reader.error(format!("unknown kind of import {kind}"))),
        }
    }
}

impl Module {
    /// In a PDB, the scopes of a method, outer ones first.
    pub fn local_scopes(&self, method: MethodDefId) -> Rows<'_, LocalScopeId> {
        self.owned_by(method.row())
    }

    /// In a PDB, for the `MoveNext` of a state machine, the IL in which each variable that became a field is in scope.
    pub fn hoisted_scopes(&self, method: MethodDefId) -> Option<Vec<Range<u32>>> {
        let words = self.custom_debug_information(method.into(), HOISTED_LOCAL_SCOPES)?.as_chunks().0;
        let pairs = words.as_chunks().0.iter().map(|pair: &[[u8; 4]; 2]| pair.map(u32::from_le_bytes));
        Some(pairs.map(|[start, length]| start..start.saturating_add(length)).collect())
    }
}

impl<'a> LocalScope<'a> {
    /// The IL offsets.
    pub fn range(self) -> Range<u32> {
        self.start_offset()..self.start_offset().saturating_add(self.length())
    }

    /// The named locals of the scope.
    pub fn variables(self) -> Rows<'a, LocalVariableId> {
        self.module().list(self.id())
    }

    /// Its constants.
    pub fn constants(self) -> Rows<'a, LocalConstantId> {
        self.module().list(self.id())
    }

    /// The imports that apply in it, innermost first.
    pub fn imports(self) -> Result<Vec<Import>> {
        let (pdb, mut next, mut imports) = (self.module(), self.import_scope()?, Vec::new());
        // The count ends a circle of parents.
        for _ in 0..pdb.row_count(Table::ImportScope) {
            let Some(scope) = next.map(|id| pdb.row(id)).transpose()? else { break };
            let mut reader = BlobReader::new(scope.imports()?, "imports");
            while !reader.is_empty() {
                imports.extend(Import::read(pdb, &mut reader)?);
            }
            next = scope.parent()?;
        }
        Ok(imports)
    }
}

impl LocalConstant<'_> {
    /// Its type and value.
    pub fn value(self) -> Result<LocalValue> {
        LocalValue::decode(self.signature()?)
    }
}
