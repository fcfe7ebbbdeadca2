//! What a check gives.

use hp67_machine::Step;

use crate::Diagnostic;

/// A warning, and the step that it is about.
pub(super) type Finding = (Step, Diagnostic);

/// The steps at which a check warns, in a program written on one line.
#[cfg(test)]
pub(super) fn warned_steps(check: fn(&hp67_analysis::Analysis) -> Vec<Finding>, source: &str) -> Vec<usize> {
    let program = crate::compile(source).into_result().unwrap().card.program;
    check(&hp67_analysis::Analysis::of(&program)).iter().map(|(step, _)| step.number()).collect()
}
