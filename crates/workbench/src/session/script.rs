//! Which key of a line is due: the next one when the calculator has stopped, and those in brackets during pauses.

use std::collections::VecDeque;

use hp67_compiler::{Input, Stroke};
use hp67_machine::{Activity, Calculator, Event, Instruction};

use super::{BlankCard, Interruption, Refusal};

#[derive(Clone, Debug)]
pub struct Script<S> {
    strokes: S,
    pub blank_card: BlankCard,
    pressed: usize,
    /// How many groups of the last stroke pressed have had all their pauses, and how many the next has had.
    groups_used: usize,
    repeats_used: u32,
    /// The rest of a group. If one of its keys ends the pause, these wait for the next pause or stop.
    waiting: VecDeque<Input>,
    pause_is_new: bool,
    dropped_keys: bool,
}

impl<S> Script<S> {
    pub fn new(strokes: S, blank_card: BlankCard) -> Self {
        Self {
            strokes,
            blank_card,
            pressed: 0,
            groups_used: 0,
            repeats_used: 0,
            waiting: VecDeque::new(),
            pause_is_new: false,
            dropped_keys: false,
        }
    }

    /// Every event passes through here, so that a new `PAUSE` can be told from one that goes on.
    pub(crate) fn see(&mut self, event: Event) -> Event {
        self.pause_is_new |= matches!(event, Event::Shown { by: Instruction::Pause, .. });
        event
    }

    /// Adds keys for the pause that is going on.
    pub fn interject(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.waiting.extend(inputs);
    }

    pub fn dropped_keys(&self) -> bool {
        self.dropped_keys
    }
}

impl<S: AsRef<[Stroke]>> Script<S> {
    /// The input for a calculator that is idle or pausing.
    pub(super) fn next(&mut self, calculator: &Calculator) -> Result<Option<Input>, Interruption> {
        let strokes = self.strokes.as_ref();
        let groups = self.pressed.checked_sub(1).map_or(&[][..], |last| &strokes[last].pauses[self.groups_used..]);
        if calculator.activity() == Activity::Pausing {
            if std::mem::take(&mut self.pause_is_new)
                && let Some(group) = groups.first()
            {
                self.waiting.extend(group);
                self.repeats_used += 1;
                if strokes[self.pressed - 1].repeats.get(self.groups_used).is_none_or(|&all| self.repeats_used >= all) {
                    (self.groups_used, self.repeats_used) = (self.groups_used + 1, 0);
                }
            }
            return Ok(self.waiting.pop_front());
        }
        if let Some(input) = self.waiting.pop_front() {
            return Ok(Some(input));
        }
        self.dropped_keys |= groups.iter().any(|group| !group.is_empty());
        let Some(stroke) = strokes.get(self.pressed) else { return Ok(None) };
        if stroke.needs_new_number && calculator.is_entering() {
            return Err(Interruption::Refused(Refusal::NumberAfterNumber));
        }
        (self.pressed, self.groups_used, self.repeats_used) = (self.pressed + 1, 0, 0);
        Ok(Some(stroke.input))
    }
}
