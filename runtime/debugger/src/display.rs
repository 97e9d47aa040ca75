//! Values as one line of text. No code of the program runs for this, except what a `DebuggerDisplay` attribute names.

use std::fmt::Write as _;

use ferrule_types::{Member, TypeId, TypeKind, TypeSystem};
use ferrule_vm::debug::Value;

use crate::expression::Evaluator;
use crate::members::{self, is_library, simple_method};
use crate::names;

/// The most code units that are shown of a string, by itself and as a part of another value.
const TEXT_LIMIT: usize = 10_000;
const NESTED_TEXT_LIMIT: usize = 40;
/// The most fields in the summary of an object.
const SUMMARY_FIELDS: usize = 6;

/// How to show a value.
#[derive(Clone, Copy)]
pub struct Style {
    pub hexadecimal: bool,
    /// It is a part of another value, and shows no parts of its own.
    pub nested: bool,
}

impl Style {
    pub const NESTED: Style = Style { hexadecimal: false, nested: true };
}

impl<'a> Evaluator<'a, '_> {
    pub fn show(&self, value: Value<'a>, style: Style) -> String {
        let types = self.inspector.types();
        match self.inspector.lift(value).unwrap_or(value) {
            Value::Null => "null".into(),
            Value::Integer(number, ty) => integer(types, number, ty, style),
            Value::Float(number, ty) => float(number, ty),
            Value::Object(instance) if value.ty() == TypeId::STRING => {
                let (units, limit) =
                    (instance.text().unwrap_or_default(), if style.nested { NESTED_TEXT_LIMIT } else { TEXT_LIMIT });
                quote(&units[..units.len().min(limit)], '"') + if units.len() > limit { "..." } else { "" }
            }
            Value::Object(array) if types.is_array(value.ty()) => {
                let lengths: Vec<_> = array.dimensions().iter().map(|dimension| dimension.1.to_string()).collect();
                let element = types.element_type(value.ty()).unwrap_or(TypeId::OBJECT);
                format!("{}[{}]", names::of_type(types, element), lengths.join(","))
            }
            value => self.compound(value, style),
        }
    }

    /// The text of a string without quotes; any other value as it is shown.
    pub fn plain_text(&self, value: Value<'a>) -> String {
        match value {
            Value::Object(instance) if value.ty() == TypeId::STRING => {
                String::from_utf16_lossy(instance.text().unwrap_or_default())
            }
            _ => self.show(value, Style::NESTED),
        }
    }

    fn compound(&self, value: Value<'a>, style: Style) -> String {
        let (inspector, types) = (self.inspector, self.inspector.types());
        let name = names::of_type(types, value.ty());
        if let Some(message) = self.exception_message(value) {
            return format!("{name}: {}", message.replace(char::is_control, " "));
        }
        if let Some(text) = self.library_text(value) {
            return text;
        }
        if let Some(count) = members::item_count(inspector, value) {
            return format!("{name} (Count={count})");
        }
        if style.nested {
            return format!("{{{name}}}");
        }
        if let Some(template) = members::lineage(types, value.ty()).find_map(|class| display_template(types, class)) {
            return self.within(value).interpolate(&template, false);
        }
        let is_opaque = is_library(types, value.ty()) && matches!(value, Value::Object(_));
        let fields = if is_opaque { Vec::new() } else { members::fields(inspector, value) };
        let show = |field: &members::Member<'a>| {
            let value = field.get().and_then(|operand| operand.read(inspector)).ok()?;
            Some(format!("{}={}", field.name, self.show(value, Style { nested: true, ..style })))
        };
        let mut parts: Vec<_> = fields.iter().take(SUMMARY_FIELDS).filter_map(show).collect();
        parts.extend((fields.len() > SUMMARY_FIELDS).then(|| "...".into()));
        if parts.is_empty() { format!("{{{name}}}") } else { format!("{name} {{{}}}", parts.join(", ")) }
    }

    /// The message of an exception. If the program overrides the property, this is the one that was constructed.
    pub fn exception_message(&self, value: Value<'a>) -> Option<String> {
        let (inspector, types) = (self.inspector, self.inspector.types());
        let stored = inspector.field(value, types.find_field(TypeId::EXCEPTION, "message")?).ok()?;
        let getter =
            simple_method(types, value.ty(), "get_Message").filter(|&it| is_library(types, types.method_owner(it)));
        let message = getter.map_or_else(|| inspector.read(stored), |getter| inspector.call(getter, Some(value), &[]));
        message.ok().map(|message| self.plain_text(message))
    }

    /// What a type of the library, such as `decimal` or `DateTime`, says of itself. A generic one might ask the program.
    fn library_text(&self, value: Value<'a>) -> Option<String> {
        let (types, ty) = (self.inspector.types(), value.ty());
        let is_plain = is_library(types, ty) && types.type_arguments(ty).is_empty();
        let method = simple_method(types, ty, "ToString").filter(|_| is_plain)?;
        if [TypeId::OBJECT, TypeId::VALUE_TYPE, TypeId::EXCEPTION].contains(&types.method_owner(method)) {
            return None;
        }
        let Ok(Value::Object(text)) = self.inspector.call(method, Some(value), &[]) else { return None };
        let units = text.text()?;
        Some(String::from_utf16_lossy(&units[..units.len().min(TEXT_LIMIT)]).replace(char::is_control, " "))
    }
}

