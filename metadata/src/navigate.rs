//! Ways from one row to the rows and blobs that belong to it.

use crate::coded::*;
use crate::schema::*;
use crate::{
    AssemblyFlags, AssemblyName, ConstantValue, Error, MemberSig, MethodBody, MethodImplAttributes, MethodSig, Module,
    Place, Result, RowId, Rows, TypeSig, Version,
};

/// How many enclosing types are followed.
pub const NESTING_LIMIT: usize = 200;

/// A name after its namespace, if it has one.
pub fn qualified_name(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
}

/// Decodes a blob, and adds the row to any error.
#[inline]
fn decode<'a, I: RowId, T>(id: I, blob: Result<&'a [u8]>, decoder: impl FnOnce(&'a [u8]) -> Result<T>) -> Result<T> {
    decoder(blob?).map_err(|error| error.within(Place::Row(I::TABLE, id.row())))
}

impl Module {
    /// The module's own row.
    pub fn definition(&self) -> Result<ModuleDef<'_>> {
        self.row(ModuleId::from_index(0))
    }

    /// The module's name, such as `a.dll`.
    pub fn name(&self) -> Result<&str> {
        self.definition()?.name()
    }

    /// The manifest's row; `None` in a `.netmodule`.
    pub fn assembly(&self) -> Option<Assembly<'_>> {
        self.rows::<AssemblyId>().next()
    }

    /// The custom attributes of a row.
    pub fn attributes(&self, parent: impl Into<HasCustomAttribute>) -> Rows<'_, CustomAttributeId> {
        self.owned_by(parent.into().to_cell())
    }

    /// The first custom attribute of a row whose class has this name.
    pub fn find_attribute(
        &self,
        parent: impl Into<HasCustomAttribute>,
        namespace: &str,
        name: &str,
    ) -> Option<CustomAttribute<'_>> {
        self.attributes(parent).find(|attribute| attribute.type_name() == Ok((namespace, name)))
    }

    /// The value of a literal field, or the default of a parameter or property.
    pub fn constant(&self, parent: impl Into<HasConstant>) -> Result<Option<ConstantValue>> {
        self.owned_by::<ConstantId>(parent.into().to_cell()).next().map(Constant::decode).transpose()
    }

    /// The marshalling descriptor of a field or parameter (II.23.4).
    pub fn marshal_descriptor(&self, parent: impl Into<HasFieldMarshal>) -> Result<Option<&[u8]>> {
        self.owned_by::<FieldMarshalId>(parent.into().to_cell()).next().map(FieldMarshal::native_type).transpose()
    }

    /// The permission sets of a type, method or assembly.
    pub fn security(&self, parent: impl Into<HasDeclSecurity>) -> Rows<'_, DeclSecurityId> {
        self.owned_by(parent.into().to_cell())
    }

    /// The generic parameters of a type or method.
    pub fn generic_params(&self, owner: impl Into<TypeOrMethodDef>) -> Rows<'_, GenericParamId> {
        self.owned_by(owner.into().to_cell())
    }

    /// The accessors of a property or event.
    pub fn accessors(&self, association: impl Into<HasSemantics>) -> Rows<'_, MethodSemanticsId> {
        self.owned_by(association.into().to_cell())
    }

    /// The namespace and name of a type; for an instantiation, those of its generic type.
    pub fn type_name(&self, ty: TypeDefOrRef) -> Result<(&str, &str)> {
        match ty {
            TypeDefOrRef::TypeDef(id) => self.row(id).and_then(|ty| Ok((ty.namespace()?, ty.name()?))),
            TypeDefOrRef::TypeRef(id) => self.row(id).and_then(|ty| Ok((ty.namespace()?, ty.name()?))),
            TypeDefOrRef::TypeSpec(id) => match self.row(id)?.sig()? {
                TypeSig::GenericInst { generic, .. } if !matches!(generic, TypeDefOrRef::TypeSpec(_)) => {
                    self.type_name(generic)
                }
                _ => Err(Error::at(Place::Row(Table::TypeSpec, id.row()), "the type has no name")),
            },
        }
    }
}

