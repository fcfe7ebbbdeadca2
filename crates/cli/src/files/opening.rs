//! The program and cards that a setup names, opened from the disk.

use std::path::Path;

use hp67_compiler::{Compiled, Lint};
use hp67_workbench::{Files, Found, Remarks, Setup, Suite, Wanted};

use super::disk::Disk;
use crate::failure::{Show, note};
use crate::remedies;

pub fn open(setup: &Setup) -> Result<Found, Remarks> {
    open_among(&setup.wanted(), &Disk)
}

/// For the examples in the file at `path`. `program` takes the place of the one that they name, and `allowed` adds to
/// the doubts that they allow.
pub fn open_for(suite: &Suite, path: &Path, program: Option<Compiled>, allowed: &[Lint]) -> Result<Found, Remarks> {
    let mut wanted = suite.wanted(path, allowed);
    if program.is_some() {
        wanted.program = None;
    }
    let mut found = open_among(&wanted, &Disk)?;
    found.program = program.or(found.program);
    Ok(found)
}

pub fn open_among(wanted: &Wanted, files: &impl Files) -> Result<Found, Remarks> {
    wanted.open(files).map_err(remedies::not_opened)
}

pub fn show_remarks(found: &Found) {
    found.warnings.iter().for_each(Show::show);
    found.notes.iter().for_each(note);
}
