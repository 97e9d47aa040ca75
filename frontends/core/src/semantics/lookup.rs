//! Finding members by name, with inheritance and hiding.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::symbols::NameTable;
use crate::{
    AttributeOwner, Case, Compilation, Container, Member, MemberFlags, MemberId, Method, MethodId, MethodKind, Name,
    NamespaceId, Param, Type, TypeDefId, TypeDefKind, TypeKind,
};

#[derive(Clone, Copy, Debug)]
pub struct LookupOptions {
    pub case: Case,
    /// The type whose code is asking.
    pub within: Option<TypeDefId>,
    /// The receiver's type, for protected members.
    pub through: Option<Type>,
    /// The number of type arguments written; 0 matches any method.
    pub arity: usize,
    /// Pass over members that cannot be called.
    pub invoked: bool,
    /// Find indexers by their name too.
    pub indexers: bool,
    /// Keep an overload that is hidden by signature if some call could tell the two apart, by a parameter's name, its
    /// default or `out`. Overload resolution drops it when the one that hides it is applicable.
    pub hidden_overloads: bool,
}

impl LookupOptions {
    pub fn new(case: Case, within: Option<TypeDefId>) -> LookupOptions {
        LookupOptions {
            case,
            within,
            through: None,
            arity: 0,
            invoked: false,
            indexers: false,
            hidden_overloads: case == Case::Sensitive,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lookup {
    /// The most derived first, and an override in place of what it overrides. Several that are not overloads of
    /// each other are ambiguous.
    pub members: Vec<Member>,
    /// One that would have been found but for its access.
    pub inaccessible: Option<Member>,
}

/// With more members found than this, an inherited method is compared only with those that could hide it.
const MAX_COMPARED: usize = 24;

/// The members found so far, by what they could hide.
#[derive(Default)]
struct Hiders {
    count: usize,
    by_signature: FxHashMap<u64, SmallVec<[Member; 1]>>,
    by_name: Vec<Member>,
}

impl Compilation<'_> {
    /// The members of a type, declared or inherited, that a name means. Nested types are `lookup_nested_type`'s.
    pub fn lookup_members(&self, ty: Type, name: Name, options: &LookupOptions) -> Lookup {
        let named = |def, owner| {
            self.members_named(def, name, options.case).filter(move |&member| self.is_candidate(member, owner, options))
        };
        self.collect_members(ty, options, named)
    }

    /// The indexers or default properties of a type.
    pub fn lookup_indexers(&self, ty: Type, options: &LookupOptions) -> Lookup {
        self.collect_members(ty, options, |def, _| self.indexers(def).iter().copied())
    }

    fn collect_members<I: Iterator<Item = MemberId>>(
        &self,
        ty: Type,
        options: &LookupOptions,
        declared: impl Fn(TypeDefId, Type) -> I,
    ) -> Lookup {
        let (mut lookup, mut hiders) = (Lookup::default(), Hiders::default());
        for owner in self.lookup_order(ty) {
            let Some(def) = self.def_of(owner) else { continue };
            let nearer = lookup.members.len();
            for id in declared(def, owner) {
                let member = Member::new(id, owner);
                if !self.is_accessible(id, options.within, options.through) {
                    lookup.inaccessible.get_or_insert(member);
                } else if nearer == 0 || !self.is_hidden(member, &lookup.members[..nearer], &mut hiders, options) {
                    lookup.members.push(member);
                }
            }
            if !self.is_interface(owner) && lookup.members.last().is_some_and(|&last| !self.is_overloadable(last)) {
                break;
            }
        }
        lookup
    }

    /// Whether one of the `nearer` members hides `member`.
    fn is_hidden(&self, member: Member, nearer: &[Member], hiders: &mut Hiders, options: &LookupOptions) -> bool {
        let hides = |&derived: &Member| self.hides(derived, member, options);
        if nearer.len() <= MAX_COMPARED || member.as_method().is_none() {
            return nearer.iter().any(hides);
        }
        for &derived in &nearer[hiders.count..] {
            if derived.as_method().is_some() && !self.hides_by_name(derived) {
                hiders.by_signature.entry(self.signature_hash(derived)).or_default().push(derived);
            } else {
                hiders.by_name.push(derived);
            }
        }
        hiders.count = nearer.len();
        let alike = hiders.by_signature.get(&self.signature_hash(member));
        alike.into_iter().flatten().chain(&hiders.by_name).any(hides)
    }

    /// The types whose members a type has, each before its bases.
    fn lookup_order(&self, ty: Type) -> impl Iterator<Item = Type> {
        let has_interfaces = self.is_interface(ty) || self.is_type_param(ty);
        let mut rest = Vec::new();
        if has_interfaces {
            let is_exposed = |&interface: &Type| self.is_interface(ty) || self.exposes(ty, interface);
            rest.extend(self.all_interfaces(ty).iter().copied().filter(is_exposed));
            rest.sort_by_key(|&interface| std::cmp::Reverse(self.all_interfaces(interface).len()));
            rest.push(Type::OBJECT);
        }
        self.base_chain(ty).filter(move |&base| !has_interfaces || base != Type::OBJECT).chain(rest)
    }

    /// A type parameter has the members of its interface constraints, but not of what its class constraint implements.
    fn exposes(&self, ty: Type, interface: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Param(param) => {
                self.all_bounds(param).iter().any(|&bound| !self.is_type_param(bound) && self.exposes(bound, interface))
            }
            _ => self.is_interface(ty) && (ty == interface || self.all_interfaces(ty).contains(&interface)),
        }
    }

    fn is_candidate(&self, member: MemberId, owner: Type, options: &LookupOptions) -> bool {
        let flags = self.header(member).flags;
        let can_be_called =
            |ty| !options.invoked || ty == Type::ERROR || self.is_delegate(self.substitute_in(ty, owner));
        !flags.intersects(MemberFlags::COMPILER_GENERATED | MemberFlags::EXPLICIT_IMPLEMENTATION)
            && match member {
                MemberId::Method(id) => {
                    self[id].kind == MethodKind::Ordinary
                        && (options.arity == 0 || options.arity == self[id].generic_params.len())
                }
                _ if options.arity != 0 => false,
                MemberId::Field(id) => can_be_called(self[id].ty),
                MemberId::Property(id) if flags.contains(MemberFlags::DEFAULT) && !self[id].params.is_empty() => {
                    options.indexers
                }
                MemberId::Property(id) => can_be_called(self[id].ty),
                MemberId::Event(_) => true,
            }
    }

    fn is_overloadable(&self, member: Member) -> bool {
        matches!(member, Member::Method(_) | Member::Property(_))
    }

    fn hides_by_name(&self, member: Member) -> bool {
        self.header(member.id()).flags & (MemberFlags::HIDE_BY_NAME | MemberFlags::OVERRIDE)
            == MemberFlags::HIDE_BY_NAME
    }

    /// Whether a declaration only overloads an inherited member of its name, and so need not say that it hides it.
    pub fn only_overloads(&self, member: Member, inherited: Member, options: &LookupOptions) -> bool {
        if std::mem::discriminant(&member) != std::mem::discriminant(&inherited) {
            return options.hidden_overloads && !self.generic_params_of(inherited).is_empty();
        }
        !self.same_signature(member, inherited) || options.hidden_overloads && !self.same_ref_kinds(member, inherited)
    }

    /// Whether `derived`, found earlier in the lookup order, hides `base`.
    fn hides(&self, derived: Member, base: Member, options: &LookupOptions) -> bool {
        if self.is_interface(derived.owner())
            && base.owner() != Type::OBJECT
            && !self.all_interfaces(derived.owner()).contains(&base.owner())
        {
            return false;
        }
        let flags = self.header(derived.id()).flags;
        let shape = |param: &Param| (param.name, param.ref_kind, param.is_params, param.default.is_some());
        let is_called_alike = || self.params_of(derived).iter().map(shape).eq(self.params_of(base).iter().map(shape));
        let is_replaced = || !options.hidden_overloads || flags.contains(MemberFlags::OVERRIDE) || is_called_alike();
        self.hides_by_name(derived)
            || std::mem::discriminant(&derived) != std::mem::discriminant(&base)
            || (self.same_signature(derived, base) && is_replaced())
    }

    /// The methods of that name that a type itself declares, accessors and operators too.
    pub fn methods_named(&self, owner: Type, name: &str) -> Vec<Method> {
        self.declared_methods(owner, self.name(name)).collect()
    }

    fn declared_methods(&self, owner: Type, name: Name) -> impl Iterator<Item = Method> {
        let members =
            self.def_of(owner).into_iter().flat_map(move |def| self.members_named(def, name, Case::Sensitive));
        members.filter_map(move |id| Member::new(id, owner).as_method())
    }

    /// The method, not generic, that `owner` declares with these parameter types, by value or by reference.
    pub fn well_known_method(&self, owner: Type, name: &str, params: &[Type]) -> Option<Method> {
        self.declared_methods(owner, self.name(name)).find(|&method| {
            let def = &self[method.def];
            def.params.len() == params.len() && def.generic_params.is_empty() && *self.param_types(method) == *params
        })
    }

    /// The instance constructors, whatever their access.
    pub fn constructors(&self, ty: Type) -> Vec<Method> {
        self.declared_methods(ty, Name::CONSTRUCTOR).collect()
    }

    /// The operators such as `op_Addition` that a type and its base classes declare, the most derived first.
    pub fn operators(&self, ty: Type, name: &str) -> Vec<Method> {
        let mut operators = Vec::new();
        for owner in self.base_chain(ty).filter(|&owner| self.def_of(owner).is_some_and(|def| self.has_operators(def)))
        {
            let methods = self.declared_methods(owner, self.name(name));
            operators.extend(methods.filter(|method| self[method.def].kind == MethodKind::Operator));
        }
        operators
    }

    pub fn delegate_invoke(&self, ty: Type) -> Option<Method> {
        if self.is_delegate(ty) { self.declared_methods(ty, self.name("Invoke")).next() } else { None }
    }

    /// The names of all members of a type, to suggest one.
    pub fn member_names(&self, ty: Type) -> Vec<&str> {
        let options = LookupOptions::new(Case::Sensitive, None);
        let members = self.lookup_order(ty).filter_map(|owner| self.def_of(owner)).flat_map(|def| self.members(def));
        members
            .filter(|&&member| self.is_candidate(member, ty, &options))
            .map(|&member| self.text(self.header(member).name))
            .collect()
    }

    /// The extension methods of a type, or of the accessible types in a namespace, whatever their own access.
    pub fn extension_methods(&self, container: Container, name: Name, case: Case) -> Vec<Method> {
        let namespace = match container {
            Container::Namespace(namespace) => namespace,
            Container::Type(def) => {
                let methods = self.members_named(def, name, case).filter_map(|id| self.self_member(id).as_method());
                return methods.filter(|method| self.is_extension(method.def)).collect();
            }
        };
        self.extensions_in(namespace)
            .get(&name.folded())
            .into_iter()
            .flatten()
            .copied()
            .filter(|method| self[method.def].name.matches(name, case))
            .collect()
    }

    /// Whether the accessible types of a namespace have any extension method.
    pub fn has_extensions(&self, namespace: NamespaceId) -> bool {
        !self.extensions_in(namespace).is_empty()
    }

    fn extensions_in(&self, namespace: NamespaceId) -> &NameTable<Method> {
        self.namespace(namespace).extensions.get_or_init(|| {
            let source =
                self.source_types_in(namespace).iter().copied().filter(|&def| self[def].kind == TypeDefKind::Class);
            let mut table = NameTable::default();
            for def in source.chain(self.imported_types_marked(namespace, "ExtensionAttribute")) {
                for method in self.methods(def).filter(|&method| self.is_extension(method)) {
                    table.entry(self[method].name.folded()).or_default().push(Method::new(method, self.self_type(def)));
                }
            }
            table
        })
    }

    pub fn is_extension(&self, method: MethodId) -> bool {
        let def = &self[method];
        let is_marked = || {
            self.has_attribute(AttributeOwner::Method(method), "System.Runtime.CompilerServices", "ExtensionAttribute")
        };
        def.flags.is_static()
            && !def.params.is_empty()
            && (def.flags.contains(MemberFlags::EXTENSION) || (self.is_source(def.owner) && is_marked()))
    }
}
