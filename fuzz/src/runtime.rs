//! The type system and the JIT with no machine behind them: code is compiled, and never run.

use std::sync::Arc;

use ferrule_jit::{Compiler, Environment, Options, Probes, Processor, StaticValue, Tier};
use ferrule_metadata::{AssemblyName, MethodDefId, Module};
use ferrule_types::{
    AssemblyId, DomainId, Error, ErrorKind, FieldId, Implementation, MethodId, Resolver, Result, TypeId, TypeSystem,
};

/// Loads an assembly that finds nothing but the library.
pub fn load(image: Vec<u8>) -> Result<(TypeSystem, AssemblyId)> {
    let module = Module::parse(image)?;
    let types = TypeSystem::new(ferrule_stdlib::ASSEMBLIES, Box::new(Nothing))?;
    let assembly = types.add_assembly(DomainId(1), module, None)?;
    Ok((types, assembly))
}

/// Verifies and compiles a method, as long as a program could call it as it is.
pub fn compile(types: &TypeSystem, assembly: AssemblyId, row: MethodDefId, tier: Tier) -> Result<()> {
    let method = types.method_in_row(types.manifest_module(assembly), row)?;
    let owner = types.method_owner(method);
    if types.implementation(method) != Implementation::Il {
        return Ok(());
    }
    ferrule_verifier::verify_method(types, method);
    if !types.is_open(owner) && !types.is_generic_method(method) {
        types.load(owner)?;
        Compiler::new(Processor::Host, Options { verify: true, ..Options::default() })
            .compile(types, &Nothing, method, tier)?;
    }
    Ok(())
}

struct Nothing;

impl Resolver for Nothing {
    fn assembly(&self, _: &TypeSystem, _: AssemblyId, name: &AssemblyName) -> Result<AssemblyId> {
        Err(Error::new(ErrorKind::FileNotFound, name.to_string()))
    }

    fn module_file(&self, _: &TypeSystem, _: AssemblyId, name: &str) -> Result<Arc<Module>> {
        Err(Error::new(ErrorKind::FileNotFound, name))
    }

    fn is_facade(&self, _: &AssemblyName) -> bool {
        false
    }
}

/// Made-up addresses, which are distinct and aligned as real ones are.
fn address(index: usize) -> u32 {
    (index as u32 + 1) * 64
}

impl Environment for Nothing {
    fn record(&self, ty: TypeId) -> Result<u32> {
        Ok(address(ty.index() as usize))
    }

    fn type_of_record(&self, _: u32) -> Option<TypeId> {
        None
    }

    fn entry(&self, method: MethodId) -> u32 {
        address(method.index() as usize)
    }

    fn method_of_entry(&self, _: u32) -> Option<MethodId> {
        None
    }

    fn method_selector(&self, _: MethodId) -> u32 {
        1
    }

    fn cast_selector(&self, _: TypeId) -> u32 {
        2
    }

    fn statics_index(&self, _: TypeId) -> u32 {
        1
    }

    fn initialized_statics(&self, _: TypeId) -> Option<u64> {
        None
    }

    fn static_value(&self, _: FieldId) -> Option<StaticValue> {
        None
    }

    fn field_data(&self, _: FieldId) -> u64 {
        address(0).into()
    }

    fn string_literal(&self, text: &[u16]) -> u64 {
        address(text.len()).into()
    }

    fn defer(&self, _: Error) -> u32 {
        0
    }

    fn is_debugged(&self, _: MethodId) -> bool {
        false
    }

    fn probes(&self, _: MethodId) -> Option<Probes> {
        None
    }
}
