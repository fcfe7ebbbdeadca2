//! Rewrites that save steps and keep the results.
//!
//! They work on bare steps, since a program that is too long has no [`FlowGraph`](crate::FlowGraph). `seam` says what
//! passes from one step to the next, `calls` how many returns can be waiting, and each kind has a file of its own.
//!
//! The results are all that a run leaves or puts out: the stack, LSTX, stack lift, registers, flags, modes, tape and
//! errors. Its time and the number of the step at which it stops are not among them.

mod calls;
mod enter;
mod number;
mod rewrite;
mod seam;
mod subroutine;
mod tail_call;

use hp67_machine::{AngleMode, Code, Instruction, Operand, Program};

use self::calls::{is_key_label, waiting_returns};
pub use self::rewrite::{Rewrite, RewriteKind, rewritten};
use self::seam::{runs_off_the_end, seams};
use crate::analysis::may_count_steps;

/// Why no step can be taken out of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It has an indirect branch, the first at this index, and a negative I would count steps.
    CountedBranch(usize),
    /// It fills memory, and runs on from step 224 to step 001.
    WrapsAround,
}

/// The rewrites for these steps, which may be more than the calculator holds, in the order of their places. No two
/// overlap, and any choice of them can be made together.
pub fn shorten(codes: &[Code]) -> Result<Vec<Rewrite>, Obstacle> {
    use Instruction::{GoSub, GoTo, Merge};
    // A spare code closes entry and enables stack lift, and no branch finds it. For all that counts here, so does `DEG`.
    let like_spare = Instruction::Angle(AngleMode::Degrees);
    let steps: Vec<Instruction> = codes.iter().map(|code| code.instruction().unwrap_or(like_spare)).collect();
    let indirect = steps.iter().position(|step| matches!(step, GoTo(Operand::Indirect) | GoSub(Operand::Indirect)));
    if let Some(at) = indirect.filter(|_| Program::from_codes(codes).ok().as_ref().is_none_or(may_count_steps)) {
        return Err(Obstacle::CountedBranch(at));
    }
    let ends_in_test = steps.last().is_some_and(|last| last.can_skip());
    if steps.len() == Program::CAPACITY && runs_off_the_end(&steps)
        || steps.len() + 1 == Program::CAPACITY && ends_in_test
    {
        return Err(Obstacle::WrapsAround);
    }

    let seams = seams(&steps);
    let mut rewrites = [number::rewrites(&steps, &seams), enter::rewrites(&steps, &seams)].concat();
    // A key searches from where the program has stopped, and with other calls that can be in another routine.
    let has_key_twice = (0..steps.len()).any(|at| is_key_label(steps[at]) && steps[..at].contains(&steps[at]));
    // An indirect branch may find any label, and a card that is merged can bring any calls.
    if !has_key_twice && indirect.is_none() && !steps.contains(&Merge) {
        let waiting = waiting_returns(&steps);
        rewrites.extend(tail_call::rewrites(&steps, &seams, &waiting));
        rewrites.extend(subroutine::rewrites(codes, &steps, &seams, &waiting, &rewrites));
    }
    rewrites.sort_by_key(|rewrite| rewrite.places[0].start);
    Ok(rewrites)
}
