//! Keys with what they should put out, from a transcript or from a page, and their replay.

mod compare;
mod figure;
mod item;
mod marks;
mod page;
pub mod published;
mod row;

use hp67_compiler::Diagnostic;
use hp67_machine::{Calculator, Event, Step};

pub use self::compare::Mismatch;
use self::figure::Figure;
pub use self::marks::Marks;
pub use self::page::{examples, has_examples};
use crate::session::MOST_LINES;
use crate::session::line::Line;
use crate::{Executed, Interruption, Keys, Notice, Observer, Session, Setup};

/// Exchanges that pass or fail together.
#[derive(Debug, Default)]
pub struct Example {
    /// The line of its heading.
    pub line: usize,
    /// With one, it starts on a calculator just switched on. Without, it goes on from the example before.
    pub own_setup: Option<Setup>,
    pub exchanges: Vec<Exchange>,
    /// The lines of its sentences that have what may be an output.
    pub unchecked: Vec<usize>,
    /// Why it cannot be understood.
    pub fault: Option<Diagnostic>,
}

impl Example {
    /// Why it can never count as passed.
    pub fn objection(&self) -> Option<Diagnostic> {
        let mut from_first_key = self.exchanges.iter().skip_while(|exchange| exchange.keys.is_empty());
        let expects_nothing = from_first_key.all(|exchange| exchange.expectations() == 0);
        let nothing = || {
            Diagnostic::error(format!(
                "the example at line {} expects no output after any key, and so tests nothing",
                self.line
            ))
        };
        self.fault.clone().or_else(|| expects_nothing.then(nothing))
    }
}

/// A line of keys, and what is to come of it.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// Its line in the file.
    pub line: usize,
    pub keys: Keys,
    pub expected: Expected,
}

/// Each item has its line in the file. With none, the keys are only pressed.
#[derive(Clone, Debug)]
pub enum Expected {
    Lines(Vec<(usize, Line)>),
    Figures(Vec<(usize, Figure)>),
}

/// Told of every step executed.
type OnStep<'a> = &'a mut dyn FnMut(Step, &Calculator);

/// What the keys of an exchange put out.
pub struct Replay<'a> {
    events: Vec<Event>,
    most_events: usize,
    on_step: Option<OnStep<'a>>,
    pub notices: Vec<Notice>,
    pub steps: u64,
    pub interruption: Option<Interruption>,
}

impl Observer for Replay<'_> {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    fn notice(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    fn follows_steps(&self) -> bool {
        self.on_step.is_some()
    }

    fn step(&mut self, executed: Executed, calculator: &Calculator) {
        self.on_step.iter_mut().for_each(|on_step| on_step(executed.step, calculator));
    }

    fn has_seen_enough(&self) -> bool {
        self.events.len() > self.most_events
    }
}

impl Exchange {
    pub fn new(line: usize, keys: Keys, expected: Expected) -> Self {
        Self { line, keys, expected }
    }

    pub fn expectations(&self) -> usize {
        match &self.expected {
            Expected::Lines(lines) => lines.len(),
            Expected::Figures(figures) => figures.len(),
        }
    }

    pub fn replay<'a>(&self, session: &mut Session, on_step: Option<OnStep<'a>>) -> Replay<'a> {
        let most_events = MOST_LINES.max(2 * self.expectations());
        let mut replay =
            Replay { events: Vec::new(), most_events, on_step, notices: Vec::new(), steps: 0, interruption: None };
        match session.press_observed(&self.keys, &mut replay) {
            Ok(steps) => replay.steps = steps,
            Err(interruption) => replay.interruption = Some(interruption),
        }
        replay
    }
}
