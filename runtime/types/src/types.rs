//! The identity of types: making them, and the facts that need nothing else loaded.

use std::sync::OnceLock;

use ferrule_metadata::{self as metadata, GenericParamAttributes, TypeAttributes, TypeDefId, TypeOrMethodDef};

use crate::ids::IdCache;
use crate::layout::{FieldBlock, Statics};
use crate::members::Declarations;
use crate::vtable::VTable;
use crate::{
    DomainId, Error, ErrorKind, FieldId, Member, MethodId, ModuleId, Repr, Result, Signature, TypeId, TypeSystem,
};

/// How deeply arrays, pointers and generic arguments may nest. It stops instantiation that would never end.
const MAX_NESTING: u16 = 256;
/// How often a type may mention generic parameters, were it written out. Each level of nesting can double that, and
/// substitution visits every mention.
const MAX_MENTIONS: u32 = 1 << 16;
const MAX_RANK: u32 = 32;

/// How a type is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// A row of the TypeDef table. A generic one is also its own instantiation over its parameters.
    Definition {
        /// Where it is defined.
        module: ModuleId,
        /// Its row there.
        row: TypeDefId,
    },
    /// An instantiation of a generic definition.
    Instance {
        /// The generic type.
        definition: TypeId,
        /// One type for each of its parameters.
        arguments: Box<[TypeId]>,
    },
    /// An array of one dimension, counted from zero.
    Vector(TypeId),
    /// A general array.
    Array {
        /// The type of the elements.
        element: TypeId,
        /// The number of dimensions.
        rank: u32,
    },
    /// An unmanaged pointer.
    Pointer(TypeId),
    /// A managed pointer.
    ByRef(TypeId),
    /// A pointer to a method.
    FunctionPointer(Signature),
    /// A generic parameter.
    Parameter {
        /// The generic type or method, never an instantiation.
        owner: Member,
        /// Its position among the owner's parameters.
        index: u32,
    },
}

