//! One instruction, whether it is keyed, stepped or run: number entry, the program counter, and stopping.
//!
//! See `docs/calculator/machine.md`, section 3.

use super::operate::operate_any;
use super::{Activity, Calculator, Event};
use crate::entry::{Entry, Keyed};
use crate::stack::Flow;
use crate::{Code, Fault, Flag, Instruction, Number, Operand, Prefix, Primary, Register, Step};

pub(super) type Output<'a> = &'a mut dyn FnMut(Event);

impl Calculator {
    /// Executes one step, if any is due.
    pub fn step(&mut self, output: &mut dyn FnMut(Event)) {
        if self.activity() != Activity::Running {
            return;
        }
        let code = self.next_code();
        (self.step_due, self.unprinted) = (false, false);
        self.trace_step(code, output);
        self.execute(code.effect(), Some(self.counter), output);
        self.settle();
    }

    /// The code that [`step`](Self::step) executes next.
    pub fn next_code(&self) -> Code {
        if self.counter != Step::TOP {
            return self.program.code(self.counter);
        }
        // Only `GTO .000` during a pause runs into step 000. The firmware then fetches the top of R0 as a code.
        let r0 = self.memory.registers[Register::R0];
        let digit = (r0.mantissa() / 1_000_000_000) as u8;
        match r0.is_negative() {
            true => Instruction::Store(Operand::Direct(Primary::ALL[usize::from(digit)])).into(),
            false => digit.into(),
        }
    }

    /// Lets the time of a `PAUSE` run out.
    pub fn end_pause(&mut self, output: &mut dyn FnMut(Event)) {
        if self.activity() == Activity::Pausing {
            (self.pausing, self.entry, self.stack.lift, self.merging) = (false, None, true, false);
            self.prefix = Prefix::default();
            self.trace_result(output);
            self.move_on();
            self.settle();
        }
    }

    /// `step` is where the instruction stands, unless it was keyed.
    pub(super) fn execute(&mut self, instruction: Instruction, step: Option<Step>, output: Output) {
        // MERGE lasts through the PAUSE in which a program takes its card, and the R/S that starts the program.
        self.merging = match instruction {
            Instruction::Merge => true,
            Instruction::Pause => self.merging,
            Instruction::RunStop => self.merging && !self.is_executing(),
            _ => false,
        };
        if let Some(keyed) = Entry::press(self.entry, instruction) {
            self.enter(keyed);
            return self.move_on();
        }
        let traced = self.has_traced_result(instruction);
        let outcome = match instruction {
            Instruction::GoTo(operand) | Instruction::GoSub(operand) => match self.find_target(operand) {
                Ok(target) if matches!(instruction, Instruction::GoTo(_)) => return self.jump(target),
                Ok(target) => return self.call(target),
                Err(fault) => Err(fault),
            },
            Instruction::Return => return self.return_from_call(),
            Instruction::RunStop => return self.run_or_stop(output),
            Instruction::Space | Instruction::Merge => {
                self.print(instruction, output);
                return self.move_on();
            }
            Instruction::PrintX | Instruction::PrintStack | Instruction::PrintRegisters => {
                self.print(instruction, output);
                Ok(Flow::Next)
            }
            Instruction::Pause => {
                self.pausing = true;
                let value = self.stack.x;
                output(Event::Shown { by: instruction, value, readout: value.display(self.memory.settings.format) });
                Ok(self.stack.enable_lift())
            }
            Instruction::WriteData => {
                self.writing_data = true;
                Ok(self.stack.enable_lift())
            }
            _ => {
                self.unprinted |= instruction == Instruction::ClearX && self.entry.is_some();
                operate_any(instruction, &mut self.stack, &mut self.memory)
            }
        };
        self.entry = None;
        if traced && outcome.is_ok() {
            self.trace_result(output);
        }
        self.finish(outcome, instruction, step, output);
    }

    /// Moves the counter as an operation's outcome asks.
    pub(super) fn finish(
        &mut self,
        outcome: Result<Flow, Fault>,
        instruction: Instruction,
        step: Option<Step>,
        output: Output,
    ) {
        match outcome {
            Ok(Flow::Next) => self.move_on(),
            // A false test moves the counter even from the keyboard.
            Ok(Flow::Skip) => {
                self.counter = self.counter.next();
                self.move_on();
            }
            Ok(Flow::Overflow) if self.is_executing() => {
                (self.counter, self.running, self.stepping) = (self.counter.next(), false, false);
            }
            Ok(Flow::Overflow) => {}
            Err(fault) => self.fail(fault, instruction, step, output),
        }
    }

    pub(super) fn enter(&mut self, keyed: Keyed) {
        if keyed.began {
            self.stack.recall(Number::ZERO);
            if !self.running || self.pausing {
                self.memory.settings.flags.set(Flag::F3, true);
            }
        }
        self.stack.x = keyed.number();
        self.entry = keyed.still_open();
        self.unprinted |= self.entry.is_none();
    }

    pub(super) fn fail(&mut self, fault: Fault, instruction: Instruction, step: Option<Step>, output: Output) {
        (self.running, self.stepping, self.pausing) = (false, false, false);
        (self.entry, self.error, self.mode) = (None, Some(fault), self.switch);
        self.print_error(output);
        output(Event::Failed { fault, instruction, step });
    }

    pub(super) fn is_executing(&self) -> bool {
        self.running || self.stepping
    }

    pub(super) fn move_on(&mut self) {
        if self.is_executing() && !self.pausing {
            self.counter = self.counter.next();
        }
    }
}
