//! The steps that no example ran.

use std::collections::BTreeSet;

use hp67_compiler::printable;
use hp67_machine::{Calculator, Program, Step};

pub struct Coverage {
    name: String,
    program: Program,
    ran: BTreeSet<Step>,
}

impl Coverage {
    pub fn new(name: String, program: Program) -> Self {
        Self { name, program, ran: BTreeSet::new() }
    }

    /// A step of another card's program does not count.
    pub fn mark(&mut self, step: Step, calculator: &Calculator) {
        if calculator.program()[step] == self.program[step] {
            self.ran.insert(step);
        }
    }
}

/// One paragraph for each program, however many files tested it.
pub fn report(coverages: Vec<Coverage>) -> String {
    let mut merged: Vec<Coverage> = Vec::new();
    for coverage in coverages {
        match merged.iter_mut().find(|known| known.program == coverage.program) {
            Some(known) => known.ran.extend(coverage.ran),
            None => merged.push(coverage),
        }
    }
    let paragraph = |Coverage { name, program, ran }: &Coverage| {
        let missed = program.steps().filter(|(step, _)| !ran.contains(step));
        let missed: Vec<_> = missed.map(|(step, instruction)| format!("  {step} {instruction}\n")).collect();
        let all = program.instructions().len();
        let ending = if missed.is_empty() { "" } else { "; these did not:" };
        format!("\n{}: {} of {all} steps ran{ending}\n{}", printable(name), all - missed.len(), missed.concat())
    };
    merged.iter().map(paragraph).collect()
}
