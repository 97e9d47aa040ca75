//! The one symbol table that all languages declare into and all references are imported into.
//!
//! Definitions live in append-only arrays, and change only in `FrontEnd::infer_signatures`. What is learned later,
//! such as bases and members, is set once beside them, so every thread reads without a lock.

mod attributes;
mod declare;
mod definitions;
mod display;
mod interner;
mod names;
mod namespaces;
mod references;
mod types;

use std::ops::{Index, IndexMut};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

pub use attributes::*;
use dashmap::DashMap;
pub use definitions::*;
pub use names::{Case, Name};
pub(crate) use namespaces::Namespace;
pub use namespaces::TypeLookup;
pub use references::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
pub(crate) use types::SPECIAL_TYPES;
pub use types::{Type, TypeKind, TypeList};

use crate::{Compilation, Constant, LanguageId, Slots, Span};

/// Things by their folded name.
pub(crate) type NameTable<T> = FxHashMap<Name, SmallVec<[T; 2]>>;

/// The entries of a table, if there is one, that `name` means.
#[inline]
fn spelled_as<T: Copy>(table: Option<&NameTable<(Name, T)>>, name: Name, case: Case) -> impl Iterator<Item = T> {
    let entries = table.and_then(|table| table.get(&name.folded())).map_or(&[][..], SmallVec::as_slice);
    entries.iter().filter(move |(own, _)| own.matches(name, case)).map(|&(_, entry)| entry)
}

pub(crate) struct Symbols {
    names: names::Names,
    types: types::Types,
    pub namespaces: Vec<Namespace>,
    /// The namespaces in which each name is that of a type.
    type_homes: OnceLock<NameTable<NamespaceId>>,
    /// The definitions with fixed ids, which come before `type_defs`.
    special: Box<[OnceLock<TypeEntry>]>,
    type_defs: boxcar::Vec<TypeEntry>,
    generic_params: boxcar::Vec<(GenericParam, OnceLock<Constraints>)>,
    fields: boxcar::Vec<FieldDef>,
    methods: boxcar::Vec<MethodDef>,
    properties: boxcar::Vec<PropertyDef>,
    events: boxcar::Vec<EventDef>,
    constants: boxcar::Vec<ConstantEntry>,
    source_types: Vec<TypeDefId>,
    pub attributes: FxHashMap<AttributeOwner, Vec<Attribute>>,
    pub explicit_implementations: DashMap<MethodId, Vec<Method>, FxBuildHasher>,
    /// The methods that implement an interface method.
    pub implementers: dashmap::DashSet<MethodId, FxBuildHasher>,
    /// Anonymous types and delegates, by name.
    pub anonymous: DashMap<String, TypeDefId, FxBuildHasher>,
    /// Whether all bases and constraints are known, so that what follows from them may be cached.
    pub hierarchy_is_complete: bool,
}

pub(crate) struct TypeEntry {
    def: TypeDef,
    self_type: OnceLock<Type>,
    bases: OnceLock<Bases>,
    resolving_bases: AtomicBool,
    /// Whether some type in source has it for a base.
    is_inherited: AtomicBool,
    /// `None` for the many types that have none.
    nested: OnceLock<Option<Box<TypeTable>>>,
    members: OnceLock<MemberTable>,
    pub slots: OnceLock<Slots>,
    /// Of an imported type.
    pub is_marked_obsolete: OnceLock<bool>,
}

/// The types of a container, in order and by name.
#[derive(Default)]
struct TypeTable {
    all: Vec<TypeDefId>,
    by_name: NameTable<(Name, TypeDefId)>,
}

impl TypeTable {
    fn add(&mut self, name: Name, def: TypeDefId) {
        self.all.push(def);
        self.by_name.entry(name.folded()).or_default().push((name, def));
    }
}

struct MemberTable {
    all: Vec<MemberId>,
    by_name: NameTable<(Name, MemberId)>,
    indexers: Vec<MemberId>,
    has_operators: bool,
}

struct ConstantEntry {
    value: OnceLock<Option<Constant>>,
    deferred: Option<(LanguageId, u32, Span)>,
    evaluating: AtomicBool,
}

impl Symbols {
    pub fn new() -> Symbols {
        Symbols {
            names: names::Names::new(),
            types: types::Types::new(),
            namespaces: vec![Namespace::root()],
            type_homes: OnceLock::new(),
            special: SPECIAL_TYPES.iter().map(|_| OnceLock::new()).collect(),
            type_defs: boxcar::Vec::new(),
            generic_params: boxcar::Vec::new(),
            fields: boxcar::Vec::new(),
            methods: boxcar::Vec::new(),
            properties: boxcar::Vec::new(),
            events: boxcar::Vec::new(),
            constants: boxcar::Vec::new(),
            source_types: Vec::new(),
            attributes: FxHashMap::default(),
            explicit_implementations: DashMap::default(),
            implementers: dashmap::DashSet::default(),
            anonymous: DashMap::default(),
            hierarchy_is_complete: false,
        }
    }

