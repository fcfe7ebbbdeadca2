//! How an example failed.

use std::fmt;

use hp67_compiler::text::printable;

use crate::session::line::keys_line;
use crate::{Interruption, Notice};

/// The first thing that is wrong with a line of keys. It prints as a small diff.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// Its line in the file.
    pub line: usize,
    /// The keys, as they are written.
    pub keys: String,
    /// What should have come next, if anything.
    pub expected: Option<String>,
    /// What came, if anything.
    pub found: Option<String>,
    /// Why the keys did not come to their end.
    pub interruption: Option<Interruption>,
    /// Why `Error` came on the display, or that a page's keys in brackets were not pressed.
    pub reason: Option<Notice>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at line {}, - expected, + found\n  {}", self.line, keys_line(&self.keys))?;
        self.expected.iter().try_for_each(|line| write!(f, "\n- {}", printable(line)))?;
        self.found.iter().try_for_each(|line| write!(f, "\n+ {line}"))?;
        self.reason.iter().try_for_each(|reason| write!(f, "\n{reason}"))?;
        self.interruption.iter().try_for_each(|why| write!(f, "\n{why}"))
    }
}
