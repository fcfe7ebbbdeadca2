//! What a program or card becomes on the disk, and which files it may take the place of.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFormat, Compiled, Diagnostic};
use hp67_machine::{Card, DataCard, Model};
use hp67_workbench::{Remarks, SaveFormat, Saved, Source};

use super::sides::{existing, pair_paths};
use super::{is_standard_input, name_of, replace};

/// A file to be written, in the format that its extension names.
#[derive(Clone, Debug)]
pub struct Output {
    name: String,
    format: SaveFormat,
    model: Option<Model>,
}

/// The files that one program or card becomes.
pub struct Contents {
    /// The name that was asked for. A pair of files may take its place.
    asked: PathBuf,
    files: Vec<(PathBuf, Vec<u8>)>,
    notes: Vec<String>,
}

fn data_formats() -> impl Iterator<Item = SaveFormat> {
    CardFormat::written().map(SaveFormat::Card)
}

/// `.hpp (Teenix card) or .crd (x11-calc card)`
fn choice_of(formats: impl Iterator<Item = SaveFormat>) -> String {
    let mut names: Vec<_> = formats.map(|format| format!(".{} ({})", format.extension(), format.name())).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

impl Output {
    pub fn program_formats() -> String {
        choice_of(SaveFormat::all())
    }

    pub fn data_formats() -> String {
        choice_of(data_formats())
    }

    pub fn for_program(name: &str) -> Result<Self, String> {
        let format = SaveFormat::of_name(name);
        let format = format.ok_or_else(|| format!("the extension must be {}", Self::program_formats()))?;
        Ok(Self { name: name.into(), format, model: None })
    }

    pub fn for_data(name: &str) -> Result<Self, String> {
        let output = Self::for_program(name).ok().filter(|output| data_formats().any(|format| format == output.format));
        output.ok_or_else(|| format!("the extension must be {}", Self::data_formats()))
    }

    /// Makes a card for the emulators of the model that the user has named.
    pub fn for_model(self, model: Option<Model>) -> Self {
        Self { model, ..self }
    }

    pub fn program(&self, compiled: Compiled) -> Contents {
        Contents::saved(&self.name, Saved::program(&self.name, compiled, self.format, self.model))
    }

    pub fn data(&self, card: DataCard) -> Contents {
        let format = if let SaveFormat::Card(format) = self.format { format } else { CardFormat::X11Calc };
        Contents::saved(&self.name, Saved::card(&self.name, &Card::Data(card).into(), format, self.model))
    }
}

impl Contents {
    pub fn saved(name: &str, saved: Saved) -> Self {
        Self {
            asked: name.into(),
            files: saved.files.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect(),
            notes: saved.notes.iter().map(ToString::to_string).collect(),
        }
    }

    pub fn one(path: &Path, bytes: Vec<u8>) -> Self {
        Self { asked: path.into(), files: vec![(path.into(), bytes)], notes: Vec::new() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// The files that writing makes or replaces.
    pub fn affected(&self) -> impl Iterator<Item = &Path> {
        self.paths().chain((self.files.len() > 1).then_some(&*self.asked))
    }

    pub fn spare(&self, inputs: &[PathBuf]) -> Result<(), Remarks> {
        // Where the system has it, this leads to a file that was redirected to us.
        let inputs = inputs.iter().map(|input| if is_standard_input(input) { Path::new("/dev/stdin") } else { input });
        let inputs: Vec<_> = inputs.filter_map(|input| input.canonicalize().ok()).collect();
        match self.affected().find(|path| path.canonicalize().is_ok_and(|path| inputs.contains(&path))) {
            Some(path) => Err(Remarks::error(path.display(), "this is an input, which is never written over")),
            None => Ok(()),
        }
    }

    /// Writes the files, unless that would lose one that the user did not name. Returns what they could not expect.
    pub fn write(&self, inputs: &[PathBuf]) -> Result<Option<String>, Remarks> {
        self.spare(inputs)?;
        let old = existing(&self.asked).and_then(Result::ok);
        let old_format = old.as_ref().and_then(|old| CardFormat::detect(old.bytes()));
        if old.zip(old_format).is_some_and(|(old, format)| format.is_protected(old.bytes())) {
            return Err(Remarks::error(name_of(&self.asked), "cannot write it: the card in it is write-protected"));
        }
        let (asked, mut notes) = (self.asked.display(), self.notes.clone());
        if let [(first, _), (second, _)] = &self.files[..] {
            spare_other_cards([first, second])?;
            // The card that was to be written over would otherwise be read in place of the pair.
            let replaced = old_format.map(|_| &*self.asked);
            replace::all(&self.files, replaced)?;
            let place = replaced.map(|_| format!(" in place of {asked}")).unwrap_or_default();
            notes.push(format!("the card has two sides: wrote {} and {}{place}", first.display(), second.display()));
        } else {
            replace::all(&self.files, None)?;
            if let Some([first, second]) = pair_paths(&self.asked).filter(|[first, second]| is_pair([first, second])) {
                let (first, second) = (first.display(), second.display());
                notes.push(format!(
                    "the card has one side: wrote {asked}, and left the older pair {first} and {second}"
                ));
            }
        }
        Ok((!notes.is_empty()).then(|| notes.join("; ")))
    }
}

fn is_pair(paths: [&PathBuf; 2]) -> bool {
    let [first, second]: [Option<Source>; 2] = paths.map(|path| existing(path)?.ok());
    first.zip(second).is_some_and(|(first, second)| first.is_pair_with(&second))
}

/// The user has not named these two, so they are replaced only as the earlier card of the name that was asked for.
fn spare_other_cards(paths: [&PathBuf; 2]) -> Result<(), Remarks> {
    let Some(taken) = paths.iter().find(|path| path.is_file()).filter(|_| !is_pair(paths)) else { return Ok(()) };
    let [first, second] = paths.map(|path| path.display());
    let message = format!(
        "nothing is written: the card has two sides, and what is now in {first} and {second} is not a pair that they \
         could replace"
    );
    Err(Remarks::new(name_of(taken), [Diagnostic::error(message).with_help("choose another name")]))
}
