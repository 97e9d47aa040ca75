//! What sort of type a type is, and its parts.

use rustc_hash::FxHashSet;

use crate::{Compilation, Origin, Type, TypeDefId, TypeDefKind, TypeFlags, TypeKind};

/// The most names that one type may be made of, as `Problem::TypeTooLarge` says.
const MAX_TYPE_SIZE: u16 = 10_000;

impl Compilation<'_> {
    #[inline]
    pub fn def_of(&self, ty: Type) -> Option<TypeDefId> {
        if let TypeKind::Named(def, _) = self.kind(ty) { Some(def) } else { None }
    }

    #[inline]
    pub fn def_kind(&self, ty: Type) -> Option<TypeDefKind> {
        self.def_of(ty).map(|def| self[def].kind)
    }

    #[inline]
    pub fn type_args(&self, ty: Type) -> &[Type] {
        if let TypeKind::Named(_, arguments) = self.kind(ty) { self.types(arguments) } else { &[] }
    }

    /// Of an array.
    pub fn element_type(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Array(element, _) = self.kind(ty) { Some(element) } else { None }
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    #[inline]
    pub fn nullable_underlying(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Named(TypeDefId::NULLABLE, arguments) = self.kind(ty) {
            self.types(arguments).first().copied()
        } else {
            None
        }
    }

    #[inline]
    pub fn strip_nullable(&self, ty: Type) -> Type {
        self.nullable_underlying(ty).unwrap_or(ty)
    }

    pub fn enum_underlying(&self, ty: Type) -> Option<Type> {
        let def = self.def_of(ty).filter(|&def| self[def].kind == TypeDefKind::Enum)?;
        Some(self.bases(def).underlying.unwrap_or(Type::I32))
    }

    pub fn strip_enum(&self, ty: Type) -> Type {
        self.enum_underlying(ty).unwrap_or(ty)
    }

    /// Known to be a reference type; an unconstrained type parameter is neither this nor a value type.
    pub fn is_reference_type(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Named(def, _) => !matches!(self[def].kind, TypeDefKind::Struct | TypeDefKind::Enum),
            TypeKind::Array(..) | TypeKind::Null => true,
            TypeKind::Param(param) => {
                let base = self.effective_base(param);
                self.constraints(param).reference_type || !matches!(base, Type::OBJECT | Type::VALUE_TYPE | Type::ENUM)
            }
            TypeKind::Pointer(_) | TypeKind::Error => false,
        }
    }

    pub fn is_value_type(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Named(def, _) => matches!(self[def].kind, TypeDefKind::Struct | TypeDefKind::Enum),
            TypeKind::Param(param) => {
                let is_value = |&bound: &Type| match self.kind(bound) {
                    TypeKind::Param(other) => self.constraints(other).value_type,
                    _ => self.is_value_type(bound),
                };
                self.constraints(param).value_type || self.all_bounds(param).iter().any(is_value)
            }
            _ => false,
        }
    }

    pub fn is_class(&self, ty: Type) -> bool {
        self.def_kind(ty) == Some(TypeDefKind::Class)
    }

    pub fn is_struct(&self, ty: Type) -> bool {
        self.def_kind(ty) == Some(TypeDefKind::Struct)
    }

    pub fn is_interface(&self, ty: Type) -> bool {
        self.def_kind(ty) == Some(TypeDefKind::Interface)
    }

    pub fn is_enum(&self, ty: Type) -> bool {
        self.def_kind(ty) == Some(TypeDefKind::Enum)
    }

    pub fn is_delegate(&self, ty: Type) -> bool {
        self.def_kind(ty) == Some(TypeDefKind::Delegate)
    }

    #[inline]
    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array(..))
    }

    #[inline]
    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_))
    }

    pub fn is_nullable(&self, ty: Type) -> bool {
        self.nullable_underlying(ty).is_some()
    }

    #[inline]
    pub fn is_type_param(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Param(_))
    }

    /// Whether nothing can derive from it.
    pub fn is_sealed(&self, ty: Type) -> bool {
        match self.def_of(ty).map(|def| &self[def]) {
            Some(def) if def.kind == TypeDefKind::Class => def.flags.intersects(TypeFlags::SEALED | TypeFlags::MODULE),
            Some(def) => def.kind != TypeDefKind::Interface,
            None => self.is_array(ty) || self.is_pointer(ty),
        }
    }

    /// An abstract or static class, or an interface.
    pub fn is_abstract(&self, ty: Type) -> bool {
        self.def_of(ty).is_some_and(|def| {
            self[def].kind == TypeDefKind::Interface || self[def].flags.contains(TypeFlags::ABSTRACT)
        })
    }

    pub fn is_static_class(&self, ty: Type) -> bool {
        self.def_of(ty).is_some_and(|def| self[def].flags.contains(TypeFlags::STATIC))
    }

    /// A type that may live only on the stack, so it is never boxed, a field, or a type argument.
    pub fn is_restricted(&self, ty: Type) -> bool {
        ty == Type::TYPED_REFERENCE
            || ty.primitive_size().is_none()
                && self.is_struct(ty)
                && ["ArgIterator", "RuntimeArgumentHandle"].iter().any(|name| self.is_named(ty, "System", name))
    }

    /// Whether it holds no references, so that a pointer may point to it.
    pub fn is_unmanaged(&self, ty: Type) -> bool {
        self.is_unmanaged_beside(ty, &mut FxHashSet::default())
    }

    /// A struct that was `seen` before is answered for there. If it contains itself, that is reported elsewhere.
    fn is_unmanaged_beside(&self, ty: Type, seen: &mut FxHashSet<Type>) -> bool {
        match self.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::Error => true,
            _ if ty.primitive_size().is_some() || self.is_enum(ty) || !seen.insert(ty) => true,
            TypeKind::Named(def, arguments) if self[def].kind == TypeDefKind::Struct && arguments.is_empty() => {
                let mut fields = self.fields(def).map(|field| &self[field]).filter(|field| !field.flags.is_static());
                fields.all(|field| self.is_unmanaged_beside(field.ty, seen))
            }
            _ => false,
        }
    }

    /// The first of a type and the types that it is built from to satisfy `test`.
    pub fn find_part(&self, ty: Type, test: &mut impl FnMut(Type) -> bool) -> Option<Type> {
        if test(ty) {
            return Some(ty);
        }
        match self.kind(ty) {
            _ if self.is_too_large(ty) => None,
            TypeKind::Named(_, arguments) => {
                self.types(arguments).iter().find_map(|&argument| self.find_part(argument, test))
            }
            TypeKind::Array(inner, _) | TypeKind::Pointer(inner) => self.find_part(inner, test),
            TypeKind::Param(_) | TypeKind::Null | TypeKind::Error => None,
        }
    }

    #[inline]
    pub fn contains_error(&self, ty: Type) -> bool {
        self.facts(ty).has_error
    }

    /// Whether it mentions a type parameter.
    #[inline]
    pub fn is_open(&self, ty: Type) -> bool {
        self.facts(ty).is_open
    }

    /// Whether it is past the limit of size. Generics can double a type with each step, so that no walk would end.
    #[inline]
    pub fn is_too_large(&self, ty: Type) -> bool {
        self.facts(ty).size > MAX_TYPE_SIZE
    }

    /// A type that it mentions and that no reference defines.
    pub fn missing_type(&self, ty: Type) -> Option<TypeDefId> {
        let mut is_missing =
            |part| self.def_of(part).is_some_and(|def| matches!(self[def].origin, Origin::Missing { .. }));
        self.def_of(self.find_part(ty, &mut is_missing)?)
    }
}
