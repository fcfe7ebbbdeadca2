//! Where a program can go from each step.

use hp67_machine::{Instruction, Operand, Program, Step};

/// Whether a branch can go anywhere at all: with a negative I, even to a step that is not a label.
pub(super) fn branches_indirectly(program: &Program) -> bool {
    let indirect = [Instruction::GoTo(Operand::Indirect), Instruction::GoSub(Operand::Indirect)];
    program.instructions().iter().any(|step| indirect.contains(step))
}

/// The label that the branch at a step reaches.
pub(super) fn target(program: &Program, step: Step) -> Option<Step> {
    match program[step] {
        Instruction::GoTo(Operand::Direct(label)) | Instruction::GoSub(Operand::Direct(label)) => {
            program.find_label(label, step)
        }
        _ => None,
    }
}

/// Where a user can start: step 001 and every label.
pub(super) fn entries(program: &Program) -> impl Iterator<Item = Step> {
    let entries = program
        .steps()
        .filter(|&(step, instruction)| step == Step::FIRST || matches!(instruction, Instruction::Label(_)));
    entries.map(|(step, _)| step)
}

/// The written steps that can come next at the same depth of calls. A user goes on after `R/S`, but not after `RTN`.
pub(super) fn successors(program: &Program, step: Step) -> impl Iterator<Item = Step> {
    let next = match program[step] {
        Instruction::Return => [None, None],
        Instruction::GoTo(_) => [target(program, step), None],
        instruction => [Some(step.next()), instruction.can_skip().then(|| step.next().next())],
    };
    next.into_iter().flatten().filter(|step| step.number() <= program.instructions().len())
}
