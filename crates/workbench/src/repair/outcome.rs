//! What a search came to, in the terms of the listing.

use std::collections::{HashMap, HashSet};
use std::fmt;

use hp67_compiler::text::printable;
use hp67_compiler::{Hole, Remains, Slip};
use hp67_machine::{Code, Program, Step};

use super::edit::{Edit, edited, program_of};
use super::examples::Failing;
use super::frontier::{Candidate, MARGIN};
use super::picks::Picks;
use super::place::SlipPlace;
use super::search::{MOST_WORK, Search};
use super::suspects::Suspect;
use crate::session::keys::spell_strokes;

/// Of repairs with several edits, at most so many are named.
const MOST_COMBINED: usize = 1_000;
const NOTHING: &str = "nothing";

/// What a search came to.
#[derive(Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// The examples pass as they are.
    Passes,
    /// Each of these makes them pass.
    #[non_exhaustive]
    Repairs {
        /// Likeliest first.
        repairs: Vec<Repair>,
    },
    /// No candidate makes them pass.
    #[non_exhaustive]
    NoRepair {
        /// The candidate that gets the most right for its cost, if more than the program itself.
        best: Option<Repair>,
        /// Where that one fails, or else the program itself.
        failing: Box<Failing>,
        /// How many candidates had got nothing wrong when they used up their step budget.
        unfinished: usize,
        /// Whether the limit on work ended the search.
        is_cut_short: bool,
    },
}

/// A few changes that belong together. It prints in words, on one line.
#[derive(Clone, Debug)]
pub struct Repair {
    changes: Vec<Change>,
    program: Box<Program>,
    pub(super) edits: Vec<Edit>,
    /// The steps that it had for each line of keys.
    pub(super) budget: u64,
}

/// A change to one step or key. It prints in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Where it is.
    pub place: SlipPlace,
    /// What stands there, or `nothing`.
    pub is: String,
    /// What should, or `nothing`.
    pub should_be: String,
    /// The slip that it undoes, unless the step could not be read at all.
    pub slip: Option<Slip>,
}

impl Repair {
    /// In the order of their places.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The whole program after it.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The repairs that change the same places, by their indices. The likeliest group comes first.
    pub fn grouped_by_place(repairs: &[Self]) -> Vec<Vec<usize>> {
        let mut groups = HashMap::<Vec<_>, Vec<_>>::new();
        for (index, repair) in repairs.iter().enumerate() {
            groups.entry(repair.changes.iter().map(|change| &change.place).collect()).or_default().push(index);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable();
        groups
    }
}

impl Search {
    /// The result of the rounds that are complete, so that a search which is cancelled still has its best so far.
    pub fn outcome(&self) -> Outcome {
        let repairs = self.repairs();
        if !repairs.is_empty() {
            return Outcome::Repairs { repairs };
        }
        let Some(as_typed) = self.failing.clone() else {
            // The first guesses for the holes pass.
            let guesses = self.explain(&Picks::default()).filter(|_| !self.holes.is_empty());
            return guesses.map_or(Outcome::Passes, |repair| Outcome::Repairs { repairs: vec![repair] });
        };
        let (best, failing) = self.nearest_miss().unzip();
        let unfinished = self.frontier.candidates.iter().filter(|candidate| candidate.grade.is_unfinished).count();
        let is_cut_short = self.work >= MOST_WORK;
        Outcome::NoRepair { best, failing: failing.unwrap_or(as_typed), unfinished, is_cut_short }
    }

    /// Likeliest first, and each program with its keys only once.
    pub(super) fn repairs(&self) -> Vec<Repair> {
        let mut passing = self.passing();
        passing.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        self.prefer_busy_steps(&mut passing);
        let mut combined = 0;
        passing.retain(|candidate| {
            let is_single = candidate.picks.iter().len() <= 1;
            combined += usize::from(!is_single);
            is_single || combined <= MOST_COMBINED
        });
        let mut seen = HashSet::new();
        let is_new = |repair: &Repair| {
            let of_keys = repair.changes.iter().filter(|change| change.place.step().is_none());
            let of_keys: Vec<_> = of_keys.map(|change| (change.place.clone(), change.should_be.clone())).collect();
            seen.insert((repair.program.trimmed().codes().to_vec(), of_keys))
        };
        passing.iter().filter_map(|candidate| self.explain(&candidate.picks)).filter(is_new).collect()
    }

