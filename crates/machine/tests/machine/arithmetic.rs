//! Wherever the calculator rounds correctly, it must agree with an independent decimal arithmetic.

use hp67_machine::{Answer, Number};
use proptest::prelude::*;
use rust_decimal::{Decimal, MathematicalOps, RoundingStrategy};

/// Numbers whose exact sums and products fit a `Decimal`. Many end in zeros or nines, which make ties and carries.
fn number() -> impl Strategy<Value = Number> {
    let mantissa = (1_000_000_000..10_000_000_000u64, 0..10u32, 0..3usize).prop_map(|(digits, places, ending)| {
        let unit = 10u64.pow(places);
        [digits, digits / unit * unit, digits / unit * unit + unit - 1][ending]
    });
    (prop::sample::select(["", "-"].as_slice()), mantissa, -13..-4)
        .prop_map(|(sign, mantissa, scale)| format!("{sign}{mantissa}e{scale}").parse().unwrap())
}

fn exact(number: Number) -> Decimal {
    number.try_into().unwrap()
}

fn rounded(value: Decimal) -> Answer {
    Ok(value.round_sf_with_strategy(10, RoundingStrategy::MidpointAwayFromZero).unwrap().try_into().unwrap())
}

/// A difference is correctly rounded while the smaller number lies within the three guard digits.
fn sum_is_correctly_rounded(a: Number, b: Number) -> bool {
    a.is_negative() == b.is_negative() || a.exponent().abs_diff(b.exponent()) <= 3
}

proptest! {
    #![proptest_config(crate::seeded(20_000))]

    #[test]
    fn sums_and_differences(a in number(), b in number()) {
        if sum_is_correctly_rounded(a, b) {
            prop_assert_eq!(a.plus(b), rounded(exact(a) + exact(b)));
        }
        if sum_is_correctly_rounded(a, -b) {
            prop_assert_eq!(a.minus(b), rounded(exact(a) - exact(b)));
        }
    }

    #[test]
    fn products(a in number(), b in number()) {
        prop_assert_eq!(a.times(b), rounded(exact(a) * exact(b)));
    }

    /// The exception is a quotient that falls short of a tie by 10^-8 of a unit or less.
    #[test]
    fn quotients(a in number(), b in number()) {
        let (quotient, found) = (exact(a) / exact(b), a.divided_by(b));
        let margin = Decimal::new(1, (17 - found.unwrap().exponent()) as u32);
        if rounded(quotient.abs()) == rounded(quotient.abs() + margin) {
            prop_assert_eq!(found, rounded(quotient));
        }
    }

    #[test]
    fn square_roots(a in number()) {
        prop_assert_eq!(a.abs().sqrt(), rounded(exact(a).abs().sqrt().unwrap()));
    }

    #[test]
    fn whole_and_fractional_parts(a in number()) {
        prop_assert_eq!((exact(a.int()), exact(a.frac())), (exact(a).trunc(), exact(a).fract()));
        prop_assert!(a.int().is_normal() && a.frac().is_normal());
    }
}