impl TypeKind {
    /// The types that this one is made of.
    pub(crate) fn components(&self) -> impl Iterator<Item = TypeId> {
        let (first, rest): (Option<TypeId>, &[TypeId]) = match self {
            Self::Definition { .. } | Self::Parameter { .. } => (None, &[]),
            Self::Instance { definition, arguments } => (Some(*definition), arguments),
            Self::Vector(element) | Self::Array { element, .. } | Self::Pointer(element) | Self::ByRef(element) => {
                (Some(*element), &[])
            }
            Self::FunctionPointer(signature) => (Some(signature.result), &signature.parameters),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

pub(crate) struct TypeData {
    kind: TypeKind,
    definition: TypeId,
    module: ModuleId,
    domain: DomainId,
    flags: TypeAttributes,
    nesting: u16,
    mentions: u32,
    is_open: bool,
    /// The row of a generic parameter.
    parameter: Option<metadata::GenericParamId>,
    pub facts: Facts,
}

/// What is worked out on demand.
#[derive(Default)]
pub(crate) struct Facts {
    pub base: OnceLock<Option<TypeId>>,
    pub repr: OnceLock<Repr>,
    pub ancestors: OnceLock<Box<[TypeId]>>,
    pub interfaces: OnceLock<Box<[TypeId]>>,
    pub layout: OnceLock<Box<FieldBlock>>,
    pub statics: OnceLock<Box<Statics>>,
    pub methods: OnceLock<IdCache<MethodId>>,
    pub fields: OnceLock<IdCache<FieldId>>,
    pub loaded: OnceLock<()>,
    // Only definitions have the rest.
    pub parameters: OnceLock<Box<[TypeId]>>,
    pub own_interfaces: OnceLock<Box<[TypeId]>>,
    pub declarations: OnceLock<Box<Declarations>>,
    pub vtable: OnceLock<Box<VTable>>,
}

impl TypeSystem {
    /// The type in a row of a module's TypeDef table.
    pub fn type_def(&self, module: ModuleId, row: TypeDefId) -> Result<TypeId> {
        let data = &self.modules[module];
        if let Some(ty) = data.type_defs.get(row.index()) {
            return Ok(ty);
        }
        let definition = data.metadata.row(row)?;
        let is_open = !definition.generic_params().is_empty();
        let domain = self.assembly_domain(data.assembly);
        let ty = self.types.push(domain, |id| TypeData {
            kind: TypeKind::Definition { module, row },
            definition: id,
            module,
            domain,
            flags: definition.flags(),
            nesting: 0,
            mentions: is_open.into(),
            is_open,
            parameter: None,
            facts: Facts::default(),
        });
        Ok(data.type_defs.settle(row.index(), ty))
    }

    /// Makes the generic parameters of a type or method.
    pub(crate) fn make_parameters(&self, owner: Member, module: ModuleId, row: TypeOrMethodDef) -> Box<[TypeId]> {
        let domain = self.assembly_domain(self.module_assembly(module));
        let parameter = |(index, row): (u32, metadata::GenericParam)| {
            self.types.push(domain, |id| TypeData {
                kind: TypeKind::Parameter { owner, index },
                definition: id,
                module,
                domain,
                flags: TypeAttributes::PUBLIC,
                nesting: 0,
                mentions: 1,
                is_open: true,
                parameter: Some(row.id()),
                facts: Facts::default(),
            })
        };
        let mut rows: Vec<_> = self.metadata(module).generic_params(row).collect();
        rows.sort_by_key(|row| row.number());
        (0..).zip(rows).map(parameter).collect()
    }

    /// `element[]`
    pub fn vector_of(&self, element: TypeId) -> Result<TypeId> {
        self.construct(TypeKind::Vector(element))
    }

    /// `element[,]`, or `element[*]` for rank 1.
    pub fn array_of(&self, element: TypeId, rank: u32) -> Result<TypeId> {
        self.construct(TypeKind::Array { element, rank })
    }

    /// `target*`
    pub fn pointer_to(&self, target: TypeId) -> Result<TypeId> {
        self.construct(TypeKind::Pointer(target))
    }

    /// `target&`
    pub fn byref_to(&self, target: TypeId) -> Result<TypeId> {
        self.construct(TypeKind::ByRef(target))
    }

    /// A pointer to methods with this signature.
    pub fn function_pointer(&self, signature: Signature) -> Result<TypeId> {
        self.construct(TypeKind::FunctionPointer(signature))
    }

    /// Instantiates a generic definition. Constraints are checked by [`Self::load`].
    pub fn instantiate(&self, definition: TypeId, arguments: &[TypeId]) -> Result<TypeId> {
        if self.type_arguments(definition) == arguments {
            return Ok(definition);
        }
        self.construct(TypeKind::Instance { definition, arguments: arguments.into() })
    }

    fn construct(&self, kind: TypeKind) -> Result<TypeId> {
        if let Some(&ty) = self.constructed.read().get(&kind) {
            return Ok(ty);
        }
        let nesting = 1 + kind.components().map(|ty| self.types[ty].nesting).max().unwrap_or(0);
        let is_instance = matches!(kind, TypeKind::Instance { .. });
        let parts = kind.components().skip(is_instance.into());
        let mentions = parts.map(|ty| self.types[ty].mentions).fold(0, u32::saturating_add);
        self.check_construction(&kind, nesting, mentions)?;
        let first = &self.types[kind.components().next().unwrap_or(TypeId::VOID)];
        let flags = match kind {
            TypeKind::Instance { .. } => first.flags,
            TypeKind::Vector(_) | TypeKind::Array { .. } => {
                TypeAttributes::PUBLIC | TypeAttributes::SEALED | TypeAttributes::SERIALIZABLE
            }
            _ => TypeAttributes::empty(),
        };
        let domain = self.shortest_lived(kind.components());
        let data = |id| TypeData {
            definition: if is_instance { first.definition } else { id },
            module: first.module,
            domain,
            flags,
            nesting,
            mentions,
            is_open: mentions > 0,
            parameter: None,
            facts: Facts::default(),
            kind: kind.clone(),
        };
        Ok(*self.constructed.write().entry(kind.clone()).or_insert_with(|| self.types.push(domain, data)))
    }

    fn check_construction(&self, kind: &TypeKind, nesting: u16, mentions: u32) -> Result<()> {
        match *kind {
            _ if mentions > MAX_MENTIONS => Err(Error::new(
                ErrorKind::TypeLoad,
                format!("A type mentions generic parameters more than {MAX_MENTIONS} times."),
            )),
            _ if nesting > MAX_NESTING => {
                Err(Error::new(ErrorKind::TypeLoad, format!("A type nests other types more than {MAX_NESTING} deep.")))
            }
            TypeKind::Instance { definition, ref arguments } => {
                if self.definition(definition) != definition || self.type_arguments(definition).len() != arguments.len()
                {
                    return Err(
                        self.type_load(definition, format!("it does not take {} type arguments", arguments.len()))
                    );
                }
                self.check_arguments(arguments)
            }
            TypeKind::Array { element, rank } if !(1..=MAX_RANK).contains(&rank) => {
                Err(self.type_load(element, format!("an array of it cannot have {rank} dimensions")))
            }
            TypeKind::Vector(element) | TypeKind::Array { element, .. } if !self.is_storable(element) => {
                Err(self.type_load(element, "it cannot be the element of an array"))
            }
            TypeKind::Pointer(target) | TypeKind::ByRef(target) if matches!(self.kind(target), TypeKind::ByRef(_)) => {
                Err(self.type_load(target, "nothing can point at a managed pointer"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_arguments(&self, arguments: &[TypeId]) -> Result<()> {
        match arguments.iter().find(|&&ty| !self.is_storable(ty) || matches!(self.kind(ty), TypeKind::Pointer(_))) {
            Some(&ty) => Err(self.type_load(ty, "it cannot be a type argument")),
            None => Ok(()),
        }
    }

    /// Whether values of the type may live on the heap.
    pub(crate) fn is_storable(&self, ty: TypeId) -> bool {
        !matches!(ty, TypeId::VOID | TypeId::TYPED_REFERENCE) && !matches!(self.kind(ty), TypeKind::ByRef(_))
    }

    /// Types of two different domains never meet, so any domain but the shared one is the answer.
    pub(crate) fn shortest_lived(&self, types: impl IntoIterator<Item = TypeId>) -> DomainId {
        types.into_iter().map(|ty| self.type_domain(ty)).max().unwrap_or(DomainId::SHARED)
    }

    /// Replaces generic parameters by position. Those that the lists do not reach stay as they are.
    pub fn substitute(&self, ty: TypeId, type_arguments: &[TypeId], method_arguments: &[TypeId]) -> Result<TypeId> {
        if !self.is_open(ty) {
            return Ok(ty);
        }
        let one = |ty: &TypeId| self.substitute(*ty, type_arguments, method_arguments);
        match self.kind(ty) {
            TypeKind::Parameter { owner, index } => {
                let arguments = if matches!(owner, Member::Type(_)) { type_arguments } else { method_arguments };
                Ok(arguments.get(*index as usize).copied().unwrap_or(ty))
            }
            TypeKind::Definition { .. } | TypeKind::Instance { .. } => {
                let arguments: Vec<_> = self.type_arguments(ty).iter().map(one).collect::<Result<_>>()?;
                self.instantiate(self.definition(ty), &arguments)
            }
            TypeKind::Vector(element) => self.vector_of(one(element)?),
            TypeKind::Array { element, rank } => self.array_of(one(element)?, *rank),
            TypeKind::Pointer(target) => self.pointer_to(one(target)?),
            TypeKind::ByRef(target) => self.byref_to(one(target)?),
            TypeKind::FunctionPointer(signature) => self.function_pointer(Signature {
                result: one(&signature.result)?,
                parameters: signature.parameters.iter().map(one).collect::<Result<_>>()?,
                ..*signature
            }),
        }
    }

    /// A type that is stated in terms of the definition of `instance`, as `instance` sees it.
    pub(crate) fn seen_from(&self, instance: TypeId, ty: TypeId) -> Result<TypeId> {
        if ty == self.definition(instance) {
            Ok(instance)
        } else {
            self.substitute(ty, self.type_arguments(instance), &[])
        }
    }

    /// How the type is made.
    #[inline]
    pub fn kind(&self, ty: TypeId) -> &TypeKind {
        &self.types[ty].kind
    }

    /// The generic definition of an instantiation; any other type itself.
    #[inline]
    pub fn definition(&self, ty: TypeId) -> TypeId {
        self.types[ty].definition
    }

    /// The arguments of an instantiation, or the parameters of a generic definition.
    #[inline]
    pub fn type_arguments(&self, ty: TypeId) -> &[TypeId] {
        let data = &self.types[ty];
        match data.kind {
            TypeKind::Instance { ref arguments, .. } => arguments,
            TypeKind::Definition { module, row } if data.is_open => {
                data.facts.parameters.get_or_init(|| self.make_parameters(Member::Type(ty), module, row.into()))
            }
            _ => &[],
        }
    }

    /// The row of the type's definition; arrays, pointers and parameters have none.
    #[inline]
    pub fn type_row(&self, ty: TypeId) -> Option<metadata::TypeDef<'_>> {
        match *self.kind(self.definition(ty)) {
            TypeKind::Definition { module, row } => self.metadata(module).row(row).ok(),
            _ => None,
        }
    }

    /// The row of a generic parameter.
    pub fn parameter_row(&self, parameter: TypeId) -> Option<metadata::GenericParam<'_>> {
        let data = &self.types[parameter];
        self.metadata(data.module).row(data.parameter?).ok()
    }

    /// The variance and special constraints of a generic parameter.
    pub fn parameter_flags(&self, parameter: TypeId) -> GenericParamAttributes {
        self.parameter_row(parameter).map(metadata::GenericParam::flags).unwrap_or_default()
    }

    /// The definition that the type's own is nested in.
    pub fn enclosing_type(&self, ty: TypeId) -> Result<Option<TypeId>> {
        let Some(row) = self.type_row(ty).filter(|row| row.flags().is_nested()) else { return Ok(None) };
        match row.enclosing_type()? {
            Some(outer) => self.type_def(self.type_module(ty), outer.id()).map(Some),
            None => Ok(self.dynamic_enclosing(self.definition(ty))),
        }
    }

    /// The module that defines the type, or its innermost element.
    #[inline]
    pub fn type_module(&self, ty: TypeId) -> ModuleId {
        self.types[ty].module
    }

    /// The domain that the type dies with: that of its shortest-lived component.
    #[inline]
    pub fn type_domain(&self, ty: TypeId) -> DomainId {
        self.types[ty].domain
    }

    /// The flags of the type's definition.
    #[inline]
    pub fn type_flags(&self, ty: TypeId) -> TypeAttributes {
        self.types[ty].flags
    }

    /// Whether the type is or mentions a generic parameter.
    #[inline]
    pub fn is_open(&self, ty: TypeId) -> bool {
        self.types[ty].is_open
    }

    /// Whether it is an interface.
    #[inline]
    pub fn is_interface(&self, ty: TypeId) -> bool {
        self.type_flags(ty).contains(TypeAttributes::INTERFACE)
    }

    /// Whether it is abstract, as interfaces are.
    pub fn is_abstract(&self, ty: TypeId) -> bool {
        self.type_flags(ty).intersects(TypeAttributes::ABSTRACT | TypeAttributes::INTERFACE)
    }

    /// Whether nothing can derive from it.
    pub fn is_sealed(&self, ty: TypeId) -> bool {
        self.type_flags(ty).contains(TypeAttributes::SEALED)
    }

    /// Whether its initialiser may run at any time before a static field is touched (I.8.9.5).
    pub fn is_before_field_init(&self, ty: TypeId) -> bool {
        self.type_flags(ty).contains(TypeAttributes::BEFORE_FIELD_INIT)
    }

    /// Whether its definition has a covariant or contravariant parameter.
    pub fn has_variance(&self, ty: TypeId) -> bool {
        let variance = GenericParamAttributes::COVARIANT | GenericParamAttributes::CONTRAVARIANT;
        self.is_open(self.definition(ty))
            && self.type_row(ty).is_some_and(|row| row.generic_params().any(|row| row.flags().intersects(variance)))
    }

    /// Whether it is a vector or a general array.
    #[inline]
    pub fn is_array(&self, ty: TypeId) -> bool {
        self.rank(ty) != 0
    }

    /// The number of dimensions of an array; 0 for other types.
    #[inline]
    pub fn rank(&self, ty: TypeId) -> u32 {
        match *self.kind(ty) {
            TypeKind::Vector(_) => 1,
            TypeKind::Array { rank, .. } => rank,
            _ => 0,
        }
    }

    /// What an array holds, or what a pointer points at.
    #[inline]
    pub fn element_type(&self, ty: TypeId) -> Option<TypeId> {
        match *self.kind(ty) {
            TypeKind::Vector(element)
            | TypeKind::Array { element, .. }
            | TypeKind::Pointer(element)
            | TypeKind::ByRef(element) => Some(element),
            _ => None,
        }
    }

    /// The `T` of a `Nullable<T>`.
    #[inline]
    pub fn nullable_value(&self, ty: TypeId) -> Option<TypeId> {
        if self.definition(ty) == TypeId::NULLABLE { self.type_arguments(ty).first().copied() } else { None }
    }

    /// The error for a type that is malformed.
    #[cold]
    pub fn type_load(&self, ty: TypeId, reason: impl std::fmt::Display) -> Error {
        let (name, assembly) = (self.type_name(ty), self.assembly_name(self.module_assembly(self.type_module(ty))));
        let message = format!("Could not load type '{name}' from assembly '{assembly}': {reason}.");
        Error::new(ErrorKind::TypeLoad, message).with_subject(name)
    }
}
