//! The error of the calls that do a whole job at once.

use std::fmt;

use crate::{Interruption, Mismatch, OpenError, Remarks};

/// Why a program was not opened, keys were not pressed, or an example did not pass.
#[derive(Clone)]
#[non_exhaustive]
pub enum Error {
    /// A file or a line of keys is at fault.
    Input(Remarks),
    /// The keys did not come to their end.
    Interrupted(Interruption),
    /// An example did not put out what it expects.
    Mismatch(Box<Mismatch>),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(remarks) => remarks.fmt(f),
            Self::Interrupted(why) => why.fmt(f),
            Self::Mismatch(mismatch) => mismatch.fmt(f),
        }
    }
}

/// In words too, since this is what a failing test prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl std::error::Error for Error {}

impl From<Remarks> for Error {
    fn from(remarks: Remarks) -> Self {
        Self::Input(remarks)
    }
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        Self::Input(error.into())
    }
}

impl From<Interruption> for Error {
    fn from(why: Interruption) -> Self {
        Self::Interrupted(why)
    }
}
