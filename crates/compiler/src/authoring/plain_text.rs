//! An editor's text as the compiler reads it, and the way between the places of the two.

use std::ops::Range;

use crate::characters::plain_characters;

/// New text for a part of an editor's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// The bytes that go.
    pub span: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl TextEdit {
    /// The text after edits that were made for it. They are in order, and do not overlap.
    pub fn apply(edits: &[Self], text: &str) -> String {
        let (mut edited, mut kept_from) = (String::new(), 0);
        for edit in edits {
            edited.extend([&text[kept_from..edit.span.start], &edit.text]);
            kept_from = edit.span.end;
        }
        edited + &text[kept_from..]
    }
}

pub(super) struct PlainText<'t> {
    pub written: &'t str,
    /// With `\n` for every line end, and nothing invisible.
    pub text: String,
    /// The places in the plain and the written text from which the two run side by side again.
    shifts: Vec<(usize, usize)>,
}

impl<'t> PlainText<'t> {
    pub fn of(written: &'t str) -> Self {
        let written = written.trim_end_matches('\u{1a}');
        let (mut text, mut shifts) = (String::new(), vec![(0, 0)]);
        let end = (written.len(), None);
        for (at, character) in plain_characters(written).map(|(at, character)| (at, Some(character))).chain([end]) {
            let (plain_from, written_from) = shifts[shifts.len() - 1];
            if text.len() - plain_from != at - written_from {
                shifts.push((text.len(), at));
            }
            text.extend(character);
        }
        Self { written, text, shifts }
    }

    /// Where some bytes of the plain text are written.
    pub fn written_span(&self, span: &Range<usize>) -> Range<usize> {
        let [start, end] = [span.start, span.end].map(|at| {
            let (plain_from, written_from) = self.shifts[self.shifts.partition_point(|&(from, _)| from <= at) - 1];
            boundary_before(self.written, written_from + at - plain_from)
        });
        start..end
    }

    /// The place in the plain text of a byte that is written.
    pub fn plain_place(&self, at: usize) -> usize {
        let next = self.shifts.partition_point(|&(_, from)| from <= at);
        let (plain_from, written_from) = self.shifts[next - 1];
        let limit = self.shifts.get(next).map_or(usize::MAX, |&(from, _)| from);
        boundary_before(&self.text, limit.min(plain_from.saturating_add(at - written_from)))
    }

    /// New text for some bytes of the plain text.
    pub fn edit(&self, span: Range<usize>, text: impl Into<String>) -> TextEdit {
        TextEdit { span: self.written_span(&span), text: text.into() }
    }

    /// The first line end, which new lines get too.
    pub fn line_end(&self) -> &'static str {
        let rest = self.written.trim_start_matches(|c| c != '\n' && c != '\r');
        ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
    }
}

fn boundary_before(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
