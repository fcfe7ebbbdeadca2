//! What the author has written about a program.

use std::collections::BTreeMap;

use hp67_machine::{Register, Step, UserKey};

/// The author's words, which an explanation sets beside its formulas or uses in them. All may be missing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Annotations {
    /// The program's title.
    pub title: String,
    /// What stands above each key.
    pub legends: BTreeMap<UserKey, String>,
    /// The comment beside each step.
    pub comments: BTreeMap<Step, String>,
    /// The lines of comment above each step.
    pub headings: BTreeMap<Step, Vec<String>>,
    /// What to call a register, in place of `R1` or `S4`.
    pub register_names: BTreeMap<Register, String>,
    /// What to call the label at a step.
    pub label_names: BTreeMap<Step, String>,
}
