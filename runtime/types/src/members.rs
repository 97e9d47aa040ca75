//! Methods and fields. A member is known by its owner and its position there, and gets an id when first asked for.

use std::sync::OnceLock;

use ferrule_metadata::{
    self as metadata, Clause, FieldAttributes, MethodAttributes, MethodImplAttributes, MethodSig, TypeSig,
};

use crate::ids::{IdCache, cached};
use crate::stub::Stub;
use crate::{DomainId, Error, ErrorKind, FieldId, Member, MethodId, ModuleId, Result, TypeId, TypeKind, TypeSystem};

/// Who is called, as far as a signature tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// An ordinary method.
    Managed,
    /// A method with variable arguments.
    VarArg,
    /// A C function.
    Unmanaged,
}

/// The types that a method takes and gives, without custom modifiers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// Whether a `this` comes before the parameters.
    pub has_this: bool,
    /// Who is called.
    pub convention: Convention,
    /// The result, or [`TypeId::VOID`].
    pub result: TypeId,
    /// The parameters, without `this`.
    pub parameters: Box<[TypeId]>,
}

impl Signature {
    /// The signature of an ordinary static method.
    pub fn of_static(result: TypeId, parameters: impl Into<Box<[TypeId]>>) -> Self {
        Self { has_this: false, convention: Convention::Managed, result, parameters: parameters.into() }
    }
}

/// Where a method's code comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implementation {
    /// From [`TypeSystem::body`].
    Il,
    /// It has none.
    Abstract,
    /// The runtime has it in its table of internal calls.
    InternalCall,
    /// The runtime generates it: the method is a delegate's.
    Runtime,
    /// From a native library.
    PInvoke,
    /// The JIT expands it.
    Array(ArrayMethod),
}

/// The methods that every array type has (II.14.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayMethod {
    /// Takes a length for each dimension, or a lower bound and a length.
    Constructor,
    /// Reads an element.
    Get,
    /// Writes an element.
    Set,
    /// Gives the address of an element.
    Address,
}

/// By position. Only general arrays have the last, which takes lower bounds.
const ARRAY_METHODS: [(ArrayMethod, &str); 5] = [
    (ArrayMethod::Get, "Get"),
    (ArrayMethod::Set, "Set"),
    (ArrayMethod::Address, "Address"),
    (ArrayMethod::Constructor, ".ctor"),
    (ArrayMethod::Constructor, ".ctor"),
];

/// A local variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Local {
    /// Its type.
    pub ty: TypeId,
    /// Whether it pins what it points at.
    pub pinned: bool,
}

/// A method's IL. Its tokens are resolved in the method's [`Scope`](crate::Scope).
#[derive(Clone, Debug)]
pub struct Body<'a> {
    /// The instructions.
    pub code: &'a [u8],
    /// The deepest that the evaluation stack may get.
    pub max_stack: u16,
    /// Whether locals start as zero.
    pub init_locals: bool,
    /// The local variables.
    pub locals: Vec<Local>,
    /// The exception clauses, inner ones first.
    pub clauses: Vec<Clause>,
}

/// The rows of a definition's members, by position.
pub(crate) struct Declarations {
    pub methods: Box<[metadata::MethodDefId]>,
    pub fields: Box<[metadata::FieldId]>,
    initializer: Option<usize>,
}

pub(crate) enum Source {
    Row(metadata::MethodDefId),
    Array,
    Stub(Box<Stub>),
}

pub(crate) struct MethodData {
    pub owner: TypeId,
    pub position: u32,
    pub source: Source,
    pub flags: MethodAttributes,
    pub impl_flags: MethodImplAttributes,
    pub is_constructor: bool,
    /// By its signature.
    pub is_generic: bool,
    pub domain: DomainId,
    pub definition: MethodId,
    pub arguments: OnceLock<Box<[TypeId]>>,
    pub signature: OnceLock<Signature>,
}

pub(crate) struct FieldData {
    pub owner: TypeId,
    pub position: u32,
    row: metadata::FieldId,
    flags: FieldAttributes,
    ty: OnceLock<TypeId>,
}

