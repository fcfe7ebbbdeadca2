//! The candidates that have been tried, and which of them to build on next.
//!
//! A candidate is a few edits. Its *promise* is its share of the likelihood of all candidates that score as well or
//! better, in bits. So an unlikely edit that gets further than any other is built on at once, and where no edit gets
//! further, the likely ones go first. An edit on top of a candidate is due in the order of promise plus cost.

use std::collections::HashMap;
use std::ops::Range;

use super::run::{Showing, Work};
use super::suspects::{LEAST_COST, Suspects};

/// Slips, and fillings of holes.
const MOST_PICKS: usize = 6;
const MOST_SLIPS: usize = 3;
/// Beyond this, what a search came upon would more likely be chance than the original.
const LAST_RANK: f32 = 29.0;
/// A thorough trial takes several times the work of a hasty one, and is due so much later.
const THOROUGHNESS: f32 = 5.0;
/// A candidate with this promise is among the best.
pub const PROMISING: f32 = 5.0;
/// A repair that costs so much more than the best is not looked for.
pub const MARGIN: f32 = 8.0;
/// A candidate that used up its budget gets so many times as much.
const GROWTH: u64 = 8;
/// The work of a usual step, with the functions and branches among them.
const USUAL_STEP: Work = 4;
/// A trial has about the usual work as long as no line of keys takes more steps than this.
const USUAL_LINE: u64 = 10_000;

/// The numbers of some suspects, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picks {
    numbers: [u32; MOST_PICKS],
    count: u8,
}

impl Picks {
    pub fn iter(self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.numbers.into_iter().take(self.count.into())
    }

    pub fn with(mut self, number: u32) -> Option<Self> {
        *self.numbers.get_mut(usize::from(self.count))? = number;
        self.count += 1;
        self.numbers[..self.count.into()].sort_unstable();
        Some(self)
    }

    pub fn without(self, number: u32) -> Self {
        self.iter()
            .filter(|&other| other != number)
            .fold(Self::default(), |rest, other| rest.with(other).unwrap_or(rest))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// A trial ends at the line at which the candidate failed before, unless that has come right.
    Hasty,
    /// It goes on to the end, and is kept to be built on.
    Thorough,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub picks: Picks,
    pub cost: f32,
    pub showing: Showing,
    /// The steps that it had for each line of keys.
    pub budget: u64,
    /// How many more slips may be undone on top of it.
    pub slips_left: usize,
    /// What speaks against its last edit, in bits.
    doubt: f32,
    pub promise: f32,
    /// For each manner, the suspects that the latest plan adds to it. Earlier plans had all those before.
    planned: [Range<u32>; 2],
}

impl Candidate {
    pub fn new(picks: Picks, suspects: &Suspects, showing: Showing, budget: u64, doubt: f32) -> Self {
        let cost = suspects.cost(picks);
        let slips_left = if showing.passes { 0 } else { MOST_SLIPS - suspects.slips(picks) };
        Self { picks, cost, showing, budget, slips_left, doubt, promise: 0.0, planned: [0..0, 0..0] }
    }

    fn likelihood(&self) -> f64 {
        f64::from(-self.cost - self.doubt).exp2()
    }

