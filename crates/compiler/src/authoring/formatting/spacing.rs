//! The blanks of source: indentation, the column of comments, and the lines between paragraphs.

use std::ops::Range;

use hp67_machine::Instruction;

use super::rows::Row;
use crate::allowance::Allowance;
use crate::authoring::plain_text::{PlainText, TextEdit};
use crate::authoring::term::Term;
use crate::characters::SOFT_BREAK;

/// As wide as a step number and its blank.
const INDENTATION: usize = 4;
/// That of `STO + (i)`, so that the comments of plain steps are in one column throughout.
const STEP_WIDTH: usize = 9;
/// A longer line does not push the comments of its neighbours to the right.
const WIDEST_ALIGNED: usize = 48;

/// Whether the author indents the steps under their labels.
pub(super) fn is_indented(rows: &[Row]) -> bool {
    let steps = || rows.iter().filter(|row| row.has_steps() && !starts_with_label(row));
    2 * steps().filter(|row| row.indentation > 0).count() > steps().count()
}

fn starts_with_label(row: &Row) -> bool {
    matches!(row.terms.first().and_then(Term::instruction), Some(Instruction::Label(_)))
}

pub(super) fn edits(plain: &PlainText, rows: &[Row], is_numbered: bool, is_indented: bool) -> Vec<TextEdit> {
    let mut spacer = Spacer { plain, is_indented, is_below_steps: false, edits: Vec::new() };
    let least_width = STEP_WIDTH + if is_numbered || is_indented { INDENTATION } else { 0 };
    let is_empty = |row: &Row| {
        let is_page_break = plain.text[row.span.end..].starts_with(SOFT_BREAK);
        row.comment.is_empty()
            && row.new_lines.is_empty()
            && (row.has_steps() || row.content.is_empty() && !is_page_break)
    };
    let is_blank = |row: &Row| is_empty(row) && !row.has_steps();
    let mut is_after_paragraph = false;
    let last_written = rows.iter().rfind(|row| !is_empty(row)).map_or(0, |row| row.span.end);
    for paragraph in rows.split_inclusive(is_blank) {
        let widths = paragraph.iter().filter_map(|row| spacer.commented_width(row));
        let column = widths.filter(|&width| width <= WIDEST_ALIGNED).fold(least_width, usize::max) + 1;
        // The indentation of the steps whose comment may go on in the next line.
        let mut commented = None;
        for row in paragraph {
            if is_empty(row) {
                let parts_paragraphs = is_blank(row) && is_after_paragraph && row.span.end < last_written;
                let end = if parts_paragraphs { row.span.end } else { plain.text.len().min(row.span.end + 1) };
                spacer.replace(row.span.start..end, "");
                is_after_paragraph &= !is_blank(row);
                continue;
            }
            let goes_on =
                row.content.is_empty() && commented.is_some_and(|above| row.indentation > above + INDENTATION);
            spacer.write(row, column, goes_on);
            if !goes_on {
                commented = (!row.new_lines.is_empty() && !row.comment.is_empty()).then_some(row.indentation);
            }
            is_after_paragraph = true;
        }
    }
    spacer.edits
}

struct Spacer<'p, 't> {
    plain: &'p PlainText<'t>,
    is_indented: bool,
    /// The instructions above the first step stay at the margin.
    is_below_steps: bool,
    edits: Vec<TextEdit>,
}

impl Spacer<'_, '_> {
    fn replace(&mut self, span: Range<usize>, text: &str) {
        self.edits.push(self.plain.edit(span, text));
    }

    /// `goes_on` says that it is the rest of the comment beside the steps above it.
    fn write(&mut self, row: &Row, column: usize, goes_on: bool) {
        let end = if row.comment.is_empty() { row.content.end } else { row.comment.end };
        if !row.new_lines.is_empty() {
            let before_comment = if row.comment.is_empty() { end } else { row.comment.start };
            self.replace(row.span.start..before_comment, &self.steps(row, column));
        } else if row.has_steps() {
            self.replace(row.span.start..row.comment.start, "");
        } else {
            let is_inset = self.is_indented && row.content.is_empty() && row.indentation > 0 && self.is_below_steps;
            let indentation = if goes_on { column } else { INDENTATION * usize::from(is_inset) };
            self.replace(row.span.start..row.content.start, &" ".repeat(indentation));
        }
        self.is_below_steps |= row.has_steps();
        let is_unended = row.span.end == self.plain.text.len();
        self.replace(end..row.span.end, if is_unended { self.plain.line_end() } else { "" });
    }

    /// The new lines of a row, up to its comment.
    fn steps(&self, row: &Row, column: usize) -> String {
        let width = column - 1;
        let mut lines = self.indented_lines(row);
        if let Some((last, earlier)) = lines.split_last_mut().filter(|_| !row.comment.is_empty()) {
            *last = format!("{last:width$} ");
            if let Some(allowance) = self.allowance(row) {
                earlier.iter_mut().for_each(|line| *line = format!("{line:width$} ; {allowance}"));
            }
        }
        lines.join(self.plain.line_end())
    }

    fn indented_lines(&self, row: &Row) -> Vec<String> {
        let indentation = " ".repeat(INDENTATION * usize::from(self.is_indented && !starts_with_label(row)));
        row.new_lines.iter().map(|line| format!("{indentation}{line}")).collect()
    }

    /// That of the widest of a row's new lines that have a comment and are to be aligned.
    fn commented_width(&self, row: &Row) -> Option<usize> {
        let count = if self.allowance(row).is_some() { usize::MAX } else { usize::from(!row.comment.is_empty()) };
        self.indented_lines(row).iter().rev().take(count).map(|line| line.chars().count()).max()
    }

    /// The `allow(…)` of a comment. It holds for a whole line, so each line that is made of that one needs it.
    fn allowance(&self, row: &Row) -> Option<&str> {
        Allowance::in_line(&self.plain.text[row.comment.clone()]).map(|allowance| allowance.text)
    }
}
