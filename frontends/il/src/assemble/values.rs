//! Literals as operands, constants, data, and the blobs of attributes and permission sets.

use ferrule_il_syntax::ast::{AttributeValue, ClassName, Literal, NamedValue, PermissionSet, Scope, ValueType};

use super::*;

/// The most bytes that the `.data` directives may lay out.
const MAX_DATA: i128 = 1 << 28;

// The tags of II.23.3.
const VECTOR: u8 = 0x1D;
const TYPE: u8 = 0x50;
const BOXED: u8 = 0x51;
const FIELD: u8 = 0x53;
const PROPERTY: u8 = 0x54;
const ENUM: u8 = 0x55;

pub fn utf16_units(bytes: &[u8]) -> Vec<u16> {
    bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair.get(1).copied().unwrap_or(0)])).collect()
}

pub fn string(literal: &Literal, span: Span) -> Outcome<Vec<u16>> {
    match literal {
        Literal::Text(text) => Ok(text.encode_utf16().collect()),
        Literal::Bytes(bytes) => Ok(utf16_units(bytes)),
        _ => error(span, "expected a string"),
    }
}

/// The type and the value of `type(value)`.
fn typed<'l, 's>(literal: &'l Literal<'s>) -> Option<(Primitive, &'l Literal<'s>)> {
    let Literal::Typed(typed) = literal else { return None };
    if let (ValueType::Primitive(primitive), [value], None) = (&typed.ty, &typed.values[..], typed.count) {
        Some((*primitive, value))
    } else {
        None
    }
}

macro_rules! float_readers {
    ($($name:ident $float:ident $bits:ident $other:ident $own:ident $foreign:ident,)*) => {$(
        /// A number, its bytes, or `float32(bits)` or `float64(bits)`.
        pub fn $name(literal: &Literal, span: Span) -> Outcome<$float> {
            let value = match (literal, typed(literal)) {
                (_, Some((Primitive::$own, Literal::Integer(bits)))) => Some($float::from_bits(*bits as $bits)),
                (_, Some((Primitive::$own, inner))) => return $name(inner, span),
                (_, Some((Primitive::$foreign, _))) => Some($other(literal, span)? as $float),
                (Literal::Integer(whole), _) => Some(*whole as $float),
                (Literal::Float(text), _) => text.parse().ok(),
                (Literal::Word(word), _) => word.text.parse().ok(),
                (Literal::Bytes(bytes), _) => bytes[..].try_into().ok().map($float::from_le_bytes),
                _ => None,
            };
            value.map_or_else(|| error(span, "expected a floating-point number"), Ok)
        }
    )*};
}

float_readers! {
    float32 f32 u32 float64 R4 R8,
    float64 f64 u64 float32 R8 R4,
}

/// Appends the value that `primitive(literal)` means. An integer given for a float is its bits.
pub fn write_scalar(primitive: Primitive, literal: &Literal, span: Span, out: &mut Vec<u8>) -> Outcome<()> {
    use Primitive::*;
    let size = match primitive {
        Boolean | I1 | U1 => 1,
        Char | I2 | U2 => 2,
        I4 | U4 | R4 => 4,
        I8 | U8 | R8 => 8,
        _ => return error(span, format!("a value cannot have the type {}", primitive.il_name())),
    };
    let value = match (primitive, literal) {
        (_, Literal::Integer(value)) => *value,
        (R4, _) => float32(literal, span)?.to_bits().into(),
        (R8, _) => float64(literal, span)?.to_bits().into(),
        (Boolean, Literal::Word(word)) if matches!(&*word.text, "true" | "false") => (word.text == "true").into(),
        (_, Literal::Typed(_))
            if let Some((inner, value)) = typed(literal)
                && inner == primitive =>
        {
            return write_scalar(primitive, value, span, out);
        }
        _ => return error(span, "expected an integer"),
    };
    // Either signedness will do, as will the sign extension that some disassemblers print in hexadecimal.
    let bits = size * 8;
    let fits = |value: i128| (-1 << (bits - 1)..1 << bits).contains(&value);
    if !(fits(value) || (value >> 32 == 0 && fits((value as i32).into())) || fits((value as i64).into())) {
        return error(span, format!("{value} does not fit in {bits} bits"));
    }
    out.extend_from_slice(&value.to_le_bytes()[..size]);
    Ok(())
}

pub fn constant(literal: &Literal, span: Span) -> Outcome<ConstantValue> {
    match (literal, typed(literal)) {
        (Literal::Null, _) => Ok(ConstantValue::Null),
        (_, Some((Primitive::String, text))) | (text @ (Literal::Text(_) | Literal::Bytes(_)), _) => {
            string(text, span).map(ConstantValue::String)
        }
        (_, Some((primitive, value))) => {
            let mut bytes = Vec::new();
            write_scalar(primitive, value, span, &mut bytes)?;
            ConstantValue::decode(primitive as u8, &bytes).or_else(|reason| error(span, reason.message()))
        }
        _ => error(span, "expected a constant, such as int32(1), a string or nullref"),
    }
}

