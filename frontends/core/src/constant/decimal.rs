//! The arithmetic of `System.Decimal`, whose results keep their scale: `1.50 + 0.000` is `1.500`.

use std::cmp::Ordering;
use std::fmt;

use ethnum::U256;

const MAX_SCALE: i32 = 28;
const MAX_MANTISSA: u128 = (1 << 96) - 1;

/// A 96-bit integer divided by a power of ten. Operations give `None` on overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    low: u64,
    high: u32,
    pub scale: u8,
    pub negative: bool,
}

impl Decimal {
    pub fn new(mantissa: u128, scale: u8, negative: bool) -> Option<Decimal> {
        let is_valid = mantissa <= MAX_MANTISSA && i32::from(scale) <= MAX_SCALE;
        is_valid.then_some(Decimal { low: mantissa as u64, high: (mantissa >> 64) as u32, scale, negative })
    }

    pub fn from_integer(value: i128) -> Option<Decimal> {
        Decimal::new(value.unsigned_abs(), 0, value < 0)
    }

    /// Reads digits with an optional sign, point and exponent.
    pub fn parse(text: &str) -> Option<Decimal> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let negative = number.starts_with('-');
        let number = number.trim_start_matches(['-', '+']);
        let mut scale = -exponent.parse::<i32>().ok()?.clamp(-1000, 1000);
        scale += number.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        let mut mantissa = U256::ZERO;
        for digit in number.chars().filter(|&digit| digit != '.') {
            let digit = u128::from(digit.to_digit(10)?);
            if mantissa.leading_zeros() > 64 {
                mantissa = mantissa * 10 + digit;
            } else {
                // Digits this far down matter only in breaking a tie.
                mantissa |= u128::from(digit != 0);
                scale -= 1;
            }
        }
        Decimal::rounded(mantissa, scale, negative)
    }

    /// A floating-point number, rounded to as many significant digits as its type is good for.
    pub fn from_float(value: f64, digits: usize) -> Option<Decimal> {
        let mut result = Decimal::parse(&format!("{value:.*e}", digits - 1))?;
        while result.scale > 0 && result.mantissa().is_multiple_of(10) {
            result = Decimal::new(result.mantissa() / 10, result.scale - 1, result.negative)?;
        }
        Some(result)
    }

    /// The nearest decimal to `mantissa / 10^scale`, with ties to even.
    fn rounded(mantissa: U256, scale: i32, negative: bool) -> Option<Decimal> {
        if scale < 0 {
            let factor = if mantissa == 0 { U256::ONE } else { U256::new(10).checked_pow(scale.unsigned_abs())? };
            return Decimal::new(mantissa.checked_mul(factor)?.try_into().ok()?, 0, negative);
        }
        ((scale - MAX_SCALE).max(0)..=scale).find_map(|dropped| {
            let divisor = U256::new(10).checked_pow(dropped as u32);
            let kept = divisor.map_or(U256::ZERO, |divisor| divide_to_even(mantissa, divisor));
            Decimal::new(kept.try_into().ok()?, (scale - dropped) as u8, negative)
        })
    }

    pub fn mantissa(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    pub fn is_zero(self) -> bool {
        self.mantissa() == 0
    }

    pub fn negated(self) -> Decimal {
        Decimal { negative: !self.negative, ..self }
    }

    pub fn to_f64(self) -> f64 {
        let magnitude = self.mantissa() as f64 / self.divisor() as f64;
        if self.negative { -magnitude } else { magnitude }
    }

    pub fn truncate(self) -> i128 {
        self.with_sign(self.mantissa() / self.divisor())
    }

    pub fn round_to_even(self) -> i128 {
        self.with_sign(divide_to_even(self.mantissa().into(), self.divisor().into()).as_u128())
    }

    fn divisor(self) -> u128 {
        10u128.pow(self.scale.into())
    }

    fn with_sign(self, magnitude: u128) -> i128 {
        if self.negative { -(magnitude as i128) } else { magnitude as i128 }
    }

    /// Both magnitudes at the larger of the two scales.
    fn aligned(self, other: Decimal) -> (U256, U256, i32) {
        let scale = self.scale.max(other.scale);
        let widen = |value: Decimal| U256::new(value.mantissa()) * 10u128.pow((scale - value.scale).into());
        (widen(self), widen(other), scale.into())
    }

    pub fn checked_add(self, other: Decimal) -> Option<Decimal> {
        let (a, b, scale) = self.aligned(other);
        match self.negative == other.negative {
            true => Decimal::rounded(a + b, scale, self.negative),
            false if a >= b => Decimal::rounded(a - b, scale, self.negative),
            false => Decimal::rounded(b - a, scale, other.negative),
        }
    }

    pub fn checked_mul(self, other: Decimal) -> Option<Decimal> {
        let product = U256::new(self.mantissa()) * other.mantissa();
        Decimal::rounded(product, (self.scale + other.scale).into(), self.negative != other.negative)
    }

    pub fn checked_div(self, other: Decimal) -> Option<Decimal> {
        let divisor = other.mantissa();
        let (mut quotient, mut remainder) =
            (U256::new(self.mantissa().checked_div(divisor)?), self.mantissa() % divisor);
        let mut scale = i32::from(self.scale) - i32::from(other.scale);
        while remainder != 0 && scale <= MAX_SCALE + 1 && quotient.leading_zeros() > 128 {
            quotient = quotient * 10 + remainder * 10 / divisor;
            remainder = remainder * 10 % divisor;
            scale += 1;
        }
        let mut result =
            Decimal::rounded(quotient | u128::from(remainder != 0), scale, self.negative != other.negative)?;
        while remainder != 0 && result.scale > 0 && result.mantissa().is_multiple_of(10) {
            result = Decimal::new(result.mantissa() / 10, result.scale - 1, result.negative)?;
        }
        Some(result)
    }

    pub fn checked_rem(self, other: Decimal) -> Option<Decimal> {
        let (a, b, scale) = self.aligned(other);
        if a < b { Some(self) } else { Decimal::rounded(a.checked_rem(b)?, scale, self.negative) }
    }

    /// Compares values, whatever their scales.
    pub fn compare(self, other: Decimal) -> Ordering {
        let (a, b, _) = self.aligned(other);
        let signed = |magnitude: U256, negative| if negative { -magnitude.as_i256() } else { magnitude.as_i256() };
        signed(a, self.negative).cmp(&signed(b, other.negative))
    }
}

