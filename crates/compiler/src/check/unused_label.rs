use hp67_analysis::Analysis;
use hp67_machine::{Instruction, Label};

use super::finding::Finding;
use crate::{Diagnostic, Lint};

/// A letter is there for its key, so only numeric labels can be unused.
pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let flow = analysis.flow();
    let unused = flow.program().instructions().filter(|&(step, instruction)| {
        matches!(instruction, Instruction::Label(label) if label < Label::A) && !flow.can_find(step)
    });
    let findings = unused.map(|(step, instruction)| {
        let warning =
            Diagnostic::warning(Lint::UnusedLabel, format!("step {step}: no GTO or GSB reaches this `{instruction}`"));
        (step, warning.with_help("a branch takes the first such label after it; look for a mistyped one"))
    });
    findings.collect()
}

#[test]
fn a_label_that_the_search_never_gets_to_is_unused() {
    assert_eq!(super::finding::warned_steps(check, "LBL A GTO 0 LBL 0 LBL 0 LBL 1 LBL e"), [4, 5]);
}

#[test]
fn an_indirect_branch_may_reach_the_next_of_any_name() {
    assert_eq!(super::finding::warned_steps(check, "LBL A GSB (i) LBL 1"), [0; 0]);
    assert_eq!(super::finding::warned_steps(check, "LBL A GSB (i) RTN LBL 1 RTN LBL 1"), [6]);
}
