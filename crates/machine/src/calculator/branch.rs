//! `GTO`, `GSB`, `RTN` and `R/S`.
//!
//! See `docs/calculator/machine.md`, section 8.

use super::Calculator;
use super::execute::Output;
use crate::returns::Returns;
use crate::{Fault, Instruction, Label, Operand, RealTime, Register, Step};

/// Where a branch leads.
enum Destination {
    Label(Label),
    /// So many steps back, by a negative number in I.
    Back(usize),
}

impl Calculator {
    /// How long a real HP-67 takes over the step that executes next.
    pub fn next_step_time(&self) -> RealTime {
        let instruction = self.next_code().effect();
        let (Instruction::GoTo(operand) | Instruction::GoSub(operand)) = instruction else {
            return RealTime::of(instruction);
        };
        match self.destination(operand) {
            Ok(Destination::Label(label)) => {
                let found = self.program.find_label(label, self.counter);
                RealTime::of(instruction) + RealTime::of_search(&self.program, self.counter, found)
            }
            Ok(Destination::Back(_)) => RealTime::BRANCH_BACK,
            Err(_) => RealTime::of(instruction),
        }
    }

    fn destination(&self, operand: Operand<Label>) -> Result<Destination, Fault> {
        let registers = &self.memory.registers;
        let i = registers[Register::I];
        match (operand, i.index()) {
            (Operand::Direct(label), _) => Ok(Destination::Label(label)),
            (_, steps @ 1..=999) if i.is_negative() => Ok(Destination::Back(steps as usize)),
            _ => registers.addressed(&Label::ALL).map(Destination::Label).ok_or(Fault::NoSuchTarget),
        }
    }

    pub(super) fn find_target(&mut self, operand: Operand<Label>) -> Result<Step, Fault> {
        match self.destination(operand)? {
            Destination::Back(steps) => Ok(self.counter.back(steps)),
            Destination::Label(label) => {
                // The search leaves step 000 even if it fails.
                self.leave_top();
                self.program.find_label(label, self.counter).ok_or(Fault::MissingLabel(label))
            }
        }
    }

    pub(super) fn leave_top(&mut self) {
        self.counter = self.counter.max(Step::FIRST);
    }

    pub(super) fn jump(&mut self, target: Step) {
        (self.counter, self.pausing, self.entry, self.stack.lift) = (target, false, None, true);
        self.merging = false;
    }

    pub(super) fn call(&mut self, target: Step) {
        if self.is_executing() {
            self.returns.push(self.counter);
        } else {
            self.returns = Returns::default();
        }
        self.running = true;
        self.jump(target);
    }

    pub(super) fn return_from_call(&mut self) {
        (self.entry, self.stack.lift) = (None, true);
        if !self.is_executing() {
            (self.returns, self.counter) = (Returns::default(), Step::TOP);
            return;
        }
        let call = self.returns.pop();
        self.counter = call.unwrap_or(self.counter);
        // A subroutine that SST entered stops at its first RTN, even a nested one.
        if call.is_none() || self.stepping { self.halt() } else { self.move_on() }
    }

    pub(super) fn run_or_stop(&mut self, output: Output) {
        self.entry = None;
        if self.running {
            self.halt();
        } else if self.stepping {
            self.stack.lift = true;
            self.trace_result(output);
            self.move_on();
        } else {
            // Starting leaves stack lift as it is, unlike a user key.
            self.leave_top();
            (self.running, self.step_due) = (true, true);
        }
    }

    fn halt(&mut self) {
        self.running = false;
        self.jump(self.counter.next());
    }
}
