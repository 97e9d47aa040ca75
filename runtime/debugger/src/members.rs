//! The parts of a value: fields, elements, and the items of the library's collections.

use std::ops::Range;
use std::sync::Arc;

use ferrule_types::{DomainId, FieldId, FieldLocation, MethodId, TypeId, TypeSystem};
use ferrule_vm::debug::{Inspector, Instance, Place, StackFrame, Value};

use crate::{Fault, Result, names, variables};

/// Something that has a value, and perhaps can be given another.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Place(Place<'a>),
    Value(Value<'a>),
}

/// A variable, or a part of a value. One that cannot be had says why.
#[derive(Clone)]
pub struct Member<'a> {
    pub name: String,
    pub operand: std::result::Result<Operand<'a>, Arc<Fault>>,
}

impl<'a> Operand<'a> {
    pub fn read(self, inspector: &'a Inspector<'a>) -> Result<Value<'a>> {
        match self {
            Operand::Place(place) => inspector.read(place),
            Operand::Value(value) => Ok(value),
        }
    }
}

impl<'a> Member<'a> {
    fn new(name: impl Into<String>, operand: Result<Operand<'a>>) -> Member<'a> {
        Member { name: name.into(), operand: operand.map_err(Arc::new) }
    }

    pub fn get(&self) -> Result<Operand<'a>> {
        self.operand.clone().map_err(|fault| Fault::new(fault.to_string()))
    }
}

pub fn is_library(types: &TypeSystem, ty: TypeId) -> bool {
    types.type_domain(types.definition(ty)) == DomainId::SHARED
}

/// A type, then its base classes.
pub fn lineage(types: &TypeSystem, ty: TypeId) -> impl Iterator<Item = TypeId> {
    types.ancestors(ty).unwrap_or_default().iter().rev().copied()
}

/// The method without parameters that a value has by this name.
pub fn simple_method(types: &TypeSystem, ty: TypeId, name: &str) -> Option<MethodId> {
    lineage(types, ty).find_map(|class| types.find_method(class, name, 0))
}

/// Whether a value is seen as a row of items, and of how many.
pub fn item_count<'a>(inspector: &'a Inspector<'a>, value: Value<'a>) -> Option<u32> {
    let (types, Value::Object(instance)) = (inspector.types(), value) else { return None };
    if types.is_array(value.ty()) {
        return Some(instance.dimensions().iter().fold(1, |count, dimension| dimension.1.saturating_mul(count)));
    }
    // Only the library's own collections are sure to be unchanged by being counted and enumerated.
    let enumerable = types.library_type("System.Collections", "IEnumerable").ok()?;
    let is_collection = is_library(types, value.ty()) && types.is_assignable(value.ty(), enumerable).ok()?;
    let count = simple_method(types, value.ty(), "get_Count").filter(|_| is_collection)?;
    match inspector.call(count, Some(value), &[]) {
        Ok(Value::Integer(count, _)) => count.try_into().ok(),
        _ => None,
    }
}

/// Some of the items of a value that has an [`item_count`].
pub fn items<'a>(inspector: &'a Inspector<'a>, value: Value<'a>, range: Range<u32>) -> Result<Vec<Member<'a>>> {
    let types = inspector.types();
    if let (Value::Object(array), true) = (value, types.is_array(value.ty())) {
        let element =
            |index| Some(Member::new(subscript(array, index), Ok(Operand::Place(inspector.element(array, index)?))));
        return Ok(range.map_while(element).collect());
    }
    let call = |interface, name, target| {
        let method = types.find_method(types.library_type("System.Collections", interface)?, name, 0);
        inspector.call(method.ok_or_else(|| Fault::new("the library cannot enumerate"))?, Some(target), &[])
    };
    let (enumerator, mut items) = (call("IEnumerable", "GetEnumerator", value)?, Vec::new());
    for index in 0..range.end {
        if matches!(call("IEnumerator", "MoveNext", enumerator)?, Value::Integer(0, _)) {
            break;
        }
        if range.contains(&index) {
            items.push(Member::new(
                format!("[{index}]"),
                call("IEnumerator", "get_Current", enumerator).map(Operand::Value),
            ));
        }
    }
    Ok(items)
}

/// The indices of an element, such as `[1,2]`.
fn subscript(array: Instance, mut position: u32) -> String {
    let mut indices = Vec::new();
    for (lower, length) in array.dimensions().into_iter().rev() {
        indices.insert(0, (i64::from(lower) + i64::from(position % length.max(1))).to_string());
        position /= length.max(1);
    }
    format!("[{}]", indices.join(","))
}

/// The instance fields of an object or struct, those of its own class first.
pub fn fields<'a>(inspector: &'a Inspector<'a>, value: Value<'a>) -> Vec<Member<'a>> {
    let types = inspector.types();
    if !matches!(value, Value::Object(_) | Value::Struct(_)) || value.ty() == TypeId::STRING {
        return Vec::new();
    }
    let mut members: Vec<Member> = Vec::new();
    for field in lineage(types, value.ty()).flat_map(|class| types.instance_fields(class).unwrap_or_default()) {
        let mut name = field_name(types, field).to_owned();
        if members.iter().any(|member| member.name == name) {
            name = format!("{name} ({})", names::class(types, types.field_owner(field)));
        }
        members.push(Member::new(name, inspector.field(value, field).map(Operand::Place)));
    }
    members
}

/// The static fields and constants that a class declares.
pub fn statics<'a>(inspector: &'a Inspector<'a>, frame: &StackFrame<'a>, class: TypeId) -> Vec<Member<'a>> {
    let types = inspector.types();
    let member = |field| Member::new(field_name(types, field), static_field(inspector, frame, field));
    static_fields(types, class).map(member).collect()
}

/// Those that the compiler added are left out.
pub fn static_fields(types: &TypeSystem, class: TypeId) -> impl Iterator<Item = FieldId> {
    let fields = types.fields(class).into_iter();
    fields.filter(|&field| types.is_static_field(field) && !names::is_invented(field_name(types, field)))
}

pub fn static_field<'a>(inspector: &'a Inspector<'a>, frame: &StackFrame<'a>, field: FieldId) -> Result<Operand<'a>> {
    let types = inspector.types();
    if types.field_location(field)? != FieldLocation::Literal {
        return inspector.static_field(frame, field).map(Operand::Place);
    }
    let row = types.field_def(field)?;
    let constant = row.module().constant(row.id())?.ok_or_else(|| Fault::new("the constant has no value"))?;
    variables::literal(inspector, &constant, Some(types.field_type(field)?)).map(Operand::Value)
}

/// Visual Basic stores the automatic property `Size` in `_Size`.
pub fn field_name(types: &TypeSystem, field: FieldId) -> &str {
    let name = types.field_name(field);
    let (namespace, attribute) = ("System.Runtime.CompilerServices", "CompilerGeneratedAttribute");
    let is_storage = |_: &&str| types.has_attribute(ferrule_types::Member::Field(field), namespace, attribute);
    name.strip_prefix('_').filter(is_storage).unwrap_or_else(|| names::field(name))
}
