//! The steps that no example ran.

use std::collections::BTreeSet;

use hp67_machine::{Calculator, Program, Step};

/// Which steps of a program have run, as marked by [`Suite::test`](crate::Suite::test).
#[derive(Clone, Debug)]
pub struct Coverage {
    program: Program,
    ran: BTreeSet<Step>,
}

impl Coverage {
    /// None has run yet.
    pub fn new(program: Program) -> Self {
        Self { program, ran: BTreeSet::new() }
    }

    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The steps that have not run.
    pub fn missed(&self) -> impl Iterator<Item = Step> {
        self.program.numbered_codes().map(|(step, _)| step).filter(|step| !self.ran.contains(step))
    }

    /// Adds the steps that ran in other examples, if those were of the same program. Says whether they were.
    pub fn merge(&mut self, other: &Self) -> bool {
        let is_same = self.program == other.program;
        self.ran.extend(other.ran.iter().filter(|_| is_same));
        is_same
    }

    /// A step of another card's program does not count.
    pub(crate) fn mark(&mut self, step: Step, calculator: &Calculator) {
        if calculator.program().code(step) == self.program.code(step) {
            self.ran.insert(step);
        }
    }
}
