use hp67_machine::{Instruction, Label, Program};

use super::finding::Finding;
use super::flow;
use crate::{Diagnostic, Lint};

/// A letter is there for its key, so only numeric labels can be unused.
pub(super) fn check(program: &Program) -> Vec<Finding> {
    if flow::branches_indirectly(program) {
        return Vec::new();
    }
    let reached: Vec<_> = program.instructions().filter_map(|(step, _)| flow::target(program, step)).collect();
    let unused = program.instructions().filter(|(step, instruction)| {
        matches!(instruction, Instruction::Label(label) if *label < Label::A) && !reached.contains(step)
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
fn an_indirect_branch_may_reach_any() {
    assert_eq!(super::finding::warned_steps(check, "LBL A GSB (i) LBL 1"), [0; 0]);
}
