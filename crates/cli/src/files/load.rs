//! From a PROGRAM argument to what it holds.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, Compiled, ReadOptions, Report};
use hp67_workbench::{OpenError, Opened, Remarks, Source};

use super::{is_standard_input, name_of, read, sides};
use crate::failure::Show;

/// The file or built-in program that a PROGRAM argument stands for.
pub struct InputFile {
    pub source: Source,
    /// A built-in program has none.
    path: Option<PathBuf>,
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
    fn new((opened, files): (Opened<T>, Vec<PathBuf>)) -> Self {
        Self { value: opened.value, warnings: opened.warnings, files }
    }

    /// The value, once the warnings are on standard error.
    pub fn with_warnings_shown(self) -> T {
        self.warnings.show();
        self.value
    }
}

impl InputFile {
    /// A file goes before a built-in program of the same name.
    pub fn open(path: &Path) -> Result<Self, Remarks> {
        let name = path.components().as_path().to_string_lossy();
        if let Some(source) = Source::built_in(&name).filter(|_| !path.is_file()) {
            return Ok(Self { source, path: None });
        }
        let path = sides::standing_for(path);
        if !is_standard_input(&path) && path.try_exists().is_ok_and(|exists| !exists) {
            let typed = name.to_lowercase();
            let near = Source::all_built_in().find(|near| strsim::normalized_levenshtein(near.name(), &typed) >= 0.5);
            let hint = near.map(|near| format!("; did you mean the built-in program `{}`?", near.name()));
            return Err(Remarks::error(name_of(&path), format!("no such file{}", hint.unwrap_or_default())));
        }
        Ok(Self { source: Source::new(name_of(&path), read(&path)?), path: Some(path) })
    }

    /// Whether there is a file of this name, or a pair of sides that was written under it.
    pub fn is_file(path: &Path) -> bool {
        sides::standing_for(path).is_file()
    }

    pub fn name(&self) -> String {
        self.source.name().into()
    }

    pub fn program(&self, options: &ReadOptions) -> Result<Loaded<Compiled>, Remarks> {
        self.with_both_sides(|source| source.program(options)).map(Loaded::new)
    }

    /// A data card, or any program as a card.
    pub fn card(&self, options: &ReadOptions) -> Result<Loaded<CardFile>, Remarks> {
        self.with_both_sides(|source| source.card(options)).map(Loaded::new)
    }

    /// All that is to be said about it. A sound data card has no report.
    pub fn check(&self, options: &ReadOptions) -> Result<Option<Report>, Remarks> {
        self.with_both_sides(|source| source.check(options)).map(|(report, _)| report)
    }

    /// Opens it, with its other side from beside it if it needs one. Also returns the files that were read.
    fn with_both_sides<T>(&self, open: impl Fn(&Source) -> Result<T, OpenError>) -> Result<(T, Vec<PathBuf>), Remarks> {
        let (mut opened, mut files) = (open(&self.source), Vec::from_iter(self.path.clone()));
        if let (Err(OpenError::MissingSide { side, format, .. }), Some(path)) = (&opened, &self.path) {
            let partner = sides::find_partner(path, *format, *side)?;
            opened = open(&self.source.clone().with_other_side(Source::new(name_of(&partner), read(&partner)?)));
            files.push(partner);
        }
        opened.map(|value| (value, files)).map_err(|error| match error {
            OpenError::DataCard { name, .. } => {
                Remarks::error(name, "this is a data card, not a program: give it with --card")
            }
            error => error.into(),
        })
    }
}
