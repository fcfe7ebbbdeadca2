//! Holding what an exchange put out against what it expects.

use std::fmt;

use hp67_compiler::text::printable;
use hp67_machine::{Calculator, Event, Instruction, Location, Number, Readout};

use super::figure::Figure;
use super::{Exchange, Expected, Replay};
use crate::session::line::{Line, keys_line};
use crate::{Interruption, Notice};

/// The first thing that is wrong with a line of keys. It prints as a small diff.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// Its line in the file.
    pub line: usize,
    /// The keys, as they are written.
    pub keys: String,
    /// What should have come next, if anything.
    pub expected: Option<String>,
    /// What came, if anything.
    pub found: Option<String>,
    /// Why the keys did not come to their end.
    pub interruption: Option<Interruption>,
    /// Why `Error` came on the display.
    pub reason: Option<Notice>,
    /// How many of the expectations came true before.
    pub(crate) matched: usize,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at line {}, - expected, + found\n  {}", self.line, keys_line(&self.keys))?;
        self.expected.iter().try_for_each(|line| write!(f, "\n- {}", printable(line)))?;
        self.found.iter().try_for_each(|line| write!(f, "\n+ {line}"))?;
        self.reason.iter().try_for_each(|reason| write!(f, "\n{reason}"))?;
        self.interruption.iter().try_for_each(|why| write!(f, "\n{why}"))
    }
}

impl Exchange {
    /// The lines that a transcript should have here.
    pub fn lines_found(&self, replay: &Replay, calculator: &Calculator) -> Vec<Line> {
        let is_whole = replay.interruption.is_none();
        let passing = replay.events.iter().filter(|_| !is_whole || !self.has_only_registers());
        let closing = if is_whole { self.closing_lines(calculator) } else { Vec::new() };
        passing.cloned().filter_map(Line::of).chain(closing).collect()
    }

    /// Such keys are checked by the registers alone.
    pub(super) fn has_only_registers(&self) -> bool {
        let is_register = |(_, line): &(usize, Line)| matches!(line, Line::Register(..));
        matches!(&self.expected, Expected::Lines(lines) if !lines.is_empty() && lines.iter().all(is_register))
    }

    /// The lines for a calculator that has stopped. Of the registers, it names those that are named now.
    pub(super) fn closing_lines(&self, calculator: &Calculator) -> Vec<Line> {
        let Expected::Lines(expected) = &self.expected else { return Vec::new() };
        let named =
            expected.iter().filter_map(|(_, line)| if let Line::Register(name, _) = line { Some(*name) } else { None });
        let mut named: Vec<Location> = named.collect();
        let mut lines = Vec::from_iter((!self.has_only_registers()).then(|| Line::display(calculator)));
        // The whole stack is the mark of `--state`, which leaves out only the registers that are zero.
        if Location::STACK.iter().all(|level| named.contains(level)) {
            let is_new = |location: &Location| !named.contains(location) && calculator.get(*location) != Number::ZERO;
            named.extend(Location::all().filter(is_new).collect::<Vec<_>>());
        }
        lines.extend(named.into_iter().map(|location| Line::register(calculator, location)));
        lines
    }

    pub fn compare(&self, replay: &Replay, calculator: &Calculator) -> Option<Mismatch> {
        let difference = match &self.expected {
            Expected::Lines(lines) if lines.is_empty() => None,
            Expected::Lines(lines) => first_difference(lines, &self.lines_found(replay, calculator)),
            Expected::Figures(figures) => first_wrong_figure(figures, replay, calculator),
        };
        let interrupted = || {
            replay.interruption.is_some().then(|| Difference { matched: self.expectations(), ..Difference::default() })
        };
        let Difference { line, matched, expected, found } = difference.or_else(interrupted)?;
        let reason = replay.notices.iter().copied().find(|notice| matches!(notice, Notice::Error { .. }));
        let (keys, interruption) = (self.keys.text.clone(), replay.interruption);
        Some(Mismatch { line: line.unwrap_or(self.line), keys, matched, expected, found, interruption, reason })
    }
}

#[derive(Default)]
struct Difference {
    line: Option<usize>,
    matched: usize,
    expected: Option<String>,
    found: Option<String>,
}

fn first_difference(expected: &[(usize, Line)], found: &[Line]) -> Option<Difference> {
    let matched = expected.iter().zip(found).take_while(|((_, expected), found)| expected.matches(found)).count();
    let (wanted, found) = (expected.get(matched), found.get(matched));
    (wanted.is_some() || found.is_some()).then(|| Difference {
        line: wanted.or(expected.last()).map(|(line, _)| *line),
        matched,
        expected: wanted.map(|(_, line)| line.to_string()),
        found: found.map(Line::to_string),
    })
}

/// Figures are held against the values shown in passing, in order. A last one without `***` is the final display.
fn first_wrong_figure(figures: &[(usize, Figure)], replay: &Replay, calculator: &Calculator) -> Option<Difference> {
    let mut passing = replay.events.iter().filter_map(|event| match *event {
        Event::Shown { by, value, readout, .. } => Some((by, value, readout)),
        _ => None,
    });
    figures.iter().enumerate().find_map(|(matched, (line, figure))| {
        let is_final = matched + 1 == figures.len() && !figure.is_printed;
        let found = if is_final {
            let value = calculator.error().is_none().then(|| calculator.get(Location::X));
            if replay.interruption.is_none() && figure.matches(value) {
                return None;
            }
            replay.interruption.is_none().then(|| calculator.display().trimmed().to_owned())
        } else {
            // A page need not mention what is only paused on.
            let is_due = |&(by, value, _): &(_, _, Readout)| by != Instruction::Pause || figure.matches(Some(value));
            match passing.find(is_due) {
                Some((_, value, _)) if figure.matches(Some(value)) => return None,
                Some((_, _, readout)) => Some(format!("{} ***", readout.trimmed())),
                None if replay.interruption.is_some() => None,
                None => Some(format!("{} on the display, and nothing printed", calculator.display().trimmed())),
            }
        };
        Some(Difference { line: Some(*line), matched, expected: Some(figure.to_string()), found })
    })
}