impl<'a> TypeDef<'a> {
    /// The fields.
    pub fn fields(self) -> Rows<'a, FieldId> {
        self.module().list(self.id())
    }

    /// The methods.
    pub fn methods(self) -> Rows<'a, MethodDefId> {
        self.module().list(self.id())
    }

    /// The properties.
    pub fn properties(self) -> Rows<'a, PropertyId> {
        let module = self.module();
        module.owned_by::<PropertyMapId>(self.id().row()).next().map_or(Rows::none(module), |map| module.list(map.id()))
    }

    /// The events.
    pub fn events(self) -> Rows<'a, EventId> {
        let module = self.module();
        module.owned_by::<EventMapId>(self.id().row()).next().map_or(Rows::none(module), |map| module.list(map.id()))
    }

    /// The interfaces that the type declares.
    pub fn interfaces(self) -> Rows<'a, InterfaceImplId> {
        self.module().owned_by(self.id().row())
    }

    /// The explicit overrides.
    pub fn method_impls(self) -> Rows<'a, MethodImplId> {
        self.module().owned_by(self.id().row())
    }

    /// The generic parameters, those repeated from enclosing types included.
    pub fn generic_params(self) -> Rows<'a, GenericParamId> {
        self.module().generic_params(self.id())
    }

    /// The packing and size, if given.
    pub fn layout(self) -> Option<ClassLayout<'a>> {
        self.module().owned_by::<ClassLayoutId>(self.id().row()).next()
    }

    /// The type that this one is nested in. A damaged file can make these links circular.
    pub fn enclosing_type(self) -> Result<Option<TypeDef<'a>>> {
        self.nestings().next().map(|link| self.module().row(link.enclosing()?)).transpose()
    }

    /// The rows that nest this type in another, of which a sound file has one at most.
    pub fn nestings(self) -> Rows<'a, NestedClassId> {
        self.module().owned_by(self.id().row())
    }

    /// The types nested directly in this one.
    pub fn nested_types(self) -> impl Iterator<Item = TypeDef<'a>> + Clone + 'a {
        self.module().nested_in(self.id()).filter_map(|link| link.nested().ok()?.cursor(link.module()))
    }

    /// The directly nested type with this name.
    pub fn find_nested(self, name: &str) -> Option<TypeDef<'a>> {
        self.module().find_nested(self, name)
    }

    /// The type and those around it, outermost first. A damaged file's circle is cut at [`NESTING_LIMIT`].
    pub fn nesting(self) -> Result<Vec<TypeDef<'a>>> {
        let mut types = vec![self];
        while let Some(outer) = types[types.len() - 1].enclosing_type()?.filter(|_| types.len() < NESTING_LIMIT) {
            types.push(outer);
        }
        types.reverse();
        Ok(types)
    }

    /// Such as `Namespace.Outer+Inner`, with `separator` in place of the plus sign.
    pub fn full_name(self, separator: &str) -> Result<String> {
        let names = self.nesting()?.into_iter().map(|ty| Ok(qualified_name(ty.namespace()?, ty.name()?)));
        Ok(names.collect::<Result<Vec<_>>>()?.join(separator))
    }
}

impl<'a> Field<'a> {
    /// The field's type.
    pub fn sig(self) -> Result<TypeSig> {
        decode(self.id(), self.signature(), TypeSig::decode_field)
    }

    /// The type that declares the field.
    pub fn declaring_type(self) -> Result<TypeDef<'a>> {
        self.module().list_owner::<TypeDefId, _>(self.id())
    }

    /// The explicit offset.
    pub fn offset(self) -> Option<u32> {
        self.module().owned_by::<FieldLayoutId>(self.id().row()).next().map(FieldLayout::offset)
    }

    /// The address of the initial data.
    pub fn rva(self) -> Option<u32> {
        self.module().owned_by::<FieldRvaId>(self.id().row()).next().map(FieldRva::rva)
    }

    /// The initial data. It runs to the end of its section, since only the field's type knows the size.
    pub fn data(self) -> Result<Option<&'a [u8]>> {
        self.rva().map(|rva| self.module().data_at(rva)).transpose()
    }
}

impl<'a> MethodDef<'a> {
    /// The decoded signature.
    pub fn sig(self) -> Result<MethodSig> {
        decode(self.id(), self.signature(), MethodSig::decode)
    }

    /// The type that declares the method.
    pub fn declaring_type(self) -> Result<TypeDef<'a>> {
        self.module().list_owner::<TypeDefId, _>(self.id())
    }

    /// The parameters that have a row.
    pub fn params(self) -> Rows<'a, ParamId> {
        self.module().list(self.id())
    }

    /// The generic parameters.
    pub fn generic_params(self) -> Rows<'a, GenericParamId> {
        self.module().generic_params(self.id())
    }

    /// The native entry point of a P/Invoke method.
    pub fn impl_map(self) -> Option<ImplMap<'a>> {
        self.module().owned_by::<ImplMapId>(MemberForwarded::from(self.id()).to_cell()).next()
    }

    /// The IL body; `None` for abstract, external and native methods.
    pub fn body(self) -> Result<Option<MethodBody<'a>>> {
        if self.rva() == 0 || self.impl_flags().code_type() != MethodImplAttributes::IL {
            return Ok(None);
        }
        decode(self.id(), self.module().data_at(self.rva()), MethodBody::decode).map(Some)
    }
}

impl<'a> Param<'a> {
    /// The method that has this parameter.
    pub fn method(self) -> Result<MethodDef<'a>> {
        self.module().list_owner::<MethodDefId, _>(self.id())
    }
}

