//! Custom attributes, from source or from metadata.

use super::{EventId, FieldId, GenericParamId, MemberId, Method, MethodId, Name, PropertyId, Type, TypeDefId};
use crate::{Constant, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttributeOwner {
    Assembly,
    Module,
    Type(TypeDefId),
    Field(FieldId),
    Method(MethodId),
    Property(PropertyId),
    Event(EventId),
    /// By position, from 0.
    Param(MethodId, u16),
    Return(MethodId),
    GenericParam(GenericParamId),
}

impl From<MemberId> for AttributeOwner {
    fn from(member: MemberId) -> AttributeOwner {
        match member {
            MemberId::Field(id) => AttributeOwner::Field(id),
            MemberId::Method(id) => AttributeOwner::Method(id),
            MemberId::Property(id) => AttributeOwner::Property(id),
            MemberId::Event(id) => AttributeOwner::Event(id),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub constructor: Method,
    /// One for each parameter of the constructor.
    pub arguments: Vec<AttributeValue>,
    pub named: Vec<NamedArgument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct NamedArgument {
    pub name: Name,
    pub is_field: bool,
    /// The declared type of the field or property.
    pub ty: Type,
    pub value: AttributeValue,
}

/// A value with its own type, which is more exact than that of an `object` parameter.
#[derive(Clone, Debug)]
pub enum AttributeValue {
    /// An enum has its underlying value. Null of any type is `Constant::Null`.
    Constant(Constant, Type),
    TypeOf(Type),
    /// The element type and the elements.
    Array(Type, Vec<AttributeValue>),
}

impl AttributeValue {
    pub fn as_constant(&self) -> Option<&Constant> {
        if let AttributeValue::Constant(value, _) = self { Some(value) } else { None }
    }
}
