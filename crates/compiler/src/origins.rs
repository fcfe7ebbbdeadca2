//! Where each step was written, and what the author wrote around it.

use std::collections::BTreeMap;
use std::ops::Range;

use hp67_machine::{Code, Program, Register, Step};
use serde::{Deserialize, Serialize};

use crate::Lint;
use crate::allowance::Allowance;
use crate::names::{Declaration, Meaning, NamedStep};

/// Where the steps of a program were written, with their comments. That is no part of the program, so any two compare
/// as equal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origins {
    pub(crate) steps: Vec<Origin>,
    pub(crate) closing: Vec<String>,
    pub(crate) allowed: Vec<Lint>,
    pub(crate) declarations: Vec<Declaration>,
    /// The file says which angle mode the program starts in. Otherwise that is only the default.
    pub states_angle: bool,
    /// The same for the flags.
    pub states_flags: bool,
    /// It was read as source, and that has step numbers.
    pub is_numbered_source: bool,
}

/// Where a step was written, and what was written with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Origin {
    /// The bytes of its name or code, counted as in [`Diagnostic::span`](crate::Diagnostic::span). The digits of a
    /// number share theirs.
    pub span: Range<usize>,
    /// Its comment without a marker, or nothing. That of a line of several steps belongs to the last.
    pub comment: String,
    /// The declared name that it was written with. That of a constant belongs to its first key.
    pub name: Option<String>,
    /// The lines of comment above it, without their markers.
    pub heading: Vec<String>,
}

impl Origin {
    /// Its comment without any `allow(…)`, which is meant for the checks and not for a reader.
    pub fn remark(&self) -> String {
        let Some(Allowance { span, .. }) = Allowance::in_line(&self.comment) else { return self.comment.clone() };
        let (before, after) = (&self.comment[..span.start], self.comment[span.end..].trim_start());
        format!("{before}{after}").trim_end().into()
    }
}

impl Origins {
    /// That of a step.
    pub fn get(&self, step: Step) -> Option<&Origin> {
        self.steps.get(step.number().checked_sub(1)?)
    }

    /// The lines of comment after the last step.
    pub fn closing(&self) -> &[String] {
        &self.closing
    }

    /// The names that the source declares, in their order.
    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// That of a name.
    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|declaration| declaration.name == name)
    }

    /// The steps that were written with a name. `program` may have been edited since, and a name that no longer fits
    /// its step is left out.
    pub fn named_steps(&self, program: &Program) -> BTreeMap<Step, NamedStep<'_>> {
        let name = |(step, _)| self.declaration(self.get(step)?.name.as_ref()?);
        NamedStep::all_of(program, &Vec::from_iter(program.numbered_codes().map(name)))
    }

    /// A new step with the name of its register or label, if that has just one.
    pub fn named(&self, code: Code) -> Option<NamedStep<'_>> {
        let mut fitting = self.declarations.iter().filter(|declaration| declaration.meaning.is_operand_of(code));
        let declaration = fitting.next().filter(|_| fitting.next().is_none())?;
        Some(NamedStep { code, declaration, is_continuation: false })
    }

    /// The names of a register.
    pub fn names_of(&self, register: Register) -> Vec<&str> {
        let is_it = |meaning: &Meaning| matches!(*meaning, Meaning::Register(own) if Register::from(own) == register);
        self.declarations.iter().filter(|known| is_it(&known.meaning)).map(|known| known.name.as_str()).collect()
    }

    /// Makes room for a step that has been keyed in.
    pub fn insert(&mut self, at: Step) {
        if let Some(index) = self.index(at) {
            self.steps.insert(index, Origin::default());
            self.truncate(Step::LAST);
        }
    }

    /// Drops the comment of a step that has been deleted. Its heading stays above the steps that are left under it.
    pub fn delete(&mut self, at: Step) {
        let Some(index) = self.index(at) else { return };
        let deleted = self.steps.remove(index);
        if let Some(next) = self.steps.get_mut(index).filter(|next| next.heading.is_empty()) {
            next.heading = deleted.heading;
        }
    }

    /// Drops the comments of all steps after this one.
    pub fn truncate(&mut self, last: Step) {
        self.steps.truncate(last.number());
    }

    fn index(&self, step: Step) -> Option<usize> {
        step.number().checked_sub(1).filter(|&index| index < self.steps.len())
    }
}

impl PartialEq for Origins {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origins {}
