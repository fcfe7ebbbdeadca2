//! Finding and opening the files that a setup names.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, Compiled};
use hp67_workbench::{Remarks, Session, Setup, Suite, with_slashes};

use super::{InputFile, Loaded, name_of};
use crate::failure::{Show, note};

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
        Self::open_from(setup, None, Path::to_owned)
    }

    /// For the examples in the file at `path`. `program` takes the place of the one that they name.
    pub fn for_suite(suite: &Suite, path: &Path, program: Option<Compiled>) -> Result<Self, Remarks> {
        let mut notes = Vec::new();
        let prepared = Self::open_from(suite.setup(), program, |named| {
            let fallback = || {
                let beside = beside(path, named)?;
                let (path, named, taken) = (name_of(path), named.display(), beside.display());
                notes.push(format!("{path}: there is no {named}, so {taken} beside the transcript is taken"));
                Some(beside)
            };
            as_written(path, named).or_else(fallback).unwrap_or_else(|| named.into())
        })?;
        Ok(Self { notes, ..prepared })
    }

    pub fn show_remarks(&self) {
        self.warnings.iter().for_each(Show::show);
        self.notes.iter().for_each(note);
    }

    pub fn start(&self, setup: &Setup) -> Session {
        setup.start(self.program.as_ref(), self.cards.clone())
    }

    fn open_from(
        setup: &Setup,
        program: Option<Compiled>,
        mut find: impl FnMut(&Path) -> PathBuf,
    ) -> Result<Self, Remarks> {
        let mut prepared = Self { program, ..Self::default() };
        let named_program = setup.program.iter().filter(|_| prepared.program.is_none());
        let paths: Vec<_> = named_program.chain(&setup.cards).map(|path| find(path)).collect();
        let files = InputFile::open_together(&paths)?;
        let (program_file, cards) = files.split_at(files.len() - setup.cards.len());
        if let [file] = program_file {
            prepared.program = Some(prepared.take(file.program(&setup.program_options())?));
            prepared.program_name = Some(paths[0].display().to_string());
        }
        for file in cards {
            let card = prepared.take(file.loaded(setup.open_card(&file.source))?);
            prepared.cards.push(card);
        }
        Ok(prepared)
    }

    fn take<T>(&mut self, loaded: Loaded<T>) -> T {
        self.warnings.push(loaded.warnings);
        self.inputs.extend(loaded.files);
        loaded.value
    }
}

/// The file at a path, from the transcript's folder or else from the working folder.
fn as_written(transcript: &Path, named: &Path) -> Option<PathBuf> {
    let folders = [transcript.parent().unwrap_or(Path::new("")), Path::new("")];
    let mut places = folders.into_iter().flat_map(|folder| [folder.join(named), folder.join(with_slashes(named))]);
    places.find(|place| InputFile::is_file(place))
}

/// A transcript and its files may have been moved into one folder.
fn beside(transcript: &Path, named: &Path) -> Option<PathBuf> {
    let mut places = [named.into(), with_slashes(named)]
        .into_iter()
        .filter_map(|named| Some(transcript.with_file_name(named.file_name()?)));
    places.find(|place| InputFile::is_file(place))
}
