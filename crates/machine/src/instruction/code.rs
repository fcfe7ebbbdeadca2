//! What a step of program memory can hold.
//!
//! See `docs/calculator/non-normal.md`, section 3.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::table::{self, Row};
use crate::{Instruction, Label, Model};

/// Any of the 256 bytes that a step can hold: one of the 250 instructions, or one of the six spare codes.
///
/// A spare code comes from an enthusiast's card, or from a fault of the HP-97's keyboard. It does what a `LBL` does,
/// but no branch finds it. A code prints by its name, which for a spare one is like `SPARE 1F`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Code(u8);

impl Code {
    /// All 256, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(Self)
    }

    /// The six that are no instruction.
    pub fn spares() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|code| code.is_spare())
    }

    /// The byte, as stored on a card.
    pub const fn byte(self) -> u8 {
        self.0
    }

    /// The instruction, unless it is spare.
    pub const fn instruction(self) -> Option<Instruction> {
        Instruction::from_code(self.0)
    }

    /// Whether it is no instruction.
    pub const fn is_spare(self) -> bool {
        self.instruction().is_none()
    }

    /// The canonical name, in ASCII: `X<>Y`, `STO + (i)`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The key codes that PRGM mode shows on this model: `31 25 11`, `35-55 45`.
    /// Those of a spare code can also be an instruction's.
    pub fn key_codes(self, model: Model) -> &'static str {
        match model {
            Model::Hp67 => self.row().hp67_keys,
            Model::Hp97 => self.row().hp97_keys,
        }
    }

    /// The five columns that the HP-97 prints for it.
    pub fn mnemonic(self) -> &'static str {
        self.row().mnemonic
    }

    /// The instruction whose effect it has. A spare code does what any label does.
    pub(crate) fn effect(self) -> Instruction {
        self.instruction().unwrap_or(Instruction::Label(Label::L0))
    }

    fn row(self) -> &'static Row {
        table::row(self.0)
    }
}

impl From<u8> for Code {
    fn from(byte: u8) -> Self {
        Self(byte)
    }
}

impl From<Instruction> for Code {
    fn from(instruction: Instruction) -> Self {
        Self(instruction.code())
    }
}

impl PartialEq<Instruction> for Code {
    fn eq(&self, instruction: &Instruction) -> bool {
        self.0 == instruction.code()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.name(), f)
    }
}
