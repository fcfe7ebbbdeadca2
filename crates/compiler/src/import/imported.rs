//! What an import comes to: a program in which some steps are still to be checked.

use std::fmt;

use hp67_machine::Code;

use crate::mark::{self, MarkedStep};
use crate::text;
use crate::{Compiled, Filling, Origin};

/// A listing as it was most likely meant, with its doubts.
#[derive(Clone, Debug)]
pub struct Imported {
    /// All but the steps and their origins.
    pub(super) frame: Compiled,
    pub(super) steps: Vec<ImportedStep>,
}

#[derive(Clone, Debug)]
pub(super) struct ImportedStep {
    /// Likeliest first. There is at least one.
    pub choices: Vec<Filling>,
    pub status: Status,
    pub as_read: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    AsWritten,
    Corrected,
    Doubtful,
    Settled,
}

/// How the steps of an import have fared. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All the steps.
    pub read: usize,
    /// Those whose lines had faults, and leave no doubt.
    pub corrected: usize,
    /// Those that were in doubt, and have been settled.
    pub settled: usize,
    /// Those that are marked.
    pub to_check: usize,
}

impl From<Compiled> for Imported {
    /// A program that leaves no doubt.
    fn from(compiled: Compiled) -> Self {
        let step = |(step, code)| ImportedStep {
            choices: vec![Filling::Step(code)],
            status: Status::AsWritten,
            as_read: String::new(),
            origin: compiled.origins.get(step).cloned().unwrap_or_default(),
        };
        Self { steps: crate::list::listed_steps(&compiled).map(step).collect(), frame: compiled }
    }
}

impl Imported {
    /// The likeliest steps. A marked step that is most likely nothing is not among them.
    pub fn codes(&self) -> Vec<Code> {
        self.steps.iter().filter_map(|step| step.choices[0].code()).collect()
    }

    /// The steps that are still to be checked, numbered as in [`codes`](Self::codes).
    pub fn doubts(&self) -> Vec<MarkedStep> {
        let (mut number, mut doubts) = (1, Vec::new());
        for step in &self.steps {
            if step.status == Status::Doubtful {
                doubts.push(MarkedStep { step: number, as_read: step.as_read.clone(), choices: step.choices.clone() });
            }
            number += usize::from(step.choices[0] != Filling::Nothing);
        }
        doubts
    }

    /// Settles the doubt of this index among the [`doubts`](Self::doubts), which moves the later ones up.
    pub fn settle(&mut self, doubt: usize, filling: Filling) {
        if let Some(step) = self.steps.iter_mut().filter(|step| step.status == Status::Doubtful).nth(doubt) {
            (step.choices, step.status) = (vec![filling], Status::Settled);
        }
    }

    /// The count to end with.
    pub fn tally(&self) -> Tally {
        let count = |status| self.steps.iter().filter(|step| step.status == status).count();
        Tally {
            read: self.codes().len(),
            corrected: count(Status::Corrected),
            settled: count(Status::Settled),
            to_check: count(Status::Doubtful),
        }
    }

    /// It as `.hp67` source, with each doubt marked.
    ///
    /// The steps have no numbers while one before the last may be nothing, so that its line can simply be deleted.
    pub fn to_source(&self) -> String {
        // What was certain as it stood keeps the names in its steps.
        if !self.frame.origins.declarations().is_empty() && self.frame.card.program.codes() == self.codes() {
            return self.frame.to_source();
        }
        let steps: Vec<&ImportedStep> = self.steps.iter().filter(|step| step.choices != [Filling::Nothing]).collect();
        let has_numbers = !steps.iter().rev().skip(1).any(|step| step.choices.contains(&Filling::Nothing));
        let line = |(step, number): (&ImportedStep, usize)| {
            let number = if has_numbers { format!("{number:03} ") } else { String::new() };
            if step.status != Status::Doubtful {
                return (format!("{number}{:9}", step.choices[0]), step.origin.clone());
            }
            let comment = mark::with_reading(&step.origin.comment, &step.as_read);
            (format!("{number}{:9}", mark::written(&step.choices)), Origin { comment, ..step.origin.clone() })
        };
        self.frame.source_around(steps.into_iter().zip(1..).map(line))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { read, corrected, settled, to_check } = *self;
        write!(f, "{} read, {corrected} corrected, ", text::count(read, "step"))?;
        if settled > 0 {
            write!(f, "{settled} settled, ")?;
        }
        write!(f, "{to_check} left to check")
    }
}
