//! Every way in which one slip can be undone.

use std::iter::once;

use hp67_compiler::{Input, Stroke};
use hp67_machine::{Instruction, Key, Operand, Program, UserKey};

use crate::example::Exchange;

/// Steps, exchanges and keys are counted from 0 here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidate {
    Change(usize, Instruction),
    Insert(usize, Instruction),
    Delete(usize),
    /// This step and the next.
    Swap(usize),
    Key {
        exchange: usize,
        key: usize,
        to: Key,
    },
}

impl Candidate {
    /// `exchanges` ends with the first that fails, since no later key can mend that.
    pub fn all(program: &Program, exchanges: &[Exchange]) -> Vec<Self> {
        let (steps, mut all) = (program.codes(), Vec::new());
        for (at, &step) in steps.iter().enumerate() {
            all.extend(Instruction::all().filter(|&other| step != other.into()).map(|other| Self::Change(at, other)));
            all.push(Self::Delete(at));
            all.extend(steps.get(at + 1).filter(|&&next| next != step).map(|_| Self::Swap(at)));
        }
        if program.trimmed().instructions().len() < Program::CAPACITY {
            let places = 0..=steps.len().min(Program::CAPACITY - 1);
            all.extend(places.flat_map(|at| Instruction::all().map(move |new| Self::Insert(at, new))));
        }
        for (exchange, Exchange { keys, .. }) in exchanges.iter().enumerate() {
            for (key, old) in inputs(&keys.strokes).enumerate() {
                all.extend(all_keys().filter(|&to| Input::Key(to) != old).map(|to| Self::Key { exchange, key, to }));
            }
        }
        all
    }

    /// The changed program, unless it is a key that changes.
    pub fn program(self, program: &Program) -> Option<Program> {
        let mut steps = program.codes().to_vec();
        match self {
            Self::Change(at, new) => steps[at] = new.into(),
            Self::Insert(at, new) => steps.insert(at, new.into()),
            Self::Delete(at) => drop(steps.remove(at)),
            Self::Swap(at) => steps.swap(at, at + 1),
            Self::Key { .. } => return None,
        }
        // Only an R/S can fall off the end.
        steps.truncate(Program::CAPACITY);
        Program::from_codes(&steps).ok()
    }

    /// The changed exchange, if this is the one.
    pub fn exchange(self, index: usize, original: &Exchange) -> Option<Exchange> {
        let Self::Key { exchange, key, to } = self else { return None };
        let mut changed = (exchange == index).then(|| original.clone())?;
        let strokes = changed.keys.strokes.iter_mut();
        let inputs = strokes.flat_map(|stroke| once(&mut stroke.input).chain(stroke.pauses.iter_mut().flatten()));
        inputs.skip(key).take(1).for_each(|input| *input = Input::Key(to));
        Some(changed)
    }
}

/// The inputs of a line, those in brackets too.
pub fn inputs(strokes: &[Stroke]) -> impl Iterator<Item = Input> {
    strokes.iter().flat_map(|stroke| once(stroke.input).chain(stroke.pauses.iter().flatten().copied()))
}

/// `GSB A` is left out, as the same thing as `A`.
fn all_keys() -> impl Iterator<Item = Key> {
    let is_user_key =
        |step: &Instruction| UserKey::ALL.iter().any(|key| *step == Instruction::GoSub(Operand::Direct(key.label())));
    UserKey::ALL
        .into_iter()
        .map(Key::User)
        .chain(Instruction::all().filter(move |step| !is_user_key(step)).map(Key::from))
}
