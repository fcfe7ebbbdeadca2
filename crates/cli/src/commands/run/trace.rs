//! The lines of `--trace`.

use hp67_analysis::written_registers;
use hp67_compiler::Compiled;
use hp67_compiler::text::printable;
use hp67_machine::{Calculator, Instruction, Location, Number, Register};
use hp67_workbench::Executed;

#[derive(Default)]
pub struct Tracer {
    /// The program with its comments. A card can replace it in the calculator in the middle of a line of keys.
    pub program: Compiled,
    /// What I held before the step, which an indirect write may change.
    i: Number,
}

impl Tracer {
    /// To be called before each key, since a key may change I.
    pub fn follow(&mut self, calculator: &Calculator) {
        self.i = calculator.get(Location::Register(Register::I));
    }

    /// The step, the stack after it, the registers that it has written, and its comment.
    pub fn line(&mut self, executed: Executed, calculator: &Calculator) -> String {
        let levels = [Location::X, Location::Y, Location::Z, Location::T];
        let mut parts = vec![format!("{} {:9}", executed.step, executed.code)];
        parts.extend(levels.map(|level| format!("{level} {:>16}", calculator.get(level).to_string())));
        match executed.code.instruction().filter(|_| calculator.error().is_none()) {
            Some(Instruction::ClearRegisters) => parts.push("R0-R9, RA-RE, I = 0".into()),
            Some(Instruction::ExchangeBanks) => parts.push("R0-R9 <> S0-S9".into()),
            Some(instruction) => {
                let write = |register| format!("{register} = {}", calculator.get(Location::Register(register)));
                parts.extend(written_registers(instruction, self.i).iter().map(write));
            }
            None => {}
        }
        let origin =
            self.program.origins.get(executed.step).filter(|_| self.program.card.program == *calculator.program());
        let remark = origin.map(|origin| origin.remark()).filter(|remark| !remark.is_empty());
        parts.extend(remark.map(|remark| format!("; {}", printable(&remark))));
        self.follow(calculator);
        parts.join("  ")
    }
}
