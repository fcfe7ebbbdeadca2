//! `LN` and `LOG`, by pseudo-division: multiply the argument by factors 1 + 10^-k until it is nearly 1, and add up
//! the logarithms of the factors.
//!
//! See `docs/calculator/logarithms.md`, sections 4 and 6.

use super::digits::{digit_count, power_of_ten, repeat, shift_right_short, unrolled};
use super::wide::{ONE, Wide, quotient};
use super::{Answer, MAX_EXPONENT, Number, SMALLEST_MANTISSA};
use crate::Fault;

pub(super) const LN_10: Wide = Wide::new(2_302_585_092_994, 0);

/// ln(1 + 10^-k) × 10^(12+k).
pub(super) const LN_FACTORS: [u64; 12] = [
    693_147_180_560,
    953_101_798_043,
    995_033_085_317,
    999_500_333_084,
    999_950_003_333,
    999_995_000_033,
    999_999_500_000,
    999_999_950_000,
    999_999_995_000,
    999_999_999_500,
    999_999_999_950,
    999_999_999_995,
];

impl Number {
    /// `LN`.
    pub fn ln(self) -> Answer {
        let (negative, ln) = self.checked_ln()?;
        ln.round(negative).limit()
    }

    /// `LOG`.
    pub fn log(self) -> Answer {
        let (negative, ln) = self.checked_ln()?;
        ln.over(LN_10).round(negative).limit()
    }

    #[inline(always)]
    fn checked_ln(self) -> Result<(bool, Wide), Fault> {
        if self.is_negative() || self.is_zero() { Err(Fault::LogarithmOutOfDomain) } else { Ok(self.wide_ln()) }
    }

    /// The logarithm of the magnitude, which must not be zero: whether it is negative, and its 13 digits.
    pub(super) fn wide_ln(self) -> (bool, Wide) {
        let (mantissa, exponent) = (self.mantissa(), self.exponent());
        let below_ten = power_of_ten(10) - mantissa;
        let ln = match exponent {
            0 if mantissa == SMALLEST_MANTISSA => Wide::ZERO,
            // Near 1, leading zeros are shifted out first, so that small logarithms keep their digits.
            0 => {
                let above_one = mantissa - SMALLEST_MANTISSA;
                let zeros = 10 - digit_count(above_one);
                match quotient(above_one * power_of_ten(zeros + 3), 1_000 * mantissa, zeros as i32) {
                    ratio if ratio >= ONE => ln_of_complement(ratio / 10, zeros - 1),
                    ratio => ln_of_complement(ratio, zeros),
                }
            }
            -1 => {
                let zeros = 10 - digit_count(below_ten);
                ln_of_complement(below_ten * power_of_ten(zeros + 2), zeros)
            }
            _ => {
                let rest = ln_of_complement(100 * below_ten, 0).digits;
                let digits = match exponent {
                    1..=MAX_EXPONENT => u64::from(exponent.unsigned_abs() + 1) * LN_10.digits - rest,
                    _ => add_decades(rest, (-exponent - 1).rem_euclid(1_000) as u64),
                };
                Wide::new(digits, 0)
            }
        };
        (!(0..=MAX_EXPONENT).contains(&exponent), ln.normalised())
    }
}

/// `ln` + `decades` × ln 10. Only the Y that `MEAN` can leave has 100 decades or more, and there the firmware adds the
/// hundreds digit as it stands to the first of 14 digits.
#[inline(always)]
fn add_decades(ln: u64, decades: u64) -> u64 {
    let (hundreds, tens, units) = (decades / 100, decades / 10 % 10, decades % 10);
    (ln + hundreds * 10 * ONE + units * LN_10.digits) % (100 * ONE) + 10 * tens * LN_10.digits
}

/// -ln(1 - u), where u is `gap` × 10^-(12 + `zeros`).
fn ln_of_complement(mut gap: u64, zeros: u32) -> Wide {
    let (first, last) = (zeros, (zeros + 6).min(LN_FACTORS.len() as u32 - 1));
    let mut counts = [0; LN_FACTORS.len()];
    unrolled!(k in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
        if (first..=last).contains(&k) {
            gap *= if k > first { 10 } else { 1 };
            // No factor takes off more than 1, so this many fit for certain. The processor learns the number early.
            let mut count = gap / ONE;
            repeat(count, || gap = gap - ONE + shift_right_short(gap, k));
            while let Some(smaller) = (gap + shift_right_short(gap, k)).checked_sub(ONE) {
                (gap, count) = (smaller, count + 1);
            }
            counts[k as usize] = count;
        }
    });
    let term = |k: u32| counts[k as usize] * LN_FACTORS[k as usize];
    Wide::new((first..last).rev().fold(gap + term(last), |sum, k| sum / 10 + term(k)), -(zeros as i32))
}
