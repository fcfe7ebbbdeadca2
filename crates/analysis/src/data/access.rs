//! The registers that an instruction reads and writes.
//!
//! See `docs/calculator/machine.md`, section 6.

use hp67_machine::{Counter, Instruction, Number, Operand, Primary, Register};

use super::known::Known;
use crate::set::Set;

const BANK: usize = 10;

/// What a register was called before the banks were swapped, if they are.
pub(crate) fn in_bank(register: Register, is_swapped: bool) -> Register {
    match register as usize {
        position if is_swapped && position < 2 * BANK => Register::ALL[(position + BANK) % (2 * BANK)],
        _ => register,
    }
}

/// The registers that an instruction writes, with this number in I. `P<>S` only moves them, and writes none.
pub fn written_registers(instruction: Instruction, i: Number) -> Set<Register> {
    RegisterAccess::of(instruction, Known::Exactly(i), false).writes
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RegisterAccess {
    pub reads: Set<Register>,
    /// It may write any of these.
    pub writes: Set<Register>,
    /// It reads a register through an I that is not known.
    pub reads_unknown: bool,
    pub writes_unknown: bool,
    /// It clears, prints or records registers whether or not the program has a use for them.
    pub is_wholesale: bool,
}

impl RegisterAccess {
    pub fn of(instruction: Instruction, i: Known, is_swapped: bool) -> Self {
        use Instruction::*;
        use Operand::{Direct, Indirect};
        use Register::{I, S4, S5, S6, S7, S8, S9};
        let set = |registers: &[Register]| registers.iter().map(|&register| in_bank(register, is_swapped)).collect();
        let direct = |reads: &[Register], writes: &[Register]| Self {
            reads: set(reads),
            writes: set(writes),
            ..Self::default()
        };
        let indirect = |reads: bool, writes: bool| {
            let addressed = i.addressed(&Register::ALL);
            let registers = |applies: bool| addressed.as_deref().filter(|_| applies).unwrap_or_default();
            Self {
                reads: set(registers(reads)) | I.into(),
                writes: set(registers(writes)),
                reads_unknown: reads && addressed.is_none(),
                writes_unknown: writes && addressed.is_none(),
                is_wholesale: false,
            }
        };
        let primaries = Primary::ALL.map(Register::from);
        let sums = [S4, S5, S6, S7, S8, S9];
        match instruction {
            Recall(Direct(register)) => direct(&[register.into()], &[]),
            Store(Direct(register)) => direct(&[], &[register.into()]),
            StoreArithmetic(_, Direct(register)) => direct(&[register.into()], &[register.into()]),
            ExchangeXI | Increment(Counter::I) | Decrement(Counter::I) => direct(&[I], &[I]),
            GoTo(Indirect) | GoSub(Indirect) | Digits(Indirect) => direct(&[I], &[]),
            Recall(Indirect) => indirect(true, false),
            Store(Indirect) => indirect(false, true),
            StoreArithmetic(_, Indirect) | Increment(_) | Decrement(_) => indirect(true, true),
            SigmaPlus | SigmaMinus => direct(&sums, &sums),
            RecallSigma => direct(&[S4, S6], &[]),
            Mean => direct(&[S4, S6, S9], &[]),
            Deviation => direct(&[S4, S5, S6, S7, S9], &[]),
            ClearRegisters => Self { is_wholesale: true, ..direct(&[], &primaries) },
            PrintRegisters => Self { is_wholesale: true, ..direct(&primaries, &[]) },
            WriteData => Self { is_wholesale: true, ..direct(&Register::ALL, &[]) },
            _ => Self::default(),
        }
    }
}
