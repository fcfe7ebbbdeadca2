//! What each instruction takes from the stack, and how it moves the rest. Every pass reads this one table.
//!
//! See `docs/calculator/machine.md`, section 5.

use std::fmt;

use hp67_machine::{Instruction, Location, Test};

use crate::set::Member;

/// A level of the stack, or LSTX.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)] // The calculator's own names.
pub enum Level {
    X,
    Y,
    Z,
    T,
    LastX,
}

impl Level {
    /// All five, from X upwards.
    pub const ALL: [Self; 5] = [Self::X, Self::Y, Self::Z, Self::T, Self::LastX];
    /// All five in the order in which a user keys them in, X last.
    pub const AS_KEYED: [Self; 5] = [Self::LastX, Self::T, Self::Z, Self::Y, Self::X];
}

impl From<Level> for Location {
    fn from(level: Level) -> Self {
        Self::STACK[level as usize]
    }
}

impl Member for Level {
    fn position(self) -> usize {
        self as usize
    }

    fn at(position: usize) -> Self {
        Self::ALL[position]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Location::from(*self).fmt(f)
    }
}

/// Where the number in a level comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Supply {
    /// It was in this level before.
    Moved(Level),
    /// The step brings it or computes it.
    Made,
}

/// The way in which a step moves the stack as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// T is lost.
    Lift,
    /// T is doubled.
    Drop,
    Other,
}

/// What a step does to the stack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffle {
    /// The levels that it looks at, in the order in which a formula names them.
    pub operands: &'static [Level],
    /// Indexed by level.
    pub after: [Supply; 5],
    pub motion: Motion,
}

impl Shuffle {
    /// A new number in X, which pushes the stack or overwrites X.
    pub fn bringing(lifts: bool) -> Self {
        Self::of(Instruction::Pi, lifts)
    }

    /// That of any instruction but the keys of number entry.
    pub fn of(instruction: Instruction, lifts: bool) -> Self {
        use Instruction::*;
        use Level::{T, X, Y, Z};
        let [x, y, z, t, last] = Level::ALL.map(Supply::Moved);
        let new = Supply::Made;
        let still = |operands, after| Self { operands, after, motion: Motion::Other };
        let recall = |value| match lifts {
            true => Self { operands: &[], after: [value, x, y, z, last], motion: Motion::Lift },
            false => still(&[], [value, y, z, t, last]),
        };
        let unchanged = [x, y, z, t, last];
        match instruction {
            Enter => Self { operands: &[], after: [x, x, y, z, last], motion: Motion::Lift },
            ClearX => still(&[], [new, y, z, t, last]),
            ChangeSign | ExchangeXI => still(&[X], [new, y, z, t, last]),
            ExchangeXY => still(&[], [y, x, z, t, last]),
            RollDown => still(&[], [y, z, t, x, last]),
            RollUp => still(&[], [t, x, y, z, last]),
            LastX => recall(last),
            Pi | Recall(_) => recall(new),

            Arithmetic(_) | Power | HmsPlus => {
                Self { operands: &[Y, X], after: [new, z, t, t, x], motion: Motion::Drop }
            }
            Percent | PercentChange => still(&[Y, X], [new, y, z, t, x]),
            Reciprocal | Square | SquareRoot | Factorial | Absolute | Integer | Fraction | Round | Ln | Log | Exp
            | Exp10 | Sin | Cos | Tan | ArcSin | ArcCos | ArcTan | ToRadians | ToDegrees | ToHms | FromHms => {
                still(&[X], [new, y, z, t, x])
            }
            ToPolar | ToRectangular => still(&[X, Y], [new, new, z, t, x]),
            SigmaPlus | SigmaMinus => still(&[X, Y], [new, y, z, t, x]),
            RecallSigma | Mean | Deviation => still(&[], [new, new, z, t, x]),

            Compare(Test::Equal | Test::NotEqual | Test::Greater | Test::AtMost) => still(&[X, Y], unchanged),
            Compare(_) | Store(_) | StoreArithmetic(..) | PrintX => still(&[X], unchanged),
            PrintStack => still(&[T, Z, Y, X], unchanged),
            _ => still(&[], unchanged),
        }
    }

    /// The stack after the step. `make` gives what it puts in a level.
    pub fn apply<T: Clone>(&self, stack: &[T; 5], mut make: impl FnMut(Level) -> T) -> [T; 5] {
        Level::ALL.map(|level| match self.after[level as usize] {
            Supply::Moved(from) => stack[from as usize].clone(),
            Supply::Made => make(level),
        })
    }
}
