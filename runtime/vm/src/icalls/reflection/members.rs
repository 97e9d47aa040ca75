//! Methods, and the rows that have no ids: properties, events, parameters, constants and custom attributes.

use ferrule_metadata::{
    self as metadata, Entity, HasConstant, HasCustomAttribute, HasSemantics, Table, Token, TypeSig,
};
use ferrule_types::{Error, ErrorKind, FieldId, Member, MethodId, ModuleId, Result, Scope, TypeId, TypeSystem};

use super::types::visible;

pub fn instantiate(types: &TypeSystem, definition: MethodId, arguments: &[TypeId]) -> Result<Option<MethodId>> {
    let instance = types.instantiate_method(definition, arguments)?;
    Ok(types.satisfies_constraints(Member::Method(instance))?.then_some(instance))
}

pub fn method_token(types: &TypeSystem, method: MethodId) -> Token {
    types.method_row(method).map_or(Token::new(Table::MethodDef, 0), |(_, row)| row.token())
}

/// The result, then the parameters.
pub fn signature(types: &TypeSystem, method: MethodId) -> Result<Vec<TypeId>> {
    let signature = types.signature(method)?;
    Ok([signature.result].iter().chain(&signature.parameters).map(|&ty| visible(types, ty)).collect())
}

/// In the order of [`signature`], with 0 where a parameter has no row.
pub fn parameter_tokens(types: &TypeSystem, method: MethodId) -> Result<Vec<Token>> {
    let mut tokens = vec![Token(0); types.signature(method)?.parameters.len() + 1];
    for row in types.method_def(method).into_iter().flat_map(|row| row.params()) {
        if let Some(token) = tokens.get_mut(usize::from(row.sequence())) {
            *token = row.id().token();
        }
    }
    Ok(tokens)
}

pub fn property_tokens(types: &TypeSystem, ty: TypeId) -> Vec<Token> {
    types.type_row(ty).into_iter().flat_map(|row| row.properties()).map(|row| row.id().token()).collect()
}

pub fn event_tokens(types: &TypeSystem, ty: TypeId) -> Vec<Token> {
    types.type_row(ty).into_iter().flat_map(|row| row.events()).map(|row| row.id().token()).collect()
}

/// The semantics and the id of each accessor, in turn.
pub fn accessors(types: &TypeSystem, ty: TypeId, token: Token) -> Result<Vec<i32>> {
    let module = types.type_module(ty);
    let mut pairs = Vec::new();
    for row in HasSemantics::from_token(token).into_iter().flat_map(|owner| types.metadata(module).accessors(owner)) {
        let method = types.method_in_row(module, row.method()?)?;
        let method =
            if types.method_owner(method) == types.definition(ty) { types.method_on(ty, method) } else { method };
        pairs.extend([row.semantics().bits().into(), method.index() as i32]);
    }
    Ok(pairs)
}

/// The type of a property, or of an event's handlers.
pub fn association_type(types: &TypeSystem, ty: TypeId, token: Token) -> Result<Option<TypeId>> {
    let scope = types.type_scope(ty);
    let module = types.metadata(scope.module);
    match token.entity() {
        Some(Entity::Property(row)) => Ok(Some(visible(types, types.type_from(scope, &module.row(row)?.sig()?.ret)?))),
        Some(Entity::Event(row)) => {
            module.row(row)?.event_type()?.map(|ty| types.resolve_type(scope, ty.token().0)).transpose()
        }
        _ => Ok(None),
    }
}

/// The name and flags of a property, an event or a parameter.
pub fn describe(types: &TypeSystem, module: ModuleId, token: Token) -> Result<(&str, u16)> {
    let module = types.metadata(module);
    Ok(match token.entity() {
        Some(Entity::Property(row)) => (module.row(row)?.name()?, module.row(row)?.flags().bits()),
        Some(Entity::Event(row)) => (module.row(row)?.name()?, module.row(row)?.flags().bits()),
        Some(Entity::Param(row)) => (module.row(row)?.name()?, module.row(row)?.flags().bits()),
        _ => ("", 0),
    })
}

/// The element type of a constant, followed by its bytes.
pub fn constant(types: &TypeSystem, module: ModuleId, token: Token) -> Result<Option<Vec<u8>>> {
    let Some(owner) = HasConstant::from_token(token) else { return Ok(None) };
    Ok(types.metadata(module).constant(owner)?.map(|value| {
        let mut bytes = vec![value.element_type()];
        value.write(&mut bytes);
        bytes
    }))
}

pub fn attribute_tokens(types: &TypeSystem, module: ModuleId, token: Token) -> Vec<Token> {
    let rows =
        HasCustomAttribute::from_token(token).into_iter().flat_map(|owner| types.metadata(module).attributes(owner));
    rows.map(|row| row.id().token()).collect()
}

fn attribute(types: &TypeSystem, module: ModuleId, token: Token) -> Result<metadata::CustomAttribute<'_>> {
    let row = token.id::<metadata::CustomAttributeId>();
    Ok(types
        .metadata(module)
        .row(row.ok_or_else(|| Error::new(ErrorKind::BadImageFormat, "The token is not an attribute."))?)?)
}

pub fn attribute_value(types: &TypeSystem, module: ModuleId, token: Token) -> Result<Vec<u8>> {
    Ok(attribute(types, module, token)?.value()?.to_vec())
}

/// `None` if the library lacks the attribute: no program can be looking for it, and it must not hide the others.
pub fn attribute_constructor(types: &TypeSystem, module: ModuleId, token: Token) -> Result<Option<MethodId>> {
    let row = attribute(types, module, token)?;
    match types.resolve_method(Scope::of_module(module), row.constructor()?.token().0) {
        Err(error) if error.kind() == ErrorKind::TypeLoad && row.type_name()?.0.split('.').next() == Some("System") => {
            Ok(None)
        }
        resolved => resolved.map(Some),
    }
}

/// The id of a type or a method or, if `wants_field`, of a field. It is 0 if the token is of the other kind.
pub fn resolve_token(types: &TypeSystem, scope: Scope, token: Token, wants_field: bool) -> Result<i32> {
    let index = match (types.resolve_member(scope, token.0)?, wants_field) {
        (Member::Type(ty), false) => ty.index(),
        (Member::Method(method), false) => method.index(),
        (Member::Field(field), true) => field.index(),
        _ => 0,
    };
    Ok(index as i32)
}

pub fn field_modifiers(types: &TypeSystem, field: FieldId) -> Result<Vec<i32>> {
    modifiers(types, types.type_scope(types.field_owner(field)), [types.field_def(field)?.sig()?])
}

pub fn method_modifiers(types: &TypeSystem, method: MethodId) -> Result<Vec<i32>> {
    let Some(row) = types.method_def(method) else { return Ok(Vec::new()) };
    let sig = row.sig()?;
    modifiers(types, types.scope(method), [sig.ret].into_iter().chain(sig.params))
}

/// The custom modifiers that lead the types of a signature, in order: a position, whether it is required, and a type.
fn modifiers(types: &TypeSystem, scope: Scope, parts: impl IntoIterator<Item = TypeSig>) -> Result<Vec<i32>> {
    let mut found = Vec::new();
    for (position, mut part) in (0..).zip(parts) {
        while let TypeSig::Modified { required, modifier, inner } = part {
            found.extend([position, required.into(), types.resolve_type(scope, modifier.token().0)?.index() as i32]);
            part = *inner;
        }
    }
    Ok(found)
}
