use hp67_analysis::Analysis;

use super::finding::Finding;
use crate::{Diagnostic, Lint};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let program = analysis.flow().program();
    let findings = program.numbered_codes().filter(|(_, code)| code.is_spare()).map(|(step, code)| {
        let warning = Diagnostic::warning(Lint::SpareCode, format!("step {step}: `{code}` is no instruction"));
        (
            step,
            warning
                .with_help("the calculator passes over it like a LBL that no branch finds; no key is meant to make it"),
        )
    });
    findings.collect()
}

#[test]
fn each_spare_code_is_reported() {
    let program = hp67_machine::Program::from_codes(&[0x41, 0x1f, 0xfe, 0xff].map(Into::into)).unwrap();
    assert_eq!(check(&Analysis::of(&program)).iter().map(|(step, _)| step.number()).collect::<Vec<_>>(), [2, 4]);
}
