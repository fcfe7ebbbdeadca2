//! A step together with the name that it was written with.

use std::collections::BTreeMap;
use std::fmt;

use hp67_machine::{Code, Program, Step};

use super::declaration::{Declaration, Meaning};
use super::misfit::misfit;

/// A step that has a name in it, or is a key of a constant. It prints as `STO radius`, or as `9 (G)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedStep<'a> {
    /// The plain step.
    pub code: Code,
    /// That of the name.
    pub declaration: &'a Declaration,
    /// It is a key of a constant, but not the first.
    pub is_continuation: bool,
}

impl<'a> NamedStep<'a> {
    /// Those of a program whose names fit. `names` has what each of its steps was written with.
    pub(crate) fn all_of(program: &Program, names: &[Option<&'a Declaration>]) -> BTreeMap<Step, Self> {
        let mut named = BTreeMap::new();
        for (at, name) in names.iter().enumerate() {
            let Some(declaration) = name.filter(|_| misfit(program.codes(), names, at).is_none()) else { continue };
            let steps = program.numbered_codes().skip(at).take(declaration.meaning.keys().len().max(1));
            for (count, (step, code)) in steps.enumerate() {
                named.insert(step, Self { code, declaration, is_continuation: count > 0 });
            }
        }
        named
    }

    /// As source writes it: `STO radius`, or `G` for all the keys of that constant.
    pub fn to_source(&self) -> String {
        let Declaration { name, meaning, .. } = self.declaration;
        match self.code.name().rsplit_once(' ') {
            Some((operation, _)) if meaning.is_operand_of(self.code) => format!("{operation} {name}"),
            _ => name.clone(),
        }
    }
}

impl fmt::Display for NamedStep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.declaration.meaning {
            Meaning::Constant(_) => f.pad(&format!("{} ({})", self.code, self.declaration.name)),
            _ => f.pad(&self.to_source()),
        }
    }
}
