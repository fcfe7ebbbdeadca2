//! An `ENTER` that only does what the step after it would do anyway.

use hp67_machine::{Instruction, Operand};

use super::rewrite::{Rewrite, RewriteKind};
use super::seam::Seam;

pub(super) fn rewrites(steps: &[Instruction], seams: &[Seam]) -> Vec<Rewrite> {
    use Instruction::*;
    // `RCL (i)` may show `Error` before it has lifted the stack.
    let is_needless = |&at: &usize| {
        matches!(steps[at..], [Enter, Digit(_) | Point | EnterExponent | Pi | LastX | Recall(Operand::Direct(_)), ..])
            && seams[at].is_plain(steps.get(at + 1))
    };
    (0..steps.len()).filter(is_needless).map(|at| Rewrite::in_one_place(RewriteKind::Enter, at..at + 1, &[])).collect()
}
