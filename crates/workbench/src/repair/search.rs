//! A search in rounds of jobs.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use hp67_compiler::Hole;
use hp67_machine::Program;

use super::examples::{Examples, Failing};
use super::frontier::{Candidate, Depth, Frontier, LEAST_TRIALS, MARGIN, PROMISING, Task};
use super::options::Options;
use super::picks::Picks;
use super::run::{Grade, Limits, Work};
use super::suspects::Suspects;
use super::trace::{Trace, grade_of};

/// The limit on the work of a search.
pub const MOST_WORK: Work = 800_000_000;
/// Every single edit is tried first, unless that takes more than this.
const SINGLES_WORK: Work = MOST_WORK / 4;
/// Once there is a repair, a likelier one is looked for with half the work so far, and with some more: the least if it
/// costs no more than a usual slip, and twice as much for every two bits beyond that.
const WORK_AFTER_REPAIR: RangeInclusive<Work> = 3_000_000..=48_000_000;
const USUAL_SLIP: f32 = 12.0;
/// A hole leaves room for rivals, as a repair that costs so much more does.
const A_HOLE: f32 = 4.0;
/// One part in so many of the work may go into longer runs for candidates that have only run out of steps.
const LONGER_RUNS_SHARE: Work = 8;
/// When no more edits are to be tried, those runs get as much work as all so far, and this.
const LEAST_FINAL_WORK: Work = 3_000_000;
/// If there is a repair by then, they get at most this, for the candidates that are about as likely or likelier.
const MOST_FINAL_WORK: Work = 24_000_000;
const FINAL_MARGIN: f32 = 2.0;
/// The first budget for a line of keys: about a minute on the real machine.
pub const LEAST_BUDGET: u64 = 1_000;
/// A line that fails after more steps than this may be long only because of a slip.
const LONG_FAILURE: u64 = 10_000;

const JOBS_IN_ROUND: usize = 64;
/// A job hands back what is left of its tasks when it has done this much work.
const JOB_WORK: Work = 500_000;
/// The work of a trial, until a search has measured its own.
const USUAL_TRIAL: Work = 500;
/// A plan has at least so much work, and grows with the search so that planning stays a small part of it.
const LEAST_PLAN: Work = 3_000_000;

/// What speaks against an edit that neither changes the first fault nor gains a line, against one that loses some, and
/// against one that spoils a line which two slips may have got right by chance. In bits.
const NO_EFFECT: f32 = 6.0;
const SETBACK: f32 = 2.0;
const EARLIER_FAULT: f32 = 6.0;

/// The search for the slips that make a program fail its examples.
///
/// Its result does not depend on the order in which its jobs are done, or on how many are done at once.
pub struct Search {
    pub(super) examples: Examples,
    pub(super) typed: Program,
    /// Where it fails as it is.
    pub(super) failing: Option<Box<Failing>>,
    pub(super) holes: Vec<Hole>,
    pub(super) suspects: Suspects,
    pub(super) frontier: Frontier,
    /// The steps that a line of keys gets at first, and at most.
    pub(super) first_budget: u64,
    largest_budget: u64,
    queue: VecDeque<Task>,
    round: usize,
    /// The tasks of each job of this round, and what has come of them.
    jobs: Vec<(Vec<Task>, Option<Findings>)>,
    pub(super) tried: u64,
    phase: Phase,
    pub(super) work: Work,
    /// The part of it that went into runs from the start.
    judging: Work,
    /// The work after which no new candidate is tried.
    last_candidate_at: Work,
    /// The work after which no longer run is tried either.
    last_run_at: Option<Work>,
}

/// What the tasks in the queue are.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    AsTyped,
    Singles,
    Combinations,
}

/// A few milliseconds of a search, unless the examples themselves take longer.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    round: usize,
    number: usize,
}

/// What came of a [`Job`].
#[derive(Debug)]
pub struct Findings {
    job: Job,
    candidates: Vec<Candidate>,
    undone: Vec<Task>,
    tried: u64,
    work: Work,
    judging: Work,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The candidates that have been run.
    pub tried: u64,
    /// The share of its work that is done, from 0 to 100. Most searches end early.
    pub percent: u8,
    /// Whether there is a repair by now.
    pub has_repair: bool,
}

