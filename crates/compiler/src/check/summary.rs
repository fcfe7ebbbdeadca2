//! What a program uses.

use std::collections::BTreeSet;
use std::fmt;

use hp67_machine::{Counter, Flag, Instruction, Label, Operand, Program, Register};

/// The steps, labels, registers and flags that a program uses. It prints as four lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    steps: usize,
    labels: BTreeSet<Label>,
    registers: BTreeSet<Register>,
    addresses_indirectly: bool,
    exchanges_banks: bool,
    flags: BTreeSet<Flag>,
}

impl Summary {
    pub(super) fn of(program: &Program) -> Self {
        use Instruction::*;
        use Operand::{Direct, Indirect};
        let mut summary = Self { steps: program.codes().len(), ..Self::default() };
        let (labels, registers, flags) = (&mut summary.labels, &mut summary.registers, &mut summary.flags);
        for (_, instruction) in program.instructions() {
            match instruction {
                Label(label) => labels.extend([label]),
                SetFlag(flag) | ClearFlag(flag) | TestFlag(flag) => flags.extend([flag]),
                Store(Direct(register)) | Recall(Direct(register)) => registers.extend([Register::from(register)]),
                StoreArithmetic(_, Direct(register)) => registers.extend([Register::from(register)]),
                SigmaPlus | SigmaMinus | RecallSigma | Mean | Deviation => {
                    registers.extend(&Register::ALL[Register::S4 as usize..=Register::S9 as usize]);
                }
                ExchangeXI | Increment(Counter::I) | Decrement(Counter::I) => registers.extend([Register::I]),
                GoTo(Indirect) | GoSub(Indirect) | Digits(Indirect) => registers.extend([Register::I]),
                Store(Indirect) | Recall(Indirect) | StoreArithmetic(_, Indirect) | Increment(_) | Decrement(_) => {
                    registers.extend([Register::I]);
                    summary.addresses_indirectly = true;
                }
                ExchangeBanks => summary.exchanges_banks = true,
                _ => {}
            }
        }
        summary
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The labels that it defines.
    pub fn labels(&self) -> &BTreeSet<Label> {
        &self.labels
    }

    /// The registers that its steps name or imply.
    pub fn registers(&self) -> &BTreeSet<Register> {
        &self.registers
    }

    /// Whether it may reach other registers through `(i)`.
    pub fn addresses_indirectly(&self) -> bool {
        self.addresses_indirectly
    }

    /// Whether it may reach other registers through `P<>S`.
    pub fn exchanges_banks(&self) -> bool {
        self.exchanges_banks
    }

    /// The flags that it sets, clears or tests.
    pub fn flags(&self) -> &BTreeSet<Flag> {
        &self.flags
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn names<T: ToString>(set: &BTreeSet<T>) -> String {
            if set.is_empty() { "none".into() } else { set.iter().map(T::to_string).collect::<Vec<_>>().join(" ") }
        }
        let steps = self.steps;
        match steps <= Program::SIDE {
            true => writeln!(f, "steps      {steps} of 112 on one side of a card, and of 224 in all")?,
            false => writeln!(f, "steps      {steps} of 224, on both sides of a card, which holds 112 a side")?,
        }
        writeln!(f, "labels     {}", names(&self.labels))?;
        let more = match (self.addresses_indirectly, self.exchanges_banks) {
            (true, true) => ", and others through (i) and P<>S",
            (true, false) => ", and others through (i)",
            (false, true) => ", and others through P<>S",
            (false, false) => "",
        };
        writeln!(f, "registers  {}{more}", names(&self.registers))?;
        write!(f, "flags      {}", names(&self.flags))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_can_be_asked_for() {
        let summary = Summary::of(&crate::compile("LBL A STO 1 RCL (i) SF 2").into_result().unwrap().card.program);
        assert_eq!((summary.steps(), summary.addresses_indirectly(), summary.exchanges_banks()), (4, true, false));
        assert_eq!(summary.labels(), &[Label::A].into());
        assert_eq!(summary.registers(), &[Register::R1, Register::I].into());
        assert_eq!(summary.flags(), &[Flag::F2].into());
    }
}
