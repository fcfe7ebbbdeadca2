//! What becomes of the files that are brought to an editor.

use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Diagnostic, ReadOptions, Remedy};
use hp67_machine::{Card, DataCard};

use super::document::Document;
use super::remarks::Remarks;
use super::save::SaveFormat;
use super::source::{OpenError, Source};
use crate::transcript::is_transcript;

/// Something that a file held.
#[derive(Clone, Debug)]
pub enum Brought {
    /// A program, which may have errors to mend.
    Program(Document),
    /// A data card.
    Data(Box<DataCard>),
    /// The text of a transcript.
    Transcript(String),
}

/// All that came of some files.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Delivery {
    /// Each with its title, or else its file's name without the extension.
    pub brought: Vec<(String, Brought)>,
    /// The errors of files that gave nothing, and the warnings that no document will show.
    pub remarks: Vec<Remarks>,
    /// The names of the files among those that hold no program at all, such as letters and pictures.
    pub strangers: Vec<String>,
}

impl Delivery {
    /// Opens files that were given at once. The sides of a card are joined, and each card of an archive is taken.
    pub fn of(files: &[Source]) -> Self {
        let mut delivery = Self::default();
        for file in Source::paired(files) {
            let file = match file {
                Ok(file) => file,
                Err(why) => {
                    delivery.remarks.push(why);
                    continue;
                }
            };
            if let Err(why) = delivery.take(&file) {
                delivery.strangers.extend(file.holds_no_program(&why).then(|| why.name.clone()));
                delivery.remarks.push(why);
            }
        }
        delivery
    }

    fn take(&mut self, file: &Source) -> Result<(), Remarks> {
        let is_card = file.card_format()?.is_some();
        match decode_text(file.bytes()) {
            Ok(text) if is_transcript(&text) => self.add(file, "", Brought::Transcript(text)),
            Ok(text) if !is_card => self.take_text(file, text)?,
            _ => self.take_cards(file)?,
        }
        Ok(())
    }

    /// The text is kept, with its examples and its errors, unless it would then give another program.
    fn take_text(&mut self, file: &Source, text: String) -> Result<(), Remarks> {
        let is_strict = file.is_strict();
        let text = if is_strict { text } else { page_text(file.bytes()).unwrap_or(text) };
        let document = Document { text, is_strict, ..Document::default() };
        match file.program(&ReadOptions::default()).map(|opened| opened.value) {
            Ok(program) if document.program().is_ok_and(|own| own.card == program.card) => {
                self.add(file, &program.title, Brought::Program(document));
            }
            Err(why) if is_worth_mending(file, &why) => self.add(file, "", Brought::Program(document)),
            _ => self.take_card(file, None)?,
        }
        Ok(())
    }

    fn take_cards(&mut self, file: &Source) -> Result<(), Remarks> {
        let Err(remarks) = self.take_card(file, None) else { return Ok(()) };
        let Some(choice) = remarks.diagnostics.iter().find(|error| error.remedy() == Some(Remedy::ChooseListing))
        else {
            return Err(remarks);
        };
        for listing in 1..=choice.choices().len() {
            if let Err(remarks) = self.take_card(file, Some(listing)) {
                self.remarks.push(remarks);
            }
        }
        Ok(())
    }

    fn take_card(&mut self, file: &Source, listing: Option<usize>) -> Result<(), Remarks> {
        let mut opened = file.card(&ReadOptions::default().with_listing(listing))?;
        let title = file.whole_title(&opened.value.title);
        opened.value.title.clone_from(&title);
        let brought = match &opened.value.card {
            Card::Data(data) => Brought::Data(Box::new(data.clone())),
            Card::Program(_) => Brought::Program(Document::of(opened.value.into_program().unwrap_or_default())),
        };
        self.add(file, &title, brought);
        self.remarks.extend(Some(opened.warnings).filter(|warnings| !warnings.diagnostics.is_empty()));
        Ok(())
    }

    fn add(&mut self, file: &Source, title: &str, brought: Brought) {
        let name = if title.is_empty() { file.card_name() } else { title.into() };
        self.brought.push((name, brought));
    }
}

/// A faulty listing is. A letter or a picture is not, and nor is a file that is named as bytecode or a card.
fn is_worth_mending(file: &Source, why: &OpenError) -> bool {
    let is_named_as_compiled = SaveFormat::of_name(file.name()).is_some_and(|format| format != SaveFormat::Source);
    let is_listing = !Remarks::from(why.clone()).diagnostics.iter().any(Diagnostic::is_not_a_program);
    !is_named_as_compiled && (is_listing || file.import(&ReadOptions::default()).is_ok())
}

impl Source {
    /// Whether it was refused as something else altogether, such as a letter, and is not named as a program either.
    pub(crate) fn holds_no_program(&self, why: &Remarks) -> bool {
        SaveFormat::of_name(self.name()).is_none() && why.diagnostics.iter().any(Diagnostic::is_not_a_program)
    }

    fn is_strict(&self) -> bool {
        self.options(&ReadOptions::default()).strict
    }
}
