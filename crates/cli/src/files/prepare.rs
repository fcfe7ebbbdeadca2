//! Finding and opening the files that a setup names.

use std::path::{Path, PathBuf};

use hp67_compiler::{CardFile, Compiled};
use hp67_workbench::{Remarks, Session, Setup, Suite};

use super::{InputFile, Loaded};

/// The program and cards of a setup.
#[derive(Default)]
pub struct Prepared {
    pub program: Option<Compiled>,
    /// What to call the program, if the setup names it.
    pub program_name: Option<String>,
    pub cards: Vec<CardFile>,
    pub warnings: Vec<Remarks>,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

impl Prepared {
    pub fn open(setup: &Setup) -> Result<Self, Remarks> {
        Self::open_from(setup, None, Path::to_owned)
    }

    /// For the examples in the file at `path`. `program` takes the place of the one that they name.
    pub fn for_suite(suite: &Suite, path: &Path, program: Option<Loaded<Compiled>>) -> Result<Self, Remarks> {
        Self::open_from(suite.setup(), program, |named| find_from(path, named))
    }

    pub fn start(&self, setup: &Setup) -> Session {
        setup.start(self.program.as_ref(), self.cards.clone())
    }

    fn open_from(
        setup: &Setup,
        mut program: Option<Loaded<Compiled>>,
        find: impl Fn(&Path) -> PathBuf,
    ) -> Result<Self, Remarks> {
        let mut prepared = Self::default();
        let named_program = setup.program.iter().filter(|_| program.is_none());
        let paths: Vec<_> = named_program.chain(&setup.cards).map(|path| find(path)).collect();
        let files = InputFile::open_together(&paths)?;
        let (program_file, cards) = files.split_at(files.len() - setup.cards.len());
        if let [file] = program_file {
            program = Some(file.program(&setup.program_options())?);
            prepared.program_name = Some(paths[0].display().to_string());
        }
        prepared.program = program.map(|loaded| prepared.take(loaded));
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

/// Looks for a file's name beside the transcript, then for its path from there, and then from the working folder.
fn find_from(transcript: &Path, named: &Path) -> PathBuf {
    let folder = transcript.parent().unwrap_or(Path::new(""));
    let places = named.file_name().map(|name| folder.join(name)).into_iter().chain([folder.join(named)]);
    places.into_iter().find(|place| InputFile::is_file(place)).unwrap_or_else(|| named.into())
}
