//! Names, strings and constants as text. Nothing in them can end a token or a line.

use ferrule_il_syntax::keywords::is_instruction_or_type;

use super::*;
use crate::words::PRIVATE_SCOPE;

/// `text` between two quotes, with escapes.
pub fn quoted(text: &str, quote: char) -> String {
    let mut out = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\t' => out.push_str("\\t"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            _ if letter == quote || letter == '\\' => out.extend(['\\', letter]),
            _ if letter.is_control() => _ = write!(out, "\\{:03o}", u32::from(letter)),
            _ => out.push(letter),
        }
    }
    out.push(quote);
    out
}

impl Printer<'_> {
    fn is_plain(&self, word: &str) -> bool {
        let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
        word.bytes().next().is_some_and(is_letter)
            && word.bytes().all(|byte| is_letter(byte) || byte.is_ascii_digit() || byte == b'`')
            && !(word.as_bytes()[0].is_ascii_lowercase()
                && (self.listing.reserved.contains(word) || is_instruction_or_type(word)))
    }

    /// A name in which a dot is just a character.
    pub(super) fn name(&mut self, name: &str) {
        if self.is_plain(name) { self.put(name) } else { self.put(&quoted(name, '\'')) }
    }

    /// A name that may be dotted, such as that of an assembly or a method.
    pub(super) fn dotted_name(&mut self, name: &str) {
        if matches!(name, ".ctor" | ".cctor") || name.split('.').all(|part| self.is_plain(part)) {
            self.put(name)
        } else {
            self.put(&quoted(name, '\''))
        }
    }

    /// A `privatescope` member is told from its namesakes by its token.
    pub(super) fn member_name(&mut self, name: &str, access: u16, token: Token) {
        if access & MethodAttributes::ACCESS_MASK.bits() == 0 {
            self.dotted_name(&format!("{name}{PRIVATE_SCOPE}{:08X}", token.0))
        } else {
            self.dotted_name(name)
        }
    }

    pub(super) fn type_name(&mut self, namespace: &str, name: &str, is_nested: bool) {
        // An empty namespace is spelled out where a dot in the name would otherwise start one.
        if !namespace.is_empty() || (!is_nested && name.trim_matches('.').contains('.')) {
            for part in namespace.split('.') {
                self.name(part);
                self.put(".");
            }
        }
        self.name(name);
    }

    pub(super) fn string(&mut self, units: &[u16]) {
        let is_visible = |letter: char| matches!(letter, ' '..='~' | '\t' | '\n' | '\r') || letter.is_alphanumeric();
        match String::from_utf16(units) {
            Ok(text) if text.chars().all(is_visible) => self.put(&quoted(&text, '"')),
            _ => {
                self.put("bytearray ");
                self.bytes(&units.iter().flat_map(|unit| unit.to_le_bytes()).collect::<Vec<_>>());
            }
        }
    }

    /// A float in digits that read back to the same bits, if it has such; every assembler takes it for a float.
    pub(super) fn float_digits(value: impl std::fmt::Debug + Into<f64> + Copy) -> Option<String> {
        let is_ordinary = value.into().is_normal() || value.into().to_bits() == 0;
        is_ordinary
            .then(|| format!("{value:?}"))
            .map(|text| if text.contains('.') { text } else { text.replace('e', ".0e") })
    }

    /// ` = value`, if the row has a constant.
    pub(super) fn constant(&mut self, parent: impl Into<HasConstant>) -> Result<()> {
        let Some(value) = self.module.constant(parent)? else { return Ok(()) };
        self.put(" = ");
        let text = match value {
            ConstantValue::Null => "nullref".to_owned(),
            ConstantValue::String(units) => {
                self.string(&units);
                return Ok(());
            }
            ConstantValue::Boolean(value) => format!("bool({value})"),
            ConstantValue::R4(value) => format!(
                "float32({})",
                Self::float_digits(value).unwrap_or_else(|| format!("{:#010X}", value.to_bits()))
            ),
            ConstantValue::R8(value) => format!(
                "float64({})",
                Self::float_digits(value).unwrap_or_else(|| format!("{:#018X}", value.to_bits()))
            ),
            // Not every assembler reads a decimal number above the range of `int64`.
            ConstantValue::U8(value) => format!("uint64({value:#X})"),
            _ => format!(
                "{}({})",
                value.primitive().map_or("", Primitive::il_name),
                value.to_integer().unwrap_or_default()
            ),
        };
        self.put(&text);
        Ok(())
    }
}
