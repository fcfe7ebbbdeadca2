//! From a PROGRAM argument to what it holds.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, Compiled, ReadOptions, Report};
use hp67_workbench::{OpenError, Opened, Remarks, Source};

use super::sides::{self, FolderOf};
use super::{is_standard_input, name_of, read};
use crate::failure::Show;

/// The file or built-in program that a PROGRAM argument stands for.
pub struct InputFile {
    pub source: Source,
    /// None for a built-in program, and two for a pair of sides.
    files: Vec<PathBuf>,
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
        let Self { source, files } = Self::open_alone(path)?;
        let named = sides.iter().map(|side| Ok(Self::open_alone(side)?.source));
        let source = source.with_side_from(&named.collect::<Result<Vec<_>, Remarks>>()?, &FolderOf(path))?;
        Ok(Self { source, files }.noting_other_side(sides))
    }

    /// Opens each of them. One may be the other side of another.
    pub fn open_together(paths: &[PathBuf]) -> Result<Vec<Self>, Remarks> {
        let alone = paths.iter().map(|path| Self::open_alone(path)).collect::<Result<Vec<_>, _>>()?;
        let folders: Vec<_> = paths.iter().map(|path| FolderOf(path)).collect();
        let named: Vec<_> = alone.iter().map(|file| file.source.clone()).zip(&folders).collect();
        let whole = Source::with_sides_from(&named)?.into_iter().zip(alone);
        Ok(whole.map(|(source, file)| Self { source, ..file }.noting_other_side(paths)).collect())
    }

    /// A file goes before a built-in program of the same name.
    fn open_alone(path: &Path) -> Result<Self, Remarks> {
        let name = path.components().as_path().to_string_lossy();
        if let Some(source) = Source::built_in(&name).filter(|_| !path.is_file()) {
            return Ok(Self { source, files: Vec::new() });
        }
        let path = sides::standing_for(path);
        if !is_standard_input(&path) && path.try_exists().is_ok_and(|exists| !exists) {
            let typed = name.to_lowercase();
            let near = Source::all_built_in().find(|near| strsim::normalized_levenshtein(near.name(), &typed) >= 0.5);
            let hint = near.map(|near| format!("; did you mean the built-in program `{}`?", near.name()));
            return Err(Remarks::error(name_of(&path), format!("no such file{}", hint.unwrap_or_default())));
        }
        Ok(Self { source: Source::new(name_of(&path), read(&path)?), files: vec![path] })
    }

    /// Counts the other side among its files: one that was named, or else one beside it.
    fn noting_other_side(mut self, named: &[PathBuf]) -> Self {
        if let (Some(other), Some(own)) = (self.source.other_side(), self.files.first()) {
            let beside = || Some(own.with_file_name(Path::new(other.name()).file_name()?));
            let path = named.iter().find(|path| name_of(path) == other.name()).cloned().or_else(beside);
            self.files.extend(path);
        }
        self
    }

    /// Whether there is a file of this name, or a pair of sides that was written under it.
    pub fn is_file(path: &Path) -> bool {
        sides::standing_for(path).is_file()
    }

    pub fn name(&self) -> String {
        self.source.name().into()
    }

    pub fn program(&self, options: &ReadOptions) -> Result<Loaded<Compiled>, Remarks> {
        self.loaded(self.source.program(options))
    }

    /// A data card, or any program as a card.
    pub fn card(&self, options: &ReadOptions) -> Result<Loaded<CardFile>, Remarks> {
        self.loaded(self.source.card(options))
    }

    /// All that is to be said about it. A sound data card has no report.
    pub fn check(&self, options: &ReadOptions) -> Result<Option<Report>, Remarks> {
        Ok(self.source.check(options)?)
    }

    pub fn loaded<T>(&self, opened: Result<Opened<T>, OpenError>) -> Result<Loaded<T>, Remarks> {
        match opened {
            Ok(Opened { value, warnings, .. }) => Ok(Loaded { value, warnings, files: self.files.clone() }),
            Err(OpenError::DataCard { name, .. }) => {
                Err(Remarks::error(name, "this is a data card, not a program: give it with --card"))
            }
            Err(error) => Err(error.into()),
        }
    }
}
