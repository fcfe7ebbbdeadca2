//! The texts in `tests/cases`, each with what must come of it.

use hp67_compiler::{Diagnostic, Lint, ReadOptions};

use crate::names;

/// What is wrong with the reading of a case.
fn fault(case: &str) -> Option<String> {
    let (head, text) = case.split_once("\n---\n").expect("a case has a line of three dashes");
    let fields = |name: &'static str| head.lines().filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "));
    let outcome = hp67_compiler::read(text.as_bytes(), &ReadOptions::default().with_strict(fields("as").count() > 0));
    let allowed = fields("warns").map(|name| name.parse().unwrap());
    let options = ReadOptions::default().with_strict(fields("as").count() > 0).with_allowed(allowed);
    let accepted = hp67_compiler::read(text.as_bytes(), &options);
    let warnings = outcome.diagnostics.iter().filter_map(Diagnostic::lint).filter(|&lint| lint != Lint::Unnumbered);
    let is_right = match (accepted.into_result(), fields("refused").next()) {
        (Ok(compiled), None) => fields("reads").eq([names(&compiled)]) && warnings.map(Lint::name).eq(fields("warns")),
        (Err(error), Some(part)) => error.message().contains(part) && error.position().is_some(),
        _ => false,
    };
    let said: Vec<_> = outcome.diagnostics.iter().map(Diagnostic::to_string).collect();
    (!is_right).then(|| format!("{head}\nbut: {:?} {said:#?}\n", outcome.value.as_ref().map(names)))
}

fn check(cases: &str) {
    let cases: Vec<_> = cases.split("\n=== ").skip(1).collect();
    let faults: Vec<_> = cases.iter().filter_map(|case| fault(case)).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn layouts_are_read() {
    check(include_str!("../../cases/layouts.txt"));
}

#[test]
fn traps_are_read_right_or_reported() {
    check(include_str!("../../cases/traps.txt"));
}
