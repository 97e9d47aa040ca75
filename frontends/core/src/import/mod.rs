//! Symbols from referenced assemblies and added modules.
//!
//! Opening a reference only sorts its top-level types into namespaces. A namespace's names are interned when one is
//! first looked up, a type becomes a symbol when it is first found, and its members when one is first asked for.
//! Damage met on the way is reported once against the file, and leaves a type or member missing.

mod attributes;
mod members;
mod types;

use std::sync::OnceLock;

use dashmap::DashMap;
use ferrule_metadata::{self as md, AssemblyName, Module, RowId, TypeAttributes};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::symbols::{NameTable, SPECIAL_TYPES};
use crate::{
    AssemblyId, AttributeOwner, Case, Compilation, GenericParamId, Input, ModuleFile, ModuleId, Name, NamespaceId,
    Origin, Problem, Reference, Span, TypeDefId,
};

#[derive(Default)]
pub(crate) struct Imports {
    modules: Vec<ImportedModule>,
    assemblies: Vec<ImportedAssembly>,
    aliases: FxHashMap<String, NamespaceId>,
    key_is_known: bool,
    /// The rows of the imported members that have attributes.
    attribute_rows: DashMap<AttributeOwner, (ModuleId, md::HasCustomAttribute), FxBuildHasher>,
    /// The type constraints not imported yet.
    constraints: DashMap<GenericParamId, types::PendingConstraints, FxBuildHasher>,
    missing: DashMap<(String, String), TypeDefId, FxBuildHasher>,
}

/// A module of a referenced assembly, or an added one.
pub struct ImportedModule {
    pub reader: Module,
    pub path: String,
    /// `None` for a module added to the assembly being built.
    pub assembly: Option<AssemblyId>,
    root: NamespaceId,
    type_defs: Box<[OnceLock<TypeDefId>]>,
    type_refs: Box<[OnceLock<TypeDefId>]>,
}

struct ImportedAssembly {
    name: AssemblyName,
    manifest: ModuleId,
    root: NamespaceId,
    grants_access: OnceLock<bool>,
}

/// The imported top-level types of one namespace.
#[derive(Default)]
pub(crate) struct ImportedTypes {
    rows: Vec<(ModuleId, md::TypeDefId)>,
    by_name: OnceLock<NameTable<(Name, ModuleId, md::TypeDefId)>>,
}

