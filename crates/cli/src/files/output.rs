//! What a program or card becomes on the disk.

use std::path::Path;

use hp67_compiler::{CardFormat, Compiled};
use hp67_machine::{Card, DataCard, Model};
use hp67_workbench::{SaveFormat, Saved};

use super::contents::Contents;

/// A file to be written, in the format that its extension names.
#[derive(Clone, Debug)]
pub struct Output {
    name: String,
    format: SaveFormat,
    model: Option<Model>,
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

    /// Bytecode and cards always state an angle mode, and source need not.
    pub fn states_angle(&self) -> bool {
        self.format != SaveFormat::Source
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    /// `out.2.crd` for `out.crd`. Any other sign before the number would make it the name of a side.
    pub fn numbered(&self, number: usize) -> Self {
        let name = self.path().with_extension(format!("{number}.{}", self.format.extension()));
        Self { name: name.display().to_string(), ..self.clone() }
    }

    pub fn program(&self, compiled: Compiled) -> Contents {
        Contents::saved(Saved::program(&self.name, compiled, self.format, self.model))
    }

    pub fn data(&self, card: DataCard) -> Contents {
        let format = if let SaveFormat::Card(format) = self.format { format } else { CardFormat::X11Calc };
        Contents::saved(Saved::card(&self.name, &Card::Data(card).into(), format, self.model))
    }
}
