//! Exact conversions between doubles and decimal digits, and the corners of `Math` that differ from Rust's.

use std::io::Write;

use super::address::Address;

/// The powers of ten that a double holds exactly.
const POWERS: [f64; 23] = {
    let mut powers = [1.0; 23];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10.0;
        index += 1;
    }
    powers
};

/// The powers of five that 64 bits hold.
const FIVES: [u64; 28] = {
    let mut powers = [1; 28];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 5;
        index += 1;
    }
    powers
};

/// The most digits for which a double holds every integer.
const EXACT_DIGITS: usize = 15;

pub fn digits(value: f64, count: i32, mut digits: Address<u8>) -> i32 {
    let digits = digits.slice_mut(count);
    scaled_digits(value, digits).unwrap_or_else(|| exact_digits(value, digits))
}

/// The digits by exact arithmetic, if 128 bits are enough.
fn scaled_digits(value: f64, digits: &mut [u8]) -> Option<i32> {
    let count = digits.len();
    // The decimal exponent, or one less: 1233 / 4096 is just under log10(2).
    let estimate = (((value.to_bits() >> 52) as i32 - 1023) * 1233) >> 12;
    for exponent in estimate..=estimate + 1 {
        let whole = scale(value, count as i32 - 1 - exponent)?;
        if whole < u128::from(FIVES[count] << count) {
            digits.copy_from_slice(itoa::Buffer::new().format(whole as u64).as_bytes());
            return Some(exponent);
        }
    }
    None
}

/// The value times a power of ten, which is one of five and a shift. Halves round up, as in the Framework.
fn scale(value: f64, power: i32) -> Option<u128> {
    let five = u128::from(*FIVES.get(power.unsigned_abs() as usize)?);
    let twice = if power < 0 {
        (value < 1e38).then(|| value as u128 / (five << (-power - 1)))?
    } else {
        let (mantissa, binary) = (value.to_bits() & ((1 << 52) - 1) | 1 << 52, (value.to_bits() >> 52) as i32 - 1075);
        (u128::from(mantissa) * five).checked_shr(u32::try_from(-binary - power - 1).ok()?)?
    };
    Some((twice + 1) >> 1)
}

fn exact_digits(value: f64, digits: &mut [u8]) -> i32 {
    let mut buffer = [0; 32];
    let text = print(&mut buffer, format_args!("{value:.*e}", digits.len() - 1));
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    digits.iter_mut().zip(mantissa.bytes().filter(u8::is_ascii_digit)).for_each(|(slot, digit)| *slot = digit);
    exponent.parse().unwrap_or(0)
}

pub fn from_digits(digits: Address<u8>, count: i32, exponent: i32) -> f64 {
    parse(digits.slice(count), exponent)
}

fn parse(digits: &[u8], exponent: i32) -> f64 {
    // Both operands are exact, so the one operation rounds correctly.
    if let (..=EXACT_DIGITS, Some(power)) = (digits.len(), POWERS.get(exponent.unsigned_abs() as usize)) {
        let whole = digits.iter().fold(0, |whole, digit| whole * 10 + u64::from(digit - b'0')) as f64;
        return if exponent < 0 { whole / power } else { whole * power };
    }
    let (mut text, mut length) = ([0; 80], 0);
    for part in [b"0", digits, b"e", itoa::Buffer::new().format(exponent).as_bytes()] {
        text[length..length + part.len()].copy_from_slice(part);
        length += part.len();
    }
    str::from_utf8(&text[..length]).ok().and_then(|text| text.parse().ok()).unwrap_or(f64::NAN)
}

/// Formats ASCII text that is known to fit.
fn print<'a>(buffer: &'a mut [u8], text: std::fmt::Arguments) -> &'a str {
    let mut rest = &mut buffer[..];
    let unused = rest.write_fmt(text).map_or(0, |()| rest.len());
    str::from_utf8(&buffer[..buffer.len() - unused]).unwrap_or_default()
}

/// The Framework gives NaN in three cases where C gives one.
pub fn pow(base: f64, exponent: f64) -> f64 {
    let undefined = base.is_nan() || exponent.is_nan() || (base == -1.0 && exponent.is_infinite());
    if undefined { f64::NAN } else { base.powf(exponent) }
}

pub fn ieee_remainder(dividend: f64, divisor: f64) -> f64 {
    unsafe extern "C" {
        safe fn remainder(dividend: f64, divisor: f64) -> f64;
    }
    remainder(dividend, divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_agree_with_exact_conversion() {
        let mut seed = 1u64;
        for round in 0..20_000 {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = ((seed >> (11 + round % 50)) + 1) as f64 / POWERS[round % 23];
            let (mut quick, mut exact) = ([0; 15], [0; 15]);
            let exponent = exact_digits(value, &mut exact);
            // Rust rounds an exact half to even.
            let is_half = format!("{value:.40e}")[16..].starts_with("5000000000000000000000000");
            if let Some(quick_exponent) = scaled_digits(value, &mut quick).filter(|_| !is_half) {
                assert_eq!((quick, quick_exponent), (exact, exponent), "{value:e}");
            }
            assert_eq!(Ok(parse(&exact, exponent - 14)), format!("{value:.14e}").parse());
        }
    }
}
