//! Where a program can go from each step.

use hp67_machine::{Instruction, Operand, Program, Step};

/// Whether a branch can go anywhere at all: with a negative I, even to a step that is not a label.
pub(super) fn branches_indirectly(program: &Program) -> bool {
    let indirect = [Instruction::GoTo(Operand::Indirect), Instruction::GoSub(Operand::Indirect)];
    indirect.into_iter().any(|branch| program.contains(branch))
}

/// The label that the branch at a step reaches.
pub(super) fn target(program: &Program, step: Step) -> Option<Step> {
    match program.code(step).instruction()? {
        Instruction::GoTo(Operand::Direct(label)) | Instruction::GoSub(Operand::Direct(label)) => {
            program.find_label(label, step)
        }
        _ => None,
    }
}

/// Where a user can start: step 001 and every label.
pub(super) fn entries(program: &Program) -> impl Iterator<Item = Step> {
    let entries = program
        .numbered_codes()
        .filter(|&(step, code)| step == Step::FIRST || matches!(code.instruction(), Some(Instruction::Label(_))));
    entries.map(|(step, _)| step)
}

/// The written steps that can come next at the same depth of calls. A user goes on after `R/S`, but not after `RTN`.
pub(super) fn successors(program: &Program, step: Step) -> impl Iterator<Item = Step> {
    let next = match program.code(step).instruction() {
        Some(Instruction::Return) => [None, None],
        Some(Instruction::GoTo(_)) => [target(program, step), None],
        Some(test) if test.can_skip() => [Some(step.next()), Some(step.next().next())],
        _ => [Some(step.next()), None],
    };
    next.into_iter().flatten().filter(|step| step.number() <= program.codes().len())
}
