//! An input with its name and its values: a range or a list.

use hp67_compiler::Diagnostic;
use hp67_machine::Number;
use rust_decimal::Decimal;

use super::value::{Exact, Rounding, read_value};
use crate::Remarks;

/// The most rows in a table.
pub(super) const MOST_ROWS: u64 = 100_000_000;
const FORMS: &str = "an input is written as in x=1..10, x=0..90:0.5 or x=2,3,5";

/// A name, and the values that it takes in turn.
#[derive(Clone, Debug)]
pub struct Variable {
    pub(super) name: String,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    Range(Progression),
    List(Vec<Number>),
}

/// `first` and `step` count units of 10^`power`, and are not both multiples of ten.
#[derive(Clone, Copy, Debug)]
struct Progression {
    first: Decimal,
    step: Decimal,
    power: i32,
    count: u64,
    rounding: Rounding,
}

impl Variable {
    /// Reads `NAME=FROM..TO`, `NAME=FROM..TO:STEP` or `NAME=A,B,C`.
    pub fn read(text: &str, rounding: Rounding) -> Result<Self, Remarks> {
        Self::parse(text, rounding).map_err(|error| Remarks::new(format!("{text:.60}"), [error]))
    }

    fn parse(text: &str, rounding: Rounding) -> Result<Self, Diagnostic> {
        let mistyped = |message: &str| Diagnostic::error(message).with_help(FORMS);
        let (name, values) = text.split_once('=').ok_or_else(|| mistyped("the name and `=` are missing"))?;
        // `0...5` could end at 5 or at .5.
        if values.contains("...") {
            return Err(mistyped("a range has two dots, and a zero before a decimal point after them"));
        }
        let Some((from, rest)) = values.split_once("..") else {
            let list = values.split(',').map(|value| read_value(value.trim(), rounding)).collect::<Result<_, _>>();
            let with_forms = |error: Diagnostic| if error.remedy().is_some() { error } else { error.with_help(FORMS) };
            return Ok(Self::list(checked_name(name)?, list.map_err(with_forms)?));
        };
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        Self::range(name, [from, to, step], rounding)
    }

    /// The range with this start, end and step. The end is included if a step lands on it.
    pub fn range(name: &str, from_to_step: [&str; 3], rounding: Rounding) -> Result<Self, Diagnostic> {
        let [from, to, step] = from_to_step.map(|text| Exact::read(text.trim()));
        let values = Values::Range(Progression::new(from?, to?, step?, rounding)?);
        Ok(Self { name: checked_name(name)?.into(), values })
    }

    pub(super) fn list(name: &str, values: Vec<Number>) -> Self {
        Self { name: name.into(), values: Values::List(values) }
    }

    pub(super) fn count(&self) -> u64 {
        match &self.values {
            Values::Range(range) => range.count,
            Values::List(list) => list.len() as u64,
        }
    }

    pub(super) fn value(&self, index: u64) -> Number {
        match &self.values {
            Values::Range(range) => range.value(index).expect("the range was checked when it was made"),
            Values::List(list) => list[index as usize],
        }
    }

    /// Some values, among which are the least, the greatest and those with the most digits.
    pub(super) fn extremes(&self) -> Vec<Number> {
        match &self.values {
            Values::Range(range) => range.ends().map(|index| self.value(index)).collect(),
            Values::List(list) => list.clone(),
        }
    }

    /// The same values from the least to the greatest, and a list without its repeats.
    pub(super) fn ascending(&self) -> Self {
        let mut sorted = self.clone();
        match &mut sorted.values {
            Values::Range(range) if range.step.is_sign_negative() => {
                range.first += range.step * Decimal::from(range.count - 1);
                range.step = -range.step;
            }
            Values::Range(_) => {}
            Values::List(list) => {
                list.sort();
                list.dedup();
            }
        }
        sorted
    }
}

/// A name starts with a letter, so that a spreadsheet never takes it for a formula.
pub(super) fn checked_name(name: &str) -> Result<&str, Diagnostic> {
    let name = name.trim();
    let is_plain = hp67_compiler::text::printable(name) == name && !name.contains(['{', '}', '\t']);
    match name.starts_with(char::is_alphabetic) && is_plain {
        true => Ok(name),
        false => Err(Diagnostic::error(format!("`{name:.40}` is no name: it starts with a letter, as x or seed do"))),
    }
}

pub(super) fn too_many_rows(count: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this makes {count} rows, and the limit is 100,000,000"))
}

impl Progression {
    fn new(from: Exact, to: Exact, step: Exact, rounding: Rounding) -> Result<Self, Diagnostic> {
        if step.whole.is_zero() {
            return Err(Diagnostic::error("the step is zero"));
        }
        let last_place = |value: Exact| if value.whole.is_zero() { i32::MAX } else { value.power };
        let power = last_place(from).min(step.power);
        let too_fine = || Diagnostic::error("the range is too fine for its size: it would take more than 28 digits");

        // The end may have more places than any value has.
        let finest = power.min(last_place(to));
        let [start, end, stride] = [from, to, step].map(|value| value.in_units_of(finest).ok_or_else(too_fine));
        let (length, stride) = (end?.checked_sub(start?).ok_or_else(too_fine)?, stride?);
        if !length.is_zero() && length.is_sign_negative() != stride.is_sign_negative() {
            let help = "a range that goes down has a negative step, as in x=10..1:-1";
            return Err(Diagnostic::error("the step leads away from the end").with_help(help));
        }
        let count = length.mantissa() / stride.mantissa() + 1;
        let count =
            u64::try_from(count).ok().filter(|&count| count <= MOST_ROWS).ok_or_else(|| too_many_rows(count))?;

        let [first, step] = [from, step].map(|value| value.in_units_of(power).ok_or_else(too_fine));
        let range = Self { first: first?, step: step?, power, count, rounding };
        // Of two neighbours one ends in a digit other than zero, so no value has more digits than those at the ends.
        range.ends().chain(range.around_zero()).try_for_each(|index| range.value(index).map(drop))?;
        Ok(range)
    }

    fn ends(&self) -> impl Iterator<Item = u64> {
        [0, 1, self.count.saturating_sub(2), self.count - 1].into_iter().filter(|&index| index < self.count)
    }

    /// Where the values are smallest, and might be below 1e-99.
    fn around_zero(&self) -> impl Iterator<Item = u64> {
        let nearest = -self.first.mantissa() / self.step.mantissa();
        (nearest - 1..=nearest + 1).filter_map(|index| u64::try_from(index).ok()).filter(|&index| index < self.count)
    }

    fn value(&self, index: u64) -> Result<Number, Diagnostic> {
        Exact { whole: self.first + self.step * Decimal::from(index), power: self.power }.to_number(self.rounding)
    }
}
