//! The class library's image: its plain methods, and its generic ones over the arguments that programs use most.

use std::sync::Arc;

use ferrule_jit::{Compiler, Options, Processor};
use ferrule_metadata::{AssemblyName, GenericParamAttributes, MethodAttributes, Module, TypeAttributes};
use ferrule_types::{AssemblyId, Error, ErrorKind, MethodId, Resolver, Result, TypeId, TypeSystem};

use crate::closure::{Job, defined_methods, own_methods};

/// The namespaces whose generics are also precompiled over value types.
const COLLECTIONS: [&str; 2] = ["System.Collections.Generic", "System.Linq"];

/// Compiles the library for any processor that can run it.
pub fn library_image(library: &[(&'static str, &'static [u8])]) -> Result<Vec<u8>> {
    let types = &TypeSystem::new(library, Box::new(NothingElse))?;
    let modules: Vec<_> = (0..).map_while(|number| types.library_module(number)).collect();
    let mut seeds: Vec<_> = modules.iter().flat_map(|&module| own_methods(types, module)).collect();
    for (index, choice) in choices(types)?.into_iter().enumerate() {
        let is_wanted = |&method: &MethodId| index == 0 || is_collection_api(types, method);
        let methods = modules.iter().flat_map(|&module| defined_methods(types, module)).filter(is_wanted);
        seeds.extend(methods.filter_map(|method| instantiate(types, method, choice)));
    }
    let compiler = &Compiler::new(Processor::Baseline, Options::default());
    Ok(Job { types, compiler, modules: &[], library: None }.run(seeds).0)
}

/// Arguments for a first and a second generic parameter. The first choice, which is for all generics, and any
/// further parameter, is a reference type.
fn choices(types: &TypeSystem) -> Result<Vec<[TypeId; 2]>> {
    let (class, pair) = (TypeId::OBJECT, types.library_type("System.Collections.Generic", "KeyValuePair`2")?);
    let entry = |value| types.instantiate(pair, &[class, value]);
    let firsts = [class, TypeId::INT32, TypeId::DOUBLE, TypeId::CHAR, entry(class)?, entry(TypeId::INT32)?];
    let mut choices: Vec<_> = firsts.into_iter().flat_map(|first| [[first, class], [first, TypeId::INT32]]).collect();
    choices.extend([[class, TypeId::DOUBLE], [TypeId::DOUBLE; 2], [TypeId::INT64; 2], [TypeId::CHAR; 2]]);
    Ok(choices)
}

/// What such a method needs besides itself is found from its code.
fn is_collection_api(types: &TypeSystem, method: MethodId) -> bool {
    let owner = types.method_owner(method);
    let outer = types.enclosing_type(owner).ok().flatten().unwrap_or(owner);
    types.method_flags(method).access() == MethodAttributes::PUBLIC
        && matches!(types.type_flags(owner).visibility(), TypeAttributes::PUBLIC | TypeAttributes::NESTED_PUBLIC)
        && (COLLECTIONS.contains(&types.namespace(outer))
            || matches!(owner, TypeId::ARRAY | TypeId::STRING | TypeId::NULLABLE))
}

/// The template of a generic method, or of a method of a generic type, over the chosen arguments.
fn instantiate(types: &TypeSystem, method: MethodId, choice: [TypeId; 2]) -> Option<MethodId> {
    let owner = types.method_owner(method);
    let of_owner = types.type_arguments(owner);
    let parameters = of_owner.iter().chain(types.method_arguments(method));
    let argument = |(&parameter, ty): (&TypeId, TypeId)| {
        let forbidding = match ty {
            TypeId::OBJECT => GenericParamAttributes::VALUE_TYPE,
            _ => GenericParamAttributes::REFERENCE_TYPE,
        };
        (!types.parameter_flags(parameter).contains(forbidding)).then_some(ty)
    };
    let chosen = choice.into_iter().chain(std::iter::repeat(TypeId::OBJECT));
    let arguments: Vec<_> = parameters.zip(chosen).map(argument).collect::<Option<_>>()?;
    let (for_owner, for_method) = arguments.split_at(of_owner.len());
    let generic = types.method_on(types.instantiate(owner, for_owner).ok()?, method);
    Some(types.template(types.instantiate_method(generic, for_method).ok()?).ok()?.0)
}

/// The library refers to nothing outside itself.
struct NothingElse;

impl Resolver for NothingElse {
    fn assembly(&self, _: &TypeSystem, _: AssemblyId, name: &AssemblyName) -> Result<AssemblyId> {
        Err(Error::new(ErrorKind::FileNotFound, name.to_string()))
    }

    fn module_file(&self, _: &TypeSystem, _: AssemblyId, file_name: &str) -> Result<Arc<Module>> {
        Err(Error::new(ErrorKind::FileNotFound, file_name))
    }

    fn is_facade(&self, _: &AssemblyName) -> bool {
        false
    }
}
