//! Runs lines of keys a little at a time, halts between steps, and goes back.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use hp67_compiler::{Input, Origins, Stroke};
use hp67_machine::{Activity, Calculator, Instruction, Location, Meaning, Mode, PhysicalKey, Program, Step};

use super::Message;
use super::log::{Log, Mark};
use super::watcher::{Goal, News, Watcher};
use crate::session::line::Line;
use crate::session::{Progress, Script};
use crate::{BlankCard, Observer, Session};

/// How many actions can be taken back. An action is a key, or all the steps of one slice of a run.
const MOST_MOMENTS: usize = 5_000;

pub struct Debugger {
    pub session: Session,
    pub log: Log,
    /// The comments of the steps in memory.
    pub origins: Arc<Origins>,
    pub breakpoints: BTreeSet<Step>,
    pub watches: BTreeSet<Location>,
    /// The steps of the current line, and the most that any line has taken.
    pub steps: u64,
    pub most_steps: u64,
    script: Option<Script<Arc<[Stroke]>>>,
    history: VecDeque<Moment>,
    goal: Goal,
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
    origins: Arc<Origins>,
    script: Option<Script<Arc<[Stroke]>>>,
    mark: Mark,
    /// The steps that the action executed.
    steps: u64,
}

impl Debugger {
    pub fn new(session: Session, origins: Origins) -> Self {
        Self {
            session,
            log: Log::default(),
            origins: origins.into(),
            breakpoints: BTreeSet::new(),
            watches: BTreeSet::new(),
            steps: 0,
            most_steps: 0,
            script: None,
            history: VecDeque::new(),
            goal: Goal::End,
        }
    }

    pub fn calculator(&self) -> &Calculator {
        &self.session.calculator
    }

    pub fn state(&self) -> State {
        match (&self.script, self.goal, self.calculator().activity()) {
            (None, ..) => State::Idle,
            (_, Goal::Reached, Activity::Running) => State::Halted,
            _ => State::Busy,
        }
    }

    /// Starts a line of keys. A program that was halted is stopped, as any key stops it.
    pub fn begin(&mut self, strokes: Vec<Stroke>) {
        self.begin_line(strokes, false);
    }

    fn begin_line(&mut self, strokes: Vec<Stroke>, is_pressed: bool) {
        self.stop();
        self.remember();
        self.log.begin(is_pressed);
        let script = Script::new(strokes.into(), if is_pressed { BlankCard::Missing } else { BlankCard::AtHand });
        (self.script, self.goal, self.steps) = (Some(script), Goal::End, 0);
    }

    /// A physical key goes down. One that completes a whole key starts a line, unless it comes during one.
    pub fn key_down(&mut self, key: PhysicalKey) -> News {
        if self.script.is_some() {
            self.remember();
        } else if !matches!(self.calculator().meaning(key), Meaning::Prefix(_)) {
            self.begin_line(Vec::new(), true);
        }
        let before = self.memory();
        let Self { session, log, breakpoints, watches, goal, .. } = self;
        let mut watcher = Watcher::new(log, breakpoints, watches, goal, &session.calculator);
        session.key_down(key, &mut watcher);
        watcher.after_input(&session.calculator);
        let news = watcher.news;
        self.follow_edit(before);
        news
    }

    fn memory(&self) -> (Program, Step) {
        (self.calculator().program().clone(), self.calculator().counter())
    }

    /// Moves the comments with their steps, if the last input has changed the program.
    fn follow_edit(&mut self, (old, was_at): (Program, Step)) {
        let calculator = &self.session.calculator;
        let (old, new, at) = (old.codes(), calculator.program().codes(), calculator.counter());
        if old == new {
            return;
        }
        let (origins, is_editing) = (Arc::make_mut(&mut self.origins), calculator.mode() == Mode::Program);
        if is_editing && at > was_at {
            origins.insert(at);
        } else if is_editing && new.len() + 1 == old.len() {
            origins.delete(was_at);
        } else if at != Step::TOP && old.iter().zip(new).take(at.number()).all(|(old, new)| old == new) {
            // A card was merged.
            origins.truncate(at);
        } else {
            *origins = Origins::default();
        }
    }

    /// Lets `WDATA` write, if it is waiting to.
    pub fn insert_blank_card(&mut self) {
        if self.calculator().activity() == Activity::WritingData {
            self.remember();
            self.session.write_data();
        }
    }

    /// Adds keys for the pause that is going on.
    pub fn interject(&mut self, inputs: impl IntoIterator<Item = Input>) {
        if let Some(script) = &mut self.script {
            script.interject(inputs);
        }
    }