impl TypeSystem {
    pub(crate) fn declarations(&self, ty: TypeId) -> &Declarations {
        self.types[self.definition(ty)].facts.declarations.get_or_init(|| {
            let methods = || self.type_row(ty).into_iter().flat_map(|row| row.methods());
            let special = MethodAttributes::STATIC | MethodAttributes::RT_SPECIAL_NAME;
            Box::new(Declarations {
                methods: methods().map(|row| row.id()).collect(),
                fields: self.type_row(ty).into_iter().flat_map(|row| row.fields()).map(|row| row.id()).collect(),
                initializer: methods().position(|row| row.flags().contains(special) && row.name() == Ok(".cctor")),
            })
        })
    }

    fn method_count(&self, ty: TypeId) -> usize {
        match self.kind(ty) {
            TypeKind::Vector(_) => ARRAY_METHODS.len() - 1,
            TypeKind::Array { .. } => ARRAY_METHODS.len(),
            _ => self.declarations(ty).methods.len(),
        }
    }

    #[inline]
    pub(crate) fn method_at(&self, owner: TypeId, position: usize) -> MethodId {
        let known = self.types[owner].facts.methods.get_or_init(|| IdCache::new(self.method_count(owner)));
        known.get(position).unwrap_or_else(|| known.settle(position, self.make_method(owner, position)))
    }

    #[inline(never)]
    fn make_method(&self, owner: TypeId, position: usize) -> MethodId {
        let id = self.declarations(owner).methods.get(position).copied();
        let row = id.and_then(|id| self.metadata(self.type_module(owner)).row(id).ok());
        let flags = match id {
            Some(_) => row.map(|row| row.flags()).unwrap_or_default(),
            None if ARRAY_METHODS[position].0 == ArrayMethod::Constructor => {
                MethodAttributes::PUBLIC | MethodAttributes::RT_SPECIAL_NAME
            }
            None => MethodAttributes::PUBLIC,
        };
        let is_constructor = flags.contains(MethodAttributes::RT_SPECIAL_NAME)
            && !flags.contains(MethodAttributes::STATIC)
            && row.is_none_or(|row| row.name() == Ok(".ctor"));
        let arity = row.and_then(|row| row.signature().and_then(MethodSig::kind_and_arity).ok());
        let domain = self.type_domain(owner);
        self.methods.push(domain, |definition| MethodData {
            owner,
            position: position as u32,
            source: id.map_or(Source::Array, Source::Row),
            flags,
            impl_flags: row.map(|row| row.impl_flags()).unwrap_or_default(),
            is_constructor,
            is_generic: arity.is_some_and(|(_, arity)| arity != 0),
            domain,
            definition,
            arguments: OnceLock::new(),
            signature: OnceLock::new(),
        })
    }

    pub(crate) fn field_at(&self, owner: TypeId, position: usize) -> FieldId {
        let known = self.types[owner].facts.fields.get_or_init(|| IdCache::new(self.declarations(owner).fields.len()));
        known.get(position).unwrap_or_else(|| {
            let row = self.declarations(owner).fields[position];
            let flags = self.metadata(self.type_module(owner)).row(row).map(|row| row.flags()).unwrap_or_default();
            let data = FieldData { owner, position: position as u32, row, flags, ty: OnceLock::new() };
            known.settle(position, self.fields.push(self.type_domain(owner), |_| data))
        })
    }

    /// The methods that a type declares.
    pub fn methods(&self, ty: TypeId) -> Vec<MethodId> {
        (0..self.method_count(ty)).map(|position| self.method_at(ty, position)).collect()
    }

    /// The fields that a type declares.
    pub fn fields(&self, ty: TypeId) -> Vec<FieldId> {
        (0..self.declarations(ty).fields.len()).map(|position| self.field_at(ty, position)).collect()
    }

    /// The instance fields that a type declares.
    pub fn instance_fields(&self, ty: TypeId) -> Result<Vec<FieldId>> {
        self.layout(ty)?;
        Ok(self.fields(ty).into_iter().filter(|&field| !self.is_static_field(field)).collect())
    }

    /// The methods of this name that a type declares.
    pub fn methods_named(&self, ty: TypeId, name: &str) -> impl Iterator<Item = MethodId> {
        let rows = self.type_row(ty).into_iter().flat_map(|row| row.methods()).enumerate();
        rows.filter(move |(_, row)| row.name() == Ok(name)).map(move |(position, _)| self.method_at(ty, position))
    }

