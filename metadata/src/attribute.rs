//! The arguments of custom attributes (II.23.3).

use crate::{
    BlobReader, BlobWriter, ConstantValue, CustomAttribute, Error, Module, Place, Primitive, Result, Table,
    TypeDefOrRef, TypeSig,
};

const PROLOG: u16 = 1;
const SZ_ARRAY: u8 = 0x1D;
const TYPE: u8 = 0x50;
const BOXED: u8 = 0x51;
const FIELD: u8 = 0x53;
const PROPERTY: u8 = 0x54;
const ENUM: u8 = 0x55;
const MAX_DEPTH: u32 = 64;

/// The type of an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentType {
    /// A `bool`, character, number or string; or `object`, whose values are boxed.
    Primitive(Primitive),
    /// `System.Type`
    Type,
    /// An enum.
    Enum {
        /// The reflection name from the blob. It is empty for a parameter's type, which the signature gives.
        name: String,
        /// The underlying type.
        underlying: Primitive,
    },
    /// A vector.
    Array(Box<ArgumentType>),
}

/// The value of an argument.
#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentValue {
    /// A `bool`, character, number or enum value.
    Scalar(ConstantValue),
    /// A string, or null.
    String(Option<String>),
    /// The reflection name of a type, or null.
    Type(Option<String>),
    /// A vector, or null.
    Array(Option<Vec<ArgumentValue>>),
    /// A value passed as `object`. A null is a boxed null string.
    Boxed(ArgumentType, Box<ArgumentValue>),
}

/// An assignment to a field or property of the attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedArgument {
    /// Whether the member is a field rather than a property.
    pub is_field: bool,
    /// The member's type.
    pub ty: ArgumentType,
    /// The member's name.
    pub name: String,
    /// The value.
    pub value: ArgumentValue,
}

/// The decoded blob of a custom attribute.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttributeArguments {
    /// The arguments of the constructor.
    pub fixed: Vec<ArgumentValue>,
    /// The assignments that follow.
    pub named: Vec<NamedArgument>,
}

/// An enum whose size the blob does not state.
#[derive(Clone, Copy, Debug)]
pub enum EnumRef<'a> {
    /// A type of the attribute's module.
    Token(TypeDefOrRef),
    /// A reflection name, perhaps assembly-qualified.
    Name(&'a str),
}

/// Finds the underlying type of an enum, which may live in another assembly.
pub type EnumResolver<'r> = &'r mut dyn FnMut(EnumRef<'_>) -> Option<Primitive>;

impl CustomAttribute<'_> {
    /// Decodes the arguments.
    pub fn arguments(self, enums: EnumResolver) -> Result<AttributeArguments> {
        let signature = self.constructor_sig()?;
        let params = signature.params.iter().map(|param| ArgumentType::of_parameter(self.module(), param, enums));
        let params = params.collect::<Result<Vec<_>>>();
        params
            .and_then(|params| AttributeArguments::decode(self.value()?, &params, enums))
            .map_err(|error| error.within(Place::Row(Table::CustomAttribute, self.id().row())))
    }
}

impl AttributeArguments {
    /// Decodes a blob, given the constructor's parameter types.
    pub fn decode(blob: &[u8], params: &[ArgumentType], enums: EnumResolver) -> Result<Self> {
        if blob.is_empty() && params.is_empty() {
            return Ok(Self::default());
        }
        let mut reader = BlobReader::new(blob, "attribute value");
        if reader.u16()? != PROLOG {
            return Err(reader.at(0).error("the prolog is missing"));
        }
        let fixed = params.iter().map(|ty| ArgumentValue::read(ty, &mut reader, enums, 0)).collect::<Result<_>>()?;
        let count = if reader.is_empty() { 0 } else { reader.u16()? };
        let named = (0..count).map(|_| NamedArgument::read(&mut reader, enums)).collect::<Result<_>>()?;
        Ok(Self { fixed, named })
    }

    /// Encodes a blob.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = PROLOG.to_le_bytes().to_vec();
        self.fixed.iter().for_each(|value| value.write(&mut out));
        out.put_u16(self.named.len() as u16);
        self.named.iter().for_each(|argument| argument.write(&mut out));
        out
    }
}

impl NamedArgument {
    /// Reads one assignment, as attribute blobs and permission sets hold them.
    pub fn read(reader: &mut BlobReader, enums: EnumResolver) -> Result<Self> {
        let is_field = match reader.u8()? {
            FIELD => true,
            PROPERTY => false,
            _ => return Err(reader.error("a named argument must be a field or property")),
        };
        let ty = ArgumentType::read(reader, enums, 0)?;
        let name = reader.ser_string()?.unwrap_or_default();
        let value = ArgumentValue::read(&ty, reader, enums, 0)?;
        Ok(Self { is_field, ty, name, value })
    }

