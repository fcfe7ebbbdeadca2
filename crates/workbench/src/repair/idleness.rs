//! Ranks the likeliest repairs by the steps that each leaves idle.
//!
//! An author writes no step in vain. A repair that only mimics the original tends to leave some: a value that is
//! computed and dropped, or a test that decides nothing. Such a step runs, and can be deleted without the examples failing.

use super::edit::Edit;
use super::frontier::Candidate;
use super::run::{Limits, Work};
use super::search::{LEAST_BUDGET, Search};
use super::trace::Trace;

/// So many repairs are looked at, if they cost at most so many bits more than the first.
const MOST_REPAIRS: usize = 8;
const NEAR: f32 = 6.0;
/// What each idle step costs, in bits.
const AN_IDLE_STEP: f32 = 0.5;
const MOST_WORK: Work = 10_000_000;

impl Search {
    /// Reorders the first few of these, which pass and are in the order of their costs.
    pub(super) fn prefer_busy_steps(&self, passing: &mut [&Candidate]) {
        let near =
            passing.iter().take(MOST_REPAIRS).take_while(|candidate| candidate.cost <= passing[0].cost + NEAR).count();
        if near < 2 {
            return;
        }
        let mut work = 0;
        let idle: Vec<_> =
            passing[..near].iter().map_while(|candidate| self.idle_steps(candidate, &mut work)).collect();
        let cost = |candidate: &Candidate, idle: usize| candidate.cost + AN_IDLE_STEP * idle as f32;
        let mut ranked: Vec<_> =
            passing.iter().zip(idle).map(|(&candidate, idle)| (cost(candidate, idle), candidate)).collect();
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        passing.iter_mut().zip(ranked).for_each(|(place, (_, candidate))| *place = candidate);
    }

    /// Of the steps that a candidate leaves as they were typed. None, if that is too much work to find out.
    fn idle_steps(&self, candidate: &Candidate, work: &mut Work) -> Option<usize> {
        let edits = self.suspects.edits(&candidate.picks);
        // Without a step that it needs, an iteration may never end.
        let budget = candidate.budget.min(2 * candidate.grade.longest + LEAST_BUDGET / 10);
        let limits = Limits { budget, least_right: u32::MAX, most_work: MOST_WORK };
        let trace = Trace::new(&self.examples, self.typed.codes(), edits.clone(), 0..0, limits, work)?;
        let deletions = (0..self.typed.codes().len()).map(Edit::Delete);
        let unchanged = deletions.filter(|&deletion| !edits.iter().any(|edit| edit.overlaps(deletion)));
        let idle =
            unchanged.filter(|&deletion| trace.try_edit(deletion, limits, work).is_some_and(|grade| grade.passes));
        Some(idle.count()).filter(|_| *work < MOST_WORK)
    }
}
