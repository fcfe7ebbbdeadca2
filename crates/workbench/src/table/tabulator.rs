//! Running rows.

use std::ops::Range;

use hp67_compiler::{Diagnostic, Stroke};
use hp67_machine::{Event, Number};

use super::incidents::{Incident, Incidents};
use super::plan::Table;
use super::quantity::{Quantity, TableCell};
use super::rows::Rows;
use crate::session::MOST_LINES;
use crate::{Interruption, Notice, Observer, Remarks, Session};

/// The work of one call, in program steps: a few milliseconds. A row and a kept line count as so many steps each.
const SLICE: u64 = 1_000_000;
const ROW_STEPS: u64 = 100;
const LINE_STEPS: u64 = 50;

/// A calculator of its own, on which it works out any rows of a table.
pub struct Tabulator<'t> {
    table: &'t Table,
    session: Session,
    strokes: Vec<Stroke>,
}

impl<'t> Tabulator<'t> {
    /// One for this table.
    pub fn new(table: &'t Table) -> Self {
        Self { table, session: table.start.clone(), strokes: Vec::new() }
    }

    /// Runs the first of these rows, and as many more as take a few milliseconds.
    ///
    /// It fails only if the keys of the first cannot be pressed. Any other such row is left for the next call.
    pub fn run(&mut self, wanted: Range<u64>) -> Result<Rows, Remarks> {
        let (table, mut rows, mut work) = (self.table, Rows::default(), 0);
        let kept = |quantity| table.quantities.contains(&quantity).then(Vec::new);
        for row in wanted.start..wanted.end.min(table.row_count()) {
            let start = rows.values.len();
            rows.values.extend(table.inputs.values_in(row));
            let (tape, shown) = (kept(Quantity::Tape), kept(Quantity::Shown));
            let mut output =
                RowOutput { row, tape, shown, incidents: &mut rows.incidents, had_error: false, work: ROW_STEPS };
            let failure = match self.press(&rows.values[start..], &mut output) {
                Ok(failure) => failure,
                Err(error) if rows.had_error.is_empty() => {
                    return Err(Remarks::new(table.inputs.describe(row), [error]));
                }
                Err(_) => {
                    rows.values.truncate(start);
                    break;
                }
            };
            let calculator = self.session.calculator();
            rows.cells.extend(table.quantities.iter().map(|quantity| match (&failure, quantity) {
                (Some(failure), _) => failure.clone(),
                (None, Quantity::Register(location)) => TableCell::Number(calculator.get(*location)),
                (None, Quantity::Display) => TableCell::Display(calculator.display()),
                (None, Quantity::Tape) => lines_cell(output.tape.take()),
                (None, Quantity::Shown) => lines_cell(output.shown.take()),
            }));
            rows.had_error.push(output.had_error);
            work += output.work.min(SLICE);
            if work >= SLICE {
                break;
            }
        }
        Ok(rows)
    }

    /// Presses a row's keys, and returns the failure that is its result, if any.
    fn press(&mut self, values: &[Number], output: &mut RowOutput) -> Result<Option<TableCell>, Diagnostic> {
        self.session.return_to(&self.table.start);
        for line in &self.table.lines {
            match self.session.press_strokes(line.strokes_for(values, &mut self.strokes)?, output) {
                Ok(steps) => output.work += steps,
                Err(why @ Interruption::OutOfSteps { budget, .. }) => {
                    output.work += budget;
                    output.incidents.record(Incident::Interruption(why), output.row);
                    return Ok(Some(TableCell::OutOfSteps));
                }
                Err(why) => return Err(Diagnostic::error(why.to_string())),
            }
        }
        Ok(self.session.calculator().error().map(|_| TableCell::Error))
    }
}

fn lines_cell(lines: Option<Vec<String>>) -> TableCell {
    match lines.unwrap_or_default() {
        lines if lines.len() > MOST_LINES => TableCell::TooLong,
        lines => TableCell::Lines(lines.into()),
    }
}

/// What one row puts out. The lines that are not shown are not kept.
struct RowOutput<'r> {
    row: u64,
    tape: Option<Vec<String>>,
    shown: Option<Vec<String>>,
    incidents: &'r mut Incidents,
    had_error: bool,
    work: u64,
}

impl Observer for RowOutput<'_> {
    fn event(&mut self, event: Event) {
        let (lines, line) = match (event, &mut self.tape, &mut self.shown) {
            (Event::Printed(line), Some(tape), _) => (tape, line),
            (Event::Shown { readout, .. }, _, Some(shown)) => (shown, readout.trimmed().into()),
            _ => return,
        };
        if lines.len() <= MOST_LINES {
            lines.push(line);
            self.work += LINE_STEPS;
        }
    }

    fn follows_inputs(&self) -> bool {
        false
    }

    fn notice(&mut self, notice: Notice) {
        self.had_error |= matches!(notice, Notice::Error { .. });
        self.incidents.record(Incident::Notice(notice), self.row);
    }
}
