//! The parts into which a program falls, for telling where its steps and its time go.

use std::fmt;
use std::ops::RangeInclusive;

use hp67_machine::{Code, Instruction, Label, Operand, UserKey};

/// The steps from a label up to the next routine. A digit label that only `GTO` names is a place within a routine, and
/// starts none. It prints as its label and step numbers: `LBL A 001-014`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    label: Option<Label>,
    steps: RangeInclusive<usize>,
}

impl Routine {
    /// The routines of these steps, which may be more than the calculator holds.
    pub fn all_of(codes: &[Code]) -> Vec<Self> {
        let has = |instruction: Instruction| codes.contains(&instruction.into());
        let is_entry = |label: Label| {
            UserKey::ALL.iter().any(|key| key.label() == label)
                || has(Instruction::GoSub(Operand::Direct(label)))
                || !has(Instruction::GoTo(Operand::Direct(label)))
        };
        let mut routines: Vec<Self> = Vec::new();
        for (code, number) in codes.iter().zip(1..) {
            let label = if let Some(Instruction::Label(label)) = code.instruction() { Some(label) } else { None };
            match routines.last_mut().filter(|_| !label.is_some_and(is_entry)) {
                Some(routine) => routine.steps = *routine.steps.start()..=number,
                None => routines.push(Self { label, steps: number..=number }),
            }
        }
        routines
    }

    /// The label that starts it. The steps at the top of memory may have none.
    pub fn label(&self) -> Option<Label> {
        self.label
    }

    /// The numbers of its steps.
    pub fn steps(&self) -> RangeInclusive<usize> {
        self.steps.clone()
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.label.map_or("top", |label| Code::from(Instruction::Label(label)).name());
        f.pad(&format!("{name:5} {:03}-{:03}", self.steps.start(), self.steps.end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_belongs_to_its_routine_and_whatever_is_called_is_one() {
        let source = "CLX LBL A LBL 1 GSB 2 GTO 1 LBL 2 GTO 2 LBL 3 RTN LBL b GTO b";
        let program = crate::compile(source).into_result().unwrap().card.program;
        let routines: Vec<_> = Routine::all_of(program.codes()).iter().map(Routine::to_string).collect();
        assert_eq!(routines, ["top   001-001", "LBL A 002-005", "LBL 2 006-007", "LBL 3 008-009", "LBL b 010-011"]);
    }
}
