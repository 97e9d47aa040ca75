//! Copying the members of one type: the rows that must follow their owner's order.

use ferrule_emitter::ModuleBuilder;
use ferrule_metadata::{
    ClauseKind, EventId, EventMapRow, EventRow, Field, FieldRow, MethodBody, MethodDef, MethodDefRow,
    MethodImplAttributes, Operand, ParamId, ParamRow, Primitive, PropertyId, PropertyMapRow, PropertyRow, Token,
    TypeDef, TypeSig,
};

use crate::import::{Importer, Source};
use crate::program::{Defined, Program};
use crate::{Error, Result};

pub(super) fn copy(Defined { input, ty }: Defined, importer: &mut Importer, out: &mut ModuleBuilder) -> Result<()> {
    for field in ty.fields() {
        let signature = importer.source(input, &mut out.metadata).field_sig(field.sig()?)?;
        let name = out.metadata.string(field.name()?);
        let id = out.metadata.add(FieldRow { flags: field.flags(), name, signature });
        if let Some(data) = initial_data(importer.program, input, field)? {
            let offset = out.add_data(data, 8);
            out.map_field(id, offset);
        }
    }
    for method in ty.methods() {
        let rva = copy_body(method, input, importer, out)?;
        copy_method(method, rva, &mut importer.source(input, &mut out.metadata))?;
    }
    copy_properties_and_events(ty, &mut importer.source(input, &mut out.metadata))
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
fn copy_body(method: MethodDef, input: usize, importer: &mut Importer, out: &mut ModuleBuilder) -> Result<u32> {
    if method.impl_flags().code_type() == MethodImplAttributes::NATIVE && method.rva() != 0 {
        return Err(Error::link(format!("the method '{}' is native code, which cannot be merged", method.name()?)));
    }
    let Some(mut body) = method.body()? else { return Ok(0) };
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
    Ok(out.add_body(&MethodBody { code: &code, locals, ..body }))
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
