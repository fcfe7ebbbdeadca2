//! How much of its examples a run gets right. The verdict is that of the one [`Comparison`], but a search also needs to
//! know how near a run comes after its first fault.

use std::hash::{DefaultHasher, Hash, Hasher};

use hp67_machine::{Calculator, Event, Location};

use crate::Notice;
use crate::session::line::Line;
use crate::testing::example::{Comparison, Exchange, Expected};

/// The points for a right number, besides two for each of its digits.
const RIGHT_NUMBER: u32 = 6;
/// How many expected lines a run may leave out and still be followed.
const MOST_LEFT_OUT: usize = 2;

/// The marks of a run so far.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// How many expectations and whole exchanges came right before the first fault.
    pub right: u32,
    pub has_fault: bool,
    /// Grows with every line that is right or nearly so, after a fault too.
    pub score: u32,
    /// The same for two runs that go wrong in the same way.
    pub digest: u64,
    /// The same, up to the end of the first exchange that has a fault.
    pub first_digest: Option<u64>,
    /// Of the exchange that is going on.
    comparison: Comparison,
    /// The line of that exchange that is due, where missing and extra lines are forgiven.
    due: usize,
}

impl Marks {
    pub fn see(&mut self, exchange: &Exchange, event: Event) {
        let matched_before = self.comparison.matched;
        self.comparison.see(exchange, &event);
        // A page's figures are marked together, when their exchange ends.
        let Expected::Lines(lines) = &exchange.expected else { return };
        self.take_verdict(matched_before);
        if self.comparison.is_right() {
            self.credit_lines(lines);
        } else if let Some(found) = Line::of(event) {
            self.mark_passing_line(lines, &found);
        }
    }

    pub fn see_notice(&mut self, exchange: &Exchange, notice: Notice) {
        self.comparison.see_notice(exchange, notice);
    }

    /// Ends an exchange whose keys have all been pressed.
    pub fn close(&mut self, exchange: &Exchange, calculator: &Calculator) {
        let matched_before = self.comparison.matched;
        self.comparison.close(exchange, calculator);
        match &exchange.expected {
            Expected::Lines(lines) => {
                self.take_verdict(matched_before);
                if self.comparison.is_right() {
                    self.credit_lines(lines);
                } else {
                    self.mark_closing_lines(lines, &exchange.closing_lines(calculator));
                }
            }
            Expected::Figures(figures) => {
                self.take_verdict(0);
                for (_, figure) in &figures[..self.comparison.matched] {
                    self.credit(&figure.to_string());
                }
                if let Some(difference) = self.comparison.difference.take() {
                    self.add_to_digest(difference);
                }
            }
        }
        self.right += u32::from(!self.has_fault);
        if self.has_fault && calculator.error().is_some() {
            // One `Error` looks like another.
            self.add_to_digest((calculator.get(Location::X), calculator.get(Location::Y)));
        }
        self.start_exchange();
    }

    /// Ends an exchange that was interrupted.
    pub fn break_off(&mut self) {
        self.has_fault = true;
        self.add_to_digest(self.due);
        self.start_exchange();
    }

    fn start_exchange(&mut self) {
        self.first_digest = self.first_digest.or(self.has_fault.then_some(self.digest));
        self.comparison = Comparison::default();
        self.due = 0;
    }

    fn take_verdict(&mut self, matched_before: usize) {
        if !self.has_fault {
            self.right += (self.comparison.matched - matched_before) as u32;
        }
        self.has_fault |= !self.comparison.is_right();
    }

    /// Credits the lines that the comparison has matched since the last call.
    fn credit_lines(&mut self, lines: &[(usize, Line)]) {
        for (_, line) in &lines[self.due..self.comparison.matched] {
            self.credit(line.figure());
        }
        self.due = self.comparison.matched;
    }

    /// Keeps in step with the expected lines where some are missing or extra.
    fn mark_passing_line(&mut self, lines: &[(usize, Line)], found: &Line) {
        let due = || lines[self.due..].iter().map(|(_, line)| line).take_while(|line| line.is_passing());
        let is_blank = found.figure().is_empty();
        let reach = if is_blank { 1 } else { 1 + MOST_LEFT_OUT };
        let same_line = due().take(reach).position(|line| line.matches(found));
        let next_number = || due().position(|line| !line.figure().is_empty()).filter(|_| !is_blank);
        let Some(left_out) = same_line.or_else(next_number) else {
            self.score = self.score.saturating_sub(1);
            return self.add_to_digest(found);
        };
        if left_out > 0 {
            self.add_to_digest(left_out);
        }
        self.mark_line(&lines[self.due + left_out].1, found);
        self.due += left_out + 1;
    }

    fn mark_closing_lines(&mut self, lines: &[(usize, Line)], found: &[Line]) {
        let left_out = lines[self.due..].iter().take_while(|(_, line)| line.is_passing()).count();
        let expected = &lines[self.due + left_out..];
        if left_out > 0 || expected.len() != found.len() {
            self.add_to_digest(left_out);
        }
        for ((_, expected), found) in expected.iter().zip(found) {
            self.mark_line(expected, found);
        }
    }

    fn mark_line(&mut self, expected: &Line, found: &Line) {
        if expected.matches(found) {
            self.credit(expected.figure());
        } else {
            self.score = self.score.saturating_add(nearness(expected.figure(), found.figure()));
            self.add_to_digest(found);
        }
    }

    fn credit(&mut self, figure: &str) {
        self.score = self.score.saturating_add(worth(figure));
    }

    fn add_to_digest(&mut self, fault: impl Hash) {
        let mut hasher = DefaultHasher::new();
        (self.digest, fault).hash(&mut hasher);
        self.digest = hasher.finish();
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
    let for_number = usize::from(found.contains(&b'.'));
    let for_size_and_start = if is_same_size { 1 + leading } else { 0 };
    (for_number + for_size_and_start + trailing) as u32
}
