//! Numbers as exact text, such as `-1.234567890e+05`.

use core::fmt;
use core::str::FromStr;

use super::{ConversionError, Number};

impl Number {
    /// The signs that are read as minus. Typeset text has a minus sign or an en dash where a keyboard has a hyphen.
    pub const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

    /// Reads what a number prints as, also if it is one that only `MEAN` can leave.
    pub(crate) fn from_stored(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once('e')?;
        let (negative, magnitude) = signed(mantissa);
        let magnitude =
            magnitude.parse::<Self>().ok().filter(|number| number.exponent() == 0 && !number.is_negative())?;
        let exponent = exponent.parse().ok().filter(|exponent| (-199..=198).contains(exponent))?;
        Some(magnitude.times_power_of_ten(exponent).with_sign(negative))
    }
}

/// All ten digits and the exponent: `-1.234567890e+05`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Built by hand from the right, because a batch reply has 31 of these.
        let mut text = [0; 17];
        let mut start = text.len();
        let mut put = |byte| {
            start -= 1;
            text[start] = byte;
        };
        let exponent = self.exponent().unsigned_abs();
        put(b'0' + (exponent % 10) as u8);
        put(b'0' + (exponent / 10 % 10) as u8);
        if exponent >= 100 {
            put(b'0' + (exponent / 100) as u8);
        }
        put(if self.exponent() < 0 { b'-' } else { b'+' });
        put(b'e');
        let mut digits = self.mantissa();
        for _ in 0..9 {
            put(b'0' + (digits % 10) as u8);
            digits /= 10;
        }
        put(b'.');
        put(b'0' + digits as u8);
        if self.is_negative() {
            put(b'-');
        }
        f.pad(str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?)
    }
}

/// Reads `42`, `-.5` or `6.02e23`. It never rounds: more than ten significant digits are an error.
impl FromStr for Number {
    type Err = ConversionError;

    fn from_str(text: &str) -> Result<Self, ConversionError> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let ((negative, mantissa), (exponent_is_negative, exponent)) = (signed(mantissa), signed(exponent));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all_digits = [whole, fraction, exponent].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        if !all_digits || exponent.is_empty() || whole.len() + fraction.len() == 0 {
            return Err(ConversionError::NotANumber);
        }

        // Zeros are held back until a later digit shows that they are significant.
        let (mut value, mut held_zeros) = (0u64, 0);
        for digit in whole.bytes().chain(fraction.bytes()).map(|byte| u64::from(byte - b'0')) {
            if digit == 0 {
                held_zeros += u32::from(value > 0);
                continue;
            }
            let shifted = 10u64.checked_pow(held_zeros + 1).and_then(|shift| value.checked_mul(shift));
            value = shifted.filter(|&value| value < 10_000_000_000).ok_or(ConversionError::TooManyDigits)? + digit;
            held_zeros = 0;
        }
        let exponent = i64::from(exponent.parse().unwrap_or(u32::MAX));
        let scale = if exponent_is_negative { -exponent } else { exponent };
        Self::exactly(negative, value.into(), scale + i64::from(held_zeros) - fraction.len() as i64)
    }
}

fn signed(text: &str) -> (bool, &str) {
    match text.strip_prefix(Number::MINUS_SIGNS) {
        Some(magnitude) => (true, magnitude),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}
