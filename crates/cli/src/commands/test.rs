//! `hp67 test`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use hp67_compiler::text::printable;
use hp67_compiler::{Compiled, Slip};
use hp67_workbench::repair::{BlindSpot, BlindSpots, Examples};
use hp67_workbench::{Coverage, Remarks, Suite, Tested, Verdict};
use rayon::prelude::*;

use crate::arguments::TestOptions;
use crate::failure::{Failure, GREEN, RED, Show, note, print};
use crate::files::{self, Contents, Force, InputFile, MOST_BYTES};
use crate::words;

/// What became of the examples of one file.
#[derive(Default)]
struct FileReport {
    text: String,
    remarks: Vec<Remarks>,
    notes: Vec<String>,
    passed: usize,
    failed: usize,
    updated: usize,
    /// With the name of its program.
    coverage: Option<(String, Coverage)>,
    /// The same, if they all passed and slips are asked for.
    examples: Option<(String, Examples)>,
}

pub fn test(options: &TestOptions) -> Result<(), Failure> {
    let found: Vec<_> = options.paths.iter().flat_map(|path| files::examples_in(path)).collect();
    if found.is_empty() {
        return Err(files::no_examples(&options.paths).into());
    }
    let given = options.program.as_ref().map(|path| {
        let file = InputFile::open(path)?;
        Ok::<_, Remarks>((file.name(), file.program(&options.reading.options())?.with_warnings_shown()))
    });
    let given = given.transpose()?;
    if options.update {
        files::interrupts::watch();
    }
    let test_one = |found: Result<PathBuf, Remarks>| match found {
        Ok(path) => test_file(&path, given.as_ref(), options)
            .unwrap_or_else(|why| FileReport::refused(&files::name_of(&path), why)),
        Err(why) => FileReport::refused(&why.name.clone(), why),
    };
    let reports: Vec<FileReport> = found.into_par_iter().map(test_one).collect();

    let mut total = FileReport::default();
    let mut coverages = Vec::new();
    let mut examples = Vec::new();
    let mut printed = Ok(());
    for report in reports {
        printed = printed.and_then(|()| print(&report.text));
        report.remarks.iter().for_each(Remarks::show);
        report.notes.iter().for_each(note);
        total.passed += report.passed;
        total.failed += report.failed;
        total.updated += report.updated;
        coverages.extend(report.coverage);
        examples.extend(report.examples);
    }
    let updated = if options.update { format!(", {} updated", total.updated) } else { String::new() };
    let coverage: String = by_program(coverages, Coverage::merge).iter().map(coverage_report).collect();
    let slips: String = by_program(examples, Examples::merge).par_iter().map(slips_report).collect();
    let ending = format!("{coverage}\n{} passed, {} failed{updated}\n{slips}", total.passed, total.failed);
    Failure::verdict(total.failed == 0, printed.and_then(|()| print(&ending)))
}

/// `given` is a program in place of the file's own, with its name.
fn test_file(path: &Path, given: Option<&(String, Compiled)>, options: &TestOptions) -> Result<FileReport, Remarks> {
    let file = InputFile::open(path)?;
    let suite = match Suite::read(&file.source) {
        Ok(suite) => suite.with_angle(options.angle.mode),
        Err(why) if files::has_extension(path, "hp67") => {
            let hint = format!("{}: to test a program, name its transcripts or their folder", file.name());
            return Ok(FileReport { notes: vec![hint], ..FileReport::refused(&file.name(), why) });
        }
        Err(why) => return Err(why),
    };
    let own_program = (!suite.is_transcript() && given.is_none()).then(|| file.program(&options.reading.options()));
    let own_program = match own_program.transpose() {
        Ok(program) => program,
        Err(why) => {
            let hint = format!("{}: --program can name the program for its examples", file.name());
            return Ok(FileReport { notes: vec![hint], ..FileReport::refused(&file.name(), why) });
        }
    };
    let (own_program, own_warnings) = own_program.map(|loaded| (loaded.value, loaded.warnings)).unzip();
    let (given_name, given) = given.cloned().unzip();
    let program = given.or(own_program);
    program.iter().try_for_each(|program| {
        suite.setup().check_angle(given_name.as_deref().unwrap_or(file.source.name()), program)
    })?;
    let found = files::open_for(&suite, path, program, &options.reading.allow.lints)?;
    let session = found.start(suite.setup());
    let program = found.program.map(|program| program.card.program);
    let (has_program, start) = (program.is_some(), session.clone());
    let mut coverage = program.filter(|_| options.coverage).map(Coverage::new);
    let replay = if options.update { Suite::update } else { Suite::test };

    let remarks = own_warnings.into_iter().chain(found.warnings).collect();
    let mut report = FileReport { remarks, notes: found.notes, ..FileReport::default() };
    for (Tested { verdict, notices, .. }, number) in replay(&suite, session, coverage.as_mut()).into_iter().zip(1..) {
        let name = if suite.is_transcript() { file.name() } else { format!("{}, example {number}", file.name()) };
        report.notes.extend(notices.iter().map(|(line, notice)| format!("{}, line {line}: {notice}", file.name())));
        match verdict {
            Verdict::Passed => {
                report.passed += 1;
                let _ = writeln!(report.text, "{GREEN}ok{GREEN:#}   {}", printable(&name));
            }
            Verdict::Updated(contents) => {
                update(path, contents)?;
                report.updated += 1;
                let _ = writeln!(report.text, "{GREEN}updated{GREEN:#} {}", printable(&name));
            }
            Verdict::Unfit(objection) => {
                report.fail(&name);
                report.remarks.push(Remarks::new(file.name(), [objection]));
            }
            Verdict::Failed(mismatch) => {
                report.fail(&name);
                report.text += &words::mismatch(&mismatch);
            }
            _ => report.fail(&name),
        }
    }
    if report.failed > 0 && !has_program && suite.setup().cards.is_empty() {
        report.notes.push(format!("{} has no `program:` line, so its keys ran without a program", file.name()));
    }
    let name = given_name.or(found.program_path.map(|path| path.display().to_string())).unwrap_or(file.name());
    if options.slips && has_program && report.failed == 0 {
        let mut examples = Examples::default();
        examples.add(&suite, start)?;
        report.examples = Some((name.clone(), examples));
    } else if options.slips {
        let why = if has_program { "it fails as it is" } else { "it names no program" };
        report.notes.push(format!("{}: no slips are tried on it, as {why}", file.name()));
    }
    Ok(FileReport { coverage: coverage.map(|coverage| (name, coverage)), ..report })
}

