//! The pending subroutine returns.
//!
//! See `docs/calculator/machine.md`, section 8.

use crate::Step;

/// The steps of up to three calls.
// A byte for each, newest lowest, holds the step plus one. As one word they cost the running loop a single register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Returns(u32);

impl Returns {
    pub const DEPTH: usize = 3;

    /// These calls, unless they are too many.
    pub fn of(newest_first: &[Step]) -> Option<Self> {
        let mut returns = Self::default();
        newest_first.iter().rev().for_each(|&call| returns.push(call));
        (newest_first.len() <= Self::DEPTH).then_some(returns)
    }

    /// A fourth call pushes out the oldest, silently.
    #[inline(always)]
    pub fn push(&mut self, call: Step) {
        self.0 = (self.0 & 0xffff) << 8 | (call.number() as u32 + 1);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Step> {
        let newest = (self.0 as u8).checked_sub(1)?;
        self.0 >>= 8;
        Step::new(newest.into())
    }

    pub fn iter(mut self) -> impl Iterator<Item = Step> {
        core::iter::from_fn(move || self.pop())
    }
}
