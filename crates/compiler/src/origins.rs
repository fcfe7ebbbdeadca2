//! Where each step was written, and what the author wrote around it.

use std::ops::Range;

use hp67_machine::Step;
use serde::{Deserialize, Serialize};

use crate::Lint;

/// Where the steps of a program were written, with their comments. That is no part of the program, so any two compare
/// as equal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origins {
    pub(crate) steps: Vec<Origin>,
    pub(crate) closing: Vec<String>,
    pub(crate) allowed: Vec<Lint>,
    /// The file says which angle mode the program starts in. Otherwise that is only the default.
    pub states_angle: bool,
    /// The same for the flags.
    pub states_flags: bool,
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
    /// The lines of comment above it, without their markers.
    pub heading: Vec<String>,
}

impl Origin {
    /// Its comment without any `allow(…)`, which is meant for the checks and not for a reader.
    pub fn remark(&self) -> String {
        let parts =
            self.comment.split_once("allow(").and_then(|(before, rest)| Some((before, rest.split_once(')')?.1)));
        parts.map_or_else(
            || self.comment.clone(),
            |(before, after)| format!("{before}{}", after.trim_start()).trim_end().into(),
        )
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
