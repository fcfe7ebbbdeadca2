//! A table over one input. It has a worker of its own, which the page ends to cancel it.

use hp67_machine::{Instruction, Key, Label, Location, Mode, Step, UserKey};
use hp67_workbench::player::Player;
use hp67_workbench::table::{Frequencies, Incidents, Plan, Plot, Quantity, Rounding, Table};
use hp67_workbench::table::{TableFormat, TableWriter, Tabulator, Variable, histogram};
use hp67_workbench::{Answer, Remarks, Session, Setup};
use serde::{Deserialize, Serialize};

use crate::program::export::file_name;
use crate::request::{File, TableForm};

/// Its CSV is kept in memory, to be saved.
const MOST_ROWS: u64 = 1_000_000;
const MOST_LINES_SHOWN: usize = 1_000;
const FUNCTIONS: [Instruction; 8] = {
    use Instruction::*;
    [Sin, Cos, Tan, Ln, Exp, SquareRoot, Reciprocal, Factorial]
};

/// What the form offers.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TableMenus {
    /// Each with its label and its line of keys: the program's own first, then some functions.
    pub keys: Vec<(String, String)>,
    pub results: Vec<String>,
}

impl TableMenus {
    pub(crate) fn of(player: &Player) -> Self {
        let has_label = |key: &UserKey| player.calculator().program().find_label(key.label(), Step::FIRST).is_some();
        let own =
            UserKey::ALL.into_iter().filter(has_label).map(|key| (Key::User(key), player.loaded().legends.get(key)));
        let offer = |(key, legend): (Key, &str)| (format!("{key} {legend}").trim().into(), format!("{{x}} {key}"));
        let mut results: Vec<Quantity> = Location::all().map(Quantity::Register).collect();
        results.insert(1, Quantity::Display);
        Self {
            keys: own.chain(FUNCTIONS.map(|function| (function.into(), ""))).map(offer).collect(),
            results: results.iter().map(Quantity::to_string).collect(),
        }
    }
}

/// All that the worker needs.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TableOrder {
    form: TableForm,
    /// That of the program.
    name: String,
    /// As JSON, which the page passes on unread.
    session: String,
}

impl TableOrder {
    /// The rows start from a copy of the calculator that has been brought to rest.
    pub(crate) fn new(form: TableForm, name: &str, player: &Player) -> Self {
        let mut session = player.session().clone();
        session.set_max_steps(Setup::DEFAULT_MAX_STEPS);
        session.stop(&mut Answer::default());
        let is_held_up = session.calculator().error().is_some() || session.calculator().awaited_side().is_some();
        let mut press = |key: Key| session.press_observed(&key.into(), &mut Answer::default());
        if is_held_up {
            _ = press(Instruction::ClearX.into());
        }
        _ = press(Key::Switch(Mode::Run));
        if player.calculator().is_entering() {
            // A label does nothing but end the number, which the input would otherwise join.
            _ = press(Instruction::Label(Label::A).into());
        }
        Self { form, name: name.into(), session: serde_json::to_string(&session).expect("a session is plain values") }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum TableAnswer {
    Refused { text: String },
    Done { numbers: String, notes: Vec<String>, picture: File, csv: File },
}

/// Does the whole work, and tells `progress` what share of it is done.
pub fn tabulate(order: &TableOrder, progress: &mut dyn FnMut(f64)) -> TableAnswer {
    let answer = table_of(order).and_then(|table| answer(order, &table, progress));
    answer.unwrap_or_else(|remarks| TableAnswer::Refused { text: format!("In {remarks}") })
}

fn table_of(TableOrder { form, session, .. }: &TableOrder) -> Result<Table, Remarks> {
    let session: Session = serde_json::from_str(session).map_err(|why| Remarks::error("the order", why.to_string()))?;
    let range = Variable::range("x", [&form.from, &form.to, &form.step], Rounding::Refused);
    let mut plan = Plan::default();
    plan.variables.push(range.map_err(|error| Remarks::new("the range", [error]))?);
    plan.keys.push(form.keys.clone());
    plan.quantities.push(form.result.parse().map_err(|why: String| Remarks::error("the result", why))?);
    let table = Table::new(&plan, session)?;
    if table.row_count() > MOST_ROWS {
        let why = format!("this makes {} rows, and the page’s limit is 1,000,000", table.row_count());
        return Err(Remarks::error("the range", why));
    }
    Ok(table)
}

fn answer(order: &TableOrder, table: &Table, progress: &mut dyn FnMut(f64)) -> Result<TableAnswer, Remarks> {
    let [text_writer, csv_writer] = [TableFormat::Text, TableFormat::Csv].map(|format| TableWriter::new(table, format));
    let (mut text, mut csv) = (text_writer.heading(), csv_writer.heading());
    let (mut plot, mut frequencies, mut incidents) = (Plot::new(table)?, Frequencies::default(), Incidents::default());
    let (mut tabulator, mut done) = (Tabulator::new(table), 0);
    while done < table.row_count() {
        let rows = tabulator.run(done..table.row_count())?;
        incidents.add(rows.incidents());
        if order.form.count {
            frequencies.add(&rows)?;
        } else {
            plot.add(&rows);
            csv += &csv_writer.rows(&rows);
            if done <= MOST_LINES_SHOWN as u64 {
                text += &text_writer.rows(&rows);
            }
        }
        done += rows.count();
        progress(done as f64 / table.row_count() as f64);
    }

    let (svg, text, csv) = match order.form.count {
        true => (
            histogram(table, &frequencies),
            text_writer.frequencies(&frequencies),
            csv_writer.frequencies(&frequencies),
        ),
        false => (plot.svg(), text, csv),
    };
    let mut notes = table.notes();
    notes.extend(incidents.notes(table));
    let mut lines = text.split_inclusive('\n');
    let numbers = lines.by_ref().take(1 + MOST_LINES_SHOWN).collect();
    notes.extend(lines.next().map(|_| "The first 1,000 lines are shown. The saved numbers have them all.".into()));
    let file = |extension, contents: String| File {
        name: file_name(format!("{} table", order.name).trim(), extension),
        bytes: contents.into(),
    };
    Ok(TableAnswer::Done { numbers, notes, picture: file("svg", svg), csv: file("csv", csv) })
}
