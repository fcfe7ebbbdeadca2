//! What a program uses.

use std::collections::BTreeSet;
use std::fmt;

use hp67_analysis::Analysis;
use hp67_machine::{Flag, Label, Program, Register};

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
    pub(super) fn of(analysis: &Analysis) -> Self {
        let (flow, usage) = (analysis.flow(), analysis.usage());
        let program = flow.program();
        Self {
            steps: program.codes().len(),
            labels: program.numbered_codes().filter_map(|(step, _)| flow.label(step)).collect(),
            registers: usage.used_registers().iter().collect(),
            addresses_indirectly: !usage.unknown_registers.steps().is_empty(),
            exchanges_banks: usage.leaves_banks_swapped,
            flags: usage.flags.keys().copied().collect(),
        }
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The labels that it defines.
    pub fn labels(&self) -> &BTreeSet<Label> {
        &self.labels
    }

    /// The registers that its steps name or imply, as they are called when a key is pressed: `P<>S RCL 4` uses S4.
    pub fn registers(&self) -> &BTreeSet<Register> {
        &self.registers
    }

    /// Whether it may reach other registers through `(i)`.
    pub fn addresses_indirectly(&self) -> bool {
        self.addresses_indirectly
    }

    /// Whether it may reach other registers through `P<>S`, as a key can leave the banks swapped for the next.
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

    fn summary(source: &str) -> Summary {
        Summary::of(&Analysis::of(&crate::compile(source).into_result().unwrap().card.program))
    }

    #[test]
    fn the_banks_are_told_apart() {
        assert!(summary("LBL A P<>S RCL 4 STO 9 P<>S STO 1").to_string().contains("registers  R1 S4 S9\n"));
        assert!(summary("LBL A P<>S RCL 4 RTN").to_string().contains("registers  S4, and others through P<>S\n"));
    }

    #[test]
    fn each_part_can_be_asked_for() {
        let summary = summary("LBL A STO 1 RCL (i) SF 2");
        assert_eq!((summary.steps(), summary.addresses_indirectly(), summary.exchanges_banks()), (4, true, false));
        assert_eq!(summary.labels(), &[Label::A].into());
        assert_eq!(summary.registers(), &[Register::R1, Register::I].into());
        assert_eq!(summary.flags(), &[Flag::F2].into());
    }
}
