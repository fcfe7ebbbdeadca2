//! The files of other emulators. A format is a module here, and a row of the table in `format.rs`.

mod contents;
mod format;
mod hp67emu;
mod mockingbirdnest;
mod teenix;
mod x11_card;
mod x11_items;
mod x11_memory;

use std::fmt::Display;

use hp67_machine::{Card, CardError, DataCard, Model, Program, ProgramCard, Registers, Settings, Side};
use serde::{Deserialize, Serialize};

use self::contents::Contents;
pub use self::contents::Holding;
pub use self::format::CardFormat;
use crate::compiled::one_line;
use crate::text::decode_text;
use crate::{Compiled, Diagnostic, Legends, Lint};

/// One side of a card, as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardSide {
    /// The 34 words.
    pub side: Side,
    /// The title, or nothing.
    pub title: String,
    /// The legends, where the format has them.
    pub legends: Legends,
}

impl CardSide {
    /// Reads a file that is one side, and checks its checksum and header. [`CardFormat::read`] takes any file.
    pub fn read(file: &[u8], format: CardFormat) -> Result<Self, Diagnostic> {
        match <[_; 1]>::try_from((format.row().read)(file)?.holdings) {
            Ok([Holding::Side(side)]) => Ok(side),
            _ => Err(Diagnostic::error(format!("this {} is more than one side of a card", format.name()))),
        }
    }

    /// Whether their headers make the two the sides of one card, in either order.
    pub fn completes(&self, other: &Self) -> bool {
        !matches!(Card::from_sides(self.side, Some(other.side)), Err(CardError::DifferentCards { .. }))
    }

    /// Whether nothing in their titles speaks against their being of one card.
    pub fn is_titled_like(&self, other: &Self) -> bool {
        // Teenix titles are file names, which differ in the number of the side.
        let sideless = |title: &str| title.replace('2', "1");
        self.title.is_empty() || other.title.is_empty() || sideless(&self.title) == sideless(&other.title)
    }

    /// Says that the other side was taken from the file of this name, with a warning if the titles speak against it.
    pub fn taking(&self, other: &Self, name: &str) -> Diagnostic {
        let taken = format!("side {} is taken from {name}", other.side.number());
        if self.is_titled_like(other) {
            return Diagnostic::note(Lint::OtherSide, taken);
        }
        Diagnostic::warning(
            Lint::OtherSide,
            format!("{taken}, though its title is `{}`, not `{}`", other.title, self.title),
        )
    }

    fn from_words(words: [u32; Side::WORDS], title: &str, legends: Legends) -> Result<Self, Diagnostic> {
        let side = Side::from_words(words).map_err(|error| Diagnostic::error(error.to_string()))?;
        Ok(Self { side, title: one_line(title), legends })
    }
}

/// A whole card, with what is written on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardFile {
    /// The program or data.
    pub card: Card,
    /// The title, or nothing.
    pub title: String,
    /// The legends of the user keys.
    pub legends: Legends,
    /// What the registers held, where a file has them beside a program and one is not zero. No card carries both.
    pub registers: Option<Registers>,
}

/// A card as files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The contents of each file: one, or one for each side.
    pub files: Vec<Vec<u8>>,
    /// What had to change for the format.
    pub notes: Vec<Diagnostic>,
}

impl Written {
    fn note_change(&mut self, what: &str, was: &str, is: &str, why: &str) {
        if one_line(was) != is {
            self.notes.push(Diagnostic::note(Lint::Lettering, format!("{what} is written as `{is}`: {why}")));
        }
    }
}

impl CardFile {
    /// Puts together a side and, if it has one, its partner. An error comes with the number of the side at fault, unless it
    /// is that they do not belong together.
    pub fn join(one: CardSide, other: Option<CardSide>) -> Result<Self, (Option<u8>, Diagnostic)> {
        if let Some(other) = other.as_ref().filter(|other| !one.is_titled_like(other)) {
            let message =
                format!("the two sides are of different cards: their titles are `{}` and `{}`", one.title, other.title);
            return Err((None, Diagnostic::error(message)));
        }
        Self::join_by_headers(one, other)
    }

    /// The same, whatever their titles are.
    pub fn join_by_headers(one: CardSide, other: Option<CardSide>) -> Result<Self, (Option<u8>, Diagnostic)> {
        let card = Card::from_sides(one.side, other.as_ref().map(|other| other.side)).map_err(|error| {
            let at_fault = if let CardError::Register { side, .. } = error { Some(side) } else { None };
            (at_fault, Diagnostic::error(error.to_string()))
        })?;
        let is_blank = |side: &CardSide| side.title.is_empty() && side.legends == Legends::default();
        let labelled = [Some(one), other].into_iter().flatten().min_by_key(|side| (is_blank(side), side.side.number()));
        let (title, legends) = labelled.map(|side| (side.title, side.legends)).unwrap_or_default();
        Ok(Self { title, legends, ..card.into() })
    }

    /// The program with the registers beside it, or the registers alone if there is no step.
    fn of_memory(program: Program, registers: Registers, settings: Settings) -> Self {
        let card = ProgramCard { program: program.trimmed(), settings };
        match Some(registers).filter(|registers| *registers != Registers::default()) {
            Some(registers) if program == Program::default() => Card::Data(DataCard { registers, settings }).into(),
            registers => Self { registers, ..Card::Program(card).into() },
        }
    }

    /// The contents of its files: one, or one for each side. A format that is only read gives none.
    pub fn write(&self, format: CardFormat) -> Vec<Vec<u8>> {
        self.write_for(format, None).files
    }

    /// The same with its notes, for the emulators of one model if that is given.
    pub fn write_for(&self, format: CardFormat, model: Option<Model>) -> Written {
        format.row().write.map(|write| write(self, model)).unwrap_or_default()
    }

    /// The program on it, unless it is a data card.
    pub fn into_program(self) -> Option<Compiled> {
        let Card::Program(card) = self.card else { return None };
        Some(Compiled {
            card,
            title: self.title,
            legends: self.legends,
            registers: self.registers,
            ..Compiled::default()
        })
    }
}

impl From<Card> for CardFile {
    fn from(card: Card) -> Self {
        Self { card, title: String::new(), legends: Legends::default(), registers: None }
    }
}

impl From<Compiled> for CardFile {
    fn from(compiled: Compiled) -> Self {
        let Compiled { card, title, legends, registers, .. } = compiled;
        Self { card: Card::Program(card), title, legends, registers }
    }
}

/// As much of a file's text as tells its format.
fn beginning(file: &[u8]) -> String {
    decode_text(&file[..file.len().min(2_000)]).unwrap_or_default()
}

fn cut_short(place: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the card file is cut short: {place}"))
}