fn divide_to_even(value: U256, divisor: U256) -> U256 {
    let (quotient, remainder) = (value / divisor, value % divisor);
    let rest = divisor - remainder;
    quotient + u128::from(remainder > rest || (remainder == rest && quotient & 1 == 1))
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.negative && !self.is_zero() { "-" } else { "" };
        write!(f, "{sign}{}", self.mantissa() / self.divisor())?;
        if self.scale == 0 { Ok(()) } else { write!(f, ".{:01$}", self.mantissa() % self.divisor(), self.scale.into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    fn check(a: &str, operation: fn(Decimal, Decimal) -> Option<Decimal>, b: &str, expected: Option<&str>) {
        let result = operation(Decimal::parse(a).unwrap(), Decimal::parse(b).unwrap());
        assert_eq!(result.map(|value| value.to_string()).as_deref(), expected, "{a} and {b}");
    }

    #[test]
    fn results_keep_their_scale() {
        check("1.50", Decimal::checked_add, "0.000", Some("1.500"));
        check("1.5", Decimal::checked_add, "-2.25", Some("-0.75"));
        check("1.10", Decimal::checked_mul, "2.0", Some("2.200"));
        check("1.00", Decimal::checked_div, "4", Some("0.25"));
        check("100", Decimal::checked_div, "0.5", Some("200"));
        check("-7.5", Decimal::checked_rem, "2", Some("-1.5"));
    }

    #[test]
    fn inexact_results_round_to_even() {
        check("2", Decimal::checked_div, "3", Some("0.6666666666666666666666666667"));
        check("100", Decimal::checked_div, "3", Some("33.333333333333333333333333333"));
        check("1e-28", Decimal::checked_mul, "2.5", Some("0.0000000000000000000000000002"));
        check("79228162514264337593543950334", Decimal::checked_add, "0.5", Some("79228162514264337593543950334"));
    }

    #[test]
    fn overflow_gives_nothing() {
        check("79228162514264337593543950335", Decimal::checked_add, "0.5", None);
        check("1", Decimal::checked_div, "0", None);
        assert_eq!(Decimal::parse("1e29"), None);
    }
}
