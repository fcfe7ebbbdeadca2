//! The program of a session: what was written with its steps, and how that follows them.

use std::sync::Arc;

use hp67_compiler::Compiled;
use hp67_machine::{Calculator, Code, Edit, Step};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp, DiffTag};

/// All of a program but its present steps, which are the calculator's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ProgramInUse {
    /// As it was read, except that its comments move with their steps.
    as_read: Arc<Compiled>,
    /// That of the card which went in last, and which the calculator may not read until a key clears `Error`.
    expected: Option<Arc<Compiled>>,
    is_edited: bool,
    edits: u64,
    edition: u64,
}

impl ProgramInUse {
    pub fn new(program: Compiled) -> Self {
        Self { as_read: program.into(), expected: None, is_edited: false, edits: 0, edition: 0 }
    }

    pub fn as_read(&self) -> &Compiled {
        &self.as_read
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn edits(&self) -> u64 {
        self.edits
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn compiled(&self, calculator: &Calculator) -> Compiled {
        let mut compiled = self.as_read().clone();
        compiled.card.program = calculator.program().clone();
        if self.is_edited {
            compiled.card.settings = calculator.settings();
            compiled.origins.states_angle = true;
        }
        compiled
    }

    /// A program card goes in. A single side comes with nothing written on it.
    pub fn expect(&mut self, program: Option<Compiled>) {
        self.expected = program.map(Arc::new);
    }

    pub fn follow(&mut self, edit: Edit) {
        self.edits = self.edits.wrapping_add(1);
        if !matches!(edit, Edit::Inserted(_) | Edit::Deleted(_)) {
            self.edition = self.edits;
        }
        self.is_edited = edit != Edit::Loaded || self.expected.is_none();
        match edit {
            Edit::Inserted(step) => Arc::make_mut(&mut self.as_read).origins.insert(step),
            Edit::Deleted(step) => Arc::make_mut(&mut self.as_read).origins.delete(step),
            Edit::Cleared => self.as_read = Arc::default(),
            Edit::Loaded | Edit::MergedAfter(Step::TOP) => self.as_read = self.expected.clone().unwrap_or_default(),
            // The merged card's legends are now over the keys, and the instructions stay with the first steps.
            Edit::MergedAfter(step) => {
                let program = Arc::make_mut(&mut self.as_read);
                program.origins.truncate(step);
                if let Some(merged) = &self.expected {
                    program.title.clone_from(&merged.title);
                    program.legends.clone_from(&merged.legends);
                }
            }
        }
    }

    pub fn replace(&mut self, program: Compiled, calculator: &mut Calculator) -> Option<Renumbering> {
        let new = &program.card;
        let keeps_settings =
            new.settings == self.as_read.card.settings || self.is_edited && new.settings == calculator.settings();
        if keeps_settings && new.program == *calculator.program() {
            // The two can still differ in how many `R/S` at the end count as written.
            calculator.amend(new.program.clone(), |step| step);
            self.as_read = program.into();
            return None;
        }
        let renumbering = Renumbering::between(calculator.program().codes(), new.program.codes());
        calculator.replace_program(new, |step| renumbering.of(step));
        *self = Self { edits: self.edits, edition: self.edition, ..Self::new(program) };
        Some(renumbering)
    }
}

/// Where the steps of a program stand in its new version.
#[derive(Clone, Debug)]
pub struct Renumbering(Vec<DiffOp>);

impl Renumbering {
    pub(crate) fn between(old: &[Code], new: &[Code]) -> Self {
        Self(similar::capture_diff_slices(Algorithm::Myers, old, new))
    }

    /// The new number of a step. One that was deleted leads to the step after it.
    pub fn of(&self, step: Step) -> Step {
        let Some(index) = step.number().checked_sub(1) else { return step };
        match self.0.iter().map(DiffOp::as_tag_tuple).find(|(_, was, _)| was.contains(&index)) {
            Some((DiffTag::Delete, _, is)) => Step::wrapping(is.start + 1),
            Some((_, was, is)) => Step::wrapping(is.end.min(is.start + index - was.start + 1)),
            None => step,
        }
    }
}