impl<'a> Property<'a> {
    /// The type (as the return type) and the index parameters.
    pub fn sig(self) -> Result<MethodSig> {
        decode(self.id(), self.signature(), MethodSig::decode)
    }

    /// The type that declares the property.
    pub fn declaring_type(self) -> Result<TypeDef<'a>> {
        self.module().row(self.module().list_owner::<PropertyMapId, _>(self.id())?.parent()?)
    }
}

impl<'a> Event<'a> {
    /// The type that declares the event.
    pub fn declaring_type(self) -> Result<TypeDef<'a>> {
        self.module().row(self.module().list_owner::<EventMapId, _>(self.id())?.parent()?)
    }
}

impl MemberRef<'_> {
    /// The decoded signature, which tells a field from a method.
    pub fn sig(self) -> Result<MemberSig> {
        decode(self.id(), self.signature(), MemberSig::decode)
    }
}

impl TypeSpec<'_> {
    /// The decoded type.
    pub fn sig(self) -> Result<TypeSig> {
        decode(self.id(), self.signature(), TypeSig::decode)
    }
}

impl MethodSpec<'_> {
    /// The type arguments.
    pub fn arguments(self) -> Result<Vec<TypeSig>> {
        decode(self.id(), self.instantiation(), TypeSig::decode_instantiation)
    }
}

impl StandAloneSig<'_> {
    /// The types of a body's locals.
    pub fn locals(self) -> Result<Vec<TypeSig>> {
        decode(self.id(), self.signature(), TypeSig::decode_locals)
    }

    /// The signature of a `calli`.
    pub fn method_sig(self) -> Result<MethodSig> {
        decode(self.id(), self.signature(), MethodSig::decode)
    }
}

impl<'a> GenericParam<'a> {
    /// The type constraints.
    pub fn constraints(self) -> Rows<'a, GenericParamConstraintId> {
        self.module().owned_by(self.id().row())
    }
}

impl Constant<'_> {
    /// The value.
    pub fn decode(self) -> Result<ConstantValue> {
        decode(self.id(), self.value(), |blob| ConstantValue::decode(self.element_type() as u8, blob))
    }
}

impl<'a> CustomAttribute<'a> {
    /// The class of the attribute.
    pub fn attribute_type(self) -> Result<TypeDefOrRef> {
        match self.constructor()? {
            CustomAttributeType::MethodDef(id) => Ok(self.module().row(id)?.declaring_type()?.id().into()),
            CustomAttributeType::MemberRef(id) => TypeDefOrRef::from_token(self.module().row(id)?.class()?.token())
                .ok_or_else(|| Error::at(Place::Row(Table::MemberRef, id.row()), "the constructor belongs to no type")),
        }
    }

    /// The namespace and name of the attribute's class.
    pub fn type_name(self) -> Result<(&'a str, &'a str)> {
        self.module().type_name(self.attribute_type()?)
    }

    /// The signature of the constructor.
    pub fn constructor_sig(self) -> Result<MethodSig> {
        match self.constructor()? {
            CustomAttributeType::MethodDef(id) => self.module().row(id)?.sig(),
            CustomAttributeType::MemberRef(id) => decode(id, self.module().row(id)?.signature(), MethodSig::decode),
        }
    }

    /// The argument of an attribute whose first parameter is a string, as most assembly attributes are.
    pub fn first_string(self) -> Result<Option<String>> {
        decode(self.id(), self.value(), |blob| crate::BlobReader::new(blob, "attribute value").at(2).ser_string())
    }
}

impl Assembly<'_> {
    /// The identity of the assembly.
    pub fn assembly_name(self) -> Result<AssemblyName> {
        let version = Version::new(self.major(), self.minor(), self.build(), self.revision());
        let flags = self.flags() | AssemblyFlags::PUBLIC_KEY;
        let name = AssemblyName::from_columns(self.name()?, version, self.culture()?, self.public_key()?, flags)?;
        Ok(AssemblyName { flags: self.flags(), ..name })
    }
}

impl AssemblyRef<'_> {
    /// The identity asked for.
    pub fn assembly_name(self) -> Result<AssemblyName> {
        let version = Version::new(self.major(), self.minor(), self.build(), self.revision());
        let (name, culture) = (self.name()?, self.culture()?);
        decode(self.id(), self.public_key_or_token(), |key| {
            AssemblyName::from_columns(name, version, culture, key, self.flags())
        })
    }
}

impl<'a> ManifestResource<'a> {
    /// The content, if it is embedded in this module.
    pub fn data(self) -> Result<Option<&'a [u8]>> {
        match self.implementation()? {
            None => decode(self.id(), Ok(&[]), |_| self.module().resource_at(self.offset())).map(Some),
            Some(_) => Ok(None),
        }
    }
}
