//! `hp67 diff`

use std::path::{Path, PathBuf};

use anstyle::Style;
use hp67_compiler::text::{count, printable};
use hp67_compiler::{Compiled, ReadOptions};
use hp67_machine::{Program, Step};
use similar::{Algorithm, ChangeTag};

use crate::failure::{Failure, GREEN, RED, note, print};
use crate::files::{InputFile, name_of};

/// The unchanged steps shown on each side of a change.
const CONTEXT: usize = 2;

pub fn diff(programs: [(&Path, &ReadOptions); 2], sides: &[PathBuf]) -> Result<(), Failure> {
    let [a, b] = programs.map(|(path, options)| InputFile::open_with(path, sides)?.program(options));
    let (a, b) = (a?.with_warnings_shown(), b?.with_warnings_shown());
    let [name_a, name_b] = programs.map(|(path, _)| printable(&name_of(path)).into_owned());
    if a.card.settings != b.card.settings {
        let (of_a, of_b) = (a.card.settings, b.card.settings);
        note(format!("the settings differ: {name_a} has {of_a}, and {name_b} has {of_b}"));
    }
    let differences = setting_changes(&a, &b) + &changes(&a.card.program.trimmed(), &b.card.program.trimmed());
    let text = match differences.is_empty() {
        true => format!("the programs are the same: {}\n", count(a.card.program.codes().len(), "step")),
        false => format!("--- {name_a}\n+++ {name_b}\n{differences}"),
    };
    Failure::verdict(differences.is_empty(), print(&text))
}

/// The settings that change a program's results, where both files state them. A listing often leaves them to its text.
fn setting_changes(a: &Compiled, b: &Compiled) -> String {
    let (old, new) = (a.card.settings, b.card.settings);
    let change = |old: String, new: String| format!("{RED}- {old}{RED:#}\n{GREEN}+ {new}{GREEN:#}\n");
    let mut text = String::new();
    if a.origins.states_angle && b.origins.states_angle && old.angle != new.angle {
        text += &change(format!("angle {}", old.angle), format!("angle {}", new.angle));
    }
    if a.origins.states_flags && b.origins.states_flags && old.flags != new.flags {
        text += &change(format!("flags {}", old.flags), format!("flags {}", new.flags));
    }
    text
}

/// Each step with its number in the first program and in the second.
fn changes(a: &Program, b: &Program) -> String {
    let (a, b) = (a.codes(), b.codes());
    let operations = similar::capture_diff_slices(Algorithm::Myers, a, b);
    let number = |index: Option<usize>| index.map_or("   ".into(), |index| Step::wrapping(index + 1).to_string());
    let hunks = similar::group_diff_ops(operations, CONTEXT).into_iter().map(|hunk| {
        let lines = hunk.iter().flat_map(|operation| operation.iter_changes(a, b)).map(|change| {
            let (sign, style) = match change.tag() {
                ChangeTag::Equal => (' ', Style::new()),
                ChangeTag::Delete => ('-', RED),
                ChangeTag::Insert => ('+', GREEN),
            };
            let (in_a, in_b) = (number(change.old_index()), number(change.new_index()));
            format!("{style}{sign} {in_a} {in_b}  {}{style:#}\n", change.value())
        });
        lines.collect::<String>()
    });
    hunks.collect::<Vec<_>>().join("  ...\n")
}
