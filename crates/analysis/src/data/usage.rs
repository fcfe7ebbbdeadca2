//! What is read and written from a start, and where.

use std::collections::BTreeMap;

use hp67_machine::{Flag, Instruction, Register, Step};

use super::explore::Exploration;
use crate::flow::Targets;
use crate::nodes::Onward;
use crate::set::Set;

/// The steps that use a register or a flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Uses {
    /// Those that can change it.
    pub writes: Set<Step>,
    /// Those that can look at it.
    pub reads: Set<Step>,
}

impl Uses {
    /// Those that do either.
    pub fn steps(&self) -> Set<Step> {
        self.writes | self.reads
    }

    fn note(&mut self, step: Step, reads: bool, writes: bool) {
        self.reads.extend(reads.then_some(step));
        self.writes.extend(writes.then_some(step));
    }

    fn absorb(&mut self, other: &Self) {
        self.writes |= other.writes;
        self.reads |= other.reads;
    }
}

/// What a program uses from some start on, with all that it calls.
///
/// A register goes by the name that it has at the start, wherever `P<>S` puts it meanwhile: `P<>S RCL 4` reads S4.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Usage {
    /// The steps that can be reached.
    pub steps: Set<Step>,
    /// The uses of each register that has any.
    pub registers: BTreeMap<Register, Uses>,
    /// The steps that use a register through an I that is not known.
    pub unknown_registers: Uses,
    /// The steps that clear, print or record a whole bank: `CLREG`, `PREG` and `WDATA`.
    pub wholesale: Set<Step>,
    /// The uses of each flag that has any.
    pub flags: BTreeMap<Flag, Uses>,
    /// The registers that can be read before they are written, and so must have been set.
    pub needed_registers: Set<Register>,
    /// The flags that can be tested before they are set or cleared.
    pub needed_flags: Set<Flag>,
    /// Whether an indirect branch may lead to steps that are not counted here.
    pub is_incomplete: bool,
    /// Whether it can end with the banks the other way round.
    pub leaves_banks_swapped: bool,
}

impl Usage {
    pub(crate) fn of(exploration: &Exploration) -> Self {
        let mut usage = Self { steps: exploration.reached(), ..Self::default() };
        for sighting in exploration.sightings() {
            let (node, facts, access) = (sighting.node, sighting.facts, sighting.access());
            for register in (access.reads | access.writes).iter() {
                let uses = usage.registers.entry(register).or_default();
                uses.note(node.step, access.reads.contains(register), access.writes.contains(register));
            }
            usage.unknown_registers.note(node.step, access.reads_unknown, access.writes_unknown);
            match access.is_wholesale {
                true => usage.wholesale |= node.step.into(),
                false => usage.needed_registers |= access.reads - facts.written,
            }
            match node.instruction {
                Instruction::SetFlag(flag) | Instruction::ClearFlag(flag) => {
                    usage.flags.entry(flag).or_default().note(node.step, false, true);
                }
                Instruction::TestFlag(flag) => {
                    usage.flags.entry(flag).or_default().note(node.step, true, false);
                    usage.needed_flags |= Set::from(flag) - facts.decided;
                }
                _ => {}
            }
            usage.is_incomplete |= exploration.targets(node.step, facts) == Targets::Unknown;
            let ends = node.onward == Onward::End || node.onward == Onward::Return && sighting.is_outermost;
            usage.leaves_banks_swapped |= ends && sighting.is_swapped;
        }
        usage
    }

    /// Adds what is used from another start.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.steps |= other.steps;
        for (&register, uses) in &other.registers {
            self.registers.entry(register).or_default().absorb(uses);
        }
        self.unknown_registers.absorb(&other.unknown_registers);
        self.wholesale |= other.wholesale;
        for (&flag, uses) in &other.flags {
            self.flags.entry(flag).or_default().absorb(uses);
        }
        self.needed_registers |= other.needed_registers;
        self.needed_flags |= other.needed_flags;
        self.is_incomplete |= other.is_incomplete;
        self.leaves_banks_swapped |= other.leaves_banks_swapped;
    }

    /// The registers that can be read.
    pub fn reads(&self) -> Set<Register> {
        self.registers_where(|uses| uses.reads)
    }

    /// The registers that can be written.
    pub fn writes(&self) -> Set<Register> {
        self.registers_where(|uses| uses.writes)
    }

    /// The registers that are used other than [wholesale](Self::wholesale).
    pub fn used_registers(&self) -> Set<Register> {
        self.registers_where(|uses| uses.steps() - self.wholesale)
    }

    fn registers_where(&self, steps: impl Fn(&Uses) -> Set<Step>) -> Set<Register> {
        self.registers.iter().filter(|(_, uses)| !steps(uses).is_empty()).map(|(&register, _)| register).collect()
    }
}
