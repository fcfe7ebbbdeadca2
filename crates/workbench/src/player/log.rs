//! What has been pressed and put out, from which come the paper, the list of keys and the saved transcript.

use hp67_compiler::{Group, Input, Stop, Stroke};
use hp67_machine::{Calculator, Event, Key, Model, Step};
use serde::{Deserialize, Serialize};

use super::figures::Figures;
use super::paper::Paper;
use crate::session::keys::{is_numeral, spell_strokes};
use crate::session::line::Line;
use crate::session::{Given, MOST_LINES};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Log {
    pub records: Vec<Record>,
    pub paper: Paper,
    #[serde(skip)]
    pub figures: Figures,
    /// How many lines the records hold.
    #[serde(skip)]
    lines: usize,
    /// How many of the first records have lost output, so that an endless printing loop needs only so much memory.
    cut: usize,
}

/// One line of keys, with what it put out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    given: Vec<Given>,
    /// It was begun by a physical key.
    is_pressed: bool,
    /// The tape and shown values, and the display if the keys have come to their end.
    pub lines: Vec<Line>,
    /// The step at which the program was stopped by hand.
    pub stopped_at: Option<Step>,
}

/// A point in the log to go back to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    records: usize,
    given: usize,
    lines: usize,
    stopped_at: Option<Step>,
    paper: u64,
}

impl Log {
    pub fn begin(&mut self, is_pressed: bool) {
        self.records.push(Record { is_pressed, ..Record::default() });
    }

    /// Whether the last line was begun by a physical key.
    pub fn is_pressed(&self) -> bool {
        self.records.last().is_some_and(|record| record.is_pressed)
    }

    pub fn give(&mut self, given: Given, calculator: &Calculator) {
        if matches!(given, Given::AtRest(Input::Key(Key::User(_)))) {
            self.figures.clear();
        }
        if let Some(record) = self.records.last_mut() {
            record.given.push(given);
            record.stopped_at = matches!(given, Given::Stop(_)).then(|| calculator.counter());
        }
    }

    /// The HP-67 has no tape, so its paper has what it showed in passing.
    pub fn put_out(&mut self, event: Event, model: Model) {
        let Some(line) = Line::of(event) else { return };
        if let (Line::Tape(text), _) | (Line::Shown(text), Model::Hp67) = (&line, model) {
            self.paper.print(text.clone());
        }
        self.push(line);
    }

    pub fn end_line(&mut self, calculator: &Calculator) {
        self.push(Line::display(calculator));
    }

    fn push(&mut self, line: Line) {
        if let Some(record) = self.records.last_mut() {
            record.lines.push(line);
            self.lines += 1;
        }
    }

    /// The records from this one on, unless some of their output is forgotten.
    pub fn since(&self, record: usize) -> Option<&[Record]> {
        self.records.get(record..).filter(|_| record >= self.cut)
    }

    /// Forgets the older half of a log that is too long. If so, no earlier mark is valid.
    pub fn cut_if_long(&mut self) -> bool {
        let is_long = self.lines > MOST_LINES;
        if is_long {
            self.keep_last(MOST_LINES / 2);
        }
        is_long
    }

    /// Forgets all but so many lines of output.
    pub fn keep_last(&mut self, count: usize) {
        self.count_lines();
        for (index, record) in self.records.iter_mut().enumerate() {
            if self.lines <= count {
                break;
            }
            self.lines -= record.lines.drain(..record.lines.len().min(self.lines - count)).count();
            self.cut = self.cut.max(index + 1);
        }
    }

    /// Drops the records that have lost output, except the last of all, and says how many.
    pub fn drop_cut_records(&mut self) -> usize {
        let count = self.cut.min(self.records.len().saturating_sub(1));
        self.records.drain(..count);
        self.cut -= count;
        self.count_lines();
        count
    }

    pub fn count_lines(&mut self) {
        self.lines = self.records.iter().map(|record| record.lines.len()).sum();
    }

    pub fn mark(&self) -> Mark {
        let last = self.records.last();
        Mark {
            records: self.records.len(),
            given: last.map_or(0, |record| record.given.len()),
            lines: last.map_or(0, |record| record.lines.len()),
            stopped_at: last.and_then(|record| record.stopped_at),
            paper: self.paper.printed(),
        }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.records.truncate(mark.records);
        if let Some(record) = self.records.last_mut() {
            record.given.truncate(mark.given);
            record.lines.truncate(mark.lines);
            record.stopped_at = mark.stopped_at;
        }
        self.paper.rewind(mark.paper);
        self.figures.clear();
        self.count_lines();
    }
}

impl Record {
    /// The keys as a transcript has them, with those of the pauses and any stop by hand in brackets.
    pub fn keys(&self) -> String {
        spell_strokes(&self.strokes())
    }

    pub(super) fn has_keys(&self) -> bool {
        !self.given.is_empty()
    }

    /// Whether a transcript writes it on one line with the next, because it is a press within a number.
    pub(super) fn runs_into(&self, next: &Self) -> bool {
        let is_digit =
            matches!((&self.given[..], &self.lines[..]), (&[Given::AtRest(input)], [_]) if is_numeral(input));
        is_digit && self.is_pressed && next.is_pressed
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let (mut strokes, mut pauses_served) = (Vec::<Stroke>::new(), 0);
        for &given in &self.given {
            match (given, strokes.last_mut()) {
                (Given::AtRest(input), _) | (Given::InPause(_, input), None) => {
                    strokes.push(input.into());
                    pauses_served = 0;
                }
                (Given::InPause(pause, input), Some(Stroke { pauses: groups, .. })) => {
                    let passed = pause.saturating_sub(pauses_served).saturating_sub(1);
                    groups.extend((passed > 0).then(|| Group { inputs: Vec::new(), count: passed }));
                    match groups.last_mut().filter(|_| pause == pauses_served) {
                        Some(group) => group.inputs.push(input),
                        None => groups.push(Group { inputs: vec![input], count: 1 }),
                    }
                    pauses_served = pause;
                }
                (Given::Stop(steps), Some(stroke)) => stroke.stop = Some(Stop::After(steps)),
                (Given::Stop(_), None) => {}
            }
        }
        strokes
    }
}
