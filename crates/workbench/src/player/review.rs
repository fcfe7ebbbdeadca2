//! The values that the HP-67 holds on the display in place of printing them.

use std::collections::VecDeque;
use std::time::Duration;

use hp67_machine::{Instruction, PhysicalKey, Readout, RealTime};

/// A `PRTX`, `PRSTK` or `PREG` that is going on.
pub(super) struct Review {
    by: Instruction,
    /// The first is on the display.
    values: VecDeque<Readout>,
    each: Duration,
    value_ends: Duration,
    /// The key that keeps the first value there.
    held_by: Option<PhysicalKey>,
}

impl Review {
    pub fn new(by: Instruction, values: Vec<Readout>, start: Duration) -> Self {
        let each = Duration::from(RealTime::of(by)) / values.len().max(1) as u32;
        Self { by, values: values.into(), each, value_ends: start + each, held_by: None }
    }

    /// What the display shows, unless the review is over.
    pub fn value(&self) -> Option<Readout> {
        self.values.front().copied()
    }

    /// Lets time pass, and says how long the value on the display has left, unless a key holds it.
    pub fn pass(&mut self, now: Duration) -> Option<Duration> {
        if self.held_by.is_some() {
            return None;
        }
        while self.value_ends <= now && self.values.pop_front().is_some() {
            self.value_ends += self.each;
        }
        Some(self.value_ends.saturating_sub(now))
    }

    /// A press abandons `PREG`, and holds the value of the other two.
    pub fn key_down(&mut self, key: PhysicalKey) {
        if self.by == Instruction::PrintRegisters {
            self.values.clear();
        } else {
            self.held_by = Some(key);
        }
    }

    pub fn held_by(&self) -> Option<PhysicalKey> {
        self.held_by
    }

    /// The release goes on to the next value.
    pub fn key_up(&mut self, key: PhysicalKey, now: Duration) {
        if self.held_by.take_if(|held| *held == key).is_some() {
            self.values.pop_front();
            self.value_ends = now + self.each;
        }
    }
}
