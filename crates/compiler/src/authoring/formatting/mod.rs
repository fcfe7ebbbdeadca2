//! Lays source out and renumbers it. The edits leave comments and directives alone, and count only if they read back.
//!
//! `rows` takes the text apart, `steps` writes the steps of each row, and `spacing` puts the blanks around them.

mod rows;
mod spacing;
mod steps;

use super::plain_text::{PlainText, TextEdit};
use super::term::Term;
use crate::characters::LINE_ENDS;
use crate::listing::{Draft, draft_in_editor};
use crate::{Diagnostic, Outcome, ReadOptions};

/// A step number has three digits.
const MOST_STEPS: usize = 999;
/// It bounds the memory.
const MOST_LINES: usize = 150_000;

/// Whether source is to have step numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// If it has any now.
    Keep,
    /// Yes, with one step to a line.
    Add,
    /// No.
    Remove,
}

/// The edits that lay source out and renumber it. There are none if that has been done.
///
/// Wrong step numbers, marked steps and too many steps are no obstacle. Any other error is.
pub fn format(source: &str, numbering: Numbering, options: &ReadOptions) -> Outcome<Vec<TextEdit>> {
    let (plain, options) = (PlainText::of(source), options.clone().with_strict(true));
    if plain.text.split(LINE_ENDS).nth(MOST_LINES).is_some() {
        return Err(Diagnostic::error("the text has more than 150,000 lines, and is not laid out")).into();
    }
    let draft = draft_in_editor(&plain.text, &options);
    let obstacles = obstacles(&draft);
    if !obstacles.is_empty() {
        return Outcome::new(Vec::new(), obstacles);
    }
    if draft.steps.len() > MOST_STEPS {
        return Outcome::new(Vec::new(), draft.finish().diagnostics);
    }

    let terms = Term::all_of(&draft);
    let mut rows = rows::of(&plain.text, &terms, &draft.number_places);
    let was_numbered = !draft.number_places.is_empty();
    let is_numbered = numbering == Numbering::Add || numbering == Numbering::Keep && was_numbered;
    if is_numbered {
        steps::write_numbered(&plain.text, &mut rows);
    } else {
        steps::write_unnumbered(&plain.text, &mut rows);
    }
    let is_indented = !is_numbered && !was_numbered && spacing::is_indented(&rows);
    let mut edits = spacing::edits(&plain, &rows, is_numbered, is_indented);
    edits.retain(|edit| source[edit.span.clone()] != edit.text);

    if !reads_the_same(&draft, &TextEdit::apply(&edits, source), &options) {
        let error = Diagnostic::error("the new layout would be read as other steps, so nothing is changed");
        return Err(error.with_help("write each step by its usual name, without key codes")).into();
    }
    Ok(edits).into()
}

fn obstacles(draft: &Draft) -> Vec<Diagnostic> {
    let marks = Vec::from_iter(draft.steps.iter().filter(|step| step.choices.is_some()).map(|step| step.span.clone()));
    let is_of_mark = |finding: &Diagnostic| finding.span().is_some_and(|span| marks.contains(&span));
    // Where reading has stopped, the later steps are not known.
    let is_obstacle = |finding: &&Diagnostic| finding.is_error() && (!is_of_mark(finding) || draft.findings.is_full());
    draft.findings.list.iter().filter(is_obstacle).cloned().collect()
}

fn reads_the_same(old: &Draft, formatted: &str, options: &ReadOptions) -> bool {
    let plain = PlainText::of(formatted);
    let new = draft_in_editor(&plain.text, options);
    let steps = |draft: &Draft| {
        Vec::from_iter(draft.steps.iter().map(|step| (step.code, step.name.clone(), step.choices.clone())))
    };
    obstacles(&new).is_empty() && steps(&new) == steps(old) && new.program() == old.program()
}