    /// The fields of this name that a type declares.
    pub(crate) fn fields_named(&self, ty: TypeId, name: &str) -> impl Iterator<Item = FieldId> {
        let rows = self.type_row(ty).into_iter().flat_map(|row| row.fields()).enumerate();
        rows.filter(move |(_, row)| row.name() == Ok(name)).map(move |(position, _)| self.field_at(ty, position))
    }

    /// The first method that a type declares with this name and number of parameters.
    pub fn find_method(&self, ty: TypeId, name: &str, parameter_count: usize) -> Option<MethodId> {
        let count = |method| Some(self.method_def(method)?.sig().ok()?.params.len());
        self.methods_named(ty, name).find(|&method| count(method) == Some(parameter_count))
    }

    /// The first field that a type declares with this name.
    pub fn find_field(&self, ty: TypeId, name: &str) -> Option<FieldId> {
        self.fields_named(ty, name).next()
    }

    /// The type's `.cctor`.
    pub fn type_initializer(&self, ty: TypeId) -> Option<MethodId> {
        self.declarations(ty).initializer.map(|position| self.method_at(ty, position))
    }

    /// The same method of another instantiation of its owner, without generic arguments of its own.
    pub fn method_on(&self, owner: TypeId, method: MethodId) -> MethodId {
        debug_assert_eq!(self.definition(owner), self.definition(self.method_owner(method)));
        if self.is_stub(method) { method } else { self.method_at(owner, self.methods[method].position as usize) }
    }

    /// The same field of another instantiation of its owner.
    pub fn field_on(&self, owner: TypeId, field: FieldId) -> FieldId {
        debug_assert_eq!(self.definition(owner), self.definition(self.field_owner(field)));
        self.field_at(owner, self.fields[field].position as usize)
    }

    /// Instantiates a generic method. Constraints are not checked.
    pub fn instantiate_method(&self, method: MethodId, arguments: &[TypeId]) -> Result<MethodId> {
        let definition = self.method_definition(method);
        let parameters = self.method_arguments(definition);
        if parameters == arguments {
            return Ok(definition);
        }
        let key = (definition, Box::<[TypeId]>::from(arguments));
        if let Some(&instance) = self.instantiated.read().get(&key) {
            return Ok(instance);
        }
        let generic = &self.methods[definition];
        let (Source::Row(row), true) = (&generic.source, parameters.len() == arguments.len()) else {
            let message = format!("{} does not take {} type arguments", self.method_display(method), arguments.len());
            return Err(Error::bad_image(message));
        };
        self.check_arguments(arguments)?;
        let data = MethodData {
            source: Source::Row(*row),
            domain: generic.domain.max(self.shortest_lived(arguments.iter().copied())),
            arguments: OnceLock::from(key.1.clone()),
            signature: OnceLock::new(),
            ..*generic
        };
        Ok(*self.instantiated.write().entry(key).or_insert_with(|| self.methods.push(data.domain, |_| data)))
    }

    /// The type that declares the method.
    #[inline]
    pub fn method_owner(&self, method: MethodId) -> TypeId {
        self.methods[method].owner
    }

    /// The generic method that this one instantiates, of the same owner; any other method itself.
    #[inline]
    pub fn method_definition(&self, method: MethodId) -> MethodId {
        self.methods[method].definition
    }

    /// The method as metadata defines it: generic, and of its owner's definition.
    pub fn typical_method(&self, method: MethodId) -> MethodId {
        self.method_on(self.definition(self.method_owner(method)), method)
    }

    /// The arguments of an instantiation, or the parameters of a generic method.
    #[inline]
    pub fn method_arguments(&self, method: MethodId) -> &[TypeId] {
        let data = &self.methods[method];
        if !data.is_generic {
            return &[];
        }
        data.arguments.get_or_init(|| match data.source {
            Source::Row(_) if self.typical_method(method) != method => {
                self.method_arguments(self.typical_method(method)).into()
            }
            Source::Row(row) => self.make_parameters(Member::Method(method), self.type_module(data.owner), row.into()),
            Source::Array | Source::Stub(_) => Box::default(),
        })
    }

    /// The domain that the method's code dies with.
    pub fn method_domain(&self, method: MethodId) -> DomainId {
        self.methods[method].domain
    }

    /// Where the method is defined; stubs and the methods of arrays are not.
    #[inline]
    pub fn method_row(&self, method: MethodId) -> Option<(ModuleId, metadata::MethodDefId)> {
        let data = &self.methods[method];
        if let Source::Row(row) = data.source { Some((self.type_module(data.owner), row)) } else { None }
    }