impl Search {
    /// Prepares to mend the program that the examples were started with. `holes` are those of [`Typed`](super::Typed).
    pub fn new(examples: Examples, holes: &[Hole], options: Options) -> Self {
        let typed = examples.program();
        let tested = examples.test(&typed, &[], options.max_steps.map(|steps| steps.max(examples.max_steps())));
        let longest = match &tested {
            Ok(longest) => *longest,
            Err(failing) => failing.longest_passed.max(failing.steps.unwrap_or(0).min(LONG_FAILURE)),
        };
        let usual_budget = longest.saturating_mul(4).max(LEAST_BUDGET).min(examples.max_steps());
        let failing = tested.err();
        let failing_exchange = failing.as_ref().map_or(0, |failing| failing.passed);
        let is_sound = failing.is_none() && holes.is_empty();
        let mut search = Self {
            suspects: Suspects::new(&examples, holes, options.only, failing_exchange),
            first_budget: options.max_steps.unwrap_or(usual_budget),
            largest_budget: options.max_steps.unwrap_or(examples.max_steps()),
            examples,
            failing,
            typed,
            holes: holes.to_vec(),
            frontier: Frontier::default(),
            queue: VecDeque::new(),
            round: 0,
            jobs: Vec::new(),
            tried: 0,
            phase: Phase::AsTyped,
            work: 0,
            judging: 0,
            last_candidate_at: MOST_WORK,
            last_run_at: None,
        };
        if !is_sound {
            search.queue.push_back(Task::Judge(Picks::default(), search.first_budget));
            search.start_round();
        }
        search
    }

    /// The jobs that are due, in any order. When they are recorded there may be more; when there are none, it is done.
    pub fn jobs(&self) -> Vec<Job> {
        let open = (0..self.jobs.len()).filter(|&number| self.jobs[number].1.is_none());
        open.map(|number| Job { round: self.round, number }).collect()
    }

    /// Does a job. Any number of threads may do so at once.
    pub fn run(&self, job: &Job) -> Findings {
        let mut findings =
            Findings { job: *job, candidates: Vec::new(), undone: Vec::new(), tried: 0, work: 0, judging: 0 };
        let tasks = self.jobs.get(job.number).filter(|_| job.round == self.round).map_or(&[][..], |(tasks, _)| tasks);
        for task in tasks.iter().cloned() {
            match task {
                _ if findings.work > JOB_WORK => findings.undone.push(task),
                Task::Judge(picks, budget) => self.judge(picks, budget, &mut findings),
                Task::Extend(number, depth, mut suspects) => {
                    self.extend(number, depth, &mut suspects, &mut findings);
                    findings.undone.extend((!suspects.is_empty()).then_some(Task::Extend(number, depth, suspects)));
                }
                Task::Prefer(number, suspects) => {
                    let mut rest = suspects.into_iter();
                    self.extend(number, Depth::Quick, &mut rest, &mut findings);
                    findings.undone.extend((rest.len() > 0).then(|| Task::Prefer(number, rest.collect())));
                }
            }
        }
        findings
    }

    /// Takes what came of a job. One of an earlier round is ignored.
    pub fn record(&mut self, findings: Findings) {
        let Job { round, number } = findings.job;
        let Some((_, slot)) = self.jobs.get_mut(number).filter(|_| round == self.round) else { return };
        *slot = Some(findings);
        if self.jobs.iter().all(|(_, findings)| findings.is_some()) {
            self.end_round();
            self.start_round();
        }
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        let percent = (100 * self.work / MOST_WORK).min(100) as u8;
        Progress { tried: self.tried, percent, has_repair: self.frontier.best.is_some() }
    }

