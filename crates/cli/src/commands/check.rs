//! `hp67 check`

use std::path::PathBuf;

use hp67_compiler::text::printable;
use hp67_compiler::{Diagnostic, Routine, Severity};
use hp67_workbench::Remarks;

use crate::arguments::Reading;
use crate::failure::{Failure, Show, count, print};
use crate::files::InputFile;

pub fn check(programs: &[PathBuf], sides: &[PathBuf], reading: &Reading) -> Result<(), Failure> {
    let (mut passed, mut printed) = (true, Ok(()));
    for path in programs {
        let verdict = match InputFile::open_with(path, sides)
            .and_then(|source| Ok((source.name(), source.check(&reading.options())?)))
        {
            Ok((name, None)) => format!("{}: a sound data card\n", printable(&name)),
            Ok((name, Some(report))) => {
                let remarks = Remarks::new(name, report.diagnostics);
                remarks.show();
                passed &= !remarks.diagnostics.iter().any(Diagnostic::is_error);
                let summary = report.summary.map(|summary| format!("{summary}\n")).unwrap_or_default();
                let uses = textwrap::indent(&(summary + &sizes(&report.routines)), "  ");
                format!("{}: {}\n{uses}", printable(&remarks.name), tally(&remarks))
            }
            Err(remarks) => {
                remarks.show();
                passed = false;
                continue;
            }
        };
        printed = printed.and_then(|()| print(&verdict));
    }
    Failure::verdict(passed, printed)
}

fn sizes(routines: &[Routine]) -> String {
    let line = |(at, routine): (usize, &Routine)| {
        let size = routine.steps().count();
        format!(
            "{:11}{routine} {size:4} step{}\n",
            if at == 0 { "routines" } else { "" },
            if size == 1 { "" } else { "s" }
        )
    };
    routines.iter().enumerate().map(line).collect()
}

fn tally(remarks: &Remarks) -> String {
    let counts = [(Severity::Error, "error"), (Severity::Warning, "warning")].map(|(severity, noun)| {
        let found = remarks.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == severity).count();
        (found > 0).then(|| count(found, noun))
    });
    counts.into_iter().flatten().reduce(|errors, warnings| format!("{errors}, {warnings}")).unwrap_or("ok".into())
}
