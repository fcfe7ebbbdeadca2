//! `E^X`, `10^X` and `Y^X`, by pseudo-multiplication: split the argument into logarithms of factors 1 + 10^-k, and
//! multiply the factors together.
//!
//! See `docs/calculator/logarithms.md`, sections 5 and 6.

use super::digits::{power_of_ten, product_high, repeat, shift_right_short, unrolled};
use super::logarithm::{LN_10, LN_FACTORS};
use super::wide::{ONE, Wide};
use super::{Answer, Number};
use crate::Fault;

impl Number {
    /// `E^X`.
    pub fn exp(self) -> Answer {
        exponential(self.is_negative(), Wide::of(self)).round(false).limit()
    }

    /// `10^X`.
    pub fn exp10(self) -> Answer {
        self.power_from_ln(false, LN_10).round(false).limit()
    }

    /// `Y^X`: this number to the `power`. Whole powers go through the logarithm like any other.
    pub fn pow(self, power: Self) -> Answer {
        match (self.is_zero(), self.is_negative()) {
            (true, true) => Err(Fault::NegativeZero.into()),
            (true, false) if power.rank() > 0 => Ok(Self::ZERO),
            (true, false) => Err(Fault::PowerOfZero.into()),
            (false, true) if !power.is_integer() => Err(Fault::PowerOfNegative.into()),
            (false, negative) => {
                let odd = power.exponent() < 10 && power.index() % 2 == 1;
                let (ln_is_negative, ln) = self.wide_ln();
                power.power_from_ln(ln_is_negative, ln).round(negative && odd).limit()
            }
        }
    }

    /// e^(self × ln). The product is used whole, with 13 or 14 digits.
    fn power_from_ln(self, ln_is_negative: bool, ln: Wide) -> Wide {
        let power = Wide::of(self);
        let product = Wide::new(product_high(ln.digits, power.digits), ln.exponent + power.exponent);
        exponential(ln_is_negative != self.is_negative(), product)
    }
}

fn exponential(negative: bool, argument: Wide) -> Wide {
    let out_of_range = Wide::new(ONE, if negative { -100 } else { 100 });
    let fixed = match argument.exponent {
        ..0 => argument.fixed(),
        places @ 0..3 => argument.digits * power_of_ten(places as u32),
        _ if argument.is_zero() => 0,
        _ => return out_of_range,
    };
    let (decades, rest) = ((fixed / LN_10.digits) as i32, fixed % LN_10.digits);
    if decades >= 100 {
        return out_of_range;
    }
    let (decades, mut rest) = if negative { (-decades - 1, LN_10.digits - rest) } else { (decades, rest) };

    let mut counts = [0; 7];
    for (k, count) in counts.iter_mut().enumerate() {
        if k > 0 {
            rest *= 10;
        }
        (*count, rest) = (rest / LN_FACTORS[k], rest % LN_FACTORS[k]);
    }
    // `excess` is the product so far less 1, shifted left k places.
    let mut excess = rest;
    unrolled!(k in [6, 5, 4, 3, 2, 1, 0] {
        if k < 6 {
            excess = shift_right_short(excess, 1);
        }
        repeat(counts[k as usize], || excess = excess + ONE + shift_right_short(excess, k));
    });
    Wide::new(excess + ONE, decades)
}
