//! An example as it was read: lines of keys, each with what it should put out.

use hp67_compiler::Diagnostic;

use super::figure::Figure;
use crate::session::line::Line;
use crate::{Keys, Setup};

/// Exchanges that pass or fail together.
#[derive(Debug, Default)]
pub struct Example {
    /// The line of its heading.
    pub line: usize,
    /// With one, it starts on a calculator just switched on. Without, it goes on from the example before.
    pub own_setup: Option<Setup>,
    pub exchanges: Vec<Exchange>,
    /// The lines of its sentences that have what may be an output.
    pub unchecked: Vec<usize>,
    /// Why it cannot be understood.
    pub fault: Option<Diagnostic>,
}

impl Example {
    /// Why it can never count as passed.
    pub fn objection(&self) -> Option<Diagnostic> {
        let mut from_first_key = self.exchanges.iter().skip_while(|exchange| exchange.keys.is_empty());
        let expects_nothing = from_first_key.all(|exchange| exchange.expectations() == 0);
        if self.fault.is_none() && expects_nothing {
            let line = self.line;
            let message = format!("the example at line {line} expects no output after any key, and so tests nothing");
            return Some(Diagnostic::error(message));
        }
        self.fault.clone()
    }
}

/// A line of keys, and what is to come of it.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// Its line in the file.
    pub line: usize,
    pub keys: Keys,
    pub expected: Expected,
}

/// Each item has its line in the file. With none, the keys are only pressed.
#[derive(Clone, Debug)]
pub enum Expected {
    /// All that the keys put out, as a transcript or a published page has it.
    Lines(Vec<(usize, Line)>),
    /// The results that any other page prints.
    Figures(Vec<(usize, Figure)>),
}

impl Exchange {
    pub fn new(line: usize, keys: Keys, expected: Expected) -> Self {
        Self { line, keys, expected }
    }

    pub fn expectations(&self) -> usize {
        match &self.expected {
            Expected::Lines(lines) => lines.len(),
            Expected::Figures(figures) => figures.len(),
        }
    }

    /// Such keys are checked by the registers alone.
    pub fn has_only_registers(&self) -> bool {
        let Expected::Lines(lines) = &self.expected else { return false };
        !lines.is_empty() && lines.iter().all(|(_, line)| matches!(line, Line::Register(..)))
    }
}
