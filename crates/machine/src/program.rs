//! Program memory.
//!
//! See `docs/calculator/machine.md`, section 12.

use core::fmt;

use crate::{Code, Instruction, Label};

/// A step number, 000 to 224. Step 000 holds no instruction. It prints with three digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(u8);

impl Step {
    /// 000, the top of memory.
    pub const TOP: Self = Self(0);
    /// 001.
    pub const FIRST: Self = Self(1);
    /// 224.
    pub const LAST: Self = Self(Program::CAPACITY as u8);

    /// The step with this number, up to 224.
    #[inline]
    pub fn new(number: usize) -> Option<Self> {
        (number <= Program::CAPACITY).then_some(Self(number as u8))
    }

    /// The step that `GTO .nnn` reaches: numbers beyond 224 wrap around.
    pub fn wrapping(number: usize) -> Self {
        Self(number.checked_sub(1).map_or(0, |offset| offset % Program::CAPACITY + 1) as u8)
    }

    /// Its number.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    /// The following step. 224 is followed by 001.
    #[inline(always)]
    pub const fn next(self) -> Self {
        if self.0 == Self::LAST.0 { Self::FIRST } else { Self(self.0 + 1) }
    }

    /// The step so many before this one, wrapping from 001 to 224. Step 000 counts as 001.
    pub fn back(self, steps: usize) -> Self {
        Self::wrapping(self.number().max(1) + Program::CAPACITY - steps % Program::CAPACITY)
    }

    /// All 224 steps, from this one round to the one before it.
    pub(crate) fn onwards(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self.max(Self::FIRST)), |step| Some(step.next())).take(Program::CAPACITY)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:03}", self.0)
    }
}

/// A program has more steps than the calculator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the calculator holds 224 steps")]
#[non_exhaustive]
pub struct TooManySteps;

/// The 224 steps of program memory, each of which holds a [`Code`]. Unused steps hold `R/S`.
///
/// A program remembers how many steps were written, so that a final `R/S` is still listed. That length takes no part
/// in `==`.
#[derive(Clone)]
pub struct Program {
    /// Indexed by step number, so the first is never used.
    codes: [Code; Self::CAPACITY + 1],
    length: usize,
}

impl Program {
    /// The steps in memory.
    pub const CAPACITY: usize = 224;
    /// The steps on one side of a card.
    pub const SIDE: usize = 112;

    /// A program of these steps.
    pub fn new(steps: &[Instruction]) -> Result<Self, TooManySteps> {
        let fits = steps.len() <= Self::CAPACITY;
        fits.then(|| Self::truncated(steps.iter().copied().map(Code::from))).ok_or(TooManySteps)
    }

    /// A program of these steps, which may be spare codes.
    pub fn from_codes(codes: &[Code]) -> Result<Self, TooManySteps> {
        (codes.len() <= Self::CAPACITY).then(|| Self::truncated(codes.iter().copied())).ok_or(TooManySteps)
    }

    /// A program of as many of these steps as fit.
    pub(crate) fn truncated(codes: impl Iterator<Item = Code>) -> Self {
        let mut program = Self::default();
        for (at, code) in (1..=Self::CAPACITY).zip(codes) {
            (program.codes[at], program.length) = (code, at);
        }
        program
    }

    /// The codes of the steps that were written, from 001.
    pub fn codes(&self) -> &[Code] {
        &self.codes[1..=self.length]
    }

    /// The same, each with its number.
    pub fn numbered_codes(&self) -> impl Iterator<Item = (Step, Code)> + '_ {
        Step::FIRST.onwards().zip(self.codes().iter().copied())
    }

    /// The code in a step. Step 000 reads as `R/S`.
    pub fn code(&self, step: Step) -> Code {
        self.codes[step.number()]
    }

    /// The steps that were written, each with its number, leaving out any spare codes.
    pub fn instructions(&self) -> impl Iterator<Item = (Step, Instruction)> + '_ {
        self.numbered_codes().filter_map(|(step, code)| Some((step, code.instruction()?)))
    }

    /// Whether one of the steps that were written is this instruction.
    pub fn contains(&self, instruction: Instruction) -> bool {
        self.codes().contains(&instruction.into())
    }

    /// The same program, not counting any `R/S` at its end.
    pub fn trimmed(&self) -> Self {
        Self { length: self.last_used().number(), ..*self }
    }

    /// The last step that is not `R/S`.
    pub(crate) fn last_used(&self) -> Step {
        Step(self.codes[..=self.length].iter().rposition(|&step| step != Instruction::RunStop).unwrap_or(0) as u8)
    }

    /// The `LBL` that a branch at `from` reaches. The search starts there and wraps around.
    pub fn find_label(&self, label: Label, from: Step) -> Option<Step> {
        let (from, wanted) = (from.number().min(self.length + 1), Code::from(Instruction::Label(label)));
        let find = |start, end| Some(start + self.codes.get(start..end)?.iter().position(|&code| code == wanted)?);
        find(from, self.length + 1).or_else(|| find(1, from)).and_then(Step::new)
    }

    /// Later steps move down, and the old step 224 is lost.
    pub(crate) fn insert(&mut self, at: Step, code: Code) {
        let later = self.codes().iter().skip(at.number() - 1);
        *self = Self::truncated(self.codes[1..at.number()].iter().chain([&code]).chain(later).copied());
    }

    pub(crate) fn delete(&mut self, at: Step) {
        let written = self.codes().iter().copied();
        *self = Self::truncated(written.clone().take(at.number() - 1).chain(written.skip(at.number())));
    }

    /// Replaces everything after a step by as much of `other` as fits.
    pub(crate) fn merge(&mut self, after: Step, other: &Self) {
        *self = Self::truncated(self.codes[1..=after.number()].iter().chain(other.codes()).copied());
    }
}

/// Empty memory.
impl Default for Program {
    fn default() -> Self {
        Self { codes: [Instruction::RunStop.into(); Self::CAPACITY + 1], length: 0 }
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        // As bytes they are compared many at a time.
        self.codes.map(Code::byte) == other.codes.map(Code::byte)
    }
}

impl Eq for Program {}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.codes()).finish()
    }
}
