//! The pending subroutine returns.

use crate::Step;

/// The steps of up to three calls, newest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Returns([Option<Step>; 3]);

impl Returns {
    /// A fourth call pushes out the oldest, silently.
    #[inline(always)]
    pub fn push(&mut self, call: Step) {
        self.0 = [Some(call), self.0[0], self.0[1]];
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Step> {
        let newest = self.0[0];
        self.0 = [self.0[1], self.0[2], None];
        newest
    }

    pub fn iter(self) -> impl Iterator<Item = Step> {
        self.0.into_iter().flatten()
    }
}
