//! The ten-digit number that every register holds.
//!
//! See `docs/calculator/arithmetic.md`, section 1.

mod arctangent;
mod arithmetic;
mod convert;
mod digits;
mod exponential;
mod factorial;
mod hms;
mod logarithm;
mod text;
mod trigonometry;
mod wide;

use core::cmp::Ordering;
use core::fmt;
use core::ops::Neg;

pub use convert::{ConversionError, RegisterWord};
pub(crate) use digits::{digit_count, power_of_ten};

use crate::Fault;

/// A sign, ten digits and an exponent from -99 to 99.
///
/// The one exception is the firmware's: `MEAN` can leave a negative zero or a larger exponent in Y. See
/// [`is_normal`](Self::is_normal).
// One word holds the sign, the biased exponent and the mantissa, from the top down, so that magnitudes compare as
// integers. Zero has no bits set.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number(u64);

/// The result of a function that can overflow or be undefined. Underflow is zero, as on the calculator.
pub type Answer = Result<Number, MathError>;

/// Why a function has no ordinary result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MathError {
    /// The result is too large. The calculator goes on with the number given, ±9.999999999e+99.
    #[error("the result is beyond {0}")]
    Overflow(Number),
    /// The calculator shows `Error`.
    #[error(transparent)]
    Undefined(#[from] Fault),
}

const SIGN: u64 = 1 << 63;
const MANTISSA_BITS: u32 = 34;
const BIAS: i32 = 1024;
const SMALLEST_MANTISSA: u64 = 1_000_000_000;
const MAX_EXPONENT: i32 = 99;

impl Number {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self::new(false, SMALLEST_MANTISSA, 0);
    /// 3.141592654.
    pub const PI: Self = Self::new(false, 3_141_592_654, 0);
    /// 9.999999999e+99.
    pub const MAX: Self = Self::new(false, 9_999_999_999, MAX_EXPONENT);

    /// The mantissa must have exactly ten digits. The exponent is not limited.
    #[inline(always)]
    pub(crate) const fn new(negative: bool, mantissa: u64, exponent: i32) -> Self {
        Self((negative as u64) << 63 | (((exponent + BIAS) as u64) << MANTISSA_BITS) | mantissa)
    }

    /// `whole` × 10^`scale`, where `whole` has at most ten digits. The exponent is not limited.
    #[inline(always)]
    pub(crate) fn scaled(negative: bool, whole: u64, scale: i32) -> Self {
        if whole == 0 {
            return Self::ZERO;
        }
        let digits = digit_count(whole);
        Self::new(negative, whole * power_of_ten(10 - digits), scale + digits as i32 - 1)
    }

    /// The ten digits as an integer: 1234500000 for 123.45, and 0 for zero.
    #[inline(always)]
    pub const fn mantissa(self) -> u64 {
        self.0 & ((1 << MANTISSA_BITS) - 1)
    }

    /// The power of ten of the first digit: 2 for 123.45, and 0 for zero.
    #[inline(always)]
    pub const fn exponent(self) -> i32 {
        if self.is_zero() { 0 } else { self.scale() }
    }

    /// The exponent, except that zero's is below every other, which saves the arithmetic a test.
    #[inline(always)]
    const fn scale(self) -> i32 {
        (self.abs().0 >> MANTISSA_BITS) as i32 - BIAS
    }

    /// Whether the sign is minus.
    #[inline(always)]
    pub const fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    /// Whether the number is zero.
    #[inline(always)]
    pub const fn is_zero(self) -> bool {
        self.abs().0 == 0
    }

    /// False only for the negative zero or the exponent beyond ±99 that `MEAN` can leave in Y.
    pub fn is_normal(self) -> bool {
        self.limit() == Ok(self)
    }

    /// `ABS`.
    #[inline(always)]
    pub const fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    #[inline(always)]
    const fn with_sign(self, negative: bool) -> Self {
        Self(self.abs().0 | (negative as u64) << 63)
    }

    /// Unlike `-`, this makes a negative zero of zero.
    #[inline(always)]
    pub(crate) const fn sign_reversed(self) -> Self {
        Self(self.0 ^ SIGN)
    }

    /// The same digits with the exponent raised.
    fn times_power_of_ten(self, power: i32) -> Self {
        if self.is_zero() { self } else { Self::new(self.is_negative(), self.mantissa(), self.scale() + power) }
    }

    /// The range check: the one place where a result underflows or overflows.
    #[inline(always)]
    pub(crate) fn limit(self) -> Answer {
        if (-MAX_EXPONENT..=MAX_EXPONENT).contains(&self.scale()) {
            Ok(self)
        } else if self.scale() < 0 {
            Ok(Self::ZERO)
        } else {
            Err(MathError::Overflow(Self::MAX.with_sign(self.is_negative())))
        }
    }

    /// The range check where an overflow goes unnoticed or cannot happen.
    #[inline(always)]
    pub(crate) fn clamped(self) -> Self {
        self.limit().unwrap_or(Self::MAX.with_sign(self.is_negative()))
    }

    /// Orders by value, so that unlike in `==` a negative zero counts as zero.
    #[inline(always)]
    pub(crate) const fn rank(self) -> i64 {
        let magnitude = self.abs().0 as i64;
        if self.is_negative() { -magnitude } else { magnitude }
    }
}

/// `CHS`: zero stays zero.
impl Neg for Number {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        if self.is_zero() { Self::ZERO } else { self.sign_reversed() }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank()).then(other.is_negative().cmp(&self.is_negative()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