    pub fn aim_at(&mut self, goal: Goal) {
        self.goal = goal;
    }

    /// Stops the program, and drops the rest of the line.
    pub fn stop(&mut self) {
        if self.script.is_none() {
            return;
        }
        self.remember();
        self.script = None;
        self.session.calculator.reset_keyboard();
        if !stop_in_pause(&mut self.session, &mut self.log) {
            self.session.calculator.stop();
            self.log.stop(self.session.calculator.counter());
        }
    }

    /// The log as it would be if a pause that is going on were the last.
    pub fn log_if_stopped(&self) -> Log {
        let mut log = self.log.clone();
        stop_in_pause(&mut self.session.clone(), &mut log);
        log
    }

    /// Presses the next key, or runs at most so many steps.
    pub fn advance(&mut self, max_steps: u64, wants_time: bool) -> News {
        self.remember();
        let before = self.memory();
        let Self { session, log, breakpoints, watches, script: Some(script), goal, .. } = self else {
            return News::default();
        };
        let mut watcher = Watcher::new(log, breakpoints, watches, goal, &session.calculator);
        watcher.wants_time = wants_time;
        let progress = session.advance(script, max_steps, &mut watcher);
        if progress == Ok(Progress::Handled) {
            watcher.after_input(&session.calculator);
        }
        let mut news = watcher.news;
        self.follow_edit(before);
        match progress {
            Ok(Progress::Handled) => {}
            Ok(Progress::Ran(steps)) => {
                self.note_steps(steps);
                self.steps += steps;
                self.most_steps = self.most_steps.max(self.steps);
            }
            Ok(wait @ (Progress::Pausing | Progress::AwaitsCard)) => {
                self.history.pop_back();
                (news.is_pausing, news.awaits_card) = (wait == Progress::Pausing, wait == Progress::AwaitsCard);
            }
            Ok(Progress::Done) | Err(_) => {
                news.message = progress.err().map(Message::Interrupted).or(news.message);
                self.end_line();
            }
        }
        if self.log.cut_if_long() {
            self.history.clear();
        }
        news
    }

    fn end_line(&mut self) {
        // A card or key that is refused during a pause leaves the program running.
        if self.calculator().activity() == Activity::Idle {
            self.log.push(Line::display(&self.session.calculator));
            self.script = None;
        }
    }

    pub fn end_pause(&mut self) {
        self.remember();
        self.session.end_pause(&mut self.log);
        if self.breakpoints.contains(&self.calculator().counter()) {
            self.goal = Goal::Reached;
        }
    }

    /// Goes back to before the last step executed, or to before a line of keys that has executed none.
    pub fn back(&mut self) -> bool {
        let can_go_back = !self.history.is_empty();
        while let Some(moment) = self.history.pop_back() {
            let Moment { session, origins, script, mark, steps } = moment;
            (self.session, self.origins, self.script, self.goal) = (session, origins, script, Goal::Reached);
            self.session.calculator.reset_keyboard();
            self.log.rewind(mark);
            if steps > 1 {
                // Only the last step of a slice can put anything out, so the others are run again unseen.
                self.remember();
                self.note_steps(steps - 1);
                self.session.calculator.run(steps - 1, &mut drop);
            }
            if steps > 0 || self.script.is_none() {
                break;
            }
        }
        can_go_back
    }

    fn note_steps(&mut self, steps: u64) {
        if let Some(moment) = self.history.back_mut() {
            moment.steps = steps;
        }
    }

    fn remember(&mut self) {
        if self.history.len() == MOST_MOMENTS {
            self.history.pop_front();
        }
        let (session, origins, script) = (self.session.clone(), self.origins.clone(), self.script.clone());
        self.history.push_back(Moment { session, origins, script, mark: self.log.mark(), steps: 0 });
    }
}

/// Ends a run in its `PAUSE` in a way that can be replayed, and says whether it could.
fn stop_in_pause(session: &mut Session, log: &mut Log) -> bool {
    if session.calculator.activity() != Activity::Pausing {
        return false;
    }
    // A `PAUSE` that was keyed or stepped only has to run out, and `R/S` would start the program.
    let mut waited = session.calculator.clone();
    waited.end_pause(&mut drop);
    if waited.activity() != Activity::Idle {
        let run_stop = Instruction::RunStop.into();
        log.input(Input::Key(run_stop), &session.calculator);
        session.calculator.press(run_stop, &mut |event| log.event(event));
    } else {
        session.end_pause(log);
    }
    let has_stopped = session.calculator.activity() == Activity::Idle;
    if has_stopped {
        log.push(Line::display(&session.calculator));
    }
    has_stopped
}
