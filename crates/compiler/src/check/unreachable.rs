use hp67_analysis::Analysis;
use hp67_machine::{Code, Instruction};

use super::finding::Finding;
use crate::{Diagnostic, Lint};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let flow = analysis.flow();
    if flow.has_unknown_branch() {
        return Vec::new();
    }
    let reached = flow.reach(flow.entry_points());
    let steps: Vec<_> = flow.program().numbered_codes().collect();
    let stretches = steps.chunk_by(|a, b| reached.contains(a.0) == reached.contains(b.0));
    let is_filler = |stretch: &[(_, Code)]| stretch.iter().all(|&(_, step)| step == Instruction::RunStop);
    let findings = stretches.filter(|stretch| !reached.contains(stretch[0].0) && !is_filler(stretch)).map(|stretch| {
        let (first, last) = (stretch[0].0, stretch[stretch.len() - 1].0);
        let steps = if first == last { format!("step {first}") } else { format!("steps {first} to {last}") };
        let warning = Diagnostic::warning(Lint::Unreachable, format!("nothing leads to {steps}"));
        (first, warning.with_help("a LBL, or a test before the GTO or RTN above, may be missing"))
    });
    findings.collect()
}

#[test]
fn a_test_or_a_label_leads_past_a_return() {
    assert_eq!(super::finding::warned_steps(check, "LBL A X=0? RTN R/S SIN RTN COS TAN LBL 1 GTO 1 R/S"), [7]);
}

#[test]
fn an_indirect_branch_may_lead_anywhere() {
    assert_eq!(super::finding::warned_steps(check, "LBL A RTN SIN GTO (i)"), [0; 0]);
}
