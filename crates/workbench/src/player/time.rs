//! What happens as time passes: programs run at their pace, and pauses end.

use std::collections::VecDeque;
use std::time::Duration;

use hp67_machine::{Activity, DataCard, Instruction, Readout, RealTime};

use super::debugger::Goal;
use super::{Message, Pace, Player, State};

/// The steps between two looks at the clock at full speed.
const SLICE: u64 = 100_000;
/// A late step is made up for, so that small delays do not add up. A longer delay is a halt, and is not.
const CATCHING_UP: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Clock {
    /// When the real machine would be done with the last step.
    step_ends: Option<Duration>,
    pause_ends: Option<Duration>,
    /// What the HP-67 shows in place of printing, each until its time.
    held: VecDeque<(Readout, Duration)>,
}

/// What came of a [`Player::tick`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Tick {
    /// How long until the next is due. `None` if nothing will happen before the next action.
    pub wait: Option<Duration>,
    /// Something to tell the user.
    pub message: Option<Message>,
    /// The card that `WDATA` has written, for the front end to keep.
    pub written: Option<DataCard>,
}

impl Player {
    /// Does a little of what is due: a key, or at most 100,000 steps. `now` is the time since any fixed moment.
    pub fn tick(&mut self, now: Duration) -> Tick {
        let mut message = None;
        let wait = self.advance(now, &mut message);
        Tick { wait, message, written: self.debugger.session.take_written() }
    }

    fn advance(&mut self, now: Duration, message: &mut Option<Message>) -> Option<Duration> {
        self.clock.held.retain(|&(_, until)| until > now);
        if let Some(until) =
            self.clock.held.front().map(|&(_, until)| until).or(self.clock.step_ends).filter(|&until| until > now)
        {
            return Some(until - now);
        }
        match self.debugger.state() {
            State::Halted => return None,
            State::Busy => {}
            State::Idle => self.debugger.begin(self.typed_ahead.pop_front()?),
        }
        let is_paced = self.pace == Pace::Real;
        let budget = self.setup.max_steps.unwrap_or(u64::MAX);
        let left = budget.saturating_sub(self.debugger.steps);
        if left == 0 && self.debugger.calculator().activity() == Activity::Running {
            self.debugger.aim_at(Goal::Reached);
            self.debugger.steps = 0;
            *message = Some(Message::BudgetUsed(budget));
            return None;
        }
        let news = self.debugger.advance(if is_paced { 1 } else { SLICE.min(left) }, is_paced);
        *message = news.message;
        if news.is_pausing {
            return self.pause(now, message);
        }
        self.clock.pause_ends = None;
        if is_paced {
            let start = self.clock.step_ends.filter(|&due| now.saturating_sub(due) < CATCHING_UP).unwrap_or(now);
            let (time, count) = (Duration::from(news.time), news.shown.len() as u32);
            self.clock.held = news.shown.into_iter().zip((1..).map(|n| start + time * n / count.max(1))).collect();
            self.clock.step_ends = Some(start + time);
        }
        Some(Duration::ZERO)
    }

    fn pause(&mut self, now: Duration, message: &mut Option<Message>) -> Option<Duration> {
        let whole = Duration::from(RealTime::of(Instruction::Pause));
        if let Some(strokes) = self.typed_ahead.pop_front() {
            if strokes.iter().any(|stroke| !stroke.pauses.is_empty()) {
                *message = Some(Message::BracketsInPause);
            } else {
                self.debugger.interject(strokes.iter().map(|stroke| stroke.input));
            }
            return Some(Duration::ZERO);
        }
        if self.is_pause_held {
            self.clock.pause_ends = None;
            return None;
        }
        let rest = self.clock.pause_ends.get_or_insert(now + whole).saturating_sub(now);
        if rest.is_zero() {
            self.clock.pause_ends = None;
            self.debugger.end_pause();
        }
        Some(rest)
    }

    /// What the display shows, which at the real pace may be a value that the HP-67 is still holding.
    pub fn display(&self) -> Readout {
        self.clock.held.front().map_or_else(|| self.debugger.calculator().display(), |&(readout, _)| readout)
    }
}
