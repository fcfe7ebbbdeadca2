use hp67_analysis::Analysis;
use hp67_machine::{Flag, Instruction};

use super::finding::Finding;
use crate::{Diagnostic, Lint};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let program = analysis.flow().program();
    let untested = Flag::ALL.into_iter().filter(|&flag| !program.contains(Instruction::TestFlag(flag)));
    let findings = untested.filter_map(|flag| {
        let (step, _) = program.instructions().find(|&(_, instruction)| instruction == Instruction::SetFlag(flag))?;
        let warning =
            Diagnostic::warning(Lint::UntestedFlag, format!("step {step}: flag {flag} is set but never tested"));
        Some((step, warning.with_help(format!("there is no `F{flag}?`; look for a mistyped flag"))))
    });
    findings.collect()
}

#[test]
fn each_flag_is_reported_once() {
    assert_eq!(super::finding::warned_steps(check, "SF 0 SF 1 SF 1 CF 2 F0?"), [2]);
}
