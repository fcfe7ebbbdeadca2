//! The files that a setup names, opened from the disk.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, Compiled, Lint};
use hp67_workbench::{Files, Found, Remarks, Session, Setup, Suite, Wanted};

use super::disk::Disk;
use crate::failure::{Show, note};
use crate::remedies;

/// The program and cards of a setup.
#[derive(Default)]
pub struct Prepared {
    pub program: Option<Compiled>,
    /// What to call the program, if the setup names it.
    pub program_name: Option<String>,
    pub cards: Vec<CardFile>,
    pub warnings: Vec<Remarks>,
    /// Where a file was taken in place of the one that is named.
    pub notes: Vec<String>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

impl Prepared {
    pub fn open(setup: &Setup) -> Result<Self, Remarks> {
        Self::open_among(&setup.wanted(), &Disk)
    }

    /// For the examples in the file at `path`. `program` takes the place of the one that they name, and `allowed` adds
    /// to the doubts that they allow.
    pub fn for_suite(suite: &Suite, path: &Path, program: Option<Compiled>, allowed: &[Lint]) -> Result<Self, Remarks> {
        let mut wanted = suite.setup().wanted();
        wanted.transcript = Some(path.into());
        wanted.options.allowed.extend(allowed);
        if program.is_none() {
            return Self::open_among(&wanted, &Disk);
        }
        wanted.program = None;
        Ok(Self { program, ..Self::open_among(&wanted, &Disk)? })
    }

    pub fn open_among(wanted: &Wanted, files: &impl Files) -> Result<Self, Remarks> {
        let Found { program, program_path, cards, warnings, notes, paths, .. } =
            wanted.open(files).map_err(remedies::not_opened)?;
        let program_name = program_path.map(|path| path.display().to_string());
        Ok(Self { program, program_name, cards, warnings, notes, inputs: paths })
    }

    pub fn show_remarks(&self) {
        self.warnings.iter().for_each(Show::show);
        self.notes.iter().for_each(note);
    }

    pub fn start(&self, setup: &Setup) -> Session {
        setup.start(self.program.as_ref(), self.cards.clone())
    }
}
