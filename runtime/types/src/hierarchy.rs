//! Base types and interfaces, and what follows from them.

use ferrule_metadata::{FieldAttributes, GenericParamAttributes, TypeSig};

use crate::ids::cached;
use crate::{DomainId, Member, Result, Scope, TypeId, TypeKind, TypeSystem};

/// The longest chain of base classes. A cycle reaches it.
const MAX_INHERITANCE: usize = 4096;
/// The longest chain of interfaces that require others.
const MAX_REQUIREMENT: usize = 512;
/// Generic interfaces can require each other in numbers that double at each step.
const MAX_INTERFACES: usize = 8192;

/// How a value of some type is held. An enum is held as its underlying type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repr {
    /// No value.
    Void,
    /// `int8`
    I8,
    /// `uint8` or `bool`
    U8,
    /// `int16`
    I16,
    /// `uint16` or `char`
    U16,
    /// `int32`
    I32,
    /// `uint32`
    U32,
    /// `int64`
    I64,
    /// `uint64`
    U64,
    /// `native int` or a function pointer
    NativeInt,
    /// `native uint` or an unmanaged pointer
    NativeUInt,
    /// `float32`
    F32,
    /// `float64`
    F64,
    /// An object reference.
    Reference,
    /// A managed pointer.
    ByRef,
    /// Any other value type.
    Struct,
    /// Unknown: the type is a generic parameter.
    Parameter,
}

impl Repr {
    #[inline]
    fn of_primitive(ty: TypeId) -> Option<Self> {
        Some(match ty {
            TypeId::VOID => Self::Void,
            TypeId::SBYTE => Self::I8,
            TypeId::BYTE | TypeId::BOOLEAN => Self::U8,
            TypeId::INT16 => Self::I16,
            TypeId::UINT16 | TypeId::CHAR => Self::U16,
            TypeId::INT32 => Self::I32,
            TypeId::UINT32 => Self::U32,
            TypeId::INT64 => Self::I64,
            TypeId::UINT64 => Self::U64,
            TypeId::INTPTR => Self::NativeInt,
            TypeId::UINTPTR => Self::NativeUInt,
            TypeId::SINGLE => Self::F32,
            TypeId::DOUBLE => Self::F64,
            _ => return None,
        })
    }
}

impl TypeSystem {
    /// How values of the type are held.
    #[inline(always)]
    pub fn repr(&self, ty: TypeId) -> Result<Repr> {
        Repr::of_primitive(ty).map_or_else(|| cached(&self.types[ty].facts.repr, || self.find_repr(ty)).copied(), Ok)
    }

    fn find_repr(&self, ty: TypeId) -> Result<Repr> {
        Ok(match *self.kind(ty) {
            TypeKind::Vector(_) | TypeKind::Array { .. } => Repr::Reference,
            TypeKind::Pointer(_) => Repr::NativeUInt,
            TypeKind::FunctionPointer(_) => Repr::NativeInt,
            TypeKind::ByRef(_) => Repr::ByRef,
            TypeKind::Parameter { .. } => Repr::Parameter,
            TypeKind::Instance { definition, .. } => self.repr(definition)?,
            TypeKind::Definition { .. } => match self.base_type(ty)? {
                Some(TypeId::ENUM) => self.repr(self.underlying_type(ty)?)?,
                Some(TypeId::VALUE_TYPE) if ty != TypeId::ENUM => Repr::Struct,
                _ => Repr::Reference,
            },
        })
    }

    /// Whether it derives from `ValueType`, or is a parameter that is constrained to.
    #[inline]
    pub fn is_value_type(&self, ty: TypeId) -> Result<bool> {
        Ok(match self.kind(ty) {
            TypeKind::Definition { .. } | TypeKind::Instance { .. } => self.repr(ty)? != Repr::Reference,
            TypeKind::Parameter { .. } => self.parameter_flags(ty).contains(GenericParamAttributes::VALUE_TYPE),
            _ => false,
        })
    }

    /// Whether it is an enum.
    pub fn is_enum(&self, ty: TypeId) -> Result<bool> {
        self.extends(ty, TypeId::ENUM)
    }

