//! A text in an editor, read as far as it can be.

use std::ops::Range;

use hp67_machine::Code;

use super::plain_text::PlainText;
use super::term::Term;
use crate::listing::draft_in_editor;
use crate::{Declaration, Legends, ReadOptions};

/// A program while it is being written. It answers whatever its errors are, and counts its steps as they stand,
/// whatever numbers they have.
pub struct Manuscript<'t> {
    pub(super) plain: PlainText<'t>,
    pub(super) options: ReadOptions,
    pub(super) terms: Vec<Term>,
    pub(super) number_places: Vec<Range<usize>>,
    pub(super) declarations: Vec<Declaration>,
    pub(super) legends: Legends,
}

impl<'t> Manuscript<'t> {
    /// Reads source, or a listing without markup.
    pub fn read(text: &'t str, options: &ReadOptions) -> Self {
        let plain = PlainText::of(text);
        let draft = draft_in_editor(&plain.text, options);
        let (terms, number_places) = (Term::all_of(&draft), draft.number_places);
        let (declarations, legends) = (draft.compiled.origins.declarations, draft.compiled.legends);
        Self { plain, options: options.clone(), terms, number_places, declarations, legends }
    }

    /// Every step. What cannot be read is a spare code, which neither branches nor uses a register.
    pub(super) fn codes(&self) -> Vec<Code> {
        let codes = self.terms.iter().flat_map(|term| &term.codes);
        codes.filter_map(|code| code.or(Code::spares().next())).collect()
    }

    /// The term that a place of the plain text is in, or else just after.
    pub(super) fn term_at(&self, at: usize) -> Option<&Term> {
        let terms = || self.terms.iter();
        terms().find(|term| term.span.contains(&at)).or_else(|| terms().find(|term| term.span.end == at))
    }

    /// The term that makes the step of this number.
    pub(super) fn term_of(&self, number: usize) -> Option<&Term> {
        self.terms[..self.terms.partition_point(|term| term.number <= number)].last()
    }

    /// The declaration whose own name is at a place of the plain text.
    pub(super) fn declaration_at(&self, at: usize) -> Option<&Declaration> {
        self.declarations.iter().find(|declaration| (declaration.span.start..=declaration.span.end).contains(&at))
    }

    /// That of the name with which a term is written.
    pub(super) fn declaration_in(&self, term: &Term) -> Option<&Declaration> {
        self.declarations.iter().find(|declaration| term.uses(declaration))
    }
}
