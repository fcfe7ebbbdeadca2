//! When the HP-97 prints, and what the HP-67 shows instead.
//!
//! See `docs/calculator/display-and-printer.md`, sections 4 and 5.

use super::execute::Output;
use super::{Calculator, Event};
use crate::display::Figures;
use crate::entry::Entry;
use crate::printer::{self, ERROR_TAG, NO_TAG, RESULT_TAG};
use crate::{Code, Instruction, Location, Model, Number, Primary, PrintMode, Step};

impl Calculator {
    /// `PRTX`, `PRSTK`, `PREG` and `SPACE`, while number entry is still as they found it.
    pub(super) fn print(&mut self, instruction: Instruction, output: Output) {
        let stack = || [Location::T, Location::Z, Location::Y, Location::X].map(|level| (level, level.name()));
        let primaries = || Primary::ALL.map(|primary| (Location::Register(primary.into()), primary.name()));
        match (instruction, self.model) {
            (Instruction::PrintX, Model::Hp67) => {
                output(Event::Shown { by: instruction, value: self.stack.x, readout: self.display() })
            }
            (Instruction::PrintX, Model::Hp97) => {
                self.unprinted = false;
                let (number, tag) = self.keyed_form().map_or((self.result_form(), RESULT_TAG), |keyed| (keyed, NO_TAG));
                output(Event::Printed(printer::number_line(Some(number), tag)));
            }
            (Instruction::PrintStack, _) => self.print_each(instruction, &stack(), output),
            (Instruction::PrintRegisters, _) => self.print_each(instruction, &primaries(), output),
            (Instruction::Space, Model::Hp97) => output(Event::Printed(printer::blank_line())),
            _ => {}
        }
    }

    fn print_each(&mut self, by: Instruction, locations: &[(Location, &str)], output: Output) {
        let format = self.memory.settings.format;
        if self.model == Model::Hp67 {
            for &(location, _) in locations {
                let value = self.get(location);
                output(Event::Shown { by, value, readout: value.display(format) });
            }
            return;
        }
        // A fault of the HP-97: during entry it rounds the first number in place, as RND would.
        let (first, _) = locations[0];
        if self.entry.is_some() && self.get(first).is_too_small(format) {
            self.set(first, Number::ZERO);
        }
        output(Event::Printed(printer::blank_line()));
        for &(location, name) in locations {
            output(Event::Printed(printer::register_line(self.get(location).figures(format), name)));
        }
        output(Event::Printed(printer::blank_line()));
    }

    /// `PRPRGM` lists from the counter to two `R/S` in a row, or to the end of memory.
    pub(super) fn print_program(&mut self, is_stray: bool, output: Output) {
        let line =
            if self.print_mode() == PrintMode::Manual { printer::long_step_line } else { printer::short_step_line };
        (self.entry, self.pausing, self.merging) = (None, false, false);
        self.leave_top();
        if is_stray && self.program.code(self.counter) == Instruction::RunStop {
            return;
        }
        loop {
            let printed = self.program.code(self.counter);
            output(Event::Printed(line(self.counter, printed)));
            self.counter = self.counter.next();
            if self.counter == Step::FIRST || [printed, self.program.code(self.counter)] == [Instruction::RunStop; 2] {
                break;
            }
        }
    }

    pub(super) fn is_echoed(&self, instruction: Instruction) -> bool {
        let silent = matches!(instruction, Instruction::PrintX | Instruction::Space)
            || self.only_clears_entry(instruction)
            || Entry::press(self.entry, instruction).is_some();
        !silent
    }

    /// The line that a key prints in NORM and TRACE before it executes.
    pub(super) fn echo(&mut self, code: Code, output: Output) {
        if self.print_mode() != PrintMode::Manual {
            let number = self.keyed_form().or_else(|| self.unprinted.then(|| self.result_form()));
            output(Event::Printed(printer::number_line(number, code.mnemonic())));
        }
        self.unprinted = false;
    }

    /// A `CLX` that takes back a number which never reached the tape leaves no trace there.
    fn only_clears_entry(&self, instruction: Instruction) -> bool {
        instruction == Instruction::ClearX && (self.entry.is_some() || self.unprinted)
    }

    pub(super) fn trace_step(&self, code: Code, output: Output) {
        if self.print_mode() == PrintMode::Trace {
            output(Event::Printed(printer::short_step_line(self.counter, code)));
        }
    }

    /// Whether TRACE prints X straight after the instruction. To be asked before it executes.
    pub(super) fn has_traced_result(&self, instruction: Instruction) -> bool {
        use Instruction::*;
        let silent = match instruction {
            Enter | Store(_) | StoreArithmetic(..) | ExchangeBanks | ClearRegisters | Angle(_) => true,
            SetFlag(_) | ClearFlag(_) | Label(_) | GoTo(_) | GoSub(_) | Return | RunStop | Pause => true,
            PrintX | Space | PrintStack | PrintRegisters | WriteData | Merge => true,
            _ => instruction.can_skip() || self.only_clears_entry(instruction),
        };
        !silent
    }

    pub(super) fn trace_result(&self, output: Output) {
        if self.print_mode() == PrintMode::Trace {
            output(Event::Printed(printer::number_line(Some(self.result_form()), RESULT_TAG)));
        }
    }

    pub(super) fn print_error(&self, output: Output) {
        if self.print_mode() != PrintMode::Manual {
            output(Event::Printed(printer::number_line(None, ERROR_TAG)));
        }
    }

    fn result_form(&self) -> Figures {
        self.stack.x.figures(self.memory.settings.format)
    }

    fn keyed_form(&self) -> Option<Figures> {
        self.entry.map(|entry| entry.figures().filled(self.memory.settings.format))
    }
}
