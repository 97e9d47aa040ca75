//! Unicode character data, case and normalisation.

use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;

use super::address::Address;
use super::vectors::{map, union, widest};

/// The number of a `System.Globalization.UnicodeCategory`.
pub fn category(scalar: u32) -> i32 {
    use GeneralCategory::*;
    match char::from_u32(scalar).map_or(Surrogate, get_general_category) {
        UppercaseLetter => 0,
        LowercaseLetter => 1,
        TitlecaseLetter => 2,
        ModifierLetter => 3,
        OtherLetter => 4,
        NonspacingMark => 5,
        SpacingMark => 6,
        EnclosingMark => 7,
        DecimalNumber => 8,
        LetterNumber => 9,
        OtherNumber => 10,
        SpaceSeparator => 11,
        LineSeparator => 12,
        ParagraphSeparator => 13,
        Control => 14,
        Format => 15,
        Surrogate => 16,
        PrivateUse => 17,
        ConnectorPunctuation => 18,
        DashPunctuation => 19,
        OpenPunctuation => 20,
        ClosePunctuation => 21,
        InitialPunctuation => 22,
        FinalPunctuation => 23,
        OtherPunctuation => 24,
        MathSymbol => 25,
        CurrencySymbol => 26,
        ModifierSymbol => 27,
        OtherSymbol => 28,
        _ => 29,
    }
}

/// The value of a digit, a Roman numeral, or a character that decomposes to a number or a fraction; otherwise -1.
pub fn numeric_value(scalar: u32) -> f64 {
    let is_digit = |scalar| char::from_u32(scalar).map(get_general_category) == Some(GeneralCategory::DecimalNumber);
    if is_digit(scalar) {
        // Each script's digits are consecutive, from zero.
        return ((0..scalar).rev().take_while(|&earlier| is_digit(earlier)).count() % 10) as f64;
    }
    if let 0x2160..=0x217F = scalar {
        return f64::from([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 50, 100, 500, 1000][scalar as usize % 16]);
    }
    let spelled: String = char::from_u32(scalar).into_iter().filter(|c| c.is_numeric()).nfkd().collect();
    let (numerator, denominator) = spelled.split_once('\u{2044}').unwrap_or((&spelled, "1"));
    let number = |text: &str| text.trim_matches(['(', ')', '.']).parse::<u32>().ok().map(f64::from);
    number(numerator).zip(number(denominator)).map_or(-1.0, |(numerator, denominator)| numerator / denominator)
}

pub fn to_upper(unit: u32) -> u32 {
    simple_mapping(unit, char::to_uppercase)
}

pub fn to_lower(unit: u32) -> u32 {
    simple_mapping(unit, char::to_lowercase)
}

pub fn change_case(source: Address<u16>, mut target: Address<u16>, count: i32, upper: bool) {
    let (source, target) = (source.slice(count), target.slice_mut(count));
    let first = u16::from(if upper { b'a' } else { b'A' });
    let bits = widest(
        #[inline(always)]
        || {
            map(source, target, |unit| if unit.wrapping_sub(first) < 26 { unit ^ 0x20 } else { unit });
            union(source)
        },
    );
    if bits >= 0x80 {
        let convert = if upper { to_upper } else { to_lower };
        target.iter_mut().filter(|unit| **unit >= 0x80).for_each(|unit| *unit = convert((*unit).into()) as u16);
    }
}

/// The invariant culture maps one character to one, and never from outside ASCII into it.
fn simple_mapping<I: ExactSizeIterator<Item = char>>(unit: u32, map: impl Fn(char) -> I) -> u32 {
    const MICRO_SIGN: char = '\u{B5}';
    let mapped = char::from_u32(unit).filter(|&c| c != MICRO_SIGN).map(map).filter(|mapped| mapped.len() == 1);
    mapped.and_then(|mut mapped| mapped.next()).filter(|c| !c.is_ascii()).map_or(unit, u32::from)
}

/// The form is a `System.Text.NormalizationForm`.
pub fn normalize(text: Address<u16>, length: i32, form: i32, mut result: Address<u16>, capacity: i32) -> i32 {
    let text = String::from_utf16_lossy(text.slice(length));
    let normal: String = match form {
        2 => text.nfd().collect(),
        5 => text.nfkc().collect(),
        6 => text.nfkd().collect(),
        _ => text.nfc().collect(),
    };
    result.offer(capacity, &normal.encode_utf16().collect::<Vec<_>>())
}
