//! A program with all that its card carries.

use hp67_analysis::{Analysis, Annotations, Explanation};
use hp67_machine::{Instruction, Program, ProgramCard, Register, UserKey};
use serde::{Deserialize, Serialize};

use crate::Origins;
use crate::names::{Declaration, Meaning};
use crate::text::printable;

/// A program, its settings, and what is written on its card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Compiled {
    /// The steps, flags and modes.
    pub card: ProgramCard,
    /// The title, or nothing.
    pub title: String,
    /// What stands above the keys A to E.
    pub legends: Legends,
    /// The registers that it starts with, if it is from an image of the memory. No format that we write keeps them.
    pub registers: Option<hp67_machine::Registers>,
    /// The author's instructions: the comments above the first step, or a page's prose. Listings, bytecode and cards
    /// leave them out.
    pub notes: String,
    /// Where each step was written, and its comments, if it was read from text.
    pub origins: Origins,
}

impl Compiled {
    /// What it does, or what one key can reach, as formulas with the author's comments beside them.
    pub fn explain(&self, key: Option<UserKey>) -> Explanation {
        Explanation::new(&Analysis::of(&self.card.program), &self.annotations(), key)
    }

    fn annotations(&self) -> Annotations {
        let mut annotations = Annotations::default();
        annotations.title.clone_from(&self.title);
        let legends = UserKey::ALL.into_iter().map(|key| (key, self.legends.get(key).to_owned()));
        annotations.legends.extend(legends.filter(|(_, legend)| !legend.is_empty()));
        for (step, _) in self.card.program.numbered_codes() {
            let Some(origin) = self.origins.get(step) else { break };
            let remark = printable(&origin.remark()).into_owned();
            annotations.comments.extend((!remark.is_empty()).then_some((step, remark)));
            annotations.headings.insert(step, origin.heading.iter().map(|line| printable(line).into()).collect());
        }
        self.add_names(&mut annotations);
        annotations
    }

    fn add_names(&self, annotations: &mut Annotations) {
        let names = Register::ALL.map(|register| (register, self.origins.names_of(register).join("_or_")));
        annotations.register_names.extend(names.into_iter().filter(|(_, name)| !name.is_empty()));
        for (step, named) in self.origins.named_steps(&self.card.program) {
            let Declaration { name, meaning, .. } = named.declaration;
            match (meaning, named.code.instruction()) {
                (_, Some(Instruction::Label(_))) => _ = annotations.label_names.insert(step, name.clone()),
                // A formula has the number, and the name stands beside it.
                (Meaning::Constant(_), _) if !named.is_continuation => {
                    let comment = annotations.comments.entry(step).or_default();
                    *comment = format!("{name} = {meaning}{}{comment}", if comment.is_empty() { "" } else { "; " });
                }
                _ => {}
            }
        }
    }
}

impl From<Program> for Compiled {
    fn from(program: Program) -> Self {
        Self { card: ProgramCard { program, ..ProgramCard::default() }, ..Self::default() }
    }
}

/// The legends of the keys A to E and a to e.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legends([String; UserKey::ALL.len()]);

impl Legends {
    /// The key's legend, or nothing.
    pub fn get(&self, key: UserKey) -> &str {
        &self.0[key as usize]
    }

    /// Sets a legend, as one line without outer blanks.
    pub fn set(&mut self, key: UserKey, legend: &str) {
        self.0[key as usize] = one_line(legend);
    }
}

/// A title or legend as every format can hold it.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
