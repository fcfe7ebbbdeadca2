//! From a PROGRAM argument to what it holds.

use std::path::{Path, PathBuf};

use hp67_compiler::{Compiled, ReadOptions, Report};
use hp67_workbench::{OpenError, Opened, Remarks, Source};

use super::disk::{Disk, is_standard_input, read_scan};
use crate::failure::Show;
use crate::remedies;

/// The file or built-in program that a PROGRAM argument stands for.
pub struct InputFile {
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct Loaded<T> {
    pub value: T,
    /// What bears on whether it was read right.
    pub warnings: Remarks,
    /// The files that it came from.
    pub files: Vec<PathBuf>,
}

impl<T> Loaded<T> {
    /// The value, once the warnings are on standard error.
    pub fn with_warnings_shown(self) -> T {
        self.warnings.show();
        self.value
    }
}

impl InputFile {
    /// One side of a card comes with the other, from beside it.
    pub fn open(path: &Path) -> Result<Self, Remarks> {
        Self::open_with(path, &[])
    }

    /// The same, but the other side may be one of these.
    pub fn open_with(path: &Path, sides: &[PathBuf]) -> Result<Self, Remarks> {
        let named: Vec<Source> = sides.iter().map(|side| Source::find(side, &Disk)).collect::<Result<_, _>>()?;
        Ok(Self { source: Source::find(path, &Disk)?.with_side_from(&named, &Disk)? })
    }

    /// The bytes of a file that may be a picture or a PDF. A built-in program has none.
    pub fn read_scan(path: &Path) -> Result<Vec<u8>, Remarks> {
        if path.exists() || is_standard_input(path) { read_scan(path) } else { Ok(Vec::new()) }
    }

    pub fn name(&self) -> String {
        self.source.name().into()
    }

    pub fn program(&self, options: &ReadOptions) -> Result<Loaded<Compiled>, Remarks> {
        self.loaded(self.source.program(options))
    }

    /// Refuses its program, if that must not run or go on a card before its angle mode is stated.
    pub fn check_angle(&self, program: &Compiled) -> Result<(), Remarks> {
        program.check_angle().map_err(|why| Remarks::new(self.name(), [why]))
    }

    /// All that is to be said about it. A sound data card has no report.
    pub fn check(&self, options: &ReadOptions) -> Result<Option<Report>, Remarks> {
        Ok(self.source.check(options)?)
    }

    pub fn loaded<T>(&self, opened: Result<Opened<T>, OpenError>) -> Result<Loaded<T>, Remarks> {
        let Opened { value, warnings, .. } = opened.map_err(remedies::not_opened)?;
        Ok(Loaded { value, warnings, files: self.source.paths() })
    }
}
