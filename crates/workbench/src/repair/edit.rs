//! One change to a program or to the keys of an example.

use std::iter::once;
use std::ops::RangeInclusive;

use hp67_compiler::{Input, Stroke};
use hp67_machine::{Code, Instruction, Key, Program, Step};

/// Steps, exchanges and keys are counted from 0 here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Change(usize, Code),
    /// Before this step.
    Insert(usize, Code),
    Delete(usize),
    /// This step and the next.
    Swap(usize),
    Key {
        exchange: usize,
        key: usize,
        to: Key,
    },
}

impl Edit {
    /// Its step, unless it is of a key.
    pub fn at(self) -> Option<usize> {
        match self {
            Self::Change(at, _) | Self::Insert(at, _) | Self::Delete(at) | Self::Swap(at) => Some(at),
            Self::Key { .. } => None,
        }
    }

    /// What it takes up on a scale of all places: even numbers are the gaps between steps, odd ones the steps, and
    /// the lines of keys come after them all.
    pub fn place(self) -> RangeInclusive<usize> {
        let only = |place| place..=place;
        match self {
            Self::Insert(at, _) => only(2 * at),
            Self::Change(at, _) | Self::Delete(at) => only(2 * at + 1),
            Self::Swap(at) => 2 * at + 1..=2 * at + 3,
            Self::Key { exchange, .. } => only(2 * (Program::CAPACITY + 1) + exchange),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let own = self.place();
        let other = other.place();
        own.start() <= other.end() && other.start() <= own.end()
    }

    /// The steps that it takes out of a program, and those that it puts in their place.
    pub fn old_and_new(self, codes: &[Code]) -> (&[Code], impl Iterator<Item = Code> + Clone + use<>) {
        let (old, new) = match self {
            Self::Change(at, new) => (at..at + 1, [Some(new), None]),
            Self::Insert(at, new) => (at..at, [Some(new), None]),
            Self::Delete(at) => (at..at + 1, [None; 2]),
            Self::Swap(at) => (at..at + 2, [Some(codes[at + 1]), Some(codes[at])]),
            Self::Key { .. } => (0..0, [None; 2]),
        };
        (&codes[old], new.into_iter().flatten())
    }

    /// The same edit, for the program that these others have made.
    pub fn after(self, others: &[Self]) -> Self {
        let is_before = |other: &&Self| other.place().end() < self.place().start();
        let moved = |at: usize| at.saturating_add_signed(others.iter().filter(is_before).map(Self::growth).sum());
        match self {
            Self::Change(at, new) => Self::Change(moved(at), new),
            Self::Insert(at, new) => Self::Insert(moved(at), new),
            Self::Delete(at) => Self::Delete(moved(at)),
            Self::Swap(at) => Self::Swap(moved(at)),
            Self::Key { .. } => self,
        }
    }

    /// Where a step stands afterwards.
    pub fn moved(self, step: Step) -> Step {
        match self {
            Self::Insert(at, _) if step.number() > at => step.next(),
            Self::Delete(at) if step.number() > at + 1 => Step::wrapping(step.number() - 1),
            _ => step,
        }
    }

    pub fn apply(self, codes: &mut Vec<Code>) {
        let at = self.at().unwrap_or(0);
        let (old, new) = self.old_and_new(codes);
        codes.splice(at..at + old.len(), new);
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
        match self {
            Self::Insert(..) => 1,
            Self::Delete(_) => -1,
            _ => 0,
        }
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