    /// The candidate that gets the most right for its cost, if more than the typed program, and where it fails.
    fn nearest_miss(&self) -> Option<(Repair, Box<Failing>)> {
        let as_typed = self.frontier.candidates.first()?;
        let merit = |candidate: &Candidate| candidate.grade.score as f32 - candidate.cost;
        let better = self.frontier.candidates.iter().filter(|one| one.grade.score > as_typed.grade.score);
        let best = better.max_by(|one, other| merit(one).total_cmp(&merit(other)))?;
        let repair = self.explain(&best.picks)?;
        let failing = self.examples.test(&repair.program, &repair.edits, Some(repair.budget)).err()?;
        Some((repair, failing))
    }

    /// Every single edit that passes is a repair. Several are, if they are likely enough and each is needed.
    fn passing(&self) -> Vec<&Candidate> {
        let mut passing: Vec<_> = self.frontier.candidates.iter().filter(|candidate| candidate.grade.passes).collect();
        passing.sort_by_key(|candidate| candidate.picks.iter().len());
        let is_likely = |candidate: &Candidate| {
            let is_single = candidate.picks.iter().len() <= 1;
            is_single || self.frontier.best.is_some_and(|best| candidate.cost <= best + MARGIN)
        };
        let is_needed = |index: usize| !passing[..index].iter().any(|fewer| self.adds_slips(passing[index], fewer));
        (0..passing.len())
            .filter(|&index| is_likely(passing[index]) && is_needed(index))
            .map(|at| passing[at])
            .collect()
    }

    /// Whether a candidate has all the edits of another, and besides only some that undo slips.
    fn adds_slips(&self, candidate: &Candidate, other: &Candidate) -> bool {
        let mut added = candidate.picks.iter().filter(|&pick| !other.picks.contains(pick));
        other.picks.iter().all(|pick| candidate.picks.contains(pick))
            && added.all(|pick| !self.suspects.all[pick as usize].fills_hole)
    }

    fn explain(&self, picks: &Picks) -> Option<Repair> {
        let mut edits = self.suspects.edits(picks);
        let mut changes: Vec<_> = self.suspects.of(picks).map(|suspect| (suspect.edit, self.change(suspect))).collect();
        // The first guess for a hole is a change to the listing too.
        for Hole { step, .. } in &self.holes {
            let edit = Edit::Change(step.number() - 1, self.typed.code(*step));
            if !edits.iter().any(|other| other.overlaps(edit)) {
                changes.push((edit, self.change_of_step(edit, None)));
                edits.push(edit);
            }
        }
        changes.sort_by_key(|(edit, _)| *edit.place().start());
        let program = program_of(&edited(self.typed.codes(), &edits))?;
        Some(Repair {
            changes: changes.into_iter().map(|(_, change)| change).collect(),
            program: program.into(),
            edits,
            budget: self.frontier.get(picks).map_or(self.first_budget, |candidate| candidate.budget),
        })
    }

    fn change(&self, &Suspect { edit, slip, fills_hole, .. }: &Suspect) -> Change {
        let slip = (!fills_hole).then_some(slip);
        let Edit::Key { exchange: index, .. } = edit else { return self.change_of_step(edit, slip) };
        let (_, exchange) = &self.examples.exchanges[index];
        let should_be = spell_strokes(&edit.strokes(index, &exchange.keys.strokes).unwrap_or_default());
        Change { place: self.examples.place_of(index), is: printable(&exchange.keys.text).into(), should_be, slip }
    }

    fn change_of_step(&self, edit: Edit, slip: Option<Slip>) -> Change {
        let step = Step::wrapping(edit.steps().unwrap_or_default().start + 1);
        let (old, new) = (edit.old_steps(self.typed.codes()), edit.new_steps());
        let name_of_old = |(code, offset): (&Code, usize)| {
            let hole = self.holes.iter().find(|hole| hole.step.number() == step.number() + offset);
            match hole.map(|hole| &hole.remains) {
                None => code.name(),
                Some(Remains::Words(words)) => words,
                Some(_) => NOTHING,
            }
        };
        let spelt = |names: Vec<&str>| if names.is_empty() { NOTHING.to_owned() } else { names.join(", ") };
        let is = spelt(old.iter().zip(0..).map(name_of_old).filter(|name| !name.is_empty()).collect());
        let should_be = spelt(new.iter().map(|code| code.name()).collect());
        Change { place: SlipPlace::Step(step), is, should_be, slip }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.changes.iter().map(Change::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, is, should_be, slip } = self;
        match (is == NOTHING, should_be == NOTHING) {
            (true, true) => write!(f, "{place}: no step is missing")?,
            (true, false) => write!(f, "{place}: insert {should_be}")?,
            (false, true) => write!(f, "{place}: remove {is}")?,
            (false, false) => write!(f, "{place}: {is} should be {should_be}")?,
        }
        match slip {
            None => f.write_str("  (not readable)"),
            Some(Slip::Other) => Ok(()),
            Some(slip) => write!(f, "  ({slip})"),
        }
    }
}
