//! `System.Decimal` arithmetic. A result is exact if it fits, and is otherwise rounded half to even.

use std::cmp::Ordering;

use super::address::Address;
use super::numbers::print;

const MAX_SCALE: u32 = 28;
const MAX_MAGNITUDE: u128 = (1 << 96) - 1;
/// The largest power of ten that is handled in one step.
const STEP: u32 = 9;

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
    let unit = 10u128.pow(value.scale() - scale);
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
        magnitude => print(digits.slice_mut(29), format_args!("{magnitude}")).len() as i32,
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
    fn fit(negative: bool, mut number: Wide, mut scale: u32) -> Option<Decimal> {
        let (mut dropped, mut any_before) = (0, false);
        loop {
            if let (Some(whole), ..=MAX_SCALE) = (number.narrow(), scale) {
                let rounded = whole + u128::from(rounds_up(whole, (dropped, any_before).cmp(&(5, false))));
                if rounded <= MAX_MAGNITUDE {
                    return Some(Decimal::new(negative, rounded, scale));
                }
            }
            scale = scale.checked_sub(1)?;
            any_before |= dropped != 0;
            dropped = number.divide(10);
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
        let (mut whole, mut rest) = (self.magnitude().checked_div(divisor)?, self.magnitude() % divisor);
        let mut scale = self.scale() as i32 - other.scale() as i32;
        let inexact = rest != 0;
        let mut step = STEP as i32;
        while scale < 0 || (rest != 0 && scale < MAX_SCALE as i32) {
            step = step.min(if rest == 0 { -scale } else { MAX_SCALE as i32 - scale });
            let power = 10u128.pow(step as u32);
            let longer = whole * power + rest * power / divisor;
            if longer <= MAX_MAGNITUDE {
                (whole, rest, scale) = (longer, rest * power % divisor, scale + step);
            } else if step > 1 {
                step = 1;
            } else {
                break;
            }
        }
        let mut scale = u32::try_from(scale).ok()?;
        whole += u128::from(rounds_up(whole, (2 * rest).cmp(&divisor)));
        while inexact && scale > 0 && whole % 10 == 0 {
            (whole, scale) = (whole / 10, scale - 1);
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
        if digits == 0 { self } else { self.times(10u128.pow(digits)) }
    }

    /// Divides in place, and returns the remainder.
    fn divide(&mut self, divisor: u32) -> u32 {
        let mut rest = 0;
        for half in [&mut self.high, &mut self.low] {
            *half = [96, 64, 32, 0].iter().fold(0, |quotient, shift| {
                let part = rest << 32 | u64::from((*half >> shift) as u32);
                rest = part % u64::from(divisor);
                quotient << 32 | u128::from(part / u64::from(divisor))
            });
        }
        rest as u32
    }
}
