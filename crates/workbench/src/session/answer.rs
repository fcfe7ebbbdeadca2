//! All that came of a line of keys.

use hp67_compiler::Diagnostic;
use hp67_machine::Event;

use super::MOST_LINES;
use super::notice::Notice;
use super::observer::Observer;

/// What [`Session::press`](crate::Session::press) returns. As an [`Observer`], it collects all but the display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The display when the calculator had stopped, without outer blanks; or `Error`.
    pub display: String,
    /// The HP-97's printed lines, all 20 columns.
    pub tape: Vec<String>,
    /// Values held on the display in passing: by `PAUSE`, and on the HP-67 in place of printing.
    pub shown: Vec<String>,
    /// The reason for an `Error`, and keys that did not have their effect.
    pub notices: Vec<Notice>,
    /// Warnings about how the keys are written, such as two numbers that join.
    pub warnings: Vec<Diagnostic>,
}

impl Observer for Answer {
    fn event(&mut self, event: Event) {
        match event {
            Event::Printed(line) => self.tape.push(line),
            Event::Shown { readout, .. } => self.shown.push(readout.trimmed().into()),
            _ => {}
        }
    }

    fn notice(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    fn has_seen_enough(&self) -> bool {
        self.tape.len() + self.shown.len() > MOST_LINES
    }
}
