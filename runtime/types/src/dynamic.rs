//! Assemblies that grow, for `Reflection.Emit`.
//!
//! Each type of one arrives as a module of its own, and refers to its fellows by TypeRefs that have no scope. As
//! those resolve only when needed, types that use each other can be added in any order.

use std::sync::Arc;

use ferrule_metadata::{Module, Table, TypeDefId};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::{AssemblyId, ModuleId, Result, TypeId, TypeSystem};

#[derive(Default)]
pub(crate) struct Additions(RwLock<Added>);

#[derive(Default)]
struct Added {
    in_order: Vec<TypeId>,
    /// By full name, such as `Shop.Cart+Line`.
    by_name: FxHashMap<String, TypeId>,
    /// The full name of the type around each nested one, which may not have been added yet.
    enclosing: FxHashMap<TypeId, String>,
}

impl TypeSystem {
    /// Lets types be added to an assembly. `references` are what the AssemblyRef rows of its manifest stand for.
    pub fn make_dynamic(&self, assembly: AssemblyId, references: &[AssemblyId]) {
        self.assemblies[assembly].additions.get_or_init(Additions::default);
        self.bind_references(self.manifest_module(assembly), references);
    }

    /// Whether [`Self::make_dynamic`] was called on the assembly.
    pub fn is_dynamic(&self, assembly: AssemblyId) -> bool {
        self.assemblies[assembly].additions.get().is_some()
    }

    /// Adds the last type of `module` to an assembly, nested in the type named `enclosing` if there is one.
    pub fn add_dynamic_type(
        &self,
        assembly: AssemblyId,
        module: Module,
        references: &[AssemblyId],
        enclosing: Option<String>,
    ) -> Result<TypeId> {
        let last = TypeDefId::from_index(module.row_count(Table::TypeDef).saturating_sub(1) as usize);
        let module = self.add_module(assembly, Arc::new(module));
        self.bind_references(module, references);
        let ty = self.type_def(module, last)?;
        let name = enclosing.as_ref().map_or_else(|| self.full_name(ty), |outer| format!("{outer}+{}", self.name(ty)));
        let mut added = self.assemblies[assembly].additions.get_or_init(Additions::default).0.write();
        added.in_order.push(ty);
        added.by_name.insert(name, ty);
        added.enclosing.extend(enclosing.map(|outer| (ty, outer)));
        Ok(ty)
    }

    fn bind_references(&self, module: ModuleId, references: &[AssemblyId]) {
        let rows = self.metadata(module).row_count(Table::AssemblyRef) as usize;
        for (row, &assembly) in references.iter().enumerate().take(rows) {
            self.modules[module].assembly_refs.settle(row, assembly);
        }
    }

    fn added<T: Default>(&self, assembly: AssemblyId, read: impl FnOnce(&Added) -> T) -> T {
        self.assemblies[assembly].additions.get().map(|additions| read(&additions.0.read())).unwrap_or_default()
    }

    /// The types that have been added to an assembly.
    pub fn dynamic_types(&self, assembly: AssemblyId) -> Vec<TypeId> {
        self.added(assembly, |added| added.in_order.clone())
    }

    pub(crate) fn find_dynamic(&self, assembly: AssemblyId, full_name: &str) -> Option<TypeId> {
        self.added(assembly, |added| added.by_name.get(full_name).copied())
    }

    pub(crate) fn dynamic_enclosing(&self, ty: TypeId) -> Option<TypeId> {
        self.added(self.module_assembly(self.type_module(ty)), |added| {
            added.by_name.get(added.enclosing.get(&ty)?).copied()
        })
    }
}
