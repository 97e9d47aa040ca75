//! Namespaces, and finding types by name.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::*;
use crate::import::ImportedTypes;

pub(crate) struct Namespace {
    name: Name,
    parent: Option<NamespaceId>,
    dotted: String,
    children: NameTable<NamespaceId>,
    pub(super) source: TypeTable,
    pub imported: ImportedTypes,
    modules: OnceLock<Vec<TypeDefId>>,
    pub extensions: OnceLock<NameTable<Method>>,
}

impl Namespace {
    pub fn root() -> Namespace {
        Namespace {
            name: Name::EMPTY,
            parent: None,
            dotted: String::new(),
            children: NameTable::default(),
            source: TypeTable::default(),
            imported: ImportedTypes::default(),
            modules: OnceLock::new(),
            extensions: OnceLock::new(),
        }
    }
}

/// The result of looking for a type of some name and arity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeLookup {
    Found(TypeDefId),
    Ambiguous(TypeDefId, TypeDefId),
    Inaccessible(TypeDefId),
    WrongArity(TypeDefId),
    NotFound,
}

impl Compilation<'_> {
    pub(crate) fn namespace(&self, id: NamespaceId) -> &Namespace {
        &self.symbols.namespaces[id.0 as usize]
    }

    /// Finds or adds a namespace.
    pub fn declare_namespace(&mut self, parent: NamespaceId, name: Name, case: Case) -> NamespaceId {
        if let Some(existing) = self.child_namespace(parent, name, case) {
            return existing;
        }
        let dotted = qualify(self.namespace_name(parent), self.text(name));
        let id = NamespaceId(self.symbols.namespaces.len() as u32);
        self.symbols.namespaces.push(Namespace { name, parent: Some(parent), dotted, ..Namespace::root() });
        self.symbols.namespaces[parent.0 as usize].children.entry(name.folded()).or_default().push(id);
        id
    }

    pub fn child_namespace(&self, parent: NamespaceId, name: Name, case: Case) -> Option<NamespaceId> {
        let children = self.namespace(parent).children.get(&name.folded())?;
        let exact = children.iter().find(|&&child| self.namespace(child).name == name);
        exact.or(children.first().filter(|_| case == Case::Insensitive)).copied()
    }

    /// The namespace with a dotted name below `root`.
    pub fn find_namespace(&self, root: NamespaceId, dotted: &str) -> Option<NamespaceId> {
        dotted
            .split_terminator('.')
            .try_fold(root, |parent, part| self.child_namespace(parent, self.name(part), Case::Sensitive))
    }

    pub fn parent_namespace(&self, id: NamespaceId) -> Option<NamespaceId> {
        self.namespace(id).parent
    }

    /// The dotted name; empty for the global namespace.
    pub fn namespace_name(&self, id: NamespaceId) -> &str {
        &self.namespace(id).dotted
    }

    /// The type of that name and arity already declared in source.
    pub fn source_type(&self, container: Container, name: Name, arity: u16, case: Case) -> Option<TypeDefId> {
        self.declared_types_named(container, name, case).find(|&def| self[def].arity == arity)
    }

    /// A namespace's types in source, or all the types nested in a type.
    fn declared_types(&self, container: Container) -> Option<&TypeTable> {
        match container {
            Container::Namespace(namespace) => Some(&self.namespace(namespace).source),
            Container::Type(outer) => self.nested_table(outer),
        }
    }

    pub(super) fn nested_table(&self, outer: TypeDefId) -> Option<&TypeTable> {
        let import = || {
            let mut table = TypeTable::default();
            self.imported_nested_types(outer).for_each(|def| table.add(self[def].name, def));
            (!table.all.is_empty()).then(|| Box::new(table))
        };
        self.symbols.entry(outer).nested.get_or_init(import).as_deref()
    }

    fn declared_types_named(&self, container: Container, name: Name, case: Case) -> impl Iterator<Item = TypeDefId> {
        spelled_as(self.declared_types(container).map(|table| &table.by_name), name, case)
    }

    pub(crate) fn source_types_in(&self, namespace: NamespaceId) -> &[TypeDefId] {
        &self.namespace(namespace).source.all
    }

    /// Whether the sources declare a type in a namespace or below it.
    pub fn has_source_types(&self, namespace: NamespaceId) -> bool {
        let mut children = self.namespace(namespace).children.values().flatten();
        !self.source_types_in(namespace).is_empty() || children.any(|&child| self.has_source_types(child))
    }

    /// The types of that name directly in a container, of any arity and access; those in source first.
    pub fn types_named(&self, container: Container, name: Name, case: Case) -> SmallVec<[TypeDefId; 2]> {
        let mut defs = SmallVec::new();
        self.declared_types_named(container, name, case).for_each(|def| defs.push(def));
        if let Container::Namespace(namespace) = container {
            self.imported_types_named(namespace, name, case).for_each(|def| defs.push(def));
        }
        defs
    }

    /// Every type directly in a container. This imports them all, so keep it for error messages.
    pub fn types_in(&self, container: Container) -> Vec<TypeDefId> {
        let mut defs = self.declared_types(container).map_or_else(Vec::new, |table| table.all.clone());
        if let Container::Namespace(namespace) = container {
            defs.extend(self.imported_types_in(namespace));
        }
        defs
    }

    pub fn nested_types(&self, def: TypeDefId) -> Vec<TypeDefId> {
        self.types_in(Container::Type(def))
    }

    /// Looks for a type in a namespace. One in source wins over imported ones.
    pub fn lookup_type(&self, namespace: NamespaceId, name: Name, arity: usize, case: Case) -> TypeLookup {
        let defs = self.types_named(Container::Namespace(namespace), name, case);
        self.choose_type(&defs, arity, None)
    }

    /// Looks for a type nested in `owner` or inherited by it. Also gives the type that declares it.
    pub fn lookup_nested_type(
        &self,
        owner: Type,
        name: Name,
        arity: usize,
        case: Case,
        within: Option<TypeDefId>,
    ) -> (TypeLookup, Type) {
        let mut nearest_miss = (TypeLookup::NotFound, owner);
        let mut search = |ty: Type| {
            let outer = self.def_of(ty).filter(|&outer| self.nested_table(outer).is_some())?;
            let defs = self.types_named(Container::Type(outer), name, case);
            let result = self.choose_type(&defs, arity, within);
            if nearest_miss.0 == TypeLookup::NotFound {
                nearest_miss = (result, ty);
            }
            matches!(result, TypeLookup::Found(_)).then_some((result, ty))
        };
        // The owner's own types are tried before its bases are asked for, which may be what is being bound.
        let found = search(owner).or_else(|| match self.is_interface(owner) {
            true => self.all_interfaces(owner).iter().copied().find_map(&mut search),
            false => self.base_chain(owner).skip(1).find_map(&mut search),
        });
        found.unwrap_or(nearest_miss)
    }

    fn choose_type(&self, defs: &[TypeDefId], arity: usize, within: Option<TypeDefId>) -> TypeLookup {
        if defs.is_empty() {
            return TypeLookup::NotFound;
        }
        let matching = || defs.iter().copied().filter(|&def| usize::from(self[def].arity) == arity);
        let mut accessible = matching().filter(|&def| self.is_type_visible(def, within));
        match (accessible.next(), accessible.next()) {
            (Some(first), Some(second)) if !self.is_source(first) => TypeLookup::Ambiguous(first, second),
            (Some(first), _) => TypeLookup::Found(first),
            (None, _) => {
                let other_arity =
                    defs.iter().copied().find(|&def| self.is_type_visible(def, within)).map(TypeLookup::WrongArity);
                matching().next().map(TypeLookup::Inaccessible).or(other_arity).unwrap_or(TypeLookup::NotFound)
            }
        }
    }

    /// Whether a type is defined by this compilation.
    pub fn is_source(&self, def: TypeDefId) -> bool {
        matches!(self[def].origin, Origin::Source { .. } | Origin::Synthesized)
    }

    /// The namespaces that have an accessible type of that name, to suggest importing one.
    pub fn namespaces_with_type(&self, name: Name, case: Case) -> Vec<NamespaceId> {
        let has_type = |&id: &NamespaceId| {
            self.types_named(Container::Namespace(id), name, case).iter().any(|&def| self.is_type_visible(def, None))
        };
        self.namespaces_naming(name).iter().copied().filter(has_type).collect()
    }

    /// The namespaces with a type of that name, in any letter case and of any access. The first call indexes them all.
    pub fn namespaces_naming(&self, name: Name) -> &[NamespaceId] {
        let homes = self.symbols.type_homes.get_or_init(|| {
            let mut homes = NameTable::<NamespaceId>::default();
            for id in (0..self.symbols.namespaces.len() as u32).map(NamespaceId) {
                for &name in self.namespace(id).source.by_name.keys().chain(self.imported_names(id).keys()) {
                    let list = homes.entry(name).or_default();
                    if list.last() != Some(&id) {
                        list.push(id);
                    }
                }
            }
            homes
        });
        homes.get(&name.folded()).map_or(&[], SmallVec::as_slice)
    }

    /// The accessible Visual Basic modules of a namespace.
    pub fn modules_in(&self, namespace: NamespaceId) -> &[TypeDefId] {
        self.namespace(namespace).modules.get_or_init(|| {
            let source = self.source_types_in(namespace).iter().copied().filter(|&def| self.is_module(def));
            source.chain(self.imported_types_marked(namespace, "StandardModuleAttribute")).collect()
        })
    }

    pub fn is_module(&self, def: TypeDefId) -> bool {
        self[def].flags.contains(TypeFlags::MODULE) || self.is_imported_type_marked(def, "StandardModuleAttribute")
    }

    /// A type that generated code needs: the core library's if it has one, else that of the source or any reference.
    pub fn well_known_type(&self, namespace: &str, name: &str, arity: usize) -> Option<TypeDefId> {
        let namespace = self.find_namespace(NamespaceId::GLOBAL, namespace)?;
        let mut defs = self.types_named(Container::Namespace(namespace), self.name(name), Case::Sensitive);
        defs.retain(|def| usize::from(self[*def].arity) == arity && self.is_type_visible(*def, None));
        let core = self.assembly_of(TypeDefId::OBJECT);
        defs.iter().find(|&&def| self.assembly_of(def) == core).or(defs.first()).copied()
    }

    /// Whether a type is the top-level one of that name, whatever its arguments.
    pub fn is_named(&self, ty: Type, namespace: &str, name: &str) -> bool {
        self.def_of(ty).is_some_and(|def| {
            self.text(self[def].name) == name
                && matches!(self[def].container, Container::Namespace(id) if self.namespace_name(id) == namespace)
        })
    }
}

pub(super) fn qualify(prefix: &str, name: &str) -> String {
    if prefix.is_empty() { name.to_owned() } else { format!("{prefix}.{name}") }
}
