//! Programs that differ in a few steps, found without comparing each with every other.
//!
//! A program is cut into one more block than it may have changes. A near copy then holds one of the blocks whole, so only
//! programs that share a block are compared.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use hp67_machine::{Code, Step};
use similar::{Algorithm, DiffTag};

/// A near copy has at most so many steps changed, added or left out, and at most one in every few.
const MOST_CHANGES: usize = 8;
const STEPS_FOR_A_CHANGE: usize = 5;
/// These keep a family of thousands of variants from costing the square of that.
const MOST_COMPARED: usize = 300;
const MOST_NAMED: usize = 20;

/// Another program of the catalogue, and how it differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NearCopy {
    /// Its place among the rows.
    pub row: usize,
    /// In the order of the steps. There is none if only the angle mode differs.
    pub changes: Vec<StepChange>,
}

impl NearCopy {
    /// A line for each difference.
    pub fn in_words(&self) -> Vec<String> {
        let same = self.changes.is_empty().then(|| "the same steps, in another angle mode".into());
        self.changes.iter().map(ToString::to_string).chain(same).collect()
    }
}

/// Steps of a program, and what its near copy has in their place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepChange {
    /// The first of them, or the one before which the other has more.
    pub step: Step,
    /// The program's own.
    pub here: Vec<Code>,
    /// Those of the near copy.
    pub there: Vec<Code>,
}

impl fmt::Display for StepChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |codes: &[Code]| match codes {
            [] => "nothing".into(),
            _ => codes.iter().map(|code| code.name()).collect::<Vec<_>>().join(", "),
        };
        write!(f, "step {}: {} here, {} there", self.step, names(&self.here), names(&self.there))
    }
}

pub(super) struct NearIndex<'p> {
    programs: &'p [Vec<u8>],
    /// The programs that have each block.
    blocks: HashMap<&'p [u8], Vec<usize>>,
}

fn most_changes(steps: usize) -> usize {
    MOST_CHANGES.min(steps / STEPS_FOR_A_CHANGE)
}

fn block_length(steps: usize) -> usize {
    (steps / (most_changes(steps) + 1)).max(1)
}

impl<'p> NearIndex<'p> {
    pub fn of(programs: &'p [Vec<u8>]) -> Self {
        let mut blocks: HashMap<&[u8], Vec<usize>> = HashMap::new();
        for (number, program) in programs.iter().enumerate() {
            for block in program.chunks_exact(block_length(program.len())) {
                blocks.entry(block).or_default().push(number);
            }
        }
        Self { programs, blocks }
    }

    /// The near copies of a program, the nearest first.
    pub fn near(&self, number: usize) -> Vec<NearCopy> {
        let own = &self.programs[number];
        let distance_to = |other: usize| {
            let steps = &self.programs[other];
            Some((distance(own, steps, most_changes(own.len().min(steps.len())))?, other))
        };
        let mut near: Vec<(usize, usize)> = self.candidates(number).into_iter().filter_map(distance_to).collect();
        near.sort_unstable();
        let named = |&(_, row): &(usize, usize)| NearCopy { row, changes: changes(own, &self.programs[row]) };
        near.iter().take(MOST_NAMED).map(named).collect()
    }

    /// The programs of which it holds a block. A rare block says more than a common one, and goes first.
    fn candidates(&self, number: usize) -> Vec<usize> {
        let own = &self.programs[number];
        let reach = most_changes(own.len());
        let lengths: HashSet<usize> = (own.len() - reach..=own.len() + reach).map(block_length).collect();
        let windows = lengths.into_iter().flat_map(|length| own.windows(length));
        let mut holders: Vec<_> = windows.filter_map(|window| self.blocks.get_key_value(window)).collect();
        holders.sort_unstable_by_key(|&(block, holders)| (holders.len(), *block));
        holders.dedup_by_key(|&mut (block, _)| *block);
        let mut seen = HashSet::from([number]);
        let all = holders.into_iter().flat_map(|(_, holders)| holders).copied();
        all.filter(|&other| seen.insert(other)).take(MOST_COMPARED).collect()
    }
}

/// The edit distance, if it is at most `most`, by Ukkonen's method: each further change gets further along the diagonals.
fn distance(one: &[u8], other: &[u8], most: usize) -> Option<usize> {
    // Diagonal `d` pairs step `i` of the one with step `i + d - MOST_CHANGES - 1` of the other.
    const MIDDLE: usize = MOST_CHANGES + 1;
    let last_diagonal = (MIDDLE + other.len()).checked_sub(one.len()).filter(|last| last.abs_diff(MIDDLE) <= most)?;
    let mut reached = [None::<usize>; 2 * MIDDLE + 1];
    for changes in 0..=most {
        let before = reached;
        for diagonal in MIDDLE - changes..=MIDDLE + changes {
            let changed = before[diagonal].map(|at| at + 1);
            let left_out = before[diagonal + 1].map(|at| at + 1);
            let added = before[diagonal - 1];
            let start = changed.max(left_out).max(added).unwrap_or(0);
            let rests = one.get(start..).zip(other.get(start + diagonal - MIDDLE..));
            let same = rests.map_or(0, |(one, other)| one.iter().zip(other).take_while(|(a, b)| a == b).count());
            reached[diagonal] = Some(start + same);
        }
        if reached[last_diagonal] >= Some(one.len()) {
            return Some(changes);
        }
    }
    None
}

fn changes(here: &[u8], there: &[u8]) -> Vec<StepChange> {
    let codes = |program: &[u8], steps: Range<usize>| program[steps].iter().copied().map(Code::from).collect();
    let change = |(_, own, others): (DiffTag, Range<usize>, Range<usize>)| StepChange {
        step: Step::wrapping(own.start + 1),
        here: codes(here, own),
        there: codes(there, others),
    };
    let operations = similar::capture_diff_slices(Algorithm::Myers, here, there);
    operations.iter().map(|it| it.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Equal).map(change).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The whole table.
    fn plain_distance(one: &[u8], other: &[u8]) -> usize {
        let mut row: Vec<usize> = (0..=other.len()).collect();
        for (at, code) in one.iter().enumerate() {
            let above = std::mem::replace(&mut row, vec![at + 1]);
            for (column, others) in other.iter().enumerate() {
                row.push((above[column] + usize::from(code != others)).min(above[column + 1] + 1).min(row[column] + 1));
            }
        }
        row[other.len()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_index_finds_just_the_copies_within_the_distance(
            program in prop::collection::vec(1..6u8, 1..80),
            slips in prop::collection::vec((any::<Index>(), 0..2usize, prop::option::of(1..6u8)), 1..12),
        ) {
            let mut copy = program.clone();
            for (at, removed, added) in slips {
                let at = at.index(copy.len() + 1);
                copy.splice(at..copy.len().min(at + removed), added);
            }
            prop_assume!(copy != program);
            let is_near = plain_distance(&program, &copy) <= most_changes(program.len().min(copy.len()));
            let programs = [program, copy];
            let index = NearIndex::of(&programs);
            prop_assert_eq!([0, 1].map(|number| index.near(number).len()), [usize::from(is_near); 2]);
        }
    }
}
