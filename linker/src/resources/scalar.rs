//! The fixed-size values of a `.resources` file, and their text in the invariant culture.

use std::fmt;

use super::{Error, Result};

const TICKS_PER_SECOND: i64 = 10_000_000;
const TICKS_PER_DAY: i64 = 86_400 * TICKS_PER_SECOND;
const DECIMAL_SIGN: u128 = 1 << 127;
const DECIMAL_SCALE_SHIFT: u32 = 112;

/// A value's little-endian bytes, as a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scalar {
    pub(super) code: u32,
    pub(super) bits: u128,
}

pub(super) struct Kind {
    pub name: &'static str,
    pub size: usize,
    parse: fn(&str) -> Option<u128>,
    show: fn(u128) -> String,
}

macro_rules! integer {
    ($name:literal, $ty:ty) => {
        Kind {
            name: $name,
            size: size_of::<$ty>(),
            parse: |text| text.trim().parse::<$ty>().ok().map(|value| value as u128),
            show: |bits| (bits as $ty).to_string(),
        }
    };
}

macro_rules! float {
    ($name:literal, $ty:ident) => {
        Kind {
            name: $name,
            size: size_of::<$ty>(),
            parse: |text| text.trim().parse::<$ty>().ok().map(|value| value.to_bits().into()),
            show: |bits| $ty::from_bits(bits as _).to_string().replace("inf", "Infinity"),
        }
    };
}

/// The type code of the first of `KINDS`; the others follow in order.
const FIRST_CODE: u32 = 2;

const KINDS: [Kind; 15] = [
    Kind {
        name: "System.Boolean",
        size: 1,
        parse: |text| text.trim().to_ascii_lowercase().parse::<bool>().ok().map(u128::from),
        show: |bits| if bits == 0 { "False" } else { "True" }.into(),
    },
    Kind {
        name: "System.Char",
        size: 2,
        parse: |text| u16::try_from(text.parse::<char>().ok()?).ok().map(u128::from),
        show: |bits| String::from_utf16_lossy(&[bits as u16]),
    },
    integer!("System.Byte", u8),
    integer!("System.SByte", i8),
    integer!("System.Int16", i16),
    integer!("System.UInt16", u16),
    integer!("System.Int32", i32),
    integer!("System.UInt32", u32),
    integer!("System.Int64", i64),
    integer!("System.UInt64", u64),
    float!("System.Single", f32),
    float!("System.Double", f64),
    Kind { name: "System.Decimal", size: 16, parse: parse_decimal, show: show_decimal },
    Kind { name: "System.DateTime", size: 8, parse: parse_date, show: show_date },
    Kind { name: "System.TimeSpan", size: 8, parse: parse_span, show: show_span },
];

impl Scalar {
    /// Reads `text` as a value of a type such as `System.Int32`.
    pub fn parse(type_name: &str, text: &str) -> Result<Scalar> {
        let code = Scalar::code_of(type_name).ok_or_else(|| unsupported(type_name))?;
        let kind = Scalar { code, bits: 0 }.kind();
        let bits = (kind.parse)(text).ok_or_else(|| Error::new(format!("{text:?} is not a {type_name}")))?;
        Ok(Scalar { code, bits: bits & u128::MAX >> (128 - 8 * kind.size) })
    }

    pub fn type_name(self) -> &'static str {
        self.kind().name
    }

    pub(super) fn code_of(type_name: &str) -> Option<u32> {
        KINDS.iter().zip(FIRST_CODE..).find(|(kind, _)| kind.name == type_name).map(|(_, code)| code)
    }

    pub(super) fn size_of(code: u32) -> Option<usize> {
        Some(KINDS.get(code.checked_sub(FIRST_CODE)? as usize)?.size)
    }

    pub(super) fn kind(self) -> &'static Kind {
        &KINDS[(self.code - FIRST_CODE) as usize]
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&(self.kind().show)(self.bits))
    }
}

pub(super) fn unsupported(type_name: &str) -> Error {
    Error::new(format!(
        "a resource of type '{type_name}' is not supported; use a string, number, date, time span, byte array or stream"
    ))
}

fn split_sign(text: &str) -> (bool, &str) {
    text.trim().strip_prefix('-').map_or((false, text.trim()), |rest| (true, rest))
}

