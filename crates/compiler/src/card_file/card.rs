//! A card or one of its sides, with what is written on it. Each format reads into these and writes from them.

use std::fmt::Display;

use hp67_machine::{Card, CardError, DataCard, Number, Program, ProgramCard, Registers, Settings, Side};
use serde::{Deserialize, Serialize};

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
    pub(super) fn from_words(words: [u32; Side::WORDS], title: &str, legends: Legends) -> Result<Self, Diagnostic> {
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
    pub(super) fn note_change(&mut self, what: &str, was: &str, is: &str, why: &str) {
        if one_line(was) != is {
            self.notes.push(Diagnostic::note(Lint::Lettering, format!("{what} is written as `{is}`: {why}")));
        }
    }
}

impl CardFile {
    /// Puts together a side and, if it has one, its partner. Only their headers are held against each other.
    pub fn join(one: CardSide, other: Option<CardSide>) -> Result<Self, CardError> {
        let card = Card::from_sides(one.side, other.as_ref().map(|other| other.side))?;
        let is_blank = |side: &CardSide| side.title.is_empty() && side.legends == Legends::default();
        let labelled = [Some(one), other].into_iter().flatten().min_by_key(|side| (is_blank(side), side.side.number()));
        let (title, legends) = labelled.map(|side| (side.title, side.legends)).unwrap_or_default();
        Ok(Self { title, legends, ..card.into() })
    }

    /// The program with the registers beside it, or the registers alone if there is no step.
    pub(super) fn of_memory(program: Program, registers: Registers, settings: Settings) -> Self {
        let card = ProgramCard { program: program.trimmed(), settings };
        match Some(registers).filter(|registers| *registers != Registers::default()) {
            Some(registers) if program == Program::default() => Card::Data(DataCard { registers, settings }).into(),
            registers => Self { registers, ..Card::Program(card).into() },
        }
    }

    /// The data card that has to go with a program from an image of the memory, and a note that calls it by this name.
    pub fn registers_as_card(&self, name: &str) -> Option<(Self, Diagnostic)> {
        let (Card::Program(program), Some(registers)) = (&self.card, &self.registers) else { return None };
        let card = Card::Data(DataCard { registers: registers.clone(), settings: program.settings });
        let note =
            format!("the registers that the program needs are on the data card {name}: insert that before a run");
        Some((card.into(), Diagnostic::note(Lint::LeftOut, note)))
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
pub(super) fn beginning(file: &[u8]) -> String {
    decode_text(&file[..file.len().min(2_000)]).unwrap_or_default()
}

/// A number of an emulator that works in binary, rounded to the calculator's ten digits.
pub(super) fn rounded_number(text: &str) -> Option<Number> {
    format!("{:.9e}", text.parse::<f64>().ok()?).parse().ok()
}

pub(super) fn cut_short(place: impl Display) -> Diagnostic {
    Diagnostic::error(format!("the card file is cut short: {place}"))
}
