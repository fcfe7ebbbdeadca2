//! Reading files, within the limit on their size.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hp67_compiler::Diagnostic;
use hp67_compiler::text::Facsimile;
use hp67_workbench::{Files, Remarks, Source};

use crate::failure::cause;

/// The most bytes in a file or in a line of standard input.
pub const MOST_BYTES: usize = hp67_workbench::Source::MOST_BYTES;
const MOST_SCAN_BYTES: usize = 64 << 20;
pub const STANDARD_INPUT: &str = "standard input";

/// A whole file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Remarks> {
    let bytes = read_start(path, MOST_BYTES + 1)?;
    if bytes.len() <= MOST_BYTES {
        return Ok(bytes);
    }
    let error = Facsimile::of(&bytes).map_or_else(|| too_large(MOST_BYTES), Facsimile::refusal);
    Err(Remarks::new(name_of(path), [error]))
}

/// The same for a file that may be a picture or a PDF, which may be larger.
pub fn read_scan(path: &Path) -> Result<Vec<u8>, Remarks> {
    let bytes = read_start(path, MOST_SCAN_BYTES + 1)?;
    let most = if Facsimile::of(&bytes).is_some() { MOST_SCAN_BYTES } else { MOST_BYTES };
    if bytes.len() > most { Err(Remarks::new(name_of(path), [too_large(most)])) } else { Ok(bytes) }
}

fn too_large(most: usize) -> Diagnostic {
    Diagnostic::error(format!("the file is larger than the limit of {} MiB", most >> 20))
}

/// At most so many of its bytes.
pub fn read_start(path: &Path, most: usize) -> Result<Vec<u8>, Remarks> {
    let refuse = |message: &str| Remarks::error(name_of(path), message);
    if path.is_dir() {
        return Err(refuse("this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| from.take(most as u64).read_to_end(&mut bytes);
    let length = if is_standard_input(path) {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    length.map(|_| bytes).map_err(|error| refuse(&format!("cannot read it: {}", cause(&error))))
}

/// A file that is no program, so that no built-in one stands in for it.
pub fn read_source(path: &Path) -> Result<Source, Remarks> {
    Ok(Source::new(name_of(path), read(path)?))
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { STANDARD_INPUT.into() } else { path.display().to_string() }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The file system, with standard input as `-`.
pub struct Disk;

impl Files for Disk {
    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path) -> Result<Source, Remarks> {
        if !is_standard_input(path) && path.try_exists().is_ok_and(|exists| !exists) {
            return Err(no_such_file(path));
        }
        Ok(Source::new(name_of(path), read(path)?).with_path(path))
    }

    fn paths_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        entries.map(|entry| folder.join(entry.file_name())).collect()
    }
}

fn no_such_file(path: &Path) -> Remarks {
    // An editor may have added an extension, and a file manager may hide it.
    let beside = Disk.paths_in(path.parent().unwrap_or(path));
    let extended = beside.into_iter().filter(|file| file.file_stem() == path.file_name() && file != path).min();
    let typed = path.to_string_lossy().to_lowercase();
    let built_in = Source::all_built_in().find(|near| strsim::normalized_levenshtein(near.name(), &typed) >= 0.5);
    let meant = extended
        .map(|file| format!("`{}`", file.display()))
        .or(built_in.map(|near| format!("the built-in program `{}`", near.name())));
    let hint = meant.map(|meant| format!("; did you mean {meant}?"));
    Remarks::error(path.display(), format!("no such file{}", hint.unwrap_or_default()))
}

/// An ordinary file that can be read. Opening a pipe or device just to look at it could wait for ever.
pub fn existing(path: &Path) -> Option<Source> {
    Disk.has(path).then(|| Disk.read(path).ok())?
}

/// Where a link leads, even if nothing is there yet. Of a loop of links, it is one of them.
pub fn target_of(path: &Path) -> PathBuf {
    /// More than any system follows.
    const MOST_LINKS: usize = 64;
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
