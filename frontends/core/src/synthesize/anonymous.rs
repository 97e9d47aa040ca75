//! Anonymous types and delegates. Each shape is one generic type, named after the shape so that the output does not
//! depend on which thread met it first.

use crate::*;

/// A property of an anonymous type.
#[derive(Clone, Copy, Debug)]
pub struct AnonymousMember {
    pub name: Name,
    pub ty: Type,
    /// Takes part in `Equals` and `GetHashCode`, and cannot be changed.
    pub is_key: bool,
}

impl Compilation<'_> {
    /// The anonymous type with these properties. Its one constructor takes them in order.
    pub fn anonymous_type(&self, members: &[AnonymousMember]) -> Type {
        let shape =
            |member: &AnonymousMember| format!("<{}>{}", self.text(member.name), if member.is_key { "" } else { "m" });
        let name = format!("<>AnonymousType{}", members.iter().map(shape).collect::<String>());
        let def = self.anonymous_def(name, TypeDefKind::Class, members.len(), |def, types| {
            self.anonymous_members(def, members, types)
        });
        self.named(def, &members.iter().map(|member| member.ty).collect::<Vec<_>>())
    }

    /// A delegate type with this signature, for a lambda that has no other.
    pub fn anonymous_delegate(&self, params: &[Param], ret: &Param) -> Type {
        let returns = ret.ty != Type::VOID;
        let shape =
            |param: &Param| format!("<{}>{}", self.text(param.name), if param.ref_kind.is_ref() { "r" } else { "" });
        let name = format!(
            "<>Anonymous{}{}",
            if returns { "Function" } else { "Sub" },
            params.iter().map(shape).collect::<String>()
        );
        let def = self.anonymous_def(name, TypeDefKind::Delegate, params.len() + usize::from(returns), |def, types| {
            let generic = params
                .iter()
                .zip(types)
                .map(|(param, &ty)| Param { ref_kind: param.ref_kind, ..Param::new(param.name, ty) });
            self.delegate_members(
                def,
                generic.collect(),
                Param::returning(types.get(params.len()).copied().unwrap_or(Type::VOID)),
            )
        });
        self.named(def, &params.iter().chain(returns.then_some(ret)).map(|param| param.ty).collect::<Vec<_>>())
    }

    fn anonymous_def(
        &self,
        name: String,
        kind: TypeDefKind,
        arity: usize,
        members: impl FnOnce(TypeDefId, &[Type]) -> Vec<MemberId>,
    ) -> TypeDefId {
        // The modules of one assembly must not define the same name.
        let name = if self.options.target == Target::Module {
            format!("{name}<{}>", self.options.assembly_name().replace('.', "_"))
        } else {
            name
        };
        let interned = self.name(&name);
        *self.symbols.anonymous.entry(name).or_insert_with(|| {
            let param = |index| {
                let name = self.name(&format!("T{index}"));
                self.add_generic_param(GenericParam {
                    name,
                    index,
                    of_method: false,
                    variance: Variance::Invariant,
                    span: Span::NONE,
                })
            };
            let def = self.add_type(TypeDef {
                name: interned,
                container: Container::Namespace(NamespaceId::GLOBAL),
                kind,
                access: Access::Internal,
                flags: TypeFlags::SEALED | TypeFlags::COMPILER_GENERATED | TypeFlags::BEFORE_FIELD_INIT,
                generic_params: (0..arity as u16).map(param).collect(),
                arity: arity as u16,
                span: Span::NONE,
                origin: Origin::Synthesized,
            });
            self.set_bases(def, Bases::default());
            self.set_members(def, members(def, self.type_args(self.self_type(def))));
            def
        })
    }

    fn anonymous_members(&self, owner: TypeDefId, members: &[AnonymousMember], types: &[Type]) -> Vec<MemberId> {
        let method = |name: &str, flags, params, ret, body| {
            let def = MethodDef::new(self.name(name), owner, Access::Public, flags, Span::NONE);
            MethodDef { params, ret: Param::returning(ret), implementation: Implementation::Synthesized(body), ..def }
        };
        let plain = MemberFlags::empty();
        let mut all = Vec::new();
        for (member, &ty) in members.iter().zip(types) {
            let text = self.text(member.name);
            let flags = MemberFlags::COMPILER_GENERATED | if member.is_key { MemberFlags::READ_ONLY } else { plain };
            let field = self.add_field(FieldDef::new(
                self.name(&format!("<{text}>")),
                owner,
                Access::Private,
                flags,
                ty,
                Span::NONE,
            ));
            let accessor = |def| self.add_method(MethodDef { kind: MethodKind::Accessor, ..def });
            let getter = accessor(method(&format!("get_{text}"), plain, Vec::new(), ty, Synthesized::GetField(field)));
            let value = vec![Param::new(self.name("value"), ty)];
            let setter = (!member.is_key).then(|| {
                accessor(method(&format!("set_{text}"), plain, value, Type::VOID, Synthesized::SetField(field)))
            });
            let (name, access, span) = (member.name, Access::Public, Span::NONE);
            let property = PropertyDef {
                name,
                owner,
                access,
                flags: plain,
                ty,
                params: Vec::new(),
                getter: Some(getter),
                setter,
                span,
            };
            all.extend([
                MemberId::Field(field),
                MemberId::Method(getter),
                MemberId::Property(self.add_property(property)),
            ]);
            all.extend(setter.map(MemberId::Method));
        }
        let params = members.iter().zip(types).map(|(member, &ty)| Param::new(member.name, ty)).collect();
        // Hidden from lookup, which then finds a property of the same name, or else the method of `Object`.
        let overriding = MemberFlags::OVERRIDE | MemberFlags::COMPILER_GENERATED;
        let mut methods = vec![
            method(".ctor", plain, params, Type::VOID, Synthesized::InitializeFields),
            method("ToString", overriding, Vec::new(), Type::STRING, Synthesized::AnonymousToString),
        ];
        if members.is_empty() || members.iter().any(|member| member.is_key) {
            let other = vec![Param::new(self.name("value"), Type::OBJECT)];
            methods.push(method("Equals", overriding, other, Type::BOOL, Synthesized::AnonymousEquals));
            methods.push(method("GetHashCode", overriding, Vec::new(), Type::I32, Synthesized::AnonymousHashCode));
        }
        all.extend(methods.into_iter().map(|def| MemberId::Method(self.add_method(def))));
        all
    }

    /// The types to emit after all others: the anonymous ones, and the on-demand ones that are needed.
    pub fn late_types(&self) -> Vec<TypeDefId> {
        let mut anonymous: Vec<_> =
            self.symbols.anonymous.iter().map(|entry| (entry.key().clone(), *entry.value())).collect();
        anonymous.sort_by(|a, b| a.0.cmp(&b.0));
        let is_needed = |&def: &TypeDefId| {
            self[def].flags.contains(TypeFlags::ON_DEMAND)
                && self.front_end_of(def).is_some_and(|front| front.is_needed(self, def))
        };
        self.source_types().iter().copied().filter(is_needed).chain(anonymous.into_iter().map(|(_, def)| def)).collect()
    }

    /// Whether a method of a type that is emitted is emitted too.
    pub fn is_emitted(&self, method: MethodId) -> bool {
        let MethodDef { owner, flags, .. } = self[method];
        let on_demand = self.front_end_of(owner).filter(|_| self[owner].flags.contains(TypeFlags::ON_DEMAND));
        !flags.contains(MemberFlags::OMITTED) && on_demand.is_none_or(|front| front.is_method_needed(self, method))
    }

    pub(crate) fn front_end_of(&self, def: TypeDefId) -> Option<&dyn FrontEnd> {
        if let Origin::Source { language, .. } = self[def].origin { Some(self.front_end(language)) } else { None }
    }
}
