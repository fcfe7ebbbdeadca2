//! The candidates that have been tried, and which of them to build on next.
//!
//! A candidate is a few edits. Its *promise* is its share of the likelihood of all candidates that do as well or
//! better, in bits. So an unlikely edit that gets further than any other is built on at once, and where no edit gets
//! further, the likely ones go first. An edit on top of a candidate is due in the order of promise plus cost. Nothing
//! else limits how many edits a candidate has.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::edit::Edit;
use super::picks::Picks;
use super::run::{Grade, Work};
use super::suspects::{LEAST_COST, Suspects};

/// Beyond this, what a search came upon would more likely be chance than the original.
const LAST_RANK: f32 = 28.0;
/// A full trial takes several times the work of a quick one, and is due so much later.
const FULL_TRIAL_DELAY: f32 = 4.5;
/// So many trials are worth the trace that they start from.
pub const LEAST_TRIALS: u32 = 32;
/// A candidate with this promise is among the best.
pub const PROMISING: f32 = 5.0;
/// A repair that costs so much more than the best is not looked for.
pub const MARGIN: f32 = 8.0;
/// A candidate with this promise is one of the very best.
const LEADING: f32 = 1.0;
/// An edit is replaced by those within so many places of it, up to this cost.
const NEARBY: usize = 2;
const DEAREST_REPLACEMENT: f32 = 27.0;
/// A candidate that used up its budget gets so many times as much.
const GROWTH: u64 = 8;
/// The work of a usual step, with the functions and branches among them.
const USUAL_STEP: Work = 4;
/// A trial has about the usual work as long as no line of keys takes more steps than this.
const USUAL_LINE: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// A trial ends at the line at which the candidate failed before, unless that has come right.
    Quick,
    /// It goes on to the end, and is kept to be built on.
    Full,
    /// A quick trial of the first pass, which has every single edit but the missing pairs, as those are too many.
    FirstPass,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub picks: Picks,
    pub cost: f32,
    pub grade: Grade,
    /// The steps that it had for each line of keys.
    pub budget: u64,
    /// What speaks against its last edit, in bits.
    doubt: f32,
    pub promise: f32,
    /// For each depth, the suspects that the latest plan adds to it. Earlier plans had all those before.
    planned: [Range<u32>; 3],
}

impl Candidate {
    pub fn new(picks: Picks, suspects: &Suspects, grade: Grade, budget: u64, doubt: f32) -> Self {
        let cost = suspects.cost(&picks);
        Self { picks, cost, grade, budget, doubt, promise: 0.0, planned: Default::default() }
    }

    fn likelihood(&self) -> f64 {
        f64::from(-self.cost - self.doubt).exp2()
    }

    /// How many times the usual work a trial on top of it takes.
    fn slowness(&self) -> u64 {
        (self.grade.longest / USUAL_LINE).max(1)
    }
}

#[derive(Clone, Debug)]
pub enum Task {
    /// Runs a program from the start, with this budget.
    Judge(Picks, u64),
    /// Tries each of these suspects on top of a candidate.
    Extend(usize, Depth, Range<u32>),
    /// Gives each of these a quick trial on top of a candidate, ahead of its turn.
    Prefer(usize, Vec<u32>),
}

impl Task {
    /// About how much work it is, if that of a trial is known.
    pub fn work(&self, trial: Work) -> Work {
        match self {
            Self::Judge(_, budget) => budget.saturating_mul(USUAL_STEP),
            Self::Extend(.., suspects) => suspects.len() as Work * trial,
            Self::Prefer(_, suspects) => suspects.len() as Work * trial,
        }
    }
}

#[derive(Debug, Default)]
pub struct Frontier {
    /// The first is the program as it was typed.
    pub candidates: Vec<Candidate>,
    numbers: HashMap<Picks, usize>,
    /// The candidates and places for which [`plan_replacements`](Self::plan_replacements) is done.
    replaced: HashSet<(usize, usize)>,
    /// The cost of the likeliest that passes.
    pub best: Option<f32>,
}

impl Frontier {
    /// One that is known is replaced only by a run with a larger budget.
    pub fn add(&mut self, candidate: Candidate) {
        if candidate.grade.passes && self.best.is_none_or(|best| candidate.cost < best) {
            self.best = Some(candidate.cost);
        }
        let number = *self.numbers.entry(candidate.picks.clone()).or_insert(self.candidates.len());
        match self.candidates.get_mut(number) {
            None => self.candidates.push(candidate),
            Some(known) if !known.grade.is_unfinished || candidate.budget <= known.budget => {}
            // What was tried on top of it has to be tried again only if it now gets further.
            Some(known) if candidate.grade.is_unfinished && candidate.grade.right <= known.grade.right => {
                known.budget = candidate.budget;
            }
            Some(known) => *known = candidate,
        }
    }

