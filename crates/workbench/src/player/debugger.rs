//! Runs lines of keys a little at a time, halts between steps, and goes back.

use std::collections::VecDeque;
use std::sync::Arc;

use hp67_compiler::{Compiled, Input, Stroke};
use hp67_machine::{Activity, Calculator, Meaning, Mode, Model, PhysicalKey, Step};
use serde::{Deserialize, Serialize};

use super::log::{Log, Mark};
use super::message::Message;
use super::recording::{Recording, Start, Starts};
use super::watcher::{Goal, Halts, News, Watcher};
use crate::session::{Answer, BlankCard, Progress, Renumbering, Script, Session, Setup};

/// How many actions can be taken back. An action is a key, or all the steps of one slice of a run.
const MOST_MOMENTS: usize = 5_000;

#[derive(Serialize, Deserialize)]
pub struct Debugger {
    pub session: Session,
    pub log: Log,
    pub halts: Halts,
    /// The steps since the line of keys began, or since it last used up its budget.
    pub budget_used: u64,
    /// The steps of the current line, and the most that any line has taken.
    steps: u64,
    most_steps: u64,
    script: Option<Script<Arc<[Stroke]>>>,
    starts: Starts,
    #[serde(skip)]
    history: VecDeque<Moment>,
}

/// What a player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// Waiting for keys.
    Idle,
    /// Pressing keys, running or pausing.
    Busy,
    /// Between two steps of a running program.
    Halted,
}

/// All that an action changes, as it was before.
struct Moment {
    session: Session,
    script: Option<Script<Arc<[Stroke]>>>,
    starts: Starts,
    mark: Mark,
    steps_before: u64,
    /// The steps that the action executed.
    steps: u64,
}