    /// How many times the usual work a trial on top of it takes.
    fn slowness(&self) -> u64 {
        (self.showing.longest / USUAL_LINE).max(1)
    }
}

#[derive(Clone, Debug)]
pub enum Task {
    /// Runs a program from the start, with this budget.
    Judge(Picks, u64),
    /// Tries each of these suspects on top of a candidate.
    Extend(usize, Manner, Range<u32>),
}

impl Task {
    /// About how much work it is, if that of a trial is known.
    pub fn work(&self, trial: Work) -> Work {
        match self {
            Self::Judge(_, budget) => budget.saturating_mul(USUAL_STEP),
            Self::Extend(.., suspects) => suspects.len() as Work * trial,
        }
    }
}

#[derive(Debug, Default)]
pub struct Frontier {
    /// The first is the program as it was typed.
    pub candidates: Vec<Candidate>,
    numbers: HashMap<Picks, usize>,
    /// The cost of the likeliest that passes, and its slips.
    pub best: Option<(f32, usize)>,
}

impl Frontier {
    /// One that is known is replaced only by a run with a larger budget.
    pub fn add(&mut self, candidate: Candidate, suspects: &Suspects) {
        if candidate.showing.passes && self.best.is_none_or(|(best, _)| candidate.cost < best) {
            self.best = Some((candidate.cost, suspects.slips(candidate.picks)));
        }
        let number = *self.numbers.entry(candidate.picks).or_insert(self.candidates.len());
        match self.candidates.get_mut(number) {
            None => self.candidates.push(candidate),
            Some(known) if !known.showing.is_unfinished || candidate.budget <= known.budget => {}
            // What was tried on top of it has to be tried again only if it now gets further.
            Some(known) if candidate.showing.is_unfinished && candidate.showing.right <= known.showing.right => {
                known.budget = candidate.budget;
            }
            Some(known) => *known = candidate,
        }
    }

    pub fn get(&self, picks: Picks) -> Option<&Candidate> {
        self.numbers.get(&picks).map(|&number| &self.candidates[number])
    }

    /// Whether the same edits come up in another order, which has them first.
    pub fn is_anothers(&self, own: usize, manner: Manner, all: Picks) -> bool {
        self.candidates[own].picks.iter().any(|last| {
            self.numbers.get(&all.without(last)).is_some_and(|&other| {
                let planned = &self.candidates[other].planned[manner as usize];
                last < if other < own { planned.end } else { planned.start }
            })
        })
    }

    /// The first plan: every single edit.
    pub fn plan_singles(&mut self, suspects: &Suspects) -> Vec<Task> {
        let all = 0..suspects.all.len() as u32;
        self.candidates[0].planned[Manner::Hasty as usize] = all.clone();
        vec![Task::Extend(0, Manner::Hasty, all)]
    }

    /// Leaves the single edits from this suspect on to later plans, where each has to wait its turn.
    pub fn put_off_singles(&mut self, first: u32) {
        self.candidates[0].planned[Manner::Hasty as usize].end = first;
    }

    /// The edits that are due next, of about this work in all. None, if nothing is left that is worth trying.
    pub fn plan(&mut self, suspects: &Suspects, work: Work, trial: Work) -> Vec<Task> {
        self.weigh();
        let mut tasks = self.share_promise();
        let is_open = |candidate: &Candidate| suspects.has_holes || candidate.slips_left > 0;
        let open = self.candidates.iter().enumerate().filter(|(_, candidate)| is_open(candidate));
        let mut open: Vec<_> = open.map(|(number, candidate)| (candidate.promise, number)).collect();
        let ranks: Vec<_> = (0..=(8.0 * LAST_RANK) as u16).map(|eighths| f32::from(eighths) / 8.0).collect();
        let is_too_early = |&rank: &f32| {
            let mut near = open.iter().filter(|(promise, _)| promise + LEAST_COST <= rank);
            let mut sum = 0;
            near.all(|&(_, number)| {
                let trial = trial * self.candidates[number].slowness();
                sum = self.due(number, rank, suspects).fold(sum, |sum, task| task.work(trial).saturating_add(sum));
                sum < work
            })
        };
        let rank = ranks.get(ranks.partition_point(is_too_early)).copied().unwrap_or(LAST_RANK);
        open.retain(|(promise, _)| promise + LEAST_COST <= rank);
        open.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        tasks.extend(open.iter().flat_map(|&(_, number)| self.due(number, rank, suspects)));

        for planned in self.candidates.iter_mut().flat_map(|candidate| &mut candidate.planned) {
            planned.start = planned.end;
        }
        for task in &tasks {
            if let Task::Extend(number, manner, range) = task {
                self.candidates[*number].planned[*manner as usize] = range.clone();
            }
        }
        tasks
    }