impl Compilation<'_> {
    pub(crate) fn open_references(&mut self, input: Input<'_>) {
        for reference in input.references {
            self.open_assembly(reference);
        }
        for file in input.added_modules {
            match self.parse_module(file) {
                Some(reader) if reader.assembly().is_some() => {
                    self.report_problem(Problem::NotAModule, Span::NONE, &[&file.path])
                }
                Some(reader) => self.add_module(file, reader, None, NamespaceId::GLOBAL),
                None => {}
            }
        }
        self.import_special_types();
    }

    fn parse_module(&self, file: &ModuleFile) -> Option<Module> {
        Module::parse(file.bytes.clone()).map_err(|error| self.report_damage(&file.path, &error)).ok()
    }

    fn report_damage(&self, path: &str, error: &md::Error) {
        self.report_problem(Problem::DamagedReference, Span::NONE, &[path, &error.to_string()]);
    }

    /// The value read from a module, or `None` after reporting the damage.
    fn read<T>(&self, module: ModuleId, result: md::Result<T>) -> Option<T> {
        result.map_err(|error| self.report_damage(&self.module(module).path, &error)).ok()
    }

    fn open_assembly(&mut self, reference: &Reference) {
        let path = &reference.manifest.path;
        let Some(reader) = self.parse_module(&reference.manifest) else { return };
        let name = match reader.assembly().map(md::Assembly::assembly_name) {
            Some(Ok(name)) => name,
            Some(Err(error)) => return self.report_damage(path, &error),
            None => return self.report_problem(Problem::NotAnAssembly, Span::NONE, &[path]),
        };
        let root = reference.alias.as_deref().map_or(NamespaceId::GLOBAL, |alias| self.declare_alias(alias));
        if self
            .imports
            .assemblies
            .iter()
            .any(|known| known.root == root && known.name.name.eq_ignore_ascii_case(&name.name))
        {
            return;
        }
        let assembly = Some(AssemblyId(self.imports.assemblies.len() as u32));
        let manifest = ModuleId(self.imports.modules.len() as u32);
        self.imports.assemblies.push(ImportedAssembly { name, manifest, root, grants_access: OnceLock::new() });
        self.add_module(&reference.manifest, reader, assembly, root);
        for file in &reference.modules {
            if let Some(reader) = self.parse_module(file) {
                self.add_module(file, reader, assembly, root);
            }
        }
    }

    fn declare_alias(&mut self, alias: &str) -> NamespaceId {
        *self.imports.aliases.entry(alias.to_owned()).or_insert_with(|| {
            self.symbols.namespaces.push(crate::symbols::Namespace::root());
            NamespaceId(self.symbols.namespaces.len() as u32 - 1)
        })
    }

    fn add_module(&mut self, file: &ModuleFile, reader: Module, assembly: Option<AssemblyId>, root: NamespaceId) {
        let id = ModuleId(self.imports.modules.len() as u32);
        if let Err(error) = self.sort_into_namespaces(&reader, id, root) {
            self.report_damage(&file.path, &error);
        }
        let cells = |table| (0..reader.row_count(table)).map(|_| OnceLock::new()).collect();
        let (type_defs, type_refs) = (cells(md::Table::TypeDef), cells(md::Table::TypeRef));
        self.imports.modules.push(ImportedModule {
            reader,
            path: file.path.clone(),
            assembly,
            root,
            type_defs,
            type_refs,
        });
    }

    fn sort_into_namespaces(&mut self, reader: &Module, module: ModuleId, root: NamespaceId) -> md::Result<()> {
        let mut last = ("", root);
        // The first row is `<Module>`.
        for row in reader.rows::<md::TypeDefId>().skip(1) {
            if !matches!(row.flags().visibility(), TypeAttributes::PUBLIC | TypeAttributes::NOT_PUBLIC) {
                continue;
            }
            let dotted = row.namespace()?;
            if dotted != last.0 {
                let parts = dotted.split_terminator('.');
                last = (
                    dotted,
                    parts.fold(root, |parent, part| self.declare_namespace(parent, self.name(part), Case::Sensitive)),
                );
            }
            self.symbols.namespaces[last.1.0 as usize].imported.rows.push((module, row.id()));
        }
        Ok(())
    }

    /// Gives the fixed ids to the types of the reference that defines `System.Object`, if there is one.
    fn import_special_types(&self) {
        let is_root = |&(module, row): &(ModuleId, md::TypeDefId)| {
            self.type_row(module, row).is_some_and(|row| matches!(row.extends(), Ok(None)))
        };
        let Some((core, _)) = self.rows_named(NamespaceId::GLOBAL, "System", "Object").find(is_root) else { return };
        for (index, &(namespace, name, arity)) in SPECIAL_TYPES.iter().enumerate() {
            let name = if arity == 0 { name.to_owned() } else { format!("{name}`{arity}") };
            if let Some((module, row)) =
                self.rows_named(NamespaceId::GLOBAL, namespace, &name).min_by_key(|&(module, _)| module != core)
                && let Some(def) = self.read(module, self.read_type_def(module, row, None))
            {
                self.module(module).type_defs[row.index()]
                    .get_or_init(|| self.define_special(TypeDefId(index as u32), def));
            }
        }
    }

    pub fn module(&self, id: ModuleId) -> &ImportedModule {
        &self.imports.modules[id.0 as usize]
    }

    /// The modules given by `/addmodule`.
    pub fn added_modules(&self) -> Vec<ModuleId> {
        (0..self.imports.modules.len() as u32).map(ModuleId).filter(|&id| self.module(id).assembly.is_none()).collect()
    }

    pub fn assembly_name(&self, id: AssemblyId) -> &AssemblyName {
        &self.imports.assemblies[id.0 as usize].name
    }

    /// The referenced assembly that defines a type; `None` for the assembly being built.
    pub fn assembly_of(&self, def: TypeDefId) -> Option<AssemblyId> {
        if let Origin::Imported { module, .. } = self[def].origin { self.module(module).assembly } else { None }
    }

    /// The root namespace of the references given under an `extern alias`.
    pub fn alias_namespace(&self, alias: &str) -> Option<NamespaceId> {
        self.imports.aliases.get(alias).copied()
    }

    /// Whether a type is in the assembly being built, or in one that names it in `InternalsVisibleTo`.
    pub fn sees_internals_of(&self, def: TypeDefId) -> bool {
        self.assembly_of(def).is_none_or(|assembly| self.grants_access(assembly))
    }

    /// An attribute may name the key, so until now a friend's name was enough. A module never learns its key.
    pub(crate) fn require_friend_keys(&mut self) {
        self.imports.key_is_known = self.options.target != crate::Target::Module;
        self.imports.assemblies.iter_mut().for_each(|assembly| _ = assembly.grants_access.take());
    }

    fn grants_access(&self, assembly: AssemblyId) -> bool {
        let assembly = &self.imports.assemblies[assembly.0 as usize];
        *assembly.grants_access.get_or_init(|| {
            let attributes = self.module(assembly.manifest).reader.attributes(md::AssemblyId::from_index(0));
            let grants = attributes.filter(|row| {
                row.type_name() == Ok(("System.Runtime.CompilerServices", "InternalsVisibleToAttribute"))
            });
            let mut friends = grants.filter_map(|row| row.first_string().ok()??.parse::<AssemblyName>().ok());
            let has_key = |key: &[u8]| {
                key.is_empty() || self.public_key().map_or(!self.imports.key_is_known, |own| own.blob == key)
            };
            friends.any(|friend| {
                friend.name.eq_ignore_ascii_case(self.options.assembly_name()) && has_key(&friend.public_key)
            })
        })
    }

    fn type_row(&self, module: ModuleId, row: md::TypeDefId) -> Option<md::TypeDef<'_>> {
        row.cursor(&self.module(module).reader)
    }

    /// The row of an imported type.
    fn row_of(&self, def: TypeDefId) -> Option<(ModuleId, md::TypeDef<'_>)> {
        let Origin::Imported { module, row } = self[def].origin else { return None };
        Some((module, self.type_row(module, md::TypeDefId::from_row(row)?)?))
    }

    pub(crate) fn imported_name(&self, def: TypeDefId) -> Option<&str> {
        self.row_of(def)?.1.name().ok()
    }

    fn imported_rows(&self, namespace: NamespaceId, name: Name) -> &[(Name, ModuleId, md::TypeDefId)] {
        self.imported_names(namespace).get(&name.folded()).map_or(&[], |rows| rows)
    }

    pub(crate) fn imported_names(&self, namespace: NamespaceId) -> &NameTable<(Name, ModuleId, md::TypeDefId)> {
        let imported = &self.namespace(namespace).imported;
        imported.by_name.get_or_init(|| {
            let mut table = NameTable::with_capacity_and_hasher(imported.rows.len(), FxBuildHasher);
            for &(module, row) in &imported.rows {
                if let Some(text) = self.type_row(module, row).and_then(|row| self.read(module, row.name())) {
                    let name = self.name(split_arity(text).0);
                    table.entry(name.folded()).or_default().push((name, module, row));
                }
            }
            table
        })
    }

    /// The top-level types with a namespace and a name as metadata spells them.
    fn rows_named<'a>(
        &'a self,
        root: NamespaceId,
        namespace: &str,
        name: &'a str,
    ) -> impl Iterator<Item = (ModuleId, md::TypeDefId)> + use<'a> {
        let rows = self
            .find_namespace(root, namespace)
            .map_or(&[][..], |id| self.imported_rows(id, self.name(split_arity(name).0)));
        let exact: Vec<_> = rows
            .iter()
            .filter(|entry| self.type_row(entry.1, entry.2).is_some_and(|row| row.name() == Ok(name)))
            .collect();
        exact.into_iter().map(|&(_, module, row)| (module, row))
    }

    pub(crate) fn imported_types_named(
        &self,
        namespace: NamespaceId,
        name: Name,
        case: Case,
    ) -> impl Iterator<Item = TypeDefId> {
        let rows = self.imported_rows(namespace, name).iter().filter(move |(own, ..)| own.matches(name, case));
        rows.map(|&(_, module, row)| self.import_type_def(module, row))
    }

    pub(crate) fn imported_types_in(&self, namespace: NamespaceId) -> impl Iterator<Item = TypeDefId> {
        self.namespace(namespace).imported.rows.iter().map(|&(module, row)| self.import_type_def(module, row))
    }

    pub(crate) fn imported_nested_types(&self, outer: TypeDefId) -> impl Iterator<Item = TypeDefId> {
        let rows = self
            .row_of(outer)
            .into_iter()
            .flat_map(|(module, row)| row.nested_types().map(move |nested| (module, nested)));
        rows.map(|(module, row)| self.import_type_def(module, row.id()))
    }

    /// The accessible sealed classes of a namespace that carry an attribute, in whatever namespace that is declared.
    pub(crate) fn imported_types_marked(&self, namespace: NamespaceId, attribute: &str) -> Vec<TypeDefId> {
        let is_marked = |row: md::TypeDef| has_marker(row.module(), row.id(), attribute);
        let rows = self
            .namespace(namespace)
            .imported
            .rows
            .iter()
            .filter(|&&(module, row)| self.type_row(module, row).is_some_and(is_marked));
        rows.map(|&(module, row)| self.import_type_def(module, row))
            .filter(|&def| self.is_type_visible(def, None))
            .collect()
    }

    pub(crate) fn is_imported_type_marked(&self, def: TypeDefId, attribute: &str) -> bool {
        self.row_of(def).is_some_and(|(_, row)| has_marker(row.module(), row.id(), attribute))
    }
}

/// The attribute with this class name, in any namespace.
fn marker<'a>(
    reader: &'a Module,
    parent: impl Into<md::HasCustomAttribute>,
    name: &str,
) -> Option<md::CustomAttribute<'a>> {
    reader.attributes(parent).find(|attribute| attribute.type_name().is_ok_and(|(_, own)| own == name))
}

fn has_marker(reader: &Module, parent: impl Into<md::HasCustomAttribute>, name: &str) -> bool {
    marker(reader, parent, name).is_some()
}

/// Splits ``List`1`` into its name and its arity.
fn split_arity(name: &str) -> (&str, u16) {
    name.rsplit_once('`').and_then(|(stem, arity)| Some((stem, arity.parse().ok()?))).unwrap_or((name, 0))
}
