//! Questions about types that the type system does not answer in the form that reflection wants.

use ferrule_metadata::{Table, Token};
use ferrule_types::{Member, MethodId, Result, TypeId, TypeKind, TypeSystem};

/// `System.Reflection.TypeShape`
enum Shape {
    Plain,
    GenericDefinition,
    Instance,
    Vector,
    Array,
    Pointer,
    ByRef,
    FunctionPointer,
    Parameter,
}

pub fn shape(types: &TypeSystem, ty: TypeId) -> i32 {
    let shape = match types.kind(ty) {
        TypeKind::Definition { .. } if types.is_open(ty) => Shape::GenericDefinition,
        TypeKind::Definition { .. } => Shape::Plain,
        TypeKind::Instance { .. } => Shape::Instance,
        TypeKind::Vector(_) => Shape::Vector,
        TypeKind::Array { .. } => Shape::Array,
        TypeKind::Pointer(_) => Shape::Pointer,
        TypeKind::ByRef(_) => Shape::ByRef,
        TypeKind::FunctionPointer(_) => Shape::FunctionPointer,
        TypeKind::Parameter { .. } => Shape::Parameter,
    };
    shape as i32
}

/// Reflection shows a function pointer as an `IntPtr`.
pub fn visible(types: &TypeSystem, ty: TypeId) -> TypeId {
    if matches!(types.kind(ty), TypeKind::FunctionPointer(_)) { TypeId::INTPTR } else { ty }
}

pub fn flags(types: &TypeSystem, ty: TypeId) -> i32 {
    types.parameter_row(ty).map_or(types.type_flags(ty).bits() as i32, |row| row.flags().bits().into())
}

pub fn token(types: &TypeSystem, ty: TypeId) -> Token {
    let row = types.type_row(ty).map(|row| row.id().token());
    row.or_else(|| types.parameter_row(ty).map(|row| row.id().token())).unwrap_or(Token::new(Table::TypeDef, 0))
}

pub fn declaring_type(types: &TypeSystem, ty: TypeId) -> Result<Option<TypeId>> {
    match *types.kind(ty) {
        TypeKind::Parameter { owner: Member::Type(owner), .. } => Ok(Some(owner)),
        TypeKind::Parameter { owner: Member::Method(method), .. } => Ok(Some(types.method_owner(method))),
        _ => types.enclosing_type(ty),
    }
}

pub fn nested_types(types: &TypeSystem, ty: TypeId) -> Result<Vec<TypeId>> {
    let rows = types.type_row(ty).into_iter().flat_map(|row| row.nested_types());
    let added = types.dynamic_types(types.module_assembly(types.type_module(ty)));
    let added = added.into_iter().filter(|&inner| types.enclosing_type(inner) == Ok(Some(types.definition(ty))));
    rows.map(|row| types.type_def(types.type_module(ty), row.id())).chain(added.map(Ok)).collect()
}

pub fn parameter_position(types: &TypeSystem, parameter: TypeId) -> i32 {
    if let TypeKind::Parameter { index, .. } = *types.kind(parameter) { index as i32 } else { -1 }
}

pub fn parameter_method(types: &TypeSystem, parameter: TypeId) -> Option<MethodId> {
    if let TypeKind::Parameter { owner: Member::Method(method), .. } = *types.kind(parameter) {
        Some(method)
    } else {
        None
    }
}

pub fn instantiate(types: &TypeSystem, definition: TypeId, arguments: &[TypeId]) -> Result<Option<TypeId>> {
    let instance = types.instantiate(definition, arguments)?;
    Ok(types.satisfies_constraints(Member::Type(instance))?.then_some(instance))
}
