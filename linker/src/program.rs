//! The modules being linked, and what the names in one of them mean among the others.

use ferrule_metadata::{
    AssemblyRef, Module, ModuleRefId, NESTING_LIMIT, ResolutionScope, TypeDef, TypeDefOrRef, TypeRef, TypeSig,
    qualified_name,
};

use crate::{Error, Result};

/// A `.netmodule` to link.
pub struct Input {
    /// The name that the manifest lists it under.
    pub file_name: String,
    pub module: Module,
    /// Its portable PDB, which only merging uses.
    pub pdb: Option<Module>,
}

impl Input {
    /// Says that a fault in the metadata is this file's.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match error {
            Error::Metadata(error) => Error::link(format!("'{}' is damaged: {error}", self.file_name)),
            other => other,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Program<'a>(pub &'a [Input]);

/// A type of one of the inputs.
#[derive(Clone, Copy)]
pub(crate) struct Defined<'a> {
    pub input: usize,
    pub ty: TypeDef<'a>,
}

impl<'a> Program<'a> {
    /// The input that a ModuleRef of input `from` names.
    pub fn module_named(self, from: usize, id: ModuleRefId) -> Result<usize> {
        let name = self.0[from].module.row(id)?.name()?;
        let by_file = self.0.iter().position(|input| input.file_name.eq_ignore_ascii_case(name));
        by_file.ok_or_else(|| {
            Error::link(format!(
                "'{}' refers to the module '{name}', which is not being linked",
                self.0[from].file_name
            ))
        })
    }

    /// The definition behind a type of input `from`, or behind its generic type; `None` if it is another assembly's.
    pub fn definition(self, from: usize, ty: TypeDefOrRef) -> Result<Option<Defined<'a>>> {
        let module = &self.0[from].module;
        match ty {
            TypeDefOrRef::TypeDef(id) => Ok(Some(Defined { input: from, ty: module.row(id)? })),
            TypeDefOrRef::TypeRef(id) => self.resolve(from, module.row(id)?, 0),
            TypeDefOrRef::TypeSpec(id) => match module.row(id)?.sig()? {
                TypeSig::GenericInst { generic: TypeDefOrRef::TypeSpec(_), .. } => Ok(None),
                TypeSig::GenericInst { generic, .. } => self.definition(from, generic),
                _ => Ok(None),
            },
        }
    }

    fn resolve(self, from: usize, reference: TypeRef<'a>, depth: usize) -> Result<Option<Defined<'a>>> {
        let (namespace, name) = (reference.namespace()?, reference.name()?);
        let find = |input: usize| Some(Defined { input, ty: self.0[input].module.find_type(namespace, name)? });
        let found = match reference.scope()? {
            Some(ResolutionScope::AssemblyRef(id)) => {
                let is_sibling = names_own_module(reference.module().row(id)?)?;
                return Ok((0..self.0.len()).filter(|_| is_sibling).find_map(find));
            }
            Some(ResolutionScope::Module(_)) => find(from),
            Some(ResolutionScope::ModuleRef(id)) => find(self.module_named(from, id)?),
            Some(ResolutionScope::TypeRef(_)) if depth == NESTING_LIMIT => None,
            Some(ResolutionScope::TypeRef(id)) => match self.resolve(from, reference.module().row(id)?, depth + 1)? {
                Some(outer) => outer.ty.find_nested(name).map(|ty| Defined { ty, ..outer }),
                None => return Ok(None),
            },
            None => (0..self.0.len()).find_map(find),
        };
        found.map(Some).ok_or_else(|| {
            let (user, name) = (&self.0[from].file_name, qualified_name(namespace, name));
            Error::link(format!("'{user}' refers to the type '{name}', which is not in the module that it names"))
        })
    }
}

/// mcs reaches the types of other modules through an assembly that it names after the module being compiled.
fn names_own_module(reference: AssemblyRef) -> Result<bool> {
    Ok(assumed_assembly(reference.module())? == Some(reference.name()?) && reference.public_key_or_token()?.is_empty())
}

/// The name that mcs would give that assembly.
pub(crate) fn assumed_assembly(module: &Module) -> Result<Option<&str>> {
    Ok(module.name()?.rsplit_once('.').map(|(stem, _)| stem))
}

/// The first type of every module holds its global members (II.10.8).
pub(crate) fn is_global(ty: TypeDef) -> bool {
    ty.id().index() == 0
}
