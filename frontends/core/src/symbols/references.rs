//! Members as code uses them: a definition seen through a constructed type.

use super::{EventId, FieldId, MemberId, MethodId, PropertyId, Type, TypeList};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub def: FieldId,
    /// The declaring type, with its arguments.
    pub owner: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Method {
    pub def: MethodId,
    /// The declaring type, with its arguments.
    pub owner: Type,
    /// Empty until a generic method's arguments are given or inferred.
    pub type_args: TypeList,
}

impl Method {
    pub fn new(def: MethodId, owner: Type) -> Method {
        Method { def, owner, type_args: TypeList::EMPTY }
    }

    pub fn with_type_args(self, type_args: TypeList) -> Method {
        Method { type_args, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Property {
    pub def: PropertyId,
    pub owner: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    pub def: EventId,
    pub owner: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Field(Field),
    Method(Method),
    Property(Property),
    Event(Event),
}

impl Member {
    pub fn new(id: MemberId, owner: Type) -> Member {
        match id {
            MemberId::Field(def) => Member::Field(Field { def, owner }),
            MemberId::Method(def) => Member::Method(Method::new(def, owner)),
            MemberId::Property(def) => Member::Property(Property { def, owner }),
            MemberId::Event(def) => Member::Event(Event { def, owner }),
        }
    }

    pub fn id(self) -> MemberId {
        match self {
            Member::Field(field) => MemberId::Field(field.def),
            Member::Method(method) => MemberId::Method(method.def),
            Member::Property(property) => MemberId::Property(property.def),
            Member::Event(event) => MemberId::Event(event.def),
        }
    }

    pub fn owner(self) -> Type {
        match self {
            Member::Field(Field { owner, .. })
            | Member::Method(Method { owner, .. })
            | Member::Property(Property { owner, .. })
            | Member::Event(Event { owner, .. }) => owner,
        }
    }

    pub fn as_method(self) -> Option<Method> {
        if let Member::Method(method) = self { Some(method) } else { None }
    }

    pub fn as_property(self) -> Option<Property> {
        if let Member::Property(property) = self { Some(property) } else { None }
    }

    pub fn as_field(self) -> Option<Field> {
        if let Member::Field(field) = self { Some(field) } else { None }
    }
}
