//! Going through the marked steps of source that is open in an editor.

use std::ops::Range;

use crate::listing::with_draft;
use crate::mark::{MarkedStep, without_reading};
use crate::{Filling, ReadOptions};

/// Source, with the places of its marked steps.
#[derive(Clone, Debug)]
pub struct MarkedSource<'t> {
    text: &'t str,
    marks: Vec<(MarkedStep, Range<usize>)>,
}

impl<'t> MarkedSource<'t> {
    /// Finds the marks in text that is as [`decode_text`](crate::text::decode_text) gives it.
    pub fn of(text: &'t str) -> Self {
        let marks = with_draft(text.as_bytes(), &ReadOptions::default().with_strict(true), |draft| {
            let steps = draft.steps.into_iter().zip(1..).filter(|_| draft.findings.text == text);
            let marked = steps.filter_map(|(step, number)| {
                let (_, as_read) = without_reading(&step.comment);
                Some((MarkedStep { step: number, as_read, choices: step.choices? }, step.span))
            });
            marked.collect()
        });
        Self { text, marks: marks.unwrap_or_default() }
    }

    /// The marked steps, each with the bytes of its mark and choices.
    pub fn marks(&self) -> &[(MarkedStep, Range<usize>)] {
        &self.marks
    }

    /// The text with the mark of this index settled. Its own comment stays, and the line as it was read goes.
    pub fn settled(&self, index: usize, filling: Filling) -> Option<String> {
        let (_, span) = self.marks.get(index)?;
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let (rest_of_line, below) = after.split_once('\n').unwrap_or((after, ""));
        let (above, number) = before.split_at(before.rfind('\n').map_or(0, |end| end + 1));
        let (comment, _) = without_reading(rest_of_line.trim_start_matches([' ', '\t', ';']));
        let beside = if comment.is_empty() { comment } else { format!("; {comment}") };
        let line = match filling {
            Filling::Step(code) => format!("{number}{code:9} {beside}").trim_end().to_owned() + "\n",
            Filling::Nothing if beside.is_empty() => beside,
            Filling::Nothing => beside + "\n",
        };
        Some(format!("{above}{line}{below}"))
    }
}
