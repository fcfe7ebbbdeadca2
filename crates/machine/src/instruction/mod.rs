//! The 250 instructions, and the six spare codes.

mod code;
mod operand;
mod table;

use core::fmt;

pub use code::Code;
pub(crate) use operand::numbered;
pub use operand::{Counter, Digit, Flag, Label, Operand, Operator, Primary, Test};

use crate::{AngleMode, Notation};

/// One program step. Every value is an instruction that the calculator has, and has a one-byte [`code`](Self::code).
///
/// It prints by its name, such as `STO + 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    /// `0` to `9`
    Digit(Digit),
    /// `.`
    Point,
    /// `EEX`
    EnterExponent,
    /// `CHS`
    ChangeSign,

    /// `ENTER`
    Enter,
    /// `CLX`
    ClearX,
    /// `X<>Y`
    ExchangeXY,
    /// `RDN`
    RollDown,
    /// `RUP`
    RollUp,
    /// `LSTX`
    LastX,
    /// `PI`
    Pi,

    /// `+`, `-`, `*` and `/`
    Arithmetic(Operator),
    /// `1/X`
    Reciprocal,
    /// `X^2`
    Square,
    /// `SQRT`
    SquareRoot,
    /// `%`
    Percent,
    /// `%CH`
    PercentChange,
    /// `N!`
    Factorial,
    /// `ABS`
    Absolute,
    /// `INT`
    Integer,
    /// `FRAC`
    Fraction,
    /// `RND`
    Round,
    /// `LN`
    Ln,
    /// `LOG`
    Log,
    /// `E^X`
    Exp,
    /// `10^X`
    Exp10,
    /// `Y^X`
    Power,

    /// `SIN`
    Sin,
    /// `COS`
    Cos,
    /// `TAN`
    Tan,
    /// `ASIN`
    ArcSin,
    /// `ACOS`
    ArcCos,
    /// `ATAN`
    ArcTan,
    /// `->P`
    ToPolar,
    /// `->R`
    ToRectangular,
    /// `D->R`
    ToRadians,
    /// `R->D`
    ToDegrees,
    /// `->HMS`
    ToHms,
    /// `HMS->`
    FromHms,
    /// `HMS+`
    HmsPlus,

    /// `SIGMA+`
    SigmaPlus,
    /// `SIGMA-`
    SigmaMinus,
    /// `RCL SIGMA`
    RecallSigma,
    /// `MEAN`
    Mean,
    /// `SDEV`
    Deviation,

    /// `STO`
    Store(Operand<Primary>),
    /// `RCL`
    Recall(Operand<Primary>),
    /// `STO +`, `STO -`, `STO *` and `STO /`
    StoreArithmetic(Operator, Operand<Digit>),
    /// `X<>I`
    ExchangeXI,
    /// `P<>S`
    ExchangeBanks,
    /// `CLREG`
    ClearRegisters,

    /// `DEG`, `RAD` and `GRAD`
    Angle(AngleMode),
    /// `FIX`, `SCI` and `ENG`
    Notation(Notation),
    /// `DSP`
    Digits(Operand<Digit>),
    /// `SF`
    SetFlag(Flag),
    /// `CF`
    ClearFlag(Flag),

    /// `F0?` to `F3?`
    TestFlag(Flag),
    /// `X=Y?` and the other comparisons
    Compare(Test),
    /// `ISZ`
    Increment(Counter),
    /// `DSZ`
    Decrement(Counter),
    /// `LBL`
    Label(Label),
    /// `GTO`
    GoTo(Operand<Label>),
    /// `GSB`
    GoSub(Operand<Label>),
    /// `RTN`
    Return,
    /// `R/S`
    RunStop,
    /// `PAUSE`
    Pause,

    /// `PRTX`
    PrintX,
    /// `PRSTK`
    PrintStack,
    /// `PREG`
    PrintRegisters,
    /// `SPACE`
    Space,
    /// `WDATA`
    WriteData,
    /// `MERGE`
    Merge,
}

impl Instruction {
    /// All 250, in the order of their codes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).filter_map(Self::from_code)
    }

    /// Whether it decides if the next step is skipped.
    pub fn can_skip(self) -> bool {
        matches!(self, Self::Compare(_) | Self::TestFlag(_) | Self::Increment(_) | Self::Decrement(_))
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Code::from(*self).fmt(f)
    }
}
