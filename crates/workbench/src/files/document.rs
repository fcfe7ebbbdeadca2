//! A program as text in an editor, and what becomes of the files that are brought to one.

use std::path::Path;

use hp67_compiler::text::{decode_text, page_text};
use hp67_compiler::{Compiled, ReadOptions, Remedy, Report, Severity};
use hp67_machine::{Card, DataCard, Model, Registers};

use crate::transcript::is_transcript;
use crate::{OpenError, Remarks, SaveFormat, Saved, Source};

/// The text of a program, with all that is needed to read it the same way again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// Source, a listing, or a page without its markup.
    pub text: String,
    /// It is `.hp67` source.
    pub is_strict: bool,
    /// Which of several listings is meant, counted from 1.
    pub listing: Option<usize>,
    /// Whose key codes they are, where they fit both models.
    pub key_codes: Option<Model>,
}

/// Something that a file held.
#[derive(Clone, Debug)]
pub enum Brought {
    /// A program, which may have errors to mend, with any registers that came with it.
    Program(Document, Option<Box<Registers>>),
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
}

impl Document {
    /// A program as source.
    pub fn of(program: Compiled) -> Self {
        let saved = Saved::program("", program, SaveFormat::Source, None);
        let text = saved.files.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        Self { text, is_strict: true, ..Self::default() }
    }

    /// The same document with other text, whose odd blanks and line ends are made plain as in any file.
    pub fn with_text(&self, text: &str) -> Self {
        Self { text: decode_text(text.as_bytes()).unwrap_or_else(|_| text.into()), ..self.clone() }
    }

    /// Whether nothing is written in it. Its program is then the empty one.
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Its program.
    pub fn program(&self) -> Result<Compiled, OpenError> {
        if self.is_blank() {
            return Ok(Compiled::default());
        }
        Ok(self.source().program(&self.options())?.value)
    }

    /// Whether it has errors, or warnings that it may have been misread.
    pub fn has_doubts(&self) -> bool {
        let is_sure = |warnings: Remarks| warnings.diagnostics.iter().all(|remark| remark.severity() == Severity::Note);
        !self.is_blank() && !self.source().program(&self.options()).is_ok_and(|opened| is_sure(opened.warnings))
    }

    /// Whether a `.hp67` file of this text would give the same program.
    pub fn reads_as_source(&self) -> bool {
        let as_source = Self { text: self.text.clone(), is_strict: true, ..Self::default() }.program();
        as_source.is_ok_and(|source| self.program().is_ok_and(|own| own.card == source.card))
    }

    /// All that is to be said about it.
    pub fn check(&self) -> Option<Report> {
        self.source().check(&self.options()).ok().flatten().filter(|_| !self.is_blank())
    }

    /// Whether a diagnostic's span counts bytes of the text itself, which it does not where that is markup.
    pub fn has_own_spans(&self) -> bool {
        self.is_strict || page_text(self.text.as_bytes()).is_ok_and(|read| read == self.text)
    }

    /// It as a file.
    pub fn source(&self) -> Source {
        Source::new("the program", self.text.as_str())
    }

    /// How that file is to be read.
    pub fn options(&self) -> ReadOptions {
        ReadOptions::default().with_strict(self.is_strict).with_listing(self.listing).with_model(self.key_codes)
    }
}

impl Delivery {
    /// Opens files that were given at once. The sides of a card are joined, and each card of an archive is taken.
    pub fn of(files: &[Source]) -> Self {
        let mut delivery = Self::default();
        for file in Source::paired(files) {
            if let Err(remarks) = file.and_then(|file| delivery.take(&file)) {
                delivery.remarks.push(remarks);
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
                self.add(file, &program.title, Brought::Program(document, None));
            }
            Err(_) if !file.is_named_as_compiled() => self.add(file, "", Brought::Program(document, None)),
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
        let opened = file.card(&ReadOptions::default().with_listing(listing))?;
        let title = opened.value.title.clone();
        let brought = match &opened.value.card {
            Card::Data(data) => Brought::Data(Box::new(data.clone())),
            Card::Program(_) => {
                let mut program = opened.value.into_program().unwrap_or_default();
                let registers = program.registers.take().map(Box::new);
                Brought::Program(Document::of(program), registers)
            }
        };
        self.add(file, &title, brought);
        self.remarks.extend(Some(opened.warnings).filter(|warnings| !warnings.diagnostics.is_empty()));
        Ok(())
    }

    fn add(&mut self, file: &Source, title: &str, brought: Brought) {
        let stem = Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy();
        let name = if title.is_empty() { hp67_compiler::text::printable(&stem).into() } else { title.into() };
        self.brought.push((name, brought));
    }
}

impl Source {
    /// Whether its extension is that of bytecode or a card, which nobody mends as text.
    fn is_named_as_compiled(&self) -> bool {
        SaveFormat::of_name(self.name()).is_some_and(|format| format != SaveFormat::Source)
    }

    fn is_strict(&self) -> bool {
        self.options(&ReadOptions::default()).strict
    }
}
