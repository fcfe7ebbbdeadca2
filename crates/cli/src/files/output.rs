//! Writing files: whole or not at all, and never over an input.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, CardFormat, Compiled, Style};
use hp67_machine::{Card, DataCard};
use hp67_workbench::Remarks;
use tempfile::NamedTempFile;

use super::sides::side_path;
use super::{card_format_of, has_extension, is_standard_input, read};
use crate::failure::cause;

/// A file to be written, in the format that its extension names.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Source,
    Bytecode,
    Card(CardFormat),
}

/// The files that one program or card becomes.
pub struct Contents {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The name that was asked for, where a pair of files takes its place.
    split: Option<PathBuf>,
}

impl Output {
    pub fn for_program(name: &str) -> Result<Self, &'static str> {
        let format = match Path::new(name) {
            path if has_extension(path, "hp67") => Format::Source,
            path if has_extension(path, "hp67b") => Format::Bytecode,
            _ => return Self::for_data(name).map_err(|_| "the extension must be .hp67b, .hpp, .crd or .hp67"),
        };
        Ok(Self { path: name.into(), format })
    }

    pub fn for_data(name: &str) -> Result<Self, &'static str> {
        let format = card_format_of(Path::new(name));
        Ok(Self { path: name.into(), format: Format::Card(format.ok_or("the extension must be .crd or .hpp")?) })
    }

    pub fn program(&self, compiled: Compiled) -> Contents {
        match self.format {
            Format::Source => {
                let notes: String =
                    compiled.notes.lines().map(|line| format!("; {line}").trim_end().to_owned() + "\n").collect();
                let gap = if notes.is_empty() { "" } else { "\n" };
                Contents::one(&self.path, (notes + gap + &compiled.list(Style::Plain)).into_bytes())
            }
            Format::Bytecode => Contents::one(&self.path, compiled.to_bytecode()),
            Format::Card(format) => self.card(&compiled.into(), format),
        }
    }

    pub fn data(&self, card: DataCard) -> Contents {
        let format = if let Format::Card(format) = self.format { format } else { CardFormat::X11Calc };
        self.card(&Card::Data(card).into(), format)
    }

    fn card(&self, card: &CardFile, format: CardFormat) -> Contents {
        match <[_; 1]>::try_from(card.write(format)) {
            Ok([only]) => Contents::one(&self.path, only),
            Err(sides) => {
                let files = (1..).map(|side| side_path(&self.path, format, side)).zip(sides).collect();
                Contents { files, split: Some(self.path.clone()) }
            }
        }
    }
}

impl Contents {
    pub fn one(path: &Path, bytes: Vec<u8>) -> Self {
        Self { files: vec![(path.into(), bytes)], split: None }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// The files that writing makes or replaces.
    pub fn affected(&self) -> impl Iterator<Item = &Path> {
        self.paths().chain(self.split.as_deref())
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

    /// Writes the files, unless one is among the inputs. Returns what the user could not expect of their names.
    pub fn write(&self, inputs: &[PathBuf]) -> Result<Option<String>, Remarks> {
        self.spare(inputs)?;
        let refuse = |path: &Path, error| Remarks::error(path.display(), format!("cannot write it: {}", cause(&error)));
        // Both sides are complete on the disk before either takes its name.
        let prepared = self.files.iter().map(|(path, bytes)| prepare(path, bytes).map_err(|error| refuse(path, error)));
        for (file, target) in prepared.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            file.persist(&target).map_err(|failure| refuse(&target, failure.error))?;
        }
        let Some(asked) = &self.split else { return Ok(None) };
        let names: Vec<_> = self.paths().map(|path| path.display().to_string()).collect();
        let mut remark = format!("the card has two sides: wrote {}", names.join(" and "));
        // The card that was to be written over would otherwise be read in place of the pair.
        if asked.is_file() && read(asked).is_ok_and(|old| CardFormat::detect(&old).is_some()) {
            fs::remove_file(asked).map_err(|error| refuse(asked, error))?;
            remark += &format!(" in place of {}", asked.display());
        }
        Ok(Some(remark))
    }
}

/// Writes the bytes beside the file that they are to replace. A device or pipe cannot be replaced, and gets them at once.
fn prepare(path: &Path, bytes: &[u8]) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = fs::metadata(&target).ok();
    match &old {
        Some(old) if !old.is_file() => return fs::write(path, bytes).map(|()| None),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, since a temporary one would be private to its owner.
    let mut file = tempfile::Builder::new().prefix(".hp67-").make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    Ok(Some((file, target)))
}
