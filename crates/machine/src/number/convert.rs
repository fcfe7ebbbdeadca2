//! Checked conversions: integers, [`Decimal`] and the hardware's register word.

use rust_decimal::Decimal;

use super::{Number, SMALLEST_MANTISSA};

/// Why a value cannot be converted without changing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages say it.
pub enum ConversionError {
    #[error("it is not a number such as 42, -0.5 or 6.02e23: the decimal mark is a point, and there are no commas")]
    NotANumber,
    #[error("it has more than ten significant digits")]
    TooManyDigits,
    #[error("its exponent is beyond -99 to 99")]
    OutOfRange,
    #[error("it does not fit a Decimal, which has 28 places and ends near 7.9e28")]
    BeyondDecimal,
    #[error("it is not a normal number: a sign digit 0 or 9, ten digits without a leading zero, and an exponent")]
    NotNormal,
}

/// A register as the hardware and its cards hold it: 14 BCD digits.
///
/// They are a sign (0 or 9), ten digits of mantissa, and three of exponent in ten's complement, so that
/// -1.234567891e-05 is `0x9_1234567891_995`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterWord(pub u64);

impl Number {
    /// `value` × 10^`power`, which reaches the exponents that a [`Decimal`] alone does not. It never rounds.
    pub fn from_decimal(value: Decimal, power: i32) -> Result<Self, ConversionError> {
        let scale = i64::from(power) - i64::from(value.scale());
        Self::exactly(value.is_sign_negative(), value.mantissa().unsigned_abs(), scale)
    }

    /// `whole` × 10^`scale`, if that is a normal number.
    pub(super) fn exactly(negative: bool, mut whole: u128, mut scale: i64) -> Result<Self, ConversionError> {
        if whole == 0 {
            return Ok(Self::ZERO);
        }
        while whole >= 10_000_000_000 {
            if !whole.is_multiple_of(10) {
                return Err(ConversionError::TooManyDigits);
            }
            (whole, scale) = (whole / 10, scale + 1);
        }
        let number = Self::scaled(negative, whole as u64, scale.clamp(-200, 200) as i32);
        if number.is_normal() { Ok(number) } else { Err(ConversionError::OutOfRange) }
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self::scaled(value < 0, value.unsigned_abs().into(), 0)
    }
}

/// Fails beyond ten significant digits. `Decimal::round_sf(10)` rounds to them.
impl TryFrom<Decimal> for Number {
    type Error = ConversionError;

    fn try_from(value: Decimal) -> Result<Self, ConversionError> {
        Self::from_decimal(value, 0)
    }
}

impl TryFrom<Number> for Decimal {
    type Error = ConversionError;

    fn try_from(number: Number) -> Result<Self, ConversionError> {
        let (mut whole, mut places) = (i128::from(number.mantissa()), 9 - number.exponent());
        while places > 0 && whole % 10 == 0 {
            (whole, places) = (whole / 10, places - 1);
        }
        let whole = 10i128.checked_pow((-places).max(0) as u32).and_then(|shift| whole.checked_mul(shift));
        let signed = whole.map(|whole| if number.is_negative() { -whole } else { whole });
        signed
            .and_then(|whole| Self::try_from_i128_with_scale(whole, places.max(0) as u32).ok())
            .ok_or(ConversionError::BeyondDecimal)
    }
}

impl From<Number> for RegisterWord {
    fn from(number: Number) -> Self {
        let sign = if number.is_negative() { 9 } else { 0 };
        let digits = (sign * 10_000_000_000 + number.mantissa()) * 1_000 + number.exponent().rem_euclid(1_000) as u64;
        Self((0..14).map(|place| (digits / 10u64.pow(place) % 10) << (4 * place)).sum())
    }
}

impl TryFrom<RegisterWord> for Number {
    type Error = ConversionError;

    fn try_from(word: RegisterWord) -> Result<Self, ConversionError> {
        let digits: u64 = (0..14).map(|place| (word.0 >> (4 * place) & 0xf) * 10u64.pow(place)).sum();
        let (mantissa, exponent) = (digits / 1_000 % 10_000_000_000, (digits % 1_000) as i32);
        let number = match mantissa {
            ..SMALLEST_MANTISSA => Self::ZERO,
            _ => Self::new(word.0 >> 52 != 0, mantissa, if exponent < 500 { exponent } else { exponent - 1_000 }),
        };
        // Whatever is odd about the word is lost on the way, and shows in the round trip.
        if number.is_normal() && RegisterWord::from(number) == word {
            Ok(number)
        } else {
            Err(ConversionError::NotNormal)
        }
    }
}
