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
    Ok(Literal::Integer { value, is_unsigned, is_long, is_decimal_digits: radix == 10 })
}

pub fn real(text: &str) -> Result<Literal<'static>, Fault> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let value = if let Some(number) = text.strip_suffix('m') {
        decimal(number)
    } else if let Some(number) = text.strip_suffix('f') {
        number.parse().ok().filter(|value: &f32| value.is_finite()).map(Literal::Single)
    } else {
        text.trim_end_matches('d').parse().ok().filter(|value: &f64| value.is_finite()).map(Literal::Double)
    };
    value.ok_or((594, "Floating-point constant is outside the range of its type"))
}

/// Keeps the written scale where 96 bits and 28 places allow, and otherwise rounds half to even.
fn decimal(text: &str) -> Option<Literal<'static>> {
    const LIMIT: u128 = 1 << 96;
    let (number, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let written_scale = (fraction.len() as i64).checked_sub(exponent.parse::<i32>().ok()?.into())?;
    let digits: Vec<u8> = whole.bytes().chain(fraction.bytes()).map(|d| d - b'0').skip_while(|&d| d == 0).collect();
    let mut dropped = (written_scale - 28).max(digits.len() as i64 - 29).max(0);
    loop {
        let (kept, rest) = digits.split_at(digits.len().saturating_sub(dropped as usize));
        let mut mantissa = kept.iter().fold(0u128, |value, &digit| value * 10 + u128::from(digit));
        if let [first, others @ ..] = rest
            && dropped as usize == rest.len()
        {
            let breaks_tie = mantissa % 2 == 1 || others.iter().any(|&digit| digit != 0);
            mantissa += u128::from(*first > 5 || *first == 5 && breaks_tie);
        }
        let scale = written_scale - dropped;
        if scale < 0 && mantissa != 0 {
            mantissa = mantissa.checked_mul(10u128.checked_pow(u32::try_from(-scale).ok()?)?)?;
        }
        if mantissa < LIMIT {
            return Some(Literal::Decimal {
                low: mantissa as u64,
                high: (mantissa >> 64) as u32,
                scale: scale.max(0) as u8,
            });
        }
        if scale <= 0 {
            return None;
        }
        dropped += 1;
    }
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
    matches!(character, '\u{AD}' | '\u{70F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
}

pub fn identifier(text: &str) -> String {
    let mut name = String::from_utf16_lossy(&characters(text, false).unwrap_or_default());
    name.retain(|character| !is_formatting(character));
    name
}
