//! Base classes and interfaces of constructed types.

use rustc_hash::FxHashSet;

use crate::{Compilation, GenericParamId, Type, TypeDefId, TypeKind};

/// Bounds every walk up a hierarchy, as a damaged reference may have a circular or ever-growing one.
const MAX_ANCESTORS: usize = 10_000;

/// The generic interfaces that a vector implements.
pub(crate) const VECTOR_INTERFACES: [TypeDefId; 5] = [
    TypeDefId::ILIST_T,
    TypeDefId::ICOLLECTION_T,
    TypeDefId::IENUMERABLE_T,
    TypeDefId::IREADONLY_LIST_T,
    TypeDefId::IREADONLY_COLLECTION_T,
];

impl Compilation<'_> {
    /// The direct base class: `Array` for an array, the effective base of a type parameter, none for an interface.
    #[inline]
    pub fn base_type(&self, ty: Type) -> Option<Type> {
        self.facts(ty).base.get().copied().unwrap_or_else(|| self.find_base_type(ty))
    }

    fn find_base_type(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Named(def, _) => {
                let base = self.bases(def).class.map(|class| self.substitute_in(class, ty));
                if self.known_bases(def).is_some() { *self.facts(ty).base.get_or_init(|| base) } else { base }
            }
            TypeKind::Array(..) => Some(Type::ARRAY),
            TypeKind::Param(param) => Some(self.effective_base(param)),
            TypeKind::Pointer(_) | TypeKind::Null | TypeKind::Error => None,
        }
    }

    /// The type itself, then each base class in turn.
    pub fn base_chain(&self, ty: Type) -> impl Iterator<Item = Type> {
        // Unlike `successors`, this asks for a base only when the caller wants it.
        let mut last = None;
        let chain = std::iter::from_fn(move || {
            last = Some(last.map_or(Some(ty), |derived| self.base_type(derived))?);
            last
        });
        chain.take(MAX_ANCESTORS)
    }

    /// The most derived class that every argument for a type parameter must derive from.
    pub(crate) fn effective_base(&self, param: GenericParamId) -> Type {
        let constraints = self.constraints(param);
        let bound_class = |&bound: &Type| match self.kind(bound) {
            TypeKind::Param(other) => self.constraints(other).value_type.then_some(Type::VALUE_TYPE),
            _ if self.is_value_type(bound) => self.base_type(bound),
            _ => (!self.is_interface(bound) && bound != Type::ERROR).then_some(bound),
        };
        let start = if constraints.value_type { Type::VALUE_TYPE } else { Type::OBJECT };
        let more_derived = |best, class| {
            if best == Type::OBJECT || self.base_chain(class).any(|base| base == best) { class } else { best }
        };
        self.all_bounds(param).iter().filter_map(bound_class).fold(start, more_derived)
    }

    /// Every interface that a type implements or inherits, through its bases and constraints too.
    pub fn all_interfaces(&self, ty: Type) -> &[Type] {
        if let Some(&list) = self.facts(ty).interfaces.get() {
            return self.types(list);
        }
        let (mut ancestors, mut seen) = (vec![ty], FxHashSet::default());
        let mut next = 0;
        while next < ancestors.len().min(MAX_ANCESTORS) {
            let parents = self.direct_supertypes(ancestors[next]);
            ancestors.extend(parents.into_iter().filter(|&parent| seen.insert(parent)));
            next += 1;
        }
        ancestors.retain(|&ancestor| ancestor != ty && self.is_interface(ancestor));
        let list = self.list(&ancestors);
        if self.symbols.hierarchy_is_complete {
            self.facts(ty).interfaces.get_or_init(|| list);
        }
        self.types(list)
    }

    fn direct_supertypes(&self, ty: Type) -> Vec<Type> {
        let mut parents: Vec<Type> = match self.kind(ty) {
            TypeKind::Named(def, _) => {
                self.bases(def).interfaces.iter().map(|&interface| self.substitute_in(interface, ty)).collect()
            }
            TypeKind::Array(element, 1) if !self.is_pointer(element) => {
                VECTOR_INTERFACES.map(|def| self.named(def, &[element])).to_vec()
            }
            TypeKind::Param(param) => self.constraints(param).types.clone(),
            _ => Vec::new(),
        };
        parents.extend(self.base_type(ty));
        parents
    }

    /// The interfaces that a type's InterfaceImpl rows list: those written, and all that they inherit.
    pub fn emitted_interfaces(&self, def: TypeDefId) -> Vec<Type> {
        let (written, mut seen) = (self.bases(def).interfaces.iter(), FxHashSet::default());
        let all = written.flat_map(|interface| std::iter::once(interface).chain(self.all_interfaces(*interface)));
        all.copied().filter(|&interface| seen.insert(interface)).collect()
    }

    /// Whether `def` is the class `base` or derives from it, whatever their type arguments.
    pub fn derives_from(&self, def: TypeDefId, base: TypeDefId) -> bool {
        let mut current = def;
        for _ in 0..MAX_ANCESTORS {
            if current == base {
                return true;
            }
            let Some(parent) = self.bases(current).class.and_then(|class| self.def_of(class)) else { break };
            current = parent;
        }
        false
    }

    /// The type itself, or the first of its bases and interfaces, that is constructed from `def`.
    pub fn find_ancestor(&self, ty: Type, def: TypeDefId) -> Option<Type> {
        let is_it = |&ancestor: &Type| self.def_of(ancestor) == Some(def);
        self.base_chain(ty).find(is_it).or_else(|| self.all_interfaces(ty).iter().copied().find(is_it))
    }

    /// A type, then the types that it is nested in, from the inside out.
    pub fn enclosing_chain(&self, def: TypeDefId) -> impl Iterator<Item = TypeDefId> {
        std::iter::successors(Some(def), |&inner| self[inner].enclosing())
    }
}
