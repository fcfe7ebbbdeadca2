//! How much of its examples a run gets right, line by line as it comes. A search needs more than the first mismatch.

use std::hash::{DefaultHasher, Hash, Hasher};

use hp67_machine::{Calculator, Event};

use super::{Exchange, Expected, Replay};
use crate::session::line::Line;

/// The points for a right number, besides two for each of its digits.
const RIGHT_NUMBER: u32 = 6;
/// How many expected lines a run may leave out and still be followed.
const MOST_LEFT_OUT: usize = 2;

/// The marks of a run so far. It has no fault exactly where [`Exchange::compare`] finds none.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// How many things came right before the first fault.
    pub right: u32,
    pub has_fault: bool,
    /// Grows with every line that is right or nearly so, after a fault too.
    pub score: u32,
    /// The same for two runs that go wrong in the same way.
    pub digest: u64,
    /// The line of this exchange that is due.
    due: usize,
    /// What has been shown, for a page's figures, which can only be judged together.
    shown: Vec<Event>,
}

impl Marks {
    pub fn see(&mut self, exchange: &Exchange, event: Event) {
        match &exchange.expected {
            Expected::Figures(figures) => self.shown.extend((!figures.is_empty()).then_some(event)),
            Expected::Lines(lines) if lines.is_empty() || exchange.has_only_registers() => {}
            Expected::Lines(lines) => Line::of(event).iter().for_each(|found| self.see_line(lines, found)),
        }
    }

    /// Ends an exchange whose keys have all been pressed.
    pub fn close(&mut self, exchange: &Exchange, calculator: &Calculator) {
        let due = std::mem::take(&mut self.due);
        match &exchange.expected {
            _ if exchange.expectations() == 0 => {}
            Expected::Lines(lines) => {
                let left_out = lines[due..].iter().take_while(|(_, line)| line.is_passing()).count();
                let (expected, found) = (&lines[due + left_out..], exchange.closing_lines(calculator));
                if left_out > 0 || expected.len() != found.len() {
                    self.fault(left_out);
                }
                expected.iter().zip(&found).for_each(|((_, expected), found)| self.mark(expected, found));
            }
            Expected::Figures(figures) => {
                let mismatch = exchange.compare(&Replay::of(std::mem::take(&mut self.shown)), calculator);
                let matched = mismatch.as_ref().map_or(figures.len(), |mismatch| mismatch.matched);
                figures[..matched].iter().for_each(|(_, figure)| self.credit(worth(&figure.to_string())));
                mismatch.into_iter().for_each(|mismatch| self.fault(mismatch.found));
            }
        }
        self.credit(0);
    }

    /// Ends an exchange that was interrupted.
    pub fn break_off(&mut self) {
        self.fault(self.due);
        self.due = 0;
        self.shown.clear();
    }

    /// Keeps in step with the expected lines where some are missing or extra.
    fn see_line(&mut self, lines: &[(usize, Line)], found: &Line) {
        let due = || lines[self.due..].iter().map(|(_, line)| line).take_while(|line| line.is_passing());
        let left_out = match found.figure() {
            "" => due().take(1).position(|line| line.matches(found)),
            _ => (due().take(1 + MOST_LEFT_OUT).position(|line| line.matches(found)))
                .or_else(|| due().position(|line| !line.figure().is_empty())),
        };
        let Some(left_out) = left_out else {
            self.score = self.score.saturating_sub(1);
            return self.fault(found);
        };
        if left_out > 0 {
            self.fault(left_out);
        }
        self.mark(&lines[self.due + left_out].1, found);
        self.due += left_out + 1;
    }

    fn mark(&mut self, expected: &Line, found: &Line) {
        if expected.matches(found) {
            return self.credit(worth(expected.figure()));
        }
        self.score += nearness(expected.figure(), found.figure());
        self.fault(found);
    }

    fn credit(&mut self, points: u32) {
        self.right += u32::from(!self.has_fault);
        self.score = self.score.saturating_add(points);
    }

    fn fault(&mut self, what: impl Hash) {
        let mut hasher = DefaultHasher::new();
        (self.digest, what).hash(&mut hasher);
        (self.has_fault, self.digest) = (true, hasher.finish());
    }
}

/// A long number is seldom right by chance.
fn worth(figure: &str) -> u32 {
    let digits = figure.trim_matches(['0', '.', '-']).bytes().filter(u8::is_ascii_digit).count();
    if figure.is_empty() { 1 } else { RIGHT_NUMBER + 2 * digits as u32 }
}

/// A point for being a number, one for its size, and one for each digit that is right from either end.
fn nearness(expected: &str, found: &str) -> u32 {
    let [expected, found] = [expected, found].map(|figure| figure.trim_start_matches('-').as_bytes());
    let is_same = |(one, other): &(&u8, &u8)| one == other;
    let is_telling = |(digit, _): &(&u8, &u8)| matches!(digit, b'1'..=b'9');
    let is_same_size = expected.iter().position(|&c| c == b'.') == found.iter().position(|&c| c == b'.');
    let leading = expected.iter().zip(found).take_while(is_same).filter(is_telling).count();
    let trailing = expected.iter().rev().zip(found.iter().rev()).take_while(is_same).filter(is_telling).count();
    (usize::from(found.contains(&b'.')) + if is_same_size { 1 + leading + trailing } else { trailing }) as u32
}

impl Replay<'_> {
    fn of(events: Vec<Event>) -> Self {
        Self { most_events: events.len(), events, on_step: None, notices: Vec::new(), steps: 0, interruption: None }
    }
}
