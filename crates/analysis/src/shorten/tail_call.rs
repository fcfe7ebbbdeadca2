//! `GTO` for a `GSB` before `RTN`, so that the subroutine's own `RTN` does for both.

use hp67_machine::Instruction;

use super::calls::target;
use super::rewrite::{Rewrite, RewriteKind};
use super::seam::Seam;
use crate::flow::RETURNS;

pub(super) fn rewrites(steps: &[Instruction], seams: &[Seam], waiting: &[usize]) -> Vec<Rewrite> {
    use Instruction::{GoSub, GoTo, Label, Return};
    // With one call less, a return that is lost today would be kept.
    if waiting.iter().any(|&calls| calls > RETURNS) {
        return Vec::new();
    }
    let rewrite = |at: usize| match steps[at..] {
        // Steps after the `RTN` that no label begins are there for `R/S`.
        [GoSub(label), Return] | [GoSub(label), Return, Label(_), ..] => {
            let is_sound = !seams[at].may_skip && target(steps, at).is_some();
            is_sound.then(|| Rewrite::in_one_place(RewriteKind::TailCall, at..at + 2, &[GoTo(label)]))
        }
        _ => None,
    };
    (0..steps.len()).filter_map(rewrite).collect()
}
