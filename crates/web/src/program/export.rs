//! The program as it leaves the page: under its name, and with the settings that its card would have.

use hp67_compiler::{CardFile, CardFormat, Compiled};
use hp67_machine::{Model, Settings};
use hp67_workbench::{Document, SaveFormat, Saved, file_stem};

use super::open::OpenProgram;

/// The name and contents of each.
pub type NamedFiles = Vec<(String, Vec<u8>)>;

/// `keyed_settings` are the calculator's flags and modes, if keys have edited the program.
pub struct Export<'p> {
    pub program: &'p OpenProgram,
    pub keyed_settings: Option<Settings>,
}

impl Export<'_> {
    pub fn compiled(&self) -> Result<Compiled, String> {
        let document = self.program.document();
        if document.is_blank() {
            return Err("There is no program yet.".into());
        }
        let mut compiled = document.program().map_err(|why| format!("Mend the errors first. In {why}"))?;
        compiled.title.clone_from(&self.program.name);
        compiled.card.settings = self.keyed_settings.unwrap_or(compiled.card.settings);
        Ok(compiled)
    }

    /// The text as it was written, even with errors, if it is source.
    fn own_source(&self) -> Option<Document> {
        let document = Some(self.program.document()).filter(|document| !document.is_blank())?;
        let source = document.as_source(&self.program.name)?;
        Some(self.keyed_settings.map(|settings| source.with_settings(settings)).unwrap_or(source))
    }

    /// The prose above a listing becomes the instructions of its source.
    pub fn source(&self) -> Result<Document, String> {
        self.own_source().map_or_else(|| self.compiled().map(Document::of), Ok)
    }

    /// Its files in a format, under a name without the extension.
    pub fn saved(&self, stem: &str, format: SaveFormat, model: Option<Model>) -> Result<Saved, String> {
        let name = format!("{stem}.{}", format.extension());
        if format != SaveFormat::Source {
            return Ok(Saved::program(&name, self.compiled()?, format, model));
        }
        // The text is saved as it was written, even with errors, and any registers beside it.
        let source = self.source()?;
        let mut registers = Compiled::default();
        registers.registers = source.registers.map(|registers| *registers);
        let mut saved = Saved::program(&name, registers, format, model);
        saved.files[0].1 = source.text.into();
        Ok(saved)
    }

    /// Source without any of the page or the mail that the listing came in.
    pub fn source_alone(&self) -> Result<Document, String> {
        if let Some(source) = self.own_source() {
            return Ok(source);
        }
        let mut compiled = self.compiled()?;
        compiled.notes.clear();
        Ok(Document::of(compiled))
    }
}

pub fn file_name(name: &str, extension: &str) -> String {
    format!("{}.{extension}", file_stem(name))
}

/// The format in which a card goes with a transcript. It holds both sides in one file.
pub const CARD_FORMAT: CardFormat = CardFormat::Hp67Emu;

pub fn card_file(card: &CardFile) -> Vec<u8> {
    Saved::card("", card, CARD_FORMAT, None).files.into_iter().next().map(|(_, bytes)| bytes).unwrap_or_default()
}
