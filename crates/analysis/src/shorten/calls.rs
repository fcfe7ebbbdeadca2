//! How many returns can be waiting at each step.
//!
//! See `docs/calculator/machine.md`, section 8.

use hp67_machine::{Instruction, Label, Operand};

use crate::flow::RETURNS;

/// The most at each step. More than [`RETURNS`] means that one may have been lost.
pub(super) fn waiting_returns(steps: &[Instruction]) -> Vec<usize> {
    let mut waiting = vec![0; steps.len()];
    follow(steps, &mut waiting, (0..steps.len()).map(|at| (at, 0)).collect());
    // A key that is pressed during a pause calls its label from there.
    let pauses = steps.iter().zip(&waiting).filter(|&(&step, _)| step == Instruction::Pause);
    if let Some(in_pause) = pauses.map(|(_, &waiting)| waiting).max() {
        let keys = (0..steps.len()).filter(|&at| is_key_label(steps[at]));
        follow(steps, &mut waiting, keys.map(|at| (at, in_pause + 1)).collect());
    }
    waiting
}

pub(super) fn is_key_label(step: Instruction) -> bool {
    matches!(step, Instruction::Label(label) if label >= Label::A)
}

fn follow(steps: &[Instruction], waiting: &mut [usize], mut open: Vec<(usize, usize)>) {
    while let Some((at, calls)) = open.pop() {
        waiting[at] = waiting[at].max(calls);
        let is_call = matches!(steps[at], Instruction::GoSub(_));
        let in_target = (calls + usize::from(is_call)).min(RETURNS + 1);
        let following = match steps[at] {
            Instruction::Return | Instruction::GoTo(_) => 0,
            step => 1 + usize::from(step.can_skip()),
        };
        let onward = (at + 1..steps.len()).take(following).map(|next| (next, calls));
        let branch = target(steps, at).map(|target| (target, in_target));
        open.extend(onward.chain(branch).filter(|&(next, calls)| calls > waiting[next]));
    }
}

/// The label that a direct branch finds, by its search forward and round the end.
pub(super) fn target(steps: &[Instruction], at: usize) -> Option<usize> {
    use Instruction::{GoSub, GoTo};
    let (GoTo(Operand::Direct(label)) | GoSub(Operand::Direct(label))) = steps[at] else { return None };
    (at..steps.len()).chain(0..at).find(|&step| steps[step] == Instruction::Label(label))
}
