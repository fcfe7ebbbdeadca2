//! `hp67 check`

mod json;
mod text;

use std::path::{Path, PathBuf};

use clap::Args;
use hp67_compiler::{Diagnostic, Report};
use hp67_workbench::Remarks;

use crate::arguments::{PROGRAM, Reading, Sides};
use crate::failure::{Failure, Show, print};
use crate::files::InputFile;

#[derive(Args)]
pub struct CheckOptions {
    #[arg(help = PROGRAM, required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Suggest changes that save steps and keep the results
    #[arg(long)]
    shorten: bool,
    /// Print one line of JSON for each program, with its errors and warnings
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    sides: Sides,
}

pub fn check(options: &CheckOptions) -> Result<(), Failure> {
    let (mut passed, mut printed) = (true, Ok(()));
    for path in &options.programs {
        let checked = check_one(path, options);
        let is_opened = checked.is_ok();
        let (remarks, report) = checked.unwrap_or_else(|remarks| (remarks, None));
        passed &= is_opened && !remarks.diagnostics.iter().any(Diagnostic::is_error);
        let verdict = if options.json {
            json::verdict(&remarks, report.as_ref())
        } else {
            remarks.show();
            if is_opened { text::verdict(&remarks, report.as_ref()) } else { String::new() }
        };
        printed = printed.and_then(|()| print(&verdict));
    }
    Failure::verdict(passed, printed)
}

fn check_one(path: &Path, options: &CheckOptions) -> Result<(Remarks, Option<Report>), Remarks> {
    let source = InputFile::open_with(path, &options.sides.card)?;
    let report = source.check(&options.reading.options().with_shortening(options.shorten))?;
    let diagnostics = report.iter().flat_map(|report| report.diagnostics.clone());
    Ok((Remarks::new(source.name(), diagnostics), report))
}
