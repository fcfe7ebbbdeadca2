//! The paper that hangs from the calculator.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::session::MOST_LINES;

/// What has been printed since the paper was last torn off. Only the newest 100,000 lines are kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Paper {
    lines: VecDeque<String>,
    forgotten: u64,
    torn_off: u64,
}

impl Paper {
    /// The lines that it still has, oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.lines.iter().map(String::as_str)
    }

    /// How many lines came before those.
    pub fn forgotten(&self) -> u64 {
        self.forgotten
    }

    pub(super) fn print(&mut self, line: String) {
        self.lines.push_back(line);
        self.keep_last(MOST_LINES);
    }

    pub(super) fn keep_last(&mut self, count: usize) {
        let dropped = self.lines.drain(..self.lines.len().saturating_sub(count)).count();
        self.forgotten = self.forgotten.saturating_add(dropped as u64);
    }

    pub(super) fn tear_off(&mut self) {
        *self = Self { torn_off: self.printed(), ..Self::default() };
    }

    /// How many lines have ever been printed.
    pub(super) fn printed(&self) -> u64 {
        self.torn_off.saturating_add(self.forgotten).saturating_add(self.lines.len() as u64)
    }

    /// Takes back all but the first so many lines that were ever printed.
    pub(super) fn rewind(&mut self, printed: u64) {
        self.torn_off = self.torn_off.min(printed);
        self.forgotten = self.forgotten.min(printed - self.torn_off);
        self.lines.truncate(usize::try_from(printed - self.torn_off - self.forgotten).unwrap_or(usize::MAX));
    }
}
