//! Presses the keys of an exchange and compares what comes. Testing, publishing and repair all replay through this.

use hp67_machine::{Calculator, Event};

use super::comparison::{Comparison, Difference};
use super::exchange::{Example, Exchange, Expected};
use super::mismatch::Mismatch;
use crate::session::MOST_LINES;
use crate::session::line::Line;
use crate::testing::coverage::Coverage;
use crate::{Answer, Executed, Interruption, Notice, Observer, Session};

/// What came of an exchange.
pub struct Replay {
    /// The lines that a transcript would have for it.
    pub lines: Vec<Line>,
    pub mismatch: Option<Mismatch>,
    pub notices: Vec<Notice>,
    /// The steps that were executed, unless the keys did not come to their end.
    pub steps: Option<u64>,
}

impl Replay {
    pub fn is_interrupted(&self) -> bool {
        self.steps.is_none()
    }
}

impl Example {
    /// Replays its exchanges in turn, up to any whose keys do not come to their end.
    pub fn replay(&self, session: &mut Session, mut coverage: Option<&mut Coverage>, keeps_lines: bool) -> Vec<Replay> {
        let mut replays: Vec<Replay> = Vec::new();
        for exchange in &self.exchanges {
            if replays.last().is_some_and(Replay::is_interrupted) {
                break;
            }
            let mut replay = exchange.replay(session, coverage.as_deref_mut());
            // Each line of keys may put out 100,000 lines, and only an update needs them.
            if !keeps_lines {
                replay.lines = Vec::new();
            }
            replays.push(replay);
        }
        replays
    }
}

impl Exchange {
    /// Leaves the calculator stopped, and marks the steps that ran in `coverage`.
    pub fn replay(&self, session: &mut Session, coverage: Option<&mut Coverage>) -> Replay {
        let mut recorder = Recorder {
            exchange: self,
            comparison: Comparison::default(),
            lines: Vec::new(),
            events: 0,
            notices: Vec::new(),
            coverage,
        };
        let pressed = session.press_observed(&self.keys, &mut recorder);
        let Recorder { mut comparison, mut lines, notices, .. } = recorder;
        if pressed.is_ok() {
            comparison.close(self, session.calculator());
            if self.has_only_registers() {
                lines.clear();
            }
            lines.extend(self.closing_lines(session.calculator()));
        } else {
            comparison.break_off();
            session.stop(&mut Answer::default());
        }
        let mismatch = self.mismatch(comparison, &notices, pressed.err());
        Replay { lines, mismatch, notices, steps: pressed.ok() }
    }

    fn mismatch(
        &self,
        comparison: Comparison,
        notices: &[Notice],
        interruption: Option<Interruption>,
    ) -> Option<Mismatch> {
        let error = notices.iter().copied().find(|notice| matches!(notice, Notice::Error { .. }));
        let (found, reason) = match comparison.difference? {
            Difference::Line(line) => (Some(line.to_string()), error),
            Difference::Figure(figure) => (Some(figure), error),
            Difference::Nothing => (None, error),
            Difference::KeysLeftOver => (None, Some(Notice::KeysLeftOver)),
        };
        let (line, expected) = match self.expectation(comparison.matched) {
            Some((line, expected)) => (line, Some(expected)),
            None => (self.last_line(), None),
        };
        Some(Mismatch { line, keys: self.keys.text().into(), expected, found, interruption, reason })
    }

    /// One expectation as it is written, with its line in the file.
    fn expectation(&self, index: usize) -> Option<(usize, String)> {
        match &self.expected {
            Expected::Lines(lines) => lines.get(index).map(|(number, line)| (*number, line.to_string())),
            Expected::Figures(figures) => figures.get(index).map(|(number, figure)| (*number, figure.to_string())),
        }
    }

    fn last_line(&self) -> usize {
        let last = self.expectations().checked_sub(1).and_then(|last| self.expectation(last));
        last.map_or(self.line, |(line, _)| line)
    }
}

struct Recorder<'a> {
    exchange: &'a Exchange,
    comparison: Comparison,
    lines: Vec<Line>,
    events: usize,
    notices: Vec<Notice>,
    coverage: Option<&'a mut Coverage>,
}

impl Observer for Recorder<'_> {
    fn event(&mut self, event: Event) {
        self.comparison.see(self.exchange, &event);
        self.lines.extend(Line::of(event));
        self.events += 1;
    }

    fn notice(&mut self, notice: Notice) {
        self.comparison.see_notice(self.exchange, notice);
        self.notices.push(notice);
    }

    fn follows_steps(&self) -> bool {
        self.coverage.is_some()
    }

    fn step(&mut self, executed: Executed, calculator: &Calculator) {
        if let Some(coverage) = &mut self.coverage {
            coverage.mark(executed.step, calculator);
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.events > MOST_LINES.max(2 * self.exchange.expectations())
    }
}
