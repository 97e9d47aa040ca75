//! Equality of signatures from different modules. Names are compared first, so that telling two methods apart, or
//! finding one whose parameter types are missing, loads as little as it can.

use ferrule_metadata::{MethodSig, TypeDefOrRef, TypeSig};

use crate::{MethodId, ModuleId, Result, Scope, TypeId, TypeKind, TypeSystem};

/// Where a signature comes from, and what its `!0`, `!1` and so on stand for. Method parameters compare by position.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub module: ModuleId,
    pub arguments: &'a [TypeId],
}

impl TypeSystem {
    pub(crate) fn side_of(&self, owner: TypeId) -> Side<'_> {
        Side { module: self.type_module(owner), arguments: self.type_arguments(owner) }
    }

    /// Whether two methods have the same signature, custom modifiers included, as their owners' arguments make them.
    pub(crate) fn same_signature(&self, left: MethodId, right: MethodId) -> Result<bool> {
        let (Some(one), Some(other)) = (self.method_def(left), self.method_def(right)) else { return Ok(false) };
        let [a, b] = [left, right].map(|method| self.side_of(self.method_owner(method)));
        let is_same_blob =
            a.module == b.module && a.arguments == b.arguments && one.signature()? == other.signature()?;
        Ok(is_same_blob || self.same_method(a, &one.sig()?, b, &other.sig()?)?)
    }

    pub(crate) fn has_signature(&self, method: MethodId, side: Side, sig: &MethodSig) -> Result<bool> {
        let Some(row) = self.method_def(method) else { return Ok(false) };
        self.same_method(self.side_of(self.method_owner(method)), &row.sig()?, side, sig)
    }

    fn same_method(&self, a: Side, left: &MethodSig, b: Side, right: &MethodSig) -> Result<bool> {
        fn fixed(sig: &MethodSig) -> &[TypeSig] {
            &sig.params[..sig.sentinel.unwrap_or(sig.params.len())]
        }
        let header = |sig: &MethodSig| (sig.kind, sig.has_this, sig.generic_arity);
        Ok(header(left) == header(right)
            && self.same_types(a, fixed(left), b, fixed(right))?
            && self.same_type(a, &left.ret, b, &right.ret)?)
    }

    fn same_types(&self, a: Side, left: &[TypeSig], b: Side, right: &[TypeSig]) -> Result<bool> {
        all_pairs(left, right, |left, right| self.same_type(a, left, b, right))
    }

    pub(crate) fn same_type(&self, a: Side, left: &TypeSig, b: Side, right: &TypeSig) -> Result<bool> {
        use TypeSig::*;
        match (left, right) {
            (Modified { required, modifier, inner }, Modified { required: also, modifier: other, inner: rest }) => {
                Ok(required == also && self.same_name(a, *modifier, b, *other)? && self.same_type(a, inner, b, rest)?)
            }
            (&Var(index), _) => a.arguments.get(index as usize).map_or(Ok(false), |&ty| self.denotes(b, right, ty)),
            (&Primitive(primitive), _) => self.denotes(b, right, primitive.into()),
            (_, Var(_) | Primitive(_)) => self.same_type(b, right, a, left),
            (MVar(left), MVar(right)) => Ok(left == right),
            (Class(left) | ValueType(left), Class(right) | ValueType(right)) => self.same_named(a, *left, b, *right),
            (Ptr(left), Ptr(right)) | (ByRef(left), ByRef(right)) | (SzArray(left), SzArray(right)) => {
                self.same_type(a, left, b, right)
            }
            (Array(left, shape), Array(right, other)) => {
                Ok(shape.rank == other.rank && self.same_type(a, left, b, right)?)
            }
            (GenericInst { generic, arguments, .. }, GenericInst { generic: other, arguments: others, .. }) => {
                Ok(self.same_named(a, *generic, b, *other)? && self.same_types(a, arguments, b, others)?)
            }
            (FnPtr(left), FnPtr(right)) => self.same_method(a, left, b, right),
            _ => Ok(false),
        }
    }

    fn same_name(&self, a: Side, left: TypeDefOrRef, b: Side, right: TypeDefOrRef) -> Result<bool> {
        Ok(self.metadata(a.module).type_name(left)? == self.metadata(b.module).type_name(right)?)
    }

    fn same_named(&self, a: Side, left: TypeDefOrRef, b: Side, right: TypeDefOrRef) -> Result<bool> {
        Ok(a.module == b.module && left == right
            || self.same_name(a, left, b, right)? && self.named(a, left)? == self.named(b, right)?)
    }

    fn named(&self, side: Side, ty: TypeDefOrRef) -> Result<TypeId> {
        self.named_type(Scope::new(side.module, side.arguments, &[]), ty)
    }

    /// Whether a signature stands for a type that is already known.
    fn denotes(&self, side: Side, sig: &TypeSig, ty: TypeId) -> Result<bool> {
        let names = |token, ty| -> Result<bool> {
            Ok(self.metadata(side.module).type_name(token)? == (self.namespace(ty), self.name(ty))
                && self.named(side, token)? == ty)
        };
        match (sig, self.kind(ty)) {
            (&TypeSig::Primitive(primitive), _) => Ok(ty == primitive.into()),
            (&TypeSig::Var(index), _) => Ok(side.arguments.get(index as usize) == Some(&ty)),
            (&TypeSig::Class(token) | &TypeSig::ValueType(token), _) => names(token, ty),
            (TypeSig::SzArray(sig), &TypeKind::Vector(element)) | (TypeSig::Ptr(sig), &TypeKind::Pointer(element)) => {
                self.denotes(side, sig, element)
            }
            (TypeSig::Array(sig, shape), &TypeKind::Array { element, rank }) => {
                Ok(shape.rank == rank && self.denotes(side, sig, element)?)
            }
            (TypeSig::GenericInst { generic, arguments, .. }, _) => Ok(names(*generic, self.definition(ty))?
                && all_pairs(arguments, self.type_arguments(ty), |sig, &ty| self.denotes(side, sig, ty))?),
            _ => Ok(false),
        }
    }
}

fn all_pairs<A, B>(left: &[A], right: &[B], same: impl Fn(&A, &B) -> Result<bool>) -> Result<bool> {
    if left.len() != right.len() {
        return Ok(false);
    }
    let mut answers = left.iter().zip(right).map(|(left, right)| same(left, right));
    answers.find(|answer| !matches!(answer, Ok(true))).unwrap_or(Ok(true))
}
