//! What is to be said about one file.

use std::fmt::{self, Display};

use hp67_compiler::Diagnostic;
use hp67_compiler::text::printable;

/// The diagnostics about one input, with its name. It prints as its errors, on one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// What to call the input.
    pub name: String,
    /// Errors, warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
}

impl Remarks {
    /// These diagnostics about the input of this name.
    pub fn new(name: impl Display, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { name: name.to_string(), diagnostics: diagnostics.into_iter().collect() }
    }

    /// One error that has no place.
    pub fn error(name: impl Display, message: impl Into<String>) -> Self {
        Self::new(name, [Diagnostic::error(message)])
    }
}

impl Display for Remarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        write!(f, "{}: {}", printable(&self.name), errors.map(Diagnostic::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl std::error::Error for Remarks {}
