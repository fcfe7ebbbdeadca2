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
        Self::open_alone(path)?.with_other_side(&mut Vec::new())
    }

    /// Opens each in turn, with its place among the paths. One that is the missing side of an earlier one becomes part
    /// of that.
    #[expect(dead_code)]
    pub fn open_together(paths: &[PathBuf]) -> Result<Vec<(usize, Self)>, Remarks> {
        let alone = paths.iter().enumerate().map(|(place, path)| Ok((place, Self::open_alone(path)?)));
        let (mut later, mut opened) = (alone.collect::<Result<Vec<_>, Remarks>>()?, Vec::new());
        while !later.is_empty() {
            let (place, file) = later.remove(0);
            opened.push((place, file.with_other_side(&mut later)?));
        }
        Ok(opened)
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

    fn with_other_side(self, later: &mut Vec<(usize, Self)>) -> Result<Self, Remarks> {
        let Self { source, mut files } = self;
        let Some(path) = files.first().cloned() else { return Ok(Self { source, files }) };
        let mut named: Vec<_> = later.iter().map(|(_, file)| file.source.clone()).collect();
        let source = source.with_side_from(&mut named, &FolderOf(&path))?;
        if let Some(other) = source.other_side() {
            match later.iter().position(|(_, file)| file.source.name() == other.name()) {
                Some(at) if named.len() < later.len() => files.extend(later.remove(at).1.files),
                _ => files.extend(Path::new(other.name()).file_name().map(|name| path.with_file_name(name))),
            }
        }
        Ok(Self { source, files })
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

    fn loaded<T>(&self, opened: Result<Opened<T>, OpenError>) -> Result<Loaded<T>, Remarks> {
        match opened {
            Ok(Opened { value, warnings, .. }) => Ok(Loaded { value, warnings, files: self.files.clone() }),
            Err(OpenError::DataCard { name, .. }) => {
                Err(Remarks::error(name, "this is a data card, not a program: give it with --card"))
            }
            Err(error) => Err(error.into()),
        }
    }
}
