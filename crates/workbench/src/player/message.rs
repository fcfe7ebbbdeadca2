//! What a player has to tell.

use std::fmt;

use hp67_compiler::Diagnostic;
use hp67_machine::{Code, Location, Number, Step};

use super::in_full;
use super::pace::Pace;
use crate::session::{Interruption, Notice};

/// Something to tell the user. It prints in plain words, to which a front end can add the names of its own controls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // Only of the fields, whose names say it.
pub enum Message {
    /// An error in a line of keys, of which none was pressed; or a warning about one that was.
    Keys(Diagnostic),
    /// From the keys that are being pressed.
    Notice(Notice),
    /// A key or card was refused.
    Interrupted(Interruption),
    /// A line with brackets came during a pause, and was dropped.
    BracketsInPause,
    /// A line began with digits while a number was still being keyed in.
    NumbersJoined,
    /// The program has halted after so many steps.
    BudgetUsed(u64),
    /// The program has halted before a step with a breakpoint.
    #[non_exhaustive]
    Breakpoint { step: Step, code: Code },
    /// The program has halted after a step that changed a watched register.
    #[non_exhaustive]
    Changed { step: Step, code: Code, location: Location, old: Number, new: Number },
    /// Breakpoints were set or removed.
    #[non_exhaustive]
    Breakpoints { steps: Vec<Step>, are_set: bool },
    /// A watch was set or removed.
    #[non_exhaustive]
    Watch { location: Location, is_set: bool },
    /// The pace is now this.
    Pace(Pace),
    /// The program was stopped before this step.
    Stopped(Step),
    /// There was nothing to stop.
    NotRunning,
    /// There was nothing to take back.
    AtStart,
    /// There was nowhere to put the breakpoint.
    NoSuchLabel,
    /// No program runs in PRGM mode.
    InProgramMode,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys(diagnostic) => {
                f.write_str(diagnostic.message())?;
                diagnostic.help().map_or(Ok(()), |help| write!(f, ": {help}"))
            }
            Self::Notice(error @ Notice::Error { .. }) => write!(f, "{error}."),
            Self::Notice(notice) => write!(f, "Note: {notice}."),
            Self::Interrupted(why) => why.fmt(f),
            Self::BracketsInPause => {
                f.write_str("Those keys came during a PAUSE, where brackets mean nothing, and were not pressed.")
            }
            Self::NumbersJoined => {
                f.write_str("The two numbers have joined into one. ENTER between them keeps them apart.")
            }
            Self::BudgetUsed(budget) => write!(f, "The budget of {budget} steps is used up."),
            Self::Breakpoint { step, code } => write!(f, "Breakpoint at step {step}, {code}."),
            Self::Changed { step, code, location, old, new } => {
                write!(f, "Step {step}, {code}, changed {location} from {} to {}.", in_full(*old), in_full(*new))
            }
            Self::Breakpoints { steps, are_set } => {
                let steps: Vec<_> = steps.iter().map(Step::to_string).collect();
                write!(f, "Breakpoint {} {}.", if *are_set { "set at" } else { "removed from" }, steps.join(", "))
            }
            Self::Watch { location, is_set } => {
                write!(f, "{location} is {}watched.", if *is_set { "" } else { "no longer " })
            }
            Self::Pace(Pace::Full) => f.write_str("Programs run at full speed."),
            Self::Pace(Pace::Real) => f.write_str("Programs run as fast as on a real HP-67."),
            Self::Stopped(step) => write!(f, "Stopped at step {step}. R/S goes on."),
            Self::NotRunning => f.write_str("Nothing is running."),
            Self::AtStart => f.write_str("There is nothing more to take back."),
            Self::NoSuchLabel => f.write_str("The program has no such label."),
            Self::InProgramMode => f.write_str("No program runs in PRGM mode."),
        }
    }
}
