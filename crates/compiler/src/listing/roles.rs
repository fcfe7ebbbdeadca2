//! What the reader took each word for. A word without a role was left out, or taken for a comment.

use std::collections::HashMap;

use crate::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    StepNumber,
    /// It says what the step of this index is: its name, or its codes if it has no name. A number is its first step.
    Step(usize),
    /// A key code, a byte or a bullet beside a step, or part of a fault that has been reported.
    Other,
}

/// The roles by the start of their words.
#[derive(Default)]
pub(super) struct Roles(HashMap<usize, Role>);

impl Roles {
    pub fn give(&mut self, words: &[Word], role: Role) {
        self.0.extend(words.iter().map(|word| (word.start, role)));
    }

    pub fn of(&self, word: &Word) -> Option<Role> {
        self.0.get(&word.start).copied()
    }
}