    /// Longer runs for the candidates that have got nothing wrong yet, and cost at most `margin` more than the best
    /// repair. The most promising of them for their work go first, as far as this work reaches.
    pub fn plan_longer_runs<'s>(&'s self, margin: f32, most_budget: u64, mut work: Work) -> Vec<Task> {
        let is_due = |candidate: &&Candidate| {
            let is_likely = self.best.is_none_or(|(best, _)| candidate.cost < best + margin);
            is_likely && candidate.showing.is_unfinished && candidate.budget < most_budget
        };
        let due: Vec<_> = self.candidates.iter().filter(is_due).collect();
        let promises = promises(due.iter().copied(), |showing| showing.right);
        let rank = |(candidate, promise): (&'s Candidate, f32)| (promise + (candidate.budget as f32).log2(), candidate);
        let mut due: Vec<_> = due.into_iter().zip(promises).map(rank).collect();
        due.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let longer = due.into_iter().map_while(|(_, candidate)| {
            let task = Task::Judge(candidate.picks, candidate.budget.saturating_mul(GROWTH).min(most_budget));
            work = work.checked_sub(task.work(0))?;
            Some(task)
        });
        longer.collect()
    }

    /// The edits that are still to be tried on top of a candidate, up to a rank.
    fn due(&self, number: usize, rank: f32, suspects: &Suspects) -> impl Iterator<Item = Task> + use<> {
        let candidate = &self.candidates[number];
        let room = rank - candidate.promise - (candidate.slowness() as f32).log2();
        let affordable = self.best.map_or(f32::MAX, |(best, _)| best + MARGIN - candidate.cost);
        let extend = |manner: Manner, room: f32| {
            let range = candidate.planned[manner as usize].end..suspects.count_up_to(room.min(affordable));
            (!range.is_empty()).then_some(Task::Extend(number, manner, range))
        };
        let edits_left = candidate.slips_left + if suspects.has_holes { 2 } else { 0 };
        let tasks = [
            extend(Manner::Thorough, room - THOROUGHNESS).filter(|_| edits_left >= 2),
            extend(Manner::Hasty, room).filter(|_| edits_left >= 1),
        ];
        tasks.into_iter().flatten()
    }

    fn weigh(&mut self) {
        let top = self.candidates.iter().map(|candidate| candidate.showing.score).max().unwrap_or(0) + 1;
        let promises = promises(self.candidates.iter(), |showing| if showing.passes { top } else { showing.score });
        self.candidates.iter_mut().zip(promises).for_each(|(candidate, promise)| candidate.promise = promise);
    }

    /// One edit of a good candidate may only mimic the right one, so the others are worth building on without it.
    fn share_promise(&mut self) -> Vec<Task> {
        let best = self.candidates.iter().filter(|candidate| candidate.promise <= PROMISING);
        let best: Vec<_> = best.map(|candidate| (candidate.picks, candidate.promise, candidate.budget)).collect();
        let mut tasks = Vec::new();
        for (picks, promise, budget) in best {
            for rest in picks.iter().map(|one| picks.without(one)) {
                match self.numbers.get(&rest).map(|&number| &mut self.candidates[number]) {
                    Some(known) => known.promise = known.promise.min(promise + 1.0),
                    None => tasks.push(Task::Judge(rest, budget)),
                }
            }
        }
        tasks
    }
}

/// For each candidate, its share of the likelihood of all with its grade or a higher one, in bits.
fn promises<'c>(candidates: impl Iterator<Item = &'c Candidate> + Clone, grade: impl Fn(&Showing) -> u32) -> Vec<f32> {
    let grade = |candidate: &Candidate| grade(&candidate.showing) as usize;
    let top = candidates.clone().map(grade).max().unwrap_or(0);
    let mut as_good = vec![0.0; top + 1];
    candidates.clone().for_each(|candidate| as_good[grade(candidate)] += candidate.likelihood());
    (0..top).rev().for_each(|grade| as_good[grade] += as_good[grade + 1]);
    let as_good: Vec<_> = as_good.into_iter().map(|likelihood: f64| likelihood.log2() as f32).collect();
    candidates.map(|candidate| candidate.cost + candidate.doubt + as_good[grade(candidate)]).collect()
}
