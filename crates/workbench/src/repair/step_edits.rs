//! Every edit that could undo a slip in the steps, with how rare that slip is and how the program then reads.

use std::collections::HashMap;

use hp67_compiler::{Copying, Hole, Slip};
use hp67_machine::{Code, Instruction, Program};

use super::edit::Edit;
use super::habits::{Habits, Passage};
use super::loose_ends::LooseEnds;

/// In bits. Whoever keys a program in also reads it, so each way of copying has a few of the others' slips.
const ANOTHER_WAY: f32 = 4.0;
/// Of the 62,500 pairs of steps that could be missing, so many are looked at, and kept where they are no stranger than
/// this.
const MOST_PAIRS: usize = 5_000;
const STRANGEST_PAIR: f32 = 14.5;

/// How rare something is in each of [`Copying::ALL`], in bits.
pub type Rarities = [f32; Copying::ALL.len()];

/// The likeliest slip that would have led to the steps as they were typed, and how rare they then are.
#[derive(Clone, Copy)]
pub struct Cause {
    pub slip: Slip,
    pub rarities: Rarities,
}

impl Cause {
    /// `slips` are those for each way of copying. `of_written` is the rarity of the step, if it could have been any.
    fn new(slips: [Slip; Copying::ALL.len()], of_written: f32) -> Self {
        let rarity = |way: usize| {
            let of_kind = |slip| f32::from(Copying::ALL[way].rarity(slip));
            match slips[way] {
                slip @ (Slip::Other | Slip::Extra) => of_kind(slip) + of_written,
                slip => of_kind(slip),
            }
        };
        let rarities: Rarities = std::array::from_fn(rarity);
        let named = (0..slips.len()).filter(|&way| slips[way] != Slip::Other);
        let likeliest = named.min_by(|&one, &other| rarities[one].total_cmp(&rarities[other]));
        let stray = rarities.into_iter().fold(f32::MAX, f32::min) + ANOTHER_WAY;
        Self { slip: likeliest.map_or(Slip::Other, |way| slips[way]), rarities: rarities.map(|own| own.min(stray)) }
    }

    fn of_kind(slip: Slip, of_written: f32) -> Self {
        Self::new([slip; Copying::ALL.len()], of_written)
    }
}

/// Hands over each edit with its cause and its strangeness. Of edits that make the same program, only one is there,
/// unless another fills a hole.
pub fn each_step_edit(codes: &[Code], holes: &[Hole], loose_ends: &LooseEnds, mut take: impl FnMut(Edit, Cause, f32)) {
    let habits = Habits::of(codes);
    let pairs = likely_pairs(&habits, loose_ends);
    let missing = Cause::of_kind(Slip::Missing, 0.0);
    let missing_pair = Cause::of_kind(Slip::MissingPair, 0.0);
    let mut confusions = HashMap::new();
    let mut offer = |passage: &Passage, edit: Edit, cause, most_strangeness: f32| {
        let strangeness = passage.strangeness(edit.new_steps());
        if strangeness <= most_strangeness {
            take(edit, cause, strangeness);
        }
    };
    for at in 0..=codes.len() {
        let before = codes[..at].last().copied();
        let gap = habits.passage(at..at);
        for new in instructions().filter(|&new| at < Program::CAPACITY && before != Some(new)) {
            offer(&gap, Edit::Insert(at, new), missing, f32::MAX);
        }
        for &(pair, looseness) in pairs.iter().filter(|(pair, _)| at + 1 < Program::CAPACITY && before != Some(pair[1]))
        {
            offer(&gap, Edit::InsertPair(at, pair), missing_pair, STRANGEST_PAIR - looseness);
        }

        let Some(&code) = codes.get(at) else { break };
        let step = habits.passage(at..at + 1);
        for &(meant, cause) in &*confusions.entry(code).or_insert_with(|| confusions_of(code, &habits)) {
            offer(&step, Edit::Change(at, meant), cause, f32::MAX);
        }
        let next = codes.get(at + 1).copied();
        if next != Some(code) || holes.iter().any(|hole| hole.step.number() == at + 1) {
            let slip = if before == Some(code) { Slip::Doubled } else { Slip::Extra };
            offer(&step, Edit::Delete(at), Cause::of_kind(slip, habits.rarity(code)), f32::MAX);
        }

        let Some(swap) = Edit::swap(codes, at) else { continue };
        let two_steps = habits.passage(at..at + 2);
        if next != Some(code) {
            offer(&two_steps, swap, Cause::of_kind(Slip::Swapped, 0.0), f32::MAX);
        }
        if codes[..at].ends_with(&codes[at..at + 2]) && codes.get(at + 2) != Some(&code) {
            offer(&two_steps, Edit::DeletePair(at), Cause::of_kind(Slip::DoubledPair, 0.0), f32::MAX);
        }
    }
}

fn instructions() -> impl Iterator<Item = Code> + Clone {
    Instruction::all().map(Code::from)
}

/// Each step that may have been meant where this one is written.
fn confusions_of(written: Code, habits: &Habits) -> Vec<(Code, Cause)> {
    let cause = |meant| Cause::new(Copying::ALL.map(|way| way.confusion(meant, written)), habits.rarity(written));
    instructions().filter(|&meant| meant != written).map(|meant| (meant, cause(meant))).collect()
}

/// The pairs of steps that this program most likely lacks, each with the loose ends that it would make.
fn likely_pairs(habits: &Habits, loose_ends: &LooseEnds) -> Vec<([Code; 2], f32)> {
    let steps: Vec<_> = instructions().map(|code| (code, loose_ends.change([], [code]))).collect();
    let mut pairs = Vec::new();
    for &(first, one) in &steps {
        pairs.extend(steps.iter().map(|&(second, other)| ([first, second], one + other)));
    }
    pairs.sort_by_cached_key(|&(pair, looseness)| (16.0 * (habits.rarity_of_pair(pair) + looseness)) as i32);
    pairs.truncate(MOST_PAIRS);
    pairs
}
