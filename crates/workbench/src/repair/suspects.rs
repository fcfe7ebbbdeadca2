//! Every edit that could undo a slip or fill a hole, likeliest first.

use std::ops::Range;

use hp67_compiler::{Copying, Filling, Hole, Slip};
use hp67_machine::Code;

use super::edit::Edit;
use super::examples::Examples;
use super::key_edits::{around, key_edits};
use super::loose_ends::LooseEnds;
use super::options::Only;
use super::picks::Picks;
use super::step_edits::{Cause, Rarities, each_step_edit};

/// In bits, as all costs are: one step in some 100 is copied wrongly.
const A_SLIP: f32 = 6.5;
/// Each choice of a marked step is less likely than the one before, and the right step may be none of them.
const A_LATER_CHOICE: f32 = 2.0;
const NO_CHOICE: f32 = 4.0;
/// However much sense an edit makes, the search must not take it for granted.
pub const LEAST_COST: f32 = 3.0;
/// The rarities of an edit that has nothing to do with how the program was copied.
const ANY_WAY: Rarities = [0.0; Copying::ALL.len()];

#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub edit: Edit,
    pub slip: Slip,
    /// It is of a step that could not be read, and so does not count as a slip.
    pub fills_hole: bool,
    rarities: Rarities,
    /// Its cost, but for the rarity and the loose ends, which depend on the other edits.
    own_cost: f32,
    pub cost: f32,
}

pub struct Suspects {
    pub all: Vec<Suspect>,
    /// The exchanges whose keys are doubted.
    pub doubted: Range<usize>,
    pub has_holes: bool,
    codes: Vec<Code>,
    loose_ends: LooseEnds,
}

impl Suspects {
    /// `failing` is the first exchange that fails.
    pub fn new(examples: &Examples, holes: &[Hole], only: Option<Only>, failing: usize) -> Self {
        let doubts_steps = matches!(only, None | Some(Only::Program));
        let doubts_keys = matches!(only, None | Some(Only::Example));
        let codes = examples.program().codes().to_vec();
        let loose_ends = LooseEnds::of(codes.iter().copied().chain(examples.keyed()));
        let doubted = if doubts_keys { around(examples, failing) } else { 0..0 };

        let mut all = Vec::new();
        let mut add = |edit: Edit, slip, fills_hole, rarities, own_cost: f32| {
            let looseness = loose_ends.change(edit.old_steps(&codes).iter().copied(), edit.new_steps().iter().copied());
            let cost = (own_cost + in_any_copy(rarities) + looseness).max(LEAST_COST);
            all.push(Suspect { edit, slip, fills_hole, rarities, own_cost, cost });
        };
        each_step_edit(&codes, holes, &loose_ends, |edit, Cause { slip, rarities }, strangeness| {
            match holes.iter().find_map(|hole| Some((hole, edit.filling(hole)?))) {
                Some((hole, filling)) => {
                    let (rarities, cost) = cost_of_filling(hole, filling, rarities);
                    add(edit, slip, true, rarities, cost + strangeness);
                }
                None if doubts_steps => add(edit, slip, false, rarities, A_SLIP + strangeness),
                None => {}
            }
        });
        for (edit, slip, cost) in key_edits(examples, doubted.clone()) {
            add(edit, slip, false, ANY_WAY, cost);
        }
        all.sort_by_cached_key(|suspect| suspect.cost.to_bits());
        Self { all, doubted, has_holes: !holes.is_empty(), codes, loose_ends }
    }

    /// How much less likely it is that these were the slips than that there was none.
    pub fn cost(&self, picks: &Picks) -> f32 {
        let own: f32 = self.of(picks).map(|suspect| suspect.own_cost).sum();
        let rarities = std::array::from_fn(|way| self.of(picks).map(|suspect| suspect.rarities[way]).sum());
        let old = self.of(picks).flat_map(|suspect| suspect.edit.old_steps(&self.codes));
        let new = self.of(picks).flat_map(|suspect| suspect.edit.new_steps());
        own + in_any_copy(rarities) + self.loose_ends.change(old.copied(), new.copied())
    }

    pub fn of(&self, picks: &Picks) -> impl Iterator<Item = &Suspect> + Clone {
        picks.iter().map(|number| &self.all[number as usize])
    }

    pub fn edits(&self, picks: &Picks) -> Vec<Edit> {
        self.of(picks).map(|suspect| suspect.edit).collect()
    }

    /// How many have at most this cost.
    pub fn count_up_to(&self, cost: f32) -> u32 {
        self.all.partition_point(|suspect| suspect.cost <= cost) as u32
    }
}

/// The rarity of some slips in one copy, however that was made. Slips of one way are likelier together than a mixture.
fn in_any_copy(rarities: Rarities) -> f32 {
    let chances =
        Copying::ALL.iter().zip(rarities).map(|(way, rarity)| f64::from(way.share()) * f64::from(-rarity).exp2());
    -chances.sum::<f64>().log2() as f32
}

/// How much less likely a filling is than the guess. `rarities` are those of a slip that makes the guess of it.
fn cost_of_filling(hole: &Hole, filling: Filling, rarities: Rarities) -> (Rarities, f32) {
    let place_of = |filling| hole.choices.iter().position(|&choice| choice == filling).map(|place| place as f32);
    let Some(guess) = hole.guess else {
        return (if filling == Filling::Nothing { rarities } else { ANY_WAY }, 0.0);
    };
    match (place_of(Filling::Step(guess)), place_of(filling)) {
        (Some(of_guess), Some(place)) => (ANY_WAY, A_LATER_CHOICE * (place - of_guess)),
        (Some(_), None) => (rarities, NO_CHOICE),
        (None, _) => (rarities, 0.0),
    }
}
