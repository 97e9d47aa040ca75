//! Joining the modules' portable PDBs. Merging moves no instruction, so only row numbers change.

use std::path::Path;

use ferrule_emitter::{ImageOptions, LocalScope, MethodSymbols, ModuleBuilder, PdbBuilder, PdbLink};
use ferrule_metadata::{DocumentId, Import, MethodDef, Module, Token};

use crate::Result;
use crate::import::{Importer, Source};
use crate::program::Defined;

/// `types` are in the output's order, as the PDB wants its methods.
pub(super) fn merge(
    types: &[Defined],
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    file_name: &str,
    options: &mut ImageOptions,
) -> Result<Option<Vec<u8>>> {
    let inputs = importer.program.0;
    if inputs.iter().all(|input| input.pdb.is_none()) {
        return Ok(None);
    }
    let mut builder = PdbBuilder::default();
    let mut documents = Vec::new();
    for input in inputs {
        let own = input.pdb.iter().flat_map(Module::rows::<DocumentId>);
        let added = own
            .map(|document| Ok(builder.document(&document.path()?, document.checksum().as_ref())))
            .collect::<Result<Vec<_>>>();
        documents.push(added.map_err(|error| input.blame(error))?);
    }
    for &Defined { input, ty } in types {
        let Some(pdb) = &inputs[input].pdb else { continue };
        let mut source = importer.source(input, &mut out.metadata);
        let copied = ty.methods().try_for_each(|it| copy_method(it, pdb, &documents[input], &mut source, &mut builder));
        copied.map_err(|error| inputs[input].blame(error))?;
    }
    let pdb = builder.finish(&out.metadata, options.entry_point)?;
    options.pdb = Some(PdbLink { id: pdb.id, path: Path::new(file_name).with_extension("pdb").display().to_string() });
    Ok(Some(pdb.bytes))
}

fn copy_method(
    method: MethodDef,
    pdb: &Module,
    documents: &[DocumentId],
    source: &mut Source,
    builder: &mut PdbBuilder,
) -> Result<()> {
    let Some(body) = method.body()? else { return Ok(()) };
    let mut points = pdb.sequence_points(method.id())?;
    for point in &mut points {
        point.document = documents[pdb.row(point.document)?.id().index()];
    }
    let mut scopes = Vec::new();
    for scope in pdb.local_scopes(method.id()) {
        let variables = scope.variables().map(|variable| Ok((variable.index(), variable.name()?)));
        let mut constants = Vec::new();
        for constant in scope.constants() {
            let mut value = constant.value()?;
            if let Some(ty) = value.type_mut() {
                *ty = source.ty(*ty)?;
            }
            constants.push((constant.name()?, value));
        }
        scopes.push(LocalScope { range: scope.range(), variables: variables.collect::<Result<_>>()?, constants });
    }
    let mut imports =
        pdb.local_scopes(method.id()).next().map(|scope| scope.imports()).transpose()?.unwrap_or_default();
    for import in &mut imports {
        if let Import::Type(_, ty) = import {
            *ty = source.ty(*ty)?;
        }
    }
    let locals = body.locals.map(|locals| source.import(locals, Token::id)).transpose()?;
    let (code_size, hoisted) = (body.code.len() as u32, pdb.hoisted_scopes(method.id()).unwrap_or_default());
    let symbols = MethodSymbols { locals, code_size, points, scopes, imports, hoisted };
    builder.add_method(source.import(method.id(), Token::id)?, symbols);
    Ok(())
}
