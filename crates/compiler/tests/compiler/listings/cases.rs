//! The texts in `tests/cases`, each with what must come of it.

use hp67_compiler::{Diagnostic, Lint, ReadOptions, Remedy};

use crate::names;

/// What is wrong with the reading of a case.
fn fault(case: &str) -> Option<String> {
    let (head, text) = case.split_once("\n---\n").expect("a case has a line of three dashes");
    let fields = |name: &'static str| head.lines().filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "));
    let options = ReadOptions::default().with_strict(fields("as").count() > 0);
    let outcome = hp67_compiler::read(text.as_bytes(), &options);
    let doubts: Vec<Lint> = fields("doubts").map(|name| name.parse().unwrap()).collect();
    let said: Vec<&Diagnostic> =
        outcome.diagnostics.iter().filter(|said| said.lint() != Some(Lint::Unnumbered)).collect();
    let is_right = if let Some(part) = fields("refused").next() {
        let error = outcome.clone().into_result().err();
        error.is_some_and(|error| error.to_string().contains(part) && error.position().is_some())
    } else {
        let is_doubt = |(said, &lint): (&&Diagnostic, &Lint)| {
            said.is_error() && said.remedy() == Some(Remedy::Allow(lint)) && said.position().is_some()
        };
        let allowed = hp67_compiler::read(text.as_bytes(), &options.with_allowed(doubts.clone()));
        said.len() == doubts.len()
            && said.iter().zip(&doubts).all(is_doubt)
            && fields("reads").eq(allowed.value.as_ref().map(names))
    };
    let said: Vec<_> = said.iter().map(ToString::to_string).collect();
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
fn traps_are_read_right_or_refused() {
    check(include_str!("../../cases/traps.txt"));
}

/// Files as people paste and save them. Each gives its steps or, where the table says that will do, an error.
#[test]
fn pasted_files_are_read_right_or_refused() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/pasted");
    let table = include_str!("../../cases/pasted/expected.tsv");
    for row in table.lines().skip(1) {
        let [file, steps, refusal] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        #[allow(clippy::disallowed_methods, reason = "the cases are files, some in older encodings")]
        let bytes = std::fs::read(folder.join(file)).unwrap();
        match crate::read(bytes).into_result() {
            Ok(compiled) => assert_eq!(names(&compiled), steps, "{file}"),
            Err(error) => assert_eq!(refusal, "will do", "{file}: {error}"),
        }
    }
}
