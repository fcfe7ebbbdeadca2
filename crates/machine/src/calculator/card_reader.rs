//! What the calculator does with a card.
//!
//! See `docs/calculator/cards.md`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::execute::Output;
use super::{Calculator, Edit, Event};
use crate::returns::Returns;
use crate::{Card, CardError, DataCard, Fault, Flag, Instruction, Program, ProgramCard, Register, Side, Step};

/// The cards that have gone in and have not been read yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Slot {
    /// Whole cards, which wait while `Error` shows.
    pub waiting: Vec<Card>,
    /// One side of a pair, and the card that it makes with what is in the other half of memory.
    pub half: Option<Box<(Side, Card)>>,
}

impl Calculator {
    /// Replaces the program and goes to step 000, as a program card does, but leaves the flags and modes alone.
    pub fn load(&mut self, program: Program) {
        *self.edit_program() = program;
        (self.counter, self.returns, self.has_no_program) = (Step::TOP, Returns::default(), false);
        (self.entry, self.stack.lift) = (None, true);
    }

    /// Reads a whole card, or merges it after `MERGE`. During a `PAUSE`, the program goes on when that ends; a
    /// program that is running otherwise is stopped first. While `Error` shows, the card waits for a key to clear it.
    pub fn insert_card(&mut self, card: &Card, output: &mut dyn FnMut(Event)) {
        self.make_way_for_card();
        self.accept_half(output);
        self.accept(card, output);
        self.settle();
    }

    /// Reads one side of a card. After one of a pair, `Crd` shows until the other side comes, or until a key is pressed
    /// instead, which leaves the other half of memory as it was. The sides need not be of the same card.
    pub fn insert_side(&mut self, side: Side, output: &mut dyn FnMut(Event)) -> Result<(), CardError> {
        let alone = side.laid_over(Card::blank(side))?;
        self.make_way_for_card();
        if !side.has_partner() {
            self.insert_card(&alone, output);
            return Ok(());
        }
        match self.slot.half.take_if(|half| half.0.holds_program() == side.holds_program()).as_deref() {
            Some((first, card)) if first.number() != side.number() => {
                self.accept(&side.laid_over(card.clone())?, output)
            }
            _ => {
                self.accept_half(output);
                self.slot.half = Some(Box::new((side, side.laid_over(self.memory_as_card(side))?)));
            }
        }
        self.settle();
        Ok(())
    }

    /// Whether `MERGE` waits for its card.
    pub fn is_merging(&self) -> bool {
        self.merging
    }

    /// The number of the side that `Crd` asks for, between the two sides of a card.
    pub fn awaited_side(&self) -> Option<u8> {
        self.slot.half.as_ref().map(|half| 3 - half.0.number())
    }

    /// The card that `WDATA` writes. If the calculator was waiting to write it, it goes on.
    pub fn write_data(&mut self) -> DataCard {
        self.writing_data = false;
        self.settle();
        self.data_card()
    }

    fn data_card(&self) -> DataCard {
        DataCard { registers: self.memory.registers.clone(), settings: self.memory.settings }
    }

    fn make_way_for_card(&mut self) {
        self.reset_keyboard();
        if self.step_due || self.writing_data || !self.pausing {
            self.stop();
        }
    }

    /// The card of this side's kind that would leave memory as it is.
    fn memory_as_card(&self, side: Side) -> Card {
        if !side.holds_program() {
            return Card::Data(self.data_card());
        }
        let kept = if self.merging { self.counter.number() } else { 0 };
        let program = Program::truncated(self.program.codes().iter().copied().skip(kept));
        Card::Program(ProgramCard { program, settings: self.memory.settings })
    }

    /// Makes do with the one side that has gone in, if any.
    pub(super) fn accept_half(&mut self, output: Output) {
        if let Some(half) = self.slot.half.take() {
            self.accept(&half.1, output);
        }
    }

    pub(super) fn accept_waiting(&mut self, output: Output) {
        core::mem::take(&mut self.slot.waiting).iter().for_each(|card| self.accept(card, output));
    }

    fn accept(&mut self, card: &Card, output: Output) {
        if self.error.is_some() {
            return self.slot.waiting.push(card.clone());
        }
        match (card, core::mem::take(&mut self.merging)) {
            (Card::Program(card), false) => {
                self.load(card.program.clone());
                self.memory.settings = card.settings;
                output(Event::Edited(Edit::Loaded));
            }
            (Card::Program(_), true) if self.counter == Step::LAST => {
                return self.fail(Fault::NoRoomToMerge, Instruction::Merge, None, output);
            }
            (Card::Program(card), true) => {
                let after = self.counter;
                self.edit_program().merge(after, &card.program);
                self.has_no_program = false;
                output(Event::Edited(Edit::MergedAfter(after)));
            }
            (Card::Data(card), merging) => {
                let last = if merging { self.memory.registers[Register::I].index() } else { u64::MAX };
                for register in Register::ALL.into_iter().filter(|&register| register as u64 <= last) {
                    self.memory.registers[register] = card.registers[register].clamped();
                }
                self.memory.settings.flags.set(Flag::F3, true);
            }
        }
        (self.entry, self.stack.lift) = (None, true);
    }
}
