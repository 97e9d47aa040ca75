//! `System.Decimal` arithmetic. A result is exact if it fits, and is otherwise rounded half to even.

use std::cmp::Ordering;

use super::address::Address;

const MAX_SCALE: u32 = 28;
const MAX_MAGNITUDE: u128 = (1 << 96) - 1;
/// Every power of ten that a scale can stand for, and one more.
const TENS: [u128; 30] = {
    let mut powers = [1; 30];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};
/// The largest power of ten that 64 bits hold.
const WORD_DIGITS: u32 = 19;

/// The managed structure.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Decimal {
    flags: u32,
    high: u32,
    low: u64,
}

pub fn apply(
    mut left: Address<Decimal>,
    right: Address<Decimal>,
    operation: impl Fn(Decimal, Decimal) -> Option<Decimal>,
) -> bool {
    operation(left.read(), right.read()).map(|result| left.write(result)).is_some()
}

pub fn compare(left: Address<Decimal>, right: Address<Decimal>) -> i32 {
    left.read().compare(right.read()) as i32
}

/// Lowers the scale. The modes are those of `DecimalRounding`.
pub fn round(mut place: Address<Decimal>, scale: u32, mode: i32) {
    let value = place.read();
    let unit = TENS[(value.scale() - scale) as usize];
    let (whole, rest) = (value.magnitude() / unit, value.magnitude() % unit);
    let up = match mode {
        0 => rounds_up(whole, (2 * rest).cmp(&unit)),
        1 => 2 * rest >= unit,
        3 => rest != 0 && value.is_negative(),
        4 => rest != 0 && !value.is_negative(),
        _ => false,
    };
    place.write(Decimal::new(value.is_negative(), whole + u128::from(up), scale));
}

/// Writes the digits of the magnitude, of which zero has none, and returns their number.
pub fn digits(value: Address<Decimal>, mut digits: Address<u8>) -> i32 {
    match value.read().magnitude() {
        0 => 0,
        magnitude => match u64::try_from(magnitude) {
            Ok(small) => digits.offer(29, itoa::Buffer::new().format(small).as_bytes()),
            Err(_) => digits.offer(29, itoa::Buffer::new().format(magnitude).as_bytes()),
        },
    }
}

/// The value of at most 56 digits times ten to the exponent.
pub fn from_digits(digits: Address<u8>, count: i32, exponent: i32, mut result: Address<Decimal>) -> bool {
    if count > 0 && count + exponent > 29 {
        return false;
    }
    let number = digits.slice(count).iter();
    let number =
        number.fold(Wide::from(0), |number, digit| number.times(10).plus(Wide::from(u128::from(digit - b'0'))));
    let (number, scale) = (number.scaled(exponent.clamp(0, 29) as u32), (-exponent).clamp(0, 100) as u32);
    Decimal::fit(false, number, scale).map(|value| result.write(value)).is_some()
}

fn rounds_up(whole: u128, rest_to_half: Ordering) -> bool {
    rest_to_half.is_gt() || (rest_to_half.is_eq() && whole % 2 == 1)
}

/// How many decimal digits surely fit in so many bits: 77 / 256 is just under log10(2).
fn digits_in(bits: u32) -> u32 {
    (bits * 77) >> 8
}

impl Decimal {
    fn new(negative: bool, magnitude: u128, scale: u32) -> Decimal {
        Decimal {
            flags: u32::from(negative) << 31 | scale << 16,
            high: (magnitude >> 64) as u32,
            low: magnitude as u64,
        }
    }

    fn is_negative(self) -> bool {
        self.flags >> 31 != 0
    }

    fn scale(self) -> u32 {
        (self.flags >> 16 & 0xFF).min(MAX_SCALE)
    }

