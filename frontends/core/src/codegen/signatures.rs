//! Types and members as signatures.

use ferrule_metadata::{ArrayShape, CallKind, MethodSig, Primitive, TypeSig};

use super::Writer;
use super::references::Slot;
use crate::lower::library_type;
use crate::{
    Compilation, FieldId, GenericParamId, Member, MemberFlags, MethodId, Modifier, Param, Problem, PropertyId, Span,
    Type, TypeDefId, TypeKind, TypeList,
};

/// Numbers generic parameters for the definition that is being encoded.
///
/// Classes and methods made by lowering reuse the parameters of the method that they came from, at other positions.
/// The default scope, which all others share, gives each parameter the number that it was declared with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    of_type: TypeList,
    of_method: TypeList,
}

impl Scope {
    pub const DEFAULT: Scope = Scope { of_type: TypeList::EMPTY, of_method: TypeList::EMPTY };

    pub fn of_type(c: &Compilation, def: TypeDefId) -> Scope {
        Scope { of_type: moved_params(c, &c[def].generic_params, false), ..Scope::DEFAULT }
    }

    pub fn of_method(c: &Compilation, method: MethodId) -> Scope {
        Scope { of_method: moved_params(c, &c[method].generic_params, true), ..Scope::of_type(c, c[method].owner) }
    }

    fn param_sig(self, c: &Compilation, ty: Type, param: GenericParamId) -> TypeSig {
        let position = |list| c.types(list).iter().position(|&listed| listed == ty).map(|index| index as u32);
        let declared = if c[param].of_method { TypeSig::MVar } else { TypeSig::Var };
        let moved = position(self.of_method).map(TypeSig::MVar).or(position(self.of_type).map(TypeSig::Var));
        moved.unwrap_or(declared(c[param].index.into()))
    }
}

/// The parameters, unless each is where it was declared.
fn moved_params(c: &Compilation, params: &[GenericParamId], of_method: bool) -> TypeList {
    let is_in_place =
        params.iter().zip(0..).all(|(&param, index)| c[param].index == index && c[param].of_method == of_method);
    if is_in_place { TypeList::EMPTY } else { c.list(&c.param_type_list(params)) }
}

impl Writer<'_> {
    pub(super) fn type_sig(&mut self, ty: Type, scope: Scope) -> TypeSig {
        let c = self.c;
        if let Some(primitive) = ty.primitive() {
            return primitive.into();
        }
        match c.kind(ty) {
            _ if c.is_too_large(ty) => {
                c.report_problem(Problem::TypeTooLarge, c.def_of(ty).map_or(Span::NONE, |def| c[def].span), &[]);
                Primitive::Object.into()
            }
            TypeKind::Named(def, arguments) => {
                match (self.definition_token(def), c.is_value_type(ty), c.types(arguments)) {
                    (token, true, []) => TypeSig::ValueType(token),
                    (token, false, []) => TypeSig::Class(token),
                    (generic, is_value_type, arguments) => TypeSig::GenericInst {
                        is_value_type,
                        generic,
                        arguments: arguments.iter().map(|&ty| self.type_sig(ty, scope)).collect(),
                    },
                }
            }
            TypeKind::Array(element, 1) => TypeSig::SzArray(self.type_sig(element, scope).into()),
            TypeKind::Array(element, rank) => {
                TypeSig::Array(self.type_sig(element, scope).into(), ArrayShape::of_rank(rank.into()).into())
            }
            TypeKind::Pointer(pointee) => TypeSig::Ptr(self.type_sig(pointee, scope).into()),
            TypeKind::Param(param) => scope.param_sig(c, ty, param),
            TypeKind::Null | TypeKind::Error => Primitive::Object.into(),
        }
    }

    pub(super) fn slot_sig(&mut self, slot: Slot, scope: Scope) -> TypeSig {
        let ty = self.type_sig(slot.ty, scope);
        let ty = if slot.is_ref { TypeSig::ByRef(ty.into()) } else { ty };
        if slot.is_pinned { TypeSig::Pinned(ty.into()) } else { ty }
    }

    fn modified<'m>(&mut self, ty: TypeSig, modifiers: impl DoubleEndedIterator<Item = &'m Modifier>) -> TypeSig {
        modifiers.rfold(ty, |inner, modifier| TypeSig::Modified {
            required: modifier.required,
            modifier: self.type_token(modifier.ty, Scope::DEFAULT),
            inner: inner.into(),
        })
    }

    fn param_sig(&mut self, param: &Param, modifiers: &[Modifier], scope: Scope) -> TypeSig {
        let ty = self.type_sig(param.ty, scope);
        let ty = self.modified(ty, modifiers.iter().filter(|modifier| modifier.after_ref));
        let ty = if param.ref_kind.is_ref() { TypeSig::ByRef(ty.into()) } else { ty };
        self.modified(ty, modifiers.iter().filter(|modifier| !modifier.after_ref))
    }

    pub(super) fn field_sig(&mut self, field: FieldId) -> TypeSig {
        let (c, def) = (self.c, &self.c[field]);
        let ty = match self.buffer_struct(field) {
            Some(buffer) => c.self_type(buffer),
            None => super::members::declared_type(c, field),
        };
        let ty = self.type_sig(ty, Scope::of_type(c, def.owner));
        if def.flags.contains(MemberFlags::VOLATILE) && def.modifiers.is_empty() {
            let marker = library_type(c, "System.Runtime.CompilerServices", "IsVolatile", def.span);
            return self.modified(ty, [Modifier { required: true, ty: marker, after_ref: false }].iter());
        }
        self.modified(ty, def.modifiers.iter())
    }

    pub(super) fn method_sig(&mut self, method: MethodId) -> MethodSig {
        let (c, def, scope) = (self.c, &self.c[method], Scope::of_method(self.c, method));
        let model = &c[self.modifier_source(method)];
        let params = def
            .params
            .iter()
            .zip(&model.params)
            .map(|(param, model)| self.param_sig(param, &model.modifiers, scope))
            .collect();
        MethodSig {
            kind: if def.flags.contains(MemberFlags::VARARG) { CallKind::VarArg } else { CallKind::Default },
            has_this: !def.flags.is_static(),
            generic_arity: def.generic_params.len() as u32,
            ..MethodSig::new_static(self.param_sig(&def.ret, &model.ret.modifiers, scope), params)
        }
    }

    /// The method whose custom modifiers a method repeats: an override must match what it overrides.
    fn modifier_source(&self, method: MethodId) -> MethodId {
        let c = self.c;
        if !c[method].flags.contains(MemberFlags::OVERRIDE) || !self.method_rows.contains_key(&method) {
            return method;
        }
        c.original_definition(Member::Method(c.self_method(method))).as_method().map_or(method, |original| original.def)
    }

    pub(super) fn property_sig(&mut self, property: PropertyId) -> MethodSig {
        let (c, def) = (self.c, &self.c[property]);
        let scope = Scope::of_type(c, def.owner);
        let ref_kind = def.getter.map(|getter| c[getter].ret.ref_kind).unwrap_or_default();
        let ret = self.param_sig(&Param { ref_kind, ..Param::returning(def.ty) }, &[], scope);
        let params = def.params.iter().map(|param| self.param_sig(param, &[], scope)).collect();
        MethodSig { kind: CallKind::Property, has_this: !def.flags.is_static(), ..MethodSig::new_static(ret, params) }
    }
}
