//! Changing the program in ways that no real calculator can.

use super::Calculator;
use super::card_reader::Slot;
use crate::returns::Returns;
use crate::{Mode, Program, ProgramCard, Step};

impl Calculator {
    /// Exchanges the program for a variant of it, and lets all that is under way go on.
    ///
    /// `moved` says where a step now stands, for the counter and the pending calls.
    pub fn amend(&mut self, program: Program, moved: impl Fn(Step) -> Step) {
        *self.edit_program() = program;
        self.counter = moved(self.counter);
        let mut calls = core::mem::take(&mut self.returns);
        let newest_first: [_; Returns::DEPTH] = core::array::from_fn(|_| calls.pop());
        newest_first.into_iter().rev().flatten().for_each(|call| self.returns.push(moved(call)));
    }

    /// Gives up whatever is going on, and takes a card's steps and settings. The numbers and the switches stay.
    ///
    /// In PRGM mode the counter stays on its step, which `moved` finds. A card without steps is no program at all.
    pub fn replace_program(&mut self, card: &ProgramCard, moved: impl Fn(Step) -> Step) {
        self.slot = Slot::default();
        self.error = None;
        self.merging = false;
        self.unprinted = false;
        self.reset_keyboard();
        self.stop();

        let counter = if self.mode == Mode::Program { moved(self.counter) } else { Step::TOP };
        self.load(card.program.clone());
        self.counter = counter;
        self.memory.settings = card.settings;
        self.has_no_program = card.program.codes().is_empty();
    }
}
