//! Trying a change to the program from the middle of a run.

use super::Calculator;
use crate::returns::Returns;
use crate::{Program, Step};

impl Calculator {
    /// Exchanges the program for a variant of it, and lets all that is under way go on. No real calculator can.
    ///
    /// `moved` says where a step now stands, for the counter and the pending calls.
    pub fn amend(&mut self, program: Program, moved: impl Fn(Step) -> Step) {
        *self.edit_program() = program;
        self.counter = moved(self.counter);
        let mut calls = core::mem::take(&mut self.returns);
        let newest_first: [_; Returns::DEPTH] = core::array::from_fn(|_| calls.pop());
        newest_first.into_iter().rev().flatten().for_each(|call| self.returns.push(moved(call)));
    }
}