    pub fn get(&self, picks: &Picks) -> Option<&Candidate> {
        self.numbers.get(picks).map(|&number| &self.candidates[number])
    }

    /// Whether another candidate is planned to reach the same edits, by adding them in another order. Of two that are
    /// in the same plan, the older does.
    pub fn is_duplicate(&self, own: usize, depth: Depth, all: &Picks) -> bool {
        self.candidates[own].picks.iter().any(|last| {
            let Some(&other) = self.numbers.get(&all.without(last)) else { return false };
            let planned = &self.candidates[other].planned[depth as usize];
            let covered = if other < own { planned.end } else { planned.start };
            last < covered
        })
    }

    /// Whether a suspect is left to the first pass, or to a later plan.
    pub fn is_for_other_pass(&self, number: usize, depth: Depth, pick: u32, edit: Edit) -> bool {
        let is_in_first_pass = pick < self.candidates[number].planned[Depth::FirstPass as usize].end
            && !matches!(edit, Edit::InsertPair(..));
        match depth {
            Depth::FirstPass => !is_in_first_pass,
            Depth::Quick => is_in_first_pass,
            Depth::Full => false,
        }
    }

    /// The first plan: every single edit.
    pub fn plan_singles(&mut self, suspects: &Suspects) -> Vec<Task> {
        let all = 0..suspects.all.len() as u32;
        self.candidates[0].planned[Depth::FirstPass as usize] = all.clone();
        vec![Task::Extend(0, Depth::FirstPass, all)]
    }

    /// Leaves the single edits from this suspect on to later plans, where each has to wait its turn.
    pub fn put_off_singles(&mut self, first: u32) {
        self.candidates[0].planned[Depth::FirstPass as usize].end = first;
    }

    /// The edits that are due next, of about this work in all. None, if nothing is left that is worth trying.
    pub fn plan(&mut self, suspects: &Suspects, work: Work, trial: Work) -> Vec<Task> {
        self.weigh();
        let mut tasks = self.share_promise();
        let is_open = |candidate: &Candidate| suspects.has_holes || !candidate.grade.passes;
        let open = self.candidates.iter().enumerate().filter(|(_, candidate)| is_open(candidate));
        let mut open: Vec<_> = open.map(|(number, candidate)| (candidate.promise, number)).collect();
        let rank = self.rank_for(work, trial, &open, suspects);
        open.retain(|(promise, _)| promise + LEAST_COST <= rank);
        open.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        tasks.extend(open.iter().flat_map(|&(_, number)| self.due(number, rank, suspects)));

        for planned in self.candidates.iter_mut().flat_map(|candidate| &mut candidate.planned) {
            planned.start = planned.end;
        }
        for task in &tasks {
            if let Task::Extend(number, depth, range) = task {
                self.candidates[*number].planned[*depth as usize] = range.clone();
            }
        }
        tasks
    }

    /// The lowest rank, in eighths of a bit, up to which the `open` candidates have this much work due. Each of those
    /// is a promise and a number.
    fn rank_for(&self, work: Work, trial: Work, open: &[(f32, usize)], suspects: &Suspects) -> f32 {
        let has_too_little_work = |&rank: &f32| {
            let mut sum: Work = 0;
            for &(_, number) in open.iter().filter(|(promise, _)| promise + LEAST_COST <= rank) {
                let trial = trial * self.candidates[number].slowness();
                sum = self.due(number, rank, suspects).fold(sum, |sum, task| task.work(trial).saturating_add(sum));
                if sum >= work {
                    return false;
                }
            }
            true
        };
        let ranks: Vec<f32> = (0..=(8.0 * LAST_RANK) as u16).map(|eighths| f32::from(eighths) / 8.0).collect();
        ranks.get(ranks.partition_point(has_too_little_work)).copied().unwrap_or(LAST_RANK)
    }

    /// For each edit of the leading candidates, those at about the same place in its stead, as far as this work reaches.
    /// One step that is put in may do nearly as well as the two that are missing there, whose turn would come too late.
    pub fn plan_replacements(&mut self, suspects: &Suspects, mut work: Work, trial: Work) -> Vec<Task> {
        let place_of = |pick: u32| *suspects.all[pick as usize].edit.place().start();
        let mut leading: Vec<_> = self.candidates.iter().filter(|candidate| candidate.promise <= LEADING).collect();
        leading.sort_by(|one, other| other.grade.right.cmp(&one.grade.right).then(one.cost.total_cmp(&other.cost)));
        let mut tasks = Vec::new();
        for (picks, pick) in leading.iter().flat_map(|one| one.picks.iter().map(|pick| (&one.picks, pick))) {
            let Some(&number) = self.numbers.get(&picks.without(pick)) else { continue };
            if work == 0 || !self.replaced.insert((number, place_of(pick))) {
                continue;
            }
            let rest = &self.candidates[number];
            let affordable = suspects.count_up_to(self.affordable(rest).min(DEAREST_REPLACEMENT));
            let untried = rest.planned[Depth::Quick as usize].end..affordable;
            let near: Vec<_> = untried.filter(|&other| place_of(other).abs_diff(place_of(pick)) <= NEARBY).collect();
            work = work.saturating_sub(near.len() as Work * trial);
            tasks.extend(near.chunks(8 * LEAST_TRIALS as usize).map(|some| Task::Prefer(number, some.into())));
        }
        tasks
    }

