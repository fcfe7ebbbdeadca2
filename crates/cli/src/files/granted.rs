//! The files that a `batch` request may name: those on the command line, and those inside a granted folder.

use std::path::{Path, PathBuf};

use hp67_workbench::{Files, Remarks, Saved, Source};

use super::disk::{Disk, folder_of, target_of};
use crate::failure::cause;

/// The disk, as far as a request can see it. Its paths have their links resolved.
pub struct Granted {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Granted {
    /// Each of the files can be read together with its other side.
    pub fn new(folders: &[PathBuf], files: &[PathBuf]) -> Result<Self, Remarks> {
        let folder = |path: &PathBuf| {
            let found = path.read_dir().and_then(|_| path.canonicalize());
            found.map_err(|error| Remarks::error(path.display(), format!("cannot grant it: {}", cause(&error))))
        };
        let with_sides = |path: &PathBuf| {
            let file = Disk.has(path).then(|| Source::find(path, &Disk).ok()).flatten();
            let sides = file.and_then(|file| file.with_side_from(&[], &Disk).ok()).map(|card| card.paths());
            with_pair(path).into_iter().chain(sides.unwrap_or_default())
        };
        Ok(Self {
            folders: folders.iter().map(folder).collect::<Result<_, _>>()?,
            files: files.iter().flat_map(with_sides).filter_map(|path| resolved(&path)).collect(),
        })
    }

    /// Refuses a name under which a card would be written outside the folders.
    pub fn check_output(&self, name: &Path) -> Result<(), Remarks> {
        match with_pair(name).iter().find(|path| !resolved(path).is_some_and(|path| self.is_in_folder(&path))) {
            Some(path) => Err(refusal(path)),
            None => Ok(()),
        }
    }

    fn is_in_folder(&self, resolved: &Path) -> bool {
        self.folders.iter().any(|folder| resolved.starts_with(folder))
    }

    fn can_read(&self, path: &Path) -> bool {
        resolved(path).is_some_and(|path| self.files.contains(&path) || self.is_in_folder(&path))
    }
}

impl Files for Granted {
    fn has(&self, path: &Path) -> bool {
        self.can_read(path) && Disk.has(path)
    }

    fn read(&self, path: &Path) -> Result<Source, Remarks> {
        if self.can_read(path) { Disk.read(path) } else { Err(refusal(path)) }
    }

    fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        Disk.paths_in(folder).into_iter().filter(|path| self.can_read(path)).collect()
    }
}

/// It is the same whether or not there is such a file.
fn refusal(path: &Path) -> Remarks {
    let message = "a request may name only files that are on the command line, or in a folder given with `--files DIR`";
    Remarks::error(path.display(), message)
}

/// A name, and those of the pair of sides that it can stand for.
fn with_pair(path: &Path) -> Vec<PathBuf> {
    [path.to_owned()].into_iter().chain(Saved::pair_paths(path).into_iter().flatten()).collect()
}

/// The path from the root with no link or `..` in it, also of a file that is not there yet. Its folder must be.
fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let target = target_of(path);
        Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?))
    })
}
