//! The search for the one slip that makes an example fail.

mod candidate;
mod likelihood;

use std::cmp::Reverse;

use hp67_machine::Program;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use self::candidate::Candidate;
pub use self::likelihood::Repair;
use crate::example::{Exchange, Mismatch};
use crate::session::{Interruption, Session};

/// The first budget for a line of keys: about three minutes on the real machine.
const LEAST_BUDGET: u64 = 3_000;
/// Candidates that use up their budget get ten times as much, while that costs at most so many steps in all.
const MOST_WORK: u64 = 100_000_000;
/// The same, while no repair is found.
const MOST_WORK_IN_VAIN: u64 = 1_000_000_000;

pub enum Outcome {
    Passes,
    /// Likeliest first.
    Repairs {
        repairs: Vec<Repair>,
        tried: usize,
    },
    NoRepair {
        /// The candidate that got furthest, if further than the program itself.
        best: Option<Repair>,
        /// The exchanges that passed before its mismatch.
        passed: usize,
        mismatch: Mismatch,
        tried: usize,
        unfinished: usize,
        budget: u64,
    },
}

/// How far a failing candidate got. The order is that of progress.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reach {
    exchanges: usize,
    lines: usize,
}

enum Trial {
    Passed,
    Failed(Reach),
    OutOfSteps(Reach),
}

struct Search<'a> {
    start: &'a Session,
    program: Program,
    exchanges: &'a [Exchange],
}

pub fn search(start: &Session, exchanges: &[Exchange], max_steps: Option<u64>) -> Outcome {
    let search = Search { start, program: start.calculator.program().clone(), exchanges };
    let (longest, Some((failing, mismatch))) = search.replay(None, start.max_steps.max(max_steps.unwrap_or(0))) else {
        return Outcome::Passes;
    };
    let mut budget = max_steps.unwrap_or(longest.saturating_mul(4).max(LEAST_BUDGET).min(start.max_steps));
    let mut open = Candidate::all(&search.program, &exchanges[..=failing]);
    let (tried, mut passing, mut failures) = (open.len(), Vec::new(), Vec::new());
    loop {
        let trials = search.try_all(&open, budget);
        for (candidate, trial) in std::mem::take(&mut open).into_iter().zip(trials) {
            match trial {
                Trial::Passed => passing.push(candidate),
                Trial::Failed(reach) => failures.push((reach, candidate)),
                Trial::OutOfSteps(reach) => {
                    failures.push((reach, candidate));
                    open.push(candidate);
                }
            }
        }
        let larger = budget.saturating_mul(10).min(start.max_steps);
        let most_work = if passing.is_empty() { MOST_WORK_IN_VAIN } else { MOST_WORK };
        if max_steps.is_some()
            || larger == budget
            || open.is_empty()
            || larger.saturating_mul(open.len() as u64) > most_work
        {
            break;
        }
        budget = larger;
    }

    let explain = |candidate| Repair::new(candidate, &search.program, exchanges);
    if !passing.is_empty() {
        let mut repairs: Vec<_> = passing.into_iter().map(explain).collect();
        repairs.sort_by_key(Repair::rank);
        return Outcome::Repairs { repairs, tried };
    }
    let own = Reach { exchanges: failing, lines: mismatch.matched };
    let further = failures.into_iter().filter(|&(reach, _)| reach > own);
    let best = further.max_by_key(|&(reach, candidate)| (reach, Reverse(explain(candidate).rank())));
    let best = best.map(|(_, candidate)| candidate);
    let (passed, mismatch) = best.and_then(|best| search.replay(Some(best), budget).1).unwrap_or((failing, mismatch));
    Outcome::NoRepair { best: best.map(explain), passed, mismatch, tried, unfinished: open.len(), budget }
}

impl Search<'_> {
    fn try_all(&self, candidates: &[Candidate], budget: u64) -> Vec<Trial> {
        // It draws nothing where standard error is no terminal.
        let progress = ProgressBar::new(candidates.len() as u64).with_message(format!("up to {budget} steps each"));
        if let Ok(style) = ProgressStyle::with_template("{bar:30} {pos}/{len} candidates, {msg}") {
            progress.set_style(style);
        }
        let trials = candidates.par_chunks(64).flat_map_iter(|chunk| {
            progress.inc(chunk.len() as u64);
            chunk.iter().map(|&candidate| self.try_one(candidate, budget))
        });
        let trials = trials.collect();
        progress.finish_and_clear();
        trials
    }

    fn try_one(&self, candidate: Candidate, budget: u64) -> Trial {
        let (_, Some((exchanges, mismatch))) = self.replay(Some(candidate), budget) else { return Trial::Passed };
        let reach = Reach { exchanges, lines: mismatch.matched };
        // More steps cannot take back a wrong line.
        match (mismatch.interruption, mismatch.found) {
            (Some(Interruption::OutOfSteps { .. }), None) => Trial::OutOfSteps(reach),
            _ => Trial::Failed(reach),
        }
    }

    /// The most steps that an exchange took, and the first exchange that fails.
    fn replay(&self, candidate: Option<Candidate>, budget: u64) -> (u64, Option<(usize, Mismatch)>) {
        let (mut session, mut longest) = (self.start.clone(), 0);
        session.max_steps = budget;
        if let Some(program) = candidate.and_then(|candidate| candidate.program(&self.program)) {
            session.calculator.load(program);
        }
        for (index, exchange) in self.exchanges.iter().enumerate() {
            let changed = candidate.and_then(|candidate| candidate.exchange(index, exchange));
            let exchange = changed.as_ref().unwrap_or(exchange);
            let replay = exchange.replay_briefly(&mut session);
            longest = replay.steps.max(longest);
            if let Some(mismatch) = exchange.compare(&replay, &session.calculator) {
                return (longest, Some((index, mismatch)));
            }
        }
        (longest, None)
    }
}
