//! `hp67 fmt`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use hp67_compiler::ReadOptions;
use hp67_compiler::authoring::Numbering;
use hp67_compiler::text::printable;
use hp67_machine::Model;
use hp67_workbench::Remarks;

use crate::arguments::{Allowing, KEY_CODES, model};
use crate::failure::{Failure, Show, print};
use crate::files::{self, Contents, Force};

#[derive(Args)]
pub struct FmtOptions {
    /// The source files to change in place, or - to read standard input and print the result
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give every step a line and a number
    #[arg(long)]
    numbers: bool,
    /// Remove the step numbers, and any key codes
    #[arg(long, conflicts_with = "numbers")]
    no_numbers: bool,
    /// Change nothing, and exit with status 1 if a file would change
    #[arg(long)]
    check: bool,
    #[arg(long, value_parser = model(), help = KEY_CODES)]
    model: Option<Model>,
    #[command(flatten)]
    allow: Allowing,
}

/// What is left to do once a file has been gone through.
enum Ending {
    Unchanged,
    Written,
    /// It was only checked.
    WouldChange,
    ToStandardOutput(Vec<u8>),
}

pub fn fmt(options: &FmtOptions) -> Result<(), Failure> {
    let (mut passed, mut printed) = (true, Ok(()));
    for path in &options.files {
        let say = |verdict: &str| print(&format!("{}: {verdict}\n", printable(&files::name_of(path))));
        let said = match options.lay_out(path) {
            Ok(Ending::Unchanged) => Ok(()),
            Ok(Ending::Written) => say("formatted"),
            Ok(Ending::WouldChange) => {
                passed = false;
                say("not formatted")
            }
            Ok(Ending::ToStandardOutput(bytes)) => io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()),
            Err(remarks) => {
                passed = false;
                remarks.show();
                Ok(())
            }
        };
        printed = printed.and(said);
    }
    Failure::verdict(passed, printed)
}

impl FmtOptions {
    fn lay_out(&self, path: &Path) -> Result<Ending, Remarks> {
        let numbering = match (self.numbers, self.no_numbers) {
            (true, _) => Numbering::Add,
            (_, true) => Numbering::Remove,
            _ => Numbering::Keep,
        };
        let is_filter = files::is_standard_input(path);
        let reading = ReadOptions::default().with_model(self.model).with_allowed(self.allow.lints.clone());
        let source = files::read_source(path)?;
        let bytes = source.formatted(numbering, &reading.with_strict(is_filter))?;
        if is_filter && !self.check {
            return Ok(Ending::ToStandardOutput(bytes));
        }
        if bytes == source.bytes() {
            return Ok(Ending::Unchanged);
        }
        if self.check {
            return Ok(Ending::WouldChange);
        }
        // To replace it is what the user has asked for.
        Contents::one(path, bytes).write(&[], Force::Given)?;
        Ok(Ending::Written)
    }
}
