//! What is due of a line of keys: the next key when the calculator has stopped, those in brackets during pauses, and a
//! stop by hand.

use std::collections::VecDeque;

use hp67_compiler::{Group, Input, Stop, Stroke};
use hp67_machine::{Calculator, Instruction, Key, Step};
use serde::{Deserialize, Serialize};

use super::cards::BlankCard;
use super::notice::{Notice, Refusal};

/// What has happened since the last input to a calculator at rest.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct SinceKey {
    pub steps: u64,
    pub pauses: u32,
}

impl SinceKey {
    /// The number of the pause that is going on. One that a card's side had held up goes on as the first.
    pub fn pause(&mut self) -> u32 {
        self.pauses = self.pauses.max(1);
        self.pauses
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script<S> {
    strokes: S,
    pub blank_card: BlankCard,
    pressed: usize,
    brackets: Brackets,
    /// The rest of a group. If one of its keys ends the pause, these wait for the next pause or stop.
    waiting: VecDeque<Input>,
    has_dropped_keys: bool,
    has_dropped_stop: bool,
}

/// How far the brackets of the last stroke have been used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Brackets {
    /// The groups that have had all their pauses, and the pauses that the next has had.
    groups: usize,
    repeats: u32,
    /// The number of the last pause that got its group.
    pause: u32,
    has_stopped: bool,
    /// The step from which `R/S` goes on. A stop there waits until the program comes round to it again.
    resumed_at: Option<Step>,
}

impl<S: AsRef<[Stroke]>> Script<S> {
    pub fn new(strokes: S, blank_card: BlankCard) -> Self {
        Self {
            strokes,
            blank_card,
            pressed: 0,
            brackets: Brackets::default(),
            waiting: VecDeque::new(),
            has_dropped_keys: false,
            has_dropped_stop: false,
        }
    }

    /// Adds keys for the pause that is going on.
    pub fn interject(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.waiting.extend(inputs);
    }

    /// Whether there are inputs for a calculator at rest.
    pub fn has_more(&self) -> bool {
        !self.waiting.is_empty() || self.pressed < self.strokes.as_ref().len()
    }

    /// Whether the run is still to be stopped by hand, so that even an endless loop may come to an end.
    pub fn will_stop(&self) -> bool {
        !self.brackets.has_stopped && self.last_pressed().is_some_and(|stroke| stroke.stop.is_some())
    }

    /// The stop that the run is heading for.
    pub(super) fn stop(&self) -> Option<Stop> {
        let stop = self.last_pressed()?.stop.filter(|_| self.will_stop())?;
        let waits_for_pauses = matches!(stop, Stop::At(_)) && !self.groups_left().is_empty();
        (!waits_for_pauses).then_some(stop)
    }

    /// Whether the run is to be stopped now, with the counter here and so many steps after its key. It says so once.
    pub(super) fn take_stop(&mut self, counter: Step, steps: u64) -> bool {
        let is_due = match self.stop() {
            Some(Stop::After(count)) => steps >= count,
            Some(Stop::At(step)) => counter == step && (steps > 0 || self.brackets.resumed_at != Some(step)),
            None => false,
        };
        self.brackets.has_stopped |= is_due;
        is_due
    }

    /// The next input for the pause with this number.
    pub(super) fn next_in_pause(&mut self, pause: u32) -> Option<Input> {
        let is_new = std::mem::replace(&mut self.brackets.pause, pause) != pause;
        if is_new && let Some(Group { inputs, count }) = self.groups_left().first().cloned() {
            self.waiting.extend(inputs);
            self.brackets.repeats = self.brackets.repeats.saturating_add(1);
            if self.brackets.repeats >= count {
                self.brackets.groups += 1;
                self.brackets.repeats = 0;
            }
        }
        self.waiting.pop_front()
    }

    /// The next input for a calculator that has stopped.
    pub(super) fn next_at_rest(&mut self, calculator: &Calculator) -> Result<Option<Input>, Refusal> {
        if let Some(input) = self.waiting.pop_front() {
            self.brackets.pause = 0;
            return Ok(Some(input));
        }
        self.has_dropped_keys |= self.groups_left().iter().any(|group| !group.inputs.is_empty());
        self.has_dropped_stop |= self.will_stop();
        let Some(stroke) = self.strokes.as_ref().get(self.pressed) else { return Ok(None) };
        if stroke.needs_new_number && calculator.is_entering() {
            return Err(Refusal::NumberAfterNumber);
        }
        let resumes = stroke.input == Input::Key(Key::Instruction(Instruction::RunStop));
        self.brackets = Brackets { resumed_at: resumes.then(|| calculator.counter()), ..Brackets::default() };
        self.pressed += 1;
        Ok(Some(stroke.input))
    }

    /// Lets a calculator that has stopped take the digits that are next, if no brackets are in play. Says whether it did.
    pub(super) fn key_in(&mut self, calculator: &mut Calculator) -> bool {
        let is_bare = |stroke: &Stroke| stroke.pauses.is_empty() && stroke.stop.is_none();
        if !self.waiting.is_empty() || !self.last_pressed().is_none_or(is_bare) {
            return false;
        }
        let next = self.strokes.as_ref().iter().skip(self.pressed);
        let count =
            calculator.key_in(next.map_while(|next| next.key().filter(|_| is_bare(next) && !next.needs_new_number)));
        self.pressed += count;
        count > 0
    }

    /// What is to be said of brackets that never had their moment.
    pub(super) fn left_over(&self) -> impl Iterator<Item = Notice> {
        let keys = self.has_dropped_keys.then_some(Notice::KeysLeftOver);
        keys.into_iter().chain(self.has_dropped_stop.then_some(Notice::StopLeftOver))
    }

    fn last_pressed(&self) -> Option<&Stroke> {
        self.strokes.as_ref().get(self.pressed.checked_sub(1)?)
    }

    fn groups_left(&self) -> &[Group] {
        self.last_pressed().and_then(|stroke| stroke.pauses.get(self.brackets.groups..)).unwrap_or_default()
    }
}
