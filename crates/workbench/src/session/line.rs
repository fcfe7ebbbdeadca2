//! The lines of a transcript.

use std::fmt;

use hp67_compiler::text::printable;
use hp67_machine::{Calculator, Event, Location, Number};
use serde::{Deserialize, Serialize};

/// Something that the calculator put out, or holds. It prints as in a transcript.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Line {
    /// A printed line.
    Tape(String),
    /// A value shown in passing.
    Shown(String),
    /// The display when the calculator has stopped.
    Display(String),
    /// A register, as text, since `MEAN` can leave what no number parses to.
    Register(Location, String),
}

impl Line {
    /// The line for an event, if it has one.
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Printed(line) => Some(Self::Tape(line)),
            Event::Shown { readout, .. } => Some(Self::Shown(readout.trimmed().into())),
            _ => None,
        }
    }

    /// The display.
    pub fn display(calculator: &Calculator) -> Self {
        Self::Display(calculator.display().trimmed().into())
    }

    pub(crate) fn register(calculator: &Calculator, location: Location) -> Self {
        Self::Register(location, calculator.get(location).to_string())
    }

    /// The stack, and the registers that are not zero.
    pub fn state(calculator: &Calculator) -> impl Iterator<Item = Self> {
        let is_told =
            |location: &Location| Location::STACK.contains(location) || calculator.get(*location) != Number::ZERO;
        Location::all().filter(is_told).map(|location| Self::register(calculator, location))
    }

    /// The number in it, or the first word in place of one. A blank line has none.
    pub(crate) fn figure(&self) -> &str {
        let (Self::Tape(text) | Self::Shown(text) | Self::Display(text) | Self::Register(_, text)) = self;
        text.split_ascii_whitespace().next().unwrap_or_default()
    }

    /// Whether it is put out while the keys are at work.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self, Self::Tape(_) | Self::Shown(_))
    }

    /// Equal but for the number of blanks, which editors trim and nobody should have to count, and for the kind
    /// of minus sign.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        fn plain(text: &str) -> impl Iterator<Item = char> {
            let spaced = text.split_whitespace().flat_map(|word| word.chars().chain([' ']));
            spaced.map(|c| if Number::MINUS_SIGNS.contains(&c) { '-' } else { c })
        }
        match (self, other) {
            (Self::Tape(a), Self::Tape(b))
            | (Self::Shown(a), Self::Shown(b))
            | (Self::Display(a), Self::Display(b)) => a == b || plain(a).eq(plain(b)),
            _ => self == other,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tape(line) => write!(f, "| {line}"),
            Self::Shown(readout) => write!(f, "~ {readout}"),
            Self::Display(readout) => write!(f, "= {readout}"),
            Self::Register(location, value) => write!(f, "{location:4} = {value}"),
        }
    }
}

/// A line of keys, as a transcript has it.
pub fn keys_line(keys: &str) -> String {
    format!("> {}", printable(keys))
}