    /// The row that [`Self::method_row`] names.
    #[inline]
    pub fn method_def(&self, method: MethodId) -> Option<metadata::MethodDef<'_>> {
        self.method_row(method).and_then(|(module, row)| self.metadata(module).row(row).ok())
    }

    /// The method's simple name.
    pub fn method_name(&self, method: MethodId) -> &str {
        let data = &self.methods[method];
        match &data.source {
            Source::Row(_) => self.method_def(method).and_then(|row| row.name().ok()).unwrap_or_default(),
            Source::Array => ARRAY_METHODS[data.position as usize].1,
            Source::Stub(stub) => &stub.name,
        }
    }

    /// The method's flags.
    #[inline]
    pub fn method_flags(&self, method: MethodId) -> MethodAttributes {
        self.methods[method].flags
    }

    /// The flags of its implementation, as its row has them.
    pub fn declared_impl_flags(&self, method: MethodId) -> MethodImplAttributes {
        self.methods[method].impl_flags
    }

    /// Those flags, with `NO_INLINING` added for a method that the runtime has to see before it runs.
    pub fn method_impl_flags(&self, method: MethodId) -> MethodImplAttributes {
        let mut flags = self.declared_impl_flags(method);
        if self.awaits_clearance(method) || self.has_security_frame(method) {
            flags |= MethodImplAttributes::NO_INLINING;
        }
        flags
    }

    /// Whether it has no `this`.
    #[inline]
    pub fn is_static(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodAttributes::STATIC)
    }

    /// Whether it has a slot.
    #[inline]
    pub fn is_virtual(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodAttributes::VIRTUAL) && !self.is_static(method)
    }

    /// Whether it cannot be overridden although it is virtual.
    pub fn is_final(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodAttributes::FINAL)
    }

    /// Whether it has no code.
    #[inline]
    pub fn is_abstract_method(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodAttributes::ABSTRACT)
    }

    /// Whether it is an instance constructor.
    #[inline]
    pub fn is_constructor(&self, method: MethodId) -> bool {
        self.methods[method].is_constructor
    }

    /// Whether it has generic parameters or arguments of its own.
    pub fn is_generic_method(&self, method: MethodId) -> bool {
        !self.method_arguments(method).is_empty()
    }

    /// Whether a [`StubBuilder`](crate::StubBuilder) made it.
    pub fn is_stub(&self, method: MethodId) -> bool {
        matches!(self.methods[method].source, Source::Stub(_))
    }

    /// The method's signature, with its generic arguments put in.
    #[inline]
    pub fn signature(&self, method: MethodId) -> Result<&Signature> {
        cached(&self.methods[method].signature, || match self.method_def(method) {
            Some(row) => {
                let signature = self.signature_from(self.scope(method), &row.sig()?)?;
                if signature.has_this == self.is_static(method) {
                    return Err(Error::bad_image(format!(
                        "the flags of {} contradict its signature",
                        self.method_display(method)
                    )));
                }
                Ok(signature)
            }
            None => self.array_signature(&self.methods[method]),
        })
    }

    fn array_signature(&self, method: &MethodData) -> Result<Signature> {
        let element = self.element_type(method.owner).unwrap_or(TypeId::VOID);
        let takes_bounds = method.position as usize == ARRAY_METHODS.len() - 1;
        let mut parameters = vec![TypeId::INT32; (self.rank(method.owner) as usize) << u32::from(takes_bounds)];
        let result = match ARRAY_METHODS[method.position as usize].0 {
            ArrayMethod::Get => element,
            ArrayMethod::Address => self.byref_to(element)?,
            ArrayMethod::Constructor => TypeId::VOID,
            ArrayMethod::Set => {
                parameters.push(element);
                TypeId::VOID
            }
        };
        Ok(Signature { has_this: true, ..Signature::of_static(result, parameters) })
    }

    /// The type of `this`: the owner or, for a value type, a managed pointer to it.
    pub fn this_type(&self, method: MethodId) -> Result<TypeId> {
        let owner = self.method_owner(method);
        if self.is_value_type(owner)? { self.byref_to(owner) } else { Ok(owner) }
    }

    /// Where the method's code comes from.
    pub fn implementation(&self, method: MethodId) -> Implementation {
        let (data, flags) = (&self.methods[method], self.declared_impl_flags(method));
        match data.source {
            Source::Array => Implementation::Array(ARRAY_METHODS[data.position as usize].0),
            _ if self.is_abstract_method(method) => Implementation::Abstract,
            _ if data.flags.contains(MethodAttributes::PINVOKE_IMPL) => Implementation::PInvoke,
            _ if flags.contains(MethodImplAttributes::INTERNAL_CALL) => Implementation::InternalCall,
            _ if flags.code_type() == MethodImplAttributes::RUNTIME => Implementation::Runtime,
            _ => Implementation::Il,
        }
    }

    /// The method's IL, with the types of its locals resolved.
    pub fn body(&self, method: MethodId) -> Result<Body<'_>> {
        if let Source::Stub(stub) = &self.methods[method].source {
            return Ok(stub.body());
        }
        let scope = self.scope(method);
        let read = || {
            let Some(body) = self.method_def(method).map(|row| row.body()).transpose()?.flatten() else {
                return Err(Error::new(
                    ErrorKind::InvalidProgram,
                    format!("{} has no IL body.", self.method_display(method)),
                ));
            };
            let local = |sig: &TypeSig| Ok(Local { ty: self.type_from(scope, sig)?, pinned: is_pinned(sig) });
            let locals = body.local_types(self.metadata(scope.module))?.iter().map(local).collect::<Result<_>>()?;
            Ok(Body {
                code: body.code,
                max_stack: body.max_stack,
                init_locals: body.init_locals,
                locals,
                clauses: body.clauses,
            })
        };
        read().map_err(|error| self.in_module(scope.module, error))
    }

    /// Whether a definition carries an attribute of this name. This loads nothing.
    pub fn has_attribute(&self, member: Member, namespace: &str, name: &str) -> bool {
        let found = match member {
            Member::Type(ty) => {
                self.type_row(ty).and_then(|row| row.module().find_attribute(row.id(), namespace, name))
            }
            Member::Method(method) => {
                self.method_def(method).and_then(|row| row.module().find_attribute(row.id(), namespace, name))
            }
            Member::Field(field) => {
                self.field_def(field).ok().and_then(|row| row.module().find_attribute(row.id(), namespace, name))
            }
        };
        found.is_some()
    }

    /// The type that declares the field.
    #[inline]
    pub fn field_owner(&self, field: FieldId) -> TypeId {
        self.fields[field].owner
    }

    /// The row that defines the field.
    pub fn field_def(&self, field: FieldId) -> Result<metadata::Field<'_>> {
        let data = &self.fields[field];
        Ok(self.metadata(self.type_module(data.owner)).row(data.row)?)
    }

    /// The field's name.
    pub fn field_name(&self, field: FieldId) -> &str {
        self.field_def(field).ok().and_then(|row| row.name().ok()).unwrap_or_default()
    }

    /// The field's type, with its owner's generic arguments put in.
    #[inline]
    pub fn field_type(&self, field: FieldId) -> Result<TypeId> {
        let data = &self.fields[field];
        let resolve = || {
            let sig = self.field_def(field)?.sig()?;
            let ty = self.type_from(self.type_scope(data.owner), &sig)?;
            // Layout believes the signature, so that it need not load the type.
            if crate::layout::names_reference(&sig) && self.is_value_type(ty)? {
                return Err(self.type_load(ty, format!("the field '{}' takes it for a class", self.field_name(field))));
            }
            Ok(ty)
        };
        cached(&data.ty, resolve).copied()
    }

    /// The field's flags.
    #[inline]
    pub fn field_flags(&self, field: FieldId) -> FieldAttributes {
        self.fields[field].flags
    }

    /// Whether the field belongs to its type rather than to an instance.
    #[inline]
    pub fn is_static_field(&self, field: FieldId) -> bool {
        self.field_flags(field).contains(FieldAttributes::STATIC)
    }

    /// Whether only constructors may write the field.
    #[inline]
    pub fn is_init_only(&self, field: FieldId) -> bool {
        self.field_flags(field).contains(FieldAttributes::INIT_ONLY)
    }
}

fn is_pinned(sig: &TypeSig) -> bool {
    match sig {
        TypeSig::Modified { inner, .. } => is_pinned(inner),
        _ => matches!(sig, TypeSig::Pinned(_)),
    }
}
