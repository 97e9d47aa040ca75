//! Substitution, and the signatures of members of constructed types.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::{
    Compilation, Event, Field, FieldId, GenericParamId, Member, MemberId, Method, MethodId, Param, Property, Type,
    TypeKind,
};

impl Compilation<'_> {
    /// Replaces each of `params` by the argument at its position.
    pub fn substitute(&self, ty: Type, params: &[GenericParamId], arguments: &[Type]) -> Type {
        if arguments.is_empty() { ty } else { self.map_params(ty, &|param| argument_for(param, params, arguments)) }
    }

    /// A type from the declaration of `owner`, with `owner`'s arguments.
    pub fn substitute_in(&self, ty: Type, owner: Type) -> Type {
        if !self.is_open(ty) {
            return ty;
        }
        match self.kind(owner) {
            TypeKind::Named(def, arguments) if !arguments.is_empty() => {
                self.substitute(ty, &self[def].generic_params, self.types(arguments))
            }
            _ => ty,
        }
    }

    /// A type from the declaration of `method`, with its arguments and its owner's.
    pub fn substitute_for(&self, ty: Type, method: Method) -> Type {
        if method.type_args.is_empty() {
            return self.substitute_in(ty, method.owner);
        }
        let def = &self[method.def];
        self.map_params(ty, &|param| match self[param].of_method {
            true => argument_for(param, &def.generic_params, self.types(method.type_args)),
            false => argument_for(param, &self[def.owner].generic_params, self.type_args(method.owner)),
        })
    }

    /// Replaces the type parameters for which `replace` has an answer, all at once.
    pub fn map_params(&self, ty: Type, replace: &impl Fn(GenericParamId) -> Option<Type>) -> Type {
        match self.kind(ty) {
            _ if !self.is_open(ty) || self.is_too_large(ty) => ty,
            TypeKind::Param(param) => replace(param).unwrap_or(ty),
            TypeKind::Null | TypeKind::Error => ty,
            TypeKind::Named(def, arguments) => {
                let old = self.types(arguments);
                let new: SmallVec<[Type; 4]> = old.iter().map(|&argument| self.map_params(argument, replace)).collect();
                if *new == *old { ty } else { self.named(def, &new) }
            }
            TypeKind::Array(element, rank) => match self.map_params(element, replace) {
                same if same == element => ty,
                new => self.array(new, rank),
            },
            TypeKind::Pointer(pointee) => self.pointer(self.map_params(pointee, replace)),
        }
    }

    /// A method as its own body sees it.
    pub fn self_method(&self, def: MethodId) -> Method {
        let type_args = self.list(&self.param_type_list(&self[def].generic_params));
        Method { def, owner: self.self_type(self[def].owner), type_args }
    }

    /// A field as its own type sees it.
    pub fn self_field(&self, def: FieldId) -> Field {
        Field { def, owner: self.self_type(self[def].owner) }
    }

    /// A member as its own type sees it.
    pub fn self_member(&self, id: MemberId) -> Member {
        Member::new(id, self.self_type(self.header(id).owner))
    }

    pub fn field_type(&self, field: Field) -> Type {
        self.substitute_in(self[field.def].ty, field.owner)
    }

    pub fn property_type(&self, property: Property) -> Type {
        self.substitute_in(self[property.def].ty, property.owner)
    }

    pub fn event_type(&self, event: Event) -> Type {
        self.substitute_in(self[event.def].ty, event.owner)
    }

    pub fn return_type(&self, method: Method) -> Type {
        self.substitute_for(self[method.def].ret.ty, method)
    }

    pub fn param_types(&self, method: Method) -> SmallVec<[Type; 4]> {
        self[method.def].params.iter().map(|param| self.substitute_for(param.ty, method)).collect()
    }

    /// The type of a field, property or event, or what a method returns.
    pub fn member_type(&self, member: Member) -> Type {
        match member {
            Member::Field(field) => self.field_type(field),
            Member::Method(method) => self.return_type(method),
            Member::Property(property) => self.property_type(property),
            Member::Event(event) => self.event_type(event),
        }
    }

    /// The parameters of a method or property as declared, without substitution.
    #[inline]
    pub fn params_of(&self, member: Member) -> &[Param] {
        match member {
            Member::Method(method) => &self[method.def].params,
            Member::Property(property) => &self[property.def].params,
            Member::Field(_) | Member::Event(_) => &[],
        }
    }

    /// A method itself, or the accessors of a property or event, each kind at a fixed position.
    pub fn methods_of(&self, member: Member) -> [Option<Method>; 2] {
        let ids = match member {
            Member::Method(method) => [Some(method.def), None],
            Member::Property(property) => [self[property.def].getter, self[property.def].setter],
            Member::Event(event) => [Some(self[event.def].adder), Some(self[event.def].remover)],
            Member::Field(_) => [None, None],
        };
        ids.map(|id| Some(Method::new(id?, member.owner())))
    }

    pub fn member_param_type(&self, member: Member, index: usize) -> Type {
        self.substitute_member(self.params_of(member)[index].ty, member)
    }

    pub(crate) fn substitute_member(&self, ty: Type, member: Member) -> Type {
        match member {
            Member::Method(method) => self.substitute_for(ty, method),
            _ => self.substitute_in(ty, member.owner()),
        }
    }

    #[inline]
    pub(crate) fn generic_params_of(&self, member: Member) -> &[GenericParamId] {
        member.as_method().map_or(&[], |method| &self[method.def].generic_params)
    }

    /// `member`, with the type parameters of `like` as its type arguments, so that their signatures can be compared.
    pub(crate) fn aligned_with(&self, member: Member, like: Member) -> Member {
        match (member, like) {
            (Member::Method(method), Member::Method(like)) if !self[like.def].generic_params.is_empty() => {
                let own = || self.list(&self.param_type_list(&self[like.def].generic_params));
                Member::Method(method.with_type_args(if like.type_args.is_empty() { own() } else { like.type_args }))
            }
            _ => member,
        }
    }

    /// Whether two members are of one kind and agree in arity and parameters. `ref` and `out` count as the same.
    pub fn same_signature(&self, a: Member, b: Member) -> bool {
        let (a_params, b_params) = (self.params_of(a), self.params_of(b));
        let is_vararg = |member: Member| self.header(member.id()).flags.contains(crate::MemberFlags::VARARG);
        if std::mem::discriminant(&a) != std::mem::discriminant(&b)
            || a_params.len() != b_params.len()
            || self.generic_params_of(a).len() != self.generic_params_of(b).len()
        {
            return false;
        }
        let b = self.aligned_with(b, a);
        let same = |(x, y): (&Param, &Param)| {
            x.ref_kind.is_ref() == y.ref_kind.is_ref()
                && self.substitute_member(x.ty, a) == self.substitute_member(y.ty, b)
        };
        a_params.iter().zip(b_params).all(same) && is_vararg(a) == is_vararg(b)
    }

    /// Equal for members with the same signature, whatever their own type parameters are called.
    pub(crate) fn signature_hash(&self, member: Member) -> u64 {
        let mut hasher = FxHasher::default();
        let erased = |param: GenericParamId| self[param].of_method.then_some(Type::OBJECT);
        for param in self.params_of(member) {
            self.map_params(self.substitute_in(param.ty, member.owner()), &erased).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether two members with the same signature also agree on `ref` and `out`.
    pub(crate) fn same_ref_kinds(&self, a: Member, b: Member) -> bool {
        self.params_of(a).iter().zip(self.params_of(b)).all(|(x, y)| x.ref_kind == y.ref_kind)
    }

    /// Whether two members with the same signature also have the same type.
    pub(crate) fn same_result(&self, a: Member, b: Member) -> bool {
        let returns_ref =
            |member: Member| member.as_method().is_some_and(|method| self[method.def].ret.ref_kind.is_ref());
        let (a_type, b_type) = (self.member_type(a), self.member_type(self.aligned_with(b, a)));
        (a_type == b_type || self.contains_error(a_type) || self.contains_error(b_type))
            && returns_ref(a) == returns_ref(b)
    }
}

fn argument_for(param: GenericParamId, params: &[GenericParamId], arguments: &[Type]) -> Option<Type> {
    arguments.get(params.iter().position(|&candidate| candidate == param)?).copied()
}
