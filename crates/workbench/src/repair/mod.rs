//! The search for the one slip that makes an example fail.
//!
//! A [`Search`] hands out its work in small [`Job`]s, which the caller can spread over threads or take in slices.
//!
//! ```
//! use hp67_workbench::repair::{Outcome, Search};
//! use hp67_workbench::{Session, Source, Suite};
//!
//! let typed = Session::open(&Source::new("typed.hp67", "LBL a X^2 RTN"))?;
//! let example = Suite::read(&Source::new("example", "hp67 transcript 1\n> 12 A\n= 144.00"))?;
//! let mut search = Search::new(typed, &example, None)?;
//! while let Some(job) = search.jobs().first() {
//!     search.record(search.run(job));
//! }
//! let Outcome::Repairs { repairs, .. } = search.outcome() else { panic!("no repair") };
//! assert_eq!(repairs[0].to_string(), "step 001: LBL a should be LBL A  (a label's case)");
//! # Ok::<(), hp67_workbench::Error>(())
//! ```

mod candidate;
mod likelihood;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hp67_machine::Program;

use self::candidate::Candidate;
pub use self::likelihood::Repair;
use crate::example::Exchange;
use crate::{Interruption, Mismatch, Remarks, Session, Suite};

/// The first budget for a line of keys: about three minutes on the real machine.
const LEAST_BUDGET: u64 = 3_000;
/// Candidates that use up their budget get ten times as much, while that costs at most so many steps in all.
const MOST_WORK: u64 = 100_000_000;
/// The same, while no repair is found.
const MOST_WORK_IN_VAIN: u64 = 1_000_000_000;
/// The candidates in one job.
const JOB: usize = 64;

/// What a search came to.
#[derive(Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// The example passes as it is.
    Passes,
    /// Each of these makes it pass.
    #[non_exhaustive]
    Repairs {
        /// Likeliest first.
        repairs: Vec<Repair>,
        /// How many candidates there were.
        tried: usize,
    },
    /// No candidate makes it pass.
    #[non_exhaustive]
    NoRepair {
        /// The candidate that got furthest, if further than the program itself.
        best: Option<Repair>,
        /// The lines of keys that then passed.
        passed: usize,
        /// The lines of keys in all.
        lines: usize,
        /// What is wrong with the next.
        mismatch: Mismatch,
        /// How many candidates there were.
        tried: usize,
        /// How many of them used up their budget.
        unfinished: usize,
        /// That budget, for each line of keys.
        budget: u64,
    },
}

/// How far a failing candidate got. The order is that of progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Reach {
    exchanges: usize,
    lines: usize,
}

#[derive(Clone, Copy, Debug)]
enum Trial {
    Passed,
    Failed(Reach),
    OutOfSteps(Reach),
}

/// A search in rounds: those candidates that use up their step budget are tried again with a larger one.
#[derive(Debug)]
pub struct Search {
    start: Session,
    exchanges: Vec<Exchange>,
    /// The first exchange that fails with the program as it is.
    failure: Option<(usize, Mismatch)>,
    budget: u64,
    is_budget_fixed: bool,
    /// The candidates of this round, and the trials that have come back by the first candidate of their job.
    open: Vec<Candidate>,
    trials: BTreeMap<usize, Vec<Trial>>,
    tried: usize,
    unfinished: usize,
    passing: Vec<Candidate>,
    failures: Vec<(Reach, Candidate)>,
}

/// A few candidates to try.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    first: usize,
    size: usize,
    budget: u64,
}

impl Job {
    /// How many candidates it has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The steps that each may take for a line of keys.
    pub fn budget(&self) -> u64 {
        self.budget
    }
}

/// What came of a [`Job`].
#[derive(Debug)]
pub struct Findings {
    job: Job,
    trials: Vec<Trial>,
}