    /// Whether it is a delegate type.
    pub fn is_delegate(&self, ty: TypeId) -> Result<bool> {
        self.extends(ty, TypeId::MULTICAST_DELEGATE)
    }

    fn extends(&self, ty: TypeId, base: TypeId) -> Result<bool> {
        let definition = self.definition(ty);
        Ok(matches!(self.kind(definition), TypeKind::Definition { .. }) && self.base_type(definition)? == Some(base))
    }

    /// The primitive type under an enum; any other type itself.
    pub fn underlying_type(&self, ty: TypeId) -> Result<TypeId> {
        if !self.is_enum(ty)? {
            return Ok(ty);
        }
        let mut fields = self.type_row(ty).into_iter().flat_map(|row| row.fields());
        let value = fields.find(|field| !field.flags().contains(FieldAttributes::STATIC));
        match value.map(|field| field.sig()).transpose()?.as_ref().map(TypeSig::unmodified) {
            Some(&TypeSig::Primitive(primitive))
                if Repr::of_primitive(primitive.into()).is_some_and(|repr| repr != Repr::Void) =>
            {
                Ok(primitive.into())
            }
            _ => Err(self.type_load(ty, "an enum needs one instance field of a primitive type")),
        }
    }

    /// The class that it extends. That of a generic parameter is the class that its constraints promise.
    pub fn base_type(&self, ty: TypeId) -> Result<Option<TypeId>> {
        let compute = || match *self.kind(ty) {
            TypeKind::Definition { .. } => self.declared_base(ty),
            TypeKind::Instance { definition, .. } => {
                self.base_type(definition)?.map(|base| self.seen_from(ty, base)).transpose()
            }
            TypeKind::Vector(_) | TypeKind::Array { .. } => Ok(Some(TypeId::ARRAY)),
            TypeKind::Parameter { .. } => {
                let constraints = self.constraints(ty)?;
                let class =
                    constraints.into_iter().find(|&bound| !self.is_interface(bound) && self.type_row(bound).is_some());
                Ok(class.or(Some(if self.is_value_type(ty)? { TypeId::VALUE_TYPE } else { TypeId::OBJECT })))
            }
            _ => Ok(None),
        };
        cached(&self.types[ty].facts.base, compute).copied()
    }

    fn declared_base(&self, ty: TypeId) -> Result<Option<TypeId>> {
        let Some(row) = self.type_row(ty).filter(|_| !self.is_interface(ty)) else { return Ok(None) };
        let Some(extends) = row.extends()? else {
            let is_root = ty == TypeId::OBJECT || row.id().index() == 0;
            return if is_root { Ok(None) } else { Err(self.type_load(ty, "it has no base class")) };
        };
        let base = self.resolve_type(self.type_scope(ty), extends.token().0)?;
        if self.type_row(base).is_none() || self.is_interface(base) || self.is_sealed(base) || base == TypeId::ARRAY {
            return Err(self.type_load(ty, format!("it cannot extend '{}'", self.type_name(base))));
        }
        Ok(Some(base))
    }

    /// The base classes from `Object` down, then the type itself.
    pub fn ancestors(&self, ty: TypeId) -> Result<&[TypeId]> {
        let compute = || {
            let mut chain = vec![ty];
            while let Some(base) = self.base_type(chain[chain.len() - 1])? {
                if chain.len() == MAX_INHERITANCE {
                    return Err(self.type_load(ty, "it inherits from itself, or too deeply"));
                }
                chain.push(base);
            }
            chain.reverse();
            Ok(chain.into())
        };
        Ok(cached(&self.types[ty].facts.ancestors, compute)?)
    }

    /// What `fact` says of the type's base. It is asked of each base from `Object` down, so that a fact which is
    /// remembered, and builds on that of the base, never recurses along a chain.
    pub(crate) fn inherited<T>(&self, ty: TypeId, fact: impl Fn(TypeId) -> Result<T>) -> Result<Option<T>> {
        let ancestors = self.ancestors(ty)?;
        ancestors[..ancestors.len() - 1].iter().try_fold(None, |_, &base| fact(base).map(Some))
    }

