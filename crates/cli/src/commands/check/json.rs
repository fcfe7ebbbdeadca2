//! What `check` says of a program to a script. Its fields are a contract: `docs/reference/writing.md` lists them.

use hp67_compiler::{Diagnostic, Report, Routine, Severity, Summary};
use hp67_workbench::Remarks;
use serde_json::{Value, json};

use crate::remedies;

/// One line. A data card has no report, and neither has a file that cannot be opened.
pub fn verdict(remarks: &Remarks, report: Option<&Report>) -> String {
    let routines = report.iter().flat_map(|report| &report.routines).map(routine);
    let object = json!({
        "file": remarks.name,
        "ok": !remarks.diagnostics.iter().any(Diagnostic::is_error),
        "diagnostics": Value::from_iter(remarks.diagnostics.iter().map(diagnostic)),
        "uses": report.and_then(|report| report.summary.as_ref()).map(uses),
        "routines": Value::from_iter(routines),
    });
    format!("{object}\n")
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let (line, column) = diagnostic.position().unzip();
    json!({
        "severity": match diagnostic.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "note",
        },
        "name": diagnostic.lint().map(|lint| lint.name()),
        "message": diagnostic.message(),
        "line": line,
        "column": column,
        "help": remedies::on_command_line(diagnostic).advice(),
    })
}

fn uses(summary: &Summary) -> Value {
    json!({
        "steps": summary.steps(),
        "labels": Value::from_iter(summary.labels().iter().map(|label| label.name())),
        "registers": Value::from_iter(summary.registers().iter().map(|register| register.name())),
        "flags": Value::from_iter(summary.flags().iter().map(|flag| flag.name())),
    })
}

fn routine(routine: &Routine) -> Value {
    let steps = routine.steps();
    json!({ "label": routine.label().map(|label| label.name()), "first": steps.start(), "last": steps.end() })
}
