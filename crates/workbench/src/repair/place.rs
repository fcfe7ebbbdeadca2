//! Where a slip is: in the listing or in an example.

use std::fmt;

use hp67_compiler::text::printable;
use hp67_machine::Step;

/// Where a slip is. It prints as `step 012` or `line 37`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SlipPlace {
    /// A step of the program as it was typed.
    Step(Step),
    /// A line of keys in an example, with the name of its file if there are several.
    Line(Option<String>, usize),
}

impl SlipPlace {
    /// The step, unless it is in an example.
    pub fn step(&self) -> Option<Step> {
        if let Self::Step(step) = self { Some(*step) } else { None }
    }
}

impl fmt::Display for SlipPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(step) => write!(f, "step {step}"),
            Self::Line(None, line) => write!(f, "line {line}"),
            Self::Line(Some(file), line) => write!(f, "{}, line {line}", printable(file)),
        }
    }
}
