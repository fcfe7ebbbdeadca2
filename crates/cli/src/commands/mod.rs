//! One module for each command that needs more than a few lines.

mod batch;
mod catalog;
mod check;
mod diff;
mod explain;
mod fmt;
mod import;
mod lsp;
mod publish;
mod repair;
mod run;
mod table;
mod test;

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::CommandFactory;
use hp67_compiler::{ReadOptions, Style};
use hp67_machine::{AngleMode, Model};
use hp67_workbench::{Source, player};

pub use self::catalog::CatalogOptions;
pub use self::check::CheckOptions;
pub use self::explain::ExplainOptions;
pub use self::fmt::FmtOptions;
pub use self::import::ImportOptions;
pub use self::lsp::LspOptions;
use self::run::Form;
pub use self::table::TableOptions;
use crate::arguments::{Command, ListStyle, Pace, Reading, RunOptions};
use crate::failure::{Failure, Show, note, print};
use crate::files::{Force, InputFile, Output};

pub fn dispatch(command: Option<Command>) -> Result<(), Failure> {
    let Some(command) = command else { return Ok(()) };
    match command {
        Command::Run { program, options } => run::run(Some(program), &options, Form::Transcript),
        Command::Calc(options) => run::run(None, &options, Form::Answer),
        Command::Play { program, pace, machine } if io::stdin().is_terminal() && io::stdout().is_terminal() => {
            let pace = if pace == Pace::Real { player::Pace::Real } else { player::Pace::Full };
            crate::play::play(machine.setup(program), machine.written_cards(), pace)
        }
        Command::Play { program, machine, .. } => {
            run::run(program, &RunOptions { machine, ..RunOptions::default() }, Form::Transcript)
        }
        Command::Compile { program, output, force, angle, reading, sides } => {
            compile(&InputFile::open_with(&program, &sides.card)?, output, force.given(), angle.mode, &reading)
        }
        Command::List { program, style, reading, sides } => {
            list(&InputFile::open_with(&program, &sides.card)?, style, &reading)
        }
        Command::Check(options) => check::check(&options),
        Command::Explain(options) => explain::explain(&options),
        Command::Diff { a, b, listing, listing_b, model, allow, sides } => {
            let reading = |listing| Reading { listing, model, allow: allow.clone() }.options();
            diff::diff([(&a, &reading(listing)), (&b, &reading(listing_b))], &sides.card)
        }
        Command::Fmt(options) => fmt::fmt(&options),
        Command::Test(options) => test::test(&options),
        Command::Repair(options) => repair::repair(&options),
        Command::Import(options) => import::import(&options),
        Command::Publish(options) => publish::publish(&options),
        Command::Catalog(options) => catalog::catalog(&options),
        Command::Table(options) => table::table(&options),
        Command::Batch(options) => batch::batch(&options),
        Command::Lsp(_) => lsp::serve(),
        Command::Programs { name: None, .. } => programs(),
        Command::Programs { name: Some(name), allow } => {
            instructions(&name, &ReadOptions::default().with_allowed(allow.lints))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "hp67", &mut script);
            Ok(print(&String::from_utf8_lossy(&script))?)
        }
    }
}

fn compile(
    file: &InputFile,
    output: Output,
    force: Force,
    angle: Option<AngleMode>,
    reading: &Reading,
) -> Result<(), Failure> {
    let loaded = file.program(&reading.options())?;
    loaded.warnings.show();
    let program = loaded.value.with_angle(angle);
    if output.states_angle() {
        file.check_angle(&program)?;
    }
    output.for_model(reading.model).program(program).write(&loaded.files, force)?.into_iter().for_each(note);
    Ok(())
}

fn list(file: &InputFile, style: ListStyle, reading: &Reading) -> Result<(), Failure> {
    let style = match style {
        ListStyle::Plain => Style::Plain,
        ListStyle::Museum => Style::Museum,
        ListStyle::Hp67 => Style::Keys(Model::Hp67),
        ListStyle::Hp97 => Style::Keys(Model::Hp97),
        ListStyle::Codes => Style::Codes,
    };
    Ok(print(&file.program(&reading.options())?.with_warnings_shown().list(style))?)
}

fn programs() -> Result<(), Failure> {
    let line = |source: Source| {
        let notes = source.program(&ReadOptions::default()).map(|opened| opened.value.notes).unwrap_or_default();
        format!("{:14}{}\n", source.name(), notes.lines().next().unwrap_or_default())
    };
    Ok(print(&Source::all_built_in().map(line).collect::<String>())?)
}

fn instructions(program: &Path, options: &ReadOptions) -> Result<(), Failure> {
    let file = InputFile::open(program)?;
    let instructions = file.program(options)?.with_warnings_shown().notes;
    if instructions.is_empty() {
        note(format!("{} has no instructions; `hp67 explain` says what its keys do", file.name()));
        return Ok(());
    }
    Ok(print(&(instructions + "\n"))?)
}