fn parse_decimal(text: &str) -> Option<u128> {
    let (negative, text) = split_sign(text);
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits =
        format!("{whole}{fraction}").parse::<u128>().ok().filter(|&it| it >> 96 == 0 && fraction.len() <= 28)?;
    Some(digits | (fraction.len() as u128) << DECIMAL_SCALE_SHIFT | if negative { DECIMAL_SIGN } else { 0 })
}

fn show_decimal(bits: u128) -> String {
    let scale = usize::from((bits >> DECIMAL_SCALE_SHIFT) as u8);
    let mut digits = format!("{:0width$}", bits << 32 >> 32, width = scale + 1);
    if scale > 0 {
        digits.insert(digits.len() - scale, '.');
    }
    if bits & DECIMAL_SIGN == 0 { digits } else { format!("-{digits}") }
}

/// `hh:mm[:ss[.fffffff]]`, in ticks.
fn parse_time(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let (hours, minutes, seconds) = match numbers(whole, ':')?[..] {
        [hours, minutes] => (hours, minutes, 0),
        [hours, minutes, seconds] => (hours, minutes, seconds),
        _ => return None,
    };
    let ticks: u32 = format!("{fraction:0<7}").parse().ok().filter(|_| fraction.len() <= 7)?;
    (hours < 24 && minutes < 60 && seconds < 60)
        .then(|| (hours * 3600 + minutes * 60 + seconds) * TICKS_PER_SECOND + i64::from(ticks))
}

fn show_time(ticks: i64) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let whole = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if ticks % TICKS_PER_SECOND == 0 { whole } else { format!("{whole}.{:07}", ticks % TICKS_PER_SECOND) }
}

fn numbers(text: &str, separator: char) -> Option<Vec<i64>> {
    text.split(separator).map(|part| part.parse::<u32>().ok().map(i64::from)).collect()
}

fn parse_span(text: &str) -> Option<u128> {
    let (negative, text) = split_sign(text);
    let (days, time) = text.split_once('.').filter(|(days, _)| !days.contains(':')).unwrap_or(("0", text));
    let ticks = i64::from(days.parse::<u32>().ok()?).checked_mul(TICKS_PER_DAY)?.checked_add(parse_time(time)?)?;
    Some(if negative { -ticks } else { ticks } as u128)
}

fn show_span(bits: u128) -> String {
    let ticks = bits as i64;
    let (days, time) = ((ticks / TICKS_PER_DAY).abs(), show_time((ticks % TICKS_PER_DAY).abs()));
    let sign = if ticks < 0 { "-" } else { "" };
    if days == 0 { format!("{sign}{time}") } else { format!("{sign}{days}.{time}") }
}

/// The days from 0001-01-01 to the first of a month; month 13 is the next January.
fn days_before(year: i64, month: i64) -> i64 {
    // Years are counted from March, which puts the leap day last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 306
}

/// `yyyy-MM-dd` or `MM/dd/yyyy`, and perhaps a time.
fn parse_date(text: &str) -> Option<u128> {
    let (date, time) = text.trim().split_once([' ', 'T']).unwrap_or((text.trim(), "00:00"));
    let (year, month, day) = match (numbers(date, '-').as_deref(), numbers(date, '/').as_deref()) {
        (Some(&[year, month, day]), _) | (_, Some(&[month, day, year])) => (year, month, day),
        _ => return None,
    };
    let days = days_before(year, month) + day - 1;
    let exists =
        (1..=9999).contains(&year) && (1..=12).contains(&month) && day > 0 && days < days_before(year, month + 1);
    let time = parse_time(time)?;
    exists.then(|| (days * TICKS_PER_DAY + time) as u128)
}

fn show_date(bits: u128) -> String {
    // The top two bits say whether it is local or universal time.
    let ticks = bits as i64 & (i64::MAX >> 1);
    let days = ticks / TICKS_PER_DAY;
    let year = (1..=days / 365 + 1).rfind(|&year| days_before(year, 1) <= days).unwrap_or(1);
    let month = (1..=12).rfind(|&month| days_before(year, month) <= days).unwrap_or(1);
    format!("{year:04}-{month:02}-{:02}T{}", days - days_before(year, month) + 1, show_time(ticks % TICKS_PER_DAY))
}
