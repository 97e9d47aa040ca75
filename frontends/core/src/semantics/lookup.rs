//! Finding members by name, with inheritance and hiding.

use smallvec::SmallVec;

use crate::symbols::NameTable;
use crate::{
    AttributeOwner, Case, Compilation, Container, Member, MemberFlags, MemberId, Method, MethodId, MethodKind, Name,
    Param, Type, TypeDefId, TypeDefKind, TypeKind,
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
        let mut lookup = Lookup::default();
        for owner in self.lookup_order(ty) {
            let Some(def) = self.def_of(owner) else { continue };
            let nearer = lookup.members.len();
            for id in declared(def, owner) {
                let member = Member::new(id, owner);
                if !self.is_accessible(id, options.within, options.through) {
                    lookup.inaccessible.get_or_insert(member);
                } else if !lookup.members[..nearer].iter().any(|&derived| self.hides(derived, member, options)) {
                    lookup.members.push(member);
                }
            }
            if !self.is_interface(owner) && lookup.members.last().is_some_and(|&last| !self.is_overloadable(last)) {
                break;
            }
        }
        lookup
    }

    /// The types whose members a type has, each before its bases.
    fn lookup_order(&self, ty: Type) -> SmallVec<[Type; 8]> {
        let mut order = SmallVec::new();
        self.base_chain(ty).for_each(|base| order.push(base));
        if self.is_interface(ty) || self.is_type_param(ty) {
            order.retain(|base: &mut Type| *base != Type::OBJECT);
            let classes = order.len();
            let is_exposed = |&interface: &Type| self.is_interface(ty) || self.exposes(ty, interface);
            order.extend(self.all_interfaces(ty).iter().copied().filter(is_exposed));
            order[classes..].sort_by_key(|&interface| std::cmp::Reverse(self.all_interfaces(interface).len()));
            order.push(Type::OBJECT);
        }
        order
    }

    /// A type parameter has the members of its interface constraints, but not of what its class constraint implements.
    fn exposes(&self, ty: Type, interface: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Param(param) => self.constraints(param).types.iter().any(|&bound| self.exposes(bound, interface)),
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
        (flags.contains(MemberFlags::HIDE_BY_NAME) && !flags.contains(MemberFlags::OVERRIDE))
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
        let members =
            self.lookup_order(ty).into_iter().filter_map(|owner| self.def_of(owner)).flat_map(|def| self.members(def));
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
        let table = self.namespace(namespace).extensions.get_or_init(|| {
            let source =
                self.source_types_in(namespace).iter().copied().filter(|&def| self[def].kind == TypeDefKind::Class);
            let mut table = NameTable::default();
            for def in source.chain(self.imported_types_marked(namespace, "ExtensionAttribute")) {
                for method in self.methods(def).filter(|&method| self.is_extension(method)) {
                    table.entry(self[method].name.folded()).or_default().push(Method::new(method, self.self_type(def)));
                }
            }
            table
        });
        table
            .get(&name.folded())
            .into_iter()
            .flatten()
            .copied()
            .filter(|method| self[method.def].name.matches(name, case))
            .collect()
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
