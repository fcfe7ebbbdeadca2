//! The reasons for `Error` on the display.
//!
//! See `docs/calculator/machine.md`, section 10.

use serde::{Deserialize, Serialize};

use crate::Label;

/// Why the calculator shows `Error`. It prints as a sentence in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages say it.
pub enum Fault {
    #[error("division by zero")]
    DivisionByZero,
    #[error("square root of a negative number")]
    NegativeRoot,
    #[error("logarithm of zero or of a negative number")]
    LogarithmOutOfDomain,
    #[error("zero to a power that is not positive")]
    PowerOfZero,
    #[error("a negative number to a power that is not a whole number")]
    PowerOfNegative,
    #[error("factorial of a negative number or a fraction")]
    FactorialOutOfDomain,
    #[error("arc sine or arc cosine of a number beyond -1 to 1")]
    ArcOutOfDomain,
    #[error("a mean needs data, and the count in S9 is zero")]
    NoData,
    #[error("a standard deviation needs more than one data point in the count in S9")]
    TooFewData,
    #[error("the result is too large for the register")]
    StorageOverflow,
    #[error("I names no register: its integer part must be 0 to 25")]
    NoSuchRegister,
    #[error("I names no number of digits: its integer part must be 0 to 9")]
    NoSuchDigits,
    #[error("I names no label: it must be 0 to 19, or -1 to -999 to go back that many steps")]
    NoSuchTarget,
    #[error("the program has no LBL {0}")]
    MissingLabel(Label),
    #[error("Y is the negative zero that MEAN left, on which a real calculator hangs")]
    NegativeZero,
    #[error("no step is left after step 224 to merge a program into, on which a real calculator hangs")]
    NoRoomToMerge,
}