impl Debugger {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            log: Log::default(),
            halts: Halts::default(),
            budget_used: 0,
            steps: 0,
            most_steps: 0,
            script: None,
            starts: Starts::default(),
            history: VecDeque::new(),
        }
    }

    /// A copy that cannot go back, and has only so many lines of output and of paper.
    pub fn abridged(&self, lines: usize) -> Self {
        let mut copy = self.without_history();
        copy.log.paper.keep_last(lines);
        copy.log.keep_last(lines);
        copy.starts = self.starts.without_records(copy.log.drop_cut_records());
        copy
    }

    fn without_history(&self) -> Self {
        Self {
            session: self.session.clone(),
            log: self.log.clone(),
            halts: self.halts.clone(),
            script: self.script.clone(),
            starts: self.starts.clone(),
            history: VecDeque::new(),
            ..*self
        }
    }

    pub fn calculator(&self) -> &Calculator {
        self.session.calculator()
    }

    pub fn state(&self) -> State {
        match (&self.script, self.halts.goal, self.calculator().activity()) {
            (None, ..) => State::Idle,
            (_, Goal::Reached, Activity::Running) => State::Halted,
            _ => State::Busy,
        }
    }

    /// Starts a line of keys. A program that was halted is stopped, as any key stops it.
    pub fn begin(&mut self, strokes: Vec<Stroke>) {
        self.begin_line(strokes, BlankCard::AtHand);
    }

    /// A physical key brings no blank card.
    fn begin_line(&mut self, strokes: Vec<Stroke>, blank_card: BlankCard) {
        self.stop();
        self.remember();
        self.begin_record(blank_card == BlankCard::Missing);
        self.script = Some(Script::new(strokes.into(), blank_card));
        self.halts.goal = Goal::End;
        self.budget_used = 0;
        self.steps = 0;
    }

    fn begin_record(&mut self, is_pressed: bool) {
        self.starts.note(&self.session, &self.log);
        self.log.begin(is_pressed);
    }

    /// A physical key goes down. One that completes a whole key starts a line, unless it comes during one.
    pub fn key_down(&mut self, key: PhysicalKey) -> News {
        if self.script.is_some() {
            self.remember();
        } else if !matches!(self.calculator().meaning(key), Meaning::Prefix(_)) {
            self.begin_line(Vec::new(), BlankCard::Missing);
        }
        let (_, news) = self.watch(false, |session, _, watcher| {
            session.key_down(key, watcher);
            watcher.after_input(session.calculator());
        });
        news
    }

    /// Does something to the session with a watcher looking on. Breakpoints move with the steps that it edits.
    fn watch<T>(
        &mut self,
        wants_time: bool,
        action: impl FnOnce(&mut Session, &mut Option<Script<Arc<[Stroke]>>>, &mut Watcher) -> T,
    ) -> (T, News) {
        let (old, edits) = (self.calculator().program().clone(), self.session.edits());
        let mut watcher = Watcher::new(&mut self.log, &mut self.halts, self.session.calculator(), wants_time);
        let outcome = action(&mut self.session, &mut self.script, &mut watcher);
        let news = watcher.news;
        if self.session.edits() != edits {
            self.log.figures.clear();
        }
        if self.session.edits() != edits && self.calculator().mode() == Mode::Program {
            self.halts.renumber(&Renumbering::between(old.codes(), self.session.calculator().program().codes()));
        }
        (outcome, news)
    }

    /// Lets `WDATA` write, if it is waiting to.
    pub fn insert_blank_card(&mut self) -> News {
        if self.calculator().activity() != Activity::WritingData {
            return News::default();
        }
        self.remember();
        let refusal = self.session.write_data().err();
        News { message: refusal.map(|why| Message::Interrupted(why.into())), ..News::default() }
    }

    /// Adds keys for the pause that is going on.
    pub fn interject(&mut self, inputs: impl IntoIterator<Item = Input>) {
        if let Some(script) = &mut self.script {
            script.interject(inputs);
        }
    }

    pub fn aim_at(&mut self, goal: Goal) {
        self.halts.goal = goal;
    }

    /// Stops the program, and drops the rest of the line.
    pub fn stop(&mut self) {
        if self.script.is_some() {
            self.remember();
            self.watch(false, |session, _, watcher| session.stop(watcher));
            self.end_line();
        }
    }

    /// Presses the next key, or runs at most so many steps.
    pub fn advance(&mut self, max_steps: u64, wants_time: bool) -> News {
        self.remember();
        self.split_line_after_edit();
        let first_step = self.calculator().counter();
        let (progress, mut news) = self.watch(wants_time, |session, script, watcher| {
            let Some(script) = script else { return Ok(Progress::Done) };
            let progress = session.advance(script, max_steps, watcher);
            if progress == Ok(Progress::Handled) {
                watcher.after_input(session.calculator());
            }
            progress
        });
        match progress {
            Ok(Progress::Handled) => {}
            Ok(Progress::Ran(steps)) => {
                self.count_steps(steps);
                if news.has_output {
                    self.note_figure(first_step, steps, news.has_paused);
                }
            }
            Ok(wait @ (Progress::Pausing | Progress::AwaitsCard)) => {
                self.history.pop_back();
                news.is_pausing = wait == Progress::Pausing;
                news.awaits_card = wait == Progress::AwaitsCard;
            }
            Ok(Progress::Done) | Err(_) => {
                news.message = progress.err().map(Message::Interrupted).or(news.message);
                // A card or key that is refused during a pause leaves the program running.
                if self.calculator().activity() == Activity::Idle {
                    self.end_line();
                }
            }
        }
        if self.log.cut_if_long() {
            self.history.clear();
        }
        news
    }

    /// Only the last step of a slice can put anything out. The counter is past it, unless it is a `PAUSE`.
    fn note_figure(&mut self, first_step: Step, steps: u64, has_paused: bool) {
        let counter = self.calculator().counter();
        let step = match steps {
            1 => first_step,
            _ if has_paused => counter,
            _ => counter.back(1),
        };
        self.log.figures.note(step, &self.session);
    }

    /// The keys that try out an edit get a record of their own, so that they can be a test of the edited program.
    fn split_line_after_edit(&mut self) {
        let calculator = self.session.calculator();
        let is_ready = calculator.activity() == Activity::Idle && calculator.mode() == Mode::Run;
        if is_ready && self.starts.is_behind(&self.session) && self.script.as_ref().is_some_and(Script::has_more) {
            self.log.end_line(calculator);
            self.begin_record(self.log.is_pressed());
        }
    }

    fn end_line(&mut self) {
        self.log.end_line(self.session.calculator());
        self.script = None;
    }

    pub fn end_pause(&mut self) {
        self.remember();
        self.watch(false, |session, _, watcher| session.end_pause(watcher));
        if self.halts.breakpoints.contains(&self.calculator().counter()) {
            self.halts.goal = Goal::Reached;
        }
    }

    /// Says whether the calculator has changed. If so, what came before can neither be taken back nor replayed.
    pub fn replace_program(&mut self, program: Compiled) -> bool {
        let mut replaced = self.session.clone();
        let Some(renumbering) = replaced.replace_program(program) else {
            self.session = replaced;
            self.starts.accept_edits(&self.session);
            return false;
        };
        self.stop();
        self.session = replaced;
        self.halts.renumber(&renumbering);
        self.log.figures.clear();
        self.begin_anew();
        true
    }

    pub fn change_model(&mut self, model: Model) {
        self.session.change_model(model);
        self.begin_anew();
    }

    /// Takes a calculator that has just been switched on. Only the paper and the list of keys stay.
    pub fn restart(&mut self, session: Session) {
        self.stop();
        self.log.figures.clear();
        *self = Self { log: std::mem::take(&mut self.log), ..Self::new(session) };
    }

    fn begin_anew(&mut self) {
        self.history.clear();
        self.starts = Starts::default();
        self.most_steps = 0;
    }

    /// All keys and output for this program, as if any run were stopped now. `None` if some of that is forgotten.
    pub fn recording(&self, setup: &Setup, program: &Compiled) -> Option<Recording> {
        let mut stopped = self.without_history();
        stopped.stop();
        let Self { session, log, starts, most_steps, .. } = &stopped;
        let start = starts.loaded.clone().unwrap_or_else(|| Start::of(session, log).into());
        let mut recording = Recording::new(&start, log.since(start.record)?, session, setup, program);
        recording.setup.max_steps = Some(setup.budget().max(*most_steps));
        Some(recording)
    }

    /// Goes back to before the last step executed, or to before a line of keys that has executed none.
    pub fn back(&mut self) -> bool {
        let can_go_back = !self.history.is_empty();
        while let Some(moment) = self.history.pop_back() {
            let Moment { session, script, starts, mark, steps_before, steps } = moment;
            self.session = session;
            self.session.reset_keyboard();
            self.script = script;
            self.starts = starts;
            self.steps = steps_before;
            self.halts.goal = Goal::Reached;
            self.log.rewind(mark);
            if steps > 1 {
                // Only the last step of a slice can put anything out, so the others are run again unseen.
                self.remember();
                self.count_steps(steps - 1);
                self.session.run(steps - 1, None, &mut Answer::default());
            }
            if steps > 0 || self.script.is_none() {
                break;
            }
        }
        can_go_back
    }

    fn count_steps(&mut self, steps: u64) {
        if let Some(moment) = self.history.back_mut() {
            moment.steps = steps;
        }
        self.budget_used = self.budget_used.saturating_add(steps);
        self.steps = self.steps.saturating_add(steps);
        self.most_steps = self.most_steps.max(self.steps);
    }

    fn remember(&mut self) {
        if self.history.len() == MOST_MOMENTS {
            self.history.pop_front();
        }
        self.history.push_back(Moment {
            session: self.session.clone(),
            script: self.script.clone(),
            starts: self.starts.clone(),
            mark: self.log.mark(),
            steps_before: self.steps,
            steps: 0,
        });
    }
}
