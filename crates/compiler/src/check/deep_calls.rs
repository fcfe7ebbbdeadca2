use std::collections::BTreeSet;

use hp67_machine::{Instruction, Program};

use super::finding::Finding;
use super::flow;
use crate::{Diagnostic, Lint};

const RETURNS: usize = 3;

pub(super) fn check(program: &Program) -> Vec<Finding> {
    let (mut seen, mut too_deep) = (BTreeSet::new(), BTreeSet::new());
    let mut open: Vec<_> = flow::entries(program).map(|step| (step, 0)).collect();
    while let Some((step, depth)) = open.pop() {
        if !seen.insert((step, depth)) {
            continue;
        }
        open.extend(flow::successors(program, step).map(|next| (next, depth)));
        match program.code(step).instruction() {
            Some(Instruction::GoSub(_)) if depth == RETURNS => drop(too_deep.insert(step)),
            Some(Instruction::GoSub(_)) => open.extend(flow::target(program, step).map(|label| (label, depth + 1))),
            _ => {}
        }
    }
    let findings = too_deep.into_iter().map(|step| {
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
