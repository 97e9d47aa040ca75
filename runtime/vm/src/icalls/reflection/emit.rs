//! `Reflection.Emit`. The library describes rows and code; here they become images, types and methods.

use ferrule_binder::AssemblyFile;
use ferrule_emitter::{ImageKind, ImageOptions, ModuleBuilder};
use ferrule_metadata::{self as metadata, BlobReader, ColumnKind, MethodBody, Module, OpCode, Operand, Table, Token};
use ferrule_signing::Signer;
use ferrule_types::{AssemblyId, Convention, FieldId, Item, Local, Member, MethodId, Signature, StubBuilder, TypeId};

use crate::exception::{Exception, Result};
use crate::thread::Thread;

/// The bits of a signature's first byte.
const HAS_THIS: i32 = 0x20;
const CONVENTION_MASK: i32 = 0x0F;

/// Enough for any primitive that initialised data is read as.
const DATA_ALIGNMENT: usize = 8;

fn malformed(what: &str) -> Exception {
    Exception::new("System.InvalidProgramException", format!("The emitted {what} is malformed."))
}

/// Lays out an image from the rows and the pool that `Emitter.WriteImage` describes. `kind` is a `PEFileKinds`. With a key
/// pair the image is signed, and with a public key it is left to be.
pub fn write_image(
    _: &Thread,
    name: String,
    rows: Vec<i32>,
    pool: Vec<u8>,
    kind: i32,
    entry_point: u32,
    key: Vec<u8>,
) -> Result<Vec<u8>> {
    let mut writer =
        Writer { module: ModuleBuilder::new(&name), pool: BlobReader::new(&pool, "pool"), has_data: false };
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
    let unusable = |error| Exception::new("System.ArgumentException", format!("The key cannot be used: {error}."));
    let signer = (!key.is_empty()).then(|| Signer::immediate(&key).or_else(|_| Signer::delayed(&key)));
    let signer = signer.transpose().map_err(unusable)?;
    let strong_name_size = signer.as_ref().map_or(0, Signer::signature_size) as u32;
    let options =
        ImageOptions { kind, entry_point, strong_name_size, writable_data: writer.has_data, ..ImageOptions::default() };
    let mut image = writer.module.finish(&options)?;
    signer.map_or(Ok(()), |signer| signer.finish(&mut image)).map_err(unusable)?;
    Ok(image)
}

struct Writer<'a> {
    module: ModuleBuilder,
    pool: BlobReader<'a>,
    has_data: bool,
}

impl<'a> Writer<'a> {
    fn pooled(&self, offset: u32) -> metadata::Result<&'a [u8]> {
        self.pool.at(offset as usize).counted()
    }

    fn add_row(&mut self, table: Table, given: &[i32]) -> Result<()> {
        let cells = table.columns().iter().zip(given).map(|(&kind, &value)| self.cell(kind, value as u32));
        let mut cells = cells.collect::<Result<Vec<_>>>()?;
        match (table, cells.as_mut_slice()) {
            (Table::MethodDef, [rva @ 1..=u32::MAX, ..]) => *rva = self.add_body(*rva)?,
            (Table::ManifestResource, [offset, ..]) => *offset = self.module.add_resource(self.pooled(*offset)?),
            (Table::FieldRva, &mut [data, field @ 1..=u32::MAX]) => {
                let offset = self.module.add_data(self.pooled(data)?, DATA_ALIGNMENT);
                self.module.map_field(metadata::FieldId::from_index(field as usize - 1), offset);
                self.has_data = true;
                return Ok(());
            }
            _ => {}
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
    // Nothing is signed yet. Partly trusted code may not bear a strong name without proof, as that makes it a friend.
    let domain = thread.domain();
    let file = if domain.trust.is_partial() { domain.binder.load_bytes(image) } else { AssemblyFile::emitted(image) };
    let assembly = domain.add(thread.types(), file?)?;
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

/// Makes a `DynamicMethod`. Each of its items is a kind, a count, and that many values. The signature starts
/// with an owner: `Object` for trusted code, and otherwise a type of the assembly that answers for the method.
pub fn define_method(
    thread: &Thread,
    name: String,
    signature: Vec<TypeId>,
    locals: Vec<i32>,
    body: Vec<u8>,
    items: Vec<i32>,
) -> Result<MethodId> {
    let (&[owner, result], parameters) = signature.split_first_chunk().ok_or_else(|| malformed("signature"))?;
    let mut stub = StubBuilder::new(name, owner, Signature::of_static(result, parameters));
    stub.mark_emitted();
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
    let method = stub.finish(thread.types());
    thread.check_method(method)?;
    Ok(method)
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
