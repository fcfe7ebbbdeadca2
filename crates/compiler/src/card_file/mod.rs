//! Files that hold one side of a magnetic card. A new format gets a module here, and a variant of [`CardFormat`].

mod teenix;
mod x11_calc;

use hp67_machine::{Card, CardError, Side};

use crate::{Compiled, Diagnostic, Legends};

/// A file format for card sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardFormat {
    /// `.hpp`, of the Teenix emulators and replacement boards.
    Teenix,
    /// `.crd`, of x11-calc.
    X11Calc,
}

impl CardFormat {
    /// The format of a file's contents, even if they are damaged.
    pub fn detect(file: &[u8]) -> Option<Self> {
        teenix::is_card(file).then_some(Self::Teenix).or_else(|| x11_calc::is_card(file).then_some(Self::X11Calc))
    }

    /// The format with this file extension, in either case and without the dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        [("hpp", Self::Teenix), ("crd", Self::X11Calc)]
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known))
            .map(|(_, format)| format)
    }

    /// What marks side 1 or 2 of a pair in a file's name: `_1` or `-1`.
    pub fn side_marker(self, side: u8) -> String {
        format!("{}{side}", if self == Self::Teenix { '_' } else { '-' })
    }
}

/// One side of a card, as a file holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardSide {
    /// The 34 words.
    pub side: Side,
    /// The title, or nothing.
    pub title: String,
    /// The legends, which only `.crd` holds.
    pub legends: Legends,
}

impl CardSide {
    /// Reads a file, and checks its checksum and header.
    pub fn read(file: &[u8], format: CardFormat) -> Result<Self, Diagnostic> {
        match format {
            CardFormat::Teenix => teenix::read(file),
            CardFormat::X11Calc => x11_calc::read(file),
        }
    }

    fn from_words(words: [u32; Side::WORDS], title: &str, legends: Legends) -> Result<Self, Diagnostic> {
        let side = Side::from_words(words).map_err(|error| Diagnostic::error(error.to_string()))?;
        Ok(Self { side, title: crate::compiled::one_line(title), legends })
    }
}

/// A whole card, with what is written on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardFile {
    /// The program or data.
    pub card: Card,
    /// The title, or nothing.
    pub title: String,
    /// The legends of the user keys.
    pub legends: Legends,
}

impl CardFile {
    /// Puts together a side and, if it has one, its partner. An error comes with the number of the side at fault, unless it
    /// is that they do not belong together.
    pub fn join(one: CardSide, other: Option<CardSide>) -> Result<Self, (Option<u8>, Diagnostic)> {
        // Teenix titles are file names, which differ in the number of the side.
        let sideless = |title: &str| title.replace('2', "1");
        if let Some(other) = other.as_ref().filter(|other| !other.title.is_empty() && !one.title.is_empty())
            && sideless(&one.title) != sideless(&other.title)
        {
            let message =
                format!("the two sides are of different cards: their titles are `{}` and `{}`", one.title, other.title);
            return Err((None, Diagnostic::error(message)));
        }
        let card = Card::from_sides(one.side, other.as_ref().map(|other| other.side)).map_err(|error| {
            let at_fault = if let CardError::Code { side, .. } | CardError::Register { side, .. } = error {
                Some(side)
            } else {
                None
            };
            (at_fault, Diagnostic::error(error.to_string()))
        })?;
        let is_blank = |side: &CardSide| side.title.is_empty() && side.legends == Legends::default();
        let labelled = [Some(one), other].into_iter().flatten().min_by_key(|side| (is_blank(side), side.side.number()));
        let (title, legends) = labelled.map(|side| (side.title, side.legends)).unwrap_or_default();
        Ok(Self { card, title, legends })
    }

    /// The contents of the file for each side: one, or two.
    pub fn write(&self, format: CardFormat) -> Vec<Vec<u8>> {
        let write = |side: Side| match format {
            CardFormat::Teenix => teenix::write(side, &self.title),
            CardFormat::X11Calc => x11_calc::write(side, &self.title, &self.legends),
        };
        self.card.sides().into_iter().map(write).collect()
    }

    /// The program on it, unless it is a data card.
    pub fn into_program(self) -> Option<Compiled> {
        let Card::Program(card) = self.card else { return None };
        Some(Compiled { card, title: self.title, legends: self.legends, notes: String::new() })
    }
}

impl From<Card> for CardFile {
    fn from(card: Card) -> Self {
        Self { card, title: String::new(), legends: Legends::default() }
    }
}

impl From<Compiled> for CardFile {
    fn from(compiled: Compiled) -> Self {
        Self { card: Card::Program(compiled.card), title: compiled.title, legends: compiled.legends }
    }
}
