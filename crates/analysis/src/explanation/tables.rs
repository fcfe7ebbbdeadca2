//! Where each register, flag and label is used.

use hp67_machine::{Step, UserKey};

use super::chapter::Chapter;
use super::notation::Spelling;
use super::words::listed;
use crate::analysis::Analysis;
use crate::data::{Usage, Uses};
use crate::form::Purpose;
use crate::set::Set;

/// A table of the registers, the flags or the labels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UsesTable {
    /// Those of its columns.
    pub titles: [&'static str; 4],
    /// Each starts with a name.
    pub rows: Vec<[String; 4]>,
}

pub(super) fn all(
    analysis: &Analysis,
    spelling: &Spelling,
    chapters: &[Chapter],
    only: Option<UserKey>,
) -> Vec<UsesTable> {
    let keys = chapters.iter().filter_map(|chapter| match chapter.purpose {
        Purpose::Key(key) if only.is_none_or(|only| only == key) => Some((key.name(), &chapter.usage)),
        Purpose::Top if only.is_none() => Some(("R/S", &chapter.usage)),
        _ => None,
    });
    let keys: Vec<_> = keys.collect();
    let mut of_key = Usage::default();
    keys.iter().for_each(|(_, usage)| of_key.absorb(usage));
    let usage = if only.is_some() { &of_key } else { analysis.usage() };

    let steps = |steps: Set<Step>| listed(steps.iter(), " ");
    let row = |name: String, uses: &Uses, is_needed: &dyn Fn(&Usage) -> bool| {
        let mut needing: Vec<_> = keys.iter().filter(|(_, usage)| is_needed(usage)).map(|&(key, _)| key).collect();
        needing.dedup();
        [name, steps(uses.writes), steps(uses.reads), needing.join(" ")]
    };
    let registers = usage.used_registers().iter().map(|register| {
        let (name, plain) = (spelling.register(register), register.to_string());
        row(if name == plain { name } else { format!("{name} ({plain})") }, &usage.registers[&register], &|usage| {
            usage.needed_registers.contains(register)
        })
    });
    let unknown =
        (!usage.unknown_registers.steps().is_empty()).then(|| row("(i)".into(), &usage.unknown_registers, &|_| false));
    let flags = usage
        .flags
        .iter()
        .map(|(&flag, uses)| row(format!("F{flag}"), uses, &|usage| usage.needed_flags.contains(flag)));

    let flow = analysis.flow();
    let shown = chapters.iter().fold(Set::default(), |steps, chapter| steps | chapter.steps);
    let labels = flow.steps().filter(|&step| only.is_none() || shown.contains(step)).filter_map(|step| {
        let key = chapters.iter().find_map(|chapter| match chapter.purpose {
            Purpose::Key(key) if chapter.start == step => Some(key.to_string()),
            _ => None,
        });
        Some([spelling.label(step)?, step.to_string(), steps(flow.branches_to(step) & shown), key.unwrap_or_default()])
    });
    let tables = [
        UsesTable {
            titles: ["Register", "Written at", "Read at", "Must be set before"],
            rows: registers.chain(unknown).collect(),
        },
        UsesTable { titles: ["Flag", "Set or cleared at", "Tested at", "Taken as found by"], rows: flags.collect() },
        UsesTable { titles: ["Label", "Step", "Reached from", "Key"], rows: labels.collect() },
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}