    fn magnitude(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    /// Drops as few digits as will make the number fit.
    #[inline]
    fn fit(negative: bool, mut number: Wide, mut scale: u32) -> Option<Decimal> {
        let (mut dropped_to_half, mut any_dropped) = (Ordering::Less, false);
        loop {
            if let (Some(whole), ..=MAX_SCALE) = (number.narrow(), scale) {
                let rounded = whole + u128::from(rounds_up(whole, dropped_to_half));
                if rounded <= MAX_MAGNITUDE {
                    return Some(Decimal::new(negative, rounded, scale));
                }
            }
            let needed = (digits_in(number.bits().saturating_sub(97)) + 1).max(scale.saturating_sub(MAX_SCALE));
            let step = needed.min(WORD_DIGITS);
            scale = scale.checked_sub(step)?;
            let unit = TENS[step as usize] as u64;
            let dropped = number.divide(unit);
            dropped_to_half = (dropped, any_dropped).cmp(&(unit / 2, false));
            any_dropped |= dropped != 0;
        }
    }

    /// Both magnitudes at the larger of the two scales.
    fn align(self, other: Decimal) -> (Wide, Wide, u32) {
        let scale = self.scale().max(other.scale());
        let widen = |value: Decimal| Wide::from(value.magnitude()).scaled(scale - value.scale());
        (widen(self), widen(other), scale)
    }

    fn compare(self, other: Decimal) -> Ordering {
        let sign = |value: Decimal| i32::from(value.magnitude() != 0) * if value.is_negative() { -1 } else { 1 };
        let (left, right, _) = self.align(other);
        sign(self).cmp(&sign(other)).then(if self.is_negative() { right.cmp(&left) } else { left.cmp(&right) })
    }

    pub fn add(self, other: Decimal) -> Option<Decimal> {
        let (left, right, scale) = self.align(other);
        if self.is_negative() == other.is_negative() {
            Decimal::fit(self.is_negative(), left.plus(right), scale)
        } else if left >= right {
            Decimal::fit(self.is_negative(), left.minus(right), scale)
        } else {
            Decimal::fit(other.is_negative(), right.minus(left), scale)
        }
    }

    pub fn multiply(self, other: Decimal) -> Option<Decimal> {
        let (low, high) = self.magnitude().carrying_mul(other.magnitude(), 0);
        Decimal::fit(self.is_negative() != other.is_negative(), Wide { high, low }, self.scale() + other.scale())
    }

    pub fn divide(self, other: Decimal) -> Option<Decimal> {
        let divisor = other.magnitude();
        let mut whole = self.magnitude().checked_div(divisor)?;
        let mut rest = self.magnitude() - whole * divisor;
        let mut scale = self.scale() as i32 - other.scale() as i32;
        let inexact = rest != 0;
        while scale < 0 || (rest != 0 && scale < MAX_SCALE as i32) {
            let room = digits_in((whole.leading_zeros() - 32).min(divisor.leading_zeros())).max(1);
            let step = (room as i32).min(if rest == 0 { -scale } else { MAX_SCALE as i32 - scale });
            let power = TENS[step as usize];
            let digits = rest * power / divisor;
            if whole * power + digits > MAX_MAGNITUDE {
                break;
            }
            (whole, rest, scale) = (whole * power + digits, rest * power - digits * divisor, scale + step);
        }
        let mut scale = u32::try_from(scale).ok()?;
        whole += u128::from(rounds_up(whole, (2 * rest).cmp(&divisor)));
        for zeros in [16, 8, 4, 2, 1] {
            let power = TENS[zeros as usize];
            if inexact && scale.min(whole.trailing_zeros()) >= zeros && whole % power == 0 {
                (whole, scale) = (whole / power, scale - zeros);
            }
        }
        Decimal::fit(self.is_negative() != other.is_negative(), Wide::from(whole), scale)
    }

    pub fn remainder(self, other: Decimal) -> Option<Decimal> {
        let (left, right, scale) = self.align(other);
        let Some(divisor) = right.narrow().filter(|_| right <= left) else { return Some(self) };
        let rest = (self.scale()..scale).fold(self.magnitude().checked_rem(divisor)?, |rest, _| rest * 10 % divisor);
        Some(Decimal::new(self.is_negative(), rest, scale))
    }
}

/// A 256-bit integer, which holds any intermediate result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wide {
    high: u128,
    low: u128,
}

impl Wide {
    fn from(low: u128) -> Wide {
        Wide { high: 0, low }
    }

    fn narrow(self) -> Option<u128> {
        (self <= Wide::from(MAX_MAGNITUDE)).then_some(self.low)
    }

    fn plus(self, other: Wide) -> Wide {
        let (low, carry) = self.low.overflowing_add(other.low);
        Wide { high: self.high + other.high + u128::from(carry), low }
    }

    fn minus(self, other: Wide) -> Wide {
        let (low, borrow) = self.low.overflowing_sub(other.low);
        Wide { high: self.high - other.high - u128::from(borrow), low }
    }

    fn times(self, factor: u128) -> Wide {
        let (low, carry) = self.low.carrying_mul(factor, 0);
        Wide { high: self.high * factor + carry, low }
    }

    fn scaled(self, digits: u32) -> Wide {
        if digits == 0 { self } else { self.times(TENS[digits as usize]) }
    }

    fn bits(self) -> u32 {
        if self.high == 0 { 128 - self.low.leading_zeros() } else { 256 - self.high.leading_zeros() }
    }

    /// Divides in place, and returns the remainder.
    fn divide(&mut self, divisor: u64) -> u64 {
        let divisor = u128::from(divisor);
        let mut rest = 0;
        if self.high != 0 {
            (self.high, rest) = (self.high / divisor, self.high % divisor);
        }
        self.low = [64, 0].iter().fold(0, |quotient, shift| {
            let part = rest << 64 | u128::from((self.low >> shift) as u64);
            let digit = part / divisor;
            rest = part - digit * divisor;
            quotient << 64 | digit
        });
        rest as u64
    }
}
