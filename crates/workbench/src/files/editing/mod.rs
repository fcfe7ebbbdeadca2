//! The one editor of a program's text. It replaces, inserts and deletes steps in the text's own style, and leaves all
//! else as it is.
//!
//! | File | Job |
//! |---|---|
//! | `entry` | Finds where each step is written, with its number. |
//! | `columns` | Finds the columns of key codes and bytes beside the names. |
//! | `style` | Writes one step as the others are written. |
//! | `lines` | Puts the steps in their lines: one to a line, several to a line, or side by side. |
//! | `directives` | Sets a line such as `@title`. |
//!
//! The editor does not know every layout that can be read, so its result counts only if it reads back as it should.

mod columns;
pub(super) mod directives;
mod entry;
mod lines;
mod style;

use std::collections::BTreeMap;

use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Compiled, Hole, ReadOptions};
use hp67_machine::{Code, ProgramCard};
use similar::Algorithm;

pub use self::entry::StepEdit;
use self::style::Style;
use super::source::Source;
use super::text_file::{TextFile, lines_of};

/// The file with only these edits made, if it then reads as `wanted`. `compiled` and `holes` are its present reading.
pub fn edited_file(
    source: &Source,
    options: &ReadOptions,
    (compiled, holes): (&Compiled, &[Hole]),
    edits: &[StepEdit],
    wanted: &ProgramCard,
) -> Option<Vec<u8>> {
    let bytes = unchecked_edit(source.bytes(), compiled, holes, edits)?;
    let read_back = Source::new(source.name(), bytes.clone()).program(options).ok()?;
    (read_back.value.card == *wanted).then_some(bytes)
}

/// The file with these edits made. The caller must read it back.
pub(super) fn unchecked_edit(file: &[u8], compiled: &Compiled, holes: &[Hole], edits: &[StepEdit]) -> Option<Vec<u8>> {
    let text = decode_text(file).ok()?;
    // The steps of an HTML page have their places in its text, and not in the file.
    if page_text(file).ok()?.len() != text.len() {
        return None;
    }
    let (leading, mut entries) = entry::entries(&text, compiled, holes, edits)?;
    columns::find(&mut entries);
    let new_lines = lines::rewritten(&leading, &entries, &Style::of(&entries, &compiled.origins))?;
    spliced(file, &text, new_lines)
}

/// The fewest edits that turn some steps into others.
pub(super) fn edits_between(old: &[Code], new: &[Code]) -> Vec<StepEdit> {
    let mut edits = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, old, new) {
        let (was, now) = (operation.old_range(), &new[operation.new_range()]);
        let paired = was.len().min(now.len());
        let changed = was.clone().zip(now).filter(|&(at, &code)| old[at] != code);
        edits.extend(changed.map(|(at, &code)| StepEdit::Replace(at, code)));
        edits.extend(was.clone().skip(paired).map(StepEdit::Delete));
        edits.extend(now[paired..].iter().map(|&code| StepEdit::Insert(was.end, code)));
    }
    edits
}

/// Lines that stay keep their bytes, and new ones get the file's encoding and line ends.
fn spliced(file: &[u8], text: &str, new_lines: BTreeMap<usize, Vec<String>>) -> Option<Vec<u8>> {
    let file = TextFile::new(file);
    let (in_file, as_read) = (lines_of(&file.text), Vec::from_iter(text.split('\n')));
    let mut splices = Vec::new();
    for (index, lines) in new_lines {
        let old = in_file.get(index)?;
        let own_text = old.text.trim_start_matches('\u{feff}');
        let lines: Vec<&str> = lines.iter().map(|line| if line == as_read[index] { own_text } else { line }).collect();
        if lines == [own_text] {
            continue;
        }
        let end = old.start + old.text.len();
        let removed_line_end = if lines.is_empty() { old.end.len() } else { 0 };
        let line_end = [old.end, in_file[0].end, "\n"].into_iter().find(|end| !end.is_empty())?;
        splices.push((end - own_text.len()..end + removed_line_end, lines.join(line_end)));
    }
    file.edited(&splices).ok()
}
