//! Finding the files of a card that has two.

use std::fs;
use std::path::{Path, PathBuf};

use hp67_workbench::{Beside, Remarks, SaveFormat, Saved, Source};

use super::{name_of, read};

/// The two files that a card with two sides becomes under this name, if its format has pairs.
pub fn pair_paths(path: &Path) -> Option<[PathBuf; 2]> {
    let name = path.file_name()?.to_str()?;
    let SaveFormat::Card(format) = SaveFormat::of_name(name)? else { return None };
    format.has_pairs().then(|| Saved::pair_names(name, format).map(|name| path.with_file_name(name)))
}

/// The first side of the pair that was written under this name, or else the path itself.
pub fn standing_for(path: &Path) -> PathBuf {
    let first = pair_paths(path).map(|[first, _]| first);
    first.filter(|first| !path.exists() && first.exists()).unwrap_or_else(|| path.into())
}

/// A file that is already there. Opening a pipe or device just to look at it could wait for ever.
pub fn existing(path: &Path) -> Option<Result<Source, Remarks>> {
    path.is_file().then(|| Ok(Source::new(name_of(path), read(path)?)))
}

/// The folder of this file.
pub struct FolderOf<'p>(pub &'p Path);

impl Beside for FolderOf<'_> {
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.with_file_name(".")).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn file(&self, name: &str) -> Option<Result<Source, Remarks>> {
        existing(&self.0.with_file_name(name))
    }

    fn full_name(&self, name: &str) -> String {
        name_of(&self.0.with_file_name(name))
    }
}
