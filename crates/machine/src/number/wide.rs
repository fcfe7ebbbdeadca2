//! The 13-digit working value, and the rounding of results to ten digits.
//!
//! See `docs/calculator/arithmetic.md`, section 2.

use super::digits::{digit_count, power_of_ten, product_high, root_digits, shift_right};
use super::{Number, SMALLEST_MANTISSA};

/// 1, as the digits of a [`Wide`].
pub(super) const ONE: u64 = 1_000_000_000_000;

/// The magnitude `digits` × 10^(`exponent` - 12). It is *normalised* when it has 13 digits. Signs are kept apart,
/// and every operation truncates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wide {
    pub digits: u64,
    pub exponent: i32,
}

/// Rounds half up to the ten digits that are left when `digits` is divided by `UNIT`.
#[inline(always)]
pub(super) fn round<const UNIT: u64>(negative: bool, digits: u64, exponent: i32) -> Number {
    match (digits + UNIT / 2) / UNIT {
        10_000_000_000 => carried(negative, exponent),
        mantissa => Number::new(negative, mantissa, exponent),
    }
}

#[cold]
#[inline(always)]
fn carried(negative: bool, exponent: i32) -> Number {
    Number::new(negative, SMALLEST_MANTISSA, exponent + 1)
}

/// The last three digits of a quotient, from the remainder that the first ten leave.
///
/// The firmware divides on into the exponent fields of its registers, so the remainder is a little too large and the
/// divisor ends in whatever was there: the `tag`. This is why a quotient can depend on the exponents.
#[inline(always)]
pub(super) fn guard_digits(remainder: u64, divisor_mantissa: u64, tag: i32) -> u64 {
    ((remainder + 1_000) * 1_000 / (1_000 * divisor_mantissa + tag.rem_euclid(1_000) as u64)).min(999)
}

/// About (a·10^12) div b, for a < 10·b: exact in its first ten digits.
#[inline(always)]
pub(super) fn quotient(a: u64, b: u64, tag: i32) -> u64 {
    // Two rounds of long division keep everything within a word.
    let (first, rest) = (a * 100_000 / b, a * 100_000 % b);
    let (second, remainder) = (rest * 10_000 / b, rest * 10_000 % b);
    (first * 10_000 + second) * 1_000 + guard_digits(remainder, b / 1_000, tag)
}

impl Wide {
    pub const ZERO: Self = Self::new(0, 0);
    pub const ONE: Self = Self::new(ONE, 0);

    #[inline(always)]
    pub const fn new(digits: u64, exponent: i32) -> Self {
        Self { digits, exponent }
    }

    /// The magnitude of a number.
    #[inline(always)]
    pub fn of(number: Number) -> Self {
        Self::new(1_000 * number.mantissa(), number.exponent())
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.digits == 0
    }

    #[inline(always)]
    pub fn normalised(self) -> Self {
        if self.is_zero() {
            return Self::ZERO;
        }
        let count = digit_count(self.digits);
        let digits = match count {
            ..=13 => self.digits * power_of_ten(13 - count),
            _ => shift_right(self.digits, count - 13),
        };
        Self::new(digits, self.exponent + count as i32 - 13)
    }

    /// The ten-digit number, before any range check. A zero keeps the sign.
    #[inline(always)]
    pub fn round(self, negative: bool) -> Number {
        let Self { digits, exponent } = self.normalised();
        if digits == 0 { Number::ZERO.with_sign(negative) } else { round::<1_000>(negative, digits, exponent) }
    }

    /// The digits of the same magnitude at exponent 0. The exponent must not be positive.
    #[inline(always)]
    pub fn fixed(self) -> u64 {
        shift_right(self.digits, self.exponent.unsigned_abs())
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let (digits, exponent) = (product_high(self.digits, other.digits), self.exponent + other.exponent);
        if digits >= 10 * ONE { Self::new(digits / 10, exponent + 1) } else { Self::new(digits, exponent) }
    }

    #[inline(always)]
    pub fn over(self, divisor: Self) -> Self {
        let exponent = self.exponent - divisor.exponent;
        Self::new(quotient(self.digits, divisor.digits, exponent), exponent).normalised()
    }

    #[inline(always)]
    pub fn reciprocal(self) -> Self {
        Self::ONE.over(self)
    }

    /// The square root of a normalised value, to twelve digits.
    #[inline(always)]
    pub fn root(self) -> Self {
        let radicand = if self.exponent & 1 == 1 { 10 * self.digits } else { self.digits & !1 };
        Self::new(10 * root_digits(radicand), self.exponent.div_euclid(2))
    }

    /// √(1 + t²): the hypotenuse that goes with the tangent t.
    pub fn hypotenuse(self) -> Self {
        let square = self.times(self);
        let sum = match square.exponent {
            ..0 => Self::new(square.fixed() + ONE, 0),
            0..=11 => Self::new(square.digits + power_of_ten(12 - square.exponent as u32), square.exponent),
            _ => square,
        };
        sum.normalised().root()
    }
}
