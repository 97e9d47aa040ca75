//! Custom attributes, and the pseudo-attributes that become flags and rows instead (II.21.2.1).

use ferrule_metadata::{
    self as md, BlobWriter, FieldAttributes, MethodAttributes, MethodImplAttributes, ParamAttributes, TypeAttributes,
};

use super::Writer;
use super::attribute_values::{encode, named_arguments, qualified_name};
use super::references::{Reference, namespace_of};
use super::signatures::Scope;
use crate::{
    Attribute, AttributeOwner, AttributeValue, Compilation, Constant, FieldId, Method, MethodId, Span, Type, TypeDefId,
};

pub(super) const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";
pub(super) const INTEROP_SERVICES: &str = "System.Runtime.InteropServices";

/// An attribute that is not stored as one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pseudo {
    Serializable,
    NonSerialized,
    StructLayout,
    FieldOffset,
    DllImport,
    PreserveSig,
    In,
    Out,
    Optional,
    DefaultParameterValue,
    MarshalAs,
    ComImport,
    MethodImpl,
    SpecialName,
    IndexerName,
    TypeForwardedTo,
    AssemblyVersion,
    AssemblyCulture,
    AssemblyFlags,
    AssemblyAlgorithmId,
    Security,
}

pub(super) fn pseudo(c: &Compilation, attribute: &Attribute) -> Option<Pseudo> {
    let class = attribute.constructor.owner;
    let def = c.def_of(class)?;
    Some(match (namespace_of(c, def), c.text(c[def].name)) {
        ("System", "SerializableAttribute") => Pseudo::Serializable,
        ("System", "NonSerializedAttribute") => Pseudo::NonSerialized,
        (INTEROP_SERVICES, "StructLayoutAttribute") => Pseudo::StructLayout,
        (INTEROP_SERVICES, "FieldOffsetAttribute") => Pseudo::FieldOffset,
        (INTEROP_SERVICES, "DllImportAttribute") => Pseudo::DllImport,
        (INTEROP_SERVICES, "PreserveSigAttribute") => Pseudo::PreserveSig,
        (INTEROP_SERVICES, "InAttribute") => Pseudo::In,
        (INTEROP_SERVICES, "OutAttribute") => Pseudo::Out,
        (INTEROP_SERVICES, "OptionalAttribute") => Pseudo::Optional,
        (INTEROP_SERVICES, "DefaultParameterValueAttribute") => Pseudo::DefaultParameterValue,
        (INTEROP_SERVICES, "MarshalAsAttribute") => Pseudo::MarshalAs,
        (INTEROP_SERVICES, "ComImportAttribute") => Pseudo::ComImport,
        (COMPILER_SERVICES, "MethodImplAttribute") => Pseudo::MethodImpl,
        (COMPILER_SERVICES, "SpecialNameAttribute") => Pseudo::SpecialName,
        (COMPILER_SERVICES, "IndexerNameAttribute") => Pseudo::IndexerName,
        (COMPILER_SERVICES, "TypeForwardedToAttribute") => Pseudo::TypeForwardedTo,
        ("System.Reflection", "AssemblyVersionAttribute") => Pseudo::AssemblyVersion,
        ("System.Reflection", "AssemblyCultureAttribute") => Pseudo::AssemblyCulture,
        ("System.Reflection", "AssemblyFlagsAttribute") => Pseudo::AssemblyFlags,
        ("System.Reflection", "AssemblyAlgorithmIdAttribute") => Pseudo::AssemblyAlgorithmId,
        _ if c.base_chain(class).any(|base| c.is_named(base, "System.Security.Permissions", "SecurityAttribute")) => {
            Pseudo::Security
        }
        _ => return None,
    })
}

pub(super) fn pseudo_attributes<'c>(
    c: &'c Compilation,
    owner: AttributeOwner,
) -> impl Iterator<Item = (Pseudo, &'c Attribute)> {
    c.source_attributes(owner).iter().filter_map(|attribute| Some((pseudo(c, attribute)?, attribute)))
}

/// A positional argument that is a number or enum; 0 if there is none.
pub(super) fn number(attribute: &Attribute, index: usize) -> i128 {
    attribute.argument(index).and_then(Constant::as_integer).unwrap_or(0)
}

pub(super) fn named<'t>(c: &Compilation, attribute: &'t Attribute, name: &str) -> Option<&'t AttributeValue> {
    attribute.named.iter().find(|named| c.text(named.name) == name).map(|named| &named.value)
}

