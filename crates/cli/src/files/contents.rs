//! The one rule for which files an output may take the place of. Every command writes through [`Contents::write`].

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use hp67_compiler::{CardFormat, Diagnostic};
use hp67_workbench::{Remarks, Saved};
use same_file::Handle;

use super::disk::{existing, is_standard_input, read_start};
use super::kind::Kind;
use super::replace;
use crate::failure::{Failure, cause};

/// Whether the user has said that a file may be replaced, whatever is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Given,
    Withheld,
}

/// Why nothing was written.
#[derive(Debug)]
pub enum NotWritten {
    /// This file would be lost.
    NeedsForce { path: PathBuf, why: String },
    /// Force would not help.
    Refused(Remarks),
}

/// The files that one program, card or page becomes.
pub struct Contents {
    outputs: Vec<Named>,
    notes: Vec<String>,
}

/// What is written under one name: the file of that name, or a pair of sides in its place.
struct Named {
    name: PathBuf,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Contents {
    pub fn saved(saved: Saved) -> Self {
        let named = |name: &String| {
            let paths: Vec<PathBuf> =
                Saved::pair_paths(Path::new(name)).into_iter().flatten().chain([name.into()]).collect();
            let files = saved.files.iter().map(|(path, bytes)| (PathBuf::from(path), bytes.clone()));
            Named { name: name.into(), files: files.filter(|(path, _)| paths.contains(path)).collect() }
        };
        let notes = saved.notes.iter().map(ToString::to_string).collect();
        Self { outputs: saved.names.iter().map(named).collect(), notes }
    }

    pub fn one(path: &Path, bytes: Vec<u8>) -> Self {
        Self { outputs: vec![Named { name: path.into(), files: vec![(path.into(), bytes)] }], notes: Vec::new() }
    }

    /// Many that are written together.
    pub fn all(parts: impl Iterator<Item = Self>) -> Self {
        Self { outputs: parts.flat_map(|part| part.outputs).collect(), notes: Vec::new() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.outputs.iter().flat_map(|output| &output.files).map(|(path, _)| path.as_path())
    }

    /// Refuses to take the place of an input, under whichever of its names.
    pub fn spare(&self, inputs: &[PathBuf]) -> Result<(), Remarks> {
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        // There may be thousands of each, and a handle keeps its file open.
        let hasher = RandomState::new();
        let affected = self.paths().chain(self.outputs.iter().filter_map(Named::displaced));
        let affected: HashMap<u64, &Path> =
            affected.filter_map(|path| Some((hasher.hash_one(handle(path)?), path))).collect();
        let output_for = |input: &PathBuf| {
            let input = if is_standard_input(input) { Handle::stdin().ok() } else { handle(input) }?;
            affected.get(&hasher.hash_one(&input)).filter(|path| handle(path) == Some(input))
        };
        match inputs.iter().find_map(output_for) {
            Some(path) => Err(Remarks::error(path.display(), "this is an input, which is never written over")),
            None => Ok(()),
        }
    }

    /// Writes all the files or none. Returns what the user could not expect.
    pub fn write(&self, inputs: &[PathBuf], force: Force) -> Result<Option<String>, NotWritten> {
        self.check(inputs, force)?;
        let notes: Vec<String> =
            self.notes.iter().cloned().chain(self.outputs.iter().filter_map(Named::note)).collect();
        self.replace()?;
        Ok((!notes.is_empty()).then(|| notes.join("; ")))
    }

    /// The same for paths that start in a folder, which is made with those under it. What is there already as it would
    /// be written is left alone, even if it has become an input since.
    pub fn write_under(mut self, folder: &Path, inputs: &[PathBuf], force: Force) -> Result<(), NotWritten> {
        for Named { name, files } in &mut self.outputs {
            files.iter_mut().map(|(path, _)| path).chain([name]).for_each(|path| *path = folder.join(&*path));
        }
        self.outputs.retain(|output| !output.is_there());
        self.check(inputs, force)?;
        for folder in [folder].into_iter().chain(self.paths().filter_map(Path::parent)) {
            let refuse = |error| Remarks::error(folder.display(), format!("cannot make the folder: {}", cause(&error)));
            fs::create_dir_all(folder).map_err(refuse)?;
        }
        Ok(self.replace()?)
    }

    /// Refuses what the rule does not allow, and writes nothing.
    pub fn check(&self, inputs: &[PathBuf], force: Force) -> Result<(), NotWritten> {
        self.spare(inputs)?;
        self.outputs.iter().try_for_each(Named::check_protection)?;
        if force == Force::Withheld {
            self.outputs.iter().try_for_each(Named::check_losses)?;
        }
        Ok(())
    }

    fn replace(&self) -> Result<(), Remarks> {
        let files: Vec<_> = self.outputs.iter().flat_map(|output| &output.files).collect();
        let removed: Vec<_> = self.outputs.iter().filter_map(Named::displaced).collect();
        replace::all(&files, &removed)
    }
}

impl Named {
    /// The file that has the name of a pair. It has to go, or it would be read in place of that.
    fn displaced(&self) -> Option<&Path> {
        (self.files.len() > 1 && self.name.is_file()).then_some(&self.name)
    }

    fn is_there(&self) -> bool {
        let is_written = |(path, bytes): &(PathBuf, Vec<u8>)| {
            path.is_file() && read_start(path, bytes.len() + 1).is_ok_and(|old| old == *bytes)
        };
        self.displaced().is_none() && self.files.iter().all(is_written)
    }

    fn check_protection(&self) -> Result<(), Remarks> {
        let is_protected = |file: &[u8]| CardFormat::detect(file).is_some_and(|format| format.is_protected(file));
        if existing(&self.name).is_some_and(|old| is_protected(old.bytes())) {
            return Err(Remarks::error(self.name.display(), "cannot write it: the card in it is write-protected"));
        }
        Ok(())
    }

    fn check_losses(&self) -> Result<(), NotWritten> {
        if let [(first, bytes), (second, _)] = &self.files[..] {
            check_loss(&self.name, bytes)?;
            // The user has not named these two, so they go only as the earlier card of the name that was asked for.
            let changed = self.files.iter().find(|(path, bytes)| would_change(path, bytes));
            if let Some((path, _)) = changed.filter(|_| !is_pair(first, second)) {
                let (first, second) = (first.display(), second.display());
                let why = format!("the card has two sides, and what is now in {first} and {second} is not a pair");
                return Err(NotWritten::NeedsForce { path: path.clone(), why });
            }
        }
        self.files.iter().try_for_each(|(path, bytes)| check_loss(path, bytes))
    }

    /// What there will be to say once it is written.
    fn note(&self) -> Option<String> {
        let [first, second] = Saved::pair_paths(&self.name)?;
        let (name, pair) = (self.name.display(), format!("{} and {}", first.display(), second.display()));
        if self.files.len() > 1 {
            let place = self.displaced().map(|_| format!(" in place of {name}")).unwrap_or_default();
            return Some(format!("the card has two sides: wrote {pair}{place}"));
        }
        is_pair(&first, &second).then(|| format!("the card has one side: wrote {name}, and left the older pair {pair}"))
    }
}

/// A file may be replaced by one of the same [`Kind`].
fn check_loss(path: &Path, new: &[u8]) -> Result<(), NotWritten> {
    if !would_change(path, new) {
        return Ok(());
    }
    let why = match (existing(path).and_then(|old| Kind::of(old.bytes())), Kind::of(new)) {
        (Some(old), Some(new)) if old == new => return Ok(()),
        (Some(old), Some(new)) => format!("it is {}, not {}", old.name(), new.name()),
        (Some(old), None) => format!("it is {}", old.name()),
        (None, Some(new)) => format!("it holds something other than {}", new.name()),
        (None, None) => "it exists, and may have been written by hand".into(),
    };
    Err(NotWritten::NeedsForce { path: path.into(), why })
}

/// Whether something is in the file that these bytes are not.
fn would_change(path: &Path, new: &[u8]) -> bool {
    path.is_file() && !existing(path).is_some_and(|old| old.bytes().is_empty() || old.bytes() == new)
}

fn is_pair(first: &Path, second: &Path) -> bool {
    existing(first).zip(existing(second)).is_some_and(|(first, second)| first.is_pair_with(&second))
}

impl NotWritten {
    /// With the words in which a command offers force.
    pub fn offering(self, force: &str) -> Remarks {
        match self {
            Self::NeedsForce { path, why } => {
                let error = Diagnostic::error(format!("nothing is written: {why}"));
                Remarks::new(
                    path.display(),
                    [error.with_help(format!("choose another name, or replace it with {force}"))],
                )
            }
            Self::Refused(remarks) => remarks,
        }
    }
}

impl From<Remarks> for NotWritten {
    fn from(remarks: Remarks) -> Self {
        Self::Refused(remarks)
    }
}

impl From<NotWritten> for Remarks {
    fn from(why: NotWritten) -> Self {
        why.offering("`--force`")
    }
}

impl From<NotWritten> for Failure {
    fn from(why: NotWritten) -> Self {
        Self::Input(why.into())
    }
}
