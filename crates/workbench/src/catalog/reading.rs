//! What one file of a collection holds.

use hp67_compiler::text::decode_text;
use hp67_compiler::{CardFormat, Compiled, Diagnostic, ReadOptions, Remedy};
use hp67_machine::{Card, DataCard, Settings};

use crate::transcript::is_transcript;
use crate::{OpenError, Opened, Remarks, SaveFormat, Source, Suite};

/// Each listing of a file costs a reading of all of it.
const MOST_LISTINGS: usize = 100;

/// A program, or the registers of a data card.
#[derive(Clone, Debug)]
pub enum Held {
    /// A program.
    Program(Box<Compiled>),
    /// A data card.
    Data(Box<DataCard>),
}

/// A program or data card, as one file or one pair of sides has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileCopy {
    /// The file, with its other side.
    pub source: Source,
    /// Which of the file's listings it is, if that has several.
    pub listing: Option<usize>,
    /// Such as `Teenix card` or `listing`.
    pub format: &'static str,
    /// Its own title, made whole if it was cut, or nothing.
    pub title: String,
    /// What it holds.
    pub held: Held,
    /// What bears on whether it was read right.
    pub warnings: Remarks,
}

/// Something that came of a file.
pub(super) enum Yield {
    Copy(FileCopy),
    /// A transcript, or a page with the program that its examples are for.
    Examples(Source, Option<Box<Compiled>>),
    Refused(Remarks),
    Other,
}

impl Held {
    /// The bytes of the steps, without any `R/S` at the end. A data card has none.
    pub fn codes(&self) -> Vec<u8> {
        self.program().map_or(Vec::new(), |program| {
            program.card.program.trimmed().codes().iter().map(|code| code.byte()).collect()
        })
    }

    /// The program, unless it is a data card.
    pub fn program(&self) -> Option<&Compiled> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }

    /// The flags and modes.
    pub fn settings(&self) -> Settings {
        match self {
            Self::Program(program) => program.card.settings,
            Self::Data(card) => card.settings,
        }
    }

    /// Copies have the same: a program its steps, and a data card all its words.
    pub(super) fn identity(&self) -> Vec<u8> {
        let Self::Data(card) = self else { return [b"program".into(), self.codes()].concat() };
        let words = Card::Data((**card).clone()).sides().into_iter().flat_map(|side| side.words());
        b"data".iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
    }
}

pub(super) fn read(card: &Result<Source, Remarks>, options: &ReadOptions) -> Vec<Yield> {
    let file = match card {
        Ok(file) => file,
        Err(why) => return vec![Yield::Refused(why.clone())],
    };
    let is_text = matches!(file.card_format(), Ok(None));
    if is_text && (file.has_extension("transcript") || decode_text(file.bytes()).is_ok_and(|text| is_transcript(&text)))
    {
        return vec![Yield::Examples(file.clone(), None)];
    }
    match copy_of(file, None, options) {
        Ok(copy) => {
            let program = copy.held.program().filter(|_| is_text && Suite::is_page(file.bytes()));
            let examples = program.map(|program| Yield::Examples(file.clone(), Some(program.clone().into())));
            examples.into_iter().chain([Yield::Copy(copy)]).collect()
        }
        Err(why) if needs_choice(&why) => each_listing(file, options),
        Err(why) if file.holds_no_program(&why) => vec![Yield::Other],
        Err(why) => file.sides().map(|side| Yield::Refused(said_of(side, &why))).collect(),
    }
}

fn each_listing(file: &Source, options: &ReadOptions) -> Vec<Yield> {
    let mut found = Vec::new();
    for listing in 1.. {
        match copy_of(file, Some(listing), options) {
            Err(why) if needs_choice(&why) => break,
            _ if listing > MOST_LISTINGS => {
                let message = format!("only its first {MOST_LISTINGS} listings are read: split the file");
                found.push(Yield::Refused(Remarks::error(file.name(), message)));
                break;
            }
            Ok(copy) => found.push(Yield::Copy(copy)),
            Err(why) => found.push(Yield::Refused(why)),
        }
    }
    found
}

fn copy_of(file: &Source, listing: Option<usize>, options: &ReadOptions) -> Result<FileCopy, Remarks> {
    let options = options.clone().with_listing(listing);
    let (title, held, warnings) = match file.program(&options) {
        Ok(Opened { value, warnings }) => (value.title.clone(), Held::Program(value.into()), warnings),
        Err(OpenError::DataCard { .. }) => {
            let Opened { value, warnings } = file.card(&options)?;
            let Card::Data(card) = value.card else { unreachable!("it has just been read as a data card") };
            (value.title, Held::Data(card.into()), warnings)
        }
        Err(why) => return Err(why.into()),
    };
    let (format, title) = (format_of(file, &held), file.whole_title(&title));
    Ok(FileCopy { source: file.clone(), listing, format, title, held, warnings })
}

fn format_of(file: &Source, held: &Held) -> &'static str {
    match CardFormat::detect(file.bytes()) {
        Some(format) => format.name(),
        None if held.program().is_some_and(|program| program.to_bytecode() == file.bytes()) => {
            SaveFormat::Bytecode.name()
        }
        None if file.has_extension(SaveFormat::Source.extension()) => SaveFormat::Source.name(),
        None => "listing",
    }
}

fn needs_choice(why: &Remarks) -> bool {
    why.diagnostics.iter().any(|error| error.remedy() == Some(Remedy::ChooseListing))
}

/// Both sides of a damaged card are listed, whichever is at fault.
fn said_of(side: &Source, why: &Remarks) -> Remarks {
    if why.name == side.name() {
        return why.clone();
    }
    Remarks::new(side.name(), [Diagnostic::error(format!("the card of which it is a side cannot be read: {why}"))])
}