impl Search {
    /// Prepares to mend the program in `start`. `max_steps` fixes each candidate's budget for a line of keys.
    pub fn new(start: Session, examples: &Suite, max_steps: Option<u64>) -> Result<Self, Remarks> {
        let mut search = Self {
            start,
            exchanges: examples.exchanges()?,
            failure: None,
            budget: 0,
            is_budget_fixed: max_steps.is_some(),
            open: Vec::new(),
            trials: BTreeMap::new(),
            tried: 0,
            unfinished: 0,
            passing: Vec::new(),
            failures: Vec::new(),
        };
        let (longest, failure) = search.replay(None, search.start.max_steps.max(max_steps.unwrap_or(0)));
        search.budget = max_steps.unwrap_or(longest.saturating_mul(4).max(LEAST_BUDGET).min(search.start.max_steps));
        if let Some((failing, _)) = failure {
            search.open = Candidate::all(search.program(), &search.exchanges[..=failing]);
        }
        Ok(Self { failure, tried: search.open.len(), ..search })
    }

    /// The jobs that are due, in any order. When they are recorded there may be more; when there are none, it is done.
    pub fn jobs(&self) -> Vec<Job> {
        let firsts = (0..self.open.len()).step_by(JOB).filter(|first| !self.trials.contains_key(first));
        firsts.map(|first| Job { first, size: JOB.min(self.open.len() - first), budget: self.budget }).collect()
    }

    /// Does a job. Any number of threads may do so at once.
    pub fn run(&self, job: &Job) -> Findings {
        let candidates = self.open.iter().skip(job.first).take(job.size);
        Findings { job: *job, trials: candidates.map(|&candidate| self.try_one(candidate, job.budget)).collect() }
    }

    /// Takes what came of a job. One of an earlier round is ignored.
    pub fn record(&mut self, Findings { job, trials }: Findings) {
        if job.budget == self.budget && job.first < self.open.len() {
            self.trials.insert(job.first, trials);
            if self.trials.len() == self.open.len().div_ceil(JOB) {
                self.end_round();
            }
        }
    }

    /// The result of the rounds that are complete.
    pub fn outcome(&self) -> Outcome {
        let Some((failing, mismatch)) = self.failure.clone() else { return Outcome::Passes };
        let Self { tried, unfinished, budget, .. } = *self;
        let explain = |candidate| Repair::new(candidate, self.program(), &self.exchanges);
        if !self.passing.is_empty() {
            let mut repairs: Vec<_> = self.passing.iter().copied().map(explain).collect();
            repairs.sort_by_key(Repair::rank);
            return Outcome::Repairs { repairs, tried };
        }
        let own = Reach { exchanges: failing, lines: mismatch.matched };
        let further = self.failures.iter().copied().filter(|&(reach, _)| reach > own);
        let best = further.max_by_key(|&(reach, candidate)| (reach, Reverse(explain(candidate).rank())));
        let best = best.map(|(_, candidate)| candidate);
        let (passed, mismatch) = best.and_then(|best| self.replay(Some(best), budget).1).unwrap_or((failing, mismatch));
        let lines = self.exchanges.len();
        Outcome::NoRepair { best: best.map(explain), passed, lines, mismatch, tried, unfinished, budget }
    }

    fn program(&self) -> &Program {
        self.start.calculator.program()
    }

    fn end_round(&mut self) {
        let trials = std::mem::take(&mut self.trials).into_values().flatten();
        for (candidate, trial) in std::mem::take(&mut self.open).into_iter().zip(trials) {
            match trial {
                Trial::Passed => self.passing.push(candidate),
                Trial::Failed(reach) => self.failures.push((reach, candidate)),
                Trial::OutOfSteps(reach) => {
                    self.failures.push((reach, candidate));
                    self.open.push(candidate);
                }
            }
        }
        self.unfinished = self.open.len();
        let larger = self.budget.saturating_mul(10).min(self.start.max_steps);
        let most_work = if self.passing.is_empty() { MOST_WORK_IN_VAIN } else { MOST_WORK };
        let work = larger.saturating_mul(self.unfinished as u64);
        if self.is_budget_fixed || larger == self.budget || !(1..=most_work).contains(&work) {
            self.open.clear();
        } else {
            self.budget = larger;
        }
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
        if let Some(program) = candidate.and_then(|candidate| candidate.program(self.program())) {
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
