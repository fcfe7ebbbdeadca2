//! Finding the examples in a folder.

use std::path::{Path, PathBuf};

use hp67_workbench::{Remarks, Suite};

use super::disk::{has_extension, read};
use super::walk::walk;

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
    let has_examples = |path: &PathBuf| has_extension(path, "transcript") || is_page(path);
    walk(path, |_| true).into_iter().filter(|found| found.iter().all(has_examples)).collect()
}

pub fn no_examples(paths: &[PathBuf]) -> Remarks {
    let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Remarks::error(names.join(", "), "nothing to test: no transcript, and no page with examples")
}
