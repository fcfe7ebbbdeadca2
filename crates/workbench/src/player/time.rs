//! What happens as time passes: programs run at their pace, and pauses end.

use std::time::Duration;

use hp67_compiler::Stroke;
use hp67_machine::{Activity, Calculator, DataCard, Instruction, Readout, RealTime};

use super::review::Review;
use super::watcher::{Goal, News};
use super::{Message, Pace, Player, State};
use crate::session::keys::is_numeral;

/// The steps between two looks at the clock at full speed.
const SLICE: u64 = 100_000;
/// A late step is made up for, so that small delays do not add up. A longer delay is a halt, and is not.
const CATCHING_UP: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Clock {
    /// When the real machine would be done with the last step.
    pub step_ends: Option<Duration>,
    pub pause_ends: Option<Duration>,
    pub review: Option<Review>,
    /// An input has cut a review short, and the run goes on without any more of them.
    pub skips_reviews: bool,
}

/// What came of a [`Player::tick`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Tick {
    /// How long until the next is due. `None` if nothing will happen before the next action.
    pub wait: Option<Duration>,
    /// Something to tell the user.
    pub message: Option<Message>,
    /// The cards that `WDATA` has written, for the front end to keep.
    pub written: Vec<DataCard>,
}

impl Player {
    /// Does a little of what is due: a key, or at most 100,000 steps. `now` is the time since any fixed moment.
    pub fn tick(&mut self, now: Duration) -> Tick {
        let mut message = None;
        self.skip_review_for_input();
        if let Some(news) = self.take_touch(now) {
            self.take_news(news, now, &mut message);
        }
        let wait = self.advance(now, &mut message);
        let wait = self.due_touch().map(|_| Duration::ZERO).or(wait);
        Tick { wait, message, written: self.debugger.session.take_written() }
    }

    /// At full pace a review is only there to be read, so it gives way to whatever the user does next.
    fn skip_review_for_input(&mut self) {
        if self.has_input_waiting() && self.can_skip_review() {
            self.clock.review = None;
            self.clock.skips_reviews = true;
        }
        self.clock.skips_reviews &= self.state() == State::Busy && self.calculator().activity() == Activity::Running;
    }

    /// Whether the HP-67 [holds a value](Self::is_reviewing), and a key would count all the same. A program that would run
    /// on for long keeps its review, so that a press can still stop it there.
    pub fn can_skip_review(&self) -> bool {
        let is_at_full_pace = self.clock.review.is_some() && self.pace == Pace::Full;
        is_at_full_pace && (self.state() == State::Halted || takes_keys_soon(self.calculator().clone()))
    }

    fn advance(&mut self, now: Duration, message: &mut Option<Message>) -> Option<Duration> {
        if let Some(review) = &mut self.clock.review {
            let left = review.pass(now);
            if review.value().is_some() {
                return left;
            }
            self.clock.review = None;
        }
        if let Some(until) = self.clock.step_ends.filter(|&until| until > now) {
            return Some(until - now);
        }
        if self.calculator().held_key().is_some() && self.calculator().activity() == Activity::Idle {
            return None;
        }
        match self.debugger.state() {
            State::Halted => return None,
            State::Busy => {}
            State::Idle => {
                let strokes = self.next_line()?;
                self.warn_of_joining(&strokes, message);
                self.debugger.begin(strokes);
            }
        }
        let is_paced = self.pace == Pace::Real;
        let budget = self.setup.max_steps.unwrap_or(u64::MAX);
        let left = budget.saturating_sub(self.debugger.budget_used);
        if left == 0 && self.debugger.calculator().activity() == Activity::Running {
            self.debugger.aim_at(Goal::Reached);
            self.debugger.budget_used = 0;
            *message = Some(Message::BudgetUsed(budget));
            return None;
        }
        let news = self.debugger.advance(if is_paced { 1 } else { SLICE.min(left) }, is_paced);
        if news.is_pausing {
            return self.pause(now, message);
        }
        self.clock.pause_ends = None;
        let wait = (!news.awaits_card).then_some(Duration::ZERO);
        self.take_news(news, now, message);
        wait
    }

    /// Starts the time that a key or a step takes.
    fn take_news(&mut self, news: News, now: Duration, message: &mut Option<Message>) {
        *message = news.message.or(message.take());
        let start = self.clock.step_ends.filter(|&due| now.saturating_sub(due) < CATCHING_UP).unwrap_or(now);
        let is_looked_at = self.debugger.log.is_pressed() && !self.clock.skips_reviews;
        match (news.review, self.pace) {
            (Some((by, values)), pace) if pace == Pace::Real || is_looked_at => {
                self.clock.review = Some(Review::new(by, values, start));
            }
            (_, Pace::Real) => self.clock.step_ends = Some(start + news.time.into()),
            (_, Pace::Full) => {}
        }
    }

    fn pause(&mut self, now: Duration, message: &mut Option<Message>) -> Option<Duration> {
        let whole = Duration::from(RealTime::of(Instruction::Pause));
        if let Some(strokes) = self.next_line() {
            if strokes.iter().any(|stroke| !stroke.pauses.is_empty() || stroke.stop.is_some()) {
                *message = Some(Message::BracketsInPause);
            } else {
                self.warn_of_joining(&strokes, message);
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

    /// Return looks as if it ended a number, but it is no key of the calculator.
    fn warn_of_joining(&self, line: &[Stroke], message: &mut Option<Message>) {
        let starts_with_number = line.first().is_some_and(|first| is_numeral(first.input));
        if starts_with_number && self.calculator().is_entering() {
            *message = Some(Message::NumbersJoined);
        }
    }

    /// What the display shows, which may be a value that the HP-67 holds in place of printing it. It does that at the
    /// real pace, and after a physical key.
    pub fn display(&self) -> Readout {
        self.clock.review.as_ref().and_then(Review::value).unwrap_or_else(|| self.calculator().display())
    }
}

/// Whether the program stops or pauses within a slice of steps.
fn takes_keys_soon(mut calculator: Calculator) -> bool {
    let mut left = SLICE;
    while left > 0 && calculator.activity() == Activity::Running {
        left = left.saturating_sub(calculator.run(left, &mut drop));
    }
    matches!(calculator.activity(), Activity::Idle | Activity::Pausing)
}
