//! What the caller says about a text.

use hp67_machine::Model;

use crate::Lint;

/// What a reader cannot tell from the contents.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// It is `.hp67` source, in which every line must be a step, a directive, a comment or blank.
    pub strict: bool,
    /// Whose key codes they are, for a listing without names whose codes fit both models.
    pub model: Option<Model>,
    /// Which listing to take from a page that has several, counted from 1.
    pub listing: Option<usize>,
    /// The doubts to accept and the warnings to leave out, as `@allow` does in the text.
    pub allowed: Vec<Lint>,
    /// [`check`](crate::check) is to list the rewrites that save steps, as it does for a program that is too long.
    pub shortening: bool,
    /// The step numbers of source are out of date, and are not to be checked.
    pub(crate) ignores_numbers: bool,
}

impl ReadOptions {
    /// Sets [`strict`](Self::strict).
    #[must_use]
    pub fn with_strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Sets [`model`](Self::model).
    #[must_use]
    pub fn with_model(self, model: impl Into<Option<Model>>) -> Self {
        Self { model: model.into(), ..self }
    }

    /// Sets [`listing`](Self::listing).
    #[must_use]
    pub fn with_listing(self, listing: impl Into<Option<usize>>) -> Self {
        Self { listing: listing.into(), ..self }
    }

    /// Sets [`shortening`](Self::shortening).
    #[must_use]
    pub fn with_shortening(self, shortening: bool) -> Self {
        Self { shortening, ..self }
    }

    /// Adds to [`allowed`](Self::allowed).
    #[must_use]
    pub fn with_allowed(mut self, lints: impl IntoIterator<Item = Lint>) -> Self {
        self.allowed.extend(lints);
        self
    }
}