    /// Every interface that the type implements or requires, inherited ones first.
    pub fn interfaces(&self, ty: TypeId) -> Result<&[TypeId]> {
        let compute = || -> Result<_> {
            let mut all = Vec::new();
            for &level in self.ancestors(ty)? {
                for &interface in self.own_interfaces(self.definition(level))? {
                    push_new(&mut all, self.seen_from(level, interface)?);
                }
            }
            Ok(all.into())
        };
        Ok(cached(&self.types[ty].facts.interfaces, compute)?)
    }

    /// The interfaces that a definition, vector or parameter lists itself, with all that those require.
    pub(crate) fn own_interfaces(&self, ty: TypeId) -> Result<&[TypeId]> {
        let compute = || -> Result<_> {
            let mut all = Vec::new();
            self.add_required(ty, &mut all, 0)?;
            if all.contains(&ty) { Err(self.type_load(ty, "it requires itself")) } else { Ok(all.into()) }
        };
        Ok(cached(&self.types[ty].facts.own_interfaces, compute)?)
    }

    fn add_required(&self, ty: TypeId, all: &mut Vec<TypeId>, depth: usize) -> Result<()> {
        if depth > MAX_REQUIREMENT || all.len() > MAX_INTERFACES {
            return Err(self.type_load(self.definition(ty), "it requires too many interfaces"));
        }
        for interface in self.listed_interfaces(ty)? {
            if push_new(all, interface) {
                self.add_required(interface, all, depth + 1)?;
            }
        }
        Ok(())
    }

    fn listed_interfaces(&self, ty: TypeId) -> Result<Vec<TypeId>> {
        match *self.kind(ty) {
            TypeKind::Vector(element) if self.check_arguments(&[element]).is_ok() => ["IList`1", "IReadOnlyList`1"]
                .into_iter()
                .map(|name| self.instantiate(self.library_type("System.Collections.Generic", name)?, &[element]))
                .collect(),
            TypeKind::Parameter { .. } => {
                Ok(self.constraints(ty)?.into_iter().filter(|&bound| self.is_interface(bound)).collect())
            }
            _ => {
                let listed = |row: ferrule_metadata::InterfaceImpl| {
                    let interface = self.resolve_type(self.type_scope(ty), row.interface()?.token().0)?;
                    if !self.is_interface(interface) {
                        return Err(self.type_load(ty, format!("'{}' is not an interface", self.type_name(interface))));
                    }
                    Ok(interface)
                };
                self.type_row(ty).into_iter().flat_map(|row| row.interfaces()).map(listed).collect()
            }
        }
    }

    /// The types that a generic parameter is constrained to derive from.
    pub fn constraints(&self, parameter: TypeId) -> Result<Vec<TypeId>> {
        let scope: Scope = match *self.kind(parameter) {
            TypeKind::Parameter { owner: Member::Type(ty), .. } => self.type_scope(ty),
            TypeKind::Parameter { owner: Member::Method(method), .. } => self.scope(method),
            _ => return Ok(Vec::new()),
        };
        let rows = self.parameter_row(parameter).into_iter().flat_map(|row| row.constraints());
        rows.map(|row| self.resolve_type(scope, row.constraint()?.token().0)).collect()
    }

    /// Loads all that an instance needs, and refuses a type that is not well formed. The library is taken on trust.
    pub fn load(&self, ty: TypeId) -> Result<()> {
        let check = || {
            self.ancestors(ty)?;
            if self.type_row(ty).is_none() {
                return Ok(());
            }
            self.layout(ty)?;
            self.vtable_len(ty)?;
            let definition = self.definition(ty);
            if self.type_domain(definition) == DomainId::SHARED {
                Ok(())
            } else if definition == ty {
                self.check_implemented(ty)
            } else if self.is_open(ty) || self.satisfies_constraints(Member::Type(ty))? {
                self.load(definition)
            } else {
                Err(self.type_load(ty, "its type arguments break a constraint"))
            }
        };
        cached(&self.types[ty].facts.loaded, check).copied()
    }
}

fn push_new(list: &mut Vec<TypeId>, ty: TypeId) -> bool {
    let is_new = !list.contains(&ty);
    if is_new {
        list.push(ty);
    }
    is_new
}
