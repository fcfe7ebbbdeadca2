//! What a whole key does: in RUN mode, in PRGM mode, and while something else is going on.
//!
//! See `docs/calculator/machine.md`, sections 2, 9 and 12.

use super::execute::Output;
use super::{Calculator, Edit, Event};
use crate::entry::{Entry, Keyed};
use crate::returns::Returns;
use crate::{Code, Instruction, Key, Mode, Model, Operand, Prefix, Program, Settings, Step, UserKey};

impl Calculator {
    /// Presses a key. It executes no program step: see [`activity`](Self::activity) for what is due afterwards.
    ///
    /// A key only stops a running program, ends `Crd` or clears `Error`, if there is one of those.
    pub fn press(&mut self, key: Key, output: &mut dyn FnMut(Event)) {
        match key {
            Key::Switch(position) => self.switch = position,
            Key::PrintSwitch(position) => self.set_print_mode(position),
            Key::PrintProgram | Key::StrayPrintProgram if self.model == Model::Hp67 => {}
            _ => {
                self.reset_keyboard();
                match self.mode {
                    _ if self.is_occupied() => self.interrupt(output),
                    Mode::Run => self.press_in_run_mode(self.resolve_user_key(key), output),
                    Mode::Program => self.press_in_program_mode(self.resolve_user_key(key), output),
                }
            }
        }
        self.settle();
    }

    /// Presses the digits and points at the start of `keys`, and returns how many. The result is that of
    /// [`press`](Self::press), but far sooner. It presses none unless all they would do is to key in a mantissa.
    pub fn key_in(&mut self, keys: impl Iterator<Item = Key>) -> usize {
        let is_at_rest = !self.is_under_way() && !self.is_occupied() && !self.stepping && !self.merging;
        let is_keyboard_clear = self.held.is_none() && self.prefix.is_empty();
        let is_in_run_mode = self.mode == Mode::Run && self.switch == Mode::Run;
        if !(is_at_rest && is_keyboard_clear && is_in_run_mode) || self.entry.is_some_and(|entry| entry.has_exponent())
        {
            return 0;
        }
        let (mut entry, mut count) = (self.entry, 0);
        for key in keys {
            let Key::Instruction(figure @ (Instruction::Digit(_) | Instruction::Point)) = key else { break };
            entry = Entry::press(entry, figure).map(|keyed| keyed.entry);
            count += 1;
        }
        if let Some(entry) = entry.filter(|_| count > 0) {
            self.enter(Keyed { entry, began: self.entry.is_none() });
        }
        count
    }

    /// Stops a program between two steps, as a key does. The counter rests on the step that would have come next.
    pub fn stop(&mut self) {
        if self.is_under_way() {
            if self.pausing {
                (self.pausing, self.prefix) = (false, Prefix::default());
                self.move_on();
            }
            (self.running, self.step_due, self.writing_data, self.entry) = (false, false, false, None);
            self.settle();
        }
    }

    /// Whether a key would only [`interrupt`](Self::interrupt).
    pub(super) fn is_occupied(&self) -> bool {
        let runs = self.step_due || self.running && !self.pausing;
        runs || self.writing_data || self.error.is_some() || self.slot.half.is_some()
    }

    pub(super) fn interrupt(&mut self, output: Output) {
        if self.error.take().is_some() {
            self.accept_waiting(output);
        } else if self.slot.half.is_some() {
            self.accept_half(output);
        } else if self.writing_data {
            self.writing_data = false;
        } else {
            self.stop();
        }
        self.settle();
    }

    pub(super) fn default_function(&self, key: UserKey) -> Option<Instruction> {
        key.default_function().filter(|_| self.has_no_program && self.model == Model::Hp67)
    }

    fn resolve_user_key(&self, key: Key) -> Key {
        let Key::User(key) = key else { return key };
        self.default_function(key).unwrap_or(Instruction::GoSub(Operand::Direct(key.label()))).into()
    }

    fn press_in_run_mode(&mut self, key: Key, output: Output) {
        match key {
            Key::Instruction(instruction) => {
                if self.is_echoed(instruction) {
                    self.echo(instruction.into(), output);
                }
                self.execute(instruction, None, output);
            }
            Key::Stray(code) => {
                self.echo(code, output);
                self.execute(code.effect(), None, output);
                // The tape has the number that a stray CLX takes back.
                self.unprinted &= code != Instruction::ClearX;
            }
            Key::SingleStep => {
                self.leave_top();
                (self.stepping, self.step_due) = (true, true);
            }
            // Only during a pause: the firmware then executes the step that it went back to.
            Key::BackStep if self.is_executing() => (self.counter, self.step_due) = (self.counter.back(1), true),
            Key::BackStep => self.jump(self.counter.back(1)),
            Key::GoToStep(step) => self.jump(step),
            Key::PrintProgram | Key::StrayPrintProgram => self.print_program(key == Key::StrayPrintProgram, output),
            Key::Delete | Key::ClearProgram | Key::User(_) | Key::Switch(_) | Key::PrintSwitch(_) => {}
        }
    }

    fn insert(&mut self, code: Code, output: Output) {
        if self.counter != Step::LAST {
            let step = self.counter.next();
            self.edit_program().insert(step, code);
            (self.counter, self.has_no_program) = (step, false);
            output(Event::Edited(Edit::Inserted(step)));
        }
    }

    fn press_in_program_mode(&mut self, key: Key, output: Output) {
        let counter = self.counter;
        match key {
            Key::Instruction(instruction) => self.insert(instruction.into(), output),
            Key::Stray(code) => self.insert(code, output),
            Key::Delete if counter != Step::TOP => {
                self.edit_program().delete(counter);
                self.counter = Step::wrapping(counter.number() - 1);
                output(Event::Edited(Edit::Deleted(counter)));
            }
            Key::ClearProgram => {
                *self.edit_program() = Program::default();
                (self.returns, self.memory.settings) = (Returns::default(), Settings::default());
                self.has_no_program = true;
                self.jump(Step::TOP);
                output(Event::Edited(Edit::Cleared));
            }
            Key::SingleStep => self.counter = counter.next(),
            Key::BackStep => self.counter = counter.back(1),
            Key::GoToStep(step) => self.jump(step),
            Key::PrintProgram | Key::StrayPrintProgram => self.print_program(key == Key::StrayPrintProgram, output),
            Key::Delete | Key::User(_) | Key::Switch(_) | Key::PrintSwitch(_) => {}
        }
    }
}
