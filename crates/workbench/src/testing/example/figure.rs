//! A result as a page prints it, which is right when it is right to its last printed digit.

use std::fmt;

use hp67_machine::Number;

#[derive(Clone, Debug)]
pub struct Figure {
    text: String,
    /// `None` for `Error`.
    value: Option<Digits>,
    /// It is marked `***`.
    pub is_printed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Digits {
    negative: bool,
    digits: u64,
    /// The power of ten of the last digit.
    place: i32,
}

impl Figure {
    /// Reads `75.`, `-1,234.50`, `1.5E-03`, `1.5-03`, `1.5 03` or `Error`.
    pub fn read(text: &str) -> Option<Self> {
        let value = if text.eq_ignore_ascii_case("error") { None } else { Some(Digits::read(text)?) };
        Some(Self { text: text.into(), value, is_printed: false })
    }

    /// Whether the calculator could have shown it so. A number without a point is more likely one to be keyed in.
    pub fn looks_displayed(&self) -> bool {
        self.value.is_none() || self.text.contains('.')
    }

    /// `result` is `None` for `Error`.
    pub fn matches(&self, result: Option<Number>) -> bool {
        let (Some(figure), Some(result)) = (self.value, result) else {
            return self.value.is_none() && result.is_none();
        };
        let (mantissa, dropped) = (u128::from(result.mantissa()), figure.place - (result.exponent() - 9));
        let scale = 10u128.pow(dropped.unsigned_abs().min(25));
        let rounded = if dropped > 0 { (mantissa + scale / 2) / scale } else { mantissa * scale };
        rounded == figure.digits.into() && (rounded == 0 || figure.negative == result.is_negative())
    }
}

impl Digits {
    fn read(text: &str) -> Option<Self> {
        text.contains(|c: char| c.is_ascii_digit()).then_some(())?;
        let text = text.trim_end_matches(['%', '°']).replace(Number::MINUS_SIGNS, "-").replace('$', "");
        let unsigned = text.strip_prefix('-').unwrap_or(&text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(unsigned.len());
        let (mantissa, exponent) = unsigned.split_at(end);
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if whole.split(',').skip(1).any(|thousands| thousands.len() != 3) || whole.starts_with(',') {
            return None;
        }
        let exponent = match exponent.strip_prefix(['e', 'E']) {
            Some(exponent) => exponent.parse::<i8>().ok()?,
            None if exponent.is_empty() => 0,
            None if mantissa.contains('.') && exponent.trim_start_matches([' ', '-', '+']).len() == 2 => {
                exponent.trim().parse().ok()?
            }
            None => return None,
        };
        let digits = (whole.replace(',', "") + decimals).parse().ok()?;
        let place = i32::from(exponent) - i32::try_from(decimals.len()).ok()?;
        Some(Self { negative: text.starts_with('-'), digits, place })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.text, if self.is_printed { " ***" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(figure: &str, result: &str) -> bool {
        Figure::read(figure).unwrap().matches(Some(result.parse().unwrap()))
    }

    #[test]
    fn a_figure_is_compared_at_its_own_digits() {
        for (figure, result) in [("75.", "75.4"), ("0.13", "0.125"), ("-$1,234.50", "-1234.499"), ("0.00", "-1e-9")] {
            assert!(matches(figure, result), "{figure} for {result}");
        }
        for (figure, result) in [("75.", "75.5"), ("75.00", "75.4"), ("-2.", "2"), ("0.00", "1e90"), ("1.", "1e-90")] {
            assert!(!matches(figure, result), "{figure} for {result}");
        }
    }

    #[test]
    fn an_exponent_is_read_in_each_of_its_forms() {
        for figure in ["1.23E-05", "1.23e-5", "1.23-05", "1.23 -05", "12.3−06"] {
            assert!(matches(figure, "0.00001234"), "{figure}");
        }
        assert!(matches("1.23 05", "123400"));
    }

    #[test]
    fn error_matches_only_error() {
        assert!(Figure::read("Error").unwrap().matches(None));
        assert!(!matches("Error", "0"));
        assert!(!Figure::read("0.").unwrap().matches(None));
    }
}
