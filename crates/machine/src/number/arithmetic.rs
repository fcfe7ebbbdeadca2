//! The four operations, the square root, and what follows directly from them.
//!
//! The primitives (`sum`, `product`, `quotient`, `root`) round but do not check the range, because the firmware chains
//! them that way.
//!
//! See `docs/calculator/arithmetic.md`, sections 3 and 4.

use super::digits::{last_digits, power_of_ten, shift_right};
use super::wide::{self, ONE, Wide, guard_digits};
use super::{Answer, Number, SMALLEST_MANTISSA};
use crate::Fault;

impl Number {
    /// `+`.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Answer {
        self.sum(other).limit()
    }

    /// `-`.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Answer {
        self.plus(other.sign_reversed())
    }

    /// `×`.
    #[inline(always)]
    pub fn times(self, other: Self) -> Answer {
        self.product(other).limit()
    }

    /// `÷`.
    #[inline(always)]
    pub fn divided_by(self, divisor: Self) -> Answer {
        if divisor.is_zero() {
            return Err(Fault::DivisionByZero.into());
        }
        self.quotient(divisor).limit()
    }

    /// `1/X`.
    #[inline(always)]
    pub fn reciprocal(self) -> Answer {
        Self::ONE.divided_by(self)
    }

    /// `X^2`.
    #[inline(always)]
    pub fn squared(self) -> Answer {
        self.times(self)
    }

    /// `SQRT`.
    #[inline]
    pub fn sqrt(self) -> Answer {
        if self.is_negative() { Err(Fault::NegativeRoot.into()) } else { self.root().limit() }
    }

    /// `%`: `rate` percent of this number.
    pub fn percent(self, rate: Self) -> Answer {
        self.times_power_of_ten(-2).times(rate)
    }

    /// `%CH`: the change from this number to `new`, in percent.
    pub fn percent_change(self, new: Self) -> Answer {
        if self.is_zero() && self.is_negative() {
            return Err(Fault::NegativeZero.into());
        }
        new.sum(self.sign_reversed()).times_power_of_ten(2).divided_by(self)
    }

    /// `INT`: the number without its fraction.
    #[inline(always)]
    pub fn int(self) -> Self {
        if self.scale() < 0 { Self::ZERO } else { Self(self.0 - self.fraction_digits()) }
    }

    /// `FRAC`: the fraction, with the number's sign.
    #[inline(always)]
    pub fn frac(self) -> Self {
        let Ok(places @ 0..9) = u32::try_from(self.scale()) else {
            return if self.scale() < 0 && !self.is_zero() { self } else { Self::ZERO };
        };
        // The whole digits are shifted out at the top, which mostly leaves a mantissa as it should be.
        match self.mantissa() * power_of_ten(places + 1) % power_of_ten(10) {
            digits @ SMALLEST_MANTISSA.. => Self::new(self.is_negative(), digits, -1),
            digits => Self::scaled(self.is_negative(), digits, -10),
        }
    }

    #[inline(always)]
    fn fraction_digits(self) -> u64 {
        last_digits(self.mantissa(), (9 - self.scale()).clamp(0, 10) as u32)
    }

    pub(super) fn is_integer(self) -> bool {
        self.fraction_digits() == 0
    }

    /// The integer part of the magnitude, as indirect addressing reads I. From 10^9 up it is only known to be large.
    #[inline(always)]
    pub fn index(self) -> u64 {
        shift_right(self.mantissa(), (9 - self.scale()).max(0) as u32)
    }

    #[inline(always)]
    pub(crate) fn sum(self, other: Self) -> Self {
        // A branch lets the processor start on the digits before the comparison is done.
        if self.abs().0 >= other.abs().0 { Self::ordered_sum(self, other) } else { Self::ordered_sum(other, self) }
    }

    #[inline(always)]
    fn ordered_sum(large: Self, small: Self) -> Self {
        let (negative, exponent) = (large.is_negative(), large.scale());
        let places = (exponent - small.scale()) as u32;
        // The smaller operand keeps three guard digits; the rest is dropped without trace.
        if negative == small.is_negative() {
            // In a sum, they only tell whether the rest is half a unit or more, so halves are fine enough.
            match 2 * large.mantissa() + shift_right(2 * small.mantissa(), places) {
                halves if halves < 20 * SMALLEST_MANTISSA => wide::round::<2>(negative, halves, exponent),
                halves => wide::round::<20>(negative, halves, exponent + 1),
            }
        } else {
            match 1_000 * large.mantissa() - shift_right(1_000 * small.mantissa(), places) {
                digits if digits >= ONE => wide::round::<1_000>(negative, digits, exponent),
                digits => Wide::new(digits, exponent).round(negative),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn product(self, other: Self) -> Self {
        // The twenty-digit product fits a word once it is divided by 256, and every rounding boundary is a multiple
        // of 256, so nothing that matters is lost.
        const DIVISOR: u64 = 256;
        const NINE_DIGITS: u64 = power_of_ten(9) / DIVISOR;
        const TEN_DIGITS: u64 = power_of_ten(10) / DIVISOR;
        let (negative, exponent) = (self.is_negative() != other.is_negative(), self.scale() + other.scale());
        match (u128::from(self.mantissa()) * u128::from(other.mantissa()) / u128::from(DIVISOR)) as u64 {
            0 => Self::ZERO.with_sign(negative),
            digits if digits < NINE_DIGITS * power_of_ten(10) => wide::round::<NINE_DIGITS>(negative, digits, exponent),
            digits => wide::round::<TEN_DIGITS>(negative, digits, exponent + 1),
        }
    }

    /// The divisor must not be zero.
    #[inline(always)]
    pub(crate) fn quotient(self, divisor: Self) -> Self {
        let (negative, exponent) = (self.is_negative() != divisor.is_negative(), self.scale() - divisor.scale());
        let (a, b) = (self.mantissa(), divisor.mantissa());
        let dividend = a * power_of_ten(9);
        let digits = 1_000 * (dividend / b) + guard_digits(1_000 * (dividend % b), b, exponent);
        match a {
            0 => Self::ZERO.with_sign(negative),
            _ if a >= b => wide::round::<1_000>(negative, digits, exponent),
            _ => wide::round::<100>(negative, digits, exponent - 1),
        }
    }

    /// The square root of the magnitude.
    #[inline]
    pub(crate) fn root(self) -> Self {
        if self.is_zero() {
            return Self::ZERO;
        }
        let root = Wide::of(self).root();
        // Halving a three-digit exponent goes wrong in the firmware. Only SDEV gets that far.
        let slip = match self.scale() {
            200.. => -100,
            ..-200 => 100,
            _ => 0,
        };
        wide::round::<1_000>(false, root.digits, root.exponent + slip)
    }
}
