//! A result as a page prints it, which is right when it is right to its last printed digit.

use std::fmt;

use hp67_machine::Number;

pub const TIMES_SIGNS: [char; 6] = ['×', 'x', 'X', '*', '·', '⋅'];
pub const CURRENCY_SIGNS: [char; 3] = ['$', '€', '£'];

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
    /// Reads `75.`, `-1,234.50`, `12,5`, `1.5E-03`, `1.5-03`, `1.5 03`, `1.5 × 10⁻³` or `Error`.
    pub fn read(text: &str) -> Option<Self> {
        let value = if text.eq_ignore_ascii_case("error") { None } else { Some(Digits::read(text)?) };
        Some(Self { text: text.into(), value, is_printed: false })
    }

    /// `result` is `None` for `Error`.
    pub fn matches(&self, result: Option<Number>) -> bool {
        match (self.value, result) {
            (Some(figure), Some(result)) => figure.matches(result),
            (None, None) => true,
            _ => false,
        }
    }
}

impl Digits {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim_end_matches(['%', '°']).replace(Number::MINUS_SIGNS, "-").replace(CURRENCY_SIGNS, "");
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(unsigned.len());
        let (mantissa, exponent) = unsigned.split_at(end);
        let (whole, decimals) = split_at_point(mantissa)?;
        let digits: u64 = (whole + decimals).parse().ok()?;
        let exponent = read_exponent(exponent, mantissa.contains('.'))?;
        let place = i32::from(exponent) - i32::try_from(decimals.len()).ok()?;
        Some(Self { negative: text.starts_with('-'), digits, place })
    }

    fn matches(self, result: Number) -> bool {
        let mantissa = u128::from(result.mantissa());
        let dropped_digits = self.place - (result.exponent() - 9);
        let scale = 10u128.pow(dropped_digits.unsigned_abs().min(25));
        let rounded = if dropped_digits > 0 { (mantissa + scale / 2) / scale } else { mantissa * scale };
        let has_same_sign = rounded == 0 || self.negative == result.is_negative();
        rounded == self.digits.into() && has_same_sign
    }
}

/// The whole part without its commas, and the decimals. A comma that cannot part thousands is the decimal point.
fn split_at_point(mantissa: &str) -> Option<(String, &str)> {
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.starts_with(',') {
        return None;
    }
    if whole.split(',').skip(1).all(|thousands| thousands.len() == 3) {
        return Some((whole.replace(',', ""), decimals));
    }
    mantissa.split_once(',').map(|(whole, decimals)| (whole.into(), decimals))
}

/// The power of ten that follows a mantissa. The display writes it as two bare digits, after a mantissa with a point.
fn read_exponent(text: &str, has_point: bool) -> Option<i8> {
    let text = text.replace([' ', '(', ')', '{', '}'], "");
    if text.is_empty() {
        return Some(0);
    }
    if let Some(power) = text.strip_prefix("EEX").or(text.strip_prefix(['e', 'E'])) {
        return power.parse().ok();
    }
    if let Some(power) = text.strip_prefix(TIMES_SIGNS).and_then(|rest| rest.strip_prefix("10")) {
        let lowered = || power.chars().map(from_superscript).collect::<Option<String>>()?.parse().ok();
        return power.strip_prefix('^').or(power.strip_prefix("**")).map_or_else(lowered, |power| power.parse().ok());
    }
    let is_as_displayed = has_point && text.trim_start_matches(['-', '+']).len() == 2;
    text.parse().ok().filter(|_| is_as_displayed)
}

fn from_superscript(raised: char) -> Option<char> {
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻".chars().zip("0123456789+-".chars());
    pairs.find(|&(superscript, _)| superscript == raised).map(|(_, plain)| plain)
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
        for figure in ["1.23E-05", "1.23e-5", "1.23-05", "1.23 -05", "12.3−06", "1.23 × 10⁻⁵", "1,23*10^-5"] {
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
