//! Finding the examples in a folder.

use std::path::{Path, PathBuf};

use hp67_workbench::{Remarks, Suite};
use walkdir::WalkDir;

use super::disk::{has_extension, read};
use crate::failure::cause;

/// The path itself, or the transcripts and the pages with examples anywhere under a folder, links followed.
pub fn examples_in(path: &Path) -> Vec<Result<PathBuf, Remarks>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_page = |path: &Path| {
        ["txt", "html", "htm"].iter().any(|extension| has_extension(path, extension))
            && read(path).is_ok_and(|bytes| Suite::is_page(&bytes))
            || has_extension(path, "md") && read(path).is_ok_and(|bytes| Suite::is_published_page(&bytes))
    };
    let is_hidden =
        |entry: &Path| entry != path && entry.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let found = entries.filter_entry(|entry| !is_hidden(entry.path())).filter_map(|entry| match entry {
        Ok(entry) => {
            let path = entry.into_path();
            (path.is_file() && (has_extension(&path, "transcript") || is_page(&path))).then_some(Ok(path))
        }
        // A link back to a folder that is being searched has nothing new.
        Err(error) if error.loop_ancestor().is_some() || error.path().is_some_and(is_hidden) => None,
        Err(error) => {
            let (at, why) = (error.path().unwrap_or(path), error.io_error().map_or(error.to_string(), cause));
            let what =
                at.read_link().map_or("read it".into(), |target| format!("follow the link to {}", target.display()));
            Some(Err(Remarks::error(at.display(), format!("cannot {what}: {why}"))))
        }
    });
    found.collect()
}

pub fn no_examples(paths: &[PathBuf]) -> Remarks {
    let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Remarks::error(names.join(", "), "nothing to test: no transcript, and no page with examples")
}