    fn entry_mut(&mut self, def: TypeDefId) -> Option<&mut TypeEntry> {
        match (def.0 as usize).checked_sub(SPECIAL_TYPES.len()) {
            Some(index) => self.type_defs.get_mut(index),
            None => self.special[def.0 as usize].get_mut(),
        }
    }

    #[inline]
    pub fn entry(&self, def: TypeDefId) -> &TypeEntry {
        match (def.0 as usize).checked_sub(SPECIAL_TYPES.len()) {
            Some(index) => &self.type_defs[index],
            None => self.special[def.0 as usize].get().expect("special types are read only after types are declared"),
        }
    }
}

macro_rules! index_by {
    ($($id:ident -> $def:ident, |$symbols:ident, $index:ident| $read:expr;)*) => {$(
        impl Index<$id> for Compilation<'_> {
            type Output = $def;

            #[inline]
            fn index(&self, $index: $id) -> &$def {
                let $symbols = &self.symbols;
                &$read
            }
        }
    )*};
}

index_by! {
    TypeDefId -> TypeDef, |symbols, id| symbols.entry(id).def;
    GenericParamId -> GenericParam, |symbols, id| symbols.generic_params[id.0 as usize].0;
    FieldId -> FieldDef, |symbols, id| symbols.fields[id.0 as usize];
    MethodId -> MethodDef, |symbols, id| symbols.methods[id.0 as usize];
    PropertyId -> PropertyDef, |symbols, id| symbols.properties[id.0 as usize];
    EventId -> EventDef, |symbols, id| symbols.events[id.0 as usize];
}

macro_rules! index_mut_by {
    ($($id:ident in $table:ident),*) => {$(
        impl IndexMut<$id> for Compilation<'_> {
            fn index_mut(&mut self, id: $id) -> &mut Self::Output {
                self.symbols.$table.get_mut(id.0 as usize).expect("an id is made by adding its definition")
            }
        }
    )*};
}

index_mut_by!(FieldId in fields, MethodId in methods, PropertyId in properties);

/// Interning.
impl Compilation<'_> {
    pub fn name(&self, text: &str) -> Name {
        self.symbols.names.intern(text)
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        self.symbols.names.text(name)
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.facts(ty).kind
    }

    #[inline]
    pub(crate) fn facts(&self, ty: Type) -> &types::Facts {
        self.symbols.types.facts(ty)
    }

    pub fn list(&self, types: &[Type]) -> TypeList {
        if types.is_empty() { TypeList::EMPTY } else { self.symbols.types.intern_list(types) }
    }

    #[inline]
    pub fn types(&self, list: TypeList) -> &[Type] {
        self.symbols.types.list(list)
    }

    /// A definition with all its type arguments, those of its enclosing types first.
    pub fn named(&self, def: TypeDefId, arguments: &[Type]) -> Type {
        self.symbols.types.intern(TypeKind::Named(def, self.list(arguments)))
    }

    /// A definition as seen from inside: with its own parameters as arguments.
    #[inline]
    pub fn self_type(&self, def: TypeDefId) -> Type {
        let entry = self.symbols.entry(def);
        *entry.self_type.get_or_init(|| self.named(def, &self.param_type_list(&entry.def.generic_params)))
    }

    /// A type nested in `outer`, given only its own arguments.
    pub fn nested_type(&self, outer: Type, def: TypeDefId, own_arguments: &[Type]) -> Type {
        let inherited = self[def].generic_params.len() - usize::from(self[def].arity);
        let outer_arguments = self.type_args(outer).iter().take(inherited);
        self.named(def, &outer_arguments.chain(own_arguments).copied().collect::<SmallVec<[Type; 4]>>())
    }

    pub fn array(&self, element: Type, rank: u8) -> Type {
        self.symbols.types.intern(TypeKind::Array(element, rank))
    }

    pub fn pointer(&self, pointee: Type) -> Type {
        self.symbols.types.intern(TypeKind::Pointer(pointee))
    }

    pub fn nullable(&self, underlying: Type) -> Type {
        self.named(TypeDefId::NULLABLE, &[underlying])
    }

    pub fn param_type(&self, param: GenericParamId) -> Type {
        self.symbols.types.intern(TypeKind::Param(param))
    }

    /// The types that generic parameters stand for.
    pub fn param_type_list(&self, params: &[GenericParamId]) -> SmallVec<[Type; 4]> {
        params.iter().map(|&param| self.param_type(param)).collect()
    }

    // Callers read a field or two, and only inlining spares them the rest.
    #[inline(always)]
    pub fn header(&self, member: MemberId) -> MemberHeader {
        macro_rules! header {
            ($def:expr) => {{
                let def = &$def;
                MemberHeader { name: def.name, owner: def.owner, access: def.access, flags: def.flags, span: def.span }
            }};
        }
        match member {
            MemberId::Field(id) => header!(self[id]),
            MemberId::Method(id) => header!(self[id]),
            MemberId::Property(id) => header!(self[id]),
            MemberId::Event(id) => header!(self[id]),
        }
    }
}
