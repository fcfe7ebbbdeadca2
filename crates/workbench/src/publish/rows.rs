//! The rows of a page's two tables, the examples and the listing, before they have a form.

use hp67_compiler::page::{guarded_lines, key_entry, listed_steps};
use hp67_compiler::{CardFile, Compiled};
use hp67_machine::{Instruction, Location, Model, Number, Register, Step};

use crate::testing::example::Exchange;
use crate::testing::example::published::output_cell;
use crate::testing::suite::Series;
use crate::transcript::fields;
use crate::{Assignment, Error, Session, Setup, Suite};

/// Keys that start on a calculator just switched on, with what they were seen to put out.
#[derive(Clone, Debug)]
pub struct WorkedExample {
    pub model: Model,
    /// The comments above the first keys.
    pub introduction: Vec<String>,
    /// Its setup, as in a transcript.
    pub fields: Vec<String>,
    pub rows: Vec<ExampleRow>,
}

#[derive(Clone, Debug)]
pub enum ExampleRow {
    Remark(String),
    /// The keys and their remark stand beside their first output only.
    Output {
        keys: String,
        output: String,
        place: &'static str,
        remark: String,
    },
}

impl WorkedExample {
    pub fn all_of(suite: &Suite, program: &Compiled, cards: Vec<CardFile>) -> Result<Vec<Self>, Error> {
        suite.check_fitness()?;
        let mut comments = suite.comments().iter().peekable();
        let mut comments_above = |line: usize| -> Vec<String> {
            std::iter::from_fn(|| comments.next_if(|(at, _)| *at < line)).map(|(_, text)| one_line(text)).collect()
        };
        let mut worked: Vec<Self> = Vec::new();
        for Series { setup, start: mut session, examples } in suite.series(suite.setup().start(Some(program), cards)) {
            let mut exchanges = examples.iter().flat_map(|example| &example.exchanges).peekable();
            let introduction = comments_above(exchanges.peek().map_or(0, |first| first.line));
            let mut rows = Vec::new();
            for exchange in exchanges {
                rows.extend(comments_above(exchange.line).into_iter().map(ExampleRow::Remark));
                rows.extend(replayed(exchange, &mut session)?);
            }
            worked.push(Self { model: setup.model(), introduction, fields: own_fields(setup, program), rows });
        }
        if let Some(last) = worked.last_mut() {
            last.rows.extend(comments_above(usize::MAX).into_iter().map(ExampleRow::Remark));
        }
        Ok(worked)
    }
}

/// What the reader has to set up. A listing does not hold the registers that came with an image of the memory.
fn own_fields(setup: &Setup, program: &Compiled) -> Vec<String> {
    let brought = program.registers.iter().flat_map(|registers| Register::ALL.map(|at| (at, registers[at])));
    let brought = brought.filter(|&(_, value)| value != Number::ZERO);
    let set = brought.map(|(at, value)| Assignment { location: Location::Register(at), value });
    let set = set.chain(setup.set.iter().copied()).collect();
    let own = fields(&Setup { program: None, listing: None, set, ..setup.clone() });
    let usual = fields(&Setup::default());
    own.into_iter().filter(|field| field.starts_with("model") || !usual.contains(field)).collect()
}

fn replayed(exchange: &Exchange, session: &mut Session) -> Result<Vec<ExampleRow>, Error> {
    let replay = exchange.replay(session, None);
    if let Some(mismatch) = replay.mismatch {
        return Err(Error::Mismatch(Box::new(mismatch)));
    }
    if exchange.keys.is_empty() {
        return Ok(Vec::new());
    }
    let is_only_pressed = exchange.expectations() == 0;
    let cells =
        if is_only_pressed { vec![(String::new(), "")] } else { replay.lines.iter().map(output_cell).collect() };
    let (keys, remark) = exchange.keys.split_comment();
    let mut first = Some((one_line(keys), one_line(remark)));
    let row = |(output, place)| {
        let (keys, remark) = first.take().unwrap_or_default();
        ExampleRow::Output { keys, output, place, remark }
    };
    Ok(cells.into_iter().map(row).collect())
}

pub enum ListingRow {
    /// Lines of comment.
    Heading(Vec<String>),
    Step {
        step: Step,
        entry: String,
        key_codes: &'static str,
        comment: String,
        is_label: bool,
    },
}

pub fn listing(program: &Compiled, model: Model) -> Vec<ListingRow> {
    let heading = |lines: &[String]| {
        (!lines.is_empty())
            .then(|| ListingRow::Heading(lines.iter().map(|line| guarded_lines(line).join(" ")).collect()))
    };
    let mut rows = Vec::new();
    for (step, code) in listed_steps(program) {
        let origin = program.origins.get(step).cloned().unwrap_or_default();
        rows.extend(heading(&origin.heading));
        rows.push(ListingRow::Step {
            step,
            entry: key_entry(code, model),
            key_codes: code.key_codes(model),
            comment: one_line(&origin.comment),
            is_label: matches!(code.instruction(), Some(Instruction::Label(_))),
        });
    }
    rows.extend(heading(program.origins.closing()));
    rows
}

pub fn one_line(text: &str) -> String {
    let words = guarded_lines(text).join(" ");
    guarded_lines(&words.split_whitespace().collect::<Vec<_>>().join(" ")).concat()
}
