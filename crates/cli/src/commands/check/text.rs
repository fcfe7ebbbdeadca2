//! What `check` says of a program to a person. The diagnostics themselves go to standard error.

use hp67_compiler::text::{count, printable};
use hp67_compiler::{Report, Routine, Severity};
use hp67_workbench::Remarks;

/// A data card has no report.
pub fn verdict(remarks: &Remarks, report: Option<&Report>) -> String {
    let name = printable(&remarks.name);
    let Some(Report { summary, routines, .. }) = report else { return format!("{name}: a sound data card\n") };
    let summary = summary.as_ref().map(|summary| format!("{summary}\n")).unwrap_or_default();
    format!("{name}: {}\n{}", tally(remarks), textwrap::indent(&(summary + &sizes(routines)), "  "))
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
