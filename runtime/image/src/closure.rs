//! Making an image: some methods, and the generic instantiations that they lead to.

use ferrule_jit::{Compiler, Precompiled, Symbol, Target};
use ferrule_metadata::TypeDefId;
use ferrule_types::{Implementation, MethodId, ModuleId, NameWriter, TypeId, TypeSystem};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::table::{self, Entry};
use crate::{Image, name_of, record};

/// How many calls away from a seed an instantiation may be. Generic recursion would otherwise never end.
const MAX_DISTANCE: usize = 12;
/// How many instantiations are taken at each distance, as that recursion may also branch.
const MAX_WAVE: usize = 20_000;
/// An instantiation with a longer name is nested too deeply to be likely.
const MAX_NAME: usize = 160;

/// What an image is made with.
pub struct Job<'a> {
    pub types: &'a TypeSystem,
    pub compiler: &'a Compiler,
    /// The modules outside the library that the image may name, by number.
    pub modules: &'a [Option<ModuleId>],
    /// The library's image, whose methods need not be repeated.
    pub library: Option<&'a Image>,
}

impl Job<'_> {
    /// The bytes of an image, which do not depend on the threads that make them, and the number of its methods.
    /// A method that cannot be precompiled is left for the JIT, which will report whatever is wrong with it.
    pub fn run(&self, seeds: Vec<MethodId>) -> (Vec<u8>, usize) {
        let (mut entries, mut seen, mut wave) = (Vec::new(), FxHashSet::default(), seeds);
        wave.retain(|&method| seen.insert(method));
        for _ in 0..=MAX_DISTANCE {
            let compiled: Vec<_> = wave.par_drain(..).filter_map(|method| self.compile(method)).collect();
            for (entry, needed) in compiled {
                entries.push(entry);
                wave.extend(needed.into_iter().filter(|&method| seen.insert(method)));
            }
            wave.truncate(MAX_WAVE);
        }
        (table::write(&entries), entries.len())
    }

    /// A method's record, and the instantiations that it needs.
    fn compile(&self, method: MethodId) -> Option<(Entry, Vec<MethodId>)> {
        let types = self.types;
        let key = name_of(types, self.modules, method).filter(|key| key.len() <= MAX_NAME)?;
        if !is_precompilable(types, method) || self.library.is_some_and(|library| library.get(&key).is_some()) {
            return None;
        }
        let precompiled = self.compiler.precompile(types, method).ok()?;
        let mut writer = NameWriter::new(types, self.modules);
        record::write(&mut writer, method, &precompiled)?;
        let is_instantiation = |&method: &MethodId| {
            types.typical_method(method) != method
                && !types.method_arguments(method).iter().any(|&ty| types.is_open(ty))
        };
        let needed = self.reached_from(&precompiled).filter(is_instantiation);
        let templates = needed.filter_map(|method| Some(types.template(method).ok()?.0)).collect();
        Some((Entry { record: writer.bytes, key_length: key.len() }, templates))
    }

    /// The methods that code calls, and those that the runtime may call for the types that it uses.
    fn reached_from(&self, Precompiled { method, notes }: &Precompiled) -> impl Iterator<Item = MethodId> {
        let called = method.relocations.iter().filter_map(|relocation| match relocation.target {
            Target::Method(callee) => Some(callee),
            Target::Helper(_) => None,
        });
        let implied = notes.fixups.iter().flat_map(|fixup| match fixup.symbol {
            Symbol::Entry(method) => vec![method],
            Symbol::StaticsOffset(ty) => self.types.type_initializer(ty).into_iter().collect(),
            Symbol::Record(ty) => self.virtual_methods(ty),
            _ => Vec::new(),
        });
        called.chain(implied)
    }

    fn virtual_methods(&self, ty: TypeId) -> Vec<MethodId> {
        let slots = if self.types.is_abstract(ty) { 0 } else { self.types.vtable_len(ty).unwrap_or(0) };
        (0..slots).filter_map(|slot| self.types.vtable_method(ty, slot).ok()).collect()
    }
}

/// A method that takes part in permission walks runs under a second id, which has no name.
pub fn is_precompilable(types: &TypeSystem, method: MethodId) -> bool {
    types.implementation(method) == Implementation::Il && !types.has_security_frame(method)
}

/// Every method that a module defines, generic ones included.
pub fn defined_methods(types: &TypeSystem, module: ModuleId) -> impl Iterator<Item = MethodId> {
    let definitions =
        types.metadata(module).rows::<TypeDefId>().filter_map(move |row| types.type_def(module, row.id()).ok());
    definitions.flat_map(|ty| types.methods(ty))
}

/// The methods of a module that need no generic arguments.
pub fn own_methods(types: &TypeSystem, module: ModuleId) -> impl Iterator<Item = MethodId> {
    defined_methods(types, module)
        .filter(|&method| !types.is_open(types.method_owner(method)) && !types.is_generic_method(method))
}
