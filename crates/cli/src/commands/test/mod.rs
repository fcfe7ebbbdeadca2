//! `hp67 test`

mod coverage;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use hp67_compiler::{page_text, printable};
use hp67_machine::{Calculator, Step};
use hp67_workbench::Remarks;
use rayon::prelude::*;
use walkdir::WalkDir;

use self::coverage::Coverage;
use super::print;
use crate::arguments::TestOptions;
use crate::example::{Exchange, Mismatch, Suite, has_examples};
use crate::failure::{Failure, GREEN, RED, Show, cause};
use crate::files::{self, Contents, InputFile, MOST_BYTES, has_extension};
use crate::transcript::{self, Line};

/// What became of the examples of one file.
#[derive(Default)]
struct Verdict {
    text: String,
    remarks: Vec<Remarks>,
    passed: usize,
    failed: usize,
    updated: usize,
    coverage: Option<Coverage>,
}

pub fn test(options: &TestOptions) -> Result<(), Failure> {
    let found: Vec<_> = options.paths.iter().flat_map(|path| find(path)).collect();
    if found.is_empty() {
        let names: Vec<_> = options.paths.iter().map(|path| path.display().to_string()).collect();
        return Err(
            Remarks::error(names.join(", "), "nothing to test: no transcript, and no page with examples").into()
        );
    }
    let test_one = |found: Result<PathBuf, Remarks>| match found {
        Ok(path) => test_file(&path, options).unwrap_or_else(|why| Verdict::refused(&files::name_of(&path), why)),
        Err(why) => Verdict::refused(&why.name.clone(), why),
    };
    let verdicts: Vec<Verdict> = found.into_par_iter().map(test_one).collect();

    let (mut total, mut coverages, mut printed) = (Verdict::default(), Vec::new(), Ok(()));
    for verdict in verdicts {
        printed = printed.and_then(|()| print(&verdict.text));
        verdict.remarks.iter().for_each(Remarks::show);
        total.passed += verdict.passed;
        total.failed += verdict.failed;
        total.updated += verdict.updated;
        coverages.extend(verdict.coverage);
    }
    let updated = if options.update { format!(", {} updated", total.updated) } else { String::new() };
    let ending =
        format!("{}\n{} passed, {} failed{updated}\n", coverage::report(coverages), total.passed, total.failed);
    Failure::verdict(total.failed == 0, printed.and_then(|()| print(&ending)))
}

/// The path itself, or the transcripts and the pages with examples anywhere under a folder.
fn find(path: &Path) -> Vec<Result<PathBuf, Remarks>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_page = |path: &Path| {
        ["txt", "html", "htm"].iter().any(|extension| has_extension(path, extension))
            && files::read(path).is_ok_and(|bytes| page_text(&bytes).is_ok_and(|text| has_examples(&text)))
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

fn test_file(path: &Path, options: &TestOptions) -> Result<Verdict, Remarks> {
    let source = InputFile::open(path)?;
    let Suite { examples, start, program_name, transcript } = Suite::read(path, &source, None, options.reading)?;
    let program = start.program.filter(|_| options.coverage);
    let mut coverage = program.map(|compiled| Coverage::new(program_name, compiled.card.program));
    let mut verdict = Verdict { remarks: start.warnings, ..Verdict::default() };
    let mut session = start.session;

    for (example, number) in examples.iter().zip(1..) {
        let name = if transcript.is_some() { source.name() } else { format!("{}, example {number}", source.name()) };
        let (mut first_wrong, mut found, mut is_whole) = (None, Vec::new(), true);
        for exchange in &example.exchanges {
            let mut mark =
                coverage.as_mut().map(|coverage| |step: Step, calculator: &Calculator| coverage.mark(step, calculator));
            let replay = exchange.replay(&mut session, mark.as_mut().map(|mark| mark as _));
            let mismatch = exchange.compare(&replay, &session.calculator).map(|mismatch| (exchange, mismatch));
            if replay.interruption.is_some() {
                session.calculator.stop();
                (first_wrong, is_whole) = (if options.update { mismatch } else { first_wrong.or(mismatch) }, false);
                break;
            }
            if options.update && (mismatch.is_some() || exchange.expectations() == 0) {
                found.push((exchange, exchange.lines_found(&replay, &session.calculator)));
            }
            first_wrong = first_wrong.or(mismatch);
        }
        match (&transcript, example.objection(), first_wrong) {
            (Some(text), ..) if is_whole && !found.is_empty() => {
                update(path, source.source.bytes(), text, &found)?;
                verdict.updated += 1;
                let _ = writeln!(verdict.text, "{GREEN}updated{GREEN:#} {}", printable(&name));
            }
            (_, Some(objection), _) if is_whole || example.fault.is_some() => {
                verdict.fail(&name);
                verdict.remarks.push(Remarks::new(source.name(), [objection]));
            }
            (_, _, Some((exchange, mismatch))) => {
                verdict.fail(&name);
                verdict.text += &describe(exchange, &mismatch);
            }
            _ => {
                verdict.passed += 1;
                let _ = writeln!(verdict.text, "{GREEN}ok{GREEN:#}   {}", printable(&name));
            }
        }
    }
    Ok(Verdict { coverage, ..verdict })
}

fn update(path: &Path, old: &[u8], text: &str, found: &[(&Exchange, Vec<Line>)]) -> Result<(), Remarks> {
    let mut text = transcript::updated(text, found);
    if old.windows(2).any(|pair| pair == b"\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if text.len() > MOST_BYTES || files::is_standard_input(path) {
        return Err(Remarks::error(files::name_of(path), "not updated: a transcript is a file of at most 4 MiB"));
    }
    Contents::one(path, text.into_bytes()).write(&[]).map(drop)
}

/// The first wrong line as a diff, under the keys that caused it.
pub fn describe(exchange: &Exchange, mismatch: &Mismatch) -> String {
    let mut lines = vec![format!("at line {}, - expected, + found", mismatch.line)];
    lines.push(format!("  {}", transcript::keys_line(&exchange.keys.text)));
    lines.extend(mismatch.expected.iter().map(|line| format!("{RED}- {}{RED:#}", printable(line))));
    lines.extend(mismatch.found.iter().map(|line| format!("{GREEN}+ {line}{GREEN:#}")));
    lines.extend(mismatch.reason.clone());
    lines.extend(mismatch.interruption.iter().map(ToString::to_string));
    lines.iter().map(|line| format!("     {line}\n")).collect()
}

impl Verdict {
    fn refused(name: &str, remarks: Remarks) -> Self {
        let mut verdict = Self { remarks: vec![remarks], ..Self::default() };
        verdict.fail(name);
        verdict
    }

    fn fail(&mut self, name: &str) {
        self.failed += 1;
        let _ = writeln!(self.text, "{RED}FAIL{RED:#} {}", printable(name));
    }
}
