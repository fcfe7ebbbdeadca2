//! The lines of `--trace`.

use std::collections::BTreeMap;

use hp67_analysis::written_registers;
use hp67_compiler::Compiled;
use hp67_compiler::text::printable;
use hp67_machine::{Calculator, Instruction, Location, Number, Register, Step};
use hp67_workbench::Executed;

#[derive(Default)]
pub struct Tracer {
    /// The program with its comments. A card can replace it in the calculator in the middle of a line of keys.
    program: Compiled,
    /// Its steps that have names, as they are shown.
    named: BTreeMap<Step, String>,
    /// What I held before the step, which an indirect write may change.
    i: Number,
}

impl Tracer {
    /// To be called before each line of keys.
    pub fn begin(&mut self, program: Compiled) {
        let named = program.origins.named_steps(&program.card.program);
        self.named = named.into_iter().map(|(step, named)| (step, named.to_string())).collect();
        self.program = program;
    }

    /// To be called before each key, since a key may change I.
    pub fn follow(&mut self, calculator: &Calculator) {
        self.i = calculator.get(Location::Register(Register::I));
    }

    /// The step, the stack after it, the registers that it has written, and its comment.
    pub fn line(&mut self, executed: Executed, calculator: &Calculator) -> String {
        let levels = [Location::X, Location::Y, Location::Z, Location::T];
        let origins = (self.program.card.program == *calculator.program()).then_some(&self.program.origins);
        let name = origins.and(self.named.get(&executed.step)).map_or(executed.code.name(), String::as_str);
        let width = self.named.values().map(|name| name.chars().count()).fold(9, usize::max);
        let mut parts = vec![format!("{} {name:width$}", executed.step)];
        parts.extend(levels.map(|level| format!("{level} {:>16}", calculator.get(level).to_string())));
        match executed.code.instruction().filter(|_| calculator.error().is_none()) {
            Some(Instruction::ClearRegisters) => parts.push("R0-R9, RA-RE, I = 0".into()),
            Some(Instruction::ExchangeBanks) => parts.push("R0-R9 <> S0-S9".into()),
            Some(instruction) => {
                let write = |register| {
                    let value = calculator.get(Location::Register(register));
                    match origins.map(|origins| origins.names_of(register)).unwrap_or_default()[..] {
                        [] => format!("{register} = {value}"),
                        ref names => format!("{} ({register}) = {value}", names.join(", ")),
                    }
                };
                parts.extend(written_registers(instruction, self.i).iter().map(write));
            }
            None => {}
        }
        let origin = origins.and_then(|origins| origins.get(executed.step));
        let remark = origin.map(|origin| origin.remark()).filter(|remark| !remark.is_empty());
        parts.extend(remark.map(|remark| format!("; {}", printable(&remark))));
        self.follow(calculator);
        parts.join("  ")
    }
}
