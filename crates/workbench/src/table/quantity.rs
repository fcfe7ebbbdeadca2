//! What a table shows of the calculator.

use std::fmt;
use std::str::FromStr;

use hp67_compiler::text::printable;
use hp67_machine::{Location, Number, Readout};

use crate::digits::ShortNumber;

/// What one column of results holds. It prints and parses as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// A register or a level of the stack, with all ten digits.
    Register(Location),
    /// The display when the calculator has stopped.
    Display,
    /// The HP-97's printed lines.
    Tape,
    /// The values that were held on the display in passing.
    Shown,
}

impl Quantity {
    /// Whether it is one number, and so can be plotted.
    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Register(_) | Self::Display)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Register(location) => location.name(),
            Self::Display => "display",
            Self::Tape => "tape",
            Self::Shown => "shown",
        })
    }
}

impl FromStr for Quantity {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut all = Location::all().map(Self::Register).chain([Self::Display, Self::Tape, Self::Shown]);
        all.find(|quantity| quantity.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let known = "X, Y, Z, T, LSTX, R0-R9, RA-RE, I, S0-S9, display, tape and shown";
            format!("`{}` cannot be shown: a table has {known}", printable(name))
        })
    }
}

/// What a row has for one [`Quantity`]. A row that fails has the same failure for each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableCell {
    /// What a register holds.
    Number(Number),
    /// What the display shows.
    Display(Readout),
    /// Lines of tape, or shown values.
    Lines(Box<[String]>),
    /// The keys ended with `Error` on the display.
    Error,
    /// The program was still running when the step budget ran out.
    OutOfSteps,
    /// There are more than 100,000 lines.
    TooLong,
}

impl TableCell {
    /// The number that it holds or shows.
    pub(super) fn number(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Display(readout) => readout.number(),
            _ => None,
        }
    }

    pub(super) fn is_failure(&self) -> bool {
        matches!(self, Self::Error | Self::OutOfSteps | Self::TooLong)
    }

    /// As it prints, but a number without the zeros at its end.
    pub(super) fn brief(&self) -> String {
        match self {
            Self::Number(number) => ShortNumber::in_full(*number).to_string(),
            _ => self.to_string(),
        }
    }
}

/// On one line, with a bar between the lines of tape that are not blank.
impl fmt::Display for TableCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Display(readout) => f.pad(readout.trimmed()),
            Self::Lines(lines) => {
                let close_up = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
                f.pad(&lines.iter().map(close_up).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" | "))
            }
            Self::Error => f.pad("Error"),
            Self::OutOfSteps => f.pad("out-of-steps"),
            Self::TooLong => f.pad("too-long"),
        }
    }
}
