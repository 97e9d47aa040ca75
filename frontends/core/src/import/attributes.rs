//! Importing the attributes that change how code is bound.

use ferrule_metadata::{self as md, ArgumentValue, ConstantValue, EnumRef, Module, Primitive};

use super::marker;
use super::types::Scope;
use crate::*;

impl Compilation<'_> {
    /// The attributes of one class on an imported type, member or optional parameter. Only arguments that are
    /// constants are kept, which is all that a compiler reads.
    pub(crate) fn import_attributes(&self, owner: AttributeOwner, namespace: &str, name: &str) -> Vec<Attribute> {
        let may_have_some = |member| {
            let header = self.header(member);
            !header.flags.contains(MemberFlags::UNADORNED) && !self.is_source(header.owner)
        };
        let row = match owner {
            AttributeOwner::Type(def) => self.row_of(def).map(|(module, row)| (module, row.id().into())),
            AttributeOwner::Method(id) if !may_have_some(MemberId::Method(id)) => None,
            AttributeOwner::Field(id) if !may_have_some(MemberId::Field(id)) => None,
            AttributeOwner::Property(id) if !may_have_some(MemberId::Property(id)) => None,
            _ => self.imports.attribute_rows.get(&owner).map(|entry| *entry),
        };
        let Some((module, parent)) = row else { return Vec::new() };
        let rows = self.module(module).reader.attributes(parent).filter(|row| row.type_name() == Ok((namespace, name)));
        rows.filter_map(|row| self.import_attribute(module, row)).collect()
    }

    pub(crate) fn import_attribute(&self, module: ModuleId, row: md::CustomAttribute) -> Option<Attribute> {
        let scope = Scope { module, type_params: &[], method_params: &[] };
        let class = self.import_token(scope, self.read(module, row.attribute_type())?)?;
        let sig = self.read(module, row.constructor_sig())?;
        let params = sig.params.iter().map(|param| self.import_type(scope, param)).collect::<Option<Vec<_>>>()?;
        let mut underlying = |reference: EnumRef<'_>| match reference {
            EnumRef::Token(token) => self.enum_underlying(self.import_token(scope, token)?)?.primitive(),
            EnumRef::Name(_) => Some(Primitive::I4),
        };
        let decoded = row.arguments(&mut underlying).ok()?;
        let arguments = decoded
            .fixed
            .into_iter()
            .zip(&params)
            .map(|(value, &ty)| AttributeValue::Constant(constant(value), ty))
            .collect();
        let named = decoded.named.into_iter().map(|argument| {
            let value = constant(argument.value);
            let ty = value.ty();
            NamedArgument {
                name: self.name(&argument.name),
                is_field: argument.is_field,
                ty,
                value: AttributeValue::Constant(value, ty),
            }
        });
        Some(Attribute {
            constructor: self.well_known_method(class, ".ctor", &params)?,
            arguments,
            named: named.collect(),
            span: Span::NONE,
        })
    }
}

fn constant(value: ArgumentValue) -> Constant {
    match value {
        ArgumentValue::Scalar(scalar) => scalar.into(),
        ArgumentValue::String(Some(text)) => Constant::string(&text),
        ArgumentValue::Boxed(_, inner) => constant(*inner),
        _ => Constant::Null,
    }
}

/// A decimal or date constant, which the Constant table cannot hold and an attribute does.
pub(super) fn encoded_constant(reader: &Module, parent: md::HasCustomAttribute) -> Option<Constant> {
    let integers = |name| {
        let arguments = marker(reader, parent, name)?.arguments(&mut |_| None).ok()?.fixed;
        arguments.into_iter().map(|value| constant(value).as_integer()).collect::<Option<Vec<_>>>()
    };
    if let Some(&[scale, sign, high, middle, low]) = integers("DecimalConstantAttribute").as_deref() {
        let mantissa = [high, middle, low].into_iter().fold(0, |bits, word| bits << 32 | u128::from(word as u32));
        return Decimal::new(mantissa, scale as u8, sign != 0).map(Constant::Decimal);
    }
    Some(Constant::Date(*integers("DateTimeConstantAttribute")?.first()? as i64))
}

impl From<ConstantValue> for Constant {
    fn from(value: ConstantValue) -> Constant {
        match value {
            ConstantValue::Null => Constant::Null,
            ConstantValue::Boolean(value) => Constant::Bool(value),
            ConstantValue::String(units) => Constant::String(units.into()),
            ConstantValue::Char(value) => Constant::Char(value),
            ConstantValue::I1(value) => Constant::I8(value),
            ConstantValue::U1(value) => Constant::U8(value),
            ConstantValue::I2(value) => Constant::I16(value),
            ConstantValue::U2(value) => Constant::U16(value),
            ConstantValue::I4(value) => Constant::I32(value),
            ConstantValue::U4(value) => Constant::U32(value),
            ConstantValue::I8(value) => Constant::I64(value),
            ConstantValue::U8(value) => Constant::U64(value),
            ConstantValue::R4(value) => Constant::F32(value),
            ConstantValue::R8(value) => Constant::F64(value),
        }
    }
}
