//! Reading a whole collection: the files under its folders and in its zips.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hp67_workbench::catalog::{INDEX_FILE, is_site_page};
use hp67_workbench::{Remarks, Source, zip};

use super::disk::{MOST_BYTES, read_start};
use super::walk::walk;
use crate::failure::cause;

/// What was read from some files.
#[derive(Default)]
pub struct Gathered {
    pub sources: Vec<Source>,
    pub unread: Vec<Remarks>,
    /// How many were large pictures and the like, which are not kept.
    pub others: usize,
}

/// Each file once, however many of the paths lead to it. A site that an earlier run made at `site` is no part of them.
pub fn files_under(paths: &[PathBuf], site: Option<&Path>) -> Result<Vec<Result<PathBuf, Remarks>>, Remarks> {
    let is_site = |folder: &&Path| std::fs::read(folder.join(INDEX_FILE)).is_ok_and(|index| is_site_page(&index));
    let site = site.filter(is_site).and_then(|site| site.canonicalize().ok());
    let is_wanted_folder = |folder: &Path| site.is_none() || folder.canonicalize().ok() != site;
    let mut found = Vec::new();
    for path in paths {
        let unreadable = |error| Remarks::error(path.display(), format!("cannot read it: {}", cause(&error)));
        match path.metadata().map_err(unreadable)?.is_dir() {
            true => found.extend(walk(path, is_wanted_folder)),
            false => found.push(Ok(path.clone())),
        }
    }
    let mut seen = HashSet::new();
    found.retain(|file| file.iter().all(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))));
    Ok(found)
}

impl From<&Result<PathBuf, Remarks>> for Gathered {
    fn from(found: &Result<PathBuf, Remarks>) -> Self {
        let mut gathered = Self::default();
        for file in found.as_deref().map_or_else(|why| vec![Err(why.clone())], read) {
            match file {
                Ok(file) if file.is_plainly_no_program() => gathered.others += 1,
                Ok(file) => gathered.sources.push(file),
                Err(why) => gathered.unread.push(why),
            }
        }
        gathered
    }
}

/// The file, or those in it.
fn read(path: &Path) -> Vec<Result<Source, Remarks>> {
    let most = if zip::is_zip(path) { zip::MOST_BYTES } else { MOST_BYTES };
    match read_start(path, most + 1).map(|bytes| Source::new(path.display().to_string(), bytes).with_path(path)) {
        Ok(file) if zip::is_zip(path) => zip::unpack(&file, |inside| !zip::is_hidden(inside)),
        file => vec![file],
    }
}

impl FromIterator<Self> for Gathered {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.sources.extend(part.sources);
            all.unread.extend(part.unread);
            all.others += part.others;
        }
        all
    }
}

/// The built page, for a site to have a copy of.
pub fn read_calculator(path: &Path) -> Result<Vec<u8>, Remarks> {
    /// Several times what a build without optimisation has.
    const MOST_PAGE_BYTES: usize = 64 << 20;
    let page = read_start(path, MOST_PAGE_BYTES)?;
    let text = String::from_utf8_lossy(&page).to_lowercase();
    if page.len() == MOST_PAGE_BYTES || !text.contains("<html") && !text.contains("<!doctype html") {
        return Err(Remarks::error(path.display(), "this is not the calculator's page, hp67.html"));
    }
    Ok(page)
}
