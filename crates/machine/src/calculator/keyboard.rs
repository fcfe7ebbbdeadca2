//! What a key does: in RUN mode, in PRGM mode, and while something else is going on.

use super::execute::Output;
use super::{Activity, Calculator, Event, Model};
use crate::returns::Returns;
use crate::{Instruction, Key, Mode, Operand, Program, Settings, Step};

impl Calculator {
    /// Presses a key. It executes no program step: see [`activity`](Self::activity) for what is due afterwards.
    ///
    /// A key only stops a running program, cancels `WDATA` or clears `Error`, if there is one of those.
    pub fn press(&mut self, key: Key, output: &mut dyn FnMut(Event)) {
        match (key, self.activity()) {
            (Key::Switch(position), _) => self.switch = position,
            (Key::PrintProgram, _) if self.model == Model::Hp67 => {}
            (_, Activity::Running) => self.stop(),
            (_, Activity::WritingData) => self.writing_data = false,
            _ if self.error.is_some() => self.error = None,
            _ => {
                self.merging = false;
                let key = self.resolve_user_key(key);
                match self.mode {
                    Mode::Run => self.press_in_run_mode(key, output),
                    Mode::Program => self.press_in_program_mode(key, output),
                }
            }
        }
        self.settle();
    }

    /// Stops a program between two steps, as a key does. The counter rests on the step that would have come next.
    pub fn stop(&mut self) {
        if self.activity() != Activity::Idle {
            if self.pausing {
                self.pausing = false;
                self.move_on();
            }
            (self.running, self.step_due, self.writing_data, self.entry) = (false, false, false, None);
            self.settle();
        }
    }

    fn resolve_user_key(&self, key: Key) -> Key {
        let Key::User(key) = key else { return key };
        let default = key.default_function().filter(|_| self.defaults);
        default.unwrap_or(Instruction::GoSub(Operand::Direct(key.label()))).into()
    }

    fn press_in_run_mode(&mut self, key: Key, output: Output) {
        match key {
            Key::Instruction(instruction) => {
                self.echo(instruction, output);
                self.execute(instruction, None, output);
            }
            Key::SingleStep => {
                self.leave_top();
                (self.stepping, self.step_due) = (true, true);
            }
            // Only during a pause: the firmware then executes the step that it went back to.
            Key::BackStep if self.is_executing() => (self.counter, self.step_due) = (self.counter.back(1), true),
            Key::BackStep => self.jump(self.counter.back(1)),
            Key::GoToStep(step) => self.jump(step),
            Key::PrintProgram => self.print_program(output),
            Key::Delete | Key::ClearProgram | Key::User(_) | Key::Switch(_) => {}
        }
    }

    fn press_in_program_mode(&mut self, key: Key, output: Output) {
        let counter = self.counter;
        match key {
            Key::Instruction(instruction) if counter != Step::LAST => {
                self.edit_program().insert(counter.next(), instruction.into());
                (self.counter, self.defaults) = (counter.next(), false);
            }
            Key::Delete if counter != Step::TOP => {
                self.edit_program().delete(counter);
                self.counter = Step::wrapping(counter.number() - 1);
            }
            Key::ClearProgram => {
                *self.edit_program() = Program::default();
                (self.returns, self.memory.settings) = (Returns::default(), Settings::default());
                self.defaults = self.model == Model::Hp67;
                self.jump(Step::TOP);
            }
            Key::SingleStep => self.counter = counter.next(),
            Key::BackStep => self.counter = counter.back(1),
            Key::GoToStep(step) => self.jump(step),
            Key::PrintProgram => self.print_program(output),
            Key::Instruction(_) | Key::Delete | Key::User(_) | Key::Switch(_) => {}
        }
    }
}
