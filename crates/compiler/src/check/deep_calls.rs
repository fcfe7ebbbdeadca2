use hp67_analysis::Analysis;

use super::finding::Finding;
use crate::{Diagnostic, Lint};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let program = analysis.flow().program();
    let findings = analysis.flow().deep_calls().iter().map(|step| {
        let message = format!("step {step}: `{}` can be the fourth call in a row without a return", program.code(step));
        let help = "the calculator keeps three returns and drops the oldest; a GSB just before a RTN can be a GTO";
        (step, Diagnostic::warning(Lint::DeepCalls, message).with_help(help))
    });
    findings.collect()
}

#[test]
fn three_calls_fit_and_four_do_not() {
    let three = "LBL A GSB 1 RTN LBL 1 GSB 2 RTN LBL 2 GSB 3 RTN LBL 3";
    assert_eq!(super::finding::warned_steps(check, &format!("{three} RTN")), [0; 0]);
    assert_eq!(super::finding::warned_steps(check, &format!("{three} GSB 4 RTN LBL 4 RTN")), [11]);
}

#[test]
fn recursion_is_too_deep() {
    assert_eq!(super::finding::warned_steps(check, "LBL A DSZ GSB A RTN"), [3]);
}
