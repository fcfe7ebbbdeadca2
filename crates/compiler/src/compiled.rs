//! A program with all that its card carries.

use std::ops::Range;

use hp67_machine::{Program, ProgramCard, Step, UserKey};

use crate::printable;

/// A program, its settings, and what is written on its card.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// The steps, flags and modes.
    pub card: ProgramCard,
    /// The title, or nothing.
    pub title: String,
    /// What stands above the keys A to E.
    pub legends: Legends,
    /// The registers that it starts with, if it is from an image of the memory. No format that we write keeps them.
    pub registers: Option<hp67_machine::Registers>,
    /// The author's instructions: the comments above the first step, or a page's prose. Listings, bytecode and cards
    /// leave them out.
    pub notes: String,
    /// Where each step was written, if it was read from text.
    pub origins: Origins,
}

/// Where the steps of a program were written. That is no part of the program, so any two compare as equal.
#[derive(Clone, Debug, Default)]
pub struct Origins(pub(crate) Vec<Origin>);

impl Origins {
    /// That of a step.
    pub fn get(&self, step: Step) -> Option<&Origin> {
        self.0.get(step.number().checked_sub(1)?)
    }
}

impl PartialEq for Origins {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origins {}

/// Where a step was written, and what was written beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The bytes of its name or code, counted as in [`Diagnostic::span`](crate::Diagnostic::span). The digits of a
    /// number share theirs.
    pub span: Range<usize>,
    /// Its comment without a marker, or nothing. That of a line of several steps belongs to the last.
    pub comment: String,
}

impl From<Program> for Compiled {
    fn from(program: Program) -> Self {
        Self { card: ProgramCard { program, ..ProgramCard::default() }, ..Self::default() }
    }
}

/// The legends of the keys A to E and a to e.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legends([String; UserKey::ALL.len()]);

impl Legends {
    /// The key's legend, or nothing.
    pub fn get(&self, key: UserKey) -> &str {
        &self.0[key as usize]
    }

    /// Sets a legend, as one line without outer blanks.
    pub fn set(&mut self, key: UserKey, legend: &str) {
        self.0[key as usize] = one_line(legend);
    }
}

/// A title or legend as every format can hold it.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