fn update(path: &Path, contents: Vec<u8>) -> Result<(), Remarks> {
    if contents.len() > MOST_BYTES || files::is_standard_input(path) {
        return Err(Remarks::error(files::name_of(path), "not updated: a transcript is a file of at most 4 MiB"));
    }
    Contents::one(path, contents).write(&[], Force::Given)?;
    Ok(())
}

/// One for each program, however many files tested it.
fn by_program<T>(all: Vec<(String, T)>, merge: fn(&mut T, &T) -> bool) -> Vec<(String, T)> {
    let mut merged: Vec<(String, T)> = Vec::new();
    for (name, one) in all {
        if !merged.iter_mut().any(|(_, known)| merge(known, &one)) {
            merged.push((name, one));
        }
    }
    merged
}

fn coverage_report((name, coverage): &(String, Coverage)) -> String {
    let program = coverage.program();
    let missed: Vec<_> = coverage.missed().map(|step| format!("  {step} {}\n", program.code(step))).collect();
    let all = program.codes().len();
    let ending = if missed.is_empty() { "" } else { "; these did not:" };
    format!("\n{}: {} of {all} steps ran{ending}\n{}", printable(name), all - missed.len(), missed.concat())
}

fn slips_report((name, examples): &(String, Examples)) -> String {
    let (program, BlindSpots { unnoticed, noticed, untried, .. }) = (examples.program(), examples.blind_spots());
    let (name, mut text) = (printable(name), String::from("\n"));
    if !unnoticed.is_empty() {
        let _ = writeln!(text, "{name}: the examples would still pass with any of these slips:");
    }
    for spots in unnoticed.chunk_by(|one, other| one.step == other.step) {
        let words = |spot: &BlindSpot| match (spot.misread_as, spot.slip) {
            (Some(code), _) => format!("as {code}"),
            (_, Slip::Missing) => "left out".into(),
            (_, Slip::Doubled) => "doubled".into(),
            (_, slip) => slip.to_string(),
        };
        let (step, slips) = (spots[0].step, spots.iter().map(words).collect::<Vec<_>>().join(", "));
        let _ = writeln!(text, "  {step} {:10}{slips}", program.code(step));
    }
    if untried > 0 {
        let _ = writeln!(text, "{name}: the limit on work left the last {untried} likely slips untried");
    }
    let all = noticed + unnoticed.len();
    text + &format!(
        "{name}: the examples would notice {noticed} of {all} likely slips ({}%)\n",
        100 * noticed / all.max(1)
    )
}

impl FileReport {
    fn refused(name: &str, remarks: Remarks) -> Self {
        let mut report = Self { remarks: vec![remarks], ..Self::default() };
        report.fail(name);
        report
    }

    fn fail(&mut self, name: &str) {
        self.failed += 1;
        let _ = writeln!(self.text, "{RED}FAIL{RED:#} {}", printable(name));
    }
}
