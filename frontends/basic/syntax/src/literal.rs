//! The values of literal tokens.

use crate::SyntaxError;
use crate::ast::{Literal, Primitive, Span};

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The text between the quotes, with doubled quotes made single.
pub fn string(token: &str) -> String {
    let mut characters = token.chars();
    characters.next();
    characters.next_back();
    let mut text = String::with_capacity(token.len());
    while let Some(character) = characters.next() {
        text.push(if QUOTES.contains(&character) { characters.next().map_or(character, |_| '"') } else { character });
    }
    text
}

pub fn character(source: &str, span: Span) -> Result<Literal, SyntaxError> {
    let text = string(Span::new(span.start, span.end - 1).text(source));
    match text.encode_utf16().collect::<Vec<_>>()[..] {
        [unit] => Ok(Literal::Char(unit)),
        _ => Err(SyntaxError::new("BC30004", span, "a character literal must hold exactly one character")),
    }
}

pub fn number(source: &str, span: Span) -> Result<Literal, SyntaxError> {
    let text = span.text(source);
    let value = match text.parse::<i32>() {
        Ok(value) => Some(Literal::Integer(value.into(), Primitive::Integer)),
        Err(_) => general_number(&text.replace('_', "").to_ascii_lowercase()),
    };
    value.ok_or_else(|| SyntaxError::new("BC30036", span, format!("overflow: {text} does not fit its type")))
}

fn general_number(text: &str) -> Option<Literal> {
    use Primitive::*;
    const INTEGRAL: [(&str, Primitive); 8] = [
        ("us", UShort),
        ("ui", UInteger),
        ("ul", ULong),
        ("s", Short),
        ("i", Integer),
        ("%", Integer),
        ("l", Long),
        ("&", Long),
    ];
    const FRACTIONAL: [(&str, Primitive); 6] =
        [("d", Decimal), ("@", Decimal), ("f", Single), ("!", Single), ("r", Double), ("#", Double)];

    let (radix, text) = match text.split_at_checked(2) {
        Some(("&h", rest)) => (16, rest),
        Some(("&o", rest)) => (8, rest),
        Some(("&b", rest)) => (2, rest),
        _ => (10, text),
    };
    let mut suffixes = INTEGRAL.iter().chain(FRACTIONAL.iter().filter(|_| radix == 10));
    let (digits, ty) =
        suffixes.find_map(|&(suffix, ty)| Some((text.strip_suffix(suffix)?, Some(ty)))).unwrap_or((text, None));
    match ty.or((radix == 10 && digits.contains(['.', 'e'])).then_some(Double)) {
        Some(Double) => digits.parse().ok().filter(|value: &f64| value.is_finite()).map(Literal::Double),
        Some(Single) => digits.parse().ok().filter(|value: &f32| value.is_finite()).map(Literal::Single),
        Some(Decimal) => decimal(digits),
        Some(ty) => integer(digits, radix, ty),
        None => integer(digits, radix, Integer).or_else(|| integer(digits, radix, Long)),
    }
}

/// A literal in another base gives the bits of its type, sign included.
fn integer(digits: &str, radix: u32, ty: Primitive) -> Option<Literal> {
    let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let range = match ty {
        Primitive::Short | Primitive::UShort => 1 << 16,
        Primitive::Integer | Primitive::UInteger => 1 << 32,
        _ => 1 << 64,
    };
    let negative = matches!(ty, Primitive::Short | Primitive::Integer | Primitive::Long) && value >= range / 2;
    let fits = value < range && !(negative && radix == 10);
    fits.then(|| Literal::Integer(if negative { value - range } else { value }, ty))
}

/// Rounds to the 96 bits and 28 places of a `Decimal`, with ties to even.
fn decimal(text: &str) -> Option<Literal> {
    const LIMIT: u128 = 1 << 96;
    let (number, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let mut scale = fraction.len() as i64 - i64::from(exponent.parse::<i32>().ok()?);
    let digits: Vec<u128> = whole.bytes().chain(fraction.bytes()).map(|digit| u128::from(digit - b'0')).collect();
    let allowed = digits.len() as i64 - (scale - 28).max(0);
    let (mut mantissa, mut kept) = (0, 0);
    while (kept as i64) < allowed && mantissa * 10 + digits[kept] < LIMIT {
        mantissa = mantissa * 10 + digits[kept];
        kept += 1;
    }
    if let [first, rest @ ..] = &digits[kept..] {
        let above_half = *first > 5 || *first == 5 && (mantissa % 2 == 1 || rest.iter().any(|&digit| digit != 0));
        mantissa += u128::from(above_half && allowed >= 0);
        scale -= (digits.len() - kept) as i64;
    }
    if scale < 0 && mantissa != 0 {
        mantissa = mantissa.checked_mul(10u128.checked_pow(u32::try_from(-scale).ok()?)?)?;
    }
    (mantissa < LIMIT).then_some(Literal::Decimal { mantissa, scale: scale.clamp(0, 28) as u8 })
}

pub fn date(source: &str, span: Span) -> Result<Literal, SyntaxError> {
    let text = span.text(source).trim_matches('#').trim().to_ascii_lowercase();
    let (day, time) = match text.contains(['/', '-']) {
        true => text.split_once([' ', '\t']).unwrap_or((&text, "")),
        false => ("1/1/0001", &*text),
    };
    let seconds = days(day).zip(seconds(time.trim())).map(|(days, seconds)| days * 86_400 + seconds);
    let invalid = || SyntaxError::new("BC31085", span, "this date literal is not valid");
    seconds.map(|seconds| Literal::Date(seconds * 10_000_000)).ok_or_else(invalid)
}

/// The days from the year 1 to `month/day/year` or `year-month-day`.
fn days(text: &str) -> Option<i64> {
    let (year, month, day) = match text.split(['/', '-']).collect::<Vec<_>>()[..] {
        [year, month, day] if year.len() == 4 => (year, month, day),
        [month, day, year] if year.len() > 2 => (year, month, day),
        _ => return None,
    };
    let (year, month, day): (i64, usize, i64) = (year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let lengths = [31, 28 + i64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let valid = (1..=9999).contains(&year) && (1..=*lengths.get(month.checked_sub(1)?)?).contains(&day);
    let past = year - 1;
    valid.then(|| past * 365 + past / 4 - past / 100 + past / 400 + lengths[..month - 1].iter().sum::<i64>() + day - 1)
}

/// The seconds since midnight.
fn seconds(text: &str) -> Option<i64> {
    if text.is_empty() {
        return Some(0);
    }
    let (morning, afternoon) = (text.strip_suffix("am"), text.strip_suffix("pm"));
    let mut parts = morning.or(afternoon).unwrap_or(text).trim().split(':').map(|part| part.parse::<i64>().ok());
    let hour = match parts.next()?? {
        12 if morning.is_some() => 0,
        hour @ 0..12 if afternoon.is_some() => hour + 12,
        hour => hour,
    };
    let (minute, second) = (parts.next().unwrap_or(Some(0))?, parts.next().unwrap_or(Some(0))?);
    (hour < 24 && minute < 60 && second < 60 && parts.next().is_none()).then(|| hour * 3600 + minute * 60 + second)
}
