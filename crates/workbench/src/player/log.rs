//! What has been pressed and put out, from which come the tape, the list of keys and the saved transcript.

use hp67_compiler::Input;
use hp67_machine::{Activity, Calculator, Event, Instruction, Step};

use crate::session::MOST_LINES;
use crate::session::keys::{is_numeral, spell};
use crate::transcript::{self, Line};
use crate::{Observer, Setup};

#[derive(Clone, Default)]
pub struct Log {
    pub records: Vec<Record>,
    lines: usize,
    /// How many records are of a program that has since been read again.
    outdated: usize,
    /// Old output has been forgotten, so that an endless printing loop needs only so much memory.
    is_cut: bool,
}

/// One line of keys, with what it put out.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Each with the pause, counted from the last key outside one, in which it was given.
    inputs: Vec<(Input, Option<usize>)>,
    pauses: usize,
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
    inputs: usize,
    pauses: usize,
    lines: usize,
    stopped_at: Option<Step>,
}

impl Log {
    pub fn begin(&mut self, is_pressed: bool) {
        self.records.push(Record { is_pressed, ..Record::default() });
    }

    /// Whether the last line was begun by a physical key.
    pub fn is_pressed(&self) -> bool {
        self.records.last().is_some_and(|record| record.is_pressed)
    }

    pub fn push(&mut self, line: Line) {
        self.lines += 1;
        if let Some(record) = self.records.last_mut() {
            record.lines.push(line);
        }
    }

    pub fn stop(&mut self, step: Step) {
        if let Some(record) = self.records.last_mut() {
            record.stopped_at = Some(step);
        }
    }

    /// What follows is another program's.
    pub fn outdate(&mut self) {
        (self.outdated, self.is_cut) = (self.records.len(), false);
    }

    /// Forgets the older half of a log that is too long. If so, no earlier mark is valid.
    pub fn cut_if_long(&mut self) -> bool {
        if self.lines <= MOST_LINES {
            return false;
        }
        for record in &mut self.records {
            self.lines -= record.lines.drain(..record.lines.len().min(self.lines - MOST_LINES / 2)).count();
        }
        self.is_cut = true;
        true
    }

    pub fn mark(&self) -> Mark {
        let of = |Record { inputs, pauses, lines, stopped_at, .. }: &Record| Mark {
            records: self.records.len(),
            inputs: inputs.len(),
            pauses: *pauses,
            lines: lines.len(),
            stopped_at: *stopped_at,
        };
        self.records.last().map(of).unwrap_or_default()
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.records.truncate(mark.records);
        if let Some(record) = self.records.last_mut() {
            record.inputs.truncate(mark.inputs);
            record.lines.truncate(mark.lines);
            (record.pauses, record.stopped_at) = (mark.pauses, mark.stopped_at);
        }
        self.lines = self.records.iter().map(|record| record.lines.len()).sum();
    }

    /// All output, newest first.
    pub fn output(&self) -> impl Iterator<Item = &Line> {
        self.records.iter().rev().flat_map(|record| record.lines.iter().rev())
    }

    /// From a line that never came to its end, which no replay could match, all is written as comments. So is all
    /// from a card that the setup does not name.
    pub fn transcript(&self, setup: &Setup) -> Option<String> {
        if self.is_cut {
            return None;
        }
        let (mut text, mut prefix) = (transcript::header(setup) + "\n", "");
        let mut cards = 0;
        for records in self.records[self.outdated..].chunk_by(|digit, next| digit.is_pressed_digit() && next.is_pressed)
        {
            let inputs: Vec<_> = records.iter().flat_map(|record| &record.inputs).copied().collect();
            let lines = records.last().map_or(&[][..], |record| &record.lines);
            cards += inputs.iter().filter(|(input, _)| *input == Input::Card).count();
            let obstacle = match lines.last() {
                _ if cards > setup.cards.len() => Some("inserted a single side of a card"),
                Some(Line::Display(_)) => None,
                _ => Some("were interrupted"),
            };
            if let ("", Some(obstacle)) = (prefix, obstacle) {
                text += &format!("# The next keys {obstacle}, so nothing from here on can be replayed.\n");
                prefix = "# ";
            }
            text += &format!("{prefix}{}\n", transcript::keys_line(&spell_inputs(&inputs)));
            text.extend(lines.iter().map(|line| format!("{prefix}{line}\n")));
        }
        Some(text)
    }
}

impl Observer for Log {
    fn input(&mut self, input: Input, calculator: &Calculator) {
        let Some(record) = self.records.last_mut() else { return };
        if calculator.activity() != Activity::Pausing {
            record.pauses = 0;
        }
        record.inputs.push((input, record.pauses.checked_sub(1)));
    }

    fn event(&mut self, event: Event) {
        if let (Event::Shown { by: Instruction::Pause, .. }, Some(record)) = (&event, self.records.last_mut()) {
            record.pauses += 1;
        }
        Line::of(event).into_iter().for_each(|line| self.push(line));
    }
}

impl Record {
    /// The keys as a transcript has them, with those of the pauses in brackets.
    pub fn keys(&self) -> String {
        spell_inputs(&self.inputs)
    }

    /// Whether it is one press within a number, which a transcript writes on one line with the keys that follow.
    fn is_pressed_digit(&self) -> bool {
        self.is_pressed
            && matches!((&self.inputs[..], &self.lines[..]), (&[(input, _)], [Line::Display(_)]) if is_numeral(input))
    }
}

fn spell_inputs(inputs: &[(Input, Option<usize>)]) -> String {
    let mut strokes: Vec<(Input, Vec<Vec<Input>>)> = Vec::new();
    for &(input, pause) in inputs {
        match (pause, strokes.last_mut()) {
            (Some(pause), Some((_, groups))) => {
                groups.resize(groups.len().max(pause + 1), Vec::new());
                groups[pause].push(input);
            }
            _ => strokes.push((input, Vec::new())),
        }
    }
    spell(strokes.iter().map(|(input, groups)| {
        (*input, groups.chunk_by(PartialEq::eq).map(|same| (&same[0][..], same.len() as u32)).collect())
    }))
}
