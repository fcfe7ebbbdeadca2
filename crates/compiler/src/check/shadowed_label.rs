use hp67_analysis::{Analysis, Set};
use hp67_machine::{Label, Step};

use super::finding::Finding;
use crate::{Diagnostic, Lint};

/// A second numeric label that no branch finds is an unused one.
pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let flow = analysis.flow();
    let by_key: Set<Step> = flow.key_starts().into_iter().map(|(step, _)| step).collect();
    let findings = flow.program().numbered_codes().filter_map(|(step, code)| {
        let label =
            flow.label(step).filter(|&label| label >= Label::A && !by_key.contains(step) && !flow.can_find(step))?;
        let first = flow.program().find_label(label, Step::FIRST)?;
        let message = format!("step {step}: no key or branch reaches this second `{code}`");
        let help = format!("every search finds another first, such as that of step {first}; look for a mistyped label");
        Some((step, Diagnostic::warning(Lint::ShadowedLabel, message).with_help(help)))
    });
    findings.collect()
}

#[test]
fn a_key_searches_from_where_the_program_has_stopped() {
    assert_eq!(super::finding::warned_steps(check, "LBL A 1 RTN LBL A 2 RTN"), [0; 0]);
    assert_eq!(super::finding::warned_steps(check, "LBL A GTO 1 LBL A 2 LBL 1 RTN"), [3]);
    assert_eq!(super::finding::warned_steps(check, "LBL A GTO A LBL A 2 RTN"), [0; 0]);
}
