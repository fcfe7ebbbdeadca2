//! The `allow(name, …)` in a comment, which accepts doubts and warnings on its line.

use std::ops::Range;

use crate::Lint;

const OPENING: &str = "allow(";

pub(crate) struct Allowance<'t> {
    /// All of it, as it is written.
    pub text: &'t str,
    /// Where it stands in the line.
    pub span: Range<usize>,
}

impl<'t> Allowance<'t> {
    pub fn in_line(line: &'t str) -> Option<Self> {
        let start = line.find(OPENING)?;
        let end = start + line[start..].find(')')? + 1;
        Some(Self { text: &line[start..end], span: start..end })
    }

    /// Where in the line its first name starts.
    pub fn names_start(&self) -> usize {
        self.span.start + OPENING.len()
    }

    pub fn allows(&self, lint: Lint) -> bool {
        let names = self.text[OPENING.len()..].trim_end_matches(')');
        names.split(',').any(|name| name.trim() == lint.name())
    }
}