    fn end_round(&mut self) {
        let best_before = self.frontier.best;
        let mut undone = Vec::new();
        for findings in std::mem::take(&mut self.jobs).into_iter().filter_map(|(_, findings)| findings) {
            findings.candidates.into_iter().for_each(|candidate| self.frontier.add(candidate));
            undone.extend(findings.undone);
            self.tried += findings.tried;
            self.work += findings.work;
            self.judging += findings.judging;
        }
        undone.into_iter().rev().for_each(|task| self.queue.push_front(task));
        let singles_take_too_long = self.phase == Phase::Singles && self.work >= SINGLES_WORK;
        if singles_take_too_long && let Some(Task::Extend(.., rest)) = self.queue.front() {
            self.frontier.put_off_singles(rest.start);
            self.queue.clear();
        }
        if let Some(cost) = self.frontier.best.filter(|_| self.frontier.best != best_before) {
            let beyond_usual = cost + A_HOLE * self.holes.len() as f32 - USUAL_SLIP;
            let (least, most) = WORK_AFTER_REPAIR.into_inner();
            let more = (least as f32 * (beyond_usual / 2.0).exp2()) as Work;
            self.last_candidate_at = self.work + self.work / 2 + more.clamp(least, most);
            self.last_run_at = None;
        }
    }

    fn start_round(&mut self) {
        self.round += 1;
        let has_nothing_to_mend = self.frontier.candidates.is_empty() && self.queue.is_empty();
        if self.work >= MOST_WORK || has_nothing_to_mend {
            return;
        }
        if self.queue.is_empty() {
            self.plan();
        }
        while self.jobs.len() < JOBS_IN_ROUND && !self.queue.is_empty() {
            let tasks = self.take_job();
            self.jobs.push((tasks, None));
        }
    }

    /// Takes a job's worth of tasks from the queue, and splits one that is too large.
    fn take_job(&mut self) -> Vec<Task> {
        let trial = self.trial_work();
        let mut tasks = Vec::new();
        let mut room = JOB_WORK;
        while room > 0
            && let Some(mut task) = self.queue.pop_front()
        {
            let fitting = ((room / trial) as u32).max(LEAST_TRIALS);
            if let Task::Extend(number, depth, suspects) = &mut task
                && suspects.len() as u32 > fitting
            {
                let middle = suspects.start + fitting;
                self.queue.push_front(Task::Extend(*number, *depth, middle..suspects.end));
                suspects.end = middle;
            }
            room = room.saturating_sub(task.work(trial));
            tasks.push(task);
        }
        tasks
    }

    fn plan(&mut self) {
        self.phase = if self.phase == Phase::AsTyped { Phase::Singles } else { Phase::Combinations };
        if self.phase == Phase::Singles {
            return self.queue.extend(self.frontier.plan_singles(&self.suspects));
        }
        if self.work < self.last_candidate_at {
            let work = LEAST_PLAN.max(self.work / 8);
            let trial = self.trial_work();
            self.queue.extend(self.frontier.plan(&self.suspects, work, trial));
            self.queue.extend(self.frontier.plan_replacements(&self.suspects, self.work / 16, trial));
            self.work += 2 * self.frontier.candidates.len() as Work;
        }
        let longer_runs = if self.queue.is_empty() {
            let most = if self.frontier.best.is_some() { MOST_FINAL_WORK } else { MOST_WORK };
            let last_run_at = *self.last_run_at.get_or_insert(self.work + most.min(self.work + LEAST_FINAL_WORK));
            // Only a part of what is left, so that the likeliest can have a second turn.
            self.frontier.plan_longer_runs(FINAL_MARGIN, self.largest_budget, last_run_at.saturating_sub(self.work) / 4)
        } else {
            let share = (self.work / LONGER_RUNS_SHARE).saturating_sub(self.judging);
            self.frontier.plan_longer_runs(MARGIN, self.largest_budget, share)
        };
        self.queue.extend(longer_runs);
    }

    /// The mean so far.
    fn trial_work(&self) -> Work {
        self.work.checked_div(self.tried).unwrap_or(USUAL_TRIAL).max(1)
    }

    /// No job takes much more than its share of the work that is left.
    fn limits(&self, budget: u64, least_right: u32) -> Limits {
        Limits {
            budget,
            least_right,
            most_work: (MOST_WORK - self.work.min(MOST_WORK)) / self.jobs.len() as Work + 2 * JOB_WORK,
        }
    }

