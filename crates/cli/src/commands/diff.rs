//! `hp67 diff`

use std::path::{Path, PathBuf};

use anstyle::Style;
use hp67_compiler::text::printable;
use hp67_machine::{Program, Settings, Step};
use similar::{Algorithm, ChangeTag};

use super::print;
use crate::arguments::Reading;
use crate::failure::{Failure, GREEN, RED, count, note};
use crate::files::{InputFile, name_of};

/// The unchanged steps shown on each side of a change.
const CONTEXT: usize = 2;

pub fn diff(programs: [(&Path, Reading); 2], sides: &[PathBuf]) -> Result<(), Failure> {
    let [a, b] = programs.map(|(path, reading)| InputFile::open_with(path, sides)?.program(&reading.options()));
    let (a, b) = (a?.with_warnings_shown().card, b?.with_warnings_shown().card);
    let [name_a, name_b] = programs.map(|(path, _)| printable(&name_of(path)).into_owned());
    if a.settings != b.settings {
        note(format!(
            "the settings differ: {name_a} has {}, and {name_b} has {}",
            words(a.settings),
            words(b.settings)
        ));
    }
    let text = match a.program == b.program {
        true => format!("the programs are the same: {}\n", count(a.program.codes().len(), "step")),
        false => format!("--- {name_a}\n+++ {name_b}\n{}", changes(&a.program.trimmed(), &b.program.trimmed())),
    };
    Failure::verdict(a.program == b.program, print(&text))
}

fn words(Settings { flags, angle, format }: Settings) -> String {
    format!("{format}, {angle}, flags {flags}")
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
