//! Laying out the source in a file or in an editor.

use hp67_compiler::authoring::{Numbering, TextEdit, format};
use hp67_compiler::text::decode_text;
use hp67_compiler::{Diagnostic, ReadOptions};

use super::document::Document;
use super::remarks::Remarks;
use super::source::Source;
use super::text_file::TextFile;

const NO_SOURCE: &str = "only source can be laid out, and this is a program in another form";

impl Source {
    /// Its bytes, laid out and renumbered. Its comments, its encoding and its line ends stay as they are.
    pub fn formatted(&self, numbering: Numbering, options: &ReadOptions) -> Result<Vec<u8>, Remarks> {
        let refusal = |error: Diagnostic| Remarks::new(self.name(), [error]);
        let no_source = || Remarks::error(self.name(), NO_SOURCE);
        if self.card_format()?.is_some() {
            return Err(no_source());
        }
        let old = self.program(options).ok().map(|opened| opened.value.card);
        decode_text(self.bytes()).map_err(|error| if old.is_some() { no_source() } else { refusal(error) })?;
        let file = TextFile::new(self.bytes());
        let outcome = format(&file.text, numbering, options);
        let edits = match outcome.value {
            Some(edits) => Vec::from_iter(edits.into_iter().map(|TextEdit { span, text }| (span, text))),
            None if old.is_some() && !self.options(options).strict => return Err(no_source()),
            None => return Err(Remarks::new(self.name(), outcome.diagnostics)),
        };
        let bytes = file.edited(&edits).map_err(refusal)?;

        // An old encoding is only guessed, and a file of another name than `.hp67` is searched for its listing.
        let new = Self::new(self.name(), bytes);
        if old.is_some_and(|old| !new.program(options).is_ok_and(|new| new.value.card == old)) {
            let error =
                Diagnostic::error("the new layout would not be read as the same program, so nothing is changed");
            return Err(refusal(error.with_help("save it in UTF-8, under a name that ends in `.hp67`")));
        }
        Ok(new.bytes().into())
    }
}

impl Document {
    /// The same program as source that is laid out and renumbered, or else the first obstacle.
    pub fn formatted(&self) -> Result<Self, Diagnostic> {
        let old = self.program().ok().map(|old| old.card);
        let no_source = || Diagnostic::error(NO_SOURCE);
        let edits = format(&self.text, Numbering::Keep, &self.options()).into_result();
        let edits = edits.map_err(|error| if old.is_some() && !self.is_strict { no_source() } else { error })?;
        let new = Self { text: TextEdit::apply(&edits, &self.text), is_strict: true, ..self.clone() };
        match old {
            Some(old) if !new.program().is_ok_and(|new| new.card == old) => Err(no_source()),
            _ => Ok(new),
        }
    }
}
