//! Which holes the examples decide, and which they leave open.

use hp67_compiler::{Filling, Hole};
use hp67_machine::{Instruction, Step};

use super::edit::Edit;
use super::outcome::Repair;
use super::run::{Limits, Work};
use super::search::Search;
use super::trace::grade_of;

/// The holes that are not decided within this work stay open.
const MOST_WORK: Work = 50_000_000;

impl Search {
    /// The holes that the examples decide, each with its filling in the likeliest repair: they fail with every other
    /// choice, and no repair that was found has another. Without a repair, they decide none.
    pub fn settled(&self) -> Vec<(Step, Filling)> {
        self.settled_among(&self.repairs())
    }

    pub(super) fn settled_among(&self, repairs: &[Repair]) -> Vec<(Step, Filling)> {
        let Some(best) = repairs.first() else { return Vec::new() };
        let mut work = 0;
        let mut settled = Vec::new();
        for hole in &self.holes {
            let Some(filling) = filling_of(hole, best) else { continue };
            let is_undisputed = repairs.iter().all(|repair| filling_of(hole, repair) == Some(filling));
            let fails = |other| self.fails_with(best, Edit::fill(hole, other), &mut work);
            if is_undisputed && other_fillings(hole, filling).into_iter().all(fails) {
                settled.push((hole.step, filling));
            }
        }
        settled
    }

    /// Whether a repair is seen to fail with this edit in place of its own.
    fn fails_with(&self, repair: &Repair, edit: Edit, work: &mut Work) -> bool {
        let edits: Vec<_> = repair.edits.iter().map(|&own| if own.overlaps(edit) { edit } else { own }).collect();
        let limits = Limits { budget: repair.budget, least_right: u32::MAX, most_work: MOST_WORK };
        let grade = grade_of(&self.examples, self.typed.codes(), &edits, limits, work);
        !grade.is_some_and(|grade| grade.passes) && *work < MOST_WORK
    }
}

/// None, if the repair mends the hole together with a neighbour.
fn filling_of(hole: &Hole, repair: &Repair) -> Option<Filling> {
    repair.edits.iter().find_map(|edit| edit.filling(hole))
}

/// The other choices, or else all that could stand there.
fn other_fillings(hole: &Hole, filling: Filling) -> Vec<Filling> {
    let mut others = hole.choices.clone();
    if others.len() < 2 || !others.contains(&filling) {
        others = Instruction::all().map(|step| Filling::Step(step.into())).chain([Filling::Nothing]).collect();
    }
    others.retain(|&other| other != filling);
    others
}
