//! Joining modules into one.
//!
//! Every type, field and method first gets its row in the output: the global members of all modules, then each
//! module's types in order. Rows are then copied in that order, with the importer rewriting each token on the way.

mod debug;
mod members;
mod tables;

use ferrule_emitter::{ImageOptions, ModuleBuilder};
use ferrule_metadata::{FieldId, MethodAttributes, MethodDefId, Table, TypeDefId, TypeDefRow};
use rustc_hash::FxHashSet;

use crate::import::Importer;
use crate::program::{Defined, Program, is_global};
use crate::{Error, Result};

/// Copies all definitions into `out`, which so far has only its global type.
pub(crate) fn merge(importer: &mut Importer, out: &mut ModuleBuilder) -> Result<()> {
    let program = importer.program;
    let types = types_in_order(program);
    check_mergeable(program, &types)?;
    place(&types, importer);
    let (mut names, mut bodies) = (FxHashSet::default(), members::Bodies::default());
    for &defined in &types {
        let copied = copy_type(defined, importer, out, &mut names);
        copied
            .and_then(|()| members::copy(defined, importer, out, &mut bodies))
            .map_err(|error| program.0[defined.input].blame(error))?;
    }
    for (index, input) in program.0.iter().enumerate() {
        members::copy_data(index, importer, out).map_err(|error| input.blame(error))?;
        tables::copy(&mut importer.source(index, &mut out.metadata)).map_err(|error| input.blame(error))?;
    }
    Ok(())
}

/// Carries over what the modules need of the image, and gives their joined PDB. No row may be added after this.
pub(crate) fn finish(
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    file_name: &str,
    options: &mut ImageOptions,
) -> Result<Option<Vec<u8>>> {
    const WRITABLE: u32 = 0x8000_0000;
    let mut sections = importer.program.0.iter().flat_map(|input| &input.module.headers().sections);
    options.writable_data |= sections.any(|section| section.characteristics & WRITABLE != 0);
    debug::merge(&types_in_order(importer.program), importer, out, file_name, options)
}

fn types_in_order(program: Program<'_>) -> Vec<Defined<'_>> {
    let modules = program.0.iter().map(|input| input.module.rows::<TypeDefId>()).enumerate();
    let mut types: Vec<_> = modules.flat_map(|(input, types)| types.map(move |ty| Defined { input, ty })).collect();
    types.sort_by_key(|defined| !is_global(defined.ty));
    types
}

fn check_mergeable(program: Program, types: &[Defined]) -> Result<()> {
    if let Some(input) = program.0.iter().find(|input| input.module.cli_header().vtable_fixups.size != 0) {
        return Err(Error::link(format!("'{}' has v-table fixups, which cannot be merged", input.file_name)));
    }
    let mut seen = FxHashSet::default();
    for Defined { input, ty } in types.iter().filter(|defined| is_global(defined.ty)) {
        let methods = ty.methods().filter(|it| it.flags().access() != MethodAttributes::COMPILER_CONTROLLED);
        let own: FxHashSet<_> = methods.map(|it| it.name()).chain(ty.fields().map(|it| it.name())).flatten().collect();
        if let Some(name) = own.into_iter().filter(|&name| !seen.insert(name)).min() {
            let module = &program.0[*input].file_name;
            return Err(Error::link(format!("'{module}' and an earlier module both define the global '{name}'")));
        }
    }
    Ok(())
}

fn place(types: &[Defined], importer: &mut Importer) {
    let mut counts = [0; Table::LIMIT];
    let mut next = |table: Table| {
        counts[table as usize] += 1;
        counts[table as usize] - 1
    };
    next(Table::TypeDef);
    for &Defined { input, ty } in types {
        importer.place(input, ty.id(), TypeDefId::from_index(if is_global(ty) { 0 } else { next(Table::TypeDef) }));
        ty.fields().for_each(|it| importer.place(input, it.id(), FieldId::from_index(next(Table::Field))));
        ty.methods().for_each(|it| importer.place(input, it.id(), MethodDefId::from_index(next(Table::MethodDef))));
    }
}

fn copy_type<'a>(
    Defined { input, ty }: Defined<'a>,
    importer: &mut Importer,
    out: &mut ModuleBuilder,
    names: &mut FxHashSet<(&'a str, &'a str)>,
) -> Result<()> {
    if !is_global(ty) {
        let mut source = importer.source(input, &mut out.metadata);
        let (namespace, name) = (ty.namespace()?, ty.name()?);
        // Only types that compilers generate can still share a name here.
        let is_taken = !ty.flags().is_nested() && !names.insert((namespace, name));
        let row = TypeDefRow {
            flags: ty.flags(),
            name: if is_taken { source.out.string(&format!("<{input}>{name}")) } else { source.out.string(name) },
            namespace: source.out.string(namespace),
            extends: ty.extends()?.map(|base| source.ty(base)).transpose()?,
            field_list: source.out.next_id::<FieldId>().into(),
            method_list: source.out.next_id::<MethodDefId>().into(),
        };
        source.out.add(row);
    }
    Ok(())
}
