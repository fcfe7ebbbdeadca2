//! What passes from one step to the next besides the numbers: a test's skip, number entry and stack lift.
//!
//! A skip, a branch and a return all arrive with entry closed and lift enabled. So only the step above can bring
//! anything else, and the user, who may press any keys before `R/S`.
//!
//! See `docs/calculator/machine.md`, sections 3 and 4.

use hp67_machine::Instruction;

use crate::nodes::keeps_lift;

/// What may hold before a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    pub may_skip: bool,
    pub may_be_entering: bool,
    pub may_not_lift: bool,
}

impl Seam {
    const AFTER_STOP: Self = Self { may_skip: false, may_be_entering: false, may_not_lift: true };

    /// Whether `next` would go on from a number before it, leave that open, or print it as it was keyed.
    pub fn joins(self, next: Option<&Instruction>) -> bool {
        use Instruction::*;
        let goes_on = matches!(next, Some(Digit(_) | Point | EnterExponent | ChangeSign | Space | Merge));
        self.may_be_entering && (goes_on || matches!(next, Some(PrintX | PrintStack | PrintRegisters)))
    }

    /// Whether `next` acts here as it would after a branch.
    pub fn is_plain(self, next: Option<&Instruction>) -> bool {
        !self.may_skip && !self.may_not_lift && !self.joins(next)
    }

    fn after(self, step: Instruction) -> Self {
        use Instruction::*;
        let plain = Self { may_skip: step.can_skip(), may_be_entering: false, may_not_lift: false };
        match step {
            Digit(_) | Point | EnterExponent => Self { may_be_entering: true, ..plain },
            ChangeSign => Self { may_be_entering: self.may_be_entering, ..plain },
            Space | Merge => Self { may_skip: false, ..self },
            Enter | ClearX | SigmaPlus | SigmaMinus => Self { may_not_lift: true, ..plain },
            RunStop | Return => Self::AFTER_STOP,
            _ if keeps_lift(step) => Self { may_not_lift: self.may_not_lift, ..plain },
            _ => plain,
        }
    }
}

/// The seam before each step, and the one after the last.
pub(super) fn seams(steps: &[Instruction]) -> Vec<Seam> {
    let mut seams = vec![Seam::AFTER_STOP];
    for (at, &step) in steps.iter().enumerate() {
        seams.push(seams[at].after(step));
    }
    seams
}

/// Whether a run can go on into what follows the last step.
pub(super) fn runs_off_the_end(steps: &[Instruction]) -> bool {
    use Instruction::{GoTo, Return};
    match steps {
        [.., test, _] if test.can_skip() => true,
        _ => !matches!(steps.last(), Some(Return | GoTo(_))),
    }
}
