use hp67_analysis::{Analysis, LostValue};

use super::finding::Finding;
use crate::{Diagnostic, Lint};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let program = analysis.flow().program();
    let findings = analysis.lost_values().iter().map(|&LostValue { pushed_off, used, .. }| {
        let (pushing, using) = (program.code(pushed_off), program.code(used));
        let message =
            format!("step {pushed_off}: `{pushing}` pushes a number off the stack that `{using}` at step {used} needs");
        let help =
            "the stack holds four numbers, so that step gets a copy of T instead; store one, or work in another order";
        (pushed_off, Diagnostic::warning(Lint::LostValue, message).with_help(help))
    });
    findings.collect()
}

#[test]
fn a_fifth_number_pushes_the_first_off() {
    let warned = |source| super::finding::warned_steps(check, source);
    assert_eq!(warned("LBL A RCL 1 RCL 2 RCL 3 RCL 4 RCL 5 + + + + RTN"), [6]);
    assert_eq!(warned("LBL A 1 ENTER 2 ENTER 3 ENTER 4 ENTER 5 + + + + RTN"), [9]);
    assert_eq!(warned("LBL A RCL 1 RCL 2 GSB 1 + + RTN LBL 1 RCL 3 RCL 4 RCL 5 + + RTN"), [11]);
    assert_eq!(warned("LBL A RCL 1 RCL 2 RCL 3 RCL 4 + + + + RTN"), [5]);
    assert_eq!(warned("LBL A X^2 RCL 1 RCL 2 RCL 3 RCL 4 + + + + RTN"), [6]);
}

#[test]
fn a_number_that_is_done_with_or_a_stack_that_is_filled_is_no_loss() {
    let warned = |source| super::finding::warned_steps(check, source);
    assert_eq!(warned("LBL A RCL 1 RCL 2 RCL 3 RCL 4 RCL 5 + + + RTN"), [0; 0]);
    assert_eq!(warned("LBL A RCL 1 ENTER ENTER ENTER 2 * 3 + * 4 + * 5 + * 6 + * RTN"), [0; 0]);
    assert_eq!(warned("LBL A STO 1 RCL 2 RCL 3 RCL 4 RCL 5 * * * * RTN"), [0; 0]);
}