    /// What one more edit on top of a candidate may cost.
    fn affordable(&self, candidate: &Candidate) -> f32 {
        self.best.map_or(f32::MAX, |best| best + MARGIN - candidate.cost)
    }

    /// Longer runs for the candidates that have got nothing wrong yet, and cost at most `margin` more than the best
    /// repair. The most promising of them for their work go first, as far as this work reaches.
    pub fn plan_longer_runs<'s>(&'s self, margin: f32, most_budget: u64, mut work: Work) -> Vec<Task> {
        let is_due = |candidate: &&Candidate| {
            let is_likely = self.best.is_none_or(|best| candidate.cost < best + margin);
            is_likely && candidate.grade.is_unfinished && candidate.budget < most_budget
        };
        let due: Vec<_> = self.candidates.iter().filter(is_due).collect();
        let promises = promises(due.iter().copied(), |grade| grade.right);
        let rank = |(candidate, promise): (&'s Candidate, f32)| (promise + (candidate.budget as f32).log2(), candidate);
        let mut due: Vec<_> = due.into_iter().zip(promises).map(rank).collect();
        due.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let longer = due.into_iter().map_while(|(_, candidate)| {
            let task = Task::Judge(candidate.picks.clone(), candidate.budget.saturating_mul(GROWTH).min(most_budget));
            work = work.checked_sub(task.work(0))?;
            Some(task)
        });
        longer.collect()
    }

    /// The edits that are still to be tried on top of a candidate, up to a rank.
    fn due(&self, number: usize, rank: f32, suspects: &Suspects) -> impl Iterator<Item = Task> + use<> {
        let candidate = &self.candidates[number];
        let room = rank - candidate.promise - (candidate.slowness() as f32).log2();
        let affordable = self.affordable(candidate);
        let extend = |depth: Depth, room: f32| {
            let done = candidate.planned[depth as usize].end;
            let due = suspects.count_up_to(room.min(affordable));
            let worthwhile = || (done + LEAST_TRIALS.max(done / 4)).min(suspects.count_up_to(affordable));
            (due > done).then(|| Task::Extend(number, depth, done..due.max(worthwhile())))
        };
        [extend(Depth::Full, room - FULL_TRIAL_DELAY), extend(Depth::Quick, room)].into_iter().flatten()
    }

    /// Gives every candidate its promise, by its score or by how far it gets without a fault, whichever is better.
    /// One that passes counts as better than any score.
    fn weigh(&mut self) {
        let top = self.candidates.iter().map(|candidate| candidate.grade.score).max().unwrap_or(0) + 1;
        let by_score = promises(self.candidates.iter(), |grade| if grade.passes { top } else { grade.score });
        let by_first_fault = promises(self.candidates.iter(), |grade| grade.right);
        for (candidate, (one, other)) in self.candidates.iter_mut().zip(by_score.into_iter().zip(by_first_fault)) {
            candidate.promise = one.min(other);
        }
    }

    /// One edit of a good candidate may only mimic the right one, so the others are worth building on without it.
    fn share_promise(&mut self) -> Vec<Task> {
        let best = self.candidates.iter().filter(|candidate| candidate.promise <= PROMISING);
        let best: Vec<_> =
            best.map(|candidate| (candidate.picks.clone(), candidate.promise, candidate.budget)).collect();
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
fn promises<'c>(candidates: impl Iterator<Item = &'c Candidate> + Clone, measure: impl Fn(&Grade) -> u32) -> Vec<f32> {
    let grade = |candidate: &Candidate| measure(&candidate.grade) as usize;
    let top = candidates.clone().map(grade).max().unwrap_or(0);
    let mut as_good = vec![0.0; top + 1];
    candidates.clone().for_each(|candidate| as_good[grade(candidate)] += candidate.likelihood());
    (0..top).rev().for_each(|grade| as_good[grade] += as_good[grade + 1]);
    let as_good: Vec<_> = as_good.into_iter().map(|likelihood: f64| likelihood.log2() as f32).collect();
    candidates.map(|candidate| candidate.cost + candidate.doubt + as_good[grade(candidate)]).collect()
}
