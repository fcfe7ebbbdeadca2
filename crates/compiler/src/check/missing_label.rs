use hp67_analysis::Analysis;
use hp67_machine::{Instruction, Label, Operand};

use super::finding::Finding;
use crate::{Diagnostic, Lint, Slip};

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let program = analysis.flow().program();
    let has = |label| program.contains(Instruction::Label(label));
    let findings = program.instructions().filter_map(|(step, instruction)| {
        let (Instruction::GoTo(Operand::Direct(label)) | Instruction::GoSub(Operand::Direct(label))) = instruction
        else {
            return None;
        };
        if has(label) {
            return None;
        }
        let slip = |other| Slip::between(Instruction::Label(label).into(), Instruction::Label(other).into());
        let confused = Label::ALL.into_iter().filter(|&other| has(other) && slip(other).is_likely());
        let likeliest = confused.min_by_key(|&other| (slip(other) != Slip::Case, slip(other).rarity()));
        let hint = likeliest.map(|other| format!("there is a `LBL {other}`; ")).unwrap_or_default();
        let help = hint + "if the Error is meant, add `; allow(missing-label)`";
        let message = format!("step {step}: `{instruction}` shows Error, as there is no `LBL {label}`");
        Some((step, Diagnostic::warning(Lint::MissingLabel, message).with_help(help)))
    });
    findings.collect()
}

#[test]
fn labels_differ_by_case() {
    assert_eq!(super::finding::warned_steps(check, "LBL A GSB A GTO a GSB 1 GTO (i)"), [3, 4]);
    assert_eq!(super::finding::warned_steps(check, "LBL A LBL a GTO a GTO A"), [0; 0]);
}

#[test]
fn a_label_that_looks_alike_is_suggested() {
    let program = crate::compile("LBL 2 LBL 3 GTO 8").into_result().unwrap().card.program;
    assert!(check(&Analysis::of(&program))[0].1.help().unwrap().starts_with("there is a `LBL 3`"));
}
