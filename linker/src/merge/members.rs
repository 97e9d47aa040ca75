//! Copying the members of one type: the rows that must follow their owner's order.

use ferrule_emitter::ModuleBuilder;
use ferrule_metadata::{
    ClauseKind, EventId, EventMapRow, EventRow, Field, FieldId, FieldRow, MethodBody, MethodDef, MethodDefRow,
    MethodImplAttributes, Operand, ParamId, ParamRow, Primitive, PropertyId, PropertyMapRow, PropertyRow, Token,
    TypeDef, TypeSig,
};
use rustc_hash::FxHashMap;

use crate::import::{Importer, Source};
use crate::program::{Defined, Program};
use crate::{Error, Result};

/// The bodies copied so far. Methods that share one go on sharing it.
#[derive(Default)]
pub(super) struct Bodies {
    /// The new address for each input and old one.
    addresses: FxHashMap<(usize, u32), u32>,
    /// The bytes taken from each input.
    sizes: FxHashMap<usize, usize>,
}

pub(super) fn copy(
    Defined { input, ty }: Defined,
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    bodies: &mut Bodies,
) -> Result<()> {
    for field in ty.fields() {
        let signature = importer.source(input, &mut out.metadata).field_sig(field.sig()?)?;
        let name = out.metadata.string(field.name()?);
        out.metadata.add(FieldRow { flags: field.flags(), name, signature });
    }
    for method in ty.methods() {
        let rva = copy_body(method, input, importer, out, bodies)?;
        copy_method(method, rva, &mut importer.source(input, &mut out.metadata))?;
    }
    copy_properties_and_events(ty, &mut importer.source(input, &mut out.metadata))
}

/// Copies the initial data of an input's fields. Fields that overlap go on doing so, as a store to one shows in the other.
pub(super) fn copy_data(input: usize, importer: &mut Importer, out: &mut ModuleBuilder) -> Result<()> {
    let program = importer.program;
    let mut fields = Vec::new();
    for field in program.0[input].module.rows::<FieldId>() {
        fields.extend(
            field.rva().zip(initial_data(program, input, field)?).map(|(rva, data)| (rva as usize, data, field)),
        );
    }
    fields.sort_by_key(|&(rva, ..)| rva);
    // The addresses that were copied last in one piece, and the offset of their copy.
    let (mut piece, mut offset) = (0..0, 0);
    for (rva, data, field) in fields {
        if rva >= piece.end {
            (piece, offset) = (rva..rva, out.add_data(&[], 8));
        }
        out.add_data(data.get(piece.end - rva..).unwrap_or_default(), 1);
        piece.end = piece.end.max(rva + data.len());
        let id = importer.source(input, &mut out.metadata).import(field.id(), Token::id)?;
        out.map_field(id, offset + (rva - piece.start) as u32);
    }
    Ok(())
}

/// Only the field's type tells how long its data is.
fn initial_data<'a>(program: Program, input: usize, field: Field<'a>) -> Result<Option<&'a [u8]>> {
    use Primitive::*;
    let Some(data) = field.data()? else { return Ok(None) };
    let size = match field.sig()?.unmodified() {
        TypeSig::Primitive(Boolean | I1 | U1) => Some(1),
        TypeSig::Primitive(Char | I2 | U2) => Some(2),
        TypeSig::Primitive(I4 | U4 | R4) => Some(4),
        TypeSig::Primitive(I8 | U8 | R8) => Some(8),
        TypeSig::ValueType(ty) => {
            program.definition(input, *ty)?.and_then(|it| it.ty.layout()).map(|it| it.class_size())
        }
        _ => None,
    };
    let data = size.filter(|&size| size > 0).and_then(|size| data.get(..size as usize));
    let name = field.name()?;
    data.map(Some)
        .ok_or_else(|| Error::link(format!("the field '{name}' has data of no stated size, so it cannot be merged")))
}

/// Tokens have a fixed size, so rewriting them moves no instruction.
fn copy_body(
    method: MethodDef,
    input: usize,
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    bodies: &mut Bodies,
) -> Result<u32> {
    if method.impl_flags().code_type() == MethodImplAttributes::NATIVE && method.rva() != 0 {
        return Err(Error::link(format!("the method '{}' is native code, which cannot be merged", method.name()?)));
    }
    let is_il = method.impl_flags().code_type() == MethodImplAttributes::IL;
    if let Some(&rva) = bodies.addresses.get(&(input, method.rva())).filter(|_| is_il) {
        return Ok(rva);
    }
    let Some(mut body) = method.body()? else { return Ok(0) };
    let taken = bodies.sizes.entry(input).or_default();
    *taken += body.code.len() + body.clauses.len();
    if *taken > method.module().bytes().len() {
        return Err(ferrule_metadata::Error::new("its method bodies overlap").into());
    }
    let mut source = importer.source(input, &mut out.metadata);
    let mut code = body.code.to_vec();
    for instruction in ferrule_metadata::Instructions::new(body.code) {
        let instruction = instruction?;
        if let Operand::Token(token) = instruction.operand {
            let end = instruction.next as usize;
            code[end - 4..end].copy_from_slice(&source.token(token)?.0.to_le_bytes());
        }
    }
    for clause in &mut body.clauses {
        if let ClauseKind::Catch(class) = &mut clause.kind {
            *class = source.token(*class)?;
        }
    }
    let locals = body.locals.map(|locals| source.import(locals, Token::id)).transpose()?;
    let rva = out.add_body(&MethodBody { code: &code, locals, ..body });
    bodies.addresses.insert((input, method.rva()), rva);
    Ok(rva)
}

fn copy_method(method: MethodDef, rva: u32, source: &mut Source) -> Result<()> {
    let row = MethodDefRow {
        rva,
        impl_flags: method.impl_flags(),
        flags: method.flags(),
        name: source.out.string(method.name()?),
        signature: source.method_sig(method.sig()?)?,
        param_list: source.out.next_id::<ParamId>().into(),
    };
    source.out.add(row);
    for param in method.params() {
        let name = source.out.string(param.name()?);
        let id = source.out.add(ParamRow { flags: param.flags(), sequence: param.sequence(), name });
        source.place(param.id(), id);
    }
    Ok(())
}

fn copy_properties_and_events(ty: TypeDef, source: &mut Source) -> Result<()> {
    let parent = source.import(ty.id(), Token::id)?;
    if !ty.properties().is_empty() {
        source.out.add(PropertyMapRow { parent, property_list: source.out.next_id::<PropertyId>().into() });
    }
    for property in ty.properties() {
        let (name, signature) = (source.out.string(property.name()?), source.method_sig(property.sig()?)?);
        let id = source.out.add(PropertyRow { flags: property.flags(), name, signature });
        source.place(property.id(), id);
    }
    if !ty.events().is_empty() {
        source.out.add(EventMapRow { parent, event_list: source.out.next_id::<EventId>().into() });
    }
    for event in ty.events() {
        let (name, event_type) =
            (source.out.string(event.name()?), event.event_type()?.map(|it| source.ty(it)).transpose()?);
        let id = source.out.add(EventRow { flags: event.flags(), name, event_type });
        source.place(event.id(), id);
    }
    Ok(())
}
