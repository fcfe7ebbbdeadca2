//! What happens as time passes: programs run at their pace, and pauses end.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hp67_machine::{Activity, Instruction, Readout, RealTime};

use super::App;
use crate::arguments::Pace;
use crate::failure::Show;
use crate::play::debugger::{Goal, State};
use crate::session::WDATA_CANCELLED;

/// The steps between two looks at the clock at full speed.
const SLICE: u64 = 100_000;
/// How long to wait for typing when nothing else is due.
const LONG: Duration = Duration::from_secs(60);
/// A late step is made up for, so that small delays do not add up. A longer delay is a halt, and is not.
const CATCHING_UP: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Clock {
    /// When the real machine would be done with the last step.
    step_ends: Option<Instant>,
    pause_ends: Option<Instant>,
    /// What the HP-67 shows in place of printing, each until its time.
    held: VecDeque<(Readout, Instant)>,
}

impl App {
    /// Does a little of what is due, and says how long nothing more will be.
    pub fn tick(&mut self, now: Instant) -> Duration {
        self.clock.held.retain(|&(_, until)| until > now);
        if let Some(until) =
            self.clock.held.front().map(|&(_, until)| until).or(self.clock.step_ends).filter(|&until| until > now)
        {
            return until - now;
        }
        match self.debugger.state() {
            State::Halted => return LONG,
            State::Busy => {}
            State::Idle => match self.typed_ahead.pop_front() {
                Some(strokes) => self.debugger.begin(strokes),
                None => return LONG,
            },
        }
        let is_paced = self.pace == Pace::Real;
        let left = self.max_steps.saturating_sub(self.debugger.steps);
        if left == 0 && self.debugger.calculator().activity() == Activity::Running {
            self.debugger.aim_at(Goal::Reached);
            self.debugger.steps = 0;
            self.message = format!("The budget of {} steps is used up.", self.max_steps);
            return LONG;
        }
        let news = self.debugger.advance(if is_paced { 1 } else { SLICE.min(left) }, is_paced);
        self.message = news.message.unwrap_or(std::mem::take(&mut self.message));
        self.write_data();
        if news.is_pausing {
            return self.pause(now);
        }
        self.clock.pause_ends = None;
        if is_paced {
            let start = self.clock.step_ends.filter(|&due| now - due < CATCHING_UP).unwrap_or(now);
            let (time, count) = (Duration::from(news.time), news.shown.len() as u32);
            self.clock.held = news.shown.into_iter().zip((1..).map(|n| start + time * n / count.max(1))).collect();
            self.clock.step_ends = Some(start + time);
        }
        Duration::ZERO
    }

    fn pause(&mut self, now: Instant) -> Duration {
        let whole = Duration::from(RealTime::of(Instruction::Pause));
        if let Some(strokes) = self.typed_ahead.pop_front() {
            if strokes.iter().any(|stroke| !stroke.pauses.is_empty()) {
                self.message =
                    "Those keys came during a PAUSE, where brackets mean nothing, and were not pressed.".into();
            } else {
                self.debugger.interject(strokes.iter().map(|stroke| stroke.input));
            }
            return Duration::ZERO;
        }
        // On the calculator each key starts the pause again, but here nothing is pressed before Return.
        if !self.prompt.text().is_empty() || self.shows_help {
            self.clock.pause_ends = None;
            return LONG;
        }
        let rest = self.clock.pause_ends.get_or_insert(now + whole).saturating_duration_since(now);
        if rest.is_zero() {
            self.clock.pause_ends = None;
            self.debugger.end_pause();
        }
        rest
    }

    fn write_data(&mut self) {
        let Some(card) = self.debugger.session.written.take() else { return };
        self.message = match self.write_card.as_ref().map(|output| output.data(*card).write(&self.inputs)) {
            Some(Ok(remark)) => remark.unwrap_or("WDATA wrote the card.".into()),
            Some(Err(why)) => why.brief(),
            None => WDATA_CANCELLED.into(),
        };
    }

    pub fn display(&self) -> Readout {
        self.clock.held.front().map_or_else(|| self.debugger.calculator().display(), |&(readout, _)| readout)
    }
}
