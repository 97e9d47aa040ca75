//! Declaring members, and completing them in `FrontEnd::infer_signatures`. `Type::ERROR` is a type not written.

use crate::*;

impl Compilation<'_> {
    /// Adds a read-only property, with the name and the modifiers of the method that becomes its getter.
    pub fn add_read_only_property(&self, method: MethodDef) -> PropertyId {
        let (MethodDef { name, owner, access, flags, span, .. }, ty) = (method.clone(), method.ret.ty);
        let getter =
            MethodDef { name: self.name(&format!("get_{}", self.text(name))), kind: MethodKind::Accessor, ..method };
        let (getter, params) = (Some(self.add_method(getter)), Vec::new());
        self.add_property(PropertyDef { name, owner, access, flags, ty, params, getter, setter: None, span })
    }

    /// Adds overrides of `Equals` and `GetHashCode` that go by a class's read-only fields.
    pub fn add_structural_equality(&self, def: TypeDefId) -> [MemberId; 2] {
        let add = |name, params, result, body| {
            let method = MethodDef::new(self.name(name), def, Access::Public, MemberFlags::OVERRIDE, self[def].span);
            let (ret, implementation) = (Param::returning(result), Implementation::Synthesized(body));
            MemberId::Method(self.add_method(MethodDef { params, ret, implementation, ..method }))
        };
        [
            add("Equals", vec![Param::new(self.name("other"), Type::OBJECT)], Type::BOOL, Synthesized::AnonymousEquals),
            add("GetHashCode", Vec::new(), Type::I32, Synthesized::AnonymousHashCode),
        ]
    }

    /// A method itself, or a property's getter.
    pub fn code_of(&self, member: MemberId) -> Option<MethodId> {
        match member {
            MemberId::Method(method) => Some(method),
            MemberId::Property(property) => self[property].getter,
            MemberId::Field(_) | MemberId::Event(_) => None,
        }
    }

    /// The types of a member's parameters, and last of its result.
    pub fn signature_types(&self, member: MemberId) -> Vec<Type> {
        let member = self.self_member(member);
        self.params_of(member).iter().map(|param| param.ty).chain([self.member_type(member)]).collect()
    }

    /// Changes the [`Self::signature_types`] of a field, a method or a read-only property.
    pub fn set_signature_types(&mut self, member: MemberId, types: &[Type]) {
        if let Some(method) = self.code_of(member) {
            let MethodDef { params, ret, .. } = &mut self[method];
            params.iter_mut().chain([ret]).zip(types).for_each(|(param, &ty)| param.ty = ty);
        }
        match member {
            MemberId::Field(field) => self[field].ty = types[0],
            MemberId::Property(property) => self[property].ty = types[0],
            MemberId::Method(_) | MemberId::Event(_) => {}
        }
    }

    /// The members that a class inherits under the name of one of its own.
    pub fn inherited_namesakes(&self, member: MemberId) -> Vec<Member> {
        let MemberHeader { name, owner, .. } = self.header(member);
        let options = LookupOptions::new(self.dialect_of(owner).case, Some(owner));
        self.base_type(self.self_type(owner))
            .map_or(Vec::new(), |base| self.lookup_members(base, name, &options).members)
    }

    /// Gives an override the access and the types of the inherited member that agrees with the types that it writes.
    pub fn inherit_signature(&mut self, member: MemberId) {
        let written = self.signature_types(member);
        let agrees = |inherited: Member| {
            let method = Method::new(self.code_of(inherited.id())?, inherited.owner());
            let types = [&self.param_types(method)[..], &[self.return_type(method)]].concat();
            let is_alike = written.iter().zip(&types).all(|(&own, &ty)| own == ty || own == Type::ERROR);
            let def = &self[method.def];
            (is_alike && types.len() == written.len() && def.generic_params.is_empty())
                .then_some((def.access, def.owner, types))
        };
        let Some((access, owner, types)) = self.inherited_namesakes(member).into_iter().find_map(agrees) else {
            return;
        };
        let access = self.inherited_access(access, owner);
        self.set_signature_types(member, &types);
        if let Some(own) = self.code_of(member) {
            self[own].access = access;
        }
        if let MemberId::Property(property) = member {
            self[property].access = access;
        }
    }
}
