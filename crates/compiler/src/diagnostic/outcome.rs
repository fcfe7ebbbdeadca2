//! A result together with its diagnostics.

use super::Diagnostic;

/// What a reader made of its input, with everything that it has to say.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The result, unless there is an error among the diagnostics.
    pub value: Option<T>,
    /// Errors, warnings and notes, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    pub(crate) fn new(value: T, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.position().unwrap_or((usize::MAX, 0)));
        Self { value: (!diagnostics.iter().any(Diagnostic::is_error)).then_some(value), diagnostics }
    }

    /// The result, or the first error.
    pub fn into_result(self) -> Result<T, Diagnostic> {
        let first_error = self.diagnostics.into_iter().find(Diagnostic::is_error);
        self.value.ok_or_else(|| first_error.unwrap_or_else(|| Diagnostic::error("there is no result")))
    }
}

impl<T> From<Result<T, Diagnostic>> for Outcome<T> {
    fn from(result: Result<T, Diagnostic>) -> Self {
        match result {
            Ok(value) => Self::new(value, Vec::new()),
            Err(error) => Self { value: None, diagnostics: vec![error] },
        }
    }
}
