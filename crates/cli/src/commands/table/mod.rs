//! `hp67 table`

mod cores;
mod options;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hp67_workbench::table::{Frequencies, Incidents, Plan, Plot, Table, TableWriter, Variable, histogram};
use hp67_workbench::{Interruption, Keys, Remarks};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::cores::Portion;
pub use self::options::TableOptions;
use crate::failure::{Failure, Show, note};
use crate::files::{self, Contents, Force, interrupts};
use crate::words;

pub fn table(options: &TableOptions) -> Result<(), Failure> {
    let (table, inputs) = prepare(options)?;
    let mut plot = options.output.as_ref().filter(|_| !options.count).map(|_| Plot::new(&table)).transpose()?;
    let force = options.machine.cards.force.given();
    if let Some(path) = &options.output {
        check_output(path, &table, &inputs, force)?;
        interrupts::watch();
    }

    let table = Arc::new(table);
    let writer = options.format().map(|format| TableWriter::new(&table, format));
    let streamed = writer.as_ref().filter(|_| !options.count);
    let out = TableOutput { bar: progress_bar(table.row_count()), is_only_output: options.output.is_none() };
    let (mut frequencies, mut incidents) = (Frequencies::default(), Incidents::default());
    out.print(&streamed.map(TableWriter::heading).unwrap_or_default())?;
    for portion in cores::portions(&table, streamed) {
        let Portion { rows, text } = portion?;
        out.print(&text)?;
        out.bar.inc(rows.count());
        incidents.add(rows.incidents());
        plot.iter_mut().for_each(|plot| plot.add(&rows));
        if options.count {
            frequencies.add(&rows)?;
        }
    }
    out.bar.finish_and_clear();

    if let Some(writer) = writer.filter(|_| options.count) {
        out.print(&writer.frequencies(&frequencies))?;
    }
    incidents.notes(&table).into_iter().for_each(note);
    if let Some(path) = &options.output {
        let svg = plot.map_or_else(|| histogram(&table, &frequencies), |plot| plot.svg());
        Contents::one(path, svg.into()).write(&inputs, force)?;
    }
    Ok(())
}

/// The table after its setup, and the files that it was made from.
fn prepare(options: &TableOptions) -> Result<(Table, Vec<PathBuf>), Failure> {
    if options.machine.cards.write_card.is_some() {
        return Err(Remarks::error("--write-card", "a table writes no cards: show the registers instead").into());
    }
    let mut plan = Plan::default();
    plan.rounding = options.rounding();
    plan.variables =
        options.variables.iter().map(|text| Variable::read(text, plan.rounding)).collect::<Result<_, _>>()?;
    plan.sheet = options.from.as_deref().map(files::read_source).transpose()?;
    plan.keys.clone_from(&options.keys);
    plan.quantities.clone_from(&options.show);

    let setup = options.machine.setup(options.program.clone());
    let found = files::open(&setup)?;
    files::show_remarks(&found);
    let mut table = Table::new(&plan, found.start(&setup))?;
    if let Some(keys) = options.setup.iter().find(|keys| keys.contains('{')) {
        let why = "the setup is pressed once for all rows, so an input belongs in --keys";
        return Err(Remarks::error(format!("`{keys:.60}`"), why).into());
    }
    // As `run` would read them, which also finds a number that runs on from one line into the next.
    let (_, warnings) = Keys::from_arguments(&[options.setup.clone(), table.keys_of(0)].concat())?;
    warnings.show();
    table.notes().into_iter().for_each(note);
    set_up(&mut table, &options.setup)?;
    Ok((table, found.paths.into_iter().chain(options.from.clone()).collect()))
}

/// Finds out before the work, and not after it, whether the plot can be written.
fn check_output(path: &Path, table: &Table, inputs: &[PathBuf], force: Force) -> Result<(), Remarks> {
    if !files::folder_of(path).is_dir() {
        return Err(Remarks::error(path.display(), "cannot write it: there is no such folder"));
    }
    let any_plot = histogram(table, &Frequencies::default());
    Ok(Contents::one(path, any_plot.into()).check(inputs, force)?)
}

fn set_up(table: &mut Table, lines: &[String]) -> Result<(), Failure> {
    let mut display = String::new();
    for keys in Keys::from_arguments(lines)?.0 {
        let answer = table.set_up(&keys).map_err(|why| match why {
            Interruption::OutOfSteps { .. } => {
                Failure::OutOfSteps(format!("--setup: {why}; --max-steps sets the budget"))
            }
            _ => Remarks::error("--setup", words::interruption(why)).into(),
        })?;
        answer.notices.iter().for_each(note);
        display = answer.display;
    }
    if display == "Error" {
        return Err(
            Remarks::error("--setup", "it ends in Error, which the first key of each row would only clear").into()
        );
    }
    Ok(())
}

/// It draws nothing where standard error is no terminal.
fn progress_bar(rows: u64) -> ProgressBar {
    let bar = ProgressBar::new(rows).with_finish(ProgressFinish::AndClear);
    if let Ok(style) = ProgressStyle::with_template("{bar:20} {human_pos} of {human_len} rows, {eta} left") {
        bar.set_style(style);
    }
    bar.tick();
    bar
}

/// Standard output, beside the progress bar.
struct TableOutput {
    bar: ProgressBar,
    /// Otherwise there is a picture to finish, even when the reader has gone.
    is_only_output: bool,
}

impl TableOutput {
    fn print(&self, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let shares_screen = !text.is_empty() && out.is_terminal();
        let mut write = || out.write_all(text.as_bytes());
        match if shares_screen { self.bar.suspend(write) } else { write() } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && !self.is_only_output => Ok(()),
            written => written,
        }
    }
}
