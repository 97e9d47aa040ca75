//! Which method implements each interface method (II.12.2), and the MethodImpl rows that say so.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::*;

/// What a type needs beyond its members for the runtime to fill its slots as the language means.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// Each body with the method that it implements or overrides.
    pub method_impls: Vec<(MethodId, Method)>,
    /// Further methods to emit, which forward to an inherited method that cannot fill a slot itself.
    pub bridges: Vec<MethodId>,
}

static NO_SLOTS: Slots = Slots { method_impls: Vec::new(), bridges: Vec::new() };

impl Compilation<'_> {
    pub fn slots(&self, def: TypeDefId) -> &Slots {
        self.symbols.entry(def).slots.get().unwrap_or(&NO_SLOTS)
    }

    /// Whether a method implements an interface method, and so must be virtual in metadata.
    pub fn implements_interface(&self, method: MethodId) -> bool {
        self.symbols.implementers.contains(&method) || self.symbols.explicit_implementations.contains_key(&method)
    }
}

/// What a search up the base classes found for an interface member.
enum Implementer {
    /// A base class has already mapped it.
    Inherited,
    Member(Member),
    /// Nothing, but perhaps a member that nearly does.
    Missing(Option<(Problem, Member)>),
}

impl Checker<'_> {
    pub(super) fn map_interfaces(&self) -> Slots {
        let c = self.c;
        let (mut slots, mut explicit) = (Slots::default(), FxHashSet::default());
        for id in c.methods(self.def) {
            for &declaration in c.symbols.explicit_implementations.get(&id).as_deref().into_iter().flatten() {
                let declaration = Method::new(declaration.def, declaration.owner);
                if !explicit.insert(declaration) {
                    self.report(
                        Problem::ImplementedTwice,
                        c[id].span,
                        &["", &self.show_member(Member::Method(declaration))],
                    );
                }
                slots.method_impls.push((id, declaration));
            }
            // The runtime matches overrides by exact name, where a language may ignore case.
            if let Some(Member::Method(base)) = c.overridden(c.self_member(MemberId::Method(id)))
                && c[base.def].name != c[id].name
            {
                slots.method_impls.push((id, base));
            }
        }
        if c[self.def].kind != TypeDefKind::Interface && !self.has_damaged_base() {
            for interface in c.emitted_interfaces(self.def) {
                let members = c.def_of(interface).map_or(&[][..], |def| c.members(def)).iter();
                for &id in
                    members.filter(|&&id| !self.is_accessor(id) && c.header(id).flags.contains(MemberFlags::ABSTRACT))
                {
                    self.map_member(Member::new(id, interface), &explicit, &mut slots);
                }
            }
        }
        slots
    }

    fn map_member(&self, required: Member, explicit: &FxHashSet<Method>, slots: &mut Slots) {
        let c = self.c;

        let open = c.methods_of(required).map(|method| method.filter(|method| !explicit.contains(method)));
        if open == [None, None] {
            return;
        }
        let missing = |problem, member: Member, near: Option<Member>| {
            let near = near.map(|near| self.show_member(near)).unwrap_or_default();
            let lists_it = |&&(base, _): &&(Type, Span)| c.is_interface(base) && c.is_subtype(base, required.owner());
            let span = c.bases(self.def).spans.iter().find(lists_it).map_or(Span::NONE, |&(_, span)| span);
            self.report(problem, span, &[&self.show(self.ty), &self.show_member(member), &near]);
        };
        let found = match self.find_implementer(required) {
            Implementer::Inherited => return,
            Implementer::Member(found) => found,
            Implementer::Missing(Some((problem, near))) => return missing(problem, required, Some(near)),
            Implementer::Missing(None) => return missing(Problem::InterfaceUnimplemented, required, None),
        };
        let bodies = found.as_property().map_or_else(|| c.methods_of(found), |property| c.accessors(property).into());
        for (declaration, body) in open.into_iter().zip(bodies) {
            let Some(declaration) = declaration else { continue };
            match body {
                Some(body) if c[body.def].access != Access::Public => {
                    missing(Problem::ImplementationNotPublic, required, Some(Member::Method(body)))
                }
                Some(body) if !self.same_constraints(body, declaration) => {
                    missing(Problem::ImplementationConstraintsDiffer, required, Some(found))
                }
                Some(body) => self.connect(declaration, body, slots),
                None => missing(Problem::InterfaceUnimplemented, Member::Method(declaration), None),
            }
        }
    }

    fn find_implementer(&self, required: Member) -> Implementer {
        let c = self.c;
        let mut near = None;
        for owner in c.base_chain(self.ty) {
            let Some(def) = c.def_of(owner) else { continue };
            let lists_interface = || {
                c.emitted_interfaces(def).iter().any(|&interface| c.substitute_in(interface, owner) == required.owner())
            };
            if owner != self.ty && lists_interface() {
                return Implementer::Inherited;
            }
            for candidate in
                self.namesakes(required, owner).into_iter().filter(|_| self.dialect.implicit_implementations)
            {
                let header = c.header(candidate.id());
                let problem = match () {
                    _ if self.is_damaged(candidate) || self.is_damaged(required) => return Implementer::Inherited,
                    _ if !c.same_signature(required, candidate) || !c.same_ref_kinds(required, candidate) => continue,
                    _ if header.flags.is_static() => Problem::ImplementationIsStatic,
                    _ if header.access != Access::Public => Problem::ImplementationNotPublic,
                    _ if !c.same_result(required, candidate) => Problem::ImplementationReturnDiffers,
                    _ => return Implementer::Member(candidate),
                };
                near = near.or(Some((problem, candidate)));
            }
        }
        Implementer::Missing(near)
    }

    /// The members of `owner` that go by the same name; all indexers do.
    fn namesakes(&self, required: Member, owner: Type) -> Vec<Member> {
        let c = self.c;
        let Some(def) = c.def_of(owner) else { return Vec::new() };
        match c.indexers(c.header(required.id()).owner).contains(&required.id()) {
            true => c.indexers(def).iter().map(|&id| Member::new(id, owner)).collect(),
            false => c
                .members_named(def, c.header(required.id()).name, self.dialect.case)
                .map(|id| Member::new(id, owner))
                .collect(),
        }
    }

    fn same_constraints(&self, body: Method, declaration: Method) -> bool {
        let c = self.c;
        let type_args = c.self_method(body.def).type_args;
        let bounds = |param, method: Method| {
            let types = c
                .constraints(param)
                .types
                .iter()
                .map(|&bound| c.substitute_for(bound, method.with_type_args(type_args)));
            types.filter(|&bound| bound != Type::OBJECT).collect::<FxHashSet<_>>()
        };
        let special = |param| {
            [c.constraints(param).reference_type, c.constraints(param).value_type, c.constraints(param).constructor]
        };
        let mut pairs = c[body.def].generic_params.iter().zip(&c[declaration.def].generic_params);
        pairs.all(|(&own, &required)| {
            special(own) == special(required) && bounds(own, body) == bounds(required, declaration)
        })
    }

    /// Makes `body` fill the slot of `declaration`: by name where the runtime can, else through a row or a bridge.
    fn connect(&self, declaration: Method, body: Method, slots: &mut Slots) {
        let c = self.c;
        let (own, required) = (&c[body.def], &c[declaration.def]);
        let same_modifiers = own
            .params
            .iter()
            .chain([&own.ret])
            .zip(required.params.iter().chain([&required.ret]))
            .all(|(a, b)| a.modifiers == b.modifiers);
        let can_be_virtual = own.flags.is_virtual() || c.is_source(own.owner);
        // Runtimes disagree on which inherited method a name finds when several classes declare one, or when a base
        // class has filled the slot already.
        let is_contested = || {
            let like = Member::Method(declaration);
            let namesakes =
                c.base_chain(self.ty).flat_map(|owner| c.declared_like(owner, own.name, like, Case::Sensitive));
            namesakes.count() > 1
                || c.base_type(self.ty).is_some_and(|base| c.all_interfaces(base).contains(&declaration.owner))
        };
        if same_modifiers && can_be_virtual && (own.owner == self.def || (own.name == required.name && !is_contested()))
        {
            c.symbols.implementers.insert(body.def);
            if own.name != required.name {
                slots.method_impls.push((body.def, declaration));
            }
        } else {
            let bridge = self.add_bridge(declaration, body);
            slots.bridges.push(bridge);
            slots.method_impls.push((bridge, declaration));
        }
    }

    fn add_bridge(&self, declaration: Method, body: Method) -> MethodId {
        let c = self.c;
        let required = &c[declaration.def];
        let generic_params: Vec<_> =
            required.generic_params.iter().map(|&param| c.add_generic_param(c[param].clone())).collect();
        let type_args = c.list(&c.param_type_list(&generic_params));
        let substitute = |ty| c.substitute_for(ty, declaration.with_type_args(type_args));
        for (&param, &original) in generic_params.iter().zip(&required.generic_params) {
            let constraints = c.constraints(original);
            c.set_constraints(
                param,
                Constraints { types: constraints.types.iter().copied().map(substitute).collect(), ..*constraints },
            );
        }
        let param = |param: &Param| Param { ty: substitute(param.ty), default: None, ..param.clone() };
        let name = c.name(&format!("{}.{}", self.show(declaration.owner), c.text(required.name)));
        let bridge = c.add_method(MethodDef {
            generic_params,
            params: required.params.iter().map(param).collect(),
            ret: param(&required.ret),
            implementation: Implementation::Synthesized(Synthesized::Forward(body.with_type_args(type_args))),
            ..MethodDef::new(name, self.def, Access::Private, MemberFlags::EXPLICIT_IMPLEMENTATION, Span::NONE)
        });
        c.symbols.implementers.insert(bridge);
        bridge
    }
}
