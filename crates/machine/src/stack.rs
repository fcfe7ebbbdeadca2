//! The four-level stack, LSTX and stack lift.
//!
//! See `docs/calculator/machine.md`, sections 1 and 5.

use serde::{Deserialize, Serialize};

use crate::{Answer, Fault, MathError, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub x: Number,
    pub y: Number,
    pub z: Number,
    pub t: Number,
    pub last_x: Number,
    /// Whether a new number pushes the stack or overwrites X.
    pub lift: bool,
}

/// What an instruction that did not fail means for the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    /// A test was false.
    Skip,
    /// X is clamped, and a running program stops.
    Overflow,
}

impl Stack {
    pub const CLEAR: Self =
        Self { x: Number::ZERO, y: Number::ZERO, z: Number::ZERO, t: Number::ZERO, last_x: Number::ZERO, lift: true };

    #[inline(always)]
    pub fn push(&mut self) {
        (self.t, self.z, self.y) = (self.z, self.y, self.x);
    }

    /// Brings a new number into X.
    #[inline(always)]
    pub fn recall(&mut self, value: Number) -> Flow {
        if self.lift {
            self.push();
        }
        self.x = value;
        self.enable_lift()
    }

    #[inline(always)]
    pub fn enable_lift(&mut self) -> Flow {
        self.lift = true;
        Flow::Next
    }

    #[inline(always)]
    pub fn disable_lift(&mut self) -> Flow {
        self.lift = false;
        Flow::Next
    }

    /// Puts a function's result in X.
    #[inline(always)]
    pub fn replace_x(&mut self, answer: Answer) -> Result<Flow, Fault> {
        let (value, flow) = accept(answer)?;
        (self.last_x, self.x, self.lift) = (self.x, value, true);
        Ok(flow)
    }

    /// Puts the result of a function of X and Y in X, and drops the stack.
    #[inline(always)]
    pub fn combine(&mut self, answer: Answer) -> Result<Flow, Fault> {
        let flow = self.replace_x(answer)?;
        (self.y, self.z) = (self.z, self.t);
        Ok(flow)
    }

    /// Overwrites X and Y with the two results of a function.
    #[inline(always)]
    pub fn replace_both(&mut self, (x, y): (Answer, Answer)) -> Result<Flow, Fault> {
        let (y, y_flow) = accept(y)?;
        let x_flow = self.replace_x(x)?;
        self.y = y;
        Ok(if y_flow == Flow::Overflow { y_flow } else { x_flow })
    }

    /// Reorders the stack. What `MEAN` left in it meets its range check on reaching X.
    #[inline(always)]
    pub fn rearrange(&mut self, [x, y, z, t]: [Number; 4]) -> Result<Flow, Fault> {
        let (x, flow) = accept(x.limit())?;
        *self = Self { x, y, z, t, last_x: self.last_x, lift: true };
        Ok(flow)
    }
}

#[inline(always)]
fn accept(answer: Answer) -> Result<(Number, Flow), Fault> {
    match answer {
        Ok(value) => Ok((value, Flow::Next)),
        Err(MathError::Overflow(clamped)) => Ok((clamped, Flow::Overflow)),
        Err(MathError::Undefined(fault)) => Err(fault),
    }
}