fn display_template(types: &TypeSystem, class: TypeId) -> Option<String> {
    let row = types.type_row(class)?;
    row.module().find_attribute(row.id(), "System.Diagnostics", "DebuggerDisplayAttribute")?.first_string().ok()?
}

fn integer(types: &TypeSystem, number: i128, ty: TypeId, style: Style) -> String {
    let is_address = matches!(types.kind(ty), TypeKind::Pointer(_) | TypeKind::FunctionPointer(_));
    match ty {
        TypeId::BOOLEAN => (number != 0).to_string(),
        TypeId::CHAR => quote(&[number as u16], '\''),
        _ if types.is_enum(ty).unwrap_or(false) => enumerator(types, number, ty).unwrap_or_else(|| number.to_string()),
        _ if style.hexadecimal || is_address => {
            let digits = types.value_layout(ty).map_or(16, |layout| 2 * layout.size as usize).min(16);
            format!("0x{:0digits$x}", number as u64 & (u64::MAX >> (64 - 4 * digits)))
        }
        _ => number.to_string(),
    }
}

/// The name of an enum's value, or of the flags that make it up.
fn enumerator(types: &TypeSystem, number: i128, ty: TypeId) -> Option<String> {
    let constant = |field| {
        let row = types.field_def(field).ok()?;
        Some((row.name().ok()?, row.module().constant(row.id()).ok()??.to_integer()?))
    };
    let constants: Vec<(&str, i128)> = types.fields(ty).into_iter().filter_map(constant).collect();
    if let Some((name, _)) = constants.iter().find(|constant| constant.1 == number) {
        return Some((*name).into());
    }
    let flags = constants.iter().filter(|&&(_, bits)| bits != 0 && number & bits == bits);
    let is_covered = number != 0 && flags.clone().fold(0, |all, flag| all | flag.1) == number;
    (is_covered && types.has_attribute(Member::Type(ty), "System", "FlagsAttribute"))
        .then(|| flags.map(|flag| flag.0).collect::<Vec<_>>().join(" | "))
}

/// The shortest text that reads back as the same number.
fn float(number: f64, ty: TypeId) -> String {
    let text = if ty == TypeId::SINGLE { format!("{:?}", number as f32) } else { format!("{number:?}") };
    text.strip_suffix(".0").unwrap_or(&text).replace("inf", "Infinity")
}

/// A literal of C#.
fn quote(units: &[u16], mark: char) -> String {
    let mut text = String::from(mark);
    for decoded in char::decode_utf16(units.iter().copied()) {
        let _ = match decoded {
            Ok(c @ ('\n' | '\r' | '\t' | '\0' | '\\')) => write!(text, "{}", c.escape_debug()),
            Ok(c) if c == mark => write!(text, "\\{c}"),
            Ok(c) if c.is_control() => write!(text, "\\u{:04x}", u32::from(c)),
            Ok(c) => text.write_char(c),
            Err(error) => write!(text, "\\u{:04x}", error.unpaired_surrogate()),
        };
    }
    text.push(mark);
    text
}
