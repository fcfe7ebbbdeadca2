//! Going through a folder.

use std::path::{Path, PathBuf};

use hp67_workbench::{Remarks, zip};
use walkdir::{DirEntry, WalkDir};

use crate::failure::cause;

/// The ordinary files anywhere under a folder, in name order. Links are followed, and what is hidden is passed over.
pub fn walk(folder: &Path, is_wanted_folder: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf, Remarks>> {
    let is_hidden = |path: &Path| path.strip_prefix(folder).is_ok_and(zip::is_hidden);
    let is_wanted = |entry: &DirEntry| {
        let is_inner_folder = entry.depth() > 0 && entry.file_type().is_dir();
        !is_hidden(entry.path()) && (!is_inner_folder || is_wanted_folder(entry.path()))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let found = entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        // A link back to a folder that is being searched has nothing new.
        Err(error) if error.loop_ancestor().is_some() || error.path().is_some_and(is_hidden) => None,
        Err(error) => {
            let (at, why) = (error.path().unwrap_or(folder), error.io_error().map_or(error.to_string(), cause));
            let what =
                at.read_link().map_or("read it".into(), |target| format!("follow the link to {}", target.display()));
            Some(Err(Remarks::error(at.display(), format!("cannot {what}: {why}"))))
        }
    });
    found.collect()
}
