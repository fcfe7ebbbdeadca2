//! A name, and what it stands for.

use std::fmt;
use std::ops::Range;

use hp67_machine::{Code, Digit, Instruction, Label, Operand, Primary, Register};
use serde::{Deserialize, Serialize};

use crate::numeral::Numeral;

/// What a name stands for. It prints as a declaration states it: `R1`, `2` or `9.81`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meaning {
    /// From `@register`.
    Register(Primary),
    /// From `@label`.
    Label(Label),
    /// From `@const`: the number as it is written, since that decides its keys.
    Constant(String),
}

impl Meaning {
    /// `register`, `label` or `constant`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Register(_) => "register",
            Self::Label(_) => "label",
            Self::Constant(_) => "constant",
        }
    }

    /// The same step with this register or label as its operand, if it can have that.
    pub(crate) fn as_operand_of(&self, step: Code) -> Option<Code> {
        use Instruction::{GoSub, GoTo, Recall, Store, StoreArithmetic};
        use Operand::Direct;
        let instruction = match (self, step.instruction()?) {
            (&Self::Register(register), Store(Direct(_))) => Store(Direct(register)),
            (&Self::Register(register), Recall(Direct(_))) => Recall(Direct(register)),
            (&Self::Register(register), StoreArithmetic(operator, Direct(_))) => {
                StoreArithmetic(operator, Direct(Digit::from_name(register.name())?))
            }
            (&Self::Label(label), Instruction::Label(_)) => Instruction::Label(label),
            (&Self::Label(label), GoTo(Direct(_))) => GoTo(Direct(label)),
            (&Self::Label(label), GoSub(Direct(_))) => GoSub(Direct(label)),
            _ => return None,
        };
        Some(instruction.into())
    }

    pub(crate) fn is_operand_of(&self, step: Code) -> bool {
        self.as_operand_of(step) == Some(step)
    }

    /// The steps of a constant.
    pub(crate) fn keys(&self) -> Vec<Code> {
        let Self::Constant(number) = self else { return Vec::new() };
        Numeral::parse(number).into_iter().flat_map(Numeral::keys).map(Code::from).collect()
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register(register) => Register::from(*register).fmt(f),
            Self::Label(label) => label.fmt(f),
            Self::Constant(number) => f.pad(number),
        }
    }
}

/// A line such as `@register radius R1`. It prints as that line, with what was chosen for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Declaration {
    /// The name, in which case matters.
    pub name: String,
    /// What it stands for.
    pub meaning: Meaning,
    /// The line leaves the register or label open, and a free one was chosen.
    pub is_chosen: bool,
    /// The bytes of the name in that line, counted as in [`Diagnostic::span`](crate::Diagnostic::span).
    pub span: Range<usize>,
    /// Those of the name in each step that has it.
    pub uses: Vec<Range<usize>>,
    /// The line's comment without a marker, or nothing.
    pub comment: String,
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let directive = if let Meaning::Constant(_) = self.meaning { "const" } else { self.meaning.kind() };
        write!(f, "@{directive} {} {}", self.name, self.meaning)?;
        if self.comment.is_empty() { Ok(()) } else { write!(f, "  ; {}", self.comment) }
    }
}
