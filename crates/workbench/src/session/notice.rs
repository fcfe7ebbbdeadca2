//! What a session has to say besides the calculator's own output.

use std::fmt;

use hp67_machine::{Fault, Instruction, Key, Step};

/// Something that the user may not have expected. The keys go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Why `Error` came on the display.
    #[non_exhaustive]
    Error {
        /// The reason.
        fault: Fault,
        /// The instruction that failed.
        instruction: Instruction,
        /// Its step, unless it was keyed.
        step: Option<Step>,
    },
    /// This key did nothing but clear an `Error`.
    OnlyClearedError(Key),
    /// Keys in brackets were not pressed, for want of pauses.
    KeysLeftOver,
    /// The program ended by itself before the moment of a stop in brackets.
    StopLeftOver,
    /// A card went in while `Error` showed, and is read once a key has cleared that.
    CardWaits,
    /// `Crd` asks for this side of the card.
    SideAwaited(u8),
    /// A sentence among a page's examples has a figure, which nothing was held against.
    FigureInSentence,
}

/// Why a line of keys did not come to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// The program was still running when its budget ran out.
    #[non_exhaustive]
    OutOfSteps {
        /// The step that is due.
        step: Step,
        /// The steps that were allowed.
        budget: u64,
    },
    /// A key or card could not be given.
    Refused(Refusal),
    /// The observer has seen enough. For an [`Answer`](crate::Answer), that is 100,000 tape lines and shown values.
    Abandoned,
}

/// Why a key or card could not be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// `PRPRGM` on the HP-67.
    NoPrintProgramKey,
    /// `CARD` in PRGM mode.
    CardInProgramMode,
    /// `CARD` in a session without cards.
    NoCard,
    /// `CARD` after the last card.
    NoCardLeft,
    /// `SIDE` with no side left in the setup.
    NoSide,
    /// `WDATA` after 1,000 cards that the caller has not taken.
    NoBlankCardLeft,
    /// `CARD` with a side that fails [`Side::check`](hp67_machine::Side::check).
    NotNormal,
    /// A number such as `-5` while another is being keyed in, which would garble both.
    NumberAfterNumber,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error { fault, instruction, step: Some(step) } => {
                write!(f, "Error at step {step}, {instruction}: {fault}")
            }
            Self::Error { fault, instruction, step: None } => write!(f, "Error from the key {instruction}: {fault}"),
            Self::OnlyClearedError(key) => write!(f, "the key `{key}` only cleared the Error, as on the calculator"),
            Self::KeysLeftOver => f.write_str("some keys in brackets were not pressed, because no PAUSE came for them"),
            Self::StopLeftOver => f.write_str("the program ended before the stop in brackets was due"),
            Self::CardWaits => f.write_str("the card waits until a key has cleared the Error, as on the calculator"),
            Self::FigureInSentence => f.write_str("the figure in this sentence is not checked"),
            Self::SideAwaited(side) => write!(f, "Crd asks for side {side} of the card; a key goes on without it"),
        }
    }
}

impl fmt::Display for Interruption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfSteps { step, budget } => {
                write!(f, "the step budget of {budget} steps ran out with the program still running, at step {step}")
            }
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Abandoned => f.write_str("the output is beyond the limit of 100,000 tape lines and shown values"),
        }
    }
}

impl std::error::Error for Interruption {}

impl From<Refusal> for Interruption {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPrintProgramKey => "the HP-67 has no PRPRGM key",
            Self::CardInProgramMode => "CARD reads a card, which the calculator does in RUN mode only",
            Self::NoCard => "CARD has no card to insert",
            Self::NoCardLeft => "CARD has no card left to insert",
            Self::NoSide => "SIDE has no side of a card left to insert",
            Self::NoBlankCardLeft => "WDATA has written 1,000 cards, which is the limit for one line of keys",
            Self::NotNormal => "CARD cannot read a side with a register that is not a normal number",
            Self::NumberAfterNumber => {
                "a number with a sign or an exponent cannot come straight after another number: put ENTER between them"
            }
        })
    }
}
