//! One change to a program or to the keys of an example.

use std::iter::once;
use std::ops::{Range, RangeInclusive};

use hp67_compiler::{Filling, Hole, Input, Stroke};
use hp67_machine::{Code, Instruction, Key, Operand, Program, Step};

/// Steps, exchanges and keys are counted from 0 here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Change(usize, Code),
    /// Before this step.
    Insert(usize, Code),
    InsertPair(usize, [Code; 2]),
    Delete(usize),
    /// This step and the next.
    DeletePair(usize),
    /// This step and the next, which become these.
    Swap(usize, [Code; 2]),
    Key {
        exchange: usize,
        key: usize,
        to: Key,
    },
}

impl Edit {
    /// The exchange of a step with the next, if there is a next.
    pub fn swap(codes: &[Code], at: usize) -> Option<Self> {
        Some(Self::Swap(at, [*codes.get(at + 1)?, codes[at]]))
    }

    /// The edit that fills a hole in this way.
    pub fn fill(hole: &Hole, filling: Filling) -> Self {
        let at = hole.step.number() - 1;
        filling.code().map_or(Self::Delete(at), |code| Self::Change(at, code))
    }

    /// How it fills a hole, if it does.
    pub fn filling(self, hole: &Hole) -> Option<Filling> {
        let filling = self.new_steps().first().map_or(Filling::Nothing, |&code| Filling::Step(code));
        (self == Self::fill(hole, filling)).then_some(filling)
    }

    /// The steps that it takes out. For an insertion the range is empty, and for a key there is none.
    pub fn steps(self) -> Option<Range<usize>> {
        match self {
            Self::Insert(at, _) | Self::InsertPair(at, _) => Some(at..at),
            Self::Change(at, _) | Self::Delete(at) => Some(at..at + 1),
            Self::DeletePair(at) | Self::Swap(at, _) => Some(at..at + 2),
            Self::Key { .. } => None,
        }
    }

    /// The steps that it takes out of this program.
    pub fn old_steps(self, codes: &[Code]) -> &[Code] {
        &codes[self.steps().unwrap_or_default()]
    }

    /// The steps that it puts in.
    pub fn new_steps(&self) -> &[Code] {
        match self {
            Self::Change(_, new) | Self::Insert(_, new) => std::slice::from_ref(new),
            Self::InsertPair(_, new) | Self::Swap(_, new) => new,
            Self::Delete(_) | Self::DeletePair(_) | Self::Key { .. } => &[],
        }
    }

    /// What it takes up on a scale of all places: even numbers are the gaps between steps, odd ones the steps, and
    /// the lines of keys come after them all.
    pub fn place(self) -> RangeInclusive<usize> {
        let only = |place| place..=place;
        match self {
            Self::Insert(at, _) | Self::InsertPair(at, _) => only(2 * at),
            Self::Change(at, _) | Self::Delete(at) => only(2 * at + 1),
            Self::DeletePair(at) | Self::Swap(at, _) => 2 * at + 1..=2 * at + 3,
            Self::Key { exchange, .. } => only(2 * (Program::CAPACITY + 1) + exchange),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let own = self.place();
        let other = other.place();
        own.start() <= other.end() && other.start() <= own.end()
    }

    /// The same edit, for the program that these others have made.
    pub fn after(mut self, others: &[Self]) -> Self {
        let is_before = |other: &&Self| other.place().end() < self.place().start();
        let growth = others.iter().filter(is_before).map(Self::growth).sum();
        match &mut self {
            Self::Change(at, _)
            | Self::Insert(at, _)
            | Self::InsertPair(at, _)
            | Self::Delete(at)
            | Self::DeletePair(at)
            | Self::Swap(at, _) => *at = at.saturating_add_signed(growth),
            Self::Key { .. } => {}
        }
        self
    }

    /// Where a step stands afterwards.
    pub fn moved(self, step: Step) -> Step {
        match self.steps() {
            Some(old) if step.number() > old.end => Step::wrapping(step.number().saturating_add_signed(self.growth())),
            _ => step,
        }
    }

    pub fn apply(self, codes: &mut Vec<Code>) {
        codes.splice(self.steps().unwrap_or_default(), self.new_steps().iter().copied());
    }

    /// The strokes of an exchange, if it changes them.
    pub fn strokes(self, index: usize, strokes: &[Stroke]) -> Option<Vec<Stroke>> {
        let Self::Key { exchange, key, to } = self else { return None };
        let mut changed = (exchange == index).then(|| strokes.to_vec())?;
        let inputs = changed.iter_mut();
        let mut inputs = inputs.flat_map(|stroke| {
            once(&mut stroke.input).chain(stroke.pauses.iter_mut().flat_map(|group| &mut group.inputs))
        });
        *inputs.nth(key)? = Input::Key(to);
        Some(changed)
    }

    fn growth(&self) -> isize {
        self.new_steps().len() as isize - self.steps().unwrap_or_default().len() as isize
    }
}

/// The steps after several edits, each of which counts steps as they were before any.
pub fn edited(codes: &[Code], edits: &[Edit]) -> Vec<Code> {
    let mut codes = codes.to_vec();
    edits.iter().enumerate().for_each(|(done, edit)| edit.after(&edits[..done]).apply(&mut codes));
    codes
}

/// The program of these steps, unless more than `R/S` would fall off its end.
pub fn program_of(codes: &[Code]) -> Option<Program> {
    let (kept, lost) = codes.split_at(codes.len().min(Program::CAPACITY));
    Program::from_codes(kept).ok().filter(|_| lost.iter().all(|&code| code == Instruction::RunStop))
}

/// The inputs of a line, those in brackets too.
pub fn inputs(strokes: &[Stroke]) -> impl Iterator<Item = Input> + Clone {
    strokes
        .iter()
        .flat_map(|stroke| once(stroke.input).chain(stroke.pauses.iter().flat_map(|group| &group.inputs).copied()))
}

/// What an input executes, unless it is a card, a switch, or a key that steps or edits.
pub fn instruction_of(input: Input) -> Option<Instruction> {
    match input {
        Input::Key(Key::Instruction(instruction)) => Some(instruction),
        Input::Key(Key::User(key)) => Some(Instruction::GoSub(Operand::Direct(key.label()))),
        _ => None,
    }
}
