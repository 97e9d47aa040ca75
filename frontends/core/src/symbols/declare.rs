//! Adding symbols, and reading the parts of them that are completed on demand.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashSet;

use super::*;
use crate::Problem;

static NO_BASES: Bases = Bases { class: None, interfaces: Vec::new(), underlying: None, spans: Vec::new() };
static NO_CONSTRAINTS: Constraints =
    Constraints { reference_type: false, value_type: false, constructor: false, types: Vec::new() };

impl TypeEntry {
    fn new(def: TypeDef) -> TypeEntry {
        TypeEntry {
            def,
            self_type: OnceLock::new(),
            bases: OnceLock::new(),
            resolving_bases: AtomicBool::new(false),
            is_inherited: AtomicBool::new(false),
            nested: OnceLock::new(),
            members: OnceLock::new(),
            slots: OnceLock::new(),
            is_marked_obsolete: OnceLock::new(),
        }
    }
}

impl Compilation<'_> {
    /// Declares a type in source. Partial declarations are merged by the language first.
    pub fn declare_type(&mut self, def: TypeDef) -> TypeDefId {
        let (container, name) = (def.container, def.name);
        let id = match self.vacant_special(&def) {
            Some(id) => self.define_special(id, def),
            None => self.add_type(def),
        };
        self.symbols.source_types.push(id);
        match container {
            Container::Namespace(namespace) => self.symbols.namespaces[namespace.0 as usize].source.add(name, id),
            Container::Type(outer) => {
                let nested = &mut self.symbols.entry_mut(outer).expect("the enclosing type is declared").nested;
                let mut table = nested.take().flatten().unwrap_or_default();
                table.add(name, id);
                *nested = Some(table).into();
            }
        }
        id
    }

    /// The fixed id that a definition should take, if no reference has supplied it.
    fn vacant_special(&self, def: &TypeDef) -> Option<TypeDefId> {
        let Container::Namespace(namespace) = def.container else { return None };
        let key = (self.namespace_name(namespace), self.text(def.name), def.arity);
        let index = SPECIAL_TYPES.iter().position(|&special| special == key)?;
        self.symbols.special[index].get().is_none().then_some(TypeDefId(index as u32))
    }

    pub(crate) fn define_special(&self, id: TypeDefId, def: TypeDef) -> TypeDefId {
        self.symbols.special[id.0 as usize].get_or_init(|| TypeEntry::new(def));
        id
    }

    /// Gives the special types that nothing defines a placeholder.
    pub(crate) fn complete_special_types(&self) {
        for (index, &(namespace, name, arity)) in SPECIAL_TYPES.iter().enumerate() {
            self.symbols.special[index]
                .get_or_init(|| TypeEntry::new(self.missing_def(namespace, name, arity, "mscorlib")));
        }
    }

    /// Stands for a type that is defined nowhere. Its name is the full one, as its namespace may not exist.
    pub(crate) fn missing_def(&self, namespace: &str, name: &str, arity: u16, assembly: &str) -> TypeDef {
        let param = |index| GenericParam {
            name: Name::EMPTY,
            index,
            of_method: false,
            variance: Variance::Invariant,
            span: Span::NONE,
        };
        TypeDef {
            name: if namespace.is_empty() { self.name(name) } else { self.name(&format!("{namespace}.{name}")) },
            container: Container::Namespace(NamespaceId::GLOBAL),
            kind: TypeDefKind::Class,
            access: Access::Public,
            flags: TypeFlags::empty(),
            generic_params: (0..arity).map(|index| self.add_generic_param(param(index))).collect(),
            arity,
            span: Span::NONE,
            origin: Origin::Missing { assembly: self.name(assembly) },
        }
    }

    /// Adds a type that no name finds, such as a closure class.
    pub fn add_type(&self, def: TypeDef) -> TypeDefId {
        TypeDefId((self.symbols.type_defs.push(TypeEntry::new(def)) + SPECIAL_TYPES.len()) as u32)
    }

    pub fn add_generic_param(&self, param: GenericParam) -> GenericParamId {
        GenericParamId(self.symbols.generic_params.push((param, OnceLock::new())) as u32)
    }

    pub fn add_field(&self, def: FieldDef) -> FieldId {
        FieldId(self.symbols.fields.push(def) as u32)
    }

    pub fn add_method(&self, def: MethodDef) -> MethodId {
        MethodId(self.symbols.methods.push(def) as u32)
    }

    pub fn add_property(&self, def: PropertyDef) -> PropertyId {
        PropertyId(self.symbols.properties.push(def) as u32)
    }

    pub fn add_event(&self, def: EventDef) -> EventId {
        EventId(self.symbols.events.push(def) as u32)
    }

    /// Says that `body` implements the interface method `declaration`.
    pub fn add_explicit_implementation(&self, body: MethodId, declaration: Method) {
        self.symbols.explicit_implementations.entry(body).or_default().push(declaration);
    }

    /// Every type in source, nested ones too, in the order of declaration.
    pub fn source_types(&self) -> &[TypeDefId] {
        &self.symbols.source_types
    }

    /// Sets the bases of a synthesized type.
    pub fn set_bases(&self, def: TypeDefId, bases: Bases) {
        self.symbols.entry(def).bases.get_or_init(|| self.with_default_bases(def, bases));
    }

    #[inline]
    pub fn bases(&self, def: TypeDefId) -> &Bases {
        self.known_bases(def).unwrap_or_else(|| self.resolve_bases(def))
    }

    #[inline]
    pub(crate) fn known_bases(&self, def: TypeDefId) -> Option<&Bases> {
        self.symbols.entry(def).bases.get()
    }

    fn resolve_bases(&self, def: TypeDefId) -> &Bases {
        let entry = self.symbols.entry(def);
        match entry.def.origin {
            Origin::Imported { .. } => entry.bases.get_or_init(|| self.import_bases(def)),
            Origin::Source { language, key } if !entry.resolving_bases.swap(true, Ordering::Relaxed) => {
                let written = self.may_recurse(entry.def.span).then(|| self.front_end(language).bases(self, def, key));
                let bases = self.without_cycles(def, written.unwrap_or_default());
                entry.bases.get_or_init(|| self.with_default_bases(def, bases))
            }
            _ => &NO_BASES,
        }
    }

    fn with_default_bases(&self, def: TypeDefId, mut bases: Bases) -> Bases {
        let kind = self[def].kind;
        bases.class = bases.class.or(match kind {
            TypeDefKind::Class if def != TypeDefId::OBJECT => Some(Type::OBJECT),
            TypeDefKind::Class | TypeDefKind::Interface => None,
            TypeDefKind::Struct => Some(Type::VALUE_TYPE),
            TypeDefKind::Enum => Some(Type::ENUM),
            TypeDefKind::Delegate => Some(Type::MULTICAST_DELEGATE),
        });
        if kind == TypeDefKind::Enum {
            bases.underlying = bases.underlying.filter(|&ty| ty != Type::ERROR).or(Some(Type::I32));
        }
        bases
    }

    /// Reports and drops the bases that lead back to `def`. The last type of a cycle to get its bases sees it whole.
    fn without_cycles(&self, def: TypeDefId, mut bases: Bases) -> Bases {
        for base in bases.class.iter().chain(&bases.interfaces).filter_map(|&ty| self.def_of(ty)) {
            self.symbols.entry(base).is_inherited.store(true, Ordering::Relaxed);
        }
        if !self.symbols.entry(def).is_inherited.load(Ordering::Relaxed) && self.nested_table(def).is_none() {
            return bases;
        }
        let written = bases.clone();
        let is_sound = |&ty: &Type, problem| {
            let Some(base) = self.def_of(ty).filter(|&base| self.depends_on(base, def)) else { return true };
            self.report_problem(
                problem,
                written.span_of(ty).or(self[def].span),
                &[&self.full_name(def), &self.full_name(base)],
            );
            false
        };
        bases.class =
            bases.class.filter(|base| is_sound(base, Problem::CircularBase)).or(bases.class.and(Some(Type::ERROR)));
        if self[def].kind == TypeDefKind::Interface {
            bases.interfaces.retain(|base| is_sound(base, Problem::CircularInterface));
        }
        bases
    }

    fn depends_on(&self, start: TypeDefId, target: TypeDefId) -> bool {
        let (mut pending, mut seen) = (vec![start], FxHashSet::default());
        while let Some(def) = pending.pop() {
            if self.is_source(def) && seen.insert(def) {
                let bases = self.known_bases(def).unwrap_or(&NO_BASES);
                let is_interface = self[def].kind == TypeDefKind::Interface;
                let inherited = if is_interface { bases.interfaces.as_slice() } else { bases.class.as_slice() };
                pending.extend(inherited.iter().filter_map(|&ty| self.def_of(ty)).chain(self[def].enclosing()));
            }
        }
        seen.contains(&target)
    }

    /// Sets a parameter's constraints. One that leads back to the parameter is reported and dropped.
    pub fn set_constraints(&self, param: GenericParamId, mut constraints: Constraints) {
        constraints.types.retain(|&ty| {
            let is_circular = self.is_known_to_derive(ty, param);
            if is_circular && !self[param].span.is_none() {
                self.report_problem(Problem::CircularConstraint, self[param].span, &[self.text(self[param].name)]);
            }
            !is_circular
        });
        self.symbols.generic_params[param.0 as usize].1.get_or_init(|| constraints);
    }

    /// Whether `ty` is `param`, or leads to it by the constraints set so far. The last of a cycle sees it whole.
    fn is_known_to_derive(&self, ty: Type, param: GenericParamId) -> bool {
        let TypeKind::Param(start) = self.kind(ty) else { return false };
        let known = |id: GenericParamId| self.symbols.generic_params[id.0 as usize].1.get().unwrap_or(&NO_CONSTRAINTS);
        start == param || self.gather_bounds(start, known).contains(&self.param_type(param))
    }

    /// A parameter's constraint types, and those of the parameters among them, each once.
    pub(crate) fn all_bounds(&self, param: GenericParamId) -> Cow<'_, [Type]> {
        self.gather_bounds(param, |id| self.constraints(id))
    }

    fn gather_bounds<'c>(
        &self,
        param: GenericParamId,
        of: impl Fn(GenericParamId) -> &'c Constraints,
    ) -> Cow<'c, [Type]> {
        let direct = of(param).types.as_slice();
        if !direct.iter().any(|&bound| self.is_type_param(bound)) {
            return Cow::Borrowed(direct);
        }
        let (mut all, mut seen, mut next) = (direct.to_vec(), direct.iter().copied().collect::<FxHashSet<_>>(), 0);
        while let Some(&bound) = all.get(next) {
            if let TypeKind::Param(other) = self.kind(bound) {
                all.extend(of(other).types.iter().copied().filter(|&ty| seen.insert(ty)));
            }
            next += 1;
        }
        Cow::Owned(all)
    }

    pub fn constraints(&self, param: GenericParamId) -> &Constraints {
        let cell = &self.symbols.generic_params[param.0 as usize].1;
        if cell.get().is_none() {
            self.import_constraints(param);
        }
        cell.get().unwrap_or(&NO_CONSTRAINTS)
    }

    /// Gives a type its members, accessors and backing fields included, in the order in which they are emitted.
    pub fn set_members(&self, def: TypeDefId, members: Vec<MemberId>) {
        self.symbols.entry(def).members.get_or_init(|| self.index_members(members));
    }

    fn index_members(&self, all: Vec<MemberId>) -> MemberTable {
        let mut by_name = NameTable::with_capacity_and_hasher(all.len(), FxBuildHasher);
        for &member in &all {
            let name = self.header(member).name;
            by_name.entry(name.folded()).or_default().push((name, member));
        }
        let is_indexer = |&member: &MemberId| {
            let flags = self.header(member).flags & (MemberFlags::DEFAULT | MemberFlags::EXPLICIT_IMPLEMENTATION);
            matches!(member, MemberId::Property(id) if flags == MemberFlags::DEFAULT && !self[id].params.is_empty())
        };
        let is_operator =
            |&member: &MemberId| matches!(member, MemberId::Method(id) if self[id].kind == MethodKind::Operator);
        let has_operators = all.iter().any(is_operator);
        MemberTable { indexers: all.iter().copied().filter(is_indexer).collect(), all, by_name, has_operators }
    }

    #[inline]
    fn member_table(&self, def: TypeDefId) -> Option<&MemberTable> {
        let entry = self.symbols.entry(def);
        match entry.def.origin {
            Origin::Imported { .. } => Some(entry.members.get_or_init(|| self.index_members(self.import_members(def)))),
            _ => entry.members.get(),
        }
    }

    /// The members that a type itself declares.
    pub fn members(&self, def: TypeDefId) -> &[MemberId] {
        self.member_table(def).map_or(&[], |table| &table.all)
    }

    /// The indexers or default properties among [`Self::members`].
    pub(crate) fn indexers(&self, def: TypeDefId) -> &[MemberId] {
        self.member_table(def).map_or(&[], |table| &table.indexers)
    }

    pub(crate) fn has_operators(&self, def: TypeDefId) -> bool {
        self.member_table(def).is_some_and(|table| table.has_operators)
    }

    /// The methods among [`Self::members`].
    pub fn methods(&self, def: TypeDefId) -> impl Iterator<Item = MethodId> {
        self.members(def).iter().filter_map(|member| if let MemberId::Method(id) = member { Some(*id) } else { None })
    }

    /// The fields among [`Self::members`].
    pub fn fields(&self, def: TypeDefId) -> impl Iterator<Item = FieldId> {
        self.members(def).iter().filter_map(|member| if let MemberId::Field(id) = member { Some(*id) } else { None })
    }

    /// The members of that name that a type itself declares, whatever their kind and access.
    #[inline]
    pub fn members_named(&self, def: TypeDefId, name: Name, case: Case) -> impl Iterator<Item = MemberId> {
        spelled_as(self.member_table(def).map(|table| &table.by_name), name, case)
    }

    /// A constant that `FrontEnd::evaluate` will be asked for. A cycle through it is reported at `span`.
    pub fn defer_constant(&self, language: LanguageId, key: u32, span: Span) -> ConstantId {
        self.add_constant(OnceLock::new(), Some((language, key, span)))
    }

    pub fn known_constant(&self, value: Constant) -> ConstantId {
        self.add_constant(OnceLock::from(Some(value)), None)
    }

    fn add_constant(&self, value: OnceLock<Option<Constant>>, deferred: Option<(LanguageId, u32, Span)>) -> ConstantId {
        ConstantId(
            self.symbols.constants.push(ConstantEntry { value, deferred, evaluating: AtomicBool::new(false) }) as u32
        )
    }

    /// A constant's value, or `None` if an error has been reported for it.
    pub fn constant(&self, id: ConstantId) -> Option<&Constant> {
        let entry = &self.symbols.constants[id.0 as usize];
        if let Some(value) = entry.value.get() {
            return value.as_ref();
        }
        let (language, key, span) = entry.deferred?;
        if entry.evaluating.swap(true, Ordering::Relaxed) {
            let text = self
                .sources
                .get(span.file.0 as usize)
                .and_then(|source| source.text.get(span.start as usize..span.end as usize));
            self.report_problem(Problem::CircularConstant, span, &[text.unwrap_or_default()]);
            return None;
        }
        let value = self.may_recurse(span).then(|| self.front_end(language).evaluate(self, key)).flatten();
        entry.value.get_or_init(|| value).as_ref()
    }

    /// Evaluates every deferred constant in source order, so that no two threads ever meet in one.
    pub(crate) fn evaluate_constants(&self) {
        let deferred =
            self.symbols.constants.iter().filter_map(|(index, entry)| Some((entry.deferred?.2, index as u32)));
        let mut pending: Vec<_> = deferred.collect();
        pending.sort_unstable();
        for (_, index) in pending {
            self.constant(ConstantId(index));
        }
    }
}
