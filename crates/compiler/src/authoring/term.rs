//! The steps of a text, as its author wrote them.

use std::ops::Range;

use hp67_machine::{Code, Instruction};

use crate::listing::Draft;
use crate::{Declaration, Filling};

/// The words of one step, or of a number or a constant, which may make several.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// In the plain text.
    pub span: Range<usize>,
    /// That of its first step, which may be beyond 224.
    pub number: usize,
    /// Words that cannot be read have what was probably meant, or nothing.
    pub codes: Vec<Option<Code>>,
    /// The declared name that it is written with.
    pub name: Option<String>,
    /// What it may be, if it is marked as still to be checked.
    pub choices: Option<Vec<Filling>>,
    /// Its codes are no guess.
    pub is_certain: bool,
}

impl Term {
    pub fn all_of(draft: &Draft) -> Vec<Self> {
        let mut number = 1;
        let terms = draft.steps.chunk_by(|one, next| one.span == next.span).map(|steps| {
            number += steps.len();
            Self {
                span: steps[0].span.clone(),
                number: number - steps.len(),
                codes: steps.iter().map(|step| step.code).collect(),
                name: steps[0].name.clone(),
                choices: steps[0].choices.clone(),
                is_certain: steps.iter().all(|step| step.code.is_some() && !step.is_unknown),
            }
        });
        terms.collect()
    }

    /// Its step, if it is certainly one.
    pub fn code(&self) -> Option<Code> {
        if let ([code], true) = (&self.codes[..], self.is_certain) { *code } else { None }
    }

    pub fn uses(&self, declaration: &Declaration) -> bool {
        self.name.as_ref() == Some(&declaration.name)
    }

    pub fn instruction(&self) -> Option<Instruction> {
        self.code()?.instruction()
    }
}
