//! The invariant culture's order of strings: by letters, then by accents, then by case (lower first), and last by
//! the hyphens, apostrophes and controls that the first three levels pass over.

use std::hash::BuildHasher;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::address::Address;

// Bits of `System.Globalization.CompareOptions`.
const IGNORE_CASE: u32 = 1;
const IGNORE_ACCENTS: u32 = 2;
const IGNORE_SYMBOLS: u32 = 4;

/// The first-level weights of ASCII, with zero for what is passed over.
const ASCII_WEIGHTS: [u8; 128] = {
    let order = b" \t\n\x0B\x0C\r!\"#$%&()*,./:;?@[\\]^_`{|}~+<=>0123456789abcdefghijklmnopqrstuvwxyz";
    let mut weights = [0; 128];
    let mut index = 0;
    while index < order.len() {
        weights[order[index] as usize] = index as u8 + 1;
        weights[order[index].to_ascii_uppercase() as usize] = index as u8 + 1;
        index += 1;
    }
    weights
};

pub fn collate(left: Address<u16>, left_length: i32, right: Address<u16>, right_length: i32, options: u32) -> i32 {
    let (left, right) = (left.slice(left_length), right.slice(right_length));
    plain_order(left, right, options).unwrap_or_else(|| Key::new(left, options).cmp(&Key::new(right, options)) as i32)
}

pub fn hash(text: Address<u16>, length: i32, options: u32) -> i32 {
    rustc_hash::FxBuildHasher.hash_one(Key::new(text.slice(length), options).letters) as i32
}

/// Decides without building keys, as long as it meets only ASCII that has a weight.
fn plain_order(left: &[u16], right: &[u16], options: u32) -> Option<i32> {
    let weight = |unit: &u16| ASCII_WEIGHTS.get(usize::from(*unit)).filter(|&&weight| weight != 0);
    if options & IGNORE_SYMBOLS != 0 {
        return None;
    }
    let mut case = 0;
    for (a, b) in left.iter().zip(right) {
        let order = weight(a)?.cmp(weight(b)?);
        if order.is_ne() {
            return Some(order as i32);
        }
        if case == 0 && options & IGNORE_CASE == 0 {
            case = b.cmp(a) as i32;
        }
    }
    match left.get(right.len()).or(right.get(left.len())) {
        Some(extra) => weight(extra).map(|_| left.len().cmp(&right.len()) as i32),
        None => Some(case),
    }
}

/// The levels in order of significance.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    letters: Vec<u32>,
    accents: Vec<u32>,
    capitals: Vec<bool>,
    passed_over: Vec<(usize, char)>,
}

impl Key {
    fn new(text: &[u16], options: u32) -> Key {
        let mut key = Key::default();
        let characters = char::decode_utf16(text.iter().copied()).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
        for c in characters.nfd() {
            if is_combining_mark(c) {
                key.accent(c);
            } else if options & IGNORE_SYMBOLS == 0 || c.is_alphanumeric() {
                key.push(c);
            }
        }
        if options & IGNORE_CASE != 0 {
            key.capitals.clear();
        }
        if options & IGNORE_ACCENTS != 0 {
            key.accents.clear();
        }
        key
    }

    fn accent(&mut self, mark: char) {
        // The acute sorts before the grave, though it is numbered after it.
        let weight = if mark == '\u{301}' { 0x2FF } else { u32::from(mark) };
        if let Some(accents) = self.accents.last_mut() {
            *accents = accents.rotate_left(10) ^ weight;
        }
    }

    fn push(&mut self, c: char) {
        let lower = c.to_lowercase().next().unwrap_or(c);
        let (spelling, is_stroked) = match lower {
            'ß' => (['s', 's'].as_slice(), false),
            'æ' => (['a', 'e'].as_slice(), false),
            'œ' => (['o', 'e'].as_slice(), false),
            'ø' => (['o'].as_slice(), true),
            'ł' => (['l'].as_slice(), true),
            'đ' => (['d'].as_slice(), true),
            _ => (std::slice::from_ref(&lower), false),
        };
        for &letter in spelling {
            let Some(weight) = weight(letter) else {
                self.passed_over.extend((c != '\0').then_some((self.letters.len(), c)));
                return;
            };
            self.letters.push(weight);
            self.accents.push(if is_stroked { 0x338 } else { 0 });
            self.capitals.push(c != lower);
        }
    }
}

/// Other symbols come after those of ASCII, and other letters after its letters.
fn weight(c: char) -> Option<u32> {
    let ascii = |byte: usize| u32::from(ASCII_WEIGHTS[byte]) << 24;
    match c {
        '\0'..='\x7F' => Some(ascii(c as usize)).filter(|&weight| weight != 0),
        _ if c.is_alphanumeric() => Some(ascii(b'z'.into()) | u32::from(c)),
        _ => Some(ascii(b'>'.into()) | u32::from(c)),
    }
}
