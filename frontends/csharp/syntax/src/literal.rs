//! The values of literals and escaped identifiers, from text that the lexer has delimited.

use crate::ast::Literal;

/// An error's code and message.
pub type Fault = (u16, &'static str);

const BAD_ESCAPE: Fault = (1009, "Unrecognized escape sequence");

pub fn integer(text: &str) -> Result<Literal<'static>, Fault> {
    let (number, suffix) = text.split_at(text.trim_end_matches(['u', 'U', 'l', 'L']).len());
    let (digits, radix) = match number.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', b'b' | b'B', digits @ ..] => (digits, 2),
        digits => (digits, 10),
    };
    let value = (digits.iter().filter_map(|&digit| char::from(digit).to_digit(radix)))
        .try_fold(0u64, |value, digit| value.checked_mul(radix.into())?.checked_add(digit.into()))
        .ok_or((1021, "Integral constant is too large"))?;
    let (is_unsigned, is_long) = (suffix.contains(['u', 'U']), suffix.contains(['l', 'L']));
    Ok(Literal::Integer { value, is_unsigned, is_long })
}

pub fn real(text: &str) -> Result<Literal<'_>, Fault> {
    if let Some(number) = text.strip_suffix(['m', 'M']) {
        return Ok(Literal::Decimal(number));
    }
    let text = text.replace('_', "").to_ascii_lowercase();
    let value = if let Some(number) = text.strip_suffix('f') {
        number.parse().ok().filter(|value: &f32| value.is_finite()).map(Literal::Single)
    } else {
        text.trim_end_matches('d').parse().ok().filter(|value: &f64| value.is_finite()).map(Literal::Double)
    };
    value.ok_or((594, "Floating-point constant is outside the range of its type"))
}

pub fn character(text: &str) -> Result<Literal<'static>, Fault> {
    match characters(&text[1..text.len() - 1], false)?[..] {
        [] => Err((1011, "Empty character literal")),
        [unit] => Ok(Literal::Char(unit)),
        _ => Err((1012, "Too many characters in character literal")),
    }
}

pub fn string(text: &str) -> Result<Vec<u16>, Fault> {
    let is_verbatim = text.starts_with('@');
    characters(&text[1 + usize::from(is_verbatim)..text.len() - 1], is_verbatim)
}

/// Decodes what stands between quotes.
pub fn characters(mut text: &str, is_verbatim: bool) -> Result<Vec<u16>, Fault> {
    if is_verbatim {
        return Ok(text.replace("\"\"", "\"").encode_utf16().collect());
    }
    let mut units = Vec::with_capacity(text.len());
    while let Some((plain, escaped)) = text.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (value, length) = escape(escaped).ok_or(BAD_ESCAPE)?;
        match u16::try_from(value) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend_from_slice(char::from_u32(value).ok_or(BAD_ESCAPE)?.encode_utf16(&mut [0; 2])),
        }
        text = &escaped[length..];
    }
    units.extend(text.encode_utf16());
    Ok(units)
}

/// The value and length of the escape that follows a backslash.
pub fn escape(text: &str) -> Option<(u32, usize)> {
    let hex = |least: usize, most: usize| {
        let length = text[1..].bytes().take(most).take_while(u8::is_ascii_hexdigit).count();
        let value = u32::from_str_radix(&text[1..=length], 16).ok()?;
        (length >= least).then_some((value, length + 1))
    };
    let value = match *text.as_bytes().first()? {
        b'x' => return hex(1, 4),
        b'u' => return hex(4, 4),
        b'U' => return hex(8, 8),
        quoted @ (b'\'' | b'"' | b'\\') => quoted,
        b'0' => 0,
        b'a' => 7,
        b'b' => 8,
        b't' => 9,
        b'n' => 10,
        b'v' => 11,
        b'f' => 12,
        b'r' => 13,
        _ => return None,
    };
    Some((value.into(), 1))
}

/// Formatting characters may be written in an identifier, but are no part of its name.
pub fn is_formatting(character: char) -> bool {
    matches!(u32::from(character), 0xAD | 0x70F | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0xFEFF)
}

pub fn identifier(text: &str) -> String {
    let mut name = String::from_utf16_lossy(&characters(text, false).unwrap_or_default());
    name.retain(|character| !is_formatting(character));
    name
}
