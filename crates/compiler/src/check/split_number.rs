use std::ops::Range;

use hp67_machine::{Program, Step};

use super::finding::Finding;
use crate::{Diagnostic, Lint};

/// Steps that were written as one word share their span. Digits that stand in steps of their own are not doubted, since
/// programs skip one of them on purpose.
pub(super) fn check(program: &Program, spans: &[Range<usize>]) -> Vec<Finding> {
    let findings = program.instructions().filter(|(_, test)| test.can_skip()).filter_map(|(step, test)| {
        let [first, second, ..] = spans.get(step.number()..)? else { return None };
        let is_entry = |step: Step| {
            program.code(step).instruction().is_some_and(|key| hp67_machine::Entry::press(None, key).is_some())
        };
        let number = step.next();
        (first == second && is_entry(number)).then(|| {
            let message = format!("step {number}: `{test}` skips only the `{}` of this number", program.code(number));
            let help =
                "a test skips one step, and each digit is a step; recall the number from a register, or use a GTO";
            (number, Diagnostic::warning(Lint::SplitNumber, message).with_help(help))
        })
    });
    findings.collect()
}

#[test]
fn only_a_number_in_one_word_is_doubted() {
    let warnings = |source: &str| {
        let report = super::check(source.as_bytes(), &crate::ReadOptions::default().with_strict(true));
        report.diagnostics.iter().filter(|warning| warning.lint() == Some(Lint::SplitNumber)).count()
    };
    assert_eq!(
        ["X=0?\n10", "DSZ I\n.5", "F0?\n-3", "X=0?\n1\n0", "X=0?\n7", "SIN\n10"].map(warnings),
        [1, 1, 1, 0, 0, 0]
    );
}
