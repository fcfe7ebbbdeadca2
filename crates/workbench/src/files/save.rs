//! From a program or card to the files that hold it.

use std::path::Path;

use hp67_compiler::{CardFile, CardFormat, Compiled, Diagnostic};
use hp67_machine::Model;

/// A format that a program can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveFormat {
    /// `.hp67`
    Source,
    /// `.hp67b`
    Bytecode,
    /// Another emulator's card, which can also hold data.
    Card(CardFormat),
}

/// The files that one program or card becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The name and contents of each: the one that was asked for, or in its place one for each side.
    pub files: Vec<(String, Vec<u8>)>,
    /// What had to change for the format.
    pub notes: Vec<Diagnostic>,
}

impl SaveFormat {
    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Source, Self::Bytecode].into_iter().chain(CardFormat::written().map(Self::Card))
    }

    /// The format that a file's extension names, in either case.
    pub fn of_name(name: &str) -> Option<Self> {
        let extension = Path::new(name).extension()?;
        Self::all().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// What to call it, such as `bytecode` or `Teenix card`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Bytecode => "bytecode",
            Self::Card(format) => format.name(),
        }
    }

    /// Its file extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Source => "hp67",
            Self::Bytecode => "hp67b",
            Self::Card(format) => format.extension(),
        }
    }
}

impl Saved {
    /// A program under this name. A card is made for the emulators of `model`, if that is given.
    pub fn program(name: &str, compiled: Compiled, format: SaveFormat, model: Option<Model>) -> Self {
        let bytes = match format {
            SaveFormat::Source => compiled.to_source().into_bytes(),
            SaveFormat::Bytecode => compiled.to_bytecode(),
            SaveFormat::Card(format) => return Self::card(name, &compiled.into(), format, model),
        };
        Self { files: vec![(name.into(), bytes)], notes: Vec::new() }
    }

    /// The same for a program card or a data card.
    pub fn card(name: &str, card: &CardFile, format: CardFormat, model: Option<Model>) -> Self {
        let written = card.write_for(format, model);
        let names = if written.files.len() == 1 { vec![name.into()] } else { Self::pair_names(name, format).into() };
        Self { files: names.into_iter().zip(written.files).collect(), notes: written.notes }
    }

    /// `out-1.crd` and `out-2.crd` for `out.crd`.
    pub fn pair_names(name: &str, format: CardFormat) -> [String; 2] {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, format.extension()));
        [1, 2].map(|side| format!("{stem}{}.{extension}", format.side_marker(side)))
    }
}
