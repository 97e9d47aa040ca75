//! `Reflection.Emit`. The library describes rows and code; here they become images, types and methods.

use ferrule_emitter::{ImageKind, ImageOptions, ModuleBuilder};
use ferrule_metadata::{self as metadata, BlobReader, ColumnKind, MethodBody, Module, OpCode, Operand, Table, Token};
use ferrule_types::{AssemblyId, Convention, FieldId, Item, Local, Member, MethodId, Signature, StubBuilder, TypeId};

use super::assemblies;
use crate::exception::{Exception, Result};
use crate::thread::Thread;

/// The bits of a signature's first byte.
const HAS_THIS: i32 = 0x20;
const CONVENTION_MASK: i32 = 0x0F;

fn malformed(what: &str) -> Exception {
    Exception::new("System.InvalidProgramException", format!("The emitted {what} is malformed."))
}

/// Lays out an image from the rows and the pool that `Emitter.WriteImage` describes. `kind` is a `PEFileKinds`.
pub fn write_image(
    _: &Thread,
    name: String,
    rows: Vec<i32>,
    pool: Vec<u8>,
    kind: i32,
    entry_point: u32,
) -> Result<Vec<u8>> {
    let mut writer = Writer { module: ModuleBuilder::new(&name), pool: BlobReader::new(&pool, "pool") };
    let mut rest = rows.as_slice();
    while let [number, after @ ..] = rest {
        let table = Table::from_number(*number as u8).ok_or_else(|| malformed("module"))?;
        let (given, after) = after.split_at_checked(table.columns().len()).ok_or_else(|| malformed("module"))?;
        writer.add_row(table, given)?;
        rest = after;
    }
    let kind = match kind {
        2 => ImageKind::Console,
        3 => ImageKind::Windowed,
        _ => ImageKind::Library,
    };
    let entry_point = (entry_point != 0).then_some(Token(entry_point));
    Ok(writer.module.finish(&ImageOptions { kind, entry_point, ..ImageOptions::default() })?)
}

struct Writer<'a> {
    module: ModuleBuilder,
    pool: BlobReader<'a>,
}

impl<'a> Writer<'a> {
    fn pooled(&self, offset: u32) -> metadata::Result<&'a [u8]> {
        self.pool.at(offset as usize).counted()
    }

    fn add_row(&mut self, table: Table, given: &[i32]) -> Result<()> {
        let cells = table.columns().iter().zip(given).map(|(&kind, &value)| self.cell(kind, value as u32));
        let mut cells = cells.collect::<Result<Vec<_>>>()?;
        if let (Table::MethodDef, [rva @ 1..=u32::MAX, ..]) = (table, cells.as_mut_slice()) {
            *rva = self.add_body(*rva)?;
        }
        self.module.metadata.add_cells(table, &cells);
        Ok(())
    }

    fn cell(&mut self, kind: ColumnKind, value: u32) -> Result<u32> {
        let token = Token(value);
        Ok(match kind {
            _ if value == 0 => 0,
            ColumnKind::String => self.module.metadata.string(&String::from_utf8_lossy(self.pooled(value)?)).0,
            ColumnKind::Blob => self.module.metadata.blob(self.pooled(value)?).0,
            ColumnKind::Row(_) | ColumnKind::List(_) => token.row(),
            ColumnKind::Coded(index) => {
                let tag = index.tables().iter().find(|&&(_, table)| Some(table) == token.table());
                token.row() << index.tag_bits() | tag.ok_or_else(|| malformed("reference"))?.0
            }
            ColumnKind::U16 | ColumnKind::U32 | ColumnKind::Guid => value,
        })
    }

    /// Malformed code is kept as it is: it is the JIT that refuses it, and only if it is called.
    fn add_body(&mut self, offset: u32) -> Result<u32> {
        let body = MethodBody::decode(self.pooled(offset)?)?;
        let mut code = body.code.to_vec();
        for instruction in body.instructions().map_while(metadata::Result::ok) {
            if let (OpCode::Ldstr, Operand::Token(text)) = (instruction.opcode, instruction.operand) {
                let units: Vec<_> =
                    self.pooled(text.0)?.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
                let token = self.module.metadata.user_string(&units);
                code[instruction.next as usize - 4..][..4].copy_from_slice(&token.0.to_le_bytes());
            }
        }
        Ok(self.module.add_body(&MethodBody { code: &code, ..body }))
    }
}

pub fn define_assembly(thread: &Thread, image: Vec<u8>, references: Vec<AssemblyId>) -> Result<AssemblyId> {
    let assembly = assemblies::load_image(thread, image)?;
    thread.types().make_dynamic(assembly, &references);
    Ok(assembly)
}

pub fn define_type(
    thread: &Thread,
    assembly: AssemblyId,
    image: Vec<u8>,
    references: Vec<AssemblyId>,
    enclosing: Option<String>,
) -> Result<TypeId> {
    let types = thread.types();
    let ty = types.add_dynamic_type(assembly, Module::parse(image)?, &references, enclosing)?;
    // The type's own faults are reported at once. What it lacks may simply not have been created yet.
    match types.load(ty) {
        Err(error) if error.subject() == Some(&types.type_name(ty)) => Err(error.into()),
        _ => Ok(ty),
    }
}

/// Makes a `DynamicMethod`. Each of its items is a kind, a count, and that many values.
pub fn define_method(
    thread: &Thread,
    name: String,
    signature: Vec<TypeId>,
    locals: Vec<i32>,
    body: Vec<u8>,
    items: Vec<i32>,
) -> Result<MethodId> {
    let (&result, parameters) = signature.split_first().ok_or_else(|| malformed("signature"))?;
    let mut stub = StubBuilder::new(name, TypeId::OBJECT, Signature::of_static(result, parameters));
    stub.belong_to(thread.domain().id);
    for local in locals {
        stub.declare(Local { ty: TypeId::from_index(local.unsigned_abs()), pinned: local < 0 });
    }
    let mut rest = items.as_slice();
    while let [kind, count, after @ ..] = rest {
        let (values, after) = after.split_at_checked(*count as usize).ok_or_else(|| malformed("operand"))?;
        stub.token(item(*kind, values).ok_or_else(|| malformed("operand"))?);
        rest = after;
    }
    stub.set_body(MethodBody::decode(&body)?);
    Ok(stub.finish(thread.types()))
}

/// The kinds are those of `DynamicMethod.Item`.
fn item(kind: i32, values: &[i32]) -> Option<Item> {
    let ty = |&id: &i32| TypeId::from_index(id as u32);
    Some(match (kind, values) {
        (0, [id]) => Item::Member(Member::Type(ty(id))),
        (1, &[id]) => Item::Member(Member::Method(MethodId::from_index(id as u32))),
        (2, &[id]) => Item::Member(Member::Field(FieldId::from_index(id as u32))),
        (3, units) => Item::String(units.iter().map(|&unit| unit as u16).collect()),
        (4, [header, result, parameters @ ..]) => Item::Signature(Signature {
            has_this: header & HAS_THIS != 0,
            convention: if header & CONVENTION_MASK == 0 { Convention::Managed } else { Convention::Unmanaged },
            result: ty(result),
            parameters: parameters.iter().map(ty).collect(),
        }),
        (5, []) => Item::Itself,
        _ => return None,
    })
}
