//! `hp67 repair`

use std::path::{Path, PathBuf};

use hp67_workbench::Suite;
use hp67_workbench::repair::{Job, Outcome, Search};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::print;
use crate::arguments::Reading;
use crate::failure::{Failure, Show, count, note};
use crate::files::{InputFile, Prepared};
use crate::words;

pub fn repair(
    program: &Path,
    sides: &[PathBuf],
    example: Option<&Path>,
    max_steps: Option<u64>,
    reading: Reading,
) -> Result<(), Failure> {
    let file = InputFile::open_with(program, sides)?;
    let loaded = file.program(&reading.options())?;
    let suite = Suite::read(&example.map(InputFile::open).transpose()?.unwrap_or(file).source)?;
    let prepared = Prepared::for_suite(&suite, example.unwrap_or(program), Some(loaded))?;
    prepared.warnings.iter().for_each(Show::show);

    let mut search = Search::new(prepared.start(suite.setup()), &suite, max_steps)?;
    while let jobs @ [_, ..] = &search.jobs()[..] {
        work_on_all_cores(&mut search, jobs);
    }
    match search.outcome() {
        Outcome::Repairs { repairs, tried, .. } => {
            note(format!("{} of {tried} candidates would make the example pass", repairs.len()));
            Ok(print(&repairs.iter().map(|repair| format!("{repair}\n")).collect::<String>())?)
        }
        Outcome::NoRepair { best, passed, lines, mismatch, tried, unfinished, budget, .. } => {
            let best = best.map_or("None gets further than the program as it is, which".into(), |best| {
                format!("The best is\n  {best}\nwhich")
            });
            let mut text = format!(
                "No repair among {tried} candidates. {best} passes {passed} of {} and then fails\n{}",
                count(lines, "line") + " of keys",
                words::mismatch(&mismatch),
            );
            if unfinished > 0 {
                text += &format!("{unfinished} used up their budget of {budget} steps, which --max-steps sets.\n");
            }
            Failure::verdict(false, print(&text))
        }
        Outcome::Passes => Ok(print("the example passes: no repair is needed\n")?),
        _ => Err(Failure::Reported),
    }
}

fn work_on_all_cores(search: &mut Search, jobs: &[Job]) {
    // It draws nothing where standard error is no terminal.
    let progress = ProgressBar::new(jobs.iter().map(Job::size).sum::<usize>() as u64);
    if let Ok(style) = ProgressStyle::with_template("{bar:30} {pos}/{len} candidates, {msg}") {
        progress.set_style(style);
    }
    progress.set_message(format!("up to {} steps each", jobs[0].budget()));
    let findings: Vec<_> =
        jobs.par_iter().inspect(|job| progress.inc(job.size() as u64)).map(|job| search.run(job)).collect();
    progress.finish_and_clear();
    findings.into_iter().for_each(|findings| search.record(findings));
}
