//! The rows of a page's two tables, the examples and the listing, before they have a form.

use hp67_compiler::page::{guarded_lines, key_entry, listed_steps};
use hp67_compiler::{CardFile, Compiled};
use hp67_machine::{Instruction, Location, Model, Number, Register, Step};

use crate::testing::example::published::output_cell;
use crate::testing::example::{Example, Exchange};
use crate::testing::suite::Series;
use crate::transcript::fields;
use crate::{Assignment, Error, Remarks, Session, Setup, Suite};

/// Keys that start on a calculator just switched on, with what they were seen to put out.
#[derive(Clone, Debug)]
pub struct WorkedExample {
    pub model: Model,
    /// The comments above the first keys.
    pub introduction: Vec<String>,
    /// Its setup, as in a transcript.
    pub fields: Vec<String>,
    pub rows: Vec<ExampleRow>,
    /// Those that it inserts.
    pub cards: Vec<CardFile>,
}

/// An example that does not pass, counted from 1, with the reason.
pub type Failing = (usize, Error);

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
    /// Those that pass, and those that do not. Each is replayed as if the failing ones before it were not there.
    pub fn all_of(suite: &Suite, program: &Compiled, cards: Vec<CardFile>) -> (Vec<Self>, Vec<Failing>) {
        let mut comments = suite.comments().iter().peekable();
        let mut comments_above = |line: usize| -> Vec<String> {
            std::iter::from_fn(|| comments.next_if(|(at, _)| *at < line)).map(|(_, text)| one_line(text)).collect()
        };
        let all_series = suite.series(suite.setup().start(Some(program), cards.clone()));
        let (mut worked, mut failing, mut numbers, mut cards) = (Vec::new(), Vec::new(), 1.., cards.into_iter());
        let mut is_last_kept = false;
        for Series { setup, start: mut session, examples } in all_series {
            let first = examples.iter().flat_map(|example| &example.exchanges).next();
            let (introduction, mut rows) = (comments_above(first.map_or(0, |first| first.line)), Vec::new());
            for (example, number) in examples.iter().zip(&mut numbers) {
                let remarks = example.exchanges.iter().map(|exchange| comments_above(exchange.line)).collect();
                match rows_of(suite, example, remarks, session.clone()) {
                    Ok((own, after)) => (rows, session) = ([rows, own].concat(), after),
                    Err(why) => failing.push((number, why)),
                }
            }
            let (fields, cards) = (own_fields(setup, program), cards.by_ref().take(setup.cards.len()).collect());
            is_last_kept = !rows.is_empty();
            worked.extend(is_last_kept.then_some(Self { model: setup.model(), introduction, fields, rows, cards }));
        }
        if let Some(last) = worked.last_mut().filter(|_| is_last_kept) {
            last.rows.extend(comments_above(usize::MAX).into_iter().map(ExampleRow::Remark));
        }
        (worked, failing)
    }
}

/// With the `remarks` above each exchange. It also returns the calculator as the example leaves it.
fn rows_of(
    suite: &Suite,
    example: &Example,
    remarks: Vec<Vec<String>>,
    mut session: Session,
) -> Result<(Vec<ExampleRow>, Session), Error> {
    if let Some(objection) = example.objection() {
        return Err(Remarks::new(suite.name(), [objection]).into());
    }
    let mut rows = Vec::new();
    for (exchange, remarks) in example.exchanges.iter().zip(remarks) {
        rows.extend(remarks.into_iter().map(ExampleRow::Remark));
        rows.extend(replayed(exchange, &mut session)?);
    }
    Ok((rows, session))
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
        /// The name in the step, or that of the constant which it begins.
        name: String,
        comment: String,
        is_label: bool,
    },
}

pub fn listing(program: &Compiled, model: Model) -> Vec<ListingRow> {
    let heading = |lines: &[String]| {
        (!lines.is_empty())
            .then(|| ListingRow::Heading(lines.iter().map(|line| guarded_lines(line).join(" ")).collect()))
    };
    let named = program.origins.named_steps(&program.card.program);
    let mut rows = Vec::new();
    for (step, code) in listed_steps(program) {
        let origin = program.origins.get(step).cloned().unwrap_or_default();
        let named = named.get(&step).filter(|named| !named.is_continuation);
        rows.extend(heading(&origin.heading));
        rows.push(ListingRow::Step {
            step,
            entry: key_entry(code, model),
            key_codes: code.key_codes(model),
            name: named.map(|named| named.declaration.name.clone()).unwrap_or_default(),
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
