//! What a user can press.
//!
//! See `docs/calculator/machine.md`, section 2.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::instruction::numbered;
use crate::{Code, Instruction, Label, PrintMode, Step};

numbered! {
    /// A key of the top row, alone or after `f`.
    UserKey { A "A", B "B", C "C", D "D", E "E", SmallA "a", SmallB "b", SmallC "c", SmallD "d", SmallE "e" }
}

numbered! {
    /// A position of the PRGM-RUN switch.
    Mode { Run "RUN", Program "PRGM" }
}

impl UserKey {
    /// The label that it calls.
    pub const fn label(self) -> Label {
        Label::ALL[Label::A as usize + self as usize]
    }

    /// What it does on an HP-67 that has no program.
    pub(crate) fn default_function(self) -> Option<Instruction> {
        use Instruction::*;
        [Reciprocal, SquareRoot, Power, RollDown, ExchangeXY].get(self as usize).copied()
    }
}

/// One complete keystroke, however many physical keys it takes. It prints by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Key {
    /// Executed in RUN mode, and inserted in PRGM mode.
    Instruction(Instruction),
    /// `A` to `E` and `a` to `e`
    User(UserKey),
    /// `SST`
    SingleStep,
    /// `BST`
    BackStep,
    /// `GTO .nnn`
    GoToStep(Step),
    /// `DEL`
    Delete,
    /// `CLPRGM`
    ClearProgram,
    /// `PRPRGM`. The HP-67 lacks it, and ignores it here.
    PrintProgram,
    /// `PRGM` or `RUN`
    Switch(Mode),
    /// `MAN`, `NORM` or `TRACE`. The HP-67 has no print switch, and ignores it.
    PrintSwitch(PrintMode),
    /// `STRAY SIN`: a step that a fault of the HP-97's keyboard gives. It acts like any other, but is always echoed.
    Stray(Code),
    /// `STRAY PRPRGM`: the same for `PRPRGM`, which then lists nothing if it would start at a `R/S`.
    StrayPrintProgram,
}

impl From<Instruction> for Key {
    fn from(instruction: Instruction) -> Self {
        Self::Instruction(instruction)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Instruction(instruction) => Code::from(*instruction).name(),
            Self::User(key) => key.name(),
            Self::SingleStep => "SST",
            Self::BackStep => "BST",
            Self::GoToStep(step) => return write!(f, "GTO .{step}"),
            Self::Delete => "DEL",
            Self::ClearProgram => "CLPRGM",
            Self::PrintProgram => "PRPRGM",
            Self::Switch(mode) => mode.name(),
            Self::PrintSwitch(mode) => mode.name(),
            Self::Stray(code) => return write!(f, "STRAY {code}"),
            Self::StrayPrintProgram => "STRAY PRPRGM",
        })
    }
}
