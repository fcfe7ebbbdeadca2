//! The 26 storage registers and indirect addressing.
//!
//! See `docs/calculator/machine.md`, section 6.

use core::fmt;
use core::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::instruction::numbered;
use crate::{Digit, Fault, Number, Operand, Primary};

numbered! {
    /// A storage register, in the order in which I addresses them.
    Register {
        R0 "R0", R1 "R1", R2 "R2", R3 "R3", R4 "R4", R5 "R5", R6 "R6", R7 "R7", R8 "R8", R9 "R9",
        S0 "S0", S1 "S1", S2 "S2", S3 "S3", S4 "S4", S5 "S5", S6 "S6", S7 "S7", S8 "S8", S9 "S9",
        A "RA", B "RB", C "RC", D "RD", E "RE", I "I",
    }
}

/// Any place that holds a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)] // The calculator's own names.
pub enum Location {
    X,
    Y,
    Z,
    T,
    LastX,
    Register(Register),
}

impl Location {
    /// X, Y, Z, T and LSTX.
    pub const STACK: [Self; 5] = [Self::X, Self::Y, Self::Z, Self::T, Self::LastX];

    /// The stack, then the primary registers, then the secondary ones.
    pub fn all() -> impl Iterator<Item = Self> {
        let registers = Primary::ALL.into_iter().map(Register::from).chain(Register::secondaries());
        Self::STACK.into_iter().chain(registers.map(Self::Register))
    }

    /// `X`, `LSTX`, `R0`, `RA`, `I`, `S9`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::Y => "Y",
            Self::Z => "Z",
            Self::T => "T",
            Self::LastX => "LSTX",
            Self::Register(register) => register.name(),
        }
    }

    /// The location with this name, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|location| location.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Register {
    pub(crate) fn secondaries() -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL[Self::S0 as usize..=Self::S9 as usize].iter().copied()
    }
}

impl From<Digit> for Register {
    #[inline(always)]
    fn from(digit: Digit) -> Self {
        Self::ALL[digit as usize]
    }
}

impl From<Primary> for Register {
    #[inline(always)]
    fn from(primary: Primary) -> Self {
        use Register::*;
        static REGISTERS: [Register; Primary::ALL.len()] = [R0, R1, R2, R3, R4, R5, R6, R7, R8, R9, A, B, C, D, E, I];
        REGISTERS[primary as usize]
    }
}

/// The contents of all 26 registers, indexed by [`Register`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Registers([Number; Register::ALL.len()]);

impl Registers {
    /// The member of a numbered set that I addresses.
    #[inline(always)]
    pub(crate) fn addressed<T: Copy>(&self, set: &[T]) -> Option<T> {
        set.get(usize::try_from(self[Register::I].index()).ok()?).copied()
    }

    #[inline(always)]
    pub(crate) fn resolve(&self, operand: Operand<impl Into<Register>>) -> Result<Register, Fault> {
        match operand {
            Operand::Direct(register) => Ok(register.into()),
            Operand::Indirect => self.addressed(&Register::ALL).ok_or(Fault::NoSuchRegister),
        }
    }

    pub(crate) fn exchange_banks(&mut self) {
        let (primaries, rest) = self.0.split_at_mut(Register::S0 as usize);
        primaries.swap_with_slice(&mut rest[..primaries.len()]);
    }

    pub(crate) fn clear_primaries(&mut self) {
        for primary in Primary::ALL {
            self[primary.into()] = Number::ZERO;
        }
    }
}

impl Index<Register> for Registers {
    type Output = Number;

    #[inline(always)]
    fn index(&self, register: Register) -> &Number {
        &self.0[register as usize]
    }
}

impl IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Number {
        &mut self.0[register as usize]
    }
}