/// A named argument that is a number, enum or `bool`.
pub(super) fn named_number(c: &Compilation, attribute: &Attribute, name: &str) -> Option<i128> {
    let value = named(c, attribute, name)?.as_constant()?;
    value.as_integer().or(value.as_bool().map(i128::from))
}

impl Writer<'_> {
    /// Writes the attributes from source that are stored as such.
    pub(super) fn write_attributes(&mut self, owner: AttributeOwner, parent: md::HasCustomAttribute) {
        let c = self.c;
        for attribute in c.source_attributes(owner).iter().filter(|attribute| pseudo(c, attribute).is_none()) {
            self.write_attribute(parent, attribute);
        }
    }

    pub(super) fn write_attribute(&mut self, parent: md::HasCustomAttribute, attribute: &Attribute) {
        self.write_encoded_attribute(parent, attribute.constructor, &encode(self.c, attribute));
    }

    pub(super) fn write_encoded_attribute(
        &mut self,
        parent: md::HasCustomAttribute,
        constructor: Method,
        value: &[u8],
    ) {
        let token = self.token(&Reference::Method(constructor), Scope::DEFAULT);
        let Some(constructor) = md::CustomAttributeType::from_token(token) else { return };
        let value = self.module.metadata.blob(value);
        self.module.metadata.add(md::CustomAttributeRow { parent, constructor, value });
    }

    /// An attribute for the compiler to add; `None` if the library lacks its class.
    pub(super) fn marker(&self, namespace: &str, name: &str, arguments: Vec<AttributeValue>) -> Option<Attribute> {
        let c = self.c;
        let type_of =
            |value: &AttributeValue| if let AttributeValue::Constant(_, ty) = value { *ty } else { Type::TYPE };
        let params: Vec<Type> = arguments.iter().map(type_of).collect();
        let constructor = c.well_known_method(c.self_type(c.well_known_type(namespace, name, 0)?), ".ctor", &params)?;
        Some(Attribute { constructor, arguments, named: Vec::new(), span: Span::NONE })
    }

    pub(super) fn add_marker(
        &mut self,
        parent: md::HasCustomAttribute,
        namespace: &str,
        name: &str,
        arguments: &[Constant],
    ) {
        let arguments = arguments.iter().map(|value| AttributeValue::Constant(value.clone(), value.ty())).collect();
        if let Some(attribute) = self.marker(namespace, name, arguments) {
            self.write_attribute(parent, &attribute);
        }
    }

    /// As [`Self::add_marker`], unless the source has such an attribute already.
    pub(super) fn add_marker_once(
        &mut self,
        owner: AttributeOwner,
        parent: md::HasCustomAttribute,
        namespace: &str,
        name: &str,
        arguments: &[Constant],
    ) {
        if !self.c.has_attribute(owner, namespace, name) {
            self.add_marker(parent, namespace, name, arguments);
        }
    }

    pub(super) fn mark_generated(&mut self, parent: md::HasCustomAttribute) {
        if self.generated_marker.is_none() {
            self.generated_marker = self.marker(COMPILER_SERVICES, "CompilerGeneratedAttribute", Vec::new());
        }
        if let Some(attribute) = self.generated_marker.clone() {
            self.write_attribute(parent, &attribute);
        }
    }

    pub(super) fn has_pseudo(&self, owner: AttributeOwner, wanted: Pseudo) -> bool {
        pseudo_attributes(self.c, owner).any(|(kind, _)| kind == wanted)
    }

    /// Writes a type's attributes, and gives its flags as they change them.
    pub(super) fn apply_type_attributes(
        &mut self,
        def: TypeDefId,
        row: md::TypeDefId,
        mut flags: TypeAttributes,
        is_empty: bool,
    ) -> TypeAttributes {
        let owner = AttributeOwner::Type(def);
        let mut layout = None;
        for (kind, attribute) in pseudo_attributes(self.c, owner) {
            match kind {
                Pseudo::Serializable => flags |= TypeAttributes::SERIALIZABLE,
                Pseudo::ComImport => flags |= TypeAttributes::IMPORT,
                Pseudo::SpecialName => flags |= TypeAttributes::SPECIAL_NAME,
                Pseudo::StructLayout => layout = Some(attribute),
                _ => {}
            }
        }
        flags.set(TypeAttributes::HAS_SECURITY, self.write_security(owner, row.into()));
        self.write_attributes(owner, row.into());
        self.write_layout(def, row, flags, layout, is_empty)
    }

    pub(super) fn apply_field_attributes(&mut self, field: FieldId, row: md::FieldId) -> FieldAttributes {
        let mut flags = FieldAttributes::empty();
        for (kind, attribute) in pseudo_attributes(self.c, AttributeOwner::Field(field)) {
            match kind {
                Pseudo::NonSerialized => flags |= FieldAttributes::NOT_SERIALIZED,
                Pseudo::SpecialName => flags |= FieldAttributes::SPECIAL_NAME,
                Pseudo::FieldOffset => {
                    _ = self.module.metadata.add(md::FieldLayoutRow { offset: number(attribute, 0) as u32, field: row })
                }
                Pseudo::MarshalAs => {
                    flags |= FieldAttributes::HAS_FIELD_MARSHAL;
                    self.write_marshalling(row.into(), attribute);
                }
                _ => {}
            }
        }
        self.mark_fixed_buffer(field, row);
        flags
    }

    pub(super) fn apply_method_attributes(
        &mut self,
        method: MethodId,
        row: md::MethodDefId,
        mut flags: MethodAttributes,
    ) -> (MethodAttributes, MethodImplAttributes) {
        let (c, owner) = (self.c, AttributeOwner::Method(method));
        let mut impl_flags = MethodImplAttributes::empty();
        for (kind, attribute) in pseudo_attributes(c, owner) {
            match kind {
                Pseudo::SpecialName => flags |= MethodAttributes::SPECIAL_NAME,
                Pseudo::PreserveSig => impl_flags |= MethodImplAttributes::PRESERVE_SIG,
                Pseudo::MethodImpl => {
                    let code_type = named_number(c, attribute, "MethodCodeType").unwrap_or(0);
                    impl_flags |= MethodImplAttributes::from_bits_retain((number(attribute, 0) | code_type) as u16);
                }
                Pseudo::DllImport => {
                    flags |= MethodAttributes::PINVOKE_IMPL;
                    impl_flags |= self.write_import(method, row, attribute);
                }
                _ => {}
            }
        }
        flags.set(MethodAttributes::HAS_SECURITY, self.write_security(owner, row.into()));
        (flags, impl_flags)
    }

    /// Gives the flags of a parameter, and any default value that an attribute supplies.
    pub(super) fn apply_param_attributes(
        &mut self,
        owner: AttributeOwner,
        row: md::ParamId,
    ) -> (ParamAttributes, Option<Constant>) {
        let (mut flags, mut default) = (ParamAttributes::empty(), None);
        for (kind, attribute) in pseudo_attributes(self.c, owner) {
            match kind {
                Pseudo::In => flags |= ParamAttributes::IN,
                Pseudo::Out => flags |= ParamAttributes::OUT,
                Pseudo::Optional => flags |= ParamAttributes::OPTIONAL,
                Pseudo::DefaultParameterValue => default = attribute.argument(0).cloned(),
                Pseudo::MarshalAs => {
                    flags |= ParamAttributes::HAS_FIELD_MARSHAL;
                    self.write_marshalling(row.into(), attribute);
                }
                _ => {}
            }
        }
        (flags, default)
    }

    /// Writes one permission set for each action (II.22.11), and says whether the owner has security information.
    pub(super) fn write_security(&mut self, owner: AttributeOwner, parent: md::HasDeclSecurity) -> bool {
        let c = self.c;
        if c.source_attributes(owner).is_empty() {
            return false;
        }
        let mut permissions: Vec<&Attribute> = pseudo_attributes(c, owner)
            .filter(|(kind, _)| *kind == Pseudo::Security)
            .map(|(_, attribute)| attribute)
            .collect();
        permissions.sort_by_key(|attribute| number(attribute, 0));
        for set in permissions.chunk_by(|a, b| number(a, 0) == number(b, 0)) {
            let mut blob = vec![b'.'];
            blob.put_compressed(set.len() as u32);
            for attribute in set {
                let mut properties = Vec::new();
                properties.put_compressed(attribute.named.len() as u32);
                named_arguments(c, attribute).iter().for_each(|argument| argument.write(&mut properties));
                blob.put_ser_string(Some(&qualified_name(c, attribute.constructor.owner)));
                blob.put_counted(&properties);
            }
            let permission_set = self.module.metadata.blob(&blob);
            self.module.metadata.add(md::DeclSecurityRow { action: number(set[0], 0) as u16, parent, permission_set });
        }
        !permissions.is_empty() || c.has_attribute(owner, "System.Security", "SuppressUnmanagedCodeSecurityAttribute")
    }
}
