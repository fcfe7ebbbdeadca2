//! From a program or card to the files that hold it.

use std::path::{Path, PathBuf};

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
    /// The name and contents of each file. A card with two sides may be a pair of them.
    pub files: Vec<(String, Vec<u8>)>,
    /// The names by which they are opened: the one that was asked for, and that of a data card that goes with it.
    pub names: Vec<String>,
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
    ///
    /// No format holds the registers of a memory image, so they become a data card beside it: `out-data.crd` for
    /// `out.hp67`, and for a card one in the same format.
    pub fn program(name: &str, compiled: Compiled, format: SaveFormat, model: Option<Model>) -> Self {
        let bytes = match format {
            SaveFormat::Source => compiled.to_source().into_bytes(),
            SaveFormat::Bytecode => compiled.to_bytecode(),
            SaveFormat::Card(format) => return Self::card(name, &compiled.into(), format, model),
        };
        let saved = Self { files: vec![(name.into(), bytes)], names: vec![name.into()], notes: Vec::new() };
        saved.with_registers_of(&compiled.into(), name, CardFormat::X11Calc, model)
    }

    /// The same for a program card or a data card.
    pub fn card(name: &str, card: &CardFile, format: CardFormat, model: Option<Model>) -> Self {
        let written = card.write_for(format, model);
        let names = if written.files.len() == 1 { vec![name.into()] } else { pair_names(name, format).into() };
        let files = names.into_iter().zip(written.files).collect();
        Self { files, names: vec![name.into()], notes: written.notes }.with_registers_of(card, name, format, model)
    }

    /// The two files that a card with two sides becomes under this name, if its format has pairs.
    pub fn pair_paths(path: &Path) -> Option<[PathBuf; 2]> {
        let name = path.file_name()?.to_str()?;
        let SaveFormat::Card(format) = SaveFormat::of_name(name)? else { return None };
        format.has_pairs().then(|| pair_names(name, format).map(|name| path.with_file_name(name)))
    }

    fn with_registers_of(mut self, card: &CardFile, name: &str, format: CardFormat, model: Option<Model>) -> Self {
        let name = format!("{}-data.{}", Path::new(name).with_extension("").display(), format.extension());
        if let Some((data, note)) = card.registers_as_card(&name) {
            let data = Self::card(&name, &data, format, model);
            self.files.extend(data.files);
            self.names.extend(data.names);
            self.notes.push(note);
        }
        self
    }
}

/// `out-1.crd` and `out-2.crd` for `out.crd`.
fn pair_names(name: &str, format: CardFormat) -> [String; 2] {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, format.extension()));
    [1, 2].map(|side| format!("{stem}{}.{extension}", format.side_marker(side)))
}
