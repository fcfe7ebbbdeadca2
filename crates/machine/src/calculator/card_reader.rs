//! What the calculator does with a card.

use super::{Activity, Calculator};
use crate::returns::Returns;
use crate::{Card, DataCard, Flag, Program, Register, Step};

impl Calculator {
    /// Replaces the program and goes to step 000, as a program card does, but leaves the flags and modes alone.
    pub fn load(&mut self, program: Program) {
        *self.edit_program() = program;
        (self.counter, self.returns, self.defaults) = (Step::TOP, Returns::default(), false);
        (self.entry, self.stack.lift) = (None, true);
    }

    /// Reads a whole card, or merges it after `MERGE`. During a `PAUSE`, the program goes on when that ends; a
    /// program that is running otherwise is stopped first.
    pub fn read_card(&mut self, card: &Card) {
        if self.activity() != Activity::Pausing {
            self.stop();
        }
        match (card, self.merging) {
            (Card::Program(card), false) => {
                self.load(card.program.clone());
                self.memory.settings = card.settings;
            }
            (Card::Program(card), true) => {
                let after = self.counter;
                self.edit_program().merge(after, &card.program);
                self.defaults = false;
            }
            (Card::Data(card), merging) => {
                let last = if merging { self.memory.registers[Register::I].index() } else { u64::MAX };
                for register in Register::ALL.into_iter().filter(|&register| register as u64 <= last) {
                    self.memory.registers[register] = card.registers[register].clamped();
                }
                self.memory.settings.flags.set(Flag::F3, true);
            }
        }
        (self.merging, self.error, self.entry, self.stack.lift) = (false, None, None, true);
    }

    /// The card that `WDATA` writes. If the calculator was waiting to write it, it goes on.
    pub fn write_data(&mut self) -> DataCard {
        self.writing_data = false;
        self.settle();
        DataCard { registers: self.memory.registers.clone(), settings: self.memory.settings }
    }
}
