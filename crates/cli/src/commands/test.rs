//! `hp67 test`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use hp67_compiler::printable;
use hp67_workbench::{Coverage, Remarks, Suite, Tested, Verdict};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::print;
use crate::arguments::TestOptions;
use crate::failure::{Failure, GREEN, RED, Show, cause, note};
use crate::files::{self, Contents, InputFile, MOST_BYTES, Prepared, has_extension};
use crate::words;

/// What became of the examples of one file.
#[derive(Default)]
struct Report {
    text: String,
    remarks: Vec<Remarks>,
    notes: Vec<String>,
    passed: usize,
    failed: usize,
    updated: usize,
    /// With the name of its program.
    coverage: Option<(String, Coverage)>,
}

pub fn test(options: &TestOptions) -> Result<(), Failure> {
    let found: Vec<_> = options.paths.iter().flat_map(|path| find(path)).collect();
    if found.is_empty() {
        let names: Vec<_> = options.paths.iter().map(|path| path.display().to_string()).collect();
        return Err(
            Remarks::error(names.join(", "), "nothing to test: no transcript, and no page with examples").into()
        );
    }
    if options.update {
        files::interrupts::watch();
    }
    let test_one = |found: Result<PathBuf, Remarks>| match found {
        Ok(path) => test_file(&path, options).unwrap_or_else(|why| Report::refused(&files::name_of(&path), why)),
        Err(why) => Report::refused(&why.name.clone(), why),
    };
    let reports: Vec<Report> = found.into_par_iter().map(test_one).collect();

    let (mut total, mut coverages, mut printed) = (Report::default(), Vec::new(), Ok(()));
    for report in reports {
        printed = printed.and_then(|()| print(&report.text));
        report.remarks.iter().for_each(Remarks::show);
        report.notes.iter().for_each(note);
        total.passed += report.passed;
        total.failed += report.failed;
        total.updated += report.updated;
        coverages.extend(report.coverage);
    }
    let updated = if options.update { format!(", {} updated", total.updated) } else { String::new() };
    let ending = format!("{}\n{} passed, {} failed{updated}\n", coverage_report(coverages), total.passed, total.failed);
    Failure::verdict(total.failed == 0, printed.and_then(|()| print(&ending)))
}

/// The path itself, or the transcripts and the pages with examples anywhere under a folder.
fn find(path: &Path) -> Vec<Result<PathBuf, Remarks>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_page = |path: &Path| {
        ["txt", "html", "htm"].iter().any(|extension| has_extension(path, extension))
            && files::read(path).is_ok_and(|bytes| Suite::is_page(&bytes))
    };
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
    let found = entries.filter_map(|entry| match entry.map(walkdir::DirEntry::into_path) {
        Ok(path) => (path.is_file() && (has_extension(&path, "transcript") || is_page(&path))).then_some(Ok(path)),
        Err(error) => {
            let why = error.io_error().map_or(error.to_string(), cause);
            Some(Err(Remarks::error(error.path().unwrap_or(path).display(), format!("cannot read it: {why}"))))
        }
    });
    found.collect()
}

fn test_file(path: &Path, options: &TestOptions) -> Result<Report, Remarks> {
    let file = InputFile::open(path)?;
    let suite = Suite::read(&file.source)?;
    let own_program = (!suite.is_transcript()).then(|| file.program(&options.reading.options())).transpose()?;
    let prepared = Prepared::for_suite(&suite, path, own_program)?;
    let session = prepared.start(suite.setup());
    let mut coverage = prepared.program.filter(|_| options.coverage).map(|program| Coverage::new(program.card.program));
    let replay = if options.update { Suite::update } else { Suite::test };

    let mut report = Report { remarks: prepared.warnings, ..Report::default() };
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
    Ok(Report { coverage: coverage.map(|coverage| (prepared.program_name.unwrap_or(file.name()), coverage)), ..report })
}

fn update(path: &Path, contents: Vec<u8>) -> Result<(), Remarks> {
    if contents.len() > MOST_BYTES || files::is_standard_input(path) {
        return Err(Remarks::error(files::name_of(path), "not updated: a transcript is a file of at most 4 MiB"));
    }
    Contents::one(path, contents).write(&[]).map(drop)
}

/// One paragraph for each program, however many files tested it.
fn coverage_report(coverages: Vec<(String, Coverage)>) -> String {
    let mut merged: Vec<(String, Coverage)> = Vec::new();
    for (name, coverage) in coverages {
        if !merged.iter_mut().any(|(_, known)| known.merge(&coverage)) {
            merged.push((name, coverage));
        }
    }
    let paragraph = |(name, coverage): &(String, Coverage)| {
        let program = coverage.program();
        let missed: Vec<_> = coverage.missed().map(|step| format!("  {step} {}\n", program.code(step))).collect();
        let all = program.codes().len();
        let ending = if missed.is_empty() { "" } else { "; these did not:" };
        format!("\n{}: {} of {all} steps ran{ending}\n{}", printable(name), all - missed.len(), missed.concat())
    };
    merged.iter().map(paragraph).collect()
}

impl Report {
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
