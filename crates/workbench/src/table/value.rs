//! One value of an input, from exact decimal to the calculator's ten digits.

use hp67_compiler::{Diagnostic, Remedy};
use hp67_machine::{ConversionError, Number};
use rust_decimal::{Decimal, RoundingStrategy};

/// What becomes of a value that has more than ten digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    /// It is an error.
    #[default]
    Refused,
    /// It is rounded to ten, with a half going away from zero as on the calculator.
    ToTenDigits,
}

/// A whole number times a power of ten. A `Decimal` alone ends at 1e±28, and the calculator at 1e±99.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exact {
    pub whole: Decimal,
    pub power: i32,
}

impl Exact {
    /// Reads `42`, `-.5` or `6.02e23`. The whole number does not end in a zero, unless it is zero.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let unfit = |why: &dyn ToString| Diagnostic::error(format!("`{text:.40}` is no value: {}", why.to_string()));
        if let Err(why @ (ConversionError::NotANumber | ConversionError::OutOfRange)) = text.parse::<Number>() {
            return Err(unfit(&why));
        }
        let plain = text.replace(Number::MINUS_SIGNS, "-");
        let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let mantissa = Decimal::from_str_exact(mantissa).map_err(|_| unfit(&"it has more than 28 digits"))?;
        let exponent: i16 = exponent.parse().map_err(|_| unfit(&ConversionError::OutOfRange))?;
        let (mut whole, mut power) = (mantissa.mantissa(), i32::from(exponent) - mantissa.scale() as i32);
        while whole != 0 && whole % 10 == 0 {
            (whole, power) = (whole / 10, power + 1);
        }
        Ok(Self { whole: Decimal::from(whole), power })
    }

    /// The value in units of 10^`power`, which is at most its own. `None` if that has too many digits.
    pub fn in_units_of(self, power: i32) -> Option<Decimal> {
        (power..self.power).try_fold(self.whole, |whole, _| whole.checked_mul(Decimal::TEN))
    }

    pub fn to_number(self, rounding: Rounding) -> Result<Number, Diagnostic> {
        let rounded = || self.whole.round_sf_with_strategy(10, RoundingStrategy::MidpointAwayFromZero);
        let number = match Number::from_decimal(self.whole, self.power) {
            Err(ConversionError::TooManyDigits) if rounding == Rounding::ToTenDigits => {
                rounded().ok_or(ConversionError::OutOfRange).and_then(|whole| Number::from_decimal(whole, self.power))
            }
            number => number,
        };
        number.map_err(|why| {
            let error = Diagnostic::error(format!("{} cannot be keyed in: {why}", self.text()));
            if why == ConversionError::TooManyDigits { error.with_remedy(Remedy::Round) } else { error }
        })
    }

    fn text(self) -> String {
        let plain = match u32::try_from(-self.power) {
            Ok(places) => Decimal::try_from_i128_with_scale(self.whole.mantissa(), places).ok(),
            Err(_) => self.in_units_of(0),
        };
        plain.map_or_else(|| format!("{}e{}", self.whole, self.power), |plain| plain.to_string())
    }
}

pub(super) fn read_value(text: &str, rounding: Rounding) -> Result<Number, Diagnostic> {
    Exact::read(text)?.to_number(rounding)
}
