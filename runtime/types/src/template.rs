//! Templates: one compilation of a generic method that serves every choice of reference types for its arguments.
//!
//! In a template those arguments are *placeholders*, classes of which nothing is known. Whatever converts for a
//! placeholder converts for any reference type, but a conversion that fails for one may hold for another.

use crate::{DomainId, MethodId, Repr, Result, TypeId, TypeKind, TypeSystem};

/// Placeholder `n` is `System.Placeholder<T>` over the primitive that comes `n` after this one.
const FIRST_MARK: TypeId = TypeId::BOOLEAN;
const MAX_PLACEHOLDERS: usize = (TypeId::UINTPTR.index() - FIRST_MARK.index()) as usize + 1;

impl TypeSystem {
    /// The template for a method, and what each of its placeholders stands for. Only the library's generics have
    /// templates, as other code may count on what a constraint promises; any other method is its own.
    pub fn template(&self, method: MethodId) -> Result<(MethodId, Vec<TypeId>)> {
        let mut bindings = Vec::new();
        let owner = self.method_owner(method);
        if !self.is_library_type(owner) || self.is_stub(method) {
            return Ok((method, bindings));
        }
        let owner_arguments = self.generalize(self.type_arguments(owner), &mut bindings)?;
        let arguments = self.generalize(self.method_arguments(method), &mut bindings)?;
        if bindings.is_empty() {
            return Ok((method, bindings));
        }
        let generic = self.method_on(self.instantiate(self.definition(owner), &owner_arguments)?, method);
        Ok((self.instantiate_method(generic, &arguments)?, bindings))
    }

    fn generalize(&self, arguments: &[TypeId], bindings: &mut Vec<TypeId>) -> Result<Vec<TypeId>> {
        let mut generalize = |ty| match self.repr(ty)? {
            Repr::Reference if bindings.len() < MAX_PLACEHOLDERS => {
                bindings.push(ty);
                self.placeholder(bindings.len() - 1)
            }
            _ if self.has_placeholder(ty) && bindings.len() == MAX_PLACEHOLDERS => Err(self.too_many_placeholders(ty)),
            Repr::Struct if self.is_library_type(ty) => {
                self.instantiate(self.definition(ty), &self.generalize(self.type_arguments(ty), bindings)?)
            }
            _ => Ok(ty),
        };
        arguments.iter().map(|&ty| generalize(ty)).collect()
    }

    fn too_many_placeholders(&self, ty: TypeId) -> crate::Error {
        self.type_load(ty, format!("a template cannot have more than {MAX_PLACEHOLDERS} placeholders"))
    }

    fn is_library_type(&self, ty: TypeId) -> bool {
        self.type_domain(self.definition(ty)) == DomainId::SHARED
    }

    /// The placeholder with this number.
    pub fn placeholder(&self, number: usize) -> Result<TypeId> {
        if number >= MAX_PLACEHOLDERS {
            return Err(self.too_many_placeholders(TypeId::PLACEHOLDER));
        }
        self.instantiate(TypeId::PLACEHOLDER, &[TypeId::from_index(FIRST_MARK.index() + number as u32)])
    }

    /// The number of a placeholder; `None` for any other type.
    pub fn placeholder_number(&self, ty: TypeId) -> Option<usize> {
        match self.kind(ty) {
            TypeKind::Instance { definition: TypeId::PLACEHOLDER, arguments } => {
                arguments[0].index().checked_sub(FIRST_MARK.index()).map(|number| number as usize)
            }
            _ => None,
        }
    }

    /// Whether the type is or mentions a placeholder.
    pub fn has_placeholder(&self, ty: TypeId) -> bool {
        ty == TypeId::PLACEHOLDER || self.kind(ty).components().any(|part| self.has_placeholder(part))
    }

    /// Whether two types are the same; `None` if that depends on what placeholders stand for.
    pub fn are_same(&self, one: TypeId, other: TypeId) -> Option<bool> {
        let is_reference = |ty| self.repr(ty) == Ok(Repr::Reference);
        let differ = || match (is_reference(one), is_reference(other)) {
            (false, false) => self.definition(one) != self.definition(other) && self.type_row(one).is_some(),
            (first, second) => first != second,
        };
        (one == other || !(self.has_placeholder(one) || self.has_placeholder(other)) || differ())
            .then_some(one == other)
    }

    /// [`Self::is_assignable`]; `None` if the answer depends on what placeholders stand for.
    pub fn is_surely_assignable(&self, from: TypeId, to: TypeId) -> Result<Option<bool>> {
        let answer = self.is_assignable(from, to)?;
        if answer || !(self.has_placeholder(from) || self.has_placeholder(to)) {
            return Ok(Some(answer));
        }
        let has_fixed_definition = |ty| {
            self.placeholder_number(ty).is_none() && self.type_row(ty).is_some() && self.nullable_value(ty).is_none()
        };
        let mut supertypes = self.ancestors(from)?.iter().chain(self.interfaces(from)?);
        let is_unrelated = has_fixed_definition(from)
            && has_fixed_definition(to)
            && !supertypes.any(|&ty| self.definition(ty) == self.definition(to));
        Ok(is_unrelated.then_some(false))
    }
}