/// The bytes of a `.data` that follows `earlier` bytes of data.
pub fn data_bytes(data: &[(Literal, i128)], earlier: usize, span: Span) -> Outcome<Vec<u8>> {
    let mut all = Vec::new();
    for (datum, count) in data {
        let mut one = Vec::new();
        match (datum, typed(datum)) {
            (Literal::Bytes(bytes), _) => one.extend_from_slice(bytes),
            (_, Some((primitive, value))) => write_scalar(primitive, value, span, &mut one)?,
            _ => return error(span, "expected data"),
        }
        if *count < 0 || (earlier + all.len()) as i128 + one.len() as i128 * count > MAX_DATA {
            return error(span, "the data is larger than the limit of 256 MB");
        }
        all.extend(one.repeat(*count as usize));
    }
    Ok(all)
}

impl Assembler<'_> {
    pub(super) fn attribute_blob(&mut self, value: &AttributeValue, span: Span) -> Outcome<Vec<u8>> {
        let (arguments, named) = match value {
            AttributeValue::Blob(bytes) => return Ok(bytes.clone()),
            AttributeValue::Verbal(arguments, named) => (arguments, named),
        };
        let mut blob = vec![1, 0];
        arguments.iter().try_for_each(|argument| self.write_argument(argument, span, &mut blob))?;
        blob.put_u16(number(named.len() as i128, span)?);
        named.iter().try_for_each(|value| self.write_named(value, &mut blob))?;
        Ok(blob)
    }

    /// A permission set in the binary form of II.22.11.
    pub(super) fn permission_blob(&mut self, set: &PermissionSet, span: Span) -> Outcome<Vec<u8>> {
        let attributes = match set {
            PermissionSet::Blob(bytes) => return Ok(bytes.clone()),
            PermissionSet::Attributes(attributes) => attributes,
        };
        let mut blob = vec![b'.'];
        blob.put_compressed(attributes.len() as u32);
        for (class, named) in attributes {
            self.write_text(class, span, &mut blob)?;
            let mut properties = Vec::new();
            properties.put_compressed(named.len() as u32);
            named.iter().try_for_each(|value| self.write_named(value, &mut properties))?;
            blob.put_counted(&properties);
        }
        Ok(blob)
    }

    fn write_named(&mut self, named: &NamedValue, out: &mut Vec<u8>) -> Outcome<()> {
        out.push(if named.is_field { FIELD } else { PROPERTY });
        self.write_value_type(&named.ty, named.name.span, out)?;
        out.put_ser_string(Some(&named.name.text));
        self.write_argument(&named.value, named.name.span, out)
    }

    fn write_value_type(&mut self, ty: &ValueType, span: Span, out: &mut Vec<u8>) -> Outcome<()> {
        out.push(match ty {
            ValueType::Primitive(Primitive::Object) => BOXED,
            ValueType::Primitive(primitive) => *primitive as u8,
            ValueType::Type => TYPE,
            ValueType::Enum(_) => ENUM,
            ValueType::Vector(_) => VECTOR,
        });
        match ty {
            ValueType::Enum(name) => self.write_text(name, span, out),
            ValueType::Vector(element) => self.write_value_type(element, span, out),
            ValueType::Primitive(_) | ValueType::Type => Ok(()),
        }
    }

    fn write_argument(&mut self, argument: &Literal, span: Span, out: &mut Vec<u8>) -> Outcome<()> {
        let typed = match argument {
            Literal::Typed(typed) if typed.values.len() as i128 == typed.count.unwrap_or(1).max(0) => typed,
            Literal::Bytes(bytes) => {
                out.extend_from_slice(bytes);
                return Ok(());
            }
            _ => return error(span, "an argument has the wrong number of values"),
        };
        out.extend(typed.count.iter().flat_map(|&count| (count as i32).to_le_bytes()));
        typed.values.iter().try_for_each(|value| match (&typed.ty, value) {
            (ValueType::Primitive(Primitive::Object), Literal::Typed(boxed)) => {
                out.extend(boxed.count.map(|_| VECTOR));
                self.write_value_type(&boxed.ty, span, out)?;
                self.write_argument(value, span, out)
            }
            (ValueType::Primitive(Primitive::String) | ValueType::Type, _) => self.write_text(value, span, out),
            (ValueType::Primitive(primitive), _) => write_scalar(*primitive, value, span, out),
            (ValueType::Enum(_) | ValueType::Vector(_), _) => error(span, "expected a value"),
        })
    }

    /// Appends a string, or a type by its reflection name.
    fn write_text(&mut self, literal: &Literal, span: Span, out: &mut Vec<u8>) -> Outcome<()> {
        match literal {
            Literal::Null => out.put_ser_string(None),
            Literal::Text(text) => out.put_ser_string(Some(text)),
            Literal::Word(word) => out.put_ser_string(Some(&word.text)),
            Literal::Class(class) if let ClassName::Path(scope, path) = &**class => {
                let mut name = path.iter().map(|part| &*part.text).collect::<Vec<_>>().join("+");
                if let Scope::Assembly(alias) = scope {
                    self.assembly_ref(&alias.text);
                    name += &format!(", {}", self.manifest.assembly_refs[&alias.text.to_lowercase()].1);
                }
                out.put_ser_string(Some(&name));
            }
            _ => return error(span, "expected a string or a type"),
        }
        Ok(())
    }
}