    fn trace(&self, picks: &Picks, limits: Limits, work: &mut Work) -> Option<Trace<'_>> {
        let edits = self.suspects.edits(picks);
        Trace::new(&self.examples, self.typed.codes(), edits, self.suspects.doubted.clone(), limits, work)
    }

    /// Runs a candidate from the start.
    fn judge(&self, picks: Picks, budget: u64, findings: &mut Findings) {
        let work_before = findings.work;
        let edits = self.suspects.edits(&picks);
        let grade = grade_of(&self.examples, self.typed.codes(), &edits, self.limits(budget, 0), &mut findings.work);
        findings.judging += findings.work - work_before;
        // One that does not fit the calculator gets nothing right.
        let grade = grade.unwrap_or_default();
        findings.candidates.push(Candidate::new(picks, &self.suspects, grade, budget, 0.0));
    }

    /// Tries each of some suspects on top of a candidate, and leaves those for which the job has no more work.
    fn extend(&self, number: usize, depth: Depth, suspects: &mut dyn Iterator<Item = u32>, findings: &mut Findings) {
        let parent = &self.frontier.candidates[number];
        let before = parent.grade;
        let edits = self.suspects.edits(&parent.picks);
        let budget = self.first_budget.max(2 * before.longest).min(self.largest_budget);
        let least_right = if depth == Depth::Full { before.right } else { before.right + 1 };
        let limits = self.limits(budget, least_right);
        let work_before = findings.work;
        let Some(trace) = self.trace(&parent.picks, limits, &mut findings.work) else {
            return suspects.for_each(drop);
        };
        // A trace that took much work gets more trials, since the next job would have to make it again.
        let enough = JOB_WORK.max(8 * (findings.work - work_before)) + findings.work;
        for pick in suspects {
            let suspect = &self.suspects.all[pick as usize];
            findings.work += 1;
            if self.frontier.is_for_other_pass(number, depth, pick, suspect.edit) {
                continue;
            }
            let is_free = !edits.iter().any(|edit| edit.overlaps(suspect.edit));
            let could_help = || !before.passes && trace.can_notice(suspect.edit);
            if !(is_free && (suspect.fills_hole || could_help())) {
                continue;
            }
            let picks = parent.picks.with(pick);
            if self.frontier.is_duplicate(number, depth, &picks) {
                continue;
            }
            // A hole that no example reaches is still to be filled.
            let unnoticed = || (!trace.can_notice(suspect.edit) && before.passes).then_some(before);
            let Some(grade) = trace.try_edit(suspect.edit, limits, &mut findings.work).or_else(unnoticed) else {
                continue;
            };
            findings.tried += 1;
            if let Some((grade, doubt)) = worth_keeping(parent, depth, grade) {
                findings.candidates.push(Candidate::new(picks, &self.suspects, grade, budget, doubt));
            }
            if findings.work > enough.min(limits.most_work) {
                return;
            }
        }
    }
}

/// The grade to keep for an edit on top of a candidate, and what speaks against that edit.
fn worth_keeping(parent: &Candidate, depth: Depth, grade: Grade) -> Option<(Grade, f32)> {
    let before = parent.grade;
    if grade.passes {
        return Some((grade, 0.0));
    }
    let deserves_longer_run = depth == Depth::Full || parent.promise <= PROMISING;
    if grade.is_unfinished && deserves_longer_run {
        // It has got nothing wrong yet.
        return Some((Grade { score: grade.score.max(before.score), ..grade }, SETBACK));
    }
    let doubt = match depth {
        _ if grade.right > before.right && grade.score > before.score => 0.0,
        Depth::Quick | Depth::FirstPass => return None,
        Depth::Full if grade.right < before.right => EARLIER_FAULT,
        Depth::Full if grade.first_digest == before.first_digest && grade.score <= before.score => NO_EFFECT,
        Depth::Full if grade.score < before.score => SETBACK,
        Depth::Full => 0.0,
    };
    Some((grade, doubt))
}
