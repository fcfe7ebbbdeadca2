//! Where files come from: a disk, a page's stored programs, or a list. The rules for finding them are written against this.

use std::path::{Path, PathBuf};

use super::remarks::Remarks;
use super::source::{Source, with_slashes};

/// The files in which a transcript finds its program and cards, and a card its other side.
pub trait Files {
    /// Whether there is an ordinary file at this path. Only such a one is read without having been named.
    fn has(&self, path: &Path) -> bool;

    /// What is at this path, or why it cannot be had.
    fn read(&self, path: &Path) -> Result<Source, Remarks>;

    /// The paths of the files in this folder, in any order.
    fn paths_in(&self, folder: &Path) -> Vec<PathBuf>;

    /// The same, but it may leave out the files that are not the side of a card with one of these keys. An index of the
    /// keys keeps the pairing of a large folder quick.
    fn sides_in(&self, folder: &Path, _keys: &[String]) -> Vec<PathBuf> {
        self.paths_in(folder)
    }
}

/// A list is like one folder: a path that none of the files has stands for the one with the same last part.
impl Files for [Source] {
    fn has(&self, path: &Path) -> bool {
        !called(self, path).is_empty()
    }

    fn read(&self, path: &Path) -> Result<Source, Remarks> {
        only_one(path, &called(self, path))
    }

    fn paths_in(&self, _folder: &Path) -> Vec<PathBuf> {
        self.iter().map(|file| file.path().into()).collect()
    }
}

/// The file that a path stands for. Several will do only if they are the same.
pub(super) fn only_one(path: &Path, files: &[&Source]) -> Result<Source, Remarks> {
    let [one, others @ ..] = files else {
        return Err(Remarks::error(path.display(), "no file of this name was given"));
    };
    match others.iter().find(|other| other.bytes() != one.bytes()) {
        Some(other) => Err(Remarks::error(path.display(), format!("this could be {} or {}", one.name(), other.name()))),
        None => Ok((*one).clone()),
    }
}

fn called<'f>(files: &'f [Source], path: &Path) -> Vec<&'f Source> {
    let wanted = with_slashes(path);
    let exact: Vec<&Source> = files.iter().filter(|file| with_slashes(file.path()) == wanted).collect();
    if !exact.is_empty() {
        return exact;
    }
    files.iter().filter(|file| with_slashes(file.path()).file_name() == wanted.file_name()).collect()
}
