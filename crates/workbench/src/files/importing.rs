//! The way in for a file that is refused as doubtful.

use hp67_compiler::ReadOptions;
use hp67_compiler::import::{Imported, Provenance, import};

use super::remarks::Remarks;
use super::source::{OpenError, Source};

impl Source {
    /// What [`program`](Self::program) gives, or else the likeliest reading of a text, with its doubts.
    pub fn import(&self, options: &ReadOptions) -> Result<Imported, OpenError> {
        match self.program(options) {
            Ok(opened) => Ok(opened.value.into()),
            Err(error) if self.card_format()?.is_some() => Err(error),
            Err(_) => {
                let imported = import(self.bytes(), Provenance::Unknown, &self.options(options));
                Ok(imported.map_err(|error| Remarks::new(self.name(), [error]))?)
            }
        }
    }
}