    /// Appends the encoding.
    pub fn write(&self, out: &mut Vec<u8>) {
        out.push(if self.is_field { FIELD } else { PROPERTY });
        self.ty.write(out);
        out.put_ser_string(Some(&self.name));
        self.value.write(out);
    }
}

fn underlying_type(reference: EnumRef, enums: EnumResolver) -> Result<Primitive> {
    enums(reference).ok_or_else(|| match reference {
        EnumRef::Token(ty) => Error::new(format!("the enum {} cannot be resolved", ty.token())),
        EnumRef::Name(name) => Error::new(format!("the enum {name:?} cannot be resolved")),
    })
}

impl ArgumentType {
    fn of_parameter(module: &Module, param: &TypeSig, enums: EnumResolver) -> Result<Self> {
        match param.unmodified() {
            TypeSig::Primitive(primitive) => Ok(Self::Primitive(*primitive)),
            TypeSig::SzArray(element) => Ok(Self::Array(Box::new(Self::of_parameter(module, element, enums)?))),
            TypeSig::Class(ty) if module.type_name(*ty)? == ("System", "Type") => Ok(Self::Type),
            TypeSig::ValueType(ty) | TypeSig::GenericInst { is_value_type: true, generic: ty, .. } => {
                Ok(Self::Enum { name: String::new(), underlying: underlying_type(EnumRef::Token(*ty), enums)? })
            }
            _ => Err(Error::new("an attribute's constructor cannot take this type")),
        }
    }

    fn read(reader: &mut BlobReader, enums: EnumResolver, depth: u32) -> Result<Self> {
        match reader.u8()? {
            TYPE => Ok(Self::Type),
            BOXED => Ok(Self::Primitive(Primitive::Object)),
            SZ_ARRAY if depth < MAX_DEPTH => Ok(Self::Array(Box::new(Self::read(reader, enums, depth + 1)?))),
            ENUM => {
                let name = reader.ser_string()?.unwrap_or_default();
                Ok(Self::Enum { underlying: underlying_type(EnumRef::Name(&name), enums)?, name })
            }
            code => {
                Primitive::from_code(code).map(Self::Primitive).ok_or_else(|| reader.error("unknown argument type"))
            }
        }
    }

    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Primitive(Primitive::Object) => out.push(BOXED),
            Self::Primitive(primitive) => out.push(*primitive as u8),
            Self::Type => out.push(TYPE),
            Self::Enum { name, .. } => {
                out.push(ENUM);
                out.put_ser_string(Some(name));
            }
            Self::Array(element) => {
                out.push(SZ_ARRAY);
                element.write(out);
            }
        }
    }
}

impl ArgumentValue {
    /// The text of a string argument that is not null.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => text.as_deref(),
            Self::Boxed(_, value) => value.as_str(),
            _ => None,
        }
    }

    /// The value of a `bool`, character, integer or enum argument.
    pub fn to_integer(&self) -> Option<i128> {
        match self {
            Self::Scalar(value) => value.to_integer(),
            Self::Boxed(_, value) => value.to_integer(),
            _ => None,
        }
    }

    fn read(ty: &ArgumentType, reader: &mut BlobReader, enums: EnumResolver, depth: u32) -> Result<Self> {
        if depth > MAX_DEPTH {
            return Err(reader.error("values nest too deeply"));
        }
        match ty {
            ArgumentType::Primitive(Primitive::String) => reader.ser_string().map(Self::String),
            ArgumentType::Primitive(Primitive::Object) => {
                let actual = ArgumentType::read(reader, enums, 0)?;
                let value = Self::read(&actual, reader, enums, depth + 1)?;
                Ok(Self::Boxed(actual, Box::new(value)))
            }
            ArgumentType::Primitive(scalar) | ArgumentType::Enum { underlying: scalar, .. } => {
                ConstantValue::read(*scalar, reader).map(Self::Scalar)
            }
            ArgumentType::Type => reader.ser_string().map(Self::Type),
            ArgumentType::Array(element) => match reader.u32()? {
                u32::MAX => Ok(Self::Array(None)),
                length => {
                    let items = (0..length).map(|_| Self::read(element, reader, enums, depth + 1));
                    Ok(Self::Array(Some(items.collect::<Result<_>>()?)))
                }
            },
        }
    }

    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Scalar(value) => value.write(out),
            Self::String(text) | Self::Type(text) => out.put_ser_string(text.as_deref()),
            Self::Array(None) => out.put_u32(u32::MAX),
            Self::Array(Some(items)) => {
                out.put_u32(items.len() as u32);
                items.iter().for_each(|item| item.write(out));
            }
            Self::Boxed(ty, value) => {
                ty.write(out);
                value.write(out);
            }
        }
    }
}
