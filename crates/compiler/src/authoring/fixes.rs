//! The errors and warnings of a text, and the edits that would mend them.

use std::ops::Range;

use super::formatting::{Numbering, format};
use super::manuscript::Manuscript;
use super::plain_text::TextEdit;
use crate::allowance::Allowance;
use crate::characters::LINE_ENDS;
use crate::{Diagnostic, Filling, Lint, Remedy, check};

/// A way to mend an error or to end a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, in a few words.
    pub title: String,
    /// They are in order, and do not overlap.
    pub edits: Vec<TextEdit>,
}

impl Manuscript<'_> {
    /// What [`check`] says, each with its place. One that is about the whole text is at the start.
    pub fn diagnostics(&self) -> Vec<(Range<usize>, Diagnostic)> {
        if self.plain.text.trim().is_empty() {
            return Vec::new();
        }
        let placed = |diagnostic: Diagnostic| (self.plain.written_span(&diagnostic.span().unwrap_or(0..0)), diagnostic);
        check(self.plain.written.as_bytes(), &self.options).diagnostics.into_iter().map(placed).collect()
    }

    /// Those of one of its [`diagnostics`](Self::diagnostics), the likeliest first.
    pub fn fixes(&self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let Some(span) = diagnostic.span() else { return Vec::new() };
        let marked = self.terms.iter().find(|term| term.span == span).and_then(|term| term.choices.as_deref());
        let choices =
            marked.unwrap_or_default().iter().filter_map(|&choice| Filling::code(choice)).map(|code| code.name());
        let write = |text: &str| Fix {
            title: if text.is_empty() { "Leave it out".into() } else { format!("Write {text}") },
            edits: vec![self.plain.edit(span.clone(), text)],
        };
        let mut fixes: Vec<Fix> = diagnostic.replacement().into_iter().chain(choices).map(write).collect();
        if diagnostic.remedy() == Some(Remedy::Renumber) {
            let edits = format(self.plain.written, Numbering::Keep, &self.options).value;
            fixes.extend(edits.map(|edits| Fix { title: "Renumber the steps".into(), edits }));
        }
        fixes.extend(diagnostic.lint().and_then(|lint| self.allowance(lint, span.start)));
        fixes
    }

    /// Adds the lint to the line's `allow(…)`, or gives the line one.
    fn allowance(&self, lint: Lint, at: usize) -> Option<Fix> {
        let rest = self.plain.text.get(at..)?.split(LINE_ENDS).next()?;
        let (offset, text) = match Allowance::in_line(rest) {
            Some(allowance) => (allowance.names_start(), format!("{lint}, ")),
            None => (rest.trim_end().len(), format!(" ; allow({lint})")),
        };
        let edits = vec![self.plain.edit(at + offset..at + offset, text)];
        Some(Fix { title: format!("Allow {lint} on this line"), edits })
    }
}
