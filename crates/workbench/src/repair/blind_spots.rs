//! The likely slips that a program's examples would not notice.

use hp67_compiler::{Copying, Slip};
use hp67_machine::{Code, Instruction, Program, Step};

use super::edit::{Edit, edited, program_of};
use super::examples::Examples;
use super::run::Limits;
use super::search::{LEAST_BUDGET, MOST_WORK};
use super::trace::Trace;

/// What passing examples do not prove.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BlindSpots {
    /// The slips after which they would still pass, in the order of the steps.
    pub unnoticed: Vec<BlindSpot>,
    /// How many slips make them fail.
    pub noticed: usize,
    /// How many were left when the limit on work was reached.
    pub untried: usize,
}

/// A slip that no example would notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlindSpot {
    /// Where it is made.
    pub step: Step,
    /// Its kind.
    pub slip: Slip,
    /// What would stand there instead, if the step is misread.
    pub misread_as: Option<Code>,
}

impl Examples {
    /// Makes each likely slip in turn. The examples should pass, or they notice all that they reach.
    pub fn blind_spots(&self) -> BlindSpots {
        let program = self.program();
        let mut work = 0;
        let mut spots = BlindSpots::default();
        let limits = Limits { budget: self.max_steps(), least_right: u32::MAX, most_work: MOST_WORK };
        let Some(trace) = Trace::new(self, program.codes(), Vec::new(), 0..0, limits, &mut work) else {
            return spots;
        };
        // Whoever waits ten times as long as the example's longest line has noticed.
        let budget = trace.grade.longest.saturating_mul(10).max(10 * LEAST_BUDGET).min(limits.budget);
        for (edit, spot) in likely_slips(&program) {
            let fits = match program_of(&edited(program.codes(), &[edit])) {
                Some(slipped) if slipped == program => continue,
                slipped => slipped.is_some(),
            };
            let passes =
                trace.try_edit(edit, Limits { budget, ..limits }, &mut work).map_or(fits, |grade| grade.passes);
            if work >= MOST_WORK {
                spots.untried += 1;
            } else if passes {
                spots.unnoticed.push(spot);
            } else {
                spots.noticed += 1;
            }
        }
        spots
    }
}

fn likely_slips(program: &Program) -> impl Iterator<Item = (Edit, BlindSpot)> {
    program.numbered_codes().enumerate().flat_map(|(at, (step, code))| {
        let others = Instruction::all().map(Code::from).filter(move |&other| other != code);
        let misread =
            others.map(move |other| (Edit::Change(at, other), Copying::Reading.confusion(code, other), Some(other)));
        let swapped = Edit::swap(program.codes(), at).map(|swap| (swap, Slip::Swapped, None));
        let slips =
            misread.chain([(Edit::Delete(at), Slip::Missing, None), (Edit::Insert(at + 1, code), Slip::Doubled, None)]);
        let likely = slips.chain(swapped).filter(|(_, slip, _)| slip.is_likely());
        likely.map(move |(edit, slip, misread_as)| (edit, BlindSpot { step, slip, misread_as }))
    })
}
