//! `hp67 repair`

mod json;
mod text;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use hp67_compiler::text::count;
use hp67_workbench::repair::{Examples, Options, Outcome, Repair, Search, Typed};
use hp67_workbench::{Remarks, Suite};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::arguments::RepairOptions;
use crate::failure::{Failure, Show, note, print};
use crate::files::{self, Contents, InputFile, Loaded, Output};

pub fn repair(options: &RepairOptions) -> Result<(), Failure> {
    let file = InputFile::open_with(&options.program, &options.sides.card)?;
    let Loaded { value: typed, warnings, files: mut inputs } =
        file.loaded(Typed::read(&file.source, &options.reading.options()))?;
    warnings.show();
    let mut notes = warnings.notes();
    let mut examples = Examples::default();
    for (path, suite) in suites(options, &file)? {
        let found = files::open_for(&suite, &path, Some(typed.compiled().clone()), &options.reading.allow.lints)?;
        files::show_remarks(&found);
        notes.extend(found.warnings.iter().flat_map(Show::notes));
        examples.add(&suite, found.start(suite.setup()))?;
        inputs.extend(found.paths.into_iter().chain([path]));
    }
    if let Some(name) = &options.output {
        if !typed.can_save_as(name) {
            return Err(Remarks::error(
                name,
                format!("the extension must be that of the listing, or {}", Output::program_formats()),
            )
            .into());
        }
        Contents::one(Path::new(name), Vec::new()).spare(&inputs)?;
    }

    let mut narrowing = Options::default();
    narrowing.only = options.only;
    narrowing.max_steps = options.max_steps;
    let mut search = Search::new(examples, typed.holes(), narrowing);
    work_on_all_cores(&mut search);
    let outcome = search.outcome();
    let is_brief = !options.all && io::stdout().is_terminal();
    let printed = if options.json {
        print(&json::reply(&search, &outcome, &notes))
    } else {
        text::report(&search, &outcome, is_brief)
    };
    match (&outcome, &options.output) {
        (Outcome::Repairs { repairs, .. }, Some(name)) => write(&typed, repairs, name, options, &inputs)?,
        (_, Some(name)) => note(format!("{name} is not written, as there is no repair")),
        _ => {}
    }
    Failure::verdict(!matches!(outcome, Outcome::NoRepair { .. }), printed)
}

/// The examples that were named, or else the program's own page.
fn suites(options: &RepairOptions, program: &InputFile) -> Result<Vec<(PathBuf, Suite)>, Remarks> {
    if options.examples.is_empty() {
        return Ok(vec![(options.program.clone(), Suite::read(&program.source)?)]);
    }
    let mut suites = Vec::new();
    for named in &options.examples {
        let read = |path: PathBuf| Ok((Suite::read(&InputFile::open(&path)?.source)?, path));
        let mut found =
            files::examples_in(named).into_iter().map(|path| read(path?)).collect::<Result<Vec<_>, Remarks>>()?;
        // A folder may hold the examples of many programs. A page is that of its own listing.
        let is_its_own = |(suite, path): &(Suite, PathBuf)| {
            let tested = if suite.is_transcript() { suite.setup().program.as_ref() } else { Some(path) };
            tested.is_none_or(|tested| hp67_workbench::with_slashes(tested).file_stem() == options.program.file_stem())
        };
        let all = found.len();
        let own = found.iter().filter(|example| is_its_own(example)).count();
        if all == 0 {
            return Err(files::no_examples(std::slice::from_ref(named)));
        } else if (1..all).contains(&own) {
            found.retain(is_its_own);
            note(format!("{}: left out {} for other programs", named.display(), count(all - own, "file")));
        }
        suites.extend(found.into_iter().map(|(suite, path)| (path, suite)));
    }
    Ok(suites)
}

/// Does the jobs of a search, with a progress bar.
pub fn work_on_all_cores(search: &mut Search) {
    // It draws nothing where standard error is no terminal.
    let bar = ProgressBar::new(100);
    if let Ok(style) = ProgressStyle::with_template("{bar:20} {pos}% of the limit, {wide_msg}") {
        bar.set_style(style);
    }
    while let jobs @ [_, ..] = &search.jobs()[..] {
        let findings: Vec<_> = jobs.par_iter().with_max_len(1).map(|job| search.run(job)).collect();
        findings.into_iter().for_each(|findings| search.record(findings));
        let progress = search.progress();
        let state = if progress.has_repair { ", and a repair" } else { "" };
        bar.set_message(format!("{} candidates{state}", progress.tried));
        bar.set_position(progress.percent.into());
    }
    bar.finish_and_clear();
}

fn write(
    typed: &Typed,
    repairs: &[Repair],
    name: &str,
    options: &RepairOptions,
    inputs: &[PathBuf],
) -> Result<(), Remarks> {
    let number = options.take.map_or(1, usize::from);
    let Some(repair) = repairs.get(number - 1) else {
        return Err(Remarks::error(name, format!("not written: there is no repair {number}, only {}", repairs.len())));
    };
    Contents::saved(typed.saved(repair, name, options.reading.model))
        .write(inputs, options.force.given())?
        .into_iter()
        .for_each(note);
    note(format!("wrote repair {number} to {name}"));
    let of_examples = repair.changes().iter().filter(|change| change.place.step().is_none());
    of_examples.for_each(|change| note(format!("the example is left for you to correct: {change}")));
    Ok(())
}
