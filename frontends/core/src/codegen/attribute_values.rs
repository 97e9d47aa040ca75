//! Attribute arguments and constants in their metadata form.

use ferrule_metadata::{ArgumentType, ArgumentValue, AttributeArguments, ConstantValue, NamedArgument, Primitive};

use super::references::namespace_of;
use crate::{Attribute, AttributeValue, Compilation, Constant, Type, TypeDefId, TypeKind};

/// A constant as a Constant row holds it; `None` for `decimal` and dates.
pub(super) fn metadata_constant(value: &Constant) -> Option<ConstantValue> {
    Some(match value {
        Constant::Null => ConstantValue::Null,
        Constant::Bool(value) => ConstantValue::Boolean(*value),
        Constant::Char(value) => ConstantValue::Char(*value),
        Constant::I8(value) => ConstantValue::I1(*value),
        Constant::U8(value) => ConstantValue::U1(*value),
        Constant::I16(value) => ConstantValue::I2(*value),
        Constant::U16(value) => ConstantValue::U2(*value),
        Constant::I32(value) => ConstantValue::I4(*value),
        Constant::U32(value) => ConstantValue::U4(*value),
        Constant::I64(value) => ConstantValue::I8(*value),
        Constant::U64(value) => ConstantValue::U8(*value),
        Constant::F32(value) => ConstantValue::R4(*value),
        Constant::F64(value) => ConstantValue::R8(*value),
        Constant::String(units) => ConstantValue::String(units.to_vec()),
        Constant::Decimal(_) | Constant::Date(_) => return None,
    })
}

pub(super) fn encode(c: &Compilation, attribute: &Attribute) -> Vec<u8> {
    let params = c.param_types(attribute.constructor);
    let fixed = attribute.arguments.iter().zip(params).map(|(value, ty)| argument(c, value, ty)).collect();
    AttributeArguments { fixed, named: named_arguments(c, attribute) }.encode()
}

pub(super) fn named_arguments(c: &Compilation, attribute: &Attribute) -> Vec<NamedArgument> {
    let convert = |named: &crate::NamedArgument| NamedArgument {
        is_field: named.is_field,
        ty: argument_type(c, named.ty),
        name: c.text(named.name).to_owned(),
        value: argument(c, &named.value, named.ty),
    };
    attribute.named.iter().map(convert).collect()
}

/// A value as it is written for a parameter or member of type `declared`.
fn argument(c: &Compilation, value: &AttributeValue, declared: Type) -> ArgumentValue {
    if declared == Type::OBJECT {
        let actual = match value {
            AttributeValue::Constant(Constant::Null, _) => Type::STRING,
            AttributeValue::Constant(value, Type::OBJECT) => value.ty(),
            AttributeValue::Constant(_, ty) => *ty,
            AttributeValue::TypeOf(_) => Type::TYPE,
            AttributeValue::Array(element, _) => c.array(*element, 1),
        };
        return ArgumentValue::Boxed(argument_type(c, actual), argument(c, value, actual).into());
    }
    match value {
        AttributeValue::Constant(Constant::Null, _) if c.is_array(declared) => ArgumentValue::Array(None),
        AttributeValue::Constant(value @ (Constant::Null | Constant::String(_)), _) => {
            ArgumentValue::String(value.as_string())
        }
        AttributeValue::Constant(value, _) => {
            ArgumentValue::Scalar(metadata_constant(value).unwrap_or(ConstantValue::Null))
        }
        AttributeValue::TypeOf(ty) => ArgumentValue::Type(Some(qualified_name(c, *ty))),
        AttributeValue::Array(element, items) => {
            let element = c.element_type(declared).unwrap_or(*element);
            ArgumentValue::Array(Some(items.iter().map(|item| argument(c, item, element)).collect()))
        }
    }
}

fn argument_type(c: &Compilation, ty: Type) -> ArgumentType {
    let primitive = |ty: Type| ty.primitive().unwrap_or(Primitive::Object);
    match (c.element_type(ty), c.enum_underlying(ty)) {
        (Some(element), _) => ArgumentType::Array(argument_type(c, element).into()),
        (_, Some(underlying)) => ArgumentType::Enum { name: qualified_name(c, ty), underlying: primitive(underlying) },
        _ if ty == Type::TYPE => ArgumentType::Type,
        _ => ArgumentType::Primitive(primitive(ty)),
    }
}

/// The name by which reflection finds a type, with its assembly unless that is the one being built.
pub(super) fn qualified_name(c: &Compilation, ty: Type) -> String {
    let def = c.find_part(ty, &mut |part| c.def_of(part).is_some()).and_then(|part| c.def_of(part));
    match def.and_then(|def| c.assembly_of(def)) {
        Some(assembly) => format!("{}, {}", reflection_name(c, ty), c.assembly_name(assembly)),
        None => reflection_name(c, ty),
    }
}

fn reflection_name(c: &Compilation, ty: Type) -> String {
    match c.kind(ty) {
        TypeKind::Named(def, arguments) if arguments.is_empty() => definition_name(c, def),
        TypeKind::Named(def, arguments) => {
            let arguments: Vec<String> =
                c.types(arguments).iter().map(|&ty| format!("[{}]", qualified_name(c, ty))).collect();
            format!("{}[{}]", definition_name(c, def), arguments.join(","))
        }
        TypeKind::Array(element, rank) => {
            format!("{}[{}]", reflection_name(c, element), ",".repeat(usize::from(rank) - 1))
        }
        TypeKind::Pointer(pointee) => format!("{}*", reflection_name(c, pointee)),
        TypeKind::Param(_) | TypeKind::Null | TypeKind::Error => reflection_name(c, Type::OBJECT),
    }
}

fn definition_name(c: &Compilation, def: TypeDefId) -> String {
    let mut name = match (c[def].enclosing(), namespace_of(c, def)) {
        (Some(outer), _) => definition_name(c, outer) + "+",
        (None, "") => String::new(),
        (None, namespace) => format!("{namespace}."),
    };
    for character in c.metadata_name(def).chars() {
        if matches!(character, ',' | '+' | '&' | '*' | '[' | ']' | '\\') {
            name.push('\\');
        }
        name.push(character);
    }
    name
}
