//! The diagnostics of a text that is being read.

use std::ops::Range;

use super::{Diagnostic, quoted};

/// Collects the diagnostics about one text, up to a number that keeps a huge faulty file quick to refuse.
#[derive(Default)]
pub(crate) struct Findings<'t> {
    pub text: &'t str,
    pub list: Vec<Diagnostic>,
}

impl<'t> Findings<'t> {
    /// More than two for every step.
    const MOST: usize = 500;
    /// Finding a place goes through the text before it, so a long text gets fewer. These are the bytes for all of them.
    const MOST_WORK: usize = 64 << 20;

    fn most(&self) -> usize {
        Self::MOST.min(Self::MOST_WORK / self.text.len().max(1)).max(1)
    }

    pub fn new(text: &'t str) -> Self {
        Self { text, list: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.list.len() > self.most()
    }

    pub fn add(&mut self, span: Range<usize>, diagnostic: Diagnostic) {
        if self.list.len() < self.most() {
            self.list.push(diagnostic.at(self.text, span));
        } else if !self.is_full() {
            let error = Diagnostic::error(format!("reading stopped after {} faults and warnings", self.most()));
            self.list.push(error.at(self.text, span));
        }
    }

    /// The text of a span, for a message.
    pub fn quote(&self, span: &Range<usize>) -> String {
        quoted(&self.text[span.clone()])
    }
}
